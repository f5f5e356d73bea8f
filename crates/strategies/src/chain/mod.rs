//! Red's strategy on a chain of cliques (Ferber and Pfister, with the repairs that the docs list).
//!
//! She matches one board at a time, and answers Blue inside any board that is active or has just become
//! dangerous. Each move that she wastes is charged to Blue edges that no other board counts.

mod board;
pub(crate) mod split;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use posgame_game::{CliqueState, Role, Roles, Rules, Sketch, Witness, waste};
use posgame_graphs::{Chain, Edge, Vertex};

use board::{Active, Substrategy};
use split::Traps;

use crate::matching::clique::Clique;
use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, Strategy, cases, claim};

cases! { "CHAIN":
    CLOSE_PATH = "S_dangerous, bare path", "joins the ends of Blue's path, and keeps its middle as the trap";
    SPARE_AHEAD = "S_empty, case 1", "starts the trap finish, which the dangerous board ahead pays for";
    FLOODED = "S_empty, case 2", "starts the trap finish, which Blue's edges to the next ports pay for";
    IMPORT = "S_empty, import", "imports two ports of the next board in place of a wasted move";
    IMPORT_BLOCKED = "S_empty, blocked import", "starts the trap finish, which Blue's star at the trap pays for";
    ONE_EDGE = "S_trap, one edge", "opens a board in which Blue has one edge";
    EMPTY = "S_empty", "opens a board in which Blue has no edge";
    LAST_WITH_TRAP = "last board, with a trap", "opens the last board, keeping a vertex that Blue has touched";
    LAST_UNTOUCHED = "last board, untouched", "opens the last board, which Blue has not touched";
    LAST_WITH_SPARE = "last board, with a spare", "spends a move on the hook, as Blue has wasted more than she has";
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Inactive,

    Active,
    Safe,
}

/// The overall strategy.
#[derive(Clone)]
pub struct ChainOfCliques {
    chain: Arc<Chain>,
    /// In the weak game every wasted move is paid for.
    weak: bool,
    traps: Traps,
    /// The board that each vertex belongs to now.
    board_of: Vec<u32>,
    status: Vec<Status>,
    was_dangerous: Vec<bool>,
    active: BTreeMap<usize, Active>,
    /// The first and the last inactive board, if there is any.
    inactive: Option<[usize; 2]>,
    /// Blue's edge since her last move, if it lies inside a board where she must answer.
    threat: Option<(usize, Edge)>,
    /// The matchings of the safe boards.
    matched: Vec<Edge>,
}

impl ChainOfCliques {
    /// Starts on a fresh board, of which `chain` is a checked chain.
    pub fn new(chain: Arc<Chain>, rules: Rules) -> Self {
        let (n, t) = (chain.boards().map(<[_]>::len).sum(), chain.len());
        let mut board_of = vec![0; n];
        (0..).zip(chain.boards()).for_each(|(i, board)| board.iter().for_each(|&v| board_of[v as usize] = i));
        Self {
            chain,
            weak: rules == Rules::MakerBreaker,
            traps: Traps::Inner,
            board_of,
            status: vec![Status::Inactive; t],
            was_dangerous: vec![false; t],
            active: BTreeMap::new(),
            inactive: Some([0, t - 1]),
            threat: None,
            matched: Vec::with_capacity(n / 2),
        }
    }

    /// The most moves that she wastes in one board.
    pub fn waste_per_board(rules: Rules) -> usize {
        if rules == Rules::MakerBreaker { 2 } else { 4 }
    }

