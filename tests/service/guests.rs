//! What keeps owners and guests from gaining by each other's refunds, clocks and caps, with real keys.

use cutcard::{
    api::{self, Phase},
    client,
};
use serde_json::json;

use crate::{
    access::operator,
    audit::{audited, says},
    harness::*,
};

fn with_guest() -> api::TableSettings {
    api::TableSettings { guests: vec!["acme".into()], ..settings() }
}

fn seat(table: &str, player: &str, bet: &str) -> api::PlaceBetsRequest {
    api::PlaceBetsRequest { cuts: vec!["seed:01".into()], ..slip(table, 1, player, bet) }
}

async fn listed(backend: &Backend, open_matches: bool) -> Vec<api::TableSummary> {
    let request = api::ListTablesRequest { open_matches, ..Default::default() };
    backend.tables().list_tables(request).await.unwrap().into_inner().tables
}

#[tokio::test]
async fn a_sale_is_voided_only_by_an_admin_whom_the_audit_names() {
    let service = Service::start().await;
    let (house, _) = operator(&service, "house", &["backend"]).await;
    let (admin, key) = operator(&service, "house", &["admin"]).await;
    house.table("t", "big-draw").await;
    house.place(slip("t", 1, "ann", "ticket=0.20 boost:16:1=50")).await.unwrap();
    assert_eq!(final_reason(house.void("t", 1).await), "ADMIN_ONLY");
    admin.void("t", 1).await.unwrap();

    says(&service, "export --data data --out log.jsonl", 0, "");
    let report = audited(&service, "log.jsonl");
    assert_eq!(report["voids"][0]["asked_by"], json!({ "operator": "house", "key": key, "role": "admin" }));
    assert_eq!(
        (&report["void_totals"][0]["refunded"], &report["rules_versions"]),
        (&json!("50.20"), &json!({ "2": 1 }))
    );
    says(&service, "audit log.jsonl", 0, &format!("house admin {key}"));
}

#[tokio::test]
async fn a_closed_round_draws_by_itself_for_a_guests_stake() {
    let service = Service::start().await;
    let ((house, _), (acme, _)) =
        (operator(&service, "house", &["backend"]).await, operator(&service, "acme", &["backend"]).await);
    house
        .table_with("t", "roulette-european", api::TableSettings { opening_millis: 100, ..with_guest() })
        .await
        .unwrap();
    acme.place(slip("t", 1, "gus", "red=1")).await.unwrap();
    house.close_betting("t", 1).await.unwrap();
    eventually(async || acme.feed().await.pop()).await;
    assert_eq!(acme.round("t", 1, "gus").await.phase(), Phase::Ended);
}

#[tokio::test]
async fn a_match_with_guests_has_a_floor_on_its_clocks_and_leaves_the_lobby_while_its_player_is_away() {
    let service = Service::with_flags(&["--guest-clock-floor-millis", "20000"]).await;
    let ((house, _), (acme, _)) =
        (operator(&service, "house", &["backend"]).await, operator(&service, "acme", &["backend"]).await);
    for (decision_millis, absence_millis) in [(19_999, 0), (0, 100)] {
        let hasty = api::TableSettings { decision_millis, absence_millis, ..with_guest() };
        let refusal = house.table_with("m", "dominoes", hasty.clone()).await.unwrap_err();
        assert!(client::is_final(&refusal) && refusal.message().contains("at least 20000"), "{refusal}");
        house
            .table_with(
                &format!("own-{decision_millis}"),
                "dominoes",
                api::TableSettings { guests: vec![], ..hasty },
            )
            .await
            .unwrap();
    }
    house
        .table_with("m", "dominoes", api::TableSettings { decision_millis: 20_000, ..with_guest() })
        .await
        .unwrap();
    house.place(seat("m", "ann", "match=5")).await.unwrap();
    let lobby = listed(&acme, true).await;
    assert_eq!(
        (lobby[0].decision_millis, lobby[0].absence_millis, lobby[0].betting_millis),
        (20_000, 120_000, 600_000)
    );

    let report = async |connected| {
        let request =
            api::SetPresenceRequest { id: id(), table: "m".into(), player: "ann".into(), connected };
        house.rounds().set_presence(request).await.unwrap();
    };
    report(false).await;
    assert_eq!(listed(&acme, true).await, []);
    assert_eq!(final_reason(acme.place(seat("m", "gus", "1@match=5")).await), "PLAYER_AWAY");
    report(true).await;
    assert_eq!(listed(&acme, true).await, lobby);
    acme.place(seat("m", "gus", "1@match=5")).await.unwrap();
}

#[tokio::test]
async fn an_operator_plays_only_at_the_tables_of_the_owners_that_it_accepts() {
    let service = Service::start().await;
    let (acme, _) = operator(&service, "acme", &["backend"]).await;
    acme.table("acme", "sic-bo").await;
    for owner in ["house", "stranger"] {
        operator(&service, owner, &["backend"])
            .await
            .0
            .table_with(owner, "sic-bo", with_guest())
            .await
            .unwrap();
    }
    let sees = async |ids: &[&str]| {
        eventually(async || listed(&acme, false).await.iter().map(|table| &table.id).eq(ids).then_some(()))
            .await;
    };
    sees(&["acme", "house", "stranger"]).await;

    says(
        &service,
        "keys accept --keys data/keys --operator acme --owners house,partner",
        0,
        "those of house, partner",
    );
    sees(&["acme", "house"]).await;
    assert_eq!(final_reason(acme.place(slip("stranger", 1, "gus", "big=1")).await), "OWNER_NOT_ACCEPTED");
    for table in ["acme", "house"] {
        acme.place(slip(table, 1, "gus", "big=1")).await.unwrap();
    }
    says(&service, "keys accept --keys data/keys --operator acme --owners", 0, "only its own");
    sees(&["acme"]).await;
    says(&service, "keys accept --keys data/keys --operator acme --all", 0, "every owner");
    sees(&["acme", "house", "stranger"]).await;
    says(&service, "keys accept --keys data/keys --operator ../acme --all", 2, "an operator's name");
}
