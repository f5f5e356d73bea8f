//! What a row says about a result. Nothing in it varies from run to run, short of a time limit.

use compact_str::format_compact;
use posgame_game::Conventions;

use super::{Cell, Row};
use crate::{GameSpec, GameSummary, Job, PlayResult, Report, SolveResult, ThresholdResult};

const GAME: [&str; 7] = ["board", "goal", "vertices", "rules", "bias", "first", "graph_seed"];

/// The columns that [`fill`] gives, and the one among them that is the answer.
pub fn names(job: &Job) -> (Vec<&'static str>, &'static str) {
    let (answer, result): (_, &[_]) = match job {
        Job::Play(_) => (
            "winner",
            &[
                "seed",
                "strategy",
                "opponent",
                "winner",
                "moves",
                "wasted",
                "reason",
                "bound",
                "promise",
                "opponent_promise",
                "promise_broken",
                "forfeit",
                "fault",
            ],
        ),
        Job::Solve(_) => {
            ("winner", &["within", "winner", "moves", "at_least", "at_most", "breaker_moves", "interrupted"])
        }
        Job::Threshold(_) => ("threshold", &["within", "threshold", "at_least", "interrupted"]),
        Job::Verify(_) => (
            "holds",
            &[
                "seed",
                "strategy",
                "side",
                "bound",
                "mode",
                "demand",
                "holds",
                "winner",
                "moves",
                "breach",
                "interrupted",
            ],
        ),
    };
    ([&GAME, result].concat(), answer)
}

/// Appends the cells of `report`, a result for the game `spec`.
pub fn fill(row: &mut Row, spec: &GameSpec, report: &Report) {
    game(row, spec, report.game());
    match report {
        Report::Play(result @ PlayResult { verdict, maker, .. }) => {
            row.extend([
                Cell::parse(&result.seed),
                maker.strategy.as_str().into(),
                result.opponent.strategy.as_str().into(),
                Cell::name(&verdict.winner),
                verdict.moves.into(),
                verdict.wasted.into(),
                Cell::name(&verdict.reason),
                result.bound.into(),
                result.promise.as_ref().map(Cell::name).into(),
                result.opponent_promise.as_ref().map(Cell::name).into(),
                Cell::Flag(result.promise_broken),
                maker.forfeit.as_ref().map(|forfeit| forfeit.case.as_str()).into(),
                result.fault.as_deref().into(),
            ]);
        }
        Report::Solve(result @ SolveResult { value, .. }) => {
            row.extend([result.within.into(), Cell::name(&value.winner)]);
            row.extend([value.moves, value.at_least, value.at_most, value.breaker_moves].map(Cell::from));
            row.push(Cell::Flag(result.interrupted));
        }
        Report::Verify(result) => {
            row.extend([
                Cell::parse(&result.seed),
                result.strategy.as_str().into(),
                Cell::name(&result.side),
                result.bound.into(),
                Cell::name(&result.mode),
                Cell::name(&result.demand),
                result.holds.map_or(Cell::Empty, Cell::Flag),
                Cell::name(&result.winner),
                result.moves.into(),
                result.fault.as_ref().map(|line| line.kind).into(),
                Cell::Flag(result.interrupted),
            ]);
        }
        Report::Threshold(result @ ThresholdResult { threshold, at_least, .. }) => {
            row.push(result.within.into());
            row.extend([threshold, at_least].map(|bias| bias.map(u64::from).into()));
            row.push(Cell::Flag(result.interrupted));
        }
    }
}

fn game(row: &mut Row, spec: &GameSpec, game: &GameSummary) {
    let Conventions { rules, bias: [p, q], first } = game.conventions;
    // A result clips a long code, and a row must give it back.
    let whole = |word: &str, shown: &str| Cell::from(if shown.ends_with("...") { word } else { shown });
    row.extend([
        whole(spec.game.as_ref().unwrap_or(&spec.board), &game.board),
        whole(&spec.goal, &game.goal),
        game.vertices.into(),
        Cell::name(&rules),
        Cell::Text(format_compact!("{p}:{q}")),
        Cell::name(&first),
        game.graph_seed.as_deref().map(Cell::parse).into(),
    ]);
}
