//! The second pass, which writes down why a claim holds. It asks the search for the prover's moves.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use posgame_game::Side;
use posgame_proof::{Claim, Entry, Lemma, Link, Step, View};

use crate::budget::Exhausted;
use crate::family::heaviest;
use crate::node::Node;
use crate::search::Search;
use crate::small_game::SmallGame;
use crate::symmetry::Relabelled;
use crate::table::Table;
use crate::tactics::Refutation;
use crate::word::Word;

/// Why a proof was not finished.
#[derive(Debug, thiserror::Error)]
pub enum Unproved {
    /// A limit ended the work.
    #[error("a limit ended the work")]
    Limit,
    /// The proof could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl From<Exhausted> for Unproved {
    fn from(_: Exhausted) -> Self {
        Self::Limit
    }
}

pub(crate) struct Prover<'a, W> {
    search: Search<'a, W>,
    claim: Claim,
    /// Whether the prover starts by idling.
    idles: bool,
    out: &'a mut dyn Write,
    /// The zone and the number of each lemma. One that is forgotten is proved again.
    lemmas: Table<W, usize>,
    count: usize,
}

impl<'a, W: Word> Prover<'a, W> {
    /// Writes the part of a proof for `claim`, which must be true at `root`. Its own table takes up to `bytes`.
    pub fn write(
        mut search: Search<'a, W>,
        root: &Node<W>,
        claim: Claim,
        bytes: usize,
        out: &'a mut dyn Write,
    ) -> Result<(), Unproved> {
        Entry::Begin(claim.horizon).write(out)?;
        let idles = !claim.wins && search.try_idling(root)?.is_some();
        let labels = search.game.symmetry.identity();
        let mut prover = Self { search, claim, idles, out, lemmas: Table::new(bytes, 1), count: 0 };
        let (link, _) = prover.prove(root, &labels)?;
        Ok(Entry::End(link).write(prover.out)?)
    }

    /// A link to a lemma that covers `node`, for a step written under the labels `frame`, and the lemma's zone.
    fn prove(&mut self, node: &Node<W>, frame: &Relabelled<W>) -> Result<(Link, W), Unproved> {
        self.search.budget.spend()?;
        let SmallGame { board, symmetry, .. } = self.search.game;
        let labels = symmetry.relabel(board, node.layers());
        let key = node.key(labels.layers);
        let (zone, lemma) = match self.lemmas.get(&key) {
            Some(known) => known,
            None => {
                let mark = self.search.stack.mark();
                let (step, zone) = self.step(node, &labels)?;
                self.search.stack.release(mark);
                let widen = |set| labels.forth(board, set).widen();
                let view =
                    |side: Side, open| View { owned: widen(node.families[side].owned), open: widen(open) };
                let side = self.claim.prover();
                let (prover, opponent) = (view(side, zone), view(!side, node.families[!side].free));
                Entry::Lemma(Lemma { left: node.plies.len() as u16, prover, opponent }, step)
                    .write(self.out)?;
                self.search.budget.watch.as_ref().map(|watch| watch.lemmas.fetch_add(1, Relaxed));
                let known = (labels.forth(board, zone), self.count);
                self.lemmas.put(key, known.0, known.1);
                self.count += 1;
                known
            }
        };
        Ok((Link { lemma, symmetry: frame.translation(&labels, board.vertices()) }, labels.back(board, zone)))
    }

    /// The step for `node` under `labels`, and the free elements that the prover's sets rely on.
    fn step(&mut self, node: &Node<W>, labels: &Relabelled<W>) -> Result<(Step, W), Unproved> {
        let (board, prover, [turn, next_turn]) = (&self.search.game.board, self.claim.prover(), node.turns());
        let (moves, name) =
            (node.plies.first() == Some(&prover), |e| labels.forth(board, W::single(e)).first() as u8);
        if let Some(set) = self.search.completion(node, prover, if moves { turn } else { 0 })? {
            return Ok((Step::Complete, set));
        }
        if let Some(refutation) = self.search.refutation(node) {
            let family = node.families[node.attacker];
            let pairs =
                self.search.stack.runs(family).flat_map(|(_, sets)| sets).map(|&set| set & family.free);
            let step = match refutation {
                Refutation::Potential => Step::Potential,
                Refutation::Pairing => {
                    let mut pairs = Vec::from_iter(
                        pairs.map(|pair| [pair, pair.without_first()].map(|e| name(e.first()))),
                    );
                    pairs.sort_unstable();
                    pairs.dedup();
                    Step::Pairing(pairs)
                }
            };
            return Ok((step, W::EMPTY));
        }
        let weights = match self.search.survey(node)? {
            Break(listed) => {
                return self.prove(&listed, labels).map(|(link, zone)| (Step::Reference(link), zone));
            }
            Continue(weights) => weights,
        };
        if moves {
            let idling = if self.idles { self.search.try_idling(node)? } else { None };
            let element = idling.map_or_else(|| self.search.decide(node), Ok)?.decisive;
            let child = node.after(element, &mut self.search.stack);
            let (link, zone) = self.prove(&child, labels)?;
            return Ok((
                Step::Move(element.map(name), link),
                zone | W::of(element) & node.families[prover].free,
            ));
        }
        let threat = if next_turn > 0 { self.search.completion(node, prover, next_turn)? } else { None };
        let (mut untried, mut whole) = (threat.unwrap_or(node.free()), threat.unwrap_or(W::EMPTY));
        let (mut replies, mark) = (Vec::new(), self.search.stack.mark());
        let keys = node.reply_keys(labels.layers);
        while let Some(element) = heaviest(&weights, untried) {
            let known = keys.as_ref().and_then(|key| self.lemmas.win(&key(W::single(name(element).into()))));
            let (link, zone) = if let Some((zone, lemma)) = known {
                (Link { lemma, symmetry: Vec::new() }, labels.back(board, zone))
            } else {
                let child = node.after(Some(element), &mut self.search.stack);
                self.prove(&child, labels)?
            };
            self.search.stack.release(mark);
            replies.push((name(element), link));
            whole |= zone;
            untried &= (zone | node.families[!prover].free) & !W::single(element);
        }
        Ok((Step::Replies { threat: threat.map(|set| labels.forth(board, set).widen()), replies }, whole))
    }
}
