//! What only the order of the whole log shows: rules that go back to an older version, and events that are dated back.

use crate::{
    api::Event,
    audit::format::report::{Offence, Report},
    table::Time,
};

/// An event is stamped a moment before it gets its index, so its time may honestly be this far out of order.
pub(super) const GRACE_MILLIS: u32 = 60_000;

#[derive(Default)]
pub(super) struct Chronology {
    /// The latest version of the table's rules so far.
    version: u32,
    /// The latest time so far, and the index of its event.
    latest: Option<(Time, u64)>,
    backdated: u64,
    /// By how many milliseconds the worst of them is early, and what to say of it.
    worst: (i64, String),
}

impl Chronology {
    /// Notes event `index`. Those from before the export come table by table, and so only set the marks.
    pub(super) fn add(&mut self, index: u64, event: &Event, report: &mut Report) {
        let (at, is_in_order) = (Time(event.at_millis), index >= report.from);
        if let Some(version) = event.opened().map(|opened| opened.rules_version.max(1)) {
            if is_in_order && version < self.version {
                let detail = format!(
                    "it opens under version {version} of the table's rules, after version {}",
                    self.version
                );
                report.find(Offence::OlderRules.in_round(&event.table, event.round, detail));
            }
            self.version = self.version.max(version);
        }
        match self.latest {
            Some((latest, before)) if is_in_order && at + GRACE_MILLIS < latest => {
                self.backdated += 1;
                let early = latest.0.saturating_sub(at.0);
                if early > self.worst.0 {
                    let table = if event.table.is_empty() {
                        String::new()
                    } else {
                        format!(", of table {},", event.table)
                    };
                    self.worst =
                        (early, format!("event {index}{table} is dated {at}, and event {before} {latest}"));
                }
            }
            latest => self.latest = latest.max(Some((at, index))),
        }
    }

    pub(super) fn finish(self, report: &mut Report) {
        if self.backdated > 0 {
            report.warnings.push(format!(
                "{} of the events are dated over a minute before one that they follow, so reports by date may be \
                 wrong: {}",
                self.backdated, self.worst.1
            ));
        }
    }
}
