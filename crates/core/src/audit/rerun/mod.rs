//! Plays rounds again outside a table, through the games' own steps.

pub(super) mod game;
pub(super) mod hindsight;
pub(super) mod proof;
pub(super) mod scenario;
