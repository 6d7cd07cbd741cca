//! The doors through which `fuzz/` reaches the node's readers. Each says whether it could read its input.

use crate::{
    DatabaseUrl,
    app::pages::{RoundToken, read_place, read_token},
    read::{cursor, index::Tally},
    store::Entry,
};

/// A database's URL, to which it does not connect.
pub fn database_url(text: &str) -> bool {
    text.parse().is_ok_and(|url: DatabaseUrl| url.is_sound())
}

/// A cursor of a feed, or any page's token.
pub fn place(text: &str) -> bool {
    let (epoch, size) = (1, 1000);
    cursor::read(text, epoch, size).is_ok()
        | read_place(text, epoch, size).is_ok()
        | read_token(text).is_ok()
        | RoundToken::read(text, 0).is_ok()
}

/// A row of the log, or one of the index's totals.
pub fn row(bytes: &[u8]) -> bool {
    Entry::unpack(0, bytes, &mut Vec::new()).is_ok() | Tally::decode(bytes).is_some()
}
