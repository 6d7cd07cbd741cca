//! Feeds a monitor from an export, in a file or as a running service sends it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::Context;
use cutcard::{
    api::{ExportLogRequest, LogPlace, log_place::Place},
    audit::{CheckedExport, Entry, NamedSettings},
    client::Target,
    log::VerifierKey,
};
use jiff::Timestamp;

use super::{
    results::{Signed, Source},
    review::Monitor,
};
use crate::{console, words::printable};

/// Reads the export in the file `export` (`-` is standard input), or else that of the service at `server`.
pub(crate) fn read(
    monitor: &mut Monitor,
    export: Option<&Path>,
    server: Option<&str>,
    target: &Target,
    key: Option<&VerifierKey>,
) -> anyhow::Result<Source> {
    match export {
        Some(path) if path == Path::new("-") => {
            feed(monitor, io::stdin().lock(), key).context("cannot read standard input")
        }
        Some(path) => (File::open(path).map_err(anyhow::Error::from))
            .and_then(|file| feed(monitor, BufReader::with_capacity(1 << 16, file), key))
            .with_context(|| format!("cannot read {}", path.display())),
        None => ask(monitor, server.context("name an export, or a service with --server")?, target, key),
    }
}

fn feed(monitor: &mut Monitor, input: impl BufRead, key: Option<&VerifierKey>) -> anyhow::Result<Source> {
    let mut export = CheckedExport::open(input, key)?;
    if let Some(own) = export.operator() {
        let asked = monitor.scope.operator.get_or_insert_with(|| own.into());
        anyhow::ensure!(
            asked == own,
            "it holds only the events of {}, and --operator is {asked}",
            printable(own)
        );
    }
    let (origin, range) = (export.origin().to_string(), export.range());
    let mut settings = NamedSettings::default();
    let bar = console::progress("reading", range.end - range.start);
    while let Some(entry) = export.entry()? {
        match entry {
            Entry::Ruleset(text) => monitor.ruleset(text),
            Entry::Settings(whole) => settings.learn(*whole),
            Entry::Event(index, mut event) => {
                settings.follow(&mut event);
                monitor.event(&event).with_context(|| format!("event {index}"))?;
                if index.is_multiple_of(256) {
                    bar.set_position(index - range.start);
                }
            }
            Entry::Earlier(mut event) => {
                settings.follow(&mut event);
                monitor.earlier_event(&event)?;
            }
            Entry::Recalled(event) => monitor.recalled_event(event),
            _ => {}
        }
    }
    let (signed, signer) = (export.checkpoint(), export.signer().to_string());
    let (size, root, note) = (signed.size(), signed.root().to_string(), signed.to_string());
    Ok(Source {
        origin,
        checkpoint: Some(Signed { size, root, note, signer, key_given: key.is_some() }),
        own_events_only: export.operator().is_some(),
        faults: export.faults(),
        starts_late: range.start > 0,
        asked_at: None,
    })
}

/// Asks for no more of the log than the period and the rolling days need.
fn ask(
    monitor: &mut Monitor,
    server: &str,
    target: &Target,
    key: Option<&VerifierKey>,
) -> anyhow::Result<Source> {
    let place = |at: Option<Timestamp>| {
        let time =
            |at: Timestamp| prost_types::Timestamp { seconds: at.as_second(), nanos: at.subsec_nanosecond() };
        Some(LogPlace { place: at.map(time).map(Place::Time) })
    };
    let now = Timestamp::now();
    let (calendar, operator) = (&monitor.scope.calendar, monitor.scope.operator.clone().unwrap_or_default());
    let request =
        ExportLogRequest { start: place(calendar.earliest(now)?), end: place(calendar.to), operator };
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
    let source = feed(monitor, BufReader::new(Joined { next, part: Cursor::default() }), key)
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
