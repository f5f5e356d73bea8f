//! Questions about such a goal, passed on to the search of its listed sets or cuts.

use std::io::Write;

use posgame_game::{BySide, Element, Hypergraph, Position, Rules, Side};
use posgame_graphs::Vertex;
use posgame_proof::{Claim, Entry, MAX_SETS, Set};

use super::dominator::Dominator;
use super::{List, Shape, Unlisted};
use crate::backtrack::Demand;
use crate::budget::{Budget, Exhausted};
use crate::cells::{self, MAX_PLIES};
use crate::engine::{Answer, Engine, Means, Setup, first_win};
use crate::family::{heaviest, weight};
use crate::listing::TooLarge;
use crate::prover::Unproved;
use crate::race::Race;
use crate::word::Word;

/// The memory that a listed set takes, with its copies along a line of search.
const SET_BYTES: usize = 400;
/// The nodes for the first try at the chains, and at the cuts.
const FIRST: u64 = 1000;
/// A guess weighs so many chains, of up to so many cells more than the shortest.
const GUESSED: usize = 2000;
const DETOUR: usize = 2;

pub(crate) fn engine(setup: Setup, goal: &Unlisted, means: Means) -> Result<Box<dyn Engine>, TooLarge> {
    if setup.plies.len() > MAX_PLIES {
        return Err(TooLarge::Plies);
    }
    let (shape, names) = goal.shape(&setup)?;
    Ok(match shape {
        Shape::Domination(_) if names.len() <= 64 => Lister::<u64>::boxed(setup, shape, names, means),
        _ => Lister::<Set>::boxed(setup, shape, names, means),
    })
}

#[derive(Clone)]
struct Lister<W> {
    setup: Setup,
    shape: Shape,
    /// The cell of each bit, in increasing order.
    names: Vec<Vertex>,
    /// The last search with each side as the attacker. Breaker's is that of the cuts.
    lists: BySide<Option<Listed>>,
    /// Under Maker-Breaker rules, it answers for Dominator's sets unless they are needed for a proof.
    dominator: Option<Dominator<W>>,
    budget: Budget,
    means: Means,
}

/// The search of the sets that can be completed after `claims` and by ply `horizon`.
struct Listed {
    claims: Vec<Element>,
    horizon: usize,
    engine: Box<dyn Engine>,
}

impl Clone for Listed {
    fn clone(&self) -> Self {
        Self { claims: self.claims.clone(), horizon: self.horizon, engine: self.engine.fork() }
    }
}

impl<W: Word> Lister<W> {
    fn boxed(setup: Setup, shape: Shape, names: Vec<Vertex>, means: Means) -> Box<dyn Engine> {
        // A third each for the cuts, for the sets, and for a list or Dominator's own search.
        let means = Means { table_bytes: means.table_bytes / 3, ..means };
        let dominator = match &shape {
            Shape::Domination(rows) if setup.rules == Rules::MakerBreaker => {
                Some(Dominator::new(rows.0.iter().copied().map(W::narrow).collect(), means.table_bytes))
            }
            _ => None,
        };
        Box::new(Self {
            setup,
            shape,
            names,
            lists: BySide::default(),
            dominator,
            budget: Budget::of(u64::MAX),
            means,
        })
    }

    /// The undominated and the free vertices, if this is a domination game.
    fn undominated(&self, position: &Position) -> Option<[W; 2]> {
        let Shape::Domination(rows) = &self.shape else { return None };
        let Demand { owned, free, .. } = self.demand(position.claims(), Side::Maker, Side::Maker, 0);
        Some([rows.undominated(owned), free].map(W::narrow))
    }

    /// What `side` has and what is free after `claims`, and the plies that `claimer` then has until `horizon`.
    fn demand(&self, claims: &[Element], side: Side, claimer: Side, horizon: usize) -> Demand<Set> {
        let (mut owned, mut free) = (Set::EMPTY, Set::from_iter(0..self.names.len()));
        for (claim, &by) in claims.iter().zip(&self.setup.plies) {
            let bit = Set::from_iter(self.names.binary_search(&claim.ends()[0]).ok());
            (owned, free) = (if by == side { owned | bit } else { owned }, free & !bit);
        }
        Demand { owned, free, claims: self.setup.claims(claimer, claims.len().min(horizon)..horizon) }
    }

