//! Casino Hold'em has 28 million million deals, which are counted board by board.
//!
//! On a whole board, one sort tells how every two cards fare against all the dealer's. The first pass adds
//! each result to the ten flops that the board can start with, which gives the worth of a call in every
//! situation. The second counts the same results again, now knowing which situations fold.

use std::sync::Mutex;

use cutcard::{
    cards::{Card, HandRank, PokerClass, PokerRank, Suit},
    games::poker::{Bonus, Deal, Holdem, Variant},
    money::Amount,
};
use rayon::prelude::*;

use super::{
    Gains, Shapes, Solution, Solver, bit,
    shapes::{Renaming, Shape},
    solution::{Census, Clash, Endings, Summary},
};

/// The ways to deal the dealer's two cards from the 45 that are left.
const DEALER_HANDS: u64 = 45 * 44 / 2;
/// The flops that a board can start with.
const FLOPS: u64 = 10;
/// A card's kind is its rank, and whether it can help a flush. One more kind is for the board's own cards.
const KINDS: usize = 27;
const ON_BOARD: usize = KINDS - 1;

/// A number for each two cards: the higher's row, and in it the lower's column.
type ByHole = [[i64; 52]; 52];

impl Solver for Holdem {
    const METHOD: &'static str = "On each board, up to a renaming of the suits, every two cards of the player are \
        counted against the dealer's 990 by how they end. The served pay function prices every ending, the sums over \
        all turns and rivers give the worth of a call on each flop, and the hand is called if that is more than a \
        fold. The side bet is paid on every set of five cards.";
    const FILED_BY: usize = 3;

    fn solve(&self, flops: &Shapes, gains: &Gains) -> Solution {
        let boards = Shapes::of(5);
        let boards = || boards.all().par_iter().map(|&shape| Board::new(shape, self.qualifying()));

        let worth: Vec<Mutex<ByHole>> = flops.all().iter().map(|_| Mutex::new([[0; 52]; 52])).collect();
        boards().for_each(|board| board.add_worth(gains, flops, &worth));

        let mut summary = Summary::new();
        let raises: Vec<u64> = (flops.all().iter().zip(&worth))
            .flat_map(|(&flop, worth)| calls(flop, &worth.lock().expect("no pass panics"), &mut summary))
            .collect();
        let (saving, folded) = saving_the_bonus(self, flops, &raises);
        let [census, saved] =
            boards().map(|board| [&raises, &saving].map(|raises| board.census(flops, raises))).reduce(
                || [(); 2].map(|()| Census::new::<PokerClass>()),
                |[a, b], [c, d]| [a.merged(c), b.merged(d)],
            );
        let situations = flops.all().iter().map(|flop| flop.copies * 49 * 48 / 2).sum();
        Solution {
            raises,
            census,
            summary: summary.rows(),
            clash: Some(Clash { census: saved, folded, situations }),
        }
    }

    fn situation(flops: &Shapes, face_up: &Deal) -> (usize, usize) {
        let (flop, renaming) = flops.find(face_up.board.iter().copied().collect());
        let [a, b] = [0, 1].map(|at| renaming.card(face_up.player[at]).index());
        (flop * 52 + a.max(b), a.min(b))
    }

    fn cards_of(_: Bonus) -> usize {
        5
    }
}

/// `raises` with every winner of the bonus called too, and the situations in which that is a change.
fn saving_the_bonus(rules: &Holdem, flops: &Shapes, raises: &[u64]) -> (Vec<u64>, Vec<(Vec<usize>, u64)>) {
    let (mut saving, mut folded) = (raises.to_vec(), Vec::new());
    for (flop, calls) in flops.all().iter().zip(saving.chunks_mut(52)) {
        let unseen = Card::all().filter(|&card| !flop.cards.contains(card));
        for high in unseen.clone() {
            let called = calls[high.index()];
            for low in unseen.clone().filter(|&low| low < high && called & bit(low) == 0) {
                let deal = Deal {
                    player: [high, low].into_iter().collect(),
                    board: flop.cards.cards().collect(),
                    ..Deal::default()
                };
                if rules.pay_side(Holdem::SIDES[0], Amount(1), &deal, true).returned > Amount::ZERO {
                    calls[high.index()] |= bit(low);
                    folded.push((
                        deal.player.iter().chain(&deal.board).map(|card| card.index()).collect(),
                        flop.copies,
                    ));
                }
            }
        }
    }
    (saving, folded)
}

