//! Edge lists.

use std::io::{self, Write};

use crate::{Graph, Labels, Vertex};

pub fn write(graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    for u in 0..graph.vertices() as Vertex {
        if graph.neighbours(u).next().is_none() {
            writeln!(out, "{}", labels.show(u))?;
        }
        for v in graph.neighbours(u).filter(|&v| u < v) {
            writeln!(out, "{} {}", labels.show(u), labels.show(v))?;
        }
    }
    Ok(())
}
