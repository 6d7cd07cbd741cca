//! Seeded players for any game: they bet, decide and time out at random, and the books are checked as
//! they go. A seed gives the same round every time.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    api,
    cards::Shoe,
    fair::{BetTag, Digest, Key, Keys, Stream},
    games::{AnyGame, AnyPlay, Bet, BetNo, Dealer, Illegal, Payout, Price, Seat, Seating},
    money::{Amount, Currency},
};

/// The dice of the test itself, apart from the game's draws.
pub(super) struct Whim(Stream);

impl Whim {
    pub(super) fn new(seed: &str) -> Self {
        Self(Key::from(Digest::of(seed).0).stream())
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    pub(super) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(super) fn among<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// A round before its draw.
#[derive(Clone)]
pub(super) struct Setup {
    pub(super) game: Arc<dyn AnyGame>,
    pub(super) seed: String,
    pub(super) shoe: Option<Shoe>,
    pub(super) bets: Vec<Bet<String>>,
    pub(super) tags: Vec<BetTag>,
}

/// A seat's action, or with `None` its timeout.
pub(super) type Move = (Seat, Option<String>);

/// A round in play.
pub(super) struct Sitting {
    game: Arc<dyn AnyGame>,
    pub(super) play: Box<dyn AnyPlay>,
    pub(super) moves: Vec<Move>,
    /// The opening bets, and then those that actions made.
    pub(super) bets: Vec<Bet<String>>,
    opening: usize,
    paid: Vec<Amount>,
}

/// All that one viewer can learn at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sight {
    pub(super) view: api::Outcome,
    offers: Vec<(String, Amount)>,
    answers: Vec<Result<Amount, Illegal>>,
    pub(super) accounts: Vec<(Amount, Option<Payout>)>,
}

/// The largest stake that a currency can hold.
pub(super) fn largest_stake(currency: Currency) -> Amount {
    Amount(10_u128.pow(12 + currency.places()) - 1)
}

impl Setup {
    /// Up to four players with a few admitted bets each, every stake one of `stakes`; a match has its two.
    pub(super) fn random(game: &Arc<dyn AnyGame>, seed: &str, currency: Currency, stakes: &[Amount]) -> Self {
        let whim = &mut Whim::new(&format!("{seed} bets"));
        let mut kinds = BTreeMap::<String, Vec<String>>::new();
        for spot in game.spots() {
            kinds.entry(spot.split(':').next().unwrap().into()).or_default().push(spot);
        }
        let kinds: Vec<Vec<String>> = kinds.into_values().collect();
        let is_match = game.seating() == Seating::Match;
        let seats: Vec<u32> = match game.seating() {
            _ if kinds.is_empty() => Vec::new(),
            Seating::Open => (0..=whim.below(4) as u32).collect(),
            Seating::Seats(seats) => (0..seats).rev().filter(|_| whim.one_in(2)).collect(),
            Seating::Match => vec![0, 1],
        };
        let (mut bets, mut stake) = (Vec::new(), *whim.among(stakes));
        for seat in seats.into_iter().map(Seat) {
            let (wanted, mut held) = (if is_match { 1 } else { 1 + whim.below(4) }, Vec::new());
            for _ in 0..40 {
                if !is_match && whim.one_in(3) {
                    stake = *whim.among(stakes);
                }
                let kind = whim.among(&kinds);
                held.push(Bet { seat, spot: whim.among(kind).clone(), stake, currency });
                if game.admit(&held.iter().collect::<Vec<_>>()).is_err() {
                    held.pop();
                } else if held.len() == wanted {
                    break;
                }
            }
            bets.extend(held);
        }
        if !is_match {
            // Players' bets arrive interleaved, and a slip may list a side bet before its main bet.
            for at in 1..bets.len() {
                bets.swap(at, whim.below(at + 1));
            }
        }
        let tags = (0..bets.len()).map(|id| BetTag::new("test", &id.to_string())).collect();
        Self { game: game.clone(), seed: seed.into(), shoe: game.shoe().map(|rule| rule.full()), bets, tags }
    }

    /// The same in GEL, at everyday stakes and at ones that round.
    pub(super) fn ordinary(game: &Arc<dyn AnyGame>, seed: &str) -> Self {
        Self::random(game, seed, Currency::gel(), &[20, 25, 100, 333, 5000].map(Amount))
    }

    /// The seats that have bets, in rising order.
    pub(super) fn seats(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.bets.iter().map(|bet| bet.seat).collect();
        seats.sort();
        seats.dedup();
        seats
    }

    /// A spectator and every seat.
    pub(super) fn viewers(&self) -> Vec<Option<Seat>> {
        [None].into_iter().chain(self.seats().into_iter().map(Some)).collect()
    }

    /// Deals from the protocol's streams.
    pub(super) fn dealer(&self) -> Dealer {
        let hash = Digest::of(&self.seed);
        let keys = Keys { seed: hash.0.into(), commitment: hash, cuts: Vec::new(), openings: Vec::new() };
        Dealer::fair(keys, self.tags.clone()).recording()
    }

