//! Damages real proofs, exports, rulesets, spots and actions at random, and demands an answer and no panic.
//!
//! The damage is seeded. `CUTCARD_FUZZ=100 cargo test --lib fuzz` does a hundred times as much of it.

use std::{io::Cursor, panic::AssertUnwindSafe};

use prost::Message;
use serde_json::Value;

use super::{
    dishonest_house::{DishonestHouse, PLAYERS},
    proofs::pointers,
};
use crate::{
    api::Event,
    audit::{Draws, Export, Kept, Proof, Scenario, format::proof::ProofFile},
    fair::{Digest, Key, Keys, Stream},
    games::Ruleset,
    money::{Amount, Currency},
};

/// Values at the edges of what the parsers take.
const EDGES: [&str; 22] = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "7",
    "255",
    "256",
    "65536",
    "4294967295",
    "18446744073709551615",
    "999999999999.99",
    "0.01",
    "1e3",
    "é",
    "\0",
    ":",
    "-",
    "/",
    "\"",
    "\n",
    "[]",
];

struct Vandal(Stream);

impl Vandal {
    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    fn among<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// `bytes` with one change: a bit, a number or a run of them.
    fn damage(&mut self, bytes: &[u8]) -> Vec<u8> {
        let start = self.below(bytes.len() + 1);
        let end = bytes.len().min(start + self.below(9));
        let digit = (start..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(start);
        let digits = digit..digit + bytes[digit..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (range, new) = match self.below(5) {
            0 => (start..end, bytes[start..end].repeat(self.below(3))),
            1 => (start..end, self.among(&EDGES).as_bytes().to_vec()),
            2 => (digits, self.among(&EDGES).as_bytes().to_vec()),
            _ => {
                let end = bytes.len().min(start + 1);
                (start..end, bytes[start..end].iter().map(|byte| byte ^ 1 << self.below(8)).collect())
            }
        };
        [&bytes[..range.start], &new, &bytes[range.end..]].concat()
    }

    fn damage_text(&mut self, text: &str) -> String {
        String::from_utf8_lossy(&self.damage(text.as_bytes())).into()
    }

    /// Drops, repeats or swaps some of `items`.
    fn disorder<T: Clone>(&mut self, items: &mut Vec<T>) {
        let (a, b) = (self.below(items.len()), self.below(items.len()));
        match self.below(3) {
            0 => drop(items.remove(a)),
            1 => items.insert(a, items[b].clone()),
            _ => items.swap(a, b),
        }
    }
}

/// Runs `case` some `times` for each built-in ruleset, with a house that has played a round of it.
fn for_every_game(times: usize, case: impl Fn(&mut Vandal, &Ruleset, &mut DishonestHouse)) {
    let effort = std::env::var("CUTCARD_FUZZ").map_or(1, |effort| effort.parse().unwrap());
    for (ruleset, pass) in
        Ruleset::built_in().iter().flat_map(|ruleset| (0..effort).map(move |pass| (ruleset, pass)))
    {
        let seed = format!("{} {pass}", ruleset.id());
        let (mut vandal, mut house) =
            (Vandal(Key::from(Digest::of(&seed).0).stream()), DishonestHouse::new(&seed));
        house.open("t", ruleset);
        house.play_at_random("t");
        for time in 0..times {
            let survived =
                std::panic::catch_unwind(AssertUnwindSafe(|| case(&mut vandal, ruleset, &mut house)));
            assert!(survived.is_ok(), "case {time} of seed {seed:?}");
        }
    }
}

#[test]
fn proofs() {
    for_every_game(1, |vandal, _, house| {
        let signed = house.proof("t", 1, Some(PLAYERS[0]));
        let (text, bare) =
            (signed.to_json(), serde_json::to_value(ProofFile { log: None, ..signed.0 }).unwrap());
        let verify =
            |text: String| drop(text.parse().and_then(|proof: Proof| proof.verify(&Kept::default())));
        (0..3).for_each(|_| verify(vandal.damage_text(&text)));

        // A change to most fields stops at the commitment or the key. These reach the game.
        let mut places = Vec::new();
        for field in ["bets", "other_bets", "actions", "match_stake"] {
            bare.get(field).inspect(|value| pointers(value, format!("/{field}"), &mut places));
        }
        for _ in 0..places.len().min(12) {
            let (mut proof, place) = (bare.clone(), vandal.among(&places));
            let list = place.split('/').nth(1).unwrap();
            if let Some(items) = proof[list].as_array_mut().filter(|_| vandal.below(3) == 0) {
                vandal.disorder(items);
            } else {
                let value = proof.pointer_mut(place).unwrap();
                *value = match value.as_str() {
                    Some(text) if vandal.below(2) == 0 => vandal.damage_text(text).into(),
                    Some(_) => bare.pointer(vandal.among(&places).as_str()).unwrap().clone(),
                    None => vandal.among(&EDGES).parse().unwrap_or(Value::Null),
                };
            }
            verify(proof.to_string());
        }
    });
}

#[test]
fn exports() {
    let audit = |export: &[u8]| {
        Export::open(export).ok()?.audit(&Kept::default(), Cursor::new(Vec::new()), |_| {}).ok()
    };
    for_every_game(6, |vandal, _, house| {
        let (honest, size) = (house.events.clone(), house.events.len());
        let at = 1 + vandal.below(size - 1);
        match vandal.below(6) {
            0 => return drop(audit(&vandal.damage(house.export(at..size).as_bytes()))),
            1 => vandal.disorder(&mut house.events),
            // The house signs the damage, so that it gets past the hashes and into the rules.
            _ => {
                let mut damaged = std::iter::repeat_with(|| vandal.damage(&honest[at].encode_to_vec()));
                house.events[at] = damaged.find_map(|leaf| Event::decode(leaf.as_slice()).ok()).unwrap();
            }
        }
        audit(house.export(0..house.events.len()).as_bytes());
        house.events = honest;
    });
}

#[test]
fn rulesets_spots_and_actions() {
    for_every_game(1, |vandal, ruleset, house| {
        let played = house.proof("t", 1, Some(PLAYERS[0])).0;
        let mut bets: Vec<_> =
            played.bets.iter().filter(|bet| !bet.from_action).map(|bet| bet.spot.clone()).collect();
        bets.extend(played.other_bets.iter().take(1).map(|bet| bet.spot.clone()));
        for spot in bets.iter().cycle().take(100) {
            if let Ok(read) = ruleset.game().spot(&vandal.damage_text(spot)) {
                assert_eq!(ruleset.game().spot(&read.text).as_ref(), Ok(&read));
            }
        }
        for decision in played.actions.iter().cycle().take(100) {
            if let Ok(read) = ruleset.game().action(&vandal.damage_text(&decision.action)) {
                assert_eq!(ruleset.game().action(&read.text).as_ref(), Ok(&read));
            }
        }
        let text: String =
            ruleset.text().split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        for ruleset in (0..10).filter_map(|_| vandal.damage_text(&text).parse().ok()) {
            let bets = bets.iter().map(|spot| (spot.clone(), Amount(100))).collect();
            let draws = Draws::Fair(Keys { cuts: Vec::new(), ..played.keys() });
            Scenario { ruleset, draws, shoe: None, currency: Currency::gel(), bets, actions: Vec::new() }
                .settle()
                .ok();
        }
    });
}
