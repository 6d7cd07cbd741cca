//! What each release stored, in `tests/data/released`, opens whole in this build, and play goes on from it.

mod make;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use cutcard::{
    api::{self, Phase, event::Kind},
    audit::{Entry, Export},
    client::Target,
    games::Ruleset,
};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    audit::{audited, says},
    cluster::{self, Cluster, run},
    harness::*,
};

/// What opens the cut of the table `wheel`.
const OPENING: &str = "000102030405060708090a0b0c0d0e0f";

fn releases() -> Vec<PathBuf> {
    let all = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released")).unwrap();
    let folders: Vec<_> = all.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(folders.iter().any(|folder| folder.ends_with("0.1.0")));
    folders
}

/// A slip that every release's store has had, under the id `kept-<name>`.
fn kept(name: &str) -> api::PlaceBetsRequest {
    let slip = match name {
        "standing" => slip("wheel", 1, "ann", "red=10 straight:17=1"),
        "cancelled" => slip("wheel", 1, "bob", "odd=3"),
        "refused" => slip("wheel", 1, "bob", "even=5000"),
        "barred" => slip("wheel", 1, "bob", "even=5"),
        "ticket" => slip("tickets", 1, "ann", "ticket=1"),
        "ante" => slip("stud", 1, "ann", "ante=5"),
        "seat" => {
            api::PlaceBetsRequest { cuts: vec!["seed:01".into()], ..slip("bura", 1, "ann", "match:black=10") }
        }
        _ => panic!("no slip is called {name}"),
    };
    api::PlaceBetsRequest { id: format!("kept-{name}"), ..slip }
}

fn copy(from: &Path, to: &Path) {
    run(Command::new("cp").arg("-R").args([from, to]));
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&run(command.arg("--json"))).unwrap()
}

fn events(export: &Path) -> Vec<api::Event> {
    let text = fs::read(export).unwrap();
    let entries = Export::open(text.as_slice()).unwrap().map(Result::unwrap);
    entries.filter_map(|entry| if let Entry::Event(_, event) = entry { Some(event) } else { None }).collect()
}

/// A folder for a service, with a copy of all that `release` stored.
fn unpacked(release: &Path) -> TempDir {
    let folder = TempDir::new().unwrap();
    copy(&release.join("."), folder.path());
    folder
}

