//! What happened in a round. Each fact becomes one event of the log.
//!
//! Players and bets are named by their places in the round's book.

use std::ops::Range;

use super::{
    hold::Hold,
    input::{NextTerms, Report},
    time::Time,
};
use crate::{
    api,
    fair::{Cut, Opening},
    games::{Seat, Spelling},
    money::{Amount, Currency},
};

pub(super) enum Fact {
    CutsAdded(Vec<Cut>),
    SlipPlaced {
        player: usize,
        bets: Range<usize>,
        openings: Vec<Opening>,
        reads_adjustments: bool,
        replaces: Vec<String>,
    },
    BetSold(usize),
    SlipCancelled(String),
    SeatTaken(Hold),
    SeatLeft(Hold),
    BettingOpened,
    BettingClosed,
    Drawn {
        with_slip: bool,
    },
    Acted(Decision),
    TimedOut {
        turn: u32,
        seat: Option<Seat>,
    },
    PresenceSet {
        player: String,
        connected: bool,
    },
    ClocksRestarted(Time),
    /// With the draws in their canonical spelling, and whether each lies face down.
    Reported {
        report: Report,
        face_down: Vec<bool>,
    },
    Retracted {
        first: u32,
        reason: String,
    },
    Confirmed(u32),
    ShoeChanged,
    Overdue,
    SettlingResumed,
    BetSettled(usize),
    Voided(String),
    Abandoned,
    Updated(NextTerms),
    Closing,
    /// The only fact whose event holds the seed.
    Ended {
        outcome: Option<Box<api::Outcome>>,
        void_reason: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Decision {
    pub(super) player: usize,
    /// The seat as its player names it.
    pub(super) seat: u32,
    pub(super) turn: u32,
    pub(super) action: Spelling,
    pub(super) price: Option<(Amount, Currency)>,
    /// That of the bet that the price went to.
    pub(super) funding: api::Funding,
    pub(super) timed_out: bool,
}
