//! API keys, roles, operators kept apart, rate limits and TLS.

use std::{fs, path::Path};

use cutcard::{
    api::{self, resolve_response::Result as Resolved},
    client::{self, Target},
};
use tonic::{Code, Status};

use crate::{
    cluster::{Cluster, refusal, run},
    harness::*,
};

fn keys(data: &Path, arguments: &[&str]) -> serde_json::Value {
    let output = cutcard().args(["keys", "--json", "--data"]).arg(data).args(arguments).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

async fn with_key(service: &Service, key: &str) -> Backend {
    let mut target = Target::default();
    target.api_key = Some(key.into());
    Backend(target.connect(&service.address).await.unwrap())
}

/// Makes a key while the service runs, and waits until it works. Returns its id too.
pub async fn operator(service: &Service, name: &str, role: &[&str]) -> (Backend, String) {
    let made = keys(&service.data(), &[&["create", "--operator", name, "--role"], role].concat());
    let backend = with_key(service, made["key"].as_str().unwrap()).await;
    eventually(async || backend.audit().get_checkpoint(api::GetCheckpointRequest {}).await.ok()).await;
    (backend, made["id"].as_str().unwrap().into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Reads,
    ReadsPlayers,
    Changes,
    Deals,
    Exports,
}

/// Makes every call of the API with an empty request, and gives each one's refusal, if any.
async fn every_call(backend: &Backend) -> Vec<(&'static str, Kind, Option<String>)> {
    let mut calls = Vec::new();
    macro_rules! call {
        ($($service:ident $kind:ident: $($method:ident)*;)*) => {$($(
            let refusal = Box::pin(backend.$service().$method(tonic::Request::new(Default::default()))).await.err();
            calls.push((stringify!($method), Kind::$kind, refusal.and_then(|status| client::reason(&status))));
        )*)*};
    }
    call! {
        tables Reads: list_rulesets get_ruleset get_table get_scoreboard list_tables watch_table list_lobby watch_lobby;
        tables ReadsPlayers: watch_crowd;
        tables Changes: create_table update_table close_table;
        rounds Reads: get_round list_rounds;
        rounds ReadsPlayers: get_bet list_bets search_bets get_call;
        rounds Changes: cut place_bets cancel_bets act play resolve void_round set_presence correct_round take_seat leave_seat;
        rounds Deals: close_betting draw report_draws retract_draws confirm_draws change_shoe;
        settlements ReadsPlayers: watch list get_totals watch_adjustments list_adjustments;
        audit Reads: get_proof get_commitment get_checkpoint get_inclusion_proof get_consistency_proof;
        audit ReadsPlayers: get_receipt;
        audit Exports: export_log;
    }
    let descriptors = prost_reflect::DescriptorPool::decode(api::DESCRIPTORS).unwrap();
    assert_eq!(calls.len(), descriptors.services().map(|service| service.methods().len()).sum::<usize>());
    calls
}

#[tokio::test]
async fn every_call_needs_a_key_and_each_role_gets_only_its_own() {
    let service = Service::start().await;
    for (role, may_change, may_export) in [
        (&["backend"][..], true, false),
        (&["admin"], true, false),
        (&["dealer"], true, false),
        (&["auditor"], false, false),
        (&["auditor", "--whole-log"], false, true),
    ] {
        for (call, kind, refusal) in every_call(&operator(&service, "acme", role).await.0).await {
            let denial = refusal.filter(|reason| {
                ["UNAUTHENTICATED", "READ_ONLY_KEY", "NOT_FOR_DEALERS", "WHOLE_LOG_ONLY"]
                    .contains(&reason.as_str())
            });
            let expected = match kind {
                Kind::Changes | Kind::Deals if !may_change => Some("READ_ONLY_KEY"),
                Kind::Changes | Kind::ReadsPlayers if role == ["dealer"] => Some("NOT_FOR_DEALERS"),
                Kind::Exports if !may_export => Some("WHOLE_LOG_ONLY"),
                _ => None,
            };
            assert_eq!(denial.as_deref(), expected, "{role:?}: {call}");
        }
    }
    for stranger in [service.clone(), with_key(&service, "cutcard_0_0").await] {
        for (call, _, refusal) in every_call(&stranger).await {
            assert_eq!(refusal.as_deref(), Some("UNAUTHENTICATED"), "{call}");
        }
    }
}

#[tokio::test]
async fn a_key_is_stored_hashed_and_revoking_the_last_one_locks_the_service() {
    let mut service = Service::start().await;
    let made = keys(&service.data(), &["create", "--operator", "acme", "--role", "backend"]);
    let (id, key) = (made["id"].as_str().unwrap(), made["key"].as_str().unwrap());
    let stored = fs::read_to_string(service.data().join(format!("keys/api/{id}.toml"))).unwrap();
    assert!(stored.contains("acme") && !stored.contains(&key[key.len() - 32..]));

    let backend = with_key(&service, key).await;
    let mut stream =
        eventually(async || backend.settlements().watch(api::WatchRequest::default()).await.ok())
            .await
            .into_inner();
    assert_eq!(keys(&service.data(), &["revoke", id])[0]["revoked"], true);
    let ended = eventually(async || stream.message().await.err()).await;
    assert_eq!(ended.code(), Code::Unauthenticated);
    assert_eq!(open_reason(backend.table_with("t", "baccarat", settings()).await), "UNAUTHENTICATED");
    service.restart().await;
    assert_eq!(open_reason(service.table_with("t", "baccarat", settings()).await), "UNAUTHENTICATED");
    assert!(!service.log().contains(key));
}

fn reason<T>(result: Result<T, Status>) -> String {
    client::reason(&result.err().expect("a refusal")).unwrap()
}

#[tokio::test]
async fn an_operator_sees_nothing_of_anothers_tables_bets_feed_or_proofs() {
    let service = Service::start().await;
    let ((acme, _), (rival, _)) =
        (operator(&service, "acme", &["backend"]).await, operator(&service, "rival", &["admin"]).await);
    acme.table("t", "blackjack").await;
    acme.table("done", "roulette-european").await;
    let cursor = acme.totals().await.cursor;
    let (played, standing) = (play("done", 1, "ann", "red=1"), slip("t", 1, "ann", "main=5"));
    acme.play(played.clone()).await.unwrap();
    acme.place(standing.clone()).await.unwrap();
    let before = acme.round("t", 1, "ann").await;

    let (t, done, ann) = (|| String::from("t"), || String::from("done"), || String::from("ann"));
    let (mut tables, mut rounds, mut audit) = (rival.tables(), rival.rounds(), rival.audit());
    let act = api::ActRequest {
        id: id(),
        table: t(),
        round: 1,
        player: ann(),
        turn: 1,
        action: "hit".into(),
        ..Default::default()
    };
    let proof = api::GetProofRequest { table: done(), round: 1, player: ann(), ..Default::default() };
    for refusal in [
        reason(tables.get_table(api::GetTableRequest { table: t() }).await),
        reason(
            tables.watch_table(api::WatchTableRequest { table: done(), player: ann(), from_round: 1 }).await,
        ),
        reason(
            tables.update_table(api::UpdateTableRequest { id: id(), table: t(), ..Default::default() }).await,
        ),
        reason(tables.close_table(api::CloseTableRequest { id: id(), table: t() }).await),
        reason(rival.cut("done", 2, "seed:01").await),
        reason(rival.place(slip("t", 1, "eve", "1@main=5")).await),
        reason(rival.play(play("done", 2, "eve", "red=1")).await),
        reason(rival.close_betting("t", 1).await),
        reason(rival.draw("t", 1).await),
        reason(rival.void("t", 1).await),
        reason(rival.act(act).await),
        reason(
            rounds
                .set_presence(api::SetPresenceRequest {
                    id: id(),
                    table: t(),
                    player: ann(),
                    connected: false,
                })
                .await,
        ),
        reason(rounds.get_round(api::GetRoundRequest { table: done(), round: 1, player: ann() }).await),
        reason(rounds.get_round(api::GetRoundRequest { table: done(), round: 9, player: ann() }).await),
        reason(rounds.list_rounds(api::ListRoundsRequest { table: done(), ..Default::default() }).await),
        reason(
            rounds.list_bets(api::ListBetsRequest { table: done(), round: 1, ..Default::default() }).await,
        ),
        reason(audit.get_proof(proof.clone()).await),
        reason(audit.get_commitment(api::GetCommitmentRequest { table: t(), round: 1 }).await),
    ] {
        assert_eq!(refusal, "UNKNOWN_TABLE");
    }
    assert_eq!(
        reason(audit.get_proof(api::GetProofRequest { operator: "acme".into(), ..proof }).await),
        "WHOLE_LOG_ONLY"
    );
    assert_eq!(
        reason(audit.get_receipt(api::GetReceiptRequest { slip: played.id.clone() }).await),
        "UNKNOWN_SLIP"
    );
    assert_eq!(reason(rival.bet(&format!("{}/1", played.id)).await), "UNKNOWN_BET");
    assert_eq!(rival.cancel(&standing).await.unwrap(), [], "it bars only the rival's own id");
    assert!(matches!(rival.resolve(&played.id).await, Resolved::Refusal(_)));
    let listed =
        tables.list_tables(api::ListTablesRequest { include_closed: true, ..Default::default() }).await;
    assert_eq!(listed.unwrap().into_inner().tables, []);
    let page = rival.settlements().list(api::ListRequest { cursor, ..Default::default() }).await;
    assert_eq!((page.unwrap().into_inner().settlements, rival.totals().await.totals), (vec![], vec![]));

    assert_eq!(acme.round("t", 1, "ann").await, before);
    assert!(matches!(acme.resolve(&played.id).await, Resolved::Answer(_)));
}

#[tokio::test]
async fn a_guest_bets_at_the_owners_table_and_each_sees_only_its_own_bets() {
    let service = Service::start().await;
    let ((owner, _), (guest, _)) =
        (operator(&service, "studio", &["backend"]).await, operator(&service, "guest", &["admin"]).await);
    owner
        .table_with(
            "t",
            "roulette-european",
            api::TableSettings { guests: vec!["guest".into()], ..settings() },
        )
        .await
        .unwrap();
    let same_ids = slip("t", 1, "ann", "red=1");
    assert_eq!(
        final_reason(
            guest
                .place(api::PlaceBetsRequest { cuts: vec!["seed:01".into()], ..slip("t", 1, "ann", "red=1") })
                .await
        ),
        "NOT_OWNER"
    );
    owner.place(same_ids.clone()).await.unwrap();
    guest.place(api::PlaceBetsRequest { bets: bets("black=7"), ..same_ids }).await.unwrap();
    for refusal in
        [guest.draw("t", 1).await, guest.void("t", 1).await, guest.play(play("t", 1, "bob", "red=1")).await]
    {
        assert_eq!(final_reason(refusal), "NOT_OWNER");
    }
    owner.draw("t", 1).await.unwrap();

    for (backend, staked) in [(&owner, "1.00"), (&guest, "7.00")] {
        let listed = backend
            .rounds()
            .list_bets(api::ListBetsRequest { table: "t".into(), round: 1, ..Default::default() })
            .await;
        let bets = backend.round("t", 1, "ann").await.bets;
        assert_eq!((bets.len(), bets[0].stake.as_str()), (1, staked));
        assert_eq!(listed.unwrap().into_inner().bets, bets);
        assert_eq!(backend.feed().await, [bets[0].settlement.clone().unwrap()]);
        assert_eq!(backend.totals().await.totals[0].staked, staked);
    }
}

#[tokio::test]
async fn only_an_admin_voids_a_round_that_is_drawn() {
    let service = Service::start().await;
    let ((backend, _), (admin, _)) =
        (operator(&service, "acme", &["backend"]).await, operator(&service, "acme", &["admin"]).await);
    backend.table("t", "casino-stud").await;
    backend.void("t", 1).await.unwrap();
    backend.play(play("t", 2, "ann", "ante=5")).await.unwrap();
    assert_eq!(final_reason(backend.void("t", 2).await), "ADMIN_ONLY");
    assert_eq!(admin.void("t", 2).await.unwrap().phase(), api::Phase::Void);
    assert_eq!(backend.feed().await[0].returned, "5.00");
}

#[tokio::test]
async fn an_operator_over_its_rate_holds_up_no_other() {
    let service = Service::with_flags(&["--rate-limit", "2"]).await;
    let ((greedy, _), (modest, _)) =
        (operator(&service, "greedy", &["backend"]).await, operator(&service, "modest", &["backend"]).await);
    let refusal =
        eventually(async || greedy.settlements().get_totals(api::GetTotalsRequest::default()).await.err())
            .await;
    assert_eq!(refusal.code(), Code::ResourceExhausted);
    assert_eq!(open_reason::<()>(Err(refusal)), "RATE_LIMITED");
    modest.table("t", "baccarat").await;
}

#[tokio::test]
async fn mutual_tls_lets_in_only_a_client_with_a_trusted_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["server", "client", "stranger"] {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        // As Notepad and PowerShell save them.
        let marked = |pem: String| format!("\u{feff}{}", pem.replace('\n', "\r\n"));
        let key: Vec<u8> =
            marked(made.signing_key.serialize_pem()).encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(path(&format!("{name}.pem")), marked(made.cert.pem())).unwrap();
        fs::write(path(&format!("{name}.key")), key).unwrap();
    }
    let mut config = cutcard::service::Config::new(path("data"));
    let tls = cutcard::service::Tls::new(path("server.pem"), path("server.key"), Some(path("client.pem")));
    config.tls = Some(tls);
    let server = cutcard::service::Server::start(config).await.unwrap();

    for (authority, identity, let_in) in [
        (Some("server"), Some("client"), true),
        (Some("server"), Some("stranger"), false),
        (Some("server"), None, false),
        (Some("stranger"), Some("client"), false),
        (None, None, false),
    ] {
        let mut target = Target::default();
        target.server_ca = authority.map(|name| path(&format!("{name}.pem")));
        target.client_cert = identity.map(|name| path(&format!("{name}.pem")));
        target.client_key = identity.map(|name| path(&format!("{name}.key")));
        let answered = match target.connect(&server.address().to_string()).await {
            Ok(client) => client.settlements().get_totals(api::GetTotalsRequest::default()).await.is_ok(),
            Err(_) => false,
        };
        assert_eq!(answered, let_in, "{authority:?} {identity:?}");
    }
    server.stop().await;
}

#[tokio::test]
async fn a_store_that_has_had_keys_never_opens_without_them_nor_does_its_backup() {
    let mut service = Service::start().await;
    let (api, aside) = (service.data().join("keys/api"), service.folder.path().join("aside"));
    let (backend, _) = operator(&service, "local", &["backend"]).await;
    backend.table("t", "baccarat").await;
    service.kill();
    fs::rename(&api, &aside).unwrap();
    assert!(service.refuses_to_start().contains("has had API keys"));

    let (backup, restored) = (service.folder.path().join("backup"), service.folder.path().join("restored"));
    run(service.command("backup").arg("--out").arg(&backup));
    let on_restored = |words: &[&str]| {
        let mut command = cutcard();
        command.args(words).arg("--data").arg(&restored).arg("--keys").arg(service.data().join("keys"));
        command
    };
    let checkpoint = fs::read(service.data().join("keys/checkpoint")).unwrap();
    run(on_restored(&["restore"]).arg(&backup));
    assert!(refusal(&mut on_restored(&["serve", "--listen", "127.0.0.1:0"])).contains("has had API keys"));

    fs::write(service.data().join("keys/checkpoint"), checkpoint).unwrap();
    fs::rename(&aside, &api).unwrap();
    service.restart().await;
    assert_eq!(open_reason(service.table_with("u", "baccarat", settings()).await), "UNAUTHENTICATED");
}

#[tokio::test]
async fn on_postgres_a_node_without_the_keys_closes_when_another_gets_one() {
    let Some(cluster) = Cluster::new() else { return };
    let url = cluster.database();
    let (first, folder) = (Service::on(Some(url.clone()), &[]).await, tempfile::tempdir().unwrap());
    fs::copy(first.data().join("keys/master.key"), folder.path().join("master.key")).unwrap();
    let second = Service::on(Some(url), &["--keys", folder.path().to_str().unwrap()]).await;
    second.totals().await;
    operator(&first, "acme", &["backend"]).await;
    let refusal =
        eventually(async || second.settlements().get_totals(api::GetTotalsRequest::default()).await.err())
            .await;
    assert_eq!(refusal.code(), Code::Unauthenticated);
}

#[tokio::test]
async fn no_bad_file_or_stray_copy_keeps_a_leaked_key_in_force_and_its_use_is_logged() {
    let mut service = Service::start().await;
    let made = keys(&service.data(), &["create", "--operator", "acme", "--role", "admin"]);
    let (id, key, api) =
        (made["id"].as_str().unwrap(), made["key"].as_str().unwrap(), service.data().join("keys/api"));
    fs::write(api.join("000000000000.toml"), "id = ").unwrap();
    fs::copy(api.join(format!("{id}.toml")), api.join("zz copy.toml")).unwrap();
    service.restart().await;
    let admin = with_key(&service, key).await;
    admin.table("t", "baccarat").await;
    admin.void("t", 1).await.unwrap();
    let log = service.log();
    let act = log.lines().find(|line| line.contains("METHOD_VOID_ROUND")).unwrap();
    assert!(act.contains(id) && act.contains("acme") && act.contains("table=\"t\""), "{act}");
    assert!(log.contains("000000000000.toml"));

    assert_eq!(keys(&service.data(), &["revoke", key])[0]["id"], id);
    assert!(keys(&service.data(), &["list"]).as_array().unwrap().iter().all(|key| key["revoked"] == true));
    eventually(async || admin.settlements().get_totals(api::GetTotalsRequest::default()).await.err()).await;
    service.logs(&format!("no valid API key key=\"{id}\" peer=127.0.0.1:")).await;
    assert!(!service.log().contains(&key[key.len() - 32..]));
    let mut revoke = cutcard();
    assert!(
        refusal(revoke.args(["keys", "revoke", "000000000000", "--data"]).arg(service.data()))
            .contains("000000000000.toml")
    );
}
