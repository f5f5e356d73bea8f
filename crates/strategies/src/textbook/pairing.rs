//! Disjoint pairs such that every set of the opponent holds one.

use posgame_game::{Case, Element, Family, Game, Goal, Move, Player, Position, Side, Stop, View};
use posgame_graphs::search::Matching;
use posgame_graphs::{Edge, Stored, Vertex};
use thousands::Separable;

use super::{achievement, may_block};

static ANSWER: Case =
    Case { stage: "pairing", name: "answer", why: "takes the partner of the opponent's claim" };
static AHEAD: Case =
    Case { stage: "pairing", name: "ahead", why: "has nothing to answer, and takes any element" };

/// Answers each claim by its partner.
pub struct Pairing {
    side: Side,
    pairs: Vec<[Vertex; 2]>,
    partners: Vec<Option<Vertex>>,
    /// Partners of the opponent's claims, of which some are no longer free.
    owed: Vec<Vertex>,
    /// The cells to take when nothing is owed, from the end: one of each pair, and then all.
    spare: Vec<Vertex>,
}

impl Pairing {
    /// Finds a pairing for `side` in a game that has a [`Family`].
    pub fn new(game: &Game, side: Side) -> Result<Self, String> {
        may_block(game, side)?;
        if game.schedule.bias()[!side] > 1 {
            return Err("a pairing answers one claim a turn".into());
        }
        let n = game.board.vertices();
        let pairs = match game.goal {
            Goal::Domination => perfect_matching(game).ok_or("the board has no perfect matching")?,
            _ => private_pairs(&Family::sets_of(game, !side), n)
                .ok_or("no matching gives each set two elements of its own")?,
        };
        let mut partners = vec![None; n];
        pairs.iter().for_each(|&[u, v]| (partners[u as usize], partners[v as usize]) = (Some(v), Some(u)));
        let spare =
            game.elements().map(|cell| cell.ends()[0]).chain(pairs.iter().map(|pair| pair[0])).collect();
        Ok(Self { side, pairs, partners, owed: Vec::new(), spare })
    }

    pub fn pairs(&self) -> impl Iterator<Item = [Element; 2]> {
        self.pairs.iter().map(|pair| pair.map(Edge::cell))
    }

    /// The turns within which Maker meets every neighbourhood of a domination game.
    pub fn bound(&self, game: &Game) -> Option<usize> {
        let dominates = !matches!(game.goal, Goal::Sets(_));
        dominates.then(|| self.pairs.len().div_ceil(game.schedule.bias()[self.side] as usize))
    }

    pub fn reason(&self, game: &Game) -> String {
        let set = if matches!(game.goal, Goal::Sets(_)) { "winning set" } else { "neighbourhood" };
        format!(
            "A pairing exists: every {set} holds one of some disjoint pairs ({} in all), so {} {} by answering each \
             claim with its partner.",
            self.pairs.len().separate_with_commas(),
            game.rules.name(self.side),
            achievement(game, self.side)
        )
    }
}

/// Both ends of an edge lie in the closed neighbourhood of each.
fn perfect_matching(game: &Game) -> Option<Vec<[Vertex; 2]>> {
    let matching = Matching::new(&*game.board.to_stored().ok()?);
    (2 * matching.size() == game.board.vertices()).then(|| matching.edges().map(Edge::ends).collect())
}

/// Matches two copies of each set with cells of it.
fn private_pairs(sets: &[Vec<Vertex>], cells: usize) -> Option<Vec<[Vertex; 2]>> {
    let mut sets = Vec::from_iter(sets);
    sets.sort_unstable();
    sets.dedup();
    if 2 * sets.len() > cells {
        return None;
    }
    let copies = |index: usize| [0, 1].map(|copy| (cells + 2 * index + copy) as Vertex);
    let edges = sets.iter().enumerate().flat_map(|(index, set)| {
        set.iter().flat_map(move |&cell| copies(index).map(|copy| Edge::new(cell, copy)))
    });
    let matching = Matching::new(&Stored::new(cells + 2 * sets.len(), edges.collect()));
    let pair = |index| {
        let [u, v] = copies(index).map(|copy| matching.mate(copy));
        Some(Edge::new(u?, v?).ends())
    };
    (0..sets.len()).map(pair).collect()
}

impl Player for Pairing {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let owner = |v: Vertex| view.position.owner(Edge::cell(v));
        let owed = std::iter::from_fn(|| self.owed.pop()).find(|&v| owner(v).is_none());
        let spare = || std::iter::from_fn(|| self.spare.pop()).find(|&v| owner(v).is_none());
        let (v, case) =
            owed.map(|v| (v, &ANSWER)).or_else(|| Some(({ spare }()?, &AHEAD))).ok_or(Stop::Quit)?;
        Ok(Move { element: Edge::cell(v), case: Some(case) })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        self.owed.extend(self.partners[element.ends()[0] as usize].filter(|_| side != self.side));
    }

    fn is_positional(&self) -> bool {
        true
    }
}
