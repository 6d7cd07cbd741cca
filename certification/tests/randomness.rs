//! `rng`, `nist`, `outcomes` and `stream`, run as a user runs them.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard-cert"));
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run(arguments: &str, input: &[u8]) -> Output {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// The JSON of a command, whose exit status must agree with its verdict.
fn report(arguments: &str, input: &[u8]) -> Value {
    let output = run(&format!("{arguments} --json"), input);
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{arguments}: {}", output.stderr.escape_ascii()));
    let status = [("pass", 0), ("fail", 1), ("insufficient", 3)]
        .into_iter()
        .find(|(verdict, _)| report["verdict"] == *verdict);
    assert_eq!(output.status.code(), status.map(|(_, code)| code), "{arguments}");
    report
}

fn test<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["tests"]
        .as_array()
        .unwrap()
        .iter()
        .find(|test| test["name"] == name)
        .unwrap_or_else(|| panic!("no {name}"))
}

fn reference(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference").join(name);
    std::fs::read(path).inspect_err(|_| println!("skipped: ../shared/reference/{name} is absent")).ok()
}

fn rounded(value: &Value, places: usize) -> String {
    format!("{:.places$}", value.as_f64().unwrap())
}

#[test]
fn the_production_generator_passes_on_every_draw_and_a_seeded_run_repeats() {
    let first = report("rng --rounds 2k --seed 1", b"");
    assert_eq!(first["verdict"], "pass");
    for draw in first["draws"].as_array().unwrap() {
        assert_eq!(test(&first, &format!("{}/frequency", draw["name"].as_str().unwrap()))["verdict"], "pass");
    }
    let on_threads = |threads| {
        command("rng --draw 3d6 --rounds 12k --seed 1").env("RAYON_NUM_THREADS", threads).output().unwrap()
    };
    assert_eq!(on_threads("1"), on_threads("3"));
}

#[test]
fn each_planted_fault_fails_on_the_test_that_should_see_it() {
    let cases = [
        ("modulo", "roulette-european", "50k", "frequency"),
        ("naive-shuffle", "deck", "10k", "positions"),
        ("sattolo", "deck", "1k", "positions"),
        ("lcg-low-bits", "roulette-american", "2k", "repeats"),
        ("sticky", "roulette-european", "50k", "repeats"),
        ("reused-seed", "roulette-european", "50k", "duplicate-seeds"),
        ("short-range", "roulette-european", "2k", "frequency"),
    ];
    for (fault, draw, rounds, name) in cases {
        let report = report(&format!("rng --seed 1 --fault {fault} --draw {draw} --rounds {rounds}"), b"");
        assert_eq!(test(&report, &format!("{draw}/{name}"))["verdict"], "fail", "{fault}");
    }
}

#[test]
#[ignore = "eight full runs and a calibration take several minutes"]
fn the_default_run_passes_and_fails_on_each_fault_and_cries_wolf_no_more_than_it_says() {
    assert_eq!(report("rng --seed 1", b"")["verdict"], "pass");
    let calibration = report("rng --calibrate", b"");
    assert_eq!(calibration["verdict"], "pass");
    for catch in calibration["faults"].as_array().unwrap() {
        let fault = catch["fault"].as_str().unwrap();
        assert_eq!(report(&format!("rng --fault {fault}"), b"")["verdict"], "fail", "{fault}");
    }
}

#[test]
fn too_few_rounds_are_insufficient_with_the_amount_needed() {
    let report = report("rng --draw roulette-european --rounds 100 --seed 1", b"");
    assert_eq!(report["verdict"], "insufficient");
    assert_eq!(test(&report, "roulette-european/frequency")["needed"], 185);
}

#[test]
fn bad_usage_exits_with_two_and_says_why() {
    let cases = [
        ("rng --fault sattolo --draw d6", "--draw deck"),
        ("rng --draw 61-of-60", "from 1 to 60 values"),
        ("rng --confidence 0.01", "at least 50%"),
        ("outcomes no-such-file --draw d6", "no-such-file: cannot open"),
        ("nist - --stream-bits 5", "from 100"),
        ("stream --rounds 5", "--draw"),
    ];
    for (arguments, expected) in cases {
        let output = run(arguments, b"");
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(expected), "{arguments}: {error}");
    }
}

#[test]
fn what_stream_writes_reads_back_as_the_rounds_that_rng_tests() {
    for draw in ["roulette-american", "3d6", "weights:a=3,b=1", "5-of-60", "deck", "dominoes", "shoe-2"] {
        let options = format!("--draw {draw} --rounds 300 --seed 2");
        let recorded =
            report(&format!("outcomes - --draw {draw}"), &run(&format!("stream {options}"), b"").stdout);
        let direct = report(&format!("rng {options}"), b"");
        for found in recorded["tests"].as_array().unwrap() {
            let name = format!("{draw}/{}", found["name"].as_str().unwrap());
            assert_eq!(found["p"], test(&direct, &name)["p"], "{name}");
        }
    }
}

