//! Short proofs about listed sets, with and without a flaw. Cells are the digits in a set's name.

use std::sync::Arc;

use posgame_game::{BySide, Game, Goal, Hypergraph, NamedGame, Rules, Schedule, Side, Winner};
use posgame_graphs::Labels;
use posgame_proof::{Entry, Error, Flaw, Header, Lemma, Link, ProofFormat, Set, Step, View, check};

fn digits(word: &str) -> impl Iterator<Item = u32> {
    word.chars().filter_map(|digit| digit.to_digit(10))
}

/// The unbiased game on ten cells. Without sets of his own, the second side is Breaker.
fn game(hers: &str, his: &str, first: Side) -> Game {
    let [own, other] =
        [hers, his].map(|sets| Vec::from_iter(sets.split_whitespace().map(|set| digits(set).collect())));
    let rules = if his.is_empty() { Rules::MakerBreaker } else { Rules::Strong };
    let goal = Goal::Sets(Arc::new(Hypergraph::with(vec![None; 10], own, Some(other))));
    Game { schedule: Schedule::new(first, BySide::new(1, 1)), ..Game::of_cells(goal, rules) }
}

/// Each view is written `owned/open`.
fn lemma(left: u16, prover: &str, opponent: &str, step: Step) -> Entry {
    let set = |word| Set::from_iter(digits(word).map(|cell| cell as usize));
    let [prover, opponent] = [prover, opponent].map(|view| {
        let (owned, open) = view.split_once('/').unwrap();
        View { owned: set(owned), open: set(open) }
    });
    Entry::Lemma(Lemma { left, prover, opponent }, step)
}

fn link(lemma: usize) -> Link {
    Link { lemma, symmetry: Vec::new() }
}

