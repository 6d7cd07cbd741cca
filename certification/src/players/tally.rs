//! The sums that a simulation keeps for one spot. All are whole numbers, so they add up in any order.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    ops::AddAssign,
    ptr,
};

use cutcard::{
    games::{Line, Payout},
    money::Amount,
};
use foldhash::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

/// How a measured bet ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(crate) opening: Amount,
    pub(crate) staked: Amount,
    pub(crate) payout: Payout,
}

/// What became of one spot's bets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// The totals of each stretch of the run, by the stretch's first block. They trace the convergence.
    pub(crate) stretches: BTreeMap<u64, Totals>,
    pub(crate) staked_squared: Sum,
    pub(crate) returned_squared: Sum,
    pub(crate) staked_by_returned: Sum,
    /// How many bets came out ahead.
    pub(crate) gains: u64,
    /// How often each line hit.
    pub(crate) lines: BTreeMap<String, u64>,
}

/// A count of bets and their money, in the currency's smallest unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) bets: u64,
    pub(crate) opening: Sum,
    pub(crate) staked: Sum,
    pub(crate) returned: Sum,
}

impl Tally {
    /// Files a block's tally under its stretch. There are eight stretches to each doubling of the run.
    pub(crate) fn in_block(mut self, block: u64) -> Self {
        let dropped = (u64::BITS - block.leading_zeros()).saturating_sub(4);
        self.stretches = BTreeMap::from([(block >> dropped << dropped, self.totals())]);
        self
    }

    /// Adds the bets of `other`.
    pub(crate) fn absorb(&mut self, other: Self) {
        for (stretch, totals) in &other.stretches {
            *self.stretches.entry(*stretch).or_default() += totals;
        }
        self.staked_squared += &other.staked_squared;
        self.returned_squared += &other.returned_squared;
        self.staked_by_returned += &other.staked_by_returned;
        self.gains = self.gains.saturating_add(other.gains);
        for (line, hits) in other.lines {
            let sum = self.lines.entry(line).or_default();
            *sum = sum.saturating_add(hits);
        }
    }

    /// Whether every bet is counted under one line, as in any tally that a run made.
    pub(crate) fn adds_up(&self) -> bool {
        let bets = self.totals().bets;
        self.gains <= bets && self.lines.values().map(|&hits| u128::from(hits)).sum::<u128>() == bets.into()
    }

    pub(crate) fn totals(&self) -> Totals {
        let mut all = Totals::default();
        self.stretches.values().for_each(|totals| all += totals);
        all
    }
}

impl AddAssign<&Self> for Totals {
    fn add_assign(&mut self, other: &Self) {
        self.bets = self.bets.saturating_add(other.bets);
        self.opening += &other.opening;
        self.staked += &other.staked;
        self.returned += &other.returned;
    }
}

/// A [`Tally`] in the making, quick enough to be told of every bet: it only counts those that ended alike.
#[derive(Clone, Default)]
pub(crate) struct Counter(HashMap<Alike, u64>);

/// An ending as a key. Addresses are quicker to compare than names, and a name that has two is joined up at
/// the end.
#[derive(Clone)]
struct Alike(Ending);

impl PartialEq for Alike {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let fields = |Ending { opening, staked, payout }| {
            (opening, staked, payout.returned, ptr::from_ref(payout.line.name), payout.line.number)
        };
        fields(self.0) == fields(other.0)
    }
}

impl Eq for Alike {}

impl Hash for Alike {
    /// Endings seldom differ in anything but their money.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128((self.0.staked.0 << 64) ^ self.0.payout.returned.0);
    }
}

impl Counter {
    #[inline]
    pub(crate) fn count(&mut self, ending: Ending) {
        match self.0.get_mut(&Alike(ending)) {
            Some(bets) => *bets += 1,
            None => _ = self.0.insert(Alike(ending), 1),
        }
    }
}

impl From<Counter> for Tally {
    fn from(Counter(endings): Counter) -> Self {
        let (mut tally, mut totals) = (Self::default(), Totals::default());
        let mut lines: HashMap<Line, u64> = HashMap::default();
        for (Alike(Ending { opening, staked, payout }), bets) in endings {
            let (staked, returned) = (staked.0, payout.returned.0);
            totals.bets += bets;
            totals.opening.add_product([bets.into(), opening.0]);
            totals.staked.add_product([bets.into(), staked]);
            totals.returned.add_product([bets.into(), returned]);
            tally.staked_squared.add_product([bets.into(), staked, staked]);
            tally.returned_squared.add_product([bets.into(), returned, returned]);
            tally.staked_by_returned.add_product([bets.into(), staked, returned]);
            tally.gains += if returned > staked { bets } else { 0 };
            *lines.entry(payout.line).or_default() += bets;
        }
        tally.stretches.insert(0, totals);
        for (line, hits) in lines {
            *tally.lines.entry(line.to_string()).or_default() += hits;
        }
        tally
    }
}

/// A whole number of any size, written as text. It stays in a machine word for as long as it fits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Sum {
    recent: u128,
    spilled: BigUint,
}

impl Sum {
    fn add(&mut self, term: u128) {
        match self.recent.checked_add(term) {
            Some(sum) => self.recent = sum,
            None => self.spilled += std::mem::replace(&mut self.recent, term),
        }
    }

    fn add_product<const N: usize>(&mut self, factors: [u128; N]) {
        match factors.into_iter().try_fold(1, u128::checked_mul) {
            Some(product) => self.add(product),
            None => self.spilled += factors.into_iter().map(BigUint::from).product::<BigUint>(),
        }
    }

    pub(crate) fn exact(&self) -> BigUint {
        &self.spilled + self.recent
    }

    pub(crate) fn rough(&self) -> f64 {
        self.exact().to_f64().unwrap_or(f64::INFINITY)
    }
}

impl AddAssign<&Self> for Sum {
    fn add_assign(&mut self, other: &Self) {
        self.add(other.recent);
        self.spilled += &other.spilled;
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        self.exact() == other.exact()
    }
}

impl From<Sum> for String {
    fn from(sum: Sum) -> Self {
        sum.exact().to_string()
    }
}

impl TryFrom<String> for Sum {
    type Error = num_bigint::ParseBigIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self { recent: 0, spilled: text.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use cutcard::money::Amount;

    use super::*;

    #[test]
    fn sums_stay_exact_beyond_128_bits_and_lines_of_equal_money_stay_apart() {
        let (stake, mut counter) = (Amount(10_u128.pow(19)), Counter::default());
        for (name, bets) in [("one", 5), ("other", 2)] {
            let payout = Line::named(name).returning(stake * 3);
            (0..bets).for_each(|_| counter.count(Ending { opening: stake, staked: stake * 2, payout }));
        }
        let tally = Tally::from(counter);
        let sums = [tally.staked_squared, tally.staked_by_returned, tally.returned_squared];
        assert_eq!(sums.map(String::from), [28, 42, 63].map(|sum| format!("{sum}{}", "0".repeat(38))));
        assert_eq!(tally.lines, BTreeMap::from([("one".into(), 5), ("other".into(), 2)]));
        assert_eq!(tally.gains, 7);
    }
}
