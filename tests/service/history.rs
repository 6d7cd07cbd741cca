//! Looking back: a player's bets, a period's totals, and what became of a call.

use cutcard::api::{self, Funding, Grouping, get_call_response};
use prost_types::Timestamp;
use serde_json::Value;

use crate::{
    access::operator,
    audit::{run, says},
    harness::*,
};

async fn search(backend: &Backend, mut request: api::SearchBetsRequest) -> Vec<api::Bet> {
    let mut all = Vec::new();
    loop {
        let page = backend.rounds().search_bets(request.clone()).await.unwrap().into_inner();
        all.extend(page.bets);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return all;
        }
    }
}

async fn spots(backend: &Backend, request: api::SearchBetsRequest) -> Vec<String> {
    search(backend, request).await.into_iter().map(|bet| bet.spot).collect()
}

fn of(player: &str, table: &str) -> api::SearchBetsRequest {
    api::SearchBetsRequest { player: player.into(), table: table.into(), page_size: 2, ..Default::default() }
}

async fn totals(
    backend: &Backend,
    [from, to]: [Option<Timestamp>; 2],
    by: &[Grouping],
) -> api::GetTotalsResponse {
    let request = api::GetTotalsRequest {
        from,
        to,
        group_by: by.iter().map(|&by| by.into()).collect(),
        ..Default::default()
    };
    backend.settlements().get_totals(request).await.unwrap().into_inner()
}

/// Two operators. The first has the table `cards`, and `wheel`, at which the second is a guest.
async fn house_and_guest(service: &Service) -> (Backend, Backend) {
    let ((house, _), (acme, _)) =
        (operator(service, "house", &["backend"]).await, operator(service, "acme", &["backend"]).await);
    house
        .table_with(
            "wheel",
            "roulette-european",
            api::TableSettings { guests: vec!["acme".into()], ..settings() },
        )
        .await
        .unwrap();
    house.table("cards", "baccarat").await;
    (house, acme)
}

/// Lets the clock move on, so that no two rounds share a millisecond.
async fn tick() {
    tokio::time::sleep(std::time::Duration::from_millis(3)).await;
}

#[tokio::test]
async fn bets_are_found_by_player_table_time_and_state_and_only_by_their_operator() {
    let service = Service::start().await;
    let (house, acme) = house_and_guest(&service).await;
    house.play(play("wheel", 1, "ann", "red=1 odd=1 low=1")).await.unwrap();
    tick().await;
    let later = house.play(play("cards", 1, "ann", "tie=1")).await.unwrap().bets[0].accepted_at;
    house.place(slip("wheel", 2, "bob", "black=1")).await.unwrap();
    house.place(slip("wheel", 2, "ann", "even=1")).await.unwrap();
    acme.place(slip("wheel", 2, "ann", "high=1")).await.unwrap();

    assert_eq!(spots(&house, of("ann", "")).await, ["even", "tie", "low", "odd", "red"]);
    assert_eq!(spots(&house, of("", "wheel")).await, ["even", "black", "low", "odd", "red"]);
    assert_eq!(spots(&house, of("ann", "cards")).await, ["tie"]);
    assert_eq!(spots(&acme, of("", "")).await, ["high"]);
    assert_eq!(spots(&house, api::SearchBetsRequest { from: later, ..of("ann", "") }).await, ["even", "tie"]);
    assert_eq!(
        spots(&house, api::SearchBetsRequest { to: later, ..of("ann", "") }).await,
        ["low", "odd", "red"]
    );
    let open = |player, table| api::SearchBetsRequest { open: true, page_size: 1, ..of(player, table) };
    assert_eq!(spots(&house, open("ann", "")).await, ["even"]);
    for table in ["", "wheel"] {
        assert_eq!(spots(&house, open("", table)).await, ["even", "black"]);
    }
    house.draw("wheel", 2).await.unwrap();
    assert_eq!(spots(&house, open("", "")).await, [""; 0]);
    for bet in search(&house, of("", "")).await {
        assert_eq!(bet, house.bet(&bet.id).await.unwrap());
    }
    let epoch = Some(Timestamp::default());
    for wrong in [
        api::SearchBetsRequest { from: later, to: epoch, ..of("", "") },
        api::SearchBetsRequest { from: Some(Timestamp { seconds: i64::MAX, nanos: 0 }), ..of("", "") },
        api::SearchBetsRequest { page_token: "7".into(), ..of("", "") },
    ] {
        assert_eq!(open_reason(house.rounds().search_bets(wrong).await), "MALFORMED");
    }
}

