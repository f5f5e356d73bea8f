//! Header rows, known by their words or by the numbers below them.

use super::rows::{Fields, Separator};
use super::whole_float;
use crate::file::lines;

/// Names for the two ends, in lower case and without punctuation.
const ENDS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "destination"],
    ["from", "to"],
    ["tail", "head"],
    ["parent", "child"],
    ["start", "end"],
    ["first", "second"],
];

/// Words that may come with those names, or with 1 and 2.
const NOUNS: [&str; 5] = ["node", "vertex", "endpoint", "name", "id"];

/// Pairs that head columns about as often as they name vertices.
const SYMBOLS: [[&str; 2]; 6] = [["u", "v"], ["v", "w"], ["i", "j"], ["x", "y"], ["v1", "v2"], ["n1", "n2"]];

/// A row that names the columns of the two ends.
pub struct Header<'a> {
    pub line: usize,
    pub fields: Fields<'a>,
    pub ends: [usize; 2],
}

impl<'a> Header<'a> {
    /// The header among the first lines, if only titles stand above it.
    pub fn find(text: &'a str, separator: Separator) -> Option<Self> {
        let mut fields = Fields::new();
        let mut rows = lines(text);
        for _ in 0..10 {
            let (line, row) = rows.next()?;
            separator.split(row, &mut fields).ok()?;
            let over_numbers = |ends: &[usize; 2]| are_numbers(rows.clone(), separator, *ends);
            let named = named_ends(&fields)
                .filter(|&ends| !starts_series(ends.map(|i| &*fields[i]), rows.clone(), separator));
            if let Some(ends) = named.or_else(|| likely_ends(&fields, separator).filter(over_numbers)) {
                return Some(Self { line, fields, ends });
            }
            let is_title = fields.len() < 2 || separator == Separator::SPACE && fields.len() > 3;
            if !is_title || fields.first().is_some_and(|field| field.parse::<f64>().is_ok()) {
                break;
            }
        }
        None
    }

    pub fn weight_column(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.eq_ignore_ascii_case("weight"))
    }
}

fn named_ends(fields: &Fields) -> Option<[usize; 2]> {
    let words: Vec<_> = fields.iter().map(|field| without_nouns(field)).collect();
    let find = |[a, b]: [&str; 2], needs_noun: bool| {
        let column =
            |name| words.iter().position(|(word, had_noun)| word == name && (*had_noun || !needs_noun));
        Some([column(a)?, column(b)?])
    };
    let numbered = || [["1", "2"], ["a", "b"], ["u", "v"]].into_iter().find_map(|pair| find(pair, true));
    ENDS.into_iter().find_map(|pair| find(pair, false)).or_else(numbered)
}

/// `node1 node2` is an edge if the file goes on to the likes of `node3`.
fn starts_series<'a>(
    [a, b]: [&str; 2],
    mut rows: impl Iterator<Item = (usize, &'a str)>,
    separator: Separator,
) -> bool {
    let stem = &a[..a.floor_char_boundary(a.len() - 1)];
    let mut fields = Fields::new();
    b.starts_with(stem)
        && rows.any(|(_, row)| {
            separator.split(row, &mut fields).is_ok()
                && fields.iter().any(|field| field.starts_with(stem) && field != a && field != b)
        })
}

/// `Source node ID` gives `source`, and whether a noun was dropped.
fn without_nouns(field: &str) -> (String, bool) {
    let word = field.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let short = NOUNS.iter().fold(word.clone(), |word, noun| word.replace(noun, ""));
    let had_noun = short != word;
    (short, had_noun)
}

pub fn symbolic_ends(fields: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let column = |name| fields.iter().position(|field| field.as_ref().eq_ignore_ascii_case(name));
    SYMBOLS.into_iter().find_map(|[a, b]| Some([column(a)?, column(b)?]))
}

/// Symbols; or in a spreadsheet's table, two words in any language and perhaps a weight.
fn likely_ends(fields: &Fields, separator: Separator) -> Option<[usize; 2]> {
    let [a, b, rest @ ..] = &fields[..] else { return None };
    let are_words = separator != Separator::SPACE
        && [a, b].iter().all(|field| field.starts_with(char::is_alphabetic))
        && a.chars().count().max(b.chars().count()) > 2
        && rest.iter().all(|field| field.eq_ignore_ascii_case("weight"));
    symbolic_ends(fields).or(are_words.then_some([0, 1]))
}

/// Whether there are rows, and they hold only numbers in these columns.
fn are_numbers<'a>(
    rows: impl Iterator<Item = (usize, &'a str)>,
    separator: Separator,
    columns: [usize; 2],
) -> bool {
    let is_number = |field: &str| field.parse::<i64>().is_ok() || whole_float(field).is_some();
    let (mut rows, mut fields) = (rows.peekable(), Fields::new());
    rows.peek().is_some()
        && rows.all(|(_, row)| {
            separator.split(row, &mut fields).is_ok()
                && columns.iter().all(|&i| fields.get(i).is_none_or(|field| is_number(field)))
        })
}
