//! Exact returns for Adventures Beyond Wonderland, endless respins included.
//!
//! Whatever ends a round returns `fixed + prize * R` stakes, where `R` is the product of the respins before
//! it. The two are independent, so the mean and the variance need only the first two moments of each.

mod respins;
mod spins;
mod tails;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use cutcard::{
    fair::Stream,
    games::{
        Game, Line, Play, Seat,
        wonderland::{Bonus, Choice, Grid, Prize, Sector, Spot, Total, Wonderland},
    },
    money::Amount,
};
use num_traits::{One, Zero};
use respins::Respins;

use super::{
    Analyser, Figure, Ratio, Return, Stake,
    figures::{PayLine, TopPrize, chances, float},
    ratio,
};
use crate::band::Law;

/// The analysis of a Wonderland ruleset.
pub(super) struct MoneyWheel {
    game: Arc<Wonderland>,
    respins: Respins,
    /// Each prize that can end a round, with its chance. That of Wonder Spins has a total of 1.
    prizes: Vec<(Prize, Ratio)>,
    /// Each spot's return before the cap, which is the same at every stake.
    uncapped: Vec<(Spot, OnceLock<f64>)>,
}

/// What one prize does for one bet.
struct Ending {
    line: Line,
    chance: Ratio,
    /// The stakes that come back whatever the respins.
    fixed: Ratio,
    /// The mean of the stakes that the respins multiply, and the mean of their square.
    mean: Ratio,
    square: Ratio,
}

impl MoneyWheel {
    pub(super) fn new(game: Arc<Wonderland>) -> anyhow::Result<Self> {
        let (mut prizes, mut respin) = (Vec::new(), Ratio::zero());
        for (sector, chance) in chances(game.wheel().sectors()) {
            match sector {
                Sector::Bet(Spot::Number(number)) => prizes.push((Prize::Number(number), chance)),
                Sector::Bet(Spot::WonderSpins(given)) => {
                    prizes.push((Prize::WonderSpins(given, Total(100)), chance))
                }
                Sector::Bet(Spot::MagicDice) => climb(game.magic_dice(), &[], chance, &mut prizes),
                Sector::Mystery => {
                    // A blind choice of suit is as good as the Caterpillar's draw from the same batches.
                    let multipliers = game.mystery().batches().concat();
                    for (bonus, share) in chances(Bonus::ALL.into_iter().zip(game.mystery().weights())) {
                        if bonus == Bonus::Respin {
                            respin = &chance * share;
                        } else {
                            let each = &chance * share * ratio(1, multipliers.len());
                            prizes.extend(
                                multipliers.iter().map(|&times| (Prize::Mystery(bonus, times), each.clone())),
                            );
                        }
                    }
                }
            }
        }
        prizes.iter_mut().for_each(|(_, chance)| *chance /= Ratio::one() - &respin);
        let uncapped = game.spots().into_iter().map(|spot| (spot, OnceLock::new())).collect();
        Ok(Self { respins: Respins::of(game.mystery(), &respin)?, game, prizes, uncapped })
    }

    /// Asks the served pay function what each prize returns without any multiplier and with one of 1.
    fn endings(&self, spot: Spot) -> anyhow::Result<Vec<Ending>> {
        let ending = |(prize, chance): &(Prize, Ratio)| {
            let [without, with] = [0, 1].map(|multiplier| prize.pay(spot, Amount(1), multiplier));
            let (fixed, (mean, square)) = match *prize {
                Prize::WonderSpins(given, _) if spot == Spot::WonderSpins(given) => {
                    (Ratio::zero(), spins::moments(self.game.wonder_spins(), given)?)
                }
                _ => {
                    let multiplied = ratio((with.returned - without.returned).0, 1);
                    (ratio(without.returned.0, 1), (multiplied.clone(), multiplied.pow(2)))
                }
            };
            Ok(Ending { line: with.line, chance: chance.clone(), fixed, mean, square })
        };
        self.prizes.iter().map(ending).collect()
    }

