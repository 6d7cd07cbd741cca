//! Follows a strategy to every end of a round, which gives the main bet's whole distribution.
//!
//! The two hands of a split draw from one shoe and meet one dealer, so they are followed together.

use std::collections::BTreeMap;

use cutcard::games::blackjack::{Action, Blackjack, Spot, Standing};
use foldhash::HashMap;

use super::{
    cards::{Cards, VALUES},
    dealer::{BLACKJACK, Chances, Dealer, ENDS},
    hands::{HandNo, Hands},
    strategy::{SURRENDERED, Strategy, pay, standing},
};
use crate::exact::{Outcomes, Return, Stake};

/// How a hand finished, and whether it was doubled.
type Finish = (Standing, bool);

/// The sets of cards with which a hand comes to each finish, each with the number of orders in which it is drawn.
type Finished = BTreeMap<Finish, Vec<(Cards, f64)>>;

/// The rounds under one up card.
pub(super) struct Endings {
    /// The chance of a hand's finish, with the second hand's if any, and each of the dealer's ends.
    chances: BTreeMap<(Finish, Option<Finish>), Chances>,
    /// Each unsplit hand that has to choose, with the chance of holding it.
    pub(super) held: Vec<(HandNo, f64)>,
    peeks: bool,
}

/// Where a strategy leads one hand.
#[derive(Default)]
pub(super) struct Paths {
    pub(super) finished: Finished,
    held: Vec<(HandNo, f64)>,
}

impl Endings {
    /// Plays `strategy` against `dealer`, whose up card has the chance `weight`.
    pub(super) fn under(strategy: &Strategy, hands: &Hands, dealer: &Dealer, weight: f64) -> Self {
        let (shoe, peeks) = (dealer.shoe, dealer.peeks);
        let mut chances: BTreeMap<_, Chances> = BTreeMap::new();
        let unsplit = Paths::of(strategy, hands, shoe, None);
        for (&finish, sets) in &unsplit.finished {
            let sum = chances.entry((finish, None)).or_default();
            for &(cards, orders) in sets {
                add(
                    sum,
                    weight * orders * shoe.chance_to_deal(cards),
                    dealer.chances_against(finish.0, cards),
                );
            }
        }
        for value in unsplit.splits(strategy, hands) {
            let paths = Paths::of(strategy, hands, shoe - Cards::one(value), Some(value));
            for ((first, second), ends) in both_hands(paths, value, dealer) {
                add(chances.entry((first, Some(second))).or_default(), weight, ends);
            }
        }
        let chance = |(hand, orders): (HandNo, f64)| (hand, orders * shoe.chance_to_deal(hands[hand].cards));
        Self { chances, held: unsplit.held.into_iter().map(chance).collect(), peeks }
    }
}

impl Paths {
    /// The paths of an unsplit hand or of one that is `split` from a value, whose cards all come from `shoe`.
    pub(super) fn of(strategy: &Strategy, hands: &Hands, shoe: Cards, split: Option<u8>) -> Self {
        let mut paths = Self::default();
        let mut reached = vec![0.0; hands.len()];
        reached[split.map_or(Hands::EMPTY, |value| hands[Hands::EMPTY].plus(value))] = 1.0;
        for number in 0..hands.len() {
            let (hand, orders, choice) = (&hands[number], reached[number], strategy.choice(number, split));
            if orders == 0.0 {
                continue;
            }
            if hand.size >= 2 && hand.total.points() < 21 {
                paths.held.push((number, orders));
            }
            let mut finish = |standing, cards| {
                paths.finished.entry((standing, choice == Action::Double)).or_default().push((cards, orders));
            };
            if choice == Action::Stand {
                finish(standing(hand, split), hand.cards);
            } else if choice == Action::Surrender {
                finish(SURRENDERED, hand.cards);
            } else if choice != Action::Split {
                for value in VALUES.into_iter().filter(|&value| shoe.count(value) > hand.cards.count(value)) {
                    match hand.hit(value) {
                        Some(next) if choice == Action::Hit => reached[next] += orders,
                        Some(next) => finish(standing(&hands[next], split), hands[next].cards),
                        None => finish(Standing::Bust, hand.cards + Cards::one(value)),
                    }
                }
            }
        }
        paths
    }

