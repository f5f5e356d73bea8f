//! A player in any language, spoken to in JSON lines. `docs/formats/exec.md` describes the protocol.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use posgame_game::{
    CellListing, Conventions, Element, Ends, Game, Goal, Move, NamedGame, Offer, Player, Position, Rules,
    Seat, Side, Stop, View, Winner, Witness,
};
use posgame_graphs::{Adjacency, Edge, Graph, Labels, Vertex};
use serde::{Deserialize, Serialize};

use super::process::{Process, Silence};
use crate::Error;
use crate::words::{clip, count};

const PROTOCOL: u32 = 1;
/// The most edges of a board that is not complete, since the first line lists them.
const MAX_EXEC_EDGES: u64 = 10_000_000;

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

#[derive(Serialize)]
#[serde(untagged)]
enum Message<'a> {
    Greeting {
        protocol: u32,
        you: Seat,
        elements: &'static str,
        vertices: usize,
        board: &'a str,
        goal: &'a str,
        #[serde(flatten)]
        conventions: Conventions,
        #[serde(skip_serializing_if = "Option::is_none")]
        edges: Option<Vec<Edge>>,
        #[serde(skip_serializing_if = "Labels::is_plain")]
        labels: &'a Labels,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Target<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        ends: Vec<Vertex>,
        #[serde(flatten)]
        cells: Option<Box<CellListing>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        plies: Option<Vec<Seat>>,
        seed: String,
    },
    Turn {
        opponent: Vec<Element>,
        #[serde(flatten)]
        request: Request<'a>,
    },
    Reset {
        reset: &'a [Element],
        #[serde(skip_serializing_if = "Option::is_none")]
        owners: Option<Vec<Seat>>,
    },
    End {
        winner: Winner,
    },
}

/// What a reply must hold.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Request<'a> {
    Claim {
        claim: u32,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        or_more: bool,
    },
    Offer {
        offer: u32,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        or_fewer: bool,
    },
    Pick {
        pick: &'a [Element],
    },
}

impl Request<'_> {
    /// The sizes of a reply, and the same in words.
    fn sizes(self) -> (RangeInclusive<usize>, String) {
        match self {
            Self::Claim { claim, or_more: true } => {
                (claim as usize..=usize::MAX, format!("the turn has at least {claim}"))
            }
            Self::Claim { claim, .. } => (claim as usize..=claim as usize, format!("the turn has {claim}")),
            Self::Offer { offer, or_fewer: true } => {
                (1..=offer as usize, format!("the offer has 1 to {offer}"))
            }
            Self::Offer { offer, .. } => (offer as usize..=offer as usize, format!("the offer has {offer}")),
            Self::Pick { .. } => (1..=1, "Client keeps 1".into()),
        }
    }
}

#[derive(Serialize)]
struct Target<'a> {
    vertices: usize,
    edges: &'a [Edge],
}

#[derive(Default, Deserialize)]
struct Reply {
    claims: Vec<Element>,
    witness: Option<Vec<Element>>,
    embedding: Option<Vec<Vertex>>,
    #[serde(default)]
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
        let game = named.game();
        // A listing has the edges and the labels.
        let (cells, plain) = (named.listing().map(Box::new), Labels::default());
        let edges = match game.board {
            _ if cells.is_some() => None,
            Graph::Complete(_) => None,
            ref board if board.edge_count().is_some_and(|edges| edges <= MAX_EXEC_EDGES) => {
                Some(board.edges().collect())
            }
            _ => {
                let limit = count(MAX_EXEC_EDGES as usize, "edge", "edges");
                return Err(refuse(format!("a board that is not complete may have at most {limit}")));
            }
        };
        let greeting = Message::Greeting {
            protocol: PROTOCOL,
            you: Seat::new(game.rules, side),
            elements: super::element_kind(game)[1],
            vertices: game.board.vertices(),
            board: &named.board().description.to_string(),
            goal: &named.goal_name(),
            conventions: Conventions::of(game),
            edges,
            labels: if cells.is_some() { &plain } else { &named.board().labels },
            target: match &game.goal {
                Goal::Copy(target) => Some(Target { vertices: target.vertices(), edges: target.edges() }),
                _ => None,
            },
            ends: match game.goal {
                Goal::HamiltonPath(Ends::One(u)) => vec![u],
                Goal::HamiltonPath(Ends::Two(u, v)) => vec![u, v],
                _ => Vec::new(),
            },
            cells,
            plies: named.plies(),
            seed: seed.to_string(),
        };
        let process = Process::spawn(program, arguments, longest_reply(game, side))
            .map_err(|error| refuse(error.to_string()))?;
        let exec = Self {
            command: clip(command),
            process,
            time_limit,
            told: 0,
            pending: Vec::new(),
            offered: HashSet::new(),
            witness: None,
            positional: false,
        };
        exec.send(&greeting);
        Ok(exec)
    }

    fn send(&self, message: &Message) {
        self.process.send(serde_json::to_vec(message).expect("a message has no map keys that JSON lacks"));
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

/// The bytes of a reply that makes a whole turn and shows a witness, with room to spare.
fn longest_reply(game: &Game, side: Side) -> usize {
    let claims = match game.rules {
        Rules::MonotoneAvoiderEnforcer => game.element_count().map_or(usize::MAX, |count| count as usize),
        _ => game.schedule.bias()[side] as usize,
    };
    let items = claims.saturating_add(game.least_claims()).saturating_add(game.board.vertices());
    items.saturating_mul(64).clamp(1 << 20, 1 << 30)
}

impl Reply {
    fn read(line: &[u8], view: &View, request: Request) -> Result<Self, String> {
        let reply = match line.trim_ascii_start().first() {
            Some(b'{') => serde_json::from_slice(line),
            _ => serde_json::from_slice(line).map(|claims| Self { claims, ..Self::default() }),
        };
        let reply = reply.map_err(|error| error.to_string()).and_then(|reply: Self| {
            let stray =
                reply.claims.iter().find(|claim| claim.as_cell().is_some() != view.game.is_on_cells());
            match stray {
                Some(claim) => Err(format!("{claim} is not {}", super::element_kind(view.game)[0])),
                None => Ok(reply),
            }
        });
        let reply = reply.map_err(|error| {
            let claims = if view.game.is_on_cells() { "[5]" } else { "[[0, 5]]" };
            format!("a reply is one line such as {claims} or {{\"claims\": {claims}}} ({})", clip(&error))
        })?;
        let (sizes, wanted) = request.sizes();
        if !sizes.contains(&reply.claims.len()) {
            let claims = count(reply.claims.len(), "claim", "claims");
            return Err(format!("it makes {claims}, and {wanted}"));
        }
        let mut seen = HashSet::new();
        for &claim in &reply.claims {
            let twice = (!seen.insert(claim)).then(|| "is claimed twice".into());
            let stray = matches!(request, Request::Pick { pick } if !pick.contains(&claim));
            if let Some(why) = twice
                .or_else(|| super::obstacle(view.game, view.position, claim))
                .or(stray.then(|| "was not offered".into()))
            {
                return Err(format!("{claim} {why}"));
            }
        }
        Ok(reply)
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
