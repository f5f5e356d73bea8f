//! Random edges and vertices. On a large board they are dealt some moves early, so that what the referee and
//! the builder keep for them is in the processor's cache in time.

use std::collections::VecDeque;

use posgame_game::{Role, Roles, View};
use posgame_graphs::{Edge, Graph, Vertex};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::roster::AHEAD;

/// Vertices that have been dealt and not yet played.
#[derive(Clone, Default)]
struct Hand(VecDeque<Vertex>);

impl Hand {
    /// How many of `choices` to deal now. A hand is so small a share of them that it hardly goes stale.
    #[inline]
    fn wants(&self, choices: usize) -> usize {
        match choices {
            ..4096 => usize::from(self.0.is_empty()),
            _ if self.0.len() <= 2 * AHEAD => 4 * AHEAD,
            _ => 0,
        }
    }

    #[inline]
    fn play(&mut self, view: &View, roles: Option<&dyn Roles>) -> Option<Vertex> {
        if let Some(&later) = self.0.get(2 * AHEAD) {
            view.position.prefetch(later);
            roles.inspect(|roles| roles.anticipate(view.position, view.side, self.0[AHEAD], later));
        }
        self.0.pop_front()
    }
}

/// Uniformly random free edges: by rejection while half the board is free, and then from a list.
#[derive(Clone, Default)]
pub struct Lottery {
    hand: Hand,
    /// Every free edge, and some that have been claimed since.
    listed: Option<Vec<Edge>>,
}

impl Lottery {
    /// A free edge. There must be one.
    #[inline]
    pub fn draw(&mut self, view: &View, rng: &mut Pcg64Mcg) -> Edge {
        let roles = view.opponent.and_then(|her| her.roles());
        loop {
            if let wanted @ 1.. = self.hand.wants(view.position.vertices()) {
                self.deal(wanted, view, rng);
            }
            let edge = [(); 2].map(|()| self.hand.play(view, roles).expect("edges are dealt whole")).into();
            if view.game.is_free(view.position, edge) {
                return edge;
            }
        }
    }

    fn deal(&mut self, wanted: usize, view: &View, rng: &mut Pcg64Mcg) {
        let (board, n) = (&view.game.board, view.position.vertices());
        let edges = match board {
            Graph::Gnp(board) => (board.p() * (n as f64).powi(2) / 2.0) as u64,
            _ => board.edge_count().unwrap_or(0),
        };
        let mut below = |end: usize| rng.random_range(0..end as u32);
        if 2 * view.position.claims().len() as u64 > edges {
            let listed = self.listed.get_or_insert_with(|| board.edges().collect());
            let dealt =
                (0..wanted.min(listed.len())).map(|_| listed.swap_remove(below(listed.len()) as usize));
            return self.hand.0.extend(dealt.flat_map(Edge::ends));
        }
        let pairs = std::iter::repeat_with(|| match *board {
            Graph::Stored(ref board) => board.edges()[below(board.edges().len()) as usize],
            Graph::Bipartite(a, b) => Edge::new(below(a), a as Vertex + below(b)),
            _ => Edge::new(below(n), below(n)),
        });
        self.hand
            .0
            .extend(pairs.map(Edge::ends).filter(|&[u, v]| board.has_edge(u, v)).take(wanted).flatten());
    }
}

/// Random vertices of each role.
#[derive(Clone, Default)]
pub struct Deck([Hand; 4]);

impl Deck {
    /// A vertex in `role`, if there is any.
    #[inline]
    pub fn draw(&mut self, role: Role, view: &View, roles: &dyn Roles, rng: &mut Pcg64Mcg) -> Option<Vertex> {
        let (hand, count) = (&mut self.0[role as usize], Some(roles.count(role)).filter(|&count| count > 0)?);
        loop {
            if let wanted @ 1.. = hand.wants(count) {
                // A few interleaved runs of ranks cost a few cache misses, not one for each vertex.
                let starts = [(); 4].map(|()| rng.random_range(0..count as u32) as usize);
                let ranks = (0..wanted).map(|i| starts[i % 4] + i / 4);
                hand.0.extend(ranks.map(|rank| roles.ranked(role, rank.checked_sub(count).unwrap_or(rank))));
            }
            if let Some(v) = hand.play(view, Some(roles)).filter(|&v| roles.role(v) == Some(role)) {
                return Some(v);
            }
        }
    }
}
