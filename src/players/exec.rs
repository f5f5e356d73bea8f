//! A player in any language.

use std::collections::HashSet;
use std::time::Duration;

use posgame_game::{
    Element, Game, Move, NamedGame, Offer, Player, Position, Seat, Side, Stop, View, Winner, Witness,
};

use super::process::{Process, Silence};
use super::protocol::{Message, Reply, Request, greeting, longest_reply};
use crate::Error;
use crate::words::clip;

/// A player that is a child process. Dropping it ends the process.
pub struct Exec {
    command: String,
    process: Process,
    time_limit: Duration,
    /// The number of claims that the process knows of.
    told: usize,
    /// What is left of its last reply, last claim first.
    pending: Vec<Element>,
    /// Its last offer, of which it knows that the rest is its own.
    offered: HashSet<Element>,
    witness: Option<Witness>,
    positional: bool,
}

impl Exec {
    /// Starts `command` as `side` of the game. It has `time_limit` for each reply.
    pub fn spawn(
        command: &str,
        named: &NamedGame,
        side: Side,
        seed: u64,
        time_limit: Duration,
    ) -> Result<Self, Error> {
        let refuse = |cause: String| Error::Exec { command: clip(command), cause };
        let words = shlex::split(command).ok_or_else(|| refuse("a quotation mark is not closed".into()))?;
        let (program, arguments) = words.split_first().ok_or_else(|| refuse("it names no program".into()))?;
        let greeting = greeting(named, side, seed).map_err(refuse)?;
        let process = Process::spawn(program, arguments, longest_reply(named.game(), side))
            .map_err(|error| refuse(error.to_string()))?;
        process.send(greeting);
        Ok(Self {
            command: clip(command),
            process,
            time_limit,
            told: 0,
            pending: Vec::new(),
            offered: HashSet::new(),
            witness: None,
            positional: false,
        })
    }

    fn send(&self, message: &Message) {
        self.process.send(message.line());
    }

    fn send_reset(&self, Game { rules, .. }: &Game, position: &Position) {
        let seats = position.owners().iter().map(|&side| Seat::new(*rules, side));
        self.send(&Message::Reset {
            reset: position.claims(),
            owners: rules.has_free_turns().then(|| seats.collect()),
        });
    }

    /// Asks for a whole turn or offer, and keeps the reply in `pending`.
    fn ask(&mut self, view: &View, request: Request) -> Result<(), Stop> {
        self.converse(view, request).map_err(|cause| Stop::Fault(format!("`{}` {cause}", self.command)))
    }

    fn converse(&mut self, view: &View, request: Request) -> Result<(), String> {
        let (news, offered) = (&view.position.claims()[self.told..], std::mem::take(&mut self.offered));
        let (own, mut opponent): (Vec<_>, _) =
            news.iter().copied().partition(|&claim| view.position.owner(claim) == Some(view.side));
        // A play that was resumed holds claims of this side that the process never made.
        if !own.iter().all(|claim| offered.contains(claim)) {
            self.send_reset(view.game, view.position);
            opponent.clear();
        }
        self.send(&Message::Turn { opponent, request });
        self.told = view.position.claims().len();

        let line = self.process.receive(self.time_limit).map_err(|silence| match silence {
            Silence::Late => format!("did not reply within {:?}; does it flush its output?", self.time_limit),
            Silence::Closed => match self.process.close() {
                Some(status) => format!("ended without a reply ({status})"),
                None => "closed its output without a reply".into(),
            },
        })?;
        let Reply { claims, witness, embedding, positional } = Reply::read(&line, view, request)
            .map_err(|cause| format!("replied `{}`: {cause}", clip(String::from_utf8_lossy(&line).trim())))?;
        self.positional |= positional;
        match request {
            Request::Offer { .. } => self.offered.extend(&claims),
            _ => self.told += claims.len(),
        }
        self.pending = claims.into_iter().rev().collect();
        self.witness = embedding.map(Witness::Embedding).or(witness.map(Witness::Elements));
        Ok(())
    }
}

impl Player for Exec {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        if self.pending.is_empty() {
            self.ask(view, Request::Claim { claim: view.left, or_more: view.game.rules.has_free_turns() })?;
        }
        Ok(Move { element: self.pending.pop().expect("a turn has a claim"), case: None })
    }

    fn extend(&mut self, _view: &View) -> Result<Option<Move>, Stop> {
        Ok(self.pending.pop().map(|element| Move { element, case: None }))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        self.ask(view, Request::Offer { offer: view.left, or_fewer: view.game.rules.has_free_turns() })?;
        Ok(Offer { elements: self.pending.drain(..).rev().collect(), case: None })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        self.ask(view, Request::Pick { pick: offer })?;
        self.claim(view)
    }

    fn reset(&mut self, game: &Game, position: &Position) {
        if self.told > 0 || !self.offered.is_empty() || !position.claims().is_empty() {
            self.send_reset(game, position);
        }
        self.told = position.claims().len();
        self.pending.clear();
        self.offered.clear();
    }

    fn is_positional(&self) -> bool {
        self.positional
    }

    fn witness(&mut self, _game: &Game, _position: &Position) -> Option<Witness> {
        self.witness.take_if(|_| self.pending.is_empty())
    }

    fn finish(&mut self, winner: Winner) {
        self.send(&Message::End { winner });
    }
}