/// The flaw in a proof that Maker or Red `wins` within three moves, or does not. The last lemma is the start's.
fn flaw(game: Game, wins: bool, lemmas: &[Entry]) -> Option<Flaw> {
    let winner = if wins { game.rules.winner(Side::Maker) } else { Winner::NotWithin };
    let game = NamedGame::of_cells("g", Labels::default(), game).description();
    let header = Header {
        format: ProofFormat::V1,
        game,
        claims: vec![],
        winner,
        moves: None,
        within: Some(3),
        breaker_moves: None,
    };
    let Some(Entry::Lemma(start, _)) = lemmas.last() else { unreachable!("there is a lemma") };
    let mut body = Vec::new();
    for entry in [&[Entry::Begin(start.left.into())], lemmas, &[Entry::End(link(lemmas.len() - 1))]].concat()
    {
        entry.write(&mut body).unwrap();
    }
    match check(&header, &body[..]) {
        Ok(_) => None,
        Err(Error::Step { flaw, .. }) => Some(flaw),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn parts_are_disjoint_and_cover_every_completion() {
    let proof = |left, second: &str, parts: &[usize]| {
        let split = Step::Split { pairs: vec![], parts: parts.iter().copied().map(link).collect() };
        [
            lemma(left, "/", "/012", Step::Potential),
            lemma(left, "/", second, Step::Potential),
            lemma(left, "/", "/012345", split),
        ]
    };
    let (apart, linked) = (game("012 345", "", Side::Maker), game("012 234 345", "", Side::Maker));
    assert_eq!(flaw(apart.clone(), false, &proof(5, "/345", &[0, 1])), None);
    assert_eq!(flaw(apart.clone(), false, &proof(5, "/345", &[0])), Some(Flaw::Pairing));
    assert_eq!(flaw(linked.clone(), false, &proof(5, "/345", &[0, 1])), Some(Flaw::Pairing));
    assert_eq!(flaw(linked, false, &proof(5, "/2345", &[0, 1])), Some(Flaw::Overlap(1)));
    // Breaker cannot move first in both parts.
    let his_move = game("012 345", "", Side::Breaker);
    assert_eq!(flaw(his_move, false, &proof(6, "/345", &[0, 1])), Some(Flaw::Turn));
}

#[test]
fn a_part_keeps_clear_of_the_pairs() {
    let proof = |part| {
        let split = Step::Split { pairs: vec![[0, 1]], parts: vec![link(0)] };
        [lemma(5, "/", part, Step::Potential), lemma(5, "/", "/0123", split)]
    };
    let path = game("01 123", "", Side::Maker);
    assert_eq!(flaw(path.clone(), false, &proof("1/23")), None);
    assert_eq!(flaw(path.clone(), false, &proof("/123")), Some(Flaw::Overlap(0)));
    assert_eq!(flaw(path.clone(), false, &proof("/23")), Some(Flaw::Pairing));
    let biased = Game { schedule: Schedule::listed(&[0, 1, 0, 0].map(|side| Side::BOTH[side])), ..path };
    let split = Step::Split { pairs: vec![[0, 1], [2, 3]], parts: vec![] };
    assert_eq!(flaw(biased, false, &[lemma(4, "/", "/0123", split)]), Some(Flaw::Bias));
}

#[test]
fn each_claim_of_a_forcing_line_is_a_threat() {
    let proof = |left, his, line: &[[u8; 2]]| [lemma(left, "/01234", his, Step::Forcing(line.to_vec()))];
    let (ladder, line) = (game("01 023 24", "", Side::Maker), [[0, 1], [2, 3]]);
    assert_eq!(flaw(ladder.clone(), true, &proof(5, "/", &line)), None);
    assert_eq!(flaw(ladder.clone(), true, &proof(3, "/", &line)), Some(Flaw::Turn));
    assert_eq!(flaw(ladder.clone(), true, &proof(5, "/", &line[..1])), Some(Flaw::Incomplete));
    assert_eq!(flaw(ladder, true, &proof(5, "/", &[[0, 4], [2, 3]])), Some(Flaw::Incomplete));
    // Blue's forced claim makes a threat, which her next claim has to block.
    assert_eq!(flaw(game("01 023 24", "12", Side::Maker), true, &proof(5, "/12", &line)), None);
    assert_eq!(
        flaw(game("01 023 24", "15", Side::Maker), true, &proof(5, "/15", &line)),
        Some(Flaw::Overtaken)
    );
}

#[test]
fn only_a_dominated_reply_may_be_left_out() {
    let proof = |claim: u8, owned| {
        let replies = Step::Replies { threat: None, replies: vec![(claim, link(0))] };
        [lemma(4, "/", owned, Step::Potential), lemma(5, "/", "/0123", replies)]
    };
    assert_eq!(flaw(game("012 013", "", Side::Maker), false, &proof(0, "0/123")), None);
    assert_eq!(flaw(game("012 013", "", Side::Maker), false, &proof(2, "2/013")), Some(Flaw::Reply));
    assert_eq!(flaw(game("012 013 123", "", Side::Maker), false, &proof(0, "0/123")), Some(Flaw::Reply));
}

#[test]
fn a_lemma_may_leave_out_only_redundant_sets() {
    let proof = [lemma(5, "/", "/01", Step::Pairing(vec![[0, 1]]))];
    assert_eq!(flaw(game("01 012", "", Side::Maker), false, &proof), None);
    assert_eq!(flaw(game("01 02", "", Side::Maker), false, &proof), Some(Flaw::Opponent(0)));
}

#[test]
fn a_symmetry_keeps_the_sets_of_each_side() {
    let proof = |symmetry: &[u8]| {
        let moved = Step::Reference(Link { lemma: 0, symmetry: symmetry.to_vec() });
        [lemma(5, "/", "/012", Step::Potential), lemma(5, "/", "/012", moved)]
    };
    assert_eq!(flaw(game("012", "03", Side::Maker), false, &proof(&[0, 2, 1, 3])), None);
    for symmetry in [&[1, 0, 2, 3][..], &[3, 1, 2, 0], &[0, 1, 1, 3], &[0, 2, 1], &[0, 1, 2, 4]] {
        assert_eq!(flaw(game("012", "03", Side::Maker), false, &proof(symmetry)), Some(Flaw::Symmetry));
    }
}

#[test]
fn the_potential_counts_each_least_completion_once() {
    let proof = |prover_moves: bool, his| [lemma(5 + u16::from(prover_moves), "/", his, Step::Potential)];
    let verdict = |sets, first, his| flaw(game(sets, "", first), false, &proof(first == Side::Breaker, his));
    // Supersets are ignored: 1/4 counts, and not 1/4 + 2/8.
    assert_eq!(verdict("01 012 013", Side::Maker, "/0123"), None);
    assert_eq!(verdict("01 023 123", Side::Maker, "/0123"), Some(Flaw::Potential));
    // It is the superset that is ignored, and not the set within it.
    assert_eq!(verdict("01 02 012", Side::Maker, "/012"), Some(Flaw::Potential));
    // Of two sets that lack the same cells one counts. Neither makes the other redundant.
    assert_eq!(verdict("02 12", Side::Breaker, "01/2"), None);
    assert_eq!(verdict("02 12", Side::Maker, "01/2"), Some(Flaw::Potential));
}
