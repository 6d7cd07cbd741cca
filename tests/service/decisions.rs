//! Rounds with decisions: turns, prices, timeouts and restarts.

use cutcard::api::{self, BetResult, Phase, outcome::Game};

use crate::harness::*;

fn offers(round: &api::Round, action: &str) -> bool {
    round.turn.iter().flat_map(|turn| &turn.choices).any(|choice| choice.action == action)
}

/// Deals ann at seat 2 and bob at seat 5 until ann is offered `action`, and returns her view. Other rounds are void.
async fn blackjack_until(service: &Service, action: &str) -> api::Round {
    for number in service.round("t", 0, "").await.number.. {
        service.place(slip("t", number, "ann", "2@main=10")).await.unwrap();
        service.place(slip("t", number, "bob", "5@main=4")).await.unwrap();
        service.draw("t", number).await.unwrap();
        let round = service.round("t", number, "ann").await;
        if offers(&round, action) {
            return round;
        }
        service.void("t", number).await.ok();
    }
    unreachable!()
}

/// Stands or declines for everyone until the round is over.
async fn finish(service: &Service, number: u64) {
    while service.round("t", number, "").await.turn.is_some() {
        for player in ["ann", "bob"] {
            let round = service.round("t", number, player).await;
            if let Some(action) = ["stand", "decline"].into_iter().find(|action| offers(&round, action)) {
                service.act(choose(&round, player, action)).await.unwrap();
            }
        }
    }
}

#[tokio::test]
async fn seats_are_one_players_and_a_side_bet_needs_its_main_bet() {
    let service = Service::start().await;
    service.table("t", "blackjack").await;
    let place = async |player: &str, wagers: &str| service.place(slip("t", 1, player, wagers)).await;
    let main = slip("t", 1, "ann", "0@main=5");
    service.place(main.clone()).await.unwrap();
    assert_eq!(final_reason(place("bob", "0@main=5").await), "SEAT_TAKEN");
    assert_eq!(final_reason(place("bob", "7@main=5").await), "NO_SUCH_SEAT");
    assert_eq!(final_reason(place("ann", "1@buster=1").await), "BETS_NOT_ALLOWED");
    assert_eq!(final_reason(place("ann", "0@buster=5.01").await), "BETS_NOT_ALLOWED");
    let side = slip("t", 1, "ann", "0@buster=5");
    service.place(side.clone()).await.unwrap();
    assert_eq!(final_reason(service.cancel(&main).await), "BETS_NOT_ALLOWED");
    service.cancel(&side).await.unwrap();
    service.cancel(&main).await.unwrap();
    place("bob", "0@main=5 6@main=5").await.unwrap();
    let seats = service.round("t", 1, "bob").await.seats;
    assert_eq!(
        seats.iter().map(|seat| (seat.number, seat.yours)).collect::<Vec<_>>(),
        [(0, true), (6, true)]
    );
}

#[tokio::test]
async fn a_wrong_action_seat_turn_or_price_changes_nothing_and_a_double_is_staked_once() {
    let mut service = Service::start().await;
    service.table("t", "blackjack").await;
    let before = blackjack_until(&service, "double").await;
    let double = || choose(&before, "ann", "double");
    assert_eq!((double().seat, double().price.as_str()), (2, "10.00"));
    assert_eq!(service.round("t", before.number, "bob").await.turn.unwrap().choices, []);

    for (request, reason) in [
        (api::ActRequest { action: "surrender".into(), ..double() }, "ILLEGAL_ACTION"),
        (api::ActRequest { action: "insure".into(), ..double() }, "ILLEGAL_ACTION"),
        (api::ActRequest { player: "bob".into(), ..double() }, "NOT_YOUR_SEAT"),
        (api::ActRequest { player: "bob".into(), seat: 5, price: "4".into(), ..double() }, "ILLEGAL_ACTION"),
        (api::ActRequest { turn: double().turn + 1, ..double() }, "STALE_TURN"),
        (api::ActRequest { price: "9.99".into(), ..double() }, "WRONG_PRICE"),
        (api::ActRequest { price: String::new(), ..double() }, "WRONG_PRICE"),
        (api::ActRequest { action: "hit".into(), ..double() }, "WRONG_PRICE"),
    ] {
        assert_eq!(final_reason(service.act(request).await), reason);
    }
    assert_eq!(service.round("t", before.number, "ann").await, before);

    let request = double();
    let doubled = service.act(request.clone()).await.unwrap();
    assert!(["STALE_TURN", "ROUND_OVER"].contains(&final_reason(service.act(double()).await).as_str()));
    finish(&service, before.number).await;
    service.restart().await;
    assert_eq!(service.act(request.clone()).await.unwrap(), doubled);
    let settled = service.bet(&before.bets[0].id).await.unwrap().settlement.unwrap();
    assert_eq!(
        (settled.stake.as_str(), settled.staked.as_str(), &settled.calls[1..]),
        ("10.00", "20.00", &[request.id][..])
    );
    assert_eq!(service.totals().await.totals[0].open, "0.00");
}

