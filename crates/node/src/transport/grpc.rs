//! The API over gRPC: each method hands its caller and its message to the function of `app` that answers it.

use std::{pin::Pin, sync::Arc};

use tokio::task::JoinSet;
use tokio_stream::{StreamExt, wrappers::ReceiverStream};
use tonic::{
    Request, Response, Status,
    service::{Routes, interceptor::InterceptedService},
};

use super::{console::Console, health, listener::Listener, write_coalescing::Coalescing};
use crate::{
    api::{
        self,
        audit_server::{Audit, AuditServer},
        rounds_server::{Rounds, RoundsServer},
        settlements_server::{Settlements, SettlementsServer},
        tables_server::{Tables, TablesServer},
    },
    app::{App, Caller, Gate, Stream, audit, change, lobby, rounds, settlements, tables, watching},
    failure::Failure,
    table::Refusal,
};

/// The largest request. A full slip with the longest ids and spots is an eighth of it.
const LARGEST_REQUEST: usize = 256 * 1024;

/// Serves the API with its health, its reflection and any back office in `tasks`, until the server stops.
pub(crate) async fn serve_api(
    listener: Listener,
    app: &Arc<App>,
    gate: &Gate,
    console: Option<Console>,
    tasks: &mut JoinSet<()>,
) {
    let (reporter, health) = tonic_health::server::health_reporter();
    let healthy = app.queue.status().borrow().healthy;
    health::report(&reporter, healthy).await;
    tasks.spawn(health::follow(reporter, app.clone()));
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(api::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    macro_rules! gated {
        ($server:ident) => {{
            let (server, gate) = ($server::new(Methods(app.clone())), gate.clone());
            InterceptedService::new(server.max_decoding_message_size(LARGEST_REQUEST), move |request| {
                admit(&gate, request)
            })
        }};
    }
    let routes = Routes::new(health)
        .add_service(reflection().build_v1().expect("the build wrote valid descriptors"))
        .add_service(reflection().build_v1alpha().expect("the build wrote valid descriptors"))
        .add_service(gated!(TablesServer))
        .add_service(gated!(RoundsServer))
        .add_service(gated!(SettlementsServer))
        .add_service(gated!(AuditServer));
    let pages = console.into_iter().map(Console::routes).chain([health::page(app)]);
    let routes = pages.fold(routes.into_axum_router(), axum::Router::merge).into();
    let app = app.clone();
    tasks.spawn(listener.serve(routes, Coalescing::new, move || app.stopped()));
}

/// Finds the caller before the message is even read.
fn admit(gate: &Gate, mut request: Request<()>) -> Result<Request<()>, Status> {
    let caller = gate.admit(
        request.metadata().get("authorization").map(|header| header.as_bytes()),
        request.remote_addr(),
    )?;
    request.extensions_mut().insert(caller);
    Ok(request)
}

fn split<T>(mut request: Request<T>) -> Result<(Caller, T), Failure> {
    let caller = request.extensions_mut().remove().ok_or(Refusal::Unauthenticated)?;
    Ok((caller, request.into_inner()))
}

type Messages<T> = Pin<Box<dyn tokio_stream::Stream<Item = Result<T, Status>> + Send>>;

fn messages<T: Send + 'static>(stream: Stream<T>) -> Messages<T> {
    Box::pin(ReceiverStream::new(stream).map(|message| Ok(message?)))
}

struct Methods(Arc<App>);

macro_rules! services {
    ($($service:ident {
        $($method:ident($request:ident) -> $response:ident = $answer:path;)*
    } streams {
        $($watch:ident($watched:ident) -> $stream:ident<$message:ident> = $follow:path;)*
    })*) => {$(
        #[tonic::async_trait]
        impl $service for Methods {
            $(async fn $method(&self, request: Request<api::$request>) -> Result<Response<api::$response>, Status> {
                let (caller, request) = split(request)?;
                Ok(Response::new($answer(&self.0, caller, request).await?))
            })*

            $(type $stream = Messages<api::$message>;

            async fn $watch(&self, request: Request<api::$watched>) -> Result<Response<Self::$stream>, Status> {
                let (caller, request) = split(request)?;
                Ok(Response::new(messages($follow(&self.0, caller, request).await?)))
            })*
        }
    )*};
}

