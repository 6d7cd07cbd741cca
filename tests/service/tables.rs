//! A table's life: presets, limits, cuts, timers, updates, voids and closing.

use std::{fs, time::SystemTime};

use cutcard::{
    api::{self, BetResult, Phase, outcome::Game},
    fair::Digest,
    games::Ruleset,
};

use crate::harness::*;

const SECRET: &str = "00112233445566778899aabbccddeeff";

fn hashed_secret() -> String {
    format!("sha256:{}", Digest::of(hex::decode(SECRET).unwrap()))
}

fn cards_left(round: &api::Round) -> u32 {
    round.shoe.chars().map(|count| count.to_digit(10).unwrap()).sum()
}

async fn update(service: &Service, request: api::UpdateTableRequest) -> api::Table {
    let request = api::UpdateTableRequest { id: id(), table: "t".into(), ..request };
    service.tables().update_table(request).await.unwrap().into_inner().answer.unwrap().table.unwrap()
}

#[tokio::test]
async fn play_cuts_bets_draws_and_commits_to_the_next_round() {
    let service = Service::with_flags(&["--origin", "casino.example"]).await;
    let first = service.table("t", "roulette-european").await.round.unwrap();
    let expected = Some(api::Expected { commitment: first.commitment.clone(), cuts: vec!["seed:ab".into()] });
    let wagers: String = (0..37).map(|pocket| format!("straight:{pocket}=0.2 ")).collect();
    let request = api::PlayRequest { cuts: vec!["seed:AB".into()], expected, ..play("t", 1, "ann", &wagers) };
    let round = service.play(request).await.unwrap();

    let lines = format!(
        "cutcard/v1/commitment\ncasino.example\nt\n1\n{}\n-\n{}\n",
        round.ruleset_hash, round.server_seed
    );
    assert_eq!(Digest::of(lines).to_string(), first.commitment);
    let Some(Game::Roulette(spin)) = round.outcome.unwrap().game else { panic!() };
    for bet in &round.bets {
        let settlement = bet.settlement.as_ref().unwrap();
        let expected = if bet.spot == format!("straight:{}", spin.pocket) {
            (BetResult::Won, "7.20")
        } else {
            (BetResult::Lost, "0.00")
        };
        assert_eq!((settlement.result(), settlement.returned.as_str()), expected);
        assert_eq!(service.bet(&bet.id).await.unwrap(), *bet);
    }
    assert_eq!(
        service.feed().await,
        round.bets.into_iter().map(|bet| bet.settlement.unwrap()).collect::<Vec<_>>()
    );
    assert_eq!(service.round("t", 2, "").await.commitment, round.next_commitment);
    assert_eq!(service.round("t", 1, "bob").await.bets, []);
    assert_eq!(open_reason(service.bet("nothing/1").await), "UNKNOWN_BET");
}

#[tokio::test]
async fn every_preset_opens_with_its_limits() {
    let service = Service::start().await;
    let rulesets = service
        .tables()
        .list_rulesets(api::ListRulesetsRequest::default())
        .await
        .unwrap()
        .into_inner()
        .rulesets;
    assert_eq!(rulesets.len(), Ruleset::built_in().len());
    let mut limits = Vec::new();
    for preset in rulesets.iter().flat_map(|ruleset| &ruleset.presets) {
        let request = api::CreateTableRequest {
            id: id(),
            table: preset.id.clone(),
            preset: preset.id.clone(),
            ..Default::default()
        };
        let table =
            service.tables().create_table(request).await.unwrap().into_inner().answer.unwrap().table.unwrap();
        let api::Limits { min, max, .. } = table.settings.unwrap().limits.remove(0);
        limits.push(format!("{} {} {min}-{max}", preset.id, table.round.unwrap().ruleset));
    }
    for expected in [
        "soiree-roulette roulette-european 30-60000",
        "quantum-roulette-live roulette-quantum 0.40-30000",
        "golden-baccarat-1 baccarat 0.25-3000",
        "dragon-tiger dragon-tiger 3-3000",
        "turquoise-sicbo sic-bo-multiplier 0.60-6000",
    ] {
        assert!(limits.contains(&expected.to_owned()), "{expected}");
    }

    let (mut listed, mut page_token) = (Vec::new(), String::new());
    loop {
        let request = api::ListTablesRequest {
            ruleset: "roulette-european".into(),
            page_size: 5,
            page_token,
            ..Default::default()
        };
        let page = service.tables().list_tables(request).await.unwrap().into_inner();
        listed.extend(page.tables.into_iter().map(|table| table.id));
        page_token = page.next_page_token;
        if page_token.is_empty() {
            break;
        }
    }
    assert_eq!(
        (listed.len(), listed[0].as_str(), listed[16].as_str()),
        (17, "deutsches-roulette", "ruletka")
    );
}

