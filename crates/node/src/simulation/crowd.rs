//! A round too large to settle in one commit, under the faults of the simulated store.

use std::collections::HashSet;

use super::{
    dice::Dice,
    node::{Node, request},
    store::Link,
};
use crate::{
    api,
    audit::{Export, Kept},
    engine::Policy,
    failure::Failure,
};

#[test]
fn a_crowd_is_paid_once_whatever_fails_while_it_is_settled() {
    for seed in 0..6 {
        let (link, mut dice) = (Link::new(Dice::new(seed, "database"), None), Dice::new(seed, "crashes"));
        let mut nodes = [(); 2].map(|()| Node::start(&link, Policy::DEFAULT));
        let [id, table, preset] = ["create", "t", "auto-roulette"].map(String::from);
        let mut opening =
            vec![request("north", api::CreateTableRequest { id, table, preset, ..Default::default() })];
        let slip = |id: String, round| {
            let bet = |pocket| api::NewBet { spot: format!("straight:{pocket}"), stake: "1".into(), seat: 0 };
            let (table, currency, bets) = ("t".into(), "GEL".into(), (0..37).map(bet).collect());
            request(
                "north",
                api::PlaceBetsRequest {
                    player: id.clone(),
                    id,
                    table,
                    round,
                    currency,
                    bets,
                    ..Default::default()
                },
            )
        };
        opening.extend((0..300).map(|player| slip(format!("p{player}"), 1)));
        assert!(nodes[0].serve(opening).iter().all(|(_, outcome)| outcome.is_ok()));

        let draw = request(
            "north",
            api::DrawRequest { id: "draw".into(), table: "t".into(), round: 1, openings: Vec::new() },
        );
        let outcomes = nodes[0].serve(vec![draw.clone(), slip("late".into(), 2)]);
        assert!(outcomes.iter().all(|(_, outcome)| *outcome == Err(Failure::Settling)));
        link.database().fails_one_in = 6;
        let ended = loop {
            let node = &mut nodes[usize::from(dice.one_in(2))];
            if dice.one_in(3) {
                *node = Node::start(&link, Policy::DEFAULT);
                link.database().land();
            }
            match node.serve(vec![draw.clone()]).remove(0).1 {
                Ok(answer) => break answer.round.unwrap(),
                Err(failure) => {
                    assert!(matches!(failure, Failure::Settling | Failure::Unavailable), "{failure:?}")
                }
            }
            let later = link.database().now + 1_000;
            link.database().now = later;
        };
        link.database().fails_one_in = 0;
        assert_eq!(ended.phase(), api::Phase::Ended);
        assert!(nodes[1].serve(vec![slip("late".into(), 2)])[0].1.is_ok());

        let log = link.database().log.clone();
        let paid = Vec::from_iter(
            log.iter().filter_map(|leaf| crate::table::settlement(&leaf.event().unwrap(), "north")),
        );
        assert_eq!(
            [paid.len(), HashSet::<_>::from_iter(paid.iter().map(|paid| &paid.bet)).len()],
            [11_100; 2]
        );
        assert_eq!(paid.iter().filter(|paid| paid.returned == "36.00").count(), 300);
        for until in [log.len() as u64 / 2, log.len() as u64] {
            let mut export = String::new();
            let send = |lines: String| {
                export.push_str(&lines);
                Ok(())
            };
            crate::read::proofs::export(&nodes[0].history, 0..until, "", send).unwrap();
            let report = Export::open(export.as_bytes()).unwrap().audit(
                &Kept::default(),
                std::io::Cursor::new(Vec::new()),
                |_| {},
            );
            assert_eq!(report.unwrap().findings, []);
        }
    }
}
