//! Gives a deployment new keys, has its nodes follow, and puts the keys under an HSM.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{
    config::Config,
    error::StoreError,
    offline::Offline,
    opening::{is_served_alone, open_store, publish_keys, rotation_call, salted},
};
use crate::{
    api::{Event, event::Kind},
    app::App,
    engine::{Reply, Request},
    keys::{ApiKeys, Entropy, Hsm, Masters, Rotation, System, Tested, Vault},
    log::{Handover, Leak, MOST_HANDOVERS},
    read::History,
    store::{self, Batch, CallKey, Wants},
};

const RELOAD: Duration = Duration::from_millis(250);
/// How long a node has a key before it seals with it, so that the other nodes can open what it seals.
const HEAD_START: Duration = Duration::from_secs(2);
/// How long a running node gets to log the change.
const PATIENCE: Duration = Duration::from_secs(20);

/// What a rotation did.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Rotated {
    /// How many keys the house has now had.
    pub number: usize,
    /// The public key until now.
    pub old: String,
    /// The public key from now on.
    pub new: String,
}

/// Makes new keys for signing and sealing, whether or not nodes are running, and logs that as done by whoever `by` is
/// [changed by](ApiKeys::changed_by). With `leaked_from`, no earlier key vouches for that event or any after it.
pub fn rotate_keys(config: &Config, by: &ApiKeys, leaked_from: Option<u64>) -> Result<Rotated, StoreError> {
    let (history, masters) = (Offline::open_in_service(config)?.history, Masters::in_folder(&config.keys));
    let (number, asked) = (history.vault.keys() + 1, by.asked());
    if number > MOST_HANDOVERS + 1 {
        return Err(StoreError::new(format_args!(
            "a deployment's keys can change {MOST_HANDOVERS} times, and these have"
        )));
    }
    let leak = |event| {
        let is_logged = history.reached(event)? < history.journal.size()?;
        Ok::<_, StoreError>(Leak {
            event,
            millis: if is_logged { history.event(event)?.at_millis } else { asked.at_millis },
        })
    };
    let master = Tested::start(System).and_then(|mut entropy| entropy.seed()).map_err(StoreError::new)?;
    let [old, new] =
        [&history.vault, &Vault::new(&master)].map(|vault| vault.signer(&history.identity.origin));
    let handover = Handover::sign(&old, &new, leaked_from.map(leak).transpose()?);
    let rotation = Rotation { handover, asked };
    if !masters.add(number, &master, Some(&rotation)).map_err(StoreError::new)? {
        return Err(StoreError::new("somebody else has just rotated the keys"));
    }
    history.follow_keys(&config.keys).map_err(StoreError::new)?;
    publish_keys(&history, &config.keys);
    log(config, &history, number, &rotation).map_err(|why| {
        StoreError::new(format_args!(
            "the new keys are made, but not logged: {why}. The next node to start will log them"
        ))
    })?;
    Ok(Rotated { number, old: old.public().to_string(), new: new.public().to_string() })
}

/// Writes the event, or where only the running node may, waits until it has.
fn log(config: &Config, history: &History, number: usize, rotation: &Rotation) -> Result<(), StoreError> {
    let (call, began) = (rotation_call(number), Instant::now());
    while history.journal.call(CallKey::new(&call.operator, &call.id))?.is_none() {
        if began.elapsed() > PATIENCE {
            return Err(StoreError::new(
                "the running node has not taken them up, so see that it uses this folder of keys",
            ));
        }
        if is_served_alone(config) {
            std::thread::sleep(RELOAD / 5);
            continue;
        }
        let (mut store, mut batch) = (open_store(config)?, Batch::default());
        let (at_millis, kind) =
            (store.begin(&Wants::default())?.now.0, Some(Kind::Noted(rotation.noted(number))));
        batch.push(&[salted(Event { at_millis, kind, call: Some(call.clone()), ..Event::default() })?])?;
        match store.commit(&batch) {
            Ok(_) | Err(store::Error::Conflict) => {}
            Err(why) => return Err(why.into()),
        }
    }
    Ok(())
}

/// Puts the master keys in the folder `keys` under the AES key `label` of a PKCS#11 `token`, which is made if need be.
/// The PIN is in `CUTCARD_HSM_PIN`. Returns how many keys it guards.
pub fn guard_keys(keys: &Path, module: &Path, token: &str, label: &str) -> Result<usize, StoreError> {
    let module = std::path::absolute(module).map_err(StoreError::new)?;
    Masters::in_folder(keys)
        .guard(&Hsm { module, token: token.into(), label: label.into() })
        .map_err(StoreError::new)
}

/// Keeps a running node up with the folder `keys`: its new keys, and what witnesses have cosigned.
pub(super) async fn follow_keys(app: Arc<App>, keys: Arc<Path>) {
    let (mut logged, mut known, mut complaint) = (1, (app.history.vault.keys(), Instant::now()), None);
    loop {
        let (history, folder) = (app.history.clone(), keys.clone());
        let trouble = tokio::task::spawn_blocking(move || history.follow_keys(&folder))
            .await
            .ok()
            .and_then(Result::err);
        if let Some(why) = trouble.as_ref().filter(|_| trouble != complaint) {
            tracing::error!(why, "the folder of keys has changed, and this node cannot follow");
        }
        complaint = trouble;

        let vault = &app.history.vault;
        if vault.keys() > known.0 {
            known = (vault.keys(), Instant::now());
            tracing::info!(key = %app.history.notary().signer.public(), "signing with a new key");
        }
        if known.1.elapsed() >= HEAD_START {
            vault.seal_with(known.0);
        }
        for (number, rotation) in (2..).zip(vault.rotations()).skip(logged - 1) {
            match app.queue.ask(Request::Note(Some(rotation_call(number)), rotation.noted(number))).await {
                Reply::Failed(_) => break,
                _ => logged = number,
            }
        }
        // A PIN that is tried too often locks its token.
        tokio::time::sleep(if complaint.is_some() { 40 * RELOAD } else { RELOAD }).await;
    }
}