#[tokio::test]
async fn a_period_reconciles_with_the_feed_in_a_log_that_is_indexed_and_after_a_restart() {
    let mut service = Service::start().await;
    service.table("t", "roulette-european").await;
    for round in 1..=50 {
        let player = if round % 10 == 0 { "ann" } else { "bob" };
        service.play(play("t", round, player, &"red=1 straight:7=0.20 ".repeat(100))).await.unwrap();
    }
    service.place(slip("t", 51, "bob", "red=3")).await.unwrap();
    let feed = service.feed().await;
    for _ in 0..2 {
        assert_eq!(
            totals(&service, [None; 2], &[Grouping::Game]).await.totals,
            service.totals().await.totals
        );
        let period = [feed[1000].settled_at, feed[9000].settled_at];
        let key = |at: Option<Timestamp>| at.map(|at| (at.seconds, at.nanos));
        let within = Vec::from_iter(
            feed.iter().filter(|entry| (key(period[0])..key(period[1])).contains(&key(entry.settled_at))),
        );
        let sum = &totals(&service, period, &[]).await.totals[0];
        assert_eq!(sum.settlements, within.len() as u64);
        assert_eq!(tetri(&sum.returned), within.iter().map(|entry| tetri(&entry.returned)).sum::<i64>());
        let found = search(&service, api::SearchBetsRequest { page_size: 0, ..of("ann", "") }).await;
        assert!(
            found
                .iter()
                .map(|bet| bet.settlement.as_ref().unwrap())
                .eq(feed.iter().rev().filter(|entry| entry.player == "ann"))
        );
        service.restart().await;
    }
}

#[tokio::test]
async fn totals_are_told_apart_by_game_funding_and_guest_and_a_guest_sees_only_its_own() {
    let service = Service::start().await;
    let (house, acme) = house_and_guest(&service).await;
    acme.table("own", "sic-bo").await;
    acme.play(play("own", 1, "gus", "big=16")).await.unwrap();
    acme.place(slip("wheel", 1, "gus", "red=8")).await.unwrap();
    let bonus = api::PlaceBetsRequest {
        funding: Funding::Bonus.into(),
        note: "welcome".into(),
        ..slip("wheel", 1, "ann", "red=4")
    };
    house.place(bonus).await.unwrap();
    house.play(play("wheel", 1, "bob", "red=2")).await.unwrap();
    house.play(play("cards", 1, "bob", "tie=1")).await.unwrap();
    let paid = house.feed().await;
    assert!(paid.iter().map(|paid| (paid.funding(), &*paid.note)).eq([
        (Funding::Bonus, "welcome"),
        (Funding::Cash, ""),
        (Funding::Cash, "")
    ]));

    let staked = async |backend: &Backend, by| {
        let groups = totals(backend, [None; 2], &[by]).await.groups.into_iter();
        let named = |group: api::TotalsGroup| {
            format!(
                "{}{}{}{} {}",
                group.game,
                group.table,
                group.guest,
                group.funding,
                group.totals.unwrap().staked
            )
        };
        groups.map(named).collect::<Vec<_>>()
    };
    assert_eq!(staked(&house, Grouping::Game).await, ["baccarat0 1.00", "roulette-european0 6.00"]);
    assert_eq!(staked(&house, Grouping::Table).await, ["cards0 1.00", "wheel0 6.00"]);
    assert_eq!(staked(&house, Grouping::Funding).await, ["1 3.00", "2 4.00"]);
    assert_eq!(staked(&house, Grouping::Guest).await, ["acme0 8.00", "house0 7.00"]);
    assert_eq!(staked(&acme, Grouping::Guest).await, ["acme0 24.00"]);
    assert_eq!(totals(&house, [None; 2], &[Grouping::Guest]).await.totals, house.totals().await.totals);
}

#[tokio::test]
async fn a_call_can_be_asked_about_without_barring_it_and_an_export_shows_a_players_refusals() {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    let ask = async |id: &str| {
        service.rounds().get_call(api::GetCallRequest { id: id.into() }).await.unwrap().into_inner()
    };
    let (placed, refused) = (slip("t", 1, "ann", "red=1"), slip("t", 1, "ann", "red=5000"));
    assert_eq!(ask(&placed.id).await, api::GetCallResponse::default());
    let accepted = service.place(placed.clone()).await.unwrap();
    assert!(
        matches!(ask(&placed.id).await.result, Some(get_call_response::Result::Answer(answer)) if answer.slip == Some(accepted.clone()))
    );
    service.place(refused.clone()).await.unwrap_err();
    let told = ask(&refused.id).await;
    assert_eq!(
        (told.method(), &*told.table, told.round, &*told.player),
        (api::Method::PlaceBets, "t", 1, "ann")
    );
    assert!(
        matches!(told.result, Some(get_call_response::Result::Refusal(refusal)) if refusal.reason == "ABOVE_MAXIMUM")
    );

    service.cancel(&placed).await.unwrap();
    service.place(slip("t", 1, "bob", "odd=1")).await.unwrap();
    assert!(
        service
            .command("export")
            .args(["--out"])
            .arg(service.folder.path().join("log.jsonl"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let events = |flags: &str| {
        let (_, lines) = run(&service, &format!("events log.jsonl {flags}"));
        Vec::from_iter(
            lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["event"].clone()),
        )
    };
    let own = events("--player ann");
    assert!(
        own.len() == 4
            && own
                .iter()
                .zip(["slip_placed", "call_refused", "slip_cancelled", "bet_settled"])
                .all(|(event, kind)| event[kind].is_object())
    );
    assert_eq!(own[0]["slip_placed"]["commitment_hex"], accepted.commitment);
    assert_eq!(own[0]["at"].as_str().unwrap().parse::<Timestamp>().ok(), accepted.accepted_at);
    assert_eq!((events("--table t --round 1").len(), events("--player ann --operator acme").len()), (6, 0));
    says(&service, "audit log.jsonl", 0, "");
}