#[test]
fn stream_ends_quietly_when_its_reader_leaves() {
    for arguments in ["stream", "stream --draw d6"] {
        let mut child = command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn production_bytes_pass_sp_800_22_and_a_short_file_is_not_read_twice() {
    let bytes = run("stream --bytes 30001 --seed 3", b"").stdout;
    let whole = report("nist - --stream-bits 100k", &bytes);
    assert_eq!(
        [&whole["verdict"], &whole["streams"], &whole["unused_bits"]],
        [&Value::from("pass"), &2.into(), &40_008.into()]
    );
    let short = report("nist - --stream-bits 100k --streams 3", &bytes);
    assert_eq!([&short["verdict"], &short["streams"]], [&Value::from("insufficient"), &2.into()]);
    let tiny = report("nist -", &bytes[..15]);
    assert_eq!(test(&tiny, "longest_run_of_ones")["needed"], 128);
    assert_eq!(test(&tiny, "frequency")["verdict"], "pass");
    assert_eq!(report("nist -", b"")["verdict"], "insufficient");
    assert_eq!(report("nist -", &[0; 1000])["verdict"], "fail");
}

#[test]
fn public_records_give_their_known_frequencies_and_verdicts() {
    let cases = [
        ("dice/wolf-white.csv", "d6", "270.9568", "0.0000", "fail"),
        ("roulette/wiesbaden-t1-excerpt.txt", "roulette-european", "43.1055", "0.1934", "fail"),
        ("roulette/betfair-live-1.txt", "roulette-european", "27.6797", "0.8384", "fail"),
        ("roulette/bitcasino-1.txt", "roulette-european", "30.1177", "0.7439", "pass"),
        ("roulette/bitcasino-2.txt", "roulette-european", "52.2012", "0.0395", "pass"),
        ("lottery/ny-cash4life.csv", "5-of-60", "42.2961", "0.9505", "pass"),
        ("lottery/ny-cash4life.csv", "d4", "1.9877", "0.5750", "pass"),
        ("lottery/ny-pick10-excerpt.csv", "20-of-80", "79.4424", "0.4649", "pass"),
        ("lottery/ny-powerball.csv", "5-of-69 --ignore-extra", "192.0144", "0.0000", "fail"),
    ];
    for (file, draw, statistic, p, verdict) in cases {
        let Some(bytes) = reference(file) else { return };
        let report = report(&format!("outcomes - --draw {draw}"), &bytes);
        let frequency = test(&report, "frequency");
        assert_eq!(
            [rounded(&frequency["statistic"], 4), rounded(&frequency["p"], 4)],
            [statistic, p],
            "{file}"
        );
        assert_eq!(report["verdict"], verdict, "{file}");
    }
}

#[test]
fn wiesbaden_repeats_too_often_and_betfair_logged_a_block_twice() {
    let Some(bytes) = reference("roulette/wiesbaden-t1-excerpt.txt") else { return };
    let wiesbaden = report("outcomes - --draw roulette-european", &bytes);
    assert_eq!(rounded(&test(&wiesbaden, "repeats")["statistic"], 3), "5.110");
    assert_eq!(
        [&test(&wiesbaden, "frequency")["verdict"], &test(&wiesbaden, "repeats")["verdict"]],
        ["pass", "fail"]
    );

    let Some(bytes) = reference("roulette/betfair-live-1.txt") else { return };
    let betfair = report("outcomes - --draw roulette-european", &bytes);
    let block = test(&betfair, "repeated-blocks");
    assert_eq!([&block["verdict"], &block["note"]], ["fail", "rounds 501-512 repeat 489-500"]);
}

#[test]
#[ignore = "finding how much data each fault needs takes half a minute in a debug build"]
fn the_lab_package_holds_samples_and_checksums_that_check_out() {
    let folder = tempfile::tempdir().unwrap();
    let sizes = "--rng-rounds 2k --sample-rounds 1k --sample-bytes 250k --honest-runs 3";
    let mut command =
        command(&format!("report --only rng --ruleset sic-bo-multiplier --seed 1 {sizes} --out"));
    let output = command.arg(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{}", output.stderr.escape_ascii());

    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("samples.sha256").contains("samples/raw.bin"));
    for (hash, file) in read("samples.sha256").lines().map(|line| line.split_once("  ").unwrap()) {
        let bytes = std::fs::read(folder.path().join(file)).unwrap();
        assert_eq!(cutcard::fair::Digest::of(bytes).to_string(), hash, "{file}");
    }
    assert_eq!(read("samples/dice.txt").lines().count(), 1000);
    let json: Value = serde_json::from_str(&read("report.json")).unwrap();
    assert_eq!(json["randomness"]["bits"]["streams"], 2);
    assert_eq!(json["randomness"]["calibration"]["faults"].as_array().unwrap().len(), 7);
    assert!(read("report.html").contains("evidence for a certification, and not one"));
}
