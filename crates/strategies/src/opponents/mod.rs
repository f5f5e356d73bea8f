//! Opponents that try to break a builder. They are heuristics: they test strategies, and prove nothing.

mod guess;
mod random;
mod tactics;

use posgame_game::{Case, Element, Game, Goal, Move, Player, Position, Side, Stop, View, completions};
use posgame_graphs::{Adjacency, Graph, Vertex};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use guess::Guess;
use random::{Deck, Lottery};
use tactics::Attack;

use crate::strategy::cases;

cases! { "opponent":
    DENY = "deny", "takes the edge that would finish her, or that she wants next";
    TACTIC = "tactic", "takes an edge that its tactic expects her to need";
    LIVE = "live edge", "takes a random edge between vertices that she still needs";
    ANY = "any edge", "takes a random free edge";
}

/// A way to hinder a builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Random,
    Live,
    Block,
    Isolate,
    PileEnd,
    PileHolder,
    Disjoint,
    Dirtiest,
    Tail,
    Mark,
    Link,
    Chase,
    Rejoin,
    Overload,
    Guard,
    Mix,
}

/// The tactics, with their names and summaries.
pub const TACTICS: [(Tactic, &str, &str); 16] = [
    (Tactic::Random, "random", "a uniformly random free edge or cell"),
    (Tactic::Live, "live", "a random edge between vertices that she still needs"),
    (Tactic::Block, "block", "the edge that she wants next, such as a fork's chord"),
    (Tactic::Isolate, "isolate", "piles edges on one vertex that she has yet to reach"),
    (Tactic::PileEnd, "pile-end", "piles edges on one end of a path, or one working vertex"),
    (Tactic::PileHolder, "pile-holder", "piles edges on one vertex that waits for a leaf or twig"),
    (Tactic::Disjoint, "disjoint", "disjoint edges among clean vertices"),
    (Tactic::Dirtiest, "dirtiest", "joins the two vertices that carry most of his edges"),
    (Tactic::Tail, "tail", "blocks the tail or the working vertex, then plays inside its blocked set"),
    (Tactic::Mark, "mark", "marks every end from a sink, or every unused vertex from an anchor"),
    (Tactic::Link, "link", "links two paths at both ends"),
    (Tactic::Chase, "chase", "takes the edge from each newly embedded vertex to one unused vertex"),
    (Tactic::Rejoin, "rejoin", "disjoint edges, then joins the two vertices whose edges she has just killed"),
    (
        Tactic::Overload,
        "overload",
        "keeps her busy with a stock of blocked vertices while he piles on a holder",
    ),
    (Tactic::Guard, "guard", "closes the triangles next to her last edge"),
    (Tactic::Mix, "mix", "switches among the other tactics at random"),
];

impl Tactic {
    /// The tactic with this name.
    pub fn named(name: &str) -> Option<Self> {
        TACTICS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        TACTICS[self as usize].1
    }

    /// The tactic that costs a builder of this game most.
    pub fn nastiest(game: &Game) -> Self {
        let outnumbers = game.schedule.bias()[Side::Breaker] > 1;
        match &game.goal {
            Goal::Clique(_) => Self::Guard,
            Goal::Copy(target) if target.edge_count() > target.vertices() => Self::Guard,
            _ if outnumbers || matches!(game.board, Graph::Gnp(_) | Graph::Stored(_)) => Self::Isolate,
            Goal::Copy(_) => Self::Rejoin,
            Goal::PerfectMatching | Goal::HamiltonCycle | Goal::HamiltonPath(_) => Self::Block,
            Goal::Connected | Goal::KConnected(_) | Goal::MinDegree(_) => Self::Isolate,
            Goal::Sets(_) | Goal::Connection(_) | Goal::Domination | Goal::TotalDomination => Self::Random,
        }
    }
}

/// What the tactics remember between moves.
#[derive(Clone, Default)]
struct Memory {
    victim: Option<Vertex>,
    stocked: bool,
    deck: Deck,
    last: Option<Element>,
    hers: Option<Element>,
}

/// A player with one tactic. All but `random` and `live` also deny her the last edges.
#[derive(Clone)]
pub struct Opponent {
    tactic: Tactic,
    /// For `mix`: the present tactic, and the claims left to it.
    spell: (Tactic, u32),
    side: Side,
    memory: Memory,
    /// Her roles, if she does not show them.
    guess: Option<Guess>,
    lottery: Lottery,
    rng: Pcg64Mcg,
}

impl Opponent {
    /// An opponent for `side`. The two sides draw different numbers from one seed.
    pub fn new(tactic: Tactic, side: Side, seed: u64) -> Self {
        let mut rng = <Pcg64Mcg as rand::SeedableRng>::seed_from_u64(seed);
        rng.advance((1 + side as u128) << 100);
        Self {
            tactic,
            spell: (tactic, 0),
            side,
            memory: Memory::default(),
            guess: None,
            lottery: Lottery::default(),
            rng,
        }
    }

    fn next_tactic(&mut self, vertices: usize) -> Tactic {
        if self.tactic == Tactic::Mix && self.spell.1 == 0 {
            // Spells of every order of length, so that both quick changes and long sieges occur.
            let longest = 1 << self.rng.random_range(0..=vertices.max(2).ilog2());
            let tactic = TACTICS[self.rng.random_range(Tactic::Live as u32..Tactic::Guard as u32) as usize].0;
            self.spell = (tactic, self.rng.random_range(1..=longest));
        }
        self.spell.1 = self.spell.1.saturating_sub(1);
        self.spell.0
    }

    fn aim(&mut self, view: &View) -> Option<(Element, &'static Case)> {
        let View { game, position, opponent, .. } = *view;
        let tactic = self.next_tactic(position.vertices());
        let missing = game.least_claims().saturating_sub(position.count(!self.side));
        let seen = || (missing == 1).then(|| completions(game, position, !self.side).into_iter().next())?;
        if ((missing <= 1 && tactic != Tactic::Live) || tactic == Tactic::Block)
            && let Some(edge) = opponent.and_then(|her| her.wanted(position)).or_else(seen)
        {
            return Some((edge, &DENY));
        }
        let roles = match opponent.and_then(|her| her.roles()) {
            Some(roles) => roles,
            None => self.guess.get_or_insert_with(|| Guess::new(game, position, !self.side)).roles(),
        };
        let mut attack = Attack::new(view, roles, &mut self.memory, &mut self.rng);
        let aimed = attack.by(tactic).map(|edge| (edge, &TACTIC)).or_else(|| Some((attack.live()?, &LIVE)));
        aimed.or_else(|| Some((opponent.filter(|_| tactic != Tactic::Live)?.wanted(position)?, &DENY)))
    }
}

impl Player for Opponent {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let aimed = if self.tactic == Tactic::Random { None } else { self.aim(view) };
        let (element, case) = aimed.unwrap_or_else(|| (self.lottery.draw(view, &mut self.rng), &ANY));
        Ok(Move { element, case: Some(case) })
    }

    #[inline]
    fn observe(&mut self, _: &Game, _: &Position, side: Side, element: Element) {
        *(if side == self.side { &mut self.memory.last } else { &mut self.memory.hers }) = Some(element);
        if let Some(guess) = &mut self.guess {
            guess.observe(element, side != self.side);
        }
    }
}
