//! What bets would have returned had their round gone on, and the most that they could have.

use super::game::Replay;
use crate::{
    games::{BetNo, Seat},
    money::Amount,
};

/// How many decisions one search may try. One seat needs far fewer, but a full blackjack table can need millions.
const MOST_TRIES: u32 = 20_000;

/// The bets in question, all in one currency.
pub(crate) struct Refunded {
    /// Each with the stake that came back.
    pub(crate) bets: Vec<(BetNo, Amount)>,
    /// Whether they are all that their seats have in play, so that the bets which later decisions make, such as
    /// insurance, belong with them.
    pub(crate) with_later_bets: bool,
}

/// What refunded bets missed, net of any further stakes.
pub(crate) struct Hindsight {
    /// With the default for each remaining decision.
    pub(crate) would: Amount,
    /// With the best remaining decisions.
    pub(crate) could: Amount,
    /// False if there were too many ways to try together, so that each seat's best was found by itself.
    pub(crate) is_exact: bool,
}

struct Search<'a> {
    refunded: &'a Refunded,
    /// How many bets were on the felt at the start.
    known: usize,
    /// The seats whose money counts, and whose decisions are tried while tries are left.
    seats: &'a [Seat],
    tries_left: u32,
}

impl Refunded {
    /// Plays on from `replay`. Decisions are tried only if they `can_win_more`. None if a studio never made the
    /// draws that it takes; a line of play that needs more than it made is not counted.
    pub(crate) fn in_hindsight(&self, replay: &Replay, can_win_more: bool) -> Option<Hindsight> {
        let mut seats: Vec<Seat> = self.bets.iter().map(|&(bet, _)| replay.bet(bet).seat).collect();
        seats.sort_unstable();
        seats.dedup();
        let best = |seats: &[Seat], tries_left| {
            let mut search = Search { refunded: self, known: replay.bets().count(), seats, tries_left };
            let best = search.best(replay.fork());
            (best.map(|best| Amount(best.max(0).unsigned_abs())), search.tries_left > 0)
        };
        let would = best(&seats, 0).0?;
        let (could, is_exact) = match can_win_more.then(|| best(&seats, MOST_TRIES)) {
            None => (None, true),
            Some((together, true)) => (together, true),
            Some((together, false)) => (
                seats.iter().map(|&seat| best(&[seat], MOST_TRIES).0).sum::<Option<_>>().max(together),
                false,
            ),
        };
        Some(Hindsight { would, could: could.unwrap_or(would), is_exact })
    }
}

impl Search<'_> {
    fn best(&mut self, mut replay: Replay) -> Option<i128> {
        let mut best = None;
        while let Some(seat) = replay.on_turn() {
            let is_tried = self.tries_left > 0 && self.seats.contains(&seat);
            let choices = if is_tried { replay.play().legal(seat) } else { Vec::new() };
            let before = is_tried.then(|| replay.fork());
            let default = replay.time_out(seat).expect("a seat on turn has a default");
            for ((action, _), before) in choices.iter().zip(before.iter().cycle()) {
                if *action != default && self.tries_left > 0 {
                    self.tries_left -= 1;
                    let mut other = before.fork();
                    other.act(seat, action).expect("the game has offered it");
                    best = best.max(self.best(other));
                }
            }
        }
        best.max(replay.play().is_over().then(|| self.worth(&replay)))
    }

    fn worth(&self, ended: &Replay) -> i128 {
        let later = ended.bets().skip(self.known).filter(|_| self.refunded.with_later_bets);
        let bets = self.refunded.bets.iter().copied().chain(later.map(|(bet, _)| (bet, Amount::ZERO)));
        let net = |(bet, paid_before): (BetNo, Amount)| {
            let returned = ended.play().payout(bet).expect("a round ends with every bet settled").returned;
            (returned + paid_before).0.cast_signed() - ended.play().staked(bet).0.cast_signed()
        };
        bets.filter(|&(bet, _)| self.seats.contains(&ended.bet(bet).seat)).map(net).sum()
    }
}
