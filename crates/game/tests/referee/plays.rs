use posgame_game::{
    BySide, Forfeit, Game, Goal, Move, Played, Player, Position, Reason, Rules, Schedule, Side, Stop, View,
    Winner, Witness, default_move_limit, play,
};
use posgame_graphs::{Edge, Gnp, Graph, Stored};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::brute::{goals, holds, random_edges, rng};

/// Claims its edges in order, then stops.
struct Script(Vec<Edge>, Stop, Option<Witness>);

impl Player for Script {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let element = *self.0.get(view.position.count(view.side)).ok_or_else(|| self.1.clone())?;
        Ok(Move { element, case: None })
    }

    fn witness(&mut self, _: &Game, _: &Position) -> Option<Witness> {
        self.2.clone()
    }
}

fn edges(pairs: &[[u32; 2]]) -> Vec<Edge> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

fn run(game: &Game, mut maker: Script, breaker: Vec<Edge>, limit: usize) -> Played {
    play(game, BySide::new(&mut maker, &mut Script(breaker, Stop::Quit, None)), limit, |_, _, _| ())
}

#[test]
fn random_plays_end_as_the_definitions_say() {
    for seed in 0..2400 {
        let (n, rng) = (seed as usize % 8, &mut rng(seed));
        let a = rng.random_range(0..=n);
        let board = match rng.random_range(0..5) {
            0 => Graph::Bipartite(a, n - a),
            1 => Stored::new(n, random_edges(n, rng)).into(),
            2 => Graph::Gnp(Gnp::new(n, 0.8, seed)),
            _ => Graph::Complete(n),
        };
        for goal in goals(n, rng) {
            let rules = if rng.random_bool(0.5) { Rules::Strong } else { Rules::MakerBreaker };
            let first = Side::BOTH[rng.random_range(0..2)];
            let schedule = Schedule::new(first, BySide::new(rng.random_range(1..5), rng.random_range(1..3)));
            let game = Game { board: board.clone(), goal, rules, schedule };
            let mut order: Vec<_> = board.edges().collect();
            order.shuffle(rng);
            let sides: Vec<_> = game.schedule.plies().take(order.len()).collect();
            let own = |side, plies| -> Vec<_> {
                (0..plies).filter(|&i| sides[i] == side).map(|i| order[i]).collect()
            };
            let truth = (0..=order.len()).find_map(|plies| {
                let wins = |&side: &Side| rules.builds(side) && holds(&game.goal, n, &own(side, plies));
                Some((Side::BOTH.into_iter().find(wins)?, plies))
            });
            let maker = Script(own(Side::Maker, order.len()), Stop::Quit, None);
            let Played { position, outcome, fault, .. } =
                run(&game, maker, own(Side::Breaker, order.len()), default_move_limit(&game));
            let plies = position.claims().len();
            let turns = sides[..plies].chunk_by(|a, b| a == b).filter(|turn| turn[0] == Side::Maker).count();
            assert_eq!((fault, outcome.undecided, outcome.moves), (None, None, turns));
            if let Some((side, won_at)) = truth {
                assert_eq!((outcome.winner, plies), (rules.winner(side), won_at), "{game:?}");
                assert!(holds(&game.goal, n, &outcome.witness.unwrap().elements));
            } else {
                assert_eq!(
                    outcome.winner,
                    if rules == Rules::Strong { Winner::Draw } else { Winner::Breaker }
                );
                for side in Side::BOTH.into_iter().filter(|&side| rules.builds(side)) {
                    assert!(
                        !holds(&game.goal, n, &[&own(side, plies), &order[plies..]].concat()),
                        "{game:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_play_that_is_cut_short_keeps_its_claims_and_says_why() {
    let game = Game::new(Graph::Complete(20), Goal::Clique(2), Rules::MakerBreaker);
    let forfeit = Forfeit { strategy: "script".into(), case: "end".into(), ply: 1, successor: None };
    let summary = |game: &Game, maker, limit| {
        let played = run(game, maker, edges(&[[0, 1], [0, 2]]), limit);
        let fault = played.fault.map_or(String::new(), |fault| fault.to_string());
        (played.outcome.winner, played.outcome.reason, played.position.claims().len(), fault)
    };
    let claims = |pairs| Script(edges(pairs), Stop::Quit, None);
    let stops = |stop| Script(Vec::new(), stop, None);
    let fault = |plies, text: &str| (Winner::Unfinished, Reason::Fault(Side::Maker), plies, text.to_string());
    let clean = |winner, reason| (winner, reason, 1, String::new());
    assert_eq!(
        summary(&game, claims(&[[1, 0]]), 9),
        fault(1, "Maker made an illegal claim: [0, 1] is already claimed")
    );
    let off_board = "Maker made an illegal claim: [3, 20] is not an edge of the board";
    assert_eq!(summary(&game, claims(&[[3, 20]]), 9), fault(1, off_board));
    assert_eq!(summary(&game, stops(Stop::Fault("no reply".into())), 9), fault(1, "Maker failed: no reply"));
    assert_eq!(summary(&game, stops(Stop::Quit), 9), clean(Winner::Unfinished, Reason::Quit(Side::Maker)));
    assert_eq!(
        summary(&game, stops(Stop::Forfeit(forfeit)), 9),
        clean(Winner::Breaker, Reason::Forfeit(Side::Maker))
    );
    let liar = Script(edges(&[[4, 5]]), Stop::Quit, Some(Witness::Elements(edges(&[[0, 1]]))));
    assert_eq!(summary(&game, liar, 9).3, "Maker showed a false witness: the player does not own [0, 1]");

    let mut game = Game { goal: Goal::Connected, ..game };
    assert_eq!(
        summary(&game, claims(&[[4, 5]]), 1),
        (Winner::Unfinished, Reason::MoveLimit, 2, String::new())
    );
    game.schedule = game.schedule.within(1);
    assert_eq!(
        summary(&game, claims(&[[4, 5]]), 9),
        (Winner::NotWithin, Reason::ScheduleEnded, 2, String::new())
    );
}

#[test]
fn a_vertex_cut_off_ends_a_spanning_game_but_not_an_odd_matching() {
    for (n, reason) in [(40, Reason::CutOff(0)), (41, Reason::Quit(Side::Maker))] {
        let mut game = Game::new(Graph::Complete(n as usize), Goal::PerfectMatching, Rules::MakerBreaker);
        game.schedule = Schedule::new(Side::Breaker, BySide::new(1, n - 1));
        let star = (1..n).map(|v| Edge::new(0, v)).collect();
        assert_eq!(run(&game, Script(Vec::new(), Stop::Quit, None), star, 9).outcome.reason, reason);
    }
}

#[test]
fn a_result_that_hangs_on_an_undecided_test_is_unknown() {
    // K_{20,21} has no Hamilton cycle, which backtracking cannot tell.
    let own: Vec<_> = Graph::Bipartite(20, 21).edges().collect();
    let mut game = Game::new(Graph::Complete(41), Goal::HamiltonCycle, Rules::MakerBreaker);
    game.schedule = Schedule::new(Side::Maker, BySide::new(420, 1)).within(1);
    let outcome = run(&game, Script(own, Stop::Quit, None), Vec::new(), 9).outcome;
    assert_eq!((outcome.winner, outcome.undecided.is_some()), (Winner::Unknown, true));
}
