//! The players' clocks: the time for a decision and for coming back after a disconnection.

use std::collections::BTreeMap;

use super::time::Time;
use crate::games::Seat;

/// The clocks of one round.
#[derive(Debug)]
pub(super) struct Clocks {
    decision_millis: u32,
    absence_millis: u32,
    turn: Option<TurnClock>,
    /// For each seat that is away, when it forfeits a match, or from when a table does not wait for it.
    away_until: BTreeMap<Seat, Time>,
}

#[derive(Debug)]
struct TurnClock {
    /// The seat to act, in a match.
    seat: Option<Seat>,
    /// When the time is up, if the clock is not paused again.
    ends: Time,
    /// Since when the clock has stood still, because the seat to act is away.
    paused_since: Option<Time>,
    /// For how much longer it may stand still during this decision.
    pause_left: u32,
}

/// Whose time runs out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expiry {
    /// That of every seat that has not decided.
    Undecided,
    /// That of one seat of a match.
    Seat(Seat),
    /// That of both seats of a match, at the same instant.
    Both,
}

impl Clocks {
    pub(super) fn new(decision_millis: u32, absence_millis: u32) -> Self {
        Self { decision_millis, absence_millis, turn: None, away_until: BTreeMap::new() }
    }

    /// Starts a decision's clock. `seat` is the seat to act, in a match.
    pub(super) fn start_turn(&mut self, seat: Option<Seat>, at: Time) {
        let paused_since = seat.and_then(|seat| self.away_until(seat)).map(|_| at);
        self.turn = Some(TurnClock {
            seat,
            ends: at + self.decision_millis,
            paused_since,
            pause_left: self.absence_millis,
        });
    }

    /// Notes that `seat` dropped or came back. Saying the same twice changes nothing.
    pub(super) fn set_presence(&mut self, seat: Seat, connected: bool, at: Time) {
        if connected {
            self.away_until.remove(&seat);
        } else {
            self.away_until.entry(seat).or_insert(at + self.absence_millis);
        }
        let Some(turn) = self.turn.as_mut().filter(|turn| turn.seat == Some(seat)) else { return };
        if !connected {
            turn.paused_since.get_or_insert(at);
        } else if let Some(since) = turn.paused_since.take() {
            let paused = at.since(since).min(turn.pause_left);
            turn.ends = turn.ends + paused;
            turn.pause_left -= paused;
        }
    }

    /// Starts every running clock again in full.
    pub(super) fn restart(&mut self, from: Time) {
        self.away_until.values_mut().for_each(|until| *until = from + self.absence_millis);
        if let Some(turn) = &self.turn {
            self.start_turn(turn.seat, from);
        }
    }

    /// When the time of `seat` to come back is up, if it is away.
    pub(super) fn away_until(&self, seat: Seat) -> Option<Time> {
        self.away_until.get(&seat).copied()
    }

    /// When that time is up for the last of `seats`, if they are all away.
    pub(super) fn all_gone(&self, mut seats: impl Iterator<Item = Seat>) -> Option<Time> {
        let first = self.away_until((!self.away_until.is_empty()).then(|| seats.next())??)?;
        seats.try_fold(first, |latest, seat| Some(latest.max(self.away_until(seat)?)))
    }

    /// When the decision's time is up, if nobody's presence changes.
    pub(super) fn turn_ends(&self) -> Option<Time> {
        self.turn.as_ref().map(|turn| turn.ends + turn.paused_since.map_or(0, |_| turn.pause_left))
    }

    /// The earliest deadline, and whose it is.
    pub(super) fn expiry(&self) -> Option<(Time, Expiry)> {
        if self.turn.as_ref().is_some_and(|turn| turn.seat.is_none()) {
            return Some((self.turn_ends()?, Expiry::Undecided));
        }
        let deadline = |seat: Seat| {
            let to_act = self.turn.as_ref().is_some_and(|turn| turn.seat == Some(seat));
            self.turn_ends()
                .filter(|_| to_act)
                .into_iter()
                .chain(self.away_until(seat))
                .min()
                .map(|at| (at, seat))
        };
        match (deadline(Seat(0)), deadline(Seat(1))) {
            (Some((first, _)), Some((second, _))) if first == second => Some((first, Expiry::Both)),
            (first, second) => {
                first.into_iter().chain(second).min().map(|(at, seat)| (at, Expiry::Seat(seat)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seat_0_to_act() -> Clocks {
        let mut clocks = Clocks::new(30, 120);
        clocks.start_turn(Some(Seat(0)), Time(0));
        clocks
    }

    #[test]
    fn the_earliest_deadline_decides_and_a_turn_pauses_for_at_most_one_absence() {
        let (first, second) = (Expiry::Seat(Seat(0)), Expiry::Seat(Seat(1)));
        let cases: [(&[_], _); 7] = [
            (&[], (30, first)),
            (&[(1, false, 5)], (30, first)),
            (&[(0, false, 10)], (130, first)),
            (&[(0, false, 10), (0, false, 50)], (130, first)),
            (&[(0, false, 10), (0, true, 110)], (130, first)),
            (&[(0, false, 10), (0, true, 110), (0, false, 115)], (150, first)),
            (&[(1, false, 5), (0, false, 10)], (125, second)),
        ];
        for (changes, (at, whose)) in cases {
            let mut clocks = seat_0_to_act();
            for &(seat, connected, at) in changes {
                clocks.set_presence(Seat(seat), connected, Time(at));
            }
            assert_eq!(clocks.expiry(), Some((Time(at), whose)), "{changes:?}");
        }
    }

    #[test]
    fn two_deadlines_at_one_instant_are_a_tie_and_a_restart_gives_all_time_back() {
        let mut clocks = seat_0_to_act();
        clocks.set_presence(Seat(0), false, Time(10));
        clocks.set_presence(Seat(1), false, Time(10));
        assert_eq!(clocks.expiry(), Some((Time(130), Expiry::Both)));
        clocks.restart(Time(1000));
        assert_eq!(clocks.expiry(), Some((Time(1120), Expiry::Both)));
        clocks.set_presence(Seat(0), true, Time(1001));
        assert_eq!(clocks.expiry(), Some((Time(1031), Expiry::Seat(Seat(0)))));
    }
}
