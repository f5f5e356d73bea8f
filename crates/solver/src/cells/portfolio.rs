//! Three searches take turns at one question, as none is best on all games.
//!
//! The whole search finds a defence soonest. Stopping play early finds a quick win with small zones, and a narrow
//! search finds a long win. Each resumes from the table with half as many nodes again.

use super::Verdict;
use super::group::Group;
use super::search::Search;
use crate::budget::Exhausted;
use crate::node::Node;
use crate::word::Word;

/// The nodes of the first attempt, after which the symmetries are sought.
const FIRST: u64 = 200;

/// The longest that the defender is known to hold out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    /// The ply by which the attacker cannot win.
    pub horizon: usize,
    /// His move, if he is to move and a pass would not do.
    pub decisive: Option<u8>,
}

impl<W: Word> Search<'_, W> {
    /// Whether the attacker wins `node`, which comes after so many plies as were `played`. No set may be complete
    /// already. What is put in `held` outlasts a limit.
    pub fn settle(
        &mut self,
        node: &Node<W>,
        played: usize,
        held: &mut Held,
    ) -> Result<Verdict<W>, Exhausted> {
        let ends_turn =
            |&plies: &usize| node.plies[plies - 1] == node.attacker && node.plies[plies] != node.attacker;
        let mut earlier = (1..node.plies.len()).filter(ends_turn).peekable();
        let mut quiet =
            (1..node.claims[node.attacker].min(u8::MAX.into()) as u8).filter(|_| node.unbiased).peekable();
        let mut nodes = FIRST;
        loop {
            if let Some(verdict) = self.attempt(node, played, None, self.budget.spent + nodes)? {
                return Ok(verdict);
            }
            self.game.group.get_or_init(|| Group::new(self.game.cells, &self.game.sets));
            let (mark, end) = (self.stack.mark(), self.budget.spent + nodes / 4);
            while let Some(&plies) = earlier.peek() {
                let sooner = self.stopped(node, plies);
                match self.attempt(&sooner, played, None, end)? {
                    Some(Verdict { win: None, decisive }) => {
                        *held = Held { horizon: played + plies, decisive }
                    }
                    Some(win) => return Ok(win),
                    None => break,
                }
                earlier.next();
            }
            self.stack.release(mark);
            let end = self.budget.spent + nodes;
            while let Some(&moves) = quiet.peek() {
                match self.attempt(node, played, Some(moves), end)? {
                    Some(Verdict { win: None, .. }) => quiet.next(),
                    Some(win) => return Ok(win),
                    None => break,
                };
            }
            nodes += nodes / 2;
        }
    }

    /// The verdict, unless the nodes spent reach `end` first.
    fn attempt(
        &mut self,
        node: &Node<W>,
        played: usize,
        quiet: Option<u8>,
        end: u64,
    ) -> Result<Option<Verdict<W>>, Exhausted> {
        let (limit, mark) = (self.budget.nodes, self.stack.mark());
        (self.budget.nodes, self.horizon) = (limit.min(end), played + node.plies.len());
        let verdict = self.visit(node, !W::EMPTY, quiet);
        self.budget.nodes = limit;
        self.stack.release(mark);
        match verdict {
            Err(Exhausted) if self.budget.spent >= end && end < limit => Ok(None),
            verdict => verdict.map(Some),
        }
    }

    /// `node` if play stopped after so many `plies`.
    fn stopped<'a>(&mut self, node: &Node<'a, W>, plies: usize) -> Node<'a, W> {
        Node::new(node.attacker, &node.plies[..plies], |side, claims| {
            self.stack.within(node.families[side], claims)
        })
    }
}
