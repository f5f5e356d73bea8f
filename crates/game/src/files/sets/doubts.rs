//! What reads as winning sets, and was most likely not meant so.

use posgame_graphs::{check_name, folded, is_missing, quote};
use rustc_hash::FxHashMap;

use super::tokens::SEPARATORS;
use super::{Fault, Name, Row};

/// Refuses the first thing in `rows`, of which there is at least one, that may be a slip.
pub(super) fn check(rows: &[Row], names: &[Name]) -> Result<(), Fault> {
    let checks = [
        Doubts::spellings,
        Doubts::marks,
        Doubts::columns,
        Doubts::titles,
        Doubts::counts,
        Doubts::numbering,
    ];
    checks.iter().find_map(|check| check(&Doubts { rows, names })).map_or(Ok(()), Err)
}

struct Doubts<'a> {
    rows: &'a [Row],
    names: &'a [Name<'a>],
}

impl Doubts<'_> {
    fn cells(&self) -> impl Iterator<Item = &Name<'_>> {
        self.names.iter().filter(|name| name.uses > 0)
    }

    fn of(&self, row: &Row) -> impl Iterator<Item = &Name<'_>> {
        row.cells.iter().map(|&id| &self.names[id as usize])
    }

    fn first(&self, row: &Row) -> &Name<'_> {
        &self.names[row.cells[0] as usize]
    }

    /// A name that cannot be shown, `A1` beside `a1`, or `07` or `7.0` beside `7`.
    fn spellings(&self) -> Option<Fault> {
        let mut meanings = FxHashMap::default();
        self.cells().find_map(|&Name { text, line, bare, .. }| {
            if let Err(cause) = check_name(text) {
                return Some(Fault::at(line, cause));
            }
            let meaning = text.strip_suffix(".0").unwrap_or(text).parse::<i64>().map_err(|_| folded(text));
            let other = quote(meanings.insert(meaning, text).filter(|_| bare == Some(line))?);
            let advice = "Spell it so, or put it in quotes if not";
            Some(Fault::at(line, format!("is {} the cell {other}? {advice}", quote(text))))
        })
    }

    /// A bullet, a dash, an ellipsis, a missing value or the number of a line, each of which would pass for a cell.
    fn marks(&self) -> Option<Fault> {
        let refuse = |line, name: &Name, advice| {
            Fault::at(line, format!("{} {advice}, or put it in quotes if it is a cell", quote(name.text)))
        };
        let is_mark = |c: char| c.is_ascii_punctuation() || !c.is_ascii() && "…⋯•·–—".contains(c);
        if let Some(name) = self.cells().find(|name| name.bare.is_some() && name.text.chars().all(is_mark)) {
            return Some(refuse(name.bare?, name, "looks like punctuation; list only the cells"));
        }
        if let Some(name) = self.cells().find(|name| name.bare.is_some() && is_missing(name.text)) {
            return Some(refuse(name.bare?, name, "looks like a missing value; leave the field empty"));
        }
        let is_heading =
            |name: &Name| name.bare.is_some() && (name.text.ends_with('.') || name.text.contains(':'));
        let has_heading = |row: &Row| is_heading(self.first(row)) && !self.of(row).skip(1).any(is_heading);
        let row =
            self.rows.iter().find(|row| row.cells.len() > 1).filter(|_| self.rows.iter().all(has_heading))?;
        Some(refuse(
            row.line,
            self.first(row),
            "may hold the name of the set; end that with a colon and a space",
        ))
    }

    /// A table that has a whole set in one field, or a first column of names before cells that are numbers.
    fn columns(&self) -> Option<Fault> {
        let is_joined = |row: &Row| {
            row.cells.len() == 1 && self.first(row).text.contains(|c| c == ' ' || SEPARATORS.contains(&c))
        };
        let is_run = |row: &Row| row.cells.len() == 1 && self.first(row).text.chars().count() > 1;
        let is_named = |row: &Row| {
            let name = self.first(row);
            is_no_number(name.text)
                && name.uses == 1
                && row.cells.len() > 1
                && !self.of(row).skip(1).any(|cell| is_no_number(cell.text))
        };
        let cause = match self.rows {
            rows if rows.iter().any(|row| row.bracketed) => return None,
            rows if rows.iter().all(is_joined) => "looks like a whole set; take away the quotes",
            rows if rows.len() > 1 && rows.iter().all(is_run) => {
                "looks like a whole set; put spaces between its cells"
            }
            rows if rows.iter().all(is_named) => "looks like the name of the set; put = after it",
            _ => return None,
        };
        let name = quote(self.first(&self.rows[0]).text);
        Some(Fault::at(
            self.rows[0].line,
            format!("{name} {cause}, or put the set in braces if it is a cell"),
        ))
    }

    /// A first or last line with a kind of word that the sets lack, which would pass for a winning set.
    fn titles(&self) -> Option<Fault> {
        let rows = self.rows;
        let is_capital = |name: &str| name.starts_with(char::is_uppercase);
        let is_small = |name: &str| name.starts_with(char::is_lowercase);
        let is_prose = |row: &Row| {
            self.of(row).all(|name| name.uses == 1) && self.of(row).any(|name| is_wordy(name.text))
        };
        let is_outer = |row: &&Row| [rows[0].line, rows[rows.len() - 1].line].contains(&row.line);
        let kinds: [fn(&str) -> bool; 4] = [is_wordy, is_no_number, is_capital, is_small];
        kinds.into_iter().enumerate().find_map(|(kind, is_foreign)| {
            let is_suspect = |row: &&Row| self.of(row).any(|name| is_foreign(name.text));
            let row = rows.iter().filter(is_outer).filter(is_suspect).find(|row| !row.bracketed)?;
            // Letter case alone marks only a line of words that shares none.
            let is_title = (kind < 2 || is_prose(row))
                && self.cells().all(|name| name.uses == 1 || !is_foreign(name.text))
                && rows.iter().filter(is_suspect).nth(3.min(rows.len() / 2)).is_none();
            is_title.then(|| not_a_set(row, "a title or a note"))
        })
    }

    /// One or two numbers at the top that count the sets below or their cells, and look unlike those sets.
    fn counts(&self) -> Option<Fault> {
        let lone = self.rows.iter().take(2).take_while(|row| row.cells.len() == 1).count();
        let (top, sets) = self.rows.split_at(lone.max(1));
        let ids = Vec::from_iter(top.iter().flat_map(|row| &row.cells).map(|&id| id as usize));
        if ids.len() > 2 || sets.len() + lone.min(1) < 3 || top.iter().any(|row| row.bracketed) {
            return None;
        }
        let number = |name: &Name| name.text.parse::<usize>().ok();
        let stated: Vec<_> = ids.iter().map(|&id| number(&self.names[id])).collect::<Option<_>>()?;
        let is_below = |&id: &usize| self.names[id].uses > ids.iter().filter(|&&other| other == id).count();
        let cells = || (0..self.names.len()).filter(is_below).map(|id| &self.names[id]);
        let (count, highest) = (cells().count(), cells().filter_map(number).max());
        let from_zero = usize::from(cells().any(|name| name.text == "0"));
        let counts_cells =
            |n| n == count || highest.is_some_and(|highest| Some(n) == highest.checked_add(from_zero));
        let fits = match stated[..] {
            [a, b] => a == sets.len() && counts_cells(b) || b == sets.len() && counts_cells(a),
            _ => stated[0] == sets.len() || counts_cells(stated[0]),
        };
        let stands_out = sets.iter().all(|row| row.cells.len() > top[0].cells.len())
            || stated.len() == 2 && (stated[0] == stated[1] || !ids.iter().all(is_below));
        (fits && stands_out).then(|| not_a_set(&top[0], "a count of the sets or the cells"))
    }

    /// The numbers that pandas and spreadsheets give to the columns or the rows of a table.
    fn numbering(&self) -> Option<Fault> {
        let [top, rest @ ..] = self.rows else { return None };
        let runs = |names: &mut dyn Iterator<Item = &Name>| {
            let numbers = names.map(|name| name.text.parse().ok()).collect::<Option<Vec<u32>>>();
            numbers.is_some_and(|numbers| {
                numbers.len() > 1
                    && numbers[0] < 2
                    && numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1))
            })
        };
        let has_words = |row: &Row, skipped| self.of(row).skip(skipped).all(|name| is_no_number(name.text));
        if rest.is_empty() || self.rows.iter().any(|row| row.bracketed) {
            None
        } else if runs(&mut self.of(top))
            && (top.indented && !rest[0].indented || rest.iter().all(|row| has_words(row, 0)))
        {
            Some(not_a_set(top, "a header that numbers the columns"))
        } else {
            let is_numbered = runs(&mut self.rows.iter().map(|row| self.first(row)))
                && self.rows.iter().all(|row| row.cells.len() > 1 && has_words(row, 1));
            is_numbered.then(|| Fault::at(top.line, "the first column looks like the numbers of the rows; delete it, or put each set in braces"))
        }
    }
}

fn not_a_set(row: &Row, what: &str) -> Fault {
    let advice = "start it with # if it is one, or put it in braces if it is a set";
    Fault::at(row.line, format!("this looks like {what}; {advice}"))
}

pub(super) fn is_wordy(name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2)
}

fn is_no_number(name: &str) -> bool {
    name.parse::<i64>().is_err()
}
