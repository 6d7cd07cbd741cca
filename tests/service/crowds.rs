//! Rounds with many players, and operators who must not cost each other anything.

use std::collections::BTreeMap;

use cutcard::api::{self, Phase};
use tokio::task::JoinSet;

use crate::{
    access::operator,
    audit::{audited, says},
    harness::*,
};

/// Places the same `wagers` for `players` players, from "p0" on.
async fn crowd(backend: &Backend, table: &str, players: usize, wagers: &str) -> Vec<api::Slip> {
    let mut slips = Vec::new();
    for players in Vec::from_iter(0..players).chunks(200) {
        let place = |player| {
            let (backend, slip) = (backend.clone(), slip(table, 1, &format!("p{player}"), wagers));
            async move { backend.place(slip).await.unwrap() }
        };
        slips.extend(JoinSet::from_iter(players.iter().map(place)).join_all().await);
    }
    slips
}

/// A stake of 1.00 on each pocket, which returns 36.00 whatever comes.
fn every_pocket() -> String {
    Vec::from_iter((0..37).map(|pocket| format!("straight:{pocket}=1"))).join(" ")
}

#[tokio::test]
async fn a_large_draw_answers_when_it_is_all_paid_and_the_same_after_a_restart() {
    let mut service = Service::start().await;
    service.table("t", "roulette-european").await;
    let cut =
        api::PlaceBetsRequest { cuts: vec!["seed:0a".into()], ..slip("t", 1, "first", &every_pocket()) };
    service.place(cut).await.unwrap();
    let slips = crowd(&service, "t", 299, &every_pocket()).await;
    assert_eq!(service.bet(&slips[7].bets[3].id).await.unwrap(), slips[7].bets[3]);

    let draw = api::DrawRequest { id: id(), table: "t".into(), round: 1, openings: Vec::new() };
    let (mut one, mut other) = (service.rounds(), service.rounds());
    let (first, second) = tokio::join!(one.draw(draw.clone()), other.draw(draw.clone()));
    let answer = first.unwrap().into_inner();
    assert_eq!(answer, second.unwrap().into_inner());
    let ended = answer.answer.clone().unwrap().round.unwrap();
    assert_eq!((ended.phase(), &ended), (Phase::Ended, &service.round("t", 1, "").await));
    let totals = service.totals().await.totals.remove(0);
    assert_eq!((totals.settlements, &*totals.returned, &*totals.open), (11_100, "10800.00", "0.00"));
    assert_eq!(service.feed().await.iter().filter(|settled| settled.last).count(), 300);

    for _ in 0..2 {
        says(&service, "proof t 1 --player p123 SERVER --out proof.json", 0, "");
        says(&service, "verify proof.json --key data/keys/public.key", 0, "");
        service.restart().await;
        assert_eq!(service.rounds().draw(draw.clone()).await.unwrap().into_inner(), answer);
    }
    says(&service, "export SERVER --out log.jsonl", 0, "");
    assert_eq!(audited(&service, "log.jsonl")["findings"], serde_json::json!([]));
    says(&service, "events log.jsonl", 0, "esumed");
}

#[tokio::test]
async fn a_decision_in_a_crowd_is_answered_again_as_it_first_was() {
    let mut service = Service::start().await;
    service.table("t", "casino-holdem").await;
    crowd(&service, "t", 300, "ante=1").await;
    service.draw("t", 1).await.unwrap();
    let mut answers = Vec::new();
    for player in (0..300).map(|player| format!("p{player}")) {
        let act = choose(&service.round("t", 1, &player).await, &player, "call");
        let answer = service.act(act.clone()).await.unwrap();
        assert_eq!(service.act(act.clone()).await.unwrap(), answer);
        answers.push((act, answer));
    }
    assert_eq!(answers[100].1.turn.as_ref().unwrap().undecided, 199);
    service.restart().await;
    for (act, answer) in answers.into_iter().step_by(23) {
        assert_eq!(service.act(act).await.unwrap(), answer);
    }
}

#[tokio::test]
async fn one_stream_gives_each_of_an_operators_players_what_their_own_view_has() {
    let service = Service::start().await;
    let (house, _) = operator(&service, "house", &["backend"]).await;
    let (guest, _) = operator(&service, "guest", &["backend"]).await;
    house
        .table_with("t", "casino-holdem", api::TableSettings { guests: vec!["guest".into()], ..settings() })
        .await
        .unwrap();
    house.place(slip("t", 1, "early", "ante=1")).await.unwrap();
    guest.place(slip("t", 1, "stranger", "ante=1")).await.unwrap();
    let request = api::WatchCrowdRequest { table: "t".into(), from_round: 0 };
    let mut stream = house.tables().watch_crowd(request).await.unwrap().into_inner();
    crowd(&house, "t", 300, "ante=1").await;
    house.draw("t", 1).await.unwrap();

    let (mut shared, mut players) = (Vec::new(), BTreeMap::<String, api::PlayerView>::new());
    while players.values().filter(|player| !player.choices.is_empty()).count() < 301 {
        let message = stream.message().await.unwrap().unwrap();
        shared.extend(message.round.map(|round| round.phase()));
        players.extend(message.players.into_iter().map(|view| (view.player.clone(), view)));
    }
    assert!(shared.ends_with(&[Phase::Playing]) && shared.len() <= 2, "bets send no shared view: {shared:?}");
    for (player, view) in &players {
        let own = house.round("t", 1, player).await;
        assert_eq!(view.choices, own.turn.as_ref().unwrap().choices);
        house.act(choose(&own, player, "call")).await.unwrap();
    }
    guest.act(choose(&guest.round("t", 1, "stranger").await, "stranger", "fold")).await.unwrap();
    house.tables().close_table(api::CloseTableRequest { id: id(), table: "t".into() }).await.unwrap();
    let mut last = None;
    while let Some(message) = stream.message().await.unwrap() {
        last = message.round.filter(|round| round.number == 1).or(last);
        players.extend(message.players.into_iter().map(|view| (view.player.clone(), view)));
    }
    let last = last.unwrap();
    assert_eq!((last.phase(), players.len()), (Phase::Ended, 301));
    for (player, view) in players {
        let own = house.round("t", 1, &player).await;
        assert_eq!((view.bets, view.choices), (own.bets, Vec::new()));
        assert_eq!(view.outcome.map(Box::new).or(last.outcome.clone()), own.outcome);
    }
}

