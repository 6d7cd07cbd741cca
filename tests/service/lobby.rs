//! What a lobby is made of: its tables, their changes, their seats, and refusals that say what to do.

use std::collections::BTreeMap;

use cutcard::{
    api::{self, Phase},
    client,
};
use prost_types::FieldMask;
use tonic::Status;

use crate::{access::operator, audit::says, harness::*};

fn labels(floor: &str) -> BTreeMap<String, String> {
    [("floor".into(), floor.into())].into()
}

fn on_floor(floor: &str) -> api::TableSettings {
    api::TableSettings { name: format!("Floor {floor}"), labels: labels(floor), ..settings() }
}

async fn change(
    backend: &Backend,
    table: &str,
    path: &str,
    settings: api::TableSettings,
    immediately: bool,
) -> api::Table {
    let (settings, update_mask) = (Some(settings), Some(FieldMask { paths: vec![path.into()] }));
    let request = api::UpdateTableRequest {
        id: id(),
        table: table.into(),
        settings,
        update_mask,
        immediately,
        ..Default::default()
    };
    let first = backend.tables().update_table(request.clone()).await.unwrap().into_inner();
    assert_eq!(first, backend.tables().update_table(request).await.unwrap().into_inner(), "a retry");
    first.answer.unwrap().table.unwrap()
}

fn exported(service: &Service, name: &str, flags: &[&str]) {
    let exported = service
        .command("export")
        .args(flags)
        .arg("--out")
        .arg(service.folder.path().join(name))
        .output()
        .unwrap();
    assert!(exported.status.success(), "{exported:?}");
}

/// Stands on every hand until the round is over.
async fn play_out(backend: &Backend, table: &str, number: u64, players: &[&str]) {
    backend.draw(table, number).await.unwrap();
    for player in players.iter().cycle() {
        let round = backend.round(table, number, player).await;
        let Some(turn) = &round.turn else { return };
        if let Some(choice) =
            turn.choices.iter().find(|choice| choice.price.is_empty() && choice.action != "hit")
        {
            backend.act(choose(&round, player, &choice.action)).await.unwrap();
        }
    }
}

#[tokio::test]
async fn one_call_lists_a_lobby_and_one_stream_follows_it() {
    let service = Service::start().await;
    let ((house, _), (acme, _)) =
        (operator(&service, "house", &["backend"]).await, operator(&service, "acme", &["backend"]).await);
    for (table, ruleset, floor) in [
        ("a", "roulette-european", "1"),
        ("b", "baccarat", "2"),
        ("m", "dominoes", "1"),
        ("c", "sic-bo", "1"),
    ] {
        house.table_with(table, ruleset, on_floor(floor)).await.unwrap();
    }
    let Some(api::outcome::Game::Roulette(spin)) =
        house.play(play("a", 1, "ann", "red=1")).await.unwrap().outcome.unwrap().game
    else {
        panic!()
    };
    house.place(slip("a", 2, "bob", "red=1 odd=1")).await.unwrap();

    let list = async |backend: &Backend, page_token: &str| {
        let request =
            api::ListLobbyRequest { labels: labels("1"), page_size: 1, page_token: page_token.into() };
        backend.tables().list_lobby(request).await.unwrap().into_inner()
    };
    let first = list(&house, "").await;
    let (table, second) =
        (first.tables[0].table.clone().unwrap(), list(&house, &first.next_page_token).await);
    assert_eq!(
        (&*table.settings.unwrap().name, table.players, table.round.unwrap().phase()),
        ("Floor 1", 1, Phase::Betting)
    );
    assert_eq!((&first.tables[0].last_results, &*table.most_won["GEL"]), (&vec![spin.pocket], "35000.00"));
    assert_eq!((&*second.tables[0].table.as_ref().unwrap().id, &*second.next_page_token), ("c", ""));
    assert_eq!(list(&acme, "").await.tables, []);
    let by_label = house
        .tables()
        .list_tables(api::ListTablesRequest { labels: labels("1"), ..Default::default() })
        .await;
    assert!(by_label.unwrap().into_inner().tables.iter().map(|table| &table.id).eq(["a", "m", "c"]));

    let mut stream = house
        .tables()
        .watch_lobby(api::WatchLobbyRequest { labels: labels("1") })
        .await
        .unwrap()
        .into_inner();
    let mut next = async || loop {
        let message = stream.message().await.unwrap().unwrap();
        assert!(message.server_time.is_some());
        let changed = message
            .tables
            .iter()
            .flat_map(|shown| &shown.table)
            .map(|table| format!("{}:{}", table.id, table.players));
        let words = Vec::from_iter(changed.chain(message.removed.iter().map(|id| format!("-{id}"))));
        if !words.is_empty() {
            return words.join(" ");
        }
    };
    assert_eq!(next().await, "a:1 c:0");
    house.place(slip("c", 1, "ann", "big=1")).await.unwrap();
    assert_eq!(next().await, "c:1");
    change(&house, "b", "settings.labels", on_floor("1"), true).await;
    assert_eq!(next().await, "b:0");
    house.tables().close_table(api::CloseTableRequest { id: id(), table: "b".into() }).await.unwrap();
    assert_eq!(next().await, "-b");
}

