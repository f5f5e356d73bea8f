//! Planted faults, and the merged search against the plain one.
