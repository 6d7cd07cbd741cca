//! The one place where an event's money is read.

use super::sum::{BadSum, Sum};
use crate::api::{BetAdjusted, BetResult, BetSettled, Event, Funding, event::Kind};

/// One movement of money between a player and a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Posting<'a> {
    /// The player's operator.
    pub operator: &'a str,
    /// The currency's code.
    pub currency: &'a str,
    /// The kind of money, as the bet's slip gave it.
    pub funding: Funding,
    /// Why the money moves.
    pub movement: Movement,
    /// What the player gains, so a stake is negative.
    pub amount: Sum,
    /// All that was staked on the bet that it settles. Nothing for a stake or an adjustment.
    pub settles: Sum,
}

/// Why money moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// A bet is accepted, or a decision is paid for.
    Stake,
    /// The game has decided a bet. In a match, the return is net of the rake.
    Return,
    /// A bet is cancelled or void.
    Refund,
    /// A studio round is corrected after its bets were settled. The amount has either sign.
    Adjustment,
}

impl<'a> Posting<'a> {
    /// The postings of `event`, in order. Most events have none.
    pub fn all(event: &'a Event) -> impl Iterator<Item = Result<Self, BadSum>> {
        let (slip, other) = match (&event.kind, &event.call) {
            (Some(Kind::SlipPlaced(slip)), Some(call)) => (Some((call, slip)), None),
            (Some(Kind::Acted(acted)), _) if !acted.price.is_empty() => {
                (None, Some(Self::stake(&acted.operator, &acted.currency, acted.funding(), &acted.price)))
            }
            (Some(Kind::BetSettled(settled)), _) => (None, Some(Self::settling(settled))),
            (Some(Kind::BetAdjusted(adjusted)), _) => (None, Some(Self::adjusting(adjusted))),
            _ => (None, None),
        };
        let stakes = slip.into_iter().flat_map(|(call, slip)| {
            slip.bets
                .iter()
                .map(|bet| Self::stake(&call.operator, &slip.currency, slip.funding(), &bet.stake))
        });
        stakes.chain(other)
    }

    /// The posting of a settlement.
    pub fn settling(settled: &'a BetSettled) -> Result<Self, BadSum> {
        let movement = match settled.result() {
            BetResult::Cancelled | BetResult::Void => Movement::Refund,
            _ => Movement::Return,
        };
        let (amount, settles) = (settled.returned.parse()?, settled.staked.parse()?);
        let (operator, currency, funding) = (&settled.operator, &settled.currency, settled.funding());
        Ok(Self { operator, currency, funding, movement, amount, settles })
    }

    /// The posting of an adjustment.
    pub fn adjusting(
        adjusted @ BetAdjusted { operator, currency, amount, .. }: &'a BetAdjusted,
    ) -> Result<Self, BadSum> {
        Ok(Self {
            operator,
            currency,
            funding: adjusted.funding(),
            movement: Movement::Adjustment,
            amount: amount.parse()?,
            settles: Sum::default(),
        })
    }

    fn stake(operator: &'a str, currency: &'a str, funding: Funding, stake: &str) -> Result<Self, BadSum> {
        let amount = -stake.parse::<Sum>()?;
        Ok(Self { operator, currency, funding, movement: Movement::Stake, amount, settles: Sum::default() })
    }
}
