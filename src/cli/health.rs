//! `cutcard health`

use cutcard::client::Target;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::{
    Verdict,
    fetch::{connect, refused},
    output::say,
};

/// Ask a running service whether it can take bets. It needs no API key.
///
/// The exit status is 0 if it can, 1 if it says that it cannot, and 2 if it does not answer.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard health --server 127.0.0.1:50051")]
pub(super) struct Args {
    /// The running service to ask.
    #[arg(long, env = "CUTCARD_SERVER", value_name = "ADDR", default_value = "127.0.0.1:50051")]
    server: String,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut health = HealthClient::new(connect(&self.target, &self.server).await?.connection());
            let status =
                health.check(HealthCheckRequest::default()).await.map_err(refused)?.into_inner().status();
            say!("{}", status.as_str_name());
            Ok(if status == ServingStatus::Serving { Verdict::Holds } else { Verdict::Fails })
        })
    }
}