#[tokio::test]
async fn an_operators_ruleset_is_served_and_stays_readable_by_its_hash() {
    let folder = tempfile::tempdir().unwrap();
    let text = Ruleset::named("roulette-european")
        .unwrap()
        .text()
        .replace("roulette-european", "mean")
        .replace("straight = 35", "straight = 30");
    fs::write(folder.path().join("mean.toml"), &text).unwrap();
    let mut service = Service::with_flags(&["--rulesets", folder.path().to_str().unwrap()]).await;
    service.table("t", "mean").await;
    fs::remove_file(folder.path().join("mean.toml")).unwrap();
    service.restart().await;

    let wagers: String = (0..37).map(|pocket| format!("straight:{pocket}=1 ")).collect();
    let round = service.play(play("t", 1, "ann", &wagers)).await.unwrap();
    assert_eq!(service.totals().await.totals[0].returned, "31.00");
    let found =
        service.tables().get_ruleset(api::GetRulesetRequest { ruleset: round.ruleset_hash }).await.unwrap();
    assert_eq!(found.into_inner().ruleset.unwrap().text, text);
}

#[tokio::test]
async fn limits_hold_across_a_players_slips_and_never_cut_a_win() {
    let service = Service::start().await;
    let mut capped = settings();
    capped.limits[0].spot_max = [("split:20-17".into(), "10".into())].into();
    capped.limits[0].loss_cap = "1900".into();
    capped.limits.push(api::Limits {
        currency: "BTC".into(),
        places: Some(8),
        min: "0.00000001".into(),
        max: "1".into(),
        ..Default::default()
    });
    service.table_with("t", "roulette-european", capped).await.unwrap();
    let place = async |player: &str, wagers: &str| service.place(slip("t", 1, player, wagers)).await;

    place("ann", "split:17-20=10 red=900").await.unwrap();
    assert_eq!(final_reason(place("ann", "split:17-20=0.20").await), "ABOVE_MAXIMUM");
    assert_eq!(final_reason(place("ann", "black=90.01").await), "ABOVE_MAXIMUM");
    assert_eq!(final_reason(place("bob", "black=830.01").await), "LOSS_CAP");
    place("bob", "black=830").await.unwrap();
    let bitcoin =
        |player| api::PlaceBetsRequest { currency: "BTC".into(), ..slip("t", 1, player, "red=0.00000003") };
    assert_eq!(final_reason(service.place(bitcoin("ann")).await), "CURRENCY_DIFFERS");
    service.place(bitcoin("cat")).await.unwrap();
    let open: Vec<_> =
        service.totals().await.totals.into_iter().map(|totals| (totals.currency, totals.open)).collect();
    assert_eq!(open, [("BTC".into(), "0.00000003".into()), ("GEL".into(), "1740.00".into())]);
}

#[tokio::test]
async fn cuts_end_with_the_first_bet_even_if_it_is_cancelled() {
    let service = Service::start().await;
    service
        .table_with(
            "t",
            "sic-bo",
            api::TableSettings { required_cut: api::CutKind::Seed.into(), ..settings() },
        )
        .await
        .unwrap();
    assert_eq!(final_reason(service.place(slip("t", 1, "ann", "big=1")).await), "CUT_REQUIRED");
    for cut in 1..=7 {
        service.cut("t", 1, &format!("seed:0{cut}")).await.unwrap();
    }
    let with_cuts = |cuts: &[&str]| api::PlaceBetsRequest {
        cuts: cuts.iter().map(|cut| cut.to_string()).collect(),
        ..slip("t", 1, "ann", "big=1")
    };
    assert_eq!(final_reason(service.place(with_cuts(&["seed:08", "seed:09"])).await), "CUT_REFUSED");
    let first = with_cuts(&[]);
    assert_eq!(service.place(first.clone()).await.unwrap().cuts.len(), 7);
    service.cancel(&first).await.unwrap();
    assert_eq!(final_reason(service.cut("t", 1, "seed:08").await), "CUT_TOO_LATE");
    assert_eq!(final_reason(service.place(with_cuts(&["seed:08"])).await), "CUT_TOO_LATE");
}

