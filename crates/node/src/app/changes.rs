//! The calls that change something. Each has its form checked here, and becomes what the engine decides.

use std::{str::FromStr, time::Instant};

use super::{caller::Caller, catalog::Catalog, context::App};
use crate::{
    api::{self, Method},
    engine::{Change, Request},
    failure::{Failure, worded},
    fair::{self, MAX_CUTS},
    ids::{LONGEST_ID, call_id, table_id},
    keys::Vault,
    metrics::METRICS,
    money,
    table::{Act, Command, Correction, Deal, MAX_BETS_IN_SLIP, Plan, Preset, Refusal, Report, Slip, Update},
};

const LONGEST_WORD: usize = 128;
const LONGEST_REASON: usize = 256;
const MOST_DRAWS: usize = 1_000;

/// Makes a change, or finds the answer that it got before.
pub(crate) async fn change<R: Changing>(
    app: &App,
    caller: Caller,
    request: R,
) -> Result<R::Response, Failure> {
    let arrived = Instant::now();
    caller.check_may_change(R::METHOD)?;
    call_id("id", request.id())
        .map_err(|refusal| with_refund(R::METHOD, Failure::Final(worded(&refusal))))?;
    let (mut call, change) = request.read(&caller, &app.catalog, &app.history.vault);
    let (id, fingerprint) = (call.id.clone(), Some(call.fingerprint.clone()));
    call.fingerprint = app.history.vault.fingerprint_to_log(call.fingerprint);
    let request = Request::Change(call, change);
    caller.log_if_admin(R::METHOD.as_str_name(), &id, &request);
    let answer = app.ask(&caller, request, fingerprint).await;
    METRICS.answered(R::METHOD.as_str_name(), arrived.elapsed());
    answer.map(R::response).map_err(|failure| with_refund(R::METHOD, failure))
}

/// Marks a refusal after which what was debited for this very request is to be given back: it staked nothing, and never will.
fn with_refund(method: Method, mut failure: Failure) -> Failure {
    let refusal = match &mut failure {
        Failure::Final(refusal) => Some(refusal),
        Failure::Refused(refusal) if refusal.reason == "ID_CONFLICT" => Some(refusal),
        _ => None,
    };
    if let (Some(refusal), Method::PlaceBets | Method::Play | Method::Act) = (refusal, method) {
        refusal.details.insert("refund".into(), true.to_string());
    }
    failure
}

/// A request that changes something, under an id of the caller's.
pub(crate) trait Changing: prost::Message + Sized {
    const METHOD: Method;
    type Response;

    fn response(answer: Box<api::Answer>) -> Self::Response;

    fn id(&self) -> &str;

    fn change(self, caller: &Caller, catalog: &Catalog) -> Result<Change, Refusal>;

    /// The reason to log with the call, where its events have no place for one.
    fn reason(&self) -> &str {
        ""
    }

    /// The call as the journal names it, and what it would change.
    fn read(self, caller: &Caller, catalog: &Catalog, vault: &Vault) -> (api::Call, Change) {
        let (fingerprint, method) = (vault.fingerprint(Self::METHOD, &self), Self::METHOD.into());
        let call = api::Call { fingerprint, method, reason: self.reason().into(), ..caller.call(self.id()) };
        (call, self.change(caller, catalog).unwrap_or_else(Change::Malformed))
    }
}

macro_rules! changing {
    ($($method:ident($request:ident) -> $response:ident $(with $reason:ident)?: |$this:pat_param, $caller:pat_param, $catalog:pat_param| $change:expr;)*) => {$(
        impl Changing for api::$request {
            const METHOD: Method = Method::$method;
            type Response = api::$response;

            fn response(answer: Box<api::Answer>) -> api::$response {
                api::$response { answer: Some(answer) }
            }

            fn id(&self) -> &str {
                &self.id
            }

            $(fn reason(&self) -> &str {
                &self.$reason
            })?

            fn change(self, $caller: &Caller, $catalog: &Catalog) -> Result<Change, Refusal> {
                let $this = self;
                $change
            }
        }
    )*};
}

