//! Blue's ploys, each a bounded amount of work on Red's plans.
//!
//! A new ploy is a variant before [`Ploy::Medley`], a row of [`PLOYS`] and an arm of [`Raid::by`]. The catalogue
//! and `medley` then have it.

use posgame_game::{Role, Roles, View};
use posgame_graphs::{Chain, Edge, Vertex};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::ring::Table;
use crate::ring::mates::Mates;

/// The vertices that a ploy looks at before it gives way.
const TRIES: usize = 24;
/// A cluster keeps her degrees below the one at which Red would cover a vertex out of turn.
const CLUSTER_DEGREE: usize = 7;

/// A way to hinder Red. When it has no move, Blue races.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ploy {
    Race,
    Thrift,
    LateThrift,
    Burst,
    Cluster,
    Spoil,
    Flood,
    Medley,
}

/// The ploys, with their names and summaries.
pub const PLOYS: &[(Ploy, &str, &str)] = &[
    (Ploy::Race, "race", "builds her own winning set, and takes Red's last edge"),
    (Ploy::Thrift, "thrift", "takes Red's next edge when that wastes no move, and races otherwise"),
    (Ploy::LateThrift, "late-thrift", "races on Red's covered vertices, then blocks without wasting a move"),
    (Ploy::Burst, "burst", "races, then takes the edges among Red's last vertices"),
    (Ploy::Cluster, "cluster", "builds dense spots, with degrees just too low to draw Red there"),
    (Ploy::Spoil, "spoil", "fills a chain's next or last board with disjoint edges, then makes it dangerous"),
    (
        Ploy::Flood,
        "flood",
        "takes the edges from Red's last vertices in a board of a chain to the next ports",
    ),
    (Ploy::Medley, "medley", "switches at random among the racers and the plain opponents"),
];

impl Ploy {
    /// The ploy with this name.
    pub fn named(name: &str) -> Option<Self> {
        PLOYS.iter().find(|row| row.1 == name).map(|row| row.0)
    }
}

/// What the ploys remember between moves.
#[derive(Clone)]
pub struct Memory {
    /// The late ploys strike once Red needs no more edges than this.
    late: usize,
    cluster: Vec<Vertex>,
}

impl Memory {
    pub fn new(rng: &mut Pcg64Mcg) -> Self {
        Self { late: rng.random_range(2..=12u32) as usize, cluster: Vec::new() }
    }
}

/// One move of Blue.
pub struct Raid<'a> {
    pub view: &'a View<'a>,
    /// From Blue's side.
    pub table: Table<'a>,
    /// Red's roles.
    pub roles: &'a dyn Roles,
    /// Blue's matching.
    pub mates: &'a Mates,
    pub memory: &'a mut Memory,
    pub rng: &'a mut Pcg64Mcg,
}

impl<'a> Raid<'a> {
    /// The edge that `ploy` takes, if it has one.
    pub fn by(&mut self, ploy: Ploy) -> Option<Edge> {
        let late =
            self.view.position.count(!self.table.side) + self.memory.late >= self.view.game.least_claims();
        match ploy {
            Ploy::Race | Ploy::Medley => None,
            Ploy::LateThrift | Ploy::Burst if !late => self.lurk(),
            Ploy::Thrift | Ploy::LateThrift => {
                let gains = |edge: &Edge| edge.ends().iter().all(|&v| self.mates.is_exposed(v));
                self.wanted().filter(gains).or_else(|| self.among_needed().find(gains))
            }
            Ploy::Burst => self.among_needed().next().or_else(|| self.wanted()),
            Ploy::Cluster => self.cluster(),
            Ploy::Spoil => self.finisher().or_else(|| self.spoil()),
            Ploy::Flood => self.finisher().or_else(|| self.flood()).or_else(|| self.lurk()),
        }
    }

    /// Red's next edge, once she has at most two vertices left in her board.
    fn finisher(&self) -> Option<Edge> {
        (self.roles.count(Role::Unused) <= 2).then(|| self.wanted())?
    }

