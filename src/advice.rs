//! What a mistyped word was likely meant to be.

use std::path::Path;

use posgame_game::{CLASSICS, GOALS, InvalidGame};
use posgame_graphs::GENERATORS;

use crate::words::clip;
use crate::{Error, PlayerList};

/// The Jaro-Winkler similarity from which two names count as alike.
const ALIKE: f64 = 0.85;

/// Names from the literature, and posgame's words for them.
const OTHER_GOALS: [(&str, &str); 3] =
    [("triangle", "clique:3"), ("spanning-tree", "connected"), ("connectivity", "connected")];
const OTHER_CLASSICS: [(&str, &str); 3] =
    [("qubic", "cube:4,3"), ("gomoku", "mnk:15,15,5"), ("noughts-and-crosses", "tic-tac-toe")];

impl Error {
    /// The message, and after it a guess at what was meant if a goal, a classic or a player has no such name.
    ///
    /// ```
    /// use posgame::{GameSpec, SolveJob};
    ///
    /// let error = SolveJob::new(GameSpec::named("tictactoe")).run().unwrap_err();
    /// assert!(error.with_advice().ends_with("tip: did you mean tic-tac-toe?"));
    /// ```
    pub fn with_advice(&self) -> String {
        self.meant().map_or_else(|| self.to_string(), |meant| format!("{self}\n  tip: did you mean {meant}?"))
    }

    fn meant(&self) -> Option<String> {
        let is_graph = |word: &str| GENERATORS.iter().any(|(form, _)| stem(form) == stem(word));
        match self {
            Self::Game(InvalidGame::UnknownGoal(word)) if is_graph(word) && word.contains(':') => {
                Some(format!("copy:{}", clip(word)))
            }
            Self::Game(InvalidGame::UnknownGoal(word)) => nearest(word, GOALS, &OTHER_GOALS),
            Self::Game(InvalidGame::UnknownGame(word)) if !is_graph(word) && !Path::new(word).exists() => {
                nearest(word, CLASSICS.map(|classic| classic.usage), &OTHER_CLASSICS)
            }
            Self::Player(posgame_strategies::Error::Unknown(word)) if word.contains(['.', '/']) => {
                let python = if word.ends_with(".py") && !word.contains(' ') { "python3 " } else { "" };
                Some(format!("'exec:{python}{}'", clip(word)))
            }
            Self::Player(posgame_strategies::Error::Unknown(word)) => {
                nearest(word, PlayerList::default().players.iter().map(|player| player.name), &[])
            }
            _ => None,
        }
    }
}

/// The letters before the parameters.
fn stem(word: &str) -> String {
    word.chars().take_while(|&c| c != ':').filter(|c| c.is_alphabetic()).collect::<String>().to_lowercase()
}

/// The first of the `forms` whose name is most like `word`, or else one whose name has `word` for a part.
fn nearest<'a>(
    word: &str,
    forms: impl IntoIterator<Item = &'a str>,
    others: &[(&'a str, &'a str)],
) -> Option<String> {
    let typed = stem(&clip(word));
    let likeness = |name: &str| {
        let part = if name.split('-').any(|part| stem(part) == typed) { ALIKE } else { 0.0 };
        strsim::jaro_winkler(&stem(name), &typed).max(part)
    };
    let names = forms.into_iter().map(|form| (form, form)).chain(others.iter().copied());
    let alike = names.map(|(name, form)| (likeness(name), form)).filter(|&(likeness, _)| likeness >= ALIKE);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, form)| form.into())
}
