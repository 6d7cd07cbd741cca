//! Starts a new epoch of the log, from a backup or from a store that has lost events.

use std::path::Path;

use serde::Serialize;

use super::{
    backup::Backup,
    config::Config,
    error::{StoreError, occupied},
    import::{Import, revisit_tables},
    last_checkpoint::LastCheckpoint,
    opening::{open_existing, open_store, read_vault, salted, unlock},
    presence::Presence,
};
use crate::{
    api::{self, Event, event::Kind},
    audit::AbandonedBet,
    log::Checkpoint,
    read::History,
    store::{Batch, Identity, Standing, Store, Wants},
    table::{Due, Time},
};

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
    progress: impl FnMut(u64, u64),
) -> Result<Restored, StoreError> {
    restore_from(config, backup.as_slice(), least_epoch, progress)
}

/// The same from a whole backup and those that were [made since](super::backup_since), in any order.
pub fn restore_from(
    config: &Config,
    backups: &[&Path],
    least_epoch: u64,
    mut progress: impl FnMut(u64, u64),
) -> Result<Restored, StoreError> {
    // It is no refusal, since a script may restore first and then restart the nodes whose store has failed.
    if Presence::is_any_in(&config.keys) {
        tracing::warn!(
            "a node is running with the keys in {}. Stop it: once this restore ends, only the restored store \
             starts with them. If this is only a rehearsal, see \"Rehearsing a restore\" in the manual",
            config.keys.display()
        );
    }
    let last_checkpoint = LastCheckpoint::in_folder(&config.keys);
    let (kept, vault) = (last_checkpoint.read()?, read_vault(&config.keys)?);
    let backup = Backup::check(backups, None, &vault, &mut progress)?;
    let mut store = if backup.is_some() { open_store(config)? } else { open_existing(config)? };
    let old = match (backup, store.identity()?) {
        (Some(_), Some(Identity { standing: Standing::Restoring, .. })) => {
            return Err(StoreError::new(
                "a restore has already filled this store: finish it with --in-place",
            ));
        }
        (Some(_), Some(_)) => return Err(occupied()),
        (Some(backup), None) => {
            let history = History::new(store.journal(), backup.identity.clone(), vault);
            let mut import = Import::new(&mut *store, &backup.checkpoint, &mut progress)?;
            backup.read(|leaf| import.push(leaf))?;
            import.finish(&history)?;
            history
        }
        (None, identity) => unlock(store.journal(), identity, config)?,
    };
    if kept.as_ref().is_some_and(|kept| kept.check(&old.vault.first_key(&old.identity.origin)).is_err()) {
        return Err(StoreError::new(format_args!(
            "the checkpoint in {} is of another deployment",
            config.keys.display()
        )));
    }

    let events = old.journal.size()?;
    let of_same_log = kept.as_ref().filter(|kept| kept.log() == old.notary().log(old.identity.epoch));
    let latest_epoch = old.identity.epoch.max(kept.as_ref().map_or(0, Checkpoint::epoch));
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
    let history = History::new(old.journal, identity.clone(), old.vault);
    close_tables(&mut *store, &history, kept.as_ref(), &mut restored)?;
    identity.standing = Standing::InService;
    store.replace_identity(&identity)?;
    last_checkpoint.follow(&history);
    Ok(restored)
}

/// Journals the restore, and abandons the round of every table that is open.
fn close_tables(
    store: &mut dyn Store,
    history: &History,
    kept: Option<&Checkpoint>,
    restored: &mut Restored,
) -> Result<(), StoreError> {
    let (now @ Time(at_millis), mut batch) = (store.begin(&Wants::default())?.now, Batch::default());
    let last_checkpoint = kept.map(Checkpoint::to_string).unwrap_or_default();
    let kind = Some(Kind::StoreRestored(api::StoreRestored { epoch: restored.epoch, last_checkpoint }));
    batch.push(&[salted(Event { at_millis, kind, ..Event::default() })?])?;
    store.commit(&batch)?;
    revisit_tables(store, history, |round, batch| {
        if !round.is_over() {
            let events = round.pass(Due::Abandon, now).map_err(StoreError::new)?;
            batch.push(&events.into_iter().map(salted).collect::<Result<Vec<_>, _>>()?)?;
            restored.tables_closed += 1;
            restored.open_bets.extend(AbandonedBet::all(round));
        }
        Ok(())
    })
}
