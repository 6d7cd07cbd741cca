//! Proofs and exports straight from a store, whether or not a service is running on it.

use std::io;

use super::{
    config::Config,
    error::StoreError,
    last_checkpoint::LastCheckpoint,
    opening::{open_for_reading, unlock},
};
use crate::{
    api,
    app::Caller,
    audit::Proof,
    failure::Failure,
    fair::Digest,
    read::{History, proofs},
};

/// A store that is open for reading. It adds nothing to the log.
pub struct Offline {
    pub(super) history: History,
}

impl Offline {
    /// Opens the store of `config` with its master key, from which the signing key comes.
    pub fn open(config: &Config) -> Result<Self, StoreError> {
        let (journal, identity) = open_for_reading(config)?;
        Ok(Self { history: unlock(journal, identity, config)? })
    }

    /// The same for a store that is to be copied, changed or vouched for. It must be the deployment's latest.
    pub(super) fn open_in_service(config: &Config) -> Result<Self, StoreError> {
        let last_checkpoint = LastCheckpoint::in_folder(&config.keys);
        let (kept, store) = (last_checkpoint.read()?, Self::open(config)?);
        store.history.identity.check_in_service()?;
        kept.iter().try_for_each(|kept| last_checkpoint.check(kept, &store.history))?;
        Ok(store)
    }

    /// Answers as `GetConsistencyProof` does.
    pub fn consistency(&self, old_size: u64, new_size: u64) -> Result<Vec<Digest>, StoreError> {
        Ok(proofs::consistency(&self.history, old_size, new_size)?)
    }

    /// Answers as `GetProof` does.
    pub fn proof(&self, request: &api::GetProofRequest) -> Result<Proof, StoreError> {
        Ok(proofs::proof(&self.history, Caller::local().asker(), request)?)
    }

    /// Writes what `ExportLog` sends. `progress` is told about how many events are written, and their number.
    pub fn export(
        &self,
        request: &api::ExportLogRequest,
        out: &mut dyn io::Write,
        mut progress: impl FnMut(u64, u64),
    ) -> io::Result<()> {
        let mut written = Ok(());
        let exported =
            proofs::range_to_export(&self.history, Caller::local().asker(), request).and_then(|range| {
                let (mut done, all) = (0, range.end - range.start);
                proofs::export(&self.history, range, &request.operator, |lines| {
                    written = out.write_all(lines.as_bytes());
                    done = all.min(done + lines.lines().count() as u64);
                    progress(done, all);
                    written.as_ref().copied().map_err(|_| Failure::Unavailable)
                })
            });
        written.and(exported.map_err(|why| io::Error::other(StoreError::from(why))))
    }
}
