//! `cutcard audit`

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Context;
use cutcard::audit::{AbandonedBet, Moved, Report, Studios, Totals, VoidMoney};

use super::{
    Verdict,
    fetch::write_whole,
    kept,
    output::{self, printable, say},
};

/// How many rows of a list are printed as text. JSON has them all.
const MOST_ROWS: usize = 20;

/// Check an export offline: its signature, its tree, and every round's draws, decisions and money.
///
/// The exit status is 0 if the log holds and 1 if it does not. It is 2 if the log holds something that this build
/// does not know, and 3 if a given checkpoint or receipt lies outside the export, or the given witnesses
/// do not vouch for all of it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard audit journal.jsonl --key public.key\n  \
    cutcard audit december.jsonl --key public.key --checkpoint november.checkpoint --keep december.checkpoint")]
pub(super) struct Args {
    /// A file from `cutcard export`, a `.segment` of an archive, or `-` for standard input.
    export: PathBuf,
    #[command(flatten)]
    kept: kept::Flags,
    /// If the log holds, write its checkpoint and its open tables here, for the next audit.
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let kept = self.kept.read()?;
        let export = kept::export(&self.export)?;
        let scratch = tempfile::tempfile()
            .context("cannot make a scratch file: set TMPDIR to a folder that you can write")?;
        let (mut progress, all) = (output::progress(), export.range().end - export.range().start);
        let report = export.audit(&kept, scratch, move |done| progress(done, all));
        let report = report.with_context(|| format!("cannot audit {}", self.export.display()))?;

        let (verdict, name) = match (report.offences, report.unchecked.len()) {
            (0, 0) => (Verdict::Holds, "pass"),
            (0, _) => (Verdict::Unknown, "insufficient"),
            _ => (Verdict::Fails, "fail"),
        };
        if self.json {
            let mut json = serde_json::to_value(&report)?;
            json["verdict"] = name.into();
            output::json(&json)?;
        } else {
            show(&report)?;
            conclude(&report)?;
        }
        if let (Some(path), Verdict::Holds) = (&self.keep, &verdict) {
            write_whole(path, |out| Ok(out.write_all(report.to_keep().as_bytes())?))?;
        }
        Ok(verdict)
    }
}

fn show(report: &Report) -> anyhow::Result<()> {
    say!("Log     {}: {} events from index {}", report.origin, report.to - report.from, report.from);
    say!("Signer  {}", printable(&report.signer));
    for change in &report.key_changes {
        let leak = change.leaked_from.map(|event| format!(", marked as LEAKED from event {event} on"));
        say!("Before  {}{}", printable(&change.old), leak.unwrap_or_default());
    }
    if let Some(vouched) = &report.vouched {
        say!("Seen    {}", printable(&vouched.to_string()));
    }
    say!(
        "Rounds  {} replayed, of which {} void; {} open",
        report.rounds,
        report.void_rounds,
        report.open_rounds.len()
    );

    let versions =
        report.rules_versions.iter().map(|(version, rounds)| format!("{rounds} under version {version}"));
    if report.rounds > 0 {
        say!("Rules   {}", versions.collect::<Vec<_>>().join(", "));
    }
    list_totals("Totals", &report.totals)?;
    list_totals("Of that, in open rounds and not yet verified", &report.unverified_totals)?;

    let rulesets = report.rulesets.iter().map(|used| {
        [
            used.id.as_str(),
            &used.hash[..16],
            if used.built_in { "built in" } else { "custom" },
            &used.rounds.to_string(),
        ]
        .map(String::from)
    });
    list("Rulesets", ["id", "hash begins", "text", "rounds"], 3, rulesets, usize::MAX)?;

    list_refunds(report)?;
    list_studios(&report.studios)?;

    let open = report.open_rounds.iter().flat_map(|open| {
        open.stakes.iter().map(|(currency, stakes)| {
            [&open.table, &open.round.to_string(), &open.since, currency, stakes].map(String::clone)
        })
    });
    list(
        "Open rounds with stakes",
        ["table", "round", "since", "currency", "unsettled"],
        4,
        open,
        MOST_ROWS,
    )?;

    list_abandoned(&report.abandoned_bets, MOST_ROWS)?;

    let refusals = report.refusals.iter().map(|(reason, count)| [reason.clone(), count.to_string()]);
    list("Refused calls", ["reason", "calls"], 1, refusals, MOST_ROWS)
}

fn list_totals(title: &str, totals: &[Totals]) -> anyhow::Result<()> {
    let rows = totals.iter().map(|row| {
        let settlements = &row.settlements.to_string();
        [&row.operator, &row.currency, settlements, &row.staked, &row.returned, &row.refunded, &row.open]
            .map(String::clone)
    });
    let heads = ["operator", "currency", "settlements", "staked", "returned", "refunded", "open"];
    list(title, heads, 2, rows, usize::MAX)
}

