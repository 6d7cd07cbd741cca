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
    engine::{Engine, Policy, service_call},
    files,
    keys::{Entropy, Masters, System, Tested, Vault},
    read::History,
    store::{
        CallKey, Identity, Journal, Postgres, PostgresShedder, Reading, Shedder, Sqlite, SqliteShedder,
        Standing, Store, Wants, read_postgres,
    },
};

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
    publish_keys(&history, &config.keys);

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

/// Opens a store that exists, to take archived events out of it.
pub(super) fn open_shedder(config: &Config) -> Result<Box<dyn Shedder>, StoreError> {
    Ok(match &config.database {
        Some(url) => Box::new(PostgresShedder::open(url)?),
        None => Box::new(SqliteShedder::open(&existing_sqlite(config)?)?),
    })
}

/// Whether a node is running on a store that takes only one writer.
pub(super) fn is_served_alone(config: &Config) -> bool {
    config.database.is_none() && Sqlite::is_in_use(&config.data.join(SQLITE))
}

/// The call under which the coming of the master key of that `number` is logged, once.
pub(super) fn rotation_call(number: usize) -> api::Call {
    api::Call { events: 1, ..service_call(format!("master-{number}")) }
}

fn existing_sqlite(config: &Config) -> Result<PathBuf, StoreError> {
    Some(config.data.join(SQLITE)).filter(|path| path.is_file()).ok_or_else(|| {
        StoreError::new(format_args!(
            "{} holds no store: name the --data or --database of `cutcard serve`",
            config.data.display()
        ))
    })
}

/// Leaves the public key beside the master keys, and the first one too if it has changed, for the operator to hand out.
/// That folder may be read-only.
pub(super) fn publish_keys(history: &History, keys: &Path) {
    let (first, latest) =
        (history.vault.first_key(&history.identity.origin), history.notary().signer.public().clone());
    for (name, key) in
        (first != latest).then_some(("first-public.key", first)).into_iter().chain([("public.key", latest)])
    {
        let (path, key) = (keys.join(name), format!("{key}\n"));
        if !fs::read_to_string(&path).is_ok_and(|held| held == key)
            && let Err(why) = fs::write(&path, key)
        {
            tracing::warn!(%why, "{} could not be written; GetCheckpoint gives the same key", path.display());
        }
    }
}

/// Only a new store gets a new key: any other would lose every open seed.
fn new_identity(config: &Config, entropy: &mut dyn Entropy) -> Result<Identity, StoreError> {
    let (masters, mut seed) = (Masters::in_folder(&config.keys), || entropy.seed().map_err(StoreError::new));
    // Of two nodes that race, both read the winner's key.
    if !masters.path(1).exists() {
        masters.add(1, &seed()?, None).map_err(StoreError::new)?;
    }
    let random = format!("cutcard.local/{}", hex::encode(&seed()?.expose()[..6]));
    let origin = config.origin.clone().map_or_else(|| random.parse(), Ok).map_err(StoreError::new)?;
    Ok(Identity {
        origin,
        epoch: 1,
        key_check: read_vault(&config.keys)?.check(),
        standing: Standing::InService,
    })
}

/// The keys that come from the master keys in the folder `keys`.
pub(super) fn read_vault(keys: &Path) -> Result<Vault, StoreError> {
    Masters::in_folder(keys).open().map_err(StoreError::new)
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
            Masters::in_folder(&config.keys).path(1).display()
        )));
    }
    if let Some(origin) = config.origin.as_ref().filter(|&origin| *origin != identity.origin) {
        return Err(StoreError::new(format_args!(
            "this store's origin is {}, and cannot become {origin}",
            identity.origin
        )));
    }
    // A key's file is written before its event, so the event is looked for first.
    let (next, history) = (vault.keys() + 1, History::new(journal, identity, vault));
    let call = rotation_call(next);
    let is_logged = history.journal.call(CallKey::new(&call.operator, &call.id))?.is_some();
    history.follow_keys(&config.keys).map_err(StoreError::new)?;
    if is_logged && history.vault.keys() < next {
        return Err(StoreError::new(format_args!(
            "this store's keys have been rotated, and {} is missing: put it back",
            Masters::in_folder(&config.keys).path(next).display()
        )));
    }
    Ok(history)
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

/// Salts an event that is written without the engine.
pub(super) fn salted(event: api::Event) -> Result<api::Event, StoreError> {
    let salt = System.seed().map_err(StoreError::new)?.expose()[..16].to_vec();
    Ok(api::Event { salt, ..event })
}
