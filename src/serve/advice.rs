//! Hints and exact values, for the position in view.

use std::sync::Arc;
use std::time::Duration;

use posgame_draw::{Figure, Note};
use posgame_game::{BySide, Element, Game, Position, Side, Winner};
use posgame_solver::{Options, PlainSolver, Solution, Solver, TooLarge, Watch};
use serde_json::{Value, json};

use super::ask::Refusal;
use super::sitting::{Sitting, is_drawn};
use super::view::{Look, named_act};
use crate::DEFAULT_SEED;
use crate::story::{Act, Cast, Question, Story, Task};
use crate::words::moves;

const TABLE_BYTES: usize = 256 << 20;
/// The most moves of one value that are listed. Offers can be many.
const LISTED: usize = 48;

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
    let (position, before, question @ Question { side, task, .. }) = turn(story, look)?;
    let game = story.named.game();
    let watch = Some(watch.clone());
    let options = Options { time_limit: Some(time), memory: TABLE_BYTES, watch, ..Options::default() };
    let previous = before.checked_sub(1).map(|last| &story.log.answers[last].0);
    let mut values = search(game, &position, question, previous, &options)?;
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
    let groups = values.chunk_by(|a, b| note(&a.1) == note(&b.1)).map(|group| {
        let listed = Vec::from_iter(group.iter().take(LISTED).map(|value| named_act(story, &value.0)));
        json!({ "value": describe(&group[0].1), "more": group.len() - listed.len(), "moves": listed })
    });
    let marked = values.iter().filter(|value| matches!(value.0, Act::Claim(_)));
    let mut notes = Vec::from_iter(marked.map(|(act, solution)| (act.elements()[0], note(solution))));
    let offer = previous.filter(|_| task == Task::Pick).map_or(&[][..], Act::elements);
    notes.extend(offer.iter().map(|&element| (element, Note::Offered)));
    let notes = &notes;
    let board = Figure { notes, ..look.figure(story, &position) }.board().svg().to_string();
    Ok(json!({ "groups": Vec::from_iter(groups), "board": board, "marked": !notes.is_empty() }))
}

/// Every answer to `question` with its result. A pick is from the `previous` act, which is the offer.
fn search(
    game: &Game,
    position: &Position,
    Question { side, task, .. }: Question,
    previous: Option<&Act>,
    options: &Options,
) -> Result<Vec<(Act, Solution)>, TooLarge> {
    if game.rules.is_achievement() {
        let values = Solver::new(game, options)?.move_values(position);
        return Ok(values.into_iter().map(|(claim, value)| (Act::Claim(claim), value)).collect());
    }
    let mut solver = PlainSolver::new(game, options)?;
    let after = |claim, rest: &[Element]| {
        let mut next = position.clone();
        next.claim(side, claim);
        rest.iter().filter(|&&other| other != claim).for_each(|&other| next.claim(!side, other));
        next
    };
    Ok(match task {
        Task::Claim | Task::Offer => {
            let act = |offer: Vec<_>| {
                if task == Task::Claim { Act::Claim(offer[0]) } else { Act::Offer { offer: offer.into() } }
            };
            solver.move_values(position)?.into_iter().map(|(chosen, value)| (act(chosen), value)).collect()
        }
        Task::Pick => {
            let offer = previous.map_or(&[][..], Act::elements);
            offer.iter().map(|&pick| (Act::Claim(pick), solver.solve(&after(pick, offer)))).collect()
        }
        Task::Extend => {
            let end = (Act::End, solver.solve(position));
            let free = game.elements().filter(|&element| game.is_free(position, element));
            [end]
                .into_iter()
                .chain(free.map(|claim| (Act::Claim(claim), solver.solve_in_turn(&after(claim, &[]), side))))
                .collect()
        }
    })
}
