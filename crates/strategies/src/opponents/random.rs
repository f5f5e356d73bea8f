//! Random edges and vertices. On a large board they are dealt a hand at a time and looked at early, so that
//! their cache misses overlap instead of following one another through the game.

use std::hint::black_box;

use posgame_game::{Role, Roles, View};
use posgame_graphs::{Edge, Graph, Vertex};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// The size of a hand dealt from `choices`: so small a share that it hardly goes stale.
fn hand_size(choices: usize) -> usize {
    (choices / 256).clamp(1, 32)
}

/// Reads what the referee and the builder keep for these vertices.
fn look_at(vertices: impl Iterator<Item = Vertex> + Clone, view: &View, roles: Option<&dyn Roles>) {
    black_box(vertices.clone().map(|v| view.position.degree(view.side, v)).sum::<usize>());
    if let Some(roles) = roles {
        vertices.for_each(|v| _ = black_box(roles.role(v)));
    }
}

/// Uniformly random free edges: by rejection while half the board is free, and then from a list.
#[derive(Clone, Default)]
pub struct Lottery {
    hand: Vec<Edge>,
    /// Every free edge, and some that have been claimed since.
    listed: Option<Vec<Edge>>,
}

impl Lottery {
    /// A free edge. There must be one.
    #[inline]
    pub fn draw(&mut self, view: &View, rng: &mut Pcg64Mcg) -> Edge {
        loop {
            match self.hand.pop() {
                Some(edge) if view.game.is_free(view.position, edge) => return edge,
                Some(_) => {}
                None => self.deal(view, rng),
            }
        }
    }

    fn deal(&mut self, view: &View, rng: &mut Pcg64Mcg) {
        let (board, n) = (&view.game.board, view.position.vertices());
        let edges = match board {
            Graph::Gnp(board) => (board.p() * (n as f64).powi(2) / 2.0) as u64,
            _ => board.edge_count().unwrap_or(0),
        };
        let mut below = |end: usize| rng.random_range(0..end as u32);
        if 2 * view.position.claims().len() as u64 > edges {
            let listed = self.listed.get_or_insert_with(|| board.edges().collect());
            return self.hand.push(listed.swap_remove(below(listed.len()) as usize));
        }
        let pairs = std::iter::repeat_with(|| match *board {
            Graph::Stored(ref board) => board.edges()[below(board.edges().len()) as usize],
            Graph::Bipartite(a, b) => Edge::new(below(a), a as Vertex + below(b)),
            _ => Edge::new(below(n), below(n)),
        });
        self.hand.extend(pairs.filter(|edge| board.has_edge(edge.ends()[0], edge.ends()[1])).take(hand_size(n)));
        look_at(self.hand.iter().flat_map(|edge| edge.ends()), view, view.opponent.and_then(|her| her.roles()));
    }
}

/// Random vertices of each role.
#[derive(Clone, Default)]
pub struct Deck([Vec<Vertex>; 4]);

impl Deck {
    /// A vertex in `role`, if there is any.
    #[inline]
    pub fn draw(&mut self, role: Role, view: &View, roles: &dyn Roles, rng: &mut Pcg64Mcg) -> Option<Vertex> {
        let hand = &mut self.0[role as usize];
        if let Some(v) = std::iter::from_fn(|| hand.pop()).find(|&v| roles.role(v) == Some(role)) {
            return Some(v);
        }
        let count = Some(roles.count(role)).filter(|&count| count > 0)?;
        hand.extend((0..hand_size(count)).map(|_| roles.ranked(role, rng.random_range(0..count as u32) as usize)));
        look_at(hand.iter().copied(), view, Some(roles));
        hand.pop()
    }
}
