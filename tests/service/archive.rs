//! The log's past in a folder or in S3, and backups of only what is new.

use std::{
    fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use cutcard::api;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    audit::{audited, says},
    cluster::{Cluster, psql, refusal, run, skip, sql},
    harness::*,
};

const ALL: &str = "2200-01-01";

/// The archive's folder for a service.
fn shelf(service: &Service) -> PathBuf {
    service.folder.path().join("shelf")
}

fn archiving(service: &Service, before: &str) -> Command {
    let mut command = service.command("archive");
    command.args(["--json", "--before", before, "--to", &format!("file://{}", shelf(service).display())]);
    command
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&run(command)).unwrap()
}

fn segments(service: &Service) -> Vec<PathBuf> {
    let mut all = Vec::from_iter(fs::read_dir(shelf(service)).unwrap().map(|entry| entry.unwrap().path()));
    all.retain(|path| path.extension().is_some_and(|extension| extension == "segment"));
    all.sort();
    all
}

/// The bytes of events that the store itself holds.
fn held(service: &Service) -> u64 {
    match &service.database {
        Some(url) => sql(url, "SELECT sum(length(leaves)) FROM cutcard.entries").trim().parse().unwrap(),
        None => {
            let store = rusqlite::Connection::open(service.data().join("journal.sqlite")).unwrap();
            store
                .query_row("SELECT sum(length(leaves)) FROM entries", [], |row| row.get::<_, i64>(0))
                .unwrap() as u64
        }
    }
}

/// Plays rounds of 150 bets at the table `t`.
async fn play_rounds(service: &Service, rounds: std::ops::RangeInclusive<u64>) -> Vec<api::PlayRequest> {
    let plays =
        Vec::from_iter(rounds.map(|round| play("t", round, "ana", &"red=1 straight:7=0.50 ".repeat(75))));
    for play in &plays {
        service.play(play.clone()).await.unwrap();
    }
    plays
}

async fn the_past_is_read_from_the_archive_and_play_needs_none_of_it(mut service: Service) {
    service.table("t", "roulette-european").await;
    service.table("open", "sic-bo").await;
    let (standing, refused) = (slip("open", 1, "bob", "big=3"), slip("open", 1, "bob", "big=5000"));
    service.place(standing.clone()).await.unwrap();
    final_reason(service.place(refused.clone()).await);
    service.table("closed", "sic-bo").await;
    service.tables().close_table(api::CloseTableRequest { id: id(), table: "closed".into() }).await.unwrap();
    let plays = play_rounds(&service, 1..=9).await;
    let (answer, feed, totals) =
        (service.play(plays[0].clone()).await.unwrap(), service.feed().await, service.totals().await);
    let (export, whole) = (run(&mut service.command("export")), held(&service));

    assert_eq!(json(&mut archiving(&service, "2001-01-01"))["events"], 0);
    let done = json(&mut archiving(&service, ALL));
    assert!(done["events"].as_u64().unwrap() > 1350 && held(&service) < whole / 20, "{done}");
    assert_eq!(json(&mut archiving(&service, ALL))["segments"], Value::Array(Vec::new()));
    assert_eq!(run(&mut service.command("export")), export);

    // With the archive gone, a node starts, signs, and finishes the round that was open.
    let away = service.folder.path().join("away");
    fs::rename(shelf(&service), &away).unwrap();
    service.restart().await;
    assert_eq!(open_reason(service.play(plays[0].clone()).await), "ARCHIVE_UNAVAILABLE");
    assert_eq!(open_reason(service.draw("closed", 1).await), "ARCHIVE_UNAVAILABLE");
    says(&service, "proof t 1 SERVER --player ana", 2, "is missing, altered or out of reach");
    assert!(refusal(&mut service.command("export")).contains("No such file"));
    service.draw("open", 1).await.unwrap();
    play_rounds(&service, 10..=12).await;
    says(&service, "proof t 12 SERVER --player ana --out new.json", 0, "");
    let since = api::ListRequest { cursor: totals.cursor, ..Default::default() };
    assert_eq!(service.settlements().list(since).await.unwrap().into_inner().settlements[0].player, "bob");
    assert!(service.is_serving());

    fs::rename(away, shelf(&service)).unwrap();
    assert_eq!(service.play(plays[0].clone()).await.unwrap(), answer);
    assert_eq!(
        open_reason(
            service.play(api::PlayRequest { id: plays[1].id.clone(), ..play("t", 13, "cyd", "red=1") }).await
        ),
        "ID_CONFLICT"
    );
    assert_eq!(final_reason(service.place(refused).await), "ABOVE_MAXIMUM");
    assert_eq!(final_reason(service.draw("closed", 1).await), "TABLE_CLOSED");
    assert_eq!(service.feed().await[..feed.len()], feed);
    says(&service, "proof t 1 SERVER --player ana --out old.json", 0, "");
    says(&service, "verify old.json new.json --key data/keys/public.key", 0, "2 of 2");

    // The next run takes the rounds that were open the first time.
    run(&mut archiving(&service, ALL));
    assert_eq!(service.place(standing.clone()).await.unwrap().id, standing.id);
    let rounds = |path: &PathBuf| audited(&service, path.to_str().unwrap())["rounds"].as_u64().unwrap();
    assert_eq!(Vec::from_iter(segments(&service).iter().map(rounds)), [10, 4]);
    says(&service, "export SERVER --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl --checkpoint new.json")["rounds"], 14);

    let (segment, mut bytes) = (&segments(&service)[0], fs::read(&segments(&service)[0]).unwrap());
    bytes[5000] ^= 1;
    fs::write(segment, bytes).unwrap();
    service.restart().await;
    assert_eq!(open_reason(service.play(plays[0].clone()).await), "ARCHIVE_UNAVAILABLE");
    service.logs("it is not what was archived").await;
    assert_ne!(crate::audit::run(&service, &format!("audit {}", segment.display())).0, 0);
    play_rounds(&service, 13..=13).await;
}

