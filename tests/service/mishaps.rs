//! What goes wrong between real backends and services, case by case.

use std::{collections::BTreeSet, time::Duration};

use cutcard::{
    api::{self, BetResult, resolve_response::Result as Resolved},
    client,
};
use tokio::task::JoinSet;
use tonic::Code;
use tonic_types::StatusExt;

use crate::harness::*;

async fn roulette() -> Service {
    let service = Service::with_flags(&["--heartbeat-millis", "50"]).await;
    service.table("t", "roulette-european").await;
    service
}

#[tokio::test]
async fn a_retry_gets_the_first_answer_after_the_round_and_after_a_restart() {
    let mut service = Service::start().await;
    let create = api::CreateTableRequest {
        id: id(),
        table: "t".into(),
        preset: "baccarat".into(),
        ..Default::default()
    };
    let cut = api::CutRequest { id: id(), table: "t".into(), round: 1, cuts: vec!["seed:01".into()] };
    let (kept, dropped) = (slip("t", 1, "ann", "banker=1 tie=2"), slip("t", 1, "bob", "player=5"));
    let cancel = api::CancelBetsRequest { id: id(), table: "t".into(), round: 1, slip: dropped.id.clone() };
    let draw = api::DrawRequest { id: id(), table: "t".into(), round: 1, openings: vec![] };
    let solo = play("t", 2, "ann", "player=1");
    let close = api::CloseTableRequest { id: id(), table: "t".into() };
    let all = async |backend: &Backend| {
        [
            backend.tables().create_table(create.clone()).await.unwrap().into_inner().answer,
            backend.rounds().cut(cut.clone()).await.unwrap().into_inner().answer,
            backend.rounds().place_bets(kept.clone()).await.unwrap().into_inner().answer,
            backend.rounds().place_bets(dropped.clone()).await.unwrap().into_inner().answer,
            backend.rounds().cancel_bets(cancel.clone()).await.unwrap().into_inner().answer,
            backend.rounds().draw(draw.clone()).await.unwrap().into_inner().answer,
            backend.rounds().play(solo.clone()).await.unwrap().into_inner().answer,
            backend.tables().close_table(close.clone()).await.unwrap().into_inner().answer,
        ]
    };

    let first = all(&service).await;
    assert_eq!(all(&service).await, first);
    service.restart().await;
    assert_eq!(all(&service).await, first);
    assert_eq!(service.resolve(&solo.id).await, Resolved::Answer(first[6].clone().unwrap()));
    assert_eq!(service.feed().await.len(), 4);
}

#[tokio::test]
async fn copies_of_a_call_that_arrive_together_happen_once() {
    let service = roulette().await;
    for round in 1..=10 {
        let (request, mut copies) = (play("t", round, "ann", "red=1"), JoinSet::new());
        for _ in 0..20 {
            let (backend, request) = (service.clone(), request.clone());
            copies.spawn(async move { backend.play(request).await.unwrap() });
        }
        let answers = copies.join_all().await;
        assert!(answers.iter().all(|answer| *answer == answers[0]));
    }
    assert_eq!(service.feed().await.len(), 10);
}

#[tokio::test]
async fn another_body_under_a_used_id_is_a_conflict_and_never_final() {
    let service = roulette().await;
    let first = slip("t", 1, "ann", "red=1");
    service.place(first.clone()).await.unwrap();
    for wagers in ["red=2", "red=malformed"] {
        let other = api::PlaceBetsRequest { bets: bets(wagers), ..first.clone() };
        assert_eq!(open_reason(service.place(other).await), "ID_CONFLICT");
    }
    let other_call = api::PlayRequest { id: first.id, ..play("t", 1, "ann", "red=1") };
    assert_eq!(open_reason(service.play(other_call).await), "ID_CONFLICT");
    assert_eq!(service.totals().await.totals[0].open, "1.00");
}

#[tokio::test]
async fn a_late_call_never_lands_on_the_next_round() {
    let service = roulette().await;
    service.close_betting("t", 1).await.unwrap();
    assert_eq!(final_reason(service.place(slip("t", 1, "ann", "red=1")).await), "BETTING_CLOSED");
    service.draw("t", 1).await.unwrap();
    assert_eq!(final_reason(service.place(slip("t", 1, "ann", "red=1")).await), "ROUND_OVER");
    assert_eq!(final_reason(service.draw("t", 1).await), "ROUND_OVER");
    let next = service.round("t", 0, "ann").await;
    assert_eq!((next.number, next.phase(), next.bets.len()), (2, api::Phase::Betting, 0));
}

