//! Finds how a file is laid out: its delimiter, where its data start, and whether it has columns at all.

use anyhow::{bail, ensure};

use super::Hints;
use super::cells::{Sort, names_outcomes, quoted};
use super::columns::Columns;
use super::rows::{Row, Rows};
use crate::randomness::draw::Draw;

/// The layouts, as `--layout` names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shape {
    /// Nothing but outcomes, in order
    List,
    /// A row for each round, with the outcome in one or more of its columns
    Table,
    /// A row for each value, with how often it came
    Counts,
}

/// How to read a file.
pub(super) enum Layout {
    List { first_line: u64 },
    Table { table: Table, columns: Vec<usize> },
    Counts { table: Table, value: usize, count: usize },
}

/// What every file with columns has.
pub(super) struct Table {
    pub(super) delimiter: u8,
    pub(super) first_line: u64,
    /// Empty if there is no header.
    pub(super) headings: Vec<String>,
}

impl Table {
    /// Some columns, as a message names them.
    pub(super) fn describe(&self, columns: &[usize]) -> String {
        let name = |&column: &usize| match self.headings.get(column).filter(|heading| !heading.is_empty()) {
            Some(heading) => quoted(heading),
            None => (column + 1).to_string(),
        };
        let names: Vec<String> = columns.iter().map(name).collect();
        format!("column{} {}", if names.len() == 1 { "" } else { "s" }, names.join(", "))
    }
}

impl Layout {
    /// Decides from the first lines of a file.
    pub(super) fn find(head: &[u8], draw: &Draw, hints: &Hints) -> anyhow::Result<Self> {
        // A fixed-width export may leave a NUL after a name. A binary file is full of such bytes.
        let controls =
            head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
        ensure!(
            !head.contains(&0) || 50 * controls <= head.len(),
            "the file is not text. Save a spreadsheet as CSV first, or use `nist` for raw bytes"
        );
        let (delimiter, rows) = split(head)?;
        let sorts: Vec<Vec<Sort>> =
            rows.iter().map(|row| row.cells.iter().map(|cell| Sort::of(cell, draw)).collect()).collect();
        let Some(start) = first_data_row(&rows, &sorts) else {
            // A header with nothing under it is a record of no rounds.
            match rows.as_slice() {
                [] | [_] if !sorts.concat().contains(&Sort::Stamp) => {
                    return Ok(Self::List { first_line: rows.first().map_or(1, |header| header.line + 1) });
                }
                _ => bail!(
                    "line {}: found {} and no outcomes; those of {draw} are {}, so check --draw",
                    rows[rows.len().min(2) - 1].line,
                    quoted(&rows[rows.len().min(2) - 1].cells.join(" ")),
                    draw.range()
                ),
            }
        };
        let (width, uniform) = usual_width(&rows[start..]);
        let only_values = mostly(&sorts[start..], |sorts| {
            sorts.iter().all(|sort| matches!(sort, Sort::Values | Sort::Empty))
        });
        // Over ragged rows of values, words are a title even if they happen to be as many. And a row may
        // be shorter than its header, since empty cells at its end do not count.
        let heads = |row: &&Row| match only_values {
            true => {
                row.cells.len() >= width
                    && (uniform || sorts[start..].iter().all(|sorts| sorts.len() <= row.cells.len()))
            }
            false => row.cells.len() >= width.min(2),
        };
        // Words that are parted by spaces are headings only if there is one for each column.
        let spaced_title = |row: &&Row| delimiter == b' ' && row.cells.len() != width;
        let header = rows[..start].last().filter(heads).filter(|row| !spaced_title(row));
        let headings = header.map(|row| row.cells.clone()).unwrap_or_default();
        let table = Table { delimiter, first_line: rows[start].line, headings };
        let columns = Columns::new(&table, &rows[start..], draw);

        let named = !hints.columns.is_empty() || hints.count_column.is_some();
        let spaced_words = delimiter == b' ' && !table.headings.iter().any(|heading| names_outcomes(heading));
        let plain = only_values && (table.headings.len() < 2 || (spaced_words && width > 2));
        if let Some((value, count)) = columns.counts(hints)? {
            Ok(Self::Counts { table, value, count })
        } else if hints
            .layout
            .map_or(plain && !named && !(uniform && columns.has_bookkeeping()), |shape| shape == Shape::List)
        {
            Ok(Self::List { first_line: table.first_line })
        } else {
            Ok(Self::Table { columns: columns.outcomes(hints)?, table })
        }
    }
}

/// Whether nine in ten items pass. The rest are taken for mistakes, which reading will then report.
pub(super) fn mostly<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| !passes(item)).count()
        <= items.len().div_ceil(10).min(items.len().saturating_sub(1) / 2)
}

