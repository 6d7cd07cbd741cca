//! A round whose seed is public.

use crate::{
    fair::Digest,
    games::AnyPlay,
    table::{fact::Fact, shared::Shared},
};

pub(in crate::table) struct Ended {
    /// The game as it stood at the end, if the round was drawn.
    pub(super) play: Option<Box<dyn AnyPlay>>,
    /// Why it was not played out, if it was not.
    pub(in crate::table) void_reason: Option<String>,
    pub(in crate::table) next_commitment: Option<Digest>,
}

impl Ended {
    /// Reveals the seed.
    pub(in crate::table) fn new(
        round: &mut Shared,
        play: Option<Box<dyn AnyPlay>>,
        void_reason: Option<String>,
    ) -> Self {
        let outcome = play.as_ref().map(|play| Box::new(play.view(None)));
        round.emit(Fact::Ended { outcome, void_reason: void_reason.clone() });
        Self { play, void_reason, next_commitment: None }
    }
}
