//! The results in words: which rows a page shows, what an alarm says, and the terminal's tables.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Period, Results, Row};
use crate::{
    simulation::Finding,
    words::{columns, percent, points, printable, row, thousands},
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
        if self.period.rows.iter().map(sums).eq(self.rolling_30_days.rows.iter().map(sums)) {
            return vec![("The period, which is also all the play of the rolling 30 days", &self.period)];
        }
        vec![("The period", &self.period), ("The rolling 30 days", &self.rolling_30_days)]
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
            text += &format!(
                "\n{name}\n{} to {}, with {} void rounds\n",
                period.from, period.to, period.void_rounds
            );
            for Excerpt { by, rows, left_out } in period.excerpts(MOST_ROWS) {
                let mut table = vec![row![
                    by, "", "bets", "turnover", "wins", "actual", "theory", "95% band", "voids", "verdict"
                ]];
                table.extend(rows.into_iter().map(Row::cells));
                text += &format!("\n{}", columns(&table, "<<>>>>>>><"));
                if left_out > 0 {
                    text += &format!("and {left_out} more, which --json and --out list\n");
                }
            }
        }
        text + "\n"
            + &match self.verdict {
                Finding::Fail => self.alarms().iter().map(|alarm| format!("FAIL {alarm}\n")).collect(),
                Finding::Insufficient => {
                    "TOO LITTLE PLAY to say: no alarm, but only a gross fault could raise one\n".into()
                }
                Finding::Pass | Finding::NotJudged => String::from("PASS\n"),
            }
    }
}

impl Period {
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
            self.currency,
            thousands(self.bets),
            self.turnover,
            self.wins,
            actual,
            format!("{}{theory}", if self.choices_matter { "≤" } else { "" }),
            self.margin_95.map_or("-".into(), |margin| format!("±{}", points(margin))),
            thousands(self.voids),
            self.alarm.map_or(self.verdict.words().into(), |way| format!("FAIL, {way}")),
        ]
    }
}
