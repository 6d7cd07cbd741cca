//! The approved list, switching play off, the log of who did what, and one operator's export.

use std::{fs, path::Path, process::Command};

use cutcard::{
    api::{self, Event, event::Kind, noted::What},
    approved::Approved,
    audit::{CheckedExport, Entry, Export},
    fair::Digest,
    games::Ruleset,
    log::VerifierKey,
};

use crate::{access::operator, harness::*};

fn run(service: &Service, arguments: &[&str]) -> bool {
    cutcard().args(arguments).arg("--data").arg(service.data()).output().unwrap().status.success()
}

fn export(service: &Service) -> String {
    String::from_utf8(service.command("export").output().unwrap().stdout).unwrap()
}

/// The events of `export`, and why they are not what `key` signed.
fn checked(export: &str, key: Option<&VerifierKey>) -> (Vec<Event>, Vec<String>) {
    let (mut export, mut events) = (CheckedExport::open(export.as_bytes(), key).unwrap(), Vec::new());
    while let Some(entry) = export.entry().unwrap() {
        if let Entry::Event(_, event) = entry {
            events.push(event);
        }
    }
    (events, export.faults())
}

/// Waits until the log has `count` notes of `what`, and returns them.
async fn notes(service: &Service, what: What, count: usize) -> Vec<api::Noted> {
    let note = |event: Event| match event.kind {
        Some(Kind::Noted(noted)) if noted.what() == what => Some(noted),
        _ => None,
    };
    let found = || Vec::from_iter(checked(&export(service), None).0.into_iter().filter_map(note));
    eventually(async || Some(found()).filter(|found| found.len() >= count)).await
}

fn approve(file: &Path, program: Digest, rulesets: &[&str]) {
    let mut approved = Approved::new(Some(program));
    rulesets.iter().for_each(|id| approved.add(&Ruleset::named(id).unwrap()));
    fs::write(file, serde_json::to_string(&approved).unwrap()).unwrap();
}

#[tokio::test]
async fn only_what_is_approved_takes_bets_and_each_check_is_logged() {
    let folder = tempfile::tempdir().unwrap();
    let (list, program) = (folder.path().join("approved.json"), fs::read(cutcard().get_program()).unwrap());
    let program = Digest::of(program);
    approve(&list, program, &["baccarat", "sic-bo"]);
    let mut service = Service::with_flags(&["--approved", list.to_str().unwrap()]).await;
    let offered =
        service.tables().list_rulesets(api::ListRulesetsRequest::default()).await.unwrap().into_inner();
    assert_eq!(Vec::from_iter(offered.rulesets.iter().map(|ruleset| &*ruleset.id)), ["baccarat", "sic-bo"]);
    assert_eq!(
        open_reason(service.table_with("wheel", "roulette-european", settings()).await),
        "UNKNOWN_RULESET"
    );
    let variant = api::CreateTableRequest {
        id: id(),
        table: "fresh".into(),
        ruleset: "baccarat".into(),
        options: [("fresh_shoe".into(), "true".into())].into(),
        settings: Some(settings()),
        ..Default::default()
    };
    assert_eq!(open_reason(service.tables().create_table(variant).await), "UNKNOWN_RULESET");
    service.table("cards", "baccarat").await;
    service.table("dice", "sic-bo").await;
    service.place(slip("dice", 1, "ann", "big=1")).await.unwrap();
    assert!(run(&service, &["control", "check", "--by", "Nino"]));
    assert_eq!(notes(&service, What::SelfCheckPassed, 2).await[1].by, "Nino");

    approve(&list, program, &["baccarat"]);
    service.restart().await;
    assert_eq!(final_reason(service.place(slip("dice", 1, "bob", "big=1")).await), "PLAY_DISABLED");
    service.place(slip("cards", 1, "ann", "tie=1")).await.unwrap();

    approve(&list, Digest([0; 32]), &["baccarat"]);
    service.restart().await;
    assert_eq!(final_reason(service.place(slip("cards", 1, "bob", "tie=1")).await), "PLAY_DISABLED");
    assert_eq!(notes(&service, What::SelfCheckFailed, 1).await[0].after, program.to_string());
    for table in ["cards", "dice"] {
        service.draw(table, 1).await.unwrap();
    }
    assert_eq!(service.feed().await.len(), 2, "open rounds finish");
}

#[tokio::test]
async fn a_ruleset_that_is_not_built_in_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let text = Ruleset::named("sic-bo").unwrap().text().replace("id = \"sic-bo\"", "id = \"my-dice\"");
    fs::write(folder.path().join("mine.toml"), text).unwrap();
    let log = Service::with_flags(&["--rulesets", folder.path().to_str().unwrap()]).await.log();
    assert!(log.matches("not built in").count() == 1 && log.contains("my-dice"), "{log}");
}

