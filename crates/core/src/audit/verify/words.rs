//! Small pieces of a verdict's wording.

/// An amount without the zeros that end its fraction. A return may be too large to be read as a stake is, so
/// amounts are compared as text.
pub(super) fn plain(amount: &str) -> &str {
    match amount.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        Some(_) => amount.trim_end_matches('0'),
        None => amount,
    }
}

pub(super) fn count(how_many: usize, noun: &str) -> String {
    format!("{how_many} {noun}{}", if how_many == 1 { "" } else { "s" })
}

/// The start of a list that may be as long as a match.
pub(super) fn excerpt<'a>(mut items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let shown = items.by_ref().take(40).collect::<Vec<_>>().join(" ");
    match items.len() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
