//! What the user can say about a file that does not speak for itself.

#[derive(Debug, Default, clap::Args)]
pub(crate) struct Hints {
    /// The column or JSON field with the outcomes, by name or by number from 1; a list for several: 5,6,7
    #[arg(long = "column", value_name = "COLUMN")]
    pub(super) columns: Vec<String>,
    /// In a table of value and count, the column that holds the counts
    #[arg(long, value_name = "COLUMN")]
    pub(super) count_column: Option<String>,
    /// How the file is laid out [default: found from its first lines]
    #[arg(long)]
    pub(super) layout: Option<Shape>,
    /// What parts the columns: a character, `space` or `tab` [default: found from the first lines]
    #[arg(long, value_parser = delimiter)]
    pub(super) delimiter: Option<u8>,
    /// The line of the header, or the last of a title; the data start after it. 0 if there is neither
    #[arg(long, value_name = "N")]
    pub(super) header_line: Option<u64>,
    /// The sheet of a workbook, by name or by number from 1
    #[arg(long)]
    pub(super) sheet: Option<String>,
    /// Ignore values past the end of each round, such as a bonus ball from another drum
    #[arg(long)]
    pub(super) ignore_extra: bool,
    /// Pass over rows whose outcome is empty, such as void rounds
    #[arg(long)]
    pub(super) skip_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Shape {
    /// Nothing but outcomes, in order; with --column, from that column to the end of each row
    List,
    /// A row for each round, with the outcome in one or more of its columns
    Table,
    /// A row for each value, with how often it came
    Counts,
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.to_lowercase().as_bytes() {
        b"space" => Ok(b' '),
        b"tab" | b"\\t" => Ok(b'\t'),
        &[mark] if !mark.is_ascii_alphanumeric() && !b"\"\r\n".contains(&mark) => Ok(mark),
        _ => Err("expected `space`, `tab` or one ASCII mark other than a quote"),
    }
}
