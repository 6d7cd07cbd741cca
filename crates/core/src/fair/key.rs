//! Mixes a round's seed, commitment and cuts into one key for each purpose.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use zeroize::Zeroizing;

use super::{Cut, Digest, Opening, Seed, Stream, absorb_lines};
use crate::text::spelled;

/// Names a bet in a key. The caller chose both parts, so the house cannot move a bet to another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BetTag(pub Digest);

impl BetTag {
    /// The tag of `operator`'s bet `id`.
    pub fn new(operator: &str, id: &str) -> Self {
        Self(Digest::of_lines([operator.as_bytes(), id.as_bytes()]))
    }
}

/// What a stream is drawn for. `B` names a bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose<B = BetTag> {
    /// What the whole table shares.
    Draw,
    /// What is drawn for one bet alone after betting closes.
    DrawFor(B),
    /// What a bet is shown as it is bought, before any opening is known.
    Sale(B),
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw => f.write_str("draw"),
            Self::DrawFor(bet) => write!(f, "draw/{}", bet.0),
            Self::Sale(bet) => write!(f, "sale/{}", bet.0),
        }
    }
}

/// All that a round's keys are made from.
#[derive(Clone, Debug)]
pub struct Keys {
    /// The house's secret.
    pub seed: Seed,
    /// The round's commitment.
    pub commitment: Digest,
    /// The cuts, in the order accepted.
    pub cuts: Vec<Cut>,
    /// The openings of those cuts that have one, in the same order.
    pub openings: Vec<Opening>,
}

impl Keys {
    /// The key for `purpose`.
    pub fn key(&self, purpose: Purpose) -> Key {
        let openings = if matches!(purpose, Purpose::Sale(_)) { &[] } else { self.openings.as_slice() };
        let mut mac = mac(&self.seed);
        absorb_lines(
            &mut mac,
            [b"cutcard/v1/key".as_slice(), &self.commitment.hex(), purpose.to_string().as_bytes()],
        );
        for line in self.cuts.iter().map(spelled).chain(openings.iter().map(spelled)) {
            absorb_lines(&mut mac, [line.as_bytes()]);
        }
        Key::from(<[u8; 32]>::from(mac.finalize().into_bytes()))
    }
}

fn mac(seed: &Seed) -> Hmac<Sha256> {
    Hmac::new_from_slice(seed.expose()).expect("HMAC takes a key of any length")
}

/// The key of one stream: as secret as the seed until the round ends, and wiped when dropped.
pub struct Key(Zeroizing<[u8; 32]>);

impl Key {
    /// The key that hides the secret choice named `label` until `seed` is revealed. Its domain differs
    /// from that of the draws' keys.
    pub(crate) fn for_secret(seed: &Seed, label: &str) -> Self {
        let mut mac = mac(seed);
        absorb_lines(&mut mac, [b"cutcard/v1/secret".as_slice(), label.as_bytes()]);
        Self::from(<[u8; 32]>::from(mac.finalize().into_bytes()))
    }

    /// This key's stream, from its first word.
    pub fn stream(&self) -> Stream {
        Stream::new(self)
    }

    /// The secret bytes. Whoever calls this answers for where they go.
    pub fn expose(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for Key {
    fn from(bytes: [u8; 32]) -> Self {
        Self(Zeroizing::new(bytes))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(..)")
    }
}
