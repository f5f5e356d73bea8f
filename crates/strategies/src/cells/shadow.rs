//! A small game of any kind, as a game on listed sets.

use std::sync::Arc;

use posgame_game::{Element, Game, Goal, Hypergraph, Move, Offer, Player, Position, Side, Stop, View};
use posgame_graphs::{Edge, Vertex};
use posgame_solver::winning_sets;

/// A game on cells with a [`Family`](posgame_game::Family), and the elements that its cells stand for.
#[derive(Clone)]
pub struct Listed {
    pub game: Game,
    /// `None` if the game is the original.
    elements: Option<Vec<Element>>,
}

impl Listed {
    /// `game` itself if it has a family, or else its shadow if it has at most `most` winning sets.
    pub fn new(game: &Game, most: usize) -> Option<Self> {
        if matches!(game.goal, Goal::Sets(_) | Goal::Domination | Goal::TotalDomination) {
            return Some(Self { game: game.clone(), elements: None });
        }
        let hers = winning_sets(game, Side::Maker, most)?;
        let differ = game.is_on_cells() && game.rules.judges(Side::Breaker);
        let his = if differ { Some(winning_sets(game, Side::Breaker, most)?) } else { None };
        let elements = Vec::from_iter(game.elements());
        let goal = Goal::Sets(Arc::new(Hypergraph::with(vec![None; elements.len()], hers, his)));
        let game = Game { schedule: game.schedule.clone(), ..Game::of_cells(goal, game.rules) };
        Some(Self { game, elements: Some(elements) })
    }

    /// The element of the original game.
    pub fn element(&self, cell: Element) -> Element {
        self.elements.as_ref().map_or(cell, |elements| elements[cell.ends()[0] as usize])
    }

    fn cell(&self, element: Element) -> Element {
        let place = |elements: &Vec<Element>| elements.partition_point(|&other| other < element) as Vertex;
        self.elements.as_ref().map_or(element, |elements| Edge::cell(place(elements)))
    }

    /// A player of the original game, from one of the listed game.
    pub fn cast(&self, player: impl Player + 'static) -> Box<dyn Player> {
        match self.elements {
            Some(_) => Box::new(Shadow { position: self.game.start(), listed: self.clone(), player }),
            None => Box::new(player),
        }
    }
}

struct Shadow<P> {
    listed: Listed,
    position: Position,
    player: P,
}

impl<P: Player> Shadow<P> {
    fn ask<T>(&mut self, view: &View, question: impl FnOnce(&mut P, &View) -> T) -> T {
        question(
            &mut self.player,
            &View { game: &self.listed.game, position: &self.position, opponent: None, ..*view },
        )
    }

    fn real(&self, made: Move) -> Move {
        Move { element: self.listed.element(made.element), ..made }
    }
}

impl<P: Player> Player for Shadow<P> {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        self.ask(view, P::claim).map(|made| self.real(made))
    }

    fn extend(&mut self, view: &View) -> Result<Option<Move>, Stop> {
        Ok(self.ask(view, P::extend)?.map(|made| self.real(made)))
    }

    fn offer(&mut self, view: &View) -> Result<Offer, Stop> {
        let Offer { elements, case } = self.ask(view, P::offer)?;
        Ok(Offer { elements: elements.into_iter().map(|cell| self.listed.element(cell)).collect(), case })
    }

    fn pick(&mut self, view: &View, offer: &[Element]) -> Result<Move, Stop> {
        let cells = Vec::from_iter(offer.iter().map(|&element| self.listed.cell(element)));
        self.ask(view, |player, view| player.pick(view, &cells)).map(|made| self.real(made))
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        let cell = self.listed.cell(element);
        self.position.claim(side, cell);
        self.player.observe(&self.listed.game, &self.position, side, cell);
    }

    fn is_positional(&self) -> bool {
        self.player.is_positional()
    }
}
