//! The wheel's pockets and the bets that the standard layout allows on them.

use std::fmt;

use crate::games::Illegal;

const RED: [u8; 18] = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36];
const DOUBLE_ZERO: u8 = 37;

/// A pocket: 0 to 36, or 37 for 00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pocket(pub(super) u8);

impl Pocket {
    pub(super) fn colour(self) -> &'static str {
        match self.0 {
            0 | DOUBLE_ZERO => "green",
            number if RED.contains(&number) => "red",
            _ => "black",
        }
    }
}

impl fmt::Display for Pocket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == DOUBLE_ZERO { f.write_str("00") } else { self.0.fmt(f) }
    }
}

/// Which zeros the wheel has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Wheel {
    SingleZero,
    DoubleZero,
}

/// A shape on the layout, which decides the pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Straight,
    Split,
    Street,
    Corner,
    Line,
    Dozen(u8),
    Column(u8),
    EvenMoney(&'static str),
}

/// A place on the layout. Only [`Wheel::areas`] and the racetrack make one, so none is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub(super) shape: Shape,
    /// Bit `n` is set if pocket `n` wins.
    pockets: u64,
}

impl Area {
    pub(super) fn new(shape: Shape, pockets: impl IntoIterator<Item = u8>) -> Self {
        Self { shape, pockets: pockets.into_iter().fold(0, |set, pocket| set | 1 << pocket) }
    }

    pub(super) fn covers(self, pocket: Pocket) -> bool {
        self.pockets >> pocket.0 & 1 == 1
    }
}

impl Shape {
    /// The shapes that are written with their numbers.
    const INSIDE: [(&'static str, Self, usize); 5] = [
        ("straight", Self::Straight, 1),
        ("split", Self::Split, 2),
        ("street", Self::Street, 3),
        ("corner", Self::Corner, 4),
        ("line", Self::Line, 6),
    ];
}

impl Wheel {
    pub(super) fn pockets(self) -> u8 {
        match self {
            Self::SingleZero => 37,
            Self::DoubleZero => 38,
        }
    }

    /// Every place on this wheel's layout.
    pub(super) fn areas(self) -> Vec<Area> {
        let rows = || (1..=34).step_by(3);
        let with_a_neighbour_along_the_row = || (1..=35).filter(|n| n % 3 != 0);
        let numbers = |wins: &dyn Fn(u8) -> bool| (1..=36).filter(|&n| wins(n)).collect::<Vec<u8>>();
        let with_zero: &[(Shape, &[u8])] = match self {
            Self::SingleZero => &[
                (Shape::Split, &[0, 1]),
                (Shape::Split, &[0, 2]),
                (Shape::Split, &[0, 3]),
                (Shape::Street, &[0, 1, 2]),
                (Shape::Street, &[0, 2, 3]),
                (Shape::Corner, &[0, 1, 2, 3]),
            ],
            Self::DoubleZero => &[
                (Shape::Split, &[0, DOUBLE_ZERO]),
                (Shape::Split, &[0, 1]),
                (Shape::Split, &[0, 2]),
                (Shape::Split, &[DOUBLE_ZERO, 2]),
                (Shape::Split, &[DOUBLE_ZERO, 3]),
                (Shape::Street, &[0, 1, 2]),
                (Shape::Street, &[0, DOUBLE_ZERO, 2]),
                (Shape::Street, &[DOUBLE_ZERO, 2, 3]),
            ],
        };

        let mut areas: Vec<Area> = (0..self.pockets()).map(|n| Area::new(Shape::Straight, [n])).collect();
        areas.extend(with_a_neighbour_along_the_row().map(|n| Area::new(Shape::Split, [n, n + 1])));
        areas.extend((1..=33).map(|n| Area::new(Shape::Split, [n, n + 3])));
        areas.extend(rows().map(|n| Area::new(Shape::Street, n..n + 3)));
        areas.extend(
            with_a_neighbour_along_the_row()
                .take(22)
                .map(|n| Area::new(Shape::Corner, [n, n + 1, n + 3, n + 4])),
        );
        areas.extend(rows().take(11).map(|n| Area::new(Shape::Line, n..n + 6)));
        areas.extend(with_zero.iter().map(|&(shape, pockets)| Area::new(shape, pockets.iter().copied())));
        areas.extend((1..=3).map(|d| Area::new(Shape::Dozen(d), numbers(&|n| n.div_ceil(12) == d))));
        areas.extend((1..=3).map(|c| Area::new(Shape::Column(c), numbers(&|n| n % 3 == c % 3))));
        areas.extend(
            [
                ("red", numbers(&|n| RED.contains(&n))),
                ("black", numbers(&|n| !RED.contains(&n))),
                ("odd", numbers(&|n| n % 2 == 1)),
                ("even", numbers(&|n| n % 2 == 0)),
                ("low", numbers(&|n| n <= 18)),
                ("high", numbers(&|n| n > 18)),
            ]
            .map(|(name, pockets)| Area::new(Shape::EvenMoney(name), pockets)),
        );
        areas
    }

