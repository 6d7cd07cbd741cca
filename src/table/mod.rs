//! A table's life, with no clock, storage or randomness of its own.
//!
//! A [`Round`] changes only through [`Round::apply`], which takes an input event and either refuses it,
//! changing nothing, or returns its consequences. The service drafts inputs from [`Command`]s and
//! deadlines; loading a table and auditing one [`replay`] the stored inputs through the same door, and
//! compare the consequences.

mod betting;
mod book;
mod clocks;
mod command;
mod deadlines;
mod plan;
mod playing;
mod presets;
mod refusal;
mod replay;
mod round;
mod secret;
mod settings;
#[cfg(test)]
mod tests;
mod time;
mod totals;
mod view;

pub(crate) use command::{Act, Command, Slip, Update};
pub(crate) use plan::Plan;
pub(crate) use presets::Preset;
pub use presets::lowest_preset_stake;
pub(crate) use refusal::Refusal;
pub(crate) use replay::{Fault, replay, resume};
pub(crate) use round::Round;
pub(crate) use secret::Secret;
pub(crate) use settings::Settings;
pub(crate) use time::Time;
pub(crate) use totals::{Ledger, Totals};
pub(crate) use view::{Viewer, answer_from_events, settlement};

/// The most bets in one slip.
pub(crate) const MAX_BETS_IN_SLIP: usize = 200;
/// The most bets that one player may place in a round, cancelled ones included. It keeps a player's view
/// and proof inside one gRPC message.
pub(crate) const MAX_BETS_OF_PLAYER: usize = 1_000;
/// The most bets in a round, cancelled ones included.
pub(crate) const MAX_BETS_IN_ROUND: usize = 250_000;
