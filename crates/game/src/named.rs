//! A game as people name it and as a record keeps it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use posgame_graphs::{Description, Input, Labels, memory, read_text};
use serde::{Deserialize, Serialize};
use thousands::Separable;

use crate::files::{pg, sets};
use crate::{
    CellListing, Classic, Conventions, Game, Goal, GoalDescription, InvalidGame, MAX_INCIDENCES, Overrides,
    Rules, Schedule, Seat, Side,
};

/// The most claims in a turn. A move limit cannot stop a play within a turn.
const MAX_BIAS: u32 = 10_000_000;
/// The least memory of a play: that of its position, and what a strategy and the witness add for each claim needed.
const BYTES_PER_VERTEX: u64 = 50;
const BYTES_PER_CLAIM: u64 = 72;
const BYTES_PER_TARGET_EDGE: u64 = 112;

/// All that is needed to build a game again on another machine: a `board` and a `goal`, or a `classic`, or a
/// `hypergraph`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameDescription {
    /// The board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Description>,
    /// The goal on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<GoalDescription>,
    /// The word that names a classic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classic: Option<String>,
    /// The cells of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hypergraph: Option<Arc<CellListing>>,
    /// The rules, the bias and the starter.
    #[serde(flatten)]
    pub conventions: Conventions,
    /// The owner of each ply, where they are listed. The bias is then each side's longest turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<Vec<Seat>>,
}

impl GameDescription {
    /// The game of `goal` on `board`.
    pub fn new(board: Description, goal: GoalDescription, conventions: Conventions) -> Self {
        Self {
            board: Some(board),
            goal: Some(goal),
            classic: None,
            hypergraph: None,
            conventions,
            plies: None,
        }
    }

    /// Builds the game, trusting nothing in the description and opening no file.
    pub fn build(&self) -> Result<NamedGame, InvalidGame> {
        let invalid = |cause: &str| InvalidGame::Description(cause.into());
        let conventions = self.conventions;
        let mut named = match (&self.board, &self.goal, &self.classic, &self.hypergraph) {
            (Some(board), Some(goal), None, None) => {
                NamedGame::new(board.build()?, goal.convert(Description::build)?, conventions)?
            }
            (None, None, Some(word), None) => NamedGame::classic(word)?.under(conventions)?,
            (None, None, None, Some(listing)) => {
                let game =
                    Game::of_cells(listing.goal().map_err(InvalidGame::Description)?, conventions.rules);
                NamedGame::of_cells(&listing.file, listing.labels.clone(), game).under(conventions)?
            }
            _ => return Err(invalid("it needs either `board` and `goal`, or `classic`, or `hypergraph`")),
        };
        if let Some(plies) = &self.plies {
            if !conventions.rules.is_achievement() {
                return Err(invalid("only Maker-Breaker and strong games take `plies`"));
            }
            named.game.schedule = Schedule::listed(&Vec::from_iter(plies.iter().map(|seat| seat.side())));
            if Conventions::of(&named.game) != conventions {
                return Err(invalid("its `plies` do not have its `bias` and `first`"));
            }
        }
        Ok(named)
    }
}

/// A game with the names and the origins of its parts. Cloning is cheap.
///
/// ```
/// use posgame_game::{NamedGame, Overrides};
///
/// let named = NamedGame::read("two.sets", "a b\nb c\n", Overrides::default())?;
/// assert_eq!((named.game().element_count(), named.game().least_claims()), (Some(3), 2));
/// assert_eq!(named.description().build()?, named);
/// # Ok::<(), posgame_game::InvalidGame>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedGame {
    game: Game,
    board: Input,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Goal(Arc<GoalDescription<Input>>),
    Classic(String),
    Listed,
}

impl NamedGame {
    /// The game with these parts, if they fit together.
    pub fn new(
        board: Input,
        goal: GoalDescription<Input>,
        conventions: Conventions,
    ) -> Result<Self, InvalidGame> {
        let game = Game::new(board.graph.clone(), goal.on(board.graph.vertices())?, conventions.rules);
        if game.is_on_cells() && game.board.edge_count().is_none_or(|edges| edges > MAX_INCIDENCES as u64 / 2)
        {
            return Err(InvalidGame::Dense);
        }
        let (n, claims) = (game.board.vertices() as u64, game.least_claims() as u64);
        let work = fmt::from_fn(|f| write!(f, "this game on {} vertices", n.separate_with_commas()));
        let each = if matches!(game.goal, Goal::Copy(_)) { BYTES_PER_TARGET_EDGE } else { BYTES_PER_CLAIM };
        memory::check(BYTES_PER_VERTEX * n + each * claims.min(n), work)?;
        Self { game, board, origin: Origin::Goal(Arc::new(goal)) }.under(conventions)
    }

    /// The game that one `word` names: a classic, a `.pg` or `.sets` file, or `-` for standard input.
    pub fn load(word: &str, overrides: Overrides) -> Result<Self, InvalidGame> {
        if Classic::named(word).is_some() {
            let named = Self::classic(word)?;
            let usual = Conventions::of(&named.game);
            named.under(overrides.over(usual))
        } else if word == "-" || word.contains(['.', '/']) || Path::new(word).exists() {
            Self::read(word, &read_text(word)?, overrides)
        } else {
            Err(InvalidGame::UnknownGame(word.into()))
        }
    }