/// For each card, the lower cards with which it calls on `flop`.
fn calls(flop: Shape, worth: &ByHole, summary: &mut Summary<PokerRank>) -> [u64; 52] {
    // A board added to just one of the situations that look alike on this flop, so the worth is their sum.
    let alike: Vec<Renaming> =
        Renaming::all().filter(|renaming| renaming.set(flop.cards) == flop.cards).collect();
    let unseen = Card::all().filter(|&card| !flop.cards.contains(card));
    let mut calls = [0; 52];
    for high in unseen.clone() {
        for low in unseen.clone().take_while(|&low| low < high) {
            let holes =
                alike.iter().map(|renaming| (renaming.card(high).index(), renaming.card(low).index()));
            let pays = holes.map(|(a, b)| worth[a.max(b)][a.min(b)]).sum::<i64>() > 0;
            calls[high.index()] |= if pays { bit(low) } else { 0 };
            summary.note(flop.cards.with(high).with(low), flop.copies, pays);
        }
    }
    calls
}

/// Five cards, and how every two others fare on them.
struct Board {
    shape: Shape,
    /// The kind of each card.
    kinds: [usize; 52],
    holes: Vec<Hole>,
}

/// All the pairs of cards that are of two given kinds.
struct Hole {
    kinds: (usize, usize),
    pairs: u64,
    rank: PokerRank,
    /// For one such pair, against the dealer's hands.
    endings: Endings,
}

impl Board {
    fn new(shape: Shape, qualifying: PokerRank) -> Self {
        // A shape's longest suit is clubs, and no other can have the three cards that a flush needs.
        let flush = shape.cards.ranks_in(Suit::Clubs).count_ones() >= 3;
        let kinds: [usize; 52] = std::array::from_fn(|index| match Card::at(index) {
            card if shape.cards.contains(card) => ON_BOARD,
            card => 2 * card.rank() as usize + usize::from(flush && card.suit() == Suit::Clubs),
        });
        let (mut stock, mut first, mut last) = ([0; KINDS], [Card::at(0); KINDS], [Card::at(0); KINDS]);
        for (card, kind) in Card::all().zip(kinds) {
            if stock[kind] == 0 {
                first[kind] = card;
            }
            (stock[kind], last[kind]) = (stock[kind] + 1, card);
        }

        let mut holes = Vec::with_capacity(KINDS * KINDS / 2);
        for a in (0..ON_BOARD).filter(|&kind| stock[kind] > 0) {
            for b in 0..=a {
                let pairs = if a == b { stock[a] * (stock[a] - 1) / 2 } else { stock[a] * stock[b] };
                if pairs > 0 {
                    let rank = PokerRank::of(shape.cards.with(first[a]).with(last[b]));
                    holes.push(Hole { kinds: (a, b), pairs, rank, endings: [0; 4] });
                }
            }
        }
        holes.sort_unstable_by_key(|hole| hole.rank);

        let (mut unqualified, mut passed) = (Tally::new(&stock), Tally::new(&stock));
        holes.iter().take_while(|hole| hole.rank < qualifying).for_each(|hole| unqualified.add(hole));
        for equals in holes.chunk_by_mut(|a, b| a.rank == b.rank) {
            let qualifies = equals[0].rank >= qualifying;
            equals.iter_mut().for_each(|hole| hole.endings[1] = passed.apart_from(hole, false));
            equals.iter().filter(|_| qualifies).for_each(|hole| passed.add(hole));
            for hole in equals {
                let (low, beaten) = (unqualified.apart_from(hole, !qualifies), hole.endings[1]);
                let not_above = passed.apart_from(hole, qualifies);
                hole.endings = [low, beaten, not_above - beaten, DEALER_HANDS - low - not_above];
            }
        }
        Self { shape, kinds, holes }
    }

