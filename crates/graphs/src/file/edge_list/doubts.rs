//! Signs that a file is something other than the edge list it was read as.

use rustc_hash::FxHashSet;

use super::header::symbolic_ends;
use super::rows::{Fields, Separator};
use super::{MARK, Table};
use crate::error::quote;
use crate::file::names::Label;
use crate::file::{Fault, is_cell_error};
use crate::labels::{folded, is_missing};

/// A cause, the fix if the doubt is right, and the fix if it is wrong.
fn doubt(cause: String, fix: &str) -> Fault {
    format!("{cause}; {fix}, or start the file with `{MARK}` to take every line as an edge or a lone vertex")
        .into()
}

pub fn columns(cause: String) -> Fault {
    let cause = cause + " (adjacency lists and matrices are not read)";
    doubt(cause, "put `#` before any title and name the columns in a header such as `source target weight`")
}

/// `New York` alone in a file of commas may be a vertex, or an edge with another separator.
#[inline]
pub fn check_lone_row(row: &str, fields: &Fields, separator: Separator) -> Result<(), Fault> {
    match &fields[..] {
        [field] if field.contains([' ', '\t', ',', ';']) && !row.ends_with(separator.0) => {
            let cause = format!("{} may be a title, or an edge with another separator", quote(field));
            Err(doubt(cause, "put `#` before a title and use one separator throughout"))
        }
        _ => Ok(()),
    }
}

pub fn check(table: &Table) -> Result<(), Fault> {
    let mut degrees = vec![0u32; table.names.len()];
    table.ends.iter().flatten().for_each(|&id| degrees[id as usize] += 1);
    let doubts = Doubts { table, degrees };
    let checks = [
        Doubts::odd_label,
        Doubts::repeated_header,
        Doubts::third_column,
        Doubts::numbers_over_names,
        Doubts::counts,
        Doubts::lone_count,
        Doubts::heading_over_names,
        Doubts::stray_name,
        Doubts::sentinel,
        Doubts::two_spellings,
        Doubts::half_edge,
    ];
    checks.iter().find_map(|check| check(&doubts)).map_or(Ok(()), Err)
}

struct Doubts<'t> {
    table: &'t Table<'t>,
    /// How often each id is an end.
    degrees: Vec<u32>,
}

impl<'t> Doubts<'t> {
    /// Each label that is not an integer, with its id and its first line.
    fn names(&self) -> impl Iterator<Item = (u32, &'t str, usize)> {
        self.table.names.iter().filter_map(|(id, label, line)| match label {
            Label::Name(name) => Some((id, &**name, line)),
            Label::Integer(_) => None,
        })
    }

    /// The first row, if it is an edge and no header stands above it.
    fn opening_edge(&self) -> Option<[u32; 2]> {
        let Table { header, ends, lone, first_edge: (line, _), .. } = self.table;
        ends.first().copied().filter(|_| header.is_none() && lone.first().is_none_or(|(_, lone)| lone > line))
    }

    /// The least and greatest label on `ends`, if all are integers.
    fn range(&self, ends: &[[u32; 2]]) -> Option<(i64, i64)> {
        let mut values = ends.iter().flatten().map(|&id| self.table.names.label(id).value());
        let first = values.next()??;
        values.try_fold((first, first), |(low, high), value| Some((low.min(value?), high.max(value?))))
    }

    /// Pieces of another syntax, fractions and missing values.
    fn odd_label(&self) -> Option<Fault> {
        let no_edges = self.table.ends.is_empty();
        let (_, name, line) = self.names().find(|&(_, name, _)| no_edges || is_odd(name))?;
        let cause = format!("{} does not look like a vertex", quote(name));
        Some(doubt(cause, "write each edge as two labels, such as `1 2`").at(line))
    }

    fn repeated_header(&self) -> Option<Fault> {
        let header = self.table.header.as_ref()?;
        let (_, name, line) =
            self.names().find(|(_, name, _)| header.ends.iter().any(|&i| header.fields[i] == *name))?;
        let cause = format!("{} also heads a column on line {}", quote(name), header.line);
        Some(doubt(cause, "if a second graph starts here, give one graph only").at(line))
    }