    /// Finds `text` among `areas`, which are this wheel's. Numbers may come in any order.
    pub(super) fn read(self, text: &str, areas: &[Area]) -> Result<Area, Illegal> {
        let (name, numbers) = text.split_once(':').unwrap_or((text, ""));
        let Some(&(_, shape, size)) = Shape::INSIDE.iter().find(|(known, ..)| *known == name) else {
            let named = |area: &&Area| match area.shape {
                Shape::Dozen(n) => name == "dozen" && numbers.as_bytes() == [b'0' + n],
                Shape::Column(n) => name == "column" && numbers.as_bytes() == [b'0' + n],
                Shape::EvenMoney(known) => text == known,
                _ => false,
            };
            return areas.iter().rev().find(named).copied().ok_or_else(|| {
                Illegal(
                    "roulette's spots are like straight:17, split:17-20, street:16-17-18, corner:16-17-19-20, \
                     line:16-17-18-19-20-21, dozen:1 to 3, column:1 to 3, red, black, odd, even, low and high"
                        .into(),
                )
            });
        };
        let (mut area, mut count) = (Area::new(shape, []), 0);
        for number in numbers.split('-') {
            area.pockets |= 1 << self.pocket(number)?;
            count += 1;
        }
        Illegal::unless(count == size, format_args!("a {name} has {size} number(s), not {count}"))?;
        Illegal::unless(
            areas.contains(&area),
            format_args!("the numbers {numbers} do not form a {name} on the layout"),
        )?;
        Ok(area)
    }

    fn pocket(self, text: &str) -> Result<u8, Illegal> {
        let number = match text.as_bytes() {
            b"00" => Some(DOUBLE_ZERO),
            [b'0'] | [b'1'..=b'9', ..] => text.parse().ok().filter(|&number| number <= 36),
            _ => None,
        };
        number.filter(|&number| number < self.pockets()).ok_or_else(|| {
            let zeros = if self == Self::DoubleZero { "00 and 0" } else { "0" };
            Illegal(format!("this wheel has no pocket {text:?}: it has {zeros} to 36"))
        })
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            Shape::Dozen(n) => write!(f, "dozen:{n}"),
            Shape::Column(n) => write!(f, "column:{n}"),
            Shape::EvenMoney(name) => f.write_str(name),
            inside => {
                let (name, ..) =
                    Shape::INSIDE.iter().find(|(_, shape, _)| *shape == inside).ok_or(fmt::Error)?;
                f.write_str(name)?;
                let pockets = [0, DOUBLE_ZERO]
                    .into_iter()
                    .chain(1..=36)
                    .map(Pocket)
                    .filter(|&pocket| self.covers(pocket));
                pockets
                    .enumerate()
                    .try_for_each(|(at, pocket)| write!(f, "{}{pocket}", if at == 0 { ':' } else { '-' }))
            }
        }
    }
}
