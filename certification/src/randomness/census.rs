//! Every draw that a ruleset makes, found by playing it and watching what it asks of chance.
//!
//! Nothing here is listed by hand, so a new game or a changed weight is tested and reported as it is served.
//! A draw that only comes once in thousands of rounds can be missed.

use std::collections::{BTreeMap, HashMap};

use cutcard::cards::Shoe;
use cutcard::fair::{Key, Stream};
use cutcard::games::{Bet, Chance, Faces, Felt, Game, Play, Ruleset, Seat, Seating, Visitor};
use cutcard::money::{Amount, Currency};

/// How many rounds and decisions are played. A match shows all its draws in its first few.
const STEPS: usize = 6000;
const STEPS_OF_A_MATCH: usize = 300;

/// One draw of a ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Observed {
    /// The protocol's operation: `below`, `pick` or `take`.
    pub(crate) operation: &'static str,
    /// What can come, as a proof writes it.
    pub(crate) range: String,
    /// The same draw as `--draw` spells it.
    pub(crate) kind: String,
}

/// The draws of `ruleset` that have more than one result.
pub(crate) fn draws_of(ruleset: &Ruleset) -> Vec<Observed> {
    let stream = |byte| Key::from([byte; 32]).stream();
    let watcher = Watcher {
        stream: stream(0),
        simple: BTreeMap::new(),
        urns: BTreeMap::new(),
        open: HashMap::new(),
        refill_below: None,
    };
    ruleset.rules().visit(Player { watcher, whim: stream(1) }).draws()
}

/// A source of chance that notes what it is asked.
struct Watcher {
    stream: Stream,
    /// Each `below` and `pick`, by its bound and its weights.
    simple: BTreeMap<(u32, Vec<u32>), Observed>,
    /// For each urn as it was when full: its range, and the most that were taken from it.
    urns: BTreeMap<Vec<u8>, (String, usize)>,
    /// For each urn as the last `take` left it: how it was when full.
    open: HashMap<Vec<u8>, Vec<u8>>,
    /// The fewest cards that a round starts with, if the shoe runs.
    refill_below: Option<usize>,
}

fn size(urn: &[u8]) -> usize {
    urn.iter().copied().map(usize::from).sum()
}

fn range(faces: Faces<'_>, indices: impl Iterator<Item = usize>) -> String {
    let names: Vec<String> = indices.map(|index| faces.spell(index)).collect();
    match names.as_slice() {
        [first, .., last] if matches!(faces, Faces::From(_)) => format!("{first} to {last}"),
        [a, b, .., y, z] if names.len() > 8 => format!("{a}, {b} … {y}, {z}"),
        names => names.join(", "),
    }
}

impl Chance for Watcher {
    fn below(&mut self, bound: u32, faces: Faces<'_>) -> u32 {
        if bound > 1 {
            self.simple.entry((bound, Vec::new())).or_insert_with(|| {
                let range = format!("{bound} equally likely: {}", range(faces, 0..bound as usize));
                Observed { operation: "below", range, kind: format!("d{bound}") }
            });
        }
        self.stream.below(bound)
    }

    fn pick(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        let possible = || weights.iter().enumerate().filter(|&(_, &weight)| weight > 0);
        if possible().count() > 1 {
            self.simple.entry((0, weights.to_vec())).or_insert_with(|| {
                let named: Vec<String> =
                    possible().map(|(index, weight)| format!("{} ({weight})", faces.spell(index))).collect();
                let plain: Vec<String> = possible().map(|(_, weight)| weight.to_string()).collect();
                let range = format!("by weight, of {}: {}", weights.iter().sum::<u32>(), named.join(", "));
                Observed { operation: "pick", range, kind: format!("weights:{}", plain.join(",")) }
            });
        }
        self.stream.pick(weights)
    }

    fn take(&mut self, urn: &mut [u8], faces: Faces<'_>) -> usize {
        let full = self.open.remove(&*urn).unwrap_or_else(|| urn.to_vec());
        let kind = self.stream.take(urn);
        let (_, most) = self
            .urns
            .entry(full.clone())
            .or_insert_with(|| (range(faces, (0..full.len()).filter(|&kind| full[kind] > 0)), 0));
        *most = (size(&full) - size(urn)).max(*most);
        self.open.insert(urn.to_vec(), full);
        kind
    }
}

