//! The `.sets` format: a winning set on each line, as people type them.

mod doubts;

use std::sync::Arc;

use posgame_graphs::{Labels, Vertex, check_name, is_cell_error, quote};
use rustc_hash::FxHashMap;

use self::doubts::{is_wordy, refuse_columns, refuse_marks, refuse_titles};
use super::Fault;
use crate::cells::distinct;
use crate::classics::check_size;
use crate::{Goal, Hypergraph};

const SEPARATORS: [char; 3] = [',', ';', '|'];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open(char),
    Close(char),
    Separator,
    /// `=` or `:`, which ends the name of a set.
    Is,
    Cell(Name<'a>),
}

#[derive(Clone, Copy, PartialEq)]
struct Name<'a> {
    text: &'a str,
    quoted: bool,
}

struct Row<'a> {
    line: usize,
    cells: Vec<Name<'a>>,
    bracketed: bool,
}

/// The sets in `text`. Cells are numbered in the order of their names, so the order of lines changes no game.
pub fn read(text: &str) -> Result<(Goal, Labels), Fault> {
    let rows = rows(text)?;
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    let mut spellings = FxHashMap::default();
    for (line, Name { text, quoted }) in
        rows.iter().flat_map(|row| row.cells.iter().map(|&name| (row.line, name)))
    {
        if *uses.entry(text).and_modify(|count| *count += 1).or_insert(1) > 1 {
            continue;
        }
        check_name(text).and_then(|()| check_size(uses.len(), 0)).map_err(|cause| Fault::at(line, cause))?;
        if let Some(other) = spellings.insert(meaning(text), text).filter(|_| !quoted) {
            let (text, other) = (quote(text), quote(other));
            return Err(Fault::at(
                line,
                format!("is {text} the cell {other}? Spell it so, or put it in quotes if not"),
            ));
        }
    }
    refuse_marks(&rows)?;
    refuse_columns(&rows, &uses)?;
    refuse_titles(&rows, &uses)?;

    let mut names = Vec::from_iter(uses.into_keys());
    names.sort_by_cached_key(|&name| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem, name.len(), name)
    });
    let numbers: FxHashMap<&str, Vertex> = names.iter().copied().zip(0..).collect();
    let set = |row: &Row| {
        let set = distinct(row.cells.iter().map(|name| numbers[name.text]).collect());
        (set.len() == row.cells.len())
            .then_some(set)
            .ok_or_else(|| Fault::at(row.line, "a cell is twice in this set"))
    };
    let hypergraph = Hypergraph::new(names.len(), rows.iter().map(set).collect::<Result<_, _>>()?);
    Ok((Goal::Sets(Arc::new(hypergraph)), Labels::names(names.into_iter().map(Box::from))))
}

/// What `A1` shares with `a1`, and `07` or `7.0` with `7`.
fn meaning(name: &str) -> String {
    let number = name.strip_suffix(".0").unwrap_or(name).parse::<i64>();
    number.map_or_else(|_| name.to_lowercase(), |number| number.to_string())
}

/// The sets of all lines. A line may hold several in brackets, and one pair of brackets may enclose them all.
fn rows(text: &str) -> Result<Vec<Row<'_>>, Fault> {
    let (mut rows, mut open, mut size, mut was_enclosed) = (Vec::new(), Vec::new(), 0, false);
    for (line, text) in (1..).zip(text.lines()) {
        let refuse = |cause: &str| Err(Fault::at(line, cause));
        let tokens = tokens(text).map_err(|cause| Fault::at(line, cause))?;
        let tokens = match tokens.iter().position(|&token| token == Token::Is) {
            Some(at) if tokens[..at].iter().all(|token| matches!(token, Token::Cell(_))) => &tokens[at + 1..],
            _ => &tokens[..],
        };
        let has_pair = tokens.windows(2).any(|pair| matches!(pair, [Token::Cell(_), Token::Cell(_)]));
        if has_pair
            && tokens.windows(3).any(|run| matches!(run, [Token::Cell(_), Token::Separator, Token::Cell(_)]))
        {
            return refuse("its cells are separated in two ways; put a name with a space in quotes");
        }
        let (mut cells, before) = (Vec::new(), rows.len());
        for &token in tokens {
            match token {
                Token::Separator => {}
                Token::Cell(name) => cells.push(name),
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
                    Some(_) => rows.push(Row { line, cells: std::mem::take(&mut cells), bracketed: true }),
                },
            }
        }
        match cells.len() {
            0 => {}
            _ if !open.is_empty() => return refuse("a set's bracket is not closed on its line"),
            _ if rows.len() > before => return refuse("a cell stands outside the brackets"),
            _ => rows.push(Row { line, cells, bracketed: false }),
        }
        size += rows[before..].iter().map(|row| row.cells.len()).sum::<usize>();
        check_size(0, size).map_err(|cause| Fault::at(line, cause))?;
    }
    match open.pop() {
        Some((_, line, _)) => Err(Fault::at(line, "this bracket is never closed")),
        None if rows.is_empty() => Err(Fault::whole("there is no winning set in it")),
        None => Ok(rows),
    }
}

/// The tokens of a line, up to its comment.
fn tokens(line: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    // Among words, a tab and a space may not mean the same.
    let (has_words, mut after_tab) = (line.split(['#', '%']).next().is_some_and(is_wordy), false);
    while let Some(first) = rest.chars().next() {
        let (token, length) = match (first, QUOTES.iter().find(|quote| quote.0 == first)) {
            _ if is_cell_error(rest) => return Err(format!("{} is a spreadsheet's error", quote(rest))),
            _ if rest.starts_with(['#', '%']) || rest.starts_with("//") => break,
            (_, Some(&(_, end))) => {
                let (text, after) =
                    rest[first.len_utf8()..].split_once(end).ok_or("a quotation mark is not closed")?;
                let name = Name { text: text.trim(), quoted: true };
                (
                    if name.text.is_empty() { Token::Separator } else { Token::Cell(name) },
                    rest.len() - after.len(),
                )
            }
            ('{', _) => (Token::Open('}'), 1),
            ('[', _) => (Token::Open(']'), 1),
            ('(', _) => (Token::Open(')'), 1),
            ('}' | ']' | ')', _) => (Token::Close(first), 1),
            ('=' | ':', _) => (Token::Is, 1),
            _ if SEPARATORS.contains(&first) => (Token::Separator, 1),
            _ => {
                let text = &rest[..name_length(rest)];
                (Token::Cell(Name { text, quoted: false }), text.len())
            }
        };
        if after_tab && has_words && matches!((tokens.last(), token), (Some(Token::Cell(_)), Token::Cell(_)))
        {
            tokens.push(Token::Separator);
        }
        tokens.push(token);
        after_tab = rest[length..].trim_start_matches(' ').starts_with('\t');
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The bytes of the name that `text` starts with. A colon between two letters or digits is part of it.
fn name_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        ':' => !text[at + 1..].starts_with(char::is_alphanumeric),
        _ => c.is_whitespace() || SEPARATORS.contains(&c) || "{}[]()=#%".contains(c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
