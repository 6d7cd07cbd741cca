//! Stored bytes that are not those that were written, on either store.

use std::{fs, path::Path, process::Command};

use cutcard::api;

use crate::{cluster::*, harness::*};

/// Runs a statement on the service's store, as someone with a shell would.
fn edit(service: &Service, sqlite: &str, postgres: &str) {
    match &service.database {
        Some(url) => drop(sql(
            url,
            &format!("SET search_path = cutcard; SET session_replication_role = replica; {postgres}"),
        )),
        None => {
            let store = rusqlite::Connection::open(service.data().join("journal.sqlite")).unwrap();
            assert!(store.execute(sqlite, []).unwrap() > 0);
        }
    }
}

/// Changes the first place where `from` stands, in each entry that has it.
fn change(service: &Service, from: &str, to: &str) {
    let [from, to] = [from, to].map(hex::encode_upper);
    let (at, after) = (format!("instr(leaves, x'{from}')"), from.len() / 2);
    edit(
        service,
        &format!(
            "UPDATE entries SET leaves = unhex(hex(substr(leaves, 1, {at} - 1)) || '{to}' || hex(substr(leaves, {at} + {after}))) WHERE {at}"
        ),
        &format!(
            "UPDATE entries SET leaves = overlay(leaves PLACING '\\x{to}' FROM position('\\x{from}' IN leaves)) WHERE position('\\x{from}' IN leaves) > 0"
        ),
    );
}

/// The feed as far as it goes, and what it then says.
async fn feed_until_damage(service: &Service) -> (Vec<api::Settlement>, String) {
    let (mut stream, mut paid) =
        (service.settlements().watch(api::WatchRequest::default()).await.unwrap().into_inner(), Vec::new());
    loop {
        match stream.message().await {
            Ok(page) => paid.extend(
                Some(page.unwrap().settlements)
                    .filter(|page| !page.is_empty())
                    .expect("the feed went past the damage"),
            ),
            Err(status) => {
                let said = status.message().to_owned();
                assert_eq!(open_reason::<()>(Err(status)), "STORE_DAMAGED");
                eventually(async || (!service.is_serving()).then_some(())).await;
                assert!(service.log().contains(&said) && said.contains("cutcard restore"), "{said}");
                return (paid, said);
            }
        }
    }
}

/// A round of two bets, one whose only bet is refunded 122.22, and enough more that a start reads neither.
async fn played() -> (Service, u64) {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    service.play(play("t", 1, "ann", "red=1 black=1")).await.unwrap();
    service.place(slip("t", 2, "bob", "red=122.22")).await.unwrap();
    let void_at =
        service.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner().size;
    service.void("t", 2).await.unwrap();
    for round in 3..=5 {
        service.play(play("t", round, "ann", &"red=1 ".repeat(200))).await.unwrap();
    }
    (service, void_at)
}

#[tokio::test]
async fn a_changed_digit_stops_the_feed_there_and_all_play_until_a_restore() {
    let (mut service, void_at) = played().await;
    let (feed, backup) = (service.feed().await, service.folder.path().join("backup.jsonl"));
    run(service.command("backup").arg("--out").arg(&backup));
    // The tag and the length of `returned` come before it.
    let field = api::BetSettled { returned: "122.22".into(), ..Default::default() };
    let returned = String::from_utf8(prost::Message::encode_to_vec(&field)).unwrap();
    change(&service, &returned, &returned.replace("122", "922"));

    let (paid, said) = feed_until_damage(&service).await;
    assert_eq!(paid, feed[..2]);
    assert!(said.contains(&format!("event {void_at},")), "{said}");
    assert_eq!(open_reason(service.play(play("t", 6, "ann", "red=1")).await), "UNAVAILABLE");
    assert_eq!(open_reason(service.bet(&feed[2].bet).await), "STORE_DAMAGED");
    assert!(refusal(service.command("backup").arg("--out").arg(service.data().join("no"))).contains(&said));

    // The runbook's two ways back: a backup, or without one all that comes before the damage.
    service.kill();
    let salvaged = service.folder.path().join("salvaged.jsonl");
    run(service.command("export").args(["--to", &void_at.to_string(), "--out"]).arg(&salvaged));
    for (file, kept) in [(backup, feed.len()), (salvaged, 2)] {
        let (folder, keys) = (tempfile::tempdir().unwrap(), service.data().join("keys"));
        run(cutcard()
            .arg("restore")
            .arg(file)
            .arg("--data")
            .arg(folder.path().join("data"))
            .arg("--keys")
            .arg(&keys));
        let restored = Service::in_folder(folder, None, &["--keys", keys.to_str().unwrap()]).await;
        assert!(restored.feed().await == feed[..kept]);
    }
}

