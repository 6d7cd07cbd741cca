//! Gathers rows into rounds or counts, and refuses what does not fit.

use anyhow::{Context, anyhow, bail, ensure};
use cutcard_statistical_tests::draws::{Battery, DataError, RecordBattery, Results};

use super::cells::{is_total, parse_count, quoted, words};
use super::columns::{Columns, Layout};
use super::hints::Hints;
use super::rows::{PassedOver, Row};
use crate::randomness::draw::{Draw, whole_number};

/// A file, read and tested.
pub(crate) struct Records {
    pub(crate) results: Results,
    /// How it was understood, for the user to check.
    pub(crate) read_as: String,
    /// The stretches of rounds that were written down sorted, unless that is all of them.
    pub(crate) sorted: Vec<std::ops::RangeInclusive<u64>>,
}

pub(super) struct Rounds<'a> {
    columns: &'a Columns<'a>,
    layout: &'a Layout,
    hints: &'a Hints,
    passed: PassedOver,
    battery: RecordBattery,
    /// The start of a shuffle that is written down a column.
    downward: Vec<u16>,
    /// In a table of counts, each value's count and its line.
    counts: Vec<(u64, Option<u64>)>,
    /// Where `0`, `00` and a padded number such as `07` first stand.
    zeros: [Option<String>; 3],
}

impl<'a> Rounds<'a> {
    pub(super) fn new(
        columns: &'a Columns,
        layout: &'a Layout,
        hints: &'a Hints,
        passed: PassedOver,
    ) -> Self {
        let model = &columns.draw.model;
        let (battery, counts) = (RecordBattery::new(model), vec![(0, None); model.values()]);
        Self {
            columns,
            layout,
            hints,
            passed,
            battery,
            downward: Vec::new(),
            counts,
            zeros: [None, None, None],
        }
    }

    pub(super) fn add(&mut self, row: &Row) -> anyhow::Result<()> {
        let Self { columns, layout, hints, .. } = *self;
        let header = columns.header.map(|header| &header.cells);
        let (cells, headings) = (row.cells.len(), header.map_or(usize::MAX, |header| header.len()));
        let is_empty = layout.cells(row).all(|cell| cell.is_empty() || cell == "null");
        match *layout {
            _ if row.is_comment() => self.passed.add("comment", row),
            _ if header == Some(&row.cells) => self.passed.add("header", row),
            _ if row.unit == "entry" && layout.cells(row).all(str::is_empty) => {
                self.passed.add("missing field", row)
            }
            Layout::Table { .. } | Layout::Counts { .. } if cells > headings && row.unit != "entry" => bail!(
                "{cells} cells under {headings} headings, so the columns may have shifted; quote any cell that \
                 holds a separator, or if outcomes fill the rest of each row give --layout list and --column"
            ),
            Layout::Counts { value, count } => self.add_count(row, row.cell(value), row.cell(count))?,
            _ if is_total(row.cell(0)) => bail!("this row is a total, not a round; remove it"),
            _ if is_empty && hints.skip_empty => self.passed.add("empty row", row),
            _ if is_empty => {
                let place = if let Layout::List { .. } = layout {
                    "the outcome".into()
                } else {
                    columns.describe(layout)
                };
                bail!("{place} is empty; to pass over such rows, add --skip-empty")
            }
            _ => self.add_round(row)?,
        }
        Ok(())
    }

    /// For a draw of one value, a list has as many rounds in a row as it has words.
    fn add_round(&mut self, row: &Row) -> anyhow::Result<()> {
        let Self { columns, layout, hints: &Hints { ignore_extra, .. }, .. } = *self;
        let (draw, per_round, mut round) = (columns.draw, columns.draw.model.per_round(), Vec::new());
        let table = if let Layout::Table { columns } = layout { &columns[..] } else { &[] };
        for (at, cell) in layout.cells(row).enumerate() {
            let is_single = table.get(at).is_some_and(|&at| ignore_extra || !columns.all[at].is_run);
            let (mut words, before) = (words(cell, draw), round.len());
            let room = if per_round > 1 {
                per_round - before
            } else if is_single {
                1
            } else {
                usize::MAX
            };
            for word in words.by_ref().take(room) {
                round.push(self.value(word, row)?);
            }
            ensure!(
                ignore_extra || words.next().is_none(),
                "a round of {draw} has {}, but this has more; choose with --column, or if the rest come from \
                 another drum add --ignore-extra",
                crate::words::counted(per_round as u64, "value")
            );
            ensure!(table.is_empty() || room == 0 || round.len() > before, "a column of the round is empty");
        }
        if draw.model.is_shuffle() && round.len() == 1 {
            self.downward.append(&mut round);
            round.extend(self.downward.drain(..self.downward.len() / per_round * per_round));
        }
        let found = round.len();
        ensure!(found % per_round == 0, "a round of {draw} has {per_round} values, but this has {found}");
        round
            .chunks(per_round)
            .try_for_each(|round| self.battery.push(round))
            .map_err(|why| explain(why, draw))
    }

