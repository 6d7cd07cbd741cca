//! `verify`, for the browser. `web/build` compiles this crate into `web/verifier.html`.
//!
//! The verdict is that of [`Proof::verify`] alone. What is added here finds the proof in what a player pasted, and
//! tells a copy that was damaged on the way from a false one. It never turns a failure into a pass.

mod damage;
mod find;
mod hands;
#[cfg(test)]
mod tests;

use cutcard_core::audit::{Kept, Proof, Verification};
use serde::Serialize;

/// What the page is told of a proof. `web/src/verifier/module.ts` has this shape, and the next.
#[derive(Serialize)]
#[serde(tag = "kind", rename = "checked")]
struct Checked {
    /// As it was read, so that the page shows nothing but what was checked.
    proof: Proof,
    verification: Verification,
    hands: Vec<hands::Ended>,
}

/// Why a text gets no verdict.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Refused {
    /// It was a proof, until something changed its text.
    Damaged,
    /// It is something else, which is named.
    Other { what: &'static str },
    /// It cannot be checked, for this reason.
    Unreadable { why: String },
    /// What was given as the house's key is none.
    BadKey { why: String },
    /// What was given as a policy of witnesses is none.
    BadWitnesses { why: String },
}

/// Checks the proof in `text` against the house's `key` and a policy of `witnesses`, which may be empty, and answers in JSON.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn check(text: &str, key: &str, witnesses: &str) -> String {
    let json = match answer(text, key.trim(), witnesses) {
        Ok(checked) => serde_json::to_string(&checked),
        Err(refused) => serde_json::to_string(&refused),
    };
    json.expect("every key of an answer is a string")
}

fn answer(text: &str, key: &str, witnesses: &str) -> Result<Checked, Refused> {
    let mut kept = match key {
        "" => Kept::default(),
        key => Kept::key(key.parse().map_err(|why| Refused::BadKey { why: format!("{why}") })?),
    };
    if !witnesses.trim().is_empty() {
        kept.witnesses =
            Some(witnesses.parse().map_err(|why| Refused::BadWitnesses { why: format!("{why}") })?);
    }
    let text = find::proof_in(text)?;
    let checked = verify(&text, &kept);
    if damage::explains(&text, checked.as_ref().ok().map(|(_, verification)| verification), &kept) {
        return Err(Refused::Damaged);
    }
    let (proof, verification) = checked?;
    let hands = verification.holds().then(|| hands::of(&proof)).flatten().unwrap_or_default();
    Ok(Checked { proof, verification, hands })
}

fn verify(text: &str, kept: &Kept) -> Result<(Proof, Verification), Refused> {
    let read = || {
        let proof: Proof = text.parse()?;
        proof.verify(kept).map(|verification| (proof, verification))
    };
    read().map_err(|why| Refused::Unreadable { why: why.to_string() })
}
