//! The figures of a sheet, and its verdict.

use std::cmp::Ordering;

use num_traits::One;
use serde::Serialize;

use super::options::Options;
use crate::{
    console,
    exact::{Basis, Chart, Figure, Ratio, Return, TopPrize},
    simulation::{self, Counting, Plan, Simulated, Tallies},
    status::Judgement,
    subject::Subject,
    words::{money, percent},
};

/// The chance that honest rules fail a command's simulations, all of its comparisons taken together.
pub(crate) const RISK: f64 = 0.001;

/// All that is known of one ruleset's returns.
#[derive(Debug, Serialize)]
pub(crate) struct Sheet {
    pub(crate) ruleset: String,
    pub(crate) name: String,
    pub(crate) ruleset_hash: String,
    pub(crate) method: &'static str,
    pub(crate) verdict: Judgement,
    /// The seed of the simulations.
    pub(crate) seed: Option<String>,
    pub(crate) bets: Vec<Entry>,
    pub(crate) strategy: Vec<Chart>,
}

/// One bet. Returns and chances are shares, such as 0.973; amounts are in opening stakes.
#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    pub(crate) spot: String,
    pub(crate) rtp: f64,
    pub(crate) fraction: Option<String>,
    pub(crate) sd: Option<f64>,
    pub(crate) hit_rate: Option<f64>,
    /// Which of the next two `rtp` is.
    pub(crate) basis: Basis,
    pub(crate) rtp_per_opening_stake: f64,
    pub(crate) rtp_per_total_staked: f64,
    pub(crate) mean_staked: f64,
    pub(crate) stake_grows: bool,
    pub(crate) top_prize: Option<TopPrize>,
    /// The money that the top prize is, where a cap decides it. `top_prize` is then for a stake of one unit.
    pub(crate) win_cap: Option<String>,
    /// The return of a player who lets every decision time out, in a game that has decisions.
    pub(crate) rtp_on_timeouts: Option<f64>,
    pub(crate) counting: Option<Counting>,
    pub(crate) note: Option<String>,
    pub(crate) lines: Vec<PayLine>,
    pub(crate) rounding: Vec<Rounding>,
    pub(crate) other_returns: Vec<Aside>,
    pub(crate) simulations: Vec<Simulated>,
    /// Why the bet fails. It holds if there is nothing here.
    pub(crate) faults: Vec<String>,
    #[serde(skip)]
    exact: Return,
}

/// One line of a paytable.
#[derive(Debug, Serialize)]
pub(crate) struct PayLine {
    pub(crate) line: String,
    pub(crate) chance: f64,
    pub(crate) fraction: Option<String>,
    /// The mean that comes back when it hits, stake included.
    pub(crate) returns: f64,
}

/// The return at a real stake, where each win is rounded down.
#[derive(Debug, Serialize)]
pub(crate) struct Rounding {
    pub(crate) stake: String,
    pub(crate) currency: String,
    /// None if it cannot be worked out.
    pub(crate) rtp: Option<f64>,
    /// How far that is under the unrounded return.
    pub(crate) cost: Option<f64>,
}

/// A return under another assumption than the headline's.
#[derive(Debug, Serialize)]
pub(crate) struct Aside {
    pub(crate) when: String,
    pub(crate) rtp: f64,
    pub(crate) fraction: Option<String>,
}

impl Sheet {
    /// The exact figures of `spots`.
    pub(crate) fn new(subject: &Subject, spots: &[String], options: &Options) -> anyhow::Result<Self> {
        Self::of_entries(subject, spots, |spot| {
            let mut entry = Entry::new(spot, subject.in_full(spot)?, options);
            entry.round(subject, options)?;
            Ok(entry)
        })
    }

    /// Their returns alone, which can be far quicker to find.
    pub(crate) fn of_returns(subject: &Subject, spots: &[String], options: &Options) -> anyhow::Result<Self> {
        Self::of_entries(subject, spots, |spot| Ok(Entry::new(spot, subject.means(spot)?, options)))
    }

    fn of_entries(
        subject: &Subject,
        spots: &[String],
        entry: impl Fn(&str) -> anyhow::Result<Entry>,
    ) -> anyhow::Result<Self> {
        let _working = console::working(format!("working out {}", subject.ruleset.id()));
        let bets = spots.iter().map(|spot| entry(spot)).collect::<Result<Vec<_>, _>>()?;
        let has_strategy = bets.iter().any(|bet| bet.exact.choices_matter);
        let mut sheet = Self {
            ruleset: subject.ruleset.id().into(),
            name: subject.ruleset.name().into(),
            ruleset_hash: subject.ruleset.hash().to_string(),
            method: subject.analyser.method(),
            verdict: Judgement::Pass,
            seed: None,
            bets,
            strategy: if has_strategy { subject.analyser.charts() } else { Vec::new() },
        };
        sheet.decide();
        Ok(sheet)
    }

