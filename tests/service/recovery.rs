//! Backups, restores and moves, and the refusal of a store that has gone back in time.

use std::{fs, path::PathBuf, process::Command};

use cutcard::{api, log::Checkpoint};
use serde_json::{Value, json};

use crate::{cluster::*, harness::*};

fn serve(service: &Service) -> Command {
    let mut serve = service.command("serve");
    serve.args(["--listen", "127.0.0.1:0"]);
    serve
}

fn json_of(command: &mut Command) -> Value {
    serde_json::from_str(&run(command.arg("--json"))).unwrap()
}

pub fn back_up(service: &Service, name: &str) -> PathBuf {
    let path = service.folder.path().join(name);
    run(service.command("backup").arg("--out").arg(&path));
    path
}

/// Leaves the service stopped with its keys, and with nothing in the place of its store.
pub fn lose_store(service: &mut Service) {
    service.kill();
    match &service.database {
        Some(url) => drop(sql(url, "DROP SCHEMA cutcard CASCADE")),
        None => sqlite_files(service).for_each(|file| fs::remove_file(file).unwrap()),
    }
}

fn sqlite_files(service: &Service) -> impl Iterator<Item = PathBuf> + use<> {
    let files = fs::read_dir(service.data()).unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.is_file()).collect::<Vec<_>>().into_iter()
}

/// Waits until the checkpoint beside the keys signs the whole log, and returns its size.
async fn kept(service: &Service) -> u64 {
    let size = |note: String| note.parse::<Checkpoint>().unwrap().size();
    let latest =
        size(service.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner().note);
    let file = service.data().join("keys/checkpoint");
    eventually(async || (size(fs::read_to_string(&file).unwrap()) == latest).then_some(latest)).await
}

#[tokio::test]
async fn a_restore_closes_every_table_lists_the_open_bets_and_pays_none_of_them() {
    let mut service = Service::start().await;
    for (table, ruleset) in [("wheel", "roulette-european"), ("idle", "baccarat"), ("stud", "casino-stud")] {
        service.table(table, ruleset).await;
    }
    let played = play("wheel", 1, "ann", &"red=1 ".repeat(150));
    let answer = service.play(played.clone()).await.unwrap();
    let (open, dealt) = (slip("wheel", 2, "bob", "black=7"), play("stud", 1, "eve", "ante=3"));
    service.place(open.clone()).await.unwrap();
    service.play(dealt.clone()).await.unwrap();
    let (feed, totals, events) = (service.feed().await, service.totals().await, kept(&service).await);
    let backup = back_up(&service, "backup.jsonl");
    // The draw, its one settlement, the end and the next commitment are the four events that will be lost.
    let revealed = service.draw("wheel", 2).await.unwrap();
    kept(&service).await;

    lose_store(&mut service);
    assert!(refusal(&mut serve(&service)).contains("behind its last checkpoint"));
    let bet = |player, call: &str, table, round, spot, staked| {
        json!({ "operator": "local", "player": player, "bet": format!("{call}/1"), "table": table, "round": round,
                "spot": spot, "currency": "GEL", "staked": staked })
    };
    let bets =
        [bet("eve", &dealt.id, "stud", 1, "ante", "3.00"), bet("bob", &open.id, "wheel", 2, "black", "7.00")];
    assert_eq!(
        json_of(service.command("restore").arg(&backup)),
        json!({ "epoch": 2, "events": events, "lost_at_least": 4, "tables_closed": 3, "open_bets": bets })
    );
    assert!(refusal(service.command("restore").arg(&backup)).contains("none is ever overwritten"));

    service.restart().await;
    assert_eq!((service.feed().await, service.totals().await.totals), (feed, totals.totals));
    assert_eq!(service.play(played).await.unwrap(), answer);
    assert_eq!(final_reason(service.place(slip("wheel", 2, "bob", "red=1")).await), "TABLE_CLOSED");
    assert_eq!(final_reason(service.draw("idle", 1).await), "TABLE_CLOSED");
    let abandoned = service.round("wheel", 2, "bob").await;
    assert_eq!((abandoned.phase(), abandoned.server_seed), (api::Phase::Abandoned, revealed.server_seed));
    let proof =
        api::GetProofRequest { table: "wheel".into(), round: 2, player: "bob".into(), ..Default::default() };
    assert_eq!(open_reason(service.audit().get_proof(proof).await), "ROUND_ABANDONED");
    let from_old_cursor = api::ListRequest { cursor: totals.cursor, ..Default::default() };
    assert_eq!(open_reason(service.settlements().list(from_old_cursor).await), "FOREIGN_CURSOR");
    assert_eq!(
        service.tables().list_tables(api::ListTablesRequest::default()).await.unwrap().into_inner().tables,
        []
    );
    service.table("new", "baccarat").await;
    service.play(play("new", 1, "ann", "tie=1")).await.unwrap();

    let key = service.data().join("keys/public.key");
    let report = json_of(cutcard().arg("audit").arg(back_up(&service, "later.jsonl")).arg("--key").arg(key));
    assert_eq!((&report["verdict"], &report["abandoned_bets"]), (&json!("pass"), &json!(bets)));
    assert_eq!(
        (&report["restores"][0]["index"], &report["restores"][0]["signed_before"]),
        (&json!(events), &json!(events + 4))
    );
    // A range may begin anywhere among the restore's own events.
    for from in events..events + 5 {
        let range = service.folder.path().join("range.jsonl");
        run(cutcard()
            .args(["export", "--server", &service.address, "--from", &from.to_string(), "--out"])
            .arg(&range));
        run(cutcard().arg("audit").arg(range));
    }

    lose_store(&mut service);
    assert_eq!(json_of(service.command("restore").arg(&backup))["epoch"], 3, "no epoch is used twice");
}

