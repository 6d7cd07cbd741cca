//! The rows that every format becomes, and the account of those that were not read.

use std::{collections::BTreeMap, fmt};

use super::cells::listed;
use crate::words::counted;

/// How many rows are looked at to find the layout.
pub(super) const HEAD_ROWS: usize = 1000;
/// More columns than this are a list of outcomes, not a table.
pub(super) const MOST_COLUMNS: usize = 1100;

pub(super) type Rows<'a, T = Row> = Box<dyn Iterator<Item = anyhow::Result<T>> + 'a>;

/// A file's rows, with what its format knows about them.
pub(super) struct Sheet<'a> {
    pub(super) rows: Rows<'a>,
    /// Which part of the file this is, such as " of sheet `May`".
    pub(super) name: String,
    /// The names of the columns, where they are not in a row.
    pub(super) fields: Option<Row>,
    pub(super) spaced: bool,
}

/// Trimmed cells, with no empty ones at the end. It displays as its place: `line 5`, `row 5` or `entry 5`.
pub(super) struct Row {
    pub(super) unit: &'static str,
    pub(super) line: u64,
    pub(super) cells: csv::StringRecord,
}

impl Row {
    pub(super) fn new(unit: &'static str, line: u64, found: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut cells = csv::StringRecord::with_capacity(64, 8);
        // Files that were joined keep their byte-order marks.
        found.into_iter().for_each(|cell| cells.push_field(cell.as_ref().trim_matches('\u{feff}').trim()));
        cells.truncate(cells.len() - cells.iter().rev().take_while(|cell| cell.is_empty()).count());
        Self { unit, line, cells }
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    /// A line drawn across the page, or `# ` and a remark. A cell of `#` heads row numbers.
    pub(super) fn is_comment(&self) -> bool {
        let text = self.cells.as_slice();
        let is_rule = text.len() >= 3 && text.chars().all(|c| "-=+:`".contains(c));
        self.unit != "entry" && (is_rule || text == "#" || self.cell(0).starts_with("# "))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.unit, self.line)
    }
}

/// For each sort of row that held no round and its unit: how many there were, and their first stretches.
#[derive(Default)]
pub(super) struct PassedOver(BTreeMap<[&'static str; 2], (u64, Vec<[u64; 2]>)>);

impl PassedOver {
    pub(super) fn add(&mut self, what: &'static str, &Row { unit, line, .. }: &Row) {
        let (count, spans) = self.0.entry([what, unit]).or_default();
        *count += 1;
        match spans.as_mut_slice() {
            [.., [_, last]] if *last + 1 == line => *last = line,
            _ => spans.extend((spans.len() < 99).then_some([line, line])),
        }
    }

    /// `2 titles (line 1-2)`, and so on.
    pub(super) fn describe(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|([what, unit], (count, spans))| {
            let spans = spans.iter().map(|[a, b]| if a == b { format!("{a}") } else { format!("{a}-{b}") });
            format!("{} ({unit} {})", counted(*count, what), listed(spans))
        })
    }
}
