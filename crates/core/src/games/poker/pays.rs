//! The parts that poker rulesets are made of: paytables by class of hand, and hands as thresholds.

use std::{collections::BTreeMap, marker::PhantomData};

use serde::Deserialize;

use crate::{
    cards::{CardSet, HandClass, HandRank},
    games::{Illegal, Line, Payout},
    money::{Amount, Odds},
};

/// What each class of hand pays to 1. It runs from the best class down without a gap, so that no hand
/// loses by being better than one that wins.
#[derive(Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Odds>", bound = "C: HandClass")]
pub(super) struct Paytable<C> {
    by_class: Vec<Option<Odds>>,
    classes: PhantomData<C>,
}

impl<C: HandClass> Paytable<C> {
    /// Checks that the table under `key` pays on every hand.
    pub(super) fn check_whole(&self, key: &str) -> Result<(), Illegal> {
        Illegal::unless(
            self.lists(C::ALL[0]),
            format_args!("`{key}` must list every hand down to {}", C::ALL[0].name()),
        )
    }

    pub(super) fn lists(&self, class: C) -> bool {
        self.by_class[class.index()].is_some()
    }

    /// What `stake` wins with a `class`, without the stake itself.
    #[inline]
    pub(super) fn winnings(&self, class: C, stake: Amount) -> Amount {
        self.by_class[class.index()].map_or(Amount::ZERO, |odds| odds.of(stake))
    }

    /// What a side bet of `stake` on this table comes to.
    #[inline]
    pub(super) fn pay(&self, class: C, stake: Amount) -> Payout {
        self.by_class[class.index()]
            .map_or(Payout::LOST, |odds| Line::named(class.name()).returning(odds.with_stake(stake)))
    }

    pub(super) fn most_won(&self, stake: Amount) -> Amount {
        C::ALL.iter().map(|&class| self.winnings(class, stake)).fold(Amount::ZERO, Amount::max)
    }
}

impl<C: HandClass> TryFrom<BTreeMap<String, Odds>> for Paytable<C> {
    type Error = Illegal;

    fn try_from(mut pays: BTreeMap<String, Odds>) -> Result<Self, Illegal> {
        let by_class: Vec<_> = C::ALL.iter().map(|class| pays.remove(class.name())).collect();
        if let Some(unknown) = pays.keys().next() {
            let known: Vec<&str> = C::ALL.iter().rev().map(|class| class.name()).collect();
            return Err(Illegal(format!("{unknown:?} is not a hand: the hands are {}", known.join(", "))));
        }
        let lowest = by_class.iter().position(Option::is_some).unwrap_or(by_class.len() - 1);
        match C::ALL[lowest..].iter().find(|class| by_class[class.index()].is_none()) {
            Some(gap) => Err(Illegal(format!(
                "{} has no pay: a paytable runs from the best hand down without a gap",
                gap.name()
            ))),
            None => Ok(Self { by_class, classes: PhantomData }),
        }
    }
}

/// The lowest hand that counts for something, which a ruleset writes as its cards: `"Qc 3d 2h"`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String", bound = "R: HandRank")]
pub(super) struct Lowest<R>(pub(super) R);

impl<R: HandRank> TryFrom<String> for Lowest<R> {
    type Error = Illegal;

    fn try_from(text: String) -> Result<Self, Illegal> {
        let cards = text.parse::<CardSet>().map_err(|why| Illegal(why.to_string()))?;
        Illegal::unless(cards.count() == R::CARDS, format_args!("{text:?} must be {} cards", R::CARDS))?;
        Ok(Self(R::of(cards)))
    }
}
