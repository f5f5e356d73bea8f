//! The questions that can be asked about one game.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use posgame_game::{Element, Game, GameDescription, Position, Side, Winner};
use posgame_proof::{Header, ProofFormat};

use crate::budget::{Budget, Exhausted, Watch};
use crate::engine::{Engine, Setup};
use crate::listing::TooLarge;
use crate::prover::Unproved;
use crate::race::Wanted;
use crate::small_game::LISTED;
use crate::solution::Solution;

/// What a [`Solver`] is asked, and what it may spend on all its answers together.
#[derive(Clone, Debug)]
pub struct Options {
    /// Stops the game after this turn of Maker or Red.
    pub within: Option<usize>,
    /// Asks who wins, but not how fast.
    pub winner_only: bool,
    /// Ends the work this long after it began.
    pub time_limit: Option<Duration>,
    /// Ends the work after this many nodes, at the same point on every run. It is then done on one thread.
    pub nodes: Option<u64>,
    /// The most bytes for the tables; 2 GiB by default. A full table forgets its older half.
    pub memory: usize,
    /// The threads of a long search; 1 by default. With more, the choice among equally good moves may vary.
    pub threads: usize,
    /// A family of up to this many live sets is listed, and a longer one left implicit; 2,048 by default.
    /// With two claims to spare, 16 times as many are. It changes the speed, and no result.
    pub listed: usize,
    /// An unbiased game on edges with few winning sets goes to the search on cells once there are this many claims
    /// to spare and this many nodes were spent; 4 and 200,000 by default. It changes the speed, and no result.
    pub relay: (usize, u64),
    /// Shows the progress to another thread, which may end the work.
    pub watch: Option<Arc<Watch>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            within: None,
            winner_only: false,
            time_limit: None,
            nodes: None,
            memory: 2 << 30,
            threads: 1,
            listed: LISTED,
            relay: (4, 200_000),
            watch: None,
        }
    }
}

/// Solves `game` from `position`, whose claims must be on the board and follow the schedule.
pub fn solve(game: &Game, position: &Position, options: &Options) -> Result<Solution, TooLarge> {
    Ok(Solver::new(game, options)?.solve(position))
}

/// The exact search of one game. What it learns for one answer serves the next.
///
/// The claims of every position must be on the board and follow the schedule.
pub struct Solver {
    engine: Box<dyn Engine>,
    winner_only: bool,
    /// The turns that Maker needs to have as many elements as a winning set, or all that she has.
    fewest: usize,
}

impl Solver {
    /// Starts the clock, but searches nothing yet.
    pub fn new(game: &Game, options: &Options) -> Result<Self, TooLarge> {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut setup = Setup::new(game)?;
        let turn_ends = setup.turn_ends(Side::Maker);
        if let Some(within) = options.within.filter(|&within| within < turn_ends.len()) {
            setup.plies.truncate(turn_ends[..within].last().map_or(0, |&end| end));
        }
        let claims = |end| setup.plies.iter().take(end).filter(|&&side| side == Side::Maker).count();
        let is_short = |end| claims(end) < game.least_claims();
        let starts = [0].into_iter().chain(turn_ends).take(setup.turn_ends(Side::Maker).len());
        let fewest = starts.take_while(|&end| is_short(end)).count();
        let mut engine = setup.engine(options)?;
        *engine.budget() = Budget {
            deadline,
            watch: options.watch.clone(),
            ..Budget::of(options.nodes.unwrap_or(u64::MAX))
        };
        Ok(Self { engine, winner_only: options.winner_only, fewest })
    }

    /// The result under best play from `position`.
    pub fn solve(&mut self, position: &Position) -> Solution {
        self.search(position, if self.winner_only { Wanted::Winner } else { Wanted::Fewest })
    }

    /// The same, but only until the winner is known. A later [`solve`](Self::solve) goes on from there.
    pub fn winner(&mut self, position: &Position) -> Solution {
        self.search(position, if self.winner_only { Wanted::Winner } else { Wanted::WinnerFirst })
    }

    fn search(&mut self, position: &Position, wanted: Wanted) -> Solution {
        let solution = Solution::search(self.engine.as_mut(), position, wanted);
        Solution { at_least: solution.at_least.max(self.fewest), ..solution }
    }

    /// The result after each claim that the side to move has, in the order of the elements. None if play is over.
    pub fn move_values(&mut self, position: &Position) -> Vec<(Element, Solution)> {
        let Setup { plies, elements, .. } = self.engine.setup().clone();
        let mover = plies
            .get(position.claims().len())
            .filter(|_| !matches!(self.engine.finished(position), Ok(Some(_))));
        let Some(&mover) = mover else { return Vec::new() };
        let value = |edge| {
            let mut next = position.clone();
            next.claim(mover, edge);
            (edge, self.solve(&next))
        };
        elements.into_iter().filter(|&edge| position.owner(edge).is_none()).map(value).collect()
    }

    /// A play from `position` to the end in which each side keeps what `solution`, its result, gives it. Where the
    /// fewest moves are known, it takes exactly those. It is empty if the winner is unknown.
    pub fn line(&mut self, position: &Position, solution: &Solution) -> Result<Vec<Element>, Exhausted> {
        let (mut position, start, mut next) = (position.clone(), position.claims().len(), solution.best_move);
        while let Some(element) = next {
            position.claim(self.engine.setup().plies[position.claims().len()], element);
            let Some(&mover) = self.engine.setup().plies.get(position.claims().len()) else { break };
            if self.engine.finished(&position)?.is_some() {
                break;
            }
            let decisive = match solution.claims.iter().find(|claim| claim.prover() == mover) {
                Some(claim) => self.engine.ask(&position, claim.attacker, claim.horizon)?.decisive,
                None => None,
            };
            next = decisive.or_else(|| self.engine.guess(&position, solution.claims[0].horizon));
        }
        Ok(position.claims()[start..].to_vec())
    }

    /// Writes a proof of `solution`, the result for `position`. `game` must describe the solver's game.
    pub fn prove(
        &mut self,
        game: GameDescription,
        position: &Position,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> Result<(), Unproved> {
        let Solution { winner, moves, at_most, breaker_moves, .. } = *solution;
        let within = match winner {
            Winner::Unknown => return Err(Unproved::Limit),
            Winner::NotWithin => Some(self.engine.setup().turn_ends(Side::Maker).len()),
            _ => at_most.filter(|_| moves.is_none()),
        };
        let claims = position.claims().to_vec();
        Header { format: ProofFormat::V1, game, claims, winner, moves, within, breaker_moves }.write(out)?;
        solution.claims.iter().try_for_each(|&claim| self.engine.prove(position, claim, out))
    }
}
