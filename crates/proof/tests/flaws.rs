//! Short proofs written out step by step, nearly all with a flaw.
//!
//! The edges of K_4 are 0 = 01, 1 = 02, 2 = 03, 3 = 12, 4 = 13 and 5 = 23, so its perfect matchings are
//! {0, 5}, {1, 4} and {2, 3}.

use posgame_proof::{Entry, Error, Flaw, Header, Lemma, Link, Set, Step, View, check};
use serde_json::{Value, json};

const ALL: &[usize] = &[0, 1, 2, 3, 4, 5];
const NOTHING: View = View { owned: Set::EMPTY, open: Set::EMPTY };

#[derive(Clone)]
struct Proof {
    header: Value,
    entries: Vec<Entry>,
}

fn set(members: &[usize]) -> Set {
    members.iter().copied().collect()
}

fn view(owned: &[usize], open: &[usize]) -> View {
    View { owned: set(owned), open: set(open) }
}

fn link(lemma: usize, symmetry: &[u8]) -> Link {
    Link { lemma, symmetry: symmetry.to_vec() }
}

fn lemma(left: u16, prover: View, opponent: View, step: Step) -> Entry {
    Entry::Lemma(Lemma { left, prover, opponent }, step)
}

fn header(goal: Value, winner: &str, within: Option<usize>) -> Value {
    let game = json!({
        "board": {"generator": "complete:4"}, "goal": goal, "rules": "maker-breaker", "bias": [1, 1], "first": "maker",
    });
    json!({"format": "posgame-proof-1", "game": game, "claims": [], "winner": winner, "moves": null, "within": within})
}

/// Maker builds a path of two edges in two moves: she takes 01, and then 02 or 03.
fn cherry() -> Proof {
    let replies = vec![(1, link(0, &[0, 1, 3, 2])), (2, link(0, &[]))];
    let entries = vec![
        Entry::Begin(3),
        lemma(1, view(&[0], &[1]), NOTHING, Step::Complete),
        lemma(2, view(&[0], &[1, 2]), NOTHING, Step::Replies { threat: None, replies }),
        lemma(3, view(&[], &[0, 1, 2]), NOTHING, Step::Move(Some(0), link(1, &[]))),
        Entry::End(link(2, &[])),
    ];
    Proof { header: header(json!({"copy": {"generator": "path:3"}}), "maker", Some(2)), entries }
}

/// Breaker stops every perfect matching by pairing.
fn pairing() -> Proof {
    let pairs = Step::Pairing(vec![[0, 5], [1, 4], [2, 3]]);
    let entries = vec![Entry::Begin(5), lemma(5, NOTHING, view(&[], ALL), pairs), Entry::End(link(0, &[]))];
    Proof { header: header(json!("perfect-matching"), "breaker", None), entries }
}

impl Proof {
    fn bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.entries.iter().for_each(|entry| entry.write(&mut body).unwrap());
        body
    }

    fn check_bytes(&self, body: &[u8]) -> Result<usize, Error> {
        check(&serde_json::from_value::<Header>(self.header.clone()).unwrap(), body)
    }

    fn check(&self) -> Result<usize, Error> {
        self.check_bytes(&self.bytes())
    }

    fn stating(mut self, pointer: &str, value: Value) -> Self {
        *self.header.pointer_mut(pointer).unwrap() = value;
        self
    }

    fn strong(self, winner: &str) -> Self {
        self.stating("/game/rules", json!("strong")).stating("/winner", json!(winner))
    }

    fn editing(mut self, number: usize, edit: impl FnOnce(&mut Lemma, &mut Step)) -> Self {
        let Entry::Lemma(lemma, step) = &mut self.entries[number + 1] else { panic!("no lemma {number}") };
        edit(lemma, step);
        self
    }

    fn by(self, number: usize, new: Step) -> Self {
        self.editing(number, |_, step| *step = new)
    }

    #[track_caller]
    fn fails(&self, at: usize, expected: Flaw) {
        let result = self.check();
        assert!(
            matches!(result, Err(Error::Step { lemma, flaw, .. }) if (lemma, flaw) == (at, expected)),
            "{result:?}"
        );
    }
}

#[test]
fn sound_proofs_pass() {
    assert_eq!((cherry().check().unwrap(), pairing().check().unwrap()), (3, 1));
    let threat = Step::Replies { threat: Some(set(&[2])), replies: vec![(2, link(0, &[]))] };
    assert!(cherry().by(1, threat).check().is_ok());
    assert!(cherry().stating("/within", json!(3)).check().is_ok());
}

