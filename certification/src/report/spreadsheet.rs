//! Tables as CSV, in which text stays text.

/// A table that becomes a CSV file.
pub(crate) struct Spreadsheet {
    /// The file's name, without its extension.
    pub(crate) name: &'static str,
    pub(crate) columns: &'static [&'static str],
    pub(crate) rows: Vec<Vec<Cell>>,
}

/// A cell, as it is written.
pub(crate) struct Cell(String);

/// A [`Spreadsheet`] with a row for each of `items`. Each heading stands beside its value, so the two cannot drift
/// apart. People's formulas name columns by their place, so a new one goes at the end.
macro_rules! spreadsheet {
    ($name:literal, for $item:pat in $items:expr, { $($heading:literal: $value:expr),* $(,)? }) => {
        $crate::report::Spreadsheet {
            name: $name,
            columns: &[$($heading),*],
            rows: $items.into_iter().map(|$item| vec![$($crate::report::Cell::of(&$value)),*]).collect(),
        }
    };
}
pub(crate) use spreadsheet;

impl Cell {
    /// A number as it is, text as text, and nothing as an empty cell.
    pub(crate) fn of(value: &impl serde::Serialize) -> Self {
        use serde_json::Value;
        Self(match serde_json::to_value(value).unwrap_or_default() {
            Value::Null => String::new(),
            Value::String(text) => crate::words::inert(&text),
            other => other.to_string(),
        })
    }
}

impl Spreadsheet {
    pub(super) fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    pub(super) fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| &cell.0))?;
        }
        Ok(csv.into_inner()?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn text_is_never_a_formula_and_a_number_is_never_text() {
        let rows = [
            ("=1+1", json!(-1.5)),
            (" @SUM(A1)", json!(null)),
            ("a;=1+1", json!(2)),
            ("\t=1,\"b\"", json!("21+3")),
        ];
        let sheet = spreadsheet!("test", for (name, value) in rows, { "name": name, "value": value });
        let csv = sheet.to_csv().unwrap();
        let expected = "name,value\n'=1+1,-1.5\n' @SUM(A1),\na;'=1+1,2\n\"\\t=1,\"\"b\"\"\",21+3\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}
