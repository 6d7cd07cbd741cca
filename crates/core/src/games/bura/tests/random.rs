use super::super::{Bura, Cards, State, Trick};
use crate::{
    cards::{Card, Rank},
    fair::{Purpose, Stream},
    games::{
        Dealer,
        matches::{
            Side,
            testing::{Inspect, one_of, play_at_random, shuffle},
        },
        testing::ruleset,
    },
    testing::{vector_keys, vectors},
};

fn any_cards(count: usize, random: &mut Stream) -> Cards {
    let mut pack: Vec<Card> = Card::all().filter(|card| card.rank() >= Rank::Ten).collect();
    shuffle(&mut pack, random);
    pack.into_iter().take(count).collect()
}

impl Inspect for Bura {
    fn assert_whole(&self, State { hand, .. }: &State) {
        let sets = hand.held.into_iter().chain(hand.piles).chain([hand.lead]);
        let mut all: Vec<Card> = sets.flat_map(Cards::iter).chain(hand.stock.iter().copied()).collect();
        all.sort();
        let size = if self.variant.hand_size() == 3 { 20 } else { 36 };
        assert_eq!(all, Card::all().skip(52 - size).collect::<Vec<_>>());
        assert_eq!(all.into_iter().collect::<Cards>().points(), 120);
        assert_eq!(hand.held[hand.turn].len(), hand.held[hand.turn.other()].len() + hand.lead.len());
    }

    /// Whole piles are scrambled, since no view may tell what they are worth.
    fn scramble(state: &mut State, viewer: Option<Side>, random: &mut Stream) {
        let hand = &mut state.hand;
        let others = hand.held.iter_mut().zip(Side::BOTH).filter(|(_, side)| Some(*side) != viewer);
        let sets: Vec<&mut Cards> = others.map(|(held, _)| held).chain(&mut hand.piles).collect();
        let above_the_trump = hand.stock.get_mut(1..).unwrap_or_default();
        let mut pool: Vec<Card> =
            sets.iter().flat_map(|set| set.iter()).chain(above_the_trump.to_vec()).collect();
        shuffle(&mut pool, random);
        for set in sets {
            *set = pool.drain(..set.len()).collect();
        }
        above_the_trump.copy_from_slice(&pool);

        let earlier = state.last_hand.as_mut().and_then(|ended| ended.last_trick.as_mut());
        for Trick { leader, answer, passed, drawn, .. } in hand.last_trick.iter_mut().chain(earlier) {
            for side in Side::BOTH.into_iter().filter(|&side| Some(side) != viewer) {
                drawn[side] = any_cards(drawn[side].len(), random);
                if *passed && side != *leader {
                    *answer = any_cards(answer.len(), random);
                }
            }
        }
    }

    fn probes(random: &mut Stream) -> Vec<String> {
        let with_cards = (0..30).map(|at| {
            format!("{}:{}", one_of(&["lead", "answer", "pass"], random), any_cards(1 + at / 20, random))
        });
        let words = ["counter", "claim", "declare", "offer", "accept", "refuse", "raise"];
        with_cards.chain(words.map(String::from)).collect()
    }
}

#[test]
fn a_shuffle_removes_the_card_at_each_drawn_index_of_those_left() {
    let keys = vector_keys(&vectors()["rounds"][0]);
    for (id, ranks, colours) in [("bura-3", "TJQKA", &["red", "black"][..]), ("bura-5", "6789TJQKA", &[])] {
        let mut stream = keys.key(Purpose::Draw).stream();
        let mut expected: Vec<String> = Vec::new();
        if !colours.is_empty() {
            expected.push(colours[stream.below(2) as usize].into());
        }
        let mut left: Vec<String> =
            ranks.chars().flat_map(|rank| "cdhs".chars().map(move |suit| format!("{rank}{suit}"))).collect();
        while !left.is_empty() {
            expected.push(left.remove(stream.below(left.len() as u32) as usize));
        }
        let dealer = Dealer::fair(keys.clone(), vec![]).recording();
        let play = ruleset(id).game().clone().start(&[], None, dealer).unwrap();
        assert_eq!(play.dealer().drawn(Purpose::Draw), expected);
    }
}

#[test]
fn random_matches_keep_every_card_and_secret_and_replay() {
    assert!(play_at_random::<Bura>("bura-3", 60, |_| 5).contains("claim"));
    assert!(play_at_random::<Bura>("bura-5", 30, |_| 5).contains("counted"));
}

#[test]
#[ignore = "plays 20,000 matches"]
fn ten_thousand_random_matches_of_each_game() {
    let endings = |id| Vec::from_iter(play_at_random::<Bura>(id, 10_000, |_| 5));
    assert_eq!(endings("bura-3"), ["bura", "claim", "last-trick", "refused", "royal-bura"]);
    assert_eq!(endings("bura-5"), ["counted", "refused"]);
}
