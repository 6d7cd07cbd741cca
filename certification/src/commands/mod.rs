//! The commands, a file each.
//!
//! A command prints its results to standard output and returns its verdict. An error is always the
//! caller's input or surroundings, never a verdict.

mod completions;
mod merge;
mod monitor;
mod nist;
mod outcomes;
mod report;
mod rng;
mod rtp;
mod stream;

use crate::status::Status;

/// What to do. It is not `Debug`, since it may hold an API key.
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Rtp(rtp::Args),
    Merge(merge::Args),
    Monitor(monitor::Args),
    Report(report::Args),
    Rng(rng::Args),
    Nist(nist::Args),
    Outcomes(outcomes::Args),
    Stream(stream::Args),
    Completions(completions::Args),
}

impl Command {
    /// Runs the command to its end.
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Rtp(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Monitor(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Rng(args) => args.run(),
            Self::Nist(args) => args.run(),
            Self::Outcomes(args) => args.run(),
            Self::Stream(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
