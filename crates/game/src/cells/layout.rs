//! Where cells lie, as their names tell.

use posgame_graphs::Vertex;

use crate::{Goal, NamedGame};

/// The place of each cell of a board whose cells are all named like `b3`, or like `b3.2` in more dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// For each cell its column, its row and any further coordinates, counted from 0.
    pub coordinates: Vec<Vec<u32>>,
    /// Whether the cells are hexagons, with each row half a cell to the right of the one before.
    pub hexagons: bool,
}

impl NamedGame {
    /// The places of the cells of a classic, or of a file that names its cells in the same way.
    pub fn layout(&self) -> Option<Layout> {
        let (goal, labels) = (&self.game().goal, &self.board().labels);
        let places = (0..goal.stones().len() as Vertex).map(|v| coordinates(&labels.show(v).to_string()));
        let coordinates: Vec<_> = places.collect::<Option<_>>()?;
        let axes = coordinates.first()?.len();
        let hexagons = matches!(goal, Goal::Connection(_));
        coordinates.iter().all(|place| place.len() == axes).then_some(Layout { coordinates, hexagons })
    }
}

/// The name of the cell at these two or more coordinates. Columns run `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn cell_name(coordinates: &[usize]) -> Box<str> {
    let places = std::iter::successors(Some(coordinates[0]), |&x| (x / 26).checked_sub(1));
    let letters = Vec::from_iter(places.map(|x| char::from(b'a' + (x % 26) as u8)));
    let numbers = Vec::from_iter(coordinates[1..].iter().map(|x| (x + 1).to_string()));
    (String::from_iter(letters.into_iter().rev()) + &numbers.join(".")).into()
}

fn coordinates(name: &str) -> Option<Vec<u32>> {
    let (letters, numbers) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
    let column = letters.bytes().try_fold(0u32, |x, c| x.checked_mul(26)?.checked_add((c - b'a' + 1).into()));
    let others = numbers.split('.').map(|x| x.parse().ok().filter(|_| !x.starts_with(['0', '+'])));
    [column].into_iter().chain(others).map(|x| x?.checked_sub(1)).collect()
}
