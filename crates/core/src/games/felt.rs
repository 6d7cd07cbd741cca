//! The bets and the shoe of one round. A game pays through here, which is where "each bet settles
//! exactly once" is asserted.

use std::{collections::BTreeMap, fmt};

use super::{Chance, Physical, Price};
use crate::{
    cards::{Card, Shoe},
    money::{Amount, Currency},
};

/// From so many bets on, a search for each seat would cost more than an index.
const CROWD: usize = 64;

/// A place at the table, from 0. Games know seats, and never who sits in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub u32);

impl Seat {
    /// The seat's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A bet's place on the felt, from 0 in the order placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BetNo(pub usize);

/// An opening stake on a spot. All of one seat's bets are in one currency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bet<S> {
    /// Whose it is.
    pub seat: Seat,
    /// What it is on.
    pub spot: S,
    /// The opening stake, without any raise.
    pub stake: Amount,
    /// The stake's currency.
    pub currency: Currency,
}

impl<S> Bet<S> {
    /// The same bet, with its spot in another form.
    pub fn on<T>(&self, spot: T) -> Bet<T> {
        Bet { seat: self.seat, spot, stake: self.stake, currency: self.currency }
    }
}

/// The line of the paytable that decided a bet, such as `blackjack` or `lucky:50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// The line's name.
    pub name: &'static str,
    /// Tells apart lines of one name, such as by their multiplier.
    pub number: Option<u32>,
}

impl Line {
    /// The only winning line of a simple bet.
    pub(crate) const WIN: Self = Self::named("win");
    /// No line.
    pub const LOSE: Self = Self::named("lose");
    /// The stake comes back.
    pub(crate) const PUSH: Self = Self::named("push");

    /// The line called `name`.
    pub const fn named(name: &'static str) -> Self {
        Self { name, number: None }
    }

    /// The line called `name:number`.
    pub const fn numbered(name: &'static str, number: u32) -> Self {
        Self { name, number: Some(number) }
    }

    /// This line, returning `returned` with the stake included.
    #[inline]
    pub const fn returning(self, returned: Amount) -> Payout {
        Payout { returned, line: self }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.number.map_or(Ok(()), |number| write!(f, ":{number}"))
    }
}

/// How a bet ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payout {
    /// All that the player gets back, the stake included.
    pub returned: Amount,
    /// Why.
    pub line: Line,
}

impl Payout {
    /// Nothing comes back.
    pub(crate) const LOST: Self = Line::LOSE.returning(Amount::ZERO);
}

/// The bets of one round with what has become of them, and the shoe.
#[derive(Clone, Debug)]
pub struct Felt<S> {
    bets: Vec<Bet<S>>,
    accounts: Vec<Account>,
    settled: Vec<BetNo>,
    shoe: Shoe,
    /// In a crowd, once an action has made a bet: the currency of each seat.
    currencies: Option<BTreeMap<Seat, Currency>>,
}

/// A payout lies here in its parts. Copying one whole, when it has only just been written, would stall the processor.
#[derive(Clone, Copy, Debug)]
struct Account {
    staked: Amount,
    returned: Amount,
    /// Its line's name and number, once it has settled.
    line: Option<&'static str>,
    number: Option<u32>,
}

impl<S: Copy> Felt<S> {
    /// A felt with no bets on it.
    pub fn new(shoe: Shoe) -> Self {
        Self { bets: Vec::new(), accounts: Vec::new(), settled: Vec::new(), shoe, currencies: None }
    }

    /// Makes room for so many `bets` in all.
    pub(super) fn reserve(&mut self, bets: usize) {
        make_room(&mut self.bets, bets);
        make_room(&mut self.accounts, bets);
        make_room(&mut self.settled, bets);
    }

    /// Before the draw, moves each bet to the seat that `seat_of` gives it, and takes off those that get none.
    pub(super) fn seat(&mut self, seat_of: impl Fn(BetNo) -> Option<Seat>) {
        let mut kept = 0;
        for number in self.numbers() {
            if let Some(seat) = seat_of(number) {
                self.bets[kept] = Bet { seat, ..self.bets[number.0] };
                self.accounts[kept] = self.accounts[number.0];
                kept += 1;
            }
        }
        self.bets.truncate(kept);
        self.accounts.truncate(kept);
    }

