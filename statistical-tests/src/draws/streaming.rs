//! What every test of draws is to the battery.

use crate::finding::Finding;

/// A test that keeps running totals.
pub(super) trait StreamingTest: Send {
    /// Takes more data: leads, or whole rounds one after another.
    fn observe(&mut self, values: &[u16]);

    /// What the test found in all `rounds` rounds.
    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding>;
}
