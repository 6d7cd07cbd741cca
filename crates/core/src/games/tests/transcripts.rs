//! A few rounds of every ruleset in words, kept in `snapshots/`, so that a change of rules shows as a diff.
//!
//! To write the transcript of a new ruleset, or to accept a change, run
//!
//! ```sh
//! INSTA_UPDATE=always cargo test -p cutcard-core --lib transcripts
//! ```
//!
//! and read the file against the rules before committing it. A released game's draws and pays never change
//! under its `engine` number.

use serde_json::Value;

use super::sitting::{Setup, Sitting, Whim};
use crate::{
    fair::Purpose,
    games::{BetNo, Ruleset, Seat, Seating},
};

/// After so many moves, everyone times out.
const PATIENCE: usize = 16;
const OFFERS_LISTED: usize = 8;

/// JSON without its quotes and its empty fields.
fn brief(value: &Value) -> String {
    let is_empty =
        |value: &Value| *value == "" || *value == false || value.as_array().is_some_and(Vec::is_empty);
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(brief).collect::<Vec<_>>().join(" ")),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().filter(|(_, value)| !is_empty(value)).collect();
            fields.sort_by_key(|&(name, _)| name);
            let fields: Vec<String> =
                fields.iter().map(|(name, value)| format!("{name}: {}", brief(value))).collect();
            format!("{{{}}}", fields.join(", "))
        }
        other => other.to_string(),
    }
}

fn view(sitting: &Sitting, viewer: Option<Seat>) -> String {
    let who = viewer.map_or("a spectator".into(), |seat| format!("seat {}", seat.0));
    format!("{who} sees {}", brief(&sitting.play.view(viewer).to_json()))
}

fn offers(sitting: &Sitting, seat: Seat) -> String {
    let (offers, currency) = (sitting.play.legal(seat), sitting.bets[0].currency);
    let mut listed: Vec<String> = (offers.iter().take(OFFERS_LISTED))
        .map(|(action, price)| match price.0 {
            0 => action.clone(),
            _ => format!("{action} for {}", currency.format(*price)),
        })
        .collect();
    listed.extend((offers.len() > OFFERS_LISTED).then(|| format!("{} more", offers.len() - OFFERS_LISTED)));
    listed.join(", ")
}

fn settlement(sitting: &Sitting, number: BetNo) -> String {
    let (bet, payout) = (&sitting.bets[number.0], sitting.play.payout(number).unwrap());
    let [staked, returned] =
        [sitting.play.staked(number), payout.returned].map(|amount| bet.currency.format(amount));
    format!("  seat {}'s {} staked {staked} and returns {returned} ({})", bet.seat.0, bet.spot, payout.line)
}

fn transcript(setup: &Setup) -> Vec<String> {
    let (mut sitting, whim) = (setup.start(), &mut Whim::new(&setup.seed));
    let mut lines = Vec::new();
    for (number, bet) in setup.bets.iter().enumerate() {
        lines.push(format!("seat {} bets {} on {}", bet.seat.0, bet.currency.format(bet.stake), bet.spot));
        let sale = setup.game.sale(bet, BetNo(number), &mut setup.dealer()).unwrap();
        lines.extend(sale.map(|sale| format!("  and is shown {}", brief(&sale.to_json()))));
    }
    lines.push("betting closes".into());
    let mut told = 0;
    loop {
        lines.extend(sitting.play.settled()[told..].iter().map(|&bet| settlement(&sitting, bet)));
        told = sitting.play.settled().len();
        let Some((seat, action)) = sitting.choose(whim) else { break };
        lines.extend(sitting.moves.is_empty().then(|| view(&sitting, Some(seat))));
        let (turn, offers) = (sitting.play.turn().number(), offers(&sitting, seat));
        let action = action.filter(|_| sitting.moves.len() < PATIENCE);
        let how = if action.is_some() { "chooses" } else { "times out:" };
        lines.push(format!(
            "turn {turn}: seat {} {how} {} (of {offers})",
            seat.0,
            sitting.make(&(seat, action))
        ));
    }
    lines.push(view(&sitting, setup.seats().first().copied()));
    let drawn = |purpose| sitting.play.dealer().drawn(purpose).join(" ");
    lines.push(format!("the table drew {}", drawn(Purpose::Draw)));
    for (number, bet) in setup.bets.iter().enumerate() {
        let own = Some(drawn(Purpose::DrawFor(BetNo(number)))).filter(|own| !own.is_empty());
        lines.extend(own.map(|own| format!("seat {}'s {} drew {own}", bet.seat.0, bet.spot)));
    }
    lines
}

#[test]
fn every_ruleset_plays_as_its_transcript_says() {
    for ruleset in Ruleset::built_in() {
        let count = if ruleset.seating() == Seating::Match || ruleset.spots().is_empty() { 1 } else { 3 };
        let rounds = (1..=count).map(|round| {
            let setup = Setup::ordinary(ruleset.game(), &format!("{} {round}", ruleset.id()));
            format!("# Round {round}\n{}\n", transcript(&setup).join("\n"))
        });
        let text = rounds.collect::<Vec<_>>().join("\n");
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(ruleset.id(), text);
        });
    }
}
