//! Makes the files of a new release. `tests/data/released/README.md` says when and how.

use std::{fs, path::Path, process::Command};

use cutcard::{fair::Digest, games::Ruleset};
use tempfile::TempDir;

use super::{OPENING, check_files, check_later, check_postgres, check_sqlite, copy, kept};
use crate::{
    audit::{audited, says},
    cluster::{self, Cluster, run},
    harness::*,
    witnesses::{Witness, write_policy},
};

/// Leaves a round open in each way that a store must keep: sealed seeds, a closed cut, a sale, a turn and a secret.
async fn leave_rounds_open(service: &Service) {
    for (table, ruleset) in
        [("wheel", "roulette-european"), ("tickets", "big-draw"), ("stud", "casino-stud"), ("bura", "bura-5")]
    {
        service.table(table, ruleset).await;
    }
    service.cut("wheel", 1, &format!("sha256:{}", Digest::of(hex::decode(OPENING).unwrap()))).await.unwrap();
    for name in ["standing", "cancelled", "ticket", "ante", "seat"] {
        service.place(kept(name)).await.unwrap();
    }
    service.cancel(&kept("cancelled")).await.unwrap();
    service.place(kept("refused")).await.unwrap_err();
    service.resolve(&kept("barred").id).await;
    service.draw("stud", 1).await.unwrap();
}

/// Takes a copy of the store on through all that leaves files of another kind.
async fn make_later(release: &Path) {
    let mut service = Service::in_folder(super::unpacked(release), None, &[]).await;
    let witness = Witness::new("witness.example");
    witness.approve(&service, "1");
    write_policy(&service, &[&witness], "all");
    for command in [
        "keys rotate --data data --by tests",
        "keys accept --data data --operator local --owners partner --by tests",
        "control off --data data --game sic-bo --by tests --reason kept",
    ] {
        says(&service, command, 0, "");
    }
    // A start takes up every order.
    service.restart().await;
    service.signal("TERM");
    eventually(async || service.exit_status()).await;
    let folder = &service.folder.path().to_owned();
    for command in [
        "witness submit --data data --witnesses policy",
        "proof baccarat 1 --player ann --data data --out witnessed.json",
        "backup --data data --since export.jsonl --out since.jsonl",
        &format!("archive --data data --before 2200-01-01 --to file://{}/shelf", folder.display()),
    ] {
        says(&service, command, 0, "");
    }
    let later = release.join("later");
    fs::create_dir(&later).unwrap();
    for name in ["data", "shelf", "policy", "witnessed.json", "since.jsonl"] {
        copy(&folder.join(name), &later);
    }
    copy(witness.folder.path(), &later.join("witness"));
    run(Command::new("find").arg(later).args(["-regex", r".*\(lock\|-shm\|-wal\)", "-delete"]));
}

#[tokio::test]
#[ignore = "makes the files of a release"]
async fn the_files_of_this_version_are_made_and_hold() {
    let release = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_PKG_VERSION"));
    fs::remove_dir_all(&release).ok();
    ["proofs", "data/keys"].iter().for_each(|folder| fs::create_dir_all(release.join(folder)).unwrap());

    let folder = TempDir::new().unwrap();
    run(cutcard().current_dir(&folder).args(["demo", "--rounds", "1", "--data", "data", "--out", "demo"]));
    for id in Ruleset::built_in().iter().map(Ruleset::id) {
        let names =
            ["1-ann", "match1-1-ann", "1-spectator"].map(|name| format!("demo/proofs/{id}-{name}.json"));
        let proof = names.iter().map(|name| folder.path().join(name)).find(|path| path.exists());
        copy(&proof.unwrap(), &release.join(format!("proofs/{id}.json")));
    }

    copy(
        &folder.path().join("demo/proofs/studio-misread-1-ann.json"),
        &release.join("proofs/corrected.json"),
    );

    // Later tests make up the ids `call-1` and on, which this store must not have used.
    skip_ids(1 << 40);
    let mut service = Service::in_folder(folder, None, &[]).await;
    leave_rounds_open(&service).await;
    fs::write(release.join("cursor"), service.totals().await.cursor).unwrap();
    let ids: String = service.feed().await.iter().map(|settlement| format!("{}\n", settlement.id)).collect();
    fs::write(release.join("settlement-ids"), ids).unwrap();
    run(Command::new("kill").arg(service.pid().to_string()));
    eventually(async || service.exit_status()).await;
    says(&service, "backup --data data --out export.jsonl", 0, "");
    let report = audited(&service, "export.jsonl");
    fs::write(release.join("audit.json"), format!("{report:#}\n")).unwrap();
    let from = report["to"].as_u64().unwrap() - 8;
    says(&service, &format!("export --data data --from {from} --out range.jsonl"), 0, "");
    let keys = ["master.key", "public.key", "checkpoint"].map(|name| format!("data/keys/{name}"));
    for name in keys.iter().map(String::as_str).chain(["data/journal.sqlite", "export.jsonl", "range.jsonl"])
    {
        copy(&service.folder.path().join(name), &release.join(name));
    }

    let cluster = Cluster::new().expect("a release needs PostgreSQL");
    let url = cluster.database();
    run(service.command("migrate").args(["--database", &url]));
    fs::write(release.join("postgres.sql"), cluster::dump(&url)).unwrap();
    let key = run(service.command("keys").args(["create", "--operator", "local", "--role", "auditor"]));
    fs::write(release.join("api-key"), key).unwrap();
    copy(&service.data().join("keys/api"), &release.join("api-keys"));

    make_later(&release).await;

    check_later(&release).await;
    check_files(&release);
    check_sqlite(&release).await;
    check_postgres(&release, &cluster).await;
}