fn check_files(release: &Path) {
    let signed = |command: &str| {
        let mut run = cutcard();
        run.current_dir(release).args([command, "--key", "data/keys/public.key"]);
        run
    };
    let proofs: Vec<_> =
        fs::read_dir(release.join("proofs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(json(signed("verify").args(&proofs))["verdict"], "pass");
    let read = |path: &PathBuf| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let played =
        proofs.iter().map(|path| read(path)["ruleset"].as_str().unwrap().parse::<Ruleset>().unwrap());
    assert!(played.map(|ruleset| ruleset.id().to_owned()).collect::<BTreeSet<_>>().len() >= 23);

    let then: Value = read(&release.join("audit.json"));
    let now = json(signed("audit").args(["export.jsonl", "--checkpoint", "data/keys/checkpoint"]));
    for figure in ["verdict", "to", "rounds", "totals", "open_rounds", "refusals"] {
        assert_eq!(now[figure], then[figure], "{figure}");
    }
    assert_eq!(json(signed("audit").arg("range.jsonl"))["open_rounds"], then["open_rounds"]);
}

/// The service has just the log that the release exported, gives the old answers, and plays every open round out.
async fn check_resumes(service: &Service) {
    let folder = service.folder.path();
    let (then, before) = (events(&folder.join("export.jsonl")), service.feed().await);
    says(service, &format!("export SERVER --to {} --out again.jsonl", then.len()), 0, "");
    assert!(events(&folder.join("again.jsonl")) == then);
    let settled = then.iter().filter_map(|event| match &event.kind {
        Some(Kind::BetSettled(settled)) => Some((&settled.bet, &settled.returned)),
        _ => None,
    });
    assert!(before.iter().map(|settled| (&settled.bet, &settled.returned)).eq(settled));
    let credited = fs::read_to_string(folder.join("settlement-ids")).unwrap();
    assert!(before.iter().map(|settled| settled.id.as_str()).eq(credited.lines()));
    let totals = service.totals().await.totals;
    assert_eq!((totals[0].settlements, totals[0].open.as_str()), (before.len() as u64, "27.00"));

    for name in ["standing", "cancelled", "ticket", "ante", "seat"] {
        assert_eq!(service.place(kept(name)).await.unwrap().id, kept(name).id);
    }
    assert_eq!(final_reason(service.place(kept("refused")).await), "ABOVE_MAXIMUM");
    assert_eq!(final_reason(service.place(kept("barred")).await), "ID_BARRED");
    let other = api::PlaceBetsRequest { id: kept("standing").id, ..kept("barred") };
    assert_eq!(open_reason(service.place(other).await), "ID_CONFLICT");
    assert_eq!(service.totals().await.totals, totals);
    let lobby = service
        .tables()
        .list_tables(api::ListTablesRequest { open_matches: true, ..Default::default() })
        .await;
    assert_eq!(
        lobby.unwrap().into_inner().tables.iter().map(|table| &table.id).collect::<Vec<_>>(),
        ["bura"]
    );

    let cursor = fs::read_to_string(folder.join("cursor")).unwrap();
    service.draw_with("wheel", 1, &[OPENING]).await.unwrap();
    service.draw("tickets", 1).await.unwrap();
    let second =
        api::PlaceBetsRequest { cuts: vec!["seed:02".into()], ..slip("bura", 1, "bob", "1@match:red=10") };
    service.place(second).await.unwrap();
    for table in ["wheel", "tickets", "stud", "bura"] {
        let mut round = service.round(table, 1, "ann").await;
        while let Some(turn) = &round.turn {
            let last = ["resign", "fold", "stop", "no-deal"];
            let choice = turn.choices.iter().find(|choice| last.contains(&choice.action.as_str()));
            round = service.act(choose(&round, "ann", &choice.unwrap().action)).await.unwrap();
        }
        assert_eq!(round.phase(), Phase::Ended, "{table}");
        says(service, &format!("proof {table} 1 SERVER --player ann --out new.json"), 0, "");
        says(service, "verify new.json --key data/keys/public.key", 0, "The proof holds");
    }
    let since = service.settlements().list(api::ListRequest { cursor, ..Default::default() }).await.unwrap();
    assert_eq!(since.into_inner().settlements, service.feed().await[before.len()..]);
    assert_eq!(service.totals().await.totals[0].open, "0.00");
    service.play(play("blackjack", 2, "ann", "main=1")).await.unwrap();

    says(service, "export SERVER --out all.jsonl", 0, "");
    audited(service, "all.jsonl --checkpoint proofs/baccarat.json --receipt proofs/baccarat.json");
}

async fn check_sqlite(release: &Path) {
    let service = Service::in_folder(unpacked(release), None, &[]).await;
    check_resumes(&service).await;

    copy(&release.join("api-keys"), &service.data().join("keys/api"));
    eventually(async || service.settlements().get_totals(api::GetTotalsRequest::default()).await.err()).await;
    let mut target = Target::default();
    target.api_key = Some(fs::read_to_string(release.join("api-key")).unwrap());
    let backend = Backend(target.connect(&service.address).await.unwrap());
    assert_eq!(backend.round("wheel", 1, "ann").await.bets.len(), 2);
}

async fn check_postgres(release: &Path, cluster: &Cluster) {
    let (url, folder) = (cluster.database(), unpacked(release));
    cluster::load(&url, &release.join("postgres.sql"));
    fs::remove_file(folder.path().join("data/journal.sqlite")).unwrap();
    run(cutcard().current_dir(&folder).args([
        "backup",
        "--data",
        "data",
        "--out",
        "before.jsonl",
        "--database",
        &url,
    ]));
    assert!(events(&folder.path().join("before.jsonl")) == events(&release.join("export.jsonl")));
    check_resumes(&Service::in_folder(folder, Some(url), &[]).await).await;
}

/// The folder `later` has the same store after a rotation, two orders, a witness and the archive.
async fn check_later(release: &Path) {
    let folder = unpacked(release);
    fs::remove_dir_all(folder.path().join("data")).unwrap();
    copy(&release.join("later/."), folder.path());
    copy(&release.join("data/keys"), &folder.path().join("first-keys"));
    let moved =
        format!("archive --data data --before 2000-01-01 --to file://{}/shelf", folder.path().display());
    run(cutcard().current_dir(&folder).args(moved.split(' ')));

    let service = Service::in_folder(folder, None, &[]).await;
    check_resumes(&service).await;
    let round = service.round("sic-bo", 0, "").await.number;
    assert_eq!(final_reason(service.place(slip("sic-bo", round, "ann", "big=1")).await), "PLAY_DISABLED");
    let segment = fs::read_dir(release.join("later/shelf")).unwrap().next().unwrap().unwrap().file_name();
    for (command, words) in [
        ("verify witnessed.json --key first-keys/public.key --witnesses policy", "The proof holds"),
        (&format!("audit shelf/{} --key first-keys/public.key", segment.display()), "The log holds"),
        ("witness status --folder witness", "/log/1"),
        ("keys accept --data data --operator local", "partner"),
    ] {
        says(&service, command, 0, words);
    }
    copy(&release.join("later/data/keys"), &service.folder.path().join("later-keys"));
    says(
        &service,
        "restore export.jsonl since.jsonl --data new --keys later-keys --json",
        0,
        r#""lost_at_least": 0"#,
    );
}

#[tokio::test]
async fn a_rotated_witnessed_and_archived_store_resumes() {
    let later = Vec::from_iter(releases().into_iter().filter(|release| !release.ends_with("0.1.0")));
    assert!(!later.is_empty());
    for release in later {
        check_later(&release).await;
    }
}

#[test]
fn the_proofs_of_every_game_verify_and_the_exports_audit_as_they_did() {
    releases().iter().for_each(|release| check_files(release));
}

#[tokio::test]
async fn a_sqlite_store_resumes_and_its_api_key_works() {
    for release in releases() {
        check_sqlite(&release).await;
    }
}

#[tokio::test]
async fn a_postgresql_dump_resumes() {
    let Some(cluster) = Cluster::new() else { return };
    for release in releases() {
        check_postgres(&release, &cluster).await;
    }
}

/// The store gets new keys and sheds its past before any node of this build has run on it.
async fn check_sheds(folder: TempDir, database: Option<String>) {
    let archive = format!("archive --before 2200-01-01 --to file://{}/shelf", folder.path().display());
    for command in ["keys rotate", &archive] {
        let on = database.iter().map(|url| format!("--database={url}"));
        run(cutcard().current_dir(&folder).args(command.split(' ')).args(["--data", "data"]).args(on));
    }
    let (shelf, away) = (folder.path().join("shelf"), folder.path().join("away"));
    fs::rename(&shelf, &away).unwrap();
    let service = Service::in_folder(folder, database, &[]).await;
    for table in ["wheel", "tickets", "stud", "bura"] {
        assert!(!service.round(table, 0, "ann").await.bets.is_empty(), "an open round needs no archive");
    }
    fs::rename(away, shelf).unwrap();
    check_resumes(&service).await;
    says(&service, "proof baccarat 1 SERVER --out old.json", 0, "");
    says(&service, "verify old.json proofs/baccarat.json --key data/keys/first-public.key", 0, "2 of 2");
    says(&service, "audit all.jsonl --key data/keys/first-public.key", 0, "The log holds.");
}

#[tokio::test]
async fn a_store_gets_new_keys_sheds_its_past_and_resumes() {
    let cluster = Cluster::new();
    for release in releases() {
        check_sheds(unpacked(&release), None).await;
        let Some(url) = cluster.as_ref().map(Cluster::database) else { continue };
        cluster::load(&url, &release.join("postgres.sql"));
        check_sheds(unpacked(&release), Some(url)).await;
    }
}

#[tokio::test]
async fn a_backup_leaves_the_first_schema_as_it_is_and_serving_raises_it_past_that_release() {
    let release = releases().into_iter().find(|release| release.ends_with("0.1.0")).unwrap();
    let folder = unpacked(&release);
    let store = folder.path().join("data/journal.sqlite");
    let version = || {
        let connection = rusqlite::Connection::open(&store).unwrap();
        connection.query_row("PRAGMA user_version", [], |row| row.get::<_, i32>(0)).unwrap()
    };
    run(cutcard().current_dir(&folder).args(["backup", "--data", "data", "--out", "again.jsonl"]));
    assert!(events(&folder.path().join("again.jsonl")) == events(&release.join("export.jsonl")));
    assert_eq!(version(), 1);
    let mut service = Service::in_folder(folder, None, &[]).await;
    service.kill();
    assert!(version() > 1);
}

#[test]
fn a_backup_restores_and_lists_the_bets_that_were_open() {
    for release in releases() {
        let folder = unpacked(&release);
        let restore = ["restore", "export.jsonl", "--data", "new", "--keys", "data/keys"];
        let restored = json(cutcard().current_dir(&folder).args(restore));
        let open = restored["open_bets"].as_array().unwrap().iter().map(|bet| bet["bet"].as_str().unwrap());
        let bets = ["kept-ante/1", "kept-seat/1", "kept-standing/1", "kept-standing/2", "kept-ticket/1"];
        assert_eq!((open.collect::<BTreeSet<_>>(), &restored["lost_at_least"]), (bets.into(), &0.into()));
    }
}
