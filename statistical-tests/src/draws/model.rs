//! What a fair source would do: the hypothesis that every test of draws starts from.

/// The most values that a draw of one value a round may have.
const MAX_VALUES: usize = 1 << 16;
/// The most values, and the most of them in a round, when a round has several. Tables grow as its square.
const MAX_TABLE_SIDE: usize = 1024;

/// Independent rounds, each of one or more values numbered from zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    probabilities: Vec<f64>,
    per_round: usize,
    /// How many of each value an urn holds. Without an urn, values are drawn independently.
    copies: Option<usize>,
    ordered: bool,
}

/// A draw that cannot be tested.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// Too few values or too many.
    #[error("this kind of draw takes from 2 to {most} different values, not {found}")]
    Values {
        /// How many were asked for.
        found: usize,
        /// How many there may be.
        most: usize,
    },
    /// Too few values in a round or too many.
    #[error("a round of this draw takes from 1 to {most} values, not {found}")]
    PerRound {
        /// How many were asked for.
        found: usize,
        /// How many there may be.
        most: usize,
    },
    /// A value that can never be drawn.
    #[error("every value needs a weight of at least 1; leave out those that cannot come")]
    ZeroWeight,
}

impl Model {
    /// One of `values` equally likely values a round: a wheel or a die.
    pub fn uniform(values: usize) -> Result<Self, ModelError> {
        Self::dice(values, 1)
    }

    /// One value a round, as likely as its share of the weights.
    pub fn weighted(weights: &[u32]) -> Result<Self, ModelError> {
        if weights.contains(&0) {
            return Err(ModelError::ZeroWeight);
        }
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        let probabilities = weights.iter().map(|&weight| f64::from(weight) / total).collect();
        Ok(Self { probabilities, ..Self::uniform(weights.len())? })
    }

    /// `count` independent values a round, each one of `sides`.
    pub fn dice(sides: usize, count: usize) -> Result<Self, ModelError> {
        let most = if count > 1 { MAX_TABLE_SIDE } else { MAX_VALUES };
        if !(2..=most).contains(&sides) {
            return Err(ModelError::Values { found: sides, most });
        }
        if !(1..=MAX_TABLE_SIDE).contains(&count) {
            return Err(ModelError::PerRound { found: count, most: MAX_TABLE_SIDE });
        }
        Ok(Self {
            probabilities: vec![1.0 / sides as f64; sides],
            per_round: count,
            copies: None,
            ordered: true,
        })
    }

    /// `taken` values a round, from an urn that starts each round with `copies` of each of `values`:
    /// balls, tiles, a deck or a shoe. Taking them all is a shuffle.
    pub fn urn(values: usize, copies: u8, taken: usize) -> Result<Self, ModelError> {
        let with_replacement = Self::dice(values, taken)?;
        let most = values * usize::from(copies);
        if taken > most {
            return Err(ModelError::PerRound { found: taken, most });
        }
        Ok(Self { copies: Some(copies.into()), ..with_replacement })
    }

    /// The same draw, recorded without the order within a round. There is none for a single value, or for
    /// a shuffle, which is nothing but its order.
    pub fn unordered(&self) -> Option<Self> {
        (self.per_round > 1 && !self.is_shuffle()).then(|| Self { ordered: false, ..self.clone() })
    }

    /// How many different values there are.
    pub fn values(&self) -> usize {
        self.probabilities.len()
    }

    /// How many values make a round.
    pub fn per_round(&self) -> usize {
        self.per_round
    }

    /// The chance of each value at any one position.
    pub(crate) fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// Whether a round empties the urn.
    pub fn is_shuffle(&self) -> bool {
        self.urn_size() == Some(self.per_round)
    }

    /// The mean and the standard deviation of each of [`Results::counts`](super::Results::counts), if they add up to `total`.
    pub fn expected_counts(&self, total: u64) -> Vec<(f64, f64)> {
        let moments = |chance: &f64| {
            let mean = total as f64 * chance;
            (mean, (mean * (1.0 - chance) * self.count_variance()).sqrt())
        };
        self.probabilities.iter().map(moments).collect()
    }

    /// How many values of a round are counted. A shuffle holds every value, so only its first says anything.
    pub(super) fn counted(&self) -> usize {
        if self.is_shuffle() { 1 } else { self.per_round }
    }

    /// How much counts vary, against those of independent values: (N - k) / (N - 1) when k are taken from N.
    pub(super) fn count_variance(&self) -> f64 {
        self.urn_size().map_or(1.0, |size| (size - self.counted()) as f64 / (size - 1) as f64)
    }

    pub(super) fn is_ordered(&self) -> bool {
        self.ordered
    }

    pub(super) fn copies(&self) -> Option<usize> {
        self.copies
    }

    pub(super) fn urn_size(&self) -> Option<usize> {
        self.copies.map(|copies| copies * self.values())
    }