#[tokio::test]
async fn an_export_that_ends_at_any_event_restores_or_says_where_to_end_it() {
    use crate::audit::{run, says};
    let mut service = Service::on(None, &[]).await;
    service.table("solo", "roulette-european").await;
    service.play(play("solo", 1, "ann", "red=1 odd=1")).await.unwrap();
    let timed = api::TableSettings { betting_millis: 100, wait_for_bet: Some(true), ..settings() };
    service.table_with("timed", "roulette-european", timed).await.unwrap();
    service.place(slip("timed", 1, "ann", "red=1 odd=1")).await.unwrap();
    eventually(async || (service.feed().await.len() == 4).then_some(())).await;
    service.kill();

    let restored = |end: &str, attempt: &str| {
        says(&service, &format!("export --data data --to {end} --out {attempt}.jsonl"), 0, "");
        let keys = service.folder.path().join(format!("{attempt}-keys"));
        crate::cluster::run(Command::new("cp").arg("-R").args([service.data().join("keys"), keys]));
        let store = format!("--data {attempt} --keys {attempt}-keys");
        let (status, said) = run(&service, &format!("restore {attempt}.jsonl {store}"));
        if status == 0 {
            says(&service, &format!("export {store} --out {attempt}-again.jsonl"), 0, "");
            says(&service, &format!("audit {attempt}-again.jsonl"), 0, "The log holds");
        }
        (status != 0).then_some(said)
    };
    let mut refused = 0;
    for end in 1..run(&service, "export --data data").1.lines().count() {
        let Some(said) = restored(&end.to_string(), &format!("first-{end}")) else { continue };
        let (_, advice) = said.split_once("--to ").unwrap_or_else(|| panic!("at {end}: {said}"));
        assert_eq!(restored(advice.split(',').next().unwrap(), &format!("second-{end}")), None, "at {end}");
        refused += 1;
    }
    // A step of n events can be cut in n - 1 places. The call makes six: the bet, the draw, two settlements, the end and the
    // next opening. At the timed table the bet and the close are steps of their own, and the draw makes the last five.
    assert_eq!(refused, 5 + 4);
}

#[tokio::test]
async fn a_deleted_entry_or_a_changed_ruleset_is_damage_too() {
    let (service, void_at) = played().await;
    let delete = format!("DELETE FROM entries WHERE first = {void_at}");
    edit(&service, &delete, &delete);
    let (paid, said) = feed_until_damage(&service).await;
    assert!(paid.len() == 2 && said.contains(&format!("event {void_at} is missing")), "{said}");

    let mut service = Service::start().await;
    service.table("t", "roulette-european").await;
    let pay_more = "UPDATE rulesets SET text = replace(text, '35', '95')";
    edit(&service, pay_more, pay_more);
    service.restart().await;
    assert_eq!(open_reason(service.play(play("t", 1, "ann", "straight:1=1")).await), "UNAVAILABLE");
    assert!(service.log().contains("has another hash") && !service.is_serving());
}

#[tokio::test]
async fn events_that_the_first_release_stored_without_a_checksum_are_checked_too() {
    let (release, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released/0.1.0"),
        tempfile::tempdir().unwrap(),
    );
    run(Command::new("cp").arg("-R").arg(release.join("data")).arg(folder.path()));
    let database = suite_database().inspect(|url| {
        load(url, &release.join("postgres.sql"));
        fs::remove_file(folder.path().join("data/journal.sqlite")).unwrap();
    });
    let mut service = Service::in_folder(folder, database, &[]).await;
    let feed = service.feed().await;
    service.kill();
    let (first, rest) = feed[0].bet.split_at(1);
    change(&service, &feed[0].bet, &format!("{}{rest}", if first == "x" { "y" } else { "x" }));
    service.restart().await;
    let (paid, said) = feed_until_damage(&service).await;
    assert!(paid.is_empty() && said.contains("the events 0 to 255 do not hash"), "{said}");
}
