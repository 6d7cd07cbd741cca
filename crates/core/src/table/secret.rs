//! Hides a player's secret choice in the journal until the round's seed is revealed.
//!
//! Each choice has a key of its own, derived from the seed and the call that made it, so the nonce can be
//! zero. Choices are padded to one length, which would otherwise give them away.

use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce, aead::Aead};

use super::refusal::Refusal;
use crate::{
    api,
    fair::{Key, Seed},
};

const PADDED: usize = 64;

/// One choice: the `place`th of `call`, counting a slip's bets from 1.
pub struct Secret<'a> {
    pub seed: &'a Seed,
    pub call: &'a api::Call,
    pub place: usize,
}

impl Secret<'_> {
    /// The bytes that stand for `choice` in an event.
    pub(super) fn hide(&self, choice: &str) -> Vec<u8> {
        let padded = format!("{choice:PADDED$}");
        self.cipher().encrypt(&Nonce::default(), padded.as_bytes()).expect("a short text can be sealed")
    }

    /// The choice that an event's `public` text and `secret` stand for.
    pub fn reveal(&self, public: &str, secret: &[u8]) -> Result<String, Refusal> {
        if secret.is_empty() {
            return Ok(public.into());
        }
        let padded = self
            .cipher()
            .decrypt(&Nonce::default(), secret)
            .ok()
            .and_then(|bytes| String::from_utf8(bytes).ok());
        let padded =
            padded.ok_or_else(|| Refusal::malformed("secret", "it does not open with the round's seed"))?;
        Ok(padded.trim_end().into())
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        let label = format!("{}/{}/{}", self.call.operator, self.call.id, self.place);
        ChaCha20Poly1305::new(Key::for_secret(self.seed, &label).expose().into())
    }
}
