//! `rtp`, `merge`, `report` and `monitor` as a user runs them.

use std::{fs, path::Path, process::Command};

use cutcard::games::Ruleset;
use serde_json::{Value, json};

/// Runs the program in `folder`, and returns its exit status and all that it printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let output = (Command::new(env!("CARGO_BIN_EXE_cutcard-cert")).args(arguments.split(' ')))
        .current_dir(folder)
        .env("CUTCARD_CACHE", "")
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn generous_wheel(folder: &Path, name: &str) {
    let text = Ruleset::named("roulette-european").unwrap().text().to_owned();
    let text = text.replace("straight = 35", "straight = 37").replace("European Roulette", name);
    fs::write(folder.join("wheel.toml"), text).unwrap();
}

#[test]
fn a_bet_over_100_percent_or_under_the_minimum_is_named_and_fails() {
    let folder = tempfile::tempdir().unwrap();
    generous_wheel(folder.path(), "Generous");
    let (status, json) = run(folder.path(), "rtp wheel.toml --spot straight:17 --spot split:20-17 --json");
    let bets = &serde_json::from_str::<Value>(&json).unwrap()["bets"];
    assert_eq!((status, &bets[0]["fraction"]), (1, &"38/37".into()));
    assert_eq!((&bets[1]["spot"], &bets[1]["rtp"]), (&"split:17-20".into(), &0.972_972_972_972_973.into()));

    let (status, text) = run(folder.path(), "rtp dragon-tiger --min 85%");
    let faults: Vec<&str> = text.lines().filter(|line| line.starts_with("FAIL")).collect();
    assert_eq!(status, 1);
    assert_eq!(
        faults,
        ["FAIL dragon-tiger tie: it returns 82.1687% (341/415), which is under the minimum of 85.0000%"]
    );
    assert_eq!(run(folder.path(), "rtp dragon-tiger --min 82%").0, 0);
}

#[test]
fn the_return_alone_is_judged_and_comes_with_no_other_figure() {
    let folder = tempfile::tempdir().unwrap();
    let (status, text) = run(folder.path(), "rtp dragon-tiger --return-only --min 85%");
    let words =
        |start| Vec::from_iter(text.lines().find(|line| line.starts_with(start)).unwrap().split_whitespace());
    assert_eq!(
        (words("spot"), words("tie")),
        (vec!["spot", "return", "fraction"], vec!["tie", "82.1687%", "341/415"])
    );
    assert!(status == 1 && text.contains("FAIL dragon-tiger tie"), "{text}");

    // possibly-wrong/blackjack gives a mean of -0.00607202 for these rules, without resplitting.
    let text = Ruleset::named("blackjack").unwrap().text().replace("peek = \"ace\"", "peek = \"ace-or-ten\"");
    fs::write(folder.path().join("peek.toml"), text).unwrap();
    let (status, json) = run(folder.path(), "rtp peek.toml --spot main --return-only --json");
    let sheet: Value = serde_json::from_str(&json).unwrap();
    assert!((sheet["bets"][0]["rtp"].as_f64().unwrap() - 0.993_927_98).abs() < 1e-8, "{json}");
    assert_eq!(
        (status, &sheet["bets"][0]["sd"], &sheet["strategy"]),
        (0, &Value::Null, &Value::Array(Vec::new()))
    );
}

#[test]
fn shards_merge_into_the_result_of_one_run_and_only_when_all_are_there() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, rtp) = (folder.path(), "rtp sic-bo --spot big --simulate 45k --seed");
    for (file, shard) in [("1", "a --shard 1/2"), ("2", "a --shard 2/2"), ("other", "b --shard 2/2")] {
        fs::write(folder.join(file), run(folder, &format!("{rtp} {shard}")).1).unwrap();
    }
    assert_eq!(run(folder, "merge 2 1 --json"), run(folder, &format!("{rtp} a --json")));
    fs::write(folder.join("cut"), &fs::read(folder.join("2")).unwrap()[..900]).unwrap();
    fs::write(folder.join("later"), r#"{"version": 2}"#).unwrap();
    for (file, field, value) in [("no-spots", "spots", json!([])), ("few-rounds", "rounds", json!(9))] {
        let mut shard: Value = run(folder, &format!("{rtp} a --shard 1/1")).1.parse().unwrap();
        shard["plan"][field] = value;
        fs::write(folder.join(file), shard.to_string()).unwrap();
    }
    for (files, cause) in [
        ("no-spots", "is damaged"),
        ("few-rounds", "is damaged"),
        ("1 later", "a shard of version 2"),
        ("1", "starting with 2/2"),
        ("1 1", "both shard 1"),
        ("1 other", "seeds differ"),
        ("1 cut", "not the whole output"),
    ] {
        let (status, message) = run(folder, &format!("merge {files}"));
        assert!(status == 2 && message.contains(cause), "{message}");
    }
}

