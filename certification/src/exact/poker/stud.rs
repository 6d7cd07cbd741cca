//! Casino Stud has 20 million million deals, which are counted without being dealt.
//!
//! All five-card hands are taken in order of strength, and a [`Tally`] is kept of those passed so far.
//! At a player's hand, the tally says how many of them the dealer could hold under each up card.

use cutcard::{
    cards::{Card, CardSet, HandRank, PokerClass, PokerRank},
    games::poker::{Deal, FivePlusOne, Stud, Variant},
};

use super::{
    Gains, Shapes, Solution, Solver, bit,
    solution::{Census, Summary},
};

/// The ways to deal the dealer's four hidden cards from the 46 unseen.
const HIDDEN: u64 = choose(46, 4) as u64;

impl Solver for Stud {
    const METHOD: &'static str = "For each hand of the player, up to a renaming of the suits, and each up card, the \
        dealer's 163,185 hands are counted by how they end: all hands are sorted by strength, and those that share a \
        card with the player are taken out by inclusion and exclusion. The served pay function prices every ending, \
        and the hand is called if that is worth more than a fold. The side bet is paid on every set of six cards.";
    const FILED_BY: usize = 5;

    fn solve(&self, shapes: &Shapes, gains: &Gains) -> Solution {
        let mut hands = Vec::new();
        CardSet::EMPTY.each_apart(5, |cards| hands.push((PokerRank::of(cards), cards)));
        hands.sort_unstable();
        let mut players: Vec<_> =
            shapes.all().iter().map(|shape| PokerRank::of(shape.cards)).zip(0..).collect();
        players.sort_unstable();

        let (too_low, mut to_come) =
            hands.split_at(hands.partition_point(|&(rank, _)| rank < self.qualifying()));
        let (mut unqualified, mut passed) = (Tally::new(), Tally::new());
        too_low.iter().for_each(|&(_, cards)| unqualified.add(cards));

        let (mut census, mut summary) = (Census::new::<PokerClass>(), Summary::<PokerRank>::new());
        let mut raises = vec![0; players.len()];
        // Every strength has a shape, so each step passes exactly the hands that tie with these players.
        for equals in players.chunk_by(|a, b| a.0 == b.0) {
            let rank = equals[0].0;
            let beaten: Vec<_> =
                equals.iter().map(|&(_, at)| passed.apart_from(shapes.all()[at].cards)).collect();
            while let Some(&(_, cards)) = to_come.first().filter(|(next, _)| *next == rank) {
                passed.add(cards);
                to_come = &to_come[1..];
            }
            for (&(_, at), beaten) in equals.iter().zip(beaten) {
                let player = shapes.all()[at];
                let (low, not_above) =
                    (unqualified.apart_from(player.cards), passed.apart_from(player.cards));
                for up in Card::all().filter(|&up| !player.cards.contains(up)) {
                    let [low, beaten, not_above] =
                        [&low, &beaten, &not_above].map(|by| by[up.index()] as u64);
                    let endings = [low, beaten, not_above - beaten, HIDDEN - low - not_above];
                    let calls = gains.over(rank.class(), endings) > 0;
                    let called = if calls { player.copies } else { 0 };
                    census.add(rank.class(), endings, called, player.copies - called);
                    summary.note(player.cards, player.copies, calls);
                    raises[at] |= if calls { bit(up) } else { 0 };
                }
            }
        }
        Solution { raises, census, summary: summary.rows(), clash: None }
    }

    fn situation(shapes: &Shapes, face_up: &Deal) -> (usize, usize) {
        let (at, renaming) = shapes.find(face_up.player.iter().copied().collect());
        (at, renaming.card(face_up.dealer[0]).index())
    }

    fn cards_of(_: FivePlusOne) -> usize {
        6
    }
}

/// For every set of up to four cards, and every card outside it: how many hands so far hold them all.
struct Tally(Vec<[i32; 52]>);

impl Tally {
    /// Sets are numbered by size, and within a size by the combinatorial number system: a set's number is
    /// the sum of `STEPS[n][card]` over its cards, of which `card` is the `n`th from the lowest.
    const STEPS: [[usize; 52]; 4] = {
        let (mut steps, mut at) = ([[0; 52]; 4], 0);
        while at < 4 * 52 {
            let (n, card) = (at / 52, at % 52);
            steps[n][card] = choose(52, n) + choose(card, n + 1);
            at += 1;
        }
        steps
    };

    fn new() -> Self {
        Self(vec![[0; 52]; (0..=4).map(|size| choose(52, size)).sum()])
    }

    fn add(&mut self, hand: CardSet) {
        let cards = sorted(hand);
        for (part, _) in Self::parts(cards) {
            let counts = &mut self.0[part];
            for card in cards {
                counts[card] += 1;
            }
        }
    }

    /// For each card outside `hand`: how many hands so far hold it, and none of `hand`. That is those that
    /// hold it, less those that also hold one card of `hand`, plus those that hold two, and so on.
    fn apart_from(&self, hand: CardSet) -> [i32; 52] {
        let mut apart = [0; 52];
        for (part, size) in Self::parts(sorted(hand)) {
            let sign = if size % 2 == 0 { 1 } else { -1 };
            for (sum, count) in apart.iter_mut().zip(&self.0[part]) {
                *sum += sign * count;
            }
        }
        apart
    }

    /// The number and the size of every part of five `cards` but the whole.
    #[inline]
    fn parts(cards: [usize; 5]) -> [(usize, usize); 31] {
        let mut parts = [(0, 0); 31];
        for chosen in 1..parts.len() {
            let last = chosen.ilog2() as usize;
            let (rest, size) = parts[chosen ^ 1 << last];
            parts[chosen] = (rest + Self::STEPS[size][cards[last]], size + 1);
        }
        parts
    }
}

fn sorted(hand: CardSet) -> [usize; 5] {
    let mut indices = [0; 5];
    indices.iter_mut().zip(hand.cards()).for_each(|(index, card)| *index = card.index());
    indices.sort_unstable();
    indices
}

const fn choose(from: usize, count: usize) -> usize {
    match count {
        0 => 1,
        _ => choose(from, count - 1) * from.saturating_sub(count - 1) / count,
    }
}