#[tokio::test]
async fn the_past_is_read_from_the_archive_and_play_needs_none_of_it_on_sqlite() {
    the_past_is_read_from_the_archive_and_play_needs_none_of_it(Service::on(None, &[]).await).await;
}

#[tokio::test]
async fn the_past_is_read_from_the_archive_and_play_needs_none_of_it_on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    let url = cluster.database();
    the_past_is_read_from_the_archive_and_play_needs_none_of_it(Service::on(Some(url.clone()), &[]).await)
        .await;
    let unarchived = "UPDATE cutcard.entries SET leaves = set_byte('\\x0000', 1, count) WHERE first = (SELECT max(first) FROM cutcard.entries)";
    assert!(
        String::from_utf8(psql(&url, unarchived).output().unwrap().stderr).unwrap().contains("append-only")
    );
}

#[tokio::test]
async fn a_date_divides_the_log_and_a_stopped_store_shrinks() {
    let mut service = Service::on(None, &[]).await;
    service.table("t", "roulette-european").await;
    play_rounds(&service, 1..=20).await;
    tokio::time::sleep(Duration::from_millis(5)).await;
    let size = service.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner().size;
    let now = jiff::Timestamp::from_millisecond(std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64)
        .unwrap();
    play_rounds(&service, 21..=22).await;
    service.signal("TERM");
    eventually(async || service.exit_status()).await;
    let file = || fs::metadata(service.data().join("journal.sqlite")).unwrap().len();
    let before = file();

    for (to, words) in [
        ("shelf", "file:///FOLDER"),
        ("file://shelf/x", "file:///FOLDER"),
        ("s3://key:secret@bucket", "no user"),
        ("file:///dev/null/x", "stay in the store"),
    ] {
        assert!(
            refusal(service.command("archive").args(["--before", ALL, "--to", to])).contains(words),
            "{to}"
        );
    }
    assert_eq!(json(&mut archiving(&service, &now.to_string()))["events"], size);
    assert!(file() < before / 2, "{} of {before}", file());

    let moved = service.folder.path().join("moved");
    let to = format!("archive --data data --before 2001-01-01 --to file://{}", moved.display());
    says(&service, &to, 2, "first copy all of it");
    fs::rename(shelf(&service), moved).unwrap();
    says(&service, &to, 0, &format!("first {size} events"));
    says(&service, "export --data data --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl")["rounds"], 22);
}

async fn killed_runs_lose_nothing(service: Service) {
    service.table("t", "roulette-european").await;
    let (mut round, mut pause, mut killed) = (0, 0, 0);
    // Each run lives a little longer than the last, until three have come to their end.
    while round - killed < 3 {
        round += 1;
        let mut process = Process(archiving(&service, ALL).stdout(Stdio::null()).spawn().unwrap());
        let playing = play_rounds(&service, round..=round);
        let killing = async {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            process.0.kill().unwrap();
            process.0.wait().unwrap().code()
        };
        match tokio::join!(playing, killing).1 {
            None => (killed, pause) = (killed + 1, pause + pause / 6 + 3),
            status => assert_eq!(status, Some(0)),
        }
    }
    assert!(killed > 0);
    run(&mut archiving(&service, ALL));
    assert!(held(&service) < 10_000);
    assert_eq!(service.feed().await.len() as u64, 150 * round);
    says(&service, "export SERVER --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl")["rounds"], round);
}

#[tokio::test]
async fn runs_that_are_killed_beside_play_lose_nothing() {
    killed_runs_lose_nothing(Service::on(None, &[]).await).await;
    let Some(cluster) = Cluster::new() else { return };
    killed_runs_lose_nothing(Service::on(Some(cluster.database()), &[]).await).await;
}

