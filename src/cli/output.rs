//! Standard output. A closed pipe is an error to return, where `println!` would panic.

use std::io::{self, Write};

use cutcard::terminal::inert;
pub(super) use cutcard::terminal::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a line to standard output, and returns early if that fails.
macro_rules! say {
    () => {
        $crate::cli::output::say!("")
    };
    ($($arguments:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), "{}", cutcard::terminal::inert(&format!($($arguments)*)))?
    }};
}
pub(super) use say;

/// Writes `value` as one JSON value.
pub(super) fn json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", inert(&serde_json::to_string_pretty(value)?))
}

/// Writes rows as columns, each as wide as its widest cell. The columns from `first_figure` on hold
/// figures, and are aligned to the right.
pub(super) fn columns<const N: usize>(rows: &[[String; N]], first_figure: usize) -> io::Result<()> {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    for row in rows {
        let cell = |(at, width): (usize, usize)| match &row[at] {
            text if at < first_figure => format!("{text:<width$}"),
            figure => format!("{figure:>width$}"),
        };
        let cells: Vec<String> = widths.into_iter().enumerate().map(cell).collect();
        writeln!(io::stdout(), "{}", printable(cells.join("  ").trim_end()))?;
    }
    Ok(())
}

/// Shows on a terminal's standard error how many events are done, until it is dropped.
pub(super) fn progress() -> impl FnMut(u64, u64) {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} events, {eta} left");
    let style = style.expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |done, all| {
        if bar.length() != Some(all) {
            bar.set_length(all);
        }
        bar.set_position(done);
    }
}
