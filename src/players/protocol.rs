//! The JSON lines between posgame and an `exec:` player, as `docs/formats/exec.md` describes them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use posgame_game::{
    CellListing, Conventions, Element, Ends, Game, Goal, NamedGame, Rules, Seat, Side, View, Winner,
};
use posgame_graphs::{Adjacency, Edge, Graph, Labels, Vertex};
use serde::{Deserialize, Serialize};

use crate::words::{clip, count};

const PROTOCOL: u32 = 1;
/// The most edges of a board that is not complete, since the first line lists them.
const MAX_EXEC_EDGES: u64 = 10_000_000;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Message<'a> {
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
pub enum Request<'a> {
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

impl Message<'_> {
    pub fn line(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a message has no map keys that JSON lacks")
    }
}

/// The first line, which describes the game.
pub fn greeting(named: &NamedGame, side: Side, seed: u64) -> Result<Vec<u8>, String> {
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
            return Err(format!("a board that is not complete may have at most {limit}"));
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
    Ok(greeting.line())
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
pub struct Target<'a> {
    vertices: usize,
    edges: &'a [Edge],
}

#[derive(Default, Deserialize)]
pub struct Reply {
    pub claims: Vec<Element>,
    pub witness: Option<Vec<Element>>,
    pub embedding: Option<Vec<Vertex>>,
    #[serde(default)]
    pub positional: bool,
}

/// The bytes of a reply that makes a whole turn and shows a witness, with room to spare.
pub fn longest_reply(game: &Game, side: Side) -> usize {
    let claims = match game.rules {
        Rules::MonotoneAvoiderEnforcer => game.element_count().map_or(usize::MAX, |count| count as usize),
        _ => game.schedule.bias()[side] as usize,
    };
    let items = claims.saturating_add(game.least_claims()).saturating_add(game.board.vertices());
    items.saturating_mul(64).clamp(1 << 20, 1 << 30)
}

impl Reply {
    pub fn read(line: &[u8], view: &View, request: Request) -> Result<Self, String> {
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
