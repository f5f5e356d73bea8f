//! DIMACS: `p edge N M`, then `e U V` for each edge, with vertices numbered from 1.

use std::io::{self, Write};

use super::{Fault, Listing, lines};
use crate::error::quote;
use crate::limits::{check_edges, check_vertices};
use crate::{Edge, Graph, Labels, Vertex};

/// The first four words of each line that is not a comment.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str, [&str; 4])> {
    let split = lines(text).map(|(at, line)| {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with(['#', '%']));
        (at, line, [(); 4].map(|()| words.next().unwrap_or_default()))
    });
    split.filter(|(_, _, [kind, ..])| !matches!(*kind, "c" | "C"))
}

/// Whether a problem line comes early, or the text starts as if that line were missing.
pub fn is_likely(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    statements(text).take(10).enumerate().any(|(i, (_, _, words))| match words {
        ["p" | "P", "edge" | "edges" | "col", n, _] => !n.is_empty(),
        ["p" | "P", _, n, m] => is_number(n) && is_number(m),
        ["e" | "E", u, v, _] => i == 0 && is_number(u) && is_number(v),
        _ => false,
    })
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let mut statements = statements(text);
    let (start, line, words) = statements.next().ok_or("there is no line `p edge N M`")?;
    let (vertices, declared) = problem(line, words).map_err(|fault| fault.at(start))?;
    let mut edges = Vec::new();
    for (at, line, words) in statements {
        let edge = match words {
            ["e" | "E" | "a", u, v, _] => edge(u, v, vertices),
            // The PACE challenge leaves out the letter.
            [u, v, "", _] if u.parse::<u64>().is_ok() => edge(u, v, vertices),
            ["n", ..] => continue,
            ["p" | "P", ..] => Err(Fault::second_graph()),
            _ => Err(format!("expected `e U V` but found {}", quote(line)).into()),
        };
        edges.push(edge.map_err(|fault| fault.at(at))?);
    }
    let listed = edges.len();
    let listing = Listing::new(vertices, edges, Labels::from_one(vertices))?;
    let distinct = listing.edges.len();
    if ![listed as u64, distinct as u64].contains(&declared) {
        let cause =
            format!("{declared} edges are declared, but the file lists {listed} ({distinct} distinct)");
        return Err(Fault::from(cause).at(start));
    }
    Ok(listing)
}

fn problem(line: &str, [kind, name, n, m]: [&str; 4]) -> Result<(usize, u64), Fault> {
    let ("p" | "P", false, Ok(n), Ok(m)) = (kind, name.ends_with("cnf"), n.parse(), m.parse()) else {
        return Err(format!("expected `p edge N M` but found {}", quote(line)).into());
    };
    check_edges(m)?;
    Ok((check_vertices(n)?, m))
}

fn edge(u: &str, v: &str, vertices: usize) -> Result<Edge, Fault> {
    let vertex = |word: &str| match word.parse::<Vertex>() {
        Ok(v) if (1..=vertices).contains(&(v as usize)) => Ok(v - 1),
        _ if word.is_empty() => Err("the edge needs two ends".into()),
        _ => Err(format!("{} is not one of the vertices 1 to {vertices}", quote(word))),
    };
    match (vertex(u)?, vertex(v)?) {
        (u, v) if u == v => Err(Fault::looped(u + 1)),
        (u, v) => Ok(Edge::new(u, v)),
    }
}

pub fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let edges = graph.edge_count().unwrap_or_else(|| graph.edges().count() as u64);
    writeln!(out, "p edge {} {edges}", graph.vertices())?;
    graph.edges().map(Edge::ends).try_for_each(|[u, v]| writeln!(out, "e {} {}", u + 1, v + 1))
}
