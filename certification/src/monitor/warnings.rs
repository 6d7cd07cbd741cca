//! What a period's figures leave out, since a return over part of the play looks like one over all of it.

use cutcard::ledger::BadSum;
use jiff::{SignedDuration, Timestamp};

use super::{calendar::Calendar, interruptions::Interruptions, results::Source};
use crate::words::{counted, money};

/// An export that was cut at a period's edge still has a pause there. No two time zones are this close.
const PAUSE: SignedDuration = SignedDuration::from_mins(10);

/// Where the log may not reach as far as the spans do. `known_from` is its first event, unless it is known to lack
/// no earlier one that matters.
pub(super) fn gaps(
    calendar: &Calendar,
    rolling_from: Timestamp,
    known_from: Option<Timestamp>,
    known_until: Timestamp,
) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(first) = known_from {
        let spans = [("the period", calendar.from), ("the rolling 30 days", Some(rolling_from))];
        let short = spans.into_iter().find_map(|(span, from)| {
            from.filter(|&from| first.duration_since(from) > PAUSE).map(|from| (span, from))
        });
        warnings.extend(short.map(|(span, from)| {
            let (first, from) = (calendar.write(first), calendar.write(from));
            format!("The export starts at {first}, so any earlier play is missing from {span}. Export from {from}.")
        }));
    }
    if let Some(to) = calendar.to.filter(|to| to.duration_since(known_until) > PAUSE) {
        let (last, to) = (calendar.write(known_until), calendar.write(to));
        warnings.push(format!(
            "The log ends at {last}, so any later play is missing from the period. Run this again on a log that reaches {to}."
        ));
    }
    warnings
}

/// What restores did to the period.
pub(super) fn losses(interruptions: &Interruptions) -> Result<Vec<String>, BadSum> {
    let restored =
        |at| format!("The store was restored at {at}. Any play after its copy was made is not in this log.");
    let mut warnings: Vec<String> = interruptions.restores.iter().map(restored).collect();
    let totals: Vec<String> = interruptions
        .abandoned_totals()?
        .iter()
        .map(|(code, sum)| format!("{} {code}", money(&sum.to_string())))
        .collect();
    if !totals.is_empty() {
        warnings.push(format!(
            "A restore abandoned {}. Stakes of {} were neither paid nor refunded, and are in no row. \
             Reconcile them with the wallets: `cutcard audit` lists the bets.",
            counted(interruptions.abandoned_rounds, "round"),
            totals.join(" and "),
        ));
    }
    Ok(warnings)
}

/// What the log's signature and seeds leave open.
pub(super) fn unproved(source: &Source, blind_voids: u64) -> impl Iterator<Item = String> {
    let own_events = source.own_events_only.then(|| {
        "This export holds one operator's events, each proved to be in the signed log. It cannot show that none is missing."
            .into()
    });
    let blind = (blind_voids > 0).then(|| {
        format!(
            "What {} would have paid cannot be known, since a cut was never opened or a studio reported nothing.",
            counted(blind_voids, "void round")
        )
    });
    own_events.into_iter().chain(blind)
}

pub(super) fn not_replayed(rounds: u64) -> String {
    format!(
        "The draws of {} were not tested, since they hang on other operators' events.",
        counted(rounds, "round")
    )
}
