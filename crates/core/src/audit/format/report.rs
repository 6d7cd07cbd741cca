//! What an audit found: offences by name, and what an auditor wants to see of an honest log.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::Serialize;

use super::{asked_by::AskedBy, kept::OpenTables, studios::Studios, trust::KeyChange};
use crate::{
    api, ledger,
    log::Vouched,
    table::{Round, View},
};

/// The most findings that a report lists. It counts the rest.
const MOST_FINDINGS: usize = 1_000;
/// The most voids that a report lists. It sums them all.
const MOST_VOIDS: usize = 10_000;

/// The result of an [audit](crate::audit::Export::audit).
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The deployment.
    pub origin: String,
    /// The key that the export is signed with.
    pub signer: String,
    /// The checkpoint at the export's end.
    pub checkpoint: String,
    /// The index of the export's first event.
    pub from: u64,
    /// The index after its last.
    pub to: u64,
    /// How many rounds were replayed to their end and held.
    pub rounds: u64,
    /// How many findings there are, listed or not.
    pub offences: u64,
    /// The first thousand findings.
    pub findings: Vec<Finding>,
    /// What was asked and could not be checked with this export.
    pub unchecked: Vec<String>,
    /// What the audit leaves open.
    pub warnings: Vec<String>,
    /// The money of each operator in each currency.
    pub totals: Vec<Totals>,
    /// The part of that money which is in open rounds. It has passed every rule that needs no seed, and what it
    /// returned is not yet verified.
    pub unverified_totals: Vec<Totals>,
    /// How many of the rounds that held ran under each version of the table's rules.
    pub rules_versions: BTreeMap<u32, u64>,
    /// The rulesets that the rounds were played under.
    pub rulesets: Vec<RulesetUse>,
    /// How many rounds were void, with or without bets.
    pub void_rounds: u64,
    /// How many of them refunded a bet.
    pub voids_with_bets: u64,
    /// The first ten thousand of those.
    pub voids: Vec<Void>,
    /// Over all the voids whose result can be known: what they refunded and would have returned.
    pub void_totals: Vec<VoidMoney>,
    /// The same over all the cancelled slips, each as if it had stood.
    pub cancellation_totals: Vec<VoidMoney>,
    /// What voids and cancellations refunded where no result can be known: the draw lacked an opening, a studio
    /// its result, or a match its second player.
    pub refunds_without_result: Vec<VoidMoney>,
    /// The rounds that are open at the export's end. Their seeds are secret, so their draws are not checked.
    pub open_rounds: Vec<OpenRound>,
    /// What rests on dealers' word, and every retraction and correction.
    pub studios: Studios,
    /// Each time that the house went on from an older copy of its log.
    pub restores: Vec<Restore>,
    /// The bets that those restores left unsettled. Their stakes stay open in the totals.
    pub abandoned_bets: Vec<AbandonedBet>,
    /// How many calls the rules refused, by reason.
    pub refusals: BTreeMap<String, u64>,
    /// The builds of the service that were started, each as its version and its executable's hash.
    pub builds: BTreeSet<String>,
    /// Each change of the house's key, earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub key_changes: Vec<KeyChange>,
    /// How much of the log a quorum vouches for, if witnesses were given and one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vouched: Option<Vouched>,
    #[serde(skip)]
    pub(crate) open_tables: OpenTables,
}

/// One thing that an honest log never holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its name.
    pub offence: Offence,
    /// The table, if it is about one round.
    pub table: Option<String>,
    /// That round.
    pub round: Option<u64>,
    /// What is wrong, with the values that clashed.
    pub detail: String,
}

/// The ways to cheat that an audit tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Offence {
    /// The checkpoint is not signed by the house's key.
    BadSignature,
    /// The events are not those that the export's own checkpoint signs.
    AlteredExport,
    /// The export stops short of its own checkpoint.
    TruncatedExport,
    /// The house has signed another log than this one.
    TwoHistories,
    /// The house signed for a slip or a commitment that the log does not hold.
    UnloggedReceipt,
    /// A round's number was skipped, or its commitment or its end is missing.
    MissingRound,
    /// An event of a round is missing.
    MissingEvent,
    /// The revealed seed is not the one that was committed to, or it was used before.
    SwappedSeed,
    /// A round was committed to or drawn twice.
    Redrawn,
    /// A round ran under other rules or settings than those in force.
    WrongPaytable,
    /// A shoe is not what the round before it left.
    WrongShoe,
    /// The result is not what the seed gives.
    ChangedOutcome,
    /// A settlement is not what the rules give, or is one too many.
    WrongPayout,
    /// A round was left behind with a bet unsettled.
    UnsettledBet,
    /// A bet was taken or cancelled after betting closed.
    LateBet,
    /// A cut came after a bet, or after its beacon.
    LateCut,
    /// Two calls have one id, so a retry was taken twice.
    RepeatedCall,
    /// Anything else that the rules refuse, such as an illegal decision or a stake beyond the limits.
    IllegalEvent,
    /// A round opened under an older version of the table's rules than a round before it.
    OlderRules,
    /// A correction or an adjustment is not what the rules give, or lacks its second admin.
    WrongAdjustment,
}