    /// Sets a run of `plan` beside the exact figures. Honest rules fail it with a chance of at most `risk`.
    pub(crate) fn add(
        &mut self,
        subject: &Subject,
        plan: &Plan,
        tallies: &Tallies,
        risk: f64,
    ) -> anyhow::Result<()> {
        let risk = risk / self.bets.len().max(1) as f64;
        for bet in &mut self.bets {
            let Some(tally) = tallies.get(&bet.spot) else { continue };
            let simulated = simulation::judge(subject, plan, (&bet.spot, &bet.exact), tally, risk)?;
            bet.faults.extend(simulated.faults.iter().cloned());
            bet.simulations.push(simulated);
        }
        self.seed = Some(plan.seed.clone());
        self.decide();
        Ok(())
    }

    /// Adds what a counter wins on each bet. It informs, and fails nothing.
    pub(crate) fn count(&mut self, subject: &Subject, seed: &str, effort: f64) -> anyhow::Result<()> {
        let _working = console::working(format!("counting {}", subject.ruleset.id()));
        for bet in &mut self.bets {
            bet.counting = Some(simulation::count(subject, &bet.spot, seed, effort)?);
        }
        self.seed = Some(seed.into());
        Ok(())
    }

    /// Any fault fails. Otherwise the sheet passes, unless every simulation was too short to say.
    fn decide(&mut self) {
        let mut findings =
            self.bets.iter().flat_map(|bet| &bet.simulations).map(|run| run.verdict).peekable();
        self.verdict = if self.bets.iter().any(|bet| !bet.faults.is_empty()) {
            Judgement::Fail
        } else if findings.peek().is_some() && findings.all(|finding| finding == Judgement::Insufficient) {
            Judgement::Insufficient
        } else {
            Judgement::Pass
        };
    }
}

impl Entry {
    /// Adds what rounding costs at each stake of the `options`.
    fn round(&mut self, subject: &Subject, options: &Options) -> anyhow::Result<()> {
        for stake in options.stakes(subject, &self.spot)? {
            let rounded = subject.analyser.rounded(&self.spot, stake)?;
            self.rounding.push(Rounding {
                stake: stake.currency.format(stake.amount),
                currency: stake.currency.to_string(),
                rtp: rounded,
                cost: rounded
                    .map(|rounded| self.rtp - rounded)
                    .map(|cost| if cost.abs() < 1e-12 { 0.0 } else { cost }),
            });
        }
        Ok(())
    }

    fn new(spot: &str, exact: Return, options: &Options) -> Self {
        let rtp = exact.rtp();
        let shown = |figure: &Figure| match figure.fraction().filter(|fraction| fraction.len() < 24) {
            Some(fraction) => format!("{} ({fraction})", percent(figure.value)),
            None => percent(figure.value),
        };
        let mut faults = Vec::new();
        if rtp.compare(&Ratio::one()) == Ordering::Greater {
            faults.push(format!("it returns {}, which is over 100%", shown(&rtp)));
        }
        if let Some(least) = options.min.as_ref().filter(|least| rtp.compare(least) == Ordering::Less) {
            let least = percent(Figure::from(least.clone()).value);
            faults.push(format!("it returns {}, which is under the minimum of {least}", shown(&rtp)));
        }

        let line = |line: &crate::exact::PayLine| PayLine {
            line: line.line.to_string(),
            chance: line.chance.value,
            fraction: line.chance.fraction(),
            returns: line.returns,
        };
        let aside = |(when, rtp): &(String, Figure)| Aside {
            when: when.clone(),
            rtp: rtp.value,
            fraction: rtp.fraction(),
        };
        Self {
            spot: spot.into(),
            rtp: rtp.value,
            fraction: rtp.fraction(),
            sd: exact.sd,
            hit_rate: exact.hit_rate,
            basis: exact.basis,
            rtp_per_opening_stake: exact.per(Basis::OpeningStake).value,
            rtp_per_total_staked: exact.per(Basis::TotalStaked).value,
            mean_staked: exact.staked.value,
            stake_grows: exact.stake_grows(),
            top_prize: exact.top_prize,
            win_cap: exact.win_cap.map(|cap| {
                let amount = cap.currency.format(cap.amount);
                format!("{} {}", money(amount.trim_end_matches('0').trim_end_matches('.')), cap.currency)
            }),
            rtp_on_timeouts: exact.on_timeouts.as_ref().map(|rtp| rtp.value),
            counting: None,
            note: exact.note.clone(),
            lines: exact.lines.iter().map(line).collect(),
            rounding: Vec::new(),
            other_returns: exact.asides.iter().map(aside).collect(),
            simulations: Vec::new(),
            faults,
            exact,
        }
    }
}
