//! Which strategy builds a target in K_n, and whether its guarantee holds.

use posgame_game::Rules;
use posgame_graphs::Stored;

use super::{Entrant, Hypothesis, Request, Unfit, graphs};
use crate::path::{CYCLE_VERIFIED, ONE_END_VERIFIED, one_end_needs, two_ends_need};
use crate::tree::grow::allowance;
use crate::tree::plan::Plan;
use crate::tree::rescue::Rescue;
use crate::tree::shape::{Reserve, Shape, TWIG_PATH};
use crate::tree::theorem::{Theorem21, spare_needed};
use crate::tree::{Ending, Tree};

const HAS_CYCLE: &str = "the target is neither a forest nor a cycle";

/// The endings for a spanning target, the fastest first: name, wasted moves, and the size of reserve from
/// which no play has been seen to miss that count.
const ENDINGS: [(Ending, &str, usize, usize); 4] = [
    (Ending::Pendant, "pendant-path", 0, 17),
    (Ending::Twigs, "twigs", 0, 6),
    (Ending::Bare, "bare-path", 1, 18),
    (Ending::Leaves, "leaves", 2, 8),
];

/// An ending that the target has the parts for.
struct Candidate {
    ending: Ending,
    name: &'static str,
    waste: usize,
    reserve: Reserve,
    hypothesis: Hypothesis,
    /// The reserve's size over the size from which play has not missed.
    margin: f64,
}

/// The strategy for a target that fits into the request's K_n.
pub(super) fn rule(request: Request, target: &Stored) -> Result<Entrant, Unfit> {
    let (n, shape) = (request.game.board.vertices(), Shape::new(target));
    let (size, spare) = (shape.size(), n - shape.order);
    if shape.is_cycle() {
        // The rule makes no use of spare vertices, and forfeits on a very short cycle.
        if request.only.is_none() && spare > 0 && size < CYCLE_VERIFIED {
            return Err(format!(
                "the length of the cycle is {size}, and the guarantee needs {CYCLE_VERIFIED}"
            ));
        }
        return graphs::cycle(request, size);
    }
    let trees = shape.order.checked_sub(size).filter(|&trees| trees > 0).ok_or(HAS_CYCLE)?;
    let by_theorem =
        Hypothesis::at_least("the number of spare vertices is", spare, spare_needed(shape.delta, trees));
    let by_grow = Hypothesis::at_least(
        "the number of spare vertices is",
        spare,
        shape.delta + allowance(shape.delta, 0),
    );
    let whole = |shape: Shape| Plan::new(shape.reserve_nothing(), shape).ok_or(HAS_CYCLE);
    match request.only.or(by_theorem.holds.then_some("forest")).or(by_grow.holds.then_some("grow")) {
        Some("forest") => return request.enter("forest", Theorem21::new(whole(shape)?, n), size, by_theorem),
        Some("grow") => {
            return request.enter("grow", Tree::new(whole(shape)?, Ending::Spare, n), size, by_grow);
        }
        None | Some("matching") if trees == size => return graphs::matching(request, n.min(2 * size + 1)),
        _ => {}
    }
    let Candidate { ending, name, waste, reserve, hypothesis, margin } = best_ending(request, &shape)?;
    // An ending makes no use of spare vertices, so the builder does better than one that is likely to fail.
    if request.only.is_none() && spare > 0 && margin < 1.0 && !hypothesis.holds {
        return Err(by_grow.clause);
    }
    let plan = Plan::new(reserve, shape).ok_or(HAS_CYCLE)?;
    request.enter(name, Tree::new(plan, ending, n), size + waste, hypothesis)
}

/// The first ending whose guarantee holds; or else the first that play has not seen to miss; or else the nearest.
fn best_ending(request: Request, shape: &Shape) -> Result<Candidate, Unfit> {
    let racing = request.game.rules == Rules::Strong;
    let mut best: Option<Candidate> = None;
    for (ending, name, waste, seen) in ENDINGS.into_iter().filter(|row| request.admits(row.1).is_ok()) {
        if racing && waste > 0 && best.as_ref().is_some_and(|best| best.margin >= 1.0) {
            break;
        }
        let Some((reserve, size, hypothesis)) = measure(shape, ending) else { continue };
        let candidate =
            Candidate { ending, name, waste, reserve, hypothesis, margin: size as f64 / seen as f64 };
        let sampled = best.as_ref().filter(|best| best.margin >= 1.0);
        if candidate.hypothesis.holds
            && ending == Ending::Leaves
            && sampled.is_some()
            && !is_ample(shape, size)
        {
            let mut faster = best.expect("it was sampled");
            faster.hypothesis.clause += "; `leaves` takes more moves, but has a promise";
            return Ok(faster);
        }
        if candidate.hypothesis.holds {
            return Ok(candidate);
        }
        if best.as_ref().is_none_or(|best| best.margin < candidate.margin.min(1.0)) {
            best = Some(candidate);
        }
    }
    best.ok_or_else(|| "the target lacks the paths, twigs or leaves that it reserves".into())
}

/// Whether `r` leaf-parents are at least 3Δ√(6n). With fewer, the promise of `leaves` would cost most random trees of a
/// few thousand vertices two moves that `twigs` has never been seen to need.
fn is_ample(shape: &Shape, r: usize) -> bool {
    r >= 3 * shape.delta * (6 * shape.order).isqrt()
}

/// What `ending` would reserve, the size of that, and its hypothesis.
fn measure(shape: &Shape, ending: Ending) -> Option<(Reserve, usize, Hypothesis)> {
    let delta = shape.delta;
    let for_rescue = || Rescue::best(shape.order, delta, ending).reserve_for(shape.order - shape.size());
    let (reserve, found, subject, needed) = match ending {
        Ending::Pendant => {
            let path = shape.pendant_path()?;
            let alone = path.length == shape.size();
            let needed = if alone { ONE_END_VERIFIED } else { one_end_needs(allowance(delta, 1) + 1) } - 1;
            (
                shape.reserve_pendant(path, path.length),
                path.length,
                "the longest pendant path has length",
                needed,
            )
        }
        Ending::Twigs => {
            let reserve = shape.reserve_twigs(shape.pendant_path().filter(|path| path.length >= TWIG_PATH)?);
            let j = reserve.holders;
            (reserve, j, "the target has a pendant 5-path, its number of twig holders is", for_rescue())
        }
        Ending::Bare => {
            let path = shape.bare_path()?;
            let needed = two_ends_need(allowance(delta, 2) + 1) - 2;
            (
                shape.reserve_bare(path),
                path.length,
                "the number of inner vertices of the longest bare path is",
                needed,
            )
        }
        Ending::Leaves | Ending::Spare => {
            let reserve = shape.reserve_leaves();
            let r = reserve.holders;
            (reserve, r, "the number of leaf-parents is", for_rescue())
        }
    };
    let subject = format!("with Δ = {delta}, {subject}");
    (found > 0).then(|| (reserve, found, Hypothesis::at_least(&subject, found, needed)))
}