    /// Whole numbers in a third column are neighbours too, if the file is an adjacency list. Its
    /// first column would then have no repeats, just as a column of row numbers has none.
    fn third_column(&self) -> Option<Fault> {
        let Table { names, ends, weights, .. } = self.table;
        let may_be_vertices = weights.iter().all(|weight| weight.fract() == 0.0)
            && weights.iter().any(|&weight| weight != 1.0)
            && ends.iter().all(|&[u, _]| names.label(u).value().is_some())
            && {
                let mut seen = FxHashSet::default();
                ends.iter().all(|&[u, _]| seen.insert(u))
            };
        may_be_vertices.then(|| {
            columns("the third column may hold weights or vertices".into()).at(self.table.first_edge.0)
        })
    }

    /// Numbers at the top, where all other labels are words.
    fn numbers_over_names(&self) -> Option<Fault> {
        let Table { names, ends, header, .. } = self.table;
        let is_number = |&id: &u32| names.label(id).value().is_some();
        let (_, _, line) = names.iter().next().filter(|(id, ..)| header.is_none() && is_number(id))?;
        let below = &ends[usize::from(self.opening_edge().is_some_and(|ends| ends.iter().all(is_number)))..];
        let cause = "these numbers stand above words, so they may count the vertices or edges".into();
        (!below.is_empty() && !below.iter().flatten().any(is_number))
            .then(|| doubt(cause, "for counts, put `#` before the line").at(line))
    }

    /// A first line `n m`, whether or not the file has all m edges.
    fn counts(&self) -> Option<Fault> {
        let Table { names, ends, first_edge: (line, _), .. } = self.table;
        let [n, m] = self.opening_edge()?.map(|id| names.label(id).value());
        let (n, m, rows) = (n?, m?, ends.len() as i64 - 1);
        // This spares a large file the pass over its edges.
        if n.saturating_add(3) < names.len() as i64 {
            return None;
        }
        let (low, high) = self.range(&ends[1..])?;
        let is_exact = m == rows || rows % 2 == 0 && m == rows / 2;
        let is_plausible = (0..=2 * names.len() as i64).contains(&n) && m <= n * (n - 1) / 2;
        let is_stranger = m > n.saturating_add(1) || low == 0 && high < n && m > rows;
        let cause = format!("this may be an edge, or say that there are {n} vertices and {m} edges");
        (low >= 0 && high <= n && high - low < n && (is_exact || is_plausible && is_stranger)).then(|| {
            doubt(
                cause,
                &format!("for counts, write `p edge {n} {m}` (vertices from 1) or put `#` before the line"),
            )
            .at(*line)
        })
    }

    /// The number of vertices or edges, alone on one of the first two lines.
    fn lone_count(&self) -> Option<Fault> {
        let Table { names, ends, lone, first_edge: (first_line, _), .. } = self.table;
        let leading = lone.iter().take_while(|(_, line)| line < first_line).count();
        let (_, high) = self.range(if matches!(leading, 1 | 2) { ends } else { &[] })?;
        lone[..leading].iter().find_map(|&(id, line)| {
            let count = names.label(id).value()?;
            let cause = format!("{count} may be a lone vertex, or a count of vertices or edges");
            let fix = "for a count, put `#` before the line";
            (count >= high || count == ends.len() as i64 && count > 2).then(|| doubt(cause, fix).at(line))
        })
    }

