//! What completions lack.

use crate::{Set, View};

/// The open elements of each of `sets`.
pub(crate) fn lacks(sets: &[Set], view: View) -> Vec<Set> {
    sets.iter().map(|&set| set & view.open).collect()
}

/// Those of `lacks` that contain no other, each once. A side that completes any completes one of these.
pub(crate) fn least(mut lacks: Vec<Set>) -> Vec<Set> {
    lacks.sort_by_cached_key(|lack| lack.len());
    let mut least: Vec<Set> = Vec::new();
    for lack in lacks {
        if !least.iter().any(|other| other.is_subset(lack)) {
            least.push(lack);
        }
    }
    least
}
