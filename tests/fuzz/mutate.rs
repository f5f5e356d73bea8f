//! Small changes to bytes and to JSON.

use std::fmt::{self, Debug};

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::Random;

/// What means something to some reader, between bars.
const WORDS: &str = " |\t|\n|\r|\r\n|,|;|:|=|#|%|//|\"|\"\"|'|“|”|(|)|{|}|[|]|<|>|/|\\|&|~|~~|?|@|-|+|.|..|e|p|x|é|İ|ß|\u{a0}|\
                     \u{feff}|\u{2028}|\u{1a}|\0|0|1|2|3|7|07|-1|3.0|1e3|nan|inf|1e-320|4294967295|4294967296|\
                     9223372036854775807|-9223372036854775808|18446744073709551615|18446744073709551616|\
                     340282366920938463463374607431768211455|#N/A|sep=;|&amp;|&#10;|<![CDATA[|<!--";

/// Bytes that show as text.
pub struct Text(pub Vec<u8>);

impl Text {
    pub fn lossy(&self) -> String {
        String::from_utf8_lossy(&self.0).into()
    }
}

impl Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "b\"{}\"", self.0.escape_ascii())
    }
}

/// One to four, mostly one.
pub fn few(random: &mut Random) -> u32 {
    1 + random.random::<u8>().trailing_zeros().min(3)
}

/// One of `samples`, with a few changes that may borrow from the others.
pub fn text(samples: &[impl AsRef<[u8]>], random: &mut Random) -> Text {
    let mut text = samples.choose(random).unwrap().as_ref().to_vec();
    for _ in 0..few(random) {
        let (other, place) = (samples.choose(random).unwrap().as_ref(), span(&text, random));
        let patch = match random.random_range(0..8) {
            0 => vec![],
            1 => vec![random.random()],
            2 => vec![random.random_range(b' '..=b'~')],
            3 => other[span(other, random)].to_vec(),
            4 => text[place.clone()].repeat(random.random_range(2..5)),
            5 => vec![random.random_range(b'0'..=b'9')],
            _ => Vec::from_iter(WORDS.split('|')).choose(random).unwrap().as_bytes().to_vec(),
        };
        text.splice(place, patch);
    }
    Text(text)
}

/// No bytes, one, a few, a line, or all from some place on.
fn span(text: &[u8], random: &mut Random) -> std::ops::Range<usize> {
    let start = random.random_range(0..=text.len());
    match random.random_range(0..12) {
        0 => start..text.len(),
        1 | 2 => {
            let start = text[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            start
                ..text[start..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |at| start + at + 1)
        }
        kind => start..text.len().min(start + [0, 1, random.random_range(2..9)][kind % 3]),
    }
}

/// Changes one place of `value`, often to what `other` has in that place.
pub fn json(value: &mut Value, other: &Value, random: &mut Random) {
    let (kind, pick) = (random.random_range(0..16), random.random_range(0..1 << 16));
    match value {
        Value::Object(fields) if !fields.is_empty() && kind > 1 => {
            let keys = fields.keys().chain(other.as_object().into_iter().flat_map(|other| other.keys()));
            let key = Vec::from_iter(keys.filter(|key| *key != "format").cloned()).choose(random).cloned();
            let key = key.unwrap_or_default();
            json(fields.entry(&key).or_insert(Value::Null), &other[&key], random);
        }
        Value::Array(items) if !items.is_empty() && kind > 1 => {
            let (i, j) = (pick % items.len(), random.random_range(0..items.len()));
            match kind {
                2 | 3 => items.truncate(i),
                4 | 5 => items.swap(i, j),
                6 => _ = items.remove(i),
                7 | 8 => items.push(other.get(j).unwrap_or(&items[j]).clone()),
                _ => json(&mut items[i], &other[i], random),
            }
        }
        Value::Number(number) if kind > 4 => {
            let near = number.as_u64().unwrap_or(0).wrapping_add([1, u64::MAX][pick % 2]);
            *value = json!([near, near, near, pick as u64 % 9, 0, u32::MAX.into(), u64::MAX][kind % 7]);
        }
        Value::String(word) if kind > 11 => *word = text(&[word.as_bytes()], random).lossy(),
        _ if kind == 0 => *value = [Value::Null, json!(pick % 6), json!([])][pick % 3].clone(),
        _ => *value = other.clone(),
    }
}

/// Whether `text` holds a number that may be within the limits and yet ask for a large game.
pub fn is_costly(text: &str) -> bool {
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u64>().ok());
    numbers.any(|number| (13..=100_000_000).contains(&number))
}
