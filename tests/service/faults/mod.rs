//! Real processes under load, and what can befall them. Each test ends with [`Load::check`].
//!
//! The long forms are ignored. They print the counts and the times that the manual gives.

mod load;
mod partitions;
#[cfg(target_os = "linux")]
mod power_loss;
mod upgrade;

use std::{
    fs,
    io::Write,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use load::{Load, TABLES};

use crate::{cluster::*, harness::*};

async fn two_nodes(url: String) -> [Service; 2] {
    let first = Service::on(Some(url), &[]).await;
    let second = first.peer().await;
    [first, second]
}

/// How long `survivor` takes to commit a call at every table.
async fn takeover(survivor: &Service) -> Duration {
    let began = Instant::now();
    for table in TABLES {
        let update = cutcard::api::UpdateTableRequest {
            id: id(),
            table: table.into(),
            paused: Some(false),
            ..Default::default()
        };
        let attempt = async || match survivor.tables().update_table(update.clone()).await {
            Ok(_) => Some(()),
            Err(status) => {
                assert_eq!(status.code(), tonic::Code::Unavailable, "{status:?}");
                assert!(began.elapsed() < Duration::from_secs(50), "{status:?}\n{}", survivor.log());
                None
            }
        };
        eventually(attempt).await;
    }
    began.elapsed()
}

fn summarise(what: &str, mut times: Vec<Duration>) {
    times.sort();
    if let Some(longest) = times.last() {
        println!(
            "{what}, {} times: median {:.0?}, longest {longest:.0?}",
            times.len(),
            times[times.len() / 2]
        );
    }
}

async fn kill_9(nodes: &mut [Service], kills: usize) {
    let (load, mut takeovers) = (Load::start(nodes).await, Vec::new());
    for kill in 0..kills {
        load.accepts(5 + kill * 7 % 20).await;
        let victim = kill % nodes.len();
        nodes[victim].kill();
        if nodes.len() > 1 {
            takeovers.push(takeover(&nodes[1 - victim]).await);
        }
        nodes[victim].restart().await;
        load.aim_at(nodes);
    }
    load.check(&nodes[0]).await;
    summarise("served by the survivor", takeovers);
}

/// A frozen node is worse than a dead one: its connections stay open, it may have the turn, and it comes back
/// with a batch half done.
async fn freeze(times: usize) {
    let Some(cluster) = Cluster::new() else { return };
    let nodes = two_nodes(cluster.database()).await;
    let (load, mut takeovers) = (Load::start(&nodes).await, Vec::new());
    for time in 0..times {
        load.accepts(10 + time * 7 % 20).await;
        nodes[time % 2].signal("STOP");
        takeovers.push(takeover(&nodes[1 - time % 2]).await);
        nodes[time % 2].signal("CONT");
    }
    load.check(&nodes[0]).await;
    summarise("served by the survivor", takeovers);
}

async fn restart_postgresql(times: usize) {
    let Some(cluster) = Cluster::new() else { return };
    let nodes = two_nodes(cluster.database()).await;
    let load = Load::start(&nodes).await;
    for mode in ["immediate", "fast"].into_iter().cycle().take(times) {
        load.accepts(20).await;
        cluster.control(&["restart", "-m", mode]);
    }
    load.accepts(20).await;
    load.check(&nodes[0]).await;
}

/// With `standby_first`, the standby is lost before the primary, which then restarts with commits that the standby
/// never got. Nobody may have been shown them. Returns how long after the promotion the tables were served.
async fn fail_over(standby_first: bool) -> Option<Duration> {
    let primary = Cluster::new()?;
    let (url, standby) = (primary.database(), primary.synchronous_standby());
    let nodes =
        two_nodes(url.replace(&primary.host(), &format!("{},{}", primary.host(), standby.host()))).await;
    let load = Load::start(&nodes).await;
    load.accepts(40).await;
    if standby_first {
        standby.control(&["stop", "-m", "immediate"]);
        load.fails(6).await;
        primary.control(&["restart", "-m", "immediate"]);
        load.fails(14).await;
    }
    primary.control(&["stop", "-m", "immediate"]);
    if standby_first {
        standby.control(&["start"]);
    }
    standby.control(&["promote"]);
    let served = takeover(&nodes[0]).await;
    load.accepts(20).await;
    load.check(&nodes[1]).await;
    Some(served)
}

#[tokio::test(flavor = "multi_thread")]
async fn kill_9_on_sqlite() {
    kill_9(&mut [Service::on(None, &[]).await], 4).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn kill_9_on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    kill_9(&mut two_nodes(cluster.database()).await, 4).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_frozen_node() {
    freeze(2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn restarts_of_postgresql() {
    restart_postgresql(2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_promotion_of_a_standby_that_was_lost_for_a_while() {
    fail_over(true).await;
}

/// A limit on the size of its files stands in for the disk. At 0 the node cannot write its log either.
#[tokio::test(flavor = "multi_thread")]
async fn a_full_disk_on_sqlite() {
    if Command::new("prlimit").arg("--version").output().is_err() {
        return skip("prlimit is not on the path");
    }
    let nodes = [Service::on(None, &[]).await];
    let limit = |bytes: &str| {
        run(Command::new("prlimit").args([format!("--pid={}", nodes[0].pid()), format!("--fsize={bytes}:")]))
    };
    let load = Load::start(&nodes).await;
    for room in [Some(50_001), None] {
        load.accepts(20).await;
        let written = fs::metadata(nodes[0].data().join("journal.sqlite-wal")).unwrap().len();
        limit(&room.map_or(0, |room| written + room).to_string());
        load.fails(12).await;
        limit("unlimited");
    }
    load.accepts(20).await;
    load.check(&nodes[0]).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_kill_9_on_sqlite() {
    kill_9(&mut [Service::on(None, &[]).await], 200).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_kill_9_on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    kill_9(&mut two_nodes(cluster.database()).await, 200).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_freezes() {
    freeze(100).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_restarts_and_promotions() {
    restart_postgresql(10).await;
    let mut takeovers = Vec::new();
    for _ in 0..5 {
        takeovers.extend(fail_over(false).await);
    }
    summarise("served after a promotion", takeovers);
}

/// A small filesystem in memory, in a temporary folder.
struct Disk(tempfile::TempDir);

impl Disk {
    fn mount() -> Self {
        let folder = tempfile::tempdir().unwrap();
        run(Command::new("mount").args(["-t", "tmpfs", "-o", "size=128m", "tmpfs"]).arg(folder.path()));
        Self(folder)
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// Takes all the room that is left, until `load` has felt it.
    async fn be_full_for(&self, load: &Load) {
        load.accepts(50).await;
        let mut ballast = tempfile::tempfile_in(self.path()).unwrap();
        while ballast.write_all(&[1; 4096]).is_ok() {}
        load.fails(30).await;
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(self.path()).status().ok();
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "mounts a filesystem, which needs root"]
async fn long_full_filesystem_under_each_store() {
    let disk = Disk::mount();
    let nodes = [Service::within(disk.path(), None, &[]).await];
    let load = Load::start(&nodes).await;
    for _ in 0..3 {
        disk.be_full_for(&load).await;
    }
    load.accepts(50).await;
    load.check(&nodes[0]).await;
    assert!(nodes[0].log().contains("disk is full"));
    drop(nodes);

    let Some(cluster) = Cluster::within(disk.path()) else { return };
    let nodes = two_nodes(cluster.database()).await;
    let load = Load::start(&nodes).await;
    for _ in 0..3 {
        disk.be_full_for(&load).await;
        // PostgreSQL stops for good if it is its write-ahead log that finds no room.
        cluster.control(&["restart", "-m", "immediate"]);
    }
    load.accepts(50).await;
    load.check(&nodes[0]).await;
}
