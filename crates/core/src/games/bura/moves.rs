//! Bura's moves, and how they are spelled.

use std::{fmt, str::FromStr};

use super::Cards;
use crate::games::{Illegal, matches::Bid};

/// Bura has raises, and no beavers.
pub(super) const BIDS: [Bid; 4] = [Bid::Offer, Bid::Accept, Bid::Refuse, Bid::Raise];

/// A move in Bura.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Lead(Cards),
    Answer(Cards),
    /// Gives up the trick with cards face down.
    Pass(Cards),
    /// Leads the whole hand in place of an answer.
    Counter,
    /// Says that the seat's tricks hold enough to win.
    Claim,
    /// Shows a Bura or a Royal Bura.
    Declare,
    Bid(Bid),
}

impl FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        match text.split_once(':') {
            Some(("lead", cards)) => cards.parse().map(Self::Lead),
            Some(("answer", cards)) => cards.parse().map(Self::Answer),
            Some(("pass", cards)) => cards.parse().map(Self::Pass),
            _ => {
                let mut words =
                    [Self::Counter, Self::Claim, Self::Declare].into_iter().chain(BIDS.map(Self::Bid));
                words.find(|word| word.to_string() == text).ok_or_else(|| {
                    Illegal(
"Bura's actions are lead, answer and pass with cards, as in lead:Ks+As, and counter, \
                         claim, declare, offer, accept, refuse, raise and resign".into())
                })
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lead(cards) => write!(f, "lead:{cards}"),
            Self::Answer(cards) => write!(f, "answer:{cards}"),
            Self::Pass(cards) => write!(f, "pass:{cards}"),
            Self::Counter => f.write_str("counter"),
            Self::Claim => f.write_str("claim"),
            Self::Declare => f.write_str("declare"),
            Self::Bid(bid) => bid.fmt(f),
        }
    }
}
