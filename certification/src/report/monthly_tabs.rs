//! The sheets of `monitor.xlsx`.

use cutcard::{
    api::{BetAdjusted, BetResult},
    ledger::Sum,
};

use super::workbook::{Tab, Value, values};
use crate::{
    monitor::{
        Results,
        books::{Adjustment, Figures, Listed, Settlement},
        text,
    },
    status::Status,
    words::thousands,
};

const NO_ACTIVITY: &str = "No Activity";

/// Every sheet. `cover` is what each page of the report says of itself, as labels and their texts.
pub(super) fn tabs(results: &Results, cover: &[(&str, String)]) -> Vec<Tab> {
    let mut tabs = vec![
        summary(results, cover),
        revenue(results),
        returns(results),
        outcomes(results),
        refunds(results),
        open_stakes(results),
        large_wins(results),
        events(results),
    ];
    tabs.iter_mut().filter(|tab| tab.rows.is_empty()).for_each(|tab| tab.rows.push(values![NO_ACTIVITY]));
    tabs
}

fn money(figures: &Figures) -> Vec<Value> {
    let totals = figures.totals;
    values![
        totals.settlements,
        totals.staked,
        totals.returned,
        totals.adjusted,
        figures.ggr(),
        Value::Share(figures.hold()),
        figures.rake
    ]
}

fn joined<const N: usize>(parts: [Vec<Value>; N]) -> Vec<Value> {
    parts.into_iter().flatten().collect()
}

fn summary(results: &Results, cover: &[(&str, String)]) -> Tab {
    let mut rows: Vec<_> = cover.iter().map(|(label, text)| values![*label, text]).collect();
    rows.push(values!["Verdict", Status::from(results.verdict).words()]);
    rows.push(values!["Turnover judged", Value::Share(results.judged_share)]);
    rows.extend(text::checkpoint(results).map(|checkpoint| values!["Checkpoint", checkpoint]));
    rows.extend(results.alarms.iter().take(1000).map(|alarm| values!["Alarm", alarm]));
    rows.extend(text::flags(results).map(|flag| values!["Flag", flag]));
    rows.extend(results.warnings.iter().map(|warning| values!["Warning", warning]));
    let headings = ["Bets", "Turnover", "Wins", "Adjustments", "GGR", "Hold", "Rake"].map(Value::Heading);
    rows.extend([Vec::new(), joined([values!["Money", "Currency"], headings.into()])]);
    let totals = results.revenue.totals.iter();
    rows.extend(
        totals.map(|((funding, currency), sums)| joined([values![funding.name(), &**currency], money(sums)])),
    );
    rows.extend(results.revenue.totals.is_empty().then(|| values![NO_ACTIVITY]));
    Tab { name: "Summary", headings: &["Item", "Value", "", "", "", "", "", "", ""], rows }
}

fn revenue(results: &Results) -> Tab {
    let mut rows = Vec::new();
    for day in &results.revenue.days {
        rows.extend(day.played.is_empty().then(|| values![day.date, NO_ACTIVITY]));
        rows.extend(day.played.iter().map(|((operator, (game, currency, funding)), sums)| {
            joined([values![day.date, &**operator, &**game, &**currency, funding.name()], money(sums)])
        }));
    }
    let headings = &[
        "Day",
        "Operator",
        "Game",
        "Currency",
        "Money",
        "Bets",
        "Turnover",
        "Wins",
        "Adjustments",
        "GGR",
        "Hold",
        "Rake",
    ];
    Tab { name: "GGR by day", headings, rows }
}

fn returns(results: &Results) -> Tab {
    let rows = results.revenue.levels.iter().map(|(((game, currency, funding), level), sums)| {
        let bound = |power: u32| thousands(10_u64.saturating_pow(power));
        let level =
            level.map_or("under 1".into(), |power| format!("{} to under {}", bound(power), bound(power + 1)));
        let (totals, [actual, theory]) =
            (sums.totals, [1.0 - sums.hold(), sums.theoretical_rtp()].map(Value::Share));
        values![
            &**game,
            &**currency,
            funding.name(),
            level,
            totals.settlements,
            totals.staked,
            totals.returned,
            actual,
            theory
        ]
    });
    let headings =
        &["Game", "Currency", "Money", "Stake", "Bets", "Turnover", "Wins", "Actual RTP", "Theoretical RTP"];
    Tab { name: "Return by stake", headings, rows: rows.collect() }
}

