//! Deals a recorded round again from its keys and its reports, and writes down each draw in a form that a test can judge.

use std::collections::BTreeMap;

use cutcard::{
    fair::{BetTag, Key, Keys, Purpose, Stream},
    games::{BetNo, Chance, Faces, Physical},
};

use super::recorded::{Recorded, Reported};

/// What a value was drawn from. Fair values of one kind are independent and alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DrawKind {
    /// So many equally likely values.
    Die(u32),
    /// Values with these weights, none of them 0.
    Weights(Vec<u32>),
    /// An urn of so many kinds of item. The value is the item's place among those that were left, scaled to the
    /// number of kinds, which is equally likely to be any whatever has been taken.
    Urn { kinds: u32, holds_cards: bool },
}

pub(crate) struct Drawn {
    pub(crate) kind: DrawKind,
    pub(crate) value: u32,
    /// Its place among a studio round's physical draws, if it is one.
    pub(crate) report: Option<usize>,
}

pub(super) struct Dealer<'a> {
    keys: &'a Keys,
    /// The tag of each bet on the felt.
    tags: Vec<BetTag>,
    purpose: Purpose<BetNo>,
    streams: BTreeMap<Purpose<BetNo>, Stream>,
    /// Breaks the ties among equal items of an urn, and makes the draws that a studio never did. It has no bearing on
    /// the round as it went.
    spare: Stream,
    reported: Option<&'a [Reported]>,
    /// Whether a studio makes the draw that is under way.
    is_physical: bool,
    /// How many physical draws the game has asked for, and how many of them were reported.
    asked: usize,
    answered: usize,
    pub(super) drawn: Vec<Drawn>,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(round: &'a Recorded, tags: Vec<BetTag>) -> Self {
        Self {
            keys: &round.keys,
            tags,
            purpose: Purpose::Draw,
            streams: BTreeMap::new(),
            spare: Key::from(round.keys.commitment.0).stream(),
            reported: round.reported.as_deref(),
            is_physical: false,
            asked: 0,
            answered: 0,
            drawn: Vec::new(),
        }
    }

    /// Whether the game has taken every reported draw, and no other physical one.
    pub(super) fn fits_reports(&self) -> bool {
        self.asked == self.answered && self.asked == self.reported.map_or(0, <[_]>::len)
    }

    fn stream(&mut self) -> &mut Stream {
        self.streams.entry(self.purpose).or_insert_with(|| {
            let purpose = match self.purpose {
                Purpose::Draw => Purpose::Draw,
                Purpose::DrawFor(bet) => Purpose::DrawFor(self.tags[bet.0]),
                Purpose::Sale(bet) => Purpose::Sale(self.tags[bet.0]),
            };
            self.keys.key(purpose).stream()
        })
    }

    /// The next physical draw. Other play may need more than were made, and any fair one stands in for those.
    fn report(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        let reported = self.reported.and_then(|reported| reported.get(self.asked));
        let is_named = |index: &usize| {
            weights[*index] > 0 && reported.is_some_and(|draw| draw.value == faces.spell(*index))
        };
        let found = (0..weights.len()).find(is_named);
        self.asked += 1;
        self.answered += usize::from(found.is_some());
        let any = || weights.iter().any(|&weight| weight > 0).then(|| self.spare.pick(weights));
        found.or_else(any).unwrap_or(0)
    }

    /// A report does not say which of several equal faces came, so they count as one.
    fn spin(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        let index = self.report(weights, faces);
        let mut merged = BTreeMap::<String, (usize, u32)>::new();
        for (at, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0) {
            merged.entry(faces.spell(at)).or_insert((at, 0)).1 += weight;
        }
        let (first, mut merged) = (merged[&faces.spell(index)].0, Vec::from_iter(merged.into_values()));
        merged.sort_unstable();
        let kind = match merged.iter().all(|&(_, weight)| weight == 1) {
            true => DrawKind::Die(merged.len() as u32),
            false => DrawKind::Weights(merged.iter().map(|&(_, weight)| weight).collect()),
        };
        self.note(kind, merged.partition_point(|&(at, _)| at < first) as u32);
        index
    }

    fn note(&mut self, kind: DrawKind, value: u32) {
        self.drawn.push(Drawn { kind, value, report: self.is_physical.then(|| self.asked - 1) });
    }
}

impl Chance for Dealer<'_> {
    fn below(&mut self, bound: u32, faces: Faces<'_>) -> u32 {
        if self.is_physical {
            return self.spin(&vec![1; bound as usize], faces) as u32;
        }
        let value = self.stream().below(bound);
        self.note(DrawKind::Die(bound), value);
        value
    }

    fn pick(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        if self.is_physical {
            return self.spin(weights, faces);
        }
        let index = self.stream().pick(weights);
        let possible = |weights: &[u32]| Vec::from_iter(weights.iter().copied().filter(|&weight| weight > 0));
        self.note(DrawKind::Weights(possible(weights)), possible(&weights[..index]).len() as u32);
        index
    }

    fn take(&mut self, urn: &mut [u8], faces: Faces<'_>) -> usize {
        let size = |part: &[u8]| part.iter().copied().map(u32::from).sum::<u32>();
        let (kinds, left) = (urn.len() as u32, size(urn));
        let kind = if self.is_physical {
            let kind = self.report(&Vec::from_iter(urn.iter().copied().map(u32::from)), faces);
            urn[kind] = urn[kind].saturating_sub(1);
            kind
        } else {
            self.stream().take(urn)
        };
        // Each of the `left` items owns `kinds` equal tickets, so any `left` tickets in a row are as likely as any others.
        let ticket = size(&urn[..kind]) * kinds + self.spare.below((u32::from(urn[kind]) + 1) * kinds);
        self.note(DrawKind::Urn { kinds, holds_cards: matches!(faces, Faces::Cards) }, ticket / left.max(1));
        kind
    }

    fn physical<T>(&mut self, _: Physical<'_>, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.is_physical = self.is_live();
        let drawn = draw(self);
        self.is_physical = false;
        drawn
    }

    fn is_live(&self) -> bool {
        self.reported.is_some()
    }

    fn on<T>(&mut self, purpose: Purpose<BetNo>, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.purpose, purpose);
        let drawn = draw(self);
        self.purpose = outer;
        drawn
    }
}
