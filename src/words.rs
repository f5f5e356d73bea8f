//! Numbers and quotations in sentences.

use posgame_graphs::{Edge, Labels};
use thousands::Separable;

/// `999,999`.
pub fn number(number: usize) -> String {
    number.separate_with_commas()
}

/// `1 move`, `999,999 moves`.
pub fn count(n: usize, one: &str, many: &str) -> String {
    format!("{} {}", number(n), if n == 1 { one } else { many })
}

/// A number of moves.
pub fn moves(number: usize) -> String {
    count(number, "move", "moves")
}

/// The ends of `edge` as people know them, or for a cell its one name.
pub fn ends(labels: &Labels, edge: Edge) -> Vec<String> {
    let ends = edge.ends().into_iter().skip(usize::from(edge.as_cell().is_some()));
    ends.map(|v| labels.show(v).to_string()).collect()
}

/// The start of a person's or a program's text, without control characters.
pub fn clip(text: &str) -> String {
    const SHOWN: usize = 200;
    let shown =
        text.chars().take(SHOWN).map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}
