//! The builder against three simple Breakers. The referee checks every claim and witness.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use posgame_game::{
    Bias, BySide, Conventions, Game, Goal, GoalDescription, Move, NamedGame, Player, Position, Referee,
    Rules, Schedule, Side, View, Winner, play,
};
use posgame_graphs::{Adjacency, Edge, Graph, Input, Stored, Vertex};
use posgame_strategies::Builder;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Random,
    /// Takes the edges at a vertex where she has fewest, first those to her last edge, until she adds one.
    Isolate,
    /// Takes the edge with which a copy of her would win. Otherwise plays at random.
    LastEdge,
}

const STYLES: [Style; 3] = [Style::Random, Style::Isolate, Style::LastEdge];

struct Breaker {
    style: Style,
    /// His victim, her degree there when he chose it, and the vertices that he has yet to try.
    siege: (Vertex, usize, Range<Vertex>),
    rng: Pcg32,
}

impl Breaker {
    fn claim(&mut self, game: &Game, position: &Position, maker: &Builder) -> Edge {
        let n = position.vertices() as Vertex;
        let aimed = match self.style {
            Style::Random => None,
            Style::Isolate => (0..4).find_map(|_| self.besiege(game, position)),
            Style::LastEdge => winning_edge(game, position, maker),
        };
        let pairs = (0..1000).map(|_| Edge::new(self.rng.random_range(0..n), self.rng.random_range(0..n)));
        aimed.into_iter().chain(pairs).chain(game.board.edges()).find(|&e| game.is_free(position, e)).unwrap()
    }

    fn besiege(&mut self, game: &Game, position: &Position) -> Option<Edge> {
        let n = position.vertices() as Vertex;
        let hers = |v| position.degree(Side::Maker, v);
        let (victim, degree, untried) = &mut self.siege;
        let newest = position.claims_of(Side::Maker).next_back().into_iter().flat_map(Edge::ends);
        let mut edges = newest.chain(untried).map(|v| Edge::new(*victim, v));
        if hers(*victim) == *degree
            && let Some(edge) = edges.find(|&edge| game.is_free(position, edge))
        {
            return Some(edge);
        }
        let sample = (0..32).map(|_| self.rng.random_range(0..n));
        let victim = sample.min_by_key(|&v| (hers(v), !position.degree(Side::Breaker, v)))?;
        self.siege = (victim, hers(victim), 0..n);
        None
    }
}

fn winning_edge(game: &Game, position: &Position, maker: &Builder) -> Option<Edge> {
    if position.count(Side::Maker) + 1 < game.least_claims() {
        return None;
    }
    let (mut maker, mut position) = (maker.clone(), position.clone());
    let edge = ask(&mut maker, game, &position).element;
    position.claim(Side::Maker, edge);
    maker.observe(game, &position, Side::Maker, edge);
    maker.witness(game, &position).map(|_| edge)
}

fn ask(maker: &mut Builder, game: &Game, position: &Position) -> Move {
    maker.claim(&View { game, position, side: Side::Maker, left: 1, opponent: None }).unwrap()
}

fn grid(side: Vertex) -> Goal {
    let cells = (0..side).flat_map(|i| (1..side).map(move |j| (i, j)));
    let edges =
        cells.flat_map(|(i, j)| [[i * side + j - 1, i * side + j], [(j - 1) * side + i, j * side + i]]);
    Goal::Copy(Arc::new(Stored::new((side * side) as usize, edges.map(Edge::from).collect())))
}

fn game(board: &str, goal: &str, bias: u32, seed: u64) -> Game {
    let load = |text| Input::generate(text, seed).unwrap();
    let schedule = Schedule::new(Side::Breaker, Bias::new(1, bias));
    let game = Game { schedule, ..Game::new(load(board).graph, Goal::Connected, Rules::MakerBreaker) };
    if let Some(side) = goal.strip_prefix("grid:") {
        return Game { goal: grid(side.parse().unwrap()), ..game };
    }
    // Some goals are meant not to fit the board, which the parser would refuse.
    let roomy = load("complete:1000000");
    let goal = GoalDescription::load(goal, &roomy, seed).unwrap();
    let named = NamedGame::new(roomy, goal, Conventions::of(&game)).unwrap();
    Game { goal: named.game().goal.clone(), ..game }
}

/// A play in progress. She wins only by showing a witness.
struct Table {
    referee: Referee,
    maker: Builder,
    breaker: Breaker,
    won: bool,
}

