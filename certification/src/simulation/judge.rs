//! Sets a simulation's tallies against the exact figures: the mean, and how often each line hit.
//!
//! A mean alone would miss a rare prize that comes twice as often as it should, so both are judged.

use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{Binomial, Discrete, DiscreteCDF, Poisson};

use super::Plan;
use crate::{
    band::{Law, Side, Spread, Z_95},
    exact::{Basis, Return},
    players::{Ending, ShoeUse, Tally, Totals},
    status::Judgement,
    subject::Subject,
};

/// A mean is too loosely held to vouch for if it could be half its size and pass.
const WIDEST_LIMIT: f64 = 0.5;
/// Blocks of the fixed simulation that stands in for an unknown law.
const PILOT_BLOCKS: u64 = 5;

/// One spot's simulation. Returns are shares, such as 0.973, on the basis of the exact figure.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Simulated {
    /// How the shoe was dealt, in a game whose shoe runs.
    pub(crate) shoe: Option<ShoeUse>,
    pub(crate) rounds: u64,
    /// How many of the rounds had a bet on the spot.
    pub(crate) bets: u64,
    pub(crate) rtp: f64,
    /// How far the 95% confidence interval of `rtp` reaches either way.
    pub(crate) margin_95: f64,
    /// The return below which the run fails.
    pub(crate) lower_limit: f64,
    /// The return above which it fails.
    pub(crate) upper_limit: f64,
    pub(crate) rtp_per_total_staked: f64,
    /// In opening stakes a bet.
    pub(crate) sd: f64,
    pub(crate) hit_rate: f64,
    pub(crate) hit_rate_margin_95: f64,
    pub(crate) lines: Vec<Hits>,
    /// The return so far, at growing numbers of bets.
    pub(crate) trace: Vec<SoFar>,
    pub(crate) verdict: Judgement,
    /// Why it fails.
    pub(crate) faults: Vec<String>,
}

/// The return of a run's first `bets`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct SoFar {
    pub(crate) bets: u64,
    pub(crate) rtp: f64,
}

/// How often a line hit.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Hits {
    pub(crate) line: String,
    pub(crate) hits: u64,
    pub(crate) expected: Option<f64>,
    /// The two-sided binomial p-value.
    pub(crate) p: Option<f64>,
}

/// Judges the `tally` of `spot`. Honest rules fail with a chance of at most `risk`: half of it is spent on
/// the mean, and half on the lines.
pub(crate) fn judge(
    subject: &Subject,
    plan: &Plan,
    (spot, exact): (&str, &Return),
    tally: &Tally,
    risk: f64,
) -> anyhow::Result<Simulated> {
    let totals = tally.totals();
    let (bets, theory) = (totals.bets.max(1) as f64, exact.rtp().value);
    let rtp = rtp_of(&totals, exact.basis);
    let sd = sd_of(tally, &totals, if exact.basis == Basis::TotalStaked { rtp } else { 1.0 });
    let base = bets * if exact.basis == Basis::TotalStaked { exact.staked.value } else { 1.0 };

    let mut spread = Spread::default();
    spread.add(&law_of(subject, spot, exact)?, 1.0, bets);
    // The allowance is for the floats, where a return is certain.
    let [below, above] = [Side::Below, Side::Above].map(|side| spread.limit(side, risk / 4.0) / base + 1e-12);
    let (lower_limit, upper_limit) = (theory - below, theory + above);
    let lines = compare_lines(exact, tally, totals.bets);

    let mut faults = Vec::new();
    if totals.bets > 0 && !(lower_limit..=upper_limit).contains(&rtp) {
        let [rtp, low, high] = [rtp, lower_limit, upper_limit].map(|share| share * 100.0);
        faults.push(format!("the simulation returned {rtp:.4}%, outside {low:.4}% to {high:.4}%"));
    }
    for Hits { line, hits, expected, p } in &lines {
        if let Some(expected) = expected.filter(|_| p.is_some_and(|p| p < risk / 2.0 / lines.len() as f64)) {
            faults.push(format!(
                "the line {line} hit {hits} times in the simulation, against {expected:.1} expected"
            ));
        }
    }
    let shoe = subject.analyser.has_running_shoe().then_some(plan.shoe);
    let verdict = if shoe == Some(ShoeUse::Running) && subject.analyser.running_shoe_differs() {
        faults.clear();
        Judgement::NotJudged
    } else if !faults.is_empty() {
        Judgement::Fail
    } else if totals.bets == 0 || below > WIDEST_LIMIT {
        Judgement::Insufficient
    } else {
        Judgement::Pass
    };

    let hit_rate = tally.gains as f64 / bets;
    let mut so_far = Totals::default();
    let point = |stretch| {
        so_far += stretch;
        SoFar { bets: so_far.bets, rtp: rtp_of(&so_far, exact.basis) }
    };
    Ok(Simulated {
        shoe,
        rounds: plan.rounds,
        bets: totals.bets,
        rtp,
        margin_95: Z_95 * exact.sd.unwrap_or(sd) * bets.sqrt() / base,
        lower_limit,
        upper_limit,
        rtp_per_total_staked: rtp_of(&totals, Basis::TotalStaked),
        sd,
        hit_rate,
        hit_rate_margin_95: Z_95 * (hit_rate * (1.0 - hit_rate) / bets).sqrt(),
        lines,
        trace: tally.stretches.values().map(point).filter(|point| point.bets > 0).collect(),
        verdict,
        faults,
    })
}

