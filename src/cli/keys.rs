//! `cutcard keys`

use std::path::PathBuf;

use cutcard::service::{self, ApiKey, ApiKeys, Config, DatabaseUrl, KeyError, Role};
use serde_json::json;

use super::{
    Verdict,
    output::{self, printable, say},
};

/// Create, list and revoke API keys, and change or guard the house's own. A running service follows within a second.
///
/// Once any API key exists, every call needs one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard keys create --operator acme --role backend")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    who: Who,
    /// Print one JSON value.
    #[arg(long, global = true)]
    json: bool,
}

/// Where the keys are.
#[derive(clap::Args)]
pub(super) struct Folders {
    /// The service's folder.
    #[arg(long, global = true, env = "CUTCARD_DATA", value_name = "DIR", default_value = "cutcard-data")]
    data: PathBuf,
    /// The folder of the keys, if they are kept apart from the store [default: DATA/keys].
    #[arg(long, global = true, env = "CUTCARD_KEYS", value_name = "DIR")]
    keys: Option<PathBuf>,
}

impl Folders {
    pub(super) fn config(self) -> Config {
        let mut config = Config::new(self.data);
        config.keys = self.keys.unwrap_or(config.keys);
        config
    }
}

/// Who changes something, and why.
#[derive(clap::Args)]
pub(super) struct Who {
    /// Who makes the change, for the log [default: the user's login name]
    #[arg(long, global = true, value_name = "NAME")]
    by: Option<String>,
    /// Why, for the log.
    #[arg(long, global = true, value_name = "TEXT")]
    reason: Option<String>,
}

