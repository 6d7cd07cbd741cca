//! Players who sit at the served games, with an analyser's strategy.

mod simulated;
mod tally;

pub(crate) use self::{
    simulated::{Player, Seated, ShoeUse},
    tally::{Tally, Totals},
};