#[tokio::test]
async fn a_table_that_a_restore_lost_repeats_no_settlement_id_when_it_is_created_again() {
    let (mut service, mut ids) = (Service::start().await, Vec::new());
    let backup = back_up(&service, "backup.jsonl");
    for _ in 0..2 {
        service.table("lost", "roulette-european").await;
        service.play(play("lost", 1, "ann", "red=1")).await.unwrap();
        ids.extend(service.feed().await.into_iter().map(|settlement| settlement.id));
        lose_store(&mut service);
        run(service.command("restore").arg(&backup));
        service.restart().await;
    }
    assert!(matches!(&ids[..], [paid, owed] if paid != owed), "{ids:?}");
}

#[tokio::test]
async fn a_backup_that_is_damaged_or_anothers_restores_nothing() {
    let (mut service, stranger) = (Service::start().await, Service::on(None, &[]).await);
    service.table("t", "baccarat").await;
    service.play(play("t", 1, "ann", "tie=1")).await.unwrap();
    let (backup, foreign) = (back_up(&service, "backup.jsonl"), back_up(&stranger, "backup.jsonl"));
    assert!(refusal(service.command("backup").arg("--out").arg(&backup)).contains("overwrites nothing"));
    let range = run(cutcard().args(["export", "--server", &service.address, "--from", "1"]));
    lose_store(&mut service);

    let (good, bad) = (fs::read_to_string(&backup).unwrap(), service.folder.path().join("bad.jsonl"));
    let salt = good.rfind("\"leaf\":\"").unwrap() + 16;
    let altered = format!(
        "{}{}{}",
        &good[..salt],
        if &good[salt..=salt] == "A" { "B" } else { "A" },
        &good[salt + 1..]
    );
    for (text, cause) in [
        (good[..good.len() - 20].to_owned(), "it stops before event"),
        (altered, "not those that its checkpoint signs"),
        (range, "only a range"),
        (fs::read_to_string(foreign).unwrap(), "not signed with this master key"),
        (String::new(), "it is empty"),
    ] {
        fs::write(&bad, text).unwrap();
        assert!(refusal(service.command("restore").arg(&bad)).contains(cause), "{cause}");
    }
    assert!(refusal(service.command("restore").arg("--in-place")).contains("holds no store"));
    assert!(run(service.command("restore").arg(&backup)).contains("Tables closed  1"));
}

