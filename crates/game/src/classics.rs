//! The games that have a name. What a word builds is part of the record format.

mod polyomino;

use std::sync::Arc;

use posgame_graphs::{Edge, Graph, Labels, Vertex};
use thousands::Separable;

use crate::cells::{cell_name, check_size};
use crate::{Connection, Game, Goal, Hypergraph, MAX_CELLS, Rules};

/// A family of games that one word names.
#[derive(Clone, Copy, Debug)]
pub struct Classic {
    /// The word, with its parameters in capitals.
    pub usage: &'static str,
    /// Its usual rules. Maker or Red starts, and there is no bias.
    pub rules: Rules,
    /// What it is.
    pub summary: &'static str,
    /// `None` for Sim, which is played on a graph.
    build: Option<fn(&[&str]) -> Built>,
}

/// A goal and the names of its cells, or what is wrong with the parameters.
type Built = Result<(Goal, Labels), String>;

/// Every classic.
pub const CLASSICS: [Classic; 8] = [
    Classic {
        usage: "tic-tac-toe",
        rules: Rules::Strong,
        summary: "three in a row on 3 x 3",
        build: Some(|words| numbers(words).and_then(|[]| in_a_row(3, 3, 3))),
    },
    Classic {
        usage: "cube:N,D",
        rules: Rules::Strong,
        summary: "a whole line of the cube [N]^D; cube:4,3 is Qubic",
        build: Some(|words| numbers(words).and_then(|[n, d]| cube(n, d))),
    },
    Classic {
        usage: "mnk:M,N,K",
        rules: Rules::Strong,
        summary: "K in a row, column or diagonal on M x N",
        build: Some(|words| numbers(words).and_then(|[m, n, k]| in_a_row(m, n, k))),
    },
    Classic {
        usage: "polyomino:SHAPE,M[,N][,torus]",
        rules: Rules::Strong,
        summary: "Harary's game: a copy of a shape such as tippy, L5 or xxx/.x. on M x N",
        build: Some(polyomino::build),
    },
    Classic {
        usage: "hex:M[,N]",
        rules: Rules::MakerBreaker,
        summary: "Hex with M columns and N rows; Maker joins the first row to the last",
        build: Some(|words| sides(words).and_then(|[m, n]| hex(m, n))),
    },
    Classic {
        usage: "sim",
        rules: Rules::Avoidance,
        summary: "whoever first owns a triangle of K_6 loses",
        build: None,
    },
    Classic {
        usage: "box:N,K",
        rules: Rules::MakerBreaker,
        summary: "the box game: N disjoint sets of K cells",
        build: Some(|words| numbers(words).and_then(|[n, k]| boxes(&vec![k; n]))),
    },
    Classic {
        usage: "boxes:K1,K2,...",
        rules: Rules::MakerBreaker,
        summary: "the box game with boxes of these sizes",
        build: Some(|words| boxes(&words.iter().map(|word| number(word)).collect::<Result<Vec<_>, _>>()?)),
    },
];

impl Classic {
    /// The classic that `word` begins with the name of.
    pub fn named(word: &str) -> Option<Self> {
        let name = word.split(':').next()?;
        CLASSICS
            .into_iter()
            .find(|classic| classic.usage.split(':').next().unwrap_or("").eq_ignore_ascii_case(name))
    }

    /// The game that `word` names, and the names of its cells.
    pub(crate) fn game(self, word: &str) -> Result<(Game, Labels), String> {
        let words =
            word.split_once(':').map_or(Vec::new(), |(_, rest)| rest.split(',').map(str::trim).collect());
        let explain = |cause| format!("{cause}; the form is {}", self.usage);
        let Some(build) = self.build else {
            let [] = numbers(&words).map_err(explain)?;
            return Ok((Game::new(Graph::Complete(6), Goal::Clique(3), self.rules), Labels::default()));
        };
        let (goal, labels) = build(&words).map_err(explain)?;
        Ok((Game::of_cells(goal, self.rules), labels))
    }
}

fn number(word: &str) -> Result<usize, String> {
    let number = word.parse().ok().filter(|number| (1..=MAX_CELLS).contains(number));
    let (word, most) = (posgame_graphs::quote(word), MAX_CELLS.separate_with_commas());
    number.ok_or_else(|| format!("{word} is not a whole number from 1 to the limit of {most}"))
}

fn numbers<const N: usize>(words: &[&str]) -> Result<[usize; N], String> {
    let numbers: Vec<_> = words.iter().map(|word| number(word)).collect::<Result<_, _>>()?;
    numbers
        .try_into()
        .map_err(|_| format!("it has too {} numbers", if words.len() < N { "few" } else { "many" }))
}

/// The columns and rows of a board, which is square if one number is given.
fn sides(words: &[&str]) -> Result<[usize; 2], String> {
    if let [side] = words { Ok([number(side)?; 2]) } else { numbers(words) }
}

/// A board whose cells are numbered row by row.
#[derive(Clone, Copy)]
struct Grid {
    columns: usize,
    rows: usize,
    torus: bool,
}

