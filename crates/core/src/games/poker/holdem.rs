//! Casino Hold'em: two cards each and a board of five, decided on the flop. The ante pays by the hand.

use std::fmt;

use serde::Deserialize;

use super::{
    Action, Deal, FOLDED, Layout, Showdown, Variant,
    pays::{Lowest, Paytable},
    variant::rank_of,
};
use crate::{
    api,
    cards::{HandClass, HandRank, PokerClass, PokerRank},
    games::{Illegal, Line, Payout},
    money::Amount,
};

/// The ante's lines against a dealer who does not qualify, by the player's class.
const UNQUALIFIED: [&str; PokerClass::ALL.len()] = [
    "unqualified+high-card",
    "unqualified+pair",
    "unqualified+two-pair",
    "unqualified+three-of-a-kind",
    "unqualified+straight",
    "unqualified+flush",
    "unqualified+full-house",
    "unqualified+four-of-a-kind",
    "unqualified+straight-flush",
    "unqualified+royal-flush",
];

/// A Casino Hold'em ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holdem {
    raise: u8,
    dealer_qualifies: Lowest<PokerRank>,
    bonus_from: Lowest<PokerRank>,
    ante: Paytable<PokerClass>,
    bonus: Paytable<PokerClass>,
}

/// The side bet on the player's two cards and the flop. A fold forfeits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus;

impl Variant for Holdem {
    const NAME: &'static str = "casino-holdem";
    const RULESET: &'static str = include_str!("holdem.toml");
    const LAYOUT: Layout = Layout { hand: 2, board: 5, dealer_up: 0, board_up: 3 };
    const RAISE: Action = Action::Call;
    const SIDES: &'static [Bonus] = &[Bonus];

    type Rank = PokerRank;
    type Side = Bonus;

    fn validate(&self) -> Result<(), Illegal> {
        self.ante.check_whole("ante")?;
        let from = self.bonus_from.0.class();
        Illegal::unless(
            PokerClass::ALL.iter().all(|&class| self.bonus.lists(class) == (class >= from)),
            format_args!(
                "`bonus_from` is a {0}, so `bonus` must list the hands down to {0} exactly",
                from.name()
            ),
        )
    }

    fn raise(&self) -> u32 {
        self.raise.into()
    }

    fn qualifying(&self) -> PokerRank {
        self.dealer_qualifies.0
    }

    fn pay_ante(&self, ante: Amount, class: PokerClass, showdown: Showdown) -> Payout {
        let call = ante * self.raise();
        let (stakes, on_ante) = (ante + call, self.ante.winnings(class, ante));
        match showdown {
            Showdown::Unqualified => Line::named(UNQUALIFIED[class.index()]).returning(stakes + on_ante),
            Showdown::Won => Line::named(class.name()).returning(stakes + on_ante + call),
            Showdown::Tied => Line::PUSH.returning(stakes),
            Showdown::Lost => Payout::LOST,
        }
    }

    fn pay_side(&self, _: Bonus, stake: Amount, deal: &Deal, raised: bool) -> Payout {
        match rank_of::<PokerRank>(&deal.player, &deal.board[..Self::LAYOUT.board_up]) {
            rank if rank < self.bonus_from.0 => Payout::LOST,
            rank if raised => self.bonus.pay(rank.class(), stake),
            _ => FOLDED,
        }
    }

    fn most_won_on(&self, _: Bonus, stake: Amount) -> Amount {
        self.bonus.most_won(stake)
    }

    fn outcome(view: api::PokerOutcome) -> api::outcome::Game {
        api::outcome::Game::CasinoHoldem(view)
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bonus")
    }
}
