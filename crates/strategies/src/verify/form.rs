//! Canonical forms of states, and the moves that a state does not tell apart.

use canonaut::structs::{CanonautManager, ValidatedGraph};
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
    /// By vertex.
    listed: Vec<Listed>,
    bonds: Vec<Edge>,
    detail: Detail,
    /// Generators of the automorphism group, end to end, as permutations of the places in `listed`.
    generators: Vec<u32>,
}

/// The colour of a vertex that the strategy has not listed.
const UNLISTED: u64 = u64::MAX;

/// Computes forms. It keeps its buffers from one to the next.
pub struct Labeller {
    manager: CanonautManager,
    drawing: Drawing,
    ranks: Vec<u32>,
    rows: Vec<usize>,
}

/// A graph with coloured vertices only. The listed vertices come first. Every sort of pair but one is drawn as
/// a further vertex that is joined to both ends.
#[derive(Default)]
struct Drawing {
    colours: Vec<(u32, u64)>,
    edges: Vec<[usize; 2]>,
}

const WORD: usize = usize::BITS as usize;

impl Labeller {
    pub fn new() -> Self {
        let manager = CanonautManager::new(WORD).with_canonization();
        Self { manager, drawing: Drawing::default(), ranks: Vec::new(), rows: Vec::new() }
    }

    /// The vertices of the last `form`, in canonical order.
    pub fn order(&self, form: &Form) -> Vec<Vertex> {
        self.manager
            .labeling()
            .iter()
            .filter_map(|&place| Some(form.listed.get(place as usize)?.vertex))
            .collect()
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
        let mut form = Form { key: Vec::with_capacity(128), listed, bonds, detail, generators: Vec::new() };
        form.draw(game, position, side, &mut self.drawing);
        let Self { manager, drawing: Drawing { colours, edges }, ranks, rows } = self;

        let key = &mut form.key;
        [position.claims().len(), detail as usize, facts.len(), colours.len()]
            .into_iter()
            .for_each(|n| append(key, n as u64));
        facts.into_iter().for_each(|fact| append(key, fact.into()));
        let mut palette: Vec<(u32, u64)> = Vec::with_capacity(16);
        for colour in colours.iter() {
            if let Err(at) = palette.binary_search(colour) {
                palette.insert(at, *colour);
            }
        }
        ranks.clear();
        ranks.extend(colours.iter().map(|colour| palette.partition_point(|other| other < colour) as u32));
        let words = colours.len().div_ceil(WORD).max(1);
        rows.clear();
        rows.resize(colours.len() * words, 0);
        for [u, v] in edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]) {
            rows[u * words + v / WORD] |= 1 << (WORD - 1 - v % WORD);
        }
        let keep = |images: &[u32]| form.generators.extend(&images[..form.listed.len()]);
        manager.canonize_validated_with_generators(&ValidatedGraph::new(rows), Some(ranks), keep);

        for run in manager.labeling().chunk_by(|&a, &b| ranks[a as usize] == ranks[b as usize]) {
            let (kind, colour) = colours[run[0] as usize];
            [run.len() as u64, kind.into(), colour.wrapping_add(1)].into_iter().for_each(|n| append(key, n));
        }
        // Each edge is the gap from the one before, in the lower half of the canonical matrix.
        let mut last = 0;
        for (u, row) in manager.canonical_graph.chunks(words).enumerate() {
            for (word, &bits) in row.iter().enumerate() {
                let rest = |&bits: &usize| Some(bits & bits.wrapping_sub(1));
                let members =
                    std::iter::successors(Some(bits.reverse_bits()), rest).take_while(|&bits| bits != 0);
                for v in
                    members.map(|bits| word * WORD + bits.trailing_zeros() as usize).take_while(|&v| v < u)
                {
                    let at = u * (u - 1) / 2 + v;
                    append(key, (at - std::mem::replace(&mut last, at)) as u64);
                }
            }
        }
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
    fn draw(&self, game: &Game, position: &Position, side: Side, Drawing { colours, edges }: &mut Drawing) {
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
        colours.clear();
        colours.extend(self.listed.iter().map(|listed| (kind(listed), listed.colour)));
        edges.clear();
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
