//! GraphML, of which only the nodes and edges matter here.

use std::borrow::Cow;
use std::io::{self, Write};

use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::names::{Label, Names};
use super::{Fault, Listing};
use crate::error::quote;
use crate::{Edge, Graph, Labels, Vertex};

pub fn read(text: &str) -> Result<Listing, Fault> {
    let line = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let mut reader = Reader::from_str(text);
    let mut document = Document { names: Names::new(text), ..Document::default() };
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) if document.depth == 0 => break,
            Ok(Event::Eof) => Err("the file ends before `</graphml>`".into()),
            Ok(event) => document.take(&event, offset),
            Err(quick_xml::Error::IllFormed(error)) => Err(Fault::from(error)),
            Err(quick_xml::Error::Syntax(error)) => Err(Fault::from(error)),
            Err(error) => Err(Fault::from(error)),
        }
        .map_err(|fault| fault.at(line(offset)))?;
    }
    let Document { names, declared, ends, .. } = document;
    if let Some((_, label, offset)) = names.iter().find(|&(id, ..)| declared.get(id as usize) != Some(&true))
    {
        return Err(
            Fault::from(format!("an edge ends at {}, which is not a node", label.quoted())).at(line(offset))
        );
    }
    names.finish(&ends)
}

#[derive(Default)]
struct Document<'a> {
    names: Names<'a>,
    /// Which ids have had their `<node>`. An edge may come before its nodes.
    declared: Vec<bool>,
    ends: Vec<[u32; 2]>,
    depth: usize,
    /// The depth of the element being passed over, such as `<data>`, which may hold any XML.
    skipping: Option<usize>,
    has_graph: bool,
}

impl<'a> Document<'a> {
    fn take(&mut self, event: &Event, offset: usize) -> Result<(), Fault> {
        if let Event::Start(tag) | Event::Empty(tag) = event {
            if self.skipping.is_none() {
                self.open(tag, offset)?;
            }
            self.depth += 1;
        }
        if let Event::End(_) | Event::Empty(_) = event {
            self.depth -= 1;
            self.skipping.take_if(|depth| *depth == self.depth);
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, offset: usize) -> Result<(), Fault> {
        match (self.depth, tag.local_name().as_ref()) {
            (0, "graphml") => {}
            (0, root) => return Err(format!("the XML starts with {}, not `graphml`", quote(root)).into()),
            (1, "graph") if self.has_graph => return Err(Fault::second_graph()),
            (1, "graph") => self.has_graph = true,
            (_, "graph") => return Err("a graph is nested in a node or edge; ungroup it".into()),
            (_, "hyperedge") => return Err("a graph may have no hyperedges".into()),
            (_, "node") => {
                let label = attribute(tag, "id")?;
                let id = self.names.id(label, offset)?;
                self.declared.resize(self.names.len(), false);
                if std::mem::replace(&mut self.declared[id as usize], true) {
                    return Err(format!("two nodes have the id {}", self.names.label(id).quoted()).into());
                }
            }
            (_, "edge") => {
                let (source, target) = (attribute(tag, "source")?, attribute(tag, "target")?);
                if source == target {
                    return Err(Fault::looped(source.quoted()));
                }
                self.ends.push([self.names.id(source, offset)?, self.names.id(target, offset)?]);
            }
            (_, "key" | "data" | "desc" | "port") => self.skipping = Some(self.depth),
            (_, other) if self.depth == 2 => {
                return Err(format!("expected a node or an edge but found {}", quote(other)).into());
            }
            _ => self.skipping = Some(self.depth),
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Label<'static>, Fault> {
    let missing = || format!("{} has no `{name}`", quote(tag.local_name().as_ref()));
    let value =
        tag.try_get_attribute(name)?.ok_or_else(missing)?.normalized_value(XmlVersion::Implicit1_0)?;
    Ok(Label::integer(value.trim()).unwrap_or_else(|| Label::Name(Cow::Owned(value.trim().into()))))
}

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
