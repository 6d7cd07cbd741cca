//! Casino Stud: five cards each, with the dealer's first face up. The call pays by the hand.

use std::fmt;

use serde::Deserialize;

use super::{
    Action, Deal, Layout, Showdown, Variant,
    pays::{Lowest, Paytable},
    variant::rank_of,
};
use crate::{
    api,
    cards::{HandClass, HandRank, PokerClass, PokerRank},
    games::{Illegal, Line, Payout},
    money::Amount,
};

/// A Casino Stud ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stud {
    raise: u8,
    dealer_qualifies: Lowest<PokerRank>,
    call: Paytable<PokerClass>,
    five_plus_one: Paytable<PokerClass>,
}

/// The side bet on the player's five cards and the dealer's first. It survives a fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FivePlusOne;

impl Variant for Stud {
    const NAME: &'static str = "casino-stud";
    const RULESET: &'static str = include_str!("stud.toml");
    const LAYOUT: Layout = Layout { hand: 5, board: 0, dealer_up: 1, board_up: 0 };
    const RAISE: Action = Action::Call;
    const SIDES: &'static [FivePlusOne] = &[FivePlusOne];

    type Rank = PokerRank;
    type Side = FivePlusOne;

    fn validate(&self) -> Result<(), Illegal> {
        self.call.check_whole("call")
    }

    fn raise(&self) -> u32 {
        self.raise.into()
    }

    fn qualifying(&self) -> PokerRank {
        self.dealer_qualifies.0
    }

    fn pay_ante(&self, ante: Amount, class: PokerClass, showdown: Showdown) -> Payout {
        let call = ante * self.raise();
        let stakes = ante + call;
        match showdown {
            Showdown::Unqualified => Line::named("unqualified").returning(stakes + ante),
            Showdown::Won => {
                Line::named(class.name()).returning(stakes + ante + self.call.winnings(class, call))
            }
            Showdown::Tied => Line::PUSH.returning(stakes),
            Showdown::Lost => Payout::LOST,
        }
    }

    fn pay_side(&self, _: FivePlusOne, stake: Amount, deal: &Deal, _raised: bool) -> Payout {
        self.five_plus_one.pay(rank_of::<PokerRank>(&deal.player, &deal.dealer[..1]).class(), stake)
    }

    fn most_won_on(&self, _: FivePlusOne, stake: Amount) -> Amount {
        self.five_plus_one.most_won(stake)
    }

    fn outcome(view: api::PokerOutcome) -> api::outcome::Game {
        api::outcome::Game::CasinoStud(view)
    }
}

impl fmt::Display for FivePlusOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("5+1")
    }
}
