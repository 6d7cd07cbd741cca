//! No number that an operator can write into a ruleset makes a game panic: the ruleset is refused, or it
//! plays, at the largest stakes too.

use std::sync::Arc;

use toml::Value;

use super::sitting::{Case, Setup, Whim, largest_stake};
use crate::{
    games::{AnyGame, Bet, Rules, Ruleset, Seat, ruleset::Header},
    money::{Amount, Currency, MAX_PLACES},
};

/// The edges of the integer types and of the limits on pays, in rising order.
const EDGES: [i64; 10] = [-1, 0, 1, 12, 255, 1000, 65_535, 1_000_000, u32::MAX as i64, i64::MAX];
/// The edges of a pay or an amount that is written in quotes.
const QUOTED: [&str; 3] = ["0.000001", "999999.999999", "999999999999.99"];

/// A ruleset taken apart, since reading its text anew for each change would take most of the time.
#[derive(Clone)]
struct Draft {
    header: Arc<Header>,
    body: Value,
}

impl Draft {
    fn of(ruleset: &Ruleset) -> Self {
        let mut body: toml::Table = toml::from_str(ruleset.text()).unwrap();
        body.retain(|key, _| !["id", "name", "game", "engine"].contains(&key));
        Self { header: Arc::new(toml::from_str(ruleset.text()).unwrap()), body: body.into() }
    }

    fn numbers(&mut self) -> Vec<&mut Value> {
        let (mut numbers, mut rest) = (Vec::new(), vec![&mut self.body]);
        while let Some(value) = rest.pop() {
            match value {
                Value::Table(table) => rest.extend(table.iter_mut().map(|(_, value)| value)),
                Value::Array(values) => rest.extend(values),
                Value::Integer(_) => numbers.push(value),
                Value::String(text) if text.starts_with(|c: char| c.is_ascii_digit()) => numbers.push(value),
                _ => {}
            }
        }
        numbers
    }

    /// This draft with one of its numbers changed, and its game, unless that is refused.
    fn with(&self, number: usize, value: &Value) -> Option<(Self, Arc<dyn AnyGame>)> {
        let mut draft = self.clone();
        *draft.numbers()[number] = value.clone();
        let (_, game) = Rules::parse(&draft.header, draft.body.as_table().unwrap().clone()).ok()?;
        Some((draft, game))
    }
}

/// Plays `rounds` of `game` at the smallest and the largest stakes, in the finest currency that it takes.
fn play(game: &Arc<dyn AnyGame>, case: Case, rounds: usize) {
    let currencies = [Currency::new("GEL", Some(MAX_PLACES)).unwrap(), Currency::gel()];
    let Some(currency) = currencies.into_iter().find(|&currency| game.takes(currency)) else { return };
    let mut shoe = game.shoe().map(|rule| rule.full());
    for round in 0..rounds {
        let seed = format!("{} round {round}", case.0);
        let stakes = [largest_stake(currency), largest_stake(currency), Amount(1)];
        let setup = Setup { shoe, ..Setup::random(game, &seed, currency, &stakes) };
        let mut sitting = setup.start();
        sitting.finish(&mut Whim::new(&seed), 12);
        sitting.check_the_books();
        assert!(setup.viewers().into_iter().all(|viewer| sitting.play.view(viewer).game.is_some()));
        shoe = game.shoe().map(|rule| rule.after(sitting.play.shoe()));
    }
}

#[test]
fn each_number_at_an_extreme_is_refused_or_plays() {
    for ruleset in Ruleset::built_in() {
        let mut draft = Draft::of(ruleset);
        let (mut played, mut refused) = (0, 0);
        for number in 0..draft.numbers().len() {
            let was = draft.numbers()[number].clone();
            for value in EDGES.map(Value::from).into_iter().chain(QUOTED.map(Value::from)) {
                let case = Case(format!("{}: number {number} from the end, {was}, as {value}", ruleset.id()));
                match draft.with(number, &value) {
                    Some((_, game)) => {
                        play(&game, case, 1);
                        played += 1;
                    }
                    None => refused += 1,
                }
            }
        }
        assert!(played > 0 && refused > 0, "{}: {played} played and {refused} were refused", ruleset.id());
    }
}

/// Products overflow when several factors are large, which no change of one number shows.
#[test]
fn all_numbers_at_the_most_or_the_least_that_is_accepted_play() {
    let rising = EDGES.map(Value::from).to_vec();
    let falling = rising.iter().rev().cloned().collect::<Vec<_>>();
    let fine_first = [&[Value::from(QUOTED[1])], &falling[..]].concat();
    for ruleset in Ruleset::built_in() {
        for (name, values) in [("least", &rising), ("most", &falling), ("finest", &fine_first)] {
            let case = Case(format!("{}: every number at its {name}", ruleset.id()));
            let (mut draft, mut game) = (Draft::of(ruleset), ruleset.game().clone());
            for number in 0..draft.numbers().len() {
                if let Some(accepted) = values.iter().find_map(|value| draft.with(number, value)) {
                    (draft, game) = accepted;
                }
            }
            let currency = Currency::new("GEL", Some(MAX_PLACES)).unwrap();
            for spot in game.spots().into_iter().filter(|_| game.takes(currency)) {
                game.exposure(&Bet { seat: Seat(0), spot, stake: largest_stake(currency), currency })
                    .unwrap();
            }
            play(&game, case, 20);
        }
    }
}
