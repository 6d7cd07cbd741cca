//! The battery on other people's records, in whatever form they were kept.
//!
//! Text, JSON and workbooks all become rows. The first rows decide which columns are read, and the rest are
//! streamed. A row that is passed over is reported, and what cannot be read with certainty is an error.

mod cells;
mod columns;
mod delimited;
mod header;
mod hints;
mod json;
mod rounds;
mod rows;
#[cfg(test)]
mod tests;
mod workbook;

use anyhow::Context;
use cutcard::text;

use self::{columns::Columns, rounds::Rounds};
pub(crate) use self::{hints::Hints, rounds::Records};
use super::{draw::Draw, input};

/// How much of a file is looked at to find its format.
const HEAD_BYTES: usize = 1 << 16;

pub(crate) fn read(source: input::Source<'_>, draw: &Draw, hints: &Hints) -> anyhow::Result<Records> {
    let (bytes, source) = input::peek(source, HEAD_BYTES)?;
    let mut sheet = if workbook::may_be(&bytes) {
        workbook::open(source, draw, hints.sheet.as_deref())?
    } else {
        anyhow::ensure!(hints.sheet.is_none(), "--sheet is for workbooks, and this file is not one");
        let (head, text) = input::peek(text::decode(source), HEAD_BYTES)?;
        text::check(&head)?;
        match hints.delimiter {
            Some(delimiter) => delimited::open(text, delimiter, draw),
            None if json::is_json(&head, head.len() == HEAD_BYTES) => json::open(text, draw, &hints.columns)?,
            None => delimited::open(text, delimited::find_delimiter(&head, draw), draw),
        }
    };
    let (mut passed, mut head) = (rows::PassedOver::default(), Vec::new());
    while head.len() < rows::HEAD_ROWS
        && let Some(row) = sheet.rows.next().transpose()?
    {
        match hints.header_line {
            Some(line) if row.line < line => passed.add("title", &row),
            line if line != Some(row.line) && row.is_comment() => passed.add("comment", &row),
            _ => head.push(row),
        }
    }
    let (titles, header, body) = header::split(&head, &sheet, draw, hints.header_line);
    titles.iter().for_each(|row| passed.add("title", row));
    header.iter().for_each(|row| passed.add("header", row));
    let columns = Columns::new(sheet.fields.as_ref().or(header), body, draw);
    let layout = columns.layout(hints, sheet.spaced)?;
    header::check_titles(titles, &layout, draw)?;

    let mut rounds = Rounds::new(&columns, &layout, hints, passed);
    let mut add = |row: &rows::Row| rounds.add(row).with_context(|| row.to_string());
    body.iter().try_for_each(&mut add)?;
    sheet.rows.try_for_each(|row| add(&row?))?;
    let from = body.first().map_or(String::new(), |row| format!(" from {row}"));
    rounds.finish(format!("{}{}{from}", columns.describe(&layout), sheet.name))
}