#[test]
fn a_set_must_be_winning_and_in_time() {
    cherry().editing(0, |lemma, _| lemma.prover.open = set(&[5])).fails(0, Flaw::Incomplete);
    cherry().editing(0, |lemma, _| lemma.prover = view(&[], &[0, 1])).fails(0, Flaw::Incomplete);
    cherry().by(1, Step::Complete).fails(1, Flaw::Incomplete);
    cherry().stating("/game/goal", json!({"clique": 3})).fails(0, Flaw::Incomplete);
}

#[test]
fn every_reply_needs_an_answer() {
    let replies = |threat, replies| Step::Replies { threat, replies };
    cherry().by(1, replies(None, vec![(2, link(0, &[]))])).fails(1, Flaw::Reply);
    cherry().by(1, replies(None, vec![])).fails(1, Flaw::Reply);
    cherry().by(1, replies(None, vec![(1, link(0, &[]))])).fails(1, Flaw::Prover(0));
    cherry().by(1, replies(Some(set(&[1])), vec![(2, link(0, &[]))])).fails(1, Flaw::Reply);
}

#[test]
fn a_threat_must_be_real() {
    for threat in [&[][..], &[5], &[3]] {
        cherry()
            .by(1, Step::Replies { threat: Some(set(threat)), replies: vec![(5, link(0, &[]))] })
            .fails(1, Flaw::Incomplete);
    }
}

#[test]
fn a_zone_must_hold_all_that_the_strategy_claims() {
    cherry().editing(1, |lemma, _| lemma.prover.open = set(&[1])).fails(1, Flaw::Prover(0));
    cherry().editing(2, |lemma, _| lemma.prover.open = set(&[1, 2])).fails(2, Flaw::Prover(1));
    cherry().by(2, Step::Move(None, link(1, &[]))).fails(2, Flaw::Prover(1));
    cherry().by(2, Step::Move(Some(200), link(1, &[]))).fails(2, Flaw::Prover(1));
}

#[test]
fn links_go_back_by_one_ply() {
    cherry().by(2, Step::Move(Some(0), link(2, &[]))).fails(2, Flaw::Unproved(2));
    cherry().by(2, Step::Reference(link(usize::MAX, &[]))).fails(2, Flaw::Unproved(usize::MAX));
    cherry().by(2, Step::Move(Some(0), link(0, &[]))).fails(2, Flaw::Ply(0));
}

#[test]
fn sides_move_in_turn() {
    cherry().by(1, Step::Move(Some(1), link(0, &[]))).fails(1, Flaw::Turn);
    cherry().by(2, Step::Replies { threat: None, replies: vec![(3, link(1, &[]))] }).fails(2, Flaw::Turn);
    cherry().editing(1, |lemma, _| lemma.left = 0).fails(1, Flaw::Turn);
}

#[test]
fn a_symmetry_must_keep_the_game() {
    for symmetry in [&[0, 1, 2, 2][..], &[0, 1, 2], &[0, 1, 2, 4], &[0, 1, 2, 3, 4]] {
        cherry().by(2, Step::Move(Some(0), link(1, symmetry))).fails(2, Flaw::Symmetry);
    }
    let paw = json!({"file": "g", "vertices": 4, "edges": [[0, 1], [0, 2], [0, 3], [1, 2]]});
    cherry().stating("/game/board", paw).fails(1, Flaw::Symmetry);
    let mut path =
        pairing().editing(0, |lemma, step| (lemma.opponent, *step) = (NOTHING, Step::Pairing(vec![])));
    path.entries[2] = Entry::End(link(0, &[1, 0, 2, 3]));
    path.stating("/game/goal", json!({"hamilton-path": [0]})).fails(1, Flaw::Symmetry);
}

#[test]
fn a_lemma_must_be_a_position() {
    cherry().editing(0, |lemma, _| lemma.left = 4).fails(0, Flaw::Position);
    cherry().editing(0, |lemma, _| lemma.prover.open = set(&[0, 1])).fails(0, Flaw::Position);
    cherry().editing(0, |lemma, _| lemma.opponent.open = set(&[6])).fails(0, Flaw::Position);
}

