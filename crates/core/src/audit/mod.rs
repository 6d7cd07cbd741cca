//! Checks the house from outside, with nothing but what it has published.
//!
//! - [`Scenario`] plays one round from given draws or from a seed.
//! - [`Proof`] is one player's account of a finished round, and [`Proof::verify`] replays it.
//! - [`Export`] is a run of the signed log, and [`Export::audit`] replays every round in it.
//!
//! Every check runs the rules that the service runs, and trusts no figure that it can work out itself.

mod account;
mod auditor;
mod evidence;
mod export;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod house;
mod kept;
mod proof;
mod publish;
mod receipt;
mod replay;
mod report;
mod rerun;
mod scenario;
#[cfg(test)]
mod tests;
mod verify;

pub use auditor::{
    AbandonedBet, CannotAudit, Finding, Offence, OpenRound, Report, Restore, RulesetUse, Totals, Void,
    VoidMoney,
};
pub use export::{BadExport, Entry, Export};
pub use kept::{Kept, NotTheHouses};
pub use proof::{BadProof, Proof};
pub use receipt::Receipt;
pub use report::{Check, Failure, Step, Verification};
pub use scenario::{BadScenario, Draws, Scenario, Settled, SettledBet};
pub use {
    account::{Holder, Incoherent},
    publish::{Notary, Publisher, Source},
};

/// Serde's form of a value that is written as text.
mod text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    /// A `T` that is a string in JSON.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) struct Text<T>(pub(crate) T);

    impl<T: Display> Serialize for Text<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(&self.0)
        }
    }

    impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
        }
    }
}
