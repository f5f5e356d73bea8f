//! Every minimal winning set of a small game of any kind.

use posgame_game::{Connection, Element, Game, Goal, Side};
use posgame_graphs::{Edge, Vertex};
use posgame_proof::Set;

use crate::backtrack::Demand;
use crate::budget::{Budget, Exhausted};
use crate::listing::{Listing, MAX_EDGES, TooLarge};
use crate::word::Word;

/// The elements of `game`, if a [`Set`] holds them.
pub(super) fn elements(game: &Game) -> Result<Vec<Element>, TooLarge> {
    game.element_count().filter(|&count| count <= MAX_EDGES as u64).ok_or(TooLarge::Elements)?;
    Ok(game.elements().collect())
}

/// What `side` lacks of each winning set before the first ply, unless the board has more than [`MAX_EDGES`]
/// elements or more than `most` sets. An element is given by its place in [`Game::elements`].
pub fn winning_sets(game: &Game, side: Side, most: usize) -> Option<Vec<Vec<u32>>> {
    let sets = list(game, side, most, &mut Budget::of(64 * most as u64)).ok()?.ok()?;
    Some(sets.into_iter().map(|set| set.members().map(|element| element as u32).collect()).collect())
}

pub(super) fn list(
    game: &Game,
    side: Side,
    most: usize,
    budget: &mut Budget,
) -> Result<Result<Vec<Set>, Exhausted>, TooLarge> {
    let elements = elements(game)?;
    let bits =
        |cells: &[Vertex]| Set::of(cells.iter().filter_map(|&v| elements.binary_search(&Edge::cell(v)).ok()));
    let mut lister = Lister { sets: Vec::new(), most, budget };
    let listed = match &game.goal {
        Goal::Sets(hypergraph) => {
            lister.sets = hypergraph.residual(side).iter().map(|set| bits(set)).collect();
            Ok(())
        }
        Goal::Connection(connection) => lister.chains(connection, side, bits),
        Goal::Domination | Goal::TotalDomination => {
            let closed = matches!(game.goal, Goal::Domination);
            let around = |v| Set::of(game.board.neighbours(v).chain(closed.then_some(v)).map(|w| w as usize));
            let rows = Vec::from_iter((0..elements.len() as Vertex).map(around));
            lister.dominate(&rows, Set::EMPTY, Set::of(0..rows.len()))
        }
        _ => {
            let listing = Listing::new(game)?;
            if listing.estimate()? > most as f64 {
                return Err(TooLarge::Sets);
            }
            let all = Demand { owned: Set::EMPTY, free: Set::of(0..elements.len()), claims: elements.len() };
            match listing.small_game::<Set>()?.list(all, most, lister.budget) {
                Ok(sets) => sets.map(|sets| lister.sets = sets).map(Ok).ok_or(TooLarge::Sets)?,
                Err(Exhausted) => Err(Exhausted),
            }
        }
    };
    if lister.sets.len() > most {
        return Err(TooLarge::Sets);
    }
    lister.sets.sort_unstable();
    lister.sets.dedup();
    Ok(listed.map(|()| lister.sets))
}

struct Lister<'a> {
    sets: Vec<Set>,
    most: usize,
    budget: &'a mut Budget,
}

impl Lister<'_> {
    fn step(&mut self) -> Result<(), Exhausted> {
        if self.sets.len() > self.most { Err(Exhausted) } else { self.budget.spend() }
    }

    fn chains(
        &mut self,
        connection: &Connection,
        side: Side,
        bits: impl Fn(&[Vertex]) -> Set,
    ) -> Result<(), Exhausted> {
        let reduced = connection.reduced(side);
        if reduced.joined {
            self.sets.push(Set::EMPTY);
            return Ok(());
        }
        let free = reduced.neighbours.iter().zip(connection.stones()).filter(|(_, stone)| stone.is_none());
        let rows = Vec::from_iter(free.map(|(neighbours, _)| bits(neighbours)));
        let [from, to] = reduced.borders.map(|border| bits(&border));
        self.extend(&rows, to, Set::EMPTY, from, from)
    }

    /// Goes on from `chain` through each of `next`. A minimal chain never returns to a cell that it has `touched`.
    fn extend(
        &mut self,
        rows: &[Set],
        border: Set,
        chain: Set,
        next: Set,
        touched: Set,
    ) -> Result<(), Exhausted> {
        for cell in next.members() {
            self.step()?;
            let chain = chain | Set::single(cell);
            if border.has(cell) {
                self.sets.push(chain);
            } else if !(border & !touched).is_empty() {
                self.extend(rows, border, chain, rows[cell] & !touched, touched | rows[cell])?;
            }
        }
        Ok(())
    }

    /// Lists the minimal dominating sets that hold `taken`, and otherwise only `allowed` vertices.
    fn dominate(&mut self, rows: &[Set], taken: Set, mut allowed: Set) -> Result<(), Exhausted> {
        self.step()?;
        let (once, twice) = taken
            .members()
            .fold((Set::EMPTY, Set::EMPTY), |(once, twice), v| (once | rows[v], twice | once & rows[v]));
        if taken.members().any(|v| rows[v].is_subset(twice)) {
            return Ok(());
        }
        let options = (0..rows.len()).filter(|&v| !once.has(v)).map(|v| rows[v] & allowed);
        let Some(options) = options.min_by_key(|options| options.len()) else {
            self.sets.push(taken);
            return Ok(());
        };
        options.members().try_for_each(|v| {
            allowed &= !Set::single(v);
            self.dominate(rows, taken | Set::single(v), allowed)
        })
    }
}
