//! A small board of cells, drawn in text.

use std::collections::HashMap;

use posgame_game::{Game, Layout, Position, Side};

/// The most columns and rows that are drawn.
const SIDE: u32 = 26;

/// The board with `X` for Maker or Red and `O` for the opponent, if it is flat and small.
pub fn draw(Layout { coordinates, hexagons }: &Layout, game: &Game, position: &Position) -> Option<String> {
    let mut marks = HashMap::new();
    for (v, place) in (0..).zip(coordinates) {
        let &[x @ ..SIDE, y @ ..SIDE] = &place[..] else { return None };
        let mark =
            game.cell_owner(position, v).map_or('.', |side| if side == Side::Maker { 'X' } else { 'O' });
        marks.insert([x, y], mark);
    }
    let [columns, rows] = [0, 1].map(|axis| marks.keys().map(|place| place[axis] + 1).max().unwrap_or(0));
    let mut picture = String::from_iter(('a'..).take(columns as usize).flat_map(|letter| [' ', letter]));
    picture.insert_str(0, "    ");
    for y in 0..rows {
        let indent = if *hexagons { y as usize } else { 0 };
        picture += &format!("\n{:indent$}{:4}", "", y + 1);
        picture.extend((0..columns).flat_map(|x| [' ', *marks.get(&[x, y]).unwrap_or(&' ')]));
    }
    Some(picture)
}
