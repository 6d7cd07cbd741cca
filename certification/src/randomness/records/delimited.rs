//! Text whose cells are parted by a mark, or by spaces.

use std::io::Read;

use anyhow::{Context, ensure};

use super::cells::{commonest, is_outcome};
use super::rows::{Row, Sheet};
use crate::randomness::draw::Draw;

const LONGEST_ROW: u64 = 256 << 20;

/// The rows that are not blank, each with its true line number.
pub(super) fn open<'a>(text: impl Read + 'a, delimiter: u8, draw: &'a Draw) -> Sheet<'a> {
    let text = text.chain(&b"\n"[..]).take(0);
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
    let (mut record, spaced) = (csv::ByteRecord::new(), delimiter == b' ');
    let mut next = move || {
        reader.get_mut().set_limit(LONGEST_ROW);
        if !reader.read_byte_record(&mut record).context("cannot read the file")? {
            return Ok(None);
        }
        // A record's own position is that of any blank lines before it, so count back from its end.
        let breaks = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let earliest = record.position().map_or(1, csv::Position::line);
        let line = reader.position().line().saturating_sub(1 + breaks).max(earliest);
        ensure!(reader.get_ref().limit() > 0, "line {line} is over 256 MiB; break it up");
        let cells = record.iter().filter(|cell| !(spaced && cell.is_empty())).map(String::from_utf8_lossy);
        let row = Row::new("line", line, cells);
        let is_row = |line: &str| {
            let mut cells = line.split(char::from(delimiter));
            cells.clone().count() >= row.cells.len() && cells.any(|cell| is_outcome(cell, draw))
        };
        ensure!(
            breaks == 0 || !row.cells.iter().any(|cell| cell.lines().skip(1).any(is_row)),
            "{row}: a quote is not closed, and takes in the rows after it; close or remove it"
        );
        let is_comment = spaced && row.cell(0) == "#";
        Ok(Some(if is_comment { Row::new("line", line, ["#"]) } else { row }))
    };
    let rows = std::iter::from_fn(move || next().transpose());
    let rows = rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()));
    Sheet { rows: Box::new(rows), name: String::new(), fields: None, spaced }
}

/// The mark that gives the most rows of one width. A mark that only parts the balls within a cell loses by the
/// header. Spaces part cells only where nothing else does, and no name holds one.
pub(super) fn find_delimiter(head: &[u8], draw: &Draw) -> u8 {
    let score = |delimiter: u8| {
        let rows = open(head, delimiter, draw).rows.flatten().filter(|row| !row.is_comment());
        let widths: Vec<usize> = rows.map(|row| row.cells.len()).collect();
        let later = &widths[widths.len() / 2..];
        let splits = 2 * later.iter().filter(|&&width| width > 1).count() > later.len();
        let usual = commonest(widths.iter().filter(|&&width| width > 1)).filter(|_| splits)?;
        Some((widths.iter().filter(|&width| width == usual).count(), delimiter))
    };
    let marks = *b",|;\t";
    let best = marks.into_iter().filter_map(score).max_by_key(|&(agreeing, _)| agreeing);
    // One column may have marks after it that part nothing.
    let trailing =
        marks.into_iter().rev().max_by_key(|mark| head.iter().filter(|&byte| byte == mark).count());
    let spaces = || score(b' ').filter(|_| !draw.has_spaced_names());
    best.or_else(spaces).map(|(_, mark)| mark).or(trailing).unwrap_or(b',')
}
