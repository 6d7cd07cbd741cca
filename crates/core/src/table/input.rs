//! What moves a round: a caller's command, or a deadline.

use std::sync::Arc;

use super::{refunds::Asker, time::Time};
use crate::{
    api,
    fair::{Cut, Digest, Opening},
    games::Seat,
};

/// A well-formed request to change a table. Whether the rules allow it is still open.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Command {
    Cut(Vec<Cut>),
    Slip(Slip),
    Cancel { slip: String },
    CloseBetting,
    Draw(Vec<Opening>),
    Act(Act),
    Presence { player: String, connected: bool },
    TakeSeat { player: String, seat: u32 },
    LeaveSeat { player: String, seat: u32 },
    Void { reason: String },
    Update(NextTerms),
    Close,
    Deal(Deal),
}

/// What only a studio's dealer does.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Deal {
    Report(Report),
    Retract { first: u32, reason: String },
    Confirm { count: u32 },
    ChangeShoe,
}

/// Physical draws, from place `first` among the round's.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Report {
    pub first: u32,
    pub draws: Vec<String>,
    pub dealer: String,
    pub device: String,
}

/// One player's bets. Their spots and amounts can be read only with the table's ruleset and currencies.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Slip {
    pub player: String,
    pub currency: String,
    pub bets: Vec<api::NewBet>,
    /// The cuts that it adds.
    pub cuts: Vec<Cut>,
    /// The commitment and the whole list of cuts that the player expects.
    pub expected: Option<(Digest, Vec<Cut>)>,
    /// For `Play`, which also draws: the openings.
    pub draw: Option<Vec<Opening>>,
    /// The caller says that its wallet reads adjustments.
    pub reads_adjustments: bool,
    /// The only owners at whose tables the caller bets, beside itself, if it has named any.
    pub accepted_owners: Option<Arc<[String]>>,
    pub funding: api::Funding,
    pub note: String,
    /// It takes the place of all its player's standing bets.
    pub replaces: bool,
}

impl Command {
    /// The player that it is about, if it names one.
    pub fn player(&self) -> Option<&str> {
        match self {
            Self::Slip(Slip { player, .. })
            | Self::Act(Act { player, .. })
            | Self::Presence { player, .. }
            | Self::TakeSeat { player, .. }
            | Self::LeaveSeat { player, .. } => Some(player),
            _ => None,
        }
    }
}

/// One player's decision.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Act {
    pub player: String,
    pub seat: u32,
    pub turn: u32,
    pub action: String,
    /// Empty if it is free.
    pub price: String,
}

/// An [`Update`](super::Update) with nothing left out.
#[derive(Clone, Debug)]
pub struct NextTerms {
    pub(super) ruleset: Digest,
    pub(super) settings: api::TableSettings,
    pub(super) immediately: bool,
}

impl NextTerms {
    /// The settings, with their defaults filled in.
    pub fn settings(&self) -> &api::TableSettings {
        &self.settings
    }
}

/// What happens to a round without a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// The last result has been on show for long enough.
    OpenBetting,
    /// Betting closes.
    CloseBetting,
    /// The round is drawn.
    Draw,
    /// A decision's time is up.
    TimeOut {
        /// The turn's number.
        turn: u32,
        /// The seat that forfeits a match. In other games it is every seat that has not decided.
        seat: Option<Seat>,
    },
    /// A crowd's next bets are settled.
    Settle,
    /// This seat's player has sat out for too long.
    FreeSeat(Seat),
    /// The round is called off.
    Void(Lapse),
    /// A studio's report is late, and the round must wait for it.
    Overdue,
    /// An outage ended at this time, so every player's clock starts again.
    RestartClocks(Time),
    /// The store was restored, so the round ends as it stands.
    Abandon,
}

/// Why a deadline calls a round off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Lapse {
    NobodyJoined,
    NoOpenings,
    TiedClocks,
    NoResult,
}

/// Who makes a call, as far as the rules care.
#[derive(Clone, Copy, Debug)]
pub(super) struct Caller<'a> {
    pub(super) operator: &'a str,
    /// The caller's id for the call.
    pub(super) id: &'a str,
    /// That of its key. Release 0.1.0 recorded none.
    pub(super) role: api::KeyRole,
}

impl Lapse {
    pub(super) const ALL: [Self; 4] =
        [Self::NobodyJoined, Self::NoOpenings, Self::TiedClocks, Self::NoResult];

    /// The void's reason in the log.
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::NobodyJoined => "nobody joined",
            Self::NoOpenings => "the openings did not come in time",
            Self::TiedClocks => "both players ran out of time at once",
            Self::NoResult => "the result did not come in time",
        }
    }

    pub(super) fn asker(self) -> Asker {
        if self == Self::TiedClocks { Asker::TiedClocks } else { Asker::Deadline }
    }
}
