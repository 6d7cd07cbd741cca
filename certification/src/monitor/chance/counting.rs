//! Finds the blackjack players whose stakes follow the Hi-Lo true count of the shoe.
//!
//! Counts and stakes both drift, and two things that drift often seem related. So the evidence is in their changes
//! from one round to the next, which chance does not relate.

use std::collections::BTreeMap;

use cutcard::cards::{Card, Shoe};
use foldhash::HashMap;
use serde::Serialize;

use crate::players::Placed;

const FEWEST_ROUNDS: u64 = 30;
/// Raising after a loss follows the count a little, since low cards lose and raise the count.
const LEAST_CORRELATION: f64 = 0.3;

/// A player whose stakes follow the count.
#[derive(Debug, Serialize)]
pub(crate) struct Counter {
    pub(crate) operator: String,
    pub(crate) player: String,
    pub(crate) currency: String,
    pub(crate) rounds: u64,
    /// Of the true count with the logarithm of the stake.
    pub(crate) correlation: f64,
}

/// By operator, player and currency.
#[derive(Default)]
pub(crate) struct Counting(HashMap<[String; 3], Habit>);

#[derive(Default)]
struct Habit {
    last: Option<[f64; 2]>,
    levels: Pairs,
    changes: Pairs,
}

/// The sums that a correlation needs.
#[derive(Default)]
struct Pairs {
    count: u64,
    means: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Counting {
    pub(crate) fn add_round<'a>(&mut self, shoe: &Shoe, bets: impl Iterator<Item = &'a Placed>) {
        let mut stakes = BTreeMap::<_, f64>::new();
        for Placed { operator, player, bet, .. } in bets {
            *stakes.entry([operator, player, bet.currency.code()]).or_default() += bet.stake.0 as f64;
        }
        let count = true_count(shoe);
        for (player, stake) in stakes {
            let (habit, now) = (self.0.entry(player.map(String::from)).or_default(), [count, stake.ln()]);
            habit.levels.add(now);
            if let Some(last) = habit.last.replace(now) {
                habit.changes.add([now[0] - last[0], now[1] - last[1]]);
            }
        }
    }

    /// Any player is flagged by chance with about `risk`.
    pub(crate) fn flag(self, risk: f64) -> Vec<Counter> {
        let least_z = (2.0 * (self.0.len() as f64 / risk).ln()).sqrt();
        let flag = |([operator, player, currency], Habit { levels, changes, .. }): ([String; 3], Habit)| {
            let (rounds, correlation) = (levels.count, levels.correlation());
            let z = changes.correlation() * (changes.count as f64).sqrt();
            let follows = rounds >= FEWEST_ROUNDS && correlation >= LEAST_CORRELATION && z >= least_z;
            follows.then_some(Counter { operator, player, currency, rounds, correlation })
        };
        let mut counters: Vec<Counter> = self.0.into_iter().filter_map(flag).collect();
        counters.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
        counters
    }
}

impl Pairs {
    fn add(&mut self, pair: [f64; 2]) {
        self.count += 1;
        let before = [0, 1].map(|at| pair[at] - self.means[at]);
        for at in [0, 1] {
            self.means[at] += before[at] / self.count as f64;
            self.squares[at] += before[at] * (pair[at] - self.means[at]);
        }
        self.products += before[0] * (pair[1] - self.means[1]);
    }

    /// Not a number if either never changed.
    fn correlation(&self) -> f64 {
        self.products / (self.squares[0] * self.squares[1]).sqrt()
    }
}

/// The tens and aces that are left, less the twos to sixes, for each deck that is left.
fn true_count(shoe: &Shoe) -> f64 {
    let worth = |(card, left): (Card, u8)| match card.rank().ace_low() {
        2..=6 => -f64::from(left - b'0'),
        7..=9 => 0.0,
        _ => f64::from(left - b'0'),
    };
    Card::all().zip(shoe.to_string().bytes()).map(worth).sum::<f64>() * 52.0 / f64::from(shoe.left())
}
