//! Running it: settings, metrics, health, stopping, and connections that do nothing.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpStream,
    process::{Command, Stdio},
};

use cutcard::api;
use tokio::task::JoinSet;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::harness::*;

#[test]
fn a_flag_wins_over_the_environment_and_that_over_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cutcard.toml");
    let start = |data: &str, variable: Option<&str>, flags: &[&str]| {
        let mut serve = cutcard();
        serve.current_dir(folder.path()).args(["serve", "--data", data, "--config"]).arg(&file).args(flags);
        let mut child = serve
            .envs(variable.map(|origin| ("CUTCARD_ORIGIN", origin)))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        child.kill().unwrap();
        line + &String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
    };

    fs::write(&file, "\u{feff}origin = \"from-file\"\r\nlisten = \"127.0.0.1:0\"\r\nrate_limit = 5\r\n")
        .unwrap();
    assert!(start("a", None, &[]).contains("serves from-file"));
    assert!(start("b", Some("from-env"), &[]).contains("serves from-env"));
    assert!(start("c", Some("from-env"), &["--origin", "from-flag"]).contains("serves from-flag"));
    for (text, cause) in [
        ("lisen = \"127.0.0.1:0\"", "has no setting `lisen`"),
        ("listen = \"127.0.0.1:0\"\nqueue = 0", "cutcard.toml: `queue`: 0 is not in"),
        ("log-format = \"xml\"", "cutcard.toml: `log-format`: it cannot have that value"),
        ("queue = 9\n\norigin = casino", "cutcard.toml is not TOML at line 3"),
        ("listen = [1]", "`listen` must be"),
        ("listen = \"0.0.0.0:0\"", "listens only on loopback"),
    ] {
        fs::write(&file, text).unwrap();
        assert!(start("d", None, &[]).contains(cause), "{text}");
    }
}

#[tokio::test]
async fn metrics_count_calls_rounds_and_money_and_logs_are_json() {
    let service = Service::with_flags(&["--metrics", "127.0.0.1:0", "--log-format", "json"]).await;
    service.table("t", "roulette-european").await;
    service.table("idle", "baccarat").await;
    let every_pocket: String = (0..37).map(|pocket| format!("straight:{pocket}=1 ")).collect();
    service.play(play("t", 1, "ann", &every_pocket)).await.unwrap();
    service.place(slip("t", 2, "ann", "red=5")).await.unwrap();
    service.void("t", 2).await.unwrap();
    service.place(slip("t", 2, "ann", "red=5")).await.unwrap_err();

    let page =
        eventually(async || Some(service.metrics()).filter(|page| page.contains("open_rounds 2"))).await;
    for line in [
        "call_seconds_count{method=\"METHOD_PLACE_BETS\"} 2",
        "refusals_total{reason=\"ROUND_OVER\"} 1",
        "batch_calls_count 6",
        "queue_depth 0",
        "rounds_total 2",
        "voids_total 1",
        "staked_millionths_total{operator=\"local\",currency=\"GEL\"} 37000000",
        "returned_millionths_total{operator=\"local\",currency=\"GEL\"} 36000000",
        "healthy 1",
    ] {
        assert!(page.contains(&format!("\ncutcard_{line}\n")), "{line} is not in {page}");
    }
}

#[tokio::test]
async fn sigterm_answers_the_calls_in_progress_ends_the_streams_and_exits_cleanly() {
    let mut service = Service::start().await;
    service.table("t", "roulette-european").await;
    let channel = tonic::transport::Endpoint::from_shared(format!("http://{}", service.address))
        .unwrap()
        .connect()
        .await
        .unwrap();
    let health = HealthClient::new(channel).check(HealthCheckRequest::default()).await.unwrap();
    assert_eq!(health.into_inner().status(), ServingStatus::Serving);
    let mut stream = service.settlements().watch(api::WatchRequest::default()).await.unwrap().into_inner();

    let mut backends = JoinSet::new();
    for _ in 0..20 {
        let backend = service.clone();
        backends.spawn(async move {
            let mut accepted = 0;
            while backend.place(slip("t", 1, &id(), "red=1")).await.is_ok() {
                accepted += 100;
            }
            accepted
        });
    }
    eventually(async || service.totals().await.totals.pop()).await;
    assert!(
        Command::new("sh").args(["-c", &format!("kill -TERM {}", service.pid())]).status().unwrap().success()
    );
    let accepted: i64 = backends.join_all().await.into_iter().sum();
    assert_eq!(open_reason(stream.message().await), "UNAVAILABLE");
    assert!(eventually(async || service.exit_status()).await.success());
    let beside_the_store = fs::metadata(service.data().join("journal.sqlite-wal"));
    assert_eq!(beside_the_store.map_or(0, |file| file.len()), 0);

    service.restart().await;
    assert_eq!(
        tetri(&service.totals().await.totals[0].open),
        accepted,
        "no call was committed without its answer"
    );
}

#[tokio::test]
async fn idle_connections_hold_up_no_one() {
    // As many as the usual limit of 1,024 files allows. `CUTCARD_TEST_IDLE` asks for more.
    let count = std::env::var("CUTCARD_TEST_IDLE").map_or(400, |count| count.parse().unwrap());
    let service = Service::start().await;
    let idle: Vec<TcpStream> = (0..count).map(|_| TcpStream::connect(&service.address).unwrap()).collect();
    let newcomer = Backend(cutcard::client::Client::connect(&service.address).await.unwrap());
    newcomer.table("t", "roulette-european").await;
    assert_eq!(newcomer.play(play("t", 1, "ann", "red=1")).await.unwrap().bets.len(), idle.len().min(1));
}

#[tokio::test]
async fn the_oldest_open_stake_is_found_after_a_restart_and_until_it_is_settled() {
    let mut service = Service::with_flags(&["--metrics", "127.0.0.1:0", "--log-format", "json"]).await;
    let oldest_is = async |service: &Service, table: &str, least: u64| {
        let gauge = format!("cutcard_oldest_open_stake_seconds{{table=\"{table}\"}} ");
        let age =
            || service.metrics().lines().find_map(|line| line.strip_prefix(&gauge)?.parse::<u64>().ok());
        eventually(async || age().filter(|&age| age >= least && age < 600)).await
    };
    service.table("a", "roulette-european").await;
    service.table("b", "roulette-european").await;
    let first = slip("a", 1, "ann", "red=1 odd=1");
    service.place(first.clone()).await.unwrap();
    oldest_is(&service, "a", 1).await;
    service.place(slip("b", 1, "bob", "red=1")).await.unwrap();
    service.restart().await;
    oldest_is(&service, "a", 1).await;

    service.place(slip("a", 1, "eve", "red=1")).await.unwrap();
    service.cancel(&first).await.unwrap();
    oldest_is(&service, "b", 0).await;
    service.draw("b", 1).await.unwrap();
    service.draw("a", 1).await.unwrap();
    assert_eq!(oldest_is(&service, "", 0).await, 0);
}
