//! The search for a win within a number of plies, under any rules and schedule.

use std::ops::ControlFlow::{Break, Continue};

use crate::budget::{Budget, Exhausted};
use crate::cache::Cache;
use crate::crew::Crew;
use crate::family::{Stack, heaviest};
use crate::implicit::Outlooks;
use crate::node::Node;
use crate::small_game::SmallGame;
use crate::symmetry::Relabelled;
use crate::table::Table;
use crate::word::Word;

/// What lasts from one question to the next.
#[derive(Clone)]
pub(crate) struct Memory<W> {
    pub table: Table<W>,
    pub outlooks: Outlooks<W>,
}

impl<W: Word> Memory<W> {
    pub fn new(bytes: usize, shards: usize) -> Self {
        Self { table: Table::new(bytes / 4 * 3, shards), outlooks: Cache::new(bytes / 4, shards) }
    }
}

/// The answer in one position.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<W> {
    /// If the attacker wins, a *zone*: free elements outside which her strategy claims nothing.
    pub zone: Option<W>,
    /// The move by which the side to move gets its way, if it does and a pass would not do.
    pub decisive: Option<usize>,
}

impl<W> Verdict<W> {
    pub const LOST: Self = Self { zone: None, decisive: None };
}

/// What a visit to a position gave.
enum Visit<W> {
    Zone(Option<W>),
    /// Another thread is searching it.
    Busy,
}

/// One thread's search.
pub(crate) struct Search<'a, W> {
    pub game: &'a SmallGame<W>,
    pub memory: &'a Memory<W>,
    pub budget: &'a mut Budget,
    pub stack: Stack<W>,
    pub crew: Option<&'a Crew>,
    /// Whether the defender passes unless there is a threat. Then only the attacker's failures are real.
    pub idle: bool,
}

impl<'a, W: Word> Search<'a, W> {
    pub fn new(game: &'a SmallGame<W>, memory: &'a Memory<W>, budget: &'a mut Budget) -> Self {
        Self { game, memory, budget, stack: Stack::new(), crew: None, idle: false }
    }

    /// The verdict if the defender holds by idling, which leaves far fewer positions. If he does not, the first
    /// line of play usually shows it.
    pub fn try_idling(&mut self, node: &Node<W>) -> Result<Option<Verdict<W>>, Exhausted> {
        self.idle = true;
        let verdict = self.decide(node);
        self.idle = false;
        Ok(Some(verdict?).filter(|verdict| verdict.zone.is_none()))
    }

    /// Whether the attacker wins, and by which move the mover gets its way. No set may be complete already.
    pub fn decide(&mut self, node: &Node<W>) -> Result<Verdict<W>, Exhausted> {
        let SmallGame { board, symmetry, .. } = self.game;
        match self.glance(node)? {
            Break(verdict) => Ok(verdict),
            // A refutation does not tell the defender his move.
            _ if node.plies[0] == node.attacker && self.refutation(node).is_some() => Ok(Verdict::LOST),
            Continue(threat) => self.expand(node, threat, &symmetry.relabel(board, node.layers())),
        }
    }

    /// The same without the move, so that the table can answer. Unless it must `wait`, it leaves a position
    /// to a thread that is there already.
    fn visit(&mut self, node: &Node<W>, wait: bool) -> Result<Visit<W>, Exhausted> {
        self.budget.spend()?;
        let threat = match self.glance(node)? {
            Break(verdict) => return Ok(Visit::Zone(verdict.zone)),
            _ if self.refutation(node).is_some() => return Ok(Visit::Zone(None)),
            Continue(threat) => threat,
        };
        let SmallGame { board, symmetry, .. } = self.game;
        if threat.is_some_and(|threat| threat.without_first().is_empty()) {
            return Ok(Visit::Zone(self.branch(node, threat, &W::NO_WEIGHTS, None)?.zone));
        }
        let position = symmetry.relabel(board, node.layers());
        let key = node.key(position.layers);
        if let Some((zone, ())) = self.memory.table.get(&key) {
            return Ok(Visit::Zone((!zone.is_empty()).then(|| position.back(board, zone))));
        }
        let post = self.crew.and_then(|crew| crew.post(&key, node.claims[node.attacker]));
        if !wait && post.as_ref().is_some_and(|post| post.was_taken()) {
            return Ok(Visit::Busy);
        }
        let zone = self.expand(node, threat, &position)?.zone;
        if !(self.idle && zone.is_some()) {
            self.memory.table.put(key, zone.map_or(W::EMPTY, |zone| position.forth(board, zone)), ());
        }
        Ok(Visit::Zone(zone))
    }

