//! The two ends of a Wonder Spins total, before rounding: so low that the bet gains nothing, and so high that it is capped.

use cutcard::{
    fair::Key,
    games::wonderland::{Outer, WonderSpins},
};

use super::respins::Respins;
use crate::exact::figures::{chances, float};

/// A way that is less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-13;
const MOST_STEPS: u64 = 50_000_000;
const SAMPLED_BONUSES: u32 = 100_000;

/// The spins of a bonus from the last one back, so far. Read that way a total only grows, and the search can leave
/// every way that has passed one stake.
#[derive(Clone, Copy)]
struct Later {
    chance: f64,
    total: f64,
    /// What they multiply an earlier total by.
    scale: f64,
    /// How often they add each character's value to the total.
    landings: [f64; 32],
}

struct Search<'a> {
    respins: &'a Respins,
    outer: Vec<(Outer, f64)>,
    /// Each boost, with its chance on a spin that has one and for one character.
    boosts: Vec<(f64, f64)>,
    characters: usize,
    extra: f64,
    steps: u64,
}

/// The chance that a bonus of `given` spins returns no more than the stake. None if too many ways lead there.
pub(super) fn no_gain(wheels: &WonderSpins, given: u32, respins: &Respins) -> Option<f64> {
    let inner = Vec::from_iter(chances(wheels.inner()).map(|(boost, chance)| (boost, float(&chance))));
    let extra: f64 = inner.iter().filter(|(boost, _)| boost.is_none()).map(|(_, chance)| chance).sum();
    let (characters, sectors) =
        (characters(wheels).len(), wheels.outer().map(|(_, weight)| f64::from(weight)).sum::<f64>());
    let each = |&(boost, chance): &(Option<u32>, f64)| {
        Some((boost?.into(), chance / (1.0 - extra) / characters as f64))
    };
    let outer = wheels.outer().map(|(sector, weight)| (sector, f64::from(weight) / sectors)).collect();
    let mut search = Search {
        respins,
        outer,
        boosts: inner.iter().filter_map(each).collect(),
        characters,
        extra,
        steps: 0,
    };
    let chance =
        search.spin(Later { chance: 1.0, total: 0.0, scale: 1.0, landings: [0.0; 32] }, true, given - 1);
    (search.steps < MOST_STEPS).then_some(chance)
}

impl Search<'_> {
    /// Adds one spin before `later`. There are `left` spins with a boost before it.
    fn spin(&mut self, later: Later, boosts: bool, left: u32) -> f64 {
        let mut sum = 0.0;
        for at in 0..self.outer.len() {
            let (sector, chance) = self.outer[at];
            let mut next = Later { chance: later.chance * chance, ..later };
            match sector {
                Outer::Character(value) => {
                    next.total += f64::from(value) * next.scale;
                    next.landings[at] += next.scale;
                }
                Outer::Times(by) => next.scale *= by.fraction().0 as f64 / by.fraction().1 as f64,
            }
            let mut idle = 1.0;
            for character in
                (0..self.characters).filter(|&character| boosts && next.landings[character] > 0.0)
            {
                for boost in 0..self.boosts.len() {
                    let (by, chance) = self.boosts[boost];
                    let total = next.total + by * next.landings[character];
                    sum += self.before(Later { chance: next.chance * chance, total, ..next }, left);
                    idle -= chance;
                }
            }
            sum += self.before(Later { chance: next.chance * idle, ..next }, left);
        }
        sum
    }

    fn before(&mut self, later: Later, left: u32) -> f64 {
        let gains_nothing = |multiplier: u32| later.total * f64::from(multiplier) <= 1.0 + 1e-9;
        if !gains_nothing(1) || later.chance < NEGLIGIBLE || self.steps >= MOST_STEPS {
            return 0.0;
        }
        self.steps += 1;
        let [extra, none] =
            [self.extra, 1.0 - self.extra].map(|chance| Later { chance: later.chance * chance, ..later });
        let without_more = match left.checked_sub(1) {
            Some(left) => self.spin(none, true, left),
            None if later.total == 0.0 => none.chance,
            None => {
                let low =
                    self.respins.chances().iter().take_while(|&&(multiplier, _)| gains_nothing(multiplier));
                none.chance * low.map(|(_, chance)| chance).sum::<f64>()
            }
        };
        without_more + self.spin(extra, false, left)
    }
}

/// The chance that a bonus of `given` spins returns `cap` stakes or more. Nearly all of it comes from long runs of
/// respins, whose chances are exact. The totals that they multiply are a fixed sample, so about two digits hold.
pub(super) fn capped(wheels: &WonderSpins, given: u32, respins: &Respins, cap: f64) -> f64 {
    let (boosts, inner): (Vec<_>, Vec<u32>) = wheels.inner().unzip();
    let (sectors, outer): (Vec<_>, Vec<u32>) = wheels.outer().unzip();
    let mut stream = Key::from([0; 32]).stream();
    let play = |_| {
        let (mut values, mut total, mut left) = (characters(wheels), 0.0, given);
        while left > 0 {
            if let Some(boost) = boosts[stream.pick(&inner)] {
                let character = stream.below(values.len() as u32) as usize;
                (values[character], left) = (values[character] + f64::from(boost), left - 1);
            }
            let at = stream.pick(&outer);
            total = match sectors[at] {
                Outer::Character(_) => total + values[at],
                Outer::Times(by) => total * by.fraction().0 as f64 / by.fraction().1 as f64,
            };
        }
        total
    };
    let mut totals = Vec::from_iter((0..SAMPLED_BONUSES).map(play));
    totals.sort_by(|a, b| b.total_cmp(a));
    let reaching =
        |multiplier: u32| totals.partition_point(|total| total * f64::from(multiplier) >= cap) as f64;
    respins.chances().iter().map(|&(multiplier, chance)| chance * reaching(multiplier)).sum::<f64>()
        / f64::from(SAMPLED_BONUSES)
}

/// The value that each character starts at.
fn characters(wheels: &WonderSpins) -> Vec<f64> {
    let value =
        |(sector, _)| if let Outer::Character(value) = sector { Some(f64::from(value)) } else { None };
    wheels.outer().filter_map(value).collect()
}
