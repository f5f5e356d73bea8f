//! The command line, and the jobs that it describes.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::game::{Rules, Seat};
use crate::graphs::Format;
use crate::{DEFAULT_REPLY_TIME_LIMIT, DEFAULT_SEED, GameSpec, PlayJob, SolveJob, Start};
use clap::{Args, Parser, Subcommand};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// Play, test and solve positional games.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXAMPLES: &str = "\
Examples:
  posgame play --board complete:1000 --goal copy:random-tree:1000 --record tree.json
  posgame check tree.json
  posgame solve --board complete:6 --goal perfect-matching
  posgame play hex:7 --maker human

Exit status: 0 an answer, 1 `check` or `verify` found a fault, 2 bad usage or input, 3 a limit ended the work.";

pub const GRAPHS: &str = "\
GRAPH is complete:N, bipartite:A,B, gnp:N,P, path:N, cycle:N, star:N, binary-tree:N, random-tree:N, \
random-tree:N,D (degrees at most D), g6:STRING, a file (graph6, sparse6, edge list, DIMACS, GraphML), or - \
for standard input.";

const PLAY_EXAMPLES: &str = "\
PLAYER is auto, random, human, exec:COMMAND, or a name from `posgame list`.

Examples:
  posgame play --board complete:1000000 --goal copy:random-tree:1000000
  posgame play --board complete:20 --goal hamilton-cycle --breaker human --explain
  posgame play --board complete:9 --goal clique:3 --rules strong --blue \"exec:python3 mine.py\"
  posgame play --from game.json:10 --breaker random --seed 7";

const SOLVE_EXAMPLES: &str = "\
Examples:
  posgame solve --board complete:6 --goal hamilton-path --first maker
  posgame solve --board complete:7 --goal clique:3 --bias 1:2 --within 5 --time-limit 60
  posgame solve --board complete:12 --goal hamilton-cycle --proof k12.proof
  posgame solve --board complete:6 --goal connected --threshold
  posgame solve --from game.json:6 --move-values";

const GRAPH_EXAMPLES: &str = "\
Examples:
  posgame graph random-tree:50,3 --seed 7 > tree.txt
  posgame graph tree.txt --format graph6";

#[derive(Subcommand)]
pub enum Command {
    /// Play one game between two players
    #[command(after_help = format!("{GRAPHS}\n\n{PLAY_EXAMPLES}"))]
    Play(Play),
    /// Find the winner under best play, and the fewest moves
    #[command(after_help = format!("{GRAPHS}\n\n{SOLVE_EXAMPLES}"))]
    Solve(Solve),
    /// Play one player against every opponent
    #[command(after_help = format!("{GRAPHS}\n\n{}", super::verify::EXAMPLES))]
    Verify(super::verify::Verify),
    /// Confirm everything that a record or a proof states
    #[command(after_help = "Example:\n  posgame check game.json")]
    Check {
        /// A file written by `play --record` or `solve --proof`
        file: PathBuf,
        #[command(flatten)]
        style: Style,
    },
    /// Run many games, with a row for each
    #[command(subcommand)]
    Sweep(Box<super::sweep::Sweep>),
    /// Draw a record or a position as SVG or TikZ
    #[command(after_help = super::draw::EXAMPLES)]
    Draw(super::draw::Draw),
    /// Play, watch and replay games in a browser
    Serve(super::serve::Serve),
    /// List the players and the classics
    List(Style),
    /// Write out a graph
    #[command(after_help = format!("{GRAPHS}\n\n{GRAPH_EXAMPLES}"))]
    Graph {
        /// The graph to write
        graph: String,
        /// edges, graph6, sparse6, dimacs or graphml
        #[arg(long, default_value = "edges")]
        format: Format,
        /// The seed of a random graph
        #[arg(long, visible_alias = "graph-seed", value_name = "N", default_value_t = DEFAULT_SEED)]
        seed: u64,
    },
}

