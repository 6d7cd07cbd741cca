//! Sits at the served games: as a simulated player with an analyser's strategy, or to play a recorded round again.

mod dealer;
mod recorded;
pub(crate) mod replay;
mod simulated;
mod tally;

pub(crate) use self::{
    dealer::{DrawKind, Drawn},
    recorded::{Placed, Recorded, Reported, currency_of},
    replay::Dealt,
    simulated::{Player, Seated, ShoeUse},
    tally::{Ending, Tally, Totals},
};
