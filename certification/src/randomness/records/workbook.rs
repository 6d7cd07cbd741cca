//! A sheet of an Excel or OpenDocument workbook.

use std::io::{Cursor, Read};

use anyhow::{Context, anyhow, bail, ensure};
use calamine::{Data, Reader};

use super::cells::{is_outcome, listed, quoted};
use super::rows::{Row, Sheet};
use crate::randomness::draw::Draw;

const LARGEST: u64 = 128 << 20;
/// A row is read from column A on, however far to the right its cells are.
const MOST_CELLS: u64 = 100_000_000;

/// Whether a file starts as a zip archive or an Office 97 file does.
pub(super) fn may_be(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The sheet that is `wanted`, or else the only one that holds any outcome.
pub(super) fn open(source: impl Read, draw: &Draw, wanted: Option<&str>) -> anyhow::Result<Sheet<'static>> {
    let mut bytes = Vec::new();
    source.take(LARGEST + 1).read_to_end(&mut bytes).context("cannot read the file")?;
    ensure!(bytes.len() as u64 <= LARGEST, "a workbook may have 128 MiB; save the sheet as CSV");
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(|_| {
        anyhow!("it is not text: unpack it if it is a zip archive; if it is a workbook, it is damaged or has a password")
    })?;
    let names = book.sheet_names();
    let named = wanted.and_then(|wanted| {
        let by_name = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        by_name.or_else(|| names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?))
    });
    let mut found = Vec::new();
    for name in names.iter().filter(|&name| wanted.is_none() || named == Some(name)) {
        let cells =
            book.worksheet_range(name).with_context(|| format!("cannot read sheet {}", quoted(name)))?;
        if named.is_some()
            || names.len() == 1
            || cells.used_cells().any(|(.., cell)| is_outcome(&text(cell), draw))
        {
            found.push((name, cells));
        }
    }
    let Ok([(name, cells)]) = <[_; 1]>::try_from(found) else {
        bail!(
            "the workbook has the sheets {}; choose one with --sheet",
            listed(names.iter().map(|name| quoted(name)))
        )
    };
    let (top, left) = cells.start().unwrap_or_default();
    let (height, width) = (cells.height() as u64, u64::from(left) + cells.width() as u64);
    ensure!(
        height * width <= MOST_CELLS,
        "sheet {} spans {height} rows of {width} columns, and may have 100 million cells; \
         delete any that stray far from the rest, or save it as CSV",
        quoted(name)
    );
    let name = format!(" of sheet {}", quoted(name));
    let rows = (0..cells.height()).map(move |row| {
        let margin = (0..left).map(|_| String::new());
        Row::new("row", u64::from(top) + row as u64 + 1, margin.chain(cells[row].iter().map(text)))
    });
    let rows = Box::new(rows.filter(|row| !row.cells.is_empty()).map(Ok));
    Ok(Sheet { rows, name, fields: None, spaced: false })
}

/// A date is stored as a number, which must not be taken for an outcome.
fn text(cell: &Data) -> String {
    let Data::DateTime(date) = cell else { return cell.to_string() };
    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
    format!("{year}/{month}/{day}T{hour}:{minute:02}")
}
