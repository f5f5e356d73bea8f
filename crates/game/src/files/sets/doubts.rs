//! What reads as winning sets, and was most likely not meant so.

use posgame_graphs::quote;
use rustc_hash::FxHashMap;

use super::{Fault, Name, Row, SEPARATORS};

/// Refuses a bullet, a dash, an ellipsis or the number of a line, each of which would pass for a cell.
pub(super) fn refuse_marks(rows: &[Row]) -> Result<(), Fault> {
    let refuse = |row: &Row, name: &Name, advice| {
        Err(Fault::at(
            row.line,
            format!("{} {advice}, or put it in quotes if it is a cell", quote(name.text)),
        ))
    };
    let is_mark = |c: char| c.is_ascii_punctuation() || "…⋯•·–—".contains(c);
    for row in rows {
        if let Some(name) = row.cells.iter().find(|name| !name.quoted && name.text.chars().all(is_mark)) {
            return refuse(row, name, "looks like punctuation; list only the cells");
        }
    }
    let is_heading = |name: &Name| !name.quoted && (name.text.ends_with('.') || name.text.contains(':'));
    let has_heading = |row: &Row| is_heading(&row.cells[0]) && !row.cells[1..].iter().any(is_heading);
    match rows.iter().find(|row| row.cells.len() > 1) {
        Some(row) if rows.iter().all(has_heading) => {
            refuse(row, &row.cells[0], "may hold the name of the set; end that with a colon and a space")
        }
        _ => Ok(()),
    }
}

/// Refuses a table that has a whole set in one field, or a first column of names before cells that are numbers.
pub(super) fn refuse_columns(rows: &[Row], uses: &FxHashMap<&str, usize>) -> Result<(), Fault> {
    let is_joined = |row: &Row| matches!(row.cells[..], [name] if name.text.contains(SEPARATORS) || name.text.contains(' '));
    let is_named = |row: &Row| {
        matches!(&row.cells[..], [name, cells @ ..] if is_no_number(name.text) && uses[name.text] == 1
            && !cells.is_empty() && !cells.iter().any(|cell| is_no_number(cell.text)))
    };
    let cause = match () {
        () if rows.iter().any(|row| row.bracketed) => return Ok(()),
        () if rows.iter().all(is_joined) => "looks like a whole set; take away the quotes",
        () if rows.iter().all(is_named) => "looks like the name of the set; put = after it",
        () => return Ok(()),
    };
    let name = quote(rows[0].cells[0].text);
    Err(Fault::at(rows[0].line, format!("{name} {cause}, or put the set in braces if it is a cell")))
}

pub(super) fn is_wordy(name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2)
}

fn is_no_number(name: &str) -> bool {
    name.parse::<i64>().is_err()
}

/// Refuses a first or last line with a kind of word that the sets lack, which would pass for a winning set.
pub(super) fn refuse_titles(rows: &[Row], uses: &FxHashMap<&str, usize>) -> Result<(), Fault> {
    let is_capital = |name: &str| name.starts_with(char::is_uppercase);
    let is_small = |name: &str| name.starts_with(char::is_lowercase);
    let is_prose = |row: &Row| {
        row.cells.iter().all(|name| uses[name.text] == 1) && row.cells.iter().any(|name| is_wordy(name.text))
    };
    let kinds: [fn(&str) -> bool; 4] = [is_wordy, is_no_number, is_capital, is_small];
    for (kind, is_foreign) in kinds.into_iter().enumerate() {
        let suspects =
            Vec::from_iter(rows.iter().filter(|row| row.cells.iter().any(|name| is_foreign(name.text))));
        let all_new = uses.iter().all(|(name, &count)| count == 1 || !is_foreign(name));
        let is_outer = |row: &&&Row| [rows[0].line, rows[rows.len() - 1].line].contains(&row.line);
        if let Some(row) = suspects.iter().filter(is_outer).find(|row| !row.bracketed)
            // Letter case alone marks only a line of words that shares none.
            && (kind < 2 || is_prose(row))
            && all_new
            && suspects.len() <= 3.min(rows.len() / 2)
        {
            let advice = "start it with # if it is one, or put it in braces if it is a set";
            return Err(Fault::at(row.line, format!("this looks like a title or a note; {advice}")));
        }
    }
    Ok(())
}
