//! The usage lines and the examples of `--help`. A test runs every example, and none is wider than a terminal.

const GRAPH: &str = "\
GRAPH is complete:N, bipartite:A,B, gnp:N,P, path:N, cycle:N, star:N, binary-tree:N, grid:M,N, \
hypercube:D, petersen:N,K, random-tree:N, random-tree:N,D (degrees at most D), g6:STRING, a file (graph6, \
sparse6, edge list, DIMACS, GraphML), or - for standard input.";

const STREAMS: &str = "\
A board or a target that is - or a file of graph6 or sparse6 codes (perhaps gzipped) gives a game for each \
code; geng and gentreeg come with nauty. A letter in place of a parameter takes the VALUES of --n, --p or \
--grid: 7, 5,8,13, 0..99 or 0.1..0.9:0.1. With a stream and no --n, N is the order of each graph.";

const SWEEP_STATUS: &str = "\
Exit status: 1 a counterexample was found, 2 a line or a game had an error, 3 a limit ended a game.";

pub const POSGAME: &str = r"Examples:
  posgame solve tic-tac-toe
  posgame play --board complete:999 --goal hamilton-cycle --record game.json
  posgame check game.json
  posgame play hex:7 --maker human
  posgame serve

`posgame COMMAND --help` has more.

Exit status: 0 an answer, 1 `check` or `verify` found a fault, 2 bad usage or input, 3 a limit ended the work.";

pub const PLAY: &str = r"PLAYER is auto, random, human, exec:COMMAND, or a name from `posgame list`.

Examples:
  posgame play --board complete:100000 --goal copy:random-tree:100000
  posgame play --board complete:20 --goal hamilton-cycle --breaker human
  posgame play --board complete:30 --goal perfect-matching --rules strong \
    --blue 'exec:python3 mine.py' --explain --record game.json
  posgame play --from game.json:10 --blue random --seed 7";

pub const SOLVE: &str = r"Examples:
  posgame solve tic-tac-toe --move-values
  posgame solve --board complete:6 --goal hamilton-path --first maker
  posgame solve --board complete:7 --goal clique:3 --bias 1:2 --within 5
  posgame solve --board complete:8 --goal hamilton-cycle --proof k8.proof
  posgame solve --board complete:6 --goal connected --threshold";

pub const VERIFY: &str = r"PLAYER is auto, exec:COMMAND, or a name from `posgame list`. Without --maker or --breaker, it is auto as Maker.

Examples:
  posgame verify --board complete:10 --goal perfect-matching --proof k10.proof
  posgame verify --board complete:40 --goal hamilton-path --hunt --plays 500
  posgame verify --board complete:6 --goal hamilton-path --within 5 \
    --maker 'exec:python3 mine.py' --record defeat.json

Exit status: 0 it holds, 1 a line defeats the player, 2 bad usage or input, 3 not every line was tried.";

pub const CHECK: &str = r"Examples:
  posgame play hex:5 --record game.json && posgame check game.json
  posgame solve hex:3 --proof hex.proof && posgame check hex.proof --json

Exit status: 0 it is true, 1 it has a fault, 2 it cannot be read, 3 a limit ended the work.";

pub const SWEEP: &str = r"Examples:
  posgame sweep play hex:N --n 3..6 --seed 1..10 --maker random --summary
  geng -c 7 | posgame sweep solve --board - --goal domination > rows.csv
  posgame sweep verify --board complete:N --goal perfect-matching --n 8..12";

pub const SWEEP_PLAY: &str = r"Examples:
  posgame sweep play --board gnp:N,P --goal connected --n 50,100 \
    --p 0.1..0.5:0.1 --seed 1..20 --summary
  posgame sweep play --board complete:50 --goal hamilton-cycle --bias 1:1..5";

pub const SWEEP_SOLVE: &str = r"Examples:
  geng -c 9 | posgame sweep solve --board - --goal domination --winner-only
  gentreeg 8 | posgame sweep solve --board complete:N --goal copy:- \
    --within N+1 --output trees.csv --resume
  geng -c 7 | posgame sweep solve --board - --goal connected \
    --only winner=maker --format graph6";

pub const SWEEP_VERIFY: &str = r"Examples:
  posgame sweep verify --board complete:N --goal perfect-matching --n 8..14
  posgame sweep verify --board complete:N --goal connected --n 4..7 \
    --maker 'exec:python3 mine.py' --stop-at holds=false --record defeats";

pub const DRAW: &str = r"GAME may also be a record, as RECORD or RECORD:PLY. A --board with no --goal is drawn as a plain graph.

Examples:
  posgame draw hex:5 --claims c3 c2 b3 --output hex.svg
  posgame draw --board complete:6 --goal clique:3 --claims 0-1 2-3 0-2
  posgame play --board complete:20 --goal copy:binary-tree:15 --record g.json
  posgame draw g.json:12 --format tikz > figure.tex
  posgame draw g.json --show target --output tree.tex";

pub const SERVE: &str = r"Examples:
  posgame serve
  posgame serve --port 0";

pub const LIST: &str = r"Examples:
  posgame list | grep matching
  posgame list --json";

pub const WRITE_GRAPH: &str = r"Examples:
  posgame graph random-tree:50,3 --seed 7 > tree.txt
  posgame graph tree.txt --format graph6";

pub const COMPLETIONS: &str = r"For every new shell, put the first example into ~/.bashrc, or its like into ~/.zshrc after compinit; for fish, write the script to ~/.config/fish/completions/posgame.fish.

Examples:
  source <(posgame completions bash)
  posgame completions fish > posgame.fish";

/// The two ways to name a game.
pub fn usage(command: &str) -> String {
    format!("posgame {command} GAME [OPTIONS]\n       posgame {command} --board GRAPH --goal GOAL [OPTIONS]")
}

pub fn with_graphs(text: &str) -> String {
    [GRAPH, text].join("\n\n")
}

pub fn with_streams(text: &str) -> String {
    [GRAPH, STREAMS, text, SWEEP_STATUS].join("\n\n")
}
