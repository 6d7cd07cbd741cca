//! Tells a copy that a mail or chat program has restyled from a proof that is false.
//!
//! A proof's ruleset and notes are hashed and signed byte for byte, so one curly apostrophe makes an honest house
//! look like a cheat. But a cheat could plant one too. So a copy counts as damaged only if undoing such changes
//! takes it past the step at which it stopped.

use cutcard_core::{
    audit::{Kept, Verification},
    games::Ruleset,
};

use crate::{fields, verify};

/// Whether restyling explains what was `found` of `text`, which is nothing if it could not be checked.
pub(crate) fn explains(text: &str, found: Option<&Verification>, kept: &Kept) -> bool {
    if found.is_some_and(Verification::holds) {
        return false;
    }
    let progress = |found: &Verification| (found.holds(), found.checks.len());
    let gets_further = |mended: &Verification| Some(progress(mended)) > found.map(progress);
    // No proof is written with this mark, which stands for bytes that were not UTF-8.
    let lost_letters = found.is_none() && text.contains(char::REPLACEMENT_CHARACTER);
    let Ok((proof, plain)) = verify(&plain(text), kept) else { return lost_letters };
    gets_further(&plain) || {
        let mut proof = fields(&proof);
        let respaced = proof["ruleset"].as_str().and_then(spaced_as_built_in);
        respaced.is_some_and(|ruleset| {
            proof["ruleset"] = ruleset.into();
            verify(&proof.to_string(), kept).is_ok_and(|(_, found)| gets_further(&found))
        })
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
