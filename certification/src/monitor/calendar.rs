//! The period under review and the days of its time zone, which need not be 24 hours long.

use std::cell::Cell;

use anyhow::{Context, ensure};
use jiff::{
    Span, Timestamp,
    civil::{Date, DateTime},
    fmt::temporal::DateTimeParser,
    tz::TimeZone,
};

/// A period, from its first instant up to its end, which is not part of it.
#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    zone: TimeZone,
    pub(super) from: Option<Timestamp>,
    pub(super) to: Option<Timestamp>,
    /// The last second that was asked about, and its date. Events come in crowds.
    latest: Cell<Option<(i64, Date)>>,
}

/// Reads an IANA name or an offset.
pub(crate) fn parse_zone(text: &str) -> Result<TimeZone, &'static str> {
    DateTimeParser::new()
        .parse_time_zone(text)
        .map_err(|_| "expected a zone such as Asia/Tbilisi, UTC or +04:00")
}

/// Reads a month such as `2026-11`, as its first day and that of the next.
pub(crate) fn parse_month(text: &str) -> Result<[Date; 2], &'static str> {
    let first = format!("{text}-01").parse::<Date>().ok().filter(|_| text.len() == "YYYY-MM".len());
    let month = first.and_then(|first| Some([first, first.last_of_month().tomorrow().ok()?]));
    month.ok_or("expected a year and a month, such as 2026-11")
}

/// The first of the 30 days that end with `last`.
pub(super) fn first_of_30_days(last: Date) -> Date {
    last.saturating_sub(Span::new().days(29))
}

impl Calendar {
    /// The period between two dates or times, which are local to `zone` unless they carry an offset.
    pub(crate) fn new(zone: TimeZone, from: Option<&str>, to: Option<&str>) -> anyhow::Result<Self> {
        let read = |flag: &str, text: &str| {
            let local = || zone.to_timestamp(text.parse::<DateTime>().ok()?).ok();
            text.parse().ok().or_else(local).with_context(|| {
                format!("{flag} is {text:?}: write a date as 2026-11-01, or a time as 2026-11-01T06:00")
            })
        };
        let from: Option<Timestamp> = from.map(|text| read("--from", text)).transpose()?;
        let to: Option<Timestamp> = to.map(|text| read("--to", text)).transpose()?;
        ensure!(
            from.zip(to).is_none_or(|(from, to)| from < to),
            "--to must come after --from: the period stops before it, so for one day name the next day"
        );
        Ok(Self { zone, from, to, latest: Cell::new(None) })
    }

    /// The date of `at`, and whether it is late enough for the period.
    pub(super) fn day_of(&self, at: Timestamp) -> (Date, bool) {
        let known = self.latest.get().filter(|&(second, _)| second == at.as_second());
        let date = known.map_or_else(|| self.zone.to_datetime(at).date(), |(_, date)| date);
        self.latest.set(Some((at.as_second(), date)));
        (date, self.from.is_none_or(|from| from <= at))
    }

    /// The rolling 30 days end with the period's last day, or else with that of `log_end`.
    pub(super) fn first_rolling_day(&self, log_end: Timestamp) -> anyhow::Result<Date> {
        self.last_day(log_end).map(first_of_30_days)
    }

    pub(super) fn last_day(&self, log_end: Timestamp) -> anyhow::Result<Date> {
        let last = self.to.map(|to| to.checked_sub(Span::new().milliseconds(1))).transpose()?;
        Ok(self.day_of(last.unwrap_or(log_end)).0)
    }

    pub(super) fn local(&self, at: Timestamp) -> DateTime {
        self.zone.to_datetime(at)
    }

    /// The earliest time that either the period or the rolling days of a live journal need `now`.
    pub(super) fn earliest(&self, now: Timestamp) -> anyhow::Result<Option<Timestamp>> {
        let rolling = self.start_of(self.first_rolling_day(now)?)?;
        Ok(self.from.map(|from| from.min(rolling)))
    }

    pub(super) fn start_of(&self, day: Date) -> anyhow::Result<Timestamp> {
        Ok(self.zone.to_timestamp(day.at(0, 0, 0, 0))?)
    }

    /// `at` in local time, with its offset.
    pub(super) fn write(&self, at: Timestamp) -> String {
        format!("{:.0}", at.display_with_offset(self.zone.to_offset(at)))
    }

    pub(super) fn zone_name(&self) -> String {
        self.zone
            .iana_name()
            .map_or_else(|| self.zone.to_offset(Timestamp::UNIX_EPOCH).to_string(), String::from)
    }
}
