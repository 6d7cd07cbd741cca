//! How each hand of a match ended. A proof's outcome tells only of the last, so the match is played once more.

use cutcard_core::{
    api::{Outcome, outcome},
    audit::Proof,
    cards::Shoe,
    fair::{Digest, Key},
    games::{Bet, Felt, Game, Play, Ruleset, Seat, Seating, Visitor},
    money::{Amount, Currency},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A hand after which the match went on.
#[derive(Serialize)]
pub(crate) struct Ended {
    /// How many of the proof's actions had been taken by then.
    actions: usize,
    /// What a spectator saw next, which tells of the hand and gives the score.
    outcome: Value,
}

/// The fields of a proof that move a match. They are private in Rust, and promised in JSON.
#[derive(Deserialize)]
struct Match {
    ruleset: String,
    key: String,
    bets: Vec<Seated>,
    #[serde(default)]
    other_bets: Vec<Seated>,
    match_stake: Option<Money>,
    actions: Vec<Decision>,
}

#[derive(Deserialize)]
struct Money {
    currency: Option<String>,
    places: Option<u32>,
}

#[derive(Deserialize)]
struct Seated {
    #[serde(default)]
    seat: u32,
    spot: String,
    refund: Option<String>,
    #[serde(flatten)]
    money: Money,
}

#[derive(Deserialize)]
struct Decision {
    #[serde(default)]
    seat: u32,
    action: String,
    #[serde(default)]
    timed_out: bool,
}

/// Every hand but the last, if `proof`, which holds, is of a match that began.
pub(crate) fn of(proof: &Proof) -> Option<Vec<Ended>> {
    let played: Match = serde_json::to_value(proof).and_then(serde_json::from_value).ok()?;
    let ruleset: Ruleset = played.ruleset.parse().ok()?;
    (ruleset.seating() == Seating::Match).then(|| ruleset.rules().visit(&played))?
}

impl Visitor for &Match {
    type Output = Option<Vec<Ended>>;

    fn visit<G: Game>(self, game: &G) -> Self::Output {
        // Equal stakes start a match, and their size moves no card.
        let money = self.match_stake.as_ref().or(self.bets.first().map(|bet| &bet.money))?;
        let currency = Currency::new(money.currency.as_deref().unwrap_or("GEL"), money.places).ok()?;
        let mut felt = Felt::new(Shoe::full(1));
        for bet in self.bets.iter().chain(&self.other_bets) {
            if bet.refund.as_deref() != Some("cancelled") {
                let spot = game.spot(&bet.spot).ok()?;
                felt.place(Bet { seat: Seat(bet.seat), spot, stake: Amount(100), currency });
            }
        }
        let mut chance = Key::from(self.key.parse::<Digest>().ok()?.0).stream();
        let (mut play, mut ended) = (Play::start(game, felt, &mut chance), Vec::new());
        for (actions, Decision { seat, action, timed_out }) in (1..).zip(&self.actions) {
            if *timed_out {
                play.time_out(game, Seat(*seat), &mut chance).ok()?;
            } else {
                play.act(game, Seat(*seat), game.action(action).ok()?, &mut chance).ok()?;
            }
            let view = play.view(game, None);
            if hand_in_play(&view)? > ended.len() + 1 {
                ended.push(Ended { actions, outcome: view.to_json() });
            }
        }
        Some(ended)
    }
}

fn hand_in_play(view: &Outcome) -> Option<usize> {
    let standing = match view.game.as_ref()? {
        outcome::Game::Backgammon(game) => &game.standing,
        outcome::Game::Bura(game) => &game.standing,
        outcome::Game::Dominoes(game) => &game.standing,
        _ => return None,
    };
    standing.as_ref()?.hand.try_into().ok()
}