changing! {
    CreateTable(CreateTableRequest) -> CreateTableResponse:
        |request, caller, catalog| create(request, caller, catalog);
    UpdateTable(UpdateTableRequest) -> UpdateTableResponse with reason:
        |request, _, catalog| update(request, catalog);
    CloseTable(CloseTableRequest) -> CloseTableResponse:
        |request, _, _| at_table(&request.table, Command::Close);
    Cut(CutRequest) -> CutResponse:
        |request, _, _| cut(&request);
    PlaceBets(PlaceBetsRequest) -> PlaceBetsResponse:
        |request, caller, _| place(request, caller, None);
    Play(PlayRequest) -> PlayResponse:
        |request, caller, _| play(request, caller);
    CancelBets(CancelBetsRequest) -> CancelBetsResponse:
        |request, _, _| cancel(request);
    CloseBetting(CloseBettingRequest) -> CloseBettingResponse:
        |request, _, _| in_round(&request.table, request.round, Command::CloseBetting);
    Draw(DrawRequest) -> DrawResponse:
        |request, _, _| in_round(&request.table, request.round, Command::Draw(list("openings", &request.openings)?));
    Act(ActRequest) -> ActResponse:
        |request, _, _| act(request);
    VoidRound(VoidRoundRequest) -> VoidRoundResponse:
        |request, _, _| void(request);
    SetPresence(SetPresenceRequest) -> SetPresenceResponse:
        |request, _, _| at_table(&request.table, Command::Presence { player: player(request.player)?, connected: request.connected });
    TakeSeat(TakeSeatRequest) -> TakeSeatResponse:
        |request, _, _| at_table(&request.table, Command::TakeSeat { player: player(request.player)?, seat: request.seat });
    LeaveSeat(LeaveSeatRequest) -> LeaveSeatResponse:
        |request, _, _| at_table(&request.table, Command::LeaveSeat { player: player(request.player)?, seat: request.seat });
    ReportDraws(ReportDrawsRequest) -> ReportDrawsResponse:
        |request, _, _| report(request);
    RetractDraws(RetractDrawsRequest) -> RetractDrawsResponse:
        |request, _, _| retract(request);
    ConfirmDraws(ConfirmDrawsRequest) -> ConfirmDrawsResponse:
        |request, _, _| in_round(&request.table, request.round, Command::Deal(Deal::Confirm { count: request.count }));
    ChangeShoe(ChangeShoeRequest) -> ChangeShoeResponse:
        |request, _, _| in_round(&request.table, request.round, Command::Deal(Deal::ChangeShoe));
    CorrectRound(CorrectRoundRequest) -> CorrectRoundResponse:
        |request, _, _| correct(request);
}

/// Checks a caller's own words.
fn text(field: &'static str, text: String, longest: usize) -> Result<String, Refusal> {
    if (1..=longest).contains(&text.len()) && !text.chars().any(char::is_control) {
        return Ok(text);
    }
    Err(Refusal::malformed(
        field,
        format_args!("it must be 1 to {longest} bytes of text, without control characters"),
    ))
}

/// The same for words that may be left out.
fn optional_text(field: &'static str, words: String, longest: usize) -> Result<String, Refusal> {
    if words.is_empty() { Ok(words) } else { text(field, words, longest) }
}

fn player(id: String) -> Result<String, Refusal> {
    text("player", id, LONGEST_ID)
}

/// Reads cuts or openings.
fn list<T: FromStr<Err = fair::Error>>(field: &'static str, texts: &[String]) -> Result<Vec<T>, Refusal> {
    if texts.len() > MAX_CUTS {
        return Err(Refusal::malformed(field, format_args!("a round takes at most {MAX_CUTS}")));
    }
    texts.iter().map(|text| text.parse().map_err(|why| Refusal::malformed(field, why))).collect()
}

fn round_number(round: u64) -> Result<u64, Refusal> {
    match round {
        0 => Err(Refusal::malformed("round", "name the round that the call is meant for; they count from 1")),
        round => Ok(round),
    }
}

/// A command for whichever round is current.
fn at_table(table: &str, command: Command) -> Result<Change, Refusal> {
    Ok(Change::Command(table_id(table)?, None, command))
}

fn in_round(table: &str, round: u64, command: Command) -> Result<Change, Refusal> {
    let round = round_number(round)?;
    Ok(Change::Command(table_id(table)?, Some(round), command))
}

fn create(request: api::CreateTableRequest, caller: &Caller, catalog: &Catalog) -> Result<Change, Refusal> {
    let (mut ruleset, mut settings) = (request.ruleset, request.settings.unwrap_or_default());
    if !request.preset.is_empty() {
        let preset =
            Preset::named(&request.preset).ok_or(Refusal::UnknownPreset { preset: request.preset })?;
        if !ruleset.is_empty() && ruleset != preset.ruleset {
            return Err(Refusal::malformed(
                "ruleset",
                format_args!("the preset {} runs {}", preset.id, preset.ruleset),
            ));
        }
        ruleset.clone_from(&preset.ruleset);
        if !settings.limits.iter().any(|limits| limits.currency == preset.limits.currency) {
            settings.limits.push(preset.limits.clone());
        }
    } else if ruleset.is_empty() {
        return Err(Refusal::malformed("ruleset", "name a ruleset or a preset: ListRulesets has both"));
    }
    let plan = Plan::new(&caller.operator, catalog.choose(&ruleset, &request.options)?, settings)?;
    // The answer has this, and the engine's thread is the wrong place to work it out.
    plan.most_won();
    Ok(Change::Create(table_id(&request.table)?, plan))
}

fn update(request: api::UpdateTableRequest, catalog: &Catalog) -> Result<Change, Refusal> {
    optional_text("reason", request.reason, LONGEST_REASON)?;
    let ruleset = match request.ruleset.as_str() {
        "" if request.options.is_empty() => None,
        "" => return Err(Refusal::malformed("options", "name the ruleset that they are for")),
        id => Some(catalog.choose(id, &request.options)?),
    };
    let update = Update {
        ruleset,
        settings: request.settings,
        mask: request.update_mask.unwrap_or_default().paths,
        paused: request.paused,
        expected_version: Some(request.expected_version).filter(|&version| version > 0),
        immediately: request.immediately,
    };
    Ok(Change::Update(table_id(&request.table)?, update))
}

