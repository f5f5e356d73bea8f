//! GraphML, of which only the nodes and edges matter here.

use std::io::{self, Write};

use quick_xml::escape::escape;

use crate::{Edge, Graph, Labels, Vertex};

pub fn write(graph: &Graph, labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    let id = |v| escape(labels.show(v).to_string());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    writeln!(out, r#"  <graph edgedefault="undirected">"#)?;
    for v in 0..graph.vertices() as Vertex {
        writeln!(out, r#"    <node id="{}"/>"#, id(v))?;
    }
    for [u, v] in graph.edges().map(Edge::ends) {
        writeln!(out, r#"    <edge source="{}" target="{}"/>"#, id(u), id(v))?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
