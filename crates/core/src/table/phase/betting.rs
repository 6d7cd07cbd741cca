//! A round that takes cuts and bets.

use super::{closed::Closed, playing::Playing};
use crate::{
    api::CutKind,
    fair::{Cut, Opening, check_openings},
    table::{
        exposure::Exposure,
        fact::Fact,
        input::Due,
        refusal::Refusal,
        settings::LONGEST_WAIT_MILLIS,
        shared::Shared,
        slip::{ReadSlip, cuts_with},
        time::Time,
        version::Version,
    },
};

#[derive(Clone, Copy)]
pub(in crate::table) struct Betting {
    pub(in crate::table) since: Time,
}

impl Betting {
    /// Betting closes when its window ends or a beacon becomes public. A table without a window holds a guest's
    /// stake for no longer than the longest window would.
    pub(super) fn deadline(self, round: &Shared) -> Option<(Time, Due)> {
        let guest_since = round.book.guest_stake_since().filter(|_| round.plan.version >= Version::Two);
        let window_ends = match round.settings().betting_millis() {
            Some(millis) if round.settings().stored().wait_for_bet() => {
                round.book.first_bet_at.map(|at| at + millis)
            }
            Some(millis) => Some(self.since + millis),
            None => guest_since.map(|since| since + LONGEST_WAIT_MILLIS),
        };
        Some((round.beacon_times().chain(window_ends).min()?, Due::CloseBetting))
    }

    pub(in crate::table) fn cut(round: &mut Shared, added: &[Cut]) -> Result<(), Refusal> {
        round.keys.cuts = cuts_before_bets(round, added)?;
        round.emit(Fact::CutsAdded(added.into()));
        Ok(())
    }

    /// Takes a slip. One that comes with `Play` also draws the round.
    pub(in crate::table) fn place(
        self,
        round: &mut Shared,
        read: ReadSlip,
    ) -> Result<Option<Playing>, Refusal> {
        let slip = read.slip;
        read.check_commitment(round)?;
        let cuts = cuts_before_bets(round, &slip.cuts)?;
        if !slip.cuts.is_empty() {
            round.check_owner(read.caller.operator)?;
        }
        check_required_cut(round, &cuts)?;
        if let Some(openings) = &slip.draw {
            round.check_owner(read.caller.operator)?;
            check_opens_at_once(&cuts, openings)?;
        }
        let only_draws =
            slip.draw.is_some() && read.wagers.is_empty() && round.plan.ruleset.spots().is_empty();
        let exposure = match only_draws {
            true => Exposure::new(),
            false => read.check_room(round).and_then(|()| read.check_stakes(round))?,
        };

        read.enter(round, cuts, exposure);
        let closed_at = round.now;
        Ok(slip.draw.as_ref().map(|openings| Playing::start(round, closed_at, openings, true)))
    }

    pub(in crate::table) fn close(self, round: &mut Shared) -> Closed {
        round.emit(Fact::BettingClosed);
        Closed::at(round.now)
    }
}

fn cuts_before_bets(round: &Shared, added: &[Cut]) -> Result<Vec<Cut>, Refusal> {
    if !added.is_empty() && !round.book.wagers.is_empty() {
        return Err(Refusal::CutTooLate);
    }
    cuts_with(round, added)
}

fn check_required_cut(round: &Shared, cuts: &[Cut]) -> Result<(), Refusal> {
    let (kind, fits): (_, fn(&Cut) -> bool) = match round.settings().required_cut() {
        CutKind::Seed => ("seed", |cut| matches!(cut, Cut::Seed(_))),
        CutKind::Sha256 => ("sha256", |cut| matches!(cut, Cut::Sha256(_))),
        CutKind::Drand => ("drand", |cut| matches!(cut, Cut::Drand(_))),
        _ => return Ok(()),
    };
    if cuts.iter().any(fits) { Ok(()) } else { Err(Refusal::CutRequired { kind }) }
}

/// Checks that the draw which comes with a slip cannot be refused.
fn check_opens_at_once(cuts: &[Cut], openings: &[Opening]) -> Result<(), Refusal> {
    if let Some(cut) = cuts.iter().find(|cut| cut.public_at().is_some()) {
        let why = "a bet must come before its beacon, so Play cannot open one";
        return Err(Refusal::CutRefused { cut: cut.to_string(), why });
    }
    check_openings(cuts, openings).map_err(|why| Refusal::BadOpenings { why })
}
