//! What a solver is given and what it finds.

use anyhow::Context;
use cutcard::{
    cards::{CardSet, HandClass, HandRank},
    games::poker::{Action, Class, Showdown, Variant},
    money::Amount,
};
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::exact::Chart;

/// How many deals end in each of [`Showdown::ALL`].
pub(super) type Endings = [u64; 4];

/// What raising gains over folding, by the player's class and the showdown, in the smallest whole units.
pub(crate) struct Gains(Vec<[i64; 4]>);

impl Gains {
    /// No gain is larger, so that a sum over all the deals of a situation fits in 64 bits.
    const LARGEST: i64 = 100_000_000_000;

    /// Asks `rules` what each ending pays on `ante`, which is a stake that nothing rounds.
    pub(super) fn of<V: Variant>(rules: &V, ante: Amount) -> anyhow::Result<Self> {
        let price = (ante * rules.raise()).0.cast_signed();
        let gain = |class, showdown| rules.pay_ante(ante, class, showdown).returned.0.cast_signed() - price;
        let gains = Class::<V>::ALL.iter().map(|&class| Showdown::ALL.map(|showdown| gain(class, showdown)));
        let unit = gains.clone().flatten().fold(price, |unit, gain| unit.gcd(&gain));
        let fits = gains.clone().flatten().all(|gain| (gain / unit).abs() <= Self::LARGEST.into());
        fits.then(|| Self(gains.map(|row| row.map(|gain| (gain / unit) as i64)).collect())).context(
            "the ante's pays are too large and too finely divided to compare exactly: use simpler fractions",
        )
    }

    /// The gain over all of `endings`, for a player who holds a `class`.
    #[inline]
    pub(super) fn over(&self, class: impl HandClass, endings: Endings) -> i64 {
        self.0[class.index()].iter().zip(endings).map(|(gain, deals)| gain * deals.cast_signed()).sum()
    }
}

/// Best play, and how all deals end under it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Solution {
    /// A bit for each situation, set where the player raises.
    pub(super) raises: Vec<u64>,
    pub(super) census: Census,
    /// The rows of the strategy's summary.
    pub(super) summary: Vec<Vec<String>>,
    pub(super) clash: Option<Clash>,
}

/// Where best play folds a hand that would win a side bet.
#[derive(Serialize, Deserialize)]
pub(super) struct Clash {
    /// How all deals end when those hands are raised too.
    pub(super) census: Census,
    /// The player's cards and then the board's in each such situation, with how many situations are like it.
    pub(super) folded: Vec<(Vec<usize>, u64)>,
    /// How many situations there are in all.
    pub(super) situations: u64,
}

/// A count of deals.
#[derive(Serialize, Deserialize)]
pub(super) struct Census {
    pub(super) folded: u64,
    /// By the player's class.
    pub(super) raised: Vec<Endings>,
}

impl Census {
    pub(super) fn new<C: HandClass>() -> Self {
        Self { folded: 0, raised: vec![[0; 4]; C::ALL.len()] }
    }

    /// Counts `endings` with a `class` so many times over as `raised`, and so many as `folded`.
    #[inline]
    pub(super) fn add(&mut self, class: impl HandClass, endings: Endings, raised: u64, folded: u64) {
        for (count, deals) in self.raised[class.index()].iter_mut().zip(endings) {
            *count += raised * deals;
            self.folded += folded * deals;
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.folded += other.folded;
        let counts = self.raised.iter_mut().flatten().zip(other.raised.iter().flatten());
        counts.for_each(|(count, more)| *count += more);
        self
    }
}

/// Sums a strategy up by the class of hand that the player sees.
pub(super) struct Summary<R>(Vec<Seen<R>>);

#[derive(Clone)]
struct Seen<R> {
    situations: u64,
    raised: u64,
    lowest_raised: Option<(R, CardSet)>,
    highest_folded: Option<(R, CardSet)>,
}

impl<R: HandRank> Summary<R> {
    pub(super) fn new() -> Self {
        let unseen = Seen { situations: 0, raised: 0, lowest_raised: None, highest_folded: None };
        Self(vec![unseen; R::Class::ALL.len()])
    }

    /// Notes the choice in so many `situations` with this `hand`.
    pub(super) fn note(&mut self, hand: CardSet, situations: u64, raises: bool) {
        let rank = R::of(hand);
        let (seen, hand) = (&mut self.0[rank.class().index()], (rank, hand));
        seen.situations += situations;
        if raises {
            seen.raised += situations;
            seen.lowest_raised = Some(seen.lowest_raised.map_or(hand, |lowest| lowest.min(hand)));
        } else {
            seen.highest_folded = seen.highest_folded.max(Some(hand));
        }
    }

    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let all: u64 = self.0.iter().map(|seen| seen.situations).sum();
        let share = |part: u64, whole: u64| format!("{:.4}%", 100.0 * part as f64 / whole as f64);
        let ranks = |hand: Option<(R, CardSet)>| {
            let mut ranks: Vec<_> =
                hand.iter().flat_map(|(_, cards)| cards.cards().map(|card| card.rank())).collect();
            ranks.sort_unstable();
            ranks.iter().rev().map(ToString::to_string).collect::<Vec<_>>().join("-")
        };
        let row = |(class, seen): (&R::Class, &Seen<R>)| {
            vec![
                class.name().into(),
                share(seen.situations, all),
                share(seen.raised, seen.situations),
                ranks(seen.lowest_raised),
                ranks(seen.highest_folded),
            ]
        };
        R::Class::ALL.iter().zip(&self.0).rev().map(row).collect()
    }
}

impl Solution {
    pub(super) fn chart(&self, raise: Action) -> Chart {
        Chart {
            title: "Best play, by the hand held when deciding".into(),
            note: format!(
                "A hand over the highest fold is always a {raise}, and one under the lowest {raise} always a fold. \
                 Between the two, the suits and the places of the face-up cards decide."
            ),
            columns: vec![
                "Hand".into(),
                "Dealt".into(),
                format!("Share to {raise}"),
                format!("Lowest {raise}"),
                "Highest fold".into(),
            ],
            rows: self.summary.clone(),
        }
    }
}
