//! graph6 and sparse6, nauty's codes of six bits to a character.

use std::io::{self, Write};

use super::{Fault, Format, Listing, lines};
use crate::error::quote;
use crate::graph::pairs;
use crate::limits::{check_stored, check_vertices};
use crate::{Edge, Graph, Labels, Vertex};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
const ZERO: u8 = b'?';
const ONES: u8 = b'~';

/// Whether `text` has a header, or is single words of which the first starts like a code.
pub fn is_likely(text: &str) -> bool {
    let mut codes = lines(text).map(|(_, line)| line.trim()).peekable();
    let first = codes.peek().copied().unwrap_or_default();
    first.starts_with(">>")
        || first.starts_with(|c| matches!(c, '?'..='~' | ':' | ';' | '&'))
            && codes.all(|code| !code.bytes().skip(1).any(|byte| matches!(byte, b' ' | b'\t' | b',' | b';')))
}

pub fn read(text: &str) -> Result<(Format, Listing), Fault> {
    let mut codes =
        lines(text).map(|(at, line)| (at, line.trim())).filter(|(_, code)| !HEADERS.contains(code));
    let (at, code) = codes.next().ok_or("there is a header but no graph")?;
    let next = codes.next();
    let hint = if next.is_some() { "; if this is an edge list, each edge needs two labels" } else { "" };
    let graph = decode(code).map_err(|fault| Fault::from(fault.cause + hint).at(at))?;
    match next {
        None => Ok(graph),
        Some((at, code)) if code.starts_with(';') => Err(Fault::second_graph().at(at)),
        Some((at, code)) => Err(decode(code).err().unwrap_or_else(Fault::second_graph).at(at)),
    }
}

pub fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

/// The number of vertices that a code declares.
pub fn order(code: &str) -> Option<u64> {
    let code = code.strip_prefix(':').unwrap_or(code).as_bytes();
    code.iter().take(8).all(|byte| (ZERO..=ONES).contains(byte)).then(|| Some(split_order(code)?.0))?
}

/// Decodes one graph, with or without a header.
pub fn decode(line: &str) -> Result<(Format, Listing), Fault> {
    let code = without_header(line);
    let (format, code) = match code.as_bytes() {
        [b'&', ..] => return Err("this is digraph6, and graphs must be undirected".into()),
        [b';', ..] => return Err("this is incremental sparse6; convert it with nauty's copyg -s".into()),
        [b':', ..] => (Format::Sparse6, &code[1..]),
        _ => (Format::Graph6, code),
    };
    if let Some(at) = code.bytes().position(|byte| !(ZERO..=ONES).contains(&byte)) {
        let (byte, column) = (code.as_bytes()[at], line.len() - code.len() + at + 1);
        let character = quote(&code[at..code.ceil_char_boundary(at + 1)]);
        return Err(format!("{character} (byte {byte}) in column {column} is not allowed in {format}").into());
    }
    let (vertices, body) = split_order(code.as_bytes()).ok_or("the code ends before its vertex count")?;
    let vertices = check_vertices(vertices)?;
    let edges = if format == Format::Graph6 { dense(vertices, body)? } else { sparse(vertices, body)? };
    Ok((format, Listing::new(vertices, edges, Labels::default())?))
}

fn split_order(code: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, body) = match code {
        [ONES, ONES, rest @ ..] => rest.split_at_checked(6)?,
        [ONES, rest @ ..] => rest.split_at_checked(3)?,
        _ => code.split_at_checked(1)?,
    };
    Some((digits.iter().fold(0, |n, digit| n << 6 | u64::from(digit - ZERO)), body))
}

fn dense(n: usize, body: &[u8]) -> Result<Vec<Edge>, Fault> {
    let (needed, found) = (pairs(n).div_ceil(6), body.len() as u64);
    if found != needed {
        let hint = if found < needed { " (was it cut short, or a backslash lost?)" } else { "" };
        let cause = format!("graph6 on {n} vertices has {needed} characters after the count, not {found}");
        return Err((cause + hint).into());
    }
    let count = body.iter().map(|byte| u64::from((byte - ZERO).count_ones())).sum();
    check_stored(n, count)?;
    let mut edges = Vec::with_capacity(count as usize);
    // A small graph's edges come out sorted from its rows, which spares a long stream the sorting.
    let (mut v, mut rows) = (1, [0u64; 64]);
    for (byte, start) in body.iter().zip((0u64..).step_by(6)) {
        let mut bits = (byte - ZERO) << 2;
        while bits != 0 {
            let pair = start + u64::from(bits.leading_zeros());
            bits ^= 0x80 >> bits.leading_zeros();
            while pairs(v + 1) <= pair {
                v += 1;
            }
            match (pair - pairs(v)) as Vertex {
                u if n < rows.len() => rows[u as usize] |= 1 << v,
                u => edges.push(Edge::new(u, v as Vertex)),
            }
        }
    }
    if v >= n && count > 0 {
        return Err(format!("the last character has bits set past the pairs of {n} vertices").into());
    }
    for (u, mut row) in (0..).zip(rows).take(n) {
        while row != 0 {
            edges.push(Edge::new(u, row.trailing_zeros()));
            row &= row - 1;
        }
    }
    Ok(edges)
}

