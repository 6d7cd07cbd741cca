//! The section on return to player: a summary, the method, and a PAR sheet for each ruleset.

use cutcard::games::Ruleset;
use minijinja::{Value, context};

use super::{
    Section, Spreadsheet, cells,
    chart::{self, Band},
    data,
    published::published,
    render,
};
use crate::{
    sheet::{Entry, RISK, Sheet},
    simulation::{Finding, Simulated},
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
        let traces: Vec<_> = bet.simulations.iter().map(|run| run.trace.as_slice()).collect();
        let band = |run: &Simulated| {
            let margin = |count: u64| run.margin_95 * (run.bets as f64 / count as f64).sqrt();
            run.trace
                .iter()
                .map(|&(count, _)| Band { count, theory: bet.rtp, margin: margin(count) })
                .collect()
        };
        let band: Vec<Band> = bet.simulations.first().map(band).unwrap_or_default();
        anyhow::Ok(context! {
            chart => chart::convergence(&band, &traces)?,
            published => published(&sheet.ruleset_hash, &bet.spot),
            remarks => bet.remarks(),
            ..data(bet)
        })
    };
    let bets = sheet.bets.iter().map(bet).collect::<Result<Vec<_>, _>>()?;
    Ok(context! { text => ruleset.text(), bets => bets, rounding => sheet.rounding(), ..data(sheet) })
}

/// A fraction is two columns, since a spreadsheet reads `7/8` as a date.
fn returns(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    let row = |&(sheet, bet): &(&Sheet, &Entry)| {
        let (numerator, denominator) = bet.fraction.as_ref().and_then(|it| it.split_once('/')).unzip();
        cells![
            sheet.ruleset,
            sheet.name,
            bet.spot,
            bet.rtp,
            numerator,
            denominator,
            bet.basis,
            bet.rtp_per_opening_stake,
            bet.rtp_per_total_staked,
            bet.sd,
            bet.hit_rate,
            bet.top_prize.map(|top| top.returns),
            published(&sheet.ruleset_hash, &bet.spot),
            bet.note,
            if bet.faults.is_empty() { Finding::Pass } else { Finding::Fail },
            sheet.ruleset_hash,
        ]
    };
    let columns = &[
        "ruleset",
        "name",
        "spot",
        "rtp",
        "numerator",
        "denominator",
        "basis",
        "rtp_per_opening_stake",
        "rtp_per_total_staked",
        "sd",
        "hit_rate",
        "top_prize",
        "published",
        "note",
        "verdict",
        "ruleset_hash",
    ];
    Spreadsheet { name: "returns", columns, rows: bets.iter().map(row).collect() }
}

fn lines(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    let mut rows = Vec::new();
    for (sheet, bet) in bets {
        for (at, line) in bet.lines.iter().enumerate() {
            let run = bet.simulations.first().map(|run| &run.lines[at]);
            let (hits, expected, p) = (run.map(|it| it.hits), run.map(|it| it.expected), run.map(|it| it.p));
            rows.push(cells![
                sheet.ruleset,
                bet.spot,
                line.line,
                line.returns,
                line.chance,
                hits,
                expected,
                p
            ]);
        }
    }
    let columns = &["ruleset", "spot", "line", "returns", "chance", "hits", "expected_hits", "p"];
    Spreadsheet { name: "lines", columns, rows }
}

fn simulations(bets: &[(&Sheet, &Entry)]) -> Spreadsheet {
    let mut rows = Vec::new();
    for (sheet, bet) in bets {
        for run in &bet.simulations {
            rows.push(cells![
                sheet.ruleset,
                bet.spot,
                run.shoe,
                run.bets,
                bet.rtp,
                run.rtp,
                run.margin_95,
                run.limits[0],
                run.limits[1],
                run.sd,
                run.hit_rate,
                run.verdict,
                sheet.seed,
            ]);
        }
    }
    let columns = &[
        "ruleset",
        "spot",
        "shoe",
        "bets",
        "exact_rtp",
        "rtp",
        "margin_95",
        "lower_limit",
        "upper_limit",
        "sd",
        "hit_rate",
        "verdict",
        "seed",
    ];
    Spreadsheet { name: "simulations", columns, rows }
}
