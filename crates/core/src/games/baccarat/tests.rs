use super::{Coup, Spot};
use crate::{
    cards::{Card, Rank, Suit},
    games::{
        Rules,
        testing::{assert_known_draws, deal, refusal_of_edit, returns, ruleset},
    },
    money::Amount,
};

/// Visits every coup that starts with `dealt`, by rank, with the number of six-card sequences that give it.
fn each_coup(dealt: &mut Vec<Card>, left: &mut [u128; 13], ways: u128, visit: &mut impl FnMut(&Coup, u128)) {
    let mut asked = 0;
    let coup = Coup::deal(|_| {
        asked += 1;
        dealt.get(asked - 1).copied().unwrap_or(Card::at(0))
    });
    if asked == dealt.len() {
        let rest: u128 = left.iter().sum();
        return visit(&coup, (0..6 - asked as u128).fold(ways, |ways, taken| ways * (rest - taken)));
    }
    for rank in Rank::ALL {
        let count = left[rank as usize];
        dealt.push(Card::new(rank, Suit::Clubs));
        left[rank as usize] -= 1;
        each_coup(dealt, left, ways * count, visit);
        left[rank as usize] += 1;
        dealt.pop();
    }
}

#[test]
fn eight_decks_give_the_published_number_of_winning_sequences() {
    let mut wins = [0; 3];
    each_coup(&mut vec![], &mut [32; 13], 1, &mut |coup, ways| wins[coup.winner() as usize] += ways);
    assert_eq!(wins, [2_230_518_282_592_256, 2_292_252_566_437_888, 475_627_426_473_216]);
}

#[test]
fn every_spot_has_its_exact_return_over_every_coup() {
    let Rules::Baccarat(game) = ruleset("baccarat").rules().clone() else { panic!("baccarat is baccarat") };
    let (mut staked, mut returned) = (0, [0; 5]);
    each_coup(&mut vec![], &mut [16; 13], 1, &mut |coup, ways| {
        staked += 100 * ways;
        for spot in Spot::ALL.into_iter().take(5).map(|(spot, _)| spot) {
            returned[spot as usize] += game.pay(spot, Amount(100), coup).returned.0 * ways;
        }
    });
    for (spot, numerator, denominator) in [
        (Spot::Player, 193_651_798_043, 196_087_424_715),
        (Spot::Banker, 25_307_632_639, 25_576_620_615),
        (Spot::Tie, 55_825_015_601, 65_362_474_905),
        (Spot::PlayerPair, 20, 23),
        (Spot::BankerPair, 20, 23),
    ] {
        assert_eq!(returned[spot as usize] * denominator, staked * numerator, "{spot}");
    }
}

#[test]
fn coups_are_dealt_and_paid_by_the_rules() {
    let wagers = "player=1 banker=0.25 tie=1 player-pair=1 banker-pair=1";
    for (case, draws, expected) in [
        ("a banker's natural, rounded down", "2c 9h 3c Ks", ["0.00", "0.48", "0.00", "0.00", "0.00"]),
        ("a tie of pairs", "4c 9h 4d 9s", ["1.00", "0.25", "9.00", "12.00", "12.00"]),
        ("a ten and a king are no pair", "Tc 3h Kd 3s 8c", ["2.00", "0.00", "0.00", "0.00", "12.00"]),
        ("the banker's 3 stands on an 8", "Ac Ah Ad 2s 8c", ["0.00", "0.48", "0.00", "12.00", "0.00"]),
        ("the banker's 5 draws against a stand", "6c 2h Kd 3s 2c", ["0.00", "0.48", "0.00", "0.00", "0.00"]),
    ] {
        let play = deal(&ruleset("baccarat"), wagers, draws);
        assert_eq!(returns(&*play), expected, "{case}");
        assert_eq!(208 - play.shoe().left() as usize, draws.split(' ').count(), "{case}");
    }
}

#[test]
fn the_draws_are_the_known_answers() {
    assert_known_draws("baccarat");
}

#[test]
fn a_shoe_that_a_coup_could_empty_is_refused() {
    let refusal = refusal_of_edit("baccarat", "refill_below = 52", "refill_below = 5");
    assert!(refusal.contains("start with 5 cards and deal 6"), "{refusal}");
}

#[test]
fn the_side_bets_of_the_grand_table_pay_as_posted() {
    let wagers =
        "player=1 big=1 small=1 either-pair=1 perfect-pair=1 player-bonus=1 banker-bonus=1 egalite:8=1";
    for (case, draws, expected) in [
        ("equal naturals", "4c 9h 4c 9s", "1.00 0.00 2.50 6.00 26.00 1.00 1.00 81.00"),
        ("a natural that wins", "2c 9h 3c Ks", "0.00 0.00 2.50 0.00 0.00 0.00 2.00 0.00"),
        ("a drawn win by 9", "Tc Kh Kd Qs 9c Jd", "2.00 1.54 0.00 0.00 0.00 31.00 0.00 0.00"),
        ("a win by 3", "7c 2h Kd 2s Tc", "2.00 1.54 0.00 6.00 0.00 0.00 0.00 0.00"),
    ] {
        assert_eq!(returns(&*deal(&ruleset("baccarat-grand"), wagers, draws)).join(" "), expected, "{case}");
    }
    let six = deal(&ruleset("baccarat-no-commission"), "banker=0.25 super-6=0.25", "2c 6h 3c Ks Td");
    assert_eq!(returns(&*six), ["0.37", "4.00"]);
}
