//! A studio round's dealings with its dealer: reports, retractions, confirmations, and the wait for each.

use crate::{
    games::{BetNo, Studio, Wait},
    money::Amount,
    table::{
        fact::Fact,
        input::{Due, Lapse, Report},
        refunds::{Asker, Shown, may_refund},
        refusal::Refusal,
        shared::Shared,
        time::Time,
    },
};

#[derive(Clone, Copy)]
pub(in crate::table) struct Dealing {
    /// When the wait for the dealer's next call began.
    pub(in crate::table) waiting_since: Time,
    pub(in crate::table) is_overdue: bool,
    /// Whether any draw has been reported, even if it was taken back.
    has_reports: bool,
}

fn not_awaited(why: impl ToString) -> Refusal {
    Refusal::NotAwaited { why: why.to_string() }
}

impl Dealing {
    pub(super) fn new(now: Time) -> Self {
        Self { waiting_since: now, is_overdue: false, has_reports: false }
    }

    pub(super) fn shown(self, round: &Shared) -> Shown {
        match (self.has_reports, round.book.has_sold()) {
            (true, _) => Shown::Draw,
            (false, true) => Shown::Sale,
            (false, false) => Shown::OnCamera,
        }
    }

    /// The deadline of a round that waits for its dealer.
    pub(super) fn deadline(self, round: &Shared) -> Option<(Time, Due)> {
        let may_void = may_refund(round.plan.version, self.shown(round), Asker::Deadline);
        let due = if may_void { Due::Void(Lapse::NoResult) } else { Due::Overdue };
        (!self.is_overdue).then(|| (self.waiting_since + round.settings().opening_millis(), due))
    }

    /// Begins the wait anew.
    pub(super) fn heard(&mut self, round: &Shared) {
        (self.waiting_since, self.is_overdue) = (round.now, false);
    }

    pub(super) fn report(
        &mut self,
        round: &mut Shared,
        studio: &mut Studio,
        report: &Report,
    ) -> Result<(), Refusal> {
        let next = studio.dealt().len();
        match studio.wait() {
            None => return Err(not_awaited("the round waits for its players, and for no draw")),
            Some(Wait::Confirmation) => {
                return Err(not_awaited("the round waits for ConfirmDraws or RetractDraws"));
            }
            Some(_) if report.first as usize != next => {
                return Err(not_awaited(format_args!(
                    "the round waits for draw {next}, not draw {}",
                    report.first
                )));
            }
            Some(_) if report.draws.is_empty() => {
                return Err(Refusal::malformed("draws", "give at least one"));
            }
            Some(_) => studio.report(&report.draws).map_err(|why| Refusal::ImpossibleDraw { why })?,
        }
        self.has_reports = true;
        let (draws, face_down) =
            studio.dealt()[next..].iter().map(|draw| (draw.value.clone(), draw.face_down)).unzip();
        round.emit(Fact::Reported { report: Report { draws, ..report.clone() }, face_down });
        Ok(())
    }

    /// Checks that the draws from `first` on can be taken back.
    pub(super) fn check_retraction(studio: &Studio, first: u32, reason: &str) -> Result<(), Refusal> {
        let open = studio.counted_draws()..studio.dealt().len();
        if reason.is_empty() {
            return Err(Refusal::malformed("reason", "a retraction needs one"));
        }
        match open.contains(&(first as usize)) {
            true => Ok(()),
            false if first as usize >= open.end => {
                Err(not_awaited(format_args!("draw {first} has not been reported")))
            }
            false => Err(not_awaited(format_args!(
                "draw {first} counts already: an admin can void the round, or correct it once it has ended"
            ))),
        }
    }

    /// Returns the draws that go, and what they would have settled.
    pub(super) fn retract(
        round: &mut Shared,
        studio: &mut Studio,
        first: u32,
        reason: &str,
    ) -> (Vec<String>, Vec<(BetNo, Amount)>) {
        let draws = studio.dealt()[first as usize..].iter().map(|draw| draw.value.clone()).collect();
        round.emit(Fact::Retracted { first, reason: reason.into() });
        (draws, studio.retract(first as usize))
    }

    pub(super) fn confirm(round: &mut Shared, studio: &mut Studio, count: u32) -> Result<(), Refusal> {
        let reported = studio.dealt().len();
        match studio.wait() {
            Some(Wait::Confirmation) if count as usize == reported => studio.confirm(),
            Some(Wait::Confirmation) => {
                return Err(not_awaited(format_args!("the round has had {reported} draws, not {count}")));
            }
            _ => return Err(not_awaited("no result waits for confirmation")),
        }
        round.emit(Fact::Confirmed(count));
        Ok(())
    }
}
