//! PostgreSQL as operators really run it: several hosts, poolers, warnings and roles that only read.

use std::{fs, net::TcpListener, path::Path, process::Stdio};

use crate::{
    cluster::*,
    harness::*,
    wire::{State, Wire},
};

/// `url` with `hosts` in the place of `server`.
fn at(url: &str, server: &Cluster, hosts: &[&str]) -> String {
    url.replace(&server.host(), &hosts.join(","))
}

#[tokio::test]
async fn no_node_serves_while_two_hosts_take_writes_or_from_an_older_timeline() {
    let Some(old) = Cluster::new() else { return };
    let (url, new) = (old.database(), old.synchronous_standby());
    let service = Service::on(Some(at(&url, &old, &[&old.host(), &new.host()])), &[]).await;
    service.table("t", "roulette-european").await;
    service.place(slip("t", 1, "ann", "red=1")).await.unwrap();
    // Nothing in the database itself now keeps the old primary from committing.
    old.configure("synchronous_standby_names = ''");
    old.control(&["reload"]);
    new.control(&["promote"]);

    service.logs("two hosts take writes").await;
    assert_eq!(open_reason(service.draw("t", 1).await), "UNAVAILABLE");
    assert!(!service.is_serving());
    assert!(service.refuses_to_start().contains("two hosts take writes"));
    assert!(refusal(&mut service.command("export")).contains("two hosts take writes"));

    new.control(&["stop", "-m", "immediate"]);
    service.logs("gone back to timeline 1 from 2").await;
    assert_eq!(open_reason(service.draw("t", 1).await), "UNAVAILABLE");

    old.control(&["stop", "-m", "immediate"]);
    new.control(&["start"]);
    eventually(async || service.draw("t", 1).await.ok()).await;
    assert_eq!(service.feed().await.len(), 1);
}

#[tokio::test]
async fn a_silent_host_hides_no_other_and_every_hosts_error_is_told() {
    let Some(cluster) = Cluster::new() else { return };
    let (url, silent, alias) =
        (cluster.database() + "?connect_timeout=1", Wire::to(&cluster), Wire::to(&cluster));
    silent.set(State::Cut);
    // One server under two names is not two primaries.
    for hosts in [&[&*silent.host, &cluster.host()][..], &[&cluster.host(), &silent.host, &alias.host]] {
        let url = at(&(cluster.database() + "?connect_timeout=1"), &cluster, hosts);
        Service::on(Some(url), &[]).await.table("t", "baccarat").await;
    }

    let (folder, absent) = (tempfile::tempdir().unwrap(), format!("{}%2Fabsent", cluster.host()));
    let url = at(&url, &cluster, &[&silent.host, &absent, &alias.host]).replace("test_", "no_");
    let said = refusal(
        cutcard().args(["serve", "--listen", "127.0.0.1:0", "--database", &url, "--data"]).arg(folder.path()),
    );
    for cause in [
        format!("{}: the database did not answer in 1s", silent.host),
        "absent: error connecting to server".into(),
        format!("{}: database \"no_", alias.host),
    ] {
        assert!(said.contains(&cause), "{cause}: {said}");
    }
}

#[tokio::test]
async fn metrics_report_an_outage_without_waiting_for_the_database() {
    let Some(cluster) = Cluster::new() else { return };
    let wire = Wire::to(&cluster);
    // A scrape that asked the database would outlast the test.
    let url = at(&cluster.database(), &cluster, &[&wire.host]) + "?connect_timeout=100000";
    let service = Service::on(Some(url), &["--metrics", "127.0.0.1:0", "--log-format", "json"]).await;
    service.table("t", "baccarat").await;
    service.place(slip("t", 1, "ann", "tie=1")).await.unwrap();
    let shows = async |line: &str| eventually(async || service.metrics().contains(line).then_some(())).await;
    shows("oldest_open_stake_seconds{table=\"t\"}").await;
    wire.set(State::Cut);
    shows("cutcard_healthy 0").await;
    shows("oldest_open_stake_seconds{table=\"t\"}").await;
}