    /// Each flop that this board can start with: the place of its shape, and in that shape's suits the kind
    /// of every card.
    fn flops(&self, flops: &Shapes) -> impl Iterator<Item = (usize, [usize; 52])> {
        (0_u32..32).filter(|chosen| chosen.count_ones() == 3).map(|chosen| {
            let cards = self.shape.cards.cards().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let (flop, renaming) = flops.find(cards.map(|(_, card)| card).collect());
            let mut kinds = [ON_BOARD; 52];
            for (card, kind) in Card::all().zip(self.kinds) {
                kinds[renaming.card(card).index()] = kind;
            }
            (flop, kinds)
        })
    }

    /// Adds what a call gains on this board to every situation that can lead to it.
    fn add_worth(&self, gains: &Gains, flops: &Shapes, worth: &[Mutex<ByHole>]) {
        let mut by_kinds = [[0; KINDS]; KINDS];
        for &Hole { kinds: (a, b), rank, endings, .. } in &self.holes {
            let gain = gains.over(rank.class(), endings) * self.shape.copies.cast_signed();
            (by_kinds[a][b], by_kinds[b][a]) = (gain, gain);
        }
        for (flop, kinds) in self.flops(flops) {
            let mut worth = worth[flop].lock().expect("no pass panics");
            for high in (0..52).filter(|&high| kinds[high] != ON_BOARD) {
                let (sums, gains) = (&mut worth[high], &by_kinds[kinds[high]]);
                for low in 0..high {
                    sums[low] += gains[kinds[low]];
                }
            }
        }
    }

    /// How the deals that end on this board end, when the player calls as `raises` says.
    fn census(&self, flops: &Shapes, raises: &[u64]) -> Census {
        let mut folds = [[0; KINDS]; KINDS];
        for (flop, kinds) in self.flops(flops) {
            for high in (0..52).filter(|&high| kinds[high] != ON_BOARD) {
                let mut lows = !raises[flop * 52 + high] & ((1 << high) - 1);
                while lows != 0 {
                    folds[kinds[high]][kinds[lows.trailing_zeros() as usize]] += 1;
                    lows &= lows - 1;
                }
            }
        }
        let mut census = Census::new::<PokerClass>();
        for &Hole { kinds: (a, b), pairs, rank, endings } in &self.holes {
            let folded = folds[a][b] + if a == b { 0 } else { folds[b][a] };
            let copies = self.shape.copies;
            census.add(rank.class(), endings, copies * (FLOPS * pairs - folded), copies * folded);
        }
        census
    }
}

/// A count of pairs of cards, which can leave out those that share a card with a given pair.
struct Tally<'a> {
    /// How many cards there are of each kind.
    stock: &'a [u64; KINDS],
    pairs: u64,
    /// How many of the pairs hold any one card of each kind.
    holding: [u64; KINDS],
}

impl<'a> Tally<'a> {
    fn new(stock: &'a [u64; KINDS]) -> Self {
        Self { stock, pairs: 0, holding: [0; KINDS] }
    }

    #[inline]
    fn add(&mut self, &Hole { kinds: (a, b), pairs, .. }: &Hole) {
        self.pairs += pairs;
        if a == b {
            self.holding[a] += self.stock[a] - 1;
        } else {
            self.holding[a] += self.stock[b];
            self.holding[b] += self.stock[a];
        }
    }

    /// How many pairs share no card with one of `hole`. If that one is `counted`, it holds both its cards.
    #[inline]
    fn apart_from(&self, &Hole { kinds: (a, b), .. }: &Hole, counted: bool) -> u64 {
        self.pairs + u64::from(counted) - self.holding[a] - self.holding[b]
    }
}
