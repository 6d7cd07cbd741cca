//! `cutcard-cert`: evidence that the games return what they claim and that their draws are random.
//!
//! This file only parses the command line and turns a command's answer into an exit status.

mod band;
mod commands;
mod console;
mod count;
mod exact;
mod monitor;
mod program;
mod randomness;
mod report;
mod sheet;
mod simulation;
mod status;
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
  cutcard-cert rng
  cutcard-cert outcomes spins.csv --draw roulette-european";

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status.into(),
        Err(error) => {
            console::note(&format!("error: {error:#}"));
            BAD_INPUT.into()
        }
    }
}
