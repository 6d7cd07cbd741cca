use cutcard::{
    cards::Shoe,
    fair::Key,
    games::{BetNo, Felt, Play, Rules, Seat, blackjack::Spot},
};

use crate::exact::{
    ratio,
    tests::{assert_reference_figures, assert_simulation_agrees, edited, fraction, subject},
};
use crate::subject::Subject;

const ONE_DECK: [(&str, &str); 3] =
    [("seats = 7", "seats = 1"), ("decks = 8", "decks = 1"), ("refill_below = 208", "refill_below = 52")];

fn cell(subject: &Subject, chart: usize, row: &str, up: &str) -> String {
    let chart = &subject.analyser.charts()[chart];
    let column = chart.columns.iter().position(|column| column == up).unwrap();
    chart.rows.iter().find(|cells| cells[0] == row).unwrap()[column].clone()
}

#[test]
fn blackjack_agrees_with_the_reference_figures_and_with_simulation() {
    let subject = subject("blackjack");
    assert_reference_figures(&subject, |_| true);
    assert_simulation_agrees(&subject, &[], 100_000);

    // Without a peek under a ten, eights are not split against it and 11 is not doubled.
    for (row, up, choice) in [
        ("8,8", "9", "P"),
        ("8,8", "10", "H"),
        ("8,8", "A", "P"),
        ("hard 10-11", "10", "H"),
        ("soft 18", "3", "D"),
    ] {
        assert_eq!(cell(&subject, 0, row, up), choice, "{row} against {up}");
    }
    assert_eq!(cell(&subject, 1, "hard 16", "10"), "S*");
}

#[test]
fn every_kind_of_rule_agrees_with_simulation() {
    for (peek, soft_17, after_split) in
        [("never", true, true), ("ace-or-ten", false, true), ("ace", true, false)]
    {
        let rules = format!("dealer_hits_soft_17 = {soft_17}\ndouble_after_split = {after_split}");
        let peek = format!("peek = \"{peek}\"");
        let edits = [
            ("dealer_hits_soft_17 = false\ndouble_after_split = false", &*rules),
            ("peek = \"ace\"", &*peek),
        ];
        let subject = edited("blackjack", &[&ONE_DECK[..], &edits].concat());
        assert_simulation_agrees(&subject, &["main", "buster", "insurance"], 60_000);
    }
}

#[test]
fn the_means_alone_are_those_of_the_whole_distribution() {
    let after_split = ("double_after_split = false", "double_after_split = true");
    let late = ("peek = \"ace\"", "peek = \"ace-or-ten\"\nsurrender = \"late\"");
    for (subject, spot) in [
        (subject("blackjack"), "main"),
        (edited("blackjack", &[&ONE_DECK[..], &[after_split, late]].concat()), "main"),
        (subject("blackjack-behind"), "behind"),
    ] {
        let (means, whole) = (subject.means(spot).unwrap(), subject.exact(spot).unwrap());
        for (quick, slow) in [(means.staked, whole.staked), (means.returned, whole.returned)] {
            assert!((quick.value - slow.value).abs() < 1e-12, "{spot}: {quick:?} and {slow:?}");
        }
    }
}

#[test]
fn one_deck_has_no_perfect_pairs_and_its_own_blackjacks() {
    let subject = edited("blackjack", &ONE_DECK);
    // Of the other 51 cards one makes a coloured pair, which returns 13, and two a mixed pair, which returns 7.
    assert_eq!(fraction(&subject, "perfect-pairs"), ratio(13 + 2 * 7, 51));
    // 2 x 4 x 16 of 52 x 51 hands are blackjacks, and 2 x 3 x 15 of the dealer's 50 x 49 then tie.
    let expected = 128.0 / 2652.0 * (1.0 - 90.0 / 2450.0);
    let lines = subject.exact("main").unwrap().lines;
    let blackjack = lines.iter().find(|line| line.line.name == "blackjack").unwrap();
    assert!((blackjack.chance.value - expected).abs() < 1e-14);
}

#[test]
fn a_crowd_gets_what_a_seat_gets_from_a_full_shoe() {
    let (crowd, seat) = (subject("blackjack-unlimited"), subject("blackjack"));
    assert_eq!(crowd.exact("main").unwrap().rtp().value, seat.exact("main").unwrap().rtp().value);
    assert_simulation_agrees(&crowd, &[], 100_000);
}

#[test]
fn surrender_and_a_bet_behind_agree_with_simulation() {
    let rules = ("peek = \"ace\"", "peek = \"ace-or-ten\"\nsurrender = \"late\"");
    let subject = edited("blackjack-behind", &[rules]);
    assert_simulation_agrees(&subject, &["main", "behind"], 200_000);
    // The usual chart for several decks gives up 15 against a ten, and 16 against 9, a ten and an ace.
    let cells = ["8", "9", "10", "A"].map(|up| cell(&subject, 0, "hard 16", up));
    assert_eq!(
        (cells, cell(&subject, 0, "hard 15", "10").starts_with('R')),
        (["H", "R", "R", "R"].map(String::from), true)
    );
}

#[test]
fn the_return_on_timeouts_is_that_of_letting_the_served_game_time_out() {
    const ROUNDS: u32 = 300_000;
    for id in ["blackjack", "blackjack-behind"] {
        let subject = subject(id);
        let Rules::Blackjack(game) = subject.ruleset.rules() else { panic!("another game") };
        let (mut stream, mut returned) = (Key::from([2; 32]).stream(), 0.0);
        for _ in 0..ROUNDS {
            let mut felt = Felt::new(Shoe::full(8));
            felt.place(subject.stake.on(Spot::Main));
            let mut play = Play::start(&**game, felt, &mut stream);
            while !play.turn().is_over() {
                play.time_out(game, Seat(0), &mut stream).unwrap();
            }
            returned += subject.stake.share(play.felt().payout(BetNo(0)).unwrap());
        }
        let ours = subject.in_full("main").unwrap().on_timeouts.unwrap().value;
        assert!((ours - returned / f64::from(ROUNDS)).abs() < 4.0 / f64::from(ROUNDS).sqrt(), "{id}: {ours}");
    }
}
