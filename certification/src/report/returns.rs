//! The section on return to player: a summary, the method, and a PAR sheet for each ruleset.

use cutcard::games::Ruleset;
use minijinja::{Value, context};

use super::{
    Section, Spreadsheet,
    chart::{self, Band},
    data,
    published::published,
    render, spreadsheet,
};
use crate::{
    sheet::{Entry, RISK, Sheet},
    simulation::{SAFE, Simulated},
    status::Status,
};

/// Lays out `sheets`, each with the ruleset that it is of.
pub(crate) fn section(sheets: &[(Ruleset, Sheet)]) -> anyhow::Result<Section> {
    let status = Status::of_all(sheets.iter().map(|(_, sheet)| sheet.verdict));
    let (with_bets, without): (Vec<_>, Vec<_>) = sheets.iter().partition(|(_, sheet)| !sheet.bets.is_empty());
    let context = context! {
        sheets => with_bets.iter().map(|(ruleset, sheet)| page(ruleset, sheet)).collect::<Result<Vec<_>, _>>()?,
        without_bets => without.iter().map(|(ruleset, _)| ruleset.id().to_owned()).collect::<Vec<_>>(),
        risk => RISK,
        safe => SAFE,
    };

    let mut json = serde_json::to_value(sheets.iter().map(|(_, sheet)| sheet).collect::<Vec<_>>())?;
    for (at, (ruleset, sheet)) in sheets.iter().enumerate() {
        json[at]["ruleset_text"] = ruleset.text().into();
        for (number, bet) in sheet.bets.iter().enumerate() {
            json[at]["bets"][number]["published"] = published(&sheet.ruleset_hash, &bet.spot).into();
        }
    }
    let bets: Vec<(&Sheet, &Entry)> =
        sheets.iter().flat_map(|(_, sheet)| sheet.bets.iter().map(move |bet| (sheet, bet))).collect();
    Ok(Section {
        key: "returns",
        status,
        summary: render(include_str!("templates/returns-summary.html"), context.clone())?,
        pages: render(include_str!("templates/returns.html"), context)?,
        json,
        spreadsheets: vec![returns(&bets), lines(&bets), simulations(&bets)],
    })
}

fn page(ruleset: &Ruleset, sheet: &Sheet) -> anyhow::Result<Value> {
    let bet = |bet: &Entry| {
        let trace = |run: &Simulated| run.trace.iter().map(|point| (point.bets, point.rtp)).collect();
        let traces: Vec<_> = bet.simulations.iter().map(trace).collect();
        let band = |run: &Simulated| {
            let margin = |count: u64| run.margin_95 * (run.bets as f64 / count as f64).sqrt();
            run.trace
                .iter()
                .map(|point| Band { count: point.bets, theory: bet.rtp, margin: margin(point.bets) })
                .collect()
        };
        let band: Vec<Band> = bet.simulations.first().map(band).unwrap_or_default();
        anyhow::Ok(context! {
            chart => chart::convergence(&band, &traces)?,
            published => published(&sheet.ruleset_hash, &bet.spot),
            remarks => crate::sheet::remarks(bet),
            ..data(bet)
        })
    };
    let bets = sheet.bets.iter().map(bet).collect::<Result<Vec<_>, _>>()?;
    Ok(
        context! { text => ruleset.text(), bets => bets, rounding => crate::sheet::rounding(sheet), ..data(sheet) },
    )
}

/// A fraction is two columns, since a spreadsheet reads `7/8` as a date.
fn returns(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    fn fraction(bet: &Entry) -> (Option<&str>, Option<&str>) {
        bet.fraction.as_ref().and_then(|it| it.split_once('/')).unzip()
    }
    spreadsheet!("returns", for (sheet, bet) in bets, {
        "ruleset": sheet.ruleset,
        "name": sheet.name,
        "spot": bet.spot,
        "rtp": bet.rtp,
        "numerator": fraction(bet).0,
        "denominator": fraction(bet).1,
        "basis": bet.basis,
        "rtp_per_opening_stake": bet.rtp_per_opening_stake,
        "rtp_per_total_staked": bet.rtp_per_total_staked,
        "sd": bet.sd,
        "hit_rate": bet.hit_rate,
        "top_prize": bet.top_prize.map(|top| top.returns),
        "published": published(&sheet.ruleset_hash, &bet.spot),
        "note": bet.note,
        "verdict": if bet.faults.is_empty() { Status::Pass } else { Status::Fail },
        "ruleset_hash": sheet.ruleset_hash,
        "top_prize_chance": bet.top_prize.and_then(|top| top.chance),
        "win_cap": bet.win_cap,
        "rtp_on_timeouts": bet.rtp_on_timeouts,
        "counter_share": bet.counting.as_ref().map(|found| found.share),
        "counter_edge": bet.counting.as_ref().map(|found| found.edge),
        "counter_units_per_100": bet.counting.as_ref().map(|found| found.units_per_100),
        "safe_refill_below": bet.counting.as_ref().and_then(|found| found.safe_refill_below),
    })
}

fn lines(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    let lines = bets.iter().flat_map(|&(sheet, bet)| {
        let hits = move |at: usize| bet.simulations.first().map(|run| &run.lines[at]);
        bet.lines.iter().enumerate().map(move |(at, line)| (sheet, bet, line, hits(at)))
    });
    spreadsheet!("lines", for (sheet, bet, line, run) in lines, {
        "ruleset": sheet.ruleset,
        "spot": bet.spot,
        "line": line.line,
        "returns": line.returns,
        "chance": line.chance,
        "hits": run.map(|it| it.hits),
        "expected_hits": run.map(|it| it.expected),
        "p": run.map(|it| it.p),
    })
}

fn simulations(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    let runs = bets.iter().flat_map(|&(sheet, bet)| bet.simulations.iter().map(move |run| (sheet, bet, run)));
    spreadsheet!("simulations", for (sheet, bet, run) in runs, {
        "ruleset": sheet.ruleset,
        "spot": bet.spot,
        "shoe": run.shoe,
        "bets": run.bets,
        "exact_rtp": bet.rtp,
        "rtp": run.rtp,
        "margin_95": run.margin_95,
        "lower_limit": run.lower_limit,
        "upper_limit": run.upper_limit,
        "sd": run.sd,
        "hit_rate": run.hit_rate,
        "verdict": run.verdict,
        "seed": sheet.seed,
    })
}