    /// Every return in stakes with its chance, when no more than `cap` stakes are paid. Wonder Spins has no
    /// such list, so one prize with the same two moments stands in, which is good for the width of a band.
    fn returns(&self, endings: &[Ending], cap: f64) -> Vec<(f64, f64)> {
        let mut returns = Vec::new();
        for ending in endings {
            let [chance, fixed, mean, square] =
                [&ending.chance, &ending.fixed, &ending.mean, &ending.square].map(float);
            let (share, prize) = if mean > 0.0 { (mean * mean / square, square / mean) } else { (0.0, 0.0) };
            returns.push((chance * (1.0 - share), fixed.min(cap)));
            for &(multiplier, likely) in self.respins.chances() {
                returns.push((chance * share * likely, (fixed + prize * f64::from(multiplier)).min(cap)));
            }
        }
        returns.retain(|&(chance, _)| chance > 0.0);
        returns
    }

    /// The return under a cap of so many stakes, for a spot whose prizes can all be listed.
    fn capped(&self, spot: Spot, cap: f64) -> anyhow::Result<Option<f64>> {
        if matches!(spot, Spot::WonderSpins(_)) {
            return Ok(None);
        }
        Ok(Some(self.returns(&self.endings(spot)?, cap).iter().map(|(chance, stakes)| chance * stakes).sum()))
    }

    fn cap_in_stakes(&self, stake: Stake) -> f64 {
        self.game.win_cap(stake.currency).0 as f64 / stake.amount.0 as f64
    }
}

impl Analyser for MoneyWheel {
    type Game = Wonderland;

    fn game(&self) -> &Wonderland {
        &self.game
    }

