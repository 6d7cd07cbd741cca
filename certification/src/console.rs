//! Results go to standard output and all else to standard error, so a result can always be piped.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Context;
use cutcard::terminal::inert;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// The lines of progress that are showing. One piece of work may wait on another.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Whether a result is for a person or for a program.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Output {
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Output {
    /// Prints `value` as JSON if that was asked for, and otherwise `text`.
    pub(crate) fn print(
        self,
        value: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        if self.json { print_json(value) } else { print(&text()) }
    }
}

/// Writes to standard output. A reader that has left, as `head` does, changes no verdict.
pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes one JSON value to standard output.
pub(crate) fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(&(inert(&serde_json::to_string_pretty(value)?) + "\n"))
}

/// Writes a line to standard error, above any bars. Unlike a bar, it reaches a log file too.
pub(crate) fn note(line: &str) {
    BARS.suspend(|| drop(writeln!(io::stderr(), "{}", inert(line))));
}

/// A bar for work of so many steps. It shows only on a terminal, and clears itself when dropped.
pub(crate) fn progress(label: impl Into<String>, steps: u64) -> ProgressBar {
    show(ProgressBar::new(steps), label.into(), "{msg} {wide_bar} {percent:>3}%, {eta} left")
}

/// The same for work whose length is not known.
pub(crate) fn working(label: impl Into<String>) -> ProgressBar {
    show(ProgressBar::no_length(), label.into(), "{msg} {spinner} {elapsed}")
}

fn show(bar: ProgressBar, label: String, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = BARS.add(bar.with_style(style).with_message(label).with_finish(ProgressFinish::AndClear));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
