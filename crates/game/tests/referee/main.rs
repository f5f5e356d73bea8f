//! The referee and its searches, against brute force.

mod brute;
mod plays;
mod position;
mod searches;
