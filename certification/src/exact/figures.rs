//! What an analyser says about one bet, and the usual way to get there: list its outcomes.
//!
//! Amounts here are multiples of the opening stake. They stay exact fractions for as long as they can.

use std::collections::BTreeMap;

use cutcard::{
    games::{Line, Payout},
    money::Amount,
};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use serde::Serialize;

use super::Stake;
use crate::band::Law;

/// An exact fraction.
pub(crate) type Ratio = num_rational::BigRational;

/// `numerator / denominator`.
pub(crate) fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Ratio {
    Ratio::new(numerator.into(), denominator.into())
}

/// Each of `weighted` that can come up, with its chance.
pub(super) fn chances<T>(
    weighted: impl Iterator<Item = (T, u32)> + Clone,
) -> impl Iterator<Item = (T, Ratio)> {
    let total: u32 = weighted.clone().map(|(_, weight)| weight).sum();
    weighted.filter(|&(_, weight)| weight > 0).map(move |(item, weight)| (item, ratio(weight, total)))
}

/// A number, with its exact fraction where that is known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) value: f64,
    pub(crate) exact: Option<Ratio>,
}

impl Figure {
    /// The fraction in lowest terms, such as `36/37`.
    pub(crate) fn fraction(&self) -> Option<String> {
        self.exact.as_ref().map(|exact| format!("{}/{}", exact.numer(), exact.denom()))
    }

    /// Compares with `other`, exactly if this is exact.
    pub(crate) fn compare(&self, other: &Ratio) -> std::cmp::Ordering {
        self.exact.as_ref().map_or_else(|| self.value.total_cmp(&float(other)), |exact| exact.cmp(other))
    }

    fn with(&self, other: &Self, exact: fn(&Ratio, &Ratio) -> Ratio, rough: fn(f64, f64) -> f64) -> Self {
        match (&self.exact, &other.exact) {
            (Some(this), Some(other)) => exact(this, other).into(),
            _ => rough(self.value, other.value).into(),
        }
    }
}

impl From<Ratio> for Figure {
    fn from(exact: Ratio) -> Self {
        Self { value: float(&exact), exact: Some(exact) }
    }
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, exact: None }
    }
}

/// The float that is nearest to `ratio`.
pub(super) fn float(ratio: &Ratio) -> f64 {
    ratio.to_f64().unwrap_or(f64::NAN)
}

/// What a return is a share of. The two differ only where a stake can grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Basis {
    /// One plus the mean net result over the opening stake.
    OpeningStake,
    /// The mean returned over the mean staked.
    TotalStaked,
}

/// The long-run behaviour of one bet.
#[derive(Clone, Debug)]
pub(crate) struct Return {
    /// The mean of all that is staked, raises included.
    pub(crate) staked: Figure,
    /// The mean of all that comes back.
    pub(crate) returned: Figure,
    /// Which return is the headline.
    pub(crate) basis: Basis,
    /// The standard deviation of a bet's departure from the headline: of `returned - staked`, or with
    /// [`Basis::TotalStaked`] of `returned - rtp * staked`.
    pub(crate) sd: Option<f64>,
    /// The distribution of that departure. Without one, bands take its shape from a fixed simulation.
    pub(crate) law: Option<Law>,
    /// The chance of a net gain.
    pub(crate) hit_rate: Option<f64>,
    /// The most that can come back.
    pub(crate) top_prize: Option<TopPrize>,
    /// The amount of money that the top prize is, where a cap decides it and not the stake.
    pub(crate) win_cap: Option<Stake>,
    /// The return of a player who lets every decision time out, in a game that has decisions.
    pub(crate) on_timeouts: Option<Figure>,
    /// The lines that the game settles with, all of them or none.
    pub(crate) lines: Vec<PayLine>,
    /// Whether a player's choices can lower the return.
    pub(crate) choices_matter: bool,
    /// What the figures assume, such as `best play`.
    pub(crate) note: Option<String>,
    /// Returns under other assumptions, each with its label.
    pub(crate) asides: Vec<(String, Figure)>,
}

/// The largest return of a bet, stake included.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct TopPrize {
    pub(crate) returns: f64,
    pub(crate) chance: Option<f64>,
}

/// One line of a paytable.
#[derive(Clone, Debug)]
pub(crate) struct PayLine {
    pub(crate) line: Line,
    pub(crate) chance: Figure,
    /// The mean that comes back when it hits.
    pub(crate) returns: f64,
}

impl Return {
    /// A bet of which only the means are known so far.
    pub(crate) fn of_means(staked: Figure, returned: Figure) -> Self {
        Self {
            staked,
            returned,
            basis: Basis::OpeningStake,
            sd: None,
            law: None,
            hit_rate: None,
            top_prize: None,
            win_cap: None,
            on_timeouts: None,
            lines: Vec::new(),
            choices_matter: false,
            note: None,
            asides: Vec::new(),
        }
    }

