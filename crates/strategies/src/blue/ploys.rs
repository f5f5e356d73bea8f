//! Blue's ploys, each a bounded amount of work on Red's plans.
//!
//! A new ploy is a variant before [`Ploy::Medley`], a row of [`PLOYS`] and an arm of [`Raid::by`]. The catalogue
//! and `medley` then have it.

use posgame_game::{Role, View};
use posgame_graphs::{Chain, Edge, Vertex};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::ring::mates::Mates;
use crate::ring::outlook::Outlook;
use crate::ring::{HOT_DEGREE, Stance};
use crate::table::Table;

/// The vertices that a ploy looks at before it gives way.
const TRIES: usize = 24;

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
    Break,
    LateBreak,
    Cunning,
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
    (Ploy::Break, "break", "takes both options of a vertex that lies ahead of Red, and steers her into it"),
    (Ploy::LateBreak, "late-break", "races, then does the same among Red's last vertices"),
    (Ploy::Cunning, "cunning", "leaves Red's last vertices alone, then blocks by a search of the ledger"),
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
    /// With this many exposed vertices she stops lurking, and minds her own finish.
    lurks_until: usize,
    cluster: Vec<Vertex>,
    /// The vertex that she means to strand, and her edges at it that are still to come.
    victim: Option<(Vertex, Vec<Vertex>)>,
}

impl Memory {
    pub fn new(rng: &mut Pcg64Mcg) -> Self {
        Self {
            lurks_until: rng.random_range(10..=100u32) as usize,
            late: rng.random_range(2..=12u32) as usize,
            cluster: Vec::new(),
            victim: None,
        }
    }
}

