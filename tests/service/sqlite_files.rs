//! What happens to a SQLite store's files: they are deleted, locked, copied, and looked at by other users.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::Path,
    process::Command,
    time::Duration,
};

use crate::{cluster::*, harness::*};

async fn with_a_bet() -> Service {
    let service = Service::on(None, &[]).await;
    service.table("t", "roulette-european").await;
    service.place(slip("t", 1, "ann", "red=1")).await.unwrap();
    service
}

async fn stops(mut service: Service, cause: &str) {
    assert!(service.draw("t", 1).await.is_err(), "{cause}");
    assert_eq!(eventually(async || service.exit_status()).await.code(), Some(2));
    assert!(service.log().contains(cause), "{}", service.log());
}

#[tokio::test]
async fn without_the_lock_file_only_the_later_of_two_nodes_draws() {
    let mut first = with_a_bet().await;
    fs::remove_file(first.data().join("journal.lock")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(first.data(), folder.path().join("data")).unwrap();
    let second = Service::in_folder(folder, None, &[]).await;
    assert!(first.draw("t", 1).await.is_err());
    assert_eq!(eventually(async || first.exit_status()).await.code(), Some(2));
    assert!(first.log().contains("another cutcard process has written"));

    second.draw("t", 1).await.unwrap();
    assert_eq!(second.feed().await.len(), 1);
    let export = second.folder.path().join("export.jsonl");
    run(second.command("export").arg("--out").arg(&export));
    run(cutcard().arg("audit").arg(export));
}

#[tokio::test]
async fn a_store_that_is_deleted_replaced_or_cut_short_stops_its_node() {
    for (command, cause) in [
        ("rm journal.sqlite", "journal.sqlite was deleted"),
        ("rm journal.sqlite-wal", "journal.sqlite-wal was deleted"),
        ("rm journal.sqlite-shm", "journal.sqlite-shm was deleted"),
        ("cp journal.sqlite copy && mv copy journal.sqlite", "deleted or replaced"),
        ("mv ../data ../elsewhere", "deleted or replaced"),
    ] {
        let service = with_a_bet().await;
        run(Command::new("sh").args(["-c", command]).current_dir(service.data()));
        stops(service, cause).await;
    }
    let service = with_a_bet().await;
    let store = rusqlite::Connection::open(service.data().join("journal.sqlite")).unwrap();
    store.execute("DELETE FROM entries WHERE first = (SELECT max(first) FROM entries)", []).unwrap();
    stops(service, "the store has lost event").await;
}

#[tokio::test]
async fn a_bet_waits_for_another_program_that_holds_the_write_lock() {
    let service = with_a_bet().await;
    let other = rusqlite::Connection::open(service.data().join("journal.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let release = async {
        tokio::time::sleep(Duration::from_millis(300)).await;
        other.execute_batch("COMMIT").unwrap();
    };
    let (placed, ()) = tokio::join!(service.place(slip("t", 1, "bob", "red=1")), release);
    assert_eq!(placed.unwrap().bets.len(), 1);
}

#[tokio::test]
async fn a_read_only_copy_exports_with_or_without_its_write_ahead_log() {
    let mut service = with_a_bet().await;
    let folder = tempfile::tempdir().unwrap();
    let (program, copy) = (folder.path().join("cutcard"), folder.path().join("a copy?"));
    // Root writes anywhere, so it hands the export to another user, who must be able to reach the program.
    run(Command::new("cp").arg(cutcard().get_program()).arg(&program));
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    for (signal, left_out) in [("KILL", &["shm"][..]), ("KILL", &[]), ("TERM", &["shm", "wal"])] {
        service.restart().await;
        service.signal(signal);
        eventually(async || service.exit_status()).await;
        run(Command::new("cp").arg("-R").args([&service.data(), &copy]));
        let whole = run(&mut service.command("export"));
        left_out.iter().for_each(|name| drop(fs::remove_file(copy.join(format!("journal.sqlite-{name}")))));
        run(Command::new("chmod").args(["-R", "a=rX"]).arg(&copy));
        let mut export = Command::new(&program);
        if fs::metadata(&copy).unwrap().uid() == 0 {
            export.uid(NOBODY).gid(NOBODY);
        }
        assert!(run(export.args(["export", "--data"]).arg(&copy)) == whole, "{left_out:?}");
        run(Command::new("chmod").args(["-R", "u+w"]).arg(&copy));
        fs::remove_dir_all(&copy).unwrap();
    }
}

#[tokio::test]
async fn other_users_cannot_read_a_store_even_one_that_they_could_before() {
    let mut service = with_a_bet().await;
    let data = service.data();
    let mode = |path: &Path| fs::metadata(path).unwrap().mode() & 0o777;
    let files = ["", "-wal", "-shm"].map(|suffix| data.join(format!("journal.sqlite{suffix}")));
    assert_eq!([mode(&data), mode(&data.join("keys"))], [0o700; 2]);
    assert_eq!(files.each_ref().map(|file| mode(file)), [0o600; 3]);
    service.kill();
    files.iter().for_each(|file| fs::set_permissions(file, Permissions::from_mode(0o644)).unwrap());
    service.restart().await;
    assert_eq!(files.each_ref().map(|file| mode(file)), [0o640; 3]);
}
