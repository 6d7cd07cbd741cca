//! What a round does by itself when its time is up, and which inputs may come before that.

use super::{Refusal, Round, Time, clocks::Expiry, round::Phase};
use crate::{
    api::{self, event::Kind},
    fair::Cut,
};

impl Round {
    /// The next deadline, and the input that it brings. Betting also closes when a beacon becomes public.
    pub fn deadline(&self) -> Option<(Time, Kind)> {
        let void = |reason: &str| Kind::RoundVoided(api::RoundVoided { reason: reason.into() });
        let settings = self.settings();
        let timed = settings.betting_millis > 0;
        let beacons = || self.keys.cuts.iter().filter_map(Cut::public_at).map(Time);
        match (&self.phase, &self.drawn) {
            (Phase::Ended { .. }, _) => None,
            (_, Some(drawn)) => self.clocks.expiry().map(|(at, whose)| {
                let timed_out = |seat| Kind::TimedOut(api::TimedOut { turn: drawn.clocked_turn, seat });
                match whose {
                    Expiry::Undecided => (at, timed_out(None)),
                    Expiry::Seat(seat) => (at, timed_out(Some(seat.0))),
                    Expiry::Both => (at, void("both players ran out of time at once")),
                }
            }),
            (Phase::Betting, None) if self.is_match() => {
                let ends = self.waiting_since + settings.betting_millis;
                Some((self.clocks.expiry().map_or(ends, |(left, _)| left.min(ends)), void("nobody joined")))
            }
            (Phase::Betting, None) => {
                let window_ends =
                    (timed && !settings.paused).then(|| self.opened_at + settings.betting_millis);
                Some((beacons().chain(window_ends).min()?, Kind::BettingClosed(api::BettingClosed {})))
            }
            (Phase::Closed(_), None) if self.keys.cuts.iter().any(Cut::needs_opening) => {
                let openable = beacons().fold(self.waiting_since, Time::max);
                Some((openable + settings.opening_millis, void("the openings did not come in time")))
            }
            (Phase::Closed(at), None) => timed.then(|| (*at, Kind::Drawn(api::Drawn::default()))),
        }
    }

    /// The input that gives everyone their time back, if this round's clocks ran through an outage that
    /// ended at `resumed_at`.
    pub fn clock_restart(&self, resumed_at: Time) -> Option<Kind> {
        let someone_would_lose =
            |(_, due): (Time, Kind)| matches!(due, Kind::TimedOut(_) | Kind::RoundVoided(_));
        (self.now < resumed_at && self.deadline().is_some_and(someone_would_lose))
            .then_some(Kind::ClocksRestarted(api::ClocksRestarted { from_millis: resumed_at.0 }))
    }

    /// A call must come before the deadline. Without a call, only what the deadline demands may happen, or a restore.
    pub(super) fn check_timing(&self, kind: &Kind, called: bool, at: Time) -> Result<(), Refusal> {
        let untimely = |why: &dyn std::fmt::Display| Err(Refusal::malformed("event", why));
        if self.is_over() {
            return Err(Refusal::TableClosed);
        }
        if at < self.now {
            return untimely(&format_args!("its time, {at}, is before the last event's, {}", self.now));
        }
        if !called && matches!(kind, Kind::RoundAbandoned(_)) {
            return Ok(());
        }
        if let Kind::ClocksRestarted(restart) = kind {
            let from = Time(restart.from_millis);
            let fits = !called && from <= at && self.clock_restart(from).is_some();
            return if fits { Ok(()) } else { untimely(&"no clock was running that it could restart") };
        }
        match self.deadline().filter(|(deadline, _)| *deadline <= at) {
            None if called => Ok(()),
            Some((_, due)) if !called && due == *kind => Ok(()),
            Some((closed_at, Kind::BettingClosed(_))) if called => Err(Refusal::BettingClosed { closed_at }),
            Some((deadline, _)) => {
                untimely(&format_args!("the deadline of {deadline} had to be applied first"))
            }
            None => untimely(&"it comes from no call, and no deadline was due"),
        }
    }

    pub(super) fn on_deadline(&mut self, kind: &Kind) -> Result<(), Refusal> {
        match kind {
            Kind::BettingClosed(_) => self.close_betting()?,
            Kind::Drawn(drawn) => self.draw(&drawn.openings)?,
            Kind::TimedOut(timed_out) => self.time_out(timed_out.seat),
            Kind::RoundVoided(voided) => self.void(&voided.reason),
            Kind::ClocksRestarted(restart) => {
                self.waiting_since = Time(restart.from_millis);
                self.clocks.restart(self.waiting_since);
            }
            Kind::RoundAbandoned(_) => {
                self.closing = true;
                self.reveal(Some("the store was restored".into()));
            }
            _ => return Err(Refusal::malformed("event", "no deadline makes such an event")),
        }
        Ok(())
    }
}