impl Table {
    fn new(game: Game, style: Style, seed: u64) -> Self {
        let maker = Builder::new(&game, &game.start(), Side::Maker, None, seed);
        let breaker = Breaker { style, siege: (0, 0, 0..0), rng: Pcg32::seed_from_u64(!seed) };
        Self { referee: Referee::new(game), maker, breaker, won: false }
    }

    /// Plays on until she has made `moves` moves.
    fn run(&mut self, moves: usize) {
        let game = self.referee.game().clone();
        while let Some(turn) = self.referee.turn().filter(|_| self.referee.finished_moves() < moves) {
            let edge = if turn.side == Side::Maker {
                ask(&mut self.maker, &game, self.referee.position()).element
            } else {
                self.breaker.claim(&game, self.referee.position(), &self.maker)
            };
            self.referee.claim(edge).unwrap();
            self.maker.observe(&game, self.referee.position(), turn.side, edge);
            let witness =
                self.referee.may_have_won().then(|| self.maker.witness(&game, self.referee.position()));
            if let Some(witness) = witness.flatten() {
                self.referee.show(Side::Maker, witness).unwrap();
                self.won = true;
            }
            self.referee.judge();
        }
    }

    /// Hands the position to a new builder.
    fn hand_over(&mut self, draft: Option<Vec<Option<Vertex>>>) {
        self.maker = Builder::new(self.referee.game(), self.referee.position(), Side::Maker, draft, 1);
    }

    /// Plays to the end, and returns her wasted moves if she wins.
    fn waste(&mut self) -> Option<usize> {
        let least = self.referee.game().least_claims();
        self.run(2 * least + 300);
        let outcome = self.referee.outcome().filter(|outcome| outcome.winner == Winner::Maker)?;
        Some(outcome.moves - least)
    }
}

fn waste(board: &str, goal: &str, bias: u32, style: Style, seed: u64) -> Option<usize> {
    Table::new(game(board, goal, bias, seed), style, seed).waste()
}

/// Board, goal, Breaker's bias, and the games against each Breaker.
const ROWS: &[(&str, &str, u32, u64)] = &[
    ("complete:12", "perfect-matching", 1, 200),
    ("complete:11", "hamilton-cycle", 1, 200),
    ("complete:11", "copy:random-tree:11", 1, 200),
    ("complete:30", "copy:random-tree:30", 1, 200),
    ("complete:100", "hamilton-path:0", 2, 100),
    ("complete:100", "copy:random-tree:100,3", 2, 100),
    ("complete:100", "perfect-matching", 5, 100),
    ("complete:100", "hamilton-path:0,1", 5, 100),
    ("complete:100", "hamilton-cycle", 5, 100),
    ("complete:100", "copy:random-tree:100,3", 5, 100),
    ("complete:100000", "perfect-matching", 5, 2),
    ("complete:100000", "hamilton-cycle", 5, 2),
    ("complete:100000", "copy:binary-tree:100000", 5, 2),
    ("bipartite:50,50", "perfect-matching", 2, 100),
    ("bipartite:50,51", "hamilton-path", 2, 100),
    ("gnp:100,0.9", "hamilton-cycle", 1, 100),
    ("gnp:100,0.5", "copy:random-tree:100,3", 1, 100),
    ("gnp:1000,0.1", "perfect-matching", 1, 20),
    ("gnp:1000,0.1", "hamilton-cycle", 1, 20),
    ("gnp:1000,0.1", "copy:random-tree:1000,3", 1, 20),
    ("gnp:200,0.1", "copy:random-tree:200,3", 1, 20),
    ("gnp:100000,0.1", "hamilton-cycle", 2, 2),
    ("gnp:1000,0.02", "hamilton-cycle", 1, 20),
    ("complete:100", "connected", 5, 100),
    ("complete:100", "min-degree:3", 2, 100),
    ("complete:100", "k-connected:3", 2, 100),
    ("complete:1000", "clique:3", 1, 100),
    ("complete:1000", "clique:5", 1, 100),
    ("complete:1000", "copy:star:490", 1, 100),
    ("complete:1000", "grid:20", 1, 100),
];

/// Prints the table in docs/appendix/builder.md.
#[test]
#[ignore = "a measurement"]
fn sampled() {
    for &(board, goal, bias, games) in ROWS {
        print!("| `{board}` | `{goal}` | 1:{bias} | {games} |");
        for style in STYLES {
            let wastes: Vec<_> =
                (0..games).filter_map(|seed| waste(board, goal, bias, style, seed)).collect();
            let mean = wastes.iter().sum::<usize>() as f64 / wastes.len() as f64;
            print!(" {} / {mean:.1} / {} |", wastes.len(), wastes.iter().max().expect("a win"));
        }
        println!();
    }
}