/// The bits in a vertex of sparse6.
fn width(n: usize) -> u32 {
    n.next_power_of_two().ilog2()
}

fn sparse(n: usize, body: &[u8]) -> Result<Vec<Edge>, Fault> {
    let width = width(n);
    let mut edges = Vec::new();
    let (mut v, mut bits, mut held) = (0, 0u64, 0);
    // An edge takes at most two units of `width` + 1 bits.
    check_stored(0, 6 * body.len() as u64 / u64::from(2 * width + 2))?;
    for (i, byte) in body.iter().enumerate() {
        bits = bits << 6 | u64::from(byte - ZERO);
        held += 6;
        while held > width {
            held -= width + 1;
            let x = (bits >> held & ((1 << width) - 1)) as usize;
            v += (bits >> (held + width) & 1) as usize;
            if v.max(x) >= n {
                // Only padding, which lies within the last character, may leave the graph.
                if i + 1 == body.len() && held + width < 6 {
                    return Ok(edges);
                }
                return Err(format!("sparse6 on {n} vertices names vertex {}", v.max(x)).into());
            } else if x == v {
                return Err(Fault::looped(v));
            } else if x < v {
                edges.push(Edge::new(x as Vertex, v as Vertex));
            }
            v = v.max(x);
        }
    }
    // What is left must be padding: ones, perhaps after a zero.
    let ones = (1 << held.saturating_sub(1)) - 1;
    if held >= 6 || bits & ones != ones {
        return Err("the sparse6 code stops in the middle of an edge".into());
    }
    Ok(edges)
}

pub fn write_dense(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let mut code = Code::start(graph.vertices(), out)?;
    for v in 0..graph.vertices() as Vertex {
        let mut neighbours = graph.neighbours(v).peekable();
        (0..v).try_for_each(|u| code.push(neighbours.next_if_eq(&u).is_some().into(), 1))?;
    }
    code.finish(0)
}

pub fn write_sparse(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let (n, width) = (graph.vertices(), width(graph.vertices()));
    out.write_all(b":")?;
    let mut code = Code::start(n, out)?;
    let mut current = 0;
    for v in 0..n as Vertex {
        for u in graph.neighbours(v).take_while(|&u| u < v) {
            if v > current + 1 {
                code.push(1 << width | v, width + 1)?;
            }
            code.push(u32::from(v == current + 1) << width | u, width + 1)?;
            current = v;
        }
    }
    // Here a padding of ones would read as a loop at the last vertex.
    if n.is_power_of_two() && current as usize + 2 == n && code.missing() > width {
        code.push(0, 1)?;
    }
    code.finish(1)
}

/// A code being written, with the `held` low bits of `bits` waiting for a full character.
struct Code<'a, W> {
    out: &'a mut W,
    bits: u64,
    held: u32,
}

impl<'a, W: Write> Code<'a, W> {
    fn start(n: usize, out: &'a mut W) -> io::Result<Self> {
        let (marks, width) = match n {
            0..63 => (0, 6),
            63..258_048 => (1, 18),
            _ => (2, 36),
        };
        out.write_all(&[ONES; 2][..marks])?;
        let mut code = Self { out, bits: 0, held: 0 };
        code.push(n as u32, width).map(|()| code)
    }

    fn push(&mut self, value: u32, width: u32) -> io::Result<()> {
        self.bits = self.bits << width | u64::from(value);
        self.held += width;
        while self.held >= 6 {
            self.held -= 6;
            self.out.write_all(&[ZERO + (self.bits >> self.held & 63) as u8])?;
        }
        Ok(())
    }

    fn missing(&self) -> u32 {
        (6 - self.held) % 6
    }

    fn finish(mut self, padding: u32) -> io::Result<()> {
        (0..self.missing()).try_for_each(|_| self.push(padding, 1))?;
        writeln!(self.out)
    }
}
