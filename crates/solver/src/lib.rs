//! Exact search of small games.
