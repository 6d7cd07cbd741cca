//! The legal plays of a roll.
//!
//! Every order of steps is followed, one die at a time, because the Georgian ban depends on the order.
//! Lines that meet in the same state are followed once, which keeps the widest double cheap.

use std::collections::BTreeSet;

use super::{
    board::{Board, CHECKERS, Checkers, HEAD, HOME, OFF, Step, Variant},
    moves::{Steps, Written},
};
use crate::games::Illegal;

/// In Long backgammon, this many points in a row shut the other side in.
const BLOCK: u8 = 6;

/// Two dice that await their play.
#[derive(Clone, Debug)]
pub(super) struct Roll {
    variant: Variant,
    board: Board,
    pub(super) dice: [u8; 2],
    /// One for each position that the turn can end in. There are none if it must pass.
    pub(super) plays: Vec<Play>,
}

/// A legal play: one way to make it, and where it ends.
#[derive(Clone, Debug)]
pub(super) struct Play {
    pub(super) steps: Steps,
    pub(super) board: Board,
}

/// A play in the making.
#[derive(Clone)]
struct Line {
    steps: Steps,
    board: Board,
    /// In Georgian backgammon, those of the mover's checkers that have hit in this turn.
    hitters: Checkers,
}

impl Roll {
    pub(super) fn new(variant: Variant, board: Board, dice: [u8; 2]) -> Self {
        let mut roll = Self { variant, board, dice, plays: Vec::new() };
        let (high, low) = (dice[0].max(dice[1]), dice[0].min(dice[1]));
        // The first of these to have a line that may end the turn gives the legal plays.
        let by_preference = if high == low {
            let mut by_length = roll.lines([high; 4]);
            by_length.reverse();
            by_length
        } else {
            let ([higher, mut both], [lower, reversed]) = (roll.lines([high, low]), roll.lines([low, high]));
            both.extend(reversed);
            [both, higher, lower, Vec::new()]
        };
        let mut choices = by_preference.into_iter().map(|lines| roll.finished(lines));
        roll.plays = choices.find(|plays| !plays.is_empty()).unwrap_or_default();
        roll
    }

    /// Accepts `steps` if each is a valid move for an unused die, and they end where a legal play does.
    pub(super) fn check(&self, steps: &[Step]) -> Result<(), Illegal> {
        let [first, second] = self.dice;
        let end = if first == second {
            self.follow(steps, &[first; 4])
        } else {
            // The order of the dice that carries the steps further has the more telling fault.
            self.follow(steps, &[first, second]).or_else(|fault| {
                self.follow(steps, &[second, first])
                    .map_err(|other| if other.0 > fault.0 { other } else { fault })
            })
        };
        let end = end.map_err(|(_, why)| why)?;
        if self.plays.iter().any(|play| play.board == end) {
            return Ok(());
        }
        Err(Illegal(self.why_not(steps, end).into()))
    }

    /// Makes `steps` with `dice`, in that order. A fault comes with a measure of how far it got.
    fn follow(&self, steps: &[Step], dice: &[u8]) -> Result<Board, ((usize, bool), Illegal)> {
        let mut board = self.board;
        for (at, &step) in steps.iter().enumerate() {
            let Some(&die) = dice.get(at).filter(|&&die| step.from.saturating_sub(die) == step.to) else {
                let ([first, second], step) = (self.dice, Written(step));
                let why = format!("{step} is not the move of one unused die of {first}-{second}");
                return Err(((at, false), Illegal(why)));
            };
            if let Err(stuck) = board.step(self.variant, step.from, die) {
                return Err(((at, true), Illegal(format!("{} is not allowed: {stuck}", Written(step)))));
            }
            board.make(self.variant, step);
        }
        Ok(board)
    }

