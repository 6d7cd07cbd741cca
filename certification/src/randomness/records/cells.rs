//! The words of a record, and what sort of thing a cell holds.

use crate::randomness::draw::Draw;
use crate::words::printable;

/// Whether a byte stands between values, or wraps them as quotes and brackets do.
pub(super) fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;|\"'=[]()".contains(&byte)
}

/// The words of some text. Balls may also be joined by dashes or plus signs, as in `04-17-23+9`.
pub(super) fn words<'a>(text: &'a str, draw: &Draw) -> impl Iterator<Item = &'a str> + use<'a> {
    let joined = draw.is_numbered() && draw.model.per_round() > 1;
    let is_joint = |c: char| "-+\u{2013}".contains(c);
    text.split(|c: char| c.is_whitespace() || c == '\u{feff}' || (c.is_ascii() && ends_word(c as u8)))
        .flat_map(move |word| {
            // A sign is no joint: it stays with its number, which is then read or refused whole.
            let apart = joined && word.parse::<f64>().is_err();
            word.split(move |c| apart && is_joint(c))
        })
        .filter(|word| !word.is_empty())
}

/// What a cell looks like, whether or not it is in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Empty,
    /// One or more numbers, or values of the draw.
    Values,
    /// A date, a time, or something else that is mostly digits.
    Stamp,
    Text,
}

impl Sort {
    pub(super) fn of(cell: &str, draw: &Draw) -> Self {
        let is_number = |word: &str| {
            let size = word.strip_prefix(['-', '+']).unwrap_or(word);
            size.starts_with(|c: char| c.is_ascii_digit()) && size.parse::<f64>().is_ok()
        };
        let count = |class: fn(char) -> bool| cell.chars().filter(|&c| class(c)).count();
        if words(cell, draw).next().is_none() {
            Self::Empty
        } else if words(cell, draw).all(|word| is_number(word) || draw.value(word).is_some()) {
            Self::Values
        } else if cell.starts_with(|c: char| c.is_ascii_digit())
            && count(char::is_numeric) >= count(char::is_alphabetic)
        {
            Self::Stamp
        } else {
            Self::Text
        }
    }
}

/// A heading without its case, spacing and punctuation.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a heading says that its column holds the outcomes.
pub(super) fn names_outcomes(heading: &str) -> bool {
    const NAMES: [&str; 12] = [
        "outcome", "result", "number", "value", "pocket", "face", "ball", "card", "tile", "die", "dice",
        "roll",
    ];
    let heading = plain(heading);
    let heading = heading.strip_prefix("winning").unwrap_or(&heading);
    NAMES.contains(&heading.strip_suffix('s').unwrap_or(heading))
}

/// Whether a heading says that its column holds how often each value came.
pub(super) fn names_counts(heading: &str) -> bool {
    const NAMES: [&str; 10] =
        ["count", "counts", "freq", "frequency", "observed", "occurrences", "hits", "times", "tally", "n"];
    NAMES.contains(&plain(heading).as_str())
}

/// A user's text inside a message: short, and with nothing that a terminal would act on.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let shown = printable(&text.chars().take(MOST).collect::<String>());
    format!("`{shown}{}`", if text.chars().count() > MOST { "..." } else { "" })
}
