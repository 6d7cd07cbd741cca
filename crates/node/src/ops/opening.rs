//! Opens the store and pairs it with its keys. A store is never served with keys that are not its own.

use std::{
    env, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
    thread,
};

use sha2::{Digest, Sha256};

use super::{config::Config, error::StoreError, last_checkpoint::LastCheckpoint};
use crate::{
    api,
    engine::{Engine, Policy},
    files,
    keys::{Entropy, System, Tested, Vault, read_key, read_or_create_key},
    read::History,
    store::{Identity, Journal, Postgres, Reading, Sqlite, Standing, Store, Wants, read_postgres},
};

const MASTER_KEY: &str = "master.key";
const SQLITE: &str = "journal.sqlite";

/// Opens the store for serving, creating it if there is none, and journals this start.
pub(super) fn open(
    config: &Config,
    last_checkpoint: &LastCheckpoint,
    has_api_keys: bool,
) -> Result<(Engine, Arc<History>), StoreError> {
    // Hashing this program takes as long as opening a long log, so another core does it meanwhile.
    thread::Builder::new().spawn(|| LazyLock::force(&BUILD)).ok();
    let mut entropy = Tested::start(System).map_err(StoreError::new)?;
    let (kept, mut store) = (last_checkpoint.read()?, open_store(config)?);
    // In this order, another node's first start is never taken for a fault: its identity comes before its events.
    let identity = match (&kept, store.journal().size()?, store.identity()?) {
        (Some(kept), 0, None) => return Err(last_checkpoint.behind(kept, "is empty")),
        (None, 0, None) => Some(store.initialise(&new_identity(config, &mut entropy)?)?),
        (_, _, identity) => identity,
    };
    let history = Arc::new(unlock(store.journal(), identity, config)?);
    history.identity.check_in_service()?;
    history.log.anchor()?;
    kept.iter().try_for_each(|kept| last_checkpoint.check(kept, &history))?;
    check_api_keys(&mut *store, has_api_keys, &config.keys)?;
    publish_key(&history, &config.keys.join("public.key"));

    let started = api::ServiceStarted {
        origin: history.identity.origin.to_string(),
        version: env!("CARGO_PKG_VERSION").into(),
        build: BUILD.clone(),
    };
    let guest_clock_floor_millis = config.guest_clock_floor.as_millis().try_into().unwrap_or(u32::MAX);
    let policy =
        Policy { guest_clock_floor_millis, most_timed_tables: config.most_timed_tables, ..Policy::DEFAULT };
    let mut engine =
        Engine::new(store, history.clone(), Box::new(entropy), policy).map_err(StoreError::new)?;
    engine.record_start(started)?;
    last_checkpoint.follow(&history);
    Ok((engine, history))
}

/// A store that has had API keys is never served without any, which would let anyone in.
fn check_api_keys(store: &mut dyn Store, has_api_keys: bool, keys: &Path) -> Result<(), StoreError> {
    match (store.begin(&Wants::default())?.requires_api_keys, has_api_keys) {
        (true, false) => Err(StoreError::new(format_args!(
            "this store has had API keys, and {} holds none: put them back, or make new ones with `cutcard keys create`",
            keys.join("api").display()
        ))),
        (false, true) => Ok(store.require_api_keys()?),
        _ => Ok(()),
    }
}

/// Opens the store for writing, or an empty one in its place.
pub(super) fn open_store(config: &Config) -> Result<Box<dyn Store>, StoreError> {
    if let Some(url) = &config.database {
        return Ok(Box::new(Postgres::open(url)?));
    }
    files::make_folder(&config.data)
        .map_err(|why| StoreError::new(format_args!("cannot make {}: {why}", config.data.display())))?;
    Ok(Box::new(Sqlite::open(&config.data.join(SQLITE))?))
}

/// Opens for writing a store that exists.
pub(super) fn open_existing(config: &Config) -> Result<Box<dyn Store>, StoreError> {
    open_for_reading(config)?;
    open_store(config)
}

