//! Who may get stakes refunded, given what has been shown. Every refund asks here first.
//!
//! Whoever has seen a part of a result, and can then have the stake back, keeps only the good results.

use super::version::Version;

/// The most that anyone outside the service has seen of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shown {
    Nothing,
    /// Betting has closed in a studio. Nothing is reported yet, but anyone may be watching the wheel.
    OnCamera,
    /// The draws that a bet is shown as it is bought.
    Sale,
    Draw,
}

/// Who asks for a refund.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asker {
    /// A player, who cancels a slip while betting is open.
    Player,
    /// The table's owner, who voids, closes or pauses.
    Owner,
    /// The owner, with an admin's key and a reason.
    Admin,
    /// The end of a wait for openings, a studio's result or a match's second player.
    Deadline,
    /// A match's two clocks, which end together.
    TiedClocks,
}

pub(super) fn may_refund(version: Version, shown: Shown, asker: Asker) -> bool {
    match (shown, asker) {
        (Shown::Nothing, _) | (_, Asker::Admin) | (Shown::Draw, Asker::TiedClocks) => true,
        (Shown::OnCamera, asker) => asker == Asker::Deadline,
        (Shown::Sale, Asker::Deadline) => version == Version::One,
        (Shown::Sale | Shown::Draw, _) => false,
    }
}
