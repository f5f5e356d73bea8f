//! One AND/OR search for all these rules.
//!
//! An extra claim may harm its owner here, so it has no zones, forced replies or pairings. It drops sets that
//! cannot be completed in time, counts the elements in no set, tries one of any elements that are alike, and
//! stops where a count or a potential decides.

use posgame_game::{BySide, Rules, Side};
use posgame_proof::Set;

use super::likeness::Likeness;
use super::state::{Aim, State, Turns};
use super::survey::{Families, Live, Stack, Survey};
use crate::budget::{Budget, Exhausted};
use crate::cache::Cache;
use crate::symmetry::Layers;
use crate::word::Word;

/// A position with more sets is looked up before they are narrowed down, as well as after.
const LONG: usize = 96;
/// A potential must be below this, which leaves room for rounding.
const SAFE: f64 = 0.999;

/// A search, whatever its word width.
pub(super) trait Engine: Send {
    fn budget(&mut self) -> &mut Budget;

    /// The side that owns a whole set. An empty set is first that of Maker's side.
    fn owner(&self, state: &State<Set>) -> Option<Side>;

    /// Whether the attacker achieves `aim`.
    fn wins(&mut self, state: &State<Set>, aim: Aim) -> Result<bool, Exhausted>;

    /// Whether it needs no search to see that the attacker does not.
    fn is_hopeless(&mut self, state: &State<Set>, aim: Aim) -> bool;

    /// A claim or an offer by which the side that chooses gets its way about `aim`. Play must not be over.
    fn choose(&mut self, state: &State<Set>, aim: Aim) -> Result<Option<Set>, Exhausted>;

    /// The free elements, from the one that does least towards a set to the one that does most.
    fn ranked(&mut self, state: &State<Set>) -> Vec<u8>;
}

/// A relabelled position, stored whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<W> {
    /// Each side's elements if both are judged; otherwise those of Maker's side and the free ones, which need
    /// only cover the sets that matter.
    layers: Layers<W>,
    free: u16,
    made: u16,
    mover: Side,
    attacker: Side,
}

/// The attacker needs at least `least` more turns of Maker's side, and `most` are enough.
#[derive(Clone, Copy)]
struct Bounds {
    least: u16,
    most: u16,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { least: 0, most: u16::MAX }
    }
}

pub(super) struct Search<W> {
    turns: Turns,
    all: Families,
    stack: Stack<W>,
    likeness: Likeness<W>,
    table: Cache<Key<W>, Bounds>,
    /// The most sets on the stack.
    room: usize,
    budget: Budget,
    aim: Aim,
}

/// A position whose moves are being tried.
struct Node<W> {
    state: State<W>,
    families: Families,
    survey: Survey<W>,
    /// Whether the side that chooses wants the attacker to win.
    attacks: bool,
}

impl<W: Word> Search<W> {
    pub fn new(
        turns: Turns,
        elements: usize,
        sets: &BySide<Vec<W>>,
        likeness: Likeness<W>,
        memory: usize,
        budget: Budget,
    ) -> Self {
        let (hers, listed) =
            (sets[Side::Maker].len(), [&sets[Side::Maker][..], &sets[Side::Breaker]].concat());
        Self {
            turns,
            // A quarter of the memory, as the stack grows by doubling.
            room: (memory / 4 / size_of::<W>()).max(4 * listed.len()).max(1 << 20),
            all: BySide::new(0..hers, hers..listed.len()),
            stack: Stack::new(listed, turns.growth(), elements),
            likeness,
            table: Cache::new(memory, 1),
            budget,
            aim: Aim { attacker: Side::Maker, horizon: usize::MAX },
        }
    }

    /// Takes up a new question.
    fn begin(&mut self, state: &State<Set>, aim: Aim) -> State<W> {
        self.aim = aim;
        self.stack.sets.truncate(self.all[Side::Breaker].end);
        state.convert(|set| W::of(set.members()))
    }

    #[inline]
    fn narrow(&mut self, state: &State<W>, families: &Families) -> BySide<Live<W>> {
        let (claims, _) = self.turns.outlook(state, self.aim.horizon);
        let is_open = self.turns.rules == Rules::MonotoneAvoiderEnforcer;
        BySide::from_fn(|side| {
            let claims = if is_open { state.free.len() } else { claims[side] };
            self.stack.narrow(families[side].clone(), state.owned[side], state.free, claims)
        })
    }

    #[inline]
    fn layers(&self, state: &State<W>, support: W) -> Layers<W> {
        let hers = state.owned[Side::Maker];
        if self.turns.rules == Rules::Avoidance {
            [hers, state.owned[Side::Breaker]]
        } else {
            [hers & support, state.free & support]
        }
    }

