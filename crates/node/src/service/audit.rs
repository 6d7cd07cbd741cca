//! The `Audit` calls. They only read, on threads of their own, so no bet ever waits for a hash or a signature.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Semaphore, mpsc},
    time::Instant,
};
use tonic::{Request, Response, Status};

use super::{
    access::Caller,
    context::{Context, Stream},
    failure::Failure,
    watermark::Watermark,
};
use crate::{
    api::{self, audit_server::Audit},
    fair::Digest,
    log::Subtrees,
    table::Refusal,
};

/// Each export holds a thread for as long as its reader takes.
const MOST_EXPORTS: usize = 8;
/// Hashing a whole second's events at once would take a core from the calls for long enough to be felt.
const FEWEST_TO_HASH: u64 = 2048;
const WATERMARK_PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Auditing {
    context: Arc<Context>,
    exports: Arc<Semaphore>,
}

impl Auditing {
    pub(super) fn new(context: Arc<Context>) -> Self {
        Self { context, exports: Arc::new(Semaphore::new(MOST_EXPORTS)) }
    }
}

/// Keeps the stored tree close behind the log, so that a proof never has much to hash, and the watermark with it.
pub(super) async fn keep_hashing(context: Arc<Context>, watermark: Arc<Watermark>) {
    let mut status = context.queue.status();
    // A failure has been logged, and the next turn takes up the work again.
    while status.changed().await.is_ok() {
        let (watermark, next) = (watermark.clone(), Instant::now() + WATERMARK_PAUSE);
        let follow = move |archive: &_| {
            watermark.follow(archive);
            Ok(())
        };
        context.read(follow).await.ok();

        let (mut growing, mut hashed) = (status.clone(), status.borrow().log_size);
        let hashing = async {
            while let Ok(size) = growing
                .wait_for(|status| status.log_size >= hashed + FEWEST_TO_HASH)
                .await
                .map(|now| now.log_size)
            {
                context.read(|archive| archive.checkpoint()).await.ok();
                hashed = size;
            }
        };
        tokio::time::timeout_at(next, hashing).await.ok();
    }
}

fn bytes(path: Vec<Digest>) -> Vec<Vec<u8>> {
    path.into_iter().map(|hash| hash.0.to_vec()).collect()
}

#[tonic::async_trait]
impl Audit for Auditing {
    type ExportLogStream = Stream<api::ExportLogResponse>;

    async fn get_proof(
        &self,
        request: Request<api::GetProofRequest>,
    ) -> Result<Response<api::GetProofResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let proof =
            self.context.replay(move |archive| Ok(archive.proof(&caller, &request)?.to_json())).await?;
        Ok(Response::new(api::GetProofResponse { proof }))
    }

    async fn get_commitment(
        &self,
        request: Request<api::GetCommitmentRequest>,
    ) -> Result<Response<api::GetCommitmentResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let signed = self.context.replay(move |archive| archive.commitment(&caller, &request)).await?;
        Ok(Response::new(api::GetCommitmentResponse { note: signed.to_string() }))
    }

    async fn get_receipt(
        &self,
        request: Request<api::GetReceiptRequest>,
    ) -> Result<Response<api::GetReceiptResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let signed = self.context.read(move |archive| archive.receipt(&caller, &request.slip)).await?;
        Ok(Response::new(api::GetReceiptResponse { note: signed.to_string() }))
    }

    async fn get_checkpoint(
        &self,
        request: Request<api::GetCheckpointRequest>,
    ) -> Result<Response<api::GetCheckpointResponse>, Status> {
        Caller::of(request)?;
        let checkpoint = self.context.read(|archive| archive.checkpoint()).await?;
        let signer = self.context.archive.notary.signer.public().to_string();
        Ok(Response::new(api::GetCheckpointResponse {
            note: checkpoint.to_string(),
            size: checkpoint.size(),
            signer,
        }))
    }

    async fn get_inclusion_proof(
        &self,
        request: Request<api::GetInclusionProofRequest>,
    ) -> Result<Response<api::GetInclusionProofResponse>, Status> {
        let (_, api::GetInclusionProofRequest { index, size }) = Caller::of(request)?;
        if index >= size {
            return Err(Failure::from(Refusal::malformed("index", "it must be less than `size`")).into());
        }
        let path =
            self.context.read(move |archive| archive.publisher().inclusion(index, archive.reached(size)?));
        Ok(Response::new(api::GetInclusionProofResponse { path: bytes(path.await?) }))
    }

    async fn get_consistency_proof(
        &self,
        request: Request<api::GetConsistencyProofRequest>,
    ) -> Result<Response<api::GetConsistencyProofResponse>, Status> {
        let (_, api::GetConsistencyProofRequest { old_size, new_size }) = Caller::of(request)?;
        if old_size > new_size {
            return Err(Failure::from(Refusal::malformed("old_size", "it must be at most `new_size`")).into());
        }
        let path = self
            .context
            .read(move |archive| archive.publisher().consistency(old_size, archive.reached(new_size)?));
        Ok(Response::new(api::GetConsistencyProofResponse { path: bytes(path.await?) }))
    }

    async fn export_log(
        &self,
        request: Request<api::ExportLogRequest>,
    ) -> Result<Response<Self::ExportLogStream>, Status> {
        let (caller, request) = Caller::streaming(request)?;
        let exporter = caller.clone();
        let range = self.context.read(move |archive| archive.range_to_export(&exporter, &request)).await?;
        let place = self.exports.clone().try_acquire_owned().map_err(|_| Failure::Overloaded)?;
        let archive = self.context.archive.clone();
        Ok(Response::new(self.context.stream(caller, |outlet| async move {
            // When the reader leaves, this task is dropped with `chunks`, and that ends the thread.
            let (sender, mut chunks) = mpsc::channel(1);
            let exporting = tokio::task::spawn_blocking(move || {
                let _place = place;
                archive.export(range, |lines| sender.blocking_send(lines).map_err(|_| Failure::Unavailable))
            });
            while let Some(lines) = chunks.recv().await {
                outlet.send(api::ExportLogResponse { lines }).await?;
            }
            exporting.await.unwrap_or(Err(Failure::Internal))
        })?))
    }
}
