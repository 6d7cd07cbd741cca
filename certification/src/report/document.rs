//! Joins a cover and its sections into the files of a report.

use std::path::PathBuf;

use minijinja::context;
use serde_json::json;

use super::{
    folder::Folder,
    html::{Html, data, render},
    spreadsheet::Spreadsheet,
};
use crate::{program, status::Status};

/// The version of a report's JSON and CSV files. Under one version they may gain fields and columns, and lose none.
const VERSION: u32 = 1;

/// What a report is.
pub(crate) struct Cover {
    /// Its files' name, without the extension.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) preface: &'static str,
    /// Labels and texts for the first page.
    pub(super) particulars: Vec<(&'static str, String)>,
    /// What stands above and below every printed page.
    pub(super) margins: [String; 2],
    /// The files that are written beside its own.
    pub(super) other_files: &'static [&'static str],
}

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
    let Cover { name, title, preface, particulars, margins, other_files } = cover;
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
    let files: Vec<String> = [json_name.clone()]
        .into_iter()
        .chain(spreadsheets().map(Spreadsheet::file_name))
        .chain(other_files.iter().map(ToString::to_string))
        .collect();
    // As escapes, a user's words can end neither the string nor the style sheet.
    let escaped =
        |text: &String| Html::trusted(text.chars().map(|c| format!("\\{:06x}", u32::from(c))).collect());
    let page = render(
        include_str!("templates/document.html"),
        context! {
            cover => data(&json),
            preface => *preface,
            particulars => data(particulars),
            margins => Vec::from_iter(margins.iter().map(escaped)),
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