/// SeaweedFS on loopback, with a bucket `records`, and the variables that reach it.
async fn s3(folder: &Path) -> Option<(Process, Environment)> {
    Command::new("weed")
        .arg("version")
        .output()
        .inspect_err(|_| skip("SeaweedFS's `weed` is not on the path"))
        .ok()?;
    let identity = r#"{"name": "house", "credentials": [{"accessKey": "id", "secretKey": "secret"}], "actions": ["Admin"]}"#;
    fs::write(folder.join("s3.json"), format!(r#"{{"identities": [{identity}]}}"#)).unwrap();
    // These lie below the ports that the system hands to other tests.
    let mut ports = (20_000 + std::process::id() as u16 % 10_000..)
        .filter(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok());
    let mut weed = Command::new("weed");
    weed.args(
        "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none"
            .split(' '),
    );
    weed.args(
        "-master.volumeSizeLimitMB=16 -volume.max=16 -filer.localSocket=filer -s3.localSocket=s3".split(' '),
    );
    for name in [
        "master.port",
        "master.port.grpc",
        "volume.port",
        "volume.port.grpc",
        "filer.port",
        "filer.port.grpc",
        "s3.port.grpc",
    ] {
        weed.arg(format!("-{name}={}", ports.next().unwrap()));
    }
    let port = ports.next().unwrap();
    weed.args(["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", &format!("-s3.port={port}")]);
    let server =
        Process(weed.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let endpoint = format!("http://127.0.0.1:{port}");
    for path in ["records", "records/ready"] {
        let mut put = Command::new("curl");
        put.args("-sf -X PUT --aws-sigv4 aws:amz:us-east-1:s3 -u id:secret".split(' '))
            .arg(format!("{endpoint}/{path}"));
        eventually(async || put.output().unwrap().status.success().then_some(())).await;
    }
    let variables = [
        ("AWS_ENDPOINT", &*endpoint),
        ("AWS_ALLOW_HTTP", "true"),
        ("AWS_ACCESS_KEY_ID", "id"),
        ("AWS_SECRET_ACCESS_KEY", "secret"),
    ];
    Some((server, variables.map(|(name, value)| (name, value.into())).into()))
}

#[tokio::test]
async fn a_bucket_holds_the_archive_and_play_goes_on_when_it_is_down() {
    let folder = TempDir::new().unwrap();
    let Some((server, environment)) = s3(folder.path()).await else { return };
    let mut service = Service::in_environment(TempDir::new().unwrap(), None, &[], environment.clone()).await;
    service.table("t", "roulette-european").await;
    let (plays, feed, whole) = (play_rounds(&service, 1..=9).await, service.feed().await, held(&service));
    let archive = || {
        let mut command = service.command("archive");
        command.args(["--before", ALL, "--to", "s3://records/casino/log"]).envs(environment.clone());
        command
    };
    assert!(refusal(archive().env("AWS_SECRET_ACCESS_KEY", "wrong")).contains("stay in the store"));
    assert_eq!(held(&service), whole);

    run(&mut archive());
    assert!(held(&service) < whole / 5);
    assert_eq!(service.feed().await, feed);
    says(&service, "export SERVER --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl")["rounds"], 9);

    drop(server);
    service.restart().await;
    assert_eq!(open_reason(service.play(plays[0].clone()).await), "ARCHIVE_UNAVAILABLE");
    play_rounds(&service, 10..=10).await;
}

#[tokio::test]
async fn backups_of_what_is_new_restore_only_as_an_unbroken_run() {
    let service = Service::on(None, &[]).await;
    service.table("t", "roulette-european").await;
    for (round, since) in [(1, ""), (2, " --since 1.jsonl"), (3, " --since 2.jsonl")] {
        play_rounds(&service, round..=round).await;
        says(&service, &format!("backup --data data --out {round}.jsonl{since}"), 0, "are in");
        run(&mut archiving(&service, ALL));
    }
    assert_eq!(audited(&service, "3.jsonl")["rounds"], 1);
    let other = Service::on(None, &[]).await;
    let foreign = format!(
        "backup --data data --out 4.jsonl --since {}",
        service.folder.path().join("1.jsonl").display()
    );
    says(&other, &foreign, 2, "does not go on from that backup");

    let restore = |files: &str| format!("restore {files} --data new --keys data/keys");
    says(&service, &restore("2.jsonl 3.jsonl"), 2, "only a range of the log");
    says(&service, &restore("1.jsonl 3.jsonl"), 2, "3.jsonl cannot be restored");
    says(&service, &restore("3.jsonl 1.jsonl 2.jsonl"), 0, "Events lost    at least 0");
    says(&service, "export --data new --keys data/keys --out all.jsonl", 0, "");
    assert_eq!(audited(&service, "all.jsonl")["totals"][0]["settlements"], 450);
}