#[test]
fn wins_the_first_games_of_the_sample() {
    for &(board, goal, bias, _) in ROWS.iter().filter(|row| row.3 == 100 || row.3 == 200) {
        for (style, seed) in STYLES.into_iter().flat_map(|style| (0..5).map(move |seed| (style, seed))) {
            let waste = waste(board, goal, bias, style, seed);
            let limit = 10 + 10 * bias as usize;
            assert!(waste.is_some_and(|waste| waste <= limit), "{board} {goal} {style:?} {seed}: {waste:?}");
        }
    }
}

#[test]
fn shows_a_witness_for_every_goal_on_every_kind_of_board() {
    let goals = [
        "perfect-matching",
        "hamilton-cycle",
        "connected",
        "min-degree:2",
        "k-connected:1",
        "k-connected:2",
        "k-connected:3",
        "copy:cycle:6",
        "copy:star:20",
    ];
    for board in ["complete:400", "bipartite:200,200", "gnp:400,0.3", "implicit"] {
        for goal in goals {
            let mut game = game(board.replace("implicit", "complete:400").as_str(), goal, 1, 0);
            if board == "implicit" {
                game.board = Graph::Gnp(posgame_graphs::Gnp::new(400, 0.3, 0));
            }
            let mut table = Table::new(game, Style::Random, 0);
            assert!(table.waste().is_some() && table.won, "{board} {goal}");
        }
    }
}

#[test]
fn spans_sparse_boards_with_little_waste() {
    for goal in ["perfect-matching", "hamilton-cycle", "hamilton-path", "hamilton-path:0,1"] {
        for (style, seed) in STYLES.into_iter().zip(0..) {
            let mut table = Table::new(game("gnp:2000,0.015", goal, 1, seed), style, seed);
            let waste = table.waste();
            assert!(table.won && waste.is_some_and(|waste| waste <= 150), "{goal} {style:?}: {waste:?}");
        }
    }
}

#[test]
fn outnumbers_his_blocks_of_the_last_edge_on_a_large_board() {
    for goal in ["perfect-matching", "hamilton-cycle"] {
        let mut table = Table::new(game("complete:5000", goal, 5, 0), Style::LastEdge, 0);
        table.run(table.referee.game().least_claims() + 40);
        assert!(table.won, "{goal}");
    }
}

#[test]
fn seeks_out_the_few_copies_of_a_small_target() {
    for (board, goal) in [("gnp:3000,0.002", "clique:3"), ("gnp:300,0.1", "clique:4")] {
        let waste = waste(board, goal, 1, Style::Random, 0);
        assert!(waste.is_some_and(|waste| waste <= 10), "{board} {goal}: {waste:?}");
    }
}

#[test]
fn holds_nearly_half_of_every_degree() {
    assert!(waste("complete:200", "min-degree:85", 1, Style::Isolate, 0).is_some());
}

#[test]
fn connects_the_complete_graph_without_waste() {
    for (style, n) in STYLES.into_iter().flat_map(|style| (6..30).map(move |n| (style, n))) {
        assert_eq!(waste(&format!("complete:{n}"), "connected", 1, style, n), Some(0), "{style:?} {n}");
    }
}

#[test]
fn takes_over_paths_and_matchings() {
    for goal in
        ["perfect-matching", "hamilton-cycle", "hamilton-path", "hamilton-path:0", "hamilton-path:0,1"]
    {
        for (style, left) in STYLES.into_iter().flat_map(|style| [1, 5, 60].map(|left| (style, left))) {
            let mut table = Table::new(game("complete:200", goal, 1, 0), style, 0);
            table.run(table.referee.game().least_claims() - left);
            table.hand_over(None);
            let waste = table.waste();
            assert!(waste.is_some_and(|waste| waste <= 20), "{goal} {style:?} {left}: {waste:?}");
        }
    }
}

