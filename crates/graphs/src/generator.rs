//! Graphs from a short text. Records hold only that text and a seed, so the graph that they give
//! must never change.

mod families;
mod random;
mod sparse_gnp;
mod tree;

use crate::error::quote;
use crate::file::graph6;
use crate::graph::pairs;
use crate::limits::check_vertices;
use crate::{Error, Gnp, Graph, Stored};

/// G(n, p) is stored up to this many expected edges.
const STORED_GNP_EDGES: f64 = 1e7;
/// It is also stored up to this mean degree. Only a denser one is all but sure to have no isolated vertex, which an
/// implicit graph would hide.
const STORED_GNP_DEGREE: f64 = 30.0;

/// The form of each generator, and what it gives.
pub const GENERATORS: [(&str, &str); 13] = [
    ("complete:N", "the complete graph on N vertices"),
    ("bipartite:A,B", "the complete bipartite graph with sides 0..A and A..A+B"),
    ("gnp:N,P", "a random graph with each edge present with probability P"),
    ("path:N", "the path on N vertices"),
    ("cycle:N", "the cycle on N vertices"),
    ("star:N", "the star on N vertices, with centre 0"),
    ("binary-tree:N", "the heap-shaped binary tree on N vertices"),
    ("grid:M,N", "the grid of M columns and N rows, numbered row by row"),
    ("hypercube:D", "the cube of D dimensions, whose neighbours differ in one bit"),
    ("petersen:N,K", "the generalised Petersen graph on 2N vertices; petersen:5,2 is Petersen's own"),
    ("random-tree:N", "a uniformly random labelled tree"),
    ("random-tree:N,D", "a uniformly random labelled tree with degrees at most D"),
    ("g6:STRING", "the graph with this graph6 or sparse6 code"),
];

fn name(text: &str) -> &str {
    text.split_once(':').map_or(text, |(name, _)| name)
}

fn forms(wanted: impl Fn(&str) -> bool) -> Vec<&'static str> {
    GENERATORS.iter().map(|&(form, _)| form).filter(|form| wanted(name(form))).collect()
}

/// The forms that `text` may be a slip for.
fn similar_forms(text: &str) -> Vec<&'static str> {
    let typed = name(text).trim().to_lowercase();
    forms(|name| strsim::damerau_levenshtein(name, &typed) <= name.len() / 4 + usize::from(name.len() > 2))
}

/// Whether `text` starts with a generator's name and a colon.
pub fn is_known(text: &str) -> bool {
    text.find(':').is_some_and(|colon| GENERATORS.iter().any(|(form, _)| form.starts_with(&text[..=colon])))
}

/// Whether `text` looks more like a generator than a path.
pub fn is_attempt(text: &str) -> bool {
    text != "-" && !text.contains(['/', '\\']) && (text.contains(':') || !text.contains('.'))
}

/// Whether the graph depends on the seed.
pub fn is_random(text: &str) -> bool {
    matches!(name(text), "gnp" | "random-tree")
}

pub fn generate(text: &str, seed: u64) -> Result<Graph, Error> {
    build(text, seed).map_err(|cause| Error::Generator { text: text.into(), cause })
}

fn build(text: &str, seed: u64) -> Result<Graph, String> {
    let (name, arguments) = text.split_once(':').ok_or_else(|| unknown(text))?;
    if name == "g6" {
        let hint = "; in a shell, put the code in single quotes";
        let listing = graph6::decode(arguments.trim()).map_err(|fault| fault.cause + hint)?.1;
        return Ok(Stored::new(listing.vertices, listing.edges).into());
    }
    Ok(match (name, &arguments.split(',').map(str::trim).collect::<Vec<_>>()[..]) {
        ("complete", [n]) => Graph::Complete(order(n)?),
        ("bipartite", [a, b]) => bipartite(number(a)?, number(b)?)?,
        ("gnp", [n, p]) => gnp(order(n)?, probability(p)?, seed)?,
        ("path", [n]) => families::tree(stored_order(n)?, |v| v - 1).into(),
        ("cycle", [n]) => families::cycle(stored_order(n)?)?.into(),
        ("star", [n]) => families::tree(stored_order(n)?, |_| 0).into(),
        ("binary-tree", [n]) => families::tree(stored_order(n)?, |v| (v - 1) / 2).into(),
        ("grid", [m, n]) => families::grid(order(m)?, order(n)?)?.into(),
        ("hypercube", [d]) => families::hypercube(number(d)?)?.into(),
        ("petersen", [n, k]) => families::petersen(order(n)?, number(k)?)?.into(),
        ("random-tree", [n]) => tree::uniform(stored_order(n)?, seed).into(),
        ("random-tree", [n, d]) => tree::bounded(stored_order(n)?, number(d)?, seed)?.into(),
        _ if is_known(text) => return Err(format!("write {}", forms(|known| known == name).join(" or "))),
        _ => return Err(unknown(text)),
    })
}

fn unknown(text: &str) -> String {
    match similar_forms(text) {
        similar if similar.is_empty() => {
            format!("no such generator or file; the generators are {}", forms(|_| true).join(", "))
        }
        similar => format!("no such generator or file; did you mean {}?", similar.join(" or ")),
    }
}

fn number(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("expected a whole number below 2^64, in digits, but found {}", quote(text)))
}

fn order(text: &str) -> Result<usize, String> {
    check_vertices(number(text)?).map_err(|error| error.to_string())
}

/// The order of a graph with about one edge for each vertex.
fn stored_order(text: &str) -> Result<usize, String> {
    let n = number(text)?;
    families::room(n, n)
}

fn probability(text: &str) -> Result<f64, String> {
    let p = text.parse().ok().filter(|p| (0.0..=1.0).contains(p));
    p.ok_or_else(|| format!("P must be a number from 0 to 1, such as 0.25, but is {}", quote(text)))
}

fn bipartite(a: u64, b: u64) -> Result<Graph, String> {
    if a == 0 || b == 0 {
        return Err("each side needs a vertex".into());
    }
    check_vertices(a.saturating_add(b)).map_err(|error| error.to_string())?;
    Ok(Graph::Bipartite(a as usize, b as usize))
}

fn gnp(n: usize, p: f64, seed: u64) -> Result<Graph, String> {
    let edges = p * pairs(n) as f64;
    Ok(if p == 1.0 {
        Graph::Complete(n)
    } else if edges <= STORED_GNP_EDGES || p * n as f64 <= STORED_GNP_DEGREE {
        sparse_gnp::sample(families::room(n as u64, edges as u64)?, p, seed).into()
    } else {
        Graph::Gnp(Gnp::new(n, p, seed))
    })
}
