//! The roads on which a baccarat or Dragon Tiger shoe is scored.

use std::collections::HashSet;

use crate::api::{self, roads::Cell};

const ROWS: u32 = 6;

/// The roads of a shoe whose rounds had these `winners`.
pub(super) fn roads(winners: &[&str]) -> api::Roads {
    let decided = Vec::from_iter(winners.iter().copied().filter(|&winner| winner != "tie"));
    let lengths = Vec::from_iter(decided.chunk_by(|a, b| a == b).map(<[_]>::len));
    let [big_eye, small, cockroach] = [1, 2, 3].map(|back| derived(&lengths, back));
    let (mut big_road_cells, mut before) = (laid_out(&decided), 0_usize);
    for &winner in winners {
        if winner != "tie" {
            before += 1;
        } else if let Some(cell) = big_road_cells.get_mut(before.saturating_sub(1)) {
            cell.ties += 1;
        }
    }
    let bead = |(at, winner): (u32, &&str)| Cell {
        column: at / ROWS,
        row: at % ROWS,
        mark: (*winner).into(),
        ties: 0,
    };
    api::Roads {
        bead_plate_cells: (0..).zip(winners).map(bead).collect(),
        big_road_cells,
        big_eye_cells: laid_out(&big_eye),
        small_cells: laid_out(&small),
        cockroach_cells: laid_out(&cockroach),
        big_eye: big_eye.concat(),
        small: small.concat(),
        cockroach: cockroach.concat(),
    }
}

/// Red where the big road, whose streaks have these `lengths`, repeats what it did so many columns `back`.
fn derived(lengths: &[usize], back: usize) -> Vec<&'static str> {
    let entries =
        lengths.iter().enumerate().flat_map(|(column, &length)| (0..length).map(move |row| (column, row)));
    let repeats = |(column, row): (usize, usize)| match row {
        0 => Some(lengths[column.checked_sub(back + 1)?] == lengths[column - 1]),
        _ => Some(lengths[column.checked_sub(back)?] != row),
    };
    entries.filter_map(repeats).map(|repeats| if repeats { "r" } else { "b" }).collect()
}

/// Each streak goes down a column of its own, and turns right for good where it can go no further.
fn laid_out(marks: &[&str]) -> Vec<Cell> {
    let (mut cells, mut taken, mut start) = (Vec::new(), HashSet::new(), 0);
    for streak in marks.chunk_by(|a, b| a == b) {
        while taken.contains(&(start, 0)) {
            start += 1;
        }
        let (mut column, mut row) = (start, 0);
        for &mark in streak {
            taken.insert((column, row));
            cells.push(Cell { column, row, mark: mark.into(), ties: 0 });
            if column == start && row + 1 < ROWS && !taken.contains(&(column, row + 1)) {
                row += 1
            } else {
                column += 1
            }
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(letters: &str) -> api::Roads {
        let winner = |letter| ["banker", "player", "tie"]["BPT".find(letter).unwrap()];
        roads(&Vec::from_iter(letters.chars().map(winner)))
    }

    #[test]
    fn the_derived_roads_of_a_known_shoe() {
        let roads = of("BBPTPPBPBBBBBBBPPBP");
        assert_eq!(
            [roads.big_eye, roads.small, roads.cockroach],
            ["rbbbrbrrrrrbrbb", "bbbrrrrrbbbb", "brrbrrrbbbr"]
        );
        let places =
            Vec::from_iter(roads.big_road_cells.iter().map(|cell| (cell.column, cell.row, cell.ties)));
        assert_eq!(
            [places[2], places[12], places[13], places[14]],
            [(1, 0, 1), (4, 5, 0), (5, 5, 0), (5, 0, 0)]
        );
        assert_eq!((roads.bead_plate_cells[18].column, roads.bead_plate_cells[18].row), (3, 0));
    }

    #[test]
    fn a_streak_turns_above_an_earlier_tail_and_opening_ties_mark_the_first_cell() {
        let cells = of("TTBBBBBBBPPPPPPP").big_road_cells;
        assert_eq!(cells[0].ties, 2);
        assert!(cells[11..].iter().map(|cell| (cell.column, cell.row)).eq([(1, 4), (2, 4), (3, 4)]));
        assert_eq!(of("T").big_road_cells, []);
    }
}
