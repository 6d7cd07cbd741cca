//! Blackjack: up to seven seats on one running shoe, with insurance and five side bets.
//!
//! This file says what may be bet and chosen. `round` deals and plays at seats and `unlimited` for a crowd, `player`
//! holds one seat's hands, `hand` counts, and `pays` pays.

mod hand;
mod pays;
mod player;
mod round;
#[cfg(test)]
mod tests;
mod unlimited;

use std::fmt;

pub use hand::{Hand, Standing, Total, value};
pub use pays::EMPTY_SEAT;
use pays::Pays;
pub use round::Round;
use serde::Deserialize;
pub use unlimited::{Crowd, Unlimited};

use super::{
    Bet, BetNo, Chance, Felt, Game, Illegal, Limited, Offer, Price, Seat, Seating,
    shoe_settings::{ShoeOptions, ShoeSettings},
};
use crate::{
    api,
    cards::{Card, ShoeRule},
    money::{Amount, Currency},
};

const MOST_SEATS: usize = 7;

/// A blackjack ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blackjack {
    #[serde(default)]
    seats: u32,
    dealer_hits_soft_17: bool,
    double_after_split: bool,
    peek: Peek,
    surrender: Option<Surrender>,
    #[serde(default)]
    timeout: Timeout,
    #[serde(default)]
    behind: bool,
    shoe: ShoeSettings,
    pays: Pays,
    #[serde(default)]
    options: ShoeOptions,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Peek {
    Never,
    Ace,
    AceOrTen,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Surrender {
    Late,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
enum Timeout {
    #[default]
    #[serde(rename = "stand")]
    Stand,
    #[serde(rename = "hit-to-11")]
    HitToEleven,
}

/// A blackjack bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// The seat's hand against the dealer's.
    Main,
    /// The first two cards are a pair.
    PerfectPairs,
    /// The first two cards and the up card make a flush, a straight or trips.
    TwentyOnePlusThree,
    /// The first two cards and the up card make trips or a straight flush.
    TopThree,
    /// The first two cards and the up card count 19 to 21.
    LuckyLucky,
    /// The dealer busts.
    Buster,
    /// The dealer has a blackjack under an ace. Made only by [`Action::Insure`].
    Insurance,
    /// The first hand of a seat that need not be the bettor's.
    Behind,
}

/// A player's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Take a card.
    Hit,
    /// Take no more cards.
    Stand,
    /// Stake as much again, and take exactly one card.
    Double,
    /// Stake as much again, and play two cards of one value as two hands.
    Split,
    /// Stake half as much on [`Spot::Insurance`].
    Insure,
    /// Go without insurance.
    Decline,
    /// Give up the first two cards for half the stake, unless the dealer turns out to have a blackjack.
    Surrender,
}

impl Blackjack {
    /// Whether the dealer takes another card on `total`.
    #[inline]
    pub fn dealer_draws(&self, total: Total) -> bool {
        total.points() < 17 || (total.points() == 17 && total.is_soft() && self.dealer_hits_soft_17)
    }

    /// Whether the dealer looks for a blackjack under an up card of this [`value`].
    #[inline]
    pub fn peeks_under(&self, up: u8) -> bool {
        matches!((self.peek, up), (Peek::Ace, 1) | (Peek::AceOrTen, 1 | 10))
    }

    /// Whether the hands of a split may double. Split aces never have a choice.
    #[inline]
    pub fn doubles_after_split(&self) -> bool {
        self.double_after_split
    }

    /// Whether a hand may be given up as its first decision.
    #[inline]
    pub fn takes_surrender(&self) -> bool {
        self.surrender.is_some()
    }

    /// What a hand of `total` does when its time is up.
    pub fn default_on(&self, total: Total) -> Action {
        if self.timeout == Timeout::HitToEleven && total.points() <= 11 { Action::Hit } else { Action::Stand }
    }

    fn offers(&self, choice: Choice<'_>, felt: &Felt<Spot>) -> Vec<Offer<Self>> {
        Action::ALL
            .into_iter()
            .filter_map(|action| Some((action, self.price(choice, felt, action)?)))
            .collect()
    }

