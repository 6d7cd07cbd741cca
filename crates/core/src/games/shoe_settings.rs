//! The part of a ruleset that every game with a running shoe shares.

use serde::Deserialize;

use super::Illegal;
use crate::cards::ShoeRule;

/// A ruleset's `[shoe]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShoeSettings {
    decks: u8,
    refill_below: u32,
}

/// The `[options]` of a game with a running shoe.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShoeOptions {
    /// Refill before every round, so that the shoe cannot be counted.
    fresh_shoe: bool,
}

impl ShoeSettings {
    /// The rule that these settings come to under `options`.
    pub(super) fn rule(self, options: ShoeOptions) -> ShoeRule {
        ShoeRule {
            decks: self.decks,
            refill_below: if options.fresh_shoe { self.size() } else { self.refill_below },
        }
    }

    /// Checks that no round, which deals at most `most_dealt` cards, can empty the shoe.
    pub(super) fn validate(self, options: ShoeOptions, most_dealt: u32) -> Result<(), Illegal> {
        Illegal::unless((1..=8).contains(&self.decks), "`shoe.decks` must be 1 to 8")?;
        let size = self.size();
        Illegal::unless(
            self.refill_below <= size,
            format_args!("`shoe.refill_below` must be at most {size}, the size of a full shoe"),
        )?;
        let least = self.rule(options).refill_below;
        Illegal::unless(
            least >= most_dealt,
            format_args!(
                "a round could start with {least} cards and deal {most_dealt}: raise `shoe.refill_below` or `shoe.decks`"
            ),
        )
    }

    fn size(self) -> u32 {
        52 * u32::from(self.decks)
    }
}
