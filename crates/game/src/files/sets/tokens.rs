//! From lines to tokens.

use posgame_graphs::{is_cell_error, quote};

use super::Names;
use super::doubts::is_wordy;
use crate::cells::check_size;

pub const SEPARATORS: [char; 3] = [',', ';', '|'];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// An opening bracket, known by the one that closes it.
    Open(char),
    Close(char),
    Separator,
    /// `=` or `:`, which ends the name of a set.
    Is,
    /// The id of a name, and whether it stands in quotes.
    Cell(u32, bool),
}

/// Replaces `tokens` with those of `line`, up to its comment.
pub(super) fn split<'a>(line: &'a str, names: &mut Names<'a>, tokens: &mut Vec<Token>) -> Result<(), String> {
    tokens.clear();
    let mut rest = line.trim_start();
    // Among words, a tab and a space may not mean the same.
    let (has_words, mut after_tab) =
        (line.contains('\t') && line.split(['#', '%']).next().is_some_and(is_wordy), false);
    while let Some(first) = rest.chars().next() {
        let (token, length) = match (first, QUOTES.iter().find(|quote| quote.0 == first)) {
            ('#', _) if is_cell_error(rest) => {
                return Err(format!("{} is a spreadsheet's error", quote(rest)));
            }
            _ if rest.starts_with(['#', '%']) || rest.starts_with("//") => break,
            (_, Some(&(_, end))) => {
                let (text, after) =
                    rest[first.len_utf8()..].split_once(end).ok_or("a quotation mark is not closed")?;
                let token = match text.trim() {
                    "" => Token::Separator,
                    name => Token::Cell(names.id(name), true),
                };
                (token, rest.len() - after.len())
            }
            ('{', _) => (Token::Open('}'), 1),
            ('[', _) => (Token::Open(']'), 1),
            ('(', _) => (Token::Open(')'), 1),
            ('}' | ']' | ')', _) => (Token::Close(first), 1),
            ('=' | ':', _) => (Token::Is, 1),
            _ if SEPARATORS.contains(&first) => (Token::Separator, 1),
            _ => {
                let text = &rest[..name_length(rest)];
                (Token::Cell(names.id(text), false), text.len())
            }
        };
        if after_tab
            && has_words
            && matches!((tokens.last(), token), (Some(Token::Cell(..)), Token::Cell(..)))
        {
            tokens.push(Token::Separator);
        }
        tokens.push(token);
        // A set of one cell takes four tokens.
        check_size(0, tokens.len() / 4)?;
        after_tab = rest[length..].trim_start_matches(' ').starts_with('\t');
        rest = rest[length..].trim_start();
    }
    Ok(())
}

/// The bytes of the name that `text` starts with. A colon between two letters or digits is part of it.
fn name_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        ':' => !text[at + 1..].starts_with(char::is_alphanumeric),
        '{' | '}' | '[' | ']' | '(' | ')' | '=' | '#' | '%' => true,
        _ => c.is_whitespace() || SEPARATORS.contains(&c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
