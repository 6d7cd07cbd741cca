//! The words of a record, and what a cell or a heading says.

use std::collections::BTreeMap;

use crate::randomness::draw::{Draw, whole_number};
use crate::words::printable;

/// The words of a cell: `8,12,31`, `04-17-23+9`, `246` or `BPPBT`. A name such as `Coin Flip` is one word.
pub(super) fn words<'a>(cell: &'a str, draw: &'a Draw) -> impl Iterator<Item = &'a str> {
    let has_joints = draw.is_numbered() && draw.model.per_round() > 1;
    let parts = cell.split([',', ';', '|', '"', '\'', '=', '[', ']', '(', ')', '\u{fe0f}']).map(str::trim);
    let spaced = parts.flat_map(|part| {
        let is_name = !draw.is_numbered() && draw.value(part).is_some();
        part.split(move |c: char| !is_name && c.is_whitespace())
    });
    let apart = spaced.flat_map(move |word| {
        // A sign is no joint: it stays with its number, which is then read or refused whole.
        let is_joined = has_joints && word.parse::<f64>().is_err();
        word.split(move |c| is_joined && "-+\u{2013}".contains(c))
    });
    apart.flat_map(|word| draw.unjoin(word))
}

/// Whether a cell holds outcomes and nothing else, but perhaps a bonus ball after a round of several.
pub(super) fn is_outcome(cell: &str, draw: &Draw) -> bool {
    let most = Some(draw.model.per_round()).filter(|&values| values > 1).unwrap_or(usize::MAX);
    words(cell, draw).take(most).try_fold(false, |_, word| draw.value(word).map(|_| true)) == Some(true)
}

/// A heading without its case, spacing and punctuation.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a heading says that its column holds the outcomes.
pub(super) fn names_outcomes(heading: &str) -> bool {
    let heading = plain(heading.rsplit('.').find(|part| !part.is_empty()).unwrap_or(""));
    let heading = heading.strip_prefix("winning").unwrap_or(&heading);
    let mut names = "outcome result number value pocket spin face ball card tile die dice roll".split(' ');
    names.any(|name| name == heading.strip_suffix('s').unwrap_or(heading))
}

/// Whether a heading says that its column holds how often each value came.
pub(super) fn names_counts(heading: &str) -> bool {
    "count counts freq frequency observed occurrences hits times tally n"
        .split(' ')
        .any(|name| name == plain(heading))
}

/// Whether the first cell of a row says that it adds up those above it.
pub(super) fn is_total(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && ["total", "sum", "grandtotal"].contains(&plain(cell).as_str())
}

/// Reads a count, with or without marks between its thousands. `3.000` could be either, and is refused.
pub(super) fn parse_count(cell: &str) -> Option<u64> {
    let groups: Vec<&str> =
        cell.split([',', '.', '\'', '\u{2019}', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    match groups.as_slice() {
        [_, "000"] if cell.contains('.') => None,
        [_, rest @ ..] if leads && rest.iter().all(|group| group.len() == 3) => {
            whole_number(&groups.concat())
        }
        _ => whole_number(&cell.replace(',', ".")),
    }
}

/// The commonest item. Of two as common, the greater is taken.
pub(super) fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// A user's text inside a message: short, and with nothing that a terminal would act on.
pub(super) fn quoted(text: &str) -> String {
    let shown = printable(&text.chars().take(40).collect::<String>());
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

/// The first of some names, inside a message.
pub(super) fn listed(names: impl Iterator<Item = String>) -> String {
    Vec::from_iter(names.take(25).enumerate().map(|(at, name)| if at < 24 { name } else { "...".into() }))
        .join(", ")
}