#[test]
fn bad_input_is_named_and_too_few_rounds_are_no_pass() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "no export").unwrap();
    for (arguments, expected, cause) in [
        ("rtp rulette", 2, "neither a built-in ruleset nor a file"),
        ("rtp roulette-european --spot split:1-5", 2, "do not form a split"),
        ("rtp roulette-european --stake 0.001", 2, "more decimal places"),
        ("rtp roulette-european --simulate 1M --seed 1 --shard 0/4", 2, "from 1 to N"),
        ("rtp roulette-european --spot straight:0 --simulate 50 --seed 1", 3, "INSUFFICIENT DATA"),
        ("rtp blackjack --return-only --simulate 1M", 2, "cannot be used with"),
        ("report --out notes/lab", 2, "cannot write to notes/lab"),
        ("monitor notes", 2, "not an export"),
        ("monitor notes", 2, "hint: give the file that `cutcard export"),
        ("monitor absent", 2, "hint: check the path"),
        ("monitor .", 2, "hint: "),
        ("merge notes", 2, "hint: run that shard again"),
        ("rtp notes", 2, "hint: correct the file"),
        ("rtp sic-bo --stake 1 --currency USDT", 2, "write it as EUR or USDT:6"),
        ("monitor notes --month 11/2026", 2, "such as 2026-11"),
        ("monitor notes --tz Mars/Olympus", 2, "such as Asia/Tbilisi"),
        ("monitor notes --from 01/11/2026", 2, "write a date as"),
    ] {
        let (status, message) = run(folder.path(), arguments);
        assert!(status == expected && message.contains(cause), "{arguments}: {status} {message}");
    }
}

#[test]
fn a_report_needs_no_other_file_and_keeps_a_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    generous_wheel(folder.path(), "=1+1<img src=x>");
    let (status, text) =
        run(folder.path(), "report --out lab --only rtp --ruleset wheel.toml --simulate 30k --seed 1");
    assert!(status == 1 && text.contains("straight:17: it returns 102.7027%"), "{text}");

    let read = |name: &str| fs::read_to_string(folder.path().join("lab").join(name)).unwrap();
    let (page, json) = (read("report.html"), serde_json::from_str::<Value>(&read("report.json")).unwrap());
    assert!(page.contains("=1+1&lt;img src=x&gt;") && page.contains("<svg"));
    assert!(page.contains("evidence for a certification, and not one"));
    assert!(["<img", "<script", "<link"].iter().all(|tag| !page.contains(tag)));
    assert!(read("returns.csv").contains("roulette-european,'=1+1<img src=x>,straight:17,"));
    for (hash, file) in [
        (&json["returns"][0]["ruleset_hash"], folder.path().join("wheel.toml")),
        (&json["program_hash"], env!("CARGO_BIN_EXE_cutcard-cert").into()),
    ] {
        let expected = cutcard::fair::Digest::of(fs::read(file).unwrap()).to_string();
        assert!(*hash == expected && page.contains(&expected));
    }
}

#[test]
fn a_report_lists_the_checksums_of_the_sources_that_draw_and_pay() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "report --out . --only rtp --ruleset dragon-tiger --simulate 1k --seed 1");
    let list = fs::read_to_string(folder.path().join("sources.sha256")).unwrap();
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (hash, file) in list.lines().map(|line| line.split_once("  ").unwrap()) {
        let expected = cutcard::fair::Digest::of(fs::read(library.join(file)).unwrap());
        assert_eq!(hash, expected.to_string(), "{file}");
    }
    for needed in ["src/fair/stream.rs", "src/money.rs", "src/cards/", "src/table/", "entropy.rs"] {
        assert!(list.contains(needed), "{needed}");
    }
    for ruleset in Ruleset::built_in() {
        assert!(list.contains(&ruleset.hash().to_string()), "{}", ruleset.id());
    }
    assert!(!list.contains("/tests") && !list.contains("Cargo.lock"));
}

/// People keep these files and build on them, so a column may be added at the end and none may move.
#[test]
fn a_reports_files_have_a_version_and_keep_their_columns() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "report --out . --only rtp --ruleset dragon-tiger --simulate 1k --seed 1");
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&read("report.json")).unwrap()["version"], 1);
    for (file, columns) in [
        (
            "returns.csv",
            "ruleset,name,spot,rtp,numerator,denominator,basis,rtp_per_opening_stake,rtp_per_total_staked,sd,\
             hit_rate,top_prize,published,note,verdict,ruleset_hash",
        ),
        ("lines.csv", "ruleset,spot,line,returns,chance,hits,expected_hits,p"),
        (
            "simulations.csv",
            "ruleset,spot,shoe,bets,exact_rtp,rtp,margin_95,lower_limit,upper_limit,sd,hit_rate,verdict,seed",
        ),
    ] {
        assert!(read(file).starts_with(columns), "{file}");
    }
}
