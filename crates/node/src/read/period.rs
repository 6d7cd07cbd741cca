//! An operator's totals in a period, as a whole and in groups.

use std::{collections::BTreeMap, ops::Range};

use super::{
    history::History,
    index::{self, Class},
};
use crate::{
    api::{self, Grouping},
    ledger::Totals,
    store::Error,
};

/// The totals of `operator` among the first `size` events, in each currency and in each group.
pub(crate) fn totals(
    history: &History,
    operator: &str,
    (period, size): (Range<i64>, u64),
    group_by: &[Grouping],
) -> Result<(Vec<api::Totals>, Vec<api::TotalsGroup>), Error> {
    let by = |grouping| group_by.contains(&grouping);
    let is_wanted =
        |class: &Class| class.operator == operator || (by(Grouping::Guest) && class.owner == operator);
    let (mut own, mut groups) = (BTreeMap::new(), BTreeMap::new());
    for (class, tables) in index::tally(history, &period, size, &is_wanted)?.0 {
        let is_grouped = !group_by.is_empty() && !class.owner.is_empty();
        let game = if is_grouped && by(Grouping::Game) {
            history.named_ruleset(&class.ruleset_hash)?.id().into()
        } else {
            String::new()
        };
        let guest = if by(Grouping::Guest) { class.operator.clone() } else { String::new() };
        let funding = if by(Grouping::Funding) { class.funding } else { 0 };
        for (table, totals) in tables {
            if class.operator == operator {
                add(own.entry(class.currency.clone()).or_default(), &totals)?;
            }
            if is_grouped {
                let table = if by(Grouping::Table) { table } else { String::new() };
                let group = (guest.clone(), game.clone(), table, funding, class.currency.clone());
                add(groups.entry(group).or_default(), &totals)?;
            }
        }
    }
    let group = |((guest, game, table, funding, currency), totals): ((_, _, _, _, String), _)| {
        let totals = Some(api::Totals { open: String::new(), ..shown(&currency, totals) });
        api::TotalsGroup { game, table, funding, guest, totals }
    };
    Ok((
        own.into_iter().map(|(currency, totals)| shown(&currency, totals)).collect(),
        groups.into_iter().map(group).collect(),
    ))
}

fn add(sum: &mut Totals, more: &Totals) -> Result<(), Error> {
    sum.plus(more).map(|both| *sum = both).map_err(|why| Error::Damaged(why.to_string()))
}

/// With every sum written to as many places as the finest has.
fn shown(currency: &str, mut totals: Totals) -> api::Totals {
    let sums = [
        &mut totals.staked,
        &mut totals.returned,
        &mut totals.refunded,
        &mut totals.open,
        &mut totals.adjusted,
    ];
    let zero = sums.iter().map(|sum| sum.zero()).max_by_key(|zero| zero.places()).unwrap_or_default();
    sums.into_iter().for_each(|sum| *sum = sum.plus(zero).unwrap_or(*sum));
    totals.to_api(currency)
}
