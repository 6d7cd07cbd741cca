//! `rtp`: a ruleset's exact returns, with a simulation beside them.

use cutcard::files::find_ruleset;

use crate::{
    console,
    count::parse_count,
    players::ShoeUse,
    sheet::{self, RISK, Sheet},
    simulation::{Part, Plan, Shard, fresh_seed},
    status::Status,
    subject::Subject,
};

/// Work out each bet's exact return from a ruleset, and check it by simulation.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("random").args(["simulate", "counting"]).multiple(true))]
#[command(after_help = "\
Examples:
  cutcard-cert rtp roulette-european --spot straight:17 --simulate 1M --seed 1
  cutcard-cert rtp blackjack --counting
  cutcard-cert rtp my-baccarat.toml --min 85% --stake 0.25
  cutcard-cert rtp baccarat --simulate 10B --seed lab --shard 3/64 > shard-3.json")]
pub(crate) struct Args {
    /// A built-in id, or a TOML file.
    ruleset: String,
    /// A bet to analyse, with its paytable lines; may be repeated [default: one of each kind].
    #[arg(long)]
    spot: Vec<String>,
    /// Analyse every spot, where one otherwise stands for those like it.
    #[arg(long, conflicts_with = "spot")]
    every_spot: bool,
    /// Work out each bet's return and no other figure, which for blackjack is quicker.
    #[arg(long, conflicts_with_all = ["random", "stake", "lines"])]
    return_only: bool,
    /// Also play this many rounds, such as 1000000 or 10M.
    #[arg(long, value_name = "N", value_parser = parse_count)]
    simulate: Option<u64>,
    /// Also work out what a perfect card counter wins on each bet.
    #[arg(long)]
    counting: bool,
    /// How the simulation deals a game that has a shoe.
    #[arg(long, requires = "simulate", default_value = "running")]
    shoe: ShoeUse,
    /// Any text. The same seed gives the same result on any number of threads [default: random].
    #[arg(long, requires = "random")]
    seed: Option<String>,
    /// Play only part I of N, counted from 1, and print it as JSON for `merge`.
    #[arg(long, value_name = "I/N", requires_all = ["seed", "simulate"], conflicts_with = "counting", value_parser = parse_part)]
    shard: Option<Part>,
    #[command(flatten)]
    options: sheet::Options,
    #[command(flatten)]
    view: sheet::View,
}

impl Args {
    pub(crate) fn run(mut self) -> anyhow::Result<Status> {
        let subject = Subject::of(&find_ruleset(&self.ruleset)?)?;
        let mut spots = subject.spots(&self.spot)?;
        if self.every_spot {
            spots = subject.spots(&[subject.ruleset.spots(), spots].concat())?;
        }
        if self.return_only {
            return self.view.show(&Sheet::of_returns(&subject, &spots, &self.options)?);
        }
        let seed = self.seed.map_or_else(fresh_seed, Ok)?;
        let plan = self.simulate.map(|rounds| Plan {
            rounds,
            seed: seed.clone(),
            shoe: self.shoe,
            spots: spots.clone(),
        });
        let play =
            |plan: &Plan, part| plan.run(&subject, part, &console::progress("simulating", plan.rounds));

        if let Some((plan, part)) = plan.clone().zip(self.shard) {
            let tallies = play(&plan, part)?;
            console::print_json(&Shard::new(&subject.ruleset, plan, part, tallies))?;
            return Ok(Status::Pass);
        }
        let mut sheet = Sheet::new(&subject, &spots, &self.options)?;
        if let Some(plan) = plan {
            sheet.add(&subject, &plan, &play(&plan, Part::WHOLE)?, RISK)?;
        }
        if self.counting {
            sheet.count(&subject, &seed, 1.0)?;
        }
        self.view.lines |= !self.spot.is_empty();
        self.view.show(&sheet)
    }
}

fn parse_part(text: &str) -> Result<Part, &'static str> {
    let part = text
        .split_once('/')
        .and_then(|(number, of)| Some(Part { number: number.parse().ok()?, of: of.parse().ok()? }));
    part.filter(|part| (1..=part.of).contains(&part.number))
        .ok_or("expected I/N with I from 1 to N, such as 3/64")
}