    /// Names the rule that valid `steps` break by ending in `end`.
    fn why_not(&self, steps: &[Step], end: Board) -> &'static str {
        let obeys_the_ban = steps.iter().fold(vec![self.first_line()], |lines, &step| {
            lines.iter().flat_map(|line| self.extended(line, step)).collect()
        });
        if self.overdraws_head(end) {
            "too many checkers leave the head: one may in a turn, or two on a first roll of 3-3, 4-4 or 6-6"
        } else if obeys_the_ban.is_empty() {
            "no hit-and-run: a checker that has hit may not then join another at home, or bear off"
        } else if self.shuts_in(end) {
            "a play may not end with six points in a row and no opposing checker past them"
        } else if self.plays.iter().any(|play| play.steps.len() > steps.len()) {
            "more of the dice can be played, so they must be"
        } else {
            "only one die can be played, so it must be the higher"
        }
    }

    fn first_line(&self) -> Line {
        Line { steps: Steps::new(), board: self.board, hitters: Checkers::default() }
    }

    /// The lines that use the first of `dice`, those that use the first two, and so on.
    fn lines<const N: usize>(&self, dice: [u8; N]) -> [Vec<Line>; N] {
        let (first, mut by_length) = ([self.first_line()], [const { Vec::new() }; N]);
        for (at, die) in dice.into_iter().enumerate() {
            let (mut seen, mut longer) = (BTreeSet::new(), Vec::new());
            for line in if at == 0 { &first[..] } else { &by_length[at - 1] } {
                for from in line.board.mover.occupied() {
                    let Ok(step) = line.board.step(self.variant, from, die) else { continue };
                    longer.extend(
                        self.extended(line, step).filter(|line| seen.insert((line.board, line.hitters))),
                    );
                }
            }
            by_length[at] = longer;
        }
        by_length
    }

    /// `line` after a valid `step`, if the variant allows it. Where a checker that has hit shares its point
    /// with one that has not, either may make the step, and so there can be two results.
    fn extended(&self, line: &Line, step: Step) -> impl Iterator<Item = Line> {
        let mut board = line.board;
        let hits = board.make(self.variant, step) && self.variant == Variant::Georgian;
        let runs_to_safety = step.to == OFF || (step.to <= HOME && line.board.mover.on(step.to) > 0);

        let (hitters, hitters_here) = (line.hitters, line.hitters.on(step.from));
        let by_another = (line.board.mover.on(step.from) > hitters_here)
            .then(|| if hits { hitters.plus(step.to) } else { hitters });
        let by_a_hitter =
            (hitters_here > 0 && !runs_to_safety).then(|| hitters.minus(step.from).plus(step.to));

        let allowed = !self.overdraws_head(board);
        by_another.into_iter().chain(by_a_hitter).filter(move |_| allowed).map(move |hitters| {
            let mut steps = line.steps.clone();
            steps.push(step);
            Line { steps, board, hitters }
        })
    }

    /// The distinct plays among those of `lines` that may end a turn.
    fn finished(&self, lines: Vec<Line>) -> Vec<Play> {
        let mut seen = BTreeSet::new();
        let allowed = lines.into_iter().filter(|line| !self.shuts_in(line.board) && seen.insert(line.board));
        allowed.map(|Line { steps, board, .. }| Play { steps, board }).collect()
    }

    /// Long's head rule. A side's first turn always takes a checker from the head, so a full head marks it.
    fn overdraws_head(&self, board: Board) -> bool {
        let before = self.board.mover.on(HEAD);
        let most = if before == CHECKERS && matches!(self.dice, [3, 3] | [4, 4] | [6, 6]) { 2 } else { 1 };
        self.variant == Variant::Long && before - board.mover.on(HEAD) > most
    }

    /// Long's block rule: whether the mover holds a row of six that no opposing checker has passed.
    fn shuts_in(&self, board: Board) -> bool {
        if self.variant != Variant::Long {
            return false;
        }
        let ahead_of_all = (1..=24).take_while(|&point| board.opponent.on(point) == 0);
        let mut row = 0;
        ahead_of_all.map(|point| board.mover.on(self.variant.opposite(point))).any(|held| {
            row = if held > 0 { row + 1 } else { 0 };
            row == BLOCK
        })
    }
}
