//! A perfect matching of any board, in the strong game and in the weak one: `ring` and `greedy`.
//!
//! Both are heuristics, and differ only in how they match the bulk of the vertices. Both try to keep the
//! *ledger*: never to have wasted more moves than the opponent, for then she finishes first.

pub(crate) mod brink;
mod exact;
pub(crate) mod mates;
pub(crate) mod outlook;
pub(crate) mod peel;
pub(crate) mod repair;
pub(crate) mod walk;

use posgame_game::{Case, Game, Roles, Side, Witness};
use posgame_graphs::{Edge, Ring, Vertex};

use brink::Brink;
use mates::Mates;
use outlook::{LAST, Outlook};
use peel::{Peel, counted};
use repair::Repair;
use walk::Walk;

use crate::strategy::{Choice, Claim, Flow, MORE, Offer, Seat, Strategy, cases, claim};
use crate::table::Table;

cases! { "matching":
    WIN = "win", "completes her matching";
    BLOCK = "block", "takes the edge that would finish the opponent";
    HOT = "hot vertex", "matches a vertex on which the opponent is piling edges";
    LOOK_AHEAD = "look ahead", "matches two of the last vertices, by a search of the ledger";
    EXACT = "exact finish", "starts a forced win that the solver found on a few vertices";
    LEAST = "fewest options", "matches the vertex with fewest free edges to exposed vertices";
    FIRST_FIT = "first fit", "matches two vertices, while too many are exposed to count their edges";
}

/// A vertex is *hot* from this many of his edges on, or sooner if he has half of its edges.
pub const HOT_DEGREE: usize = 8;
/// From this slack on she stops counting his waste, which never falls.
const RICH: i32 = 64;
/// A repair that is under way turns to a bare vertex once that has only so many edges left.
const LAST_ROOM: usize = 3;

/// Her matching, and what she knows of the ledger.
#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub table: Table<'a>,
    pub mates: &'a Mates,
    /// His matching, unless his waste does not matter.
    pub rival: Option<&'a Mates>,
    /// The moves that she may waste without falling behind.
    pub slack: i32,
}

impl<'a> Stance<'a> {
    /// Reads the slack from the two matchings.
    #[inline]
    pub fn new(table: Table<'a>, mates: &'a Mates, rival: Option<&'a Mates>) -> Self {
        let slack =
            rival.map_or(RICH, |rival| rival.waste(table.turned()) as i32 - mates.waste(table) as i32);
        Self { table, mates, rival, slack }
    }

    /// The root of `v` in his alternating trees, if it is loose for him.
    fn his_root(self, v: Vertex) -> Option<Vertex> {
        self.rival?.root(self.table.turned(), v)
    }

    /// Whether he can claim `uv` without waste.
    pub fn he_gains(self, u: Vertex, v: Vertex) -> bool {
        self.his_root(u).is_some_and(|root| self.his_root(v).is_some_and(|other| other != root))
    }

    /// REPAIR, at her last vertices, or else at the trees that she has begun, or else at a stranded vertex.
    pub fn repair(
        self,
        outlook: Option<&Outlook>,
        trap: Option<Vertex>,
    ) -> Option<([Vertex; 2], &'static Case)> {
        let at = |roots: &[Vertex]| Repair::new(self, roots, outlook, trap).choose();
        if self.mates.exposed().len() <= LAST {
            return at(self.mates.exposed());
        }
        let waiting = self.mates.stranded().iter().rev().take(LAST).copied();
        let begun: Vec<Vertex> = self.mates.rooted().rev().take(LAST).collect();
        let neediest = waiting.clone().min_by_key(|&v| (Some(v) == trap, self.table.room(v)));
        at(&begun).or_else(|| at(neediest.as_slice())).or_else(|| at(&waiting.collect::<Vec<_>>()))
    }
}

/// How the bulk of the vertices is matched. Each way hands over to the next.
#[derive(Clone)]
enum Bulk {
    Walk(Walk),
    /// Her next edge, until this many vertices are exposed.
    FirstFit(Option<[Vertex; 2]>, usize),
    Peel(Box<Peel>),
}

