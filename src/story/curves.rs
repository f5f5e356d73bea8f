//! The course of a play in figures.

use posgame_draw::{Chart, Curve, Scene};
use posgame_game::{BySide, Element, Family, Game, Goal, Ledger, Position, Rules, Side};
use posgame_graphs::Vertex;

use super::Story;
use super::waste::Waste;

/// A longer play is sampled at about this many plies.
const SAMPLES: usize = 300;

/// Some quantities over a play, and Maker's stages.
pub struct Curves {
    pub plies: Vec<usize>,
    pub stages: Vec<Option<&'static str>>,
    pub curves: Vec<Curve>,
    rules: Rules,
}

/// Takes in a claim that the position holds, and gives each side's value.
type Count<'a> = Box<dyn FnMut(&Position, Side, Element) -> BySide<usize> + 'a>;

/// A quantity: its title, the sides that have it, and how it is counted from its value at the start.
struct Meter<'a> {
    title: String,
    sides: Vec<Side>,
    start: BySide<usize>,
    count: Count<'a>,
}

impl Curves {
    pub fn of(story: &Story) -> Self {
        let (game, total) = (story.named.game(), story.moves.len());
        let mut meters = if game.is_on_cells() { on_cells(game) } else { on_edges(story) };
        let begin = |meter: &Meter| Curve {
            title: meter.title.clone(),
            values: meter.sides.iter().map(|&side| (side, vec![meter.start[side]])).collect(),
        };
        let mut curves = Vec::from_iter(meters.iter().map(begin));
        let (mut plies, mut stages, mut stage) = (vec![0], vec![None], None);
        let (mut position, stride) = (game.start(), total.div_ceil(SAMPLES));
        for (ply, &(side, chosen)) in (1..).zip(&story.moves) {
            position.claim(side, chosen.element);
            if side == Side::Maker {
                stage = chosen.case.map(|case| case.stage);
            }
            let sampled = ply % stride == 0 || ply == total;
            for (meter, curve) in meters.iter_mut().zip(&mut curves) {
                let now = (meter.count)(&position, side, chosen.element);
                curve
                    .values
                    .iter_mut()
                    .filter(|_| sampled)
                    .for_each(|(side, values)| values.push(now[*side]));
            }
            if sampled {
                plies.push(ply);
                stages.push(stage);
            }
        }
        Self { plies, stages, curves, rules: game.rules }
    }

    /// The plots of `curves`, which are some of its own.
    pub fn scene(&self, curves: &[Curve]) -> Scene {
        Chart { rules: self.rules, plies: &self.plies, stages: &self.stages, curves }.scene()
    }
}

/// A quantity that starts at 0. `update` gets each side's value to change.
fn running<'a>(
    title: &str,
    sides: &[Side],
    mut update: impl FnMut(&mut BySide<usize>, &Position, Side, Element) + 'a,
) -> Meter<'a> {
    let mut values = BySide::default();
    let count: Count = Box::new(move |position, side, element| {
        update(&mut values, position, side, element);
        values
    });
    Meter { title: title.into(), sides: sides.into(), start: BySide::default(), count }
}

fn on_edges(story: &Story) -> Vec<Meter<'_>> {
    let title = format!("Edges that {} has not touched", story.named.game().rules.name(Side::Maker));
    let mut live = 0;
    // It is read after his claims, so that a long play does not flicker between his turns and hers.
    let ahead = running(&title, &[Side::Breaker], move |shown, position, side, edge| {
        let untouched = |v: &Vertex| position.degree(Side::Maker, *v) == 0;
        if side == Side::Breaker {
            live += usize::from(edge.ends().iter().all(untouched));
            shown[side] = live;
            return;
        }
        for new in edge.ends().into_iter().filter(|&end| position.degree(side, end) == 1) {
            live -= position.neighbours(!side, new).iter().copied().filter(untouched).count();
        }
    });
    let reached = running("Vertices reached", &Side::BOTH, |reached, position, side, edge| {
        reached[side] += edge.ends().into_iter().filter(|&v| position.degree(side, v) == 1).count();
    });
    let degree = running("Largest degree", &Side::BOTH, |most, position, side, edge| {
        most[side] = edge.ends().into_iter().map(|v| position.degree(side, v)).fold(most[side], usize::max);
    });
    waste(story).into_iter().chain([reached, degree, ahead]).collect()
}

/// Both sides' waste at every ply, where the goal allows it. Otherwise the winner's, in hindsight.
fn waste(story: &Story) -> Option<Meter<'_>> {
    let game = story.named.game();
    if !game.rules.builds(Side::Maker) {
        return None;
    } else if matches!(game.goal, Goal::PerfectMatching) {
        let mut ledger = Ledger::new(&game.start());
        return Some(running("Wasted moves", &Side::BOTH, move |waste, position, side, edge| {
            waste[side] = ledger.enter(position, side, edge);
        }));
    } else if let Some(mut plain) = Waste::new(game) {
        return Some(running("Plainly wasted moves", &Side::BOTH, move |waste, position, side, edge| {
            waste[side] = plain.enter(position, side, edge);
        }));
    }
    let mut witness = story.outcome().witness.as_ref()?.elements.clone();
    witness.sort_unstable();
    let winner = story.played.position.owner(*witness.first()?)?;
    Some(running("Wasted moves, in hindsight", &[winner], move |waste, _, side, edge| {
        waste[side] += usize::from(witness.binary_search(&edge).is_err());
    }))
}

fn on_cells(game: &Game) -> Vec<Meter<'_>> {
    let sides = Vec::from_iter(Side::BOTH.into_iter().filter(|&side| game.rules.judges(side)));
    // A dominator's task is to block the neighbourhoods that the other side would fill.
    let (title, filler): (_, fn(Side) -> Side) = match game.goal {
        Goal::Sets(_) => ("Sets that can still be completed", |side| side),
        Goal::Connection(_) => return Vec::new(),
        _ => ("Vertices still to be dominated", |side| !side),
    };
    let mut families = BySide::from_fn(|side| Family::of(game, side));
    let live = move |families: &BySide<Family>| BySide::from_fn(|side| families[filler(side)].live());
    let start = live(&families);
    let count: Count = Box::new(move |_, side, cell| {
        families[!side].block(cell.ends()[0]);
        live(&families)
    });
    vec![Meter { title: title.into(), sides, start, count }]
}
