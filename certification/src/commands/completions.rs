//! `completions`: a script that teaches a shell this program's commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{console, status::Status};

/// Print a completion script for a shell.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(cutcard-cert completions bash)")]
pub(crate) struct Args {
    /// The shell to write for.
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "cutcard-cert", &mut script);
        console::print(&String::from_utf8(script)?)?;
        Ok(Status::Pass)
    }
}
