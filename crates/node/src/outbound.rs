//! Requests to other servers, for a thread that may block.

use std::sync::{LazyLock, mpsc};

use tokio::runtime::{Builder, Runtime};

#[expect(deprecated, reason = "ring is what the gRPC side uses, though it has no post-quantum exchange")]
static RUNTIME: LazyLock<Result<Runtime, String>> = LazyLock::new(|| {
    // It fails only if the program has chosen a provider of its own.
    rustls::crypto::ring::default_provider().install_default().ok();
    let built = Builder::new_multi_thread().worker_threads(1).thread_name("outbound").enable_all().build();
    built.map_err(|why| why.to_string())
});

/// Runs `request` on a thread of its own, and waits for it. An error is given with its first cause.
pub(crate) fn wait<T: Send + 'static, E: std::error::Error>(
    request: impl Future<Output = Result<T, E>> + Send + 'static,
) -> Result<T, String> {
    let (sender, answer) = mpsc::channel();
    RUNTIME.as_ref()?.spawn(async move { sender.send(request.await.map_err(|why| explained(&why))).ok() });
    answer.recv().map_err(|why| why.to_string())?
}

fn explained(error: &dyn std::error::Error) -> String {
    let (said, first) =
        (error.to_string(), std::iter::successors(error.source(), |cause| cause.source()).last());
    first
        .map(ToString::to_string)
        .filter(|first| !said.contains(first))
        .map_or(said.clone(), |first| format!("{said}: {first}"))
}