#[tokio::test]
async fn new_limits_leave_a_paused_table_paused_and_its_watchers_hear_of_each_change() {
    let service = Service::start().await;
    let before = api::TableSettings { betting_millis: 600_000, guests: vec!["acme".into()], ..settings() };
    service.table_with("t", "roulette-european", before).await.unwrap();
    service.place(slip("t", 1, "ann", "red=1")).await.unwrap();
    let mut stream = service
        .tables()
        .watch_table(api::WatchTableRequest { table: "t".into(), ..Default::default() })
        .await
        .unwrap()
        .into_inner();
    let mut next = async || loop {
        let message = stream.message().await.unwrap().unwrap();
        if let (Some(table), Some(_)) = (message.table, message.server_time) {
            return (
                table.version,
                table.settings.unwrap().paused,
                table.next_settings.map(|next| next.paused),
            );
        }
    };
    assert_eq!(next().await, (1, false, None));
    change(
        &service,
        "t",
        "settings.paused",
        api::TableSettings { paused: true, ..Default::default() },
        false,
    )
    .await;
    assert_eq!(next().await, (2, false, Some(true)));
    service.draw("t", 1).await.unwrap();
    assert_eq!(next().await, (2, true, None));

    let mut lower = settings();
    lower.limits[0].max = "5".into();
    let after = change(&service, "t", "settings.limits", lower, false).await.settings.unwrap();
    assert_eq!(
        (after.paused, after.betting_millis, after.guests.len(), &*after.limits[0].max),
        (true, 600_000, 1, "5")
    );
}

