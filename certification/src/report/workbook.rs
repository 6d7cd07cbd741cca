//! Tables as a workbook that prints. Numbers and dates are real ones, and text is stored as text, so it never runs.

use cutcard::ledger::Sum;
use jiff::civil::{Date, DateTime};
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use crate::words::printable;

/// A spreadsheet's numbers have 15 digits. A longer amount is written as text, so that it stays exact.
const MOST_DIGITS: u32 = 15;
const WIDEST_COLUMN: usize = 70;

/// One sheet, whose first row is its headings.
pub(super) struct Tab {
    pub(super) name: &'static str,
    pub(super) headings: &'static [&'static str],
    pub(super) rows: Vec<Vec<Value>>,
}

pub(super) enum Value {
    Text(String),
    /// Heads a column of numbers further down a sheet.
    Heading(&'static str),
    Count(u64),
    Number(f64),
    Share(f64),
    Money(Sum),
    Day(Date),
    Time(DateTime),
}

/// A row of [`Value`]s, from anything that converts to one.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::workbook::Value::from($value)),*] };
}
pub(super) use values;

macro_rules! conversions {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                $make(value)
            }
        }
    )*};
}

conversions! {
    &str => |text| Self::Text(printable(text)),
    &String => |text| Self::Text(printable(text)),
    String => |text: String| Self::Text(printable(&text)),
    u64 => Self::Count,
    f64 => Self::Number,
    Option<f64> => |number: Option<f64>| Self::Number(number.unwrap_or(f64::NAN)),
    Sum => Self::Money,
    Date => Self::Day,
    DateTime => Self::Time,
}

/// The file of `tabs`. Every printed page has the lines of `head` above it, and those of `foot` and its number below.
pub(super) fn to_xlsx(tabs: &[Tab], head: [&str; 2], foot: [&str; 2]) -> Result<Vec<u8>, XlsxError> {
    // A header holds 255 characters, and `&` starts a code in it.
    let margin = |[first, second]: [&str; 2]| {
        let line = |text: &str| {
            let mut length = 0;
            let fits = |c: &char| {
                length += 1 + usize::from(*c == '&');
                length <= 105
            };
            printable(text).chars().take_while(fits).collect::<String>().replace('&', "&&")
        };
        format!("&L&8 {}\n {}", line(first), line(second))
    };
    let (mut book, bold) = (Workbook::new(), Format::new().set_bold());
    for Tab { name, headings, rows } in tabs {
        let sheet = book.add_worksheet().set_name(*name)?;
        sheet.set_header(margin(head) + "&R&8&A").set_footer(margin(foot) + "&R&8Page &P of &N");
        sheet.set_landscape().set_paper_size(9).set_print_fit_to_pages(1, 0).set_repeat_rows(0, 0)?;
        sheet.set_margins(0.5, 0.5, 0.9, 0.9, 0.3, 0.3).set_freeze_panes(1, 0)?;
        for (column, heading) in (0..).zip(*headings) {
            let cells = || rows.iter().filter_map(|row| row.get(usize::from(column)));
            let is_text = cells().all(|cell| matches!(cell, Value::Text(_)));
            let format =
                if is_text { bold.clone().set_indent(1) } else { bold.clone().set_align(FormatAlign::Right) };
            let width = cells().map(Value::width).fold(heading.len(), usize::max).min(WIDEST_COLUMN);
            sheet
                .write_with_format(0, column, *heading, &format)?
                .set_column_width(column, width as f64 + 2.0)?;
        }
        for (row, values) in (1..).zip(rows) {
            let lines = values.iter().map(Value::width).max().unwrap_or(0).div_ceil(WIDEST_COLUMN);
            if lines > 1 {
                sheet.set_row_height(row, (15 * lines).min(400) as f64)?;
            }
            (0..).zip(values).try_for_each(|(column, value)| value.write(sheet, row, column))?;
        }
    }
    book.save_to_buffer()
}

impl Value {
    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16) -> Result<(), XlsxError> {
        let day =
            |date: Date| ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8);
        let (number, pattern) = match *self {
            Self::Text(ref text) => {
                let format = Format::new().set_text_wrap().set_align(FormatAlign::Top);
                let text: String = text.chars().take(32_000).collect();
                return sheet.write_string_with_format(row, column, text, &format.set_indent(1)).map(drop);
            }
            Self::Number(number) | Self::Share(number) if !number.is_finite() => return Ok(()),
            Self::Heading(text) => {
                let format = Format::new().set_bold().set_align(FormatAlign::Right);
                return sheet.write_string_with_format(row, column, text, &format).map(drop);
            }
            Self::Count(count) => (count as f64, "#,##0".into()),
            Self::Number(number) => {
                (number, if number != 0.0 && number.abs() < 1e-4 { "0.0E+00" } else { "#,##0.0000" }.into())
            }
            Self::Share(share) => (share, "0.00%".into()),
            Self::Money(sum) => {
                let text = sum.to_string();
                let digits = text.bytes().filter(u8::is_ascii_digit).count() as u32;
                let Some(number) = text.parse().ok().filter(|_| digits <= MOST_DIGITS) else {
                    return sheet.write_string(row, column, text).map(drop);
                };
                (number, format!("#,##{:.*}", sum.places() as usize, 0.0))
            }
            Self::Day(date) => (day(date)?.to_excel(), "yyyy-mm-dd".into()),
            Self::Time(at) => {
                let time = day(at.date())?.and_hms(at.hour() as u16, at.minute() as u8, at.second() as u8)?;
                (time.to_excel(), "yyyy-mm-dd hh:mm:ss".into())
            }
        };
        sheet
            .write_number_with_format(
                row,
                column,
                number,
                &Format::new().set_align(FormatAlign::Top).set_num_format(pattern),
            )
            .map(drop)
    }

    fn width(&self) -> usize {
        match self {
            Self::Text(text) => text.chars().count() * 9 / 8 + 2,
            Self::Money(sum) => sum.to_string().len() * 4 / 3,
            Self::Time(_) => 19,
            _ => 11,
        }
    }
}