    /// A first row whose words never return, and look unlike the other labels.
    fn heading_over_names(&self) -> Option<Fault> {
        let Table { header, names, lone, .. } = self.table;
        let (_, _, line) = names.iter().next().filter(|_| header.is_none())?;
        let row: Vec<_> = names.iter().take_while(|&(_, _, at)| at == line).collect();
        let is_letter = |label: &Label| label.stem().chars().count() == 1;
        let fits_in = |label: &Label| {
            let mut others = names.iter().skip(row.len()).map(|(_, other, _)| other);
            label.value().is_some()
                || label.stem().starts_with('(')
                || is_letter(label) && names.len() == 2
                || others.any(|other| other.stem() == label.stem() || is_letter(other) && is_letter(label))
        };
        let words: Vec<_> = row.iter().map(|(_, label, _)| label.to_string()).collect();
        let is_heading = lone.len() < names.len()
            && row.iter().all(|&(id, ..)| (self.degrees[id as usize] as usize) < row.len())
            && (symbolic_ends(&words).is_some() || !row.iter().all(|(_, label, _)| fits_in(label)));
        let cause =
            format!("{} appears nowhere else, so it may be a header or a title", quote(&words.join(" ")));
        is_heading.then(|| doubt(cause, "if so, put `#` before the line").at(line))
    }

    /// A word used once among numbers: a title, a total or a slip.
    fn stray_name(&self) -> Option<Fault> {
        let words = || self.names().filter(|&(id, ..)| self.table.names.label(id).value().is_none());
        let count = words().count();
        let (_, name, line) =
            words().find(|&(id, ..)| 2 * count < self.degrees.len() && self.degrees[id as usize] < 2)?;
        let cause = format!("{} is a word among numbers, so this may be a title or a slip", quote(name));
        Some(doubt(cause, "correct it or put `#` before the line").at(line))
    }

    /// -1 marks the root in a list of parents, or the end of the input.
    fn sentinel(&self) -> Option<Fault> {
        let mut negative =
            self.table.names.iter().filter(|(_, label, _)| matches!(label, Label::Integer(..0)));
        let (_, Label::Integer(-1), line) = negative.next()? else { return None };
        let cause = "-1 may be a vertex, or mean that there is none".into();
        negative.next().is_none().then(|| doubt(cause, "if none, delete the line").at(line))
    }

    /// `7` and `07`, `Oslo` and `oslo.`, or two encodings of one accent.
    fn two_spellings(&self) -> Option<Fault> {
        let may_vary = |byte: u8| byte == b'.' || byte.is_ascii_uppercase() || !byte.is_ascii();
        let essence = |label: &Label<'t>| match (label.value(), label) {
            (Some(value), _) => Label::Integer(value),
            (None, Label::Name(name)) if label.stem().len() > 2 && name.bytes().any(may_vary) => {
                Label::Name(folded(name.trim_end_matches('.')).into())
            }
            _ => label.clone(),
        };
        self.table.names.iter().find(|&(_, label, _)| essence(label) != *label)?;
        let mut seen = FxHashSet::with_capacity_and_hasher(self.degrees.len(), Default::default());
        let (_, label, line) = self.table.names.iter().find(|(_, label, _)| !seen.insert(essence(label)))?;
        let cause = format!("{} differs only in spelling from an earlier label", label.quoted());
        Some(doubt(cause, "spell each vertex one way").at(line))
    }

    /// A vertex needs a line of its own only once, and only if it has no edge or all vertices have one.
    fn half_edge(&self) -> Option<Fault> {
        let Table { names, lone, .. } = self.table;
        let mut seen = FxHashSet::default();
        let has_edges = |id: u32| lone.len() < names.len() && self.degrees[id as usize] > 0;
        let &(id, line) = lone.iter().find(|&&(id, _)| has_edges(id) || !seen.insert(id))?;
        let label = names.label(id).quoted();
        let cause = format!("{label} stands alone but is on another line too, so an end may be missing");
        Some(doubt(cause, "complete or delete the line").at(line))
    }
}

fn is_odd(name: &str) -> bool {
    let is_tuple = name.starts_with('(') && name.ends_with(')');
    let is_digits =
        name.contains(char::is_numeric) && name.chars().all(|c| c.is_numeric() || "-_/".contains(c));
    !(name.contains(char::is_alphabetic) || is_tuple || is_digits)
        || name.starts_with(['[', '{', '=', '\''])
        || name.ends_with([':', ',', ';', ']', '}'])
        || name.contains('.') && name.parse::<f64>().is_ok()
        || is_missing(name)
        || is_cell_error(name)
}
