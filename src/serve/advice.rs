//! Hints and exact values, for the position in view.

use std::sync::Arc;
use std::time::Duration;

use posgame_draw::{Figure, Note};
use posgame_game::{BySide, Position, Side, Winner};
use posgame_solver::{Options, Solution, Solver, Watch};
use serde_json::{Value, json};

use super::ask::Refusal;
use super::sitting::{Sitting, is_drawn};
use super::view::{Look, named_act};
use crate::DEFAULT_SEED;
use crate::story::{Act, Cast, Question, Story, Task};
use crate::words::moves;

const TABLE_BYTES: usize = 256 << 20;

/// The position in view, the number of acts that lead to it, and what is asked there.
fn turn(story: &Story, look: &Look) -> Result<(Position, usize, Question), Refusal> {
    let ply = look.ply(story);
    let position = is_drawn(&story.named, ply).then(|| story.position(ply));
    let (acts, question) = story.question(ply).ok_or("nobody is to move here")?;
    Ok((position.ok_or("the board is too large for this")?, acts, question))
}

/// What `auto` would do. As in any play, it may look at the plans of the other side's strategy.
pub fn hint(story: &Story, sitting: &Sitting, look: &Look) -> Result<Value, Refusal> {
    let (position, before, Question { side, .. }) = turn(story, look)?;
    let mut cast = match sitting {
        Sitting::Play(play) => play.cast()?,
        Sitting::Replay(_) => {
            Cast { names: BySide::default(), seed: DEFAULT_SEED, adopted: BySide::default() }
        }
    };
    (cast.names[side], cast.adopted) = (Some("auto".into()), BySide::new(before, before));
    let acts = Vec::from_iter(story.acts().take(before).cloned());
    let advised = Story::tell(story.named.clone(), cast, &acts, before + 1)?;
    let (act, case) = advised.log.answers.get(before).ok_or("no strategy has a move here")?;
    let notes = &Vec::from_iter(act.elements().iter().map(|&element| (element, Note::Hint)));
    Ok(json!({
        "choice": named_act(story, act),
        "why": case.map(|case| case.why),
        "searched": case.is_some_and(|case| case.stage == "search"),
        "board": Figure { notes, ..look.figure(story, &position) }.board().svg().to_string(),
    }))
}

/// The result of each move under best play, the best first.
pub fn values(story: &Story, look: &Look, time: Duration, watch: &Arc<Watch>) -> Result<Value, Refusal> {
    let (position, _, Question { side, task, .. }) = turn(story, look)?;
    if task != Task::Claim {
        return Err("values are given for claims that must be made".into());
    }
    let game = story.named.game();
    let options = Options {
        time_limit: Some(time),
        memory: TABLE_BYTES,
        watch: Some(watch.clone()),
        ..Options::default()
    };
    let mut values = Solver::new(game, &options)?.move_values(&position);
    let note = |solution: &Solution| match solution.winner {
        Winner::Unknown => Note::Unknown,
        Winner::Draw => Note::Draw,
        Winner::NotWithin if side != game.rules.attacker() => Note::Win(None),
        winner if winner == game.rules.winner(side) => Note::Win(solution.moves),
        _ => Note::Loss(solution.moves),
    };
    values.sort_by_key(|(_, solution)| match note(solution) {
        Note::Win(moves) => (0, moves.unwrap_or(usize::MAX)),
        Note::Draw => (1, 0),
        Note::Loss(moves) => (3, moves.map_or(0, |moves| usize::MAX - moves)),
        _ => (2, 0),
    });
    let maker = game.rules.name(game.rules.attacker());
    let describe = |solution: &Solution| {
        let winner = Side::BOTH.into_iter().find(|&side| game.rules.winner(side) == solution.winner);
        match (winner.map(|side| game.rules.name(side)), solution.moves, solution.winner) {
            (Some(name), Some(turns), _) if name == maker => {
                format!("{name} wins, in {} in all", moves(turns))
            }
            (Some(name), ..) => format!("{name} wins"),
            (.., Winner::Draw) => "A draw".into(),
            (.., Winner::NotWithin) => format!("{maker} cannot win in time"),
            _ => format!("Not settled in {} seconds", time.as_secs()),
        }
    };
    let entry = |claim| named_act(story, &Act::Claim(claim));
    let groups = values.chunk_by(|a, b| note(&a.1) == note(&b.1)).map(|group| {
        json!({ "value": describe(&group[0].1), "moves": Vec::from_iter(group.iter().map(|value| entry(value.0))) })
    });
    let notes = &Vec::from_iter(values.iter().map(|(claim, solution)| (*claim, note(solution))));
    let board = Figure { notes, ..look.figure(story, &position) }.board().svg().to_string();
    Ok(json!({ "groups": Vec::from_iter(groups), "board": board }))
}
