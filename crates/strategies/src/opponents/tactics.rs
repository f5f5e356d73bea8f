//! The tactics, each a bounded amount of work on the builder's roles.

use posgame_game::Role::{self, Anchor, Holder, Open, Unused};
use posgame_game::{Roles, View};
use posgame_graphs::{Adjacency, Edge, Graph, Vertex};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{Memory, Tactic};

/// The vertices that a tactic looks at before it gives way.
const TRIES: usize = 8;

const ROLES: [Role; 4] = [Unused, Open, Holder, Anchor];

/// One move of an opponent.
pub struct Attack<'a> {
    view: &'a View<'a>,
    roles: &'a dyn Roles,
    counts: [usize; 4],
    /// The roles between which her next edges must run.
    sides: [Role; 2],
    memory: &'a mut Memory,
    rng: &'a mut Pcg64Mcg,
}

impl<'a> Attack<'a> {
    pub fn new(view: &'a View, roles: &'a dyn Roles, memory: &'a mut Memory, rng: &'a mut Pcg64Mcg) -> Self {
        let counts = ROLES.map(|role| roles.count(role));
        let sides = match counts {
            [0, ..] => [Open, Open],
            [1, open, ..] if open > 0 => [Unused, Open],
            [unused, 0, holders, _] if unused == holders => [Holder, Unused],
            _ => [Unused, Unused],
        };
        Self { view, roles, counts, sides, memory, rng }
    }

    /// The edge that `tactic` takes, if it has one.
    pub fn by(&mut self, tactic: Tactic) -> Option<Edge> {
        match tactic {
            Tactic::Random | Tactic::Live | Tactic::Mix => None,
            Tactic::Block | Tactic::Dirtiest => self.dirtiest(),
            Tactic::Isolate => self.pile(&[Unused, Open]),
            Tactic::PileEnd => self.pile(&[Open, Anchor, Holder, Unused]),
            Tactic::PileHolder => self.pile(&[Holder, Anchor, Open, Unused]),
            Tactic::Disjoint => self.disjoint(),
            Tactic::Tail => self.tail(),
            Tactic::Mark => self.mark().or_else(|| self.disjoint()),
            Tactic::Link => self.link().or_else(|| self.disjoint()),
            Tactic::Chase => self.chase(),
            Tactic::Rejoin => self.rejoin().or_else(|| self.disjoint()),
            Tactic::Overload => self.overload().or_else(|| self.disjoint()),
            Tactic::Guard => self.guard(),
        }
    }

    /// A random edge between vertices that she still needs.
    pub fn live(&mut self) -> Option<Edge> {
        let rank = self.below(self.counts.iter().sum())?;
        let role = ROLES[(1..4).filter(|&i| self.counts[..i].iter().sum::<usize>() <= rank).count()];
        let u = self.random(role)?;
        self.at(u, role)
    }

    fn dirtiest(&self) -> Option<Edge> {
        let [ours, theirs] = self.sides;
        let u = self.first(ours).next()?;
        self.first(theirs)
            .find_map(|v| self.free(u, v))
            .or_else(|| self.last(theirs).find_map(|v| self.free(u, v)))
    }

    fn disjoint(&self) -> Option<Edge> {
        let [ours, theirs] = self.sides;
        self.last(ours).find_map(|u| self.last(theirs).find_map(|v| self.free(u, v)))
    }

    /// Stays with one victim for as long as it has one of the roles, of which it prefers the first.
    fn pile(&mut self, roles: &[Role]) -> Option<Edge> {
        let (victim, role) = self.victim(roles)?;
        let edge = self.at(victim, role).or_else(|| self.any_at(victim));
        self.memory.victim = edge.map(|_| victim);
        edge
    }

    fn tail(&mut self) -> Option<Edge> {
        let focus = self.roles.focus().or_else(|| self.first(Holder).chain(self.first(Unused)).next())?;
        let role = self.roles.role(focus)?;
        let blocks = self.view.position.neighbours(self.view.side, focus).iter().rev().take(TRIES);
        let mut blocked = blocks.copied().filter(|&v| self.roles.role(v).is_some());
        let inside = blocked.next().and_then(|u| blocked.find_map(|v| self.free(u, v)));
        inside
            .filter(|_| self.rng.random())
            .or_else(|| self.last(self.facing(role)).find_map(|v| self.free(focus, v)))
    }

    fn mark(&mut self) -> Option<Edge> {
        let sink = self.first(Anchor).next()?;
        self.last(self.facing(Anchor)).find_map(|v| self.free(sink, v)).or_else(|| self.at(sink, Anchor))
    }

    fn link(&self) -> Option<Edge> {
        let [u, v] = self.memory.last?.ends();
        let (a, b) = (self.roles.mate(u)?, self.roles.mate(v)?);
        self.free(a, b).or_else(|| self.free(u, b))
    }

