//! `cutcard-cert`: evidence that the games return what they claim and that their draws are random.
//!
//! This library is the program, and promises nothing to other Rust code. This file only parses the command line and
//! turns a command's answer into an exit status.

mod advice;
mod band;
mod commands;
mod console;
mod count;
mod exact;
#[doc(hidden)]
pub mod fuzzing;
mod monitor;
mod players;
mod program;
mod randomness;
mod report;
mod sheet;
mod simulation;
mod status;
mod subject;
mod words;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::status::BAD_INPUT;

/// Return-to-player and randomness evidence for cutcard.
#[derive(Parser)]
#[command(name = "cutcard-cert", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Exit status:
  0  what was checked holds
  1  what was checked fails
  2  bad input or usage
  3  too little data to say

Examples:
  cutcard-cert rtp roulette-european
  cutcard-cert monitor journal.jsonl --month 2026-11 --out november
  cutcard-cert report --out lab
  cutcard-cert rng
  cutcard-cert outcomes spins.csv --draw roulette-european";

#[doc(hidden)]
pub fn run() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status.into(),
        Err(error) => {
            console::note(&format!("error: {error:#}"));
            if let Some(advice) = advice::after(&error) {
                console::note(&format!("hint: {advice}"));
            }
            BAD_INPUT.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    /// The words of each call of this program in a line of shell.
    fn calls(line: &str) -> impl Iterator<Item = Vec<&str>> {
        let commands = line.split(['|', '>', '(', ')']).map(str::trim);
        commands.filter(|command| command.starts_with("cutcard-cert ")).map(|command| {
            let parts = command.split('\'').enumerate();
            parts
                .flat_map(
                    |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
                )
                .collect()
        })
    }

    #[test]
    fn every_help_has_an_example_and_every_example_parses() {
        let program = Cli::command();
        program.clone().debug_assert();
        for command in program.get_subcommands().chain([&program]) {
            let (name, help) =
                (command.get_name(), command.clone().term_width(100).render_long_help().to_string());
            let (_, examples) =
                help.split_once("\nExample").unwrap_or_else(|| panic!("{name} has no example"));
            let is_whole = |line: &str| line.contains("cutcard-cert ");
            assert!(examples.trim_end().lines().skip(1).all(is_whole), "an example of {name} wraps");
            let calls: Vec<Vec<&str>> = examples.lines().flat_map(calls).collect();
            assert!(calls.iter().any(|call| call[..2].contains(&name)), "no example runs {name}");
            for call in calls {
                assert_eq!(Cli::try_parse_from(&call).err().map(|error| error.to_string()), None, "{call:?}");
            }
        }
    }
}
