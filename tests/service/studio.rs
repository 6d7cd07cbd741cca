//! Studio tables as a dealer's client, a wallet, two admins and an auditor use them.

use cutcard::api::{self, Phase};
use serde_json::json;
use tonic::Status;

use crate::{
    access::operator,
    audit::{audited, says},
    harness::*,
    recovery::{back_up, lose_store},
};

pub fn studio() -> api::TableSettings {
    api::TableSettings { source: api::Source::Studio.into(), ..settings() }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

pub async fn report(dealer: &Backend, round: u64, first: u32, draws: &str) -> Result<api::Round, Status> {
    let (table, draws) = ("t".into(), words(draws));
    let request = api::ReportDrawsRequest { id: id(), table, round, first, draws, ..Default::default() };
    Ok(dealer.rounds().report_draws(request).await?.into_inner().answer.unwrap().round.unwrap())
}

pub fn correction(round: u64, draws: &str) -> api::CorrectRoundRequest {
    api::CorrectRoundRequest {
        id: id(),
        table: "t".into(),
        round,
        draws: words(draws),
        reason: "misread".into(),
    }
}

pub async fn correct(admin: &Backend, request: api::CorrectRoundRequest) -> Result<api::Correction, Status> {
    Ok(admin.rounds().correct_round(request).await?.into_inner().answer.unwrap().correction.unwrap())
}

/// Each adjustment's player and amount.
async fn adjustments(wallet: &Backend) -> Vec<String> {
    let page = wallet.settlements().list_adjustments(api::ListAdjustmentsRequest::default()).await.unwrap();
    page.into_inner().adjustments.iter().map(|entry| format!("{} {}", entry.player, entry.amount)).collect()
}

#[tokio::test]
async fn a_misread_spin_is_put_right_by_two_admins_and_the_audit_says_by_whom() {
    let mut service = Service::start().await;
    let (backend, _) = operator(&service, "house", &["backend"]).await;
    let (guest, _) = operator(&service, "guest", &["backend"]).await;
    let (dealer, dealers_key) = operator(&service, "house", &["dealer"]).await;
    let (first, first_key) = operator(&service, "house", &["admin"]).await;
    let (second, second_key) = operator(&service, "house", &["admin"]).await;
    let settings = api::TableSettings { guests: vec!["guest".into()], ..studio() };
    backend.table_with("t", "roulette-european", settings).await.unwrap();
    backend.place(slip("t", 1, "ann", "straight:17=10 low=2")).await.unwrap();
    assert_eq!(final_reason(guest.place(slip("t", 1, "bob", "straight:16=1")).await), "ADJUSTMENTS_UNREAD");
    let reading = api::PlaceBetsRequest { reads_adjustments: true, ..slip("t", 1, "bob", "straight:16=1") };
    guest.place(reading).await.unwrap();

    assert_eq!(final_reason(report(&dealer, 1, 0, "17").await), "BETTING_OPEN");
    assert_eq!(dealer.close_betting("t", 1).await.unwrap().awaited.unwrap().what, "the pocket");
    assert_eq!(final_reason(backend.void("t", 1).await), "ADMIN_ONLY");
    assert_eq!(final_reason(report(&backend, 1, 0, "17").await), "DEALER_ONLY");
    assert_eq!(final_reason(report(&dealer, 1, 0, "37").await), "IMPOSSIBLE_DRAW");
    assert_eq!(report(&dealer, 1, 0, "17").await.unwrap().phase(), Phase::Ended);
    let paid = backend.feed().await;
    assert!(paid.iter().map(|settled| &settled.returned).eq(["360.00", "4.00"]));

    let mut stream = guest.settlements().watch_adjustments(api::WatchAdjustmentsRequest::default()).await;
    assert_eq!(final_reason(correct(&backend, correction(1, "16")).await), "ADMIN_ONLY");
    for (admin, draws) in [(&first, "16"), (&first, "16"), (&second, "15")] {
        assert!(!correct(admin, correction(1, draws)).await.unwrap().in_force, "{draws}");
    }
    assert!(adjustments(&backend).await.is_empty());
    let seconded = correction(1, "16");
    let made = correct(&second, seconded.clone()).await.unwrap();
    assert_eq!((made.in_force, made.adjustments), (true, 2));
    assert_eq!(correct(&second, seconded).await.unwrap(), made, "a retry adjusts nothing again");

    let stream = stream.as_mut().unwrap().get_mut();
    let streamed = eventually(async || stream.message().await.unwrap().unwrap().adjustments.pop()).await;
    assert_eq!((streamed.amount.as_str(), streamed.reason.as_str()), ("36.00", "misread"));
    assert_eq!(adjustments(&backend).await, ["ann -360.00"]);
    assert_eq!(adjustments(&guest).await, ["bob 36.00"]);
    assert_eq!(backend.feed().await, paid);
    let totals = &backend.totals().await.totals[0];
    assert_eq!((totals.returned.as_str(), totals.adjusted.as_str()), ("364.00", "-360.00"));
    assert_eq!(backend.round("t", 1, "ann").await.correction.unwrap().draws, ["16"]);

    service.kill();
    says(&service, "export --data data --out log.jsonl", 0, "");
    let studios = &audited(&service, "log.jsonl")["studios"];
    assert_eq!(studios["draws_by"], json!({ format!("house dealer {dealers_key}"): 1 }));
    assert_eq!(studios["adjusted"], json!({ "guest": { "GEL": "36.00" }, "house": { "GEL": "-360.00" } }));
    let last = &studios["corrections"][3];
    assert_eq!(
        (&last["first_asked_by"]["key"], &last["asked_by"]["key"]),
        (&json!(first_key), &json!(second_key))
    );
    assert_eq!(last["moved"], json!({ "GEL": { "to_players": "36.00", "from_players": "360.00" } }));
}

#[tokio::test]
async fn a_deal_and_a_correction_outlast_crashes_and_a_restore() {
    let mut service = Service::start().await;
    service.table_with("t", "blackjack", studio()).await.unwrap();
    service.place(slip("t", 1, "ann", "main=10")).await.unwrap();
    service.close_betting("t", 1).await.unwrap();
    report(&service, 1, 0, "Th 6d").await.unwrap();
    service.restart().await;
    let dealt = report(&service, 1, 2, "9s Qc").await.unwrap().dealt;
    assert!(dealt.iter().map(|draw| &draw.value).eq(["Th", "6d", "9s", "??"]));
    service.restart().await;
    service.act(choose(&service.round("t", 1, "ann").await, "ann", "stand")).await.unwrap();
    report(&service, 1, 4, "Ks").await.unwrap();
    assert_eq!(service.feed().await[0].returned, "20.00", "19 beats a dealer who has bust");

    assert_eq!(final_reason(correct(&service, correction(1, "Th 6d As Qc Ks")).await), "CANNOT_CORRECT");
    assert!(correct(&service, correction(1, "Th 6d 9s Qc 5s")).await.unwrap().in_force);
    service.restart().await;
    correct(&service, correction(1, "")).await.unwrap();
    assert_eq!(
        adjustments(&service).await,
        ["ann -20.00", "ann 10.00"],
        "21 wins, and then the stake comes back"
    );
    says(&service, "proof t 1 --player ann SERVER --out proof.json", 0, "");
    says(&service, "verify proof.json --key data/keys/public.key", 0, "attested by a dealer");

    let (totals, adjusted, backup) =
        (service.totals().await.totals, adjustments(&service).await, back_up(&service, "backup"));
    lose_store(&mut service);
    assert!(service.command("restore").arg(backup).output().unwrap().status.success());
    service.restart().await;
    assert_eq!((service.totals().await.totals, adjustments(&service).await), (totals, adjusted));
    assert_eq!(
        correct(&service, correction(1, "")).await.unwrap().adjustments,
        0,
        "it is called off already"
    );
}

#[tokio::test]
async fn a_result_that_never_comes_refunds_only_a_round_that_has_shown_nothing() {
    let service = Service::start().await;
    service
        .table_with("t", "baccarat", api::TableSettings { opening_millis: 100, ..studio() })
        .await
        .unwrap();
    service.place(slip("t", 1, "ann", "banker=10")).await.unwrap();
    service.close_betting("t", 1).await.unwrap();
    assert_eq!(eventually(async || service.feed().await.pop()).await.returned, "10.00");

    // A busy machine can let this deadline pass too, and the next round is then tried.
    let round = eventually(async || {
        let round = service.round("t", 0, "").await.number;
        service.place(slip("t", round, "ann", "banker=10")).await.unwrap();
        service.close_betting("t", round).await.unwrap();
        report(&service, round, 0, "9h").await.ok().map(|_| round)
    })
    .await;
    eventually(async || service.round("t", round, "").await.awaited.filter(|awaited| awaited.overdue)).await;
    assert_eq!(service.totals().await.totals[0].open, "10.00");
    assert_eq!(report(&service, round, 1, "Ks Td 7c").await.unwrap().phase(), Phase::Ended);
}

#[tokio::test]
async fn a_source_is_fixed_and_a_seeded_round_takes_no_report_and_no_correction() {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    let update = api::UpdateTableRequest {
        id: id(),
        table: "t".into(),
        settings: Some(studio()),
        ..Default::default()
    };
    assert_eq!(final_reason(service.tables().update_table(update).await), "BAD_SETTINGS");
    service.play(play("t", 1, "ann", "red=1")).await.unwrap();
    assert_eq!(final_reason(correct(&service, correction(1, "1")).await), "CANNOT_CORRECT");
    assert_eq!(final_reason(report(&service, 2, 0, "1").await), "WRONG_KIND_OF_TABLE");
    assert_eq!(final_reason(service.table_with("m", "backgammon-long", studio()).await), "BAD_SETTINGS");
}
