//! A round whose seed is public.

use super::Phase;
use crate::{
    fair::Digest,
    games::AnyPlay,
    table::{fact::Fact, shared::Shared, time::Time},
};

pub(in crate::table) struct Ended {
    /// The game as it stood at the end, if the round was drawn.
    pub(super) play: Option<Box<dyn AnyPlay>>,
    /// For each bet on its felt, the place in the book.
    pub(in crate::table) places: Vec<usize>,
    pub(super) closed_at: Option<Time>,
    /// Why it was not played out, if it was not.
    pub(in crate::table) void_reason: Option<String>,
    pub(in crate::table) next_commitment: Option<Digest>,
}

impl Ended {
    /// Reveals the seed of a round that was in the `last` phase.
    pub(in crate::table) fn new(round: &mut Shared, last: Phase, void_reason: Option<String>) -> Self {
        let closed_at = last.closed_at();
        let playing = if let Phase::Playing(playing) = last { Some(playing) } else { None };
        let (play, places) = playing.map(|playing| (playing.play, playing.places)).unzip();
        let outcome = play.as_ref().and_then(|play| play.outcome(None)).map(Box::new);
        round.emit(Fact::Ended { outcome, void_reason: void_reason.clone() });
        Self { play, places: places.unwrap_or_default(), closed_at, void_reason, next_commitment: None }
    }
}