    fn board(&self, role: Role) -> Vec<Vertex> {
        (0..self.roles.count(role).min(TRIES)).map(|rank| self.roles.ranked(role, rank)).collect()
    }

    fn spoil(&mut self) -> Option<Edge> {
        let role = if self.rng.random_ratio(1, 4) { Role::Anchor } else { Role::Holder };
        let (table, mut board) = (self.table, self.board(role));
        board.shuffle(self.rng);
        let clean =
            board.iter().copied().filter(|&u| !board.iter().any(|v| table.own(u).contains(v))).collect();
        let disjoint =
            pairs(table, clean).next().filter(|_| !self.rng.random_ratio(1, self.memory.late as u32));
        disjoint.or_else(|| pairs(table, board).next())
    }

    fn flood(&mut self) -> Option<Edge> {
        let (exposed, ports) = (self.board(Role::Unused), self.board(Role::Holder));
        let links = exposed
            .iter()
            .rev()
            .take(2)
            .flat_map(|&u| ports.iter().take(Chain::PORTS).map(move |&port| [u, port]));
        links
            .filter(|&[u, port]| self.table.free(u, port))
            .map(Edge::from)
            .choose(self.rng)
            .filter(|_| exposed.len() <= self.memory.late)
    }

    fn wanted(&self) -> Option<Edge> {
        self.view.opponent?.wanted(self.view.position)
    }

    /// A few of the vertices that Red still needs, the dirtiest first.
    fn needed(&self) -> impl Iterator<Item = Vertex> + Clone + use<'a> {
        let roles = self.roles;
        let of = move |role| (0..roles.count(role).min(TRIES)).map(move |rank| roles.ranked(role, rank));
        of(Role::Open).chain(of(Role::Unused))
    }

    fn among_needed(&self) -> impl Iterator<Item = Edge> + use<'a> {
        pairs(self.table, self.needed().collect())
    }

    /// Races on vertices that Red has covered, so that her last ones stay open to blocks that waste nothing.
    fn lurk(&self) -> Option<Edge> {
        let covered = |v: &Vertex| !self.table.turned().own(*v).is_empty();
        let newest = self.view.position.claims().iter().rev().take(TRIES).flat_map(|edge| edge.ends());
        let mut open = newest.filter(|v| self.mates.is_exposed(*v) && covered(v));
        let partner = |u| self.mates.partners(self.table, u).take(TRIES).find(covered);
        open.clone()
            .find_map(|u| Some(Edge::new(u, open.clone().find(|&v| self.table.free(u, v))?)))
            .or_else(|| open.find_map(|u| Some(Edge::new(u, partner(u)?))))
    }

    fn cluster(&mut self) -> Option<Edge> {
        let (table, roles) = (self.table, self.roles);
        let open = |&v: &Vertex| roles.role(v).is_some() && table.own(v).len() < CLUSTER_DEGREE;
        self.memory.cluster.retain(open);
        let count = roles.count(Role::Unused) as u32;
        for _ in 0..TRIES.min(count as usize) {
            if let Some(edge) = pairs(table, self.memory.cluster.clone()).next() {
                return Some(edge);
            }
            if self.memory.cluster.len() == TRIES {
                self.memory.cluster.remove(0);
            }
            let v = roles.ranked(Role::Unused, self.rng.random_range(0..count) as usize);
            self.memory.cluster.extend(Some(v).filter(|v| open(v) && !self.memory.cluster.contains(v)));
        }
        None
    }
}

/// The free edges among `vertices`, those among the first ones first.
fn pairs(table: Table, vertices: Vec<Vertex>) -> impl Iterator<Item = Edge> {
    let places = (0..vertices.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    places
        .map(move |ends| ends.map(|at| vertices[at]))
        .filter(move |&[u, v]| table.free(u, v))
        .map(Edge::from)
}
