//! The chance that a ticket wins more than it cost with all its balls.
//!
//! Each price is a share of the boxes that were closed when it was paid. So on one way through the draw, each box has a
//! weight in the whole cost, by when it was opened. The prizes are dealt to those weights from the largest down, until the
//! small ones that are left can no longer tip the result.

use cutcard::games::big_draw::{BOXES, PRIZES};
use rayon::prelude::*;

use super::policy::Way;

/// The chance of a net gain on these `ways`, when the boxes hold these `prizes` in stakes.
pub(super) fn chance(ways: &[Way], prizes: &[f64]) -> f64 {
    let mut prizes = prizes.to_vec();
    prizes.sort_by(|a, b| b.total_cmp(a));
    let on = |Way { chance, purchases, multiplier }: &Way| {
        let (mut groups, mut weight, mut opened) = (Vec::new(), 0.0, 0);
        for &(open, price) in purchases {
            groups.push((weight, open - opened));
            (weight, opened) = (weight + price / (PRIZES - open) as f64, open);
        }
        groups.push((weight, BOXES - opened));
        let with_own = |own: usize| {
            let others = [&prizes[..own], &prizes[own + 1..]].concat();
            // Breaking even is no gain, whichever way the last digit falls.
            costs_less(&others, &mut groups, (f64::from(*multiplier) - weight) * prizes[own] - 1.0 - 1e-9)
        };
        chance * (0..PRIZES).map(with_own).sum::<f64>() / PRIZES as f64
    };
    ways.par_iter().map(on).collect::<Vec<_>>().iter().sum()
}

/// The chance that `prizes`, in falling order, cost less than `budget` once they are dealt to `groups`: rising weights,
/// each with its number of boxes.
fn costs_less(prizes: &[f64], groups: &mut [(f64, usize)], budget: f64) -> f64 {
    let (mut least, mut most, mut at) = (0.0, 0.0, 0);
    for &(weight, boxes) in groups.iter() {
        for _ in 0..boxes {
            (least, most, at) =
                (least + weight * prizes[at], most + weight * prizes[prizes.len() - 1 - at], at + 1);
        }
    }
    if most < budget || least >= budget {
        return f64::from(most < budget);
    }
    let mut chance = 0.0;
    for group in 0..groups.len() {
        let (weight, boxes) = groups[group];
        if boxes > 0 {
            groups[group].1 -= 1;
            chance += boxes as f64 * costs_less(&prizes[1..], groups, budget - weight * prizes[0]);
            groups[group].1 = boxes;
        }
    }
    chance / prizes.len() as f64
}