#[tokio::test]
async fn insurance_is_a_bet_of_its_own() {
    let service = Service::start().await;
    service.table("t", "blackjack").await;
    let round = blackjack_until(&service, "insure").await;
    let insure = choose(&round, "ann", "insure");
    assert!(
        service.act(insure.clone()).await.unwrap().bets.iter().all(|bet| bet.settlement.is_none()),
        "bob has not decided"
    );
    finish(&service, round.number).await;

    let settled = service.bet(&format!("{}/1", insure.id)).await.unwrap().settlement.unwrap();
    assert_eq!((settled.spot.as_str(), settled.seat, settled.staked.as_str()), ("insurance", 2, "5.00"));
    assert!(["0.00", "15.00"].contains(&settled.returned.as_str()));
    let feed = service.feed().await;
    let lasts: Vec<bool> =
        feed.iter().filter(|s| s.round == round.number && s.player == "ann").map(|s| s.last).collect();
    assert_eq!(lasts, [false, true]);
}

#[tokio::test]
async fn a_restart_in_mid_hand_keeps_the_cards_and_gives_the_time_back() {
    let mut service = Service::start().await;
    service.table("t", "blackjack").await;
    let before = blackjack_until(&service, "hit").await;
    service.kill();
    let millis = |time: prost_types::Timestamp| time.seconds * 1000 + i64::from(time.nanos) / 1_000_000;
    let stopped_at = millis(std::time::SystemTime::now().into());
    service.restart().await;

    let after = service.round("t", 0, "ann").await;
    assert_eq!((&after.commitment, &after.outcome), (&before.commitment, &before.outcome));
    assert!(millis(after.deadline.unwrap()) >= stopped_at + 30_000);
    service.act(choose(&before, "ann", "hit")).await.unwrap();
}

#[tokio::test]
async fn big_draw_sells_tickets_for_good_and_moves_on_when_the_time_is_up() {
    let service = Service::start().await;
    service
        .table_with("t", "big-draw", api::TableSettings { decision_millis: 100, ..settings() })
        .await
        .unwrap();
    assert_eq!(final_reason(service.cut("t", 1, &format!("sha256:{}", "0".repeat(64))).await), "CUT_REFUSED");
    let tickets = ["ann", "bob", "cat"].map(|player| slip("t", 1, player, "ticket=1 mini-draw=1"));
    for ticket in &tickets {
        let sold = service.place(ticket.clone()).await.unwrap();
        assert!(
            sold.bets.iter().all(|bet| matches!(bet.sale.as_ref().unwrap().game, Some(Game::BigDrawSale(_))))
        );
        assert_eq!(service.place(ticket.clone()).await.unwrap(), sold);
        assert_eq!(final_reason(service.cancel(ticket).await), "ALREADY_SOLD");
    }
    let drawn = service.draw("t", 1).await.unwrap();
    assert_eq!((drawn.phase(), drawn.turn.unwrap().undecided), (Phase::Playing, 3));

    let feed = eventually(async || Some(service.feed().await).filter(|feed| feed.len() == 6)).await;
    assert!(feed.iter().all(|settled| settled.staked == "1.00" && settled.result() != BetResult::Void));
    assert_eq!(service.round("t", 1, "").await.phase(), Phase::Ended);
}

#[tokio::test]
async fn a_big_draw_round_that_is_void_midway_verifies_for_those_who_had_stopped_and_those_who_had_not() {
    let service = Service::start().await;
    service.table("t", "big-draw").await;
    for player in ["ann", "bob"] {
        service.place(slip("t", 1, player, "ticket=1 mini-draw=1")).await.unwrap();
    }
    service.place(slip("t", 1, "cat", "ticket=1")).await.unwrap();
    service.draw("t", 1).await.unwrap();
    for (player, buys) in [("ann", true), ("bob", false), ("cat", false)] {
        let round = service.round("t", 1, player).await;
        let action = if buys {
            "buy"
        } else if offers(&round, "stop") {
            "stop"
        } else {
            "no-deal"
        };
        service.act(choose(&round, player, action)).await.unwrap();
    }
    service.void("t", 1).await.unwrap();
    for player in ["ann", "bob", "cat", ""] {
        let request =
            api::GetProofRequest { table: "t".into(), round: 1, player: player.into(), ..Default::default() };
        let proof: cutcard::audit::Proof =
            service.audit().get_proof(request).await.unwrap().into_inner().proof.parse().unwrap();
        let found = proof.verify(&cutcard::audit::Kept::default()).unwrap();
        assert!(found.holds(), "{player}: {:?}", found.failure);
    }
}

#[tokio::test]
async fn a_price_that_is_offered_can_be_paid_even_above_the_largest_stake() {
    let (service, mut settings) = (Service::start().await, settings());
    settings.limits[0].max = "999999999999.99".into();
    for table in ["casino-stud", "casino-holdem"] {
        service.table_with(table, table, settings.clone()).await.unwrap();
        let round =
            service.play(play(table, 1, "ann", "ante=999999999999.990000000000000000")).await.unwrap();
        let call = choose(&round, "ann", "call");
        assert_eq!(call.price, "1999999999999.98");
        assert_eq!(service.act(call).await.unwrap().phase(), Phase::Ended);
        crate::audit::says(&service, &format!("proof {table} 1 SERVER --player ann --out proof.json"), 0, "");
        crate::audit::says(&service, "verify proof.json", 0, "The proof holds");
    }
    assert_eq!(service.totals().await.totals[0].staked, "5999999999999.94");
    crate::audit::says(&service, "export SERVER --out all.jsonl", 0, "");
    crate::audit::audited(&service, "all.jsonl");
}
