//! The section that ties a report to the code behind it: checksums of the files that decide draws and payouts.

use minijinja::context;

use super::{Folder, Listed, Section, data, render};
use crate::{program, status::Status};

/// Writes `sources.sha256` into `folder`, and lays out the same list.
pub(crate) fn section(folder: &Folder) -> anyhow::Result<Section> {
    let sources: Vec<Listed> =
        cutcard::sources::checksums().map(|(file, sha256)| Listed::new(file, sha256)).collect();
    folder.put_checksums("sources.sha256", &sources)?;
    let context = context! { sources => data(&sources), version => program::VERSION };
    Ok(Section {
        key: "sources",
        status: Status::Pass,
        summary: render(include_str!("templates/sources-summary.html"), context.clone())?,
        pages: render(include_str!("templates/sources.html"), context)?,
        json: serde_json::to_value(sources)?,
        spreadsheets: Vec::new(),
    })
}
