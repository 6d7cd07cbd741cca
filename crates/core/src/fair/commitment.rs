//! The house's promise, published before any cut or bet.

use zeroize::Zeroizing;

use super::{Digest, Origin, Seed, TableId, digest::hex_digits};

/// Everything that is promised along with a round's seed.
#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    /// The deployment.
    pub origin: &'a Origin,
    /// The table.
    pub table: &'a TableId,
    /// The round's number at that table, from 1.
    pub round: u64,
    /// The hash of the ruleset's text, which fixes the paytable.
    pub ruleset: Digest,
    /// The 52 digits of a running shoe, or `-` for a game without one.
    pub shoe: &'a str,
}

impl Terms<'_> {
    /// The commitment to these terms and `seed`.
    pub fn commit(&self, seed: &Seed) -> Digest {
        let seed = Zeroizing::new(hex_digits(seed.expose()));
        Digest::of_lines([
            b"cutcard/v1/commitment".as_slice(),
            self.origin.as_str().as_bytes(),
            self.table.as_str().as_bytes(),
            self.round.to_string().as_bytes(),
            &self.ruleset.hex(),
            self.shoe.as_bytes(),
            &*seed,
        ])
    }
}
