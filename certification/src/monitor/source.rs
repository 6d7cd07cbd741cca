//! Feeds a monitor from an export, in a file or as a running service sends it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::Context;
use cutcard::{
    api::{ExportLogRequest, LogPlace, log_place::Place},
    audit::{Entry, Export},
    client::Target,
};
use jiff::Timestamp;

use super::Monitor;
use crate::{console, words::printable};

/// Where a monitor's events came from.
#[derive(Default)]
pub(crate) struct Source {
    /// The deployment's name.
    pub(super) origin: String,
    /// Whether events that matter may have come before the first.
    pub(super) starts_late: bool,
    /// When a running service was asked. Nothing is missing up to then.
    pub(super) asked_at: Option<Timestamp>,
}

/// Reads the export in the file `export` (`-` is standard input), or else that of the service at `server`.
pub(crate) fn read(
    monitor: &mut Monitor,
    export: Option<&Path>,
    server: Option<&str>,
    target: &Target,
) -> anyhow::Result<Source> {
    match export {
        Some(path) if path == Path::new("-") => {
            feed(monitor, io::stdin().lock()).context("cannot read standard input")
        }
        Some(path) => (File::open(path).map_err(anyhow::Error::from))
            .and_then(|file| feed(monitor, BufReader::with_capacity(1 << 16, file)))
            .with_context(|| format!("cannot read {}", path.display())),
        None => ask(monitor, server.context("name an export, or a service with --server")?, target),
    }
}

fn feed(monitor: &mut Monitor, input: impl BufRead) -> anyhow::Result<Source> {
    let export = Export::open(input)?;
    let (origin, range) = (export.origin().to_string(), export.range());
    let bar = console::progress("reading", range.end - range.start);
    for entry in export {
        match entry? {
            Entry::Ruleset(text) => monitor.ruleset(text),
            Entry::Event(index, event) => {
                monitor.event(event).with_context(|| format!("event {index}"))?;
                if index.is_multiple_of(256) {
                    bar.set_position(index - range.start);
                }
            }
            Entry::Earlier(event) => monitor.earlier_event(&event)?,
            _ => {}
        }
    }
    Ok(Source { origin, starts_late: range.start > 0, asked_at: None })
}

/// Asks for no more of the log than the period and the rolling days need.
fn ask(monitor: &mut Monitor, server: &str, target: &Target) -> anyhow::Result<Source> {
    let place = |at: Option<Timestamp>| {
        let time =
            |at: Timestamp| prost_types::Timestamp { seconds: at.as_second(), nanos: at.subsec_nanosecond() };
        Some(LogPlace { place: at.map(time).map(Place::Time) })
    };
    let now = Timestamp::now();
    let request =
        ExportLogRequest { start: place(monitor.calendar.earliest(now)?), end: place(monitor.calendar.to) };
    let refused = |why: &str| io::Error::other(format!("the service answered: {}", printable(why)));

    // A worker keeps the connection alive while a slow analysis holds up the reading.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let client = runtime.block_on(target.connect(server))?;
    let answer = runtime.block_on(client.audit().export_log(request));
    let mut parts = answer.map_err(|status| refused(status.message()))?.into_inner();
    let next = || {
        let part = runtime.block_on(parts.message()).map_err(|status| refused(status.message()))?;
        Ok(part.map(|part| part.lines))
    };
    let source = feed(monitor, BufReader::new(Joined { next, part: Cursor::default() }))
        .with_context(|| format!("cannot read the log of {server}"))?;
    Ok(Source { starts_late: false, asked_at: Some(now), ..source })
}

/// The parts that `next` yields, as one stream of bytes.
struct Joined<F> {
    next: F,
    part: Cursor<String>,
}

impl<F: FnMut() -> io::Result<Option<String>>> Read for Joined<F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while self.part.fill_buf()?.is_empty() {
            let Some(part) = (self.next)()? else { break };
            self.part = Cursor::new(part);
        }
        self.part.read(into)
    }
}
