//! Tells titles and a header from data. A row that may be spoilt data counts as data, so that it is refused.

use anyhow::ensure;

use super::cells::{commonest, is_outcome, names_outcomes, quoted, words};
use super::columns::Layout;
use super::rows::{MOST_COLUMNS, Row, Sheet};
use crate::randomness::draw::Draw;

/// What a cell looks like, whether or not it is in range.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Empty,
    Text,
    /// A date, a time, or something else that is mostly digits.
    Stamp,
    /// Numbers, or values of the draw.
    Values,
}

fn kind(cell: &str, draw: &Draw) -> Kind {
    let is_number = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    let count = |class: fn(char) -> bool| cell.chars().filter(|&c| class(c)).count();
    match words(cell, draw).next() {
        None => Kind::Empty,
        _ if words(cell, draw).all(|word| is_number(word) || draw.value(word).is_some()) => Kind::Values,
        Some(word)
            if word.starts_with(char::is_numeric)
                && count(char::is_numeric) >= count(char::is_alphabetic) =>
        {
            Kind::Stamp
        }
        _ => Kind::Text,
    }
}

/// The titles, the header and the data. With a `header_line`, no row of `rows` comes before it.
pub(super) fn split<'a>(
    rows: &'a [Row],
    sheet: &Sheet<'_>,
    draw: &Draw,
    header_line: Option<u64>,
) -> (&'a [Row], Option<&'a Row>, &'a [Row]) {
    if sheet.fields.is_some() || header_line.is_some() {
        let header = rows.first().filter(|row| sheet.fields.is_none() && Some(row.line) == header_line);
        return (&[], header, &rows[usize::from(header.is_some())..]);
    }
    let kinds_of = |row: &Row| row.cells.iter().take(MOST_COLUMNS).map(|cell| kind(cell, draw)).collect();
    let kinds: Vec<Vec<Kind>> = rows.iter().map(kinds_of).collect();
    let later = kinds[rows.len() / 2..].iter().filter(|kinds| kinds.contains(&Kind::Values));
    let usual = commonest(later).cloned().unwrap_or(vec![Kind::Values]);
    let has = |row: usize, pair: (Kind, Kind)| usual.iter().zip(&kinds[row]).any(|(&a, &b)| (a, b) == pair);
    let has_outcome = |row: usize| rows[row].cells.iter().any(|cell| is_outcome(cell, draw));
    // `date,1,2,3`, or `,0` as a data frame with no names is saved.
    let numbers_the_columns = |row: usize| {
        let numbers: Vec<usize> =
            rows[row].cells.iter().take(MOST_COLUMNS).filter_map(|cell| cell.parse().ok()).collect();
        let is_named = has(row, (Kind::Stamp, Kind::Text)) || has(row, (Kind::Values, Kind::Text));
        let is_frame =
            rows[row].cell(0).is_empty() && usual[0] != Kind::Empty && numbers.len() + 1 == kinds[row].len();
        let is_first = row == 0 || kinds[row - 1].len() < kinds[row].len();
        let counts_from = |first: usize| numbers.iter().copied().eq(first..first + numbers.len());
        is_first && ((is_frame && counts_from(0)) || (is_named && numbers.len() > 1 && counts_from(1)))
    };
    let is_data = |row: usize| {
        let [text, values] =
            [Kind::Text, Kind::Values].map(|kind| kinds[row].iter().filter(|&&k| k == kind).count());
        let is_prose = text >= values.max(1)
            && kinds[row][0] != usual[0]
            && (sheet.spaced || kinds[row].len() != usual.len());
        let is_dated = has(row, (Kind::Stamp, Kind::Stamp)) && kinds[row].len() > 1;
        let is_mistyped = kinds[row] == [Kind::Stamp] && rows[row].cell(0).len() <= 3;
        !is_prose
            && !numbers_the_columns(row)
            && (has_outcome(row) || values > text || is_dated || is_mistyped)
    };
    // With no data at all, the first row is a header and the second is refused.
    let start = (0..rows.len()).find(|&row| is_data(row)).unwrap_or(rows.len().min(1));
    let Some(above) = start.checked_sub(1) else { return (&[], None, rows) };
    // Under a header that names the outcomes, rows of its width are data, whatever they hold.
    let mut alike =
        (0..start).rev().take_while(|&row| kinds[row].len() == kinds[above].len() || has_outcome(row));
    let at = alike.find(|&row| rows[row].cells.iter().any(names_outcomes)).unwrap_or(above);
    let (header, body) = (&rows[at], &rows[at + 1..]);
    let width = header.cells.len();
    let is_sentence = body.len() == 1 || header.cells.iter().any(|cell| cell.contains(' '));
    let is_title = width < usual.len().min(2)
        || (sheet.spaced && width != usual.len())
        || (width < usual.len() && is_sentence && usual.iter().all(|&kind| kind == Kind::Values))
        || (has_outcome(at) && !numbers_the_columns(at));
    if is_title { (&rows[..=at], None, body) } else { (&rows[..at], Some(header), body) }
}

/// A row with an outcome where the outcomes are is never passed over as a title.
pub(super) fn check_titles(titles: &[Row], layout: &Layout, draw: &Draw) -> anyhow::Result<()> {
    for row in titles {
        let words = layout.cells(row).flat_map(|cell| words(cell, draw)).take(draw.model.per_round());
        ensure!(
            words.filter(|word| draw.value(word).is_some()).count() < draw.model.per_round(),
            "{row}: {} could be a title or a round; give the line of the header or the title's last with \
             --header-line, or 0 if there is neither",
            quoted(&Vec::from_iter(&row.cells).join(" "))
        );
    }
    Ok(())
}
