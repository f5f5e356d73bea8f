//! From lines to fields.

use std::borrow::Cow;

use crate::file::{Fault, is_comment, lines};
use crate::limits::{MAX_ROW_BYTES, check};

pub type Fields<'a> = Vec<Cow<'a, str>>;

/// What separates fields. A space stands for any run of white space.
#[derive(Clone, Copy, PartialEq)]
pub struct Separator(pub char);

impl Separator {
    pub const SPACE: Self = Self(' ');

    /// A tab, semicolon or comma if it splits at least half of the early lines that split at all.
    pub fn detect(text: &str) -> Self {
        let mut fields = Fields::new();
        let mut splits =
            |line, separator: Self| separator.split(line, &mut fields).is_ok() && fields.len() > 1;
        let candidates = [Self('\t'), Self(';'), Self(','), Self::SPACE];
        let sample: Vec<_> = lines(text)
            .map(|(_, line)| candidates.map(|separator| splits(line, separator)))
            .filter(|split| split.contains(&true))
            .take(100)
            .collect();
        let count = |i: usize| sample.iter().filter(|split| split[i]).count();
        let best = (0..3).rev().max_by_key(|&i| count(i)).filter(|&i| 2 * count(i) > sample.len().max(1) - 1);
        best.map_or(Self::SPACE, |i| candidates[i])
    }

    /// Splits `line` up to a comment or NetworkX's `{...}`, dropping empty fields at the end.
    pub fn split<'a>(self, line: &'a str, fields: &mut Fields<'a>) -> Result<(), Fault> {
        check(line.len() as u64, MAX_ROW_BYTES, "bytes in a line of an edge list")?;
        fields.clear();
        let mut rest = line.trim_end_matches([',', ';', ' ', '\t']);
        loop {
            rest =
                rest.trim_start_matches(|c: char| c.is_whitespace() && (self == Self::SPACE || c != self.0));
            // Where spaces are part of labels, so may `#1` be.
            let is_comment = is_comment(rest) && (self == Self::SPACE || rest.starts_with("# "));
            if rest.is_empty() || is_comment || fields.len() > 1 && is_attributes(rest) {
                break;
            }
            let (field, after) = self.field(rest)?;
            fields.push(field);
            rest = match after.strip_prefix(self.0) {
                Some(rest) => rest,
                None if self == Self::SPACE => after,
                None => break,
            };
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(())
    }

    #[inline]
    fn ends_field(self, c: char) -> bool {
        c == self.0 || self == Self::SPACE && c.is_whitespace()
    }

    /// The field at the start of `text`, and what follows it.
    #[inline]
    fn field(self, text: &str) -> Result<(Cow<'_, str>, &str), Fault> {
        if text.starts_with('"') {
            return self.quoted(text);
        }
        // Most fields are one plain word.
        let word = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        if text.as_bytes().get(word).is_none_or(|&byte| char::from(byte) == self.0) {
            return Ok((text[..word].into(), &text[word..]));
        }
        // NetworkX writes the vertices of a grid as `(0, 1)`.
        let mut depth = 0;
        for (at, c) in text.char_indices() {
            match c {
                '(' => depth += 1,
                ')' if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                _ if self.ends_field(c) => return Ok((text[..at].trim_end().into(), &text[at..])),
                '"' if text[..at].ends_with(' ') => {
                    return Err("a quotation mark opens inside a field".into());
                }
                ' ' if text[at..].starts_with(" # ") || is_attributes(&text[at + 1..]) => {
                    return Ok((text[..at].trim_end().into(), &text[at..]));
                }
                _ => {}
            }
        }
        if depth > 0 { Err("a bracket is not closed".into()) } else { Ok((text.trim_end().into(), "")) }
    }

    fn quoted(self, text: &str) -> Result<(Cow<'_, str>, &str), Fault> {
        let mut end = 0;
        while text[end..].starts_with('"') {
            end += 2 + text[end + 1..].find('"').ok_or("a quotation mark is not closed")?;
        }
        let (inside, after) = (text[1..end - 1].trim(), &text[end..]);
        let rest = if self == Self::SPACE { after } else { after.trim_start_matches(' ') };
        if rest.starts_with(|c| !self.ends_field(c) && c != '#') {
            return Err("text follows a closing quotation mark".into());
        }
        Ok((if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() }, rest))
    }
}

fn is_attributes(text: &str) -> bool {
    text.starts_with('{') && text.split(" #").next().is_some_and(|text| text.trim_end().ends_with('}'))
}
