//! Reads the log's events in turn, and hands each to the parts that count it.

use std::fs::File;

use anyhow::Context;
use cutcard::{
    api::{BetAdjusted, BetResult, BetSettled, Event, RoundEnded, event::Kind},
    approved::Approved,
    ledger::Posting,
};
use foldhash::HashMap;
use jiff::{Timestamp, civil::Date};

use super::{
    approval::Approval,
    books::{
        Accounts, Adjustment, Corrections, LargeWin, Lists, Marked, Settlement, Significant, significant,
    },
    calendar::Calendar,
    chance::{Chance, Ended},
    results::{Results, Source, Thresholds, judged_share},
    returns::{self, Days, RoundLots, Theories},
    rounds::{OpenRound, OpenRounds},
    text, warnings,
};

/// What a report is of, and what it is held to.
pub(crate) struct Scope {
    pub(crate) calendar: Calendar,
    pub(crate) thresholds: Thresholds,
    /// The only operator to report on.
    pub(crate) operator: Option<String>,
    pub(crate) marked: Marked,
    pub(crate) large_wins: Vec<LargeWin>,
    pub(crate) approved: Option<Approved>,
}

/// A log that is being read.
pub(crate) struct Monitor {
    pub(super) scope: Scope,
    theories: Theories,
    open: OpenRounds,
    /// The bets that have settled in each table's open round. They are booked together, since they move together.
    settled: HashMap<String, RoundLots>,
    days: Days,
    chance: Chance,
    accounts: Accounts,
    lists: Lists,
    corrections: Corrections,
    approval: Approval,
    /// The times of the first and the last event.
    seen: Option<(Timestamp, Timestamp)>,
    /// The day that the log has reached, until it passes the period's end.
    today: Option<Date>,
}

impl Scope {
    fn covers(&self, operator: &str) -> bool {
        self.operator.as_ref().is_none_or(|only| only == operator)
    }
}

impl Monitor {
    pub(crate) fn new(scope: Scope) -> Self {
        Self {
            scope,
            theories: Theories::default(),
            open: OpenRounds::default(),
            settled: HashMap::default(),
            days: Days::default(),
            chance: Chance::default(),
            accounts: Accounts::default(),
            lists: Lists::default(),
            corrections: Corrections::default(),
            approval: Approval::default(),
            seen: None,
            today: None,
        }
    }

    /// Writes each of the period's settlements to `file`, as CSV.
    pub(crate) fn write_bets_to(&mut self, file: File) -> anyhow::Result<()> {
        Ok(self.lists.write_bets_to(file)?)
    }

    /// Learns a ruleset that rounds may name by its hash.
    pub(super) fn ruleset(&mut self, text: String) {
        self.theories.learn(text);
    }

    /// Takes an event from before the export's range, of a round that was still open. What settled then belongs to
    /// an earlier export, but what was staked then is still open.
    pub(super) fn earlier_event(&mut self, event: &Event) -> anyhow::Result<()> {
        self.follow(event).map(drop)
    }

    /// Takes an event of the round that the next one corrects.
    pub(super) fn recalled_event(&mut self, event: Event) {
        self.corrections.recall(event);
    }

    /// Takes the log's next event.
    pub(super) fn event(&mut self, event: &Event) -> anyhow::Result<()> {
        let at = Timestamp::from_millisecond(event.at_millis).context("its time is out of range")?;
        let calendar = &self.scope.calendar;
        let (day @ (date, is_late_enough), counts) =
            (calendar.day_of(at), calendar.to.is_none_or(|to| at < to));
        let is_latest = self.seen.is_none_or(|(_, last)| last <= at);
        self.seen = Some(self.seen.map_or((at, at), |(first, last)| (first.min(at), last.max(at))));
        if is_latest
            && let Some(today) = std::mem::replace(&mut self.today, counts.then_some(date))
            && self.today != Some(today)
        {
            self.accounts.close_day(today, self.open.money())?;
        }
        let correction = self.corrections.follow(event);
        if counts && is_late_enough {
            self.list(event, at, correction);
        }
        match (&event.kind, self.follow(event)?) {
            (Some(Kind::RulesetInstalled(installed)), _) => self.ruleset(installed.text.clone()),
            (Some(Kind::ServiceStarted(started)), _) => self.approval.start(&started.build),
            (Some(Kind::BetSettled(bet)), _) if counts && self.scope.covers(&bet.operator) => {
                self.settle(event, bet, at).with_context(|| format!("bet {:?}", bet.bet))?;
            }
            (Some(Kind::BetAdjusted(bet)), _)
                if counts && is_late_enough && self.scope.covers(&bet.operator) =>
            {
                self.adjust(bet, at).with_context(|| format!("bet {:?}", bet.bet))?;
            }
            (Some(Kind::RoundEnded(end)), Some(round)) => {
                self.end(event, end, &round, counts.then_some(at))?
            }
            (Some(Kind::StoreRestored(_)), _) if counts => {
                self.days.interruptions(day).restores.push(self.scope.calendar.write(at));
            }
            _ => {}
        }
        Ok(())
    }

