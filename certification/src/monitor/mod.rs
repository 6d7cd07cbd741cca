//! Actual against theoretical return, over the bets that were really placed.
//!
//! The journal's events stream through once. Only the rounds that are still open and the sums of each row are
//! kept, so memory follows the rows and not the length of the journal.

mod calendar;
mod interruptions;
mod ledger;
mod money;
mod results;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod theory;
mod trace;
mod warnings;

use std::collections::BTreeMap;

use anyhow::Context;
use cutcard::api::{Event, event::Kind};
use foldhash::HashMap;
use jiff::{Timestamp, civil::Date};

pub(crate) use self::{
    calendar::{Calendar, parse_month, parse_zone},
    results::{Period, Results, Row, Thresholds},
    source::read,
};
use self::{
    interruptions::OpenRounds,
    ledger::Ledger,
    source::Source,
    theory::{Settled, Theories},
    trace::Traces,
};

/// A journal that is being read.
pub(crate) struct Monitor {
    calendar: Calendar,
    theories: Theories,
    /// The bets that have settled in each table's open round. They are booked together, since they move together.
    settled: HashMap<String, Vec<Settled>>,
    open: OpenRounds,
    /// The last 30 days, each in the part that lies in the period and the part that lies before it.
    days: BTreeMap<(Date, bool), Ledger>,
    /// The period's days before those.
    earlier: Ledger,
    traces: Traces,
    /// The times of the first and the last event.
    seen: Option<(Timestamp, Timestamp)>,
}

impl Monitor {
    pub(crate) fn new(calendar: Calendar) -> Self {
        Self {
            calendar,
            theories: Theories::default(),
            settled: HashMap::default(),
            open: OpenRounds::default(),
            days: BTreeMap::new(),
            earlier: Ledger::default(),
            traces: Traces::default(),
            seen: None,
        }
    }

    /// Learns a ruleset that bets may name by its hash.
    pub(crate) fn ruleset(&mut self, text: String) {
        self.theories.learn(text);
    }

    /// Takes an event from before the export's range, of a round that was still open. What settled then belongs to
    /// an earlier export, but what was staked then may yet be abandoned.
    pub(crate) fn earlier_event(&mut self, event: &Event) -> anyhow::Result<()> {
        self.open.follow(event).map(drop)
    }

    /// Takes the journal's next event.
    pub(crate) fn event(&mut self, event: Event) -> anyhow::Result<()> {
        let at = Timestamp::from_millisecond(event.at_millis).context("its time is out of range")?;
        self.seen = Some(self.seen.map_or((at, at), |(first, last)| (first.min(at), last.max(at))));
        let counts = self.calendar.to.is_none_or(|to| at < to);
        let ended = self.open.follow(&event)?;
        match &event.kind {
            Some(Kind::RulesetInstalled(installed)) => self.ruleset(installed.text.clone()),
            Some(Kind::BetSettled(bet)) if counts => {
                let bet = self.theories.price(bet, at).with_context(|| format!("bet {:?}", bet.bet))?;
                self.settled.entry(event.table).or_default().push(bet);
            }
            Some(Kind::RoundEnded(end)) => {
                let bets = self.settled.remove(&event.table).unwrap_or_default();
                self.book(&event.table, bets);
                if let Some(round) = ended.filter(|_| counts && !end.void_reason.is_empty()) {
                    let day = self.days.entry(self.calendar.day_of(at)).or_default();
                    day.interruptions.count(round, &event, &self.calendar.write(at));
                }
            }
            Some(Kind::StoreRestored(_)) if counts => {
                let day = self.days.entry(self.calendar.day_of(at)).or_default();
                day.interruptions.restores.push(self.calendar.write(at));
            }
            _ => {}
        }
        Ok(())
    }

    /// Books one round's bets, each on the day that it settled.
    fn book(&mut self, table: &str, mut bets: Vec<Settled>) {
        theory::share_the_pot(&mut bets);
        for bets in
            bets.chunk_by(|a, b| a.at == b.at || self.calendar.day_of(a.at) == self.calendar.day_of(b.at))
        {
            let (date, in_period) = self.calendar.day_of(bets[0].at);
            let traces = in_period.then_some(&mut self.traces);
            self.days.entry((date, in_period)).or_default().book(table, bets, traces);
            Self::retire(&mut self.days, &mut self.earlier, calendar::first_of_30_days(date));
        }
    }

    /// Drops the days before `first` from the rolling window. Those of the period are kept in its sum.
    fn retire(days: &mut BTreeMap<(Date, bool), Ledger>, earlier: &mut Ledger, first: Date) {
        while let Some(day) = days.first_entry().filter(|day| day.key().0 < first) {
            if let ((_, true), ledger) = day.remove_entry() {
                earlier.absorb(&ledger);
            }
        }
    }

    /// Judges the period and the rolling 30 days.
    pub(crate) fn finish(mut self, source: Source, thresholds: Thresholds) -> anyhow::Result<Results> {
        for (table, bets) in std::mem::take(&mut self.settled).into_iter().collect::<BTreeMap<_, _>>() {
            self.book(&table, bets);
        }
        let (first_event, last_event) = self.seen.unwrap_or_else(|| (Timestamp::now(), Timestamp::now()));
        let known_until = source.asked_at.map_or(last_event, |now| now.max(last_event));
        let first_day = self.calendar.first_rolling_day(known_until)?;
        Self::retire(&mut self.days, &mut self.earlier, first_day);

        let (mut period, mut rolling) = (self.earlier, Ledger::default());
        for ((_, in_period), day) in self.days {
            rolling.absorb(&day);
            if in_period {
                period.absorb(&day);
            }
        }
        let Calendar { from, to, .. } = self.calendar;
        let write = |at: Timestamp| self.calendar.write(at);
        let end = write(to.unwrap_or(known_until));
        let rolling_from = self.calendar.start_of(first_day)?;
        let spans =
            [(write(from.unwrap_or(first_event)), end.clone(), period), (write(rolling_from), end, rolling)];
        let [period, rolling] = results::judge(spans, thresholds);
        let known_from = self.seen.filter(|_| source.starts_late).map(|_| first_event);
        let mut warnings = warnings::gaps(&self.calendar, rolling_from, known_from, known_until);
        warnings.extend(warnings::losses(&period.interruptions));
        Ok(Results {
            verdict: results::verdict([&period, &rolling]),
            warnings,
            origin: source.origin,
            time_zone: self.calendar.zone_name(),
            first_event: self.seen.map(|_| write(first_event)),
            last_event: self.seen.map(|_| write(last_event)),
            thresholds,
            rulesets: self.theories.used(),
            period,
            rolling_30_days: rolling,
            traces: self.traces.finish(),
        })
    }
}
