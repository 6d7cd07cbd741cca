//! Times blackjack's simulation and its exact return, as whole commands, beside other people's programs.
//!
//! A peer is timed if it is on the `PATH`:
//!
//! - `freebj`: version 1.2.2, from crates.io.
//! - `blackjack-value`: a program of your own on the library of possibly-wrong/blackjack. It takes no
//!   arguments, and constructs one `BJPlayer` for eight decks, without resplitting. That repository's
//!   `strategy` would be an unfair baseline, since it also solves an infinite deck.
//!
//! SP 800-22 is timed beside `sts` by the benchmark `sp800_22`. To run both:
//!
//! ```sh
//! cargo bench --bench peers --bench sp800_22
//! ```

use std::{
    io::ErrorKind,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, ensure};

const MILLIONS_OF_ROUNDS: u32 = 20;
const RUNS: usize = 5;

fn main() -> anyhow::Result<()> {
    let exact = "rtp blackjack --spot main";
    let simulate = format!("{exact} --simulate {MILLIONS_OF_ROUNDS}M --seed 1");
    let freebj =
        |jobs: u32| command("freebj", &format!("-j {jobs} -n {MILLIONS_OF_ROUNDS}M -d 8 --s17 --das --ahc"));
    let [
        exact_on_one,
        exact_on_two,
        all_on_one,
        all_on_two,
        freebj_on_one,
        freebj_on_two,
        return_alone,
        value,
    ] = median_seconds([
        ours(exact, 1),
        ours(exact, 2),
        ours(&simulate, 1),
        ours(&simulate, 2),
        freebj(1),
        freebj(2),
        ours(&format!("{exact} --return-only"), 1),
        command("blackjack-value", ""),
    ])?;
    let found = |seconds: Option<f64>| seconds.context("cutcard-cert was not built");
    let (exact, return_alone) = (found(exact_on_one)?, found(return_alone)?);
    let rate = |seconds: f64| f64::from(MILLIONS_OF_ROUNDS) / seconds;
    let (one, two) = (rate(found(all_on_one)? - exact), rate(found(all_on_two)? - found(exact_on_two)?));

    println!("Simulation, less our exact figure (medians of {RUNS})");
    println!("  cutcard, one core         {one:.2} million rounds a second");
    println!("  cutcard, two cores        {two:.2} million, {:.2} times that", two / one);
    match freebj_on_one.map(rate).zip(freebj_on_two.map(rate)) {
        Some((peer, on_two)) => {
            println!("  freebj, one core          {peer:.2} million; ours is {:.2} times that", one / peer);
            println!("  freebj, two cores         {on_two:.2} million, {:.2} times that", on_two / peer);
        }
        None => println!("  freebj                    skipped: `freebj` is not on the PATH"),
    }
    println!("Exact return of eight decks, on one core");
    println!("  cutcard, every figure     {exact:.3} s");
    println!("  cutcard, the return alone {return_alone:.3} s");
    match value {
        Some(peer) => {
            println!(
                "  possibly-wrong/blackjack  {peer:.3} s; ours alone takes {:.2} times that",
                return_alone / peer
            )
        }
        None => println!("  possibly-wrong/blackjack  skipped: `blackjack-value` is not on the PATH"),
    }
    Ok(())
}

/// `cutcard-cert` on so many `threads`, with its cache off.
fn ours(arguments: &str, threads: u32) -> Command {
    let mut command = command(env!("CARGO_BIN_EXE_cutcard-cert"), arguments);
    command.env("RAYON_NUM_THREADS", threads.to_string()).env("CUTCARD_CACHE", "");
    command
}

fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).stdin(Stdio::null());
    command
}

/// How long each command takes, if its program is there. They take turns, so that a slow spell of the machine
/// falls on all alike.
fn median_seconds<const N: usize>(mut commands: [Command; N]) -> anyhow::Result<[Option<f64>; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..RUNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.extend(seconds(command)?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times.get(RUNS / 2).copied()
    }))
}

fn seconds(command: &mut Command) -> anyhow::Result<Option<f64>> {
    let start = Instant::now();
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output.with_context(|| format!("cannot run {command:?}"))?,
    };
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} ended with {}: {complaint}", output.status);
    Ok(Some(start.elapsed().as_secs_f64()))
}
