//! `cutcard witness`

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use cutcard::{
    log::Witnesses,
    service::{self, Config, Tls, Witness, WitnessServer},
};

use super::{
    Verdict, kept,
    output::{self, printable, say},
    serve::interruption,
    store::{Store, log_to_terminal},
};

/// Have outsiders cosign the log, so that the house cannot show two histories; or be such a witness.
///
/// Both ends speak C2SP's tlog-witness. A witness sees only hashes.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard witness submit --data /var/lib/cutcard --witnesses policy.txt\n  \
    cutcard witness serve --folder /var/lib/witness")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Args)]
struct Folder {
    /// The witness's own folder.
    #[arg(long, env = "CUTCARD_WITNESS", value_name = "DIR", default_value = "cutcard-witness")]
    folder: PathBuf,
}

#[derive(clap::Subcommand)]
enum Action {
    /// For the house: show the witnesses the log as it now stands, and keep their cosignatures for proofs and exports.
    ///
    /// The exit status is 0 if a quorum cosigned, 1 if any witness has seen another history, and 3 if too few answered.
    #[command(
        after_help = "Example:\n  cutcard witness submit --data /var/lib/cutcard --witnesses policy.txt --every 10"
    )]
    Submit {
        /// The policy that names the witnesses, their addresses and the quorum.
        #[arg(long, value_name = "FILE")]
        witnesses: PathBuf,
        /// Do it again after this many seconds, until a witness has seen another history.
        #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
        every: Option<u32>,
        #[command(flatten)]
        store: Store,
        /// Print one JSON value each time.
        #[arg(long)]
        json: bool,
    },
    /// Make a witness, and print its public key.
    #[command(after_help = "Example:\n  cutcard witness init --name witness.regulator.example")]
    Init {
        /// The name that it signs under.
        #[arg(long)]
        name: String,
        #[command(flatten)]
        at: Folder,
    },
    /// Take a house's log. After a restore the house has a new log, which needs approving again.
    #[command(after_help = "Example:\n  cutcard witness approve --key public.key --epoch 1")]
    Approve {
        /// The house's public key, or a file that holds it.
        #[arg(long)]
        key: String,
        /// The log's epoch. Each restore begins the next.
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        epoch: u64,
        /// In its place, the first line of the checkpoints of a log that is not cutcard's.
        #[arg(long, value_name = "NAME", conflicts_with = "epoch")]
        log: Option<String>,
        #[command(flatten)]
        at: Folder,
    },
    /// Run the witness until it is interrupted.
    #[command(after_help = "Example:\n  cutcard witness serve --listen 0.0.0.0:7380")]
    Serve {
        /// The address to listen on.
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7380")]
        listen: SocketAddr,
        /// Speak TLS, with this certificate chain in PEM.
        #[arg(long, value_name = "FILE", requires = "tls_key")]
        tls_cert: Option<PathBuf>,
        /// That certificate's private key, in PEM.
        #[arg(long, value_name = "FILE", requires = "tls_cert")]
        tls_key: Option<PathBuf>,
        #[command(flatten)]
        at: Folder,
    },
    /// Show the witness's key, its logs and its evidence. The exit status is 1 if it holds proof of two histories.
    #[command(after_help = "Example:\n  cutcard witness status --folder /var/lib/witness")]
    Status {
        #[command(flatten)]
        at: Folder,
        /// Print one JSON value.
        #[arg(long)]
        json: bool,
    },
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        match self.action {
            Action::Submit { witnesses, every, store, json } => {
                let (witnesses, config) = (kept::witnesses(&witnesses)?, store.config()?);
                let mut submitted = submit(&config, &witnesses, json);
                while let (Some(seconds), Ok(Verdict::Holds | Verdict::Unknown)) = (every, &submitted) {
                    std::thread::sleep(Duration::from_secs(seconds.into()));
                    submitted = submit(&config, &witnesses, json).or_else(|why| {
                        eprintln!("error: {}", printable(&format!("{why:#}")));
                        Ok(Verdict::Unknown)
                    });
                }
                return submitted;
            }
            Action::Init { name, at } => say!("{}", Witness::create(&at.folder, &name)?.key()),
            Action::Approve { key, epoch, log, at } => {
                let key = kept::key(&key)?;
                let log = log.unwrap_or_else(|| format!("{}/log/{epoch}", key.name()));
                Witness::open(&at.folder)?.approve(&log, &key)?;
                say!("This witness takes {}.", printable(&log));
            }
            Action::Serve { listen, tls_cert, tls_key, at } => {
                log_to_terminal();
                let tls = tls_cert.zip(tls_key).map(|(certificate, key)| Tls::new(certificate, key, None));
                let (witness, runtime) = (Witness::open(&at.folder)?, tokio::runtime::Runtime::new()?);
                let (_entered, key) = (runtime.enter(), witness.key());
                let (interrupted, server) =
                    (interruption()?, WitnessServer::bind(witness, listen, tls.as_ref())?);
                say!("The witness {key} is listening on {}", server.address());
                runtime.block_on(server.serve(interrupted));
            }
            Action::Status { at, json } => return status(&Witness::open(&at.folder)?, json),
        }
        Ok(Verdict::Holds)
    }
}

fn submit(config: &Config, witnesses: &Witnesses, json: bool) -> anyhow::Result<Verdict> {
    let submitted = service::submit_checkpoint(config, witnesses)?;
    if json {
        output::json(&submitted)?;
    } else {
        for withheld in &submitted.withheld {
            let what = if withheld.disputes { "has seen ANOTHER HISTORY" } else { "did not cosign" };
            say!("{}", printable(&format!("{} {what}: {}", withheld.witness, withheld.why)));
        }
        match &submitted.vouched {
            Some(vouched) => say!("Cosigned: {}.", printable(&vouched.to_string())),
            None => say!("No quorum has cosigned."),
        }
    }
    Ok(match submitted.vouched {
        _ if submitted.withheld.iter().any(|withheld| withheld.disputes) => Verdict::Fails,
        Some(_) => Verdict::Holds,
        None => Verdict::Unknown,
    })
}

fn status(witness: &Witness, json: bool) -> anyhow::Result<Verdict> {
    let logs = witness.logs()?;
    if json {
        output::json(&serde_json::json!({ "key": witness.key(), "logs": logs }))?;
    } else {
        say!("Key  {}", witness.key());
        for log in &logs {
            say!("Log  {}: cosigned to {} events", printable(&log.log), log.events);
            for (what, files) in [("TWO HISTORIES", &log.forks), ("Not shown to go on", &log.unproved)] {
                for file in files {
                    say!("     {what}: {}", file.display());
                }
            }
        }
    }
    Ok(if logs.iter().all(|log| log.forks.is_empty()) { Verdict::Holds } else { Verdict::Fails })
}
