//! A graph as a record keeps it.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits::{check_edges, check_vertices};
use crate::{Edge, Error, Input, Labels, Stored, generator};

/// All that is needed to build a graph again on another machine. Cloning is cheap. In JSON it is
/// `{"generator": "gnp:9,0.5", "seed": "7"}`, with the seed only where it matters, or
/// `{"file": "g.txt", "vertices": 3, "edges": [[0, 1]], "labels": ["a", "b", "c"]}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Description {
    #[serde(skip_serializing_if = "Option::is_none")]
    generator: Option<String>,
    /// A string, since JavaScript rounds large integers.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    /// Only a name to show: it is never opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertices: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Arc<[Edge]>>,
    #[serde(skip_serializing_if = "Labels::is_plain")]
    labels: Labels,
}

impl Description {
    pub(crate) fn generated(text: &str, seed: u64) -> Self {
        let seed = generator::is_random(text).then(|| seed.to_string());
        Self { generator: Some(text.into()), seed, ..Self::default() }
    }

    /// The description of a graph that was read from `file`.
    pub fn listed(file: &str, vertices: usize, edges: &[Edge], labels: Labels) -> Self {
        let (vertices, edges) = (Some(vertices as u64), Some(edges.into()));
        Self { file: Some(file.into()), vertices, edges, labels, ..Self::default() }
    }

    /// The seed, if the graph is random.
    pub fn seed(&self) -> Option<u64> {
        self.seed.as_ref()?.parse().ok()
    }

    /// Builds the graph, trusting nothing in the description and opening no file.
    pub fn build(&self) -> Result<Input, Error> {
        match (&self.generator, self.vertices, &self.edges) {
            (Some(text), None, None) if self.labels.is_plain() && self.file.is_none() => self.generate(text),
            (None, Some(vertices), Some(edges)) if self.seed.is_none() => self.list(vertices, edges),
            _ => Err(Error::Description("it needs either `generator`, or `vertices` and `edges`".into())),
        }
    }

    fn generate(&self, text: &str) -> Result<Input, Error> {
        if self.seed().is_none() && (self.seed.is_some() || generator::is_random(text)) {
            return Err(Error::Description("it needs a `seed`, a whole number below 2^64".into()));
        }
        Input::generate(text, self.seed().unwrap_or(0))
    }

    fn list(&self, vertices: u64, edges: &[Edge]) -> Result<Input, Error> {
        let vertices = check_vertices(vertices)?;
        check_edges(edges.len() as u64)?;
        self.labels.check(vertices).map_err(Error::Description)?;
        let mut edges = edges.to_vec();
        edges.sort_unstable();
        for (i, edge) in edges.iter().enumerate() {
            let fault = match edge.ends() {
                [u, v] if u == v => "is a loop",
                [_, v] if v as usize >= vertices => "has an end that is not a vertex",
                _ if edges.get(i + 1) == Some(edge) => "is listed twice",
                _ => continue,
            };
            return Err(Error::Description(format!("the edge {:?} {fault}", edge.ends())));
        }
        let graph = Stored::new(vertices, edges).into();
        Ok(Input {
            graph,
            labels: self.labels.clone(),
            description: self.clone(),
            format: None,
            header: None,
        })
    }
}

/// A short name: the generator's text, or the file's name.
impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 60;
        let name = self.generator.as_deref().or(self.file.as_deref()).unwrap_or("a listed graph");
        if name.len() <= SHOWN && name.bytes().all(|byte| byte.is_ascii_graphic()) {
            return f.write_str(name);
        }
        let shown: String = name.chars().take(SHOWN).filter(|c| !c.is_control()).collect();
        write!(f, "{shown}{}", if name.chars().nth(SHOWN).is_some() { "..." } else { "" })
    }
}