/// Opens a store that exists, without getting in the way of a service on it.
pub(super) fn open_for_reading(config: &Config) -> Result<Reading, StoreError> {
    Ok(match &config.database {
        Some(url) => read_postgres(url)?,
        None => Sqlite::read(&existing_sqlite(config)?)?,
    })
}

fn existing_sqlite(config: &Config) -> Result<PathBuf, StoreError> {
    Some(config.data.join(SQLITE)).filter(|path| path.is_file()).ok_or_else(|| {
        StoreError::new(format_args!(
            "{} holds no store: name the --data or --database of `cutcard serve`",
            config.data.display()
        ))
    })
}

/// Leaves the public key beside the master key, for the operator to hand out. That folder may be read-only.
fn publish_key(history: &History, path: &Path) {
    let key = format!("{}\n", history.notary.signer.public());
    if !fs::read_to_string(path).is_ok_and(|held| held == key)
        && let Err(why) = fs::write(path, key)
    {
        tracing::warn!(%why, "{} could not be written; GetCheckpoint gives the same key", path.display());
    }
}

/// Only a new store gets a new key: any other would lose every open seed.
fn new_identity(config: &Config, entropy: &mut dyn Entropy) -> Result<Identity, StoreError> {
    let (path, mut seed) = (config.keys.join(MASTER_KEY), || entropy.seed().map_err(StoreError::new));
    let master = read_or_create_key(&path, &seed()?).map_err(|why| no_key(&path, &why))?;
    let random = format!("cutcard.local/{}", hex::encode(&seed()?.expose()[..6]));
    let origin = config.origin.clone().map_or_else(|| random.parse(), Ok).map_err(StoreError::new)?;
    Ok(Identity {
        origin,
        epoch: 1,
        key_check: Vault::new(&master).check().to_vec(),
        standing: Standing::InService,
    })
}

/// The keys that come from the master key in the folder `keys`.
pub(super) fn read_vault(keys: &Path) -> Result<Vault, StoreError> {
    let path = keys.join(MASTER_KEY);
    Ok(Vault::new(&read_key(&path).map_err(|why| no_key(&path, &why))?))
}

fn no_key(path: &Path, why: &io::Error) -> StoreError {
    StoreError::new(format_args!(
        "cannot read the master key {}: {why}. The store's seeds are encrypted under it",
        path.display()
    ))
}

/// Pairs a journal with its master key.
pub(super) fn unlock(
    journal: Arc<dyn Journal>,
    identity: Option<Identity>,
    config: &Config,
) -> Result<History, StoreError> {
    let identity = identity.ok_or_else(|| {
        StoreError::new(
            "the store was never completed: if a restore or a migrate was filling it, run that again",
        )
    })?;
    let vault = read_vault(&config.keys)?;
    if identity.key_check != vault.check() {
        return Err(StoreError::new(format_args!(
            "{} is not this store's master key: put back the one that it was created with",
            config.keys.join(MASTER_KEY).display()
        )));
    }
    if let Some(origin) = config.origin.as_ref().filter(|&origin| *origin != identity.origin) {
        return Err(StoreError::new(format_args!(
            "this store's origin is {}, and cannot become {origin}",
            identity.origin
        )));
    }
    Ok(History::new(journal, identity, vault))
}

/// The SHA-256 of this executable, or nothing if it cannot be read.
static BUILD: LazyLock<Vec<u8>> = LazyLock::new(|| hash_program().unwrap_or_default());

/// Reads this executable's file as it now is, and hashes it.
pub(super) fn hash_program() -> io::Result<Vec<u8>> {
    let (mut file, mut hash, mut block) = (fs::File::open(env::current_exe()?)?, Sha256::new(), [0; 1 << 16]);
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hash.finalize().to_vec()),
            read => hash.update(&block[..read]),
        }
    }
}
