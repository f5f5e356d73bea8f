//! What completions lack.

use crate::{Set, View};

/// The open elements of each of `sets`.
pub(crate) fn lacks(sets: &[Set], view: View) -> Vec<Set> {
    sets.iter().map(|&set| set & view.open).collect()
}

/// Those of `lacks` that contain no other, each once. A side that completes any completes one of these.
pub(crate) fn least(mut lacks: Vec<Set>) -> Vec<Set> {
    lacks.sort_by_cached_key(|&lack| (lack.len(), lack));
    lacks.dedup();
    let mut least: Vec<Set> = Vec::new();
    for of_one_size in lacks.chunk_by(|a, b| a.len() == b.len()) {
        let smaller = least.len();
        for &lack in of_one_size {
            if !least[..smaller].iter().any(|other| other.is_subset(lack)) {
                least.push(lack);
            }
        }
    }
    least
}
