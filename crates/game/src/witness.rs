//! Evidence of a win, and its checks.

use posgame_graphs::search::{self, Components, Effort};
use posgame_graphs::{Adjacency, Edge, Stored, Vertex};

use crate::{Element, Ends, Goal};

/// What a player shows the referee to claim a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Witness {
    /// The elements of a winning set.
    Elements(Vec<Element>),
    /// For a `copy:` goal, the board vertex of each vertex of the target.
    Embedding(Vec<Vertex>),
}

/// A witness that has passed its check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningSet {
    /// Its elements.
    pub elements: Vec<Element>,
    /// For a `copy:` goal, the board vertex of each vertex of the target.
    pub embedding: Option<Vec<Vertex>>,
}

/// Why a witness is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWitness {
    /// The play has another result already.
    #[error("the play is over")]
    Over,
    /// It is for a side whose claims do not count.
    #[error("a winning set of that side decides nothing")]
    NotABuilder,
    /// An embedding for a goal without a target.
    #[error("only a copy: goal takes an embedding")]
    NoTarget,
    /// Too many or too few entries.
    #[error("it has {found} entries, not {expected}")]
    Size {
        /// The number that the goal asks for.
        expected: usize,
        /// The number shown.
        found: usize,
    },
    /// A vertex out of range.
    #[error("vertex {0} is not on the board")]
    NoSuchVertex(Vertex),
    /// A vertex that may appear only once appears again.
    #[error("it uses vertex {0} twice")]
    RepeatedVertex(Vertex),
    /// An edge appears again.
    #[error("it lists {:?} twice", .0.ends())]
    RepeatedEdge(Edge),
    /// An edge that the player has not claimed.
    #[error("the player does not own {0}")]
    NotOwned(Edge),
    /// The edges have the wrong shape.
    #[error("its edges do not form {0}")]
    Shape(&'static str),
    /// The cells do not reach the goal.
    #[error("its cells hold no winning set")]
    Cells,
    /// Bare edges for a `copy:` goal, among which the search gave up.
    #[error("the search for the target among its edges ran out of effort; show an embedding")]
    Undecided,
}

impl Witness {
    /// Checks that this is a winning set for `goal` within the graph `owned`.
    pub fn check(self, goal: &Goal, owned: &impl Adjacency) -> Result<WinningSet, BadWitness> {
        let n = owned.vertices();
        match (self, goal) {
            (Self::Embedding(embedding), Goal::Copy(target)) => {
                check_size(embedding.len(), target.vertices())?;
                check_distinct(embedding.iter().copied(), n)?;
                let set = WinningSet::copy(target, embedding);
                check_owned(&set.elements, owned)?;
                Ok(set)
            }
            (Self::Embedding(_), _) => Err(BadWitness::NoTarget),
            (Self::Elements(elements), _) => {
                if !matches!(goal, Goal::KConnected(_) | Goal::MinDegree(_)) {
                    check_size(elements.len(), goal.least_edges(n))?;
                }
                check_owned(&elements, owned)?;
                require(goal.fits(n), "a winning set on this many vertices")?;
                match check_shape(goal, n, &elements)? {
                    Some(embedding) => Self::Embedding(embedding).check(goal, owned),
                    None => Ok(WinningSet { elements, embedding: None }),
                }
            }
        }
    }
}

impl WinningSet {
    /// The image of `target`.
    pub(crate) fn copy(target: &Stored, embedding: Vec<Vertex>) -> Self {
        let image = |edge: &Edge| Edge::from(edge.ends().map(|v| embedding[v as usize]));
        Self { elements: target.edges().iter().map(image).collect(), embedding: Some(embedding) }
    }
}

impl From<WinningSet> for Witness {
    fn from(set: WinningSet) -> Self {
        set.embedding.map_or(Self::Elements(set.elements), Self::Embedding)
    }
}

