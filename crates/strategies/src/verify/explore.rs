//! Every line from a position, depth first, with those that must end alike merged.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use posgame_game::{Position, Side};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Mode;
use super::effort::{Clock, Coverage, Halt, Limit};
use super::form::{Detail, Form, Labeller, append};
use super::node::{Mind, Node, Ply};
use super::rewound::Recall;
use super::task::Task;

const SHARDS: usize = 64;
/// What a key costs beyond its bytes: its slot in a table that may be half empty, and the allocator's rounding.
const KEY_OVERHEAD: usize = 48;

/// What is searched.
#[derive(Clone, Copy)]
pub struct Scope {
    pub mode: Mode,
    /// What forms hold while the opponent cannot win by a set of its own.
    pub detail: Detail,
    /// No line is followed beyond this ply.
    pub plies: usize,
    /// The most positions that each thread visits.
    pub positions: u64,
}

/// The positions that some thread has taken on. Keys are kept whole.
pub struct Visited {
    shards: [Mutex<FxHashSet<Box<[u8]>>>; SHARDS],
    bytes: AtomicUsize,
    memory: usize,
    halted: AtomicBool,
}

impl Visited {
    pub fn new(memory: usize) -> Self {
        let shards = std::array::from_fn(|_| Mutex::default());
        Self { shards, bytes: AtomicUsize::new(0), memory, halted: AtomicBool::new(false) }
    }

    /// Whether `key` is new.
    fn insert(&self, key: &[u8]) -> Result<bool, Halt> {
        let shard = &self.shards[(FxBuildHasher.hash_one(key) >> 24) as usize % SHARDS];
        let mut shard = shard.lock().expect("no thread has panicked");
        if shard.contains(key) {
            return Ok(false);
        }
        if self.bytes.fetch_add(key.len() + KEY_OVERHEAD, Relaxed) > self.memory {
            return Err(Halt::Limit(Limit::Memory));
        }
        Ok(shard.insert(key.into()))
    }
}

/// One thread's search. All threads walk the first plies alike, and from `split` on the first to come to a
/// position takes it.
pub struct Explorer<'a> {
    scope: Scope,
    clock: Clock<'a>,
    visited: &'a Visited,
    split: usize,
    before_split: FxHashSet<Vec<u8>>,
    /// The positions at `split` that it has met, which names those that have no key.
    met: u64,
    labeller: Labeller,
    line: Vec<Ply>,
    pub coverage: Coverage,
}

impl<'a> Explorer<'a> {
    pub fn new(scope: Scope, clock: Clock<'a>, visited: &'a Visited) -> Self {
        let (before_split, labeller, line) = (FxHashSet::default(), Labeller::new(), Vec::new());
        Self {
            scope,
            clock,
            visited,
            split: 0,
            before_split,
            met: 0,
            labeller,
            line,
            coverage: Coverage::default(),
        }
    }

    /// Searches from `root`, to which `line` led. The threads part `shared` plies below it.
    pub fn run(&mut self, root: &Node, line: &[Ply], shared: usize) -> Result<(), Halt> {
        (self.line, self.split) = (line.to_vec(), root.plies() + shared);
        let form = self.form(root.task, &root.mind, root.position());
        self.visit(root, form).inspect_err(|_| self.visited.halted.store(true, Relaxed))
    }

    fn visit(&mut self, node: &Node, form: Option<Form>) -> Result<(), Halt> {
        self.clock.tick()?;
        if self.coverage.positions >= self.scope.positions || self.visited.halted.load(Relaxed) {
            return Err(Halt::Spent);
        }
        self.coverage.positions += 1;
        let Some(mover) = node.mover() else {
            if node.unaware && self.scope.mode == Mode::UpToSymmetry && self.scope.detail == Detail::Needed {
                return Err(Halt::Coarse);
            }
            return self.coverage.end(node).map_err(|breach| Halt::Fault(node.fault(breach, &self.line)));
        };
        let is_last = node.plies() >= self.scope.plies;
        let mut plies = if mover == node.task.side {
            let most = if self.scope.mode == Mode::EveryMove || is_last { 1 } else { usize::MAX };
            let plies = node.choices(most).map_err(|breach| Halt::Fault(node.fault(breach, &self.line)))?;
            plies.iter().for_each(|&ply| self.coverage.reach(ply));
            plies
        } else {
            // The claims that do not matter all lead to one state.
            let mut passes = 0..1;
            let counts = |&element: &_| {
                form.as_ref().is_none_or(|form| form.matters(element)) || passes.next().is_some()
            };
            node.free().take_while(|_| !is_last).filter(counts).map(Ply::plain).collect()
        };
        if is_last {
            return Ok(());
        }
        if let Some(form) = form {
            plies = form.representatives(plies);
        }
        let mut position = node.position().clone();
        for ply in plies {
            position.claim(mover, ply.element());
            let mut mind = node.mind.clone();
            mind.observe(node.task.game, &position, mover, ply);
            let form = self.form(node.task, &mind, &position);
            let ends_turn = node.referee.turn().is_some_and(|turn| turn.claims == 1);
            if self.is_new(form.as_ref(), &mind, &position, ends_turn || mover != node.task.side)? {
                self.line.push(ply);
                let (child, settled) = node.after(ply, mind);
                settled.map_err(|breach| Halt::Fault(child.fault(breach, &self.line)))?;
                self.visit(&child, form)?;
                self.line.pop();
            }
            position.undo();
        }
        Ok(())
    }

    fn form(&mut self, task: Task, mind: &Mind, position: &Position) -> Option<Form> {
        let state = (self.scope.mode == Mode::UpToSymmetry).then(|| mind.state(position))??;
        let detail = if task.is_racing(position) { Detail::Whole } else { self.scope.detail };
        Some(self.labeller.form(task.game, position, task.side, state, detail))
    }

    /// A player may settle a whole turn at once, so its position says all only `between_turns`.
    fn is_new(
        &mut self,
        form: Option<&Form>,
        mind: &Mind,
        position: &Position,
        between_turns: bool,
    ) -> Result<bool, Halt> {
        let ply = position.claims().len();
        let mut own = Vec::new();
        let key = match (form, mind) {
            (Some(form), _) => &form.key,
            (_, Mind::Oracle(oracle)) if between_turns && oracle.recall() == Recall::Position => {
                append(&mut own, ply as u64);
                for side in Side::BOTH {
                    let mut claims: Vec<_> = position.claims_of(side).collect();
                    claims.sort_unstable();
                    claims.iter().flat_map(|claim| claim.ends()).for_each(|v| append(&mut own, v.into()));
                }
                &own
            }
            _ if ply == self.split => {
                // Every other key starts with its ply, which is not 0.
                self.met += 1;
                [0, self.met].into_iter().for_each(|number| append(&mut own, number));
                &own
            }
            _ => return Ok(true),
        };
        if ply < self.split { Ok(self.before_split.insert(key.clone())) } else { self.visited.insert(key) }
    }
}