    /// The vertices of a board that she has not moved in: the board before may have taken two ports.
    fn present(&self, i: usize) -> impl Iterator<Item = Vertex> + Clone + '_ {
        let (ports, rest) = self.chain.board(i).split_at(Chain::PORTS);
        ports.iter().filter(move |&&v| self.board_of[v as usize] as usize == i).chain(rest).copied()
    }

    /// The board that she moves in next.
    fn current(&self) -> Option<usize> {
        let least_active = || self.active.keys().next().copied();
        self.threat.map(|(i, _)| i).or_else(least_active).or(self.inactive.map(|[first, _]| first))
    }

    fn open(&self, seat: Seat, i: usize) -> Active {
        Active::open(seat, self.present(i).collect(), i + 1 == self.chain.len(), self.weak, self.traps)
    }

    fn play_in(&self, seat: Seat, i: usize, board: &Active, offer: &mut Offer) -> Flow {
        let clique = board.piece(self.threat.map(|(_, edge)| edge));
        match board.substrategy {
            Substrategy::Empty if !self.weak && clique.would_owe(seat) => {
                self.avoid_debt(seat, i, clique, offer)
            }
            Substrategy::Imported if clique.is_blocked(seat) => {
                clique.trap_finish(seat, &IMPORT_BLOCKED, offer)
            }
            Substrategy::Last if !self.weak && clique.is_at_four() && self.has_spare(seat) => {
                clique.hook(seat, &LAST_WITH_SPARE, offer)
            }
            _ => clique.choices(seat, offer),
        }
    }

    /// S_empty's step at the moment when CLIQUE alone would put her one in debt.
    fn avoid_debt(&self, seat: Seat, i: usize, clique: &Clique, offer: &mut Offer) -> Flow {
        if self.status[i + 1] != Status::Inactive {
            return clique.trap_finish(seat, &SPARE_AHEAD, offer);
        }
        let ports = &self.chain.board(i + 1)[..Chain::PORTS];
        let pairs = clique.members().iter().flat_map(|&v| ports.iter().map(move |&port| [v, port]));
        if waste(pairs.filter(|&[v, port]| seat.blocked(v, port)).map(Edge::from)) >= 2 {
            return clique.trap_finish(seat, &FLOODED, offer);
        }
        for (u, v) in
            clique.exposed().flat_map(|u| clique.exposed().filter(move |&v| v != u).map(move |v| (u, v)))
        {
            for &x in ports.iter().filter(|&&x| seat.free(u, x)) {
                let mut others = ports.iter().filter(|&&y| y != x && seat.free(v, y));
                others.try_for_each(|&y| offer.edge_with(&IMPORT, u, x, y))?;
            }
        }
        offer.require(&IMPORT)
    }

    /// Whether w_B > w_R, when all that she has left are four exposed vertices.
    fn has_spare(&self, seat: Seat) -> bool {
        let Seat { position, side } = seat;
        position.waste(!side) > position.count(side) - (position.vertices() - 4) / 2
    }

    fn activate(&mut self, i: usize) {
        self.status[i] = Status::Active;
        self.inactive = self.inactive.and_then(|[first, last]| {
            let mut inactive = (first..=last).filter(|&i| self.status[i] == Status::Inactive);
            let first = inactive.next()?;
            Some([first, inactive.next_back().unwrap_or(first)])
        });
    }
}