#[tokio::test]
async fn a_caller_that_gives_up_leaves_each_call_whole_or_undone() {
    let service = roulette().await;
    let mut accepted = BTreeSet::new();
    for patience in 0..60 {
        let request = slip("t", 1, "ann", "red=1 black=1");
        let mut call = Box::pin(service.place(request.clone()));
        let _ = tokio::time::timeout(Duration::ZERO, &mut call).await;
        std::thread::sleep(Duration::from_micros(patience * 20));
        drop(call);
        match service.resolve(&request.id).await {
            Resolved::Answer(answer) => {
                accepted.extend(answer.slip.unwrap().bets.into_iter().map(|bet| bet.id))
            }
            Resolved::Refusal(refusal) => assert_eq!(refusal.reason, "ID_BARRED"),
            other => panic!("{other:?}"),
        }
    }
    service.draw("t", 1).await.unwrap();
    assert!(!accepted.is_empty());
    assert_eq!(
        service.feed().await.into_iter().map(|settlement| settlement.bet).collect::<BTreeSet<_>>(),
        accepted
    );
}

#[tokio::test]
async fn a_final_refusal_stays_final_when_the_call_would_now_succeed() {
    let mut service = roulette().await;
    let early = slip("t", 2, "ann", "red=1");
    let first = service.place(early.clone()).await.unwrap_err();
    service.draw("t", 1).await.unwrap();
    service.restart().await;

    let again = service.place(early.clone()).await;
    assert_eq!(again.as_ref().unwrap_err().message(), first.message());
    assert_eq!(final_reason(again), "UNKNOWN_ROUND");
    assert!(
        matches!(service.resolve(&early.id).await, Resolved::Refusal(refusal) if refusal.reason == "UNKNOWN_ROUND")
    );
}

#[tokio::test]
async fn resolving_or_cancelling_a_slip_that_has_not_come_bars_it() {
    let mut service = roulette().await;
    let [resolved, overtaken, overtaken_late] = [(); 3].map(|()| slip("t", 1, "ann", "red=1"));
    assert!(
        matches!(service.resolve(&resolved.id).await, Resolved::Refusal(refusal) if refusal.reason == "ID_BARRED")
    );
    assert_eq!(service.cancel(&overtaken).await.unwrap(), []);
    service.restart().await;
    for barred in [resolved, overtaken] {
        assert_eq!(final_reason(service.place(barred).await), "ID_BARRED");
    }
    service.draw("t", 1).await.unwrap();
    assert_eq!(service.cancel(&overtaken_late).await.unwrap(), []);
    assert_eq!(final_reason(service.place(overtaken_late).await), "ID_BARRED");
    assert_eq!(service.feed().await, []);
}

#[tokio::test]
async fn an_accepted_slip_is_refunded_through_the_feed_and_only_before_the_close() {
    let service = roulette().await;
    let (early, late) = (slip("t", 1, "ann", "red=1 odd=2"), slip("t", 1, "ann", "black=3"));
    service.place(early.clone()).await.unwrap();
    service.place(late.clone()).await.unwrap();

    let refunds = service.cancel(&early).await.unwrap();
    let brief: Vec<_> =
        refunds.iter().map(|refund| (refund.result(), refund.returned.as_str(), refund.last)).collect();
    assert_eq!(brief, [(BetResult::Cancelled, "1.00", false), (BetResult::Cancelled, "2.00", false)]);
    assert_eq!(service.feed().await, refunds);
    assert_eq!(final_reason(service.cancel(&early).await), "ALREADY_CANCELLED");

    service.close_betting("t", 1).await.unwrap();
    assert_eq!(final_reason(service.cancel(&late).await), "BETTING_CLOSED");
    service.draw("t", 1).await.unwrap();
    assert_eq!(final_reason(service.cancel(&late).await), "ROUND_OVER");
    let stood = service.feed().await.pop().unwrap();
    assert_eq!((stood.bet, stood.calls, stood.last), (format!("{}/1", late.id), vec![late.id], true));
}

#[tokio::test]
async fn a_refusal_has_a_status_a_reason_and_the_values_that_clashed() {
    let service = roulette().await;
    let status = service.place(slip("t", 1, "ann", "red=0.05")).await.unwrap_err();
    let info = status.get_details_error_info().unwrap();
    assert_eq!(
        (status.code(), info.domain.as_str(), info.reason.as_str()),
        (Code::OutOfRange, "cutcard", "BELOW_MINIMUM")
    );
    let expected = [
        ("spot", "red"),
        ("stake", "0.05"),
        ("min", "0.20"),
        ("final", "true"),
        ("retryable", "false"),
        ("refund", "true"),
    ];
    assert_eq!(info.metadata, expected.map(|(name, value)| (name.into(), value.into())).into());
}

