//! What is kept of each table's round until it ends.

use cutcard::{
    api::{BetResult, Event, event::Kind},
    fair::Digest,
    ledger::{BadSum, Ledger, Posting},
};
use foldhash::HashMap;

use super::books::{Funding, Marked};

/// Each table's open round.
#[derive(Default)]
pub(super) struct OpenRounds(HashMap<String, OpenRound>);

#[derive(Default)]
pub(super) struct OpenRound {
    /// Its commitment and its inputs, from which it can be played again.
    pub(super) inputs: Vec<Event>,
    /// The money of the operators under review, for each [`Funding`].
    pub(super) money: [Ledger; 3],
    pub(super) is_drawn: bool,
    pub(super) has_void_bets: bool,
    pub(super) is_abandoned: bool,
    /// Whether an operator under review has had a bet in it, or runs its table.
    pub(super) is_under_review: bool,
    /// The last input that could refund a bet.
    pub(super) last_refund: Option<Event>,
}

impl OpenRounds {
    /// Follows `event`, counting the money of the operators that `is_reviewed`. Returns the round that it ends.
    pub(super) fn follow(
        &mut self,
        event: &Event,
        marked: &Marked,
        is_reviewed: impl Fn(&str) -> bool,
    ) -> Result<Option<OpenRound>, BadSum> {
        match &event.kind {
            _ if event.table.is_empty() => return Ok(None),
            Some(Kind::RoundEnded(_)) => return Ok(Some(self.0.remove(&event.table).unwrap_or_default())),
            _ => {}
        }
        let round = self.0.entry(event.table.clone()).or_default();
        let mut player = "";
        match &event.kind {
            Some(Kind::RoundOpened(opened)) => round.is_under_review |= is_reviewed(&opened.owner),
            Some(Kind::SlipPlaced(slip)) => {
                player = &slip.player;
                if !slip.replaces.is_empty() {
                    round.last_refund = Some(event.clone());
                }
            }
            Some(Kind::Acted(acted)) => player = &acted.player,
            Some(Kind::BetSettled(bet)) => {
                player = &bet.player;
                round.has_void_bets |= bet.result() == BetResult::Void && is_reviewed(&bet.operator);
            }
            Some(Kind::Drawn(_)) => round.is_drawn = true,
            Some(Kind::RoundAbandoned(_)) => round.is_abandoned = true,
            Some(
                Kind::SlipCancelled(_)
                | Kind::RoundVoided(_)
                | Kind::TableClosing(_)
                | Kind::TableUpdated(_)
                | Kind::BettingClosed(_)
                | Kind::TimedOut(_),
            ) => round.last_refund = Some(event.clone()),
            _ => {}
        }
        if !matches!(event.kind, Some(Kind::BetSettled(_) | Kind::BetSold(_) | Kind::PresenceSet(_))) {
            round.inputs.push(event.clone());
        }
        for posting in Posting::all(event) {
            let posting = posting?;
            if is_reviewed(posting.operator) {
                round.is_under_review = true;
                round.money[marked.funding(posting, player) as usize].post(posting)?;
            }
        }
        Ok(None)
    }

    pub(super) fn at(&self, table: &str) -> Option<&OpenRound> {
        self.0.get(table)
    }

    /// The money of every open round.
    pub(super) fn money(&self) -> impl Iterator<Item = (Funding, &Ledger)> {
        self.0.values().flat_map(|round| Funding::ALL.into_iter().zip(&round.money))
    }
}

impl OpenRound {
    /// The hash of its ruleset, if its commitment was seen.
    pub(super) fn ruleset(&self) -> Option<Digest> {
        match self.inputs.first()?.kind.as_ref()? {
            Kind::RoundOpened(opened) => opened.ruleset_hash.as_slice().try_into().ok(),
            _ => None,
        }
    }
}