/// The ring strategy if it is given a ring, and the greedy one otherwise.
#[derive(Clone)]
pub struct Matcher {
    game: Game,
    mates: Mates,
    rival: Option<Mates>,
    /// Her own, and in a strong game his.
    brinks: (Brink, Option<Brink>),
    /// A last edge of either side.
    forced: Option<(Edge, &'static Case)>,
    /// An exposed vertex with an edge of his, which she keeps for the end: his further edges there are waste.
    trap: Option<Vertex>,
    /// The hot vertices. Some may have been covered.
    hot: Vec<Vertex>,
    bulk: Bulk,
}

impl Matcher {
    /// Before the first ply.
    pub fn new(game: &Game, side: Side, ring: Option<Ring>) -> Self {
        let (n, races) = (game.board.vertices(), game.rules.builds(!side));
        let mut matcher = Self {
            game: game.clone(),
            mates: Mates::new(&game.board),
            rival: races.then(|| Mates::new(&game.board)),
            brinks: (Brink::new(n), races.then(|| Brink::new(n))),
            forced: None,
            trap: None,
            hot: Vec::new(),
            bulk: Bulk::FirstFit(None, counted(&game.board)),
        };
        match ring {
            Some(ring) => matcher.bulk = Bulk::Walk(Walk::new(ring)),
            None => matcher.prepare(Seat { position: &game.start(), side }),
        }
        matcher
    }

    /// Brings the plans up to date after a claim.
    #[inline]
    fn prepare(&mut self, seat: Seat) {
        let (table, mates) = (Table::new(&self.game, seat), &mut self.mates);
        if let Bulk::Walk(walk) = &mut self.bulk
            && !walk.advance(table, mates)
        {
            self.bulk = Bulk::FirstFit(None, counted(&self.game.board));
        }
        match &mut self.bulk {
            Bulk::FirstFit(Some([u, v]), _)
                if mates.is_exposed(*u) && mates.is_exposed(*v) && table.free(*u, *v) => {}
            Bulk::FirstFit(next, until) if mates.exposed().len() > *until => *next = mates.direct(table),
            Bulk::FirstFit(..) if mates.exposed().len() > LAST => {
                let mut peel = Peel::new(table, mates);
                self.trap.inspect(|&trap| peel.set_trap(table, mates, trap, true));
                self.bulk = Bulk::Peel(Box::new(peel));
            }
            _ => {}
        }
        self.hot.retain(|&v| mates.is_exposed(v));
        let (own, his) = &mut self.brinks;
        let block = || Some((his.as_mut()?.finishing(table.turned())?, &BLOCK));
        self.forced = own.finishing(table).map(|edge| (edge, &WIN)).or_else(block);
    }

    /// Looks for a better trap at his `edge`.
    fn retrap(&mut self, seat: Seat, edge: Edge) {
        let (table, mates) = (Table::new(&self.game, seat), &mut self.mates);
        match &mut self.bulk {
            Bulk::Walk(walk) if self.trap.is_none() => self.trap = walk.aim(table, mates, edge),
            Bulk::Peel(peel) => {
                let ends = edge.ends().into_iter().filter(|&v| mates.is_exposed(v) && !is_hot(table, v));
                let Some(best) = ends.chain(self.trap).max_by_key(|&v| peel.key(v)) else { return };
                if Some(best) != self.trap {
                    self.trap.replace(best).inspect(|&old| peel.set_trap(table, mates, old, false));
                    peel.set_trap(table, mates, best, true);
                }
            }
            _ => {}
        }
    }

    /// Covers the hottest vertex at once if she can, and starts on it if she can afford to.
    fn cool(&self, stance: Stance, offer: &mut Offer) -> Flow {
        let table = stance.table;
        let Some(&hot) = self.hot.iter().min_by_key(|&&v| table.room(v)) else { return MORE };
        let partners = self.mates.partners(table, hot).take(HOT_DEGREE);
        let need = |&v: &Vertex| match &self.bulk {
            Bulk::Peel(peel) => (Some(v) == self.trap, peel.key(v) as usize),
            _ => (Some(v) == self.trap, table.room(v)),
        };
        offer.edges(&HOT, hot, partners.min_by_key(need))?;
        offer.settle()?;
        if stance.slack > 1 || table.room(hot) <= LAST_ROOM {
            propose(offer, Repair::new(stance, &[hot], None, self.trap).choose())?;
        }
        MORE
    }

