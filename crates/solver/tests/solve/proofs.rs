//! The solver's proofs, damaged, in the hands of the checker.

use posgame_game::{Conventions, Ends, Game, GameDescription, Goal, NamedGame, Rules, Side, Winner};
use posgame_graphs::{Adjacency, Edge, Labels};
use posgame_proof::{Header, check};
use posgame_solver::{Options, Solver};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::minimax::{Minimax, Outcome};

/// The game as a proof names it, if it can.
pub fn describe(game: &Game) -> Option<GameDescription> {
    let graph = |vertices: usize, edges: &[Edge]| json!({"file": "g", "vertices": vertices, "edges": edges});
    let goal = match &game.goal {
        Goal::Sets(_) | Goal::Connection(_) => {
            return Some(NamedGame::of_cells("g", Labels::default(), game.clone()).description());
        }
        Goal::PerfectMatching => json!("perfect-matching"),
        Goal::HamiltonCycle => json!("hamilton-cycle"),
        Goal::HamiltonPath(Ends::Free) => json!({"hamilton-path": []}),
        Goal::HamiltonPath(Ends::One(u)) => json!({"hamilton-path": [u]}),
        Goal::HamiltonPath(Ends::Two(u, v)) => json!({"hamilton-path": [u, v]}),
        Goal::Copy(target) => json!({"copy": graph(target.vertices(), target.edges())}),
        Goal::Clique(k) => json!({"clique": k}),
        Goal::Connected => json!("connected"),
        Goal::KConnected(k) => json!({"k-connected": k}),
        Goal::MinDegree(k) => json!({"min-degree": k}),
        Goal::Domination => json!("domination"),
        Goal::TotalDomination => json!("total-domination"),
    };
    let description = GameDescription::new(
        serde_json::from_value(graph(game.board.vertices(), &Vec::from_iter(game.board.edges()))).unwrap(),
        serde_json::from_value(goal).unwrap(),
        Conventions::of(game),
    );
    description.build().is_ok().then_some(description)
}

/// What `proof` proves.
pub fn confirm(mut proof: &[u8]) -> Result<Header, String> {
    let header = Header::read(&mut proof).map_err(|error| error.to_string())?;
    check(&header, proof).map_err(|error| error.to_string()).map(|_| header)
}

fn is_true(header: &Header) -> bool {
    let named = header.game.build().unwrap();
    if header.breaker_moves.is_some() && header.breaker_moves != crate::unlisted::staller_turns(named.game())
    {
        return false;
    }
    match (Minimax::new(named.game()).outcome(&named.game().start()), header.winner) {
        (Outcome::Maker(turns), Winner::Maker | Winner::Red) => {
            header.moves.map_or(header.within >= Some(-turns as usize), |moves| moves == -turns as usize)
        }
        (Outcome::Maker(turns), Winner::NotWithin) => header.within < Some(-turns as usize),
        (Outcome::Maker(_), _) => false,
        (Outcome::Blue, winner) => matches!(winner, Winner::Blue | Winner::NotWithin),
        (Outcome::Nobody, winner) => matches!(winner, Winner::Breaker | Winner::Draw | Winner::NotWithin),
    }
}

/// A proof is put under the header of another game or result, and often damaged too.
#[test]
fn no_false_statement_is_confirmed() {
    forge(crate::random_games::game);
}

/// Checks forged proofs about the games of `random_game`.
pub fn forge(random_game: fn(&mut Pcg64) -> Game) {
    let (mut refused, mut confirmed) = (0, 0);
    for seed in 0..400 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let game = random_game(random);
        let Some(description) = describe(&game) else { continue };
        let options = Options { relay: (*[0, 99].choose(random).unwrap(), 0), ..Options::default() };
        let (mut solver, mut proof) = (Solver::new(&game, &options).unwrap(), Vec::new());
        let solution = solver.solve(&game.start());
        solver.prove(description, &game.start(), &solution, &mut proof).unwrap();
        let mut rest = &proof[..];
        let original = Header::read(&mut rest).unwrap();
        for _ in 0..40 {
            let (mut header, mut body, other) = (original.clone(), rest.to_vec(), random_game(random));
            let Conventions { rules, bias, first } = &mut header.game.conventions;
            match random.random_range(0..8) {
                0 if header.breaker_moves.is_some() => header.breaker_moves = Some(random.random_range(0..5)),
                0 => header.moves = Some(random.random_range(0..7)),
                1 => (header.moves, header.within) = (None, Some(random.random_range(0..7))),
                2 => {
                    header.winner =
                        *[Winner::Maker, Winner::Breaker, Winner::Blue, Winner::Draw].choose(random).unwrap()
                }
                3 => bias[random.random_range(0..2)] = random.random_range(1..4),
                4 => *first = posgame_game::Seat::new(*rules, !first.side()),
                5 if header.winner == Winner::Maker => {
                    (*rules, header.winner) = (Rules::Strong, Rules::Strong.winner(Side::Maker))
                }
                _ if game.is_on_cells() => {
                    header.game = describe(&crate::cells::altered(&game, random)).unwrap()
                }
                _ => {
                    header.game = describe(&Game { goal: other.goal, ..game.clone() }).unwrap_or(header.game)
                }
            }
            for _ in 0..random.random_range(0..3) {
                body[random.random_range(0..rest.len())] ^= 1 << random.random_range(0..8);
            }
            if check(&header, &body[..]).is_ok() {
                assert!(is_true(&header), "{header:?}");
                confirmed += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(confirmed > 100 && refused > confirmed, "{confirmed} confirmed, {refused} refused");
}
