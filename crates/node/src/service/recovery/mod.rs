//! Backs a store up, restores it, and moves it to PostgreSQL.
//!
//! Only the log is ever copied, and a copy counts once it hashes to a checkpoint that the store's own key has
//! signed. All other rows are built again from it. Until that is done the new store is refused by `serve`, and the
//! same command takes the work up where it stopped.

mod backup;
mod rebuild;

use std::path::Path;

pub use backup::backup;
use serde::Serialize;

use self::{
    backup::Backup,
    rebuild::{Import, revisit_tables},
};
use super::{
    archive::Archive,
    entropy::{Entropy, System},
    failure::StoreError,
    opening::{open_existing, open_store, read_vault, unlock},
    server::Config,
    watermark::{self, Watermark},
};
use crate::{
    api::{self, Event, event::Kind},
    audit::{AbandonedBet, Source},
    journal::{Batch, Identity, Standing, Store, Wants},
    log::Checkpoint,
    table::Time,
};

/// How many events are read at a time.
const PAGE: u64 = 1024;

/// What a restore did.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Restored {
    /// The log's new epoch.
    pub epoch: u64,
    /// How many events were kept.
    pub events: u64,
    /// How many more the last kept checkpoint signs, if there is one of the same epoch. Those after it are not counted.
    pub lost_at_least: Option<u64>,
    /// How many tables it closed.
    pub tables_closed: u64,
    /// The bets that were open. They are not settled, and never will be here.
    pub open_bets: Vec<AbandonedBet>,
}

/// Fills the empty store of `config` from `backup`, or without one takes the store as it is. Then it starts a new
/// epoch, at least `least_epoch`, and closes every table. `progress` is told the events copied and their number.
pub fn restore(
    config: &Config,
    backup: Option<&Path>,
    least_epoch: u64,
    mut progress: impl FnMut(u64, u64),
) -> Result<Restored, StoreError> {
    let watermark = Watermark::in_folder(&config.keys);
    let (kept, vault) = (watermark.read()?, read_vault(&config.keys)?);
    let backup = backup.map(|path| Backup::check(path, &vault, &mut progress)).transpose()?;
    let mut store = if backup.is_some() { open_store(config)? } else { open_existing(config)? };
    let old = match (backup, store.identity()?) {
        (Some(_), Some(Identity { standing: Standing::Restoring, .. })) => {
            return Err(StoreError::new(
                "a restore has already filled this store: finish it with --in-place",
            ));
        }
        (Some(_), Some(_)) => return Err(occupied()),
        (Some(backup), None) => {
            let archive = Archive::new(store.journal(), backup.identity.clone(), vault);
            let mut import = Import::new(&mut *store, &backup.checkpoint, &mut progress)?;
            backup.read(|leaf| import.push(leaf))?;
            import.finish(&archive)?;
            archive
        }
        (None, identity) => unlock(store.journal(), identity, config)?,
    };
    if kept.as_ref().is_some_and(|kept| kept.check(old.notary.signer.public()).is_err()) {
        return Err(StoreError::new(format_args!(
            "the checkpoint in {} is of another deployment",
            config.keys.display()
        )));
    }

    let events = old.journal.size()?;
    let of_same_log = kept.as_ref().filter(|kept| kept.log() == old.notary.log);
    let latest_epoch = old.identity.epoch.max(kept.as_ref().map_or(0, watermark::epoch));
    let mut restored = Restored {
        epoch: least_epoch.max(latest_epoch + 1),
        events,
        lost_at_least: of_same_log.map(|kept| kept.size().saturating_sub(events)),
        tables_closed: 0,
        open_bets: Vec::new(),
    };
    // Any node that still runs stops at the new epoch, and none starts until the last table has closed.
    let mut identity = Identity { epoch: restored.epoch, standing: Standing::Restoring, ..old.identity };
    store.replace_identity(&identity)?;
    let archive = Archive::new(old.journal, identity.clone(), old.vault);
    close_tables(&mut *store, &archive, kept.as_ref(), &mut restored)?;
    identity.standing = Standing::InService;
    store.replace_identity(&identity)?;
    watermark.follow(&archive);
    Ok(restored)
}

/// Journals the restore, and abandons the round of every table that is open.
fn close_tables(
    store: &mut dyn Store,
    archive: &Archive,
    kept: Option<&Checkpoint>,
    restored: &mut Restored,
) -> Result<(), StoreError> {
    let salted = |event: Event| {
        let salt = System.seed().map_err(StoreError::new)?.expose()[..16].to_vec();
        Ok::<_, StoreError>(Event { salt, ..event })
    };
    let (now @ Time(at_millis), mut batch) = (store.begin(&Wants::default())?.now, Batch::default());
    let last_checkpoint = kept.map(Checkpoint::to_string).unwrap_or_default();
    let kind = Some(Kind::StoreRestored(api::StoreRestored { epoch: restored.epoch, last_checkpoint }));
    batch.push(&[salted(Event { at_millis, kind, ..Event::default() })?])?;
    store.commit(&batch)?;
    revisit_tables(store, archive, |round, batch| {
        if !round.is_over() {
            let input = round.input(None, Kind::RoundAbandoned(api::RoundAbandoned {}), now);
            let ended = round.apply(&input).map_err(StoreError::new)?;
            batch.push(&[input].into_iter().chain(ended).map(salted).collect::<Result<Vec<_>, _>>()?)?;
            restored.tables_closed += 1;
            restored.open_bets.extend(AbandonedBet::all(round));
        }
        Ok(())
    })
}

/// Moves the stopped SQLite store in `config`'s folder to its empty database. Open rounds, cursors and checkpoints
/// stay good. Returns the checkpoint that both stores end at.
pub fn migrate(config: &Config, mut progress: impl FnMut(u64, u64)) -> Result<Checkpoint, StoreError> {
    if config.database.is_none() {
        return Err(StoreError::new("name the PostgreSQL database to move the store to, with --database"));
    }
    let (watermark, here) = (Watermark::in_folder(&config.keys), Config { database: None, ..config.clone() });
    let (mut from, mut to) = (open_existing(&here)?, open_store(config)?);
    if to.identity()?.is_some() {
        return Err(occupied());
    }
    let source = unlock(from.journal(), from.identity()?, &here)?;
    // A store that is marked as moved is one whose move was cut short at the last step, or is behind.
    if source.identity.standing != Standing::Moved {
        source.identity.check_in_service()?;
    }
    watermark.read()?.iter().try_for_each(|kept| watermark.check(kept, &source))?;

    let (checkpoint, identity) =
        (source.checkpoint()?, Identity { standing: Standing::InService, ..source.identity.clone() });
    let copy = unlock(to.journal(), Some(identity.clone()), config)?;
    let mut import = Import::new(&mut *to, &checkpoint, &mut progress)?;
    for start in (0..checkpoint.size()).step_by(PAGE as usize) {
        let leaves = source.leaves(start..checkpoint.size().min(start + PAGE))?;
        leaves.into_iter().try_for_each(|leaf| import.push(leaf))?;
    }
    import.finish(&copy)?;
    revisit_tables(&mut *to, &copy, |_, _| Ok(()))?;
    // In this order there is no moment at which both could be served.
    from.replace_identity(&Identity { standing: Standing::Moved, ..identity.clone() })?;
    to.replace_identity(&identity)?;
    Ok(checkpoint)
}

fn occupied() -> StoreError {
    StoreError::new(
        "there is a store in that place already, and none is ever overwritten: name an empty database or folder",
    )
}
