//! When to buy balls, and what follows from that. Money here is in multiples of the mean closed box.

use std::collections::BTreeMap;

use cutcard::{
    games::{
        Line,
        big_draw::{BOXES, BigDraw, PRIZES},
    },
    money::Amount,
};
use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::exact::{Chart, Ratio, figures::float, ratio};

/// A way to play: the states after the first draw and after each batch, by the number of open boxes.
#[derive(Clone)]
pub(super) struct Policy(Vec<Vec<State>>);

#[derive(Clone)]
struct State {
    /// What stopping here wins.
    multiplier: u32,
    /// The next batch, if it is on sale.
    batch: Option<Batch>,
    buys: bool,
    /// The chance of coming here.
    reached: Ratio,
}

#[derive(Clone)]
struct Batch {
    price: Ratio,
    /// The chance of each number of open boxes after it.
    leads_to: Vec<Ratio>,
}

/// One way through the draw to a win.
pub(super) struct Way {
    pub(super) chance: f64,
    /// For each batch bought: how many boxes were open, and its price.
    pub(super) purchases: Vec<(usize, f64)>,
    pub(super) multiplier: u32,
}

impl Policy {
    /// The player who stops after the first draw.
    pub(super) fn never_buying(game: &BigDraw) -> Self {
        let first_draw = opening(game.balls(), game.balls_after(0), 0);
        let state = |batches: usize, open: usize| {
            // Prices are in thousandths, rounded up. This is large enough to shed the least price of one unit.
            let mean_box = 1_000_000_u128;
            let price = game.price(batches, open, Amount(mean_box * (PRIZES - open) as u128));
            let batch = price.map(|price| {
                let out = game.balls_after(batches);
                let leads_to = opening(game.balls() - out, game.balls_after(batches + 1) - out, open);
                Batch { price: ratio(price.0 / 1000, mean_box / 1000), leads_to }
            });
            let reached = if batches == 0 { first_draw[open].clone() } else { Ratio::zero() };
            State { multiplier: game.multiplier(open), batch, buys: false, reached }
        };
        Self(
            (0..=game.batches())
                .map(|batches| (0..=BOXES).map(|open| state(batches, open)).collect())
                .collect(),
        )
    }

    /// The play with the highest return per total staked, when a stake buys boxes of `mean_box` stakes.
    ///
    /// This is Dinkelbach's method: play for the most of `wins - rtp * prices` at the best return so far, which
    /// gives a higher return until there is none.
    pub(super) fn best(game: &BigDraw, mean_box: &Ratio) -> Self {
        let rtp_of = |policy: &Self| policy.wins() * mean_box / (Ratio::one() + policy.prices() * mean_box);
        let mut policy = Self::never_buying(game);
        loop {
            let rtp = rtp_of(&policy);
            policy.choose(&rtp);
            if rtp_of(&policy) <= rtp {
                return policy;
            }
        }
    }

    /// Buys wherever that adds to `wins - weight * prices`, from the last batch back, and then follows the
    /// chances forward.
    fn choose(&mut self, weight: &Ratio) {
        let mut later: Vec<Ratio> = Vec::new();
        for states in self.0.iter_mut().rev() {
            let worth = |state: &mut State| {
                let stop = ratio(state.multiplier, 1);
                let buy = state.batch.as_ref().map(|Batch { price, leads_to }| {
                    leads_to.iter().zip(&later).map(|(chance, worth)| chance * worth).sum::<Ratio>()
                        - weight * price
                });
                let buy = buy.filter(|buy| *buy > stop);
                state.buys = buy.is_some();
                buy.unwrap_or(stop)
            };
            later = states.iter_mut().map(worth).collect();
        }
        for batches in 1..self.0.len() {
            for open in 0..=BOXES {
                let from = |state: &State| Some(&state.reached * &state.bought()?.leads_to[open]);
                self.0[batches][open].reached = self.0[batches - 1].iter().filter_map(from).sum();
            }
        }
    }

    pub(super) fn buys(&self, batches: usize, open: usize) -> bool {
        self.0[batches][open].buys
    }

    /// The mean win.
    pub(super) fn wins(&self) -> Ratio {
        let ends = self.0.iter().flatten().filter(|state| !state.buys);
        ends.map(|state| &state.reached * ratio(state.multiplier, 1)).sum()
    }

    /// The mean cost of balls.
    pub(super) fn prices(&self) -> Ratio {
        self.0.iter().flatten().filter_map(|state| Some(&state.reached * &state.bought()?.price)).sum()
    }

