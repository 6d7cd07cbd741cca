//! Lists that come a page at a time, and the tokens that lead from one page to the next.

use std::{fmt, ops::Range};

use prost_types::Timestamp;

use crate::{
    read::cursor::{self, NOT_OURS},
    table::Refusal,
};

/// The number in a page token, which is empty for the first page.
pub(crate) fn read_token(token: &str) -> Result<Option<u64>, Refusal> {
    let number = (!token.is_empty()).then(|| token.parse());
    number.transpose().map_err(|_| Refusal::malformed("page_token", NOT_OURS))
}

/// A place among a round's bets. It names the round, since the current one may end between two pages.
pub(crate) struct RoundToken {
    pub(super) round: u64,
    pub(super) place: usize,
}

impl RoundToken {
    /// Where the page of `token` starts, in a request for the round `asked`. 0 asks for the current one.
    pub(crate) fn read(token: &str, asked: u64) -> Result<Self, Refusal> {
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

/// The two numbers in a page token, which is empty for the first page. The first is a size that the log has had.
pub(crate) fn read_place(token: &str, epoch: u64, size: u64) -> Result<(u64, usize), Refusal> {
    if token.is_empty() {
        return Ok((size, 0));
    }
    let parts = token.split_once('+').and_then(|(cursor, given)| Some((cursor, given.parse().ok()?)));
    let (cursor, given) = parts.ok_or_else(|| Refusal::malformed("page_token", NOT_OURS))?;
    Ok((cursor::read(cursor, epoch, size)?, given))
}

pub(super) fn write_place(epoch: u64, index: u64, given: usize) -> String {
    format!("{}+{given}", cursor::write(epoch, index))
}

/// The whole milliseconds that lie from `from` to before `to`. An end that is left out is open.
pub(super) fn period(from: Option<Timestamp>, to: Option<Timestamp>) -> Result<Range<i64>, Refusal> {
    let millis = |field, Timestamp { seconds, nanos }| {
        let nanos = u32::try_from(nanos).ok().filter(|&nanos| nanos < 1_000_000_000);
        let millis =
            nanos.and_then(|nanos| seconds.checked_mul(1000)?.checked_add(nanos.div_ceil(1_000_000).into()));
        millis.ok_or_else(|| Refusal::malformed(field, "it is no time"))
    };
    let period = from.map_or(Ok(i64::MIN), |at| millis("from", at))?
        ..to.map_or(Ok(i64::MAX), |at| millis("to", at))?;
    if period.start > period.end { Err(Refusal::malformed("to", "it is before `from`")) } else { Ok(period) }
}
