//! The theorems that decide `connected` by edge-disjoint spanning trees.

use posgame_game::{Game, Goal, Player, Rules, Side};
use posgame_graphs::search::Components;
use thousands::Separable;

use super::enforcer::Enforcer;
use super::is_regular;
use super::lehman::{Cutter, Lehman};
use super::packing::Packing;
use super::waiter::{Exchange, Insider, Ladder};
use crate::rules::Forcer;

/// One of those theorems, with its hypothesis checked.
pub struct Connectivity {
    /// Who wins.
    pub side: Side,
    pub reason: String,
    /// `None` where a count of the edges was enough.
    packing: Option<Packing>,
}

impl Connectivity {
    /// The theorem that decides `game`, or why none does.
    pub fn new(game: &Game) -> Result<Self, String> {
        is_regular(game)?;
        if !matches!(game.goal, Goal::Connected | Goal::KConnected(1)) || game.board.vertices() < 2 {
            return Err("it plays `connected` on at least 2 vertices".into());
        }
        match game.rules {
            Rules::MakerBreaker | Rules::Strong => Self::lehman(game),
            Rules::AvoiderEnforcer => Self::enforcer(game),
            Rules::WaiterClient => Self::waiter(game),
            rules => Err(format!("disjoint spanning trees do not decide {} games", rules.title())),
        }
    }

    /// The turns within which the winner has the spanning tree, if no claim is wasted on the way.
    pub fn turns(&self, game: &Game) -> Option<usize> {
        (self.side == game.rules.attacker() && game.rules != Rules::AvoiderEnforcer)
            .then(|| game.least_claims().div_ceil(game.schedule.bias()[Side::Maker] as usize))
    }

    /// The winner's strategy.
    pub fn player(self, game: &Game, seed: u64) -> Result<Box<dyn Player>, String> {
        let (n, k) = (game.board.vertices(), trees(game));
        Ok(match (game.rules, self.side, self.packing) {
            (Rules::WaiterClient, Side::Maker, packing) => {
                Box::new(Insider(packing.map_or_else(|| Components::new(n), |packing| packing.parts)))
            }
            (Rules::WaiterClient, _, None) => Box::new(Forcer::with(Ladder::new(n), seed)),
            (Rules::WaiterClient, _, Some(packing)) => Box::new(Forcer::with(Exchange::new(packing), seed)),
            (_, _, None) => Box::new(Enforcer::new(game, Packing::new(&game.board, k)?)),
            (Rules::AvoiderEnforcer, _, Some(packing)) => Box::new(Enforcer::new(game, packing)),
            (_, Side::Maker, Some(packing)) => Box::new(Lehman::new(Side::Maker, packing, seed)),
            (_, Side::Breaker, Some(packing)) => Box::new(Cutter::new(packing, seed)),
        })
    }

    fn lehman(game: &Game) -> Result<Self, String> {
        let (packing, starts) = (Packing::new(&game.board, 2)?, game.schedule.first() == Side::Maker);
        let side = if packing.shortfall() <= usize::from(starts) { Side::Maker } else { Side::Breaker };
        if game.schedule.bias()[!side] > 1 {
            return Err("Lehman's strategies answer one claim a turn".into());
        } else if game.rules == Rules::Strong && (side, starts) != (Side::Maker, true) {
            return Err(
                "in a strong game Lehman's strategy needs to be Red's, to start, and to have its two trees"
                    .into(),
            );
        }
        let [maker, breaker] = Side::BOTH.map(|side| game.rules.name(side));
        let trees = match packing.shortfall() {
            0 => "two edge-disjoint spanning trees",
            _ => "two spanning trees that share one edge, which she takes first",
        };
        let reason = match side {
            Side::Maker => format!(
                "Lehman's theorem: {maker} wins with no wasted claim, {} in all, since the board has {trees}.",
                game.least_claims().separate_with_commas()
            ),
            Side::Breaker => format!(
                "Lehman's theorem: {}, so {breaker} wins by claiming them.",
                partition(game, packing.parts.count(), packing.crossing.len() as u64)
            ),
        };
        Ok(Self { side, reason, packing: Some(packing) })
    }

    fn enforcer(game: &Game) -> Result<Self, String> {
        let k = trees(game);
        let lacking = || format!("the board has fewer than {k} edge-disjoint spanning trees");
        if game.schedule.bias()[Side::Maker] > 1 {
            return Err("Enforcer's trees answer one claim a turn".into());
        } else if too_few_edges(game).is_some() {
            return Err(lacking());
        }
        let packing = sought(game)?;
        if packing.as_ref().is_some_and(|packing| packing.shortfall() > 0) {
            return Err(lacking());
        }
        let reason = format!(
            "The theorem of Hefetz, Krivelevich and Szabó: Enforcer wins, since the board has {} edge-disjoint \
             spanning trees.",
            k.separate_with_commas()
        );
        Ok(Self { side: Side::Breaker, reason, packing })
    }

    fn waiter(game: &Game) -> Result<Self, String> {
        let (n, k) = (game.board.vertices(), trees(game));
        let client = |parts, edges, packing| {
            let reason = format!(
                "Too few spanning trees: {}, so he wins by keeping one only if all {k} edges of the offer are such.",
                partition(game, parts, edges)
            );
            Ok(Self { side: Side::Maker, reason, packing })
        };
        if let Some(edges) = too_few_edges(game) {
            return client(n, edges, None);
        }
        let packing = sought(game)?;
        let (authors, hypothesis) = match &packing {
            None => ("Bednarska-Bzdęga, Hefetz, Krivelevich and Łuczak", "is complete and Q < ⌊n/2⌋"),
            Some(found) if found.shortfall() > 0 => {
                return client(found.parts.count(), found.crossing.len() as u64, packing);
            }
            Some(_) if k == 2 => ("Csernenszky, Mándity and Pluhár", "has two edge-disjoint spanning trees"),
            // Antoniuk, Grosu and Narins give boards with Q + 1 trees on which Client wins.
            Some(_) => {
                return Err("for Q > 1, disjoint trees promise Waiter a win only on a complete board".into());
            }
        };
        let reason = format!(
            "The theorem of {authors}: Waiter wins with no wasted round, {} in all, since the board {hypothesis}.",
            game.least_claims().separate_with_commas()
        );
        Ok(Self { side: Side::Breaker, reason, packing })
    }
}

/// The trees that Enforcer or Waiter needs: Q + 1.
fn trees(game: &Game) -> usize {
    game.schedule.bias()[Side::Breaker] as usize + 1
}

/// Those trees, unless a complete board is known to have them.
fn sought(game: &Game) -> Result<Option<Packing>, String> {
    let (board, k) = (&game.board, trees(game));
    (!Packing::is_complete_with(board, k)).then(|| Packing::new(board, k)).transpose()
}

/// The number of edges, if it is too small for those trees.
fn too_few_edges(game: &Game) -> Option<u64> {
    game.board.edge_count().filter(|&edges| edges / (trees(game) as u64) < game.least_claims() as u64)
}

fn partition(game: &Game, parts: usize, edges: u64) -> String {
    let [edges, parts, needed] =
        [edges, parts as u64, parts as u64 - 1].map(|count| count.separate_with_commas());
    format!(
        "the vertices fall into {parts} parts, and the edges between parts number {edges}. A spanning tree of {}'s needs {needed} of those",
        game.rules.name(Side::Maker)
    )
}
