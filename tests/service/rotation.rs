//! New keys for the house, and an HSM that guards them.

use std::{fs, path::Path, process::Command};

use cutcard::{
    api::{self, event::Kind, noted::What},
    audit::{Entry, Export},
};

use crate::{
    audit::{audited, says},
    cluster::{Cluster, refusal, run, skip},
    harness::*,
};

fn key_file(service: &Service, name: &str) -> String {
    fs::read_to_string(service.data().join("keys").join(name)).unwrap().trim().into()
}

async fn signer(service: &Service) -> String {
    service.audit().get_checkpoint(api::GetCheckpointRequest {}).await.unwrap().into_inner().signer
}

fn events(service: &Service) -> Vec<api::Event> {
    let export = run(&mut service.command("export"));
    let entries = Export::open(export.as_bytes()).unwrap().map(Result::unwrap);
    entries.filter_map(|entry| if let Entry::Event(_, event) = entry { Some(event) } else { None }).collect()
}

fn logged_rotations(service: &Service) -> Vec<api::Noted> {
    let rotation = |event: api::Event| match event.kind? {
        Kind::Noted(noted) if noted.what() == What::KeysRotated => Some(noted),
        _ => None,
    };
    events(service).into_iter().filter_map(rotation).collect()
}

/// Opens tables until one's seed is sealed with the key of that `number`, and returns its id.
async fn table_sealed_with(service: &Service, number: u8) -> String {
    eventually(async || {
        let table = service.table(&id(), "roulette-european").await.id;
        let sealed = |event: &api::Event| matches!(&event.kind, Some(Kind::RoundOpened(opened)) if opened.sealed_seed.get(48) == Some(&number));
        events(service).iter().any(|event| event.table == table && sealed(event)).then_some(table)
    })
    .await
}

