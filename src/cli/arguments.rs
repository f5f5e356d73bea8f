//! The commands, and the flags that they share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use super::help::{self, usage, with_graphs};
use super::values::{self, bias, one_of, seconds, size};
use super::{draw::Draw, play::Play, serve::Serve, solve::Solve, sweep::Sweep, verify::Verify};
use crate::game::{Rules, Seat};
use crate::graphs::Format;
use crate::{DEFAULT_SEED, GameSpec, Start};

/// Play, test and solve positional games.
#[derive(Parser)]
#[command(version, after_help = help::POSGAME)]
#[command(override_usage = usage("play|solve|verify|draw") + "\n       posgame COMMAND ...")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play one game between two players
    #[command(override_usage = usage("play"), after_help = with_graphs(help::PLAY))]
    Play {
        #[command(flatten)]
        play: Play,
        /// Show every claim with its stage, case and reason
        #[arg(long)]
        explain: bool,
        #[command(flatten)]
        game: OneGame,
    },
    /// Find the winner under best play, and the fewest moves
    #[command(override_usage = usage("solve"), after_help = with_graphs(help::SOLVE))]
    Solve {
        #[command(flatten)]
        solve: Solve,
        /// Also give the result after each claim that the side to move has
        #[arg(long, conflicts_with = "threshold")]
        move_values: bool,
        #[command(flatten)]
        search: Search,
    },
    /// Play one player against every opponent
    #[command(override_usage = usage("verify"), after_help = with_graphs(help::VERIFY))]
    Verify {
        #[command(flatten)]
        verify: Verify,
        #[command(flatten)]
        search: Search,
    },
    /// Confirm everything that a record or a proof states
    #[command(after_help = help::CHECK)]
    Check {
        /// Files written by --record or --proof, gzipped or not, or - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        style: Style,
    },
    /// Run many games, with a row for each
    #[command(subcommand, override_usage = usage("sweep play|solve|verify"), after_help = help::SWEEP)]
    Sweep(Box<Sweep>),
    /// Draw a record or a position as SVG or TikZ
    #[command(override_usage = usage("draw"), after_help = help::DRAW)]
    Draw(Draw),
    /// Play, watch and replay games in a browser
    #[command(after_help = help::SERVE)]
    Serve(Serve),
    /// List the players and the classics
    #[command(after_help = help::LIST)]
    List(Style),
    /// Write out a graph
    #[command(after_help = with_graphs(help::WRITE_GRAPH))]
    Graph {
        /// The graph to write
        graph: String,
        /// edges, graph6, sparse6, dimacs or graphml
        #[arg(long, value_name = "GRAPH_FORMAT", default_value = "edges")]
        format: Format,
        /// The seed of a random graph
        #[arg(long, visible_alias = "graph-seed", value_name = "N", default_value_t = DEFAULT_SEED)]
        seed: u64,
    },
    /// Write the script with which a shell completes these commands
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell that reads the script
        shell: Shell,
    },
}

#[derive(Args, Clone, Copy)]
pub struct Style {
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// Give up after this long, with what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The most memory for tables of positions, such as 500MB [default: half of what is free, at most 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

/// What a search of one game has, and one in a sweep has not.
#[derive(Args)]
pub struct Search {
    /// Ask whether Maker (Red) wins within this many moves [default: any number; in `verify`, the player's promise]
    #[arg(long, value_name = "K")]
    pub within: Option<usize>,
    /// The threads to search on [default: all]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub game: OneGame,
}

/// What names a game, alone or in a sweep.
#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct Game {
    /// A classic from `posgame list` such as tic-tac-toe or hex:5, a .pg file or a .sets file
    #[arg(value_name = "GAME", group = "whole", conflicts_with_all = ["board", "goal"])]
    pub word: Option<String>,
    /// The graph whose edges or vertices are claimed
    #[arg(long, value_name = "GRAPH", required_unless_present = "whole")]
    board: Option<String>,
    #[arg(long, required_unless_present = "whole", help = crate::game::GOALS.join(", "))]
    goal: Option<String>,
    /// How the game is won [default: as in GAME, or maker-breaker]
    #[arg(long, value_parser = one_of(Rules::ALL), ignore_case = true)]
    rules: Option<Rules>,
    /// Who starts [default: as in GAME, or breaker, red or avoider]
    #[arg(long, value_name = "SIDE", value_parser = one_of(values::SEATS), ignore_case = true)]
    first: Option<Seat>,
}

impl Game {
    pub fn spec(self) -> GameSpec {
        let Self { word: game, board, goal, rules, first } = self;
        GameSpec { game, rules, first, ..GameSpec::new(board.unwrap_or_default(), goal.unwrap_or_default()) }
    }
}

/// A game with one bias and one seed, or a position in a record.
#[derive(Args)]
pub struct OneGame {
    #[command(flatten)]
    pub game: Game,
    /// The claims in each turn of Maker (Red, Avoider), then of the opponent; 1:Q in a Waiter game [default: 1:1]
    #[arg(long, value_name = "P:Q", value_parser = bias)]
    bias: Option<[u32; 2]>,
    /// The seed of the players' random choices
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
    /// The seed of a random board and a random target [default: --seed]
    #[arg(long, value_name = "N")]
    graph_seed: Option<u64>,
    /// Take the game from a record, and go on after its first PLY claims [default: all of them]
    #[arg(long, value_name = "RECORD[:PLY]", group = "whole")]
    #[arg(conflicts_with_all = ["board", "goal", "rules", "bias", "first", "graph_seed"])]
    pub from: Option<String>,
}

impl OneGame {
    pub fn start(self) -> Start {
        let Some(from) = self.from else {
            let graph_seed = self.graph_seed.unwrap_or(self.seed);
            return GameSpec { bias: self.bias, graph_seed, ..self.game.spec() }.into();
        };
        match from.rsplit_once(':').map(|(path, ply)| (path, ply.parse())) {
            Some((path, Ok(ply))) => Start::Record { path: path.into(), ply: Some(ply) },
            _ => Start::Record { path: from.into(), ply: None },
        }
    }
}
