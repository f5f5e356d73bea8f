//! From bytes to the reader of their format.

use std::borrow::Cow;

use super::{Fault, Format, Listing, dimacs, edge_list, graph6, graphml, lines};

/// The text of a file, with lines that [`str::lines`] splits.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    // DOS tools end a file with Ctrl-Z.
    let text = encoding_rs::UTF_8.decode(bytes.strip_suffix(b"\x1a").unwrap_or(bytes)).0;
    if text.contains('\0') {
        return Err("this is not UTF-8 text; unpack it, or save it as text".into());
    }
    if text.contains('\r') && text.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
        return Ok(text.replace("\r\n", "\n").replace('\r', "\n").into());
    }
    Ok(text)
}

/// Reads the one graph in a file.
pub fn read(bytes: &[u8]) -> Result<(Format, Listing), Fault> {
    let text = &*decode(bytes)?;
    let (at, first) = lines(text).next().ok_or("there is no graph in it")?;
    if edge_list::is_marked(text) {
        Ok((Format::EdgeList, edge_list::read(text)?))
    } else if first.trim_start().starts_with('<') {
        Ok((Format::GraphMl, graphml::read(text)?))
    } else if graph6::is_likely(text) {
        graph6::read(text)
    } else if dimacs::is_likely(text) {
        Ok((Format::Dimacs, dimacs::read(text)?))
    } else if let Some(format) = foreign_format(text, first) {
        let cause = format!("this looks like {format}; use an edge list, graph6, sparse6, DIMACS or GraphML");
        Err(Fault::from(cause).at(at))
    } else {
        Ok((Format::EdgeList, edge_list::read(text)?))
    }
}

/// Formats that are not read, and that might pass for an edge list.
fn foreign_format(text: &str, first: &str) -> Option<&'static str> {
    let word = first.split_whitespace().next()?.to_lowercase();
    match word.trim_end_matches(['{', '[']) {
        _ if text.starts_with("%%MatrixMarket") => Some("Matrix Market"),
        "graph" | "digraph" | "strict" if first.contains('{') && !first.trim_end().ends_with("{}") => {
            Some("DOT")
        }
        "graph" | "creator" if text.contains('[') => Some("GML"),
        "*vertices" | "*network" => Some("Pajek"),
        _ if word.starts_with(['{', '[']) => Some("JSON or program text"),
        _ => None,
    }
}
