//! Potentials that never rise: those of Erdős and Selfridge and of Beck, and their kin for Avoider and Client.

use posgame_game::{Case, Element, Family, Game, Goal, Move, Player, Position, Rules, Side, Stop, View};
use posgame_graphs::{Edge, Graph};

use super::{achievement, is_regular, may_block};
use crate::cells::{Scales, weights};

/// The logarithm of a potential must be this far below that of its limit, which outweighs all rounding.
const MARGIN: f64 = 1e-7;

static HEAVIEST: Case =
    Case { stage: "potential", name: "heaviest", why: "takes the element whose live sets weigh most" };

/// The factor by which a set's weight grows with each element that `filler` gets.
pub fn growth(game: &Game, filler: Side) -> f64 {
    let [own, other] = [filler, !filler].map(|side| f64::from(game.schedule.bias()[side]));
    match game.rules {
        Rules::Avoidance | Rules::AvoiderEnforcer | Rules::MonotoneAvoiderEnforcer => 1.0 + 1.0 / own,
        _ => (1.0 + other).powf(1.0 / own),
    }
}

/// The potential of a game at its start, and the limit below which it decides the game for one side.
pub struct Criterion {
    theorem: &'static str,
    /// The weight of a set A.
    term: String,
    /// Natural logarithms, since a potential may be far past the range of a float.
    potential: f64,
    limit: f64,
    conclusion: String,
}

impl Criterion {
    /// The criterion for `side` in a game that has a [`Family`].
    pub fn new(game: &Game, side: Side) -> Result<Self, String> {
        let (criterion, filler) = Self::unweighed(game, side)?;
        let (sets, rate) = (Family::sets_of(game, filler), growth(game, filler).ln());
        let least = sets.iter().map(Vec::len).min().unwrap_or(0);
        let sum: f64 = sets.iter().map(|set| (-((set.len() - least) as f64) * rate).exp()).sum();
        Ok(Self { potential: sum.ln() - least as f64 * rate, ..criterion })
    }

    /// The same for the cliques of K_n, which need only be counted.
    pub fn of_cliques(game: &Game, side: Side) -> Option<Self> {
        let (&Graph::Complete(n), &Goal::Clique(k)) = (&game.board, &game.goal) else { return None };
        let (criterion, filler) = Self::unweighed(game, side).ok().filter(|_| k <= n)?;
        let count: f64 = (0..k).map(|i| ((n - i) as f64 / (i + 1) as f64).ln()).sum();
        Some(Self { potential: count - game.least_claims() as f64 * growth(game, filler).ln(), ..criterion })
    }

    /// All but the potential, and the side whose sets it weighs.
    fn unweighed(game: &Game, side: Side) -> Result<(Self, Side), String> {
        is_regular(game)?;
        let [own, other] = [side, !side].map(|side| game.schedule.bias()[side]);
        let shuns = side == Side::Maker && !matches!(game.goal, Goal::Domination | Goal::TotalDomination);
        let (theorem, term, limit, filler) = match game.rules {
            Rules::AvoiderEnforcer | Rules::MonotoneAvoiderEnforcer if shuns => {
                let term = if own == 1 { "2^-|A|".into() } else { format!("(1 + 1/{own})^-|A|") };
                (
                    "The criterion of Hefetz, Krivelevich and Szabó",
                    term,
                    -f64::from(own) * growth(game, side).ln(),
                    side,
                )
            }
            Rules::WaiterClient if shuns => {
                ("The criterion for Client", format!("{}^-|A|", other + 1), 0.0, side)
            }
            _ => {
                may_block(game, side)?;
                let theorem = if (own, other) == (1, 1) {
                    "The Erdős-Selfridge criterion"
                } else {
                    "Beck's criterion"
                };
                let term = if other == 1 {
                    format!("{}^-|A|", own + 1)
                } else {
                    format!("{}^(-|A|/{other})", own + 1)
                };
                (
                    theorem,
                    term,
                    if game.schedule.first() == side { 0.0 } else { -f64::from(own + 1).ln() },
                    !side,
                )
            }
        };
        let conclusion = format!("{} {}", game.rules.name(side), achievement(game, side));
        let sets = if matches!(game.goal, Goal::Domination | Goal::TotalDomination) {
            "neighbourhoods"
        } else {
            "winning sets"
        };
        Ok((
            Self { theorem, term: format!("{term} over the {sets} A"), potential: 0.0, limit, conclusion },
            filler,
        ))
    }

    pub fn holds(&self) -> bool {
        self.potential < self.limit - MARGIN
    }

    /// A sentence that is true whether or not it holds.
    pub fn reason(&self) -> String {
        let (Self { theorem, term, conclusion, .. }, [sum, limit]) =
            (self, [self.potential, self.limit].map(figure));
        match self.holds() {
            true => format!(
                "{theorem} holds: the sum of {term} is {sum}, which is less than {limit}, so {conclusion}."
            ),
            false => format!(
                "{theorem} does not apply: the sum of {term} is {sum}, and it needs less than {limit}."
            ),
        }
    }
}

/// The number with this natural logarithm, to a few digits.
fn figure(logarithm: f64) -> String {
    let exponent = (logarithm / std::f64::consts::LN_10).floor();
    match exponent {
        f64::NEG_INFINITY => "0".into(),
        -3.0..=6.0 => format!("{:.7}", logarithm.exp()).trim_end_matches('0').trim_end_matches('.').into(),
        _ => format!("{:.3}e{exponent}", (logarithm - exponent * std::f64::consts::LN_10).exp()),
    }
}

/// Takes the heaviest cell, by the opponent's sets alone.
pub struct Blocker {
    scales: Scales,
    is_exact: bool,
}

impl Blocker {
    pub fn new(game: &Game, side: Side) -> Self {
        let growth = growth(game, !side);
        let weights = |filler, family: &Family| {
            weights(family, growth)
                .into_iter()
                .map(|weight| if filler == side { 0.0 } else { weight })
                .collect()
        };
        let scales = Scales::new(game, weights, false, game.elements().map(|cell| cell.ends()[0]));
        // Sums of few powers of two have no rounding, which would make ties depend on the order of play.
        let sets = scales.families[!side].sets();
        let is_exact = growth == 2.0 && sets.len() < 1 << 20 && sets.iter().all(|set| set.len() <= 32);
        Self { scales, is_exact }
    }
}

impl Player for Blocker {
    fn claim(&mut self, _view: &View) -> Result<Move, Stop> {
        Ok(Move { element: Edge::cell(self.scales.best().ok_or(Stop::Quit)?), case: Some(&HEAVIEST) })
    }

    fn observe(&mut self, _game: &Game, _position: &Position, side: Side, element: Element) {
        self.scales.observe(side, element.ends()[0]);
    }

    fn is_positional(&self) -> bool {
        self.is_exact
    }
}
