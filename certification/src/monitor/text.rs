//! The results in words: which rows a page shows, what an alarm says, and the terminal's tables.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Period, Results, Row, interruptions::Interruptions, ledger::By};
use crate::{
    status::{Judgement, Status},
    words::{columns, counted, money, percent, points, printable, row, thousands},
};

/// How many rows of one kind a terminal shows.
const MOST_ROWS: usize = 20;

/// The rows of one kind that a page has room for.
#[derive(Serialize)]
pub(crate) struct Excerpt<'a> {
    by: String,
    rows: Vec<&'a Row>,
    left_out: usize,
}

impl Results {
    /// Each span with its name. The rolling days are left out where they hold just the period's bets.
    pub(crate) fn spans(&self) -> Vec<(&'static str, &Period)> {
        let sums = |row: &Row| (row.bets, row.voids, row.weight);
        let (period, rolling) = (&self.period, &self.rolling_30_days);
        if period.rows.iter().map(sums).eq(rolling.rows.iter().map(sums))
            && period.interruptions == rolling.interruptions
        {
            return vec![("The period (the rolling 30 days hold the same bets)", period)];
        }
        vec![("The period", period), ("The rolling 30 days", rolling)]
    }

    /// Every alarm, as a sentence.
    pub(crate) fn alarms(&self) -> Vec<String> {
        let mut alarms = Vec::new();
        for (span, (_, period)) in ["", ", over the rolling 30 days,"].into_iter().zip(self.spans()) {
            for (row, way) in period.rows.iter().filter_map(|row| Some((row, row.alarm?))) {
                let [actual, theory] =
                    [row.actual_rtp, row.theoretical_rtp].map(|rtp| percent(rtp.unwrap_or(f64::NAN)));
                let part = if way == "low" && row.choices_matter {
                    " on the bets that no choice can lower"
                } else {
                    ""
                };
                let (by, name, currency) = (row.kind(), row.label(), &row.currency);
                alarms.push(format!(
                    "{by} {name} in {currency}{span} is too {way}{part}: {actual} against {theory}"
                ));
            }
        }
        alarms
    }

    /// The results for a terminal.
    pub(crate) fn text(&self) -> String {
        let mut text = match self.first_event.as_ref().zip(self.last_event.as_ref()) {
            Some((first, last)) => {
                format!("{}: events from {first} to {last} ({})\n", self.origin, self.time_zone)
            }
            None => format!("{}: no events\n", self.origin),
        };
        for (name, period) in self.spans() {
            text += &format!("\n{name}\n{} to {}: {}\n", period.from, period.to, period.unfinished());
            for Excerpt { by, rows, left_out } in period.excerpts(MOST_ROWS) {
                let mut table = vec![row![
                    by,
                    "",
                    "bets",
                    "turnover",
                    "wins",
                    "actual",
                    "theory",
                    "95% band (points)",
                    "voids",
                    "verdict"
                ]];
                table.extend(rows.into_iter().map(Row::cells));
                text += &format!("\n{}", columns(&table, "<<>>>>>>><"));
                if left_out > 0 {
                    text += &format!("and {left_out} more, which --json and --out list\n");
                }
            }
        }
        text += "\n";
        text.extend(self.warnings.iter().map(|warning| format!("WARNING {warning}\n")));
        let headline = Status::from(self.verdict).headline();
        match self.verdict {
            Judgement::Fail => text.extend(self.alarms().iter().map(|alarm| format!("{headline} {alarm}\n"))),
            _ => text += &format!("{headline}. {}\n", self.without_alarm()),
        }
        text
    }

    /// How much it says that no row raised an alarm.
    pub(crate) fn without_alarm(&self) -> String {
        let rows = &self.period.rows;
        let thin = rows.iter().filter(|row| row.verdict == Judgement::Insufficient).count();
        match self.verdict {
            _ if rows.is_empty() => "No bet settled in the period: check its dates against the log's.".into(),
            Judgement::Insufficient => {
                "No row raised an alarm, but only a gross fault could have: take a longer period.".into()
            }
            _ if thin == 0 => "No row lies outside the limits that chance explains.".into(),
            _ => format!(
                "No row lies outside the limits that chance explains. Data were insufficient for {} of the period's {}.",
                thousands(thin as u64),
                counted(rows.len() as u64, "row"),
            ),
        }
    }
}

impl Period {
    /// The rounds that did not play to their end.
    pub(crate) fn unfinished(&self) -> String {
        let Interruptions { void_rounds, void_rounds_with_bets, abandoned_rounds, .. } = self.interruptions;
        let mut text = counted(void_rounds, "void round");
        if void_rounds > 0 {
            text += &format!(", {} of them with bets", thousands(void_rounds_with_bets));
        }
        if abandoned_rounds > 0 {
            text += &format!("; {}", counted(abandoned_rounds, "abandoned round"));
        }
        text
    }

    /// For each kind of row, at most `most`: those with an alarm first, and then those of the largest turnover.
    pub(crate) fn excerpts(&self, most: usize) -> Vec<Excerpt<'_>> {
        let mut excerpts = Vec::new();
        for all in self.rows.chunk_by(|a, b| a.by == b.by) {
            let mut places: Vec<usize> = (0..all.len()).collect();
            places.sort_by_key(|&at| (all[at].alarm.is_none(), Reverse(all[at].weight)));
            places.truncate(most);
            places.sort_unstable();
            let rows: Vec<&Row> = places.into_iter().map(|at| &all[at]).collect();
            excerpts.push(Excerpt { by: all[0].kind(), left_out: all.len() - rows.len(), rows });
        }
        excerpts
    }
}

impl Row {
    fn kind(&self) -> String {
        format!("{:?}", self.by).to_lowercase()
    }

    fn label(&self) -> String {
        printable(
            &self
                .ruleset
                .as_ref()
                .map_or_else(|| self.name.clone(), |ruleset| format!("{ruleset} {}", self.name)),
        )
    }

    fn cells(&self) -> Vec<String> {
        let [actual, theory] =
            [self.actual_rtp, self.theoretical_rtp].map(|rtp| percent(rtp.unwrap_or(f64::NAN)));
        row![
            self.label(),
            if self.by == By::Currency { "" } else { &self.currency },
            thousands(self.bets),
            money(&self.turnover),
            money(&self.wins),
            actual,
            format!("{}{theory}", if self.choices_matter { "≤" } else { "" }),
            self.margin_95.map_or("-".into(), |margin| format!("±{}", points(margin))),
            thousands(self.voids),
            self.alarm.map_or(self.verdict.words().into(), |way| format!("FAIL, {way}")),
        ]
    }
}
