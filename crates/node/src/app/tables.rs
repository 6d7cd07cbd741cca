//! The `Tables` calls that change nothing.

use std::collections::BTreeMap;

use super::{
    caller::Caller,
    catalog::describe,
    context::App,
    pages::{page, page_size, read_token},
};
use crate::{
    api, failure::Failure, fair::Digest, ids::table_id, money, read::scoreboard::scoreboard,
    store::TableFilter, table::Refusal,
};

const MOST_IN_PAGE: usize = 1000;
/// A page of tables ends early once this many have been looked at for it.
const MOST_SEEN_FOR_PAGE: usize = 20_000;

/// A page of tables by their numbers, and the number that the next would start with.
pub(super) struct Listed {
    pub(super) rows: Vec<(u64, api::TableSummary)>,
    pub(super) next: Option<u64>,
}

pub(crate) async fn list_rulesets(
    app: &App,
    _caller: Caller,
    request: api::ListRulesetsRequest,
) -> Result<api::ListRulesetsResponse, Failure> {
    let first = read_token(&request.page_token)?.unwrap_or(0);
    let rest = (0..).zip(app.catalog.all().map(describe)).filter(|(place, _)| *place >= first);
    let (rulesets, next_page_token) = page(rest, page_size(request.page_size, MOST_IN_PAGE));
    Ok(api::ListRulesetsResponse { rulesets, next_page_token })
}

pub(crate) async fn get_ruleset(
    app: &App,
    caller: Caller,
    request: api::GetRulesetRequest,
) -> Result<api::GetRulesetResponse, Failure> {
    let api::GetRulesetRequest { ruleset: name } = request;
    let hash = name.parse::<Digest>().ok();
    let mut found =
        app.catalog.all().find(|ruleset| ruleset.id() == name || Some(ruleset.hash()) == hash).cloned();
    if let (None, Some(hash)) = (&found, hash) {
        found = app.read(caller.share(), move |history| Ok(history.ruleset(hash)?)).await?;
    }
    let ruleset = found.ok_or(Refusal::UnknownRuleset { ruleset: name })?;
    let ruleset = api::Ruleset { spots: ruleset.spots(), text: ruleset.text().into(), ..describe(&ruleset) };
    Ok(api::GetRulesetResponse { ruleset: Some(ruleset) })
}

pub(crate) async fn get_table(
    app: &App,
    caller: Caller,
    request: api::GetTableRequest,
) -> Result<api::GetTableResponse, Failure> {
    let table = app.look(&caller, &table_id(&request.table)?, None).await?.table;
    Ok(api::GetTableResponse { table })
}

pub(crate) async fn get_scoreboard(
    app: &App,
    caller: Caller,
    request: api::GetScoreboardRequest,
) -> Result<api::GetScoreboardResponse, Failure> {
    let table = table_id(&request.table)?;
    let current = app.round(&caller, &table, 0, "").await?;
    app.replay(caller.share(), move |history| scoreboard(history, &caller.operator, &table, current)).await
}

pub(crate) async fn list_tables(
    app: &App,
    caller: Caller,
    request: api::ListTablesRequest,
) -> Result<api::ListTablesResponse, Failure> {
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    let stake = given(request.stake).map(|stake| money::figure(&stake)).transpose().map_err(Refusal::from)?;
    let size = page_size(request.page_size, MOST_IN_PAGE);
    let filter = TableFilter {
        operator: String::new(),
        ruleset: given(request.ruleset),
        include_closed: request.include_closed,
        open_matches: request.open_matches || stake.is_some() || !request.currency.is_empty(),
        currency: given(request.currency),
        stake: stake.map(|stake| stake.normalize().to_string()),
        after: read_token(&request.page_token)?.map_or(0, |first| first.saturating_sub(1)),
        limit: size,
    };
    let Listed { rows, next } = listed(app, &caller, filter, &request.labels, |_| true).await?;
    Ok(api::ListTablesResponse {
        tables: rows.into_iter().map(|(_, table)| table).collect(),
        next_page_token: next.map(|next| next.to_string()).unwrap_or_default(),
    })
}

/// The caller's tables that pass `filter`, have all `labels`, and are `wanted`.
pub(super) async fn listed(
    app: &App,
    caller: &Caller,
    filter: TableFilter,
    labels: &BTreeMap<String, String>,
    wanted: fn(&api::TableSummary) -> bool,
) -> Result<Listed, Failure> {
    let (size, caller, labels) = (filter.limit, caller.clone(), labels.clone());
    let mut filter = TableFilter { operator: caller.operator.clone(), limit: size.max(100) + 1, ..filter };
    app.read(caller.share(), move |history| {
        let (mut rows, mut seen) = (Vec::new(), 0);
        loop {
            let more = history.journal.tables(&filter)?;
            let is_last = more.len() < filter.limit;
            for (number, table) in more {
                let has_labels = labels.iter().all(|(key, value)| table.labels.get(key) == Some(value));
                let is_wanted = has_labels && wanted(&table) && caller.accepts(&table.owner);
                if seen == MOST_SEEN_FOR_PAGE || (is_wanted && rows.len() == size) {
                    return Ok(Listed { rows, next: Some(number) });
                }
                (seen, filter.after) = (seen + 1, number);
                rows.extend(is_wanted.then_some((number, table)));
            }
            if is_last {
                return Ok(Listed { rows, next: None });
            }
        }
    })
    .await
}
