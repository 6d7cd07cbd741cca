//! One player's account of a finished round: all that is needed to replay it, and nobody else's id or money.
//!
//! At an open table no player affects another, so the player's bets are replayed alone. Where players have
//! seats, the other seats' spots and decisions move the cards, and the proof holds those and no more.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{evidence::Evidence, text::Text};
use crate::fair::{self, Cut, Digest, Opening, Origin, Seed, TableId};

pub(super) const VERSION: u64 = 1;

/// What a player is told about a finished round. Nothing in it is trusted until it is verified.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub(super) version: u64,
    pub(super) origin: Text<Origin>,
    pub(super) table: Text<TableId>,
    pub(super) round: u64,
    /// The ruleset's text.
    pub(super) ruleset: String,
    pub(super) shoe: String,
    pub(super) commitment: Text<Digest>,
    pub(super) server_seed: Text<Revealed>,
    pub(super) cuts: Vec<Text<Cut>>,
    pub(super) openings: Vec<Text<Opening>>,
    /// Whether the openings came along with a bet, and so were known while betting was open.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(super) opened_with_bet: bool,
    /// The key of the shared stream; none if the round was void before its draw.
    pub(super) key: Option<Text<Digest>>,
    /// The shared draws.
    pub(super) draws: Vec<String>,
    /// The result, as the player's first seat sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) outcome: Option<serde_json::Value>,
    /// Why the round was void, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) void: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) operator: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) player: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) other_bets: Vec<OtherBet>,
    /// In a spectator's proof of a match: what each seat put up, which the public pot shows anyway.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) match_stake: Option<Stake>,
    pub(super) actions: Vec<Decision>,
    /// The player's bets as placed, and then those that actions added.
    pub(super) bets: Vec<OwnBet>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) log: Option<Evidence>,
}

/// A bet of the proof's player. Amounts are in its `currency`, which is GEL if it is left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnBet {
    /// If left out, its place in the list, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seat: Option<u32>,
    pub(super) spot: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) currency: Option<String>,
    /// Only where the table keeps other places than ISO 4217 gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) places: Option<u32>,
    /// The opening stake, where actions raised it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) opening_stake: Option<String>,
    pub(super) staked: String,
    pub(super) returned: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<String>,
    /// Whether an action made this bet, as insurance is made.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(super) from_action: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) refund: Option<Refund>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) accepted_at: Option<Text<Timestamp>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cancelled_at: Option<Text<Timestamp>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) sale_draws: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) draws: Vec<String>,
}

/// Why a bet's stake came back without the game deciding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Refund {
    Cancelled,
    Void,
}

/// Another seat's bet, without its stake.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OtherBet {
    pub(super) seat: u32,
    pub(super) spot: String,
}

/// An amount with its currency, which is written as in a bet.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stake {
    pub(super) amount: String,
    pub(super) currency: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) places: Option<u32>,
}

/// A decision of any seat, in the order taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Decision {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seat: Option<u32>,
    pub(super) action: String,
    /// Whether the rules took it, for a seat whose time was up.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(super) timed_out: bool,
}

/// The seed of a round that has ended, which unlike a [`Seed`] can be written down.
#[derive(Clone, Debug)]
pub(super) struct Revealed(pub(super) Seed);

/// Why a text cannot be checked as a proof. This says nothing about the round.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadProof {
    #[error("it is empty")]
    Empty,
    #[error("it ends in the middle: fetch or copy it again")]
    CutOff,
    #[error("it is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("it is an export, not a proof: check it with `cutcard audit`")]
    Export,
    #[error("it is not a proof, which is one JSON object whose `version` is a whole number")]
    NoVersion,
    #[error("it is a proof of version {0}, and this build reads version {VERSION}: use a newer cutcard")]
    Version(u64),
    #[error("{0}")]
    Field(String),
    #[error("this build cannot run its ruleset: {0}")]
    Ruleset(#[from] crate::games::BadRuleset),
    #[error(transparent)]
    Kept(#[from] super::NotTheHouses),
}

impl Proof {
    /// The proof as JSON, which [`FromStr`] reads. It is indented unless it has more bets than anyone reads.
    pub fn to_json(&self) -> String {
        let write = if self.bets.len() <= 100 { serde_json::to_string_pretty } else { serde_json::to_string };
        write(self).expect("every key of a proof is a string")
    }

    /// Names the round, as `origin, table T, round N`.
    pub fn title(&self) -> String {
        format!("{}, table {}, round {}", self.origin.0, self.table.0, self.round)
    }
}

impl FromStr for Proof {
    type Err = BadProof;

    fn from_str(text: &str) -> Result<Self, BadProof> {
        if text.trim().is_empty() {
            return Err(BadProof::Empty);
        }
        // The version is read first, because a later one may have other fields.
        let loose: serde_json::Value = serde_json::from_str(text).map_err(|error| match error {
            _ if error.is_eof() => BadProof::CutOff,
            _ if super::Export::open(text.as_bytes()).is_ok() => BadProof::Export,
            _ => BadProof::NotJson(error),
        })?;
        match loose.get("version").and_then(serde_json::Value::as_u64) {
            Some(VERSION) => serde_json::from_str(text).map_err(|error| BadProof::Field(error.to_string())),
            Some(other) => Err(BadProof::Version(other)),
            None => Err(BadProof::NoVersion),
        }
    }
}

impl FromStr for Revealed {
    type Err = fair::Error;

    fn from_str(text: &str) -> Result<Self, fair::Error> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Revealed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0.expose()))
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}
