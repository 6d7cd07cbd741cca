//! Moves a store from SQLite to PostgreSQL.

use super::{
    config::Config,
    error::{StoreError, occupied},
    import::{Import, revisit_tables},
    last_checkpoint::LastCheckpoint,
    opening::{open_existing, open_store, unlock},
};
use crate::{
    audit::Source,
    log::Checkpoint,
    store::{Identity, Standing, Wants},
};

/// How many events are read at a time.
const PAGE: u64 = 1024;

/// Moves the stopped SQLite store in `config`'s folder to its empty database. Open rounds, cursors and checkpoints
/// stay good. Returns the checkpoint that both stores end at.
pub fn migrate(config: &Config, mut progress: impl FnMut(u64, u64)) -> Result<Checkpoint, StoreError> {
    if config.database.is_none() {
        return Err(StoreError::new("name the PostgreSQL database to move the store to, with --database"));
    }
    let (last_checkpoint, here) =
        (LastCheckpoint::in_folder(&config.keys), Config { database: None, ..config.clone() });
    let (mut from, mut to) = (open_existing(&here)?, open_store(config)?);
    if to.identity()?.is_some() {
        return Err(occupied());
    }
    let source = unlock(from.journal(), from.identity()?, &here)?;
    // A store that is marked as moved is one whose move was cut short at the last step, or is behind.
    if source.identity.standing != Standing::Moved {
        source.identity.check_in_service()?;
    }
    last_checkpoint.read()?.iter().try_for_each(|kept| last_checkpoint.check(kept, &source))?;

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
    if from.begin(&Wants::default())?.requires_api_keys {
        to.require_api_keys()?;
    }
    // In this order there is no moment at which both could be served.
    from.replace_identity(&Identity { standing: Standing::Moved, ..identity.clone() })?;
    to.replace_identity(&identity)?;
    Ok(checkpoint)
}