    fn value(&mut self, state: State<W>, families: &Families) -> Result<bool, Exhausted> {
        self.budget.spend()?;
        let (start, mut early) = (self.stack.sets.len(), None);
        if start > self.room {
            return Err(Exhausted);
        }
        if families[Side::Maker].len() > LONG && self.turns.rules != Rules::Avoidance {
            let layers = self.likeness.relabel(self.layers(&state, !W::EMPTY), &[]);
            let key = self.key(&state, layers);
            if let Some(wins) = self.recall(&key, &state) {
                return Ok(wins);
            }
            early = Some(key);
        }
        let live = self.narrow(&state, families);
        let wins = match self.at_sight(&state, &live) {
            Some(wins) => wins,
            None => self.look_up_or_expand(state, &live, start)?,
        };
        self.stack.sets.truncate(start);
        early.into_iter().for_each(|key| self.remember(key, &state, wins));
        Ok(wins)
    }

    fn look_up_or_expand(
        &mut self,
        mut state: State<W>,
        live: &BySide<Live<W>>,
        start: usize,
    ) -> Result<bool, Exhausted> {
        let support = live[Side::Maker].support;
        if self.turns.rules == Rules::ClientWaiter {
            // Each element in no set lets Waiter put off the end by one round, and does nothing else.
            state.begun += (state.free & !support).len();
            state.free &= support;
            if state.begun >= self.aim.horizon {
                return Ok(false);
            }
        }
        let layers = self.likeness.relabel(self.layers(&state, support), &self.stack.sets[start..]);
        let key = self.key(&state, layers);
        if let Some(wins) = self.recall(&key, &state) {
            return Ok(wins);
        }
        let attacks = self.turns.chooser(&state) == self.aim.attacker;
        let wins = self.decisive(state, live)?.is_some() == attacks;
        self.remember(key, &state, wins);
        Ok(wins)
    }

    /// The answer, if it needs no search.
    #[inline]
    fn at_sight(&self, state: &State<W>, live: &BySide<Live<W>>) -> Option<bool> {
        let (Self { turns, aim, .. }, rules) = (self, self.turns.rules);
        if let Some(owner) = Side::BOTH.into_iter().find(|&side| live[side].least == 0) {
            return Some(rules.victor(owner) == aim.attacker);
        }
        let needed = &live[rules.victor(aim.attacker)];
        if needed.sets.is_empty() || turns.is_over(state, aim.horizon) {
            return Some(false);
        }
        match rules {
            // Waiter runs out of other elements to offer.
            Rules::ClientWaiter => {
                let others = (state.free & !needed.last).len();
                (needed.least == 1 && others < aim.horizon - state.begun).then_some(true)
            }
            // Enforcer claims all but the rest of one set.
            Rules::MonotoneAvoiderEnforcer
                if state.mover == Side::Breaker
                    && state.begun < aim.horizon
                    && needed.least <= turns.bias[Side::Maker]
                    && state.free.len() - needed.least >= turns.bias[Side::Breaker] - state.made =>
            {
                Some(true)
            }
            // Client keeps the lightest element, and the potential never rises.
            Rules::WaiterClient => (needed.potential < SAFE).then_some(false),
            Rules::AvoiderEnforcer | Rules::MonotoneAvoiderEnforcer => {
                let bias = turns.bias[Side::Maker];
                let due = match (rules, state.mover) {
                    (Rules::AvoiderEnforcer, _) => turns.outlook(state, aim.horizon).0[Side::Maker],
                    (_, Side::Maker) => state.free.len().min(bias - state.made),
                    _ => 0,
                };
                // Avoider claims the lightest elements, and Enforcer takes back what her turn has added.
                let is_light = needed.potential * turns.growth().powi(bias as i32) < SAFE;
                if (state.free & !needed.last).len() < due { Some(true) } else { is_light.then_some(false) }
            }
            _ => None,
        }
    }

    #[inline]
    fn key(&self, state: &State<W>, layers: Layers<W>) -> Key<W> {
        let (free, made) = (state.free.len() as u16, state.made as u16);
        Key { layers, free, made, mover: state.mover, attacker: self.aim.attacker }
    }

    #[inline]
    fn turns_left(&self, state: &State<W>) -> u16 {
        (self.aim.horizon - state.begun).min(state.free.len()) as u16
    }

    #[inline]
    fn recall(&self, key: &Key<W>, state: &State<W>) -> Option<bool> {
        let left = self.turns_left(state);
        self.table.find(key, |&Bounds { least, most }| (left < least || left >= most).then_some(left >= most))
    }

    #[inline]
    fn remember(&self, key: Key<W>, state: &State<W>, wins: bool) {
        let left = self.turns_left(state);
        self.table.update(
            key,
            |_| 0,
            |bounds| if wins { bounds.most = left } else { bounds.least = left + 1 },
        );
    }