/// One operator's money in one currency, as `GetTotals` gives it. For a range, what the range adds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Totals {
    pub operator: String,
    pub currency: String,
    pub settlements: u64,
    pub staked: String,
    pub returned: String,
    pub refunded: String,
    /// The stakes that are not settled at the export's end.
    pub open: String,
}

/// A ruleset, and how much it was played.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct RulesetUse {
    pub id: String,
    pub hash: String,
    /// Whether it is this build's ruleset of that id, apart from its options.
    pub built_in: bool,
    pub rounds: u64,
}

/// A round that was called off with bets on it.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Void {
    pub table: String,
    pub round: u64,
    pub reason: String,
    pub after_draw: bool,
    pub money: Vec<VoidMoney>,
    /// None if a deadline did it.
    pub asked_by: Option<AskedBy>,
}

/// What a void or a cancellation did to the players' money in one currency.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VoidMoney {
    /// The currency.
    pub currency: String,
    /// The stakes that came back.
    pub refunded: String,
    /// What those bets would have returned, with the default for each decision still to come. For a match, the pot
    /// less the rake. None where the result cannot be known.
    pub would_have_returned: Option<String>,
    /// The most that they could have returned with that seed, by the best remaining decisions and net of the further
    /// stakes that those take.
    pub could_have_returned: Option<String>,
}

/// A round that has not ended.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct OpenRound {
    pub table: String,
    pub round: u64,
    pub since: String,
    /// The unsettled stakes, by currency.
    pub stakes: BTreeMap<String, String>,
}

/// A point at which the house went on from an older copy of its log.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Restore {
    /// The index of the event that declares it.
    pub index: u64,
    /// When.
    pub at: String,
    /// The epoch that it began.
    pub epoch: u64,
    /// How many events the house says that it had signed for before, if it knew.
    pub signed_before: Option<u64>,
}

/// A bet that was open at a restore. It may have been settled in events that were lost, and is not in this log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct AbandonedBet {
    pub operator: String,
    pub player: String,
    pub bet: String,
    pub table: String,
    pub round: u64,
    pub spot: String,
    pub currency: String,
    /// All that was staked, raises included.
    pub staked: String,
}

impl AbandonedBet {
    /// The bets that an ended `round` has left open.
    #[doc(hidden)]
    pub fn all(round: &Round) -> Vec<Self> {
        let listed = |(operator, bet): (&str, api::Bet)| {
            let api::Bet { id, table, round, player, spot, currency, staked, .. } = bet;
            Self { operator: operator.into(), player, bet: id, table, round, spot, currency, staked }
        };
        View(round).open_bets().map(listed).collect()
    }
}

impl Totals {
    /// A row for each operator and currency of `ledger`.
    pub(crate) fn rows(ledger: &ledger::Ledger) -> Vec<Self> {
        let row = |(operator, currency, totals): (&str, &str, &ledger::Totals)| {
            let api::Totals { currency, settlements, staked, returned, refunded, open, .. } =
                totals.to_api(currency);
            Self { operator: operator.into(), currency, settlements, staked, returned, refunded, open }
        };
        ledger.rows().map(row).collect()
    }
}

impl Report {
    /// What to keep for the next audit: the [checkpoint](Self::checkpoint), with a line that names the tables that
    /// are open. Given back among what was [kept](crate::audit::Kept), it holds the next export to them too.
    pub fn to_keep(&self) -> String {
        let kept =
            self.checkpoint.parse().map(|checkpoint| self.open_tables.keep_with(checkpoint).to_string());
        kept.unwrap_or_else(|_| self.checkpoint.clone())
    }

    pub(crate) fn find(&mut self, finding: Finding) {
        self.offences += 1;
        if self.findings.len() < MOST_FINDINGS {
            self.findings.push(finding);
        }
    }

    pub(crate) fn list_void(&mut self, void: Void) {
        self.voids_with_bets += 1;
        if self.voids.len() < MOST_VOIDS {
            self.voids.push(void);
        }
    }
}

impl Offence {
    /// A finding about the log as a whole.
    pub(crate) fn in_log(self, detail: impl ToString) -> Finding {
        Finding { offence: self, table: None, round: None, detail: detail.to_string() }
    }

    /// A finding about one round.
    pub(crate) fn in_round(self, table: &str, round: u64, detail: impl ToString) -> Finding {
        Finding { table: Some(table.into()), round: Some(round), ..self.in_log(detail) }
    }
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.offence)?;
        if let (Some(table), Some(round)) = (&self.table, self.round) {
            write!(f, "table {table}, round {round}: ")?;
        }
        f.write_str(&self.detail)
    }
}
