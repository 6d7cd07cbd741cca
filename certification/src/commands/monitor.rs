//! `monitor`: what the games really returned, against what they should have.

use std::path::PathBuf;

use anyhow::Context;
use cutcard::{client::Target, files};
use jiff::{civil::Date, tz::TimeZone};

use crate::{
    console::{self, Output},
    monitor::{
        self, Calendar, Monitor, Scope, Thresholds,
        books::{LargeWin, Marked},
        parse_month, parse_zone,
    },
    report::{self, Folder},
    status::Status,
};

/// Do the month's compliance job: returns against theory, tests of what was dealt and refunded, and the reports.
///
/// It reads the service's log, and gives returns by currency, operator, ruleset, spot and table.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cutcard-cert monitor journal.jsonl
  cutcard-cert monitor journal.jsonl --month 2026-11 --tz Asia/Tbilisi --key public.key --out nov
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
    /// Pass only if the rulesets that had enough play hold at least this share of the turnover.
    #[arg(long, value_name = "PERCENT", default_value_t = 80.0, value_parser = |text: &str| between(text.trim_end_matches('%'), 0.0, 100.0))]
    min_judged: f64,
    /// Fail a ruleset if surely more than this share of its rounds with bets is void.
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = |text: &str| between(text.trim_end_matches('%'), 0.001, 100.0))]
    max_voids: f64,
    /// The house's public key, or a file that holds it. Without it, anyone could have signed the export.
    #[arg(long, value_name = "KEY")]
    key: Option<String>,
    /// Fail play under a ruleset or a program that this `approved.json` does not list.
    #[arg(long, value_name = "FILE")]
    approved: Option<PathBuf>,
    /// Report on this operator alone. With --server, its own auditor's key will do.
    #[arg(long, value_name = "NAME")]
    operator: Option<String>,
    #[command(flatten)]
    marked: Marked,
    /// List each win that returns at least this much, in any currency or as JPY=1500000; may be repeated [default: 10000].
    #[arg(long, value_name = "AMOUNT")]
    large_win: Vec<LargeWin>,
    /// The licensee's name, for every page [default: the deployment's name].
    #[arg(long, value_name = "NAME")]
    licensee: Option<String>,
    /// Also write monitor.html, monitor.xlsx and bets.csv to this folder, with the same figures as JSON and CSV.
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
        let key = self.key.as_deref().map(read_key).transpose()?;
        let mut monitor = Monitor::new(Scope {
            calendar: Calendar::new(self.tz, from.as_deref(), to.as_deref())?,
            thresholds: Thresholds {
                false_alarms: self.false_alarms,
                resolution: self.resolution / 100.0,
                min_judged: self.min_judged / 100.0,
                max_voids: self.max_voids / 100.0,
            },
            operator: self.operator,
            marked: self.marked,
            large_wins: ["10000".parse().expect("it is an amount")]
                .into_iter()
                .chain(self.large_win)
                .collect(),
            approved: self.approved.as_deref().map(files::read_approved).transpose()?,
        });
        let folder = self.out.as_deref().map(Folder::prepare).transpose()?;
        let bets = folder.as_ref().map(Folder::scratch).transpose()?;
        bets.iter().try_for_each(|bets| monitor.write_bets_to(bets.try_clone()?))?;
        let (export, server) = (self.export.as_deref(), self.server.as_deref());
        let source = monitor::read(&mut monitor, export, server, &self.target, key.as_ref())?;
        let results = monitor.finish(source)?;
        if let Some((folder, bets)) = folder.zip(bets) {
            let path = report::monitoring::write(&folder, &results, self.licensee.as_deref(), bets)?;
            console::note(&format!("wrote {}", path.display()));
        }
        self.output.print(&results, || monitor::text::for_terminal(&results))?;
        Ok(results.verdict.into())
    }
}

fn read_key(given: &str) -> anyhow::Result<cutcard::log::VerifierKey> {
    given.trim().parse().or_else(|_| {
        let text =
            files::read_lines(given.as_ref(), 1 << 16).context("--key is neither a key nor a file of one")?;
        text.trim().parse().with_context(|| format!("cannot use {given}"))
    })
}

fn between(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}
