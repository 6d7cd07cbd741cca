//! How the dealer's hand ends, once the player's cards are out of the shoe.
//!
//! The hole card is as likely to be any unseen card whenever it is dealt, so it is drawn last here. The
//! dealer's possible hands are listed once, as sets with the number of orders in which each can come. Each
//! then costs one multiplication for any shoe, which is where the analyser spends its time. So several shoes
//! are worked out side by side, each by the same operations in the same order as if it were alone.

use std::array;

use cutcard::games::blackjack::{Blackjack, Standing, Total};
use foldhash::HashMap;

use super::cards::{Cards, VALUES};

/// How the dealer can end.
pub(super) const ENDS: [Standing; 7] = {
    use Standing::*;
    [Points(17), Points(18), Points(19), Points(20), Points(21), Blackjack, Bust]
};
/// Places in [`ENDS`].
pub(super) const BLACKJACK: usize = 5;
const BUST: usize = 6;

/// The chance of each of [`ENDS`].
pub(super) type Chances = [f64; ENDS.len()];

/// How many shoes are worked out side by side.
const LANES: usize = 8;

/// A number for each of those shoes, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([f64; LANES]);

/// The dealer with one up card.
pub(super) struct Dealer {
    /// The shoe without the up card.
    pub(super) shoe: Cards,
    /// Whether a blackjack ends the round before anyone plays.
    pub(super) peeks: bool,
    up: u8,
    /// The sets of cards on which the dealer draws, each after the one that it grows from.
    drawing: Vec<Draw>,
    /// The sets on which the dealer stands, by their end. What is left over is a bust.
    standing: [Vec<Stand>; BUST],
    /// The different last cards of all these.
    steps: Vec<Step>,
    studied: HashMap<Cards, Chances>,
}

/// A card of `value` that follows `size` others, `alike` of which have its value.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    value: u8,
    alike: u8,
    size: u8,
}

/// A set that is the drawing set `from` and one `step` more.
#[derive(Clone, Copy)]
struct Draw {
    from: u16,
    step: u16,
}

struct Stand {
    draw: Draw,
    orders: f64,
}

impl Dealer {
    /// The dealer who has dealt `up` from `shoe`.
    pub(super) fn showing(game: &Blackjack, shoe: Cards, up: u8) -> Self {
        let (mut drawing, mut standing, mut steps) =
            (Vec::new(), <[Vec<Stand>; BUST]>::default(), Vec::new());
        let mut sets = vec![(Cards::default(), Total::default().plus(up), 1.0)];
        let mut places: HashMap<Cards, usize> = HashMap::default();
        let mut at = 0;
        while let Some(&(before, total, orders)) = sets.get(at) {
            for value in VALUES.into_iter().filter(|&value| total.plus(value).points() <= 21) {
                let (cards, total) = (before + Cards::one(value), total.plus(value));
                // The dealer's other orders of one set go through sets of the same sizes, so any will do.
                let mut draw = || {
                    let step = Step { value, alike: before.count(value), size: before.len() as u8 };
                    let place = steps.iter().position(|&known| known == step).unwrap_or_else(|| {
                        steps.push(step);
                        steps.len() - 1
                    });
                    Draw { from: at as u16, step: place as u16 }
                };
                if game.dealer_draws(total) {
                    let place = *places.entry(cards).or_insert_with(|| {
                        drawing.push(draw());
                        sets.push((cards, total, 0.0));
                        sets.len() - 1
                    });
                    sets[place].2 += orders;
                } else {
                    let end = if at == 0 && total.points() == 21 {
                        BLACKJACK
                    } else {
                        usize::from(total.points() - 17)
                    };
                    let place = *places.entry(cards).or_insert_with(|| {
                        standing[end].push(Stand { draw: draw(), orders: 0.0 });
                        standing[end].len() - 1
                    });
                    standing[end][place].orders += orders;
                }
            }
            at += 1;
        }
        let (shoe, peeks) = (shoe - Cards::one(up), game.peeks_under(up));
        Self { shoe, peeks, up, drawing, standing, steps, studied: HashMap::default() }
    }

    /// Works out how the dealer ends when the player has been dealt each of `outs`, and remembers it.
    pub(super) fn study(&mut self, outs: impl IntoIterator<Item = Cards>) {
        let new: Vec<Cards> = outs.into_iter().filter(|out| !self.studied.contains_key(out)).collect();
        let ends = self.chances_of_each(&new);
        self.studied.extend(new.into_iter().zip(ends));
    }

