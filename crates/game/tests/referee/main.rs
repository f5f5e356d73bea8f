//! The referee and its searches, against brute force.

mod brute;
mod cells;
mod games;
mod plays;
mod position;
mod searches;
