//! Play, test and solve positional games on graphs.