    /// The value of each pair that an unsplit hand comes to split.
    pub(super) fn splits(&self, strategy: &Strategy, hands: &Hands) -> impl Iterator<Item = u8> {
        let split = self.held.iter().filter(|&&(hand, _)| strategy.choice(hand, None) == Action::Split);
        split.map(|&(hand, _)| hands[hand].pair().expect("only a pair is split"))
    }
}

/// The chance of a split of `value` in which the two hands and the dealer end in each way.
///
/// Most of a hand's paths are busts, and those need not be followed. A hand that is played out moves the later
/// cards no more, on average, than one left as its first card; and its busts are that, less its other finishes.
fn both_hands(
    Paths { mut finished, .. }: Paths,
    value: u8,
    dealer: &Dealer,
) -> BTreeMap<(Finish, Finish), Chances> {
    const BUST: Finish = (Standing::Bust, false);
    let can_bust = finished.get_mut(&BUST).map(|sets| *sets = vec![(Cards::one(value), 1.0)]).is_some();
    let mut table = both_finishes(&finished, dealer);
    if can_bust {
        for order in [|(a, b)| (a, b), |(a, b)| (b, a)] as [fn((Finish, Finish)) -> (Finish, Finish); 2] {
            for &one in finished.keys() {
                for &other in finished.keys().filter(|&&other| other != BUST) {
                    let ends = table[&order((one, other))];
                    add(table.entry(order((one, BUST))).or_default(), -1.0, ends);
                }
            }
        }
    }
    table
}

/// The chance that two hands come to each pair of finishes, and the dealer to each end.
fn both_finishes(finished: &Finished, dealer: &Dealer) -> BTreeMap<(Finish, Finish), Chances> {
    let finishes =
        || finished.iter().flat_map(|first| finished.range(first.0..).map(move |second| (first, second)));

    // Many pairs of hands make up the same cards, which are weighed only once. Cards that the shoe cannot
    // deal have a chance of 0, and the dealer then meets an untouched shoe in their place.
    let (mut joined, mut chances, mut places, mut pairs) =
        (Vec::new(), Vec::new(), HashMap::default(), Vec::new());
    for ((_, firsts), (_, seconds)) in finishes() {
        for &(one, _) in firsts {
            for &(other, _) in seconds {
                let cards = one + other;
                pairs.push(places.get(&cards).copied().unwrap_or_else(|| {
                    let (place, chance) = (joined.len() as u32, dealer.shoe.chance_to_deal(cards));
                    joined.push(if chance > 0.0 { cards } else { Cards::default() });
                    chances.push(chance);
                    places.insert(cards, place);
                    place
                }));
            }
        }
    }
    let ends = dealer.chances_of_each(&joined);

    let (mut pairs, mut table) = (pairs.into_iter(), BTreeMap::new());
    for ((&first, firsts), (&second, seconds)) in finishes() {
        let mut sum = Chances::default();
        for &(_, orders) in firsts {
            for (&(_, more), place) in seconds.iter().zip(&mut pairs) {
                add(&mut sum, orders * more * chances[place as usize], ends[place as usize]);
            }
        }
        table.extend([((first, second), sum), ((second, first), sum)]);
    }
    table
}

#[inline]
pub(super) fn add(sums: &mut Chances, weight: f64, ends: Chances) {
    for (sum, end) in sums.iter_mut().zip(ends) {
        *sum += weight * end;
    }
}

/// The figures of `spot`, the main bet or one behind it, with every ending paid by the game.
pub(super) fn paid(game: &Blackjack, spot: Spot, endings: &[Endings], stake: Stake) -> Return {
    let mut sums = BTreeMap::new();
    for Endings { chances, peeks, .. } in endings {
        for (&(first, second), ends) in chances {
            for (end, &chance) in ends.iter().enumerate() {
                // A blackjack that the peek finds meets the first two cards, before any double or split.
                let hands = if spot == Spot::Behind || (*peeks && end == BLACKJACK) {
                    [Some((first.0, false)), None]
                } else {
                    [Some(first), second]
                };
                let stakes = hands.iter().flatten().map(|&(_, doubled)| 1 + u32::from(doubled)).sum();
                let payout = pay(game, stake.amount, hands, ENDS[end]);
                *sums.entry((stake.amount * stakes, payout.line, payout.returned)).or_default() += chance;
            }
        }
    }
    let mut outcomes = Outcomes::new(stake);
    for ((staked, line, returned), chance) in sums {
        outcomes.add_rough(chance, staked, line.returning(returned));
    }
    outcomes.summed_up()
}