fn outcomes(results: &Results) -> Tab {
    let mut rows = Vec::new();
    for table in &results.outcomes {
        rows.extend(table.tests.iter().map(|test| {
            let (verdict, note) = (Status::from(test.verdict).words(), test.note.as_deref().unwrap_or(""));
            values![
                "draws",
                &table.table,
                &test.name,
                table.rounds,
                test.statistic,
                "",
                test.p,
                verdict,
                note
            ]
        }));
    }
    rows.extend(text::counts(results).map(|(kind, subject, test, judged)| {
        let (verdict, note) = (judged.verdict.words(), judged.alarm.unwrap_or(""));
        values![kind, subject, test, judged.rounds, judged.hits, judged.expected, judged.p, verdict, note]
    }));
    rows.truncate(1_000_000);
    let headings = &[
        "Kind",
        "Table or game",
        "Test",
        "Rounds",
        "Statistic or count",
        "Expected",
        "p",
        "Verdict",
        "Note",
    ];
    Tab { name: "Outcomes", headings, rows }
}

fn bet(bet: &Settlement) -> Vec<Value> {
    let Settlement { feed, local_time, operator, ruleset, funding, .. } = bet;
    let [staked, returned] =
        [&feed.staked, &feed.returned].map(|text| text.parse::<Sum>().map_or(text.into(), Value::Money));
    joined([
        values![
            *local_time,
            operator,
            &feed.player,
            &feed.table,
            feed.round,
            &**ruleset,
            &feed.bet,
            &feed.spot
        ],
        values![&feed.currency, funding.name(), staked, returned],
    ])
}

fn listed<T>(list: &Listed<T>, row: impl Fn(&T) -> Vec<Value>) -> Vec<Vec<Value>> {
    let more = (list.left_out > 0)
        .then(|| values![format!("And {} more: take a shorter period", thousands(list.left_out))]);
    list.items.iter().map(row).chain(more).collect()
}

fn refunds(results: &Results) -> Tab {
    let mut rows = listed(&results.lists.refunds, |(refunded, [who, why])| {
        let kind = if refunded.feed.result() == BetResult::Void { "void" } else { "cancelled" };
        joined([bet(refunded), values![kind, who, why]])
    });
    rows.extend(listed(
        &results.lists.adjustments,
        |Adjustment { adjusted, local_time, game, funding, who }| {
            let BetAdjusted { operator, player, table, round, bet, currency, amount, reason, .. } = adjusted;
            joined([
                values![
                    *local_time,
                    operator,
                    player,
                    table,
                    *round,
                    &**game,
                    bet,
                    "",
                    currency,
                    funding.name()
                ],
                values![
                    "",
                    amount.parse::<Sum>().map_or(amount.into(), Value::Money),
                    "correction",
                    who,
                    reason
                ],
            ])
        },
    ));
    let headings = &[
        "Time",
        "Operator",
        "Player",
        "Table",
        "Round",
        "Game",
        "Bet",
        "Spot",
        "Currency",
        "Money",
        "Staked",
        "To the player",
        "Kind",
        "Who",
        "Why",
    ];
    Tab { name: "Voids and corrections", headings, rows }
}

fn open_stakes(results: &Results) -> Tab {
    let mut rows = Vec::new();
    for day in &results.revenue.days {
        rows.extend(day.open.is_empty().then(|| values![day.date, NO_ACTIVITY]));
        rows.extend(day.open.iter().map(|((operator, currency, funding), open)| {
            values![day.date, &**operator, &**currency, funding.name(), *open]
        }));
    }
    Tab {
        name: "Open stakes",
        headings: &["Day", "Operator", "Currency", "Money", "Open at the day's end"],
        rows,
    }
}

fn large_wins(results: &Results) -> Tab {
    let headings = &[
        "Time", "Operator", "Player", "Table", "Round", "Game", "Bet", "Spot", "Currency", "Money", "Staked",
        "Returned",
    ];
    Tab { name: "Large wins", headings, rows: listed(&results.lists.large_wins, bet) }
}

fn events(results: &Results) -> Tab {
    let rows = listed(&results.lists.events, |(at, event)| {
        values![*at, &event.what, &event.subject, &event.who, &event.why, &event.before, &event.after]
    });
    Tab {
        name: "Significant events",
        headings: &["Time", "Event", "Subject", "Who", "Why", "Before", "After"],
        rows,
    }
}
