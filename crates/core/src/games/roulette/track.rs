//! The racetrack: bets that stand for several chips on the layout of a single-zero wheel.

use std::fmt;

use super::layout::{Area, Shape};

/// The pockets, clockwise.
const WHEEL: [u8; 37] = [
    0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9,
    22, 18, 29, 7, 28, 12, 35, 3, 26,
];

/// Each section of the wheel, with the numbers under each of its chips.
const SECTIONS: [(&str, &[&[u8]]); 4] = [
    (
        "voisins",
        &[
            &[0, 2, 3],
            &[0, 2, 3],
            &[25, 26, 28, 29],
            &[25, 26, 28, 29],
            &[4, 7],
            &[12, 15],
            &[18, 21],
            &[19, 22],
            &[32, 35],
        ],
    ),
    ("tiers", &[&[5, 8], &[10, 11], &[13, 16], &[23, 24], &[27, 30], &[33, 36]]),
    ("orphelins", &[&[1], &[6, 9], &[14, 17], &[17, 20], &[31, 34]]),
    ("jeu-zero", &[&[26], &[0, 3], &[12, 15], &[32, 35]]),
];

/// A bet of the racetrack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track(Call);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Call {
    Section(usize),
    Neighbours { pocket: u8, to_each_side: u8 },
    Finale(u8),
}

impl Track {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let neighbours = (0..=36)
            .flat_map(|pocket| (1..=9).map(move |to_each_side| Call::Neighbours { pocket, to_each_side }));
        (0..SECTIONS.len()).map(Call::Section).chain(neighbours).chain((0..=9).map(Call::Finale)).map(Self)
    }

    /// Reads one in its only spelling.
    pub(super) fn read(text: &str) -> Option<Self> {
        let number = |digits: &str, most: u8| digits.parse().ok().filter(|&number| number <= most);
        let call = match text.split_once(':') {
            Some(("finale", digit)) => Call::Finale(number(digit, 9)?),
            Some(("neighbours", numbers)) => {
                let (pocket, reach) = numbers.split_once(':')?;
                Call::Neighbours {
                    pocket: number(pocket, 36)?,
                    to_each_side: number(reach, 9).filter(|&reach| reach > 0)?,
                }
            }
            _ => Call::Section(SECTIONS.iter().position(|(name, _)| *name == text)?),
        };
        Some(Self(call)).filter(|track| track.to_string() == text)
    }

    /// The place of each chip.
    pub(super) fn chips(self) -> Vec<Area> {
        let chip = |numbers: &[u8]| {
            let shape = [Shape::Straight, Shape::Split, Shape::Street, Shape::Corner][numbers.len() - 1];
            Area::new(shape, numbers.iter().copied())
        };
        match self.0 {
            Call::Section(section) => SECTIONS[section].1.iter().copied().map(chip).collect(),
            Call::Neighbours { pocket, to_each_side } => {
                let (at, reach) =
                    (WHEEL.iter().take_while(|&&other| other != pocket).count(), usize::from(to_each_side));
                (at + 37 - reach..=at + 37 + reach).map(|at| chip(&[WHEEL[at % 37]])).collect()
            }
            Call::Finale(digit) => (digit..=36).step_by(10).map(|number| chip(&[number])).collect(),
        }
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Call::Section(section) => f.write_str(SECTIONS[section].0),
            Call::Neighbours { pocket, to_each_side } => write!(f, "neighbours:{pocket}:{to_each_side}"),
            Call::Finale(digit) => write!(f, "finale:{digit}"),
        }
    }
}
