//! The back office's calls, in JSON. Those of the API go to the same functions as over gRPC.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    api,
    app::{App, Caller, audit, change, rounds, settlements, support, tables},
    failure::Failure,
    table::Refusal,
};

pub(super) async fn answer(app: &App, caller: Caller, name: &str, body: &[u8]) -> Result<Value, Failure> {
    macro_rules! of_the_api {
        ($($name:literal($request:ident) = $answer:path;)*) => {
            match name {
                $($name => {
                    let request: api::$request = api::from_json(stringify!($request), body).map_err(malformed)?;
                    return Ok(api::to_json(concat!($name, "Response"), &$answer(app, caller, request).await?));
                })*
                _ => {}
            }
        };
    }
    of_the_api! {
        "ChangeShoe"(ChangeShoeRequest) = change;
        "CloseBetting"(CloseBettingRequest) = change;
        "ConfirmDraws"(ConfirmDrawsRequest) = change;
        "CorrectRound"(CorrectRoundRequest) = change;
        "Draw"(DrawRequest) = change;
        "GetProof"(GetProofRequest) = audit::get_proof;
        "GetRound"(GetRoundRequest) = rounds::get_round;
        "GetRuleset"(GetRulesetRequest) = tables::get_ruleset;
        "GetTable"(GetTableRequest) = tables::get_table;
        "GetTotals"(GetTotalsRequest) = settlements::get_totals;
        "ListBets"(ListBetsRequest) = rounds::list_bets;
        "ListTables"(ListTablesRequest) = tables::list_tables;
        "ReportDraws"(ReportDrawsRequest) = change;
        "RetractDraws"(RetractDrawsRequest) = change;
        "UpdateTable"(UpdateTableRequest) = change;
        "VoidRound"(VoidRoundRequest) = change;
    }
    match name {
        "GetIdentity" => json(support::identity(app, &caller)),
        "GetPeriod" => json(support::get_period(app, caller, read(body)?).await?),
        "GetTimeline" => json(support::get_timeline(app, caller, read(body)?).await?),
        _ => Err(Refusal::malformed("call", "the back office has no such call").into()),
    }
}

pub(super) fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body).map_err(malformed)
}

pub(super) fn json(answer: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(answer).map_err(|_| Failure::Internal)
}

fn malformed(why: serde_json::Error) -> Failure {
    Refusal::malformed("request", why).into()
}