    /// A move by which the side that chooses gets its way.
    fn decisive(&mut self, state: State<W>, live: &BySide<Live<W>>) -> Result<Option<W>, Exhausted> {
        let node = Node {
            state,
            families: BySide::from_fn(|side| live[side].sets.clone()),
            survey: self.stack.survey(&state, live),
            attacks: self.turns.chooser(&state) == self.aim.attacker,
        };
        let (has_offers, order) = (self.turns.rules.has_offers(), node.survey.order.iter());
        let mut open = if has_offers { state.free } else { state.free & !node.survey.dominated() };
        let mut order =
            Vec::from_iter(order.map(|&element| usize::from(element)).filter(|&element| open.has(element)));
        if has_offers {
            order.reverse();
        }
        // A short turn is tried first, unless Enforcer is on his way to a win at sight.
        let may_pass = self.turns.may_pass(&state);
        let passes_first = may_pass && !(node.attacks && self.at_sight(&state, live) == Some(true));
        if passes_first && self.suits(&node, self.turns.claim(state, W::EMPTY))? {
            return Ok(Some(W::EMPTY));
        }
        let orbits = self.likeness.orbits(self.layers(&state, live[Side::Maker].support), &order);
        for (element, orbit) in order.into_iter().zip(orbits) {
            if !open.has(element) {
                continue;
            }
            let first = W::single(element);
            let found = if has_offers {
                self.complete(&node, first, open & !first)?
            } else {
                self.suits(&node, self.turns.claim(state, first))?.then_some(first)
            };
            if found.is_some() {
                return Ok(found);
            }
            open &= !(orbit | node.survey.twins(element));
        }
        let passes = may_pass && !passes_first && self.suits(&node, self.turns.claim(state, W::EMPTY))?;
        Ok(passes.then_some(W::EMPTY))
    }

    /// Whether `child` is as the side that chooses at `node` would have it.
    #[inline]
    fn suits(&mut self, node: &Node<W>, child: State<W>) -> Result<bool, Exhausted> {
        Ok(self.value(child, &node.families)? == node.attacks)
    }

    /// An offer of `chosen` and some of `open` that suits Waiter, whatever Client keeps.
    fn complete(&mut self, node: &Node<W>, chosen: W, mut open: W) -> Result<Option<W>, Exhausted> {
        let (room, is_exact) = (self.turns.offer() - chosen.len(), self.turns.rules == Rules::WaiterClient);
        for element in node.survey.order.iter().rev().map(|&element| usize::from(element)) {
            if room == 0 || is_exact && open.len() < room {
                break;
            } else if open.has(element) {
                let next = W::single(element);
                if let Some(offer) = self.complete(node, chosen | next, open & !next)? {
                    return Ok(Some(offer));
                }
                open &= !node.survey.twins(element);
            }
        }
        if is_exact && room > 0 {
            return Ok(None);
        }
        // Client's likeliest refutation comes first: a light element if he shuns sets, else a heavy one.
        let (order, mut picks) = (&node.survey.order, chosen);
        for rank in 0..order.len() {
            let element = usize::from(order[if is_exact { rank } else { order.len() - 1 - rank }]);
            if picks.has(element) {
                if !self.suits(node, self.turns.round(node.state, chosen, W::single(element)))? {
                    return Ok(None);
                }
                picks &= !node.survey.twins(element);
            }
        }
        Ok(Some(chosen))
    }
}

impl<W: Word> Engine for Search<W> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn owner(&self, state: &State<Set>) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| {
            let others = !W::of(state.owned[side].members());
            self.stack.sets[self.all[side].clone()].iter().any(|&set| (set & others).is_empty())
        })
    }

    fn wins(&mut self, state: &State<Set>, aim: Aim) -> Result<bool, Exhausted> {
        let (state, all) = (self.begin(state, aim), self.all.clone());
        Ok(state.begun <= aim.horizon && self.value(state, &all)?)
    }

    fn is_hopeless(&mut self, state: &State<Set>, aim: Aim) -> bool {
        let (state, all) = (self.begin(state, aim), self.all.clone());
        let live = self.narrow(&state, &all);
        self.at_sight(&state, &live) == Some(false)
    }

    fn choose(&mut self, state: &State<Set>, aim: Aim) -> Result<Option<Set>, Exhausted> {
        let (state, all) = (self.begin(state, aim), self.all.clone());
        if state.begun > aim.horizon || self.turns.is_over(&state, aim.horizon) {
            return Ok(None);
        }
        let live = self.narrow(&state, &all);
        Ok(self.decisive(state, &live)?.map(W::widen))
    }

    fn ranked(&mut self, state: &State<Set>) -> Vec<u8> {
        let (state, all) = (self.begin(state, Aim { horizon: usize::MAX, ..self.aim }), self.all.clone());
        let live = self.narrow(&state, &all);
        self.stack.survey(&state, &live).order
    }
}
