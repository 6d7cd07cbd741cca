//! A table's life, with no clock, storage or randomness of its own.
//!
//! A [`Round`] takes typed inputs: a caller's [`Command`], or what is [`Due`] by the clock. It either refuses one
//! and changes nothing, or yields facts, which `wire` alone turns into the log's events. Loading a table and
//! auditing one [`replay`] the stored inputs through the same door, and compare every event.
//!
//! Each phase is a type in `phase`, and `refunds` is the one policy on who may end a bet without its result.

mod admission;
mod allowance;
mod book;
mod clocks;
mod correction;
mod crowd_view;
mod exposure;
mod fact;
mod hold;
mod input;
mod phase;
mod plan;
mod presets;
mod refunds;
mod refusal;
mod replay;
mod round;
mod seats;
mod secret;
mod settings;
mod shared;
mod slip;
mod stored_once;
#[cfg(test)]
mod tests;
mod time;
mod unrevealed;
mod update;
mod version;
mod view;
mod viewer;
mod wire;

pub(crate) use admission::{admit, check_match};
pub(crate) use book::{Fate, Wager};
pub use correction::{
    Correction, Corrections, adjustment, corrected_round, correction_answer, correction_id,
};
pub use crowd_view::CrowdView;
pub use hold::Hold;
pub use input::{Act, Command, Deal, Due, Lapse, NextTerms, Report, Slip};
pub use plan::Plan;
pub use presets::{Preset, lowest_preset_stake};
pub use refusal::{Refusal, RefusalKind};
pub use replay::{Fault, replay, replay_input, resume};
pub(crate) use replay::{reopen, take};
pub use round::Round;
pub use secret::Secret;
pub use settings::{Settings, check_opened_admits, runs_by_itself};
pub use stored_once::{NamedSettings, fill_in_settings};
pub use time::Time;
pub(crate) use unrevealed::check_unrevealed;
pub use update::Update;
pub use version::{UnknownVersion, Version};
pub use view::{View, answer_from_events, player_named, player_of, round_named, settlement, slip_of};
pub use viewer::Viewer;
pub use wire::reported_draws;

/// The most bets in one slip.
pub const MAX_BETS_IN_SLIP: usize = 200;
/// The most bets that one player may place in a round, cancelled ones included. It keeps a player's view
/// and proof inside one gRPC message.
pub const MAX_BETS_OF_PLAYER: usize = 1_000;
/// The most bets in a round, cancelled ones included.
pub const MAX_BETS_IN_ROUND: usize = 250_000;
