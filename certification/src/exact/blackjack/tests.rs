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
