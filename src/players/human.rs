//! A person at the terminal.

use std::io::{self, BufRead, Write};

use posgame_game::{
    Element, Game, Goal, Layout, Move, NamedGame, Offer, Player, Position, Side, Stop, View, Winner,
};
use posgame_graphs::{Edge, Labels, Vertex};

use crate::words::count;

/// The most elements shown in one list.
const SHOWN: usize = 60;

/// Prompts on standard error and reads standard input, so that results stay alone on standard output.
pub struct Human {
    labels: Labels,
    layout: Option<Layout>,
    side: Side,
    opponent: &'static str,
    /// What is still to be said before the first prompt.
    greeting: Option<String>,
    /// The opponent's claims since the last prompt.
    news: Vec<Element>,
}

impl Human {
    /// A person who plays `side` of the game.
    pub fn new(named: &NamedGame, side: Side) -> Self {
        let (game, labels) = (named.game(), named.board().labels.clone());
        let (opponent, layout) = (game.rules.name(!side), named.layout());
        Self { labels, layout, side, opponent, greeting: Some(greeting(named, side)), news: Vec::new() }
    }

    /// Reads a free element to which there is no `objection`. `done` ends the turn instead, if it `may_end`.
    fn ask(
        &mut self,
        view: &View,
        hint: &str,
        may_end: bool,
        objection: impl Fn(Element) -> Option<&'static str>,
    ) -> Result<Option<Element>, Stop> {
        let failed = |error: io::Error| Stop::Fault(format!("the terminal failed: {error}"));
        let (mut input, mut out) = (io::stdin().lock(), io::stderr());
        self.brief(view, &mut out).map_err(failed)?;
        loop {
            let ending = if may_end { ", or `done`" } else { "" };
            let hint = if hint.is_empty() { String::new() } else { format!(" ({hint}{ending})") };
            write!(out, "{}{hint}> ", view.game.rules.name(view.side)).map_err(failed)?;
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line).map_err(failed)? == 0 {
                writeln!(out).map_err(failed)?;
                return Err(Stop::Quit);
            }
            let complaint = match String::from_utf8_lossy(&line).trim() {
                "" => continue,
                "quit" => return Err(Stop::Quit),
                "done" if may_end => return Ok(None),
                text => match super::understand(view.game, &self.labels, view.position, text)
                    .map(|element| (element, objection(element)))
                {
                    Ok((element, None)) => return Ok(Some(element)),
                    Ok((element, Some(why))) => format!("{} {why}.", self.labels.show_edge(element)),
                    Err(complaint) => complaint,
                },
            };
            writeln!(out, "{complaint}").map_err(failed)?;
        }
    }

    fn tell_news(&mut self, out: &mut impl Write) -> io::Result<()> {
        match std::mem::take(&mut self.news) {
            news if news.is_empty() => Ok(()),
            news => writeln!(out, "{} claims {}.", self.opponent, self.list(news.into_iter())),
        }
    }

    /// Shows the position, unless the person is in the middle of a turn.
    fn brief(&mut self, View { game, position, .. }: &View, out: &mut impl Write) -> io::Result<()> {
        match self.greeting.take() {
            Some(greeting) => writeln!(out, "{greeting}")?,
            None if self.news.is_empty() => return Ok(()),
            None => {}
        }
        self.tell_news(out)?;
        if let Some(picture) =
            self.layout.as_ref().and_then(|layout| super::picture::draw(layout, game, position))
        {
            let [x, o] = Side::BOTH.map(|side| game.rules.name(side));
            return writeln!(out, "{picture}    X is {x}, O is {o}");
        }
        let mut row = |name, edges| writeln!(out, "  {name:<8} {edges}");
        for side in Side::BOTH {
            let stones =
                (0..game.goal.stones().len() as Vertex).filter(|&v| game.goal.stone(v) == Some(side));
            row(game.rules.name(side), self.list(stones.map(Edge::cell).chain(position.claims_of(side))))?;
        }
        if game.element_count().is_some_and(|edges| edges <= (position.claims().len() + SHOWN) as u64) {
            let free: Vec<_> = game.elements().filter(|&edge| position.owner(edge).is_none()).collect();
            row("Free", self.list(free.into_iter()))?;
        }
        Ok(())
    }

    /// The last few of `edges`, sorted.
    fn list(&self, edges: impl DoubleEndedIterator<Item = Edge>) -> String {
        let mut edges = edges.rev();
        let mut shown: Vec<_> = edges.by_ref().take(SHOWN).collect();
        shown.sort_unstable();
        let words: Vec<_> = shown.iter().map(|&edge| self.labels.show_edge(edge).to_string()).collect();
        match edges.next() {
            _ if words.is_empty() => "nothing".into(),
            Some(_) => words.join(" ") + " and earlier ones",
            None => words.join(" "),
        }
    }
}

fn greeting(named: &NamedGame, side: Side) -> String {
    let (game, labels) = (named.game(), &named.board().labels);
    let (you, size) = (game.rules.name(side), game.board.vertices());
    let (goal, board) = match game.goal {
        Goal::Sets(_) => ("a whole winning set".into(), count(size, "cell", "cells")),
        Goal::Connection(_) => ("a chain between two borders".into(), count(size, "cell", "cells")),
        _ => (named.goal_name(), count(size, "vertex", "vertices")),
    };
    let [first, last] = [0, size.saturating_sub(1)].map(|v| labels.show(v as Vertex));
    let (element, typed) =
        (super::element_kind(game)[0], if game.is_on_cells() { "name" } else { "two ends" });
    let aim = match (game.rules.judges(side), game.rules.victor(Side::Maker) == Side::Maker) {
        _ if game.rules.is_achievement() => "The goal is".into(),
        (true, true) => "You win by owning".into(),
        (true, false) => "You lose by owning".into(),
        (false, wins) => {
            format!("{} {} by owning", game.rules.name(!side), if wins { "wins" } else { "loses" })
        }
    };
    let verb = if game.rules.has_offers() && side == Side::Breaker { "Offer" } else { "Claim" };
    format!(
        "You are {you}. {aim} {goal}, on {board} ({first} to {last}).\n\
         {verb} {element} by typing its {typed}, or type `quit`."
    )
}

fn plain(element: Element) -> Move {
    Move { element, case: None }
}

impl Player for Human {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let hint = if view.left > 1 { format!("{} left", view.left) } else { String::new() };
        self.ask(view, &hint, false, |_| None)?.map(plain).ok_or(Stop::Quit)
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        Ok(self.ask(view, "one more", true, |_| None)?.map(plain))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let mut elements = Vec::new();
        while elements.len() < view.left as usize {
            let hint = format!("offer {} of {}", elements.len() + 1, view.left);
            let may_end = view.game.rules.has_free_turns() && !elements.is_empty();
            let twice = |element| elements.contains(&element).then_some("is in the offer already");
            let Some(element) = self.ask(view, &hint, may_end, twice)? else { break };
            elements.push(element);
        }
        Ok(Offer { elements, case: None })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let hint = format!("keep one of {}", self.list(offer.iter().copied()));
        let stray = |element| (!offer.contains(&element)).then_some("is not offered");
        self.ask(view, &hint, false, stray)?.map(plain).ok_or(Stop::Quit)
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        if side != self.side {
            self.news.push(element);
        }
    }

    fn finish(&mut self, _winner: Winner) {
        self.tell_news(&mut io::stderr()).ok();
    }
}
