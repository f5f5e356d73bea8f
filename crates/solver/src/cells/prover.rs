//! The second pass, which writes down why a claim holds. It asks the search for the prover's moves.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use posgame_game::Side;
use posgame_proof::{Claim, Entry, Lemma, Link, Step, View};

use super::group::Labels;
use super::portfolio::Held;
use super::reduce::Survey;
use super::search::{Search, is_endless, regular, solo};
use super::table::Key;
use crate::backtrack::Demand;
use crate::cache::Cache;
use crate::family::heaviest;
use crate::node::Node;
use crate::prover::Unproved;
use crate::word::Word;

/// The steps allowed for finding a forcing line.
const STEPS: u32 = 2_000;

/// A lemma that has been written.
#[derive(Clone)]
struct Known<W> {
    number: usize,
    /// Its zone, under the labels of its key.
    zone: W,
    /// The label of each of its cells.
    labels: Box<[u8]>,
}

/// A link or a step, and the free cells that the prover's sets rely on.
type Zoned<T, W> = Result<(T, W), Unproved>;

pub(super) struct Prover<'a, W> {
    search: Search<'a, W>,
    claim: Claim,
    out: &'a mut dyn Write,
    /// One that is forgotten is proved again.
    lemmas: Cache<Key<W>, Known<W>>,
    count: usize,
}

impl<'a, W: Word> Prover<'a, W> {
    /// Writes the part of a proof for `claim`, which must be true at `root`. Its own table takes up to `bytes`.
    pub fn write(
        search: Search<'a, W>,
        root: &Node<W>,
        claim: Claim,
        bytes: usize,
        out: &'a mut dyn Write,
    ) -> Result<(), Unproved> {
        Entry::Begin(claim.horizon).write(out)?;
        let mut prover = Self { search, claim, out, lemmas: Cache::new(bytes, 1), count: 0 };
        let (link, _) = prover.prove(root, !W::EMPTY)?;
        Ok(Entry::End(link).write(prover.out)?)
    }

    /// A link to a lemma that covers `node`. `fresh` has the cells claimed since the last survey.
    fn prove(&mut self, node: &Node<W>, fresh: W) -> Zoned<Link, W> {
        self.search.budget.spend()?;
        let (node, mark) = (&regular(node), self.search.stack.mark());
        let proved = if let Some((step, zone)) = self.evident(node) {
            self.recall(node, (Labels::SAME, node.layers()), |_| Ok((step, zone)))
        } else {
            let mut pairs = Vec::new();
            let survey = self.search.survey(node, fresh, |pair| pairs.push(pair.map(|cell| cell as u8)));
            if pairs.is_empty() || self.claim.wins {
                let labels = self.search.relabel(&survey);
                self.recall(&survey.node, labels, |this| this.step(&survey))
            } else {
                self.recall(node, (Labels::SAME, node.layers()), |this| {
                    this.split(pairs, &[survey.node], W::EMPTY)
                })
            }
        };
        self.search.stack.release(mark);
        proved
    }

    /// A link to the lemma for `node`, which is written with the given `step` unless it is known under these labels.
    fn recall(
        &mut self,
        node: &Node<W>,
        (labels, layers): (Labels, [W; 2]),
        step: impl FnOnce(&mut Self) -> Zoned<Step, W>,
    ) -> Zoned<Link, W> {
        let (key, cells) =
            (Key::new(node, layers, node.plies.len()), (0..self.search.game.cells).map(|cell| cell as u8));
        if let Some(known) = self.lemmas.find(&key, |known| Some(known.clone())) {
            let images = Vec::from_iter(known.labels.iter().map(|&label| labels.cell(label)));
            let symmetry = if images.iter().copied().eq(cells) { Vec::new() } else { images };
            return Ok((Link { lemma: known.number, symmetry }, labels.back(known.zone)));
        }
        let (step, zone) = step(self)?;
        let view =
            |side: Side, open: W| View { owned: node.families[side].owned.widen(), open: open.widen() };
        let side = self.claim.prover();
        let (prover, opponent) = (view(side, zone), view(!side, node.families[!side].free));
        Entry::Lemma(Lemma { left: node.plies.len() as u16, prover, opponent }, step).write(self.out)?;
        self.search.budget.watch.as_ref().map(|watch| watch.lemmas.fetch_add(1, Relaxed));
        let known = Known {
            number: self.count,
            zone: labels.forth(zone),
            labels: cells.map(|cell| labels.label(cell)).collect(),
        };
        self.lemmas.insert(key, known, self.search.game.cells);
        self.count += 1;
        Ok((Link { lemma: self.count - 1, symmetry: Vec::new() }, zone))
    }

