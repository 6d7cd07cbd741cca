//! Tests 13 to 15: the walk that goes up at each one and down at each zero.

use super::bits::{Bits, require};
use super::classes::chi_square;
use crate::finding::{Finding, Measure, Shortfall};
use crate::tails::normal_below;

/// The furthest state from zero that an excursion test looks at.
const FURTHEST: i64 = 9;

/// Walks the stream, showing `visit` each height. A word of steps is passed over unseen if `matters`
/// says that nothing between its lowest and highest possible heights does. Returns the last height.
fn walk<S>(
    bits: &Bits,
    state: &mut S,
    matters: impl Fn(&S, i64, i64) -> bool,
    visit: impl Fn(&mut S, i64),
) -> i64 {
    let mut height = 0;
    for (piece, width) in bits.pieces(0, bits.len()) {
        let up = i64::from(piece.count_ones());
        let down = width as i64 - up;
        if matters(state, height - down, height + up) {
            for shift in 0..width {
                height += 2 * (piece << shift >> 63) as i64 - 1;
                visit(state, height);
            }
        } else {
            height += up - down;
        }
    }
    height
}

/// The statistics are the greatest distances from the start, and from the end.
pub(super) fn cumulative_sums(bits: &Bits) -> Vec<Finding> {
    let mut range = (0, 0);
    let end = walk(
        bits,
        &mut range,
        |range, low, high| low < range.0 || high > range.1,
        |range, height| *range = (range.0.min(height), range.1.max(height)),
    );
    let finding = |name: &str, from: i64| {
        let distance = (from - range.0).max(range.1 - from);
        Finding::new(name, require(bits, 100).map(|()| strays(distance, bits.len() as i64)))
    };
    vec![finding("cumulative_sums forward", 0), finding("cumulative_sums reverse", end)]
}

/// The chance that a walk of `steps` gets `distance` from its start.
///
/// This is the standard's series, rearranged into a sum of tails so that a small p-value keeps its digits.
fn strays(distance: i64, steps: i64) -> Measure {
    let scaled = distance as f64 / (steps as f64).sqrt();
    let tails = (0u32..).map(|k| normal_below(-f64::from(2 * k + 1) * scaled)).take_while(|&tail| tail > 0.0);
    let series: f64 = tails.zip([1.0, -1.0].into_iter().cycle()).map(|(tail, sign)| sign * tail).sum();
    Measure::new(distance as f64, 4.0 * series)
}

/// Counts the walk's cycles, each of which ends on a return to zero or at the end of the stream, and shows
/// `each` how often a cycle visited the states from -9 to 9.
fn cycles(bits: &Bits, mut each: impl FnMut(&dyn Fn(i64) -> u64)) -> Result<u64, Shortfall> {
    const FEWEST: u64 = 500;
    require(bits, 1_000_000)?;
    let mut count = 0;
    let mut visits = [0; 2 * FURTHEST as usize + 1];
    let mut step = |height: i64| {
        if height == 0 {
            each(&|state| visits[(state + FURTHEST) as usize]);
            visits.fill(0);
            count += 1;
        } else if height.abs() <= FURTHEST {
            visits[(height + FURTHEST) as usize] += 1;
        }
    };
    let near_zero = |_: &_, low, high| low <= FURTHEST && high >= -FURTHEST;
    if walk(bits, &mut step, near_zero, |step, height| step(height)) != 0 {
        step(0);
    }
    if count < FEWEST {
        Err(Shortfall::TooLittle { needed: FEWEST, unit: "returns to zero" })
    } else {
        Ok(count)
    }
}

/// For each state from -4 to 4: the cycles that visit it never, once, and so on up to five times or more.
pub(super) fn excursions(bits: &Bits) -> Vec<Finding> {
    let mut tallies = [-4, -3, -2, -1, 1, 2, 3, 4].map(|state: i64| (state, [0; 6]));
    let enough = cycles(bits, |visits| {
        tallies.iter_mut().for_each(|(state, counts)| counts[visits(*state).min(5) as usize] += 1);
    });
    let finding = |(state, counts): (i64, [u64; 6])| {
        // The chance of reaching the state from zero, which is also that of not coming back to it.
        let reach = 0.5 / state.abs() as f64;
        let chances: [f64; 6] = std::array::from_fn(|visits| match visits {
            0 => 1.0 - reach,
            5 => reach * (1.0 - reach).powi(4),
            _ => reach * reach * (1.0 - reach).powi(visits as i32 - 1),
        });
        Finding::new(format!("random_excursions x={state:+}"), enough.map(|_| chi_square(&counts, &chances)))
    };
    tallies.map(finding).into()
}

/// For each state from -9 to 9: its visits in all, which should number about the same as the cycles.
pub(super) fn excursions_variant(bits: &Bits) -> Vec<Finding> {
    let mut totals: Vec<(i64, u64)> =
        (-FURTHEST..=FURTHEST).filter(|&state| state != 0).map(|state| (state, 0)).collect();
    let cycles = cycles(bits, |visits| totals.iter_mut().for_each(|(state, total)| *total += visits(*state)));
    let finding = |(state, total): (i64, u64)| {
        let z = |cycles: f64| (total as f64 - cycles) / (cycles * (4 * state.abs() - 2) as f64).sqrt();
        let measure = cycles.map(|cycles| Measure::normal(z(cycles as f64)));
        Finding::new(format!("random_excursions_variant x={state:+}"), measure)
    };
    totals.into_iter().map(finding).collect()
}