#[tokio::test]
async fn seats_replaced_bets_and_long_settings_last_through_a_restart_and_every_proof_and_audit_holds() {
    let mut service = Service::start().await;
    let labels = (0..8).map(|label| (format!("label-{label}"), "of some length".into())).collect();
    service.table_with("t", "blackjack", api::TableSettings { labels, ..settings() }).await.unwrap();
    let take = api::TakeSeatRequest { id: id(), table: "t".into(), player: "ann".into(), seat: 3 };
    let taken = service.rounds().take_seat(take.clone()).await.unwrap().into_inner();
    let mut middle = String::new();
    for round in 1..=3 {
        assert_eq!(final_reason(service.place(slip("t", round, "bob", "3@main=1")).await), "SEAT_TAKEN");
        service.place(slip("t", round, "ann", "3@main=5")).await.unwrap();
        service.place(slip("t", round, "bob", "0@main=2")).await.unwrap();
        service.place(slip("t", round, "bob", "0@perfect-pairs=1")).await.unwrap();
        let replacing = api::PlaceBetsRequest { replace: true, ..slip("t", round, "bob", "5@main=3") };
        let refunds =
            service.rounds().place_bets(replacing).await.unwrap().into_inner().answer.unwrap().cancelled;
        assert!(refunds.iter().map(|refund| &refund.returned).eq(["1.00", "2.00"]));
        if round == 2 {
            middle = service
                .audit()
                .get_checkpoint(api::GetCheckpointRequest {})
                .await
                .unwrap()
                .into_inner()
                .size
                .to_string();
            service.restart().await;
        }
        play_out(&service, "t", round, &["ann", "bob"]).await;
    }
    assert_eq!(service.rounds().take_seat(take).await.unwrap().into_inner(), taken);
    let completing = service.feed().await.into_iter().filter(|entry| entry.completes_round);
    assert_eq!(completing.count(), 6);

    for player in ["ann", "bob"] {
        let request =
            api::GetProofRequest { table: "t".into(), round: 3, player: player.into(), ..Default::default() };
        let proof = service.audit().get_proof(request).await.unwrap().into_inner().proof;
        std::fs::write(service.folder.path().join("proof.json"), proof).unwrap();
        says(&service, "verify proof.json", 0, "holds");
    }
    exported(&service, "all.jsonl", &[]);
    exported(&service, "part.jsonl", &["--from", &middle]);
    assert_eq!(crate::audit::audited(&service, "all.jsonl")["cancellation_totals"][0]["refunded"], "9.00");
    says(&service, "audit part.jsonl", 0, "");
    let part = std::fs::read_to_string(service.folder.path().join("part.jsonl")).unwrap();
    let without = Vec::from_iter(part.lines().filter(|line| !line.starts_with(r#"{"settings""#)));
    std::fs::write(service.folder.path().join("part.jsonl"), without.join("\n")).unwrap();
    says(&service, "audit part.jsonl", 1, "not at hand");
}

#[tokio::test]
async fn a_refusal_says_whether_to_refund_and_whether_to_retry() {
    let service = Service::start().await;
    let told = |status: Status| {
        let header = |name: &str| status.metadata().get(format!("cutcard-{name}")).unwrap().to_str().unwrap();
        let flags =
            [client::is_final(&status), client::is_retryable(&status), client::is_refundable(&status)];
        assert_eq!(["final", "retryable", "refund"].map(header), flags.map(|flag| flag.to_string()));
        (header("reason").to_owned(), flags)
    };
    service.table("t", "roulette-european").await;
    let anns = slip("t", 1, "ann", "red=1");
    service.place(anns.clone()).await.unwrap();
    let conflict =
        service.place(api::PlaceBetsRequest { player: "bob".into(), ..anns.clone() }).await.unwrap_err();
    assert_eq!(told(conflict), ("ID_CONFLICT".into(), [false, false, true]));
    assert_eq!(
        told(service.place(slip("t", 1, "bob", "red=5000")).await.unwrap_err()),
        ("ABOVE_MAXIMUM".into(), [true, false, true])
    );
    let early = service
        .audit()
        .get_proof(api::GetProofRequest { table: "t".into(), round: 1, ..Default::default() })
        .await;
    assert_eq!(told(early.unwrap_err()), ("ROUND_NOT_OVER".into(), [false, true, false]));

    service.cancel(&anns).await.unwrap();
    let again = slip("t", 1, "ann", "red=1");
    service.place(again.clone()).await.unwrap();
    service.close_betting("t", 1).await.unwrap();
    assert_eq!(
        told(service.cancel(&again).await.unwrap_err()),
        ("BETTING_CLOSED".into(), [true, false, false])
    );
    service.draw("t", 1).await.unwrap();
    assert!(
        service
            .feed()
            .await
            .iter()
            .map(|entry| (entry.last, entry.completes_round))
            .eq([(true, false), (true, true)])
    );
}

#[tokio::test]
async fn a_ruleset_shows_its_certified_returns_and_plain_baccarat_no_side_minimum() {
    let service = Service::start().await;
    let all = service
        .tables()
        .list_rulesets(api::ListRulesetsRequest::default())
        .await
        .unwrap()
        .into_inner()
        .rulesets;
    let named = |id: &str| all.iter().find(|ruleset| ruleset.id == id).unwrap();
    assert_eq!(named("roulette-european").returns["red"], format!("{:.4}", 100.0 * 36.0 / 37.0));
    assert!(
        named("baccarat").presets.iter().all(|preset| preset.limits.as_ref().unwrap().side_min.is_empty())
    );
}
