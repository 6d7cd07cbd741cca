//! Deal or No Deal The Big Draw: balls open the boxes of each player's ticket, and the player takes the
//! banker's offer, opens a box, or buys more balls.
//!
//! This file says what may be bought and chosen. `terms` holds the numbers, `round` the table's balls
//! and turns, and `ticket` one player's boxes.

mod round;
mod terms;
#[cfg(test)]
mod tests;
mod ticket;

use std::{array, fmt};

pub use round::Round;
use rust_decimal::Decimal;
use terms::{BOOST_BOXES, MOST_BALLS};
pub use terms::{BOXES, BigDraw, PRIZES};
pub use ticket::Ticket;

use super::{Bet, Chance, Faces, Felt, Game, Illegal, Limited, Offer, Price, Seat, game::plain_number};
use crate::{
    api,
    money::{Amount, Currency, Odds},
};

/// A bet of The Big Draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// The main game. Balls that are bought add to its stake.
    Ticket,
    /// One card of the side game.
    MiniDraw,
    /// An addition to one of the ticket's prizes.
    Boost(Boost),
}

/// The prize that a boost adds to and the box that was picked for it, each from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boost {
    prize: u8,
    picked: u8,
}

/// A player's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Pay for the next batch of balls. Any offer lapses.
    Buy,
    /// Give up a ticket that has no offer.
    Stop,
    /// Take the offer.
    Deal,
    /// Take the player's own box.
    NoDeal,
    /// After the last batch, take this closed box, 1 to 15.
    Swap(u8),
}

impl BigDraw {
    /// The different numbers of a ticket or a card.
    fn sell_numbers<const N: usize>(&self, chance: &mut impl Chance) -> [u8; N] {
        let mut numbers = [1; MOST_BALLS];
        array::from_fn(|_| chance.take(&mut numbers[..self.balls()], Faces::From(1)) as u8 + 1)
    }

    /// Shuffles the boost boxes, and returns what the picked one holds.
    fn sell_boost(&self, boost: Boost, chance: &mut impl Chance) -> u32 {
        let order: [u8; BOOST_BOXES] = shuffle(chance, Faces::Values(self.boost_boxes()));
        self.boost_boxes()[usize::from(order[usize::from(boost.picked) - 1])]
    }

    /// Which prize goes into each of the boxes 1 to 15, and then into the player's own.
    fn shuffle_prizes(&self, chance: &mut impl Chance) -> [u8; PRIZES] {
        let spell = |prize: usize| {
            let (numerator, denominator) = self.prizes[prize].fraction();
            (Decimal::from(numerator) / Decimal::from(denominator)).normalize().to_string()
        };
        shuffle(chance, Faces::Spelled(&spell))
    }
}

fn shuffle<const N: usize>(chance: &mut impl Chance, faces: Faces<'_>) -> [u8; N] {
    let mut urn = [1; N];
    array::from_fn(|_| chance.take(&mut urn, faces) as u8)
}

/// Reads a plainly written number from 1 to `most`.
fn numbered(text: &str, most: usize) -> Option<u8> {
    plain_number(text).filter(|&number| usize::from(number) <= most)
}