    /// The price of `action`, if it is legal.
    #[inline(always)]
    fn price(&self, (main, hand): Choice<'_>, felt: &Felt<Spot>, action: Action) -> Option<Price<Spot>> {
        let stake = felt.bet(main).stake;
        let Some(hand) = hand else {
            return match action {
                Action::Insure if premium(stake) > Amount::ZERO => {
                    Some(Price::NewBet(Spot::Insurance, premium(stake)))
                }
                Action::Decline => Some(Price::Free),
                _ => None,
            };
        };
        match (action, hand.cards()) {
            (Action::Hit | Action::Stand, _) => Some(Price::Free),
            (Action::Double, [_, _]) if !hand.is_split() || self.double_after_split => {
                Some(Price::Raise(main, stake))
            }
            (Action::Surrender, [_, _]) if self.takes_surrender() && !hand.is_split() => Some(Price::Free),
            (Action::Split, &[a, b]) if !hand.is_split() && value(a) == value(b) => {
                Some(Price::Raise(main, stake))
            }
            _ => None,
        }
    }

    /// A bound on the cards of one round. Before its last card a player's hand counts at most 20 and the
    /// dealer's 16, with aces as 1. So the most are dealt when every seat splits, the shoe's lowest cards
    /// fill those counts, and each hand then takes one more.
    fn most_dealt(&self) -> u32 {
        let hands = 2 * self.seats;
        let mut values: Vec<u32> = Card::all().map(|card| value(card).into()).collect();
        values.sort_unstable();
        let lowest_first = values
            .into_iter()
            .flat_map(|value| std::iter::repeat_n(value, self.shoe.rule(self.options).decks.into()));
        let fitting = lowest_first.scan(20 * hands + 16, |room, value| {
            *room = room.checked_sub(value)?;
            Some(())
        });
        fitting.count() as u32 + hands + 1
    }

    fn offered(&self) -> impl Iterator<Item = Spot> {
        let paid =
            Spot::BEFORE_THE_DEAL.into_iter().filter(|&spot| self.pays.top_win(spot, Amount::ZERO).is_some());
        paid.chain(self.behind.then_some(Spot::Behind))
    }
}

/// A waiting seat's main bet, and its hand in play unless it is asked about insurance.
type Choice<'a> = (BetNo, Option<&'a Hand>);

/// How long the players' common run is, if `outcome` is of a studio's unlimited game.
pub(crate) fn run_of(outcome: &api::Outcome) -> Option<u32> {
    if let Some(api::outcome::Game::Blackjack(shown)) = &outcome.game { shown.run } else { None }
}

/// Checks that a seat holds each spot once, with a main bet that is no smaller. Those who back it are left aside.
fn admit_beside_main(bets: &[Bet<Spot>]) -> Result<(), Illegal> {
    let main = bets.iter().find(|bet| bet.spot == Spot::Main);
    for (at, &Bet { spot, stake, currency, .. }) in
        bets.iter().enumerate().filter(|(_, bet)| bet.spot != Spot::Behind)
    {
        Illegal::unless(
            bets[..at].iter().all(|earlier| earlier.spot != spot),
            format_args!("a seat holds one bet on {spot}: cancel it to change its stake"),
        )?;
        let main = main.ok_or_else(|| Illegal(format!("{spot} needs a bet on main at the same seat")))?;
        if stake > main.stake {
            let (stake, main) = (currency.format(stake), currency.format(main.stake));
            return Err(Illegal(format!("{stake} on {spot} is more than the main bet of {main}")));
        }
    }
    Ok(())
}

/// What insurance costs on a main bet of `stake`.
#[inline]
fn premium(stake: Amount) -> Amount {
    stake.scaled(1, 2)
}

