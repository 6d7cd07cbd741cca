//! Reports that can be sent on: one HTML file that needs nothing else and prints cleanly, with the same
//! figures as JSON and CSV beside it.
//!
//! A report is a cover and a list of [`Section`]s. To add a subject, write a function that makes its
//! section, as `returns` does, and add it to the list in the command.

mod chart;
mod document;
mod folder;
mod html;
pub(crate) mod lab;
pub(crate) mod monitoring;
mod monthly_tabs;
mod published;
pub(crate) mod randomness;
pub(crate) mod returns;
pub(crate) mod sources;
mod spreadsheet;
mod workbook;

use self::{
    document::{Cover, write},
    folder::Listed,
};
pub(crate) use self::{
    document::{Section, status_of},
    folder::Folder,
    html::{Html, data, render},
    spreadsheet::{Cell, Spreadsheet, spreadsheet},
};
