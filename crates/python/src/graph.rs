//! The caller's graphs, which may be too large to cross as JSON.

use std::sync::Arc;

use posgame::Start;
use posgame::graphs::{Description, Edge, Format, Input, Labels};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{InputError, raise};

/// A graph under the name by which a job knows it.
#[pyclass(frozen, module = "posgame._core")]
pub struct Graph(String, Input);

#[pymethods]
impl Graph {
    /// `adjacency` gives each vertex with its neighbours. Without `numbers`, vertices are their own numbers.
    #[new]
    fn new(
        name: String,
        adjacency: &Bound<PyAny>,
        numbers: Option<&Bound<PyDict>>,
        names: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let number = |vertex: &Bound<PyAny>| match numbers {
            Some(numbers) => numbers.as_any().get_item(vertex)?.extract::<u32>(),
            None => vertex.extract().or_else(|_| vertex.call_method0("__int__")?.extract()),
        };
        let (mut vertices, mut edges) = (0, Vec::new());
        for row in adjacency.try_iter()? {
            let (vertex, neighbours): (Bound<PyAny>, Bound<PyAny>) = row?.extract()?;
            let u = number(&vertex)?;
            for neighbour in neighbours.try_iter()? {
                match number(&neighbour?)? {
                    v if v == u => {
                        let cause =
                            format!("vertex {vertex:?} is joined to itself, and a graph may have no loops");
                        return Err(InputError::new_err(cause));
                    }
                    v => edges.extend((u < v).then(|| Edge::new(u, v))),
                }
            }
            vertices += 1;
        }
        let input =
            adjacency.py().detach(|| Description::listed(&name, vertices, &edges, labels(names)).build());
        Ok(Self(name, input.map_err(|error| raise(error.into()))?))
    }

    /// Its graph6 code, or its sparse6 code if that suits it better.
    fn code(&self) -> PyResult<String> {
        let Input { graph, labels, .. } = &self.1;
        let is_dense =
            graph.vertices() <= 62 || Some((graph.vertices() as u64).pow(2) / 32) <= graph.edge_count();
        let (format, mut code) = (if is_dense { Format::Graph6 } else { Format::Sparse6 }, Vec::new());
        format.write(graph, labels, &mut code).map_err(|error| raise(error.into()))?;
        Ok(String::from_utf8_lossy(code.trim_ascii_end()).into())
    }
}

pub fn labels(names: Option<Vec<String>>) -> Labels {
    names.map(|names| Labels::names(names.into_iter().map(Box::from))).unwrap_or_default()
}

/// Lets the game at `start` name these `graphs`.
pub fn attach(start: &mut Start, graphs: &[Py<Graph>]) {
    if let (Start::Game(spec), [_, ..]) = (start, graphs) {
        let named = graphs.iter().map(Py::get).map(|Graph(name, input)| (name.clone(), input.clone()));
        spec.graphs = Some(Arc::new(named.collect()));
    }
}
