//! A round that takes no more bets, and waits for its draw.

use super::playing::Playing;
use crate::{
    fair::{Cut, Opening, check_openings},
    table::{
        input::{Due, Lapse},
        refunds::{Asker, Shown, may_refund},
        refusal::Refusal,
        shared::Shared,
        time::Time,
        version::Version,
    },
};

#[derive(Clone, Copy)]
pub(in crate::table) struct Closed {
    pub(super) at: Time,
    /// When the wait for the openings, or for the owner, began.
    pub(in crate::table) waiting_since: Time,
}

pub(super) fn shown_while_betting(round: &Shared) -> Shown {
    if round.book.has_sold() { Shown::Sale } else { Shown::Nothing }
}

fn needs_openings(round: &Shared) -> bool {
    round.keys.cuts.iter().any(Cut::needs_opening)
}

impl Closed {
    pub(in crate::table) fn at(at: Time) -> Self {
        Self { at, waiting_since: at }
    }

    /// A studio's round goes on whether or not anyone brings its beacon, so keeping that back must not refund it.
    pub(super) fn shown(round: &Shared) -> Shown {
        if round.settings().is_studio() { Shown::Draw } else { shown_while_betting(round) }
    }

    /// Whether it is a studio's, and can take reports at once.
    pub(in crate::table) fn is_ready_to_deal(self, round: &Shared) -> bool {
        round.settings().is_studio() && !needs_openings(round)
    }

    pub(super) fn deadline(self, round: &Shared) -> Option<(Time, Due)> {
        let wait = round.settings().opening_millis();
        if needs_openings(round) {
            let openable = round.beacon_times().fold(self.waiting_since, Time::max);
            return (!self.waits_for_good(round)).then(|| (openable + wait, Due::Void(Lapse::NoOpenings)));
        }
        let closed_millis = round.settings().stored().closed_millis;
        if round.settings().betting_millis().is_some() || closed_millis > 0 {
            return Some((self.at + closed_millis, Due::Draw));
        }
        let holds_guest = round.plan.version >= Version::Two && round.book.guest_stake_since().is_some();
        holds_guest.then(|| (self.waiting_since + wait, Due::Draw))
    }

    /// Whether it lacks a beacon, and no deadline may refund it. Then any operator at the table may draw.
    pub(in crate::table) fn waits_for_good(self, round: &Shared) -> bool {
        needs_openings(round) && !may_refund(round.plan.version, Self::shown(round), Asker::Deadline)
    }

    pub(in crate::table) fn draw(self, round: &mut Shared, openings: &[Opening]) -> Result<Playing, Refusal> {
        check_openings(&round.keys.cuts, openings).map_err(|why| Refusal::BadOpenings { why })?;
        Ok(Playing::start(round, self.at, openings, false))
    }
}
