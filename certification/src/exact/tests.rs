//! The exact figures against outside ones, and the helpers that every analyser's tests share.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use cutcard::games::{Ruleset, Seating};
use indicatif::ProgressBar;

use super::{Basis, Ratio, ratio};
use crate::{
    players::ShoeUse,
    sheet::{Options, RISK, Sheet},
    simulation::{Part, Plan},
    status::Judgement,
    subject::Subject,
};

/// The built-in ruleset `id`.
pub(crate) fn subject(id: &str) -> Subject {
    edited(id, &[])
}

/// The built-in ruleset `id`, with each first text replaced by the second.
pub(crate) fn edited(id: &str, edits: &[(&str, &str)]) -> Subject {
    let text = edits.iter().fold(Ruleset::named(id).unwrap().text().to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{id} has no {from:?}");
        text.replacen(from, to, 1)
    });
    Subject::of(&text.parse().unwrap()).unwrap()
}

/// The exact return of `spot`.
pub(crate) fn fraction(subject: &Subject, spot: &str) -> Ratio {
    subject.exact(spot).unwrap().rtp().exact.unwrap()
}

/// The rows of a table of outside figures, or none where it is absent.
fn outside(path: &str) -> Vec<HashMap<String, String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path);
    let Ok(mut table) = csv::Reader::from_path(&path) else {
        eprintln!("skipped: {} is absent", path.display());
        return Vec::new();
    };
    table.deserialize().map(Result::unwrap).collect()
}

/// Checks every figure that the reference table gives for the spots of `subject` that pass `wanted`.
pub(crate) fn assert_reference_figures(subject: &Subject, wanted: impl Fn(&str) -> bool) {
    let id = subject.ruleset.id();
    let rows = [outside("rules/rtp.csv"), outside("rules/floor-rtp.csv")].concat();
    for row in rows.iter().filter(|row| row["ruleset"] == id && wanted(&row["spot"])) {
        let spot = &row["spot"];
        assert!(subject.spots(&[]).unwrap().contains(spot), "{id} does not show {spot}");
        let exact = subject.exact(spot).unwrap();
        for (column, ours, allowed) in [
            ("rtp", Some(exact.rtp().value), 1e-9),
            ("sd", exact.sd, 1e-7),
            ("hit_rate", exact.hit_rate, 1e-9),
            ("rtp_per_total_staked", Some(exact.per(Basis::TotalStaked).value), 1e-9),
        ] {
            if let Some(theirs) = row.get(column).and_then(|figure| figure.parse::<f64>().ok()) {
                assert!(
                    ours.is_some_and(|ours| (ours - theirs).abs() < allowed),
                    "{id} {spot} {column}: {ours:?}"
                );
            }
        }
        if !row["fraction"].is_empty() {
            assert_eq!(exact.rtp().fraction().as_ref(), Some(&row["fraction"]), "{id} {spot}");
        }
    }
}

/// Checks that the returns which the service shows are ours, for the spots of `subject` that pass `wanted`.
pub(crate) fn assert_shown_returns(subject: &Subject, wanted: impl Fn(&str) -> bool) {
    let (id, shown) = (subject.ruleset.id(), subject.ruleset.certified_returns());
    let spots = BTreeSet::from_iter([subject.ruleset.spots(), subject.spots(&[]).unwrap()].concat());
    assert!(shown.keys().eq(&spots), "the spots of {id} in returns.toml");
    for spot in spots.iter().filter(|spot| wanted(spot)) {
        let ours = format!("{:.4}", 100.0 * subject.exact(spot).unwrap().rtp().value);
        assert_eq!(shown[spot], ours, "{id} {spot} in returns.toml");
    }
}

/// The antes of the two larger pokers are slow, and are held to theirs where they are worked out.
#[test]
fn the_service_shows_our_returns_for_every_game_against_the_house() {
    for ruleset in Ruleset::built_in() {
        if ruleset.spots().is_empty() || ruleset.seating() == Seating::Match {
            assert!(ruleset.certified_returns().is_empty());
            continue;
        }
        let is_slow = ["casino-stud", "casino-holdem"].contains(&ruleset.id());
        assert_shown_returns(&subject(ruleset.id()), |spot| !is_slow || spot != "ante");
    }
}

