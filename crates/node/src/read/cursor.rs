//! A place in the log, as the opaque text that callers hold.

use crate::table::Refusal;

pub(crate) const NOT_OURS: &str = "it is not one that this service gave out";

/// The cursor that stands before the event at `index`.
pub(crate) fn write(epoch: u64, index: u64) -> String {
    format!("{epoch:x}.{index:x}")
}

/// The index that `cursor` stands before. The empty cursor is the beginning.
pub(crate) fn read(cursor: &str, epoch: u64, log_size: u64) -> Result<u64, Refusal> {
    if cursor.is_empty() {
        return Ok(0);
    }
    let number = |digits| u64::from_str_radix(digits, 16).ok();
    match cursor.split_once('.').and_then(|(epoch, index)| number(epoch).zip(number(index))) {
        None => Err(Refusal::malformed("cursor", NOT_OURS)),
        Some((named, index)) if named == epoch && index <= log_size => Ok(index),
        Some(_) => Err(Refusal::ForeignCursor { cursor: cursor.into() }),
    }
}
