//! How figures and tables are written for people, the same on a terminal and in a report.

pub(crate) use cutcard::terminal::printable;
use std::fmt::Write;

/// A whole number with its thousands marked: `10,000,000`.
pub(crate) fn thousands(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// An amount of money with its thousands marked: `14,916.00`.
pub(crate) fn money(amount: &str) -> String {
    if let Some(loss) = amount.strip_prefix('-') {
        return format!("-{}", money(loss));
    }
    let mut marked = amount.to_owned();
    for at in (1..amount.bytes().take_while(u8::is_ascii_digit).count().saturating_sub(2)).rev().step_by(3) {
        marked.insert(at, ',');
    }
    marked
}

/// A count with its noun: `1 round`, `2,500 rounds`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// A share as a percentage: `97.2973%`.
pub(crate) fn percent(share: f64) -> String {
    if share.is_finite() { format!("{:.4}%", share * 100.0) } else { "-".into() }
}

/// A difference of shares in percentage points, without its unit: `1.1442`.
pub(crate) fn points(share: f64) -> String {
    format!("{:.4}", share * 100.0)
}

/// A chance as odds, which reads better for a rare line: `1 in 37`.
pub(crate) fn one_in(chance: f64) -> String {
    match 1.0 / chance {
        odds if odds < 100.0 => format!("1 in {}", plain(odds, 2)),
        odds if odds < 1e10 => format!("1 in {}", thousands(odds.round() as u64)),
        odds if odds.is_finite() => format!("1 in {odds:.2e}"),
        _ => "never".into(),
    }
}

/// An expected count: to a tenth while that matters, and whole beyond.
pub(crate) fn about(count: f64) -> String {
    if count < 999.95 { format!("{count:.1}") } else { thousands(count.round() as u64) }
}

/// A p-value to six places, as NIST's suite prints them, or an exponent where they would hide the digits.
pub(crate) fn p_value(p: f64) -> String {
    match p {
        1e-4.. => format!("{p:.6}"),
        1e-300.. => format!("{p:.2e}"),
        _ => "<1e-300".to_owned(),
    }
}

/// A statistic to four places, unless it is a count.
pub(crate) fn statistic(value: f64) -> String {
    match value.abs() {
        size if size.fract() == 0.0 && size < 1e12 => format!("{value:.0}"),
        1e-3..1e9 => format!("{value:.4}"),
        _ => format!("{value:.3e}"),
    }
}

/// A number to at most `places`, without trailing zeros.
pub(crate) fn plain(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// Rows as aligned columns. `align` has a character for each column: `<` for text and `>` for figures.
pub(crate) fn columns(rows: &[Vec<String>], align: &str) -> String {
    let width = |at: usize| rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..align.len()).map(|at| width(at).unwrap_or(0).min(200)).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for ((cell, &width), side) in row.iter().zip(&widths).zip(align.chars()) {
            let _ =
                if side == '<' { write!(line, "{cell:<width$}  ") } else { write!(line, "{cell:>width$}  ") };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// A row of [`columns`], from anything that displays.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

/// Text for a cell of a CSV file. A spreadsheet would run one such as `=1+1`, so what starts like a formula gets the
/// apostrophe that marks it as text.
pub(crate) fn inert(text: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part.trim_start().trim_start_matches('"').starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    // Where lists are separated by semicolons, a spreadsheet starts a new cell at each.
    printable(text).split(';').map(defused).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::money;

    #[test]
    fn only_the_whole_part_of_an_amount_is_marked() {
        for marked in ["0.00", "999", "1,000", "14,916.00", "123,456,789.12345678"] {
            assert_eq!(money(&marked.replace(',', "")), marked);
        }
    }
}
