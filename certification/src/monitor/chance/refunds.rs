//! Whoever knows a result can bias play by refunding bets. Then the refunded bets would have won too often, or too
//! seldom, or too many rounds are void.

use std::{collections::BTreeMap, rc::Rc};

use foldhash::HashMap;
use serde::Serialize;

use super::hits::{Hits, Judged, loosened};
use crate::{
    monitor::returns::{Spot, Theories},
    players::{Placed, Recorded},
    simulation::hit_rate_of,
    subject::Subject,
};

/// How many refunded bets of one round are played out. They share a draw, so more would add little.
const MOST_PLAYED_OUT: usize = 200;

/// How often one ruleset's refunded bets would have won.
#[derive(Debug, Serialize)]
pub(crate) struct RefundTest {
    pub(crate) ruleset: String,
    /// `void` or `cancelled`.
    pub(crate) refund: &'static str,
    #[serde(flatten)]
    pub(crate) judged: Judged,
}

/// How many of one ruleset's rounds with bets were void. What is `expected` is the most that is allowed.
#[derive(Debug, Serialize)]
pub(crate) struct VoidRate {
    pub(crate) ruleset: String,
    #[serde(flatten)]
    pub(crate) judged: Judged,
}

#[derive(Default)]
pub(crate) struct Refunds {
    wins: BTreeMap<(String, &'static str), Hits>,
    voids: BTreeMap<String, Hits>,
    hit_rates: HashMap<*const Spot, [f64; 2]>,
}

impl Refunds {
    /// Counts a round that held bets, of which at most the share `most_voids` may be void.
    pub(crate) fn count_round(&mut self, ruleset: &str, is_void: bool, most_voids: f64) {
        self.voids.entry(ruleset.into()).or_default().add_round([(is_void, [most_voids; 2])].into_iter());
    }

    /// Plays out `bets` of `round`, which were refunded as `refund` says. Any that have no result of their own, as in
    /// a match, are left out.
    pub(crate) fn play_out(
        &mut self,
        theories: &mut Theories,
        subject: &Subject,
        round: &Recorded,
        refund: &'static str,
        bets: &[&Placed],
    ) -> anyhow::Result<()> {
        let mut wins = Vec::new();
        for placed in bets.iter().step_by(bets.len().div_ceil(MOST_PLAYED_OUT).max(1)) {
            let Ok(ending) = subject.analyser.best_play(round, placed, subject.stake) else { continue };
            let spot = theories.spot(subject.ruleset.hash(), &placed.bet.spot)?;
            let chance = match self.hit_rates.get(&Rc::as_ptr(&spot)) {
                Some(&known) => known,
                None => loosened(hit_rate_of(subject, &placed.bet.spot, &spot.exact)?, spot.has_running_shoe),
            };
            self.hit_rates.insert(Rc::as_ptr(&spot), chance);
            wins.push((ending.payout.returned > ending.staked, chance));
        }
        if !wins.is_empty() {
            self.wins.entry((subject.ruleset.id().into(), refund)).or_default().add_round(wins.into_iter());
        }
        Ok(())
    }

    /// Honest play raises any alarm with a chance of at most `risk`.
    pub(crate) fn judge(self, risk: f64) -> (Vec<RefundTest>, Vec<VoidRate>) {
        let risk = risk / (2 * self.wins.len() + self.voids.len()) as f64;
        let refunds =
            |((ruleset, refund), hits): (_, Hits)| RefundTest { ruleset, refund, judged: hits.judge(risk) };
        let voids = |(ruleset, hits): (_, Hits)| VoidRate { ruleset, judged: hits.judge_ceiling(risk) };
        (self.wins.into_iter().map(refunds).collect(), self.voids.into_iter().map(voids).collect())
    }
}