impl Who {
    pub(super) fn has_reason(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| !reason.trim().is_empty())
    }

    pub(super) fn changing(&self, keys: ApiKeys) -> ApiKeys {
        let login =
            || ["SUDO_USER", "USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
        let by = self.by.clone().or_else(login).unwrap_or_else(|| "unnamed".into());
        keys.changed_by(&by, self.reason.as_deref().unwrap_or_default())
    }
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a key and print it. Only its hash is kept, so it cannot be shown again.
    #[command(after_help = "Example:\n  cutcard keys create --operator house --role auditor --whole-log")]
    Create {
        /// The operator that the key calls as. Play from before the first key belongs to `local`.
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// What it may do.
        #[arg(long)]
        role: Role,
        /// Let it export the log, which holds every operator's bets.
        #[arg(long)]
        whole_log: bool,
        /// What the key is for, or who holds it.
        #[arg(long, value_name = "TEXT")]
        label: Option<String>,
    },
    /// List the keys.
    #[command(after_help = "Example:\n  cutcard keys list --data /var/lib/cutcard")]
    List,
    /// Take a key back, and end its streams.
    #[command(after_help = "Example:\n  cutcard keys revoke 3f9a1c0b7d2e")]
    Revoke {
        /// The key's id, as `list` shows it, or the key itself.
        id: String,
    },
    /// Name the owners at whose tables an operator plays as a guest. With neither flag, show them.
    #[command(after_help = "Example:\n  cutcard keys accept --operator acme --owners house,partner")]
    Accept {
        /// The operator that is the guest.
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// The only owners that it accepts, beside itself. With no names, it accepts no other.
        #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 0..)]
        owners: Option<Vec<String>>,
        /// Accept every owner, which is the default.
        #[arg(long, conflicts_with = "owners")]
        all: bool,
    },
    /// Give the house new keys for signing and sealing. Open rounds finish, and the first public key stays good.
    #[command(
        after_help = "Example:\n  cutcard keys rotate --data /var/lib/cutcard --reason \"the yearly change\""
    )]
    Rotate {
        /// Mark every earlier key as leaked: it vouches for no event from this index on, unless witnesses cosigned that.
        #[arg(long, value_name = "INDEX")]
        leaked_from: Option<u64>,
        /// The service's PostgreSQL database, if it has one.
        #[arg(long, env = "CUTCARD_DATABASE", value_name = "URL", hide_env_values = true)]
        database: Option<DatabaseUrl>,
    },
    /// Encrypt the house's keys under one that stays in an HSM. From then on they open only with CUTCARD_HSM_PIN.
    #[command(
        after_help = "Example:\n  cutcard keys guard --module /usr/lib/softhsm/libsofthsm2.so --token casino"
    )]
    Guard {
        /// The HSM's PKCS#11 library.
        #[arg(long, value_name = "FILE")]
        module: PathBuf,
        /// The token's label.
        #[arg(long, value_name = "LABEL")]
        token: String,
        /// The label of the AES key, which is made if the token has none.
        #[arg(long, value_name = "LABEL", default_value = "cutcard")]
        label: String,
    },
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let mut config = self.folders.config();
        let keys = self.who.changing(ApiKeys::in_folder(&config.keys));
        let shown = match self.action {
            Action::Create { operator, role, whole_log, label } => {
                let (kept, key) =
                    keys.create_labelled(&operator, role, whole_log, &label.unwrap_or_default())?;
                if self.json {
                    output::json(&json!({ "id": kept.id, "key": key }))?;
                } else {
                    eprintln!(
                        "Key {} is shown only this once. Send it as `authorization: Bearer <key>`.",
                        kept.id
                    );
                    say!("{key}");
                }
                return Ok(Verdict::Holds);
            }
            Action::Accept { operator, owners, all } => {
                if all || owners.is_some() {
                    keys.accept(&operator, owners.as_deref())?;
                }
                let accepted = keys.accepted_owners()?.remove(&operator);
                match accepted.as_deref() {
                    owners if self.json => output::json(&json!({ "operator": operator, "owners": owners }))?,
                    None => say!("{operator} accepts the tables of every owner."),
                    Some([]) => say!("{operator} accepts only its own tables."),
                    Some(owners) => {
                        say!("{operator} accepts its own tables and those of {}.", owners.join(", "))
                    }
                }
                return Ok(Verdict::Holds);
            }
            Action::Rotate { leaked_from, database } => {
                super::store::log_to_terminal();
                config.database = database;
                let rotated = service::rotate_keys(&config, &keys, leaked_from)?;
                if self.json {
                    output::json(&rotated)?;
                } else {
                    eprintln!(
                        "Back up master-{}.toml with the rest of {}. The new public key is:",
                        rotated.number,
                        config.keys.display()
                    );
                    say!("{}", rotated.new);
                }
                return Ok(Verdict::Holds);
            }
            Action::Guard { module, token, label } => {
                let guarded = service::guard_keys(&config.keys, &module, &token, &label)?;
                if self.json {
                    output::json(&json!({ "guarded": guarded }))?;
                } else {
                    say!(
                        "The HSM guards every master key in {}. Older copies of that folder are not guarded.",
                        config.keys.display()
                    );
                }
                return Ok(Verdict::Holds);
            }
            Action::List => {
                let warn = |why: KeyError| eprintln!("warning: {}", printable(&why.to_string()));
                keys.files()?.into_iter().filter_map(|file| file.map_err(warn).ok()).collect()
            }
            Action::Revoke { id } => vec![keys.revoke(&id)?],
        };
        if self.json {
            output::json(&shown)?;
        } else {
            let heading = ["id", "operator", "role", "reads", "state", "label"].map(String::from);
            output::columns(&[heading].into_iter().chain(shown.into_iter().map(row)).collect::<Vec<_>>(), 6)?;
        }
        Ok(Verdict::Holds)
    }
}

fn row(key: ApiKey) -> [String; 6] {
    let reads = if key.whole_log { "whole log" } else { "own play" };
    let state = if key.revoked { "revoked" } else { "in force" };
    [key.id, key.operator, format!("{:?}", key.role).to_lowercase(), reads.into(), state.into(), key.label]
}