#[tokio::test]
async fn a_rehearsal_with_the_keys_of_a_running_node_is_warned_of_and_can_be_undone() {
    let mut service = Service::start().await;
    service.table("t", "baccarat").await;
    let (backup, keys) = (back_up(&service, "backup.jsonl"), service.data().join("keys"));
    let [copy, drill] = ["copy", "drill"].map(|name| service.folder.path().join(name));
    let warns = |keys: &PathBuf| {
        let mut restore = cutcard();
        let output = restore.arg("restore").arg(&backup).arg("--data").arg(&drill).arg("--keys").arg(keys);
        let output = output.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        fs::remove_dir_all(&drill).unwrap();
        String::from_utf8(output.stderr).unwrap().contains("a node is running with the keys")
    };
    run(Command::new("cp").arg("-R").arg(&keys).arg(&copy));
    assert!(!warns(&copy));
    assert!(warns(&keys));

    service.kill();
    assert!(!warns(&keys));
    assert!(refusal(&mut serve(&service)).contains("behind its last checkpoint"));
    fs::remove_file(keys.join("checkpoint")).unwrap();
    service.restart().await;
    service.play(play("t", 1, "ann", "tie=1")).await.unwrap();
}

#[tokio::test]
async fn an_old_copy_of_a_sqlite_store_is_served_only_after_a_restore() {
    let mut service = Service::on(None, &[]).await;
    service.table("t", "roulette-european").await;
    let copy: Vec<_> = sqlite_files(&service).map(|path| (fs::read(&path).unwrap(), path)).collect();
    service.draw("t", 1).await.unwrap();
    kept(&service).await;
    assert!(refusal(service.command("restore").arg("--in-place")).contains("another cutcard process"));
    service.kill();
    copy.iter().for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
    assert!(refusal(&mut serve(&service)).contains("behind its last checkpoint"));
    assert!(
        refusal(service.command("backup").arg("--out").arg(service.data().join("no"))).contains("behind")
    );

    // Served without that checkpoint, it grows as long again with other events.
    let path = service.data().join("keys/checkpoint");
    let checkpoint = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    service.restart().await;
    service.play(play("t", 1, "ann", "red=1")).await.unwrap();
    service.kill();
    fs::write(&path, checkpoint).unwrap();
    assert!(refusal(&mut serve(&service)).contains("other events in their place"));

    run(service.command("restore").arg("--in-place"));
    service.restart().await;
    assert_eq!(final_reason(service.draw("t", 2).await), "TABLE_CLOSED");
}

