//! The arithmetic of GROW's rescue, from which the promises of MATCH and TWIGS follow. `docs/appendix/arguments.md` derives it.

use super::Ending;
use super::grow::allowance;

/// When GROW rescues a vertex, and what that guarantees.
#[derive(Clone, Copy)]
pub struct Rescue {
    /// h: the load at which an unused vertex is rescued.
    pub at: usize,
    /// R: there are no more rescues.
    pub count: usize,
    /// M: no load is higher.
    pub load: usize,
    /// The leaves or twigs that a tree must reserve for these bounds and its ending's to hold.
    pub reserve: usize,
}

impl Rescue {
    /// The choice of h that needs the least reserve on `n` vertices.
    pub fn best(n: usize, delta: usize, ending: Ending) -> Self {
        let choices = (0..=(2 * n).isqrt()).map(|count| Self::allowing(count, n, delta, ending));
        choices.min_by_key(|rescue| rescue.reserve).expect("the range is not empty")
    }

    fn allowing(count: usize, n: usize, delta: usize, ending: Ending) -> Self {
        // R + 1 vertices with h edges each would take more than Breaker's n.
        let at = (n + count * (count + 1) / 2) / (count + 1) + 1;
        let load = at + (6.0 * (count as f64).ln_1p()) as usize;
        let psi = allowance(delta, usize::from(ending == Ending::Twigs)) + 3 * count;
        let for_ending = match ending {
            Ending::Twigs => delta.saturating_pow(3).saturating_mul(10).max(3 * load + 2).saturating_add(psi),
            _ => (3 * load).max(3 * (delta + psi)).max(30 * delta - 48),
        };
        Self { at, count, load, reserve: for_ending.max((delta - 1) * load + 2).saturating_add(count) }
    }

    /// The reserve that a forest of so many `trees` needs.
    pub fn reserve_for(self, trees: usize) -> usize {
        self.reserve.saturating_add((trees - 1).min(self.load))
    }
}