async fn play_goes_on_through_two_rotations(mut service: Service) {
    service.table("t", "roulette-european").await;
    service.play(play("t", 1, "ana", "red=1")).await.unwrap();
    says(&service, "proof t 1 SERVER --player ana --out old.json", 0, "");
    says(&service, "proof t 1 SERVER --player bob", 2, r#""bob" of the operator "local" placed no slip"#);
    says(&service, "export SERVER --out old.jsonl", 0, "");
    let (standing, refused) = (slip("t", 2, "ana", "red=2"), slip("t", 2, "bob", "red=5000"));
    service.place(standing.clone()).await.unwrap();
    assert_eq!(final_reason(service.place(refused.clone()).await), "ABOVE_MAXIMUM");
    let first = key_file(&service, "public.key");

    says(&service, "keys rotate --data data --by eve --reason yearly", 0, "Back up master-2.toml");
    let second = key_file(&service, "public.key");
    assert!(second != first && key_file(&service, "first-public.key") == first);
    eventually(async || (signer(&service).await == second).then_some(())).await;
    let table = table_sealed_with(&service, 2).await;
    let (later, later_refused) = (slip(&table, 1, "ana", "odd=2"), slip(&table, 1, "bob", "odd=5000"));
    service.place(later.clone()).await.unwrap();
    assert_eq!(final_reason(service.place(later_refused.clone()).await), "ABOVE_MAXIMUM");

    service.kill();
    says(&service, "keys rotate --data data", 0, "Back up master-3.toml");
    let logged = logged_rotations(&service);
    assert_eq!((logged.len(), &*logged[0].by, &*logged[0].reason), (2, "eve", "yearly"));
    assert_eq!([&logged[0].before, &logged[0].after, &logged[1].before], [&first, &second, &second]);
    service.restart().await;

    for (accepted, refused) in [(standing, refused), (later, later_refused)] {
        assert_eq!(service.place(accepted.clone()).await.unwrap().id, accepted.id);
        assert_eq!(final_reason(service.place(refused).await), "ABOVE_MAXIMUM");
        let other = api::PlaceBetsRequest { player: "cyd".into(), ..accepted.clone() };
        assert_eq!(open_reason(service.place(other).await), "ID_CONFLICT");
        service.draw(&accepted.table, accepted.round).await.unwrap();
    }
    assert_eq!(service.totals().await.totals[0].open, "0.00");

    says(&service, "proof t 2 SERVER --player ana --out new.json", 0, "");
    says(&service, "export SERVER --out all.jsonl", 0, "");
    says(&service, "verify old.json new.json --key data/keys/first-public.key", 0, "2 of 2 proofs hold");
    says(&service, "verify old.json --key data/keys/public.key", 1, "give --key its first");
    says(&service, "audit old.jsonl --key data/keys/public.key", 1, "give --key its first");
    says(&service, "verify new.json --key data/keys/public.key", 0, "The proof holds");
    says(
        &service,
        "audit all.jsonl --key data/keys/first-public.key --checkpoint old.json --receipt old.json",
        0,
        "The log holds.",
    );
    let report = audited(&service, "all.jsonl --checkpoint old.json --receipt new.json");
    assert_eq!(report["key_changes"][1]["old"], second.as_str());
    assert_eq!(logged_rotations(&service).len(), 2);
    says(&service, "backup --data data --out backup.jsonl", 0, "are in");

    service.kill();
    fs::remove_file(service.data().join("keys/master-3.toml")).unwrap();
    assert!(service.refuses_to_start().contains("master-3.toml is missing"));
}

#[tokio::test]
async fn rounds_retries_and_the_first_public_key_outlast_rotations_on_sqlite() {
    play_goes_on_through_two_rotations(Service::on(None, &[]).await).await;
}

#[tokio::test]
async fn rounds_retries_and_the_first_public_key_outlast_rotations_on_postgresql() {
    let Some(cluster) = Cluster::new() else { return };
    play_goes_on_through_two_rotations(Service::on(Some(cluster.database()), &[]).await).await;
}

#[tokio::test]
async fn a_node_with_its_own_copy_of_the_keys_refuses_nothing_for_good_until_it_has_the_new_one() {
    let Some(cluster) = Cluster::new() else { return };
    let one = Service::on(Some(cluster.database()), &[]).await;
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/keys")).unwrap();
    fs::copy(one.data().join("keys/master.key"), folder.path().join("data/keys/master.key")).unwrap();
    let two = Service::in_folder(folder, one.database.clone(), &[]).await;

    says(&one, "keys rotate --data data", 0, "");
    let bet = slip(&table_sealed_with(&one, 2).await, 1, "ana", "red=1");
    one.place(bet.clone()).await.unwrap();
    assert_eq!(open_reason(two.place(bet.clone()).await), "UNAVAILABLE");
    assert_eq!(open_reason(two.draw(&bet.table, 1).await), "UNAVAILABLE");
    two.logs("lacks the key master-2.toml").await;

    fs::copy(one.data().join("keys/master-2.toml"), two.data().join("keys/copy")).unwrap();
    fs::rename(two.data().join("keys/copy"), two.data().join("keys/master-2.toml")).unwrap();
    eventually(async || two.draw(&bet.table, 1).await.ok()).await;
    assert_eq!(two.place(bet.clone()).await.unwrap().id, bet.id);
    assert_eq!(logged_rotations(&one).len(), 1);
}

#[tokio::test]
async fn a_leak_is_shown_to_the_auditor_and_must_lie_in_the_log() {
    let service = Service::on(None, &[]).await;
    service.table("t", "sic-bo").await;
    says(&service, "keys rotate --data data --leaked-from 900", 2, "900");
    assert!(!service.data().join("keys/master-2.toml").exists());
    says(&service, "keys rotate --data data --leaked-from 2", 0, "");
    says(&service, "export SERVER --out all.jsonl", 0, "");
    says(&service, "audit all.jsonl --key data/keys/first-public.key", 0, "marked as LEAKED from event 2 on");
}

#[tokio::test]
async fn under_an_hsm_the_folder_alone_opens_nothing_and_no_bet_needs_the_module() {
    let module = ["/usr/lib/softhsm", "/usr/lib64/pkcs11", "/usr/local/lib/softhsm"]
        .map(|folder| Path::new(folder).join("libsofthsm2.so"));
    let Some(module) = module.iter().find(|module| module.exists()) else {
        return skip("SoftHSM is not installed");
    };
    let hsm = tempfile::tempdir().unwrap();
    let (tokens, settings) = (hsm.path().join("tokens"), hsm.path().join("softhsm2.conf"));
    fs::create_dir(&tokens).unwrap();
    fs::write(&settings, format!("directories.tokendir = {}\n", tokens.display())).unwrap();
    let environment: Environment = vec![("SOFTHSM2_CONF", settings), ("CUTCARD_HSM_PIN", "2468".into())];
    let token = "--init-token --free --label casino --pin 2468 --so-pin 1357";
    run(Command::new("softhsm2-util").args(token.split(' ')).envs(environment.clone()));

    let mut service =
        Service::in_environment(tempfile::tempdir().unwrap(), None, &[], environment.clone()).await;
    service.table("t", "roulette-european").await;
    service.place(slip("t", 1, "ana", "red=1")).await.unwrap();
    let (data, plain) = (service.data(), key_file(&service, "master.key"));
    let keys = |arguments: &[&str]| {
        let mut keys = cutcard();
        keys.arg("keys").args(arguments).arg("--data").arg(&data).envs(environment.clone());
        keys
    };
    let guard = |token| keys(&["guard", "--module", module.to_str().unwrap(), "--token", token]);
    assert!(refusal(&mut guard("other")).contains("no such token"));
    assert!(refusal(guard("casino").env("CUTCARD_HSM_PIN", "0000")).contains("PIN"));
    assert!(key_file(&service, "master.key") == plain && !data.join("keys/hsm.toml").exists());

    run(&mut guard("casino"));
    run(&mut keys(&["rotate"]));
    run(&mut guard("casino"));
    assert!(
        key_file(&service, "master.key").starts_with("pkcs11:")
            && !key_file(&service, "master.key").contains(&plain)
    );
    assert!(key_file(&service, "master-2.toml").contains("key = \"pkcs11:"));
    service.kill();
    assert!(service.refuses_to_start().contains("CUTCARD_HSM_PIN"));

    service.restart().await;
    fs::remove_dir_all(tokens).unwrap();
    service.draw("t", 1).await.unwrap();
    service.play(play("t", 2, "ana", "red=1")).await.unwrap();
    says(&service, "export SERVER --out all.jsonl", 0, "");
    says(&service, "audit all.jsonl --key data/keys/first-public.key", 0, "2 replayed");
}
