//! A match that waits for its two players.

use super::closed::Closed;
use crate::{
    fair::Cut,
    games::{Bet, Seat},
    table::{
        admission::{check_match, not_allowed},
        input::{Due, Lapse},
        refusal::Refusal,
        shared::Shared,
        slip::{ReadSlip, cuts_with},
        time::Time,
        version::Version,
    },
};

#[derive(Clone, Copy)]
pub(in crate::table) struct Lobby {
    pub(in crate::table) waiting_since: Time,
}

impl Lobby {
    /// The match is called off when the wait is over, or its first player has stayed away.
    pub(super) fn deadline(self, round: &Shared) -> (Time, Due) {
        let ends = self.waiting_since + round.settings().betting_millis().unwrap_or_default();
        let left = round.clocks.away_until(Seat(0));
        (left.map_or(ends, |left| left.min(ends)), Due::Void(Lapse::NobodyJoined))
    }

    /// The bet that a second player can match: that of a first who is there.
    pub(in crate::table) fn offer(self, round: &Shared) -> Option<&Bet<String>> {
        round
            .book
            .wagers
            .first()
            .filter(|_| round.clocks.away_until(Seat(0)).is_none())
            .map(|wager| &wager.bet)
    }

    /// Seats a player. The second closes the lobby.
    pub(in crate::table) fn sit(self, round: &mut Shared, read: ReadSlip) -> Result<Option<Closed>, Refusal> {
        read.check_commitment(round)?;
        let cuts = cuts_with(round, &read.slip.cuts)?;
        if !matches!(read.slip.cuts[..], [Cut::Seed(_)]) {
            return Err(Refusal::WrongKindOfTable {
                why: "each seat of a match brings exactly one `seed` cut",
            });
        }
        if read.slip.draw.is_some() {
            return Err(Refusal::WrongKindOfTable { why: "a match is joined with PlaceBets" });
        }
        read.check_room(round)?;
        match (round.book.wagers.first(), &read.wagers[..]) {
            (None, [first]) => {
                round.check_owner(read.caller.operator)?;
                if first.bet.seat != Seat(0) {
                    return Err(not_allowed("a match's first player sits at seat 0"));
                }
            }
            (Some(_), [_]) if read.player.is_some() => {
                return Err(not_allowed("a match needs two different players"));
            }
            (Some(first), [second]) => {
                check_match(&[&first.bet, &second.bet])?;
                if round.plan.version >= Version::Two && self.offer(round).is_none() {
                    return Err(Refusal::PlayerAway);
                }
            }
            _ => return Err(not_allowed("each seat of a match has exactly one bet")),
        }
        let exposure = read.check_stakes(round)?;

        read.enter(round, cuts, exposure);
        Ok((round.book.seats().len() == 2).then(|| Closed::at(round.now)))
    }
}
