//! What a perfect counter wins: someone who knows every card left, and stakes one unit whenever they favour a bet.
//!
//! Shoes are dealt as at the table, to one player. Before each round the bet's return is worked out from the cards left, so
//! the only chance in the figures is in which shoes came up. Shoes are independent, which gives the standard errors.

use anyhow::Context;
use rayon::prelude::*;
use serde::Serialize;

use super::Plan;
use crate::{
    exact::{Appraiser, Prospect},
    players::{Player, ShoeUse},
    subject::Subject,
};

/// A counter who wins fewer units than this in 100 rounds is no danger.
pub(crate) const SAFE: f64 = 0.001;

/// The multiplications that one bet may take at full effort, and what dealing a round costs in them.
const WORK: f64 = 1.2e9;
const DEALING: usize = 100;
const MOST_SHOES: f64 = 100_000.0;
/// How many shoes are solved for best play, where the quick return is an estimate.
const SOLVED_SHOES: f64 = 200.0;
const SHOES_IN_A_BLOCK: u64 = 16;
/// The streams of a run's slips are numbered from 0, and these lie beyond.
const STREAMS: usize = 1000;

/// One bet's figures. They are all 0 where no shoe lasts from one round to the next.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Counting {
    /// The share of rounds in which the counter bets.
    pub(crate) share: f64,
    pub(crate) share_se: f64,
    /// The mean gain on those bets, in stakes.
    pub(crate) edge: f64,
    pub(crate) edge_se: f64,
    /// The gain in 100 rounds dealt.
    pub(crate) units_per_100: f64,
    pub(crate) units_per_100_se: f64,
    /// The lowest `shoe.refill_below`, from the ruleset's own up, at which that is under [`SAFE`].
    pub(crate) safe_refill_below: Option<u32>,
    pub(crate) shoes: u64,
}

/// Rounds, bets and gain.
type Sums = [f64; 3];

/// What some shoes came to.
#[derive(Default)]
struct Dealt {
    by_shoe: Vec<Sums>,
    by_cards_left: Vec<Sums>,
}

/// The figures of `spot`. An `effort` under 1 deals that share of the usual number of shoes.
pub(crate) fn count(subject: &Subject, spot: &str, seed: &str, effort: f64) -> anyhow::Result<Counting> {
    let Some(rule) = subject.analyser.running_shoe() else {
        return Ok(Counting::default());
    };
    let appraiser =
        subject.analyser.appraiser(spot, subject.stake)?.context("this game's shoe cannot be counted yet")?;
    let plan = Plan {
        rounds: 0,
        seed: seed.into(),
        shoe: ShoeUse::Running,
        spots: subject.analyser.spots()[..1].into(),
    };
    let player = &*subject.analyser.players(&plan.spots, subject.stake)?.remove(0);
    let (stream, size) =
        (|kind: usize, block: u64| plan.stream(subject, STREAMS + kind, block), rule.full().left());

    let mut rounds = 0;
    player.through_a_shoe(&mut stream(0, 0), &mut |_| rounds += 1);
    let shoes = effort * MOST_SHOES.min(WORK / (rounds * (appraiser.cost + DEALING)) as f64);
    let block = |block: u64| {
        let (mut stream, mut dealt) = (stream(1, block), Dealt::default());
        dealt.by_cards_left.resize(size as usize + 1, Sums::default());
        for _ in 0..SHOES_IN_A_BLOCK {
            let mut sums = Sums::default();
            player.through_a_shoe(&mut stream, &mut |shoe| {
                let Prospect { bets, gain } = appraiser.prospect(&shoe.counts());
                add(&mut sums, [1.0, bets, gain]);
                add(&mut dealt.by_cards_left[shoe.left() as usize], [1.0, bets, gain]);
            });
            dealt.by_shoe.push(sums);
        }
        dealt
    };
    let blocks: Vec<Dealt> =
        (0..(shoes as u64).div_ceil(SHOES_IN_A_BLOCK).max(2)).into_par_iter().map(block).collect();
    let mut samples = vec![Vec::from_iter(blocks.iter().flat_map(|dealt| dealt.by_shoe.iter().copied()))];
    if appraiser.slow_rtp.is_some() {
        let solved = (0..((effort * SOLVED_SHOES) as u64).max(4)).into_par_iter();
        samples.push(solved.map(|shoe| correction(&appraiser, player, &mut stream(2, shoe))).collect());
    }

    let (mut above, mut safe) = (Sums::default(), size);
    for left in (rule.refill_below..=size).rev() {
        blocks.iter().for_each(|dealt| add(&mut above, dealt.by_cards_left[left as usize]));
        if 100.0 * above[2] >= SAFE * above[0] {
            break;
        }
        safe = left;
    }
    let [(share, share_se), (edge, edge_se), (units, units_se)] =
        [(1, 0), (2, 1), (2, 0)].map(|(part, whole)| quotient(&samples, part, whole));
    Ok(Counting {
        share,
        share_se,
        edge,
        edge_se,
        units_per_100: 100.0 * units,
        units_per_100_se: 100.0 * units_se,
        safe_refill_below: Some(safe),
        shoes: samples[0].len() as u64,
    })
}

