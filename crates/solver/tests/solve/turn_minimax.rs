//! Avoidance, Avoider-Enforcer and Waiter games solved from their definitions, sharing nothing with the solver.

use std::collections::HashMap;

use posgame_game::{Game, Goal, Referee, Rules, Side, Winner};
use posgame_graphs::{Edge, Vertex};

/// A minimax over whole turns that remembers positions. Sets of elements are bits, and side 0 is Red, Avoider or Client.
pub struct Minimax {
    rules: Rules,
    bias: [u32; 2],
    all: usize,
    /// For each side, whether each set of claims holds a winning set.
    holds: [Vec<bool>; 2],
    known: HashMap<([usize; 2], usize, usize), bool>,
    /// Whether it stops at the first good move.
    pub prunes: bool,
}

/// The subsets of `set` with `size` elements.
fn subsets(set: usize, size: u32) -> Vec<usize> {
    let (low, rest) = (set & set.wrapping_neg(), set & set.wrapping_sub(1));
    match size {
        0 => vec![0],
        _ if set.count_ones() < size => vec![],
        _ => subsets(rest, size - 1).into_iter().map(|more| more | low).chain(subsets(rest, size)).collect(),
    }
}

fn holds(game: &Game, side: Side, claims: usize) -> bool {
    let cells = Vec::from_iter(game.elements());
    let has = |v: Vertex| {
        cells.binary_search(&Edge::cell(v)).map_or(game.goal.stone(v) == Some(side), |i| claims >> i & 1 == 1)
    };
    match &game.goal {
        Goal::Sets(hypergraph) => hypergraph.sets(side).iter().any(|set| set.iter().all(|&v| has(v))),
        Goal::Connection(board) => {
            board.shortest_chain(side, |v| Some(if has(v) { side } else { !side })).is_some()
        }
        goal => (0..cells.len() as Vertex)
            .all(|v| matches!(goal, Goal::Domination) && has(v) || game.board.neighbours(v).any(has)),
    }
}

impl Minimax {
    pub fn new(game: &Game) -> Self {
        let elements = Vec::from_iter(game.elements());
        let holds = Side::BOTH.map(|side| match game.is_on_cells() {
            true => (0..1 << elements.len()).map(|claims| holds(game, side, claims)).collect(),
            false => crate::minimax::winning(&game.goal, game.board.vertices(), &elements),
        });
        let bias = Side::BOTH.map(|side| game.schedule.bias()[side]);
        Self {
            rules: game.rules,
            bias,
            all: (1 << elements.len()) - 1,
            holds,
            known: HashMap::new(),
            prunes: true,
        }
    }

    /// Whether `hunter` forces a win by a whole set, if side 0 may begin `turns` more turns.
    pub fn forces(&mut self, hunter: usize, owned: [usize; 2], mover: usize, turns: usize) -> bool {
        let (free, rules, [p, q]) = (self.all & !owned[0] & !owned[1], self.rules, self.bias);
        if self.holds[0][owned[0]] {
            return hunter == usize::from(rules != Rules::ClientWaiter);
        } else if rules == Rules::Avoidance && self.holds[1][owned[1]] {
            return hunter == 0;
        } else if free == 0 || mover == 0 && turns == 0 {
            return false;
        }
        let turns = turns.min(free.count_ones() as usize);
        let key = (owned, 2 * mover + hunter, turns);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let least = [p, q][mover].min(free.count_ones());
        let sizes = match rules {
            Rules::WaiterClient => q + 1..=q + 1,
            Rules::ClientWaiter => 1..=q + 1,
            Rules::MonotoneAvoiderEnforcer => least..=free.count_ones(),
            _ => least..=least,
        };
        let has_offers = matches!(rules, Rules::WaiterClient | Rules::ClientWaiter);
        let hunts = hunter == if has_offers { 1 } else { mover };
        let prunes = self.prunes;
        let good = sizes.flat_map(|size| subsets(free, size)).filter(|&chosen| {
            if has_offers {
                let after = |pick: usize| [owned[0] | pick, owned[1] | chosen & !pick];
                return subsets(chosen, 1)
                    .into_iter()
                    .all(|pick| self.forces(hunter, after(pick), 0, turns - 1) == hunts);
            }
            let mut next = owned;
            next[mover] |= chosen;
            self.forces(hunter, next, 1 - mover, turns - usize::from(mover == 0)) == hunts
        });
        let gets_its_way = good.take(if prunes { 1 } else { usize::MAX }).count() > 0;
        *self.known.entry(key).or_insert(gets_its_way == hunts)
    }

    /// The winner, and the fewest turns of the side that needs a whole set.
    pub fn value(&mut self, owned: [usize; 2], mover: usize, begun: usize) -> (Winner, Option<usize>) {
        let (hunter, winners) = match self.rules {
            Rules::Avoidance => (0, [Winner::Red, Winner::Draw]),
            Rules::WaiterClient => (1, [Winner::Waiter, Winner::Client]),
            Rules::ClientWaiter => (0, [Winner::Client, Winner::Waiter]),
            _ => (1, [Winner::Enforcer, Winner::Avoider]),
        };
        if self.forces(hunter, owned, mover, 99) {
            (
                winners[0],
                (0..99).find(|&turns| self.forces(hunter, owned, mover, turns)).map(|turns| begun + turns),
            )
        } else if self.rules == Rules::Avoidance && self.forces(1, owned, mover, 99) {
            (Winner::Blue, None)
        } else {
            (winners[1], None)
        }
    }

    pub fn value_of(&mut self, game: &Game, referee: &Referee) -> (Winner, Option<usize>) {
        let bit = |claim| 1 << game.elements().position(|element| element == claim).unwrap();
        let owned = Side::BOTH.map(|side| referee.position().claims_of(side).map(bit).sum());
        self.value(owned, referee.turn().unwrap().side as usize, referee.finished_moves())
    }
}
