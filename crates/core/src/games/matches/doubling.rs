//! Offers to play a hand for more match points. They never change the money.
//!
//! This keeps the ladder and whose offer it is. When in a turn an offer may come is each game's rule.

use std::fmt;

use serde::Deserialize;

use super::Side;
use crate::{api, games::Illegal};

const TOP_RUNG: u32 = 1024;

/// The values that a hand can have, rising from 1.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub(crate) struct Ladder(Vec<u32>);

/// An offer, or a reply to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bid {
    /// Proposes the next rung.
    Offer,
    Accept,
    /// Gives up the hand at the last value accepted.
    Refuse,
    /// Accepts, and offers the next rung.
    Raise,
    /// A raise that cannot be raised back, and whose maker keeps the next offer.
    Beaver,
}

/// Where one hand stands on its ladder.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubling {
    rung: usize,
    /// The only side that may offer, once one has accepted.
    owner: Option<Side>,
    pending: Option<Pending>,
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    by: Side,
    is_beaver: bool,
}

impl Doubling {
    pub(crate) fn value(&self, ladder: &Ladder) -> u32 {
        ladder.0[self.rung]
    }

    pub(crate) fn any_accepted(&self) -> bool {
        self.rung > 0
    }

    /// Who decides next when it is the turn of `turn`: a reply comes before all else.
    pub(crate) fn to_act(self, turn: Side) -> Side {
        self.pending.map_or(turn, |offer| offer.by.other())
    }

    /// Refuses any move of the game itself while an offer awaits its reply.
    pub(crate) fn check_settled(&self) -> Result<(), Illegal> {
        Illegal::unless(self.pending.is_none(), "an offer awaits its reply: accept or refuse it first")
    }

    /// Checks a bid by the side to act, when it is the turn of `turn`.
    pub(crate) fn check(&self, ladder: &Ladder, turn: Side, bid: Bid) -> Result<(), Illegal> {
        let climbs = |rungs: usize| {
            Illegal::unless(self.rung + rungs < ladder.0.len(), "the ladder has no higher value to offer")
        };
        match (bid, self.pending) {
            (Bid::Offer, _) => {
                self.check_settled()?;
                Illegal::unless(self.owner != Some(turn.other()), "the next offer is the other seat's")?;
                climbs(1)
            }
            (_, None) => Err(Illegal(format!("there is no offer to {bid}"))),
            (Bid::Accept | Bid::Refuse, Some(_)) => Ok(()),
            (Bid::Raise | Bid::Beaver, Some(offer)) => {
                Illegal::unless(!offer.is_beaver, "a beaver can only be accepted or refused")?;
                climbs(2)
            }
        }
    }

    /// Takes a checked bid. After a refusal, returns the side that has won the hand.
    pub(crate) fn bid(&mut self, turn: Side, bid: Bid) -> Option<Side> {
        let side = self.to_act(turn);
        if let Some(offer) = self.pending.take() {
            if bid == Bid::Refuse {
                return Some(offer.by);
            }
            self.rung += 1;
            self.owner = Some(if offer.is_beaver { offer.by } else { side });
        }
        if bid != Bid::Accept {
            self.pending = Some(Pending { by: side, is_beaver: bid == Bid::Beaver });
        }
        None
    }

    pub(crate) fn view(&self, ladder: &Ladder) -> api::MatchDoubling {
        api::MatchDoubling {
            value: self.value(ladder),
            owner: self.owner.map(Side::number),
            offered: self.pending.map(|_| ladder.0[self.rung + 1]),
            offered_by: self.pending.map(|offer| offer.by.number()),
        }
    }
}

impl TryFrom<Vec<u32>> for Ladder {
    type Error = Illegal;

    fn try_from(rungs: Vec<u32>) -> Result<Self, Illegal> {
        let rises = rungs.first() == Some(&1) && rungs.is_sorted_by(|lower, higher| lower < higher);
        Illegal::unless(
            rises && rungs.last() <= Some(&TOP_RUNG),
            format_args!("a ladder starts at 1 and rises to at most {TOP_RUNG}"),
        )?;
        Ok(Self(rungs))
    }
}

impl Bid {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Offer => "offer",
            Self::Accept => "accept",
            Self::Refuse => "refuse",
            Self::Raise => "raise",
            Self::Beaver => "beaver",
        }
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