    /// The classic that `word` names, under its usual conventions. This never opens a file.
    pub fn classic(word: &str) -> Result<Self, InvalidGame> {
        let classic = Classic::named(word).ok_or_else(|| InvalidGame::UnknownGame(word.into()))?;
        let (game, labels) =
            classic.game(word).map_err(|cause| InvalidGame::Classic { word: word.into(), cause })?;
        if let Goal::Clique(k) = game.goal {
            let board = Input::load(&format!("complete:{}", game.board.vertices()), 0)?;
            return Self::new(board, GoalDescription::Clique(k), Conventions::of(&game));
        }
        Ok(Self { origin: Origin::Classic(word.into()), ..Self::of_cells(word, labels, game) })
    }

    /// The game in `text`, which is that of the file at `path`. This never opens a file.
    pub fn read(path: &str, text: &str, overrides: Overrides) -> Result<Self, InvalidGame> {
        let name = Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy());
        let has_ending = |ending| name.split('.').skip(1).any(|part| part.eq_ignore_ascii_case(ending));
        let shown = if path == "-" { "standard input" } else { &name };
        if pg::is_likely(text) || has_ending("pg") && !has_ending("sets") {
            let (game, labels) = pg::read(text).map_err(|fault| fault.in_file(path))?;
            Self::of_cells(shown, labels, game).as_asked(overrides)
        } else if has_ending("sets") || path == "-" {
            let (goal, labels) = sets::read(text).map_err(|fault| fault.in_file(path))?;
            Self::of_cells(shown, labels, Game::of_cells(goal, Rules::default())).as_asked(overrides)
        } else {
            // Nearly any text reads as sets, a graph's included.
            Err(InvalidGame::UnknownGame(path.into()))
        }
    }

    /// A file's game under the conventions that are asked for. One that lists its plies allows only its own.
    pub fn as_asked(&self, overrides: Overrides) -> Result<Self, InvalidGame> {
        let fixed = Conventions::of(&self.game);
        match self.game.schedule.ply_count() {
            None => self.clone().under(overrides.or_default()),
            Some(_) if overrides.over(fixed) == fixed => Ok(self.clone()),
            Some(_) => Err(InvalidGame::Fixed(fixed)),
        }
    }

    /// A game made by [`Game::of_cells`], under any schedule. Its description lists the cells.
    pub fn of_cells(name: &str, labels: Labels, game: Game) -> Self {
        let description = Description::listed(name, game.board.vertices(), &[], labels.clone());
        let board = Input { graph: game.board.clone(), labels, description, format: None, header: None };
        Self { game, board, origin: Origin::Listed }
    }

    /// The same board and goal under other `conventions`.
    pub fn under(mut self, conventions: Conventions) -> Result<Self, InvalidGame> {
        if conventions.bias.iter().any(|claims| !(1..=MAX_BIAS).contains(claims)) {
            return Err(InvalidGame::Bias);
        }
        if conventions.rules.has_offers()
            && (conventions.bias[0], conventions.first.side()) != (1, Side::Breaker)
        {
            return Err(InvalidGame::Offers);
        }
        (self.game.rules, self.game.schedule) = (conventions.rules, conventions.schedule());
        Ok(self)
    }

    /// What is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The board, with its labels.
    pub fn board(&self) -> &Input {
        &self.board
    }

    /// The target of a `copy:` goal.
    pub fn target(&self) -> Option<&Input> {
        let Origin::Goal(goal) = &self.origin else { return None };
        if let GoalDescription::Copy(target) = &**goal { Some(target) } else { None }
    }

    /// The goal as a person would type it; `sets` or `connection` if it comes with the board.
    pub fn goal_name(&self) -> String {
        match (&self.origin, &self.game.goal) {
            (Origin::Goal(goal), _) => goal.show(&self.board.labels).to_string(),
            (_, Goal::Connection(_)) => "connection".into(),
            _ => "sets".into(),
        }
    }

    /// The owner of each ply, if play stops after a list of them.
    pub fn plies(&self) -> Option<Vec<Seat>> {
        let Game { rules, schedule, .. } = &self.game;
        schedule.ply_count().map(|_| schedule.plies().map(|side| Seat::new(*rules, side)).collect())
    }

    /// The board of a goal with cells of its own, written out.
    pub fn listing(&self) -> Option<CellListing> {
        CellListing::of(self.board.description.to_string(), self.board.labels.clone(), &self.game.goal)
    }

    /// The game as a record keeps it.
    pub fn description(&self) -> GameDescription {
        let (conventions, plies) = (Conventions::of(&self.game), self.plies());
        let bare =
            GameDescription { board: None, goal: None, classic: None, hypergraph: None, conventions, plies };
        match &self.origin {
            Origin::Goal(goal) => {
                let Ok(goal) =
                    goal.convert(|target| Ok::<_, std::convert::Infallible>(target.description.clone()));
                GameDescription { board: Some(self.board.description.clone()), goal: Some(goal), ..bare }
            }
            Origin::Classic(word) => GameDescription { classic: Some(word.clone()), ..bare },
            Origin::Listed => GameDescription { hypergraph: self.listing().map(Arc::new), ..bare },
        }
    }
}

impl PartialEq for NamedGame {
    fn eq(&self, other: &Self) -> bool {
        self.description() == other.description()
    }
}

impl Eq for NamedGame {}
