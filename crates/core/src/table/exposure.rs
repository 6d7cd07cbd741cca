//! What the house could lose on a round's standing bets, wherever a cap holds that.

use std::collections::BTreeMap;

use super::{
    book::{Book, Wager},
    plan::Plan,
    refusal::Refusal,
    settings::Pool,
};
use crate::{
    games::AnyGame,
    money::{Amount, Currency},
};

/// For each cap that some bets count toward, what those come to.
pub(super) type Exposure = BTreeMap<(Currency, Pool), Liability>;

/// What some bets stake, and what they return on each result. A cap that is not exact knows only one result, on which
/// every bet has its own best case.
#[derive(Clone, Default)]
pub(super) struct Liability {
    staked: Amount,
    returned: Vec<Amount>,
}

impl Liability {
    fn count(&mut self, game: &dyn AnyGame, is_exact: bool, wager: &Wager, by: fn(Amount, Amount) -> Amount) {
        let returns = match is_exact {
            true => game.returns(&wager.bet),
            false => vec![wager.bet.stake + wager.most_won],
        };
        self.staked = by(self.staked, wager.bet.stake);
        self.returned.resize(returns.len(), Amount::ZERO);
        self.returned.iter_mut().zip(returns).for_each(|(sum, returned)| *sum = by(*sum, returned));
    }
}

/// What changes in a round's `exposure` if `operator` places the `added` bets and takes back those at the places
/// `removed`. Taking back a bet that offset another can go over an exact cap too.
pub(super) fn changed(
    (plan, book, exposure): (&Plan, &Book, &Exposure),
    operator: &str,
    added: &[Wager],
    removed: &[usize],
) -> Result<Exposure, Refusal> {
    let (game, mut changed) = (&**plan.ruleset.game(), Exposure::new());
    let removed = removed.iter().map(|&place| &book.wagers[place]);
    for wager in added.first().into_iter().chain(removed.clone().next()) {
        let currency = wager.bet.currency;
        let limits = plan.settings.limits(currency.code())?;
        let (pool, Some(cap)) = limits.loss_cap(operator) else { continue };
        let mut liability = exposure.get(&(currency, pool)).cloned().unwrap_or_default();
        for wager in added.iter().filter(|wager| wager.bet.currency == currency) {
            liability.count(game, limits.is_exact, wager, |sum, more| sum + more);
        }
        for wager in removed.clone().filter(|wager| wager.bet.currency == currency) {
            liability.count(game, limits.is_exact, wager, |sum, less| sum - less);
        }
        if liability.returned.iter().any(|&returned| returned > liability.staked + cap) {
            return Err(Refusal::LossCap { cap: currency.format(cap) });
        }
        changed.insert((currency, pool), liability);
    }
    Ok(changed)
}
