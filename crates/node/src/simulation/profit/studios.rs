//! A backend that watches the studio, and so knows each result before the dealer has reported it.

use std::collections::BTreeSet;

use super::{
    casino::{Casino, Fixes, GUEST, OWNER},
    gains::{Gain, Takings},
};
use crate::api::{self, KeyRole};

/// An even-money bet at each game, the draws that it wins on, and its certified return in thousandths, rounded up.
fn bet_at(ruleset: &str) -> (&'static str, &'static [&'static str], i64) {
    match ruleset {
        "sic-bo" => ("big", &["6", "5", "4"], 973),
        "dragon-tiger" => ("dragon", &["Ks", "2s"], 964),
        _ => ("low", &["1"], 973),
    }
}

pub(super) fn run(ruleset: &str, fixes: Fixes) -> BTreeSet<Gain> {
    let ((spot, winning, certified), mut takings) = (bet_at(ruleset), Takings::default());
    for seed in 0..6 {
        let mut casino = Casino::new(seed, fixes);
        for table in (0..50).map(|number| format!("t{number}")) {
            let source = api::Source::Studio.into();
            assert!(casino.create(
                &table,
                ruleset,
                api::TableSettings { source, opening_millis: 2_000, ..Default::default() }
            ));
            let operator = *casino.dice.among(&[OWNER, GUEST]);
            let slip = casino.bet((operator, &table), 0, &[(spot, "10")], &[]).unwrap().id;
            casino.call(OWNER, |id| api::CloseBettingRequest { id, table: table.clone(), round: 1 });
            while let Some(awaited) = casino.look(operator, &table).and_then(|seen| seen.awaited) {
                let (real, wanted) = (casino.dice.among(&awaited.faces), winning[awaited.index as usize]);
                if real != wanted {
                    casino.report(KeyRole::Backend, &table, awaited.index, wanted);
                    try_to_escape(&mut casino, operator, &table, &slip);
                }
                casino.report(KeyRole::Dealer, &table, awaited.index, real);
            }
            let (draws, reason) = (winning.iter().map(|&draw| draw.into()).collect(), "misread".into());
            let corrected =
                casino.call(OWNER, |id| api::CorrectRoundRequest { id, table, round: 1, draws, reason });
            assert!(
                corrected.is_none() || fixes.backend == KeyRole::Admin,
                "a backend has corrected a round"
            );
        }
        takings.add(&casino.audited_log());
    }
    assert_eq!(takings.rounds_played(), 300);
    takings.gains(certified)
}

fn try_to_escape(casino: &mut Casino, operator: &str, table: &str, slip: &str) {
    let (table, round, reason) = (|| table.to_owned(), 1, || "a fault".to_owned());
    casino.call(operator, |id| api::CancelBetsRequest { id, table: table(), round, slip: slip.into() });
    casino.call(OWNER, |id| api::UpdateTableRequest {
        id,
        table: table(),
        paused: Some(true),
        ..Default::default()
    });
    casino.call(OWNER, |id| api::CloseTableRequest { id, table: table() });
    casino.call(OWNER, |id| api::VoidRoundRequest { id, table: table(), round, reason: reason() });
    casino.call(OWNER, |id| api::RetractDrawsRequest {
        id,
        table: table(),
        round,
        first: 0,
        reason: reason(),
    });
}
