//! The player's answers, written down as a proof.
//!
//! A lemma speaks of a position, so one choice in each class of positions is enough, whoever the player is.

use std::io::{self, Write};

use posgame_game::{Element, Side};
use posgame_graphs::Vertex;
use posgame_proof::{Entry, Lemma, Link, Set, Step, View, numbered};
use posgame_solver::Unproved;
use rustc_hash::FxHashMap;

use super::Refusal;
use super::effort::Clock;
use super::form::{Detail, Labeller};
use super::node::{Node, Ply};
use super::task::Task;

/// A lemma that has been written.
struct Known {
    number: usize,
    zone: Set,
    /// The vertices of its position, in canonical order.
    order: Box<[Vertex]>,
}

pub struct Prover<'a> {
    clock: Clock<'a>,
    /// A claim of any other is a pass.
    elements: Vec<Element>,
    /// The vertices that have an edge.
    names: Vec<Vertex>,
    labeller: Labeller,
    known: FxHashMap<Vec<u8>, Known>,
    memory: usize,
    count: usize,
    out: &'a mut dyn Write,
}

impl<'a> Prover<'a> {
    /// Writes the part which says that the player gets its way from `root`.
    pub fn write(
        root: &Node,
        clock: Clock<'a>,
        memory: usize,
        out: &'a mut dyn Write,
    ) -> Result<(), Unproved> {
        Entry::Begin(root.task.horizon).write(out)?;
        let Task { game, horizon, .. } = root.task;
        let plies = Vec::from_iter(game.schedule.plies().take(horizon));
        let claims = &root.position().claims()[..root.plies().min(horizon)];
        let elements = numbered(game, claims, &plies).ok_or_else(|| io::Error::other(Refusal::NoProof))?;
        let mut names: Vec<Vertex> = elements.iter().flat_map(|element| element.ends()).collect();
        names.sort_unstable();
        names.dedup();
        let (labeller, known) = (Labeller::new(), FxHashMap::default());
        let mut prover = Self { clock, elements, names, labeller, known, memory, count: 0, out };
        let (link, _) = prover.prove(root)?;
        Ok(Entry::End(link).write(prover.out)?)
    }

    /// A link to a lemma that covers `node`, and the free elements that the player's sets rely on.
    fn prove(&mut self, node: &Node) -> Result<(Link, Set), Unproved> {
        self.clock.tick().map_err(|_| Unproved::Limit)?;
        let (game, side, position) = (node.task.game, node.task.side, node.position());
        let racing = node.task.is_racing(position);
        let state = node.mind.state(position).filter(|state| !racing && !state.vertices.is_empty());
        let detail = if state.is_some() { Detail::Own } else { Detail::Whole };
        let form = self.labeller.form(game, position, side, state.unwrap_or_default(), detail);
        let (free, order) = (self.set(node.free()), self.labeller.order(&form));
        if let Some((link, zone)) = self.known.get(&form.key).map(|known| self.cite(known, &order))
            && zone.is_subset(free)
        {
            return Ok((link, zone));
        }
        let (step, zone) = self.step(node, free, |element| form.matters(element))?;
        let view = |side, open| View { owned: self.set(position.claims_of(side)), open };
        let prover = if game.rules.builds(side) { view(side, zone) } else { View::default() };
        let opponent = if racing { view(!side, free) } else { View::default() };
        let left = node.task.horizon.saturating_sub(node.plies()) as u16;
        Entry::Lemma(Lemma { left, prover, opponent }, step).write(self.out)?;

        let number = self.count;
        self.count += 1;
        // A lemma that is forgotten is proved again.
        if let Some(rest) = self.memory.checked_sub(form.key.capacity() + 4 * order.len() + 200) {
            self.memory = rest;
            self.known.insert(form.key, Known { number, zone: prover.open, order: order.into() });
        }
        Ok((Link { lemma: number, symmetry: Vec::new() }, prover.open))
    }

    fn step(
        &mut self,
        node: &Node,
        free: Set,
        matters: impl Fn(Element) -> bool,
    ) -> Result<(Step, Set), Unproved> {
        let side = node.task.side;
        let strayed = |_| io::Error::other("the player did not play as it had when it was verified");
        let goes_on = side == Side::Maker || node.plies() < node.task.horizon && !free.is_empty();
        let Some(mover) = node.mover().filter(|_| goes_on) else {
            let has_set = node.mover().is_none()
                && node.result().map_err(strayed)? == node.task.game.rules.winner(side);
            let step = if has_set && node.task.game.rules.builds(side) {
                Step::Complete
            } else {
                Step::Pairing(Vec::new())
            };
            return Ok((step, Set::EMPTY));
        };
        let after = |prover: &mut Self, ply| {
            let mut child = node.clone();
            child.play(ply).map_err(strayed)?;
            prover.prove(&child)
        };
        if mover == side {
            let ply = node.choices(1).map_err(strayed)?[0];
            let (element, (link, zone)) = (self.number(ply.element()), after(self, ply)?);
            return Ok((
                Step::Move(element.map(|element| element as u8), link),
                zone | Set::from_iter(element),
            ));
        }
        let racing = node.task.is_racing(node.position());
        let (mut untried, mut whole, mut replies) = (free, Set::EMPTY, Vec::new());
        // After a claim that does not matter the player relies on few elements, and only those need a reply.
        while let Some(element) = untried.members().min_by_key(|&element| matters(self.elements[element])) {
            let (link, zone) = after(self, Ply::plain(self.elements[element]))?;
            replies.push((element as u8, link));
            whole |= zone;
            untried &= if racing { free } else { zone } & !Set::single(element);
        }
        Ok((Step::Replies { threat: None, replies }, whole))
    }

    /// The link to `known` from the position whose canonical order is `order`, and its zone there.
    fn cite(&self, known: &Known, order: &[Vertex]) -> (Link, Set) {
        let mut images = vec![0; order.len()];
        known.order.iter().zip(order).for_each(|(&from, &to)| images[from as usize] = to);
        let image = |v: Vertex| images[v as usize];
        let symmetry =
            self.names.iter().map(|&v| self.names.partition_point(|&w| w < image(v)) as u8).collect();
        let zone = known.zone.members().map(|element| self.elements[element].ends().map(image).into());
        (Link { lemma: known.number, symmetry }, self.set(zone))
    }

    fn number(&self, element: Element) -> Option<usize> {
        self.elements.binary_search(&element).ok()
    }

    fn set(&self, elements: impl Iterator<Item = Element>) -> Set {
        elements.filter_map(|element| self.number(element)).collect()
    }
}