    /// How the dealer ends when the player has been dealt each of `outs`.
    pub(super) fn chances_of_each(&self, outs: &[Cards]) -> Vec<Chances> {
        let mut steps = vec![Lanes::default(); self.steps.len()];
        let mut sets = vec![Lanes([1.0; LANES]); 1 + self.drawing.len()];
        let mut ends = Vec::with_capacity(outs.len());
        for outs in outs.chunks(LANES) {
            let shoes = array::from_fn(|lane| outs.get(lane).map_or(self.shoe, |&out| self.shoe - out));
            self.weigh_steps(shoes, &mut steps);
            ends.extend(&self.weigh_sets(&steps, &mut sets)[..outs.len()]);
        }
        ends
    }

    /// How the dealer ends when the player has been dealt `out`, which was [studied](Self::study).
    #[inline]
    pub(super) fn chances(&self, out: Cards) -> &Chances {
        &self.studied[&out]
    }

    /// The same for a player who has finished with that `standing`. To a bust only a blackjack can matter, and the rest
    /// counts as a bust.
    pub(super) fn chances_against(&self, standing: Standing, out: Cards) -> Chances {
        if standing != Standing::Bust {
            return *self.chances(out);
        }
        let mut ends = [0.0; ENDS.len()];
        if self.peeks {
            ends[BLACKJACK] = (self.shoe - out).chance_of(11 - self.up);
        }
        ends[BUST] = 1.0 - ends[BLACKJACK];
        ends
    }

    /// Fills `steps` with the chance of each step in each of `shoes`. It is negative for a step that wants
    /// more cards than the shoe has, but such a step only follows a set whose chance is 0.
    fn weigh_steps(&self, shoes: [Cards; LANES], steps: &mut [Lanes]) {
        let cards = Lanes(shoes.map(|shoe| f64::from(shoe.len())));
        let mut counts = [Lanes::default(); VALUES.len()];
        for (lane, shoe) in shoes.into_iter().enumerate() {
            for (count, value) in counts.iter_mut().zip(VALUES) {
                count.0[lane] = shoe.count(value).into();
            }
        }
        for (chance, step) in steps.iter_mut().zip(&self.steps) {
            let (count, alike, size) =
                (&counts[usize::from(step.value) - 1], f64::from(step.alike), f64::from(step.size));
            for lane in 0..LANES {
                chance.0[lane] = (count.0[lane] - alike) / (cards.0[lane] - size).max(1.0);
            }
        }
    }

    /// How the dealer ends in each shoe. `sets` is room for the chance of each drawing set in one order.
    fn weigh_sets(&self, steps: &[Lanes], sets: &mut [Lanes]) -> [Chances; LANES] {
        for (at, draw) in self.drawing.iter().enumerate() {
            sets[at + 1] = draw.chance(sets, steps);
        }
        let mut sums = [Lanes::default(); ENDS.len()];
        for (sum, stands) in sums.iter_mut().zip(&self.standing) {
            *sum = chance_of_any(stands, sets, steps);
        }
        array::from_fn(|lane| {
            let mut ends: Chances = sums.map(|sum| sum.0[lane]);
            ends[BUST] = 1.0 - ends.iter().sum::<f64>();
            ends
        })
    }
}

/// The chance that the dealer stands on one of `stands`, in any order. Inlined, it would lose its vectors.
#[inline(never)]
fn chance_of_any(stands: &[Stand], sets: &[Lanes], steps: &[Lanes]) -> Lanes {
    let mut sum = Lanes::default();
    for stand in stands {
        let chance = stand.draw.chance(sets, steps);
        for lane in 0..LANES {
            sum.0[lane] += stand.orders * chance.0[lane];
        }
    }
    sum
}

impl Draw {
    /// The chance of this set in one order.
    #[inline(always)]
    fn chance(self, sets: &[Lanes], steps: &[Lanes]) -> Lanes {
        let (mut chance, step) = (sets[usize::from(self.from)], &steps[usize::from(self.step)]);
        for lane in 0..LANES {
            chance.0[lane] *= step.0[lane];
        }
        chance
    }
}
