//! The stake at which a bet is analysed.
//!
//! The games pay whole units and round down, and the harness uses no pay function of its own. So a
//! figure "before rounding" is the figure at a stake that every pay in the ruleset divides.

use anyhow::Context;
use cutcard::{
    games::{Bet, Game, Payout, Ruleset, Seat},
    money::{Amount, Currency, MAX_PLACES, Odds},
};
use num_integer::Integer;
use toml::Value;

/// An opening stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stake {
    pub(crate) amount: Amount,
    pub(crate) currency: Currency,
}

impl Stake {
    /// The first stake from one whole unit up, kept to eight places, of which every pay is a whole amount.
    pub(crate) fn unrounded(ruleset: &Ruleset, game: &impl Game) -> anyhow::Result<Self> {
        let (mut keys, mut denominators) = (vec!["GEL".to_owned()], Vec::new());
        gather(&Value::Table(ruleset.text().parse()?), &mut keys, &mut denominators);
        let currency = (keys.iter().filter_map(|code| Currency::new(code, Some(MAX_PLACES)).ok()))
            .find(|&currency| game.takes(currency))
            .context("the ruleset gives its amounts in no one currency, so it cannot be played")?;
        // Rules also take halves and percentages of a stake, such as for insurance and the rake.
        let step = (denominators.into_iter())
            .try_fold(1_u128, |all, next| Some(all.lcm(&next)).filter(|&all| all < 10_u128.pow(17)))
            .context("the pays have too many different denominators for any stake to be paid unrounded")?
            * 200
            * game.spots().into_iter().fold(1, |all, spot| all.lcm(&u128::from(chips(game, spot))));
        Ok(Self { amount: Amount(10_u128.pow(MAX_PLACES).next_multiple_of(step)), currency })
    }

    /// What `payout` returns, in stakes.
    #[inline]
    pub(crate) fn share(self, payout: Payout) -> f64 {
        payout.returned.0 as f64 / self.amount.0 as f64
    }

    /// This stake on `spot`, from the first seat.
    pub(crate) fn on<S>(self, spot: S) -> Bet<S> {
        Bet { seat: Seat(0), spot, stake: self.amount, currency: self.currency }
    }
}

/// How many equal chips a stake on `spot` must divide into.
pub(crate) fn chips<G: Game>(game: &G, spot: G::Spot) -> u32 {
    game.chips(spot).iter().map(|&(_, count)| count).sum::<u32>().max(1)
}

/// Collects every key, and the denominator of every text that reads as a pay.
fn gather(value: &Value, keys: &mut Vec<String>, denominators: &mut Vec<u128>) {
    match value {
        Value::String(text) => {
            denominators.extend(text.parse().map(|odds: Odds| u128::from(odds.fraction().1)))
        }
        Value::Array(values) => values.iter().for_each(|value| gather(value, keys, denominators)),
        Value::Table(table) => {
            keys.extend(table.keys().cloned());
            table.values().for_each(|value| gather(value, keys, denominators));
        }
        _ => {}
    }
}
