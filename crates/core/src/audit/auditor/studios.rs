//! A studio's results are its dealers' word, so an audit shows who gave them, and all that was taken back or put right.

use std::collections::BTreeMap;

use crate::{
    api::{Event, event::Kind},
    audit::format::{
        asked_by::AskedBy,
        report::Report,
        studios::{Corrected, Moved, Retracted, Studios},
    },
    ledger::{BadSum, Ledger, Posting, Sum},
    table::{Corrections, Fate, Round, Time},
};

/// What a studio `round` that holds adds to the report.
pub(super) fn of_round(round: &Round, events: &[Event]) -> Result<Studios, BadSum> {
    let (mut studios, (retractions, wagers)) =
        (Studios { rounds: 1, ..Studios::default() }, round.retractions());
    let mut retractions = retractions.iter();
    for (event, call) in events.iter().filter_map(|event| Some((event, event.call.as_ref()?))) {
        if let Some(Kind::DrawsReported(reported)) = &event.kind {
            *studios.draws_by.entry(AskedBy::of(call).to_string()).or_default() +=
                reported.draws.len() as u64;
        } else if let Some(Kind::DrawsRetracted(retracted)) = &event.kind
            && let Some(retraction) = retractions.next()
        {
            let gains = retraction.foregone.iter().filter_map(|&(place, foregone)| {
                let (wager, currency) = (&wagers[place], &wagers[place].bet.currency);
                let returned =
                    if let Fate::Decided(payout) = wager.end?.fate { payout.returned } else { wager.staked };
                Some(Sum::change(foregone, returned, *currency).map(|gain| (currency.code(), gain)))
            });
            studios.retractions.push(Retracted {
                table: event.table.clone(),
                round: event.round,
                at: Time(event.at_millis).to_string(),
                asked_by: AskedBy::of(call),
                reason: retracted.reason.clone(),
                draws: retraction.draws.clone(),
                moved: moved(gains)?,
            });
        }
    }
    Ok(studios)
}

/// Holds all the `events` of the requests to correct `round` to the rules, and describes the last. If the export
/// `is_cut_short`, they may stop amid those of that request.
pub(super) fn check_corrections(
    round: &Round,
    all: &[Event],
    is_cut_short: bool,
) -> Result<Option<Corrected>, String> {
    let (mut corrections, mut events) = (Corrections::new(round).map_err(|why| why.to_string())?, all);
    let (mut last, mut unseconded) = (None, Vec::<(AskedBy, Vec<String>)>::new());
    while let Some(request) = events.first() {
        let before = corrections.standing_draws();
        let due = corrections
            .take(request)
            .map_err(|why| format!("a correction should have been refused: {why}"))?;
        for due in &due {
            match events.split_off_first() {
                Some(found) if *found == (Event { salt: found.salt.clone(), ..due.clone() }) => {}
                None if is_cut_short => break,
                found => {
                    let found = found.map(Event::to_json).unwrap_or_default();
                    return Err(format!("the log has {found}, but the rules give {}", due.to_json()));
                }
            }
        }
        let (Some(call), Some(Kind::CorrectionAsked(asked)), Some(Kind::CorrectionNoted(noted))) =
            (&due[0].call, due[0].kind.clone(), &due[1].kind)
        else {
            unreachable!("a request's events begin with itself and its note")
        };
        let asked_by = AskedBy::of(call);
        let first = unseconded.iter().find(|(first, draws)| *first != asked_by && *draws == asked.draws);
        let first_asked_by = first.map(|(first, _)| first.clone());
        unseconded.push((asked_by.clone(), asked.draws.clone()));
        unseconded.retain(|_| !noted.in_force);
        let gains = due
            .iter()
            .flat_map(Posting::all)
            .map(|posting| posting.map(|posting| (posting.currency, posting.amount)));
        last = Some(Corrected {
            table: asked.table,
            round: asked.round,
            at: Time(request.at_millis).to_string(),
            asked_by,
            first_asked_by,
            reason: asked.reason,
            before,
            draws: asked.draws,
            in_force: noted.in_force,
            moved: moved(gains).map_err(|why| why.to_string())?,
        });
    }
    Ok(last)
}

/// Sums the players' `gains` apart from their losses, by currency.
fn moved<'a>(
    gains: impl Iterator<Item = Result<(&'a str, Sum), BadSum>>,
) -> Result<BTreeMap<String, Moved>, BadSum> {
    let mut sums = BTreeMap::<_, [Sum; 2]>::new();
    for gain in gains {
        let (currency, gain) = gain?;
        let [to, from] = sums.entry(currency).or_insert([gain.zero(); 2]);
        if gain.units() > 0 { *to = to.plus(gain)? } else { *from = from.plus(-gain)? }
    }
    let row = |(currency, [to, from]): (&str, [Sum; 2])| {
        (currency.into(), Moved { to_players: to.to_string(), from_players: from.to_string() })
    };
    Ok(sums.into_iter().map(row).collect())
}

pub(super) fn absorb(all: &mut Studios, more: Studios) {
    all.rounds += more.rounds;
    more.draws_by.into_iter().for_each(|(caller, draws)| *all.draws_by.entry(caller).or_default() += draws);
    all.retractions.extend(more.retractions);
}

/// Enters the adjustments among the log's `money`, and says what has not been proved.
pub(super) fn finish(money: &Ledger, report: &mut Report) {
    let studios = &mut report.studios;
    for (operator, currency, totals) in money.rows().filter(|(.., totals)| !totals.adjusted.is_zero()) {
        studios
            .adjusted
            .entry(operator.into())
            .or_default()
            .insert(currency.into(), totals.adjusted.to_string());
    }
    if studios.rounds > 0 {
        report.warnings.push(format!(
            "{} of the rounds were dealt in a studio: their money follows from {} draws that are attested by a dealer, \
             and not proved",
            studios.rounds,
            studios.draws_by.values().sum::<u64>()
        ));
    }
}