/// One move of Blue.
pub struct Raid<'a> {
    pub view: &'a View<'a>,
    /// From Blue's side.
    pub table: Table<'a>,
    /// From Red's side.
    pub red: Stance<'a>,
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
            Ploy::LateThrift | Ploy::Burst | Ploy::LateBreak if !late => self.lurk(),
            Ploy::Thrift | Ploy::LateThrift => self.thrifty().or_else(|| self.cut()),
            Ploy::Burst => self.among_last().next().or_else(|| self.wanted()),
            Ploy::Cluster => self.cluster(),
            Ploy::Spoil => self.finisher().or_else(|| self.spoil()),
            Ploy::Flood => self.finisher().or_else(|| self.flood()).or_else(|| self.lurk()),
            Ploy::Break | Ploy::LateBreak => self.strand(),
            Ploy::Cunning => {
                let block = Outlook::new(self.red).and_then(|outlook| outlook.worst());
                block.map(Edge::from).or_else(|| self.cut()).or_else(|| self.lurk())
            }
        }
    }

    /// Red's next edge, once she has at most two vertices left in her board.
    fn finisher(&self) -> Option<Edge> {
        (self.view.opponent?.roles()?.count(Role::Unused) <= 2).then(|| self.wanted())?
    }

    fn board(&self, role: Role) -> Vec<Vertex> {
        let Some(roles) = self.view.opponent.and_then(|red| red.roles()) else { return Vec::new() };
        (0..roles.count(role).min(TRIES)).map(|rank| roles.ranked(role, rank)).collect()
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

    /// The exposed vertex that Red means to cover `rank` places before her last, or a guess at it.
    fn agenda(&self, rank: usize) -> Option<Vertex> {
        let shown = self.view.opponent.and_then(|red| match red.roles() {
            Some(roles) => (rank < roles.count(Role::Unused)).then(|| roles.ranked(Role::Unused, rank)),
            None => red.agenda(rank),
        });
        shown
            .or_else(|| self.red.mates.exposed().get(rank).copied())
            .filter(|&v| self.red.mates.is_exposed(v))
    }

    fn among_last(&self) -> impl Iterator<Item = Edge> + use<'a> {
        pairs(self.table, (0..TRIES).filter_map(|rank| self.agenda(rank)).collect())
    }

    fn thrifty(&self) -> Option<Edge> {
        let gains = |edge: &Edge| self.red.he_gains(edge.ends()[0], edge.ends()[1]);
        self.wanted().filter(gains).or_else(|| self.among_last().find(gains))
    }

    /// Cuts an augmenting path of length 3 between Red's very last vertices, if that wastes nothing.
    fn cut(&self) -> Option<Edge> {
        let reds = self.red.mates;
        let leads_on = |u, x| reds.mate(x).is_some_and(|y| reds.partners(self.table, y).any(|v| v != u));
        Some(reds.exposed()).filter(|exposed| exposed.len() <= 5)?.iter().find_map(|&u| {
            let mut free = self.table.free_at(u).take(TRIES * TRIES);
            Some(Edge::new(u, free.find(|&x| self.red.he_gains(u, x) && leads_on(u, x))?))
        })
    }

    /// Races on vertices that Red has covered, so that her last ones stay open to blocks that waste nothing.
    fn lurk(&self) -> Option<Edge> {
        if self.mates.exposed().len() <= self.memory.lurks_until.min(self.view.position.vertices() / 2) {
            return None;
        }
        let covered = |v: &Vertex| !self.red.mates.is_exposed(*v);
        let newest = self.view.position.claims().iter().rev().take(TRIES).flat_map(|edge| edge.ends());
        let open: Vec<Vertex> = newest.filter(|v| self.mates.is_exposed(*v) && covered(v)).collect();
        let edge_at =
            |&u: &Vertex| Some(Edge::new(u, self.mates.partners(self.table, u).take(TRIES).find(covered)?));
        let next = open.first().and_then(|&u| Some(Edge::new(u, self.mates.partners(self.table, u).next()?)));
        pairs(self.table, open.clone()).next().or_else(|| open.iter().find_map(edge_at)).or(next)
    }

    /// A rank on Red's agenda, of any order of size.
    fn draw_rank(&mut self) -> usize {
        let most = self.red.mates.exposed().len().max(2) as u32;
        let below = most.min(2 << self.rng.random_range(0..=most.ilog2()));
        self.rng.random_range(0..below) as usize
    }

    /// Takes the edges from a victim to the vertices that follow it, and then the edge that would cover it.
    fn strand(&mut self) -> Option<Edge> {
        let (table, reds) = (self.table, self.red.mates);
        if self
            .memory
            .victim
            .as_ref()
            .is_none_or(|&(v, _)| !reds.is_exposed(v) || table.own(v).len() >= HOT_DEGREE)
        {
            let ahead = self.rng.random_range(4..=TRIES as u32) as usize;
            let rank =
                if self.rng.random() { self.draw_rank() } else { reds.exposed().len().saturating_sub(ahead) };
            let followers = (rank.saturating_sub(TRIES)..rank).rev().filter_map(|rank| self.agenda(rank));
            let victim = self.agenda(rank)?;
            let options = followers.filter(|&w| table.free(victim, w)).take(3).collect();
            self.memory.victim = Some((victim, options));
        }
        let (victim, options) = self.memory.victim.as_ref()?;
        let option = options.iter().find(|&&w| reds.is_exposed(w) && table.free(*victim, w));
        let steer = self.wanted().filter(|edge| edge.touches(*victim));
        steer.or(option.map(|&w| Edge::new(*victim, w)))
    }

    fn cluster(&mut self) -> Option<Edge> {
        let (table, reds) = (self.table, self.red.mates);
        let open = |&v: &Vertex| reds.is_exposed(v) && table.own(v).len() + 1 < HOT_DEGREE;
        self.memory.cluster.retain(open);
        let start = self.draw_rank();
        for rank in start..start + TRIES {
            if let Some(edge) = pairs(table, self.memory.cluster.clone()).next() {
                return Some(edge);
            }
            if self.memory.cluster.len() == TRIES {
                self.memory.cluster.remove(0);
            }
            let recruit = self.agenda(rank).filter(|v| open(v) && !self.memory.cluster.contains(v));
            self.memory.cluster.extend(recruit);
        }
        None
    }
}

/// The free edges among `vertices`, those among the first ones first.
pub fn pairs(table: Table, vertices: Vec<Vertex>) -> impl Iterator<Item = Edge> {
    let places = (0..vertices.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    places
        .map(move |ends| ends.map(|at| vertices[at]))
        .filter(move |&[u, v]| table.free(u, v))
        .map(Edge::from)
}
