//! Edge lists as people save them: an edge or a lone vertex on each line.
//!
//! Much else looks like an edge list, so a file with a second plausible reading is refused, unless
//! it is marked as literal.

mod doubts;
mod header;
mod rows;

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::{self, Write};

use self::header::Header;
use self::rows::{Fields, Separator};
use super::names::{Label, Names};
use super::{Fault, Listing, lines};
use crate::error::quote;
use crate::{Graph, Labels, Vertex};

/// As the first line, this says that every other line starts with an edge or is a lone vertex.
const MARK: &str = "# format: edges";

pub fn is_marked(text: &str) -> bool {
    text.trim_start().get(..MARK.len()).is_some_and(|start| start == MARK)
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let separator = Separator::detect(text);
    let table = if is_marked(text) {
        Table::read(text, separator, None, true)?
    } else {
        let header = Header::find(text, separator);
        let table = Table::read(text, separator, header, false)?;
        doubts::check(&table)?;
        table
    };
    match table.first_loop {
        Some((id, line)) => Err(Fault::looped(table.names.label(id).quoted()).at(line)),
        None => {
            let header = table.header.map(|header| header.ends.map(|i| header.fields[i].to_string()));
            Ok(Listing { header, ..table.names.finish(&table.ends)? })
        }
    }
}

/// The rows of a file, and what is needed to doubt them. Vertices are ids in `names`.
#[derive(Default)]
struct Table<'a> {
    header: Option<Header<'a>>,
    literal: bool,
    names: Names<'a>,
    /// Rows that await their ids, each a line and one or two labels.
    batch: Vec<(usize, Label<'a>, Option<Label<'a>>)>,
    ends: Vec<[u32; 2]>,
    /// Each lone vertex and its line.
    lone: Vec<(u32, usize)>,
    /// The line of the first edge, and its number of fields.
    first_edge: (usize, usize),
    /// A loop is reported last, since `4 4` may be a line of counts.
    first_loop: Option<(u32, usize)>,
    /// The third column of a file with no header.
    weights: Vec<f64>,
}

impl<'a> Table<'a> {
    fn read(
        text: &'a str,
        separator: Separator,
        header: Option<Header<'a>>,
        literal: bool,
    ) -> Result<Self, Fault> {
        let start = header.as_ref().map_or(0, |header| header.line);
        let mut table = Self { header, literal, names: Names::new(text), ..Self::default() };
        let mut fields = Fields::new();
        // Excel may start with a line such as `sep=;`.
        for (line, row) in lines(text).skip_while(|&(line, row)| line <= start || row.starts_with("sep=")) {
            separator.split(row, &mut fields).map_err(|fault| fault.at(line))?;
            if !literal {
                doubts::check_lone_row(row, &fields, separator).map_err(|fault| fault.at(line))?;
            }
            table.add(&mut fields, line).map_err(|fault| fault.at(line))?;
        }
        table.flush()?;
        Ok(table)
    }

    fn add(&mut self, fields: &mut Fields<'a>, line: usize) -> Result<(), Fault> {
        if fields.is_empty() {
            return Ok(());
        }
        if self.first_edge.1 == 0 && fields.len() > 1 {
            self.first_edge = (line, fields.len());
        }
        if !self.literal {
            self.check_columns(fields)?;
        }
        let columns = self.header.as_ref().map_or([0, 1], |header| header.ends);
        let width = fields.len();
        let [u, v] = columns.map(|i| fields.get_mut(i).map(std::mem::take).filter(|field| !field.is_empty()));
        let (u, v) = match (u, v) {
            (Some(u), Some(v)) => (u, Some(v)),
            (Some(v), None) | (None, Some(v)) if width <= columns[0].max(columns[1]) => (v, None),
            _ => return Err("an end of the edge is missing".into()),
        };
        self.batch.push((line, self.label(u), v.map(|v| self.label(v))));
        if self.batch.len() == 64 { self.flush() } else { Ok(()) }
    }

    /// Looks up a batch of labels together, so that their cache misses overlap.
    fn flush(&mut self) -> Result<(), Fault> {
        self.names.fetch(self.batch.iter().flat_map(|(_, u, v)| [Some(u), v.as_ref()]).flatten());
        for (line, u, v) in self.batch.drain(..) {
            let mut id = |label| self.names.id(label, line).map_err(|fault| fault.at(line));
            match (id(u)?, v.map(id).transpose()?) {
                (u, None) => self.lone.push((u, line)),
                (u, Some(v)) => {
                    self.first_loop = self.first_loop.or((u == v).then_some((u, line)));
                    self.ends.push([u, v]);
                }
            }
        }
        Ok(())
    }

    /// Columns besides the ends must be named by a header, or be one column of weights.
    #[inline]
    fn check_columns(&mut self, fields: &Fields) -> Result<(), Fault> {
        let (found, (first_line, expected)) = (fields.len(), self.first_edge);
        let number = |i: usize| fields.get(i)?.replace(',', ".").parse::<f64>().ok();
        let weight = match &self.header {
            Some(header) if found > header.fields.len() => {
                let expected = header.fields.len();
                return Err(format!("there are {found} fields, but the header has {expected}").into());
            }
            Some(header) if found > 2 => header.weight_column().and_then(number),
            None if found > 1 && found != expected => {
                return Err(doubts::columns(format!(
                    "there are {found} fields, but line {first_line} has {expected}"
                )));
            }
            None if found > 2 => {
                let weight = number(2).filter(|_| found == 3);
                let cause = || format!("there are {found} fields, and {} may be a vertex", quote(&fields[2]));
                self.weights.push(weight.ok_or_else(|| doubts::columns(cause()))?);
                weight
            }
            _ => None,
        };
        if weight == Some(0.0) {
            return Err(doubts::columns("a weight of 0 may mean an edge or none".into()));
        }
        Ok(())
    }

    #[inline]
    fn label(&self, field: Cow<'a, str>) -> Label<'a> {
        let label = Label::integer(&field).or_else(|| if self.literal { None } else { whole_float(&field) });
        label.unwrap_or(Label::Name(field))
    }
}

/// `3.0` from pandas and `3.00e+00` from NumPy are the vertex 3. `3.000` may be three thousand.
fn whole_float(text: &str) -> Option<Label<'static>> {
    let value: f64 = text.parse().ok()?;
    let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
    (is_whole && text.contains(['.', '+']) && !text.ends_with(".000")).then_some(Label::Integer(value as i64))
}

pub fn write(graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    if !labels.is_plain() {
        writeln!(out, "{MARK}")?;
    }
    for u in 0..graph.vertices() as Vertex {
        if graph.neighbours(u).next().is_none() {
            writeln!(out, "{}", field(labels, u))?;
        }
        for v in graph.neighbours(u).filter(|&v| u < v) {
            writeln!(out, "{} {}", field(labels, u), field(labels, v))?;
        }
    }
    Ok(())
}

/// A label, in quotation marks unless it is a simple word.
fn field(labels: &Labels, v: Vertex) -> impl Display {
    fmt::from_fn(move |f| {
        if labels.is_plain() {
            return v.fmt(f);
        }
        let label = labels.show(v).to_string();
        if label.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
            label.fmt(f)
        } else {
            write!(f, "\"{}\"", label.replace('"', "\"\""))
        }
    })
}
