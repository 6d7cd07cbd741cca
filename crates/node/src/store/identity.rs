//! Which log a store holds, and whether it may be served.

use super::error::{Error, damaged};
use crate::fair::Origin;

/// Which journal this is. Only a restore or a move changes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) origin: Origin,
    /// Counts from 1. Cursors name it, so that one from another history is refused.
    pub(crate) epoch: u64,
    /// Tells whether a key is the one that the seeds are encrypted under.
    pub(crate) key_check: Vec<u8>,
    pub(crate) standing: Standing,
}

/// Whether a journal may be served. The stores keep these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    InService = 0,
    /// Some of its tables may still be open.
    Restoring = 1,
    /// Its log goes on in another store.
    Moved = 2,
}

impl Identity {
    pub(super) fn from_row(
        (origin, epoch, key_check, standing): (String, i64, Vec<u8>, i64),
    ) -> Result<Self, Error> {
        let known = [Standing::InService, Standing::Restoring, Standing::Moved];
        let standing = known.into_iter().find(|known| *known as i64 == standing);
        let standing = standing.ok_or_else(|| damaged("its standing is unknown"))?;
        Ok(Self { origin: origin.parse().map_err(damaged)?, epoch: epoch as u64, key_check, standing })
    }

    pub(crate) fn check_in_service(&self) -> Result<(), Error> {
        Err(Error::Unusable(String::from(match self.standing {
            Standing::InService => return Ok(()),
            Standing::Restoring => "a restore of this store did not finish: run `cutcard restore --in-place`",
            Standing::Moved => "this store was moved to PostgreSQL: name that with --database",
        })))
    }
}
