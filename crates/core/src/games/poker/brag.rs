//! 3 Card Brag: three cards each, the dealer's all face down. A good hand earns a bonus on the ante
//! whenever it is played, even if it loses.

use std::fmt;

use serde::Deserialize;

use super::{
    Action, Deal, Layout, Showdown, Variant,
    pays::{Lowest, Paytable},
    variant::rank_of,
};
use crate::{
    api,
    cards::{BragClass, BragRank, HandClass, HandRank, PokerClass, PokerRank},
    games::{Illegal, Line, Payout},
    money::Amount,
};

/// The name of a showdown's line, and its names with the ante bonus of each class.
macro_rules! lines {
    ($showdown:literal) => {
        lines!($showdown: "high-card" "pair" "flush" "run" "running-flush" "prial")
    };
    ($showdown:literal: $($class:literal)*) => {
        ($showdown, [$(concat!($showdown, "+", $class)),*])
    };
}

/// A 3 Card Brag ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brag {
    raise: u8,
    dealer_qualifies: Lowest<BragRank>,
    ante_bonus: Paytable<BragClass>,
    pair_plus: Paytable<BragClass>,
    poker_plus: Paytable<PokerClass>,
}

/// A side bet. Both survive a fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BragSide {
    /// On the player's three cards.
    PairPlus,
    /// On the best poker hand among the player's cards and the dealer's.
    PokerPlus,
}

impl Variant for Brag {
    const NAME: &'static str = "three-card-brag";
    const RULESET: &'static str = include_str!("brag.toml");
    const LAYOUT: Layout = Layout { hand: 3, board: 0, dealer_up: 0, board_up: 0 };
    const RAISE: Action = Action::Play;
    const SIDES: &'static [BragSide] = &[BragSide::PairPlus, BragSide::PokerPlus];

    type Rank = BragRank;
    type Side = BragSide;

    fn validate(&self) -> Result<(), Illegal> {
        Ok(())
    }

    fn raise(&self) -> u32 {
        self.raise.into()
    }

    fn qualifying(&self) -> BragRank {
        self.dealer_qualifies.0
    }

    fn pay_ante(&self, ante: Amount, class: BragClass, showdown: Showdown) -> Payout {
        let stakes = ante + ante * self.raise();
        let ((plain, with_bonus), returned) = match showdown {
            Showdown::Unqualified => (lines!("unqualified"), stakes + ante),
            Showdown::Won => (lines!("win"), stakes + stakes),
            Showdown::Tied => (lines!("push"), stakes),
            Showdown::Lost => (lines!("lose"), Amount::ZERO),
        };
        let line = if self.ante_bonus.lists(class) { with_bonus[class.index()] } else { plain };
        Line::named(line).returning(returned + self.ante_bonus.winnings(class, ante))
    }

    fn pay_side(&self, side: BragSide, stake: Amount, deal: &Deal, _raised: bool) -> Payout {
        match side {
            BragSide::PairPlus => self.pair_plus.pay(rank_of::<BragRank>(&deal.player, &[]).class(), stake),
            BragSide::PokerPlus => {
                self.poker_plus.pay(rank_of::<PokerRank>(&deal.player, &deal.dealer).class(), stake)
            }
        }
    }

    fn most_won_on(&self, side: BragSide, stake: Amount) -> Amount {
        match side {
            BragSide::PairPlus => self.pair_plus.most_won(stake),
            BragSide::PokerPlus => self.poker_plus.most_won(stake),
        }
    }

    fn outcome(view: api::PokerOutcome) -> api::outcome::Game {
        api::outcome::Game::ThreeCardBrag(view)
    }
}

impl fmt::Display for BragSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PairPlus => "pair-plus",
            Self::PokerPlus => "poker-plus",
        })
    }
}
