//! Who is signed in. A session only stands for its API key, which passes the gate anew with every call.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use zeroize::Zeroizing;

use crate::{failure::Failure, fair::Digest};

/// One more sign-in with a key ends its oldest.
const MOST_OF_KEY: usize = 256;

/// The sessions of this process, by the hashes of their tokens.
pub(super) struct Sessions {
    pub(super) lifetime: Duration,
    open: Mutex<HashMap<Digest, Session>>,
}

struct Session {
    authorization: Zeroizing<String>,
    began: Instant,
}

impl Sessions {
    pub(super) fn new(lifetime: Duration) -> Self {
        Self { lifetime, open: Mutex::default() }
    }

    /// Begins a session for a key that the gate has let in, and returns its token.
    pub(super) fn begin(&self, authorization: Zeroizing<String>) -> Result<String, Failure> {
        let mut token = [0; 32];
        getrandom::fill(&mut token).map_err(|_| Failure::Unavailable)?;
        let (token, mut open) = (hex::encode(token), self.open());
        open.retain(|_, session| session.began.elapsed() < self.lifetime);
        let of_key = open.iter().filter(|(_, session)| session.authorization == authorization);
        let of_key: Vec<_> = of_key.map(|(hash, session)| (session.began, *hash)).collect();
        if let Some((_, oldest)) =
            of_key.iter().min_by_key(|(began, _)| began).filter(|_| of_key.len() >= MOST_OF_KEY)
        {
            open.remove(oldest);
        }
        open.insert(Digest::of(&token), Session { authorization, began: Instant::now() });
        Ok(token)
    }

    /// The `authorization` header that `token` stands for, unless it has expired.
    pub(super) fn find(&self, token: &str) -> Option<Zeroizing<String>> {
        let open = self.open();
        let session = open.get(&Digest::of(token)).filter(|session| session.began.elapsed() < self.lifetime);
        session.map(|session| session.authorization.clone())
    }

    pub(super) fn end(&self, token: &str) {
        self.open().remove(&Digest::of(token));
    }

    fn open(&self) -> MutexGuard<'_, HashMap<Digest, Session>> {
        self.open.lock()
    }
}