services! {
    Tables {
        create_table(CreateTableRequest) -> CreateTableResponse = change;
        update_table(UpdateTableRequest) -> UpdateTableResponse = change;
        close_table(CloseTableRequest) -> CloseTableResponse = change;
        list_rulesets(ListRulesetsRequest) -> ListRulesetsResponse = tables::list_rulesets;
        get_ruleset(GetRulesetRequest) -> GetRulesetResponse = tables::get_ruleset;
        get_table(GetTableRequest) -> GetTableResponse = tables::get_table;
        get_scoreboard(GetScoreboardRequest) -> GetScoreboardResponse = tables::get_scoreboard;
        list_tables(ListTablesRequest) -> ListTablesResponse = tables::list_tables;
        list_lobby(ListLobbyRequest) -> ListLobbyResponse = lobby::list_lobby;
    } streams {
        watch_lobby(WatchLobbyRequest) -> WatchLobbyStream<WatchLobbyResponse> = lobby::watch_lobby;
        watch_table(WatchTableRequest) -> WatchTableStream<WatchTableResponse> = watching::watch_table;
        watch_crowd(WatchCrowdRequest) -> WatchCrowdStream<WatchCrowdResponse> = watching::watch_crowd;
    }

    Rounds {
        cut(CutRequest) -> CutResponse = change;
        place_bets(PlaceBetsRequest) -> PlaceBetsResponse = change;
        cancel_bets(CancelBetsRequest) -> CancelBetsResponse = change;
        close_betting(CloseBettingRequest) -> CloseBettingResponse = change;
        draw(DrawRequest) -> DrawResponse = change;
        act(ActRequest) -> ActResponse = change;
        play(PlayRequest) -> PlayResponse = change;
        void_round(VoidRoundRequest) -> VoidRoundResponse = change;
        set_presence(SetPresenceRequest) -> SetPresenceResponse = change;
        take_seat(TakeSeatRequest) -> TakeSeatResponse = change;
        leave_seat(LeaveSeatRequest) -> LeaveSeatResponse = change;
        report_draws(ReportDrawsRequest) -> ReportDrawsResponse = change;
        retract_draws(RetractDrawsRequest) -> RetractDrawsResponse = change;
        confirm_draws(ConfirmDrawsRequest) -> ConfirmDrawsResponse = change;
        change_shoe(ChangeShoeRequest) -> ChangeShoeResponse = change;
        correct_round(CorrectRoundRequest) -> CorrectRoundResponse = change;
        resolve(ResolveRequest) -> ResolveResponse = rounds::resolve;
        get_round(GetRoundRequest) -> GetRoundResponse = rounds::get_round;
        list_rounds(ListRoundsRequest) -> ListRoundsResponse = rounds::list_rounds;
        get_bet(GetBetRequest) -> GetBetResponse = rounds::get_bet;
        list_bets(ListBetsRequest) -> ListBetsResponse = rounds::list_bets;
        search_bets(SearchBetsRequest) -> SearchBetsResponse = rounds::search_bets;
        get_call(GetCallRequest) -> GetCallResponse = rounds::get_call;
    } streams {}

    Settlements {
        list(ListRequest) -> ListResponse = settlements::list;
        get_totals(GetTotalsRequest) -> GetTotalsResponse = settlements::get_totals;
        list_adjustments(ListAdjustmentsRequest) -> ListAdjustmentsResponse = settlements::list_adjustments;
    } streams {
        watch(WatchRequest) -> WatchStream<WatchResponse> = settlements::watch;
        watch_adjustments(WatchAdjustmentsRequest) -> WatchAdjustmentsStream<WatchAdjustmentsResponse> = settlements::watch_adjustments;
    }

    Audit {
        get_proof(GetProofRequest) -> GetProofResponse = audit::get_proof;
        get_commitment(GetCommitmentRequest) -> GetCommitmentResponse = audit::get_commitment;
        get_receipt(GetReceiptRequest) -> GetReceiptResponse = audit::get_receipt;
        get_checkpoint(GetCheckpointRequest) -> GetCheckpointResponse = audit::get_checkpoint;
        get_inclusion_proof(GetInclusionProofRequest) -> GetInclusionProofResponse = audit::get_inclusion_proof;
        get_consistency_proof(GetConsistencyProofRequest) -> GetConsistencyProofResponse = audit::get_consistency_proof;
    } streams {
        export_log(ExportLogRequest) -> ExportLogStream<ExportLogResponse> = audit::export_log;
    }
}