impl Watcher {
    fn draws(self) -> Vec<Observed> {
        let urns = self.urns.into_iter().filter(|(full, _)| size(full) > 1).map(|(full, (range, most))| {
            let items = size(&full);
            let is_shoe = full.len() == 52 && full[0] > 1 && full.iter().all(|&copies| copies == full[0]);
            let (range, kind) = if is_shoe {
                // A full table's last round takes under a deck.
                let depth = self.refill_below.map_or(most, |fewest| items.min(items - fewest + 52));
                (format!("from {} decks: {range}", full[0]), format!("shoe-{}-{depth}", full[0]))
            } else if most == items {
                (format!("a shuffle of {items}: {range}"), format!("shuffle-{items}"))
            } else {
                (format!("{most} of {items}: {range}"), format!("{most}-of-{items}"))
            };
            Observed { operation: "take", range, kind }
        });
        self.simple.into_values().chain(urns).collect()
    }
}

/// Bets and decides at random.
struct Player {
    watcher: Watcher,
    whim: Stream,
}

impl Player {
    fn among<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.whim.below(items.len().max(1) as u32) as usize)
    }

    /// A felt with one bet for each seat that must play, and perhaps more where the game allows them.
    fn bet<G: Game>(&mut self, game: &G, spots: &[G::Spot], currency: Currency) -> Option<Felt<G::Spot>> {
        let mut felt = Felt::new(game.shoe().map_or(Shoe::full(1), |rule| rule.full()));
        let is_match = game.seating() == Seating::Match;
        for seat in (0..=u32::from(is_match)).map(Seat) {
            let mut held = Vec::new();
            for _ in 0..if is_match { 1 } else { 4 } {
                held.extend(self.among(spots).map(|&spot| Bet { seat, spot, stake: Amount(100), currency }));
                if game.admit(&held).is_err() {
                    held.pop();
                }
            }
            if is_match && held.is_empty() {
                return None;
            }
            held.into_iter().for_each(|bet| felt.place(bet));
        }
        Some(felt)
    }
}

impl Visitor for Player {
    type Output = Watcher;

    fn visit<G: Game>(mut self, game: &G) -> Watcher {
        let currencies =
            ["GEL", "EUR", "USD", "GBP"].into_iter().filter_map(|code| Currency::new(code, None).ok());
        let currency = currencies.into_iter().find(|&currency| game.takes(currency));
        // A ruleset that takes none of these is watched with no bets on it.
        let (spots, currency) =
            currency.map_or((Vec::new(), Currency::gel()), |currency| (game.spots(), currency));
        self.watcher.refill_below = game.shoe().map(|rule| rule.refill_below as usize);
        let mut play: Option<Play<G>> = None;
        for _ in 0..if game.seating() == Seating::Match { STEPS_OF_A_MATCH } else { STEPS } {
            let waiting = play.as_ref().and_then(|play| play.turn().waiting().next());
            if let Some((play, seat)) = play.as_mut().zip(waiting) {
                // One choice in eight is left to the clock, since a timeout may draw.
                let choice = self.among(&play.legal(game, seat)).cloned().filter(|_| self.whim.below(8) > 0);
                let taken = match choice {
                    Some((action, _)) => play.act(game, seat, action, &mut self.watcher).is_ok(),
                    None => play.time_out(game, seat, &mut self.watcher).is_ok(),
                };
                debug_assert!(taken, "a waiting seat may take a legal action or time out");
            } else {
                self.watcher.open.clear();
                play =
                    self.bet(game, &spots, currency).map(|felt| Play::start(game, felt, &mut self.watcher));
            }
        }
        self.watcher
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_found_are_those_of_the_rules() {
        let cases: [(&str, &[&str]); 7] = [
            ("roulette-american", &["d38"]),
            ("roulette-quantum", &["weights:1,1,1,1,1", "weights:54,23,8,5,4,3,2,1", "d37", "5-of-37"]),
            ("sic-bo-multiplier", &["weights:347,7,3,2,1", "d6"]),
            ("baccarat", &["shoe-4-208"]),
            ("dragon-tiger", &["shoe-8-260"]),
            ("casino-stud", &["10-of-52"]),
            ("dominoes", &["shuffle-28"]),
        ];
        for (id, expected) in cases {
            let kinds: Vec<String> =
                draws_of(&Ruleset::named(id).unwrap()).into_iter().map(|draw| draw.kind).collect();
            assert_eq!(kinds, expected, "{id}");
        }
    }
}
