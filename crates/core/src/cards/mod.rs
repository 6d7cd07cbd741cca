//! Playing cards, the shoes that they are dealt from, and the ranks of hands.

mod card;
mod hand;
mod set;
mod shoe;

pub use card::{Card, Rank, Suit, UnknownCard};
pub use hand::{BragClass, BragRank, HandClass, HandRank, PokerClass, PokerRank};
pub use set::{BadCards, CardSet};
pub use shoe::{BadShoe, Shoe, ShoeRule};
