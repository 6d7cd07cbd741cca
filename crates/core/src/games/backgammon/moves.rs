//! Backgammon's moves, and how they are spelled.
//!
//! A play is written one step to a die, as in `move:24/18+18/13`. The usual shorthands are read too:
//! `24/18/13` for one checker's steps, `13/7(2)` for a repeat, and `*` for a hit, which is ignored.

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;

use super::board::{BAR, OFF, Step};
use crate::games::{Illegal, matches::Bid};

/// Backgammon has beavers, and no raises.
pub(super) const BIDS: [Bid; 4] = [Bid::Offer, Bid::Accept, Bid::Refuse, Bid::Beaver];

/// The steps of one turn, in order.
pub(super) type Steps = ArrayVec<Step, 4>;

/// A move in backgammon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Play(Submission),
    Bid(Bid),
}

/// A whole play, as a seat submits it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission(pub(super) Steps);

/// Displays a step, as in `bar/22` or `6/off`.
pub(super) struct Written(pub(super) Step);

fn place(text: &str) -> Option<u8> {
    match text.strip_suffix('*').unwrap_or(text) {
        "bar" => Some(BAR),
        "off" => Some(OFF),
        point => point.parse().ok().filter(|point| (OFF..=BAR).contains(point)),
    }
}

/// Reads one checker's path, such as `24/18/13(2)`, into its steps and how often they are made.
fn path(text: &str) -> Option<(Vec<Step>, u8)> {
    let (places, times) = match text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((places, times)) => (places, times.parse().ok().filter(|&times| times > 0)?),
        None => (text, 1),
    };
    let places: Vec<u8> = places.split('/').map(place).collect::<Option<_>>()?;
    let steps: Vec<Step> = places.windows(2).map(|pair| Step { from: pair[0], to: pair[1] }).collect();
    (!steps.is_empty() && steps.iter().all(|step| step.from > step.to)).then_some((steps, times))
}

impl FromStr for Submission {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut all = Steps::new();
        for part in text.split(['+', ',', ' ']) {
            let (steps, times) = path(part).ok_or_else(|| {
                Illegal(format!(
                    "{part:?} is not a step: write from/to in the mover's own numbering, which runs from 24 \
                     down to 1, as in 13/8, bar/22 or 6/off"
                ))
            })?;
            for _ in 0..times {
                all.try_extend_from_slice(&steps)
                    .map_err(|_| Illegal("a play has at most four steps".into()))?;
            }
        }
        Ok(Self(all))
    }
}

impl FromStr for Move {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        match text.strip_prefix("move:") {
            Some(steps) => steps.parse().map(Self::Play),
            None if text == "roll" => Ok(Self::Roll),
            None => BIDS.into_iter().find(|bid| bid.name() == text).map(Self::Bid).ok_or_else(|| {
                Illegal(
                    "backgammon's actions are a play, as in move:24/18+13/8, and roll, offer, accept, \
                     refuse, beaver and resign"
                        .into(),
                )
            }),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Step { from: BAR, to: OFF } => f.write_str("bar/off"),
            Step { from: BAR, to } => write!(f, "bar/{to}"),
            Step { from, to: OFF } => write!(f, "{from}/off"),
            Step { from, to } => write!(f, "{from}/{to}"),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Play(Submission(steps)) => steps.iter().enumerate().try_for_each(|(at, &step)| {
                f.write_str(if at == 0 { "move:" } else { "+" })?;
                Written(step).fmt(f)
            }),
            Self::Bid(bid) => bid.fmt(f),
        }
    }
}