    /// A value that is not listed never came.
    fn add_count(&mut self, row: &Row, value: &str, count: &str) -> anyhow::Result<()> {
        let times = parse_count(count).with_context(|| format!("{} is not a count", quoted(count)))?;
        if is_total(row.cell(0)) {
            let sum: u128 = self.counts.iter().map(|&(count, _)| u128::from(count)).sum();
            ensure!(sum == times.into(), "the total is {times}, but the counts above add up to {sum}");
            return Ok(());
        }
        let word = Vec::from_iter(words(value, self.columns.draw)).join(" ");
        let index = usize::from(self.value(&word, row)?);
        let (_, Some(line)) = std::mem::replace(&mut self.counts[index], (times, Some(row.line))) else {
            return Ok(());
        };
        bail!(
            "{} was already counted on {} {line}; for outcomes, add --layout table",
            quoted(&word),
            row.unit
        )
    }

    fn value(&mut self, word: &str, row: &Row) -> anyhow::Result<u16> {
        let draw = self.columns.draw;
        if let [b'0'] | [b'0', b'0'..=b'9', ..] = word.as_bytes() {
            let way = ["0", "00"].iter().position(|zero| *zero == word).unwrap_or(2);
            self.zeros[way].get_or_insert_with(|| row.to_string());
        }
        draw.value(word).with_context(|| {
            let advice = match whole_number(word) {
                Some(37) if draw.has_double_zero() => "if 37 stands for 00, use --draw 0-37",
                Some(_) => "correct it, or choose the right --column or --draw",
                None if word.starts_with('{') => {
                    "if the file is JSON, remove what stands before its first bracket"
                }
                None => {
                    "correct it, or say where the outcomes are with --column, --delimiter or --header-line"
                }
            };
            format!(
                "{} is not an outcome of {draw}, whose values are {}; {advice}",
                quoted(word),
                draw.range()
            )
        })
    }

    pub(super) fn finish(self, mut read_as: String) -> anyhow::Result<Records> {
        let draw = self.columns.draw;
        let (left, per_round) = (self.downward.len(), draw.model.per_round());
        ensure!(left == 0, "a round of {draw} has {per_round} values, but the last has {left}");
        // `00` is a pocket on one wheel and a padded zero on the other, and the rest of the file must agree.
        match &self.zeros {
            [None, _, Some(at)] if draw.has_double_zero() => {
                bail!("{at}: numbers are padded, so 0 cannot be told from 00; write the single zero as 0")
            }
            [Some(single), Some(double), None] if draw.is_roulette() && !draw.has_double_zero() => {
                bail!(
                    "{double} has 00 and {single} has 0; for an American wheel, use --draw roulette-american"
                )
            }
            _ => {}
        }
        let (mut results, mut sorted) = self.battery.finish();
        if let Layout::Counts { .. } = self.layout {
            let counts = Vec::from_iter(self.counts.iter().map(|&(count, _)| count));
            results = Battery::of_counts(&draw.model, &counts).map_err(|why| explain(why, draw))?;
        }
        read_as.extend(sorted.pop_if(|span| *span == (1..=results.rounds)).map(|_| ", each round sorted"));
        read_as.extend(
            self.passed
                .describe()
                .enumerate()
                .map(|(at, rows)| if at == 0 { "; passed over " } else { ", " }.to_owned() + &rows),
        );
        Ok(Records { results, read_as, sorted })
    }
}

fn explain(error: DataError, draw: &Draw) -> anyhow::Error {
    let DataError::Exhausted(value) = error else { return error.into() };
    anyhow!("{} comes more often than rounds of {draw} allow", draw.label(value))
}
