//! `cutcard export`

use std::path::PathBuf;

use cutcard::{
    api::{self, ExportLogRequest, LogPlace, log_place},
    audit::Export,
};
use jiff::Timestamp;

use super::{
    Verdict,
    fetch::{Place, refused},
    kept, output,
};

/// Fetch the signed log, or a range of it, as the file that `cutcard audit` reads.
///
/// A PLACE is an event's index; a date such as 2026-11-01, which is midnight UTC; a time with its offset,
/// such as 2026-11-01T00:00+04:00; or `cursor:` and a cursor of the settlement feed.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard export --out journal.jsonl\n  \
    cutcard export --from 2026-11-01 --to 2026-12-01 --out november.jsonl\n  \
    cutcard export --data cutcard-data --since november.checkpoint --out december.jsonl")]
pub(super) struct Args {
    /// Where to start [default: the beginning]
    #[arg(long, value_name = "PLACE", value_parser = place)]
    from: Option<log_place::Place>,
    /// Start where this checkpoint ends, so that one audit goes on from the last.
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    since: Option<PathBuf>,
    /// What to stop before [default: the present end]
    #[arg(long, value_name = "PLACE", value_parser = place)]
    to: Option<log_place::Place>,
    /// Only this operator's events, each with its inclusion proof, for `cutcard-cert monitor`. Its own auditor's key will do.
    #[arg(long, value_name = "NAME")]
    operator: Option<String>,
    #[command(flatten)]
    place: Place,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let since = self.since.as_deref().map(kept::checkpoint).transpose()?;
        let from = since.map(|checkpoint| log_place::Place::Index(checkpoint.size())).or(self.from);
        let request = ExportLogRequest {
            start: Some(LogPlace { place: from }),
            end: Some(LogPlace { place: self.to }),
            operator: self.operator.unwrap_or_default(),
        };
        self.place.fetch(
            |store, out| Ok(store.export(&request, out, output::progress())?),
            async |client, out| {
                let mut parts =
                    client.audit().export_log(request.clone()).await.map_err(refused)?.into_inner();
                let (mut progress, mut done, mut events) = (output::progress(), 0, None);
                while let Some(api::ExportLogResponse { lines, .. }) =
                    parts.message().await.map_err(refused)?
                {
                    out.write_all(lines.as_bytes())?;
                    let all = *events.get_or_insert_with(|| events_announced(&lines));
                    done = all.min(done + lines.lines().count() as u64);
                    progress(done, all);
                }
                Ok(())
            },
        )?;
        Ok(Verdict::Holds)
    }
}

/// How many events the export that begins with `lines` will have.
fn events_announced(lines: &str) -> u64 {
    Export::open(lines.as_bytes()).map_or(0, |export| export.range().end - export.range().start)
}

/// A time with its offset, or a date, which is midnight UTC.
pub(super) fn time(text: &str) -> Option<Timestamp> {
    text.parse().or_else(|_| format!("{text}T00:00Z").parse()).ok()
}

fn place(text: &str) -> Result<log_place::Place, &'static str> {
    if let Some(cursor) = text.strip_prefix("cursor:") {
        return Ok(log_place::Place::Cursor(cursor.into()));
    }
    if let Ok(index) = text.parse() {
        return Ok(log_place::Place::Index(index));
    }
    let time = time(text)
        .ok_or("write an index, a date as 2026-11-01, or a time with its offset as 2026-11-01T04:00Z")?;
    Ok(log_place::Place::Time(prost_types::Timestamp {
        seconds: time.as_second(),
        nanos: time.subsec_nanosecond(),
    }))
}