/// The law of one bet's departure from theory, in opening stakes. Where the analyser has none, its shape
/// is taken from a simulation with a fixed seed, and only ever sets the width of a band.
pub(crate) fn law_of(subject: &Subject, spot: &str, exact: &Return) -> anyhow::Result<Law> {
    if let Some(law) = &exact.law {
        return Ok(law.clone());
    }
    let departure = |ending: Ending| {
        let opening = ending.opening.0 as f64;
        (ending.payout.returned.0 as f64 - exact.expected(opening, ending.staked.0 as f64)) / opening
    };
    let departures: Vec<f64> = pilot(subject, spot)?.into_iter().map(departure).collect();
    let chance = 1.0 / departures.len() as f64;
    // So few rounds may well miss the top prize, which is just what a limit must allow for.
    let top_prize = exact.top_prize.and_then(|top| Some((top.chance?, top.returns)));
    let law =
        Law::about_its_mean(departures.into_iter().map(|departure| (chance, departure)).chain(top_prize));
    Ok(law.at_least(exact.sd.unwrap_or(0.0)))
}

/// The least and the most that a bet's chance of a net gain can be. Where the analyser has no figure, they lie six
/// deviations to either side of that of a simulation with a fixed seed.
pub(crate) fn hit_rate_of(subject: &Subject, spot: &str, exact: &Return) -> anyhow::Result<[f64; 2]> {
    if let Some(rate) = exact.hit_rate {
        return Ok([rate; 2]);
    }
    let endings = pilot(subject, spot)?;
    let wins = endings.iter().filter(|ending| ending.payout.returned > ending.staked).count() as f64;
    Ok([-6.0, 6.0]
        .map(|deviations| ((wins + deviations * (wins + 1.0).sqrt()) / endings.len() as f64).clamp(0.0, 1.0)))
}

fn pilot(subject: &Subject, spot: &str) -> anyhow::Result<Vec<Ending>> {
    let plan = Plan { rounds: 0, seed: "pilot".into(), shoe: ShoeUse::Fresh, spots: vec![spot.into()] };
    let mut endings = Vec::new();
    for player in subject.analyser.players(&plan.spots, subject.stake)? {
        let block = |block| player.endings(&mut plan.stream(subject, 0, block), player.rounds_in_a_block());
        endings.par_extend((0..PILOT_BLOCKS).into_par_iter().flat_map_iter(block));
    }
    Ok(endings)
}

fn rtp_of(totals: &Totals, basis: Basis) -> f64 {
    let (staked, returned) = (totals.staked.rough(), totals.returned.rough());
    match basis {
        Basis::OpeningStake => 1.0 + (returned - staked) / totals.opening.rough(),
        Basis::TotalStaked => returned / staked,
    }
}

/// The deviation of `returned - weight * staked`, in opening stakes.
fn sd_of(tally: &Tally, totals: &Totals, weight: f64) -> f64 {
    let bets = totals.bets as f64;
    let mean = (totals.returned.rough() - weight * totals.staked.rough()) / bets;
    let squares = tally.returned_squared.rough() - 2.0 * weight * tally.staked_by_returned.rough()
        + weight * weight * tally.staked_squared.rough();
    (squares / bets - mean * mean).max(0.0).sqrt() * bets / totals.opening.rough()
}

/// Every line that theory or the simulation knows. One that theory lacks was expected never to hit.
fn compare_lines(exact: &Return, tally: &Tally, bets: u64) -> Vec<Hits> {
    let mut chances: Vec<(String, Option<f64>)> =
        exact.lines.iter().map(|line| (line.line.to_string(), Some(line.chance.value))).collect();
    for line in tally.lines.keys() {
        if chances.iter().all(|(known, _)| known != line) {
            chances.push((line.clone(), (!exact.lines.is_empty()).then_some(0.0)));
        }
    }
    let compare = |(line, chance): (String, Option<f64>)| {
        let hits = tally.lines.get(&line).copied().unwrap_or(0);
        let (expected, p) = chance.map(|chance| (chance * bets as f64, p_value(hits, bets, chance))).unzip();
        Hits { line, hits, expected, p }
    };
    chances.into_iter().map(compare).collect()
}

/// Twice the smaller tail of the binomial distribution at `hits`.
fn p_value(hits: u64, trials: u64, chance: f64) -> f64 {
    let (mean, variance) = (chance * trials as f64, chance * (1.0 - chance) * trials as f64);
    if variance <= 0.0 {
        return f64::from(hits as f64 == mean);
    }
    // The library's exact tails lose their digits over very many trials, where the limits are as good.
    let smaller = if variance > 1e4 {
        let z = ((hits as f64 - mean).abs() - 0.5) / variance.sqrt();
        statrs::function::erf::erfc(z / std::f64::consts::SQRT_2) / 2.0
    } else if let Some(hit) = Poisson::new(mean).ok().filter(|_| chance < 1e-4) {
        hit.cdf(hits).min(hit.sf(hits) + hit.pmf(hits))
    } else {
        Binomial::new(chance, trials).map_or(0.5, |hit| hit.cdf(hits).min(hit.sf(hits) + hit.pmf(hits)))
    };
    (2.0 * smaller).min(1.0)
}
