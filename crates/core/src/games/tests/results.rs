//! The results that a game lists, against its play.

use std::collections::BTreeSet;

use crate::{
    fair::{BetTag, Digest, Keys, Seed},
    games::{Bet, BetNo, Dealer, Ruleset, Seat},
    money::{Amount, Currency},
};

#[test]
fn no_round_returns_more_than_a_listed_result_and_no_bet_is_listed_above_its_best_case() {
    let mut listing = Vec::new();
    for ruleset in Ruleset::built_in().iter().filter(|ruleset| ruleset.game().results() > 0) {
        let (game, stake) = (ruleset.game(), Amount(3 * 5 * 7 * 8 * 9 * 11 * 13 * 17 * 19));
        let bets = Vec::from_iter(game.spots().into_iter().map(|spot| Bet {
            seat: Seat(0),
            spot,
            stake,
            currency: Currency::gel(),
        }));
        let listed = Vec::from_iter(bets.iter().map(|bet| game.returns(bet)));
        for (bet, returns) in bets.iter().zip(&listed) {
            assert_eq!(
                *returns.iter().max().unwrap(),
                stake + game.exposure(bet).unwrap().1,
                "{} {}",
                ruleset.id(),
                bet.spot
            );
        }
        let results = BTreeSet::from_iter(
            (0..game.results()).map(|at| Vec::from_iter(listed.iter().map(|returns| returns[at]))),
        );
        for round in 0..300 {
            let seed = Seed::from(Digest::of(format!("{} {round}", ruleset.id())).0);
            let keys = Keys { seed, commitment: Digest([0; 32]), cuts: vec![], openings: vec![] };
            let dealer = Dealer::fair(keys, vec![BetTag::new("house", "1/1"); bets.len()]);
            let play = game
                .clone()
                .start(&Vec::from_iter(&bets), game.shoe().map(|rule| rule.full()), dealer)
                .unwrap();
            let paid = Vec::from_iter((0..bets.len()).map(|bet| play.payout(BetNo(bet)).unwrap().returned));
            let covers = |result: &Vec<Amount>| result.iter().zip(&paid).all(|(listed, paid)| listed >= paid);
            let has_multipliers = ["roulette-quantum", "sic-bo-multiplier"].contains(&ruleset.id());
            assert!(
                if has_multipliers { results.iter().any(covers) } else { results.contains(&paid) },
                "{} {round}",
                ruleset.id()
            );
        }
        listing.push(ruleset.game_name());
    }
    listing.dedup();
    assert_eq!(listing, ["roulette", "sic-bo", "baccarat", "dragon-tiger"]);
}
