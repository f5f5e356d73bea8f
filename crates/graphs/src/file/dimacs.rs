//! DIMACS: `p edge N M`, then `e U V` for each edge, with vertices numbered from 1.

use std::io::{self, Write};

use crate::{Edge, Graph};

pub fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let edges = graph.edge_count().unwrap_or_else(|| graph.edges().count() as u64);
    writeln!(out, "p edge {} {edges}", graph.vertices())?;
    graph.edges().map(Edge::ends).try_for_each(|[u, v]| writeln!(out, "e {} {}", u + 1, v + 1))
}
