//! A second generator of plays, which shares no code with the real one and is slow so as to be obvious:
//! it follows named checkers through every order of steps, and only then applies the rules.

use std::collections::BTreeSet;

use super::super::{
    Position,
    board::{Board, Checkers, Step, Variant},
    plays::Roll,
};
use crate::{
    fair::Stream,
    games::matches::testing::{one_of, seeded},
};

/// Steps that are each a valid move. Both sides' checkers are listed by their own numbers: 25 is the bar.
#[derive(Clone)]
struct Sequence {
    mine: Vec<u8>,
    theirs: Vec<u8>,
    has_hit: Vec<bool>,
    steps: Vec<Step>,
    dice_used: Vec<u8>,
    hit_and_ran: bool,
}

fn their_number(variant: Variant, point: u8) -> u8 {
    if variant == Variant::Long { (point + 11) % 24 + 1 } else { 25 - point }
}

impl Sequence {
    fn after(&self, variant: Variant, checker: usize, die: u8) -> Option<Self> {
        let (from, mut next) = (self.mine[checker], self.clone());
        let rearmost = *self.mine.iter().max()?;
        if from == 0 || (rearmost == 25 && from != 25) {
            return None;
        }
        let to = from.saturating_sub(die);
        if to == 0 {
            if rearmost > 6 || (die != from && from != rearmost) {
                return None;
            }
        } else {
            let there = their_number(variant, to);
            match self.theirs.iter().filter(|&&point| point == there).count() {
                0 => {}
                1 if variant != Variant::Long => {
                    *next.theirs.iter_mut().find(|point| **point == there)? = 25;
                    next.has_hit[checker] = true;
                }
                _ => return None,
            }
        }
        next.hit_and_ran |= self.has_hit[checker] && (to == 0 || (to <= 6 && self.mine.contains(&to)));
        next.mine[checker] = to;
        next.steps.push(Step { from, to });
        next.dice_used.push(die);
        Some(next)
    }

    /// Adds this sequence, and all that go on from it with `dice` in that order.
    fn explore(self, variant: Variant, dice: &[u8], all: &mut Vec<Self>) {
        let twin = |checker: usize| {
            (0..checker).any(|other| {
                (self.mine[other], self.has_hit[other]) == (self.mine[checker], self.has_hit[checker])
            })
        };
        if let Some((&die, rest)) = dice.split_first() {
            for next in (0..15)
                .filter(|&checker| !twin(checker))
                .filter_map(|checker| self.after(variant, checker, die))
            {
                next.explore(variant, rest, all);
            }
        }
        all.push(self);
    }

    fn makes_a_block(&self) -> bool {
        let held: Vec<u8> = self
            .mine
            .iter()
            .filter(|&&point| point > 0)
            .map(|&point| their_number(Variant::Long, point))
            .collect();
        (1..=19).any(|low| {
            (low..low + 6).all(|point| held.contains(&point)) && self.theirs.iter().all(|&point| point > low)
        })
    }

    fn position(&self) -> Position {
        let counts = |side: &[u8]| {
            std::array::from_fn(|at| side.iter().filter(|&&point| point == at as u8 + 1).count() as u8)
        };
        Position { mover: counts(&self.mine), opponent: counts(&self.theirs) }
    }
}

/// Where the legal plays among `all` end, given which sequences are `allowed`.
fn legal_ends(all: &[Sequence], allowed: impl Fn(&Sequence) -> bool) -> BTreeSet<Position> {
    let mut legal: Vec<&Sequence> =
        all.iter().filter(|line| !line.steps.is_empty() && allowed(line)).collect();
    let most = legal.iter().map(|line| line.steps.len()).max();
    legal.retain(|line| Some(line.steps.len()) == most);
    if most == Some(1) {
        let higher = legal.iter().map(|line| line.dice_used[0]).max();
        legal.retain(|line| Some(line.dice_used[0]) == higher);
    }
    legal.into_iter().map(Sequence::position).collect()
}

