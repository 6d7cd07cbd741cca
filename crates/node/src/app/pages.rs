//! Lists that come a page at a time, and the tokens that lead from one page to the next.

use std::fmt;

use crate::{read::cursor::NOT_OURS, table::Refusal};

/// The number in a page token, which is empty for the first page.
pub(super) fn read_token(token: &str) -> Result<Option<u64>, Refusal> {
    let number = (!token.is_empty()).then(|| token.parse());
    number.transpose().map_err(|_| Refusal::malformed("page_token", NOT_OURS))
}

/// A place among a round's bets. It names the round, since the current one may end between two pages.
pub(super) struct RoundToken {
    pub(super) round: u64,
    pub(super) place: usize,
}

impl RoundToken {
    /// Where the page of `token` starts, in a request for the round `asked`. 0 asks for the current one.
    pub(super) fn read(token: &str, asked: u64) -> Result<Self, Refusal> {
        if token.is_empty() {
            return Ok(Self { round: asked, place: 0 });
        }
        let parts =
            token.split_once('.').and_then(|(round, place)| round.parse().ok().zip(place.parse().ok()));
        match parts {
            None => Err(Refusal::malformed("page_token", NOT_OURS)),
            Some((round, place)) if asked == 0 || asked == round => Ok(Self { round, place }),
            Some((round, _)) => Err(Refusal::malformed("page_token", format_args!("it is of round {round}"))),
        }
    }
}

impl fmt::Display for RoundToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.round, self.place)
    }
}

/// How many items a page has at most, when `asked` for. 0 asks for the `most`.
pub(super) fn page_size(asked: u32, most: usize) -> usize {
    if asked == 0 { most } else { most.min(asked as usize) }
}

/// The first `size` of `items`, and the token of the next if there is one. Each item comes with its token.
pub(super) fn page<T>(mut items: impl Iterator<Item = (impl ToString, T)>, size: usize) -> (Vec<T>, String) {
    let page = items.by_ref().take(size).map(|(_, item)| item).collect();
    (page, items.next().map(|(token, _)| token.to_string()).unwrap_or_default())
}