#[tokio::test]
async fn postgres_takes_over_the_log_the_cursors_and_the_open_rounds_of_sqlite() {
    let Some(cluster) = Cluster::new() else { return };
    let (url, mut old) = (cluster.database(), Service::on(None, &[]).await);
    let migrate = |old: &Service| {
        let mut migrate = old.command("migrate");
        migrate.args(["--database", &url]);
        migrate
    };
    for (table, ruleset) in [("wheel", "roulette-european"), ("match", "dominoes"), ("gone", "baccarat")] {
        old.table(table, ruleset).await;
    }
    for round in 1..=25 {
        old.play(play("wheel", round, "ann", &"red=1 ".repeat(180))).await.unwrap();
    }
    old.place(api::PlaceBetsRequest { cuts: vec!["seed:01".into()], ..slip("match", 1, "ann", "match=5") })
        .await
        .unwrap();
    old.tables().close_table(api::CloseTableRequest { id: id(), table: "gone".into() }).await.unwrap();
    let (open, refused) = (slip("wheel", 26, "bob", "black=7"), slip("wheel", 27, "bob", "black=7"));
    let seen = async |service: &Service| {
        let mut lists = Vec::new();
        for (include_closed, open_matches) in [(false, false), (true, false), (false, true)] {
            let list = api::ListTablesRequest { include_closed, open_matches, ..Default::default() };
            lists.push(service.tables().list_tables(list).await.unwrap().into_inner().tables);
        }
        let calls =
            (service.place(open.clone()).await.unwrap(), final_reason(service.place(refused.clone()).await));
        let rounds = [service.round("wheel", 7, "ann").await, service.round("wheel", 0, "bob").await];
        (lists, calls, rounds, service.feed().await, service.totals().await.totals)
    };
    let (before, cursor, backup) =
        (seen(&old).await, old.totals().await.cursor, back_up(&old, "before.jsonl"));
    assert!(refusal(&mut migrate(&old)).contains("another cutcard process"));
    old.kill();

    // The first attempt is cut short after its first commit.
    let keys = old.data().join("keys");
    let on_postgresql = || {
        let mut serve = serve(&old);
        serve.args(["--database", &url]);
        serve
    };
    assert!(refusal(&mut on_postgresql()).contains("is empty"));
    sql(&url, "ALTER TABLE cutcard.entries ADD CONSTRAINT fault CHECK (first < 4400)");
    assert!(refusal(&mut migrate(&old)).contains("fault"));
    assert!(refusal(&mut on_postgresql()).contains("never completed"));
    sql(&url, "ALTER TABLE cutcard.entries DROP CONSTRAINT fault");
    run(&mut migrate(&old));
    assert!(refusal(&mut serve(&old)).contains("was moved to PostgreSQL"));
    assert!(refusal(&mut migrate(&old)).contains("none is ever overwritten"));
    let copied = run(old.command("export").args(["--database", &url]));
    assert!(copied == fs::read_to_string(backup).unwrap(), "the log or its checkpoint changed");

    let new = Service::on(Some(url), &["--keys", keys.to_str().unwrap()]).await;
    assert!(seen(&new).await == before);
    new.draw("wheel", 26).await.unwrap();
    let page =
        new.settlements().list(api::ListRequest { cursor, ..Default::default() }).await.unwrap().into_inner();
    assert_eq!(
        page.settlements.into_iter().map(|settlement| settlement.calls).collect::<Vec<_>>(),
        [[open.id]]
    );
}

#[tokio::test]
async fn postgres_losing_commits_in_a_failover_stops_the_nodes_until_a_restore() {
    let Some(primary) = Cluster::new() else { return };
    let (url, standby) = (primary.database(), primary.synchronous_standby());
    let url = url.replace(&primary.host(), &format!("{},{}", primary.host(), standby.host()));
    let mut service = Service::on(Some(url), &[]).await;
    service.table("t", "roulette-european").await;
    service.place(slip("t", 1, "ann", "red=1")).await.unwrap();
    primary.configure("synchronous_standby_names = ''");
    primary.control(&["reload"]);
    standby.control(&["stop", "-m", "fast"]);
    service.draw("t", 1).await.unwrap();
    kept(&service).await;
    primary.control(&["stop", "-m", "immediate"]);
    standby.control(&["start"]);
    standby.control(&["promote"]);

    // The standby has round 1 open, and its seed is public.
    for _ in 0..3 {
        assert_eq!(open_reason(service.place(slip("t", 1, "eve", "red=1000")).await), "UNAVAILABLE");
    }
    assert!(service.log().contains("the database has lost event"));
    assert!(refusal(&mut serve(&service)).contains("behind its last checkpoint"));
    let restored = json_of(service.command("restore").arg("--in-place"));
    assert_eq!((&restored["lost_at_least"], &restored["open_bets"][0]["player"]), (&json!(4), &json!("ann")));
    service.restart().await;
    assert_eq!(final_reason(service.place(slip("t", 1, "eve", "red=1000")).await), "TABLE_CLOSED");
}
