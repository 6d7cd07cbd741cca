//! What the commands that work on a store share: the store, named just as it is to `serve`.

use std::{io, path::PathBuf};

use clap::Args as _;
use cutcard::service::{Config, DatabaseUrl};

use super::{serve, settings_file};

#[derive(clap::Args)]
pub(super) struct Store {
    /// The service's settings file, for whichever of `data`, `database` and `keys` are not given here.
    #[arg(long, env = "CUTCARD_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The service's folder [default: cutcard-data]
    #[arg(long, env = "CUTCARD_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The PostgreSQL database: postgres://USER@HOST/DATABASE. The password may be in PGPASSWORD.
    #[arg(long, env = "CUTCARD_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<DatabaseUrl>,
    /// The folder of the keys [default: DATA/keys]
    #[arg(long, env = "CUTCARD_KEYS", value_name = "DIR")]
    keys: Option<PathBuf>,
}

impl Store {
    pub(super) fn config(self) -> anyhow::Result<Config> {
        log_to_terminal();
        let mut serve = serve::Args::augment_args(clap::Command::new("serve"));
        if let Some(file) = &self.config {
            serve = settings_file::with_defaults(serve, file)?;
        }
        let mut settings = serve.get_matches_from(["serve"]);
        let mut config = Config::new(self.data.or(settings.remove_one("data")).unwrap_or_default());
        config.keys = self.keys.or(settings.remove_one("keys")).unwrap_or(config.keys);
        config.database = self.database.or(settings.remove_one("database"));
        Ok(config)
    }
}

/// The cause of a fault in the store goes to the log, which for a command is the terminal.
pub(super) fn log_to_terminal() {
    tracing_subscriber::fmt().with_writer(io::stderr).without_time().with_ansi(false).init();
}