/// Checks edges of the right number. For a `copy:` goal it finds an embedding, which is still to be checked.
pub(crate) fn check_shape(goal: &Goal, n: usize, edges: &[Edge]) -> Result<Option<Vec<Vertex>>, BadWitness> {
    match *goal {
        Goal::PerfectMatching => check_distinct(edges.iter().flat_map(|edge| edge.ends()), n)?,
        Goal::HamiltonCycle => {
            let [u, v] = edges[0].ends();
            require(is_path(n, &edges[1..], Ends::Two(u, v)), "a Hamilton cycle")?;
        }
        Goal::HamiltonPath(Ends::Free) => require(is_path(n, edges, Ends::Free), "a Hamilton path")?,
        Goal::HamiltonPath(ends) => require(is_path(n, edges, ends), "a Hamilton path with the fixed ends")?,
        Goal::Connected => require(Components::of(n, edges.iter().copied()).count() <= 1, "a spanning tree")?,
        Goal::Clique(k) => {
            let mut vertices: Vec<_> = simple(n, edges)?.edges().iter().flat_map(|e| e.ends()).collect();
            vertices.sort_unstable();
            vertices.dedup();
            require(vertices.len() <= k, "a clique")?;
        }
        Goal::MinDegree(k) => {
            let enough = simple(n, edges)?.degrees().iter().all(|&degree| degree as usize >= k);
            require(enough, "a graph of the required minimum degree")?;
        }
        Goal::KConnected(k) => {
            let connected = search::is_k_connected(&simple(n, edges)?, k, &mut { Effort::UNLIMITED });
            require(connected == Ok(true), "a spanning graph of the required connectivity")?;
        }
        Goal::Sets(_) | Goal::Connection(_) | Goal::Domination | Goal::TotalDomination => {
            return Err(BadWitness::Cells);
        }
        Goal::Copy(_) => {
            let graph = simple(n, edges)?;
            let found =
                goal.find(&graph, &mut crate::judge::last_try(&graph)).or(Err(BadWitness::Undecided))?;
            return Ok(found.ok_or(BadWitness::Shape("a copy of the target"))?.embedding);
        }
    }
    Ok(None)
}

/// Whether these n - 1 edges form a path with these ends. Merging paths end to end needs no walk along
/// them, which would miss the cache at every step.
fn is_path(n: usize, edges: &[Edge], ends: Ends) -> bool {
    const INNER: Vertex = Vertex::MAX;
    let mut far_ends: Vec<Vertex> = (0..n as Vertex).collect();
    for [u, v] in edges.iter().map(|edge| edge.ends()) {
        let [a, b] = [u, v].map(|end| std::mem::replace(&mut far_ends[end as usize], INNER));
        if a == INNER || b == INNER || a == v {
            return false;
        }
        far_ends[a as usize] = b;
        far_ends[b as usize] = a;
    }
    match ends {
        Ends::Free => true,
        Ends::One(u) => far_ends[u as usize] != INNER,
        Ends::Two(u, v) => far_ends[u as usize] == v,
    }
}

fn simple(n: usize, edges: &[Edge]) -> Result<Stored, BadWitness> {
    let mut edges = edges.to_vec();
    edges.sort_unstable();
    match edges.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(BadWitness::RepeatedEdge(pair[0])),
        None => Ok(Stored::new(n, edges)),
    }
}

fn check_owned(edges: &[Edge], owned: &impl Adjacency) -> Result<(), BadWitness> {
    edges.iter().try_for_each(|&edge| match edge.ends() {
        [_, v] if v as usize >= owned.vertices() => Err(BadWitness::NoSuchVertex(v)),
        [u, v] if u == v || !owned.has_edge(u, v) => Err(BadWitness::NotOwned(edge)),
        _ => Ok(()),
    })
}

fn check_distinct(mut vertices: impl Iterator<Item = Vertex>, n: usize) -> Result<(), BadWitness> {
    let mut seen = vec![0u64; n.div_ceil(64)];
    vertices.try_for_each(|v| {
        if v as usize >= n {
            return Err(BadWitness::NoSuchVertex(v));
        }
        let (word, bit) = (&mut seen[v as usize / 64], 1 << (v % 64));
        *word ^= bit;
        if *word & bit == 0 { Err(BadWitness::RepeatedVertex(v)) } else { Ok(()) }
    })
}

fn check_size(found: usize, expected: usize) -> Result<(), BadWitness> {
    if found == expected { Ok(()) } else { Err(BadWitness::Size { expected, found }) }
}

fn require(holds: bool, shape: &'static str) -> Result<(), BadWitness> {
    if holds { Ok(()) } else { Err(BadWitness::Shape(shape)) }
}