    /// The same, for a player who follows the strategy that `note` describes and could do worse.
    pub(crate) fn by_strategy(self, note: &str) -> Self {
        Self { choices_matter: true, note: Some(note.into()), ..self }
    }

    /// The headline return.
    pub(crate) fn rtp(&self) -> Figure {
        self.per(self.basis)
    }

    /// The return on `basis`.
    pub(crate) fn per(&self, basis: Basis) -> Figure {
        match basis {
            Basis::OpeningStake => {
                self.returned.with(&self.staked, |r, s| r - s + Ratio::one(), |r, s| r - s + 1.0)
            }
            Basis::TotalStaked => self.returned.with(&self.staked, |r, s| r / s, |r, s| r / s),
        }
    }

    /// Whether more than the opening stake is ever staked.
    pub(crate) fn stake_grows(&self) -> bool {
        self.staked.value > 1.0 + 1e-12
    }

    /// What theory expects back from bets that opened with `opening` and came to `staked`.
    pub(crate) fn expected(&self, opening: f64, staked: f64) -> f64 {
        match self.basis {
            Basis::OpeningStake => staked + (self.returned.value - self.staked.value) * opening,
            Basis::TotalStaked => staked * self.returned.value / self.staked.value,
        }
    }
}

/// The ways in which a bet can end, with their weights. They need not add up to one.
pub(crate) struct Outcomes {
    opening: Amount,
    /// By line, total stake and return.
    weights: BTreeMap<(Line, Amount, Amount), Ratio>,
    exact: bool,
}

impl Outcomes {
    /// No outcomes yet, for a bet that opens with `stake`.
    pub(crate) fn new(stake: Stake) -> Self {
        Self { opening: stake.amount, weights: BTreeMap::new(), exact: true }
    }

    /// Adds an ending in which `staked` was staked in all. Fractions are slow, so count in integers first.
    pub(crate) fn add(&mut self, weight: Ratio, staked: Amount, payout: Payout) {
        if !weight.is_zero() {
            *self.weights.entry((payout.line, staked, payout.returned)).or_insert_with(Ratio::zero) += weight;
        }
    }

    /// Adds an ending whose weight is not exact, so that no figure claims a fraction.
    pub(crate) fn add_rough(&mut self, weight: f64, staked: Amount, payout: Payout) {
        self.exact = false;
        self.add(Ratio::from_float(weight).expect("a weight is finite"), staked, payout);
    }

    /// Every figure that follows from the outcomes, of which there must be one at least.
    pub(crate) fn summed_up(&self) -> Return {
        let stakes = |amount: Amount| ratio(amount.0, self.opening.0);
        let figure = |exact: Ratio| if self.exact { exact.into() } else { Figure::from(float(&exact)) };
        let total: Ratio = self.weights.values().sum();
        let endings: Vec<(Line, Ratio, Ratio, Ratio)> = (self.weights.iter())
            .map(|(&(line, staked, returned), weight)| {
                (line, weight / &total, stakes(staked), stakes(returned))
            })
            .collect();

        let (mut staked, mut returned, mut gains) = (Ratio::zero(), Ratio::zero(), Ratio::zero());
        let mut lines: BTreeMap<Line, (Ratio, Ratio)> = BTreeMap::new();
        for (line, chance, stake, back) in &endings {
            staked += chance * stake;
            returned += chance * back;
            if back > stake {
                gains += chance;
            }
            let (line_chance, line_returned) = lines.entry(*line).or_default();
            *line_chance += chance;
            *line_returned += chance * back;
        }
        let mut lines: Vec<PayLine> = (lines.into_iter())
            .map(|(line, (chance, back))| PayLine {
                line,
                returns: float(&(back / &chance)),
                chance: figure(chance),
            })
            .collect();
        lines.sort_by(|a, b| b.returns.total_cmp(&a.returns));

        let top_prize = endings.iter().map(|(.., back)| back).max().map(|top| {
            let chances =
                endings.iter().filter(|(.., back)| back == top).map(|(_, chance, ..)| float(chance));
            TopPrize { returns: float(top), chance: Some(chances.sum()) }
        });
        let law = Law::about_its_mean(
            endings.iter().map(|(_, chance, stake, back)| (float(chance), float(&(back - stake)))),
        );
        Return {
            sd: Some(law.variance().sqrt()),
            law: Some(law),
            hit_rate: Some(float(&gains)),
            top_prize,
            lines,
            ..Return::of_means(figure(staked), figure(returned))
        }
    }
}
