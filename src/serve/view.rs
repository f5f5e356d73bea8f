//! All that the page shows of a play, in pictures and sentences.

use std::slice;

use posgame_draw::{Figure, Note};
use posgame_game::{
    Case, Conventions, Element, Ends, Forfeit, Goal, NamedGame, Position, Rules, Side, Winner,
};
use posgame_graphs::Vertex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::sitting::{Sitting, is_drawn};
use crate::story::{Act, Curves, Question, Story, Task};
use crate::words::{count, moves};
use crate::{GameSummary, Verdict};

/// The free elements are listed on a board of up to this many, so that the page can point them out.
const LISTED: u64 = 8_000;

/// Which position is shown, and how.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The number of claims, if not all.
    pub ply: Option<usize>,
    pub numbers: bool,
    pub untangle: bool,
    /// The elements that Waiter has put together for an offer.
    pub offering: Vec<Element>,
}

impl Look {
    pub fn ply(&self, story: &Story) -> usize {
        self.ply.unwrap_or(usize::MAX).min(story.claims().len())
    }

    pub fn figure<'a>(&self, story: &'a Story, position: &'a Position) -> Figure<'a> {
        Figure { numbers: self.numbers, untangle: self.untangle, latest: true, ..story.figure(position) }
    }
}

pub fn view(story: &Story, sitting: &Sitting, look: &Look) -> Value {
    let (named, plies, ply) = (&story.named, story.claims().len(), look.ply(story));
    let (game, drawn) = (named.game(), is_drawn(named, plies));
    let (GameSummary { board, goal, cells, .. }, curves) = (GameSummary::new(named, None), Curves::of(story));
    let is_over = !story.is_waiting() || matches!(sitting, Sitting::Replay(_));
    let verdict =
        is_over.then(|| Verdict::new(named, story.outcome(), |side| story.played.position.count(side)));
    let chart = |curve| curves.scene(slice::from_ref(curve)).svg().to_string();
    json!({
        "name": if cells.is_some() { board } else { format!("{goal} on {board}") },
        "conventions": Conventions::of(game).to_string(),
        "aim": aim(named),
        "sides": Side::BOTH.map(|side| player(story, sitting, side)),
        "ply": ply,
        "plies": plies,
        "verdict": verdict.as_ref().map(|verdict| &verdict.summary),
        "winner": Side::BOTH.iter().position(|&side| game.rules.winner(side) == story.outcome().winner),
        "charts": Vec::from_iter(curves.curves.iter().map(chart)),
        "samples": (!drawn).then(|| samples(&curves)),
        "cases": cases(story),
        "position": drawn.then(|| position(story, look)),
    })
}

fn position(story: &Story, look: &Look) -> Value {
    let (game, labels) = (story.named.game(), &story.named.board().labels);
    let ply = look.ply(story);
    let (position, question) = (story.position(ply), story.question(ply));
    let offered = match question {
        Some((acts, Question { task: Task::Pick, .. })) => story.log.answers[acts - 1].0.elements(),
        _ => &look.offering,
    };
    let offered = Vec::from_iter(offered.iter().copied().filter(|&element| game.is_free(&position, element)));
    let notes = &Vec::from_iter(offered.iter().map(|&element| (element, Note::Offered)));
    let figure = Figure { notes, ..look.figure(story, &position) };
    let turn = |(acts, Question { side, task, left, .. })| {
        let offered = Vec::from_iter(offered.iter().map(|&element| named_act(story, &Act::Claim(element))));
        let may_stop = task == Task::Extend || task == Task::Offer && game.rules.has_free_turns();
        json!({ "side": side as usize, "task": task, "left": left, "acts": acts, "offered": offered, "mayStop": may_stop })
    };
    let answered = &story.log.questions[..question.map_or(story.acts().len(), |(acts, _)| acts)];
    let is_own = |asked: &Question| asked.ply <= ply && story.tellers[asked.side].entrant.is_none();
    let step = |&(side, chosen): &(Side, posgame_game::Move)| {
        let name = labels.show_edge(chosen.element).to_string();
        json!({ "side": side as usize, "name": name, "case": chosen.case.map(case) })
    };
    let free = || Vec::from_iter(game.elements().filter(|&element| game.is_free(&position, element)));
    json!({
        "board": figure.board().svg().to_string(),
        "target": figure.target().map(|scene| scene.svg().to_string()),
        "acts": Vec::from_iter(story.acts()),
        "turn": question.map(|entry: (usize, Question)| turn(entry)),
        "undo": answered.iter().rposition(is_own),
        "steps": Vec::from_iter(story.moves.iter().map(step)),
        "labels": Vec::from_iter((0..position.vertices() as Vertex).map(|v| labels.show(v).to_string())),
        "cells": game.is_on_cells(),
        "free": game.element_count().is_some_and(|elements| elements <= LISTED).then(free),
    })
}

/// An act with its name, for a button.
pub fn named_act(story: &Story, act: &Act) -> Value {
    let names =
        act.elements().iter().map(|&element| story.named.board().labels.show_edge(element).to_string());
    let name = if *act == Act::End { "End the turn".into() } else { Vec::from_iter(names).join(", ") };
    json!({ "act": act, "name": name })
}

