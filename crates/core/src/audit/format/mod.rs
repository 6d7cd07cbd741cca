//! What proofs, exports, receipts and reports hold, and how they are spelled. Nothing here plays a round.

pub(super) mod asked_by;
mod bulk;
pub(super) mod evidence;
pub(super) mod export;
pub(super) mod kept;
pub(super) mod packed;
pub(super) mod proof;
pub(super) mod receipt;
pub(super) mod report;
pub(super) mod studios;
pub(super) mod text;
pub(super) mod trust;
pub(super) mod verification;