#[tokio::test]
async fn a_draw_needs_the_openings_and_a_round_without_them_is_void() {
    let service = Service::start().await;
    service
        .table_with("t", "sic-bo", api::TableSettings { opening_millis: 100, ..settings() })
        .await
        .unwrap();
    service.cut("t", 1, &hashed_secret()).await.unwrap();
    assert_eq!(final_reason(service.draw("t", 1).await), "BAD_OPENINGS");
    assert_eq!(final_reason(service.draw_with("t", 1, &[&"ee".repeat(16)]).await), "BAD_OPENINGS");
    let wrongly_opened = api::PlayRequest { openings: vec!["ee".repeat(16)], ..play("t", 1, "ann", "big=1") };
    assert_eq!(final_reason(service.play(wrongly_opened).await), "BAD_OPENINGS");
    assert_eq!(service.round("t", 1, "ann").await.bets, []);
    assert_eq!(service.draw_with("t", 1, &[SECRET]).await.unwrap().openings, [SECRET]);

    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    service.cut("t", 2, &format!("drand:{}", (now - 1_692_803_367) / 3 + 100)).await.unwrap();
    assert_eq!(final_reason(service.play(play("t", 2, "ann", "big=1")).await), "CUT_REFUSED");
    service.void("t", 2).await.unwrap();

    service.cut("t", 3, &hashed_secret()).await.unwrap();
    service.place(slip("t", 3, "ann", "big=1")).await.unwrap();
    service.close_betting("t", 3).await.unwrap();
    let refund = eventually(async || service.feed().await.pop()).await;
    assert_eq!((refund.result(), refund.returned.as_str()), (BetResult::Void, "1.00"));
    let round = service.round("t", 3, "").await;
    assert_eq!((round.phase(), round.server_seed.len(), round.outcome), (Phase::Void, 64, None));
    assert_eq!(service.totals().await.totals[0].refunded, "1.00");
}

#[tokio::test]
async fn a_timed_table_runs_by_itself_and_a_watcher_sees_every_end() {
    let mut service = Service::start().await;
    service
        .table_with("t", "dragon-tiger", api::TableSettings { betting_millis: 100, ..settings() })
        .await
        .unwrap();
    let bet = eventually(async || {
        service.place(slip("t", service.round("t", 0, "").await.number, "ann", "dragon=1")).await.ok()
    })
    .await;
    service.restart().await;
    assert_eq!(eventually(async || service.feed().await.pop()).await.bet, bet.bets[0].id);

    let request = api::WatchTableRequest { table: "t".into(), player: "ann".into(), from_round: 1 };
    let mut stream = service.tables().watch_table(request).await.unwrap().into_inner();
    let (mut ends, last) = (Vec::new(), service.round("t", 0, "").await.number + 2);
    while let Some(message) = stream.message().await.unwrap() {
        ends.extend(message.round.filter(|round| !round.server_seed.is_empty()));
        if ends.len() == last as usize {
            service
                .tables()
                .close_table(api::CloseTableRequest { id: "close".into(), table: "t".into() })
                .await
                .unwrap();
        }
    }
    assert!(ends.iter().map(|round| round.number).eq(1..=ends.len() as u64));
    assert!(
        ends.windows(2).all(|pair| pair[0].next_commitment == pair[1].commitment
            && cards_left(&pair[0]) != cards_left(&pair[1]))
    );
    assert_eq!(ends[bet.round as usize - 1].bets[0].id, bet.bets[0].id);
    assert_eq!(ends.last().unwrap().next_commitment, "");
}

#[tokio::test]
async fn the_shoe_lasts_between_rounds_until_it_runs_low_or_a_round_is_void() {
    let mut service = Service::start().await;
    service.table("t", "dragon-tiger").await;
    for number in 1..=107 {
        let expected = 416 - 2 * ((number as u32 - 1) % 105);
        assert_eq!(cards_left(&service.draw("t", number).await.unwrap()), expected, "round {number}");
    }
    service.restart().await;
    assert_eq!(cards_left(&service.void("t", 108).await.unwrap()), 412);
    assert_eq!(cards_left(&service.round("t", 109, "").await), 416);

    let list = async |page_token| {
        service
            .rounds()
            .list_rounds(api::ListRoundsRequest { table: "t".into(), page_size: 0, page_token })
            .await
    };
    let newest = list(String::new()).await.unwrap().into_inner();
    let oldest = list(newest.next_page_token).await.unwrap().into_inner();
    assert!(newest.rounds.iter().chain(&oldest.rounds).map(|round| round.number).eq((1..=109).rev()));
    assert_eq!(oldest.next_page_token, "");

    let options = [("fresh_shoe".into(), "true".into())].into();
    update(
        &service,
        api::UpdateTableRequest { ruleset: "dragon-tiger".into(), options, ..Default::default() },
    )
    .await;
    for number in 109..=111 {
        assert_eq!(cards_left(&service.draw("t", number).await.unwrap()), 416);
    }
}

