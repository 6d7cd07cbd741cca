//! What was dealt against chance. These tests count rounds, so stakes and currencies do not matter to them.

mod counting;
mod draws;
mod ended;
mod hits;
mod lines;
mod refunds;

pub(super) use self::ended::{Chance, Ended};
pub(crate) use self::{
    counting::Counter,
    draws::TableOutcomes,
    hits::Judged,
    lines::LineTest,
    refunds::{RefundTest, VoidRate},
};
