//! The mean and the mean square of a Wonder Spins total, before rounding and without respins.
//!
//! Let `T` be the total, and `C` and `Q` the mean and the mean square of what the outer wheel's next spin
//! would add to it. Each turn of a wheel changes the expectations of `1, C, C^2, Q, T, TC, T^2` linearly, and
//! each depends only on itself and those before it. So any run of extra spins is a sum with a closed form.

use anyhow::ensure;
use cutcard::games::wonderland::{Outer, WonderSpins};
use num_traits::{One, Zero};

use crate::exact::{Ratio, figures::chances, ratio};

/// The expectations of `1, C, C^2, Q, T, TC, T^2`.
type Moments = [Ratio; 7];

/// The mean of the total of a bonus that is `given` so many spins, and the mean of its square.
pub(super) fn moments(wheels: &WonderSpins, given: u32) -> anyhow::Result<(Ratio, Ratio)> {
    let sectors: Vec<(Outer, Ratio)> = chances(wheels.outer()).collect();
    let characters = sectors.iter().filter_map(|(sector, chance)| match *sector {
        Outer::Character(value) => Some((ratio(value, 1), chance)),
        Outer::Times(_) => None,
    });
    let starting = |power| characters.clone().map(|(value, chance)| value.pow(power) * chance).sum::<Ratio>();
    // A boost goes to any character alike, so these are the means over them of a sector's chance and its square.
    let cast = ratio(wheels.outer().filter(|(sector, _)| matches!(sector, Outer::Character(_))).count(), 1);
    let [hit, hit2] =
        [1, 2].map(|power| characters.clone().map(|(_, chance)| chance.pow(power)).sum::<Ratio>() / &cast);
    let [scale, scale2] = [1, 2].map(|power| {
        let scaled = sectors.iter().map(|(sector, chance)| match sector {
            Outer::Character(_) => chance.clone(),
            Outer::Times(factor) => ratio(factor.fraction().0, factor.fraction().1).pow(power) * chance,
        });
        scaled.sum::<Ratio>()
    });
    let boosts: Vec<(Ratio, Ratio)> =
        chances(wheels.inner()).filter_map(|(boost, chance)| Some((ratio(boost?, 1), chance))).collect();
    // These three count an extra spin as nothing.
    let [boosted, boost, boost2] =
        [0, 1, 2].map(|power| boosts.iter().map(|(by, chance)| by.pow(power) * chance).sum::<Ratio>());
    let (extra, two) = (Ratio::one() - &boosted, ratio(2, 1));
    ensure!(
        &extra * &scale2 < Ratio::one(),
        "extra spins and Eat Me raise a Wonder Spins total faster than the bonus ends, so only the win cap bounds it"
    );

    let outer = |[one, c, cc, q, t, tc, tt]: Moments| {
        let (t, tc, tt) = (&scale * t + &c, &scale * &tc + &cc, &scale2 * tt + &two * tc + &q);
        [one, c, cc, q, t, tc, tt]
    };
    let inner_boosts = |before: Moments| {
        let ([one, c, _, _, t, ..], rise) = (&before, &boost * &hit);
        let added = [
            Ratio::zero(),
            &rise * one,
            &two * &rise * c + &boost2 * &hit2 * one,
            &two * &boost * c / &cast + &boost2 * &hit * one,
            Ratio::zero(),
            &rise * t,
            Ratio::zero(),
        ];
        std::array::from_fn(|at| &boosted * &before[at] + &added[at])
    };
    // Solves `all = before + extra * outer(all)`, one moment after another.
    let any_extra_spins = |before: Moments| {
        let mut all = Moments::default();
        for at in 0..all.len() {
            let alone = std::array::from_fn(|other| ratio(u8::from(other == at), 1));
            let (from_earlier, from_itself) = (&outer(all.clone())[at], &outer(alone)[at]);
            all[at] = (&before[at] + &extra * from_earlier) / (Ratio::one() - &extra * from_itself);
        }
        all
    };

    let start = [
        Ratio::one(),
        starting(1),
        starting(1).pow(2),
        starting(2),
        Ratio::zero(),
        Ratio::zero(),
        Ratio::zero(),
    ];
    let [.., t, _, tt] = (0..given).fold(start, |before, _| outer(inner_boosts(any_extra_spins(before))));
    Ok((t, tt))
}