/// The commonest item, and how often it comes. Of two as common, the later is taken.
pub(super) fn commonest<T: Copy + PartialEq>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(seen, _)| *seen == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count)
}

/// How many cells rows usually have, and whether nearly all do.
fn usual_width(rows: &[Row]) -> (usize, bool) {
    let width = commonest(rows.iter().map(|row| row.cells.len())).map_or(0, |(width, _)| width);
    (width, mostly(rows, |row| row.cells.len() == width))
}

/// Splits at whichever mark gives the most rows of one width. A mark that only parts the balls within
/// a cell loses by the header. Spaces part cells only where nothing else does.
fn split(head: &[u8]) -> anyhow::Result<(u8, Vec<Row>)> {
    let rows = |delimiter: u8| {
        Rows::new(std::io::Read::chain(head, &b"\n"[..]), delimiter).collect::<anyhow::Result<Vec<Row>>>()
    };
    let later_half_splits = |rows: &[Row]| {
        let later = &rows[rows.len() / 2..];
        2 * later.iter().filter(|row| row.cells.len() > 1).count() > later.len()
    };
    let mut best: Option<(usize, u8, Vec<Row>)> = None;
    for delimiter in *b"\t;|," {
        let rows = rows(delimiter)?;
        let agreeing = commonest(rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1))
            .map_or(0, |(_, count)| count);
        if later_half_splits(&rows) && best.as_ref().is_none_or(|(most, ..)| agreeing > *most) {
            best = Some((agreeing, delimiter, rows));
        }
    }
    if let Some((_, delimiter, rows)) = best {
        return Ok((delimiter, rows));
    }
    let spaced = rows(b' ')?;
    if later_half_splits(&spaced) {
        return Ok((b' ', spaced));
    }
    // One column, perhaps with marks after it that part nothing.
    let trailing = b"\t;|,".iter().max_by_key(|mark| head.iter().filter(|byte| byte == mark).count());
    let delimiter = trailing.copied().unwrap_or(b',');
    Ok((delimiter, rows(delimiter)?))
}

/// The first row that is data, and not a title or a header. A row that may be spoilt data counts as
/// data, so that it is reported and not passed over.
fn first_data_row(rows: &[Row], sorts: &[Vec<Sort>]) -> Option<usize> {
    let with_values: Vec<&Vec<Sort>> = sorts.iter().filter(|sorts| sorts.contains(&Sort::Values)).collect();
    let body = &with_values[with_values.len() / 2..];
    let usual: Vec<Sort> = (0..body.iter().map(|sorts| sorts.len()).max()?)
        .map(|column| commonest(body.iter().filter_map(|sorts| sorts.get(column).copied())))
        .map(|sort| sort.map_or(Sort::Empty, |(sort, _)| sort))
        .collect();
    let has = |row: usize, pair: (Sort, Sort)| {
        usual.iter().zip(&sorts[row]).any(|(&usual, &found)| (usual, found) == pair)
    };
    // A data frame with no names is saved under the header `,0,1,2`.
    let is_frame_header = |row: usize| {
        row == 0
            && rows[0].cell(0).is_empty()
            && rows[0].cells[1..].iter().enumerate().all(|(index, cell)| *cell == index.to_string())
    };
    let is_like_the_body = |row: usize| {
        has(row, (Sort::Values, Sort::Values))
            && !has(row, (Sort::Values, Sort::Text))
            && !has(row, (Sort::Stamp, Sort::Text))
    };
    let may_be_spoilt = |row: usize| {
        let count = |sort: Sort| sorts[row].iter().filter(|&&found| found == sort).count();
        let is_telling = |row: usize| rows[row].cells.iter().any(|cell| names_outcomes(cell));
        let under_a_header = row > 0
            && sorts[row - 1].len() == sorts[row].len()
            && sorts[row - 1].iter().all(|&sort| sort == Sort::Text);
        (count(Sort::Values) > count(Sort::Text) && !has(row, (Sort::Stamp, Sort::Text)))
            || (has(row, (Sort::Stamp, Sort::Stamp)) && sorts[row].len() > 1)
            || (sorts[row] == [Sort::Stamp] && rows[row].cell(0).len() <= 3)
            || (under_a_header
                && (has(row, (Sort::Values, Sort::Values)) || (is_telling(row - 1) && !is_telling(row))))
    };
    let first = (0..rows.len()).find(|&row| is_like_the_body(row) && !is_frame_header(row))?;
    Some(
        (0..first)
            .rev()
            .take_while(|&row| may_be_spoilt(row) && !is_frame_header(row))
            .last()
            .unwrap_or(first),
    )
}