#[tokio::test]
async fn a_reader_resumes_from_its_cursor_with_nothing_missed_or_repeated() {
    let mut service = roulette().await;
    let (mut seen, mut cursor) = (Vec::new(), String::new());
    for round in 1..=4 {
        let mut stream = service
            .settlements()
            .watch(api::WatchRequest { cursor: cursor.clone() })
            .await
            .unwrap()
            .into_inner();
        service.play(play("t", round, "ann", "red=1 low=1")).await.unwrap();
        while seen.len() < 2 * round as usize {
            let page = stream.message().await.unwrap().unwrap();
            seen.extend(page.settlements);
            cursor = page.cursor;
        }
        assert_eq!(
            stream.message().await.unwrap().unwrap().settlements,
            [],
            "an idle stream sends heartbeats"
        );
        service.restart().await;
    }
    assert_eq!(seen, service.feed().await);

    let list = async |cursor: &str| {
        service
            .settlements()
            .list(api::ListRequest { cursor: cursor.into(), page_size: 3, ..Default::default() })
            .await
    };
    let first = list("").await.unwrap().into_inner();
    assert_eq!((first.settlements.as_slice(), first.more), (&seen[..3], true));
    assert_eq!(list(&first.cursor).await.unwrap().into_inner().settlements, seen[3..6]);
    assert_eq!(open_reason(list("nonsense").await), "MALFORMED");
    assert_eq!(open_reason(list("2.0").await), "FOREIGN_CURSOR");
}

#[tokio::test]
async fn ten_thousand_bets_settle_in_one_round_while_a_reader_is_stalled() {
    let service = roulette().await;
    let stalled_client = client::Client::connect(&service.address).await.unwrap();
    let mut stalled =
        stalled_client.settlements().watch(api::WatchRequest::default()).await.unwrap().into_inner();
    let every_pocket: String = (0..37).map(|pocket| format!("straight:{pocket}=1 ")).collect();
    let mut slips = JoinSet::new();
    for player in 0..300 {
        let (backend, request) = (service.clone(), slip("t", 1, &format!("{player:0128}"), &every_pocket));
        slips.spawn(async move { backend.place(request).await.unwrap() });
    }
    slips.join_all().await;
    service.draw("t", 1).await.unwrap();
    service.play(play("t", 2, "ann", "red=1 black=1")).await.unwrap();

    let feed = service.feed().await;
    let round = &feed[..300 * 37];
    assert_eq!(round.iter().map(|settlement| tetri(&settlement.returned)).sum::<i64>(), 300 * 3600);
    assert_eq!(round.iter().filter(|settlement| settlement.last).count(), 300);
    let (mut listed, mut page_token) = (0, String::new());
    loop {
        let request = api::ListBetsRequest { table: "t".into(), round: 1, page_token, ..Default::default() };
        let page = service.rounds().list_bets(request).await.unwrap().into_inner();
        (listed, page_token) = (listed + page.bets.len(), page.next_page_token);
        if page_token.is_empty() {
            break;
        }
    }
    assert_eq!(listed, 300 * 37);

    let (mut caught_up, mut cursor) = (Vec::new(), String::new());
    while caught_up.len() < feed.len() {
        match stalled.message().await {
            Ok(page) => {
                let page = page.unwrap();
                caught_up.extend(page.settlements);
                cursor = page.cursor;
            }
            // On a slow machine the reader has been stalled for long enough to be dropped.
            dropped => {
                assert_eq!(open_reason(dropped), "STREAM_STALLED");
                let request = api::WatchRequest { cursor: cursor.clone() };
                stalled = stalled_client.settlements().watch(request).await.unwrap().into_inner();
            }
        }
    }
    assert!(caught_up == feed);
}

#[tokio::test]
async fn the_pages_of_the_current_round_stay_with_it_when_it_ends() {
    let service = roulette().await;
    let list = async |round, page_token: &str| {
        let (table, page_token) = ("t".into(), page_token.into());
        let request = api::ListBetsRequest { table, round, page_size: 1, page_token, ..Default::default() };
        service.rounds().list_bets(request).await
    };
    service.place(slip("t", 1, "ann", "red=1 odd=1")).await.unwrap();
    let token = list(0, "").await.unwrap().into_inner().next_page_token;
    service.draw("t", 1).await.unwrap();
    service.place(slip("t", 2, "ann", "black=1 even=1")).await.unwrap();
    assert_eq!(list(0, &token).await.unwrap().into_inner().bets[0].spot, "odd");
    assert!(list(2, &token).await.unwrap_err().message().contains("it is of round 1"));
}

#[tokio::test]
async fn a_full_queue_refuses_at_once_and_the_refused_call_can_be_sent_again() {
    let service = Service::with_flags(&["--queue", "1"]).await;
    service.table("t", "roulette-european").await;
    let (mut accepted, mut shed) = (0, Vec::new());
    while shed.is_empty() {
        let mut calls = JoinSet::new();
        for _ in 0..100 {
            let (backend, request) = (service.clone(), slip("t", 1, &id(), "red=1"));
            calls.spawn(
                async move { backend.place(request.clone()).await.map_err(|status| (request, status)) },
            );
        }
        for result in calls.join_all().await {
            accepted += usize::from(result.is_ok());
            shed.extend(result.err());
        }
    }
    assert_eq!(tetri(&service.totals().await.totals[0].open), 100 * accepted as i64);
    for (request, status) in shed {
        assert_eq!((status.code(), client::is_final(&status)), (Code::ResourceExhausted, false));
        service.place(request).await.unwrap();
    }
}