    /// The step for `node`, if one glance gives it.
    fn evident(&self, node: &Node<W>) -> Option<(Step, W)> {
        let (prover, hers) = (self.claim.prover(), node.families[node.attacker]);
        let moves = node.plies.first() == Some(&prover);
        if let Some(set) =
            self.search.completion(node.families[prover], if moves { node.turns()[0] } else { 0 })
        {
            Some((Step::Complete, set))
        } else if hers.free.is_empty() {
            Some((Step::Pairing(Vec::new()), W::EMPTY))
        } else {
            let threshold = if node.plies[0] == node.attacker { 0.5 } else { 1.0 };
            (node.unbiased && self.search.stack.potential(hers) < threshold)
                .then_some((Step::Potential, W::EMPTY))
        }
    }

    /// Takes the same shortcuts as the search, so that the table has the answers.
    fn step(&mut self, survey: &Survey<W>) -> Zoned<Step, W> {
        let node = &survey.node;
        let threat = self.search.completion(node.families[!node.plies[0]], node.turns()[1]);
        if node.plies[0] == self.claim.prover() {
            return self.choose(node, threat);
        }
        if !self.claim.wins && node.unbiased && threat.is_none() {
            let parts = if node.is_solo() { self.search.components(node) } else { Vec::new() };
            if !parts.is_empty() {
                return self.split(Vec::new(), &parts, W::EMPTY);
            }
            if let Some(pair @ [cell, mate]) = survey.gift.filter(|_| is_endless(node)) {
                // No ply passes, so the gift may bring sets back into reach.
                let (mut given, Search { stack, game, .. }) = (*node, &mut self.search);
                let Demand { owned, free, claims } =
                    node.families[node.attacker].demand(node.claims[node.attacker]);
                let demand = Demand {
                    owned: owned | W::single(cell),
                    free: free & !W::of([cell, mate]),
                    claims: claims.min(game.cells),
                };
                given.families[node.attacker] = stack.load(&game.sets[node.attacker], demand, |set| set);
                given.families[!node.attacker] = stack.block(node.families[!node.attacker], cell);
                return self.split(vec![pair.map(|cell| cell as u8)], &[given], !W::EMPTY);
            }
            let hers = node.families[node.attacker];
            if self.search.pairs_off(hers) {
                return Ok((Step::Pairing(self.search.pairing.pairs(hers.free)), W::EMPTY));
            }
        }
        self.replies(survey, threat)
    }

    /// The prover's move.
    fn choose(&mut self, node: &Node<W>, threat: Option<W>) -> Zoned<Step, W> {
        let (search, played) = (&mut self.search, self.claim.horizon - node.plies.len());
        let cell = if let Some(threat) = threat.filter(|threat| threat.len() == 1) {
            Some(threat.first())
        } else {
            if node.unbiased
                && let Some(zone) = search.forcing.find(&search.stack, node, STEPS, search.budget)?
            {
                let line = search.forcing.line.iter().rev().copied().collect();
                return Ok((Step::Forcing(line), zone & node.families[node.plies[0]].free));
            }
            let held = &mut Held::default();
            if !self.claim.wins && !node.is_solo() && search.settle(&solo(node), played, held)?.win.is_none()
            {
                return self.prove(&solo(node), W::EMPTY).map(|(link, zone)| (Step::Reference(link), zone));
            }
            search.settle(node, played, held)?.decisive.map(usize::from)
        };
        let child = node.after(cell, &mut self.search.stack);
        let (link, zone) = self.prove(&child, W::of(cell))?;
        let used = W::of(cell) & node.families[self.claim.prover()].free;
        Ok((Step::Move(cell.map(|cell| cell as u8), link), zone | used))
    }

    /// The opponent's claims, but for those that are dominated or lie outside `threat` or a zone.
    fn replies(&mut self, survey: &Survey<W>, threat: Option<W>) -> Zoned<Step, W> {
        let Survey { node, weights, moves, .. } = survey;
        let (mut untried, mut whole) = (threat.unwrap_or(node.free()), threat.unwrap_or(W::EMPTY));
        let (mut replies, mark) = (Vec::new(), self.search.stack.mark());
        while let Some(cell) = heaviest(weights, untried & *moves).or_else(|| heaviest(weights, untried)) {
            let child = node.after(Some(cell), &mut self.search.stack);
            let (link, zone) = self.prove(&child, W::single(cell))?;
            self.search.stack.release(mark);
            replies.push((cell as u8, link));
            whole |= zone;
            let lacks = Side::BOTH.into_iter().flat_map(|side| self.search.lacks(node.families[side]));
            let undominated = lacks.filter(|lack| !lack.has(cell)).fold(W::EMPTY, |all, lack| all | lack);
            untried &= (zone | node.families[node.plies[0]].free) & undominated;
        }
        Ok((Step::Replies { threat: threat.map(W::widen), replies }, whole))
    }

    fn split(&mut self, pairs: Vec<[u8; 2]>, nodes: &[Node<W>], fresh: W) -> Zoned<Step, W> {
        let (mut parts, mut whole) = (Vec::new(), W::EMPTY);
        for node in nodes {
            let (link, zone) = self.prove(node, fresh)?;
            parts.push(link);
            whole |= zone;
        }
        Ok((Step::Split { pairs, parts }, whole))
    }
}