impl Strategy for ChainOfCliques {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let Some(i) = self.current() else { return MORE };
        match self.active.get(&i) {
            Some(board) => self.play_in(seat, i, board, offer),
            None => self.open(seat, i).first_moves(seat, offer),
        }
    }

    fn follow(&mut self, seat: Seat, choice: Choice) {
        let i = self.current().expect("a move was offered");
        if self.status[i] == Status::Inactive {
            self.active.insert(i, self.open(seat, i));
            self.activate(i);
            self.inactive
                .iter()
                .flat_map(|&[next, _]| self.chain.board(next))
                .for_each(|&v| seat.position.prefetch(v));
        }
        let board = self.active.get_mut(&i).expect("it was opened");
        match choice.with {
            Some(y) if choice.is(&IMPORT) => {
                board.import(choice.ends, y);
                [choice.ends[1], y].into_iter().for_each(|port| self.board_of[port as usize] = i as u32);
            }
            _ => board.follow(seat, choice),
        }
        if board.is_safe() {
            self.matched.extend(board.matching());
            self.active.remove(&i);
            self.status[i] = Status::Safe;
        }
        self.threat = None;
    }

    fn observe(&mut self, seat: Seat, edge: Edge) {
        let [i, j] = edge.ends().map(|v| self.board_of[v as usize] as usize);
        if i != j {
            return;
        }
        // Blue's edges in an inactive board are a matching, so this one is waste if it meets another.
        let meets =
            |v| seat.blocks(v).len() > 1 && self.present(i).any(|w| !edge.touches(w) && seat.blocked(v, w));
        match self.status[i] {
            Status::Inactive if edge.ends().into_iter().any(meets) => self.was_dangerous[i] = true,
            Status::Active => self.active.get_mut(&i).expect("it is active").observe(seat, edge),
            _ => return,
        }
        self.threat = Some((i, edge));
    }

    fn witness(&self, seat: Seat) -> Option<Witness> {
        (self.matched.len() == seat.position.vertices() / 2).then(|| Witness::Elements(self.matched.clone()))
    }

    /// They are stated for the moment after her last move, so Blue's reply is left out.
    fn invariants(&self, seat: Seat) -> Claim {
        let Seat { position, side } = seat;
        let Some(hers) = position.claims_of(side).next_back() else { return Ok(()) };
        let reply = position.claims().last().copied().filter(|&last| last != hers);
        let wasted = |side, board: Option<u32>| {
            let inside = |edge: &Edge| {
                board.is_none_or(|i| edge.ends().iter().all(|&v| self.board_of[v as usize] == i))
            };
            waste(position.claims_of(side).filter(|&edge| Some(edge) != reply).filter(inside))
        };
        let [i, j] = hers.ends().map(|v| self.board_of[v as usize]);
        claim("her edge lies inside one board", i == j)?;
        claim("she wastes at most 4 moves in a board", wasted(side, Some(i)) <= 4)?;
        let mut later = self.active.keys().skip(1);
        claim(
            "only the first active board may be other than dangerous",
            later.all(|&i| self.was_dangerous[i]),
        )?;
        if let Some([next, _]) = self.inactive {
            let size = self.present(next).count();
            claim(
                "an inactive board has 12 vertices and no waste",
                size >= 12 && wasted(!side, Some(next as u32)) == 0,
            )?;
        }
        if !self.weak {
            claim("w_R ≤ w_B", wasted(side, None) <= wasted(!side, None))?;
            let spare = || wasted(side, Some(i)) < wasted(!side, Some(i));
            claim("a dangerous board leaves a spare", !self.was_dangerous[i as usize] || spare())?;
        }
        self.active.values().try_for_each(|board| board.invariants(seat))
    }

    fn sketch(&self) -> Sketch {
        let state = |(status, &dangerous): (&Status, &bool)| match status {
            Status::Safe => CliqueState::Safe,
            _ if dangerous => CliqueState::Dangerous,
            Status::Active => CliqueState::Active,
            Status::Inactive => CliqueState::Inactive,
        };
        let ports = (0..).zip(self.chain.boards()).flat_map(|(i, board)| {
            board[..Chain::PORTS].iter().copied().filter(move |&v| self.board_of[v as usize] != i)
        });
        Sketch {
            draft: None,
            cliques: self.status.iter().zip(&self.was_dangerous).map(state).collect(),
            traps: self.active.values().flat_map(Active::traps).collect(),
            imports: ports.collect(),
        }
    }

    fn roles(&self) -> Option<&dyn Roles> {
        Some(self)
    }
}

impl ChainOfCliques {
    /// The unused vertices of the first active board, or else the board that plays `role`.
    fn cast(&self, role: Role) -> Result<&dyn Roles, &[Vertex]> {
        let active = self.active.values().next().and_then(|board| board.piece(None).roles());
        let board = |i: Option<usize>| {
            i.filter(|&i| self.status.get(i) == Some(&Status::Inactive))
                .map_or(&[][..], |i| self.chain.board(i))
        };
        let [first, last] = [0, 1].map(|end| self.inactive.map(|ends| ends[end]));
        match (role, active) {
            (Role::Unused, Some(exposed)) => Ok(exposed),
            (Role::Unused, None) | (Role::Holder, Some(_)) => Err(board(first)),
            (Role::Holder, None) => Err(board(first.map(|i| i + 1))),
            (Role::Anchor, _) => Err(board(last.filter(|&last| Some(last) > first.map(|i| i + 1)))),
            (Role::Open, _) => Err(&[]),
        }
    }
}

/// The exposed vertices where she is playing are unused. The next board holds, with its ports first, and the
/// last inactive board is the anchor.
impl Roles for ChainOfCliques {
    fn role(&self, v: Vertex) -> Option<Role> {
        let has = |&role: &Role| {
            self.cast(role).map_or_else(|board| board.contains(&v), |exposed| exposed.role(v).is_some())
        };
        [Role::Unused, Role::Holder, Role::Anchor].into_iter().find(has)
    }

    fn count(&self, role: Role) -> usize {
        self.cast(role).map_or_else(<[_]>::len, |exposed| exposed.count(role))
    }

    fn ranked(&self, role: Role, rank: usize) -> Vertex {
        self.cast(role).map_or_else(|board| board[rank], |exposed| exposed.ranked(role, rank))
    }
}
