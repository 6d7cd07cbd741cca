//! Bad input gets a refusal that names its cause, and changes nothing.

use std::fs;

use cutcard::api;
use tonic::Code;

use crate::harness::*;

#[tokio::test]
async fn a_bad_slip_is_refused_whole_with_its_cause() {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    let before = service.round("t", 1, "ann").await;
    let bet = |wagers: &str| slip("t", 1, "ann", &format!("black=1 {wagers}"));
    let good = || bet("");
    let expecting = |commitment: &str, cut: &str| {
        Some(api::Expected {
            commitment: commitment.into(),
            cuts: cut.split_whitespace().map(String::from).collect(),
        })
    };

    for (request, reason, cause) in [
        (bet("split:3-4=1"), "UNKNOWN_SPOT", "3-4 do not form a split"),
        (bet("straight:37=1"), "UNKNOWN_SPOT", "no pocket \"37\""),
        (bet("straight:00=1"), "UNKNOWN_SPOT", "no pocket \"00\""),
        (bet("red=0"), "BAD_AMOUNT", "more than zero"),
        (bet("red=-1"), "BAD_AMOUNT", "\"-1\" is not an amount"),
        (bet("red=1e3"), "BAD_AMOUNT", "\"1e3\" is not an amount"),
        (bet("red=NaN"), "BAD_AMOUNT", "\"NaN\" is not an amount"),
        (bet("red=0.001"), "BAD_AMOUNT", "more decimal places than GEL"),
        (bet("red=1000000000000"), "BAD_AMOUNT", "too large"),
        (bet("red=0.19"), "BELOW_MINIMUM", "0.19 on red is below the minimum of 0.20"),
        (bet("red=999.01"), "ABOVE_MAXIMUM", "1000.01 on this round"),
        (bet("1@red=1"), "NO_SUCH_SEAT", "no seat 1"),
        (bet(&"red=1 ".repeat(200)), "TOO_MANY_BETS", "at most 200"),
        (api::PlaceBetsRequest { currency: "XYZ".into(), ..good() }, "UNKNOWN_CURRENCY", "it takes [GEL]"),
        (api::PlaceBetsRequest { bets: vec![], ..good() }, "MALFORMED", "at least one bet"),
        (api::PlaceBetsRequest { id: "x".repeat(129), ..good() }, "MALFORMED", "id: it must be 1 to 128"),
        (api::PlaceBetsRequest { id: "a/1".into(), ..good() }, "MALFORMED", "without a slash"),
        (api::PlaceBetsRequest { player: "a\nb".into(), ..good() }, "MALFORMED", "player:"),
        (api::PlaceBetsRequest { player: String::new(), ..good() }, "MALFORMED", "player:"),
        (api::PlaceBetsRequest { round: 0, ..good() }, "MALFORMED", "round:"),
        (api::PlaceBetsRequest { round: u64::MAX, ..good() }, "UNKNOWN_ROUND", "at round 1"),
        (api::PlaceBetsRequest { table: "nowhere".into(), ..good() }, "UNKNOWN_TABLE", "nowhere"),
        (api::PlaceBetsRequest { cuts: vec!["seed:xyz".into()], ..good() }, "MALFORMED", "1 to 64 bytes"),
        (api::PlaceBetsRequest { cuts: vec!["drand:123".into()], ..good() }, "CUT_REFUSED", "already public"),
        (
            api::PlaceBetsRequest { cuts: vec!["drand:9999999999".into()], ..good() },
            "CUT_REFUSED",
            "ten minutes",
        ),
        (
            api::PlaceBetsRequest { expected: expecting(&"0".repeat(64), ""), ..good() },
            "COMMITMENT_DIFFERS",
            &before.commitment,
        ),
        (
            api::PlaceBetsRequest { expected: expecting(&before.commitment, "seed:01"), ..good() },
            "CUTS_DIFFER",
            "seed:01",
        ),
    ] {
        let refusal = service.place(request).await;
        assert!(refusal.as_ref().unwrap_err().message().contains(cause), "{cause}: {refusal:?}");
        assert_eq!(final_reason(refusal), reason);
    }
    assert_eq!(service.round("t", 1, "ann").await, before);
    assert_eq!(service.totals().await.totals, []);
}

#[tokio::test]
async fn an_oversized_message_is_refused_and_the_connection_goes_on() {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    let huge = api::PlaceBetsRequest { player: "x".repeat(300_000), ..slip("t", 1, "", "red=1") };
    assert_eq!(service.place(huge).await.unwrap_err().code(), Code::OutOfRange);
    assert_eq!(service.place(slip("t", 1, "ann", "red=1")).await.unwrap().bets.len(), 1);
}

#[tokio::test]
async fn a_players_round_has_a_limit_that_keeps_its_view_in_one_message() {
    let service = Service::start().await;
    let (table, player) = ("t".repeat(64), "p".repeat(128));
    service.table(&table, "roulette-european").await;
    for number in 0..5 {
        let full = slip(&table, 1, &player, &"line:31-32-33-34-35-36=1 ".repeat(200));
        service.place(api::PlaceBetsRequest { id: number.to_string().repeat(128), ..full }).await.unwrap();
    }
    assert_eq!(final_reason(service.place(slip(&table, 1, &player, "red=1")).await), "TOO_MANY_BETS");
    service.draw(&table, 1).await.unwrap();
    assert_eq!(service.round(&table, 1, &player).await.bets.len(), 1000);
    assert_eq!(service.feed().await.len(), 1000);
}

