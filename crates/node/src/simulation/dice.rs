//! The simulation's own chance.

use crate::fair::{Digest, Key, Stream};

pub(super) struct Dice(Stream);

impl Dice {
    pub(super) fn new(seed: u64, whose: &str) -> Self {
        Self(Key::from(Digest::of(format!("{whose} {seed}")).0).stream())
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    pub(super) fn one_in(&mut self, times: u32) -> bool {
        self.0.below(times) == 0
    }

    pub(super) fn among<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(super) fn bytes(&mut self) -> [u8; 32] {
        [(); 32].map(|()| self.0.word() as u8)
    }
}