/// Crowds the mover onto a few neighbouring points, so that hits, rows and bearing off all come up often.
fn random_position(variant: Variant, random: &mut Stream) -> Sequence {
    let (low, width) = (*one_of(&[0, 0, 0, 1, 3, 6, 12, 17], random), 5 + random.below(4));
    let mut mine: Vec<u8> = (0..15).map(|_| (low + random.below(width)) as u8).collect();
    let rear = if variant == Variant::Long { 24 } else { 25 };
    for checker in mine.iter_mut().take(*one_of(&[0, 0, 0, 1, 2, 3], random)) {
        *checker = *one_of(&[rear, 1 + random.below(24) as u8], random);
    }
    if variant == Variant::Long && random.below(20) == 0 {
        mine = vec![24; 15];
    }
    let taken: Vec<u8> = mine
        .iter()
        .filter(|point| (1..=24).contains(*point))
        .map(|&point| their_number(variant, point))
        .collect();
    let free: Vec<u8> =
        (*one_of(&[1, 10, 13], random)..=rear).filter(|point| !taken.contains(point)).collect();
    let mut theirs: Vec<u8> = (0..15).map(|_| *one_of(&free, random)).collect();
    if variant != Variant::Long && random.below(2) == 0 {
        // Blots in the mover's home, on points that are cleared for them.
        for point in [(); 2].map(|()| 1 + random.below(6) as u8) {
            mine.iter_mut().filter(|checker| **checker == point).for_each(|checker| *checker = 0);
            theirs[usize::from(point)] = their_number(variant, point);
        }
    }
    Sequence { mine, theirs, has_hit: vec![false; 15], steps: vec![], dice_used: vec![], hit_and_ran: false }
}

/// Compares the two generators, and returns in how many positions the variant's own rules made a difference.
fn compare(variant: Variant, positions: u32) -> u32 {
    let (mut random, mut mattered) = (seeded(&format!("{variant:?}")), 0);
    for _ in 0..positions {
        let start = random_position(variant, &mut random);
        let [a, b] = [(); 2].map(|()| 1 + random.below(6) as u8);
        let mut all = Vec::new();
        for dice in if a == b { vec![vec![a; 4]] } else { vec![vec![a, b], vec![b, a]] } {
            start.clone().explore(variant, &dice, &mut all);
        }
        let from_head = if start.mine == [24; 15] && a == b && [3, 4, 6].contains(&a) { 2 } else { 1 };
        let expected = legal_ends(&all, |line| match variant {
            Variant::International => true,
            Variant::Georgian => !line.hit_and_ran,
            Variant::Long => {
                line.steps.iter().filter(|step| step.from == 24).count() <= from_head && !line.makes_a_block()
            }
        });
        mattered += u32::from(expected != legal_ends(&all, |_| true));

        let side = |points: &[u8]| Checkers::of(points.iter().map(|&point| (point, 1)));
        let roll =
            Roll::new(variant, Board { mover: side(&start.mine), opponent: side(&start.theirs) }, [a, b]);
        let mut found: Vec<Position> = roll.plays.iter().map(|play| play.board.into()).collect();
        found.sort();
        let case = format!("{a}-{b} in {:?}", start.position());
        assert_eq!(found, Vec::from_iter(expected.iter().copied()), "{case}");
        for line in all.iter().filter(|line| !line.steps.is_empty()) {
            let accepted = roll.check(&line.steps).is_ok();
            assert_eq!(accepted, expected.contains(&line.position()), "{:?} with {case}", line.steps);
        }
    }
    println!("{variant:?}: its own rules decided {mattered} of {positions} positions");
    mattered
}

#[test]
fn the_obvious_generator_agrees_on_random_positions() {
    assert_eq!(compare(Variant::International, 300), 0);
    assert!(compare(Variant::Georgian, 3000) > 100);
    assert!(compare(Variant::Long, 3000) > 50);
}

#[test]
#[ignore = "compares 100,000 positions"]
fn the_obvious_generator_agrees_on_many_random_positions() {
    assert!(compare(Variant::Georgian, 50_000) > 1500);
    assert!(compare(Variant::Long, 50_000) > 750);
}
