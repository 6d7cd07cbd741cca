use serde_json::{Value, json};

use crate::{
    cards::Card,
    games::{
        BadRuleset, Dealer, Ruleset,
        testing::{refusal_of_edit, ruleset},
    },
    testing::{strings, vector_keys, vectors},
};

fn with(id: &str, options: &[(&str, &str)]) -> Result<Ruleset, BadRuleset> {
    ruleset(id).with_options(&options.iter().map(|&(name, value)| (name.into(), value.into())).collect())
}

/// What `rules` draws with the keys of the known-answer round of `game`, and that round's own draws.
fn drawn_like(rules: &Ruleset, game: &str) -> (Value, Vec<String>) {
    let all = vectors();
    let round = all["rounds"].as_array().unwrap().iter().find(|round| round["game"] == game).unwrap();
    let play = rules.game().clone().start(&[], None, Dealer::fair(vector_keys(round), vec![])).unwrap();
    (play.view(None).to_json()["draw"].take(), strings(&round["draws"]))
}

#[test]
fn dice_and_balls_are_those_of_the_known_answers_that_draw_alike() {
    let numbers = |draws: Vec<String>| json!(draws.iter().map(|n| n.parse().unwrap()).collect::<Vec<u32>>());
    let (outcome, known) = drawn_like(&with("draw-dice", &[("dice", "3")]).unwrap(), "sic-bo");
    assert_eq!(outcome["dice"], numbers(known));
    let (outcome, known) = drawn_like(&ruleset("draw-balls"), "big-draw");
    assert_eq!(outcome["balls"], numbers(known));
}

#[test]
fn a_shuffle_starts_as_a_full_shoe_deals_and_holds_every_card() {
    let rules = with("draw-shoe", &[("decks", "4")]).unwrap();
    assert_eq!(rules.read_shoe("-"), Ok(None));
    let (outcome, known) = drawn_like(&rules, "baccarat");
    let shuffled = strings(&outcome["cards"]);
    assert_eq!(shuffled[..known.len()], known);
    let mut cards: Vec<Card> = shuffled.iter().map(|card| card.parse().unwrap()).collect();
    cards.sort();
    assert_eq!(cards, Card::all().flat_map(|card| [card; 4]).collect::<Vec<_>>());
}

#[test]
fn bets_and_impossible_draws_are_refused_with_their_cause() {
    assert!(ruleset("draw-dice").game().spot("red").unwrap_err().0.contains("takes no bets"));
    assert!(refusal_of_edit("draw-dice", "faces = 6", "faces = 6\ndecks = 1").contains("`decks`"));
    assert!(refusal_of_edit("draw-dice", "engine = 1", "engine = 1\ncolour = 1").contains("colour"));
    for (id, name, value, cause) in [
        ("draw-dice", "dice", "0", "`options.dice` must be 1 to 1000"),
        ("draw-dice", "faces", "1", "`options.faces` must be 2 to 10000"),
        ("draw-shoe", "decks", "257", "`options.decks` must be 1 to 8"),
        ("draw-balls", "drawn", "61", "`options.drawn` must be 1 to 60"),
        ("draw-balls", "decks", "1", "has no option"),
    ] {
        let refusal = with(id, &[(name, value)]).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{name}: {refusal}");
    }
}