    fn chase(&mut self) -> Option<Edge> {
        let (z, role) = self.victim(&[Unused, Open])?;
        self.memory.victim = Some(z);
        let newest =
            self.memory.hers.into_iter().flat_map(Edge::ends).filter(|&v| self.roles.role(v).is_some());
        newest.chain(self.roles.focus()).find_map(|v| self.free(z, v)).or_else(|| self.at(z, role))
    }

    fn rejoin(&self) -> Option<Edge> {
        let [ours, theirs] = self.sides;
        let freed = |role| {
            let ends = self.memory.hers.into_iter().flat_map(Edge::ends);
            let blocks =
                ends.flat_map(|v| self.view.position.neighbours(self.view.side, v).iter().rev().take(TRIES));
            blocks.copied().filter(move |&w| self.roles.role(w) == Some(role))
        };
        (ours != theirs).then(|| freed(ours).find_map(|u| freed(theirs).find_map(|v| self.free(u, v))))?
    }

    /// She uses up the vertices with most of his edges first, so a stock of those hides a pile elsewhere.
    fn overload(&mut self) -> Option<Edge> {
        let View { position, side, .. } = *self.view;
        let heavy = self.first(Unused).filter(|&z| position.degree(side, z) > 1).count();
        self.memory.stocked = heavy > if self.memory.stocked { 0 } else { TRIES - 3 };
        if self.memory.stocked {
            let holder = self.first(Holder).next()?;
            return self.last(Unused).find_map(|z| self.free(holder, z));
        }
        let mut light = self.first(Unused).filter(|&z| position.degree(side, z) == 1);
        light.next().and_then(|u| light.find_map(|v| self.free(u, v)))
    }

    /// Near her last edge, the free one whose ends have the most common neighbours in her graph.
    fn guard(&self) -> Option<Edge> {
        let hers = self.view.position.graph(!self.view.side);
        let newest = |v| hers.neighbours(v).iter().rev().take(2 * TRIES).copied();
        let [u, v] = self.memory.hers?.ends();
        let common = |a, b| newest(a).filter(move |&w| hers.has_edge(w, b));
        let closing = [(u, v), (v, u)].into_iter().flat_map(|(a, b)| newest(b).map(move |w| (a, w)));
        let opposite = common(u, v).flat_map(|a| common(u, v).map(move |b| (a, b)));
        let free = closing.chain(opposite).filter_map(|(a, b)| self.free(a, b));
        free.max_by_key(|edge| {
            common(edge.ends()[0], edge.ends()[1]).count().max(common(edge.ends()[1], edge.ends()[0]).count())
        })
    }

    /// The role to which an edge from a vertex in `role` hurts her.
    fn facing(&self, role: Role) -> Role {
        let [ours, theirs] = self.sides;
        if role == theirs { ours } else { theirs }
    }

    fn victim(&self, roles: &[Role]) -> Option<(Vertex, Role)> {
        let kept = self
            .memory
            .victim
            .and_then(|v| Some((v, self.roles.role(v).filter(|role| roles.contains(role))?)));
        let fresh = || roles.iter().find_map(|&role| Some((self.first(role).next()?, role)));
        kept.filter(|&(_, role)| role == roles[0] || self.counts[roles[0] as usize] == 0).or_else(fresh)
    }

    /// A random edge from `u` to a vertex that it faces.
    fn at(&mut self, u: Vertex, role: Role) -> Option<Edge> {
        let facing = self.facing(role);
        (0..TRIES).find_map(|_| self.random(facing).and_then(|v| self.free(u, v)))
    }

    fn random(&mut self, role: Role) -> Option<Vertex> {
        self.memory.deck.draw(role, self.view, self.roles, self.rng)
    }

    /// A free edge at `u`, among a few from a random place on, or among all that a stored board has there.
    fn any_at(&mut self, u: Vertex) -> Option<Edge> {
        let (board, n) = (&self.view.game.board, self.view.position.vertices());
        if let Graph::Stored(board) = board {
            return board.neighbours(u).iter().find_map(|&v| self.free(u, v));
        }
        let start = self.below(n)?;
        (start..start + n.min(TRIES.pow(3))).find_map(|v| self.free(u, (v % n) as Vertex))
    }

    /// The dirtiest few in `role`.
    fn first(&self, role: Role) -> impl Iterator<Item = Vertex> + use<'a> {
        let roles = self.roles;
        (0..self.counts[role as usize].min(TRIES)).map(move |rank| roles.ranked(role, rank))
    }

    /// The cleanest few in `role`.
    fn last(&self, role: Role) -> impl Iterator<Item = Vertex> + use<'a> {
        let roles = self.roles;
        (0..self.counts[role as usize]).rev().take(TRIES).map(move |rank| roles.ranked(role, rank))
    }

    #[inline]
    fn free(&self, u: Vertex, v: Vertex) -> Option<Edge> {
        Some(Edge::new(u, v)).filter(|&edge| self.view.game.is_free(self.view.position, edge))
    }

    fn below(&mut self, end: usize) -> Option<usize> {
        (end > 0).then(|| self.rng.random_range(0..end as u32) as usize)
    }
}
