//! The flags that shape a sheet, shared by every command that makes one.

use anyhow::{Context, ensure};
use cutcard::money::{Currency, Odds};
use num_traits::One;

use crate::{
    exact::{Ratio, Stake, ratio},
    subject::Subject,
};

/// The stake at which rounding is shown for a ruleset that no preset table plays.
const LOWEST_STAKE: &str = "0.20";

/// What to demand of each bet, and where to measure rounding.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Options {
    /// Fail any bet that returns less than this, such as 85% or 0.85.
    #[arg(long, value_name = "RTP", value_parser = parse_share)]
    pub(super) min: Option<Ratio>,
    /// Show what rounding costs at this stake; may be repeated [default: the lowest minimum of a preset table].
    #[arg(long, value_name = "AMOUNT")]
    stake: Vec<String>,
    /// The currency of --stake, with its decimal places if it is not in ISO 4217: EUR, or USDT:6 [default: GEL].
    #[arg(long, value_name = "CODE", requires = "stake", value_parser = parse_currency)]
    currency: Option<Currency>,
}

impl Options {
    /// The real stakes at which to show what rounding costs on `spot`.
    pub(super) fn stakes(&self, subject: &Subject, spot: &str) -> anyhow::Result<Vec<Stake>> {
        let currency = self.currency.unwrap_or_else(Currency::gel);
        let stake =
            |text: &str| Ok(Stake { amount: currency.parse_stake(text).context("--stake")?, currency });
        let playable = subject.analyser.takes(currency);
        if self.stake.is_empty() {
            let lowest =
                cutcard::lowest_preset_stake(subject.ruleset.id(), subject.analyser.is_side_bet(spot));
            let on_each_chip =
                |chip: Stake| Stake { amount: chip.amount * subject.analyser.chips(spot), ..chip };
            return playable
                .then(|| stake(lowest.unwrap_or(LOWEST_STAKE)).map(on_each_chip))
                .into_iter()
                .collect();
        }
        ensure!(
            playable,
            "{} gives no amounts in {currency}: choose another --currency",
            subject.ruleset.id()
        );
        self.stake.iter().map(|text| stake(text)).collect()
    }
}

/// Reads `85%`, `85` or `0.85` exactly. No minimum is over 100%, so a number above 1 is a percentage.
fn parse_share(text: &str) -> Result<Ratio, String> {
    let advice = || "expected a return from 0 to 100%, such as 85% or 0.85".to_owned();
    let digits = text.trim_end_matches('%').trim();
    let (numerator, denominator) = digits.parse::<Odds>().map_err(|_| advice())?.fraction();
    let number = ratio(numerator, denominator);
    let share = if text.ends_with('%') || number > Ratio::one() { number / ratio(100, 1) } else { number };
    if share <= Ratio::one() { Ok(share) } else { Err(advice()) }
}

fn parse_currency(text: &str) -> Result<Currency, String> {
    let advice = "write it as EUR or USDT:6";
    let (code, places) = text.split_once(':').map_or((text, None), |(code, places)| (code, Some(places)));
    let places = places.map(str::parse).transpose().map_err(|_| advice)?;
    Currency::new(code, places).map_err(|why| format!("{why}; {advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimum_is_a_share_or_a_percentage() {
        for text in ["95.5%", "95.5 %", "95.5", "0.955"] {
            assert_eq!(parse_share(text), Ok(ratio(191, 200)), "{text}");
        }
        assert_eq!(parse_share("1"), Ok(ratio(1, 1)));
        for text in ["", "%", "101", "-1", "95,5", "NaN"] {
            assert!(parse_share(text).is_err(), "{text}");
        }
    }
}
