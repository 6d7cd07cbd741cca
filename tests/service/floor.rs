//! The racetrack, side bets, blackjack for a crowd and scoreboards, as a lobby uses them.

use cutcard::api;

use crate::{
    audit::{audited, says},
    harness::*,
    studio::{correct, correction, report, studio},
};

async fn scoreboard(service: &Service) -> api::GetScoreboardResponse {
    service
        .tables()
        .get_scoreboard(api::GetScoreboardRequest { table: "t".into() })
        .await
        .unwrap()
        .into_inner()
}

async fn returned(service: &Service) -> Vec<String> {
    service.feed().await.iter().map(|settled| format!("{} {}", settled.player, settled.returned)).collect()
}

fn assert_provable(service: &Service, player: &str) {
    says(service, &format!("proof t 1 --player {player} SERVER --out proof.json"), 0, "");
    says(service, "verify proof.json --key data/keys/public.key", 0, "");
    says(service, "export SERVER --out log.jsonl", 0, "");
    assert_eq!(audited(service, "log.jsonl")["findings"], serde_json::json!([]));
}

#[tokio::test]
async fn the_limits_of_a_call_bet_are_those_of_its_chips() {
    let service = Service::start().await;
    let mut settings = studio();
    settings.limits[0].spot_max.insert("straight:26".into(), "5".into());
    service.table_with("t", "roulette-french", settings).await.unwrap();
    service.place(slip("t", 1, "ann", "straight:26=3")).await.unwrap();
    for (wagers, reason) in [
        ("voisins=10", "BETS_NOT_ALLOWED"),
        ("voisins=0.90", "BELOW_MINIMUM"),
        ("jeu-zero=12", "ABOVE_MAXIMUM"),
    ] {
        assert_eq!(final_reason(service.place(slip("t", 1, "ann", wagers)).await), reason, "{wagers}");
    }
    service.place(slip("t", 1, "ann", "jeu-zero=8 black=1")).await.unwrap();
    service.close_betting("t", 1).await.unwrap();
    report(&service, 1, 0, "0").await.unwrap();
    assert_eq!(returned(&service).await, ["ann 0.00", "ann 36.00", "ann 0.50"]);
    let board = scoreboard(&service).await;
    assert_eq!((board.counts["0"], board.results.len(), board.roads), (1, 1, None));
    assert_provable(&service, "ann");
}

#[tokio::test]
async fn anyone_backs_a_seat_and_an_empty_one_returns_the_stake() {
    let service = Service::start().await;
    service.table_with("t", "blackjack-behind", studio()).await.unwrap();
    for (player, wagers) in [("bob", "2@behind=4"), ("ann", "2@main=10"), ("cat", "2@behind=1 5@behind=3")] {
        service.place(slip("t", 1, player, wagers)).await.unwrap();
    }
    service.close_betting("t", 1).await.unwrap();
    report(&service, 1, 0, "5c 9h 6d 9s").await.unwrap();
    assert!(service.round("t", 1, "bob").await.turn.unwrap().choices.is_empty());
    let double = choose(&service.round("t", 1, "ann").await, "ann", "double");
    assert!(service.act(api::ActRequest { id: id(), player: "bob".into(), ..double.clone() }).await.is_err());
    service.act(double).await.unwrap();
    report(&service, 1, 4, "Tc").await.unwrap();
    assert_eq!(returned(&service).await, ["cat 3.00", "bob 8.00", "ann 40.00", "cat 2.00"]);
    assert_provable(&service, "bob");
}

#[tokio::test]
async fn a_studios_crowd_shares_one_run_and_the_dealer_draws_after_the_longest() {
    let service = Service::start().await;
    service.table_with("t", "blackjack-unlimited", studio()).await.unwrap();
    for player in ["ann", "bob"] {
        service.place(slip("t", 1, player, "main=10")).await.unwrap();
    }
    service.close_betting("t", 1).await.unwrap();
    report(&service, 1, 0, "Tc 6h 2d Ts").await.unwrap();
    let act = async |player, action| {
        service.act(choose(&service.round("t", 1, player).await, player, action)).await
    };
    assert_eq!(act("bob", "hit").await.unwrap().awaited, None, "no card comes before all have decided");
    act("ann", "stand").await.unwrap();
    report(&service, 1, 4, "8c").await.unwrap();
    act("bob", "stand").await.unwrap();
    report(&service, 1, 5, "3s").await.unwrap();
    assert_eq!(returned(&service).await, ["ann 0.00", "bob 20.00"]);
    assert_provable(&service, "ann");
    assert_provable(&service, "bob");
}

#[tokio::test]
async fn the_roads_follow_a_correction_and_start_again_with_the_shoe() {
    let service = Service::start().await;
    service.table_with("t", "dragon-tiger-grand", studio()).await.unwrap();
    assert_eq!(final_reason(service.place(slip("t", 1, "ann", "suited-tie=1")).await), "BETS_NOT_ALLOWED");
    for (round, draws) in (1..).zip(["Kc 2c", "Qc 3c", "4c Jc", "5c 5d", "9c 6c"]) {
        service.close_betting("t", round).await.unwrap();
        report(&service, round, 0, draws).await.unwrap();
    }
    let board = scoreboard(&service).await;
    assert!(
        board.results.iter().map(|shown| &shown.result).eq(["dragon", "dragon", "tiger", "tie", "dragon"])
    );
    assert_eq!((board.shoe, board.counts["dragon"], &*board.roads.unwrap().big_eye), (1, 3, "b"));

    correct(&service, correction(2, "3c Qc")).await.unwrap();
    let board = scoreboard(&service).await;
    assert_eq!((board.counts["dragon"], &*board.roads.unwrap().big_eye), (2, "bb"));

    service
        .rounds()
        .change_shoe(api::ChangeShoeRequest { id: id(), table: "t".into(), round: 6 })
        .await
        .unwrap();
    let board = scoreboard(&service).await;
    assert_eq!((board.shoe, board.results.len()), (2, 0));
}

#[tokio::test]
async fn a_seeded_shoes_scoreboard_holds_the_rounds_since_its_refill() {
    let service = Service::start().await;
    service.table("t", "baccarat-grand").await;
    let mut winners = Vec::new();
    for round in 1..=60 {
        let ended = service.play(play("t", round, "ann", "banker=1 egalite:7=1")).await.unwrap();
        let Some(api::outcome::Game::Baccarat(coup)) = ended.outcome.unwrap().game else { panic!("no coup") };
        winners.extend((ended.shoe_number == 2).then_some(coup.winner));
    }
    let board = scoreboard(&service).await;
    assert!((7..=26).contains(&winners.len()), "half of eight decks lasts 35 to 53 coups");
    assert_eq!(
        (board.shoe, Vec::from_iter(board.results.into_iter().map(|shown| shown.result))),
        (2, winners)
    );
    assert_provable(&service, "ann");
}
