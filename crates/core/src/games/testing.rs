//! What the tests of every game share.

use super::{AnyPlay, Bet, BetNo, Dealer, Ruleset, Seat};
use crate::{
    fair::{BetTag, Keys, Purpose},
    money::Currency,
    testing::{strings, vector_keys, vectors},
};

/// The built-in ruleset `id`.
pub(crate) fn ruleset(id: &str) -> Ruleset {
    Ruleset::named(id).unwrap()
}

/// Why the built-in ruleset `id` is refused once `from` is replaced by `to`.
pub(crate) fn refusal_of_edit(id: &str, from: &str, to: &str) -> String {
    let text = ruleset(id).text().to_owned();
    assert!(text.contains(from), "{id} has no {from:?}");
    text.replacen(from, to, 1).parse::<Ruleset>().unwrap_err().to_string()
}

/// Reads bets in GEL, written as `red=1 2@main=5`: a seat (0 if left out), a spot and a stake.
pub(crate) fn bets(text: &str) -> Vec<Bet<String>> {
    let currency = Currency::gel();
    let read = |bet: &str| {
        let (seat, bet) = bet.split_once('@').unwrap_or(("0", bet));
        let (spot, stake) = bet.split_once('=').unwrap();
        Bet {
            seat: Seat(seat.parse().unwrap()),
            spot: spot.into(),
            stake: currency.parse(stake).unwrap(),
            currency,
        }
    };
    text.split_whitespace().map(read).collect()
}

/// Draws a round of `wagers` (see [`bets`]) from a full shoe and the given `draws`.
pub(crate) fn deal(ruleset: &Ruleset, wagers: &str, draws: &str) -> Box<dyn AnyPlay> {
    let (game, bets) = (ruleset.game().clone(), bets(wagers));
    let shoe = game.shoe().map(|rule| rule.full());
    let play =
        game.start(&bets.iter().collect::<Vec<_>>(), shoe, Dealer::scripted(draws).recording()).unwrap();
    play.dealer().check().unwrap();
    play
}

/// What each bet of a finished round returned, in GEL and in the order placed.
pub(crate) fn returns(play: &dyn AnyPlay) -> Vec<String> {
    assert!(play.turn().is_over());
    play.dealer().check().unwrap();
    (0..play.settled().len())
        .map(|bet| Currency::gel().format(play.payout(BetNo(bet)).unwrap().returned))
        .collect()
}

/// Draws a round of `wagers` from the server seed `seed`, with a commitment of zeros and no cuts. The bets
/// are those of operator `local` with these `ids`.
pub(crate) fn deal_fairly(ruleset: &Ruleset, wagers: &str, ids: &[&str], seed: u32) -> Box<dyn AnyPlay> {
    let (seed, commitment) = (format!("{seed:064x}").parse().unwrap(), "0".repeat(64).parse().unwrap());
    let keys = Keys { seed, commitment, cuts: Vec::new(), openings: Vec::new() };
    let dealer = Dealer::fair(keys, ids.iter().map(|id| BetTag::new("local", id)).collect()).recording();
    ruleset.game().clone().start(&bets(wagers).iter().collect::<Vec<_>>(), None, dealer).unwrap()
}

/// Checks the shared draws of every known-answer round of the ruleset `id`.
pub(crate) fn assert_known_draws(id: &str) {
    let (all, ruleset) = (vectors(), ruleset(id));
    let rounds: Vec<_> =
        all["rounds"].as_array().unwrap().iter().filter(|round| round["game"] == id).collect();
    assert!(!rounds.is_empty(), "no known answer for {id}");
    for round in rounds {
        let shoe = ruleset.read_shoe(round["shoe"].as_str().unwrap()).unwrap();
        let dealer = Dealer::fair(vector_keys(round), vec![]).recording();
        let play = ruleset.game().clone().start(&[], shoe, dealer).unwrap();
        assert_eq!(play.dealer().drawn(Purpose::Draw), strings(&round["draws"]), "{id}");
    }
}
