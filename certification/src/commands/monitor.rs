//! `monitor`: what the games really returned, against what they should have.

use std::path::PathBuf;

use cutcard::client::Target;
use jiff::{civil::Date, tz::TimeZone};

use crate::{
    console::{self, Output},
    monitor::{self, Calendar, Monitor, Thresholds, parse_month, parse_zone},
    report::{self, Folder},
    status::Status,
};

/// Compare live play's actual return with theory, as for a month's RTP report.
///
/// It reads the service's log, and gives rows by currency, operator, ruleset, spot and table.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cutcard-cert monitor journal.jsonl
  cutcard-cert monitor journal.jsonl --month 2026-11 --tz Asia/Tbilisi --out november
  cutcard-cert monitor --server 127.0.0.1:50051 --from 2026-11-02 --to 2026-11-09")]
pub(crate) struct Args {
    /// A file from `cutcard export`, or `-` for standard input.
    #[arg(required_unless_present = "server")]
    export: Option<PathBuf>,
    /// In its place, the address of a running service.
    #[arg(long, value_name = "ADDR", conflicts_with = "export")]
    server: Option<String>,
    /// The period, as a calendar month such as 2026-11.
    #[arg(long, value_name = "YYYY-MM", conflicts_with_all = ["from", "to"], value_parser = parse_month)]
    month: Option<[Date; 2]>,
    /// The period's first day or moment, such as 2026-11-01 or 2026-11-01T06:00 [default: the first event].
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// The day or moment that the period stops before [default: the end of the log].
    #[arg(long, value_name = "TIME")]
    to: Option<String>,
    /// The time zone of the period and of the rolling 30 days.
    #[arg(long, visible_alias = "time-zone", value_name = "ZONE", default_value = "UTC")]
    #[arg(allow_hyphen_values = true, value_parser = parse_zone)]
    tz: TimeZone,
    /// The most that the chance may be of honest play's raising any alarm in this run.
    #[arg(long, value_name = "CHANCE", default_value_t = 0.01, value_parser = |text: &str| between(text, 1e-12, 0.5))]
    false_alarms: f64,
    /// A row has insufficient data if it could be this many points off and raise no alarm.
    #[arg(long, value_name = "POINTS", default_value_t = 10.0, value_parser = |text: &str| between(text, 0.001, 100.0))]
    resolution: f64,
    /// Also write monitor.html to this folder, with the same figures as JSON and CSV.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let [from, to] =
            self.month.map_or([self.from, self.to], |days| days.map(|day| Some(day.to_string())));
        let mut monitor = Monitor::new(Calendar::new(self.tz, from.as_deref(), to.as_deref())?);
        let folder = self.out.as_deref().map(Folder::prepare).transpose()?;
        let source =
            monitor::read(&mut monitor, self.export.as_deref(), self.server.as_deref(), &self.target)?;
        let thresholds = Thresholds { false_alarms: self.false_alarms, resolution: self.resolution / 100.0 };
        let results = monitor.finish(source, thresholds)?;
        if let Some(folder) = folder {
            let path =
                report::write(&folder, &report::MONITORING, &[report::monitoring::section(&results)?])?;
            console::note(&format!("wrote {}", path.display()));
        }
        self.output.print(&results, || results.text())?;
        Ok(results.verdict.into())
    }
}

fn between(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}