/// Checks that `rounds` through the served steps agree with the exact figures of `spots` (all, if empty).
pub(crate) fn assert_simulation_agrees(subject: &Subject, spots: &[&str], rounds: u64) {
    let spots = subject.spots(&spots.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap();
    let mut sheet = Sheet::new(subject, &spots, &Options::default()).unwrap();
    let plan = Plan { rounds, seed: "test".into(), shoe: ShoeUse::Fresh, spots };
    sheet
        .add(subject, &plan, &plan.run(subject, Part::WHOLE, &ProgressBar::hidden()).unwrap(), RISK)
        .unwrap();
    let findings: Vec<Judgement> = sheet.bets.iter().map(|bet| bet.simulations[0].verdict).collect();
    assert!(
        findings.contains(&Judgement::Pass) && !findings.contains(&Judgement::Fail),
        "{}",
        crate::sheet::text(&sheet, true)
    );
}

#[test]
fn the_small_games_agree_with_the_reference_figures_and_with_simulation() {
    for id in [
        "roulette-european",
        "roulette-american",
        "roulette-spread",
        "roulette-quantum",
        "sic-bo",
        "sic-bo-multiplier",
        "baccarat",
        "dragon-tiger",
        "roulette-french",
        "baccarat-grand",
        "baccarat-no-commission",
        "dragon-tiger-grand",
    ] {
        let subject = subject(id);
        assert_reference_figures(&subject, |_| true);
        assert_simulation_agrees(&subject, &[], 50_000);
    }
}

#[test]
fn a_figure_follows_its_ruleset() {
    for (id, from, to, spot, expected) in [
        ("roulette-european", "straight = 35", "straight = 37", "straight:0", ratio(38, 37)),
        ("roulette-european", "split = 17", "split = \"50:3\"", "split:20-17", ratio(2 * 53, 3 * 37)),
        ("roulette-european", "single-zero", "double-zero", "red", ratio(18, 19)),
        // Three of the other 51 cards tie, and a tie returns 11.
        (
            "dragon-tiger",
            "decks = 8\nrefill_below = 208",
            "decks = 1\nrefill_below = 20",
            "tie",
            ratio(3 * 11, 51),
        ),
    ] {
        assert_eq!(fraction(&edited(id, &[(from, to)]), spot), expected, "{to}");
    }
}

#[test]
fn a_perfect_pair_returns_less_from_four_decks() {
    let four = edited("baccarat-grand", &[("decks = 8", "decks = 4"), ("= 208", "= 52")]);
    assert_eq!(format!("{:.4}", four.exact("perfect-pair").unwrap().rtp().value), "0.7481");
}

/// A counter's formulas are made for any shoe, so they must give the exact figures of another number of decks.
#[test]
fn a_counter_values_a_whole_smaller_shoe_at_its_exact_return() {
    let baccarat = ["player-pair", "either-pair", "perfect-pair", "banker-bonus"].map(String::from);
    for id in ["baccarat-grand", "dragon-tiger-grand", "blackjack-behind"] {
        let mut edits = vec![("decks = 8", "decks = 2"), ("refill_below = 208", "refill_below = 100")];
        edits.extend((id == "blackjack-behind").then_some(("seats = 7", "seats = 1\nsurrender = \"late\"")));
        let (large, small) = (edited(id, &edits[2..]), edited(id, &edits));
        for spot in &large.spots(if id == "baccarat-grand" { &baccarat } else { &[] }).unwrap() {
            let appraiser = large.analyser.appraiser(spot, large.stake).unwrap().unwrap();
            let ours = appraiser.slow_rtp.as_ref().unwrap_or(&appraiser.rtp)(&[2; 52]);
            assert!((ours - small.exact(spot).unwrap().rtp().value).abs() < 1e-10, "{id} {spot}: {ours}");
        }
    }
}

/// Checks an exact hit rate against `rounds` of the served game.
pub(crate) fn assert_hit_rate_of_play(subject: &Subject, spot: &str, rounds: u64) {
    let plan = Plan { rounds, seed: "hits".into(), shoe: ShoeUse::Fresh, spots: vec![spot.into()] };
    let (exact, tallies) =
        (subject.in_full(spot).unwrap(), plan.run(subject, Part::WHOLE, &ProgressBar::hidden()).unwrap());
    let run = crate::simulation::judge(subject, &plan, (spot, &exact), &tallies[spot], RISK).unwrap();
    let ours = exact.hit_rate.unwrap();
    assert!(
        (ours - run.hit_rate).abs() < 2.0 * run.hit_rate_margin_95,
        "{spot}: {ours} against {}",
        run.hit_rate
    );
}

#[test]
fn eight_deck_baccarat_has_the_published_counts() {
    let rows = outside("reference/cards/baccarat-8-decks.csv");
    let subject = edited("baccarat", &[("decks = 4", "decks = 8")]);
    for row in rows {
        let exact = subject.exact(&row["bet"]).unwrap();
        let wins = ratio(row["winning_sequences"].parse::<u64>().unwrap(), 4_998_398_275_503_360_u64);
        assert_eq!(exact.lines[0].chance.exact, Some(wins));
        assert_eq!(format!("{:.4}", 100.0 - 100.0 * exact.rtp().value), row["house_edge_percent"]);
    }
}

#[test]
fn a_spot_that_is_not_shown_is_like_one_that_is() {
    for id in ["roulette-american", "roulette-quantum", "sic-bo"] {
        let subject = subject(id);
        let figures = |spot: &String| (fraction(&subject, spot), subject.exact(spot).unwrap().hit_rate);
        let shown: Vec<_> = subject.spots(&[]).unwrap().iter().map(figures).collect();
        for spot in subject.ruleset.spots() {
            assert!(shown.contains(&figures(&spot)), "{id} {spot}");
        }
    }
}

#[test]
fn rounding_is_measured_at_the_stake_itself() {
    let (subject, currency) = (subject("dragon-tiger"), cutcard::money::Currency::gel());
    let stake = super::Stake { amount: currency.parse("0.25").unwrap(), currency };
    // A tie, 31 rounds in 415, returns 0.12 for 0.125.
    let cost = 31.0 / 415.0 * 0.005 / 0.25;
    let rounded = subject.analyser.rounded("dragon", stake).unwrap().unwrap();
    assert!((799.0 / 830.0 - cost - rounded).abs() < 1e-15);
}
