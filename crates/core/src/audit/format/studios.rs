//! What an audit says of studio tables, whose results no seed proves.

use std::collections::BTreeMap;

use serde::Serialize;

use super::asked_by::AskedBy;

/// The studio rounds of a log.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Studios {
    /// How many of the rounds that held were a studio's. Their physical draws are attested by a dealer, and not proved.
    pub rounds: u64,
    /// How many draws each caller reported in them, by operator, role and key.
    pub draws_by: BTreeMap<String, u64>,
    /// Every retraction in them.
    pub retractions: Vec<Retracted>,
    /// Every request to correct a round.
    pub corrections: Vec<Corrected>,
    /// The sum of the adjustments, by operator and currency, as `GetTotals` gives it.
    pub adjusted: BTreeMap<String, BTreeMap<String, String>>,
}

/// Draws that were taken back before they counted.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Retracted {
    pub table: String,
    pub round: u64,
    pub at: String,
    pub asked_by: AskedBy,
    pub reason: String,
    pub draws: Vec<String>,
    /// For the bets that those draws would have settled: what the players gained by the retraction, by currency.
    pub moved: BTreeMap<String, Moved>,
}

/// A request to correct a round.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Corrected {
    pub table: String,
    pub round: u64,
    pub at: String,
    pub asked_by: AskedBy,
    /// The admin who had asked for the same before, if this request seconds one.
    pub first_asked_by: Option<AskedBy>,
    pub reason: String,
    /// The physical draws that stood until then.
    pub before: Vec<String>,
    /// The true ones. None calls the round off.
    pub draws: Vec<String>,
    /// False if it waits for a second admin.
    pub in_force: bool,
    /// Its adjustments, by currency.
    pub moved: BTreeMap<String, Moved>,
}

/// Money that some players gained and others lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Moved {
    pub to_players: String,
    pub from_players: String,
}
