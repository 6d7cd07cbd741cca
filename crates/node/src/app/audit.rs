//! The `Audit` calls. They only read, on threads of their own, so no bet ever waits for a hash or a signature.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::{
    caller::Caller,
    context::App,
    streams::{self, Stream},
};
use crate::{api, failure::Failure, fair::Digest, keys::Role, log::Subtrees, read::proofs, table::Refusal};

fn bytes(path: Vec<Digest>) -> Vec<Vec<u8>> {
    path.into_iter().map(|hash| hash.0.to_vec()).collect()
}

pub(crate) async fn get_proof(
    app: &App,
    caller: Caller,
    request: api::GetProofRequest,
) -> Result<api::GetProofResponse, Failure> {
    caller.check_sees(&request.player)?;
    let proof =
        app.replay(caller.share(), move |history| {
            Ok(proofs::proof(history, caller.asker(), &request)?.to_json())
        })
        .await?;
    Ok(api::GetProofResponse { proof })
}

pub(crate) async fn get_commitment(
    app: &App,
    caller: Caller,
    request: api::GetCommitmentRequest,
) -> Result<api::GetCommitmentResponse, Failure> {
    let signed = app
        .replay(caller.share(), move |history| proofs::commitment(history, caller.asker(), &request))
        .await?;
    Ok(api::GetCommitmentResponse { note: signed.to_string() })
}

pub(crate) async fn get_receipt(
    app: &App,
    caller: Caller,
    request: api::GetReceiptRequest,
) -> Result<api::GetReceiptResponse, Failure> {
    caller.check_sees_players()?;
    let signed = app
        .read(caller.share(), move |history| proofs::receipt(history, caller.asker(), &request.slip))
        .await?;
    Ok(api::GetReceiptResponse { note: signed.to_string() })
}

pub(crate) async fn get_checkpoint(
    app: &App,
    caller: Caller,
    _: api::GetCheckpointRequest,
) -> Result<api::GetCheckpointResponse, Failure> {
    let checkpoint = app.read(caller.share(), |history| history.checkpoint()).await?;
    let signer = app.history.notary().signer.public().to_string();
    Ok(api::GetCheckpointResponse { note: checkpoint.to_string(), size: checkpoint.size(), signer })
}

pub(crate) async fn get_inclusion_proof(
    app: &App,
    caller: Caller,
    request: api::GetInclusionProofRequest,
) -> Result<api::GetInclusionProofResponse, Failure> {
    let api::GetInclusionProofRequest { index, size } = request;
    if index >= size {
        return Err(Refusal::malformed("index", "it must be less than `size`").into());
    }
    let path =
        app.read(caller.share(), move |history| history.publisher().inclusion(index, history.reached(size)?));
    Ok(api::GetInclusionProofResponse { path: bytes(path.await?) })
}

pub(crate) async fn get_consistency_proof(
    app: &App,
    caller: Caller,
    request: api::GetConsistencyProofRequest,
) -> Result<api::GetConsistencyProofResponse, Failure> {
    let api::GetConsistencyProofRequest { old_size, new_size } = request;
    let path = app.read(caller.share(), move |history| proofs::consistency(history, old_size, new_size));
    Ok(api::GetConsistencyProofResponse { path: bytes(path.await?) })
}

pub(crate) async fn export_log(
    app: &Arc<App>,
    caller: Caller,
    request: api::ExportLogRequest,
) -> Result<Stream<api::ExportLogResponse>, Failure> {
    let caller = caller.streaming()?;
    // An export holds one of a few threads, so a backend's key cannot ask for one.
    if !caller.whole_log && caller.role == Role::Backend {
        return Err(Refusal::WholeLogOnly.into());
    }
    let (exporter, operator) = (caller.clone(), request.operator.clone());
    let range = app
        .read(caller.share(), move |history| proofs::range_to_export(history, exporter.asker(), &request))
        .await?;
    let place = caller.share().place(|quota| &quota.exports)?;
    let history = app.history.clone();
    streams::open(app, caller, |mut outlet| async move {
        // Whoever reads an export may stop to work on it.
        outlet.patience *= 5;
        // When the reader leaves, this task is dropped with `chunks`, and that ends the thread.
        let (sender, mut chunks) = mpsc::channel(1);
        let exporting = tokio::task::spawn_blocking(move || {
            let _place = place;
            proofs::export(&history, range, &operator, |lines| {
                sender.blocking_send(lines).map_err(|_| Failure::Unavailable)
            })
        });
        while let Some(lines) = chunks.recv().await {
            outlet.send(api::ExportLogResponse { lines }, 1).await?;
        }
        exporting.await.unwrap_or(Err(Failure::Internal))
    })
}