fn case(Case { stage, name, why }: &Case) -> Value {
    json!({ "stage": stage, "name": name, "why": why })
}

/// How often each case was played, in the order of first use.
fn cases(story: &Story) -> Vec<Value> {
    let mut tally: Vec<(Side, &Case, usize, usize)> = Vec::new();
    for (ply, &(side, chosen)) in (1..).zip(&story.moves) {
        let Some(case) = chosen.case else { continue };
        match tally.iter_mut().find(|row| row.0 == side && std::ptr::eq(row.1, case)) {
            Some(row) => row.3 += 1,
            None => tally.push((side, case, ply, 1)),
        }
    }
    tally.sort_by_key(|row| row.0 as usize);
    let row = |(side, played, first, times)| json!({ "side": side as usize, "case": case(played), "first": first, "times": times });
    tally.into_iter().map(|entry: (Side, _, _, _)| row(entry)).collect()
}

/// The figures behind the curves, for a slider that moves along them.
fn samples(curves: &Curves) -> Vec<Value> {
    let sample = |(i, (ply, stage))| {
        let at = |curve: &posgame_draw::Curve| {
            Vec::from_iter(
                curve.values.iter().map(|(side, values): &(_, Vec<_>)| (*side as usize, values[i])),
            )
        };
        json!({ "ply": ply, "stage": stage, "values": Vec::from_iter(curves.curves.iter().map(at)) })
    };
    curves.plies.iter().zip(&curves.stages).enumerate().map(|entry: (usize, _)| sample(entry)).collect()
}

/// A promise is made only of a live strategy that has had the board from the start.
fn player(story: &Story, sitting: &Sitting, side: Side) -> Value {
    let (teller, participant) = (&story.tellers[side], sitting.participant(story, side));
    let live = teller.adopted == 0 && matches!(sitting, Sitting::Play(_));
    let promise =
        teller.entrant.as_ref().filter(|_| live).and_then(|entrant| match (entrant.bound, entrant.promise) {
            (Some(bound), _) => Some(format!("a win within {}", moves(bound))),
            (None, result) => Some(if result? == Winner::Draw { "at least a draw" } else { "a win" }.into()),
        });
    let forfeit = participant.forfeit.map(|Forfeit { case, ply, successor, .. }| {
        let heir = successor.map_or(String::new(), |heir| format!("; the heuristic {heir} played on"));
        format!("After {} it had no move ({case}){heir}.", count(ply, "claim", "claims"))
    });
    let listed = posgame_strategies::catalogue().find(|entry| entry.name == participant.strategy);
    json!({
        "name": story.named.game().rules.name(side),
        "strategy": participant.strategy,
        "summary": listed.map(|entry| entry.summary),
        "promise": promise.map(|result| format!("Promised: {result} against every opponent.")),
        "note": participant.note.filter(|_| live),
        "forfeit": forfeit,
    })
}

/// What the game is about, in a sentence.
fn aim(named: &NamedGame) -> String {
    let (game, labels) = (named.game(), &named.board().labels);
    let set = match game.goal {
        Goal::PerfectMatching => "a perfect matching".into(),
        Goal::HamiltonCycle => "a cycle through all vertices".into(),
        Goal::HamiltonPath(Ends::Free) => "a path through all vertices".into(),
        Goal::HamiltonPath(Ends::One(u)) => format!("a path from {} through all vertices", labels.show(u)),
        Goal::HamiltonPath(Ends::Two(u, v)) => {
            format!("a path from {} through all vertices to {}", labels.show(u), labels.show(v))
        }
        Goal::Copy(_) => "a copy of the target".into(),
        Goal::Clique(3) => "a triangle".into(),
        Goal::Clique(k) => format!("a clique on {k} vertices"),
        Goal::Connected => "a spanning tree".into(),
        Goal::KConnected(k) => format!("a {k}-connected spanning subgraph"),
        Goal::MinDegree(k) => format!("{} at every vertex", count(k, "edge", "edges")),
        Goal::Sets(_) => "a whole winning set".into(),
        Goal::Connection(_) => "a chain of cells between the two marked borders".into(),
        Goal::Domination => "a dominating set".into(),
        Goal::TotalDomination => "a total dominating set".into(),
    };
    match game.rules {
        Rules::MakerBreaker => format!("Maker wants {set}, and Breaker wants to stop her."),
        Rules::Strong => format!("The first to own {set} wins."),
        Rules::Avoidance => format!("The first to own {set} loses."),
        Rules::AvoiderEnforcer | Rules::MonotoneAvoiderEnforcer => {
            format!("Avoider loses if she comes to own {set}.")
        }
        Rules::WaiterClient => {
            format!("Waiter offers, and Client keeps one. He loses if he comes to own {set}.")
        }
        Rules::ClientWaiter => {
            format!("Waiter offers, and Client keeps one. He wins if he comes to own {set}.")
        }
    }
}