#[test]
fn pairs_must_be_disjoint_and_split_every_set() {
    for pairs in [&[][..], &[[0, 5], [1, 4]], &[[0, 5], [1, 4], [2, 2]], &[[0, 5], [1, 4], [2, 3], [3, 4]]] {
        pairing().by(0, Step::Pairing(pairs.to_vec())).fails(0, Flaw::Pairing);
    }
    pairing().editing(0, |lemma, _| lemma.opponent = view(&[0], &ALL[1..])).fails(0, Flaw::Pairing);
}

#[test]
fn the_potential_depends_on_who_moves() {
    let potential = pairing().by(0, Step::Potential);
    potential.fails(0, Flaw::Potential);
    potential.clone().editing(0, |lemma, _| lemma.opponent.open = set(&ALL[1..])).fails(0, Flaw::Potential);
    let mut second = potential.stating("/game/first", json!("breaker")).editing(0, |lemma, _| lemma.left = 6);
    second.entries[0] = Entry::Begin(6);
    assert!(second.check().is_ok());
}

#[test]
fn pairing_and_potential_need_an_unbiased_defence() {
    let biased = pairing().stating("/game/bias", json!([2, 1]));
    biased.fails(0, Flaw::Bias);
    biased.by(0, Step::Potential).fails(0, Flaw::Bias);
    cherry().by(0, Step::Pairing(vec![])).fails(0, Flaw::NoWin);
    cherry().by(0, Step::Potential).fails(0, Flaw::NoWin);
}

#[test]
fn the_opponent_keeps_every_completion() {
    let fewer = |lemma: &mut Lemma, step: &mut Step| {
        (lemma.opponent.open, *step) = (set(&[0, 5]), Step::Pairing(vec![[0, 5]]));
    };
    pairing().editing(0, fewer).fails(1, Flaw::Opponent(0));
    // Blue has two claims before Red's third, so he may not be ignored.
    let mut late = cherry().strong("red").stating("/game/first", json!("blue"));
    late.entries[0] = Entry::Begin(4);
    late.entries.insert(
        4,
        lemma(
            4,
            view(&[], ALL),
            view(&[], ALL),
            Step::Replies { threat: None, replies: vec![(5, link(2, &[]))] },
        ),
    );
    late.fails(3, Flaw::Opponent(2));
}

#[test]
fn the_opponent_may_win_first() {
    cherry().strong("red").editing(1, |lemma, _| lemma.opponent = view(&[5], &[3])).fails(1, Flaw::Overtaken);
    pairing().stating("/claims", json!([[0, 1], [0, 2], [2, 3]])).fails(0, Flaw::Overtaken);
}

#[test]
fn the_header_decides_what_must_be_proved() {
    cherry().stating("/within", json!(1)).fails(0, Flaw::Horizon);
    cherry().stating("/within", json!(null)).stating("/moves", json!(2)).fails(0, Flaw::Malformed);
    cherry().stating("/claims", json!([[2, 3], [0, 1]])).fails(3, Flaw::Ply(2));
    pairing().stating("/game/first", json!("breaker")).fails(0, Flaw::Horizon);
    pairing().stating("/winner", json!("maker")).stating("/within", json!(3)).fails(0, Flaw::NoWin);
    pairing().strong("draw").fails(0, Flaw::Malformed);
}

#[test]
fn the_header_must_state_something() {
    for proof in [
        pairing().stating("/winner", json!("draw")),
        pairing().stating("/moves", json!(2)),
        cherry().strong("maker"),
    ] {
        assert!(matches!(proof.check(), Err(Error::Statement)));
    }
    assert!(matches!(pairing().stating("/claims", json!([[0, 1], [1, 0]])).check(), Err(Error::Position(2))));
    assert!(matches!(
        pairing().stating("/game/board/generator", json!("complete:24")).check(),
        Err(Error::TooLarge)
    ));
}

#[test]
fn the_file_must_be_whole() {
    let (proof, bytes) = (cherry(), cherry().bytes());
    for length in 0..bytes.len() {
        assert!(matches!(
            proof.check_bytes(&bytes[..length]),
            Err(Error::Step { flaw: Flaw::Malformed, .. })
        ));
    }
    assert!(matches!(proof.check_bytes(&bytes.repeat(2)), Err(Error::Step { flaw: Flaw::Order, .. })));
    Proof { entries: proof.entries[1..].to_vec(), ..proof }.fails(0, Flaw::Order);
}