    fn follow(&mut self, event: &Event) -> anyhow::Result<Option<OpenRound>> {
        Ok(self.open.follow(event, &self.scope.marked, |operator| self.scope.covers(operator))?)
    }

    /// One operator's report lists its own doings, the voids of its rounds, and the service's starts and restores.
    fn list(&mut self, event: &Event, at: Timestamp, correction: Option<Significant>) {
        let round = self.open.at(&event.table);
        let is_shown = match &event.kind {
            Some(Kind::ServiceStarted(_) | Kind::StoreRestored(_)) => true,
            Some(Kind::Noted(noted)) => self.scope.covers(&noted.operator),
            Some(
                Kind::RoundVoided(_)
                | Kind::RoundAbandoned(_)
                | Kind::DrawsRetracted(_)
                | Kind::ResultOverdue(_),
            ) => round.is_none_or(|round| round.is_under_review),
            _ => self.scope.covers(event.call.as_ref().map_or("", |call| &call.operator)),
        };
        let row = || correction.or_else(|| significant(event, round.map_or(&[], |round| &round.inputs)));
        if is_shown && let Some(row) = row() {
            self.lists.events.push((self.scope.calendar.local(at), row));
        }
    }

    fn settle(&mut self, event: &Event, bet: &BetSettled, at: Timestamp) -> anyhow::Result<()> {
        let Scope { calendar, marked, large_wins, approved, .. } = &self.scope;
        let (priced, day @ (date, in_period)) = (self.theories.price(bet)?, calendar.day_of(at));
        self.settled.entry(event.table.clone()).or_default().add(bet, &priced, day)?;
        if !in_period {
            return Ok(());
        }
        let (funding, ruleset) = (marked.funding(Posting::settling(bet)?, &bet.player), &priced.spot.ruleset);
        self.accounts.settle(date, bet, &priced, funding)?;
        if let Some(approved) =
            approved.as_ref().filter(|_| !matches!(bet.result(), BetResult::Void | BetResult::Cancelled))
        {
            self.approval.count_bet(
                approved,
                &self.theories.subject(bet.ruleset_hash.as_slice().try_into()?)?.ruleset,
            );
        }
        let feed =
            cutcard_core::table::settlement(event, &bet.operator).expect("it is that operator's settlement");
        let (local_time, operator, ruleset) = (calendar.local(at), bet.operator.clone(), ruleset.clone());
        let cause = self.open.at(&event.table).and_then(|round| round.last_refund.as_ref());
        self.lists.settle(Settlement { feed, at, local_time, operator, ruleset, funding }, cause, large_wins)
    }

    /// Where the export does not give the corrected round, its table stands for the game.
    fn adjust(&mut self, bet: &BetAdjusted, at: Timestamp) -> anyhow::Result<()> {
        let correction = self.corrections.of(&bet.table, bet.round);
        let subject = correction.and_then(|correction| self.theories.subject(correction.ruleset?).ok());
        let adjustment = Adjustment {
            adjusted: bet.clone(),
            local_time: self.scope.calendar.local(at),
            game: subject
                .map_or_else(|| format!("table {}", bet.table).into(), |subject| subject.ruleset.id().into()),
            funding: self.scope.marked.funding(Posting::adjusting(bet)?, &bet.player),
            who: correction.map_or("the table's owner", |correction| &correction.who).into(),
        };
        self.accounts.adjust(&adjustment)?;
        self.lists.adjustments.push(adjustment);
        Ok(())
    }

