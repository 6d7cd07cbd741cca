//! Takes the house's checkpoint to its witnesses, and leaves what they cosign where the nodes find it.

use std::{thread, time::Duration};

use serde::Serialize;

use super::{config::Config, error::StoreError, offline::Offline};
use crate::{
    files,
    log::{Checkpoint, Submission, Subtrees, Vouched, WitnessKey, Witnesses},
    outbound,
    read::{History, WITNESSED},
};

const PATIENCE: Duration = Duration::from_secs(10);
const LARGEST_ANSWER: usize = 1 << 16;
/// Another submitter may move a witness on between two requests.
const MOST_TRIES: usize = 3;

/// What came of showing the witnesses a checkpoint.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Submitted {
    /// The checkpoint, with every cosignature that came back.
    pub checkpoint: String,
    /// The quorum, if there is one.
    pub vouched: Option<Vouched>,
    /// Those who did not cosign.
    pub withheld: Vec<Withheld>,
}

/// Why a witness did not cosign.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Withheld {
    /// Its name in the policy.
    pub witness: String,
    /// Whether it has seen another history than the store's.
    pub disputes: bool,
    /// The cause.
    pub why: String,
}

enum NoCosignature {
    Disputed(String),
    Failed(String),
}

/// Shows each of the `witnesses` the log of `config` as it now stands. If a quorum cosigns, the nodes hand out those
/// cosignatures with proofs and exports.
pub fn submit_checkpoint(config: &Config, witnesses: &Witnesses) -> Result<Submitted, StoreError> {
    let history = &Offline::open_in_service(config)?.history;
    let signed = history.checkpoint()?.without_cosignatures(history.identity.origin.as_str());
    let answers: Vec<_> = thread::scope(|scope| {
        let signed = &signed;
        let asking = Vec::from_iter(
            witnesses
                .each()
                .map(|(name, key, url)| (name, scope.spawn(move || ask(history, signed, key, url)))),
        );
        let lost = |_| Err(NoCosignature::Failed("the request broke off".into()));
        asking.into_iter().map(|(name, answer)| (name, answer.join().unwrap_or_else(lost))).collect()
    });
    let (mut text, mut withheld) = (signed.to_string(), Vec::new());
    for (name, answer) in answers {
        match answer {
            Ok(line) => text.push_str(&line),
            Err(NoCosignature::Disputed(why)) => {
                withheld.push(Withheld { witness: name.into(), disputes: true, why })
            }
            Err(NoCosignature::Failed(why)) => {
                withheld.push(Withheld { witness: name.into(), disputes: false, why })
            }
        }
    }
    let cosigned =
        text.parse().and_then(|checkpoint| witnesses.cosigned(&checkpoint)).map_err(StoreError::new)?;
    let vouched = witnesses.vouched(&cosigned, signed.size());
    if vouched.is_some() {
        let path = config.keys.join(WITNESSED);
        files::write(&path, &text)
            .map_err(|why| StoreError::new(format_args!("cannot write {}: {why}", path.display())))?;
    }
    Ok(Submitted { checkpoint: text, vouched, withheld })
}

/// The line in which the witness at `url` cosigns `checkpoint` with `key`.
fn ask(
    history: &History,
    checkpoint: &Checkpoint,
    key: &WitnessKey,
    url: Option<&str>,
) -> Result<String, NoCosignature> {
    use NoCosignature::{Disputed, Failed};
    let url = url.ok_or_else(|| Failed("the policy gives no address for it".into()))?;
    let url = format!("{}/add-checkpoint", url.trim_end_matches('/'));
    let mut old = 0;
    for _ in 0..MOST_TRIES {
        let path = history
            .publisher()
            .consistency(old, checkpoint.size())
            .map_err(|why| Failed(StoreError::from(why).to_string()))?;
        let (status, answer) =
            post(url.clone(), Submission { old, path, checkpoint: checkpoint.clone() }.to_string())
                .map_err(Failed)?;
        let is_cosignature = |line: &&str| {
            format!("{checkpoint}{line}")
                .parse()
                .and_then(|cosigned| key.cosigned(&cosigned))
                .is_ok_and(|at| at.is_some())
        };
        match (status, answer.trim().parse()) {
            (200, _) => {
                let line = answer.split_inclusive('\n').find(is_cosignature).map(String::from);
                return line
                    .ok_or_else(|| Failed("its answer is not signed with its key in the policy".into()));
            }
            (409, Ok(size)) if size <= checkpoint.size() => old = size,
            (409, Ok(size)) if history.reached(size).is_err() => {
                return Err(Disputed(format!(
                    "it has cosigned {size} events of this log, which is more than the store has"
                )));
            }
            (409, Ok(_)) => break,
            (422, _) => {
                return Err(Disputed(format!("the first {old} events that it cosigned are not the store's")));
            }
            _ => {
                return Err(Failed(format!(
                    "it answered {status}: {}",
                    String::from_iter(answer.trim().chars().take(200))
                )));
            }
        }
    }
    Err(Failed("somebody else is showing it later checkpoints".into()))
}

fn post(url: String, body: String) -> Result<(u16, String), String> {
    outbound::wait(async move {
        let client = reqwest::Client::builder()
            .timeout(PATIENCE)
            .redirect(reqwest::redirect::Policy::none())
            .build()?;
        let (mut response, mut answer) = (client.post(url).body(body).send().await?, Vec::new());
        while answer.len() < LARGEST_ANSWER
            && let Some(chunk) = response.chunk().await?
        {
            answer.extend(chunk);
        }
        Ok::<_, reqwest::Error>((response.status().as_u16(), String::from_utf8_lossy(&answer).into_owned()))
    })
}
