//! The most that one player can win in a round at given limits.
//!
//! The stakes are put where they win most, as far as the limits go. Rules on which bets go together are left aside, but for
//! a side bet's need of its main bet, so the figure can be too high and is never too low.

use std::cmp::Reverse;

use super::{Game, Limited};
use crate::money::{Amount, Currency};

type OnSpot<'a> = &'a dyn Fn(&str) -> Option<Amount>;

/// A table's limits in one currency.
pub(crate) struct Maxima<'a> {
    pub(crate) currency: Currency,
    pub(crate) max: Amount,
    /// The maximum on a spot, at a table where some have one.
    pub(crate) on_spot: Option<OnSpot<'a>>,
    pub(crate) most_bets: u32,
}

pub(super) fn ceiling<G: Game>(
    game: &G,
    Maxima { currency, max, on_spot, most_bets }: &Maxima<'_>,
) -> Amount {
    let (mut budget, mut rooms) = (*max, Vec::new());
    // A bet in chips is a sum of plain bets, and is limited as those are.
    for spot in game.spots().into_iter().filter(|&spot| game.chips(spot).is_empty()) {
        let (room, in_all) = match game.limited(spot) {
            Limited::InTotal => (*max, *max),
            Limited::AsSideBet => (max.scaled(1, 2), *max),
            Limited::PerSpot => (*max, *max * *most_bets),
            Limited::PerBet => (*max * *most_bets, *max * *most_bets),
        };
        let own = on_spot.and_then(|on_spot| on_spot(&spot.to_string()));
        rooms.push((spot, own.map_or(room, |own| own.min(room))));
        budget = budget.max(in_all);
    }
    // Only where all may not go on one spot does it matter which spots can win together.
    let most = match game.results() {
        results @ 1.. if on_spot.is_some() => {
            let won_on = |result| move |spot, stake| game.returned_on(result, spot, stake).max(stake) - stake;
            (0..results).map(|result| spread(budget, &rooms, won_on(result))).max().unwrap_or_default()
        }
        _ => spread(budget, &rooms, |spot, stake| game.most_won(spot, stake, *currency)),
    };
    game.most_won_in_round(*currency).map_or(most, |cap| cap.min(most))
}

/// What `budget` wins on spots that each have so much room, if those that win most for their stake are filled first.
fn spread<S: Copy>(mut budget: Amount, rooms: &[(S, Amount)], won: impl Fn(S, Amount) -> Amount) -> Amount {
    // At the same large stake, no rounding can change their order.
    let mut rooms = rooms.to_vec();
    rooms.sort_by_cached_key(|&(spot, _)| Reverse(won(spot, Amount(1 << 40))));
    let fill = |(spot, room): (S, Amount)| {
        let stake = room.min(budget);
        budget = budget - stake;
        if stake > Amount::ZERO { won(spot, stake) } else { stake }
    };
    rooms.into_iter().map(fill).sum()
}