    fn method(&self) -> &'static str {
        "Every prize that can end a round is taken at its exact chance and paid by the served pay function. Respins \
         multiply it, and their endless series is summed in closed form. The mean and variance of Wonder Spins come \
         from a linear recurrence over its spins, extra spins included. No choice of suit or die changes a figure."
    }

    fn exact(&self, spot: Spot, stake: Stake) -> anyhow::Result<Return> {
        let endings = self.endings(spot)?;
        let total =
            |term: fn(&Ending) -> Ratio| endings.iter().map(|one| &one.chance * term(one)).sum::<Ratio>();
        let (fixed, multiplied) = (total(|one| one.fixed.clone()), total(|one| one.mean.clone()));
        let (mean, square) = (self.respins.mean(), self.respins.square());
        let returned: Figure = match &mean.exact {
            Some(mean) => (fixed + multiplied * mean).into(),
            None => (float(&fixed) + float(&multiplied) * mean.value).into(),
        };
        let returned_square = float(&total(|one| one.fixed.pow(2)))
            + 2.0 * float(&total(|one| &one.fixed * &one.mean)) * mean.value
            + float(&total(|one| one.square.clone())) * square;

        let mut by_line: BTreeMap<Line, (Ratio, f64)> = BTreeMap::new();
        for one in &endings {
            let returns = float(&one.fixed) + float(&one.mean) * mean.value;
            by_line.entry(one.line).or_insert((Ratio::zero(), returns)).0 += &one.chance;
        }
        let line = |(line, (chance, returns)): (Line, (Ratio, f64))| PayLine {
            line,
            chance: chance.into(),
            returns,
        };
        let mut lines: Vec<PayLine> = by_line.into_iter().map(line).collect();
        lines.sort_by(|a, b| b.returns.total_cmp(&a.returns));

        let (cap, listed) = (self.cap_in_stakes(stake), !matches!(spot, Spot::WonderSpins(_)));
        let returns = self.returns(&endings, cap);
        let top = if listed { returns.iter().map(|&(_, stakes)| stakes).fold(0.0, f64::max) } else { cap };
        let chance_of = |counts: &dyn Fn(f64) -> bool| {
            listed.then(|| {
                returns.iter().filter(|&&(_, stakes)| counts(stakes)).map(|(chance, _)| chance).sum()
            })
        };
        let at_a_thousandth = self.capped(spot, 1000.0)?;
        Ok(Return {
            sd: Some((returned_square - returned.value.powi(2)).max(0.0).sqrt()),
            hit_rate: chance_of(&|stakes| stakes > 1.0),
            top_prize: Some(TopPrize { returns: top, chance: chance_of(&|stakes| stakes == top) }),
            win_cap: (top == cap).then(|| Stake { amount: self.game.win_cap(stake.currency), ..stake }),
            law: Some(Law::about_its_mean(returns)),
            lines,
            note: Some("before the win cap and the rounding of Eat Me and Drink Me".into()),
            asides: Vec::from_iter(
                at_a_thousandth
                    .map(|rtp| ("under the win cap, at a stake of a thousandth of it".into(), rtp.into())),
            ),
            ..Return::of_means(Ratio::one().into(), returned)
        })
    }

    /// No choice changes a figure, so neither does a timeout.
    fn complete(&self, spot: Spot, stake: Stake, exact: &mut Return) -> anyhow::Result<()> {
        exact.on_timeouts = Some(exact.rtp());
        let Spot::WonderSpins(given) = spot else { return Ok(()) };
        let (mut others, mut own) = (Vec::new(), 0.0);
        for (ending, (prize, chance)) in self.endings(spot)?.into_iter().zip(&self.prizes) {
            match *prize {
                Prize::WonderSpins(spins, _) if spins == given => own += float(chance),
                _ => others.push(ending),
            }
        }
        let (wheels, cap) = (self.game.wonder_spins(), self.cap_in_stakes(stake));
        let others = self.returns(&others, cap);
        let chance_of = |counts: &dyn Fn(f64) -> bool| -> f64 {
            others.iter().filter(|&&(_, stakes)| counts(stakes)).map(|(chance, _)| chance).sum()
        };
        exact.hit_rate = tails::no_gain(wheels, given, &self.respins)
            .map(|no_gain| chance_of(&|stakes| stakes > 1.0) + own * (1.0 - no_gain));
        let capped =
            chance_of(&|stakes| stakes == cap) + own * tails::capped(wheels, given, &self.respins, cap);
        exact.top_prize = Some(TopPrize { returns: cap, chance: Some(capped) });
        exact.note =
            exact.note.take().map(|note| note + "; the chance of the cap is an estimate, good to two digits");
        Ok(())
    }

    /// Only Wonder Spins is ever rounded, and its totals cannot be listed.
    fn rounded(&self, spot: Spot, stake: Stake) -> anyhow::Result<Option<f64>> {
        let known =
            self.uncapped.iter().find(|(known, _)| *known == spot && !matches!(spot, Spot::WonderSpins(_)));
        let Some((_, rtp)) = known else { return Ok(None) };
        if rtp.get().is_none() {
            rtp.set(self.exact(spot, stake)?.rtp().value).ok();
        }
        Ok(rtp.get().copied())
    }

    fn decide(&self, play: &Play<Wonderland>, seat: Seat, coin: &mut Stream) -> Choice {
        let offers = play.legal(&self.game, seat);
        offers[coin.below(offers.len() as u32) as usize].0
    }
}

/// Adds the awards of a die that has shown `faces`, with `chance`, to `prizes`.
fn climb(grid: &Grid, faces: &[u8], chance: Ratio, prizes: &mut Vec<(Prize, Ratio)>) {
    let Some(prize) = grid.award(faces).map(Prize::MagicDice) else {
        return (1..=6)
            .for_each(|face| climb(grid, &[faces, &[face]].concat(), &chance * ratio(1, 6), prizes));
    };
    match prizes.iter_mut().find(|(known, _)| *known == prize) {
        Some((_, so_far)) => *so_far += chance,
        None => prizes.push((prize, chance)),
    }
}