#[tokio::test]
async fn a_game_that_is_switched_off_takes_no_bet_and_its_open_round_finishes() {
    let mut service = Service::start().await;
    service.table("wheel", "roulette-european").await;
    service.table("dice", "sic-bo").await;
    service.place(slip("wheel", 1, "ann", "red=1")).await.unwrap();
    assert!(!run(&service, &["control", "off"]), "it needs a reason");
    assert!(!run(&service, &["control", "off", "--game", "rulette", "--reason", "a slip of the hand"]));
    assert!(run(&service, &["control", "off", "--game", "roulette", "--by", "Nino", "--reason", "a fault"]));
    let off = notes(&service, What::PlaySwitched, 1).await.remove(0);
    assert_eq!(
        [off.subject, off.by, off.reason, off.before, off.after],
        ["roulette", "Nino", "a fault", "on", "off"]
    );

    service.restart().await;
    assert_eq!(final_reason(service.place(slip("wheel", 1, "bob", "red=1")).await), "PLAY_DISABLED");
    service.place(slip("dice", 1, "bob", "big=1")).await.unwrap();
    service.draw("wheel", 1).await.unwrap();
    assert_eq!(service.feed().await.len(), 1);

    assert!(run(&service, &["control", "on", "--game", "roulette", "--reason", "mended"]));
    notes(&service, What::PlaySwitched, 2).await;
    service.place(slip("wheel", 2, "bob", "red=1")).await.unwrap();
    assert!(run(&service, &["control", "off", "--reason", "an order"]));
    assert_eq!(notes(&service, What::PlaySwitched, 3).await.len(), 3, "a restart logs no order again");
    assert_eq!(final_reason(service.play(play("dice", 1, "ann", "big=1")).await), "PLAY_DISABLED");
}

#[tokio::test]
async fn keys_and_stops_are_logged_with_who_and_why_and_the_log_still_holds() {
    let mut service = Service::start().await;
    let (_, key) =
        operator(&service, "acme", &["backend", "--label", "wallet", "--by", "Nino", "--reason", "launch"])
            .await;
    assert!(run(&service, &["keys", "revoke", &key, "--by", "Gia", "--reason", "leaked"]));
    let revoked = notes(&service, What::KeyRevoked, 1).await.remove(0);
    assert_eq!(
        [revoked.by, revoked.reason, revoked.before, revoked.after],
        ["Gia", "leaked", "backend of acme", "revoked"]
    );
    service.restart().await;
    assert!(Command::new("kill").arg(service.pid().to_string()).status().unwrap().success());
    eventually(async || service.exit_status()).await;
    notes(&service, What::ServiceStopped, 1).await;
    let made = notes(&service, What::KeyCreated, 1).await;
    assert_eq!(
        Vec::from_iter(made.iter().map(|made| [&made.subject, &made.by])),
        [[&format!("key {key} wallet"), "Nino"]]
    );
    let file = service.folder.path().join("log.jsonl");
    fs::write(&file, export(&service)).unwrap();
    assert!(cutcard().arg("audit").arg(file).output().unwrap().status.success());
}

#[tokio::test]
async fn an_operators_auditor_exports_its_own_events_with_proofs_and_an_altered_export_shows() {
    let service = Service::start().await;
    let (house, _) = operator(&service, "house", &["backend"]).await;
    let (acme, _) = operator(&service, "acme", &["backend"]).await;
    let (auditor, _) = operator(&service, "acme", &["auditor"]).await;
    let shared = api::TableSettings { guests: vec!["acme".into()], ..settings() };
    house.table_with("shared", "sic-bo", shared).await.unwrap();
    house.table("private", "sic-bo").await;
    acme.place(slip("shared", 1, "ann", "big=1")).await.unwrap();
    for table in ["shared", "private"] {
        house.play(play(table, 1, "not-for-acme", "small=1")).await.unwrap();
    }

    let fetch = async |backend: &Backend, operator: &str| {
        let request = api::ExportLogRequest { operator: operator.into(), ..Default::default() };
        let (mut parts, mut text) = (backend.audit().export_log(request).await?.into_inner(), String::new());
        while let Some(part) = parts.message().await? {
            text += &part.lines;
        }
        Ok(text)
    };
    for (backend, operator) in [(&auditor, "house"), (&auditor, ""), (&acme, "acme")] {
        assert_eq!(open_reason(fetch(backend, operator).await), "WHOLE_LOG_ONLY");
    }
    let (own, whole) = (fetch(&auditor, "acme").await.unwrap(), export(&service));
    let key = fs::read_to_string(service.data().join("keys/public.key")).unwrap().trim().parse().unwrap();
    let (events, faults) = checked(&own, Some(&key));
    let text = format!("{events:?}");
    assert!(
        faults.is_empty() && !text.contains("not-for-acme") && !text.contains("private"),
        "{faults:?} {text}"
    );
    assert_eq!(events.iter().filter(|event| matches!(event.kind, Some(Kind::BetSettled(_)))).count(), 1);
    assert!(Export::open(own.as_bytes()).is_err(), "an audit of it would accuse an honest house");

    let stranger = fs::read_to_string(Service::start().await.data().join("keys/public.key")).unwrap();
    for export in [&own, &whole] {
        assert_eq!(checked(export, Some(&key)).1, [""; 0]);
        assert!(checked(export, Some(&stranger.trim().parse().unwrap())).1[0].contains("checkpoint fails"));
        // These letters are of the last event's salt.
        let mut altered = export.clone();
        let at = altered.rfind("\"leaf\":\"").unwrap() + 12;
        altered.replace_range(at..at + 12, "AAAAAAAAAAAA");
        assert!(checked(&altered, Some(&key)).1[0].contains("altered"));
    }
    let twice = format!("{own}{}\n", own.lines().last().unwrap());
    assert!(checked(&twice, Some(&key)).1[0].contains("altered"));
}