    /// Books a round that has ended, at the time `at` unless that is after the period.
    fn end(
        &mut self,
        event: &Event,
        end: &RoundEnded,
        round: &OpenRound,
        at: Option<Timestamp>,
    ) -> anyhow::Result<()> {
        let Scope { calendar, thresholds, operator, .. } = &self.scope;
        let lots = self.settled.remove(&event.table).unwrap_or_default().finish(operator.is_some());
        self.days.book(&event.table, &lots)?;
        let Some(at) = at.filter(|_| operator.is_none() || round.is_under_review) else { return Ok(()) };
        let day @ (_, in_period) = calendar.day_of(at);
        if !end.void_reason.is_empty() {
            self.days.interruptions(day).count(round, event, &calendar.write(at))?;
        }
        if in_period && !round.is_abandoned {
            let ended = Ended { table: &event.table, number: event.round, round, end, lots: &lots };
            let is_reviewed = |operator: &str| self.scope.covers(operator);
            self.chance.add_round(&mut self.theories, &ended, is_reviewed, thresholds.max_voids)?;
        }
        Ok(())
    }

    /// Judges the period and the rolling 30 days.
    pub(crate) fn finish(mut self, mut source: Source) -> anyhow::Result<Results> {
        let Scope { calendar, thresholds, operator, marked, .. } = self.scope;
        for (table, lots) in self.settled.into_iter().collect::<std::collections::BTreeMap<_, _>>() {
            self.days.book(&table, &lots.finish(operator.is_some()))?;
        }
        self.today.map_or(Ok(()), |today| self.accounts.close_day(today, self.open.money()))?;
        let (first_event, last_event) = self.seen.unwrap_or_else(|| (Timestamp::now(), Timestamp::now()));
        let known_until = source.asked_at.map_or(last_event, |now| now.max(last_event));
        let known_from = self.seen.filter(|_| source.starts_late).map(|_| first_event);
        let first_rolling_day = calendar.first_rolling_day(known_until)?;
        let rolling_from = calendar.start_of(first_rolling_day)?;
        let (from, to) =
            (calendar.from.unwrap_or(first_event), calendar.write(calendar.to.unwrap_or(known_until)));

        let [for_returns, for_draws, for_lines, for_refunds] = thresholds.risks();
        let ([period, rolling], traces) = self.days.finish(first_rolling_day)?;
        let spans = [(calendar.write(from), to.clone(), period), (calendar.write(rolling_from), to, rolling)];
        let [period, rolling] = returns::judge(spans, for_returns, thresholds.resolution);
        let (period, (refunds, void_rates)) = (period?, self.chance.refunds.judge(for_refunds));

        let mut warnings = warnings::gaps(&calendar, rolling_from, known_from, known_until);
        warnings.extend(warnings::losses(&period.interruptions)?);
        warnings.extend(warnings::unproved(&source, self.chance.blind_voids).chain(self.approval.warning()));
        let mut faults = std::mem::take(&mut source.faults);
        faults.extend(self.approval.alarms());
        match self.chance.unmatched {
            Some((rounds, _)) if source.own_events_only => warnings.push(warnings::not_replayed(rounds)),
            Some((rounds, first)) => faults.push(text::unmatched(rounds, &first)),
            None => {}
        }

        // A day that the log does not reach is not one of no activity.
        let first_day = calendar.day_of(known_from.map_or(from, |known| known.max(from))).0;
        let last_day = calendar.last_day(known_until)?.min(calendar.day_of(known_until).0);
        let results = Results {
            verdict: crate::status::Judgement::Insufficient,
            alarms: Vec::new(),
            warnings,
            source,
            operator,
            marked,
            time_zone: calendar.zone_name(),
            first_event: self.seen.map(|_| calendar.write(first_event)),
            last_event: self.seen.map(|_| calendar.write(last_event)),
            thresholds,
            judged_share: judged_share(&period),
            rulesets: self.theories.used(),
            revenue: self.accounts.finish(first_day, last_day)?,
            period,
            rolling_30_days: rolling?,
            outcomes: self.chance.draws.judge(for_draws)?,
            lines: self.chance.lines.judge(for_lines),
            refunds,
            void_rates,
            counters: self.chance.counting.flag(thresholds.false_alarms),
            lists: self.lists.finish()?,
            traces,
        };
        faults.extend(text::alarms(&results));
        Ok(results.with_verdict(faults))
    }
}
