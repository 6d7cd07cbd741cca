//! `merge`: the result of a simulation that was spread over many machines.

use std::path::PathBuf;

use crate::{
    sheet::{self, RISK, Sheet},
    simulation::Shard,
    status::Status,
    subject::Subject,
};

/// Join the shards of `rtp --shard` into the result that one machine would have given.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  cutcard-cert merge shard-*.json")]
pub(crate) struct Args {
    /// The output of every shard of one run, in any order.
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    options: sheet::Options,
    #[command(flatten)]
    view: sheet::View,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let (ruleset, plan, tallies) = Shard::merge(&self.shards)?;
        let subject = Subject::of(&ruleset)?;
        let mut sheet = Sheet::new(&subject, &plan.spots, &self.options)?;
        sheet.add(&subject, &plan, &tallies, RISK)?;
        self.view.show(&sheet)
    }
}
