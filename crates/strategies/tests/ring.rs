//! `ring` and `greedy` in seeded games, with the ledger kept by an exact matching algorithm.

use std::collections::BTreeSet;

use posgame_game::{BySide, Game, Goal, Reason, Rules, Side, Winner, play};
use posgame_graphs::search::Matching;
use posgame_graphs::{Gnp, Graph, Input, Stored};
use posgame_strategies::{Purpose, audited, cases, catalogue, entrant};

type Reached = BTreeSet<(&'static str, &'static str)>;

/// The stages of the players that race on any board.
const RACING: [&str; 4] = ["Blue", "matching", "ring", "REPAIR"];

/// Every racer, three plain opponents, and more of the two that vary most.
fn opponents() -> Vec<&'static str> {
    let racers = catalogue().filter(|entry| entry.role == Purpose::Races).map(|entry| entry.name);
    racers.chain(["random", "block", "isolate", "medley", "medley", "medley", "cunning"]).collect()
}

fn strong(board: &str, seed: u64) -> Game {
    Game::new(Input::load(board, seed).unwrap().graph, Goal::PerfectMatching, Rules::Strong)
}

#[derive(Debug, Default)]
struct Tally {
    games: usize,
    /// The boards that were not found to lack a perfect matching.
    playable: usize,
    on_rings: usize,
    won: usize,
    /// The games in which Red was ever behind on the ledger.
    behind: usize,
    most_waste: usize,
    /// The first games that she did not win, or in which she was behind.
    bad: Vec<(&'static str, u64)>,
}

impl Tally {
    fn play(&mut self, game: &Game, red: &str, blue: &'static str, seed: u64, reached: &mut Reached) {
        let mut hers = audited(red, game, Side::Maker, seed).unwrap();
        let mut his = entrant(blue, game, Side::Breaker, seed).unwrap();
        let n = game.board.vertices();
        let mut matchings = BySide::from_fn(|_| Matching::new(&Stored::new(n, Vec::new())));
        let mut behind = false;
        let played =
            play(game, BySide::new(&mut *hers.player, &mut *his.player), 2 * n, |position, side, made| {
                reached.extend(made.case.map(|case| (case.stage, case.name)));
                matchings[side].insert(&position.graph(side), made.element);
                behind |= side == Side::Breaker && matchings[Side::Maker].size() < matchings[side].size();
            });
        assert_eq!((played.fault, hers.bound), (None, None), "{red} against {blue}, seed {seed}");
        self.games += 1;
        if played.outcome.reason == Reason::NoWinningSet {
            return;
        }
        let won = played.outcome.winner == game.rules.winner(Side::Maker);
        behind &= game.rules == Rules::Strong;
        self.playable += 1;
        self.on_rings += usize::from(hers.strategy == "ring");
        self.won += usize::from(won);
        self.behind += usize::from(behind);
        self.most_waste = self.most_waste.max(if won { played.outcome.moves - n / 2 } else { 0 });
        if (behind || !won) && self.bad.len() < 8 {
            self.bad.push((blue, seed));
        }
    }
}

/// Each game has a board of its own, and the opponents take turns.
fn sweep(board: &str, red: &str, games: u64, reached: &mut Reached) -> Tally {
    let mut tally = Tally::default();
    for (seed, &blue) in (0..games).zip(opponents().iter().cycle()) {
        tally.play(&strong(board, seed), red, blue, seed, reached);
    }
    tally
}

#[test]
fn red_keeps_the_ledger_and_every_case_is_reached() {
    let mut reached = Reached::new();
    for (board, red) in
        [("gnp:100,0.5", "ring"), ("gnp:101,0.5", "ring"), ("gnp:300,0.3", "ring"), ("gnp:300,0.15", "auto")]
    {
        let tally = sweep(board, red, 100, &mut reached);
        assert_eq!((tally.won, tally.behind), (100, 0), "{board}: {tally:?}");
    }
    // Here she loses some games, and meets the cases of a losing position.
    for board in ["gnp:20,0.35", "gnp:40,0.2", "gnp:61,0.12", "gnp:120,0.06", "bipartite:20,20"] {
        assert!(sweep(board, "greedy", 150, &mut reached).won > 20, "{board}");
    }
    let racing = cases().filter(|case| RACING.contains(&case.stage));
    let missed: Vec<_> = racing.filter(|case| !reached.contains(&(case.stage, case.name))).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn both_win_on_implicit_boards_and_in_the_weak_game() {
    for (n, p, on_rings) in [(3001, 0.5, true), (3000, 0.25, true), (3000, 0.1, false)] {
        let mut tally = Tally::default();
        for (seed, blue) in (0..).zip(opponents()) {
            let rules = [Rules::Strong, Rules::MakerBreaker][seed as usize % 2];
            let game = Game::new(Graph::Gnp(Gnp::new(n, p, seed)), Goal::PerfectMatching, rules);
            tally.play(&game, if on_rings { "ring" } else { "auto" }, blue, seed, &mut Reached::new());
        }
        assert_eq!((tally.won, tally.on_rings > 0), (tally.games, on_rings), "{n}, {p}: {tally:?}");
    }
}

#[test]
fn the_note_tells_what_became_of_the_ring() {
    let red = |name, board| entrant(name, &strong(board, 0), Side::Maker, 0);
    for (board, strategy, words) in [
        ("gnp:200,0.5", "ring", "found and checked"),
        ("gnp:200,0.1", "greedy", "too sparse"),
        ("gnp:30000,0.1", "greedy", "would dwarf the play"),
    ] {
        let entrant = red("auto", board).unwrap();
        assert_eq!(entrant.strategy, strategy);
        assert!(entrant.note.unwrap().contains(words), "{board}");
    }
    assert!(red("ring", "path:4").is_err_and(|why| why.to_string().contains("no ring")));
}

#[test]
fn a_board_without_a_perfect_matching_is_a_draw_at_once() {
    let game = strong("gnp:2000,0.002", 0);
    let [mut red, mut blue] = Side::BOTH.map(|side| entrant("auto", &game, side, 0).unwrap().player);
    let outcome = play(&game, BySide::new(&mut *red, &mut *blue), 10, |_, _, _| {}).outcome;
    assert_eq!((outcome.winner, outcome.moves, outcome.reason), (Winner::Draw, 0, Reason::NoWinningSet));
}

/// `SWEEP` lists the rows, each as `BOARD/RED/GAMES`.
#[test]
#[ignore = "a measurement"]
fn sampled() {
    for row in std::env::var("SWEEP").expect("SWEEP is set").split_whitespace() {
        let [board, red, games] = row.split('/').collect::<Vec<_>>()[..] else { panic!("a bad row: {row}") };
        println!("{row}: {:?}", sweep(board, red, games.parse().unwrap(), &mut Reached::new()));
    }
}