#[tokio::test]
async fn an_update_a_pause_and_a_close_wait_for_the_round_in_progress() {
    let mut service = Service::start().await;
    service.table("t", "roulette-european").await;
    service.place(slip("t", 1, "ann", "red=1")).await.unwrap();
    update(&service, api::UpdateTableRequest { ruleset: "roulette-american".into(), ..Default::default() })
        .await;
    assert!(
        update(&service, api::UpdateTableRequest { paused: Some(true), ..Default::default() }).await.updating
    );
    service.restart().await;
    assert_eq!(final_reason(service.place(slip("t", 1, "ann", "straight:00=1")).await), "UNKNOWN_SPOT");
    assert_eq!(service.draw("t", 1).await.unwrap().ruleset, "roulette-european");

    assert_eq!(final_reason(service.place(slip("t", 2, "ann", "red=1")).await), "TABLE_PAUSED");
    assert_eq!(final_reason(service.draw("t", 2).await), "TABLE_PAUSED");
    let resume =
        api::UpdateTableRequest { id: id(), table: "t".into(), paused: Some(false), ..Default::default() };
    let resumed = service.tables().update_table(resume.clone()).await.unwrap().into_inner();
    assert_eq!(resumed.answer.as_ref().unwrap().table.as_ref().unwrap().round.as_ref().unwrap().number, 3);
    service.place(slip("t", 3, "ann", "straight:00=1")).await.unwrap();
    assert_eq!(service.tables().update_table(resume).await.unwrap().into_inner(), resumed);

    let closing =
        service.tables().close_table(api::CloseTableRequest { id: id(), table: "t".into() }).await.unwrap();
    let closing = closing.into_inner().answer.unwrap().table.unwrap();
    assert!(closing.closing && !closing.closed);
    assert_eq!(service.draw("t", 3).await.unwrap().next_commitment, "");
    assert_eq!(final_reason(service.place(slip("t", 3, "ann", "red=1")).await), "TABLE_CLOSED");
    assert_eq!(final_reason(service.table_with("t", "baccarat", settings()).await), "TABLE_EXISTS");
    for (include_closed, listed) in [(false, 0), (true, 1)] {
        let page = service
            .tables()
            .list_tables(api::ListTablesRequest { include_closed, ..Default::default() })
            .await
            .unwrap();
        assert_eq!(page.into_inner().tables.len(), listed);
    }
    assert_eq!(service.feed().await.len(), 2);
}

#[tokio::test]
async fn a_plain_draw_is_played_with_a_cut_and_no_bets() {
    let service = Service::start().await;
    service.table_with("t", "draw-dice", api::TableSettings::default()).await.unwrap();
    let round = service
        .play(api::PlayRequest { cuts: vec!["seed:01".into()], ..play("t", 1, "ann", "") })
        .await
        .unwrap();
    assert_eq!((round.phase(), round.cuts.len(), round.outcome.is_some()), (Phase::Ended, 1, true));
    assert_eq!(final_reason(service.play(play("t", 2, "ann", "red=1")).await), "UNKNOWN_SPOT");
}

#[tokio::test]
async fn a_crowd_of_watchers_leaves_room_for_bets_and_each_sees_its_own_result() {
    let service = Service::with_flags(&["--queue", "100"]).await;
    service.table("t", "roulette-european").await;
    let mut streams = Vec::new();
    for player in (0..300).map(|player| player.to_string()) {
        let request = api::WatchTableRequest { table: "t".into(), player: player.clone(), from_round: 1 };
        streams.push((player, service.tables().watch_table(request).await.unwrap().into_inner()));
    }
    for (first, _) in streams.iter().step_by(100) {
        service.place(slip("t", 1, first, &"red=1 ".repeat(100))).await.unwrap();
    }
    service.draw("t", 1).await.unwrap();
    for (player, mut stream) in streams {
        let ended = loop {
            let round = stream.message().await.unwrap().unwrap().round;
            if let Some(ended) = round.filter(|round| round.phase() == Phase::Ended) {
                break ended;
            }
        };
        assert_eq!(ended.bets.len(), if ["0", "100", "200"].contains(&player.as_str()) { 100 } else { 0 });
        assert!(ended.bets.iter().all(|bet| bet.settlement.as_ref().unwrap().player == player));
    }
}

#[tokio::test]
async fn a_list_of_bets_that_names_no_round_is_of_the_current_one() {
    let service = Service::start().await;
    service.table("t", "roulette-european").await;
    service.play(play("t", 1, "ann", "red=1")).await.unwrap();
    let placed = service.place(slip("t", 2, "ann", "black=2")).await.unwrap();
    let list = async |table: &str| {
        service.rounds().list_bets(api::ListBetsRequest { table: table.into(), ..Default::default() }).await
    };
    assert_eq!(list("t").await.unwrap().into_inner().bets, placed.bets);
    assert_eq!(open_reason(list("other").await), "UNKNOWN_TABLE");
}
