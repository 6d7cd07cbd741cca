//! What is special to PostgreSQL, and the rest of the suite run again on it.

use std::{collections::BTreeSet, env, fs, net::TcpListener, process::Command};

use cutcard::api;
use tokio::task::JoinSet;

use crate::{cluster::*, harness::*};

#[test]
fn the_whole_suite_passes_on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    // Tests with these names choose their own stores, or have none.
    let mut suite = Command::new(env::current_exe().unwrap());
    let skipped = [
        "postgres",
        "faults::",
        "released::",
        "command_line::",
        "connections::",
        "sqlite_files::",
        "archive::",
        "rotation::",
        "witnesses::",
    ]
    .map(|name| ["--skip", name]);
    let suite = suite.args(skipped.as_flattened()).env(SUITE_SERVER, cluster.url());
    let output = suite.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let databases = sql(&format!("{}/postgres", cluster.url()), "SELECT count(*) FROM pg_database");
    assert!(databases.parse::<u32>().unwrap() > 20, "the suite did not use the server");
}

async fn two_nodes() -> Option<(Cluster, [Service; 2])> {
    let cluster = Cluster::new()?;
    let first = Service::on(Some(cluster.database()), &[]).await;
    let second = first.peer().await;
    Some((cluster, [first, second]))
}

#[tokio::test]
async fn either_node_goes_on_from_what_the_other_did() {
    let Some((_cluster, [a, b])) = two_nodes().await else { return };
    a.table("t", "roulette-european").await;
    assert_eq!(final_reason(b.table_with("t", "baccarat", settings()).await), "TABLE_EXISTS");
    let request = api::WatchRequest::default();
    let mut feed = b.settlements().watch(request).await.unwrap().into_inner();
    for round in 1..=3 {
        let (first, second) = (slip("t", round, "ann", "red=600"), slip("t", round, "ann", "black=300"));
        let placed = a.place(first.clone()).await.unwrap();
        assert_eq!(b.place(first.clone()).await.unwrap(), placed);
        b.place(second).await.unwrap();
        assert_eq!(final_reason(a.place(slip("t", round, "ann", "odd=200")).await), "ABOVE_MAXIMUM");
        b.cancel(&first).await.unwrap();
        a.place(slip("t", round, "ann", "odd=200")).await.unwrap();
        assert_eq!(a.round("t", round, "ann").await, b.round("t", round, "ann").await);
        a.draw("t", round).await.unwrap();
        assert_eq!(final_reason(b.draw("t", round).await), "ROUND_OVER");
    }
    let mut watched = Vec::new();
    while watched.len() < 9 {
        watched.extend(feed.message().await.unwrap().unwrap().settlements);
    }
    assert_eq!(watched, a.feed().await);
    assert_eq!(a.totals().await, b.totals().await);
}

#[tokio::test]
async fn nodes_that_race_on_one_table_take_each_call_once_and_neither_starves() {
    let Some((_cluster, nodes)) = two_nodes().await else { return };
    nodes[0].table("t", "roulette-european").await;
    for round in 1..=4 {
        let mut players = JoinSet::new();
        for player in 0..16 {
            let (own, other) = (nodes[player % 2].clone(), nodes[1 - player % 2].clone());
            players.spawn(async move {
                for _ in 0..5 {
                    own.place(slip("t", round, &format!("p{player}"), "red=1")).await.unwrap();
                }
                let twice = slip("t", round, &format!("p{player}"), "black=1");
                let (here, there) = tokio::join!(own.place(twice.clone()), other.place(twice));
                assert_eq!(here.unwrap(), there.unwrap());
            });
        }
        players.join_all().await;
        let (here, there) = tokio::join!(nodes[0].draw("t", round), nodes[1].draw("t", round));
        assert_eq!(final_reason(if here.is_ok() { there } else { there.and(here) }), "ROUND_OVER");
    }
    let feed = nodes[1].feed().await;
    assert_eq!(feed.iter().map(|settlement| &settlement.bet).collect::<BTreeSet<_>>().len(), 4 * 16 * 6);
    let totals = nodes[0].totals().await.totals.remove(0);
    assert_eq!((feed.len(), totals.staked.as_str(), totals.open.as_str()), (4 * 16 * 6, "384.00", "0.00"));
}

#[tokio::test]
async fn a_timed_table_runs_on_whichever_node_lives() {
    let Some((_cluster, [mut a, b])) = two_nodes().await else { return };
    a.table_with("t", "baccarat", api::TableSettings { betting_millis: 100, ..settings() }).await.unwrap();
    eventually(async || (a.round("t", 0, "").await.number > 3).then_some(())).await;
    a.kill();
    // Totals come from the store alone, so asking for them wakes no table.
    let cursor = b.totals().await.cursor;
    eventually(async || (b.totals().await.cursor != cursor).then_some(())).await;
    for number in 1..4 {
        let (round, next) = (b.round("t", number, "").await, b.round("t", number + 1, "").await);
        assert_eq!(round.next_commitment, next.commitment);
    }
}

#[test]
fn first_starts_that_race_agree_on_one_schema_key_and_origin() {
    let Some(cluster) = Cluster::new() else { return };
    let (url, keys) = (cluster.database(), tempfile::TempDir::new().unwrap());
    let start = || {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let node =
            runtime.block_on(Service::on(Some(url.clone()), &["--keys", keys.path().to_str().unwrap()]));
        runtime.block_on(node.table(&id(), "baccarat"));
    };
    std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(start)).map(|node| node.join().unwrap()));
    assert_eq!(sql(&url, "SELECT count(*) FROM cutcard.tables"), "4");
}