/// She has built the target on the vertices of the same numbers, except for `missing`. He has played at random.
fn finish_draft(target: &str, n: usize, missing: Range<Vertex>, style: Style) -> Option<usize> {
    let mut table =
        Table::new(game(&format!("complete:{n}"), &format!("copy:{target}:{n}"), 1, 0), Style::Random, 0);
    let game = table.referee.game().clone();
    let Goal::Copy(target) = &game.goal else { unreachable!() };
    for &edge in target.edges().iter().filter(|edge| !edge.ends().iter().any(|v| missing.contains(v))) {
        let mut replies =
            std::iter::repeat_with(|| table.breaker.claim(&game, table.referee.position(), &table.maker));
        let reply = replies.find(|reply| !target.has_edge(reply.ends()[0], reply.ends()[1]))?;
        [reply, edge].into_iter().for_each(|edge| table.referee.claim(edge).unwrap());
    }
    table.hand_over(Some((0..n as Vertex).map(|v| Some(v).filter(|v| !missing.contains(v))).collect()));
    table.breaker.style = style;
    table.waste().filter(|_| table.won)
}

#[test]
fn finishes_a_draft_in_a_few_moves() {
    const N: Vertex = 20_000;
    let drafts = [
        ("binary-tree", N - 6..N),
        ("binary-tree", N - 1..N),
        ("path", N - 4..N),
        ("path", 500..503),
        ("cycle", 7..8),
    ];
    for ((target, missing), style) in
        drafts.into_iter().flat_map(|draft| STYLES.map(|style| (draft.clone(), style)))
    {
        let waste = finish_draft(target, N as usize, missing.clone(), style);
        assert!(waste.is_some_and(|waste| waste <= 6), "{target} {missing:?} {style:?}: {waste:?}");
    }
}

#[test]
fn halves_stars_when_he_takes_every_edge_that_she_wants() {
    for k in 3..=5 {
        let game = game("complete:3000", &format!("clique:{k}"), 1, 0);
        let (mut position, mut cases) = (game.start(), BTreeSet::new());
        let mut maker = Builder::new(&game, &position, Side::Maker, None, 0);
        let witness = (0..200).find_map(|_| {
            let chosen = ask(&mut maker, &game, &position);
            cases.insert(chosen.case.unwrap().name);
            position.claim(Side::Maker, chosen.element);
            maker.observe(&game, &position, Side::Maker, chosen.element);
            let witness = maker.witness(&game, &position);
            let wanted = ask(&mut maker.clone(), &game, &position).element;
            position.claim(Side::Breaker, wanted);
            maker.observe(&game, &position, Side::Breaker, wanted);
            witness
        });
        assert!(witness.unwrap().check(&game.goal, &position.graph(Side::Maker)).is_ok());
        assert_eq!(cases.contains("halve"), k > 3, "clique:{k}");
    }
}

#[test]
fn fills_any_board_from_either_side() {
    let boards =
        ["complete:2", "complete:3", "complete:7", "bipartite:1,5", "bipartite:3,4", "gnp:12,0.4", "path:6"];
    let goals = [
        "perfect-matching",
        "hamilton-cycle",
        "hamilton-path",
        "hamilton-path:0,1",
        "connected",
        "min-degree:9",
        "k-connected:2",
        "clique:1",
        "clique:4",
        "clique:99999",
        "copy:star:7",
        "copy:gnp:6,0.3",
    ];
    for (board, goal) in boards.into_iter().flat_map(|board| goals.map(|goal| (board, goal))) {
        for seed in 0..10 {
            let game = game(board, goal, 1 + seed as u32 % 2, seed);
            let mut position = game.start();
            let mut players = BySide::from_fn(|side| Builder::new(&game, &position, side, None, seed));
            for side in game.schedule.plies().take(game.board.edges().count()) {
                let view = View { game: &game, position: &position, side, left: 1, opponent: None };
                let edge = players[side].claim(&view).unwrap().element;
                assert!(game.is_free(&position, edge), "{board} {goal} {seed}");
                position.claim(side, edge);
                Side::BOTH
                    .into_iter()
                    .for_each(|player| players[player].observe(&game, &position, side, edge));
                if let Some(witness) = players[side].witness(&game, &position) {
                    assert_eq!(
                        witness.check(&game.goal, &position.graph(side)).err(),
                        None,
                        "{board} {goal} {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn blue_wins_a_strong_game_with_the_larger_bias() {
    let mut game = game("complete:40", "hamilton-cycle", 2, 0);
    game.rules = Rules::Strong;
    let [mut red, mut blue] =
        Side::BOTH.map(|side| Builder::new(&game, &game.start(), side, None, side as u64));
    let played = play(&game, BySide::new(&mut red, &mut blue), 100, |_, _, _| {});
    assert_eq!((played.outcome.winner, played.fault), (Winner::Blue, None));
}
