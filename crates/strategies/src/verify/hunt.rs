//! A guided search for a bad line, where there are too many to try all.
//!
//! For each case of the player and each stage of the game it keeps the line that pressed the player hardest.
//! Most plays follow such a line for a while, and then let another opponent take over.

use posgame_game::{Case, Element, Player, Side, default_move_limit};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use super::beam;
use super::effort::{Clock, Coverage, Halt};
use super::explore::{Explorer, Scope, Visited};
use super::node::{Fault, Mind, Node, Ply};
use crate::{Purpose, catalogue, entrant};

/// A tie is broken among this many of a rule's first choices.
const TIES: usize = 12;
/// The positions of one exhaustive endgame.
const ENDGAME_POSITIONS: u64 = 2000;
/// The most lines of a beam.
const MAX_WIDTH: usize = 512;
/// The most plies in all the lines that are kept.
const KEPT_PLIES: usize = 4_000_000;
/// Shrinking ends after this many plays in a row that gain nothing, or as many plies.
const PATIENCE: [usize; 2] = [400, 2_000_000];

/// The player's case, and the claims that Maker or Red still lacks.
type Niche = (Option<&'static Case>, isize);

/// A near miss: the line after which the player used `case`.
struct Miss {
    case: Option<&'static Case>,
    pressure: usize,
    line: Vec<Ply>,
}

/// One thread's hunt.
pub struct Hunter<'a, 'n> {
    root: &'a Node<'n>,
    clock: Clock<'a>,
    /// How to search endgames, if the board is small enough for them and for beams.
    endgames: Option<Scope>,
    opponents: Vec<&'static str>,
    /// The place of each niche's line in `misses`.
    niches: FxHashMap<Niche, usize>,
    misses: Vec<Miss>,
    kept: usize,
    /// The plies that the next endgame takes back.
    depth: usize,
    /// What plays have cost, less what endgames have; and the same for beams.
    credit: [i64; 2],
    /// The sweeps of a beam so far.
    sweeps: u32,
    rng: Pcg64Mcg,
    pub coverage: Coverage,
}

impl<'a, 'n> Hunter<'a, 'n> {
    pub fn new(root: &'a Node<'n>, clock: Clock<'a>, endgames: Option<Scope>, seed: u64) -> Self {
        let (game, side) = (root.task.game, !root.task.side);
        let hinders = catalogue().filter(|entry| matches!(entry.role, Purpose::Opposes | Purpose::Races));
        let mut opponents: Vec<_> = hinders.map(|entry| entry.name).collect();
        // Against Breaker, most opponents should try to win.
        opponents.extend(std::iter::repeat_n(
            "builder",
            if side == Side::Maker { 2 * opponents.len() } else { 1 },
        ));
        opponents.retain(|name| entrant(name, game, side, seed).is_ok());
        let (niches, misses, rng) = (FxHashMap::default(), Vec::new(), Pcg64Mcg::seed_from_u64(seed));
        let coverage = Coverage::default();
        Self {
            root,
            clock,
            endgames,
            opponents,
            niches,
            misses,
            kept: 0,
            depth: 4,
            credit: [0; 2],
            sweeps: 0,
            rng,
            coverage,
        }
    }

    /// One play, and now and then a beam, or every line of its last moves.
    pub fn round(&mut self) -> Result<(), Halt> {
        // Each case gets the same attention, so a rare one is followed up.
        let case = self.coverage.cases.choose(&mut self.rng).copied();
        let misses: Vec<_> = self.misses.iter().filter(|miss| miss.case == case).collect();
        let miss = misses.choose(&mut self.rng).filter(|_| self.rng.random_ratio(3, 4));
        let miss = miss.map_or(Vec::new(), |miss| miss.line.clone());
        let line = self.mutate(&miss, usize::MAX)?;
        self.coverage.plays += 1;
        self.credit = self.credit.map(|credit| credit + line.len() as i64);
        if self.endgames.is_some() && self.credit[1] > 0 && matches!(self.root.mind, Mind::Rule(_)) {
            self.sweeps += 1;
            // Every width gets an equal share of the work.
            let (width, before) = (MAX_WIDTH.min(8 << self.sweeps.trailing_zeros()), self.coverage.positions);
            beam::sweep(self.root, width, self.clock, &mut self.rng, &mut self.coverage)?;
            self.credit[1] -= (self.coverage.positions - before) as i64;
        }
        let Some(scope) = self.endgames.filter(|_| self.credit[0] > 0) else { return Ok(()) };

        let line = &line[..line.len().saturating_sub(self.depth)];
        let mut node = self.root.clone();
        line.iter().try_for_each(|&ply| node.play(ply)).expect("the line was played before");
        let visited = Visited::new(usize::MAX);
        let mut explorer =
            Explorer::new(Scope { positions: ENDGAME_POSITIONS, ..scope }, self.clock, &visited);
        let ended = explorer.run(&node, line, 0);
        // A position of an endgame costs several of a play.
        self.credit[0] -= 8 * explorer.coverage.positions as i64;
        self.coverage.add(explorer.coverage);
        match ended {
            Ok(()) => self.depth += 1,
            Err(Halt::Spent | Halt::Coarse) => self.depth = self.depth.saturating_sub(1).max(2),
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    /// A shorter fault, as far as leaving out the opponent's claims and changing the ending find one.
    pub fn shrink(&mut self, mut fault: Box<Fault>) -> Box<Fault> {
        let mut idle = [0; 2];
        while idle[0] < PATIENCE[0] && idle[1] < PATIENCE[1] && !fault.line.is_empty() {
            idle = [idle[0] + 1, idle[1] + fault.line.len()];
            let limit = fault.claims.len() - 1;
            let played =
                if self.rng.random() { self.mutate(&fault.line, limit) } else { self.abridge(&fault, limit) };
            match played {
                Err(Halt::Fault(shorter)) if shorter.is_repeatable() => (fault, idle) = (shorter, [0; 2]),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        fault
    }

    /// Follows `line` up to some ply, more often a late one, and plays on.
    fn mutate(&mut self, line: &[Ply], limit: usize) -> Result<Vec<Ply>, Halt> {
        let dropped = self.length(line.len());
        self.play(&line[..line.len() - dropped], Vec::new(), limit)
    }

    /// Repeats the opponent's claims of `fault` but for a stretch.
    fn abridge(&mut self, fault: &Fault, limit: usize) -> Result<Vec<Ply>, Halt> {
        let from = self.rng.random_range(0..fault.line.len() as u32) as usize;
        let to = from + 1 + self.length(fault.line.len() - from - 1);
        let owners = self.root.task.game.schedule.plies().skip(self.root.plies());
        let his = fault.line.iter().zip(owners).skip(to).filter(|&(_, side)| side != self.root.task.side);
        self.play(&fault.line[..from], his.map(|(ply, _)| ply.element()).collect(), limit)
    }

    /// A number up to `most`, of any order of size.
    fn length(&mut self, most: usize) -> usize {
        let order = self.rng.random_range(0..=(most + 1).ilog2() + 1);
        self.rng.random_range(0..=most.min(1 << order) as u32) as usize
    }

    /// Plays `prefix`, and then on until ply `limit`. The opponent first makes the free claims of `script`.
    fn play(&mut self, prefix: &[Ply], script: Vec<Element>, limit: usize) -> Result<Vec<Ply>, Halt> {
        let (mut node, mut script) = (self.root.clone(), script.into_iter());
        let (game, side) = (node.task.game, node.task.side);
        let name = self.opponents.choose(&mut self.rng).expect("`random` plays every game");
        let mut opponent = entrant(name, game, !side, self.rng.random()).expect("it was tried").player;
        introduce(opponent.as_mut(), &node);
        let ties = if matches!(node.mind, Mind::Rule(_)) && self.rng.random() { TIES } else { 1 };
        let denies = self.rng.random_ratio(1, 2);
        let (mut line, most_moves) =
            (Vec::new(), node.task.bound.unwrap_or_else(|| default_move_limit(game)));
        while let Some(mover) = node.mover().filter(|_| node.referee.finished_moves() < most_moves) {
            self.clock.tick()?;
            self.coverage.positions += 1;
            let given = prefix.get(line.len()).copied();
            let ply = match given {
                Some(ply) => ply,
                None if mover == side => {
                    let plies =
                        node.choices(ties).map_err(|breach| Halt::Fault(node.fault(breach, &line)))?;
                    *plies.choose(&mut self.rng).expect("no choice is a forfeit")
                }
                None => {
                    let scripted = script.find(|&element| game.is_free(node.position(), element));
                    let scripted =
                        scripted.or_else(|| only_choice(&node).filter(|_| denies && self.rng.random()));
                    let aimed =
                        || opponent.claim(&node.view(node.mind.insight())).ok().map(|made| made.element);
                    Ply::plain(scripted.or_else(aimed).or_else(|| node.free().next()).expect("one is free"))
                }
            };
            if node.plies() >= limit {
                return Ok(line);
            }
            if mover == side && given.is_none() {
                self.coverage.reach(ply);
                self.keep(&node, ply, &line);
            }
            line.push(ply);
            node.play(ply).map_err(|breach| Halt::Fault(node.fault(breach, &line)))?;
            opponent.observe(game, node.position(), mover, ply.element());
        }
        if node.mover().is_none() {
            self.coverage.end(&node).map_err(|breach| Halt::Fault(node.fault(breach, &line)))?;
        }
        Ok(line)
    }

    /// Keeps `line`, which leads to `node`, if it presses the player as hard as any other of its niche.
    fn keep(&mut self, node: &Node, ply: Ply, line: &[Ply]) {
        let lacking = node.task.game.least_claims() as isize - node.position().count(Side::Maker) as isize;
        // Far from the end, a few stages stand for all, and a case counts when it first occurs.
        let is_stage = lacking.unsigned_abs() >> lacking.trailing_zeros().min(32) < 16;
        let niche = (ply.case(), if is_stage { lacking } else { isize::MAX });
        let place = self.niches.get(&niche).copied();
        if !is_stage && place.is_some() || place.is_none() && self.kept + line.len() > KEPT_PLIES {
            return;
        }
        let pressure = pressure(node);
        let miss = || Miss { case: ply.case(), pressure, line: line.to_vec() };
        match place.map(|place| &mut self.misses[place]) {
            Some(old) if pressure >= old.pressure => *old = miss(),
            Some(_) => {}
            None => {
                self.niches.insert(niche, self.misses.len());
                self.misses.push(miss());
                self.kept += line.len();
            }
        }
    }
}

/// The opponent's live claims. If the player does not say which those are: how closely all crowd together.
fn pressure(node: &Node) -> usize {
    let (position, opponent) = (node.position(), !node.task.side);
    match node.mind {
        Mind::Rule(_) => node.pressure().count(),
        Mind::Oracle(_) => position
            .claims_of(opponent)
            .flat_map(|claim| claim.ends())
            .map(|v| position.degree(opponent, v))
            .sum(),
    }
}

/// The claim that the rule would make next, if it has no other.
fn only_choice(node: &Node) -> Option<Element> {
    let Mind::Rule(rule) = &node.mind else { return None };
    let [choice] = rule.choices(node.position(), 2).ok()?[..] else { return None };
    Some(choice.edge()).filter(|&element| node.task.game.is_free(node.position(), element))
}

/// Shows a fresh `player` the claims that led to `node`.
fn introduce(player: &mut dyn Player, node: &Node) {
    let game = node.task.game;
    let mut position = game.start();
    for (&element, side) in node.position().claims().iter().zip(game.schedule.plies()) {
        position.claim(side, element);
        player.observe(game, &position, side, element);
    }
}
