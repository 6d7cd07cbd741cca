//! Random legal play of every ruleset, with refused actions in between.

use std::collections::BTreeMap;

use super::sitting::{Case, Setup, Sight, Sitting, Whim, largest_stake};
use crate::{
    fair::Purpose,
    games::{Bet, Ruleset, Seat, Seating},
    money::{Amount, Currency},
};

/// `ruleset` with each of its yes-or-no options chosen at random.
fn with_random_options(ruleset: &Ruleset, whim: &mut Whim) -> Ruleset {
    let switches = ruleset.options().iter().filter(|(_, value)| value.parse::<bool>().is_ok());
    let choices: BTreeMap<_, _> =
        switches.map(|(name, _)| (name.clone(), whim.one_in(2).to_string())).collect();
    ruleset.with_options(&choices).unwrap_or_else(|_| ruleset.clone())
}

fn sights(setup: &Setup, sitting: &Sitting) -> Vec<Sight> {
    setup.viewers().into_iter().map(|viewer| sitting.sight(viewer, &[])).collect()
}

/// Tries an action that was legal at some other time on some seat, and sees that it is refused unless offered.
fn try_out_of_place(setup: &Setup, sitting: &mut Sitting, whim: &mut Whim, known: &[String]) {
    let (Some(seat), action) = (*whim.among(&setup.viewers()), whim.among(known)) else { return };
    let is_offered = sitting.play.legal(seat).iter().any(|(offered, _)| offered == action);
    // A match may list only one of several ways to write a move.
    let is_on_turn_in_a_match = setup.game.seating() == Seating::Match && sitting.play.turn().waits_for(seat);
    if is_offered || (is_on_turn_in_a_match && sitting.play.check(seat, action).is_ok()) {
        return;
    }
    assert!(sitting.play.act(seat, action).is_err(), "{action} was not offered to {seat:?}");
}

/// Plays a round with refused actions in between, and returns what everyone saw before each move and last.
fn play(setup: &Setup, known: &mut Vec<String>) -> (Sitting, Vec<Vec<Sight>>) {
    let (mut sitting, whim) = (setup.start(), &mut Whim::new(&setup.seed));
    let mut seen = vec![sights(setup, &sitting)];
    while let Some(next @ (seat, _)) = &sitting.choose(whim) {
        let (action, price) = whim.among(&sitting.play.legal(*seat)).clone();
        assert_eq!(setup.game.action(&action).unwrap().text, action, "an action reads as it is written");
        assert_eq!(sitting.play.check(*seat, &action).map(|price| price.amount()), Ok(price), "{action}");
        known.push(action);
        try_out_of_place(setup, &mut sitting, whim, known);

        let turn = sitting.play.turn().number();
        let taken = sitting.make(next);
        assert_eq!(setup.game.action(&taken).unwrap().text, taken);
        let now = sights(setup, &sitting);
        if setup.game.seating() == Seating::Open && sitting.play.turn().number() == turn {
            for ((viewer, before), now) in setup.viewers().iter().zip(seen.last().unwrap()).zip(&now) {
                assert!(*viewer == Some(*seat) || before == now, "{viewer:?} saw {seat:?} decide");
            }
        }
        seen.push(now);
        assert!(seen.len() < 20_000, "a round ends");
    }
    try_out_of_place(setup, &mut sitting, whim, known);
    (sitting, seen)
}

/// The same moves, without the refused ones, show the same at every step.
fn check_the_replay(setup: &Setup, played: &Sitting, seen: &[Vec<Sight>]) {
    let mut replay = setup.start();
    for (next, seen) in played.moves.iter().zip(seen) {
        assert_eq!(&sights(setup, &replay), seen, "before move {}", replay.moves.len() + 1);
        replay.make(next);
    }
    assert_eq!(sights(setup, &replay), sights(setup, played));
    assert_eq!((replay.play.settled(), replay.play.shoe()), (played.play.settled(), played.play.shoe()));
}

/// Each player of an open table has the same round when alone, and the shared draws need no player at all.
fn check_each_player_alone(setup: &Setup, played: &Sitting) {
    for viewer in setup.viewers() {
        let own = setup.bets.iter().zip(&setup.tags).filter(|(bet, _)| Some(bet.seat) == viewer);
        let (bets, tags) = own.map(|(bet, &tag)| (Bet { seat: Seat(0), ..bet.clone() }, tag)).unzip();
        let mut alone = Setup { bets, tags, ..setup.clone() }.start();
        for (_, action) in played.moves.iter().filter(|(seat, _)| Some(*seat) == viewer) {
            alone.make(&(Seat(0), action.clone()));
        }
        assert_eq!(alone.sight(viewer.map(|_| Seat(0)), &[]), played.sight(viewer, &[]), "{viewer:?} alone");
        assert_eq!(alone.play.dealer().drawn(Purpose::Draw), played.play.dealer().drawn(Purpose::Draw));
    }
}

#[test]
fn random_rounds_settle_every_bet_once_and_replay_alike() {
    let currency = Currency::gel();
    let stakes = [Amount(1), Amount(25), Amount(100), Amount(333), Amount(5000), largest_stake(currency)];
    for built_in in Ruleset::built_in() {
        let mut known = vec!["shuffle-again".to_owned()];
        for table in 0..4 {
            let ruleset =
                with_random_options(built_in, &mut Whim::new(&format!("{} {table}", built_in.id())));
            let game = ruleset.game();
            let mut shoe = game.shoe().map(|rule| rule.full());
            for round in 0..if game.seating() == Seating::Match { 2 } else { 50 } {
                let case = Case(format!("{} table {table} round {round}", ruleset.id()));
                let setup = Setup { shoe, ..Setup::random(game, &case.0, currency, &stakes) };
                let (played, seen) = play(&setup, &mut known);
                played.check_the_books();
                check_the_replay(&setup, &played, &seen);
                if game.seating() == Seating::Open {
                    check_each_player_alone(&setup, &played);
                }
                shoe = game.shoe().map(|rule| rule.after(played.play.shoe()));
            }
        }
    }
}

#[test]
fn every_spot_reads_as_it_is_written_and_nonsense_is_refused() {
    for ruleset in Ruleset::built_in() {
        let (game, spots) = (ruleset.game(), ruleset.spots());
        for (at, spot) in spots.iter().enumerate() {
            assert_eq!(&game.spot(spot).unwrap().text, spot, "{}", ruleset.id());
            assert!(!spots[..at].contains(spot), "{} lists {spot} twice", ruleset.id());
            for damaged in [format!("{spot}:"), format!("{spot}99999999999999999999"), format!("é{spot}")] {
                assert!(game.spot(&damaged).is_err(), "{} takes {damaged}", ruleset.id());
            }
        }
        for nonsense in ["", " ", ":", "::", "-", "é:é", "\0"] {
            assert!(game.spot(nonsense).is_err() && game.action(nonsense).is_err(), "{}", ruleset.id());
        }
    }
}
