//! Canonical forms of states, and the moves that a state does not tell apart.

use canonaut::structs::{CanonautManager, DenseGraph};
use posgame_game::{Element, Ends, Game, Goal, Position, Side};
use posgame_graphs::{Edge, Graph, Vertex};
use rustc_hash::FxHashMap;

use super::node::Ply;
use crate::state::{Listed, State};
use crate::strategy::Choice;

/// How much of the position a form holds, besides the strategy's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The pairs that matter to the strategy.
    Needed,
    /// Also all of its own claims.
    Own,
    /// Every claim.
    Whole,
}

/// A state and a position, up to isomorphism.
pub struct Form {
    /// Equal for two forms just if they are isomorphic.
    pub key: Vec<u8>,
    /// The vertices, in canonical order.
    pub order: Vec<Vertex>,
    /// By vertex.
    listed: Vec<Listed>,
    bonds: Vec<Edge>,
    detail: Detail,
    /// Generators of the automorphism group, end to end, as permutations of the places in `listed`.
    generators: Vec<u32>,
}

/// The colour of a vertex that the strategy has not listed.
const UNLISTED: u64 = u64::MAX;

/// Computes forms.
pub struct Labeller(CanonautManager);

impl Labeller {
    pub fn new() -> Self {
        Self(CanonautManager::new(64).with_canonization())
    }

    /// The form of `state`, which the player of `side` has in `position`.
    pub fn form(
        &mut self,
        game: &Game,
        position: &Position,
        side: Side,
        state: State,
        detail: Detail,
    ) -> Form {
        let State { facts, vertices: mut listed, mut bonds } = state;
        listed.sort_unstable_by_key(|listed| listed.vertex);
        if detail > Detail::Needed {
            let mut known = listed.into_iter().peekable();
            let unlisted = |vertex| Listed { vertex, colour: UNLISTED, group: None };
            let entry = |v| known.next_if(|listed| listed.vertex == v).unwrap_or(unlisted(v));
            listed = (0..position.vertices() as Vertex).map(entry).collect();
        }
        bonds.sort_unstable();
        let mut form =
            Form { key: Vec::new(), order: Vec::new(), listed, bonds, detail, generators: Vec::new() };
        let (colours, edges) = form.graph(game, position, side);

        let mut palette = colours.clone();
        palette.sort_unstable();
        palette.dedup();
        let mut graph = DenseGraph::new(colours.len());
        edges.iter().for_each(|&[u, v]| graph.add_edge(u, v));
        graph.set_colors(
            colours.iter().map(|colour| palette.partition_point(|c| c < colour) as u32).collect(),
        );
        let n = form.listed.len();
        self.0.canonize_graph_with_generators(&graph, |images| form.generators.extend(&images[..n]));

        let labeling = self.0.labeling();
        let mut labels = vec![0; colours.len()];
        (0..).zip(labeling).for_each(|(label, &place)| labels[place as usize] = label);
        let mut edges: Vec<Edge> = edges.iter().map(|edge| edge.map(|place| labels[place]).into()).collect();
        edges.sort_unstable();
        let key = &mut form.key;
        key.reserve(32 + 2 * edges.len());
        [position.claims().len(), facts.len(), colours.len()].into_iter().for_each(|n| append(key, n as u64));
        facts.into_iter().for_each(|fact| append(key, fact.into()));
        for run in labeling.chunk_by(|&a, &b| colours[a as usize] == colours[b as usize]) {
            let (kind, colour) = colours[run[0] as usize];
            for number in [run.len() as u64, kind.into(), colour.wrapping_add(1)] {
                append(key, number);
            }
        }
        edges.iter().flat_map(|edge| edge.ends()).for_each(|v| append(key, v.into()));
        form.order =
            labeling.iter().filter_map(|&place| Some(form.listed.get(place as usize)?.vertex)).collect();
        form
    }
}

