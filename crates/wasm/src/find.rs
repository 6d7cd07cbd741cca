//! Finds the proof in a message, or says what the text is instead.

use cutcard_core::{
    audit::{BadProof, Proof, Receipt},
    games::Ruleset,
    log::{Checkpoint, VerifierKey},
};
use serde::de::IgnoredAny;

use crate::Refused;

/// Every proof has this field, and nothing inside a proof has.
const MARK: &str = "server_seed";

/// Each brace that starts no JSON may cost a pass over the text.
const MOST_STRAY_BRACES: usize = 100;

/// The one proof in `text`, without the words around it or a mail's quotation marks.
pub(crate) fn proof_in(text: &str) -> Result<String, Refused> {
    let error = match text.parse::<Proof>() {
        Err(BadProof::Export) => return Err(Refused::Other { what: "an export of the house's log" }),
        Err(error @ (BadProof::NotJson(_) | BadProof::CutOff | BadProof::NoVersion)) => error,
        _ => return Ok(text.into()),
    };
    if let Some(what) = other_kind(text.trim()) {
        return Err(Refused::Other { what });
    }
    // No line of JSON starts with `>`, and no string in it holds the end of a line.
    let unquoted: Vec<_> = text.lines().map(|line| line.trim_start_matches(is_quoting)).collect();
    let unquoted = unquoted.join("\n");
    let is_json = matches!(error, BadProof::NoVersion);
    let objects = objects(&unquoted);
    let is_cut_off = objects.is_err();
    let (Ok(mut proofs) | Err(mut proofs)) = objects;
    proofs.retain(|object| object.contains(MARK));
    let unreadable = |why: BadProof| Err(Refused::Unreadable { why: why.to_string() });
    match proofs[..] {
        [_, _, ..] => Err(Refused::Unreadable { why: "it holds several proofs: check one at a time".into() }),
        _ if is_json => unreadable(error),
        _ if is_cut_off => unreadable(BadProof::CutOff),
        [proof] => Ok(proof.into()),
        [] if text.contains(MARK) => Err(Refused::Damaged),
        [] => Err(Refused::Other { what: "text with no proof in it" }),
    }
}

fn is_quoting(c: char) -> bool {
    c == '>' || c.is_whitespace()
}

/// The outermost JSON objects in `text`. It is an error if another begins and the text ends inside it.
fn objects(mut text: &str) -> Result<Vec<&str>, Vec<&str>> {
    let (mut found, mut strays) = (Vec::new(), 0);
    while let Some(start) = text.find('{').filter(|_| strays < MOST_STRAY_BRACES) {
        text = &text[start..];
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let length = match values.next() {
            Some(Ok(_)) => {
                found.push(&text[..values.byte_offset()]);
                values.byte_offset()
            }
            Some(Err(error)) if error.is_eof() && text.contains('"') => return Err(found),
            _ => {
                strays += 1;
                1
            }
        };
        text = &text[length..];
    }
    Ok(found)
}

/// What else a player may have been given, or may pick by mistake.
fn other_kind(text: &str) -> Option<&'static str> {
    let note = format!("{}\n", text.replace("\r\n", "\n"));
    Some(match text {
        _ if text.starts_with("%PDF") => "a PDF document",
        _ if text.contains('\0') => "a picture, an archive or another file that is not text",
        _ if text.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype html")) => "a web page",
        _ if text.parse::<VerifierKey>().is_ok() => "a house's public key",
        _ if note.parse::<Receipt>().is_ok() => "a receipt from before the draw",
        _ if note.parse::<Checkpoint>().is_ok() => "a checkpoint of the house's log",
        _ if text.parse::<Ruleset>().is_ok() => "a game's ruleset",
        _ => return None,
    })
}
