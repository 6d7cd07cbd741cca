//! The Big Draw's ruleset, and the offers, prices and pays that follow from it. They are functions of
//! what a player can see, so that none can tell of a closed box, and an analyser can call them too.

use serde::Deserialize;

use crate::{
    games::{Illegal, Line, Payout, ruleset::exactly},
    money::{Amount, Odds},
};

/// The numbered boxes of a ticket. The player's own box is one more.
pub const BOXES: usize = 15;
/// The prizes of a ticket, one in each box.
pub const PRIZES: usize = BOXES + 1;
pub(super) const BOOST_BOXES: usize = 5;
pub(super) const MOST_BALLS: usize = 100;

/// A card's rows, columns and diagonals, with a bit for each cell, row by row.
const CARD_LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A ruleset of The Big Draw.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BigDraw {
    balls: u8,
    first_draw: u8,
    batch: u8,
    #[serde(deserialize_with = "exactly")]
    pub(super) prizes: [Odds; PRIZES],
    #[serde(deserialize_with = "exactly")]
    multipliers: [u32; BOXES + 1],
    #[serde(deserialize_with = "exactly")]
    boost_boxes: [u32; BOOST_BOXES],
    batch_prices: Vec<BatchPrices>,
    pub(super) mini_draw: MiniDraw,
}

#[derive(Debug, Deserialize)]
struct BatchPrices(#[serde(deserialize_with = "exactly")] [u32; BOXES]);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MiniDraw {
    pub(super) most_cards: u8,
    #[serde(deserialize_with = "exactly")]
    pub(super) returns: [Odds; 9],
}

impl BigDraw {
    /// How many balls the machine holds.
    pub fn balls(&self) -> usize {
        self.balls.into()
    }

    /// How many batches of balls can be bought.
    pub fn batches(&self) -> usize {
        self.batch_prices.len()
    }

    /// How many balls are out after the first draw and `batches` more.
    pub fn balls_after(&self, batches: usize) -> usize {
        usize::from(self.first_draw) + batches * usize::from(self.batch)
    }

    /// The prizes, in ticket prices.
    pub fn prize_multiples(&self) -> [Odds; PRIZES] {
        self.prizes
    }

    /// The prizes of a ticket that cost `stake`, before any boost.
    pub fn prizes(&self, stake: Amount) -> [Amount; PRIZES] {
        self.prizes.map(|prize| prize.of(stake))
    }

    /// What the boxes of a boost hold, in stakes of the boost.
    pub fn boost_boxes(&self) -> &[u32] {
        &self.boost_boxes
    }

    /// What a box's prize is multiplied by when `opened` boxes are open; 0 while they are too few to win.
    pub fn multiplier(&self, opened: usize) -> u32 {
        self.multipliers[opened]
    }

    /// What Deal pays when `opened` boxes are open and the rest, the player's own among them, hold
    /// `closed` in all: the mean closed box times the multiplier, rounded down.
    pub(crate) fn offer(&self, opened: usize, closed: Amount) -> Option<Amount> {
        let multiplier = self.multiplier(opened);
        (multiplier > 0 && opened < BOXES).then(|| closed.scaled(multiplier.into(), (PRIZES - opened) as u64))
    }

    /// The price of the next batch after `batches` of them, rounded up and never nothing. There is none
    /// after the last, with every box open, or when the balls to come cannot bring an offer.
    pub fn price(&self, batches: usize, opened: usize, closed: Amount) -> Option<Amount> {
        let &thousandths = self.batch_prices.get(batches)?.0.get(opened)?;
        let to_come = self.balls_after(self.batches()) - self.balls_after(batches);
        let price = (closed * thousandths).0.div_ceil(1000 * (PRIZES - opened) as u128);
        (self.multiplier(BOXES.min(opened + to_come)) > 0).then_some(Amount(price.max(1)))
    }

    /// What a Mini Draw card that cost `stake` comes to. `marked` has a bit for each of its nine cells
    /// that the first draw hit, row by row from the lowest bit.
    pub fn pay_card(&self, stake: Amount, marked: u16) -> Payout {
        let lines = lines(marked);
        match self.mini_draw.returns[lines as usize] {
            nothing if nothing == Odds::to_one(0) => Payout::LOST,
            times => Line::numbered("lines", lines).returning(times.of(stake)),
        }
    }

    pub(super) fn check_numbers(&self) -> Result<(), Illegal> {
        Illegal::unless(
            (BOXES..=MOST_BALLS).contains(&self.balls()),
            format_args!("`balls` must be {BOXES} to {MOST_BALLS}"),
        )?;
        Illegal::unless(
            self.first_draw > 0 && self.batch > 0,
            "`first_draw` and `batch` must be at least 1",
        )?;
        let drawn = self.balls_after(self.batches());
        Illegal::unless(
            drawn <= self.balls(),
            format_args!("`first_draw` and the batches come to {drawn} balls, but `balls` is {}", self.balls),
        )?;
        Illegal::unless(
            self.multipliers.is_sorted() && (1..=1000).contains(&self.multiplier(BOXES)),
            "`multipliers` must never fall, and must end between 1 and 1000",
        )?;
        Illegal::unless(
            self.boost_boxes.iter().all(|boost| (1..=10_000).contains(boost)),
            "`boost_boxes` must be 1 to 10000",
        )?;
        Illegal::unless(
            self.batch_prices.iter().flat_map(|row| row.0).all(|price| price <= 1_000_000),
            "`batch_prices` must be at most 1000000",
        )
    }
}

/// How many of a card's lines are complete.
pub(super) fn lines(marked: u16) -> u32 {
    CARD_LINES.iter().filter(|&&line| marked & line == line).count() as u32
}
