//! A sheet for a terminal.

use std::collections::BTreeMap;

use super::{Entry, Sheet};
use crate::{
    console::Output,
    exact::{Basis, Chart},
    players::ShoeUse,
    simulation::{SAFE, Simulated},
    status::{Judgement, Status},
    words::{about, columns, one_in, percent, plain, points, printable, row, thousands},
};

/// A longer fraction would push the table off the screen. The JSON has them all.
const LONGEST_FRACTION: usize = 27;

/// How much of a sheet to print, and for whom.
#[derive(Debug, clap::Args)]
pub(crate) struct View {
    /// Show every paytable line.
    #[arg(long)]
    pub(crate) lines: bool,
    #[command(flatten)]
    output: Output,
}

impl View {
    /// Prints `sheet`, and returns its verdict.
    pub(crate) fn show(&self, sheet: &Sheet) -> anyhow::Result<Status> {
        self.output.print(sheet, || text(sheet, self.lines))?;
        Ok(sheet.verdict.into())
    }
}

/// The sheet as text, with every paytable line if `lines`.
pub(crate) fn text(sheet: &Sheet, lines: bool) -> String {
    let mut parts =
        vec![format!("{} ({})\nruleset {}\n", printable(&sheet.name), sheet.ruleset, sheet.ruleset_hash)];
    if sheet.bets.is_empty() {
        return format!("{}\n{}\n", parts[0], sheet.method);
    }
    parts.push(exact(sheet));
    let remarks = |bet: &Entry| {
        self::remarks(bet).iter().map(|remark| format!("{}: {remark}\n", bet.spot)).collect::<String>()
    };
    parts.push(sheet.bets.iter().map(remarks).collect());
    parts.push(rounding(sheet).iter().map(|sentence| format!("{sentence}.\n")).collect());
    parts.push(counting(sheet));
    parts.extend(sheet.strategy.iter().map(chart));
    parts.extend((0..sheet.bets[0].simulations.len()).map(|run| simulation(sheet, run)));
    parts.extend(sheet.bets.iter().filter(|_| lines).map(paytable));
    parts.push(conclusion(sheet));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn exact(sheet: &Sheet) -> String {
    let mut rows = vec![row![
        "spot",
        "return",
        "fraction",
        "sd (stakes)",
        "hit rate",
        "top prize",
        "its chance",
        "on timeouts"
    ]];
    for bet in &sheet.bets {
        let cells = [
            Some(bet.spot.clone()),
            Some(percent(bet.rtp)),
            (bet.fraction.clone())
                .map(|all| if all.len() > LONGEST_FRACTION { "see --json".into() } else { all }),
            bet.sd.map(|sd| format!("{sd:.4}")),
            bet.hit_rate.map(percent),
            bet.win_cap.clone().or(bet.top_prize.map(|top| format!("{}x", plain(top.returns, 4)))),
            bet.top_prize.and_then(|top| top.chance).map(one_in),
            bet.rtp_on_timeouts.map(percent),
        ];
        rows.push(cells.map(|cell| cell.unwrap_or_else(|| "-".into())).into());
    }
    let has_decisions = sheet.bets.iter().any(|bet| bet.rtp_on_timeouts.is_some());
    let has_odds = sheet.bets.iter().any(has_odds);
    columns(
        &rows,
        if has_decisions {
            "<>>>>>>>"
        } else if has_odds {
            "<>>>>>>"
        } else {
            "<>>"
        },
    )
}

/// Whether more than the return of `bet` was worked out.
fn has_odds(bet: &Entry) -> bool {
    bet.sd.is_some() || bet.top_prize.is_some()
}

fn counting(sheet: &Sheet) -> String {
    let mut rows = vec![row![
        "spot",
        "rounds bet",
        "mean edge",
        "units in 100 rounds",
        "safe if refilled below",
        "shoes"
    ]];
    for (bet, found) in sheet.bets.iter().filter_map(|bet| Some((bet, bet.counting.as_ref()?))) {
        let Some(safe) = found.safe_refill_below else {
            return "No shoe lasts from one round to the next, so there is nothing to count.\n".into();
        };
        rows.push(row![
            bet.spot,
            format!("{} ±{}", percent(found.share), points(found.share_se)),
            format!("{} ±{}", percent(found.edge), points(found.edge_se)),
            format!("{:.4} ±{:.4}", found.units_per_100, found.units_per_100_se),
            safe,
            thousands(found.shoes),
        ]);
    }
    if rows.len() == 1 {
        return String::new();
    }
    format!(
        "A perfect counter, with standard errors, seed {}\n{}Safe is under {SAFE} units in 100 rounds.\n",
        printable(sheet.seed.as_deref().unwrap_or_default()),
        columns(&rows, "<>>>>>")
    )
}

/// What rounding costs: a sentence for the bets that lose nothing at a stake, and one for each other.
pub(crate) fn rounding(sheet: &Sheet) -> Vec<String> {
    let mut free: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    let mut others = Vec::new();
    for (bet, at) in sheet.bets.iter().flat_map(|bet| bet.rounding.iter().map(move |at| (bet, at))) {
        let (spot, stake) = (&bet.spot, format!("At a stake of {} {}", at.stake, at.currency));
        match at.rtp.zip(at.cost) {
            Some((_, cost)) if cost.abs() < 5e-7 => free.entry(stake).or_default().push(spot),
            Some((rtp, cost)) => {
                let (way, rtp, cost) =
                    (if cost > 0.0 { "less" } else { "more" }, percent(rtp), points(cost.abs()));
                others.push(format!("{stake}, with rounding, {spot} returns {rtp}: {cost} points {way}"));
            }
            None => others.push(format!("{stake}, rounding is not worked out for {spot}")),
        }
    }
    let sentence = |(stake, spots): (String, Vec<&str>)| {
        let spots =
            if spots.len() == sheet.bets.len() { String::new() } else { format!(" on {}", spots.join(", ")) };
        format!("{stake}, rounding costs nothing{spots}")
    };
    others.into_iter().chain(free.into_iter().map(sentence)).collect()
}

fn simulation(sheet: &Sheet, run: usize) -> String {
    let first = &sheet.bets[0].simulations[run];
    let shoe = match first.shoe {
        Some(ShoeUse::Running) => ", running shoe",
        Some(ShoeUse::Fresh) => ", fresh shoe",
        None => "",
    };
    let seed = printable(sheet.seed.as_deref().unwrap_or_default());
    let mut rows = vec![row![
        "spot",
        "return",
        "95% band (points)",
        "sd (stakes)",
        "hit rate",
        "lowest line p",
        "verdict"
    ]];
    for bet in &sheet.bets {
        let Simulated { rtp, margin_95, sd, hit_rate, hit_rate_margin_95, lines, verdict, .. } =
            &bet.simulations[run];
        let lowest = lines.iter().filter_map(|line| line.p).min_by(f64::total_cmp);
        rows.push(row![
            bet.spot,
            percent(*rtp),
            format!("±{}", points(*margin_95)),
            format!("{sd:.4}"),
            format!("{} ±{}", percent(*hit_rate), points(*hit_rate_margin_95)),
            lowest.map_or("-".into(), |p| format!("{p:.4}")),
            verdict.words(),
        ]);
    }
    let advice = match first.verdict {
        Judgement::NotJudged => {
            "The exact figures are for a full shoe, so only `--shoe fresh` is judged by them.\n"
        }
        _ => "",
    };
    format!(
        "Simulated: {} rounds{shoe}, seed {seed}\n{}{advice}",
        thousands(first.rounds),
        columns(&rows, "<>>>>><")
    )
}

/// Every fault, after the name of its bet.
pub(crate) fn faults(sheet: &Sheet) -> impl Iterator<Item = String> {
    sheet.bets.iter().flat_map(move |bet| {
        bet.faults.iter().map(move |fault| format!("{} {}: {}", sheet.ruleset, bet.spot, printable(fault)))
    })
}

fn conclusion(sheet: &Sheet) -> String {
    let status = Status::from(sheet.verdict);
    let headline = status.headline();
    match status {
        Status::Fail => faults(sheet).map(|fault| format!("{headline} {fault}\n")).collect(),
        Status::Insufficient => format!("{headline} to judge the simulation: raise --simulate\n"),
        Status::Pass => headline + "\n",
    }
}

/// What the table has no column for.
pub(crate) fn remarks(bet: &Entry) -> Vec<String> {
    let mut remarks = Vec::from_iter(bet.note.clone());
    if bet.stake_grows {
        let (total, mean) = (percent(bet.rtp_per_total_staked), plain(bet.mean_staked, 4));
        let opening = percent(bet.rtp_per_opening_stake);
        remarks.push(
            match bet.basis {
                Basis::OpeningStake => format!("{opening} per opening stake, {total} per total staked"),
                Basis::TotalStaked => format!("{total} per total staked, {opening} per opening stake"),
            } + &format!(" ({mean} opening stakes on average)"),
        );
    }
    remarks.extend(bet.other_returns.iter().map(|aside| format!("{} {}", percent(aside.rtp), aside.when)));
    if bet.win_cap.is_some() {
        remarks.push("the top prize is the win cap, and its chance is for a stake of 1".into());
    }
    if bet.hit_rate.is_none() && has_odds(bet) {
        remarks.push("no exact hit rate is worked out, so only a simulation gives one".into());
    }
    remarks
}

fn paytable(bet: &Entry) -> String {
    let mut rows = vec![row![bet.spot, "returns (stakes)", "chance", ""]];
    for line in &bet.lines {
        rows.push(row![
            line.line,
            plain(line.returns, 4),
            format!("{:.10}", line.chance),
            one_in(line.chance)
        ]);
    }
    if let Some(run) = bet.simulations.first() {
        rows[0].extend(row!["hits", "expected", "p"]);
        for (at, hits) in run.lines.iter().enumerate() {
            if at >= bet.lines.len() {
                rows.push(row![printable(&hits.line), "-", "-", ""]);
            }
            let p = hits.p.map_or("-".into(), |p| format!("{p:.4}"));
            rows[at + 1].extend([thousands(hits.hits), hits.expected.map_or("-".into(), about), p]);
        }
    }
    if rows.len() > 1 { columns(&rows, "<>>>>>>") } else { String::new() }
}

fn chart(chart: &Chart) -> String {
    let rows: Vec<Vec<String>> = [&chart.columns].into_iter().chain(&chart.rows).cloned().collect();
    format!("{}\n{}{}\n", chart.title, columns(&rows, &"<".repeat(chart.columns.len())), chart.note)
}
