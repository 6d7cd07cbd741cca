//! `cutcard archive`

use cutcard::service;
use jiff::Timestamp;

use super::{
    Verdict,
    export::time,
    output::{self, say},
    store::Store,
};

/// Move the log's past to a folder or to S3, and free its space in the store, while the service runs or not.
///
/// Nothing leaves the store until its copy has been read back and checked. Reads of the past then go to the archive, so
/// every node must be able to reach it. S3's address and credentials come from AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY,
/// AWS_REGION and AWS_ENDPOINT.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard archive --data /var/lib/cutcard --to file:///mnt/archive --before 2026-11-01\n  \
    cutcard archive --config cutcard.toml --to s3://casino-records/cutcard --before 2026-11-01")]
pub(super) struct Args {
    /// Where the archive is: file:///FOLDER or s3://BUCKET/PREFIX.
    #[arg(long, value_name = "URL")]
    to: String,
    /// Move what happened before this: a date such as 2026-11-01, which is midnight UTC, or a time with its offset.
    #[arg(long, value_name = "DATE", value_parser = date)]
    before: Timestamp,
    #[command(flatten)]
    store: Store,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let done = service::archive(
            &self.store.config()?,
            &self.to,
            self.before.as_millisecond(),
            output::progress(),
        )?;
        if self.json {
            output::json(&done)?;
            return Ok(Verdict::Holds);
        }
        for segment in &done.segments {
            say!("Wrote {segment}");
        }
        say!(
            "The archive holds the log's first {} events. This run added {} bytes.",
            done.events,
            done.bytes
        );
        Ok(Verdict::Holds)
    }
}

fn date(text: &str) -> Result<Timestamp, &'static str> {
    time(text).ok_or("write a date as 2026-11-01, or a time with its offset as 2026-11-01T04:00Z")
}
