//! The two sides of a match, and their match points.

use std::ops::{Index, IndexMut};

use crate::games::Seat;

/// One of a match's two seats. It indexes a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Seat 0.
    Creator,
    /// Seat 1.
    Joiner,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Creator, Self::Joiner];

    pub(crate) fn of(seat: Seat) -> Option<Self> {
        Self::BOTH.get(seat.index()).copied()
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Creator => Self::Joiner,
            Self::Joiner => Self::Creator,
        }
    }

    /// The side whose value in `pair` is the greater, if they differ.
    pub(crate) fn with_more<T: Ord>(pair: [T; 2]) -> Option<Self> {
        Self::BOTH.into_iter().find(|&side| pair[side] > pair[side.other()])
    }

    pub(crate) fn number(self) -> u32 {
        self as u32
    }

    pub(crate) fn seat(self) -> Seat {
        Seat(self.number())
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// The match points of both sides, and the hand that they have come to.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    target: u32,
    points: [u32; 2],
    hand: u32,
}

impl Score {
    pub(crate) fn new(target: u32) -> Self {
        Self { target, points: [0; 2], hand: 1 }
    }

    pub(crate) fn target(&self) -> u32 {
        self.target
    }

    pub(crate) fn of(&self, side: Side) -> u32 {
        self.points[side]
    }

    /// The number of the hand in play, from 1.
    pub(crate) fn hand(&self) -> u32 {
        self.hand
    }

    pub(crate) fn add(&mut self, side: Side, points: u32) {
        self.points[side] += points;
    }

    /// Whether `side` has reached or passed the target.
    pub(crate) fn reached(&self, side: Side) -> bool {
        self.points[side] >= self.target
    }

    /// The side with more points, if either has.
    pub(crate) fn ahead(&self) -> Option<Side> {
        Side::with_more(self.points)
    }

    pub(crate) fn next_hand(&mut self) {
        self.hand += 1;
    }
}
