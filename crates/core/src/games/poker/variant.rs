//! What sets one poker game apart from the others: its cards and its pays.

use std::{cmp::Ordering, fmt};

use arrayvec::ArrayVec;
use serde::de::DeserializeOwned;

use super::Action;
use crate::{
    api,
    cards::{Card, CardSet, HandRank},
    games::{Illegal, Payout},
    money::Amount,
};

/// One poker game. `self` is its parsed ruleset. The exact analysers call these same pay functions.
pub trait Variant: DeserializeOwned + Send + Sync + 'static {
    /// The `game` that a ruleset names.
    const NAME: &'static str;
    /// The built-in ruleset, as TOML.
    const RULESET: &'static str;
    /// How many cards go where.
    const LAYOUT: Layout;
    /// What this game calls its raise.
    const RAISE: Action;
    /// Every side bet.
    const SIDES: &'static [Self::Side];

    /// How hands are ranked.
    type Rank: HandRank;
    /// A side bet, which displays as its spot.
    type Side: Copy + PartialEq + fmt::Display + Send + Sync + 'static;

    /// Checks what the types of the ruleset's fields do not.
    fn validate(&self) -> Result<(), Illegal>;

    /// The price of the raise, in antes.
    fn raise(&self) -> u32;

    /// The lowest hand with which the dealer qualifies.
    fn qualifying(&self) -> Self::Rank;

    /// What `ante` and its raise come to together, for a player who holds a `class`.
    fn pay_ante(&self, ante: Amount, class: Class<Self>, showdown: Showdown) -> Payout;

    /// What `stake` on `side` comes to, for a player who has `raised` or folded.
    fn pay_side(&self, side: Self::Side, stake: Amount, deal: &Deal, raised: bool) -> Payout;

    /// The most that `stake` on `side` can win.
    fn most_won_on(&self, side: Self::Side, stake: Amount) -> Amount;

    /// Puts a view under this game's name.
    fn outcome(view: api::PokerOutcome) -> api::outcome::Game;
}

/// A kind of hand in the game `V`.
pub type Class<V> = <<V as Variant>::Rank as HandRank>::Class;

/// How many cards go where, and how many lie face up while the players decide.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The player's cards, all face up, and as many for the dealer.
    pub hand: usize,
    /// The cards that both use.
    pub board: usize,
    /// How many of the dealer's cards are face up, from the first.
    pub(crate) dealer_up: usize,
    /// How many of the board's cards are face up, from the first.
    pub(crate) board_up: usize,
}

/// The cards of a round, each part in the order dealt.
#[derive(Clone, Debug, Default)]
pub struct Deal {
    /// The cards that every player holds.
    pub player: ArrayVec<Card, 5>,
    /// The dealer's cards.
    pub dealer: ArrayVec<Card, 5>,
    /// The cards that both use.
    pub board: ArrayVec<Card, 5>,
}

impl Deal {
    /// Deals the player's cards, then the dealer's, then the board.
    pub fn new(layout: Layout, mut next: impl FnMut() -> Card) -> Self {
        let mut cards = |count| (0..count).map(|_| next()).collect();
        Self { player: cards(layout.hand), dealer: cards(layout.hand), board: cards(layout.board) }
    }

    /// The cards that a player sees when deciding.
    pub fn face_up(&self, layout: Layout) -> Self {
        let mut seen = self.clone();
        seen.dealer.truncate(layout.dealer_up);
        seen.board.truncate(layout.board_up);
        seen
    }

    /// The player's rank and the dealer's, each with the board.
    pub(super) fn ranks<V: Variant>(&self) -> (V::Rank, V::Rank) {
        (rank_of(&self.player, &self.board), rank_of(&self.dealer, &self.board))
    }
}

/// The rank of the best hand in `some` and `more` together.
#[inline]
pub(super) fn rank_of<R: HandRank>(some: &[Card], more: &[Card]) -> R {
    R::of(some.iter().chain(more).copied().collect::<CardSet>())
}

/// How the two hands compare, for a player who has raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showdown {
    /// The dealer's hand is too low to play, whichever hand is the better.
    Unqualified,
    /// The player beats a qualified dealer.
    Won,
    /// The player and a qualified dealer have equal hands.
    Tied,
    /// A qualified dealer beats the player.
    Lost,
}

impl Showdown {
    /// Every way that a showdown ends, by the dealer's hand from the weakest.
    pub const ALL: [Self; 4] = [Self::Unqualified, Self::Won, Self::Tied, Self::Lost];

    /// Compares the hands. The dealer needs `qualifying` or better.
    #[inline]
    pub fn of<R: HandRank>(player: R, dealer: R, qualifying: R) -> Self {
        match player.cmp(&dealer) {
            _ if dealer < qualifying => Self::Unqualified,
            Ordering::Greater => Self::Won,
            Ordering::Equal => Self::Tied,
            Ordering::Less => Self::Lost,
        }
    }
}
