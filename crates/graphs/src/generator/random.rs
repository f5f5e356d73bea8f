//! Random numbers that are the same on every platform. Only PCG's raw output and the exactly
//! rounded operations of IEEE 754 are used: `f64::ln` and the samplers of `rand` may vary.

use std::f64::consts::{LN_2, SQRT_2, TAU};

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::gnp::mix;

/// Each generator has its own stream, so that a board and a target with one seed are independent.
#[derive(Clone, Copy)]
pub enum Stream {
    Gnp = 1,
    Tree = 2,
}

#[derive(Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let high = mix(seed ^ mix(stream as u64));
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(!high))))
    }

    /// Uniform in `0..bound`, up to a relative error of `bound` / 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// The logarithm of a uniform number in (0, 1].
    pub fn ln_uniform(&mut self) -> f64 {
        ln(((self.0.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64)
    }

    /// The successes in `trials` of probability `p`. All trials compare their binary digits with
    /// those of `p` together, and each digit settles about half of them.
    pub fn binomial(&mut self, mut trials: usize, mut p: f64) -> usize {
        let mut successes = 0;
        while trials > 0 && p > 0.0 {
            let settled = self.heads(trials);
            trials -= settled;
            p *= 2.0;
            if p >= 1.0 {
                successes += settled;
                p -= 1.0;
            }
        }
        successes
    }

    fn heads(&mut self, coins: usize) -> usize {
        let words = (1..=coins).rev().step_by(64).map(|left| self.0.next_u64() >> (64 - left.min(64)));
        words.map(|word| word.count_ones() as usize).sum()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // Drawing a batch of places first lets their cache misses overlap.
        let mut places = [0; 256];
        for start in (0..items.len()).step_by(places.len()) {
            let batch = start..items.len().min(start + places.len());
            batch.clone().zip(&mut places).for_each(|(i, place)| *place = self.below(i + 1));
            batch.zip(places).for_each(|(i, place)| items.swap(i, place));
        }
    }
}

/// The logarithm of a positive, normal number.
pub fn ln(x: f64) -> f64 {
    const FRACTION: u64 = (1 << 52) - 1;
    let exponent = ((x * SQRT_2).to_bits() & !FRACTION) as i64;
    let near_one = x / f64::from_bits(exponent as u64);
    ((exponent >> 52) - 1023) as f64 * LN_2 + twice_atanh((near_one - 1.0) / (near_one + 1.0))
}

/// ln(1 - p), accurate for tiny p too.
pub fn ln_complement(p: f64) -> f64 {
    if p < 0.25 { twice_atanh(p / (p - 2.0)) } else { ln(1.0 - p) }
}

/// ln((1 + z) / (1 - z)), for |z| below 0.18.
fn twice_atanh(z: f64) -> f64 {
    2.0 * z * (0..11).rev().fold(0.0, |sum, k| sum * (z * z) + 1.0 / f64::from(2 * k + 1))
}

/// The logarithm of the chance of exactly `k` successes in `n` trials of probability `p`.
pub fn ln_binomial(n: usize, k: usize, p: f64) -> f64 {
    let ways = ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k);
    ways + k as f64 * ln(p) + (n - k) as f64 * ln_complement(p)
}

fn ln_factorial(n: usize) -> f64 {
    if n < 100 {
        return ln((1..=n).map(|k| k as f64).product());
    }
    let n = n as f64;
    n * (ln(n) - 1.0) + ln(TAU * n) / 2.0 + 1.0 / (12.0 * n) - 1.0 / (360.0 * n * n * n)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(ours: f64, expected: f64) {
        assert!((ours - expected).abs() <= 1e-14 * expected.abs(), "{ours} against {expected}");
    }

    #[test]
    fn logarithms_match_the_platform() {
        for p in (1..4000).map(|k| 0.99f64.powi(k)) {
            assert_close(ln(p), p.ln());
            assert_close(ln(1.0 / p), (1.0 / p).ln());
            assert_close(ln_complement(p), (-p).ln_1p());
        }
        for n in 0..300 {
            assert_close(ln_factorial(n), (1..=n).map(|k| (k as f64).ln()).sum());
        }
    }
}
