//! The one spot of a match, and the colour that rides on it where a colour decides who starts.

use std::fmt;

use super::Side;
use crate::games::Illegal;

/// `match`, `match:red` or `match:black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub(super) Option<Colour>);

/// Red or black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Red,
    Black,
}

/// Which seats name a colour as they sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Neither,
    /// Seat 1 guesses a colour that is then drawn.
    Joiner,
    /// Seat 0 chooses a colour in secret, and seat 1 guesses it.
    Both,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Red, Self::Black];
}

impl Naming {
    pub(super) fn spots(self) -> Vec<Spot> {
        let plain = (self != Self::Both).then_some(None);
        let coloured = Colour::BOTH.map(Some).into_iter().filter(|_| self != Self::Neither);
        plain.into_iter().chain(coloured).map(Spot).collect()
    }

    pub(super) fn read(self, text: &str) -> Result<Spot, Illegal> {
        let spots = self.spots();
        spots.iter().copied().find(|spot| spot.to_string() == text).ok_or_else(|| {
            let known: Vec<String> = spots.iter().map(Spot::to_string).collect();
            Illegal(format!("a bet in this game is on {}", known.join(" or ")))
        })
    }

    pub(super) fn admit(self, side: Side, spot: Spot) -> Result<(), Illegal> {
        let seat = side.number();
        match (self == Self::Both || (self, side) == (Self::Joiner, Side::Joiner), spot.0) {
            (true, None) => {
                Err(Illegal(format!("seat {seat} names a colour: bet on match:red or match:black")))
            }
            (false, Some(_)) => Err(Illegal(format!("seat {seat} names no colour: bet on match"))),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Red => "red",
            Self::Black => "black",
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("match")?;
        self.0.map_or(Ok(()), |colour| write!(f, ":{colour}"))
    }
}