#[tokio::test]
async fn only_the_warning_of_a_commit_that_missed_the_standby_fails_a_call() {
    let Some(cluster) = Cluster::new() else { return };
    let url = cluster.database();
    let mut service = Service::on(Some(url.clone()), &[]).await;
    sql(
        &url,
        "CREATE FUNCTION warn() RETURNS trigger LANGUAGE plpgsql AS
             'BEGIN RAISE WARNING ''database must be vacuumed within 39985967 transactions''; RETURN NULL; END';
         CREATE TRIGGER warn AFTER INSERT ON cutcard.entries EXECUTE FUNCTION warn();
         CREATE TRIGGER warn AFTER UPDATE ON cutcard.barrier EXECUTE FUNCTION warn()",
    );
    service.restart().await;
    service.table("t", "baccarat").await;
    assert!(service.log().contains("must be vacuumed"));

    cluster.configure("synchronous_standby_names = 'absent'");
    cluster.control(&["reload"]);
    eventually(async || (sql(&url, "SHOW synchronous_standby_names") == "absent").then_some(())).await;
    let cancel = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE 'CALL%'";
    // Commits begin to wait a moment after the setting shows.
    let refused =
        async { eventually(async || service.place(slip("t", 1, "ann", "tie=1")).await.err()).await };
    let (refused, ()) = tokio::join!(refused, eventually(async || (sql(&url, cancel) == "t").then_some(())));
    assert_eq!(open_reason::<()>(Err(refused)), "UNAVAILABLE");
    assert!(service.log().contains("wait for the standby was cancelled"));
}

#[tokio::test]
async fn backup_and_export_need_only_a_role_that_reads_and_a_standby_will_do() {
    let Some(primary) = Cluster::new() else { return };
    let (url, standby) = (primary.database(), primary.synchronous_standby());
    let mut service = Service::on(Some(url.clone()), &[]).await;
    service.table("t", "roulette-european").await;
    for round in 1..=3 {
        service.play(play("t", round, "ann", &"red=1 ".repeat(200))).await.unwrap();
    }
    service.kill();
    let whole = run(&mut service.command("export"));
    sql(
        &url,
        "SET synchronous_commit = remote_apply; DELETE FROM cutcard.subtrees;
         CREATE ROLE reader LOGIN IN ROLE pg_read_all_data; ALTER ROLE reader SET default_transaction_read_only = on",
    );
    for server in [&primary, &standby] {
        service.database = Some(at(&url, &primary, &[&server.host()]).replace("cutcard@", "reader@"));
        let backup = server.folder.path().join("backup.jsonl");
        run(service.command("backup").arg("--out").arg(&backup));
        assert!(fs::read_to_string(backup).unwrap() == whole && run(&mut service.command("export")) == whole);
    }
}

#[tokio::test]
async fn pgbouncer_is_refused_at_the_start_unless_it_keeps_sessions() {
    let program = Path::new("/usr/sbin/pgbouncer");
    if !program.exists() {
        return skip("pgbouncer is not in /usr/sbin");
    }
    let Some(cluster) = Cluster::new() else { return };
    let (folder, database) = (cluster.folder.path(), cluster.database());
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let server =
        format!("host={} dbname={} user=cutcard", folder.display(), database.rsplit('/').next().unwrap());
    let pools =
        ["session", "transaction"].map(|mode| format!("{mode} = {server} pool_mode={mode}\n")).concat();
    let settings = format!(
        "[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any"
    );
    fs::write(folder.join("pgbouncer.ini"), format!("[databases]\n{pools}{settings}\n")).unwrap();
    // It ends when its input closes, however the test does.
    let mut pooler = cluster.command("sh");
    pooler.args(["-c", r#""$0" -q pgbouncer.ini & read _; kill $!"#]).arg(program);
    let mut pooler = pooler.stdin(Stdio::piped()).spawn().unwrap();
    let url = |mode: &str| format!("postgres://cutcard@127.0.0.1:{port}/{mode}");
    eventually(async || psql(&url("session"), "SELECT 1").output().unwrap().status.success().then_some(()))
        .await;

    let mut service = Service::on(Some(url("session")), &[]).await;
    service.table("t", "baccarat").await;
    service.database = Some(url("transaction"));
    assert!(service.refuses_to_start().contains("set pgbouncer's pool_mode to session"));
    pooler.wait().unwrap();
}
