//! Streams a file whose layout is known, and refuses at its line whatever does not fit.

use std::io::{BufRead, BufReader};

use anyhow::{Context, bail, ensure};
use cutcard_statistical_tests::draws::{Battery, DataError, Results};

use super::cells::{ends_word, plain, quoted, words};
use super::layout::Table;
use super::rounds::{Rounds, value_of};
use super::rows::{Row, Rows, is_rule};
use crate::randomness::draw::{Draw, whole_number};
use crate::randomness::text_file::Source;

/// Reads a word at a time, so that a list that is all on one line takes no more memory than any other.
pub(super) fn list(text: Source<'_>, first_line: u64, rounds: &mut Rounds<'_>) -> anyhow::Result<()> {
    /// Longer than any round that is written without a break.
    const LONGEST_WORD: usize = 1 << 14;
    let mut text = BufReader::new(text);
    let (mut line, mut word, mut opens_line, mut comment) = (1, Vec::new(), true, false);
    loop {
        let bytes = text.fill_buf().context("cannot read the file")?;
        let count = bytes.len();
        for &byte in bytes {
            if !ends_word(byte) {
                ensure!(
                    word.len() < LONGEST_WORD,
                    "line {line}: this is not a list of outcomes; part its values with commas, spaces or line ends"
                );
                word.push(byte);
                continue;
            }
            if !word.is_empty() {
                comment |= std::mem::take(&mut opens_line) && word == b"#";
                let text = String::from_utf8_lossy(&word);
                if line >= first_line && !comment && !is_rule(&text) {
                    words(&text, rounds.draw).try_for_each(|word| rounds.add(word, line))?;
                }
                word.clear();
            }
            if byte == b'\n' {
                rounds.end_line(line)?;
                (line, opens_line, comment) = (line + 1, true, false);
            }
        }
        if count == 0 {
            return Ok(());
        }
        text.consume(count);
    }
}

/// The rows of data. Files that were joined together may have their header again.
fn data<'a>(text: Source<'a>, table: &'a Table) -> impl Iterator<Item = anyhow::Result<Row>> + 'a {
    let is_data = |row: &Row| row.line >= table.first_line && row.cells != table.headings;
    Rows::new(text, table.delimiter).filter(move |row| row.as_ref().map_or(true, is_data))
}

/// Reads a round from each row. Returns how many rows were passed over as empty.
pub(super) fn table(
    text: Source<'_>,
    table: &Table,
    columns: &[usize],
    skip_empty: bool,
    rounds: &mut Rounds<'_>,
) -> anyhow::Result<u64> {
    let (draw, mut skipped) = (rounds.draw, 0);
    for row in data(text, table) {
        let row = row?;
        let line = row.line;
        ensure!(!is_total(&row), "line {line}: this row is a total, not a round; remove it");
        ensure!(
            table.headings.is_empty() || row.cells.len() <= table.headings.len(),
            "line {line}: {} cells under {} headings, so the columns may have shifted; quote any cell that holds a separator",
            row.cells.len(),
            table.headings.len()
        );
        // An unclosed quote swallows the rows after it, even from a column that is not read.
        ensure!(
            !row.cells.iter().any(|cell| swallows_rows(cell, table)),
            "line {line}: a quote is not closed, and takes in the rows after it; close or remove it"
        );
        if skip_empty && columns.iter().all(|&column| row.cell(column).is_empty()) {
            skipped += 1;
            continue;
        }
        for &column in columns {
            let cell = row.cell(column);
            match words(cell, draw).count() {
                0 => bail!(
                    "line {line}: {} is empty; to pass over rows with no outcome, add --skip-empty",
                    table.describe(&[column])
                ),
                2.. if draw.model.per_round() == 1 && !rounds.ignore_extra => {
                    bail!(
                        "line {line}: {} holds several values, but {draw} has one a round; check --draw",
                        quoted(cell)
                    )
                }
                _ => {
                    let wanted = if draw.model.per_round() == 1 { 1 } else { usize::MAX };
                    words(cell, draw).take(wanted).try_for_each(|word| rounds.add(word, line))?;
                }
            }
        }
        rounds.end_line(line)?;
    }
    Ok(skipped)
}

/// Whether a cell runs over several lines that look like rows themselves.
fn swallows_rows(cell: &str, table: &Table) -> bool {
    let marks = |line: &str| line.bytes().filter(|&byte| byte == table.delimiter).count();
    cell.lines().skip(1).filter(|line| marks(line) > 0 && marks(line) + 1 >= table.headings.len()).count() > 1
}

/// Reads a table of value and count. A value that is not listed never came.
pub(super) fn counts(
    text: Source<'_>,
    table: &Table,
    value: usize,
    count: usize,
    draw: &Draw,
) -> anyhow::Result<Results> {
    let mut counts = vec![0; draw.model.values()];
    let mut lines = vec![None; draw.model.values()];
    for row in data(text, table) {
        let row = row?;
        let line = row.line;
        let times = parse_count(row.cell(count)).with_context(|| {
            format!(
                "line {line}: {} is not a count; write a whole number in plain digits",
                quoted(row.cell(count))
            )
        })?;
        ensure!(
            table.headings.is_empty() || row.cells.len() <= table.headings.len(),
            "line {line}: more cells than headings; write counts in plain digits, without a separator"
        );
        if is_total(&row) {
            let sum: u128 = counts.iter().map(|&count| u128::from(count)).sum();
            ensure!(
                sum == u128::from(times),
                "line {line}: the total is {times}, but the counts above add up to {sum}; look for a missing row"
            );
            continue;
        }
        let word = words(row.cell(value), draw).collect::<Vec<_>>().join(" ");
        let index = usize::from(value_of(&word, draw, line)?);
        if let Some(earlier) = lines[index].replace(line) {
            bail!(
                "line {line}: {} was already counted on line {earlier}; if these are outcomes, add --layout table",
                quoted(&word)
            );
        }
        counts[index] = times;
    }
    Battery::of_counts(&draw.model, &counts).map_err(|error| match error {
        DataError::Exhausted(value) => anyhow::anyhow!(
            "line {}: {} cannot have come so often in the rounds that these counts add up to; check --draw",
            lines[usize::from(value)].unwrap_or_default(),
            draw.label(value)
        ),
        error => error.into(),
    })
}

/// Whether a row adds up those above it.
pub(super) fn is_total(row: &Row) -> bool {
    ["total", "sum", "grandtotal"].contains(&plain(row.cell(0)).as_str())
}

/// Reads a count, with or without marks between its thousands. `3.000` could be either, and is refused.
pub(super) fn parse_count(cell: &str) -> Option<u64> {
    let groups: Vec<&str> =
        cell.split([',', '.', '\'', '\u{2019}', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    match groups.as_slice() {
        [_, "000"] if cell.contains('.') => None,
        [_, _, ..] if grouped => whole_number(&groups.concat()),
        _ => whole_number(&cell.replace(',', ".")),
    }
}
