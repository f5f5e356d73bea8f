//! What it takes to draw a result later.

use posgame_draw::{MAX_CLAIMS, MAX_VERTICES, Scene};
use posgame_game::{Element, GameDescription, NamedGame, Side, Witness};
use posgame_graphs::{Graph, Vertex};
use serde::{Deserialize, Serialize};

use crate::story::Story;
use crate::{Drawing, Error, Report};

/// A result keeps the description of its game only if that lists no more edges than this.
const LISTED: u64 = 50_000;

/// A line of play in a game that is small enough to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    game: GameDescription,
    claims: Vec<Element>,
    /// Whose the claims are, unless they follow the schedule.
    owners: Option<Vec<Side>>,
    witness: Option<Vec<Element>>,
    embedding: Option<Vec<Vertex>>,
}

/// Whether the results of this game have snapshots.
pub(crate) fn is_small(named: &NamedGame) -> bool {
    let board = &named.game().board;
    board.vertices() <= MAX_VERTICES
        && (!matches!(board, Graph::Stored(_)) || board.edge_count() <= Some(LISTED))
}

impl Snapshot {
    /// The play, the line of best play, or the line that defeats a player, if there is one from the empty board.
    pub fn of(report: &Report) -> Option<Self> {
        let (claims, owners, set) = match report {
            Report::Play(play) => (&play.claims, Some(&play.owners), play.witness.as_ref()),
            Report::Verify(result) => {
                result.fault.as_ref().map(|line| (&line.claims, Some(&line.owners), None))?
            }
            Report::Solve(result) if result.game.from_ply == 0 => {
                let line = result.line.as_ref()?;
                (
                    &line.iter().map(|ply| ply.claim).collect(),
                    Some(&line.iter().map(|ply| ply.side.side()).collect()),
                    None,
                )
            }
            _ => return None,
        };
        Some(Self {
            game: report.game().small.as_ref().filter(|_| claims.len() <= MAX_CLAIMS)?.description(),
            claims: claims.clone(),
            owners: owners.cloned(),
            witness: set.map(|set| set.elements.clone()),
            embedding: set.and_then(|set| set.embedding.clone()),
        })
    }

    /// The position after its first `ply` claims, or all of them.
    pub fn draw(self, drawing: &Drawing, ply: Option<usize>) -> Result<Scene, Error> {
        let evidence = self.embedding.map(Witness::Embedding).or(self.witness.map(Witness::Elements));
        let story =
            Story::of_claims(self.game.build()?, &self.claims, &self.owners.unwrap_or_default(), evidence)?;
        drawing.of_story(&story, ply.unwrap_or(story.claims().len()))
    }
}
