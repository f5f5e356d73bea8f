//! REPAIR: her next edge towards an augmenting path.

use std::cmp::Reverse;

use posgame_game::Case;
use posgame_graphs::Vertex;
use rustc_hash::FxHashMap;

use super::Stance;
use super::outlook::{Outlook, SAFE};
use crate::strategy::cases;

cases! { "REPAIR":
    AUGMENT = "augment", "joins two alternating trees, so that her matching grows";
    FORK = "fork", "spends a move on two threats to augment";
    THREAT = "threat", "spends a move on a threat whose block is waste";
    FREE_THREAT = "free threat", "spends a move on a threat that can be blocked without waste";
    GROW = "grow", "spends a move to enlarge an alternating tree";
    ANY = "any edge", "claims some free edge at an alternating tree";
}

/// The most outer vertices that are kept, besides the roots asked for.
const OUTER: usize = 128;
/// The most free edges that are tried at one vertex, and in all.
const AT_VERTEX: usize = 512;
const IN_ALL: usize = 1024;
/// The most targets of a vertex that are told apart.
const TARGETS: usize = 4;
/// The most moves whose follow-ups are counted.
const WEIGHED: usize = 48;
/// A fork among the follow-ups counts for this many threats.
const FORK_WEIGHT: usize = 8;

/// The case in which she forfeits.
pub fn last_resort() -> &'static Case {
    &ANY
}

/// A move from the outer vertex `from` to the edge `near`=`far` of M.
#[derive(Clone, Copy)]
struct Step {
    root: Vertex,
    from: Vertex,
    near: Vertex,
    far: Vertex,
    case: &'static Case,
    /// Whether the ledger survives the augmentation, how forcing the move is, and the margin left.
    merit: (bool, u8, i32),
}

/// Alternating trees in her own graph, grown breadth first and ignoring odd cycles.
pub struct Repair<'a> {
    stance: Stance<'a>,
    outlook: Option<&'a Outlook>,
    trap: Option<Vertex>,
    /// The outer vertices, each with its root. Those of the trees that she works on come first.
    outer: Vec<[Vertex; 2]>,
    sources: usize,
    /// The root of each member, and whether it is outer.
    labels: FxHashMap<Vertex, (Vertex, bool)>,
    margins: FxHashMap<(Vertex, Vertex, i32), i32>,
}

impl<'a> Repair<'a> {
    /// Works on the trees of the exposed `roots`. Without an `outlook` to judge by, it spares the `trap`.
    pub fn new(
        stance: Stance<'a>,
        roots: &[Vertex],
        outlook: Option<&'a Outlook>,
        trap: Option<Vertex>,
    ) -> Self {
        let (labels, margins) = Default::default();
        let mut repair = Self { stance, outlook, trap, outer: Vec::new(), sources: 0, labels, margins };
        repair.plant(roots.iter().copied());
        repair.sources = repair.outer.len();
        repair.plant(stance.mates.rooted().rev().take(TARGETS));
        repair
    }

    fn plant(&mut self, roots: impl Iterator<Item = Vertex>) {
        let Stance { table, mates, .. } = self.stance;
        let mut next = self.outer.len();
        for root in roots {
            if self.labels.insert(root, (root, true)).is_none() {
                self.outer.push([root, root]);
            }
        }
        let most = self.outer.len() + OUTER;
        while let Some(&[v, root]) = self.outer.get(next) {
            for &near in table.own(v).iter().take(OUTER) {
                if let Some(far) = self.beyond(near).filter(|_| self.outer.len() < most) {
                    self.labels.extend([(near, (root, false)), (far, (root, true))]);
                    self.outer.push([far, root]);
                }
            }
            next += 1;
        }
        debug_assert!(self.outer.iter().all(|&[_, root]| mates.is_exposed(root)));
    }

    /// The mate of `near`, if their edge is in no tree.
    fn beyond(&self, near: Vertex) -> Option<Vertex> {
        self.stance.mates.mate(near).filter(|_| !self.labels.contains_key(&near))
    }