fn list_refunds(report: &Report) -> anyhow::Result<()> {
    let figures = |money: &VoidMoney| {
        let known = |amount: &Option<String>| amount.clone().unwrap_or("unknown".into());
        [
            money.currency.clone(),
            money.refunded.clone(),
            known(&money.would_have_returned),
            known(&money.could_have_returned),
        ]
    };
    let voids = report.voids.iter().flat_map(|void| {
        let (round, when) = (void.round.to_string(), if void.after_draw { "after" } else { "before" });
        let asker = void.asked_by.as_ref().map_or("a deadline".into(), ToString::to_string);
        void.money.iter().map(figures).map(move |[currency, refunded, would, could]| {
            [&void.table, &round, when, &asker, &void.reason, &currency, &refunded, &would, &could]
                .map(String::from)
        })
    });
    let heads = [
        "table",
        "round",
        "draw",
        "asked by",
        "reason",
        "currency",
        "refunded",
        "would have returned",
        "could have",
    ];
    list("Voids with bets", heads, 6, voids, MOST_ROWS)?;

    let kinds = [
        ("voids", &report.void_totals),
        ("cancellations", &report.cancellation_totals),
        ("either, without a result", &report.refunds_without_result),
    ];
    let rows = kinds.into_iter().flat_map(|(kind, rows)| {
        rows.iter()
            .map(figures)
            .map(move |[currency, refunded, would, could]| [kind.into(), currency, refunded, would, could])
    });
    list("Refunds", ["by", "currency", "refunded", "would have returned", "could have"], 2, rows, usize::MAX)
}

fn list_studios(studios: &Studios) -> anyhow::Result<()> {
    let money = |moved: &BTreeMap<String, Moved>| {
        let each = moved
            .iter()
            .map(|(currency, moved)| format!("+{} -{} {currency}", moved.to_players, moved.from_players));
        each.collect::<Vec<_>>().join(", ")
    };
    let callers = studios.draws_by.iter().map(|(caller, draws)| [caller.clone(), draws.to_string()]);
    list("Draws that are attested, and not proved", ["reported by", "draws"], 1, callers, MOST_ROWS)?;

    let retractions = studios.retractions.iter().map(|taken| {
        [
            taken.table.clone(),
            taken.round.to_string(),
            taken.asked_by.to_string(),
            taken.reason.clone(),
            taken.draws.join(" "),
            money(&taken.moved),
        ]
    });
    list(
        "Retractions",
        ["table", "round", "asked by", "reason", "draws", "for the players"],
        5,
        retractions,
        MOST_ROWS,
    )?;

    let corrections = studios.corrections.iter().map(|asked| {
        let admins: Vec<String> =
            asked.first_asked_by.iter().chain([&asked.asked_by]).map(ToString::to_string).collect();
        let draws = if asked.draws.is_empty() { "called off".into() } else { asked.draws.join(" ") };
        let effect = if asked.in_force { money(&asked.moved) } else { "only asked".into() };
        [
            asked.table.clone(),
            asked.round.to_string(),
            admins.join(", "),
            asked.reason.clone(),
            asked.before.join(" "),
            draws,
            effect,
        ]
    });
    list(
        "Corrections",
        ["table", "round", "asked by", "reason", "was", "becomes", "for the players"],
        6,
        corrections,
        MOST_ROWS,
    )?;

    let sums = studios.adjusted.iter().flat_map(|(operator, sums)| {
        sums.iter().map(move |(currency, sum)| [operator, currency, sum].map(String::clone))
    });
    list("Adjustments, which the totals leave out", ["operator", "currency", "sum"], 2, sums, usize::MAX)
}

/// Prints the first `most` of the bets that a restore left open.
pub(super) fn list_abandoned(bets: &[AbandonedBet], most: usize) -> anyhow::Result<()> {
    let rows = bets.iter().map(
        |AbandonedBet { operator, player, bet, table, round, spot, currency, staked, .. }| {
            [operator, player, bet, table, &round.to_string(), spot, currency, staked].map(String::clone)
        },
    );
    let heads = ["operator", "player", "bet", "table", "round", "spot", "currency", "staked"];
    list("Bets that a restore left unsettled", heads, 7, rows, most)
}

/// Prints the first `most` of `rows` under a title, if there are any.
fn list<const N: usize>(
    title: &str,
    heads: [&str; N],
    first_figure: usize,
    mut rows: impl Iterator<Item = [String; N]>,
    most: usize,
) -> anyhow::Result<()> {
    let mut shown = vec![heads.map(String::from)];
    shown.extend(rows.by_ref().take(most).map(|row| row.map(|cell| printable(&cell))));
    if shown.len() > 1 {
        say!("\n{title}");
        output::columns(&shown, first_figure)?;
    }
    if rows.next().is_some() {
        say!("and {} more, which --json lists", 1 + rows.count());
    }
    Ok(())
}

fn conclude(report: &Report) -> anyhow::Result<()> {
    say!();
    for finding in report.findings.iter().take(MOST_ROWS) {
        say!("FAIL  {}", printable(&finding.to_string()));
    }
    for unchecked in &report.unchecked {
        say!("Not checked: {}.", printable(unchecked));
    }
    for warning in &report.warnings {
        say!("Warning: {}.", printable(warning));
    }
    match (report.offences, report.unchecked.len()) {
        (0, 0) => say!("The log holds."),
        (0, _) => say!("The log holds as far as it could be checked."),
        (1, _) => say!("The log FAILS, with 1 finding."),
        (offences, _) => say!("The log FAILS, with {offences} findings."),
    }
    Ok(())
}