/// Cells by column and row, the least of each being 0.
type Shape = Vec<[usize; 2]>;

impl Grid {
    fn labels(self) -> Labels {
        Labels::names((0..self.columns * self.rows).map(|v| cell_name(&[v % self.columns, v / self.columns])))
    }

    /// The numbers of columns and rows by which `shape` can be shifted.
    fn room(self, shape: &Shape) -> [usize; 2] {
        let reach =
            |axis: usize| shape.iter().map(|cell| cell[axis]).max().filter(|_| !self.torus).unwrap_or(0);
        [self.columns.saturating_sub(reach(0)), self.rows.saturating_sub(reach(1))]
    }

    /// Every translate of `shape`. On a torus it must not wrap onto itself.
    fn translates(self, shape: &Shape) -> impl Iterator<Item = Vec<Vertex>> {
        let place = move |[dx, dy]: [usize; 2]| {
            let cell = |[x, y]: &[usize; 2]| (y + dy) % self.rows * self.columns + (x + dx) % self.columns;
            Vec::from_iter(shape.iter().map(|at| cell(at) as Vertex))
        };
        let overlaps = crate::cells::distinct(place([0, 0])).len() < shape.len();
        let [across, down] = if overlaps { [0, 0] } else { self.room(shape) };
        (0..across * down).map(move |shift| place([shift % across, shift / across]))
    }

    /// The game whose winning sets are the translates of `shapes`.
    fn game(self, shapes: &[Shape]) -> Built {
        let cells = self.columns.saturating_mul(self.rows);
        check_size(cells, 0)?;
        let incidences =
            |shape: &Shape| self.room(shape).iter().product::<usize>().saturating_mul(shape.len());
        check_size(0, shapes.iter().map(incidences).fold(0, usize::saturating_add))?;
        let sets = shapes.iter().flat_map(|shape| self.translates(shape)).collect();
        Ok((Goal::Sets(Arc::new(Hypergraph::new(cells, sets))), self.labels()))
    }
}

fn in_a_row(columns: usize, rows: usize, k: usize) -> Built {
    let lines = (0..k).map(|i| ([i, 0], [0, i], [i, i], [i, k - 1 - i]));
    let (across, down, falling, rising) = lines.collect();
    Grid { columns, rows, torus: false }.game(&[across, down, falling, rising])
}

/// Along a line each coordinate is constant, rises or falls, and the first that varies rises.
fn cube(n: usize, d: usize) -> Built {
    let (cells, codes) = (n.saturating_pow(d as u32), (n + 2).saturating_pow(d as u32));
    check_size(cells, ((codes - cells) / 2).saturating_mul(n))?;
    let digits = |number: usize, base: usize| (0..d as u32).map(move |axis| number / base.pow(axis) % base);
    let (rises, falls) = (n, n + 1);
    let line = |code| {
        let at = |digit, i| {
            if digit == rises {
                i
            } else if digit == falls {
                n - 1 - i
            } else {
                digit
            }
        };
        let cell = |i| digits(code, n + 2).rev().fold(0, |v, digit| v * n + at(digit, i)) as Vertex;
        (digits(code, n + 2).find(|&digit| digit >= n) == Some(rises)).then(|| (0..n).map(cell).collect())
    };
    let names = (0..cells).map(|v| cell_name(&Vec::from_iter(digits(v, n).chain((d == 1).then_some(0)))));
    Ok((
        Goal::Sets(Arc::new(Hypergraph::new(cells, (0..codes).filter_map(line).collect()))),
        Labels::names(names),
    ))
}

fn hex(columns: usize, rows: usize) -> Built {
    let (grid, cells) = (Grid { columns, rows, torus: false }, columns.saturating_mul(rows));
    check_size(cells, 0)?;
    let dominoes = [[[0, 0], [1, 0]], [[0, 0], [0, 1]], [[1, 0], [0, 1]]].map(Shape::from);
    let edges =
        dominoes.iter().flat_map(|shape| grid.translates(shape)).map(|pair| Edge::new(pair[0], pair[1]));
    let borders = [0, cells - columns].map(|start| (start..start + columns).map(|v| v as Vertex).collect());
    Ok((
        Goal::Connection(Arc::new(Connection::new(vec![None; cells], edges.collect(), borders))),
        grid.labels(),
    ))
}

/// Each box is a column.
fn boxes(sizes: &[usize]) -> Built {
    let cells = sizes.iter().copied().fold(0, usize::saturating_add);
    check_size(cells, 0)?;
    if sizes.is_empty() {
        return Err("it has no box".into());
    }
    let mut numbers = 0..;
    let sets = sizes.iter().map(|&size| numbers.by_ref().take(size).collect()).collect();
    let names = sizes.iter().enumerate().flat_map(|(x, &size)| (0..size).map(move |y| cell_name(&[x, y])));
    Ok((Goal::Sets(Arc::new(Hypergraph::new(cells, sets))), Labels::names(names)))
}