#[tokio::test]
async fn a_feed_passes_over_other_operators_play_in_one_page() {
    let service = Service::start().await;
    let (busy, _) = operator(&service, "busy", &["backend"]).await;
    let (quiet, _) = operator(&service, "quiet", &["backend"]).await;
    busy.table("t", "roulette-european").await;
    quiet.table("q", "roulette-european").await;
    quiet.play(play("q", 1, "ann", "red=1")).await.unwrap();
    crowd(&busy, "t", 1000, &every_pocket()).await;
    busy.draw("t", 1).await.unwrap();
    quiet.play(play("q", 2, "ann", "red=1")).await.unwrap();
    let page = quiet.settlements().list(api::ListRequest::default()).await.unwrap().into_inner();
    assert_eq!(
        (Vec::from_iter(page.settlements.iter().map(|settled| settled.round)), page.more),
        (vec![1, 2], false)
    );
    assert_eq!(busy.feed().await.len(), 37_000);
}

#[tokio::test]
async fn a_stalled_reader_is_dropped_and_goes_on_from_its_cursor() {
    let service = Service::with_flags(&["--heartbeat-millis", "20"]).await;
    service.table("t", "roulette-european").await;
    crowd(&service, "t", 1000, &every_pocket()).await;
    service.draw("t", 1).await.unwrap();
    let (mut ids, mut cursor, mut stalls) = (Vec::new(), String::new(), 0);
    while ids.len() < 37_000 {
        let mut stream = service
            .settlements()
            .watch(api::WatchRequest { cursor: cursor.clone() })
            .await
            .unwrap()
            .into_inner();
        if stalls == 0 {
            tokio::time::sleep(std::time::Duration::from_secs(3)).await;
        }
        while ids.len() < 37_000 {
            match stream.message().await {
                Ok(page) => {
                    let page = page.unwrap();
                    ids.extend(page.settlements.into_iter().map(|settled| settled.id));
                    cursor = page.cursor;
                }
                stalled => {
                    assert_eq!(open_reason(stalled), "STREAM_STALLED");
                    stalls += 1;
                    break;
                }
            }
        }
        // On a busy machine the service may not have got ahead of the reader.
        if stalls == 0 {
            (ids, cursor) = Default::default();
        }
    }
    assert!(service.feed().await.into_iter().map(|settled| settled.id).eq(ids));
}

#[tokio::test]
async fn an_idle_table_waits_for_its_first_bet_and_only_the_others_count_toward_the_cap() {
    let service = Service::with_flags(&["--timed-tables", "1"]).await;
    let timed = api::TableSettings { betting_millis: 60_000, ..settings() };
    let waiting = api::TableSettings { betting_millis: 100, wait_for_bet: Some(true), ..settings() };
    service.table_with("timed", "baccarat", timed.clone()).await.unwrap();
    assert_eq!(
        final_reason(service.table_with("more", "baccarat", timed.clone()).await),
        "TOO_MANY_TIMED_TABLES"
    );
    let idle = service.table_with("idle", "baccarat", waiting).await.unwrap();
    assert_eq!(idle.round.unwrap().deadline, None);
    service.place(slip("idle", 1, "ann", "banker=1")).await.unwrap();
    eventually(async || service.feed().await.pop()).await;
    let next = service.round("idle", 0, "").await;
    assert_eq!((next.number, next.deadline), (2, None));

    let settings = api::TableSettings { wait_for_bet: Some(false), ..timed };
    let update = || api::UpdateTableRequest {
        id: id(),
        table: "idle".into(),
        settings: Some(settings.clone()),
        ..Default::default()
    };
    assert_eq!(final_reason(service.tables().update_table(update()).await), "TOO_MANY_TIMED_TABLES");
    service.tables().close_table(api::CloseTableRequest { id: id(), table: "timed".into() }).await.unwrap();
    service.tables().update_table(update()).await.unwrap();
    assert_eq!(final_reason(service.table_with("more", "baccarat", settings).await), "TOO_MANY_TIMED_TABLES");
}