    fn list(&mut self, claims: &[Element], attacker: Side, horizon: usize) -> Result<Listed, Exhausted> {
        let (rules, mut sets) = (self.setup.rules, BySide::<Vec<Vec<Vertex>>>::default());
        for side in Side::BOTH.into_iter().filter(|&side| side == attacker || rules == Rules::Strong) {
            let demand = self.demand(claims, if rules.builds(side) { side } else { !side }, side, horizon);
            let mut list =
                List::new(MAX_SETS.min(self.means.table_bytes / SET_BYTES).max(GUESSED), &mut self.budget);
            if rules.builds(side) {
                self.shape.sets(side, demand, &mut list)?;
            } else {
                self.shape.cuts(demand, &mut list)?;
            }
            sets[side] =
                list.sets.iter().map(|set| set.members().map(|bit| self.names[bit]).collect()).collect();
        }
        let [hers, his] = Side::BOTH.map(|side| std::mem::take(&mut sets[side]));
        let stones = vec![None; self.names.last().map_or(0, |&cell| cell as usize + 1)];
        let mut setup = self.setup.clone();
        setup.rules = Rules::Strong;
        let engine = cells::engine(setup, &Hypergraph::with(stones, hers, Some(his)), self.means);
        Ok(Listed { claims: claims.to_vec(), horizon, engine: engine.expect("the cells and the plies fit") })
    }

    /// Runs `work` on a search that has every set for this question, and if it must be `exact` no other.
    fn search<T, E: From<Exhausted>>(
        &mut self,
        position: &Position,
        Claim { attacker, horizon, .. }: Claim,
        exact: bool,
        work: impl FnOnce(&mut dyn Engine) -> Result<T, E>,
    ) -> Result<T, E> {
        let claims = &position.claims()[..position.claims().len().min(horizon)];
        let serves = |listed: &Listed| match exact {
            true => listed.claims == claims && listed.horizon == horizon,
            false => claims.starts_with(&listed.claims) && listed.horizon >= horizon,
        };
        let mut listed = match self.lists[attacker].take().filter(serves) {
            Some(listed) => listed,
            None => self.list(claims, attacker, horizon)?,
        };
        std::mem::swap(listed.engine.budget(), &mut self.budget);
        let result = work(listed.engine.as_mut());
        std::mem::swap(listed.engine.budget(), &mut self.budget);
        self.lists[attacker] = Some(listed);
        result
    }

    fn ask_directly(
        &mut self,
        position: &Position,
        attacker: Side,
        horizon: usize,
    ) -> Result<Answer, Exhausted> {
        if horizon <= position.claims().len() {
            return Ok(Answer { wins: false, decisive: None });
        }
        if attacker == Side::Maker
            && let Some((dominator, vertices)) = self.dominator.as_ref().zip(self.undominated(position))
        {
            let plies = &self.setup.plies[position.claims().len()..horizon];
            let (wins, decisive) = dominator.ask(vertices, plies, horizon, &mut self.budget)?;
            return Ok(Answer { wins, decisive: decisive.map(|v| self.element(v)) });
        }
        let claim = Claim { attacker, horizon, wins: true };
        self.search(position, claim, false, |engine| engine.ask(position, attacker, horizon))
    }

    /// The ply with which the last turn of `side` ends.
    fn last(&self, side: Side) -> usize {
        self.setup.plies.iter().rposition(|&by| by == side).map_or(0, |ply| ply + 1)
    }

    /// Whether this asks if Maker wins at all, so that the cuts answer it too.
    fn is_final(&self, attacker: Side, horizon: usize) -> bool {
        !self.setup.rules.builds(!attacker) && !self.setup.stops_early() && horizon == self.last(attacker)
    }