    /// The outer vertices with a free edge to `v`, outside the tree of `root`, each with its own root.
    fn targets(&self, v: Vertex, root: Vertex) -> impl Iterator<Item = [Vertex; 2]> + '_ {
        let Stance { table, mates, .. } = self.stance;
        let deep = self
            .outer
            .iter()
            .copied()
            .filter(move |&[w, other]| w != other && other != root && table.free(w, v));
        deep.chain(mates.partners(table, v).filter(move |&w| w != root).map(|w| [w, w])).take(TARGETS)
    }

    /// How she stands after matching two roots at the cost of `waste`.
    fn margin(&mut self, a: Vertex, b: Vertex, waste: i32) -> i32 {
        let Some(outlook) = self.outlook else {
            return SAFE - i32::from([Some(a), Some(b)].contains(&self.trap));
        };
        *self.margins.entry((a.min(b), a.max(b), waste)).or_insert_with(|| outlook.after([a, b], waste))
    }

    /// Her move, unless her trees have no free edge.
    pub fn choose(mut self) -> Option<([Vertex; 2], &'static Case)> {
        let sources = self.outer[..self.sources].to_vec();
        self.augment(&sources).or_else(|| self.extend(&sources)).or_else(|| {
            let any = |&[v, _]: &[Vertex; 2]| Some(([v, self.stance.table.free_at(v).next()?], &ANY));
            sources.iter().find_map(any)
        })
    }

    fn augment(&mut self, sources: &[[Vertex; 2]]) -> Option<([Vertex; 2], &'static Case)> {
        let joins = sources
            .iter()
            .flat_map(|&[v, root]| self.targets(v, root).map(move |[w, other]| [v, w, root, other]));
        let (joins, table): (Vec<_>, _) = (joins.collect(), self.stance.table);
        let [v, w, ..] = joins.into_iter().min_by_key(|&[.., root, other]| {
            (Reverse(self.margin(root, other, 0)), table.room(root).min(table.room(other)))
        })?;
        Some(([v, w], &AUGMENT))
    }

    fn extend(&mut self, sources: &[[Vertex; 2]]) -> Option<([Vertex; 2], &'static Case)> {
        let (table, mut steps) = (self.stance.table, Vec::new());
        let share = (IN_ALL / sources.len().max(1)).clamp(AT_VERTEX / 16, AT_VERTEX);
        for &[from, root] in sources {
            for near in table.free_at(from).take(share) {
                let Some(far) = self.beyond(near) else { continue };
                let step = self.step(root, from, near, far);
                if step.merit == (true, 3, SAFE) {
                    return Some(([from, near], step.case));
                }
                steps.push(step);
            }
        }
        let best = steps.iter().map(|step| step.merit).max()?;
        steps.retain(|step| step.merit == best);
        // The tree with least room is the one that he could cut off.
        steps.sort_by_key(|step| table.room(step.from));
        steps.truncate(if best.1 == 3 { 1 } else { WEIGHED });
        let step = steps.iter().min_by_key(|step| Reverse(self.follow_ups(step)))?;
        Some(([step.from, step.near], step.case))
    }

    fn step(&mut self, root: Vertex, from: Vertex, near: Vertex, far: Vertex) -> Step {
        let targets: Vec<_> = self.targets(far, root).collect();
        let mut margins: Vec<i32> = targets.iter().map(|&[_, other]| self.margin(root, other, 1)).collect();
        margins.sort_unstable();
        // He takes the target that she likes best.
        let (case, force, margin) = match (&targets[..], &margins[..]) {
            (_, &[.., second, _]) => (&FORK, 3, second),
            (&[[target, _]], &[only]) if self.stance.he_gains(target, far) => (&FREE_THREAT, 1, only),
            (_, &[only]) => (&THREAT, 2, only),
            _ => (&GROW, 0, i32::MIN),
        };
        Step { root, from, near, far, case, merit: (margin >= 0, force, margin) }
    }

    /// The forks and threats that `step` prepares.
    fn follow_ups(&self, step: &Step) -> usize {
        let table = self.stance.table;
        let weigh = |near: Vertex| {
            let is_kin = |&[v, root]: &[Vertex; 2]| root == step.root && table.free(v, near);
            Some(match self.targets(self.beyond(near).filter(|_| near != step.near)?, step.root).count() {
                0 => 0,
                1 if !self.outer[..self.sources].iter().any(is_kin) => 1,
                _ => FORK_WEIGHT,
            })
        };
        table.free_at(step.far).take(AT_VERTEX / 4).filter_map(weigh).sum()
    }
}