    fn finish(&self, stance: Stance, outlook: &Outlook, offer: &mut Offer) -> Flow {
        let table = stance.table;
        let bare = self.mates.exposed().iter().filter(|&&v| table.own(v).is_empty() && table.blocks(v) > 0);
        if let Some(&v) = bare.min_by_key(|&&v| table.room(v)).filter(|&&v| table.room(v) <= LAST_ROOM) {
            propose(offer, Repair::new(stance, &[v], Some(outlook), None).choose())?;
        }
        if self.mates.rooted().next().is_none() {
            propose(offer, outlook.best().map(|(edge, _)| (edge, &LOOK_AHEAD)))?;
        }
        propose(offer, exact::forced_win(stance).map(|edge| (edge, &EXACT)))?;
        propose(offer, stance.repair(Some(outlook), None))
    }
}

/// Offers the one move of a step, if it has one, and then ends the listing.
#[inline]
fn propose(offer: &mut Offer, found: Option<([Vertex; 2], &'static Case)>) -> Flow {
    found.map_or(MORE, |([u, v], case)| offer.edge(case, u, v))?;
    offer.settle()
}

#[inline]
fn is_hot(table: Table, v: Vertex) -> bool {
    table.blocks(v) >= HOT_DEGREE.min(table.room(v))
}

impl Strategy for Matcher {
    fn choices(&self, seat: Seat, offer: &mut Offer) -> Flow {
        let table = Table::new(&self.game, seat);
        let stance = Stance::new(table, &self.mates, self.rival.as_ref());
        propose(offer, self.forced.map(|(edge, case)| (edge.ends(), case)))?;
        if self.mates.exposed().len() <= LAST {
            Outlook::new(stance).map_or(MORE, |outlook| self.finish(stance, &outlook, offer))?;
            return offer.require(repair::last_resort());
        }
        self.cool(stance, offer)?;
        // A stranded vertex is cheapest to cover while many targets are left.
        let stranded = self.mates.stranded().len();
        if self.mates.rooted().next().is_some() || (stranded > 0 && stance.slack > 2 * stranded as i32) {
            propose(offer, stance.repair(None, self.trap))?;
        }
        match &self.bulk {
            Bulk::Walk(walk) => walk.choices(table, &self.mates, offer)?,
            Bulk::FirstFit(next, _) => propose(offer, next.map(|edge| (edge, &FIRST_FIT)))?,
            Bulk::Peel(peel) => propose(offer, peel.best(table, &self.mates).map(|edge| (edge, &LEAST)))?,
        }
        offer.settle()?;
        propose(offer, stance.repair(None, self.trap))?;
        offer.require(repair::last_resort())
    }

    #[inline]
    fn follow(&mut self, seat: Seat, choice: Choice) {
        let table = Table::new(&self.game, seat);
        self.brinks.0.insert(table, choice.edge());
        for v in self.mates.insert(table, choice.edge()).into_iter().flatten() {
            self.trap = self.trap.filter(|&trap| trap != v);
            if let Bulk::Peel(peel) = &mut self.bulk {
                peel.cover(table, &mut self.mates, v);
            }
        }
        self.prepare(seat);
    }

    #[inline]
    fn observe(&mut self, seat: Seat, edge: Edge) {
        let table = Table::new(&self.game, seat);
        if let Some(brink) = &mut self.brinks.1 {
            brink.insert(table.turned(), edge);
        }
        if let Some(rival) = &mut self.rival
            && rival.insert(table.turned(), edge).is_none()
            && Stance::new(table, &self.mates, Some(rival)).slack >= RICH
        {
            self.rival = None;
        }
        if let Bulk::Peel(peel) = &mut self.bulk {
            peel.block(&mut self.mates, edge);
        }
        for v in edge.ends() {
            if is_hot(table, v) && self.mates.is_exposed(v) && !self.hot.contains(&v) {
                self.hot.push(v);
            }
        }
        self.retrap(seat, edge);
        self.prepare(seat);
    }

    fn witness(&self, _: Seat) -> Option<Witness> {
        self.mates.perfect().map(Witness::Elements)
    }

    fn recount(&self, seat: Seat) -> Claim {
        let table = Table::new(&self.game, seat);
        let is_hers =
            |v| self.mates.mate(v).is_none_or(|w| table.own(v).contains(&w) && self.mates.mate(w) == Some(v));
        claim("M is a matching of her edges", (0..seat.position.vertices() as Vertex).all(is_hers))?;
        let is_alone = |&v: &Vertex| self.mates.partners(table, v).next().is_none();
        claim("stranded vertices have no partner", self.mates.stranded().iter().all(is_alone))?;
        claim(
            "the keys count free edges",
            !matches!(&self.bulk, Bulk::Peel(peel) if !peel.is_sound(table, &self.mates)),
        )
    }

    fn roles(&self) -> Option<&dyn Roles> {
        None
    }

    fn agenda(&self, rank: usize) -> Option<Vertex> {
        let exposed = self.mates.exposed();
        match &self.bulk {
            Bulk::Walk(walk) if exposed.len() > LAST => walk.agenda(rank),
            Bulk::Peel(peel) if exposed.len() > LAST => peel.agenda(rank),
            _ => exposed.get(rank).copied(),
        }
    }
}
