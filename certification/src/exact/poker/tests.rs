use cutcard::{
    cards::{Card, CardSet, HandRank, PokerRank},
    fair::Key,
    games::{
        Rules, Ruleset,
        poker::{Deal, Showdown},
    },
    money::Amount,
};

use super::{BestPlay, Shapes, Solver};
use crate::exact::{
    Analyser, ratio,
    tests::{
        assert_reference_figures, assert_shown_returns, assert_simulation_agrees, edited, fraction, subject,
    },
};

/// Whether a raise beats a fold, found by dealing every hidden card and asking the rules.
fn raise_pays<V: Solver<Rank = PokerRank>>(rules: &V, face_up: &Deal) -> bool {
    let [player, dealer, board] = [&face_up.player, &face_up.dealer, &face_up.board]
        .map(|cards| cards.iter().copied().collect::<CardSet>());
    let (ante, seen, mut returned, mut price) =
        (Amount(1), player | dealer | board, Amount::ZERO, Amount::ZERO);
    seen.each_apart(V::LAYOUT.board - board.count(), |later| {
        let ours = PokerRank::of(player | board | later);
        (seen | later).each_apart(V::LAYOUT.hand - dealer.count(), |hidden| {
            let showdown =
                Showdown::of(ours, PokerRank::of(dealer | hidden | board | later), rules.qualifying());
            returned += rules.pay_ante(ante, ours.class(), showdown).returned;
            price += ante * rules.raise();
        });
    });
    returned > price
}

/// Checks the strategy against dealing it out, on `rounds` random deals of which `wanted` holds.
fn assert_best_play<V: Solver<Rank = PokerRank>>(
    analyser: &BestPlay<V>,
    rounds: usize,
    wanted: fn(&Deal) -> bool,
) {
    let mut stream = Key::from([5; 32]).stream();
    let deals = std::iter::repeat_with(|| {
        let mut deck = [1; 52];
        Deal::new(V::LAYOUT, || Card::at(stream.take(&mut deck))).face_up(V::LAYOUT)
    });
    let mut choices = [0, 0];
    for face_up in deals.filter(wanted).take(rounds) {
        let raises = analyser.raises(&face_up);
        assert_eq!(raises, raise_pays(analyser.game().variant(), &face_up), "{face_up:?}");
        choices[usize::from(raises)] += 1;
    }
    assert!(choices[0] > 0 && choices[1] > 0);
}

#[test]
fn the_shapes_are_as_many_as_published_and_stand_for_every_hand_once() {
    for (size, classes, hands) in [(2, 169, 1_326), (3, 1_755, 22_100), (5, 134_459, 2_598_960)] {
        let shapes = Shapes::of(size);
        assert_eq!(
            (shapes.all().len(), shapes.all().iter().map(|shape| shape.copies).sum()),
            (classes, hands)
        );
    }
    let shapes = Shapes::of(3);
    let mut found = vec![0; shapes.all().len()];
    CardSet::EMPTY.each_apart(3, |cards| found[shapes.find(cards).0] += 1);
    assert!(shapes.all().iter().map(|shape| shape.copies).eq(found));
}

#[test]
fn brag_agrees_with_the_reference_figures_and_with_simulation() {
    let brag = subject("three-card-brag");
    assert_eq!(format!("{:.4}", 100.0 * brag.exact("ante").unwrap().rtp().value), "96.6451");
    assert_reference_figures(&brag, |_| true);
    assert_simulation_agrees(&brag, &[], 100_000);
    // The published rule for three-card poker, whose plain hands pay alike: play Q-6-4 or better.
    let chart = brag.analyser.charts().remove(0);
    assert_eq!(chart.rows.last().unwrap()[3..], ["Q-6-4", "Q-6-3"]);
}

#[test]
fn the_side_bets_of_stud_and_holdem_agree_with_the_reference_figures() {
    assert_reference_figures(&subject("casino-stud"), |spot| spot != "ante");
    assert_reference_figures(&subject("casino-holdem"), |spot| spot != "ante");
}

#[test]
fn a_poker_figure_follows_its_ruleset() {
    // One more on each of the 52 prials, which are always played, and on the 1,096 flushes a half less.
    let brag = subject("three-card-brag");
    let edited =
        edited("three-card-brag", &[("prial = 5", "prial = 6"), ("\nflush = 4", "\nflush = \"7:2\"")]);
    assert_eq!(fraction(&edited, "ante") - fraction(&brag, "ante"), ratio(52, 22_100));
    assert_eq!(fraction(&brag, "pair-plus") - fraction(&edited, "pair-plus"), ratio(548, 22_100));
}

#[test]
#[ignore = "counts every deal of Casino Stud, twice"]
fn stud_agrees_with_the_reference_figures_with_simulation_and_with_dealing_it_out() {
    let stud = subject("casino-stud");
    assert_eq!(format!("{:.4}", 100.0 * stud.exact("ante").unwrap().rtp().value), "96.2963");
    assert_reference_figures(&stud, |_| true);
    assert_shown_returns(&stud, |_| true);
    assert_simulation_agrees(&stud, &[], 300_000);

    let ruleset = Ruleset::named("casino-stud").unwrap();
    let Rules::CasinoStud(game) = ruleset.rules().clone() else { panic!("another game") };
    // Only with an ace and a king is the choice close.
    assert_best_play(&BestPlay::new(&ruleset, game).unwrap(), 100, |face_up| {
        ["A", "K"].iter().all(|rank| face_up.player.iter().any(|card| card.rank().to_string() == *rank))
    });
}

#[test]
#[ignore = "counts every deal of Casino Hold'em, twice"]
fn holdem_agrees_with_the_reference_figures_with_simulation_and_with_dealing_it_out() {
    let holdem = subject("casino-holdem");
    assert_eq!(format!("{:.4}", 100.0 * holdem.exact("ante").unwrap().rtp().value), "97.8424");
    assert_reference_figures(&holdem, |_| true);
    assert_shown_returns(&holdem, |_| true);
    for spot in ["ante", "bonus"] {
        let full = holdem.in_full(spot).unwrap();
        assert!(
            matches!(&full.asides[..], [(_, under_the_other)] if under_the_other.value < full.rtp().value),
            "{spot}"
        );
    }
    assert_simulation_agrees(&holdem, &[], 300_000);

    // Under other numbers, so that the strategy is seen to follow them.
    let text = holdem.ruleset.text().replace("raise = 2", "raise = 3").replace("4c 4d 5h", "9c 9d 4h");
    let ruleset: Ruleset = text.parse().unwrap();
    let Rules::CasinoHoldem(game) = ruleset.rules().clone() else { panic!("another game") };
    assert_best_play(&BestPlay::new(&ruleset, game).unwrap(), 30, |_| true);
}
