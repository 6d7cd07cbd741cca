//! The power fails under load: every process dies, and every write that was not synced is thrown away.
//!
//! `synced.c` keeps what each sync made durable. Nothing else survives, neither bytes nor the names of files.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, UNIX_EPOCH},
};

use tempfile::TempDir;

use super::load::{Load, must_find_a_fault};
use crate::{cluster::*, harness::*};

/// The disk under the folder `data` in `root`.
struct Disk {
    root: PathBuf,
    /// Holds the library, and the folder of its copies.
    folder: TempDir,
}

impl Disk {
    /// All that is there now counts as durable.
    fn under(root: &Path) -> Self {
        let disk = Self { root: root.into(), folder: TempDir::new().unwrap() };
        fs::set_permissions(&disk.folder, Permissions::from_mode(0o755)).unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/service/faults/synced.c");
        run(Command::new("cc")
            .args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source, "-o", "synced.so"])
            .current_dir(&disk.folder));
        disk.start_afresh();
        disk
    }

    fn synced(&self) -> PathBuf {
        self.folder.path().join("synced")
    }

    fn environment(&self) -> Environment {
        vec![("LD_PRELOAD", self.folder.path().join("synced.so")), ("SYNCED", self.synced())]
    }

    fn ignore_syncs(&self) {
        fs::write(self.synced().join("ignore"), "").unwrap();
    }

    /// Leaves only what was synced. No process may be running on it.
    fn lose_power(&self) {
        fs::remove_dir_all(self.root.join("data")).unwrap();
        self.put_back(&self.root, &name_of_copy(&self.root));
        fs::remove_dir_all(self.synced()).unwrap();
        self.start_afresh();
    }

    fn put_back(&self, folder: &Path, copy: &str) {
        let owner = fs::metadata(&self.root).unwrap();
        for line in fs::read_to_string(self.synced().join(copy)).unwrap_or_default().lines() {
            let [kind, copy, name] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            if name == "." || name == ".." || folder == self.root && name != "data" {
                continue;
            }
            let path = folder.join(name);
            if kind == "folder" {
                fs::create_dir(&path).unwrap();
                self.put_back(&path, copy);
            } else {
                fs::write(&path, fs::read(self.synced().join(copy)).unwrap_or_default()).unwrap();
            }
            fs::set_permissions(&path, Permissions::from_mode(0o700)).unwrap();
            chown(&path, Some(owner.uid()), Some(owner.gid())).unwrap();
        }
    }

    fn start_afresh(&self) {
        fs::create_dir(self.synced()).unwrap();
        fs::set_permissions(self.synced(), Permissions::from_mode(0o777)).unwrap();
        let mut sync_all = Command::new("find");
        sync_all
            .arg(&self.root)
            .args(["(", "-type", "d", "-o", "-type", "f", ")", "-exec", "sync", "{}", "+"]);
        run(sync_all.envs(self.environment()));
    }
}

fn name_of_copy(path: &Path) -> String {
    let found = fs::metadata(path).unwrap();
    format!(
        "{}-{}",
        found.ino(),
        found.created().map_or(0, |born| born.duration_since(UNIX_EPOCH).unwrap().as_nanos())
    )
}

/// The load runs for another stretch before each loss, and the node dies wherever it then is.
async fn lose_power(mut database: Option<Cluster>, losses: usize, syncs_count: bool) {
    let folder = TempDir::new().unwrap();
    let (mut disks, url) = (vec![Disk::under(folder.path())], database.as_ref().map(Cluster::database));
    if let Some(cluster) = &mut database {
        cluster.control(&["stop"]);
        // After a crash it would otherwise sync each of its files, which here are all durable already.
        cluster.configure("recovery_init_sync_method = syncfs\nwal_sync_method = fdatasync");
        disks.push(Disk::under(cluster.folder.path()));
        cluster.environment = disks[1].environment();
        cluster.control(&["start"]);
    }
    let mut nodes = [Service::in_environment(folder, url, &[], disks[0].environment()).await];
    let load = Load::start(&nodes).await;
    for loss in 0..losses {
        load.accepts(3 + loss * 7 % 20).await;
        if !syncs_count {
            disks.iter().for_each(Disk::ignore_syncs);
            load.accepts(30).await;
        }
        tokio::time::sleep(Duration::from_micros(loss as u64 * 1300 % 20_000)).await;
        nodes[0].kill();
        database.iter().for_each(|cluster| cluster.control(&["stop", "-m", "immediate"]));
        disks.iter().for_each(Disk::lose_power);
        database.iter().for_each(|cluster| cluster.control(&["start"]));
        nodes[0].restart().await;
        load.aim_at(&nodes);
    }
    load.accepts(10).await;
    load.check(&nodes[0]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn on_sqlite() {
    lose_power(None, 12, true).await;
    must_find_a_fault(lose_power(None, 1, false)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    // The node's own sessions must wait for the sync all the same.
    cluster.configure("synchronous_commit = off");
    lose_power(Some(cluster), 2, true).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_on_each_store() {
    lose_power(None, 200, true).await;
    let Some(cluster) = Cluster::new() else { return };
    cluster.configure("synchronous_commit = off");
    lose_power(Some(cluster), 20, true).await;
    must_find_a_fault(lose_power(Cluster::new(), 1, false)).await;
}
