//! One player's account of a finished round: all that is needed to replay it, and nobody else's id or money.
//!
//! At an open table no player affects another, so the player's bets are replayed alone. Where players have
//! seats, the other seats' spots and decisions move the cards, and the proof holds those and no more.

use std::{collections::BTreeMap, fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{bulk, evidence::Evidence, export::ExportFile, kept::NotTheHouses, text::Text};
use crate::{
    fair::{self, Cut, Digest, Keys, Opening, Origin, Seed, TableId},
    games::{Bet, Seat},
    money::{self, Currency},
};

pub(crate) const VERSION: u64 = 1;
/// Twice the largest file of rules that is read, which leaves room for a table's options.
const LONGEST_RULESET: usize = 2 << 20;

/// A proof's fields, as its JSON has them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProofFile {
    pub(crate) version: u64,
    /// The version of the table's rules. Release 0.1.0 wrote none, which means version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rules_version: Option<u32>,
    pub(crate) origin: Text<Origin>,
    pub(crate) table: Text<TableId>,
    pub(crate) round: u64,
    /// The ruleset's text.
    pub(crate) ruleset: String,
    pub(crate) shoe: String,
    pub(crate) commitment: Text<Digest>,
    pub(crate) server_seed: Text<Revealed>,
    pub(crate) cuts: Vec<Text<Cut>>,
    pub(crate) openings: Vec<Text<Opening>>,
    /// Whether the openings came along with a bet, and so were known while betting was open.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) opened_with_bet: bool,
    /// The key of the shared stream; none if the round was void before its draw.
    pub(crate) key: Option<Text<Digest>>,
    /// The shared draws that come from the seed.
    pub(crate) draws: Vec<String>,
    /// Only at a studio table: the physical draws, on the dealer's word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reported: Option<Vec<String>>,
    /// Only in a studio's unlimited blackjack: how many of those the crowd took before the dealer drew.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) run: Option<u32>,
    /// The result, as the player's first seat sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) outcome: Option<serde_json::Value>,
    /// Why the round was void, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) void: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) operator: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) player: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) other_bets: Vec<OtherBet>,
    /// In a spectator's proof of a match: what each seat put up, which the public pot shows anyway.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) match_stake: Option<Stake>,
    pub(crate) actions: Vec<Decision>,
    /// The player's bets as placed, and then those that actions added.
    pub(crate) bets: Vec<OwnBet>,
    /// The corrections that have taken effect, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) corrections: Vec<Corrected>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) log: Option<Evidence>,
}

/// A bet of the proof's player. Amounts are in its `currency`, which is GEL if it is left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnBet {
    /// If left out, its place in the list, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seat: Option<u32>,
    pub(crate) spot: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) currency: Option<String>,
    /// The decimal places that the table keeps. Release 0.1.0 left out those that ISO 4217 gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) places: Option<u32>,
    /// The opening stake, where actions raised it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opening_stake: Option<String>,
    pub(crate) staked: String,
    pub(crate) returned: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<String>,
    /// Whether an action made this bet, as insurance is made.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) from_action: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) refund: Option<Refund>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) accepted_at: Option<Text<Timestamp>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cancelled_at: Option<Text<Timestamp>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sale_draws: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) draws: Vec<String>,
}

/// A correction of a studio round.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Corrected {
    /// The true physical draws. None calls the round off.
    pub(crate) draws: Vec<String>,
    pub(crate) reason: String,
    /// What the player gains or loses, by the ids of the bets that it changes.
    pub(crate) adjustments: BTreeMap<String, String>,
}

/// Why a bet's stake came back without the game deciding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Refund {
    Cancelled,
    Void,
}

/// Another seat's bet, without its stake.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OtherBet {
    pub(crate) seat: u32,
    pub(crate) spot: String,
}

/// An amount with its currency, which is written as in a bet.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stake {
    pub(crate) amount: String,
    pub(crate) currency: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) places: Option<u32>,
}

/// A decision of any seat, in the order taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decision {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seat: Option<u32>,
    pub(crate) action: String,
    /// Whether the rules took it, for a seat whose time was up.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) timed_out: bool,
}

/// The seed of a round that has ended, which unlike a [`Seed`] can be written down.
#[derive(Clone, Debug)]
pub(crate) struct Revealed(pub(crate) Seed);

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
    Kept(#[from] NotTheHouses),
    #[error(
        "its round ran under version {0} of the table's rules, which this build does not know: use a newer cutcard"
    )]
    RulesVersion(u32),
    #[error("it holds far more than any round does, so it is no proof that a service gave")]
    TooLarge,
}

impl ProofFile {
    pub(crate) fn keys(&self) -> Keys {
        Keys {
            seed: self.server_seed.0.0.clone(),
            commitment: self.commitment.0,
            cuts: self.cuts.iter().map(|cut| cut.0.clone()).collect(),
            openings: self.openings.iter().map(|opening| opening.0.clone()).collect(),
        }
    }
}

impl OwnBet {
    /// Its id, if it is at place `at` among its proof's bets.
    pub(crate) fn id(&self, at: usize) -> String {
        self.id.clone().unwrap_or_else(|| (at + 1).to_string())
    }

    pub(crate) fn currency(&self) -> Result<Currency, money::Error> {
        Currency::new(self.currency.as_deref().unwrap_or("GEL"), self.places)
    }

    /// The bet as it was put down.
    pub(crate) fn placed(&self) -> Result<Bet<String>, money::Error> {
        let (currency, stake) = (self.currency()?, self.opening_stake.as_ref().unwrap_or(&self.staked));
        // The rules set the price of an action, and may round it down to nothing.
        let stake = if self.from_action { currency.parse_price(stake) } else { currency.parse_stake(stake) }?;
        Ok(Bet { seat: Seat(self.seat.unwrap_or(0)), spot: self.spot.clone(), stake, currency })
    }
}

impl FromStr for ProofFile {
    type Err = BadProof;

    fn from_str(text: &str) -> Result<Self, BadProof> {
        if text.trim().is_empty() {
            return Err(BadProof::Empty);
        }
        if bulk::is_too_heavy(text.as_bytes()) {
            let is_export = ExportFile::open(text.as_bytes()).is_ok();
            return Err(if is_export { BadProof::Export } else { BadProof::TooLarge });
        }
        // The version is read first, because a later one may have other fields.
        let loose: serde_json::Value = serde_json::from_str(text).map_err(|error| match error {
            _ if error.is_eof() => BadProof::CutOff,
            _ if ExportFile::open(text.as_bytes()).is_ok() => BadProof::Export,
            _ => BadProof::NotJson(error),
        })?;
        let version = loose.get("version").and_then(serde_json::Value::as_u64);
        drop(loose);
        let proof: Self = match version {
            Some(VERSION) => {
                serde_json::from_str(text).map_err(|error| BadProof::Field(error.to_string()))?
            }
            Some(other) => return Err(BadProof::Version(other)),
            None => return Err(BadProof::NoVersion),
        };
        let fields: usize =
            proof.log.iter().flat_map(|log| &log.events).map(|event| bulk::fields(&event.leaf())).sum();
        if proof.ruleset.len() > LONGEST_RULESET || fields > bulk::MOST_FIELDS {
            return Err(BadProof::TooLarge);
        }
        Ok(proof)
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