/// How far the quick return is out over one shoe, going by one of its rounds. Its mean takes the estimate's bias away.
fn correction(appraiser: &Appraiser<'_>, player: &dyn Player, stream: &mut cutcard::fair::Stream) -> Sums {
    let mut shoes = Vec::new();
    player.through_a_shoe(stream, &mut |shoe| shoes.push(shoe.counts()));
    let (left, rounds) = (&shoes[stream.below(shoes.len() as u32) as usize], shoes.len() as f64);
    let quick = appraiser.prospect(left);
    let slow = appraiser.slow_rtp.as_ref().map_or(quick, |rtp| Prospect::at(rtp(left)));
    [0.0, rounds * (slow.bets - quick.bets), rounds * (slow.gain - quick.gain)]
}

fn add(sums: &mut Sums, more: Sums) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// One of the sums over another, with its standard error. A shoe's mean is the sum of those of the `samples`.
fn quotient(samples: &[Vec<Sums>], part: usize, whole: usize) -> (f64, f64) {
    let mean =
        |sample: &[Sums], of: &dyn Fn(&Sums) -> f64| sample.iter().map(of).sum::<f64>() / sample.len() as f64;
    let [top, bottom] =
        [part, whole].map(|at| samples.iter().map(|sample| mean(sample, &|sums| sums[at])).sum::<f64>());
    if bottom <= 0.0 {
        return (0.0, 0.0);
    }
    let departure = |sums: &Sums| sums[part] - top / bottom * sums[whole];
    let variance = |sample: &Vec<Sums>| {
        let centre = mean(sample, &departure);
        mean(sample, &|sums| (departure(sums) - centre).powi(2)) / (sample.len() - 1) as f64
    };
    ((top / bottom).max(0.0), samples.iter().map(variance).sum::<f64>().sqrt() / bottom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::tests::{edited, subject};

    /// The outside figures come from 100,000 shoes each.
    #[test]
    fn a_counter_wins_what_another_simulation_found() {
        let deep = [("decks = 4", "decks = 8"), ("refill_below = 52", "refill_below = 15")];
        for (subject, spot, [share, edge, units, error]) in [
            (subject("baccarat"), "player-pair", [0.0026, 0.032, 0.0084, 0.0002]),
            (edited("baccarat", &deep), "banker-pair", [0.0223, 0.112, 0.250, 0.002]),
            (edited("dragon-tiger", &[("= 208", "= 26")]), "tie", [0.0044, 0.079, 0.035, 0.001]),
        ] {
            let found = count(&subject, spot, "test", 0.2).unwrap();
            assert!((found.share - share).abs() < 3.0 * found.share_se + 0.0001, "{found:?}");
            assert!((found.edge - edge).abs() < 3.0 * found.edge_se + 0.001, "{found:?}");
            assert!(
                (found.units_per_100 - units).abs() < 3.0 * found.units_per_100_se.hypot(error),
                "{found:?}"
            );
            assert!(found.units_per_100_se < units / 8.0, "{found:?}");
        }
    }

    #[test]
    fn a_shoe_that_is_refilled_where_it_is_safe_gives_a_counter_next_to_nothing() {
        let safe = count(&subject("baccarat"), "player-pair", "one", 0.2).unwrap().safe_refill_below.unwrap();
        let wins = |cards: u32| {
            let shallow = edited("baccarat", &[("refill_below = 52", &format!("refill_below = {cards}"))]);
            count(&shallow, "player-pair", "another", 0.2).unwrap().units_per_100
        };
        assert!(wins(safe + 5) < SAFE && wins(safe - 10) > SAFE, "{safe}");
        assert_eq!(count(&subject("blackjack-unlimited"), "lucky-lucky", "one", 1.0).unwrap().shoes, 0);
    }
}