impl Game for Blackjack {
    const NAME: &'static str = "blackjack";
    const RULESETS: &'static [&'static str] = &[include_str!("blackjack.toml"), include_str!("behind.toml")];

    type Spot = Spot;
    type Action = Action;
    type Round = Round;

    fn validate(&self) -> Result<(), Illegal> {
        Illegal::unless(
            (1..=MOST_SEATS as u32).contains(&self.seats),
            format_args!("`seats` must be 1 to {MOST_SEATS}"),
        )?;
        self.shoe.validate(self.options, self.most_dealt())
    }

    fn seating(&self) -> Seating {
        Seating::Seats(self.seats)
    }

    fn shoe(&self) -> Option<ShoeRule> {
        Some(self.shoe.rule(self.options))
    }

    fn spots(&self) -> Vec<Spot> {
        self.offered().collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        self.offered().find(|spot| spot.name() == text).ok_or_else(|| {
            let names: Vec<&str> = self.offered().map(Spot::name).collect();
            Illegal(format!(
                "this ruleset's spots are {}; insurance is taken with the action insure",
                names.join(", ")
            ))
        })
    }

    fn limited(&self, spot: Spot) -> Limited {
        if matches!(spot, Spot::Main | Spot::Behind) { Limited::InTotal } else { Limited::AsSideBet }
    }

    fn backs(&self, spot: Spot) -> bool {
        spot == Spot::Behind
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        let top_win = |spot, stake| self.pays.top_win(spot, stake).unwrap_or_default();
        if spot == Spot::Behind {
            return top_win(spot, stake).max(stake);
        } else if spot != Spot::Main {
            return top_win(spot, stake);
        }
        // Insurance is bought without regard to limits, and wins only when the main bet does not.
        let most_stakes = if self.double_after_split { 4 } else { 2 };
        top_win(spot, stake).max(stake * most_stakes).max(top_win(Spot::Insurance, premium(stake)))
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        for &Bet { seat, .. } in bets {
            Illegal::unless(
                seat.0 < self.seats,
                format_args!("there is no seat {}: the seats are 0 to {}", seat.0, self.seats - 1),
            )?;
        }
        admit_beside_main(bets)
    }

    #[inline]
    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Round {
        let mut round = Round::empty();
        round.deal(self, felt, chance);
        round
    }

    #[inline]
    fn restart(&self, round: &mut Round, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        round.deal(self, felt, chance);
    }

    #[inline]
    fn waiting(&self, round: &Round, seats: &mut Vec<Seat>) {
        round.waiting(seats);
    }

    fn action(&self, text: &str) -> Result<Action, Illegal> {
        let known = || {
            Action::ALL.into_iter().filter(|&action| action != Action::Surrender || self.takes_surrender())
        };
        known().find(|action| action.name() == text).ok_or_else(|| {
            Illegal(format!(
                "blackjack's actions are {}",
                Vec::from_iter(known().map(Action::name)).join(", ")
            ))
        })
    }

    fn legal(&self, round: &Round, felt: &Felt<Spot>, seat: Seat) -> Vec<Offer<Self>> {
        self.offers((round.main_bet(seat), round.hand_in_play()), felt)
    }

    #[inline(always)]
    fn check(
        &self,
        round: &Round,
        felt: &Felt<Spot>,
        seat: Seat,
        &action: &Action,
    ) -> Result<Price<Spot>, Illegal> {
        self.price((round.main_bet(seat), round.hand_in_play()), felt, action)
            .ok_or_else(|| Illegal::not_among(&self.legal(round, felt, seat)))
    }

    fn on_timeout(&self, round: &Round, _: &Felt<Spot>, _: Seat, _: &mut impl Chance) -> Action {
        round.hand_in_play().map_or(Action::Decline, |hand| self.default_on(hand.total()))
    }

    #[inline]
    fn act(
        &self,
        round: &mut Round,
        felt: &mut Felt<Spot>,
        seat: Seat,
        action: Action,
        chance: &mut impl Chance,
    ) {
        round.act(self, felt, seat, action, chance);
    }

    fn view(&self, round: &Round, _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        api::outcome::Game::Blackjack(round.view())
    }
}

impl Spot {
    const BEFORE_THE_DEAL: [Self; 6] = [
        Self::Main,
        Self::PerfectPairs,
        Self::TwentyOnePlusThree,
        Self::TopThree,
        Self::LuckyLucky,
        Self::Buster,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::PerfectPairs => "perfect-pairs",
            Self::TwentyOnePlusThree => "21+3",
            Self::TopThree => "top-3",
            Self::LuckyLucky => "lucky-lucky",
            Self::Buster => "buster",
            Self::Insurance => "insurance",
            Self::Behind => "behind",
        }
    }
}

impl Action {
    const ALL: [Self; 7] =
        [Self::Hit, Self::Stand, Self::Double, Self::Split, Self::Surrender, Self::Insure, Self::Decline];

    fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Stand => "stand",
            Self::Double => "double",
            Self::Split => "split",
            Self::Insure => "insure",
            Self::Decline => "decline",
            Self::Surrender => "surrender",
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
