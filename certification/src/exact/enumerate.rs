//! A source of chance that takes every path through a round's draws in turn, and knows how likely each is.
//!
//! The round is played again for each path, so the game needs no part in this: it runs as it is served.

use cutcard::games::{Chance, Faces};

/// Names the class of a `take`'s result, given the results before it. Neighbouring results of one
/// class are taken as one, so the game must be unable to tell them apart.
pub(super) type Classes = fn(before: &[usize], kind: usize) -> usize;

/// One path through a round's draws.
#[derive(Clone)]
pub(super) struct Path {
    classes: Classes,
    steps: Vec<Step>,
    results: Vec<usize>,
    /// Where the first new step of the next round begins its search.
    resume: usize,
    drawn: usize,
}

#[derive(Clone, Copy)]
struct Step {
    /// The next result to try in this one's place.
    next: Option<usize>,
    /// The chance of the path up to here, as a numerator and a denominator.
    chance: (u128, u128),
}

impl Path {
    /// The first path.
    pub(super) fn first(classes: Classes) -> Self {
        Self { classes, steps: Vec::new(), results: Vec::new(), resume: 0, drawn: 0 }
    }

    /// The chance of the round just played, as a numerator and a denominator.
    pub(super) fn chance(&self) -> (u128, u128) {
        self.steps.last().map_or((1, 1), |step| step.chance)
    }

    /// What the round just played drew.
    pub(super) fn results(&self) -> &[usize] {
        &self.results
    }

    /// A source that draws the round just played again.
    pub(super) fn again(&self) -> Self {
        Self { drawn: 0, ..self.clone() }
    }

    /// Moves to the next path, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.drawn = 0;
        while let Some(step) = self.steps.pop() {
            self.results.pop();
            if let Some(next) = step.next {
                self.resume = next;
                return true;
            }
        }
        false
    }

    fn draw(&mut self, kinds: usize, weight: impl Fn(usize) -> u32, classes: Classes) -> usize {
        if self.drawn == self.steps.len() {
            let possible_from = |first: usize| (first..kinds).find(|&kind| weight(kind) > 0);
            let result = possible_from(std::mem::take(&mut self.resume)).expect("a draw has a result");
            let class = |kind| classes(&self.results, kind);
            let end = (result..kinds).find(|&kind| class(kind) != class(result)).unwrap_or(kinds);
            let total = |kinds: std::ops::Range<usize>| u128::from(kinds.map(&weight).sum::<u32>());
            let (numerator, denominator) = self.chance();
            let chance = (numerator * total(result..end), denominator * total(0..kinds));
            self.steps.push(Step { next: possible_from(end), chance });
            self.results.push(result);
        }
        self.drawn += 1;
        self.results[self.drawn - 1]
    }
}

impl Chance for Path {
    fn below(&mut self, bound: u32, _: Faces<'_>) -> u32 {
        self.draw(bound as usize, |_| 1, |_, value| value) as u32
    }

    fn pick(&mut self, weights: &[u32], _: Faces<'_>) -> usize {
        self.draw(weights.len(), |index| weights[index], |_, index| index)
    }

    fn take(&mut self, urn: &mut [u8], _: Faces<'_>) -> usize {
        let kind = self.draw(urn.len(), |kind| urn[kind].into(), self.classes);
        urn[kind] -= 1;
        kind
    }
}