#[tokio::test]
async fn bad_settings_make_no_table() {
    let service = Service::start().await;
    let limits = |edit: fn(&mut api::Limits)| {
        let mut settings = settings();
        edit(&mut settings.limits[0]);
        settings
    };
    for (settings, cause) in [
        (api::TableSettings::default(), "needs limits"),
        (limits(|limits| limits.currency = "XYZ".into()), "not an ISO 4217 currency"),
        (limits(|limits| limits.places = Some(9)), "cannot have 9 decimal places"),
        (limits(|limits| limits.min = "2000".into()), "above the maximum"),
        (limits(|limits| limits.max = "-5".into()), "max: \"-5\" is not an amount"),
        (limits(|limits| limits.spot_max = [("green".into(), "1".into())].into()), "spot_max of \"green\""),
        (api::TableSettings { betting_millis: 5, ..settings() }, "betting_millis is 5"),
        (api::TableSettings { required_cut: 77, ..settings() }, "required_cut"),
    ] {
        let refusal = service.table_with("t", "roulette-european", settings).await;
        assert!(refusal.as_ref().unwrap_err().message().contains(cause), "{cause}: {refusal:?}");
        assert_eq!(final_reason(refusal), "BAD_SETTINGS");
    }
    assert_eq!(open_reason(service.table_with("t", "craps", settings()).await), "UNKNOWN_RULESET");
    assert_eq!(final_reason(service.table_with("t", "", settings()).await), "MALFORMED");
    assert_eq!(final_reason(service.table_with("a b", "baccarat", settings()).await), "MALFORMED");
    service.table("t", "baccarat").await;
    assert_eq!(final_reason(service.table_with("t", "baccarat", settings()).await), "TABLE_EXISTS");
}

#[tokio::test]
async fn a_second_process_is_refused_a_sqlite_store() {
    let service = Service::on(None, &[]).await;
    let second = service.command("serve").args(["--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(String::from_utf8(second.stderr).unwrap().contains("another cutcard process"));
}

#[tokio::test]
async fn the_service_says_why_it_does_not_start() {
    let mut service = Service::start().await;
    let (data, rulesets) = (service.data(), service.folder.path().join("rulesets"));
    service.kill();
    let refusal = |flags: &[&str]| {
        let output = service.command("serve").args(["--listen", "127.0.0.1:0"]).args(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(&["--origin", "elsewhere"]).contains("cannot become elsewhere"));

    fs::create_dir(&rulesets).unwrap();
    let european = cutcard::games::Ruleset::named("roulette-european").unwrap();
    for (text, cause) in [
        (european.text().to_owned(), "two rulesets have the id roulette-european"),
        (
            european.text().replace("split = 17", "split = -17"),
            "mine.toml is not a valid ruleset: \"-17\" is not a pay",
        ),
        (european.text().replace("split = 17", "split = 17\nbasket = 6"), "unknown field `basket`"),
    ] {
        fs::write(rulesets.join("mine.toml"), text).unwrap();
        assert!(refusal(&["--rulesets", rulesets.to_str().unwrap()]).contains(cause), "{cause}");
    }

    let key = data.join("keys/master.key");
    fs::write(&key, "ab".repeat(32)).unwrap();
    assert!(refusal(&[]).contains("is not this store's master key"));
    let marked = format!("\u{feff}{}\r\n", "ab".repeat(32));
    for saved in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        fs::write(&key, saved).unwrap();
        assert!(refusal(&[]).contains("is not this store's master key"), "a mark does not hide the key");
    }
    fs::remove_file(&key).unwrap();
    assert!(refusal(&[]).contains("cannot read the master key"));
    assert!(!key.exists());
}

#[tokio::test]
async fn no_command_lets_an_id_or_a_name_steer_the_terminal() {
    let (service, player) = (Service::start().await, "ann\u{202e}00.001\u{2066}\u{2028}");
    service.table("t", "roulette-european").await;
    service.play(play("t", 1, player, "red=1")).await.unwrap();
    service.place(slip("t", 2, player, "red=100.000000000000000000")).await.unwrap();
    let ruleset = crate::cluster::run(cutcard().args(["rulesets", "baccarat"])).replacen(
        "name = \"",
        "name = \"\\u009b2J\u{202e}",
        1,
    );
    std::fs::write(service.folder.path().join("named.toml"), ruleset).unwrap();
    let said = |words: &[&str]| {
        let output = cutcard().args(words).current_dir(&service.folder).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    said(&["export", "--server", &service.address, "--out", "log"]);
    said(&["proof", "t", "1", "--player", player, "--server", &service.address, "--out", "proof"]);
    for words in [
        &["events", "log"][..],
        &["proof", "t", "1", "--player", player, "--server", &service.address],
        &["rulesets", "named.toml", "--json"],
        &["restore", "log", "--data", "restored", "--keys", "data/keys"],
        &["verify", "\u{1b}[2J\u{202e}"],
    ] {
        let said = said(words);
        assert!(
            said.contains("202e") && !said.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}']),
            "{words:?}: {said:?}"
        );
    }
    let proof: serde_json::Value =
        serde_json::from_slice(&std::fs::read(service.folder.path().join("proof")).unwrap()).unwrap();
    assert!(proof.to_string().contains(player) && said(&["verify", "proof"]).contains("The proof holds"));
}