    /// Whether Maker wins at all, and the attacker in the search that showed it.
    fn settle(&mut self, position: &Position) -> Result<(Answer, Side), Exhausted> {
        let ask = |this: &mut Self, attacker| {
            let Answer { wins, decisive } = this.ask_directly(position, attacker, this.last(attacker))?;
            Ok((Answer { wins: wins == (attacker == Side::Maker), decisive }, attacker))
        };
        if let Some((dominator, vertices)) = self.dominator.as_ref().zip(self.undominated(position)) {
            // This settles most small graphs before any search is set up.
            let plies = &self.setup.plies[position.claims().len().min(self.setup.plies.len())..];
            let can_answer = plies.windows(2).all(|pair| pair.contains(&Side::Maker));
            let spare = plies.first() == Some(&Side::Maker);
            return match can_answer.then(|| dominator.pair_off(vertices, usize::MAX, spare)).flatten() {
                Some((zone, claim)) => {
                    let claim = claim.or(zone.elements().next()).filter(|_| spare);
                    Ok((Answer { wins: true, decisive: claim.map(|v| self.element(v)) }, Side::Breaker))
                }
                None => ask(self, Side::Breaker),
            };
        }
        // Zones make a win much easier to find than the other side's failure, so the two take turns.
        let (limit, mut nodes) = (self.budget.nodes, FIRST);
        loop {
            for attacker in Side::BOTH {
                let end = self.budget.spent.saturating_add(nodes);
                self.budget.nodes = limit.min(end);
                let answer = ask(self, attacker);
                self.budget.nodes = limit;
                if answer.is_ok() || self.budget.spent < end {
                    return answer;
                }
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    fn element(&self, bit: usize) -> Element {
        Element::cell(self.names[bit])
    }
}

impl<W: Word> Engine for Lister<W> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn is_listable(&self) -> bool {
        true
    }

    fn finished(&mut self, position: &Position) -> Result<Option<(Side, usize)>, Exhausted> {
        first_win(position, |side, plies| {
            let claims =
                position.claims()[..plies].iter().filter(|&&claim| position.owner(claim) == Some(side));
            let owned = claims.filter_map(|claim| self.names.binary_search(&claim.ends()[0]).ok()).collect();
            Ok(match &self.shape {
                shape if self.setup.rules.builds(side) => shape.has_won(side, owned),
                Shape::Domination(rows) => rows.isolates(owned),
                Shape::Connection(_) => false,
            })
        })
    }

    fn explore(&mut self, position: &Position, race: &mut Race) -> Result<(), Exhausted> {
        let claim @ Claim { attacker, horizon, .. } = race.claim(usize::MAX, true);
        if !self.setup.rules.builds(attacker) {
            self.search(position, claim, false, |engine| engine.explore(position, race))?;
        } else if self.is_final(attacker, horizon) {
            race.learn(horizon, self.ask(position, attacker, horizon)?);
        }
        Ok(())
    }

    fn ask(&mut self, position: &Position, attacker: Side, horizon: usize) -> Result<Answer, Exhausted> {
        if !self.is_final(attacker, horizon) {
            return self.ask_directly(position, attacker, horizon);
        }
        let (Answer { wins, decisive }, _) = self.settle(position)?;
        // Where a pass would stop the cuts, any move wins.
        let attacks = wins && self.setup.plies.get(position.claims().len()) == Some(&attacker);
        Ok(Answer { wins, decisive: decisive.or_else(|| attacks.then(|| self.guess(position, horizon))?) })
    }

    fn guess(&mut self, position: &Position, _horizon: usize) -> Option<Element> {
        let mover = *self.setup.plies.get(position.claims().len())?;
        let builder = if self.setup.rules.builds(mover) { mover } else { !mover };
        let (demand, mut weights) =
            (self.demand(position.claims(), builder, builder, 0), [0.0; Set::CAPACITY]);
        let weigh = |set: Set| {
            let weight = weight(set.len());
            set.members().for_each(|bit| weights[bit] += weight);
        };
        match &self.shape {
            Shape::Domination(rows) => rows.lacks(demand).for_each(weigh),
            Shape::Connection(networks) => {
                let (network, mut budget) = (networks[builder].after(demand), Budget::of(GUESSED as u64));
                let mut list = List::new(GUESSED, &mut budget);
                // A list that is cut short serves too.
                let _ = network.chains(network.distance().map_or(0, |cells| cells + DETOUR), &mut list);
                list.sets.into_iter().for_each(weigh);
            }
        }
        let any = || self.setup.elements.iter().copied().find(|&cell| position.owner(cell).is_none());
        heaviest(&weights, demand.free).map(|bit| self.element(bit)).or_else(any)
    }

    fn prove(&mut self, position: &Position, mut claim: Claim, out: &mut dyn Write) -> Result<(), Unproved> {
        if self.is_final(claim.attacker, claim.horizon)
            && self.finished(position)?.is_none()
            && self.settle(position)?.1 == Side::Breaker
        {
            claim = Claim { attacker: Side::Breaker, horizon: self.last(Side::Breaker), wins: !claim.wins };
        }
        if !self.setup.rules.builds(claim.attacker) {
            Entry::Cuts.write(out)?;
        }
        self.search(position, claim, true, |engine| engine.prove(position, claim, out))
    }

    fn fork(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }
}
