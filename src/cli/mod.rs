//! The command line: a file for each command.
//!
//! Results go to standard output and progress to standard error. The exit status is 0 if what was asked
//! holds, 1 if the thing checked fails, 2 for bad input or usage, and 3 for too little data to say.

mod archive;
mod audit;
mod backup;
mod bench;
mod compare;
mod completions;
mod control;
mod demo;
mod events;
mod export;
mod fetch;
mod health;
mod kept;
mod keys;
mod migrate;
mod output;
mod plays;
mod proof;
mod restore;
mod rulesets;
mod serve;
mod settings_file;
mod settle;
mod store;
mod verifier;
mod verify;
mod witness;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};
use cutcard::terminal::inert;

/// Provably fair draws and bet settlement for live-casino games.
#[derive(Parser)]
#[command(
    name = "cutcard",
    version,
    after_help = "Examples:\n  cutcard demo\n  cutcard serve\n  cutcard verify proof.json"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Serve(Box<serve::Args>),
    Health(health::Args),
    Keys(keys::Args),
    Control(control::Args),
    Rulesets(rulesets::Args),
    Settle(settle::Args),
    Proof(proof::Args),
    Verify(verify::Args),
    Plays(plays::Args),
    Verifier(verifier::Args),
    Export(export::Args),
    Audit(audit::Args),
    Events(events::Args),
    Compare(compare::Args),
    Witness(witness::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    Migrate(migrate::Args),
    Archive(archive::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// What a command found, if it could run at all.
enum Verdict {
    Holds,
    Fails,
    /// There was too little data to say.
    Unknown,
}

/// Runs the command that the process was started with.
pub(crate) fn run() -> ExitCode {
    let verdict = match Cli::parse().command {
        Command::Demo(args) => args.run(),
        Command::Health(args) => args.run(),
        Command::Keys(args) => args.run(),
        Command::Control(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Rulesets(args) => args.run(),
        Command::Settle(args) => args.run(),
        Command::Proof(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Plays(args) => args.run(),
        Command::Verifier(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Events(args) => args.run(),
        Command::Backup(args) => args.run(),
        Command::Restore(args) => args.run(),
        Command::Migrate(args) => args.run(),
        Command::Archive(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Witness(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Completions(args) => args.run(),
    };
    match verdict {
        Ok(Verdict::Holds) => ExitCode::SUCCESS,
        Ok(Verdict::Fails) => ExitCode::from(1),
        Ok(Verdict::Unknown) => ExitCode::from(3),
        Err(error) => {
            if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
            {
                eprintln!("error: {}", inert(&format!("{error:#}")));
            }
            ExitCode::from(2)
        }
    }
}