    pub(super) fn start(&self) -> Sitting {
        self.start_with(self.dealer())
    }

    pub(super) fn start_with(&self, dealer: Dealer) -> Sitting {
        let play = self.game.clone().start(&self.bets.iter().collect::<Vec<_>>(), self.shoe, dealer).unwrap();
        let (bets, paid) = (self.bets.clone(), self.bets.iter().map(|bet| bet.stake).collect());
        Sitting { game: self.game.clone(), play, moves: Vec::new(), opening: self.bets.len(), bets, paid }
    }
}

impl Sitting {
    /// What some waiting seat does next, unless the round is over. A timeout or a resignation ends a match,
    /// so there they are rare.
    pub(super) fn choose(&self, whim: &mut Whim) -> Option<Move> {
        let waiting: Vec<Seat> = self.play.turn().waiting().collect();
        let seat = *waiting.get(whim.below(waiting.len().max(1)))?;
        let mut offers: Vec<String> = self.play.legal(seat).into_iter().map(|(action, _)| action).collect();
        let is_match = self.game.seating() == Seating::Match;
        if is_match && !whim.one_in(100) {
            let at_any_time = self.play.legal(Seat(1 - seat.0));
            offers.retain(|offer| at_any_time.iter().all(|(action, _)| action != offer));
        }
        assert!(!offers.is_empty(), "a seat that is waited for has a choice");
        // Half of the time the first offer is taken, which tends to be the one that keeps a round going.
        let action = if !is_match && whim.one_in(2) { &offers[0] } else { whim.among(&offers) };
        Some((seat, (!whim.one_in(if is_match { 1000 } else { 8 })).then(|| action.clone())))
    }

    /// Makes a legal move, and returns the action that it came to.
    pub(super) fn make(&mut self, (seat, action): &Move) -> String {
        self.moves.push((*seat, action.clone()));
        let Some(action) = action else { return self.play.time_out(*seat).unwrap() };
        let quoted = self.play.check(*seat, action);
        let price = self.play.act(*seat, action).unwrap_or_else(|why| panic!("{action} is refused: {why}"));
        assert_eq!(quoted.as_ref(), Ok(&price), "{action} costs what it was quoted");
        match price {
            Price::Free => {}
            Price::Raise(bet, amount) => self.paid[bet.0] += amount,
            Price::NewBet(spot, stake) => {
                let first = self.bets.iter().find(|bet| bet.seat == *seat).unwrap();
                self.bets.push(Bet { stake, ..first.on(spot) });
                self.paid.push(stake);
            }
        }
        action.clone()
    }

    /// Plays to the end: at random until `patience` moves are made, and then by timeouts.
    pub(super) fn finish(&mut self, whim: &mut Whim, patience: usize) {
        while let Some((seat, action)) = self.choose(whim) {
            self.make(&(seat, action.filter(|_| self.moves.len() < patience)));
            assert!(self.moves.len() < patience + 1000, "timeouts end a round");
        }
    }

    /// What `viewer` sees and is offered, and the answer that it gets to each of `probes`.
    pub(super) fn sight(&self, viewer: Option<Seat>, probes: &[String]) -> Sight {
        let own = (0..self.bets.len()).filter(|&bet| Some(self.bets[bet].seat) == viewer).map(BetNo);
        let answer = |probe: &String| Some(self.play.check(viewer?, probe).map(|price| price.amount()));
        Sight {
            view: self.play.view(viewer),
            offers: viewer.map(|seat| self.play.legal(seat)).unwrap_or_default(),
            answers: probes.iter().filter_map(answer).collect(),
            accounts: own.map(|bet| (self.play.staked(bet), self.play.payout(bet))).collect(),
        }
    }

    /// Checks a finished round: every bet settled once, staked what was paid, and won within its bound.
    pub(super) fn check_the_books(&self) {
        assert!(self.play.turn().is_over());
        let mut settled = self.play.settled().to_vec();
        settled.sort();
        assert_eq!(settled, (0..self.bets.len()).map(BetNo).collect::<Vec<_>>(), "every bet settles once");

        let mut seats = BTreeMap::<Seat, [Amount; 2]>::new();
        for (at, bet) in self.bets.iter().enumerate() {
            let (staked, returned) =
                (self.play.staked(BetNo(at)), self.play.payout(BetNo(at)).unwrap().returned);
            assert_eq!(staked, self.paid[at], "{} is staked with what was paid for it", bet.spot);
            let [won, bound] = seats.entry(bet.seat).or_default();
            *won += returned.max(staked) - staked;
            // A bet that an action made is covered by its seat's opening bets, and a purchase may be paid
            // through another bet.
            if at < self.opening {
                let (_, most) = self.game.exposure(bet).unwrap();
                *bound += most;
                assert!(self.game.sells() || returned <= staked + most, "{bet:?} returned {returned:?}");
            }
        }
        assert!(seats.values().all(|[won, bound]| won <= bound), "wins and their bounds: {seats:?}");
    }
}

/// Names the case in hand if a test fails before this is dropped.
pub(super) struct Case(pub(super) String);

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the case that failed: {}", self.0);
        }
    }
}
