//! The players and the classics that can be named.

use std::fmt::{self, Display};

use posgame_game::{CLASSICS, Rules};
use serde::Serialize;

/// Every player, with the general ones first, and every classic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerList {
    /// The players.
    pub players: Vec<ListedPlayer>,
    /// The games that have a name.
    pub classics: Vec<ListedClassic>,
}

/// One classic of a [`PlayerList`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListedClassic {
    /// What selects it, with its parameters in capitals.
    pub name: &'static str,
    /// Its usual rules.
    pub rules: Rules,
    /// What it is.
    pub summary: &'static str,
}

/// One player of a [`PlayerList`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListedPlayer {
    /// What selects it.
    pub name: &'static str,
    /// The side that it plays.
    pub role: String,
    /// For a strategy, whether it is a paper's, a paper's repaired, or ours.
    pub origin: Option<String>,
    /// What it does.
    pub summary: &'static str,
}

const GENERAL: [(&str, &str); 3] = [
    ("auto", "the strongest strategy that applies to the game"),
    ("human", "a person at the terminal"),
    ("exec:COMMAND", "a program that speaks JSON lines"),
];

impl Default for PlayerList {
    fn default() -> Self {
        let general = GENERAL.map(|(name, summary)| ListedPlayer {
            name,
            role: "either".into(),
            origin: None,
            summary,
        });
        let strategies = posgame_strategies::catalogue().map(|entry| ListedPlayer {
            name: entry.name,
            role: entry.role.to_string(),
            origin: Some(entry.origin.to_string()),
            summary: entry.summary,
        });
        let classics = CLASSICS.map(|classic| ListedClassic {
            name: classic.usage,
            rules: classic.rules,
            summary: classic.summary,
        });
        Self { players: general.into_iter().chain(strategies).collect(), classics: classics.into() }
    }
}

impl Display for PlayerList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let players = self
            .players
            .iter()
            .map(|row| [row.name, &row.role, row.origin.as_deref().unwrap_or(""), row.summary]);
        let rows: Vec<_> = [["PLAYER", "PLAYS", "ORIGIN", "SUMMARY"]].into_iter().chain(players).collect();
        let [a, b, c] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        rows.iter().try_for_each(|[name, role, origin, summary]| {
            writeln!(f, "{name:a$}  {role:b$}  {origin:c$}  {summary}")
        })?;
        let width = self.classics.iter().map(|row| row.name.len()).max().unwrap_or(0);
        writeln!(f, "\n{:width$}  {:13}  SUMMARY", "GAME", "RULES")?;
        self.classics.iter().try_for_each(|ListedClassic { name, rules, summary }| {
            writeln!(f, "{name:width$}  {:13}  {summary}", rules.title())
        })
    }
}
