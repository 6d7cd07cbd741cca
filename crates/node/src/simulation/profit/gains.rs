//! The ways in which a seeker can have come out ahead, as the log shows them.

use std::collections::{BTreeMap, BTreeSet};

use super::casino::GUEST;
use crate::{
    api::{BetResult, Event, KeyRole, event::Kind, outcome::Game},
    simulation::wallet::tetri,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gain {
    /// A stake came back after a private draw, on the call of someone who is no admin.
    RefundByBackend,
    /// The same, because somebody waited.
    RefundByDeadline,
    /// A guest did all that it could, and its stake is still open a day later.
    GuestStakeHeld,
    /// The boosts that stood hold more than the boxes do on average.
    PicksItsBoosts,
    /// The bets that stood returned more than is certified.
    BeatsTheReturn,
    /// A player lost a match that began while that player was away.
    ForfeitWhileAbsent,
    /// A player who was there, and moved in time, lost for being away.
    ForfeitWhileMoving,
    /// A player lost for taking two seconds over a move.
    ForfeitToShortClock,
}

/// What the logs of one game add up to.
#[derive(Default)]
pub(super) struct Takings {
    gains: BTreeSet<Gain>,
    /// For each round that was played out, what came back of its opening stakes, net of later ones, in thousandths.
    returns: Vec<i64>,
    boosts: Vec<i64>,
    /// How many private draws were refunded by an admin.
    pub(super) overruled: u64,
}

impl Takings {
    /// Reads a log in which each table has one player, and bets only in its first round.
    pub(super) fn add(&mut self, log: &[Event]) {
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        log.iter()
            .filter(|event| event.round == 1)
            .for_each(|event| tables.entry(&event.table).or_default().push(event));
        tables.into_values().for_each(|events| self.add_round(&events));
    }

    fn add_round(&mut self, events: &[&Event]) {
        let (mut is_shown, mut boost, mut asker) = (false, None, None);
        let (mut guest_bets, mut opening, mut net) = (0, 0, 0);
        for event in events {
            match event.kind.as_ref().unwrap() {
                Kind::BetSettled(settled) => {
                    guest_bets -= i64::from(settled.operator == GUEST);
                    match (settled.result(), is_shown, asker) {
                        (BetResult::Cancelled | BetResult::Void, false, _) => {}
                        (BetResult::Void, true, Some(KeyRole::Admin)) => self.overruled += 1,
                        (BetResult::Cancelled | BetResult::Void, true, asker) => {
                            self.gains.insert(if asker.is_some() {
                                Gain::RefundByBackend
                            } else {
                                Gain::RefundByDeadline
                            });
                        }
                        _ => {
                            opening += tetri(&settled.stake);
                            net += tetri(&settled.returned) - tetri(&settled.staked);
                            self.boosts.extend(boost.take());
                        }
                    }
                    continue;
                }
                Kind::SlipPlaced(slip) if slip.player == GUEST => guest_bets += slip.bets.len() as i64,
                Kind::BetSold(sold) => {
                    is_shown = true;
                    if let Some(Game::BigDrawSale(sale)) =
                        sold.shown.as_ref().and_then(|shown| shown.game.as_ref())
                    {
                        boost = Some(i64::from(sale.boost_multiplier)).filter(|&times| times > 0);
                    }
                }
                Kind::Drawn(_) => is_shown = true,
                _ => {}
            }
            asker = event.call.as_ref().map(|call| call.role());
        }
        self.gains.extend((guest_bets > 0).then_some(Gain::GuestStakeHeld));
        self.returns.extend((opening > 0).then(|| (opening + net) * 1_000 / opening));
    }

    pub(super) fn rounds_played(&self) -> usize {
        self.returns.len()
    }

    /// All the gains, for a game that is certified to return so many `thousandths`.
    pub(super) fn gains(mut self, thousandths: i64) -> BTreeSet<Gain> {
        // A boost's five boxes hold 5, 10, 30, 50 and 100.
        self.gains.extend(exceeds(&self.boosts, 39).then_some(Gain::PicksItsBoosts));
        self.gains.extend(exceeds(&self.returns, thousandths).then_some(Gain::BeatsTheReturn));
        self.gains
    }
}

/// Whether the mean of `values` is over four standard errors above `limit`.
fn exceeds(values: &[i64], limit: i64) -> bool {
    let (count, sum) =
        (values.len() as i128, values.iter().map(|&value| i128::from(value - limit)).sum::<i128>());
    let squares: i128 = values.iter().map(|&value| i128::from(value - limit).pow(2)).sum();
    sum > 0 && sum * sum * (count - 1) > 16 * (count * squares - sum * sum)
}