/// Appends `number` in LEB128.
pub fn append(key: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

impl Form {
    /// A graph with coloured vertices only. The listed vertices come first. Every sort of pair but one is
    /// drawn as a further vertex that is joined to both ends.
    fn graph(&self, game: &Game, position: &Position, side: Side) -> (Vec<(u32, u64)>, Vec<[usize; 2]>) {
        let kind = |&Listed { vertex: v, group, .. }: &Listed| {
            if game.is_on_cells() {
                // The winning sets are not drawn, so no cell may stand for another.
                return 1 + v;
            }
            let is_end = matches!(game.goal, Goal::HamiltonPath(Ends::One(u) | Ends::Two(u, _)) if u == v)
                || matches!(game.goal, Goal::HamiltonPath(Ends::Two(_, u)) if u == v);
            let is_left = matches!(game.board, Graph::Bipartite(left, _) if (v as usize) < left);
            let group = group.map_or(0, |group| u32::from(group) + 1);
            1 + u32::from(is_left) + 2 * u32::from(is_end && self.detail > Detail::Needed) + 4 * group
        };
        let mut colours: Vec<_> = self.listed.iter().map(|listed| (kind(listed), listed.colour)).collect();
        let mut edges = Vec::with_capacity(4 * colours.len());
        let mut draw = |[a, b]: [usize; 2], sort: Option<u64>| match sort {
            None => edges.push([a, b]),
            Some(sort) => {
                edges.extend([[a, colours.len()], [b, colours.len()]]);
                colours.push((0, sort));
            }
        };
        self.bonds.iter().filter_map(|&bond| self.places(bond)).for_each(|ends| draw(ends, Some(0)));
        let is_uniform =
            !game.is_on_cells() && matches!(game.board, Graph::Complete(_) | Graph::Bipartite(..));
        for (a, &Listed { vertex: u, .. }) in self.listed.iter().enumerate() {
            for (owner, shown_from, sort) in
                [(side, Detail::Own, Some(1)), (!side, Detail::Whole, (!is_uniform).then_some(2))]
            {
                for b in
                    position.neighbours(owner, u).iter().filter(|&&v| u <= v).filter_map(|&v| self.place(v))
                {
                    if self.detail >= shown_from || self.is_needed([a, b]) {
                        draw([a, b], sort);
                    }
                }
            }
            for b in (0..a).filter(|&b| !is_uniform && game.has_element(Edge::new(u, self.listed[b].vertex)))
            {
                draw([a, b], None);
            }
        }
        (colours, edges)
    }

    fn place(&self, v: Vertex) -> Option<usize> {
        self.listed.binary_search_by_key(&v, |listed| listed.vertex).ok()
    }

    fn places(&self, edge: Edge) -> Option<[usize; 2]> {
        let [u, v] = edge.ends();
        Some([self.place(u)?, self.place(v)?])
    }

    fn is_needed(&self, places: [usize; 2]) -> bool {
        let [u, v] = places.map(|place| self.listed[place]);
        u.colour != UNLISTED
            && v.colour != UNLISTED
            && (u.group.is_none() || u.group != v.group)
            && self.bonds.binary_search(&Edge::new(u.vertex, v.vertex)).is_err()
    }

    /// Whether the opponent's claim of `element` would show in the form.
    pub fn matters(&self, element: Element) -> bool {
        self.detail == Detail::Whole || self.places(element).is_some_and(|places| self.is_needed(places))
    }

    /// One of `plies` from each set that the automorphisms, as far as they keep the list, carry into each other.
    pub fn representatives(&self, plies: Vec<Ply>) -> Vec<Ply> {
        if self.generators.is_empty() || plies.len() < 2 {
            return plies;
        }
        let name = |ply: Ply, images: Option<&[u32]>| {
            let moved = |v| Some(self.listed[images?[self.place(v)?] as usize].vertex);
            let image = |v| moved(v).unwrap_or(v);
            match ply {
                Ply::Chosen(Choice { case, ends, with }) => {
                    (&raw const *case, ends.map(image), with.map(image))
                }
                _ => (std::ptr::null(), Edge::from(ply.element().ends().map(image)).ends(), None),
            }
        };
        let mut unreached: FxHashMap<_, Ply> = plies.iter().map(|&ply| (name(ply, None), ply)).collect();
        let mut stack = Vec::new();
        let is_first = |&ply: &Ply| {
            stack.extend(unreached.remove(&name(ply, None)));
            let is_first = !stack.is_empty();
            while let Some(ply) = stack.pop() {
                let generators = self.generators.chunks(self.listed.len());
                stack.extend(generators.filter_map(|images| unreached.remove(&name(ply, Some(images)))));
            }
            is_first
        };
        plies.into_iter().filter(is_first).collect()
    }
}