impl Game for BigDraw {
    const NAME: &'static str = "big-draw";
    const RULESETS: &'static [&'static str] = &[include_str!("big-draw.toml")];

    type Spot = Spot;
    type Action = Action;
    type Round = Round;

    fn validate(&self) -> Result<(), Illegal> {
        self.check_numbers()
    }

    fn spots(&self) -> Vec<Spot> {
        let boosts = (1..=PRIZES as u8).flat_map(|prize| {
            (1..=BOOST_BOXES as u8).map(move |picked| Spot::Boost(Boost { prize, picked }))
        });
        [Spot::Ticket, Spot::MiniDraw].into_iter().chain(boosts).collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        let boost = || {
            let (prize, picked) = text.strip_prefix("boost:")?.split_once(':')?;
            Some(Spot::Boost(Boost {
                prize: numbered(prize, PRIZES)?,
                picked: numbered(picked, BOOST_BOXES)?,
            }))
        };
        match text {
            "ticket" => Ok(Spot::Ticket),
            "mini-draw" => Ok(Spot::MiniDraw),
            _ => boost().ok_or_else(|| {
                Illegal("The Big Draw's spots are ticket, mini-draw and boost:<prize 1-16>:<box 1-5>".into())
            }),
        }
    }

    fn limited(&self, _: Spot) -> Limited {
        Limited::PerBet
    }

    /// A boost answers for all that it can add to its ticket's win.
    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        let most =
            |multiples: &[Odds]| multiples.iter().map(|times| times.of(stake)).max().unwrap_or_default();
        match spot {
            Spot::Ticket => most(&self.prizes) * self.multiplier(BOXES),
            Spot::MiniDraw => most(&self.mini_draw.returns),
            Spot::Boost(_) => {
                stake * self.boost_boxes().iter().copied().fold(0, u32::max) * self.multiplier(BOXES)
            }
        }
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        let on = |spot: Spot| bets.iter().filter(move |bet| bet.spot == spot);
        let Some(ticket) = on(Spot::Ticket).next() else {
            return Illegal::unless(bets.is_empty(), "boosts and Mini Draw cards need a ticket");
        };
        Illegal::unless(on(Spot::Ticket).count() == 1, "a player holds one ticket in a round")?;
        let most = self.mini_draw.most_cards;
        Illegal::unless(
            on(Spot::MiniDraw).count() <= most.into(),
            format_args!("a player holds at most {most} Mini Draw cards in a round"),
        )?;
        Illegal::unless(
            on(Spot::MiniDraw).all(|card| card.stake == ticket.stake),
            format_args!(
                "a Mini Draw card costs as much as the ticket, {}",
                ticket.currency.format(ticket.stake)
            ),
        )
    }

    fn sells(&self) -> bool {
        true
    }

    fn sale(&self, bet: &Bet<Spot>, chance: &mut impl Chance) -> Option<api::outcome::Game> {
        let mut sale = api::BigDrawSale::default();
        match bet.spot {
            Spot::Ticket => sale.numbers = self.sell_numbers::<BOXES>(chance).map(u32::from).to_vec(),
            Spot::MiniDraw => sale.numbers = self.sell_numbers::<9>(chance).map(u32::from).to_vec(),
            Spot::Boost(boost) => {
                sale.boost_multiplier = self.sell_boost(boost, chance);
                sale.boost = bet.currency.format(bet.stake * sale.boost_multiplier);
            }
        }
        Some(api::outcome::Game::BigDrawSale(sale))
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Round {
        Round::draw(self, felt, chance)
    }

    fn waiting(&self, round: &Round, seats: &mut Vec<Seat>) {
        round.waiting(seats);
    }

    fn action(&self, text: &str) -> Result<Action, Illegal> {
        match text {
            "buy" => Ok(Action::Buy),
            "stop" => Ok(Action::Stop),
            "deal" => Ok(Action::Deal),
            "no-deal" => Ok(Action::NoDeal),
            _ => text
                .strip_prefix("swap:")
                .and_then(|number| numbered(number, BOXES))
                .map(Action::Swap)
                .ok_or_else(|| {
                    Illegal("The Big Draw's actions are buy, stop, deal, no-deal and swap:<box 1-15>".into())
                }),
        }
    }

    fn legal(&self, round: &Round, _: &Felt<Spot>, seat: Seat) -> Vec<Offer<Self>> {
        let Some(ticket) = round.ticket(seat) else { return Vec::new() };
        let (opened, closed) = (ticket.opened(), ticket.closed());
        let price = self.price(round.batches(), opened, closed);
        let mut offers = Vec::from_iter(price.map(|price| (Action::Buy, Price::Raise(ticket.bet, price))));
        if self.offer(opened, closed).is_none() {
            offers.push((Action::Stop, Price::Free));
            return offers;
        }
        offers.extend([(Action::Deal, Price::Free), (Action::NoDeal, Price::Free)]);
        if round.batches() == self.batches() {
            let closed_boxes = (1..=BOXES as u8).filter(|&number| ticket.has_closed(number));
            offers.extend(closed_boxes.map(|number| (Action::Swap(number), Price::Free)));
        }
        offers
    }

    fn on_timeout(&self, round: &Round, _: &Felt<Spot>, seat: Seat, _: &mut impl Chance) -> Action {
        let offer = round.ticket(seat).and_then(|ticket| self.offer(ticket.opened(), ticket.closed()));
        if offer.is_some() { Action::NoDeal } else { Action::Stop }
    }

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

    fn view(&self, round: &Round, felt: &Felt<Spot>, viewer: Option<Seat>) -> api::outcome::Game {
        api::outcome::Game::BigDraw(round.view(self, felt, viewer))
    }
}

impl Boost {
    /// The prize's index in the ruleset.
    fn prize(self) -> usize {
        usize::from(self.prize) - 1
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ticket => f.write_str("ticket"),
            Self::MiniDraw => f.write_str("mini-draw"),
            Self::Boost(Boost { prize, picked }) => write!(f, "boost:{prize}:{picked}"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Buy => f.write_str("buy"),
            Self::Stop => f.write_str("stop"),
            Self::Deal => f.write_str("deal"),
            Self::NoDeal => f.write_str("no-deal"),
            Self::Swap(number) => write!(f, "swap:{number}"),
        }
    }
}
