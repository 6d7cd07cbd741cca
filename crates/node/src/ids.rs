//! The spelling of the ids that callers choose.

use crate::{fair::TableId, table::Refusal};

pub(crate) const LONGEST_ID: usize = 128;

/// Checks a call's id. A `/` would let it pose as a bet's id, and a line feed as two lines of a hash.
pub(crate) fn call_id(field: &'static str, id: &str) -> Result<(), Refusal> {
    if (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'/')
    {
        return Ok(());
    }
    Err(Refusal::malformed(
        field,
        format_args!("it must be 1 to {LONGEST_ID} visible ASCII characters, without a slash"),
    ))
}

pub(crate) fn table_id(text: &str) -> Result<TableId, Refusal> {
    text.parse().map_err(|why| Refusal::malformed("table", why))
}
