//! The list of players.

use std::fmt;

use posgame_game::Case;

use crate::blue::PLOYS;
use crate::opponents::TACTICS;
use crate::{blue, builder, chain, matching, opponents, path, ring, tree};

/// A player that can be asked for by name.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub summary: &'static str,
    /// Whose it is.
    pub origin: Origin,
    /// What it plays for.
    pub role: Purpose,
}

/// Where a strategy comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A paper, as printed.
    Paper,
    /// A paper, with the repairs that the docs list.
    Repaired,
    /// This project, though it may reach a published bound.
    Ours,
}

/// What a player plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To build a winning set.
    Builds,
    /// To hinder the other side.
    Opposes,
    /// Whatever its side needs.
    Either,
    /// To hinder the other side, and in a strong game to finish first.
    Races,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["paper", "repaired", "ours"][*self as usize])
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["builds", "opposes", "either", "races"][*self as usize])
    }
}

const STRATEGIES: [(&str, Origin, &str); 17] = [
    ("pendant-path", Origin::Ours, "a spanning tree with a long pendant path, in n - 1 moves"),
    ("twigs", Origin::Ours, "almost every spanning tree, in n - 1 moves"),
    ("bare-path", Origin::Ours, "a spanning tree with a long bare path, in n moves"),
    ("leaves", Origin::Ours, "a spanning tree with many leaves, in n + 1 moves"),
    (
        "forest",
        Origin::Paper,
        "Theorem 2.1: a forest of r trees with no wasted move, given (Δ + r)² spare vertices",
    ),
    ("grow", Origin::Ours, "a forest with no wasted move, given about Δ²/2 spare vertices"),
    ("path", Origin::Ours, "a Hamilton path in n - 1 moves, or in n between two fixed ends"),
    ("cycle", Origin::Ours, "a Hamilton cycle in n + 1 moves"),
    (
        "matching",
        Origin::Ours,
        "a perfect matching of K_n in n/2 + 1 moves, or first in the strong game in n/2 + 2",
    ),
    ("bipartite-matching", Origin::Ours, "a perfect matching of K_{r,r} in r + 1 moves"),
    (
        "dense-matching",
        Origin::Ours,
        "a perfect matching of a nearly complete bipartite board in r + 2 moves",
    ),
    (
        "chain",
        Origin::Repaired,
        "the strong matching game in n/2 + 4t moves, on any board in which a chain of t cliques is found",
    ),
    (
        "full-chain",
        Origin::Repaired,
        "the same on the paper's own partition, with consecutive cliques completely joined",
    ),
    (
        "strong-cycle",
        Origin::Ours,
        "a heuristic for the strong Hamilton cycle game on K_n, aiming at n + 2 moves",
    ),
    ("ring", Origin::Ours, "a perfect matching of a board with a ring of pairs, with no promise"),
    ("greedy", Origin::Ours, "a perfect matching of any board, fewest options first, with no promise"),
    ("builder", Origin::Ours, "a heuristic for any goal, board and bias, with no promise"),
];

const TEXTBOOK: [(&str, Purpose, &str); 5] = [
    ("erdos-selfridge", Purpose::Either, "blocks every set of an unbiased game whose potential is small"),
    ("beck", Purpose::Either, "the same under any bias"),
    ("pairing", Purpose::Either, "blocks every set by answering within pairs, which a matching finds"),
    (
        "lehman",
        Purpose::Either,
        "`connected` in n - 1 moves from two disjoint spanning trees, or else Breaker's win",
    ),
    (
        "trees",
        Purpose::Either,
        "`connected` for Enforcer or Waiter from Q + 1 disjoint spanning trees, or else Client's win",
    ),
];

/// Every player that has a name.
///
/// ```
/// use posgame_strategies::{Origin, catalogue};
///
/// let forest = catalogue().find(|entry| entry.name == "forest");
/// assert_eq!(forest.map(|entry| entry.origin), Some(Origin::Paper));
/// ```
pub fn catalogue() -> impl Iterator<Item = Entry> {
    let ours = |name, summary, role| Entry { name, summary, origin: Origin::Ours, role };
    let builders =
        STRATEGIES.map(|(name, origin, summary)| Entry { name, summary, origin, role: Purpose::Builds });
    let opponents = TACTICS.map(|(_, name, summary)| ours(name, summary, Purpose::Opposes));
    builders
        .into_iter()
        .chain([ours("solver", "exact search, for small boards", Purpose::Either)])
        .chain([
            ours(
                "potential",
                "Erdős-Selfridge weights on listed sets or in a domination game",
                Purpose::Either,
            ),
            ours(
                "local",
                "heuristics for a large avoidance, Avoider-Enforcer or Waiter game",
                Purpose::Either,
            ),
            ours("current", "the busiest cell of a connection game, seen as a circuit", Purpose::Either),
        ])
        .chain(TEXTBOOK.map(|(name, role, summary)| Entry { name, summary, origin: Origin::Paper, role }))
        .chain(opponents)
        .chain(PLOYS.iter().map(move |&(_, name, summary)| ours(name, summary, Purpose::Races)))
}

/// Every case of the strategies, the builder and the opponents that claim edges.
///
/// ```
/// assert!(posgame_strategies::cases().any(|case| (case.stage, case.name) == ("REPAIR", "fork")));
/// ```
pub fn cases() -> impl Iterator<Item = &'static Case> {
    let trees = [tree::grow::CASES, tree::twigs::CASES, tree::leaves::CASES, tree::theorem::CASES];
    let paths = [path::CASES, path::strong::CASES];
    let matchings = [matching::clique::CASES, matching::biclique::CASES, chain::CASES, chain::split::CASES];
    let rings = [ring::CASES, ring::walk::CASES, ring::repair::CASES];
    let heuristics = [builder::CASES, opponents::CASES, blue::CASES];
    [&trees[..], &paths, &matchings, &rings, &heuristics].concat().into_iter().flatten().copied()
}
