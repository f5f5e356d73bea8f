//! Records and proofs. Whatever the check confirms of a damaged one, the solver must find too.

use std::fs;

use posgame::game::{Element, Game, Position, Reason, Record, Rules, Side, Winner};
use posgame::proof::{self, Entry, Header, Link, Set, Step};
use posgame::solver::{self, Options, PlainSolver, Solution};
use posgame::{GameSpec, PlayJob, SolveJob, Start};
use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use serde_json::{Value, json};

use crate::mutate::{self, Text, few, is_costly};
use crate::{Random, fuzz};

/// Games that are solved at once, and that differ little from each other.
fn games(rules: &[Rules]) -> Vec<GameSpec> {
    let goals = "perfect-matching hamilton-cycle hamilton-path:0 copy:path:4 clique:3 connected min-degree:1 \
                 k-connected:2 domination total-domination";
    let boards = ["complete:4", "complete:5", "gnp:6,0.7"];
    let on_graphs = goals.split(' ').flat_map(|goal| boards.map(|board| GameSpec::new(board, goal)));
    let listed =
        json!({"sets": {"cells": 6, "sets": [[0, 1], [1, 2, 3], [3, 4], [2, 4, 5]], "stones": [[], [5]]}});
    let games = on_graphs
        .chain(["tic-tac-toe", "hex:3", "box:3,2"].map(GameSpec::named))
        .chain([serde_json::from_value(listed).unwrap()]);
    let variants = |game: GameSpec| {
        let biases = [[1, 1], [1, 2]].map(Some);
        rules
            .iter()
            .flat_map(move |&rules| biases.map(|bias| GameSpec { rules: Some(rules), bias, ..game.clone() }))
    };
    games.flat_map(variants).collect()
}

fn is_small(game: &Game) -> bool {
    game.element_count().is_some_and(|elements| elements <= 15)
}

/// The game in `value`, as far as its generators go.
fn asks_too_much(value: &Value) -> bool {
    let game = &value["game"];
    [&game["board"]["generator"], &game["goal"]["copy"]["generator"], &game["classic"]]
        .iter()
        .any(|word| word.as_str().is_some_and(is_costly))
}

fn solve(game: &Game, position: &Position, within: Option<usize>) -> Solution {
    let options = Options { within, threads: 1, memory: 1 << 24, ..Options::default() };
    match game.rules.is_achievement() {
        true => solver::solve(game, position, &options).unwrap(),
        false => PlainSolver::new(game, &options).unwrap().solve(position),
    }
}

/// A sample, and another that is mostly close to it in the list.
fn relatives<'a, T>(samples: &'a [T], random: &mut Random) -> [&'a T; 2] {
    let (at, reach) =
        (random.random_range(0..samples.len()), [8, 30, samples.len()][random.random_range(0..3)]);
    [at, at + random.random_range(0..reach)].map(|at| &samples[at % samples.len()])
}

#[test]
fn records() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record");
    let rules = [
        Rules::MakerBreaker,
        Rules::Strong,
        Rules::Avoidance,
        Rules::MonotoneAvoiderEnforcer,
        Rules::ClientWaiter,
    ];
    let record = |(seed, game)| {
        let (maker, breaker, record) = ("random".into(), "random".into(), Some(path.clone()));
        PlayJob { maker, breaker, record, seed, ..PlayJob::new(game) }.run().unwrap();
        let mut record: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        record.as_object_mut().unwrap().retain(|key, _| key != "players" && key != "seed");
        record
    };
    let samples = Vec::from_iter((0..).zip(games(&rules)).map(record));
    let mutant = move |random: &mut Random| {
        let [mut record, other] = relatives(&samples, random).map(Value::clone);
        (0..few(random)).for_each(|_| mutate::json(&mut record, &other, random));
        if random.random_bool(0.1) {
            mutate::text(&[record.to_string()], random)
        } else {
            Text(record.to_string().into())
        }
    };
    fuzz(10_000, mutant, |text| confirms_record(text).is_some());
}

fn confirms_record(Text(bytes): &Text) -> Option<()> {
    serde_json::from_slice(bytes).ok().filter(|value| !asks_too_much(value))?;
    let record: Record = serde_json::from_slice(bytes).ok()?;
    assert_eq!(serde_json::from_value::<Record>(json!(record)).unwrap(), record);
    let named = record.game.build().ok()?;
    let (game, outcome) = (named.game(), record.check(named.game()).ok()?);
    // The rest is taken on the record's word.
    let is_decided = !matches!(outcome.reason, Reason::Forfeit(_)) && record.winner != Winner::Unfinished;
    if is_small(game) && is_decided {
        let (position, _) = record.replay(game, record.claims.len()).unwrap().into_parts();
        assert_eq!(solve(game, &position, None).winner, record.winner);
    }
    Some(())
}

