//! What a run is to play, and the playing of it in blocks.

use std::collections::BTreeMap;

use cutcard::fair::{Digest, Keys, Purpose, Seed, Stream};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    players::{ShoeUse, Tally},
    subject::Subject,
};

/// The tally of each spot.
pub(crate) type Tallies = BTreeMap<String, Tally>;

/// All that decides a run's result, besides the ruleset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) rounds: u64,
    pub(crate) seed: String,
    pub(crate) shoe: ShoeUse,
    pub(crate) spots: Vec<String>,
}

/// One of several equal parts of a run, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Part {
    /// All of a run.
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };
}

/// A seed from the operating system, for a run that was given none.
pub(crate) fn fresh_seed() -> anyhow::Result<String> {
    let mut bytes = [0; 8];
    getrandom::fill(&mut bytes)?;
    Ok(hex::encode(bytes))
}

impl Plan {
    /// Plays `part` of the run on all cores.
    pub(crate) fn run(&self, subject: &Subject, part: Part, bar: &ProgressBar) -> anyhow::Result<Tallies> {
        let players = subject.analyser.players(&self.spots, subject.stake)?;
        bar.set_length((self.rounds / u64::from(part.of)).saturating_mul(players.len() as u64));
        let mut tallies = Tallies::new();
        for (slip, player) in players.iter().enumerate() {
            let (size, spots) = (player.rounds_in_a_block(), player.spots());
            let empty = || vec![Tally::default(); spots.len()];
            let play = |block: u64| {
                let rounds = size.min(self.rounds - block * size);
                let tallies = player.tally(&mut self.stream(subject, slip, block), rounds, self.shoe);
                bar.inc(rounds);
                tallies.into_iter().map(|tally| tally.in_block(block)).collect()
            };
            let (first, step) = (u64::from(part.number - 1), u64::from(part.of));
            let blocks = self.rounds.div_ceil(size).saturating_sub(first).div_ceil(step);
            let sums = (0..blocks).into_par_iter().map(|at| play(first + at * step)).reduce(
                empty,
                |mut sums, more| {
                    sums.iter_mut().zip(more).for_each(|(sum, more)| sum.absorb(more));
                    sums
                },
            );
            tallies.extend(spots.into_iter().zip(sums));
        }
        Ok(tallies)
    }

    /// A block's stream, keyed as a round's is. Its commitment is a hash of the block's place in the run.
    pub(super) fn stream(&self, subject: &Subject, slip: usize, block: u64) -> Stream {
        let place = format!("cutcard/v1/simulation\n{}\n{slip}\n{block}\n", subject.ruleset.hash());
        let seed = Seed::from(Digest::of(&self.seed).0);
        Keys { seed, commitment: Digest::of(place), cuts: Vec::new(), openings: Vec::new() }
            .key(Purpose::Draw)
            .stream()
    }
}
