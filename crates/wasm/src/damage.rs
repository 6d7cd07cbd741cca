//! Tells a copy that a mail or chat program has restyled from a proof that is false.
//!
//! A proof's ruleset and notes are hashed and signed byte for byte, so one curly apostrophe makes an honest house
//! look like a cheat. But a cheat could plant one too. So a copy counts as damaged only if undoing such changes
//! takes it past the step at which it stopped.

use cutcard_core::{
    audit::{Kept, Verification},
    games::Ruleset,
};
use serde_json::Value;

use crate::verify;

/// Whether restyling explains what was `found` of `text`, which is nothing if it could not be checked.
pub(crate) fn explains(text: &str, found: Option<&Verification>, kept: &Kept) -> bool {
    if found.is_some_and(Verification::holds) {
        return false;
    }
    let progress = |found: &Verification| (found.holds(), found.checks.len());
    let gets_further = |mended: &str| {
        verify(mended, kept).is_ok_and(|(_, mended)| Some(progress(&mended)) > found.map(progress))
    };
    // No proof is written with this mark, which stands for bytes that were not UTF-8.
    let lost_letters = found.is_none() && text.contains(char::REPLACEMENT_CHARACTER);
    let plain = plain(text);
    lost_letters
        || plain != text && gets_further(&plain)
        || serde_json::from_str(&plain)
            .is_ok_and(|mut proof: Value| respace("", &mut proof) && gets_further(&proof.to_string()))
}

/// Spaces every text in the field `name` as the service would have, and says whether that changed any.
fn respace(name: &str, value: &mut Value) -> bool {
    match value {
        Value::Object(fields) => fields.iter_mut().fold(false, |any, (name, each)| respace(name, each) | any),
        Value::Array(items) => items.iter_mut().fold(false, |any, each| respace(name, each) | any),
        Value::String(text) => {
            let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
            let respaced = match name {
                "ruleset" => spaced_as_built_in(text).unwrap_or_else(|| text.clone()),
                "receipts" | "checkpoint" | "player" | "void" => words.join(" "),
                _ => words.concat(),
            };
            std::mem::replace(text, respaced) != *text
        }
        _ => false,
    }
}

/// `text` with typewriter spaces and apostrophes.
fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => None,
        '‘' | '’' | 'ʼ' | '´' => Some('\''),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// The text of a built-in `ruleset`, or of one with other options, with its lines spaced as they are there.
fn spaced_as_built_in(ruleset: &str) -> Option<String> {
    fn letters(line: &str) -> impl Iterator<Item = char> {
        line.chars().filter(|c| c.is_ascii_graphic() && !matches!(c, '\'' | '`'))
    }
    let mut lines = ruleset.lines().filter(|line| !line.trim().is_empty()).peekable();
    let id = *lines.peek()?;
    let mut texts = Ruleset::built_in().iter().map(Ruleset::text);
    let built_in =
        texts.find(|text| text.lines().next().is_some_and(|first| letters(first).eq(letters(id))))?;
    let mut respaced = String::new();
    for original in built_in.lines() {
        let line = if original.trim().is_empty() { original } else { lines.next()? };
        respaced.extend([if letters(line).eq(letters(original)) { original } else { line }, "\n"]);
    }
    lines.next().is_none().then_some(respaced)
}
