//! Hands each round that has ended to the tests that it bears on.

use std::rc::Rc;

use cutcard::{
    api::RoundEnded,
    games::{Rules, Seating},
};

use super::{counting::Counting, draws::Draws, lines::Lines, refunds::Refunds};
use crate::{
    monitor::{
        returns::{Fate, Lot, Spot, Theories},
        rounds::OpenRound,
    },
    players::{Placed, Recorded},
    subject::Subject,
};

#[derive(Default)]
pub(crate) struct Chance {
    pub(crate) draws: Draws,
    pub(crate) lines: Lines,
    pub(crate) refunds: Refunds,
    pub(crate) counting: Counting,
    /// The drawn rounds that could not be played again to their recorded result: how many, and the first.
    pub(crate) unmatched: Option<(u64, String)>,
    /// The void rounds with bets whose draws nobody can know, since a cut was never opened or nothing was reported.
    pub(crate) blind_voids: u64,
}

/// A round of the period that has ended.
pub(crate) struct Ended<'a> {
    pub(crate) table: &'a str,
    pub(crate) number: u64,
    pub(crate) round: &'a OpenRound,
    pub(crate) end: &'a RoundEnded,
    pub(crate) lots: &'a [Lot],
}

impl Chance {
    /// Counts `ended`, with the bets of the operators that `is_reviewed`.
    pub(crate) fn add_round(
        &mut self,
        theories: &mut Theories,
        ended: &Ended<'_>,
        is_reviewed: impl Fn(&str) -> bool,
        max_voids: f64,
    ) -> anyhow::Result<()> {
        let Ended { round, end, lots, .. } = *ended;
        let mut hits: Vec<(Rc<Spot>, String)> = Vec::new();
        for lot in lots.iter().filter(|lot| lot.fate == Fate::Played && !lot.line.is_empty()) {
            if !lot.spot.exact.choices_matter && !hits.iter().any(|(spot, _)| Rc::ptr_eq(spot, &lot.spot)) {
                hits.push((lot.spot.clone(), lot.line.clone()));
            }
        }
        let is_void = !end.void_reason.is_empty();
        let subject = round.ruleset().and_then(|hash| theories.subject(hash).ok());
        if let Some(subject) = subject.as_deref() {
            let seating = subject.ruleset.seating();
            // A match that nobody joined is called off as a matter of course.
            let has_bets = lots.iter().any(|lot| lot.fate != Fate::Cancelled);
            if has_bets && (round.is_drawn || seating != Seating::Match) {
                self.refunds.count_round(subject.ruleset.id(), is_void, max_voids);
            }
            match Recorded::read(&round.inputs, &end.server_seed, seating != Seating::Open) {
                Ok(recorded) if is_void || self.deal(subject, &recorded, ended) => {
                    let reviewed = recorded.bets.iter().filter(|bet| is_reviewed(&bet.operator));
                    let (cancelled, standing): (Vec<&Placed>, _) = reviewed.partition(|bet| bet.is_cancelled);
                    self.refunds.play_out(theories, subject, &recorded, "cancelled", &cancelled)?;
                    if is_void {
                        self.refunds.play_out(theories, subject, &recorded, "void", &standing)?;
                    } else {
                        hits.extend(with_best_play(theories, subject, &recorded, &standing)?);
                    }
                    if let (Rules::Blackjack(_), Some(shoe)) = (subject.ruleset.rules(), &recorded.shoe) {
                        self.counting.add_round(shoe, standing.into_iter());
                    }
                }
                Ok(_) => {}
                Err(_) if is_void => self.blind_voids += u64::from(has_bets),
                Err(why) => self.mismatch(ended, &why),
            }
        }
        if !is_void {
            self.lines.add_round(&hits);
        }
        Ok(())
    }

    /// Plays a round again, and counts its draws if they give the result that the log has.
    fn deal(&mut self, subject: &Subject, recorded: &Recorded, ended: &Ended<'_>) -> bool {
        match subject.analyser.replay(recorded) {
            Ok(dealt) if Some(&dealt.outcome) == ended.end.outcome.as_deref() => {
                let (id, is_match) = (subject.ruleset.id(), subject.ruleset.seating() == Seating::Match);
                self.draws.add_round(
                    &if is_match { format!("{id}:*") } else { ended.table.into() },
                    id,
                    &dealt.draws,
                    recorded.reported.as_deref().unwrap_or_default(),
                );
                return true;
            }
            Ok(_) => self.mismatch(ended, &"its seed gives another result"),
            Err(why) => self.mismatch(ended, &why),
        }
        false
    }

    fn mismatch(&mut self, Ended { table, number, .. }: &Ended<'_>, why: &dyn std::fmt::Display) {
        self.unmatched.get_or_insert_with(|| (0, format!("table {table}, round {number}: {why}"))).0 += 1;
    }
}

/// The line that each spot with choices would have hit with best play. That tests the hands, whatever was made of them.
fn with_best_play(
    theories: &mut Theories,
    subject: &Subject,
    recorded: &Recorded,
    bets: &[&Placed],
) -> anyhow::Result<Vec<(Rc<Spot>, String)>> {
    let (mut seen, mut hits) = (foldhash::HashSet::default(), Vec::new());
    for placed in bets.iter().filter(|placed| seen.insert(&placed.bet.spot)) {
        let spot = theories.spot(subject.ruleset.hash(), &placed.bet.spot)?;
        if spot.exact.choices_matter && !spot.exact.lines.is_empty() {
            let ending = subject.analyser.best_play(recorded, placed, subject.stake).ok();
            hits.extend(ending.map(|ending| (spot, ending.payout.line.to_string())));
        }
    }
    Ok(hits)
}