#[test]
fn proofs() {
    let folder = tempfile::tempdir().unwrap();
    let [path, record] = ["proof", "record"].map(|name| folder.path().join(name));
    let mut samples = Vec::new();
    for game in games(&[Rules::MakerBreaker, Rules::Strong]) {
        let (maker, breaker) = ("random".into(), "random".into());
        let played =
            PlayJob { maker, breaker, record: Some(record.clone()), ..PlayJob::new(game) }.run().unwrap();
        for (ply, within) in [(0, None), (0, Some(3)), (played.claims.len().min(2), None)] {
            let start = Start::Record { path: record.clone(), ply: Some(ply) };
            SolveJob { within, proof: Some(path.clone()), ..SolveJob::new(start) }.run().unwrap();
            let mut bytes = &fs::read(&path).unwrap()[..];
            let header = json!(Header::read(&mut bytes).unwrap());
            samples.push((header, Vec::from_iter(std::iter::from_fn(|| Entry::read(&mut bytes)))));
        }
    }
    fuzz(10_000, move |random| damaged_proof(&samples, random), |text| confirms_proof(text).is_some());
}

fn damaged_proof(samples: &[(Value, Vec<Entry>)], random: &mut Random) -> Text {
    let [(mut header, mut entries), (other, others)] = relatives(samples, random).map(Clone::clone);
    // Only a changed header can be false, and a changed body may come to fit it.
    for _ in 0..few(random) {
        match random.random_range(0..6) {
            0 => ["winner", "moves", "within"].iter().for_each(|key| header[key] = other[key].clone()),
            1 | 2 => mutate::json(&mut header["game"], &other["game"], random),
            3 => {
                let key = ["claims", "winner", "moves", "within", "breaker_moves"].choose(random).unwrap();
                mutate::json(&mut header[key], &other[key], random);
            }
            _ => damage(&mut entries, &others, random),
        }
    }
    let mut body = Vec::new();
    entries.iter().for_each(|entry| entry.write(&mut body).unwrap());
    let body = if random.random_bool(0.1) { mutate::text(&[body], random).0 } else { body };
    Text([format!("{header}\n").into_bytes(), body].concat())
}

fn damage(entries: &mut Vec<Entry>, others: &[Entry], random: &mut Random) {
    let (at, small) = (random.random_range(0..entries.len()), random.random_range(0..12u8));
    let relink = |link: &mut Link, random: &mut Random| match link.symmetry.choose_mut(random) {
        Some(image) if random.random() => *image = small,
        _ => link.lemma = random.random_range(0..=at),
    };
    let pair = [small, random.random_range(0..12)];
    match (&mut entries[at], random.random_range(0..8)) {
        (_, 0) => entries.insert(at, others.choose(random).unwrap().clone()),
        (entry, 1) => *entry = others.choose(random).unwrap().clone(),
        (Entry::Begin(_), 2) => entries.insert(at, if random.random() { Entry::Cuts } else { Entry::Listed }),
        (Entry::Begin(stop), _) => *stop = small.into(),
        (Entry::Cuts | Entry::Listed, _) => _ = entries.remove(at),
        (Entry::End(link), _) => relink(link, random),
        (Entry::Lemma(lemma, _), 2) => lemma.left = small.into(),
        (Entry::Lemma(lemma, _), 3 | 4) => {
            let view = if random.random() { &mut lemma.prover } else { &mut lemma.opponent };
            let set = if random.random() { &mut view.owned } else { &mut view.open };
            *set = *set ^ Set::single(small.into());
        }
        (Entry::Lemma(_, step), 5) => {
            let steps = [Step::Complete, Step::Potential, Step::Pairing(vec![]), Step::Forcing(vec![pair])];
            *step = steps.choose(random).unwrap().clone();
        }
        (Entry::Lemma(_, step), kind) => match step {
            Step::Move(claim, _) if kind == 6 => *claim = Some(small),
            Step::Move(_, link) | Step::Reference(link) => relink(link, random),
            Step::Replies { threat, .. } if kind == 6 => {
                *threat = Some(pair.map(usize::from).into_iter().collect())
            }
            Step::Replies { replies, .. } => _ = replies.pop(),
            Step::Split { parts, .. } if kind == 6 => _ = parts.pop(),
            Step::Pairing(pairs) | Step::Forcing(pairs) | Step::Split { pairs, .. } => pairs.push(pair),
            Step::Complete | Step::Potential => *step = Step::Pairing(vec![pair]),
        },
    }
}

fn confirms_proof(Text(bytes): &Text) -> Option<()> {
    let mut body = &bytes[..];
    let header = Header::read(&mut body).ok().filter(|header| !asks_too_much(&json!(header)))?;
    let named = header.game.build().ok().filter(|named| is_small(named.game()))?;
    proof::check(&header, body).ok()?;

    let (game, mut position) = (named.game(), named.game().start());
    let claim = |(side, &element): (Side, &Element)| position.claim(side, element);
    game.schedule.plies().zip(&header.claims).for_each(claim);
    let truth = solve(game, &position, header.within);
    let her_win = game.rules.winner(Side::Maker);
    match header.winner {
        Winner::NotWithin => assert_ne!(truth.winner, her_win),
        winner => assert_eq!(truth.winner, winner),
    }
    assert!(header.moves.is_none() || header.moves == truth.moves, "{truth:?}");
    let both = header.breaker_moves.zip(truth.breaker_moves);
    assert!(both.is_none_or(|(stated, found)| stated == found), "{truth:?}");
    Some(())
}
