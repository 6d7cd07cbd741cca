//! Reports that can be sent on: one HTML file that needs nothing else and prints cleanly, with the same
//! figures as JSON and CSV beside it.
//!
//! A report is a cover and a list of [`Section`]s. To add a subject, write a function that makes its
//! section, as `returns` does, and add it to the list in the command.

mod chart;
mod folder;
mod html;
pub(crate) mod monitoring;
mod published;
pub(crate) mod randomness;
pub(crate) mod returns;
pub(crate) mod sources;
mod spreadsheet;

use std::path::PathBuf;

use minijinja::context;
use serde_json::json;

use self::folder::Listed;
pub(crate) use self::{
    folder::Folder,
    html::{Html, data, render},
    spreadsheet::{Cell, Spreadsheet, spreadsheet},
};
use crate::{program, status::Status};

/// The version of a report's JSON and CSV files. Under one version they may gain fields and columns, and lose none.
const VERSION: u32 = 1;

/// What a report is.
pub(crate) struct Cover {
    /// Its files' name, without the extension.
    name: &'static str,
    title: &'static str,
    preface: &'static str,
}

/// The package for a test lab.
pub(crate) const CERTIFICATION: Cover = Cover {
    name: "report",
    title: "Certification report",
    preface: "This report is evidence for a certification, and not one: only a test lab can certify.",
};

/// The report on live play.
pub(crate) const MONITORING: Cover = Cover {
    name: "monitor",
    title: "Return monitoring",
    preface: "This report takes the service's log as it is. It is no audit of that log.",
};

/// One subject of a report.
pub(crate) struct Section {
    /// Its key in the JSON.
    pub(crate) key: &'static str,
    pub(crate) status: Status,
    /// Its share of the first page.
    pub(crate) summary: Html,
    /// Its own pages. Each `<section class="sheet">` starts a new one.
    pub(crate) pages: Html,
    pub(crate) json: serde_json::Value,
    pub(crate) spreadsheets: Vec<Spreadsheet>,
}

/// Writes the HTML, the JSON and the sections' spreadsheets, and returns the HTML file's path.
pub(crate) fn write(folder: &Folder, cover: &Cover, sections: &[Section]) -> anyhow::Result<PathBuf> {
    let Cover { name, title, preface } = *cover;
    let (html_name, json_name) = (format!("{name}.html"), format!("{name}.json"));
    let mut json = json!({
        "version": VERSION,
        "title": title,
        "verdict": status_of(sections),
        "written": format!("{:.0}", jiff::Timestamp::now()),
        "program_version": program::VERSION,
        "program_hash": program::hash()?.to_string(),
    });
    let spreadsheets = || sections.iter().flat_map(|section| &section.spreadsheets);
    let files: Vec<String> =
        [json_name.clone()].into_iter().chain(spreadsheets().map(Spreadsheet::file_name)).collect();
    let page = render(
        include_str!("templates/document.html"),
        context! {
            cover => data(&json),
            preface => preface,
            files => files,
            style => Html::trusted(include_str!("templates/style.css").into()),
            summaries => sections.iter().map(|section| section.summary.clone()).collect::<Vec<_>>(),
            pages => sections.iter().map(|section| section.pages.clone()).collect::<Vec<_>>(),
        },
    )?;
    for section in sections {
        json[section.key] = section.json.clone();
    }
    for spreadsheet in spreadsheets() {
        folder.put(&spreadsheet.file_name(), &spreadsheet.to_csv()?)?;
    }
    folder.put(&json_name, format!("{json:#}\n").as_bytes())?;
    folder.put(&html_name, page.as_str().as_bytes())?;
    Ok(folder.path(&html_name))
}

/// The verdict on a whole report.
pub(crate) fn status_of(sections: &[Section]) -> Status {
    Status::of_all(sections.iter().map(|section| section.status))
}