#[derive(Args, Clone, Copy)]
pub struct Style {
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct Game {
    /// A classic from `posgame list` such as tic-tac-toe or hex:5, a .pg file or a .sets file
    #[arg(value_name = "GAME", conflicts_with_all = ["board", "goal", "from"])]
    pub word: Option<String>,
    /// The graph whose edges or vertices are claimed
    #[arg(long, value_name = "GRAPH", required_unless_present_any = ["word", "from"])]
    board: Option<String>,
    /// perfect-matching, hamilton-cycle, hamilton-path, hamilton-path:U, hamilton-path:U,V, copy:GRAPH,
    /// clique:K, connected, k-connected:K, min-degree:K, domination or total-domination
    #[arg(long, required_unless_present_any = ["word", "from"])]
    goal: Option<String>,
    /// maker-breaker, strong, avoidance, avoider-enforcer, monotone-avoider-enforcer, waiter-client or
    /// client-waiter [default: those of GAME, or maker-breaker]
    #[arg(long, value_parser = by_name::<Rules>)]
    rules: Option<Rules>,
    /// The claims in each turn of Maker (Red, Avoider), then of the opponent; 1:Q in a Waiter game [default: 1:1]
    #[arg(long, value_name = "P:Q", value_parser = bias)]
    bias: Option<[u32; 2]>,
    /// Who starts: maker, breaker, red, blue, avoider or enforcer [default: as in GAME, or breaker, red or avoider]
    #[arg(long, value_name = "SIDE", value_parser = by_name::<Seat>)]
    first: Option<Seat>,
    /// The seed of the players' random choices
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
    /// The seed of a random board and a random target [default: --seed]
    #[arg(long, value_name = "N")]
    graph_seed: Option<u64>,
    /// Take the game from a record, and go on after its first PLY claims [default: all of them]
    #[arg(
        long,
        value_name = "RECORD[:PLY]",
        conflicts_with_all = ["board", "goal", "rules", "bias", "first", "graph_seed"]
    )]
    pub from: Option<String>,
}

impl Game {
    pub fn start(self) -> Start {
        let Some(from) = self.from else {
            return Start::Game(GameSpec {
                game: self.word,
                board: self.board.unwrap_or_default(),
                goal: self.goal.unwrap_or_default(),
                rules: self.rules,
                bias: self.bias,
                first: self.first,
                graph_seed: self.graph_seed.unwrap_or(self.seed),
                ..GameSpec::default()
            });
        };
        match from.rsplit_once(':').map(|(path, ply)| (path, ply.parse())) {
            Some((path, Ok(ply))) => Start::Record { path: path.into(), ply: Some(ply) },
            _ => Start::Record { path: from.into(), ply: None },
        }
    }
}

#[derive(Args)]
pub struct Play {
    /// Who plays Maker, Red, Avoider or Client
    #[arg(long, visible_aliases = ["red", "avoider", "client"], value_name = "PLAYER", default_value = "auto")]
    maker: String,
    /// Who plays Breaker, Blue, Enforcer or Waiter
    #[arg(long, visible_aliases = ["blue", "enforcer", "waiter"], value_name = "PLAYER", default_value = "auto")]
    breaker: String,
    /// Write a record of the play, for `posgame check`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End the play as unfinished after this many moves of Maker (Red) [default: set by the game's size]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// End the play as unfinished after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Show every claim with its stage, case and reason
    #[arg(long)]
    explain: bool,
    /// How long an exec: player may take over one reply [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_time_limit: Option<Duration>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    game: Game,
}

impl Play {
    pub fn job(self) -> PlayJob {
        PlayJob {
            seed: self.game.seed,
            start: self.game.start(),
            maker: self.maker,
            breaker: self.breaker,
            record: self.record,
            max_moves: self.max_moves,
            time_limit: self.time_limit,
            explain: self.explain,
            reply_time_limit: self.reply_time_limit.unwrap_or(DEFAULT_REPLY_TIME_LIMIT),
        }
    }
}

#[derive(Args)]
pub struct Solve {
    /// Ask whether Maker (Red) wins within this many moves
    #[arg(long, value_name = "K")]
    within: Option<usize>,
    /// Skip the search for the fewest moves
    #[arg(long)]
    winner_only: bool,
    /// Write a proof of the result, for `posgame check`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write a line of best play, for `posgame draw` and `--from`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also give the result after each claim that the side to move has
    #[arg(long)]
    move_values: bool,
    /// Find the least bias Q against which Maker has no win
    #[arg(long, conflicts_with_all = ["proof", "record", "move_values", "from"])]
    pub threshold: bool,
    /// The threads to search on [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Give up after this long, with the bounds reached
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most memory for the search's tables, such as 500MB [default: half of what is free, at most 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| parse_size::parse_size(text))]
    memory: Option<u64>,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    game: Game,
}

impl Solve {
    pub fn job(self) -> SolveJob {
        SolveJob {
            start: self.game.start(),
            within: self.within,
            winner_only: self.winner_only,
            brief: false,
            time_limit: self.time_limit,
            memory: self.memory,
            threads: self.threads,
            proof: self.proof,
            record: self.record,
            move_values: self.move_values,
        }
    }
}

/// Values have the same names here as in JSON.
pub fn by_name<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}

fn bias(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = |(p, q): (&str, &str)| Some([p.parse().ok()?, q.parse().ok()?]);
    text.split_once(':').and_then(parse).ok_or("expected two whole numbers, such as 1:2")
}

pub fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}
