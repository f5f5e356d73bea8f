//! A claim as a person types it.

use posgame_game::{Element, Game, Position};
use posgame_graphs::{Edge, Labels};

use crate::words::clip;

/// The free element that `text` names.
pub fn understand(game: &Game, labels: &Labels, position: &Position, text: &str) -> Result<Element, String> {
    let element = if game.is_on_cells() { cell(game, labels, text) } else { edge(game, labels, text) }?;
    super::obstacle(game, position, element)
        .map_or(Ok(element), |why| Err(format!("{} {why}.", labels.show_edge(element))))
}

fn cell(game: &Game, labels: &Labels, text: &str) -> Result<Element, String> {
    let find = |label: &str| labels.find(label, game.board.vertices());
    find(text).or_else(|| find(&text.to_lowercase())).map(Edge::cell).ok_or_else(|| {
        let kind = super::element_kind(game)[0];
        format!("`{}` is not {kind} of the board, such as {}.", clip(text), labels.show(0))
    })
}

/// Labels may hold separators themselves, so every split is tried.
fn edge(game: &Game, labels: &Labels, text: &str) -> Result<Edge, String> {
    let find = |label| labels.find(label, game.board.vertices());
    let splits = text.match_indices([' ', '\t', '-', ',']);
    let mut readings =
        splits.filter_map(|(at, _)| Some(Edge::new(find(&text[..at])?, find(&text[at + 1..])?)));
    let Some(edge) = readings.next() else {
        let example = labels.show_edge(Edge::new(0, 1));
        return Err(format!("`{}` is not two vertices of the board, such as {example}.", clip(text)));
    };
    if readings.any(|other| other != edge) {
        return Err(format!("`{}` can be read in two ways; try a comma between the ends.", clip(text)));
    }
    Ok(edge)
}