    fn expand(
        &mut self,
        node: &Node<W>,
        threat: Option<W>,
        position: &Relabelled<W>,
    ) -> Result<Verdict<W>, Exhausted> {
        if self.idle && threat.is_none() && node.plies[0] != node.attacker {
            let child = node.after(None, &mut self.stack);
            let Visit::Zone(zone) = self.visit(&child, true)? else { unreachable!("the visit waits") };
            return Ok(Verdict { zone, decisive: None });
        }
        match self.survey(node)? {
            Break(listed) => self.decide(&listed),
            Continue(weights) => self.branch(node, threat, &weights, Some(position)),
        }
    }

    /// Tries moves, the heaviest of each orbit first, until one gives the mover its way. A reply outside the zone
    /// of a win is beaten by the same strategy, so the defender tries only those that build or lie in all zones.
    fn branch(
        &mut self,
        node: &Node<W>,
        threat: Option<W>,
        weights: &W::Weights,
        position: Option<&Relabelled<W>>,
    ) -> Result<Verdict<W>, Exhausted> {
        let (SmallGame { board, symmetry, .. }, table) = (self.game, &self.memory.table);
        let keys = position.and_then(|position| node.reply_keys(position.layers));
        let known = |reply| {
            let (position, key) = position.zip(keys.as_ref())?;
            table.win(&key(position.forth(board, reply))).map(|(zone, ())| position.back(board, zone))
        };
        // Mirror images would swell a solo zone, and the table finds them anyway.
        let orbits = position.filter(|_| keys.is_none()).map(|position| symmetry.orbits(board, position));
        let orbits = orbits.as_ref();
        let (attacks, building, mark) =
            (node.plies[0] == node.attacker, node.families[!node.attacker].free, self.stack.mark());
        let (mut untried, mut whole) = (threat.unwrap_or(node.free()), threat.unwrap_or(W::EMPTY));
        let (mut tried, mut done, mut deferred, mut wait) = (W::EMPTY, W::EMPTY, W::EMPTY, true);
        while let Some(element) =
            heaviest(weights, untried & !(done | deferred)).or_else(|| heaviest(weights, untried & !done))
        {
            let (bit, wait) = (W::single(element), std::mem::take(&mut wait) || deferred.has(element));
            let visit = if let Some(zone) = known(bit) {
                self.budget.spend()?;
                Visit::Zone(Some(zone))
            } else {
                let child = node.after(Some(element), &mut self.stack);
                self.visit(&child, wait)?
            };
            self.stack.release(mark);
            let Visit::Zone(zone) = visit else {
                deferred |= bit;
                continue;
            };
            if zone.is_some() == attacks {
                return Ok(Verdict { zone: zone.map(|zone| zone | bit), decisive: Some(element) });
            }
            if let Some(zone) = zone {
                whole |= zone;
                untried &= zone | building;
            }
            tried |= bit;
            done |= orbits.map_or(bit, |orbits| orbits.of(element));
        }
        // Replies left untried are beaten by mirror images of the strategies found.
        let mirrors = orbits.filter(|_| !(untried & !tried).is_empty());
        Ok(Verdict {
            zone: (!attacks).then(|| mirrors.map_or(whole, |orbits| orbits.closure(whole))),
            decisive: None,
        })
    }
}
