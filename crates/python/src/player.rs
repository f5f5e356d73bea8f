//! Strategies written in Python. `posgame._seats` holds the other half.

use std::sync::Arc;

use posgame::game::{
    BySide, Conventions, Element, Game, Move, NamedGame, Offer, Player, Position, Seat, Side, Stop, View,
    Witness,
};
use posgame::solver::Watch;
use posgame::{Error, Job, Report};
use pyo3::prelude::*;

use crate::errors::PlayerError;
use crate::{json, names};

/// An edge, or a cell as the pair of its number with itself.
type Pair = (u32, u32);

/// What a strategy may ask about its game.
#[pyclass(frozen, module = "posgame._core")]
pub struct Board {
    named: NamedGame,
    /// The side, the seed, the conventions, the goal, and the plies taken from a record, in JSON.
    #[pyo3(get)]
    facts: String,
}

#[pymethods]
impl Board {
    fn vertices(&self) -> usize {
        self.named.game().board.vertices()
    }

    fn names(&self) -> Option<Vec<String>> {
        names(&self.named.board().labels)
    }

    fn is_on_cells(&self) -> bool {
        self.named.game().is_on_cells()
    }

    fn has(&self, element: [u32; 2]) -> bool {
        self.named.game().has_element(element.into())
    }

    fn elements(&self) -> Vec<Pair> {
        self.named.game().elements().map(pair).collect()
    }

    fn neighbours(&self, v: u32) -> Vec<u32> {
        self.named.game().board.neighbours(v).collect()
    }

    fn target(&self) -> Option<(Vec<Pair>, Option<Vec<String>>)> {
        self.named.target().map(|target| (target.graph.edges().map(pair).collect(), names(&target.labels)))
    }

    /// The listed winning sets and the initial stones, in JSON.
    fn listing(&self) -> String {
        json(&self.named.listing())
    }
}

fn pair(element: Element) -> Pair {
    element.ends().into()
}

/// For each side, nothing or a function from a [`Board`] and its line in a sweep's stream to a `posgame._seats.Seat`.
#[derive(FromPyObject)]
pub struct Seats([Option<Py<PyAny>>; 2]);

impl Seats {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// Runs `job` on this thread. An exception in a strategy ends it, and comes through.
    pub fn run(&self, job: &Job, line: usize, watch: &Arc<Watch>) -> PyResult<Result<Report, Error>> {
        let (named, opening) = match job.start().game() {
            Ok(loaded) => loaded,
            Err(error) => return Ok(Err(error)),
        };
        let seed = match job {
            Job::Play(job) => job.seed,
            Job::Verify(job) => job.seed,
            _ => 0,
        };
        let [maker, breaker] = Side::BOTH.map(|side| {
            let seat = |seat: &Py<PyAny>| {
                let (game, goal) = (named.game(), named.goal_name());
                let facts =
                    json(&(Seat::new(game.rules, side), side, seed, Conventions::of(game), goal, opening));
                Python::attach(|py| {
                    let seat = seat.call1(py, (Board { named: named.clone(), facts }, line))?;
                    let positional = seat.getattr(py, "positional")?.is_truthy(py)?;
                    PyResult::Ok(Seated {
                        seat,
                        side,
                        positional,
                        told: 0,
                        watch: Arc::clone(watch),
                        raised: None,
                    })
                })
            };
            self.0[side as usize].as_ref().map(seat).transpose()
        });
        let mut seated = [maker?, breaker?];
        let [maker, breaker] =
            seated.each_mut().map(|seated| seated.as_mut().map(|seated| seated as &mut dyn Player));
        let report = job.run(BySide::new(maker, breaker), watch);
        seated.into_iter().find_map(|seated| seated?.raised).map_or(Ok(report), Err)
    }
}

struct Seated {
    seat: Py<PyAny>,
    side: Side,
    positional: bool,
    /// The claims that Python knows of.
    told: usize,
    watch: Arc<Watch>,
    raised: Option<PyErr>,
}

impl Seated {
    /// Calls a method of the seat with the claims that are new to it, each with whether it is its own.
    fn call<T>(
        &mut self,
        method: &str,
        position: &Position,
        detail: impl for<'py> IntoPyObject<'py>,
    ) -> Result<T, Stop>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        if self.raised.is_some() {
            return Err(Stop::Quit);
        }
        let news = position.claims()[self.told..].iter();
        let news = Vec::from_iter(news.map(|&claim| (pair(claim), position.owner(claim) == Some(self.side))));
        self.told = position.claims().len();
        Python::attach(|py| {
            self.seat.call_method1(py, method, (news, detail)).and_then(|reply| reply.extract(py)).map_err(
                |error| {
                    // An illegal claim is the strategy's fault, which a verification reports with its line.
                    if error.is_instance_of::<PlayerError>(py) {
                        return Stop::Fault(error.value(py).to_string());
                    }
                    self.raised = Some(error);
                    self.watch.stop();
                    Stop::Quit
                },
            )
        })
    }
}

impl Player for Seated {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let ends: [u32; 2] = self.call("claim", view.position, view.left)?;
        Ok(Move { element: ends.into(), case: None })
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        let ends: Vec<[u32; 2]> = self.call("extend", view.position, view.left)?;
        Ok(ends.first().map(|&ends| Move { element: ends.into(), case: None }))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let offer: Vec<[u32; 2]> = self.call("offer", view.position, view.left)?;
        Ok(Offer { elements: offer.into_iter().map(Element::from).collect(), case: None })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let ends: [u32; 2] =
            self.call("pick", view.position, Vec::from_iter(offer.iter().copied().map(pair)))?;
        Ok(Move { element: ends.into(), case: None })
    }

    fn reset(&mut self, _game: &Game, position: &Position) {
        self.told = 0;
        self.call::<bool>("reset", position, 0).ok();
    }

    fn is_positional(&self) -> bool {
        self.positional
    }

    fn witness(&mut self, _game: &Game, position: &Position) -> Option<Witness> {
        let (elements, embedding): (Option<Vec<[u32; 2]>>, _) = self.call("witness", position, 0).ok()?;
        let elements =
            elements.map(|elements| Witness::Elements(elements.into_iter().map(Element::from).collect()));
        Option::map(embedding, Witness::Embedding).or(elements)
    }
}
