//! The values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::game::Seat::{self, Avoider, Blue, Breaker, Client, Enforcer, Maker, Red, Waiter};

pub const SEATS: [Seat; 8] = [Maker, Breaker, Red, Blue, Avoider, Enforcer, Client, Waiter];

/// One of these `variants`, which have the same names here as in JSON.
pub fn one_of<T, const N: usize>(variants: [T; N]) -> impl TypedValueParser<Value = T>
where
    T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
{
    let names = variants.map(|variant| serde_variant::to_variant_name(&variant).expect("it is an enum"));
    PossibleValuesParser::new(names).try_map(|name| -> Result<T, value::Error> {
        T::deserialize(name.to_lowercase().into_deserializer())
    })
}

pub fn bias(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = |(p, q): (&str, &str)| Some([p.parse().ok()?, q.parse().ok()?]);
    text.split_once(':').and_then(parse).ok_or("expected two whole numbers, such as 1:2")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds that is not negative, such as 300 or 0.5")
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    parse_size::parse_size(text).map_err(|_| "expected a size such as 500MB or 2GiB")
}