    /// The chance of each line that a ticket settles with. Its number is the multiplier.
    pub(super) fn endings(&self) -> BTreeMap<Line, Ratio> {
        let mut lines = BTreeMap::<_, Ratio>::new();
        for (_, open, state) in self.states().filter(|(.., state)| !state.buys && !state.reached.is_zero()) {
            let line = match state.multiplier {
                0 => Line::LOSE,
                times => Line::numbered(if open == BOXES { "all-opened" } else { "no-deal" }, times),
            };
            *lines.entry(line).or_default() += &state.reached;
        }
        lines
    }

    /// Every way to a win, unless there are more than can be followed.
    pub(super) fn ways(&self) -> Option<Vec<Way>> {
        const MOST_BATCHES: usize = 3;
        let first =
            self.0[0].iter().enumerate().map(|(open, state)| (open, float(&state.reached), Vec::new()));
        let (mut open_ways, mut ways) = (Vec::from_iter(first), Vec::new());
        while let Some((open, chance, mut purchases)) = open_ways.pop() {
            let state = &self.0[purchases.len()][open];
            match state.bought() {
                _ if chance == 0.0 => {}
                Some(_) if purchases.len() == MOST_BATCHES => return None,
                Some(Batch { price, leads_to }) => {
                    purchases.push((open, float(price)));
                    let next = |(open, share)| (open, chance * float(share), purchases.clone());
                    open_ways.extend(leads_to.iter().enumerate().map(next));
                }
                None if state.multiplier > 0 => {
                    ways.push(Way { chance, purchases, multiplier: state.multiplier })
                }
                None => {}
            }
        }
        Some(ways)
    }

    /// The mean square of `win - weight * prices`, given the mean square of the mean closed box for each number
    /// of open boxes. A later box has the present mean, so that is also the mean of their product.
    pub(super) fn mean_square(&self, weight: f64, closed_squared: impl Fn(usize) -> f64) -> f64 {
        // The mean multiple that is still to come, and the mean square of its amount.
        let mut later: Vec<(f64, f64)> = Vec::new();
        for states in self.0.iter().rev() {
            let moments = |(open, state): (usize, &State)| {
                let Some(Batch { price, leads_to }) = state.bought() else {
                    let times = f64::from(state.multiplier);
                    return (times, times * times * closed_squared(BOXES));
                };
                let (mean, square) = (leads_to.iter().map(float).zip(&later))
                    .fold((0.0, 0.0), |sums, (chance, next)| {
                        (sums.0 + chance * next.0, sums.1 + chance * next.1)
                    });
                let paid = -weight * float(price);
                (paid + mean, (paid * paid + 2.0 * paid * mean) * closed_squared(open) + square)
            };
            later = states.iter().enumerate().map(moments).collect();
        }
        self.0[0].iter().zip(later).map(|(state, (_, square))| float(&state.reached) * square).sum()
    }

    pub(super) fn chart(&self, game: &BigDraw) -> Chart {
        let cell = |state: &State| match state.multiplier {
            _ if state.buys => "buy".to_owned(),
            0 => "-".into(),
            times => format!("x{times}"),
        };
        let row = |(batches, states): (usize, &Vec<State>)| {
            [format!("{} balls", game.balls_after(batches))]
                .into_iter()
                .chain(states.iter().map(cell))
                .collect()
        };
        Chart {
            title: "Strategy for a ticket".into(),
            note: "Buy the next batch, or take a box times the multiplier shown. A dash is a ticket that has lost or is \
                   given up. The stated return needs these purchases, which can cost several times the ticket."
                .into(),
            columns: ["Boxes open".into()].into_iter().chain((0..=BOXES).map(|open| open.to_string())).collect(),
            rows: self.0.iter().enumerate().map(row).collect(),
        }
    }

    fn states(&self) -> impl Iterator<Item = (usize, usize, &State)> {
        (self.0.iter().enumerate()).flat_map(|(batches, states)| {
            states.iter().enumerate().map(move |(open, state)| (batches, open, state))
        })
    }
}

impl State {
    fn bought(&self) -> Option<&Batch> {
        self.batch.as_ref().filter(|_| self.buys)
    }
}

/// The chance of each number of open boxes once `drawn` of the `left` balls join those that opened `open`.
pub(super) fn opening(left: usize, drawn: usize, open: usize) -> Vec<Ratio> {
    let choose = |all: usize, chosen: usize| arrangements(all, chosen) / arrangements(chosen, chosen);
    let closed = BOXES - open;
    let chance = |after: usize| {
        let hits = after.checked_sub(open)?;
        let ways = choose(closed, hits) * choose(left.checked_sub(closed)?, drawn.checked_sub(hits)?);
        Some(ratio(ways, choose(left, drawn)))
    };
    (0..=BOXES).map(|after| chance(after).unwrap_or_default()).collect()
}

/// The ways to line up `chosen` of `all` things.
pub(super) fn arrangements(all: usize, chosen: usize) -> BigInt {
    if chosen > all { BigInt::zero() } else { (all - chosen + 1..=all).map(BigInt::from).product() }
}
