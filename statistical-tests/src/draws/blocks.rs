//! Finds a stretch of rounds that repeats an earlier stretch, up to a million rounds back.
//!
//! This is the mark of a generator that restarted or cycled, or of a log pasted twice, and no test of
//! frequencies notices it. A repeat is scored by the information in it. The chance that rounds from a
//! given start copy those a given distance back for `b` bits is at most 2^-b, even where the two
//! stretches overlap; multiplied by the number of starts and distances, that bounds the p-value.
//!
//! Repeats are found as a compressor finds them: each round is filed under a hash of the last few, and
//! the earlier rounds filed under the same hash are tried.

use super::fingerprint::{FINGERPRINT_BITS, fingerprint};
use super::model::Model;
use super::streaming::StreamingTest;
use crate::finding::{Finding, Measure, Shortfall};

/// The greatest distance at which a repeat is found.
const REACH: u64 = 1_000_000;
/// How many rounds are remembered. Those beyond the reach let a far repeat be traced back to its start.
const MEMORY: u64 = 1 << 20;
const SLACK: u64 = MEMORY - REACH - 1;
/// Information is counted in whole 65,536ths of a bit, so that equal stretches have equal sums.
const UNIT: f64 = 65_536.0;
/// The hashed stretch is the shortest that holds this much. A repeat with less proves nothing.
const HASHED: u64 = 24 * UNIT as u64;
const BUCKET_BITS: u32 = 21;
/// How many earlier rounds with the same hash are tried.
const TRIES: usize = 16;
/// The base of the rolling hash, and its inverse modulo 2^64.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
const BASE_INVERSE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(BASE.wrapping_mul(BASE_INVERSE) == 1);

pub(super) struct RepeatedBlocks {
    per_round: usize,
    /// The information in a round, by its first value; a lower bound where it has several.
    information: Vec<u32>,
    seen: u64,
    /// The latest rounds, in a ring.
    rounds: Vec<Round>,
    /// For each hash, the low 32 bits of the number of the latest round filed under it.
    buckets: Vec<u32>,
    hashed: Stretch,
    open: Option<Repeat>,
    best: Option<Repeat>,
}

#[derive(Clone, Copy, Default)]
struct Round {
    fingerprint: u64,
    information: u32,
    /// What the round's bucket held before it.
    earlier: u32,
}

/// The last few rounds.
struct Stretch {
    length: u64,
    information: u64,
    hash: u64,
    /// The base to the power of the length.
    power: u64,
}

#[derive(Clone, Copy)]
struct Repeat {
    /// The number of its last round, counting from 1.
    end: u64,
    length: u64,
    distance: u64,
    information: u64,
}

impl RepeatedBlocks {
    pub(super) fn new(model: &Model) -> Self {
        let bits = |chance: &f64| if model.per_round() == 1 { -chance.log2() } else { model.least_bits() };
        let units = |bits: f64| (bits.min(FINGERPRINT_BITS) * UNIT) as u32;
        Self {
            per_round: model.per_round(),
            information: model.probabilities().iter().map(bits).map(units).collect(),
            seen: 0,
            rounds: vec![Round::default()],
            buckets: vec![0; 1 << BUCKET_BITS],
            hashed: Stretch { length: 0, information: 0, hash: 0, power: 1 },
            open: None,
            best: None,
        }
    }

    fn round(&self, number: u64) -> Round {
        self.rounds[(number % MEMORY) as usize]
    }

    fn push(&mut self, fingerprint: u64, information: u32) {
        self.seen += 1;
        let bucket = self.roll(fingerprint, information);
        let earlier = std::mem::replace(&mut self.buckets[bucket], self.seen as u32);
        let round = Round { fingerprint, information, earlier };
        match self.rounds.get_mut((self.seen % MEMORY) as usize) {
            Some(slot) => *slot = round,
            None => self.rounds.push(round),
        }
        self.open = match self.open {
            Some(open) if self.round(self.seen - open.distance).fingerprint == fingerprint => Some(Repeat {
                end: self.seen,
                length: open.length + 1,
                information: open.information + u64::from(information),
                ..open
            }),
            _ => self.search(earlier),
        };
        if self.open.map(|open| open.information) > self.best.map(|best| best.information) {
            self.best = self.open;
        }
    }

    /// Adds the newest round to the hashed stretch, drops what it no longer needs, and returns its bucket.
    fn roll(&mut self, fingerprint: u64, information: u32) -> usize {
        let Stretch { mut length, information: mut held, mut hash, mut power } = self.hashed;
        (length, held) = (length + 1, held + u64::from(information));
        (hash, power) = (hash.wrapping_mul(BASE).wrapping_add(fingerprint), power.wrapping_mul(BASE));
        while length > 1 {
            let oldest = self.round(self.seen + 1 - length);
            if held - u64::from(oldest.information) < HASHED && length <= SLACK {
                break;
            }
            (length, held) = (length - 1, held - u64::from(oldest.information));
            power = power.wrapping_mul(BASE_INVERSE);
            hash = hash.wrapping_sub(oldest.fingerprint.wrapping_mul(power));
        }
        self.hashed = Stretch { length, information: held, hash, power };
        (hash.wrapping_mul(BASE) >> (u64::BITS - BUCKET_BITS)) as usize
    }

    /// The best repeat that ends with the newest round, among the earlier rounds of its bucket.
    fn search(&self, mut candidate: u32) -> Option<Repeat> {
        let mut best: Option<Repeat> = None;
        let mut nearer = 0;
        for _ in 0..TRIES {
            let distance = u64::from((self.seen as u32).wrapping_sub(candidate));
            if distance <= nearer || distance > REACH || distance >= self.seen {
                break;
            }
            let repeat = self.trace_back(distance);
            if repeat.information >= best.map_or(HASHED, |best| best.information + 1) {
                best = Some(repeat);
            }
            (nearer, candidate) = (distance, self.round(self.seen - distance).earlier);
        }
        best
    }

    fn trace_back(&self, distance: u64) -> Repeat {
        let mut repeat = Repeat { end: self.seen, length: 0, distance, information: 0 };
        while repeat.length < SLACK.min(self.seen - distance) {
            let round = self.round(self.seen - repeat.length);
            if round.fingerprint != self.round(self.seen - repeat.length - distance).fingerprint {
                break;
            }
            repeat.length += 1;
            repeat.information += u64::from(round.information);
        }
        repeat
    }
}

impl StreamingTest for RepeatedBlocks {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.per_round) {
            self.push(fingerprint(0, round), self.information[usize::from(round[0])]);
        }
    }

    /// The statistic is the length in rounds of the repeat with the most information.
    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        const NAME: &str = "repeated-blocks";
        let Some(Repeat { end, length, distance, information }) = self.best else {
            let richest = self.information.iter().copied().max().unwrap_or(1).max(1);
            let enough = Shortfall::require_rounds(rounds, 2.0 * (HASHED as f64 / f64::from(richest)).ceil());
            return vec![Finding::new(NAME, enough.map(|()| Measure::new(0.0, 1.0)))];
        };
        let distances = (rounds - 1).min(REACH) as f64;
        let chances = distances * (rounds as f64 - (distances + 1.0) / 2.0);
        let p = (chances.log2() - information as f64 / UNIT).exp2();
        let start = end + 1 - length;
        let note = match length {
            1 => format!("round {end} repeats round {}", end - distance),
            _ => format!("rounds {start}-{end} repeat {}-{}", start - distance, end - distance),
        };
        vec![Finding::new(NAME, Ok(Measure::new(length as f64, p))).with_note(note)]
    }
}
