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
mod view;

pub use crate::ledger::{Ledger, Totals};
pub use command::{Act, Command, Slip, Update};
pub use plan::Plan;
pub use presets::Preset;
pub use presets::lowest_preset_stake;
pub use refusal::Refusal;
pub use replay::{Fault, replay, resume};
pub use round::{Round, check_opened_admits};
pub use secret::Secret;
pub use settings::Settings;
pub use time::Time;
pub use view::{Viewer, answer_from_events, settlement};

/// The most bets in one slip.
pub const MAX_BETS_IN_SLIP: usize = 200;
/// The most bets that one player may place in a round, cancelled ones included. It keeps a player's view
/// and proof inside one gRPC message.
pub const MAX_BETS_OF_PLAYER: usize = 1_000;
/// The most bets in a round, cancelled ones included.
pub const MAX_BETS_IN_ROUND: usize = 250_000;