#[tokio::test]
async fn a_store_that_is_newer_or_unsafe_is_refused_and_its_log_cannot_be_edited() {
    let Some(cluster) = Cluster::new() else { return };
    let url = cluster.database();
    let service = Service::on(Some(url.clone()), &[]).await;
    let serve = || refusal(service.command("serve").args(["--listen", "127.0.0.1:0"]));
    service.table("t", "baccarat").await;
    for edit in
        ["DELETE FROM cutcard.entries", "UPDATE cutcard.entries SET round = 9", "TRUNCATE cutcard.entries"]
    {
        assert!(
            String::from_utf8(psql(&url, edit).output().unwrap().stderr).unwrap().contains("append-only")
        );
    }

    sql(&url, "UPDATE cutcard.version SET version = 99");
    assert!(serve().contains("its schema is version 99"));
    assert_eq!(open_reason(service.place(slip("t", 1, "ann", "tie=1")).await), "UNAVAILABLE");
    assert_eq!(
        open_reason(service.audit().get_checkpoint(api::GetCheckpointRequest {}).await),
        "UNAVAILABLE"
    );
    sql(&url, "UPDATE cutcard.version SET version = 2");

    cluster.configure("fsync = off");
    cluster.control(&["restart"]);
    assert!(serve().contains("fsync off"));
}

#[tokio::test]
async fn tls_checks_the_server_and_no_message_shows_the_password() {
    let Some(cluster) = Cluster::new() else { return };
    if Command::new("openssl").arg("version").output().is_err() {
        return skip("openssl is not on the path");
    }
    let folder = cluster.folder.path();
    let certify = |name: &str, flags: &str| {
        let new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
        let command = format!("{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {flags}");
        run(cluster.command("openssl").args(command.split_whitespace()));
    };
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE";
    certify("ca", "");
    certify("stranger", "");
    certify("server", &format!("{leaf} -addext subjectAltName=IP:127.0.0.1"));
    certify("house", leaf);
    certify("127.0.0.1", "");
    let name = cluster.database().rsplit('/').next().unwrap().to_owned();
    let grant =
        format!("CREATE ROLE house LOGIN PASSWORD 'hunter2@'; GRANT CREATE ON DATABASE {name} TO house");
    sql(&format!("{}/postgres", cluster.url()), &grant);
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    cluster.configure(&format!("listen_addresses = '127.0.0.1'\nport = {port}\nssl = on"));
    cluster.configure(
        "ssl_cert_file = '../server.pem'\nssl_key_file = '../server.key'\nssl_ca_file = '../ca.pem'",
    );
    let rule = "hostssl all house 127.0.0.1/32 scram-sha-256 clientcert=verify-full";
    fs::write(folder.join("data/pg_hba.conf"), rule).unwrap();
    cluster.control(&["restart"]);

    let at = folder.display();
    let good = format!(
        "postgres://house:hunter2%40@127.0.0.1:{port}/{name}?sslrootcert={at}/ca.pem&sslcert={at}/house.pem\
         &sslkey={at}/house.key&channel_binding=require"
    );
    let service = Service::on(Some(good.clone()), &[]).await;
    service.table("t", "baccarat").await;
    assert_eq!(service.play(play("t", 1, "ann", "tie=1")).await.unwrap().bets.len(), 1);
    assert!(!service.log().contains("hunter2"));

    for (url, cause) in [
        (good.replace("ca.pem", "stranger.pem"), "UnknownIssuer"),
        (good.replace("@127.0.0.1", "@localhost") + "&hostaddr=127.0.0.1", "not valid for name"),
        (good.replace("%40@", "@"), "password authentication failed"),
        (good.replace("%40@", "@@"), "%40"),
        (good.replace("&channel_binding=require", "&sslmode=disable"), "no encryption"),
    ] {
        let mut serve = cutcard();
        serve.args(["serve", "--listen", "127.0.0.1:0", "--database", &url, "--data"]).arg(service.data());
        let said = refusal(serve.env("RUST_LOG", "trace"));
        assert!(said.contains(cause) && !said.contains("hunter2"), "{cause}: {said}");
    }

    // PostgreSQL's manual makes a certificate that signs itself, and names its host only as the common name.
    let serve = |url: &str| {
        let mut serve = cutcard();
        serve.args(["serve", "--listen", "127.0.0.1:0", "--database", url, "--data"]).arg(service.data());
        serve
    };
    cluster.configure("ssl_cert_file = '../127.0.0.1.pem'\nssl_key_file = '../127.0.0.1.key'");
    cluster.control(&["restart"]);
    let said = refusal(&mut serve(&good.replace("ca.pem", "127.0.0.1.pem")));
    assert!(said.contains("subjectAltName") && !said.contains("sslmode=disable"), "{said}");
    certify("127.0.0.1", "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE");
    cluster.control(&["restart"]);
    let keys = service.data().join("keys");
    Service::on(Some(good.replace("ca.pem", "127.0.0.1.pem")), &["--keys", keys.to_str().unwrap()]).await;

    cluster.configure("ssl = off");
    cluster.control(&["restart"]);
    let mut serve = serve(good.split('?').next().unwrap());
    let said = refusal(
        serve.env("PGSSLMODE", "require").env("SSL_CERT_FILE", folder.join("ca.pem")).env("PGPORT", "1"),
    );
    assert!(said.contains("does not support TLS") && said.contains("PGPORT is set"), "{said}");
}