    pub(super) fn deal_from(&mut self, shoe: Shoe) {
        self.shoe = shoe;
    }

    /// Empties the felt for another round, keeping its memory.
    #[inline]
    pub fn clear(&mut self, shoe: Shoe) {
        self.clear_bets();
        self.shoe = shoe;
    }

    /// The same, but goes on with the cards that are left.
    #[inline]
    pub fn clear_bets(&mut self) {
        self.bets.clear();
        self.accounts.clear();
        self.settled.clear();
        self.currencies = None;
    }

    /// Puts down a bet that the game has admitted.
    #[inline]
    pub fn place(&mut self, bet: Bet<S>) {
        self.bets.push(bet);
        self.accounts.push(Account { staked: bet.stake, returned: Amount::ZERO, line: None, number: None });
    }

    /// Every bet, indexed by [`BetNo`].
    #[inline]
    pub fn bets(&self) -> &[Bet<S>] {
        &self.bets
    }

    /// Every bet's number. The iterator does not borrow the felt.
    #[inline]
    pub fn numbers(&self) -> impl Iterator<Item = BetNo> + use<S> {
        (0..self.bets.len()).map(BetNo)
    }

    /// One bet.
    #[inline]
    pub fn bet(&self, bet: BetNo) -> &Bet<S> {
        &self.bets[bet.0]
    }

    /// All that is staked on a bet, raises included.
    #[inline]
    pub fn staked(&self, bet: BetNo) -> Amount {
        self.accounts[bet.0].staked
    }

    /// How a bet ended, once it has.
    #[inline]
    pub fn payout(&self, bet: BetNo) -> Option<Payout> {
        let account = &self.accounts[bet.0];
        Some(Line { name: account.line?, number: account.number }.returning(account.returned))
    }

    /// The settled bets, in the order settled.
    pub(crate) fn settled(&self) -> &[BetNo] {
        &self.settled
    }

    /// The cards that are left.
    pub fn shoe(&self) -> &Shoe {
        &self.shoe
    }

    /// Takes the next card from the shoe.
    #[inline(always)]
    pub(super) fn deal(&mut self, chance: &mut impl Chance, what: Physical<'_>) -> Card {
        chance.physical(
            what,
            #[inline(always)]
            |chance| chance.card(&mut self.shoe),
        )
    }

    /// Ends a bet.
    #[inline]
    pub(super) fn settle(&mut self, bet: BetNo, payout: Payout) {
        let account = &mut self.accounts[bet.0];
        assert!(account.line.is_none(), "a bet settles only once");
        account.returned = payout.returned;
        account.line = Some(payout.line.name);
        account.number = payout.line.number;
        self.settled.push(bet);
    }

    /// Ends every bet that is still open, in the order placed.
    #[inline]
    pub(super) fn settle_rest(&mut self, mut pay: impl FnMut(&Bet<S>) -> Payout) {
        for bet in self.numbers() {
            if self.payout(bet).is_none() {
                self.settle(bet, pay(self.bet(bet)));
            }
        }
    }

    /// Stakes the price of an action of `seat`.
    #[inline(always)]
    pub(super) fn charge(&mut self, seat: Seat, price: Price<S>) {
        match price {
            Price::Free => {}
            Price::Raise(bet, amount) => {
                assert!(
                    self.payout(bet).is_none() && self.bet(bet).seat == seat,
                    "only one's own open bet is raised"
                );
                self.accounts[bet.0].staked += amount;
            }
            Price::NewBet(spot, stake) => {
                let currency = self.currency_at(seat).expect("a seat that acts has a bet");
                self.place(Bet { seat, spot, stake, currency });
            }
        }
    }

    fn currency_at(&mut self, seat: Seat) -> Option<Currency> {
        if self.bets.len() < CROWD {
            return self.bets.iter().find(|bet| bet.seat == seat).map(|bet| bet.currency);
        }
        let all = || self.bets.iter().rev().map(|bet| (bet.seat, bet.currency)).collect();
        self.currencies.get_or_insert_with(all).get(&seat).copied()
    }
}

/// Gives `list` room for so many `items` in all.
pub(crate) fn make_room<T>(list: &mut Vec<T>, items: usize) {
    list.reserve_exact(items.saturating_sub(list.len()));
}
