//! Checks the house from outside, with nothing but what it has published.
//!
//! - [`Scenario`] plays one round from given draws or from a seed.
//! - [`Proof`] is one player's account of a finished round, and [`Proof::verify`] replays it.
//! - [`Export`] is a run of the signed log, and [`Export::audit`] replays every round in it.
//!
//! Every check runs the rules that the service runs, and trusts no figure that it can work out itself.
//!
//! The work goes one way, and each folder uses only those before it: `format` says what the files and reports hold,
//! `rerun` plays rounds again, `write` makes the files from a log, `verify` checks a proof and `auditor` an export.

mod auditor;
mod checked_export;
mod export;
mod format;
mod proof;
mod rerun;
#[cfg(test)]
mod tests;
mod verify;
mod write;

pub use self::{
    auditor::CannotAudit,
    checked_export::CheckedExport,
    export::{Entry, Export},
    format::{
        asked_by::AskedBy,
        export::BadExport,
        kept::{Kept, NotTheHouses},
        packed::{Packed, Unpacked},
        proof::BadProof,
        receipt::Receipt,
        report::{
            AbandonedBet, Finding, Offence, OpenRound, Report, Restore, RulesetUse, Totals, Void, VoidMoney,
        },
        studios::{Corrected, Moved, Retracted, Studios},
        trust::KeyChange,
        verification::{Check, Failure, Step, Verification},
    },
    proof::Proof,
    rerun::scenario::{BadScenario, Draws, Scenario, Settled, SettledBet},
    write::{
        account::{Holder, Incoherent},
        publish::{Notary, Publisher, Source},
    },
};
