//! The tiles on the table: a main line, and the two arms of its first double.

use super::Tile;

/// A place where a tile can be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Left,
    Right,
    Up,
    Down,
}

/// A tile's halves as it lies: from left to right in the line, and from the spinner outward in an arm.
pub(super) type Laid = [u8; 2];

/// The tiles on the table.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub(super) line: Vec<Laid>,
    pub(super) up: Vec<Laid>,
    pub(super) down: Vec<Laid>,
    /// The place in the line of the first double laid.
    pub(super) spinner: Option<usize>,
}

impl End {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

impl Layout {
    pub(super) fn is_empty(&self) -> bool {
        self.line.is_empty()
    }

    /// The number that `end` takes, if it is open. The arms open once the spinner has a tile on both sides.
    pub(super) fn takes(&self, end: End) -> Option<u8> {
        let covered_spinner = || self.spinner.filter(|&at| 0 < at && at + 1 < self.line.len());
        let [_, outer] = self.outermost(end).or_else(|| covered_spinner().map(|at| self.line[at]))?;
        Some(outer)
    }

    /// The ends that `tile` fits.
    pub(super) fn ends_for(&self, tile: Tile) -> impl Iterator<Item = End> {
        End::ALL
            .into_iter()
            .filter(move |&end| self.takes(end).and_then(|number| tile.beyond(number)).is_some())
    }

    /// Lays `tile` on an `end` that it fits. A hand's first tile has no end, and lies with its lower half left.
    pub(super) fn lay(&mut self, tile: Tile, end: Option<End>) {
        let [low, high] = tile.halves();
        let [inner, outer] =
            if end.and_then(|end| self.takes(end)) == Some(high) { [high, low] } else { [low, high] };
        match end {
            None | Some(End::Right) => self.line.push([inner, outer]),
            Some(End::Left) => {
                self.line.insert(0, [outer, inner]);
                self.spinner = self.spinner.map(|at| at + 1);
            }
            Some(End::Up) => self.up.push([inner, outer]),
            Some(End::Down) => self.down.push([inner, outer]),
        }
        self.spinner = self.spinner.or_else(|| self.line.iter().position(|[left, right]| left == right));
    }

    /// The sum of the line's two ends and of each arm that has been started. A double there counts whole.
    pub(super) fn count(&self) -> u32 {
        if let [[left, right]] = self.line[..] {
            return (left + right).into();
        }
        let ends = End::ALL.into_iter().filter_map(|end| self.outermost(end));
        ends.map(|[inner, outer]| u32::from(if inner == outer { 2 * outer } else { outer })).sum()
    }

    /// The last tile toward `end`, with its inner half first.
    fn outermost(&self, end: End) -> Option<Laid> {
        match end {
            End::Left => self.line.first().map(|&[left, right]| [right, left]),
            End::Right => self.line.last().copied(),
            End::Up => self.up.last().copied(),
            End::Down => self.down.last().copied(),
        }
    }
}
