//! The `.sets` format: a winning set on each line, as people type them.

mod doubts;
mod tokens;

use std::sync::Arc;

use posgame_graphs::{Labels, Vertex};
use rustc_hash::FxHashMap;

use self::tokens::{Token, split};
use super::Fault;
use crate::cells::check_size;
use crate::{Goal, Hypergraph};

/// The names in a file, with ids in order of appearance. That of a set is one too, and has no uses.
#[derive(Default)]
struct Names<'a> {
    /// Most names are short, and packed into a number they are found without a look at the text.
    short: FxHashMap<u64, u32>,
    long: FxHashMap<&'a str, u32>,
    list: Vec<Name<'a>>,
    /// How many have a use.
    cells: usize,
}

#[derive(Default)]
struct Name<'a> {
    text: &'a str,
    /// The sets that hold it, and the line of the first.
    uses: usize,
    line: usize,
    /// The first line on which it is a cell without quotes.
    bare: Option<usize>,
}

struct Row {
    line: usize,
    /// Ids of names.
    cells: Vec<u32>,
    bracketed: bool,
    /// Whether its line starts with an empty field.
    indented: bool,
}

/// The sets in `text`. Cells are numbered in the order of their names, so the order of lines changes no game.
pub fn read(text: &str) -> Result<(Goal, Labels), Fault> {
    let mut names = Names::default();
    let rows = rows(text, &mut names)?;
    let names = names.list;
    doubts::check(&rows, &names)?;

    let mut order = Vec::from_iter((0..names.len()).filter(|&id| names[id].uses > 0));
    order.sort_by_cached_key(|&id| {
        let name = names[id].text;
        (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name)
    });
    let mut numbers: Vec<Vertex> = vec![0; names.len()];
    (0..).zip(&order).for_each(|(v, &id)| numbers[id] = v);
    let set = |Row { line, mut cells, .. }| {
        cells.iter_mut().for_each(|cell| *cell = numbers[*cell as usize]);
        cells.sort_unstable();
        cells
            .is_sorted_by(|a, b| a < b)
            .then_some(cells)
            .ok_or_else(|| Fault::at(line, "a cell is twice in this set"))
    };
    let hypergraph = Hypergraph::new(order.len(), rows.into_iter().map(set).collect::<Result<_, _>>()?);
    Ok((Goal::Sets(Arc::new(hypergraph)), Labels::names(order.into_iter().map(|id| names[id].text.into()))))
}

impl<'a> Names<'a> {
    fn id(&mut self, text: &'a str) -> u32 {
        let add = || {
            self.list.push(Name { text, ..Name::default() });
            self.list.len() as u32 - 1
        };
        if text.len() < 8 {
            *self
                .short
                .entry(text.bytes().fold(1, |packed, byte| packed << 8 | u64::from(byte)))
                .or_insert_with(add)
        } else {
            *self.long.entry(text).or_insert_with(add)
        }
    }

    /// Notes a use of a name as a cell.
    fn count(&mut self, id: u32, quoted: bool, line: usize) {
        let name = &mut self.list[id as usize];
        if name.uses == 0 {
            (name.line, self.cells) = (line, self.cells + 1);
        }
        name.uses += 1;
        name.bare = name.bare.or((!quoted).then_some(line));
    }
}

/// The sets of all lines. A line may hold several in brackets, and one pair of brackets may enclose them all.
fn rows<'a>(text: &'a str, names: &mut Names<'a>) -> Result<Vec<Row>, Fault> {
    let mut tokens = Vec::new();
    let (mut rows, mut open, mut size, mut was_enclosed) = (Vec::new(), Vec::new(), 0, false);
    for (line, text) in (1..).zip(text.lines()) {
        let refuse = |cause: &str| Err(Fault::at(line, cause));
        split(text, names, &mut tokens).map_err(|cause| Fault::at(line, cause))?;
        let tokens = match tokens.iter().position(|&token| token == Token::Is) {
            Some(at) if tokens[..at].iter().all(|token| matches!(token, Token::Cell(..))) => {
                &tokens[at + 1..]
            }
            _ => &tokens[..],
        };
        let has_pair = tokens.windows(2).any(|pair| matches!(pair, [Token::Cell(..), Token::Cell(..)]));
        if has_pair
            && tokens
                .windows(3)
                .any(|run| matches!(run, [Token::Cell(..), Token::Separator, Token::Cell(..)]))
        {
            return refuse("its cells are separated in two ways; put a name with a space in quotes");
        }
        let (mut cells, before, indented) =
            (Vec::new(), rows.len(), tokens.first() == Some(&Token::Separator));
        for &token in tokens {
            match token {
                Token::Separator => {}
                Token::Cell(id, quoted) => {
                    names.count(id, quoted, line);
                    cells.push(id);
                }
                Token::Is => {
                    return refuse("= or : may only follow the name of a set, at the start of a line");
                }
                Token::Open(bracket) => {
                    let may_be_cell = bracket == ')' && (!open.is_empty() || rows.len() > before);
                    if !cells.is_empty() || open.len() > 1 || may_be_cell || was_enclosed {
                        return refuse(
                            "these brackets may hold a cell or a set; write sets in braces, and a cell such as \"(1,2)\" in quotes",
                        );
                    }
                    open.push((bracket, line, rows.len()));
                }
                Token::Close(bracket) => match open.pop().filter(|&(expected, ..)| expected == bracket) {
                    None => return refuse(&format!("this {bracket} closes no bracket of its kind")),
                    Some((.., first)) if cells.is_empty() && first == rows.len() => {
                        return refuse("a set is empty");
                    }
                    Some(_) if cells.is_empty() => was_enclosed = true,
                    Some((.., first)) if first < rows.len() => {
                        return refuse("a cell stands between the sets");
                    }
                    Some(_) => {
                        rows.push(Row { line, cells: std::mem::take(&mut cells), bracketed: true, indented })
                    }
                },
            }
        }
        match cells.len() {
            0 => {}
            _ if !open.is_empty() => return refuse("a set's bracket is not closed on its line"),
            _ if rows.len() > before => return refuse("a cell stands outside the brackets"),
            _ => rows.push(Row { line, cells, bracketed: false, indented }),
        }
        size += rows[before..].iter().map(|row| row.cells.len()).sum::<usize>();
        check_size(names.cells, size).map_err(|cause| Fault::at(line, cause))?;
    }
    match open.pop() {
        Some((_, line, _)) => Err(Fault::at(line, "this bracket is never closed")),
        None if rows.is_empty() => Err(Fault::whole("there is no winning set in it")),
        None => Ok(rows),
    }
}
