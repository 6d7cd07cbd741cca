//! What a test lab passed: the file `approved.json`, which `cutcard-cert report` writes.

use std::{collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{fair::Digest, games::Ruleset};

const VERSION: u32 = 1;

/// The hashes of a service's program and of the rulesets that it may offer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Approved {
    version: u32,
    /// Without one, any program may serve.
    #[serde(deserialize_with = "Option::deserialize")]
    service: Option<Hex>,
    rulesets: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Listed {
    id: String,
    hash: Hex,
    #[serde(default)]
    options: BTreeMap<String, String>,
    /// The same text is approved with any other values under its `[options]`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_options: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Hex(Digest);

/// Why a text is no list of what is approved.
#[derive(Debug, thiserror::Error)]
#[error("it is not an approved.json from `cutcard-cert report`: {0}")]
pub struct BadApproved(String);

impl Approved {
    /// A list with no ruleset yet, for the program whose SHA-256 is `service`.
    pub fn new(service: Option<Digest>) -> Self {
        Self { version: VERSION, service: service.map(Hex), rulesets: Vec::new() }
    }

    /// Approves just this text.
    pub fn add(&mut self, ruleset: &Ruleset) {
        self.rulesets.push(Listed::of(ruleset));
    }

    /// Approves this text with any choice of its options.
    pub fn add_with_any_options(&mut self, ruleset: &Ruleset) {
        self.rulesets.push(Listed { any_options: true, ..Listed::of(ruleset) });
    }

    /// The SHA-256 of the only program that may serve, if one is named.
    pub fn service(&self) -> Option<Digest> {
        self.service.map(|hash| hash.0)
    }

    /// Whether the program whose SHA-256 is `hash` may serve.
    pub fn allows_service(&self, hash: &[u8]) -> bool {
        self.service().is_none_or(|approved| approved.0 == hash)
    }

    /// Whether `ruleset` may be played.
    pub fn allows(&self, ruleset: &Ruleset) -> bool {
        self.rulesets.iter().any(|Listed { id, hash, options, any_options }| {
            let with_listed_options =
                || ruleset.with_options(options).is_ok_and(|listed| listed.hash() == hash.0);
            hash.0 == ruleset.hash() || (*any_options && id == ruleset.id() && with_listed_options())
        })
    }
}

impl Listed {
    fn of(ruleset: &Ruleset) -> Self {
        let (id, hash, options) = (ruleset.id().into(), Hex(ruleset.hash()), ruleset.options().clone());
        Self { id, hash, options, any_options: false }
    }
}

impl FromStr for Approved {
    type Err = BadApproved;

    fn from_str(text: &str) -> Result<Self, BadApproved> {
        match serde_json::from_str::<Self>(text) {
            Ok(approved) if approved.version == VERSION => Ok(approved),
            Ok(Self { version, .. }) => {
                Err(BadApproved(format!("its version is {version}, and this build reads {VERSION}")))
            }
            Err(why) => Err(BadApproved(why.to_string())),
        }
    }
}

impl TryFrom<String> for Hex {
    type Error = crate::fair::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.to_lowercase().parse().map(Self)
    }
}

impl From<Hex> for String {
    fn from(hash: Hex) -> Self {
        hash.0.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_listed_texts_and_program_are_allowed() {
        let named = |id: &str| Ruleset::named(id).unwrap();
        let with = |id: &str, option: &str, value: &str| {
            named(id).with_options(&[(option.into(), value.into())].into()).unwrap()
        };
        let mut written = Approved::new(Some(Digest([7; 32])));
        written.add(&named("baccarat"));
        written.add_with_any_options(&named("draw-dice"));
        let approved: Approved = serde_json::to_string(&written).unwrap().parse().unwrap();

        assert!(approved.allows(&named("baccarat")) && approved.allows(&with("draw-dice", "faces", "20")));
        assert!(
            !approved.allows(&with("baccarat", "fresh_shoe", "true")) && !approved.allows(&named("sic-bo"))
        );
        assert!(!approved.allows(&format!("{}# edited\n", named("draw-dice").text()).parse().unwrap()));
        assert!(
            approved.allows_service(&[7; 32])
                && !approved.allows_service(&[8; 32])
                && !approved.allows_service(&[])
        );
        for text in ["", r#"{"version":1,"rulesets":[]}"#, r#"{"version":2,"service":null,"rulesets":[]}"#] {
            assert!(text.parse::<Approved>().is_err(), "{text}");
        }
    }
}