    /// The chance that a value comes next, when `drawn` have come in this round and `same` of them were it.
    pub(super) fn next_chance(&self, same: usize, drawn: usize) -> f64 {
        match self.copies {
            Some(copies) => copies.saturating_sub(same) as f64 / (copies * self.values() - drawn) as f64,
            None => 1.0 / self.values() as f64,
        }
    }

    /// The chances of a round's lead: its first value or, where the order is lost, its lowest.
    /// Leads are independent from round to round, so tests of a sequence can run on them.
    pub(super) fn lead_probabilities(&self) -> Vec<f64> {
        if self.ordered {
            return self.probabilities.clone();
        }
        let none_below = |value: usize| -> f64 {
            let allowed = self.values() - value;
            let chance = |drawn: usize| match self.copies {
                Some(copies) => {
                    (allowed * copies).saturating_sub(drawn) as f64 / (self.values() * copies - drawn) as f64
                }
                None => allowed as f64 / self.values() as f64,
            };
            (0..self.per_round).map(chance).product()
        };
        (0..self.values()).map(|value| none_below(value) - none_below(value + 1)).collect()
    }

    /// Whether every possible round is as likely as any other.
    pub(super) fn rounds_are_equally_likely(&self) -> bool {
        match self.per_round {
            1 => all_equal(&self.probabilities),
            _ => self.copies == Some(1) || (self.copies.is_none() && self.ordered),
        }
    }

    /// The information in the likeliest round, in bits. No round has a chance above two to the minus this.
    pub(super) fn least_bits(&self) -> f64 {
        if self.per_round == 1 {
            return -self.probabilities.iter().copied().fold(0.0, f64::max).log2();
        }
        // The likeliest round spreads over the values as evenly as it can.
        let bits = |drawn: usize| {
            let same = drawn / self.values();
            let orders = if self.ordered { 1.0 } else { (drawn + 1) as f64 / (same + 1) as f64 };
            -(self.next_chance(same, drawn) * orders).log2()
        };
        (0..self.per_round).map(bits).sum()
    }
}

pub(super) fn all_equal(probabilities: &[f64]) -> bool {
    probabilities.windows(2).all(|pair| pair[0] == pair[1])
}

/// Values rescaled to a mean of zero and a variance of one.
pub(super) struct Scores {
    pub(super) of: Vec<f64>,
    pub(super) skewness: f64,
    pub(super) kurtosis: f64,
}

impl Scores {
    pub(super) fn new(probabilities: &[f64]) -> Self {
        let moment = |scores: &[f64], power: i32| -> f64 {
            scores.iter().zip(probabilities).map(|(score, probability)| score.powi(power) * probability).sum()
        };
        let values: Vec<f64> = (0..probabilities.len()).map(|value| value as f64).collect();
        let mean = moment(&values, 1);
        let centred: Vec<f64> = values.iter().map(|value| value - mean).collect();
        let deviation = moment(&centred, 2).sqrt();
        let of: Vec<f64> = centred.iter().map(|value| value / deviation).collect();
        Self { skewness: moment(&of, 3), kurtosis: moment(&of, 4), of }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_round_has_the_chance_that_counting_gives() {
        let cases = [
            (Model::weighted(&[1, 3]).unwrap(), 4.0 / 3.0),
            (Model::dice(6, 3).unwrap(), 216.0),
            (Model::dice(6, 3).unwrap().unordered().unwrap(), 36.0),
            (Model::urn(49, 1, 6).unwrap().unordered().unwrap(), 13_983_816.0),
            (Model::urn(5, 1, 5).unwrap(), 120.0),
            (Model::urn(2, 2, 4).unwrap(), 6.0),
        ];
        for (model, one_in) in cases {
            assert!((model.least_bits().exp2() / one_in - 1.0).abs() < 1e-9, "{model:?}");
        }
    }

    #[test]
    fn the_lowest_of_two_balls_in_four_is_as_counting_gives() {
        let found = Model::urn(4, 1, 2).unwrap().unordered().unwrap().lead_probabilities();
        let sixths: Vec<f64> = found.iter().map(|probability| (probability * 6e6).round() / 1e6).collect();
        assert_eq!(sixths, [3.0, 2.0, 1.0, 0.0]);
    }

    #[test]
    fn an_impossible_draw_is_refused() {
        assert_eq!(Model::uniform(1), Err(ModelError::Values { found: 1, most: 65_536 }));
        assert_eq!(Model::urn(5, 1, 6), Err(ModelError::PerRound { found: 6, most: 5 }));
        assert_eq!(Model::urn(5, 0, 1), Err(ModelError::PerRound { found: 1, most: 0 }));
        assert_eq!(Model::weighted(&[1, 0]), Err(ModelError::ZeroWeight));
        assert!(Model::dice(usize::MAX, usize::MAX).is_err());
    }
}