fn cut(request: &api::CutRequest) -> Result<Change, Refusal> {
    if request.cuts.is_empty() {
        return Err(Refusal::malformed("cuts", "give at least one"));
    }
    in_round(&request.table, request.round, Command::Cut(list("cuts", &request.cuts)?))
}

/// A slip that also draws comes with its `openings`.
fn place(
    request: api::PlaceBetsRequest,
    caller: &Caller,
    openings: Option<&[String]>,
) -> Result<Change, Refusal> {
    if request.bets.len() > MAX_BETS_IN_SLIP {
        return Err(Refusal::TooManyBets { of: "a slip", most: MAX_BETS_IN_SLIP });
    }
    let mut bets = request.bets;
    for bet in &mut bets {
        bet.spot = text("spot", std::mem::take(&mut bet.spot), LONGEST_WORD)?;
        money::figure(&bet.stake)?;
    }
    let expected = request.expected.map(|expected| -> Result<_, Refusal> {
        let commitment =
            expected.commitment.parse().map_err(|why| Refusal::malformed("expected.commitment", why))?;
        Ok((commitment, list("expected.cuts", &expected.cuts)?))
    });
    let slip = Slip {
        player: player(request.player)?,
        currency: if bets.is_empty() {
            String::new()
        } else {
            text("currency", request.currency, LONGEST_WORD)?
        },
        bets,
        cuts: list("cuts", &request.cuts)?,
        expected: expected.transpose()?,
        draw: openings.map(|openings| list("openings", openings)).transpose()?,
        reads_adjustments: request.reads_adjustments,
        accepted_owners: caller.accepted_owners.clone(),
        funding: request
            .funding
            .try_into()
            .map_err(|_| Refusal::malformed("funding", "it is no kind of money"))?,
        note: optional_text("note", request.note, LONGEST_REASON)?,
        replaces: request.replace,
    };
    in_round(&request.table, request.round, Command::Slip(slip))
}

fn play(request: api::PlayRequest, caller: &Caller) -> Result<Change, Refusal> {
    let api::PlayRequest {
        id,
        table,
        round,
        player,
        currency,
        bets,
        cuts,
        expected,
        openings,
        funding,
        note,
    } = request;
    place(
        api::PlaceBetsRequest {
            id,
            table,
            round,
            player,
            currency,
            bets,
            cuts,
            expected,
            funding,
            note,
            ..Default::default()
        },
        caller,
        Some(&openings),
    )
}

fn cancel(request: api::CancelBetsRequest) -> Result<Change, Refusal> {
    call_id("slip", &request.slip)?;
    if request.slip == request.id {
        return Err(Refusal::malformed("id", "a cancellation needs an id of its own, other than its slip's"));
    }
    in_round(&request.table, request.round, Command::Cancel { slip: request.slip })
}

fn act(request: api::ActRequest) -> Result<Change, Refusal> {
    if !request.price.is_empty() {
        money::price_figure(&request.price)?;
    }
    let act = Act {
        player: player(request.player)?,
        seat: request.seat,
        turn: request.turn,
        action: text("action", request.action, LONGEST_WORD)?,
        price: request.price,
    };
    in_round(&request.table, request.round, Command::Act(act))
}

fn void(request: api::VoidRoundRequest) -> Result<Change, Refusal> {
    let reason = text("reason", request.reason, LONGEST_REASON)?;
    in_round(&request.table, request.round, Command::Void { reason })
}

fn draws(draws: Vec<String>) -> Result<Vec<String>, Refusal> {
    if draws.len() > MOST_DRAWS {
        return Err(Refusal::malformed("draws", format_args!("a call takes at most {MOST_DRAWS}")));
    }
    draws.into_iter().map(|draw| text("draws", draw, LONGEST_WORD)).collect()
}

fn report(request: api::ReportDrawsRequest) -> Result<Change, Refusal> {
    let optional = |field, name| optional_text(field, name, LONGEST_ID);
    let (dealer, device) = (optional("dealer", request.dealer)?, optional("device", request.device)?);
    let report = Report { first: request.first, draws: draws(request.draws)?, dealer, device };
    in_round(&request.table, request.round, Command::Deal(Deal::Report(report)))
}

fn retract(request: api::RetractDrawsRequest) -> Result<Change, Refusal> {
    let reason = text("reason", request.reason, LONGEST_REASON)?;
    in_round(&request.table, request.round, Command::Deal(Deal::Retract { first: request.first, reason }))
}

fn correct(request: api::CorrectRoundRequest) -> Result<Change, Refusal> {
    let correction =
        Correction { draws: draws(request.draws)?, reason: text("reason", request.reason, LONGEST_REASON)? };
    Ok(Change::Correct(table_id(&request.table)?, round_number(request.round)?, correction))
}
