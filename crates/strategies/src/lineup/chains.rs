//! When Red looks for a chain of cliques, and what it lets her promise.

use std::sync::Arc;

use posgame_game::{Move, Player, Stop, View};
use posgame_graphs::{Chain, Links};
use thousands::Separable;

use super::{Entrant, Hypothesis, Request, Unfit};
use crate::chain::ChainOfCliques;

/// The finder's effort, in about nanoseconds, that `auto` accepts on any board, and for each vertex.
const FREE_EFFORT: u64 = 300_000_000;
const EFFORT_PER_VERTEX: u64 = 500;
/// The finder gets this many times its estimate, and at least this much: under `auto`, and when asked for
/// by name. On small boards the estimate can be far too low.
const AUTO_EFFORT: [u64; 2] = [4, 50_000_000];
const INSISTING_EFFORT: [u64; 2] = [10, 10_000_000_000];
/// A tiny board gets no more than this, as it often has no chain at all.
const EXHAUSTING_EFFORT_PER_VERTEX: u64 = 20_000_000;

/// Stands in for a strategy that was not ready in time.
struct Absent;

impl Player for Absent {
    fn claim(&mut self, _: &View) -> Result<Move, Stop> {
        Err(Stop::Quit)
    }
}

impl Request<'_> {
    /// The chain strategy, if a chain is found. `auto` skips a search that would dwarf the play.
    pub(super) fn chain(self) -> Result<Entrant, Unfit> {
        let (name, links) = match self.only {
            Some("full-chain") => ("full-chain", Links::Full),
            _ => ("chain", Links::Ports),
        };
        self.admits(name).or(Err("a matching of this board is for `chain`, `ring` or `greedy`"))?;
        let (board, rules) = (&self.game.board, self.game.rules);
        let estimate = Chain::estimate(board, links)
            .ok_or("the board is too small or too sparse for a chain of cliques")?;
        let affordable = FREE_EFFORT + EFFORT_PER_VERTEX * board.vertices() as u64;
        let [overrun, least] = match self.only {
            Some(_) => INSISTING_EFFORT,
            None if estimate <= affordable => AUTO_EFFORT,
            None => {
                let seconds = estimate.div_ceil(1_000_000_000).separate_with_commas();
                return Err(format!(
                    "the search for a chain of cliques was skipped, as it may take {seconds} s (the player `chain` insists)"
                ));
            }
        };
        let least = least.min(EXHAUSTING_EFFORT_PER_VERTEX * board.vertices() as u64);
        let effort = estimate.saturating_mul(overrun).max(least);
        let mut goes_on = true;
        let found = Chain::find(board, links, self.seed, effort, &mut |share| {
            goes_on = (self.progress)(share);
            goes_on
        });
        if !goes_on {
            let note = Some("The search for a chain of cliques was interrupted.".into());
            return Ok(Entrant { note, ..Entrant::new(name, Box::new(Absent)) });
        }
        let chain = Arc::new(found.ok_or("no chain of cliques was found, though there may be one")?);
        let (t, waste) = (chain.len(), ChainOfCliques::waste_per_board(rules));
        let clause = format!(
            "the board was checked to hold a chain of cliques, t = {}, and she wastes at most {waste} moves in each",
            t.separate_with_commas()
        );
        let (strategy, hypothesis) =
            (ChainOfCliques::new(chain.clone(), rules), Hypothesis { holds: true, clause });
        let entrant = self.enter_racer(name, strategy, board.vertices() / 2 + waste * t, hypothesis)?;
        Ok(Entrant { chain: Some(chain), ..entrant })
    }
}
