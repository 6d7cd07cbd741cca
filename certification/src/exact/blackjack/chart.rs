//! The strategy as the charts that players know: a row for each total and a column for each up card.

use std::collections::BTreeMap;

use cutcard::games::blackjack::Action;

use super::{Solved, hands::Hand};
use crate::exact::Chart;

const LETTERS: [(Action, &str); 5] = [
    (Action::Hit, "H"),
    (Action::Stand, "S"),
    (Action::Double, "D"),
    (Action::Split, "P"),
    (Action::Surrender, "R"),
];
const UP_CARDS: [u8; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    Hard(u8),
    Soft(u8),
    /// Aces count 11, so that they come last.
    Pair(u8),
}

pub(super) fn charts(solved: &Solved, surrenders: bool) -> Vec<Chart> {
    let legend =
        format!("H hit, S stand, D double, P split{}.", if surrenders { ", R surrender" } else { "" });
    vec![
        chart(solved, "Strategy for the first two cards", &legend, |hand| hand.size == 2),
        chart(solved, "Strategy for three cards or more", "H hit, S stand.", |hand| hand.size > 2),
    ]
}

fn chart(solved: &Solved, title: &str, legend: &str, shown: fn(&Hand) -> bool) -> Chart {
    // The chance of each choice, by row and up card.
    let mut cells: BTreeMap<Row, [[f64; LETTERS.len()]; 10]> = BTreeMap::new();
    for (column, up) in UP_CARDS.map(|up| usize::from(up) - 1).into_iter().enumerate() {
        for &(number, chance) in
            solved.endings[up].held.iter().filter(|&&(number, _)| shown(&solved.hands[number]))
        {
            let (hand, choice) = (&solved.hands[number], solved.strategies[up].choice(number, None));
            let row = match hand.pair() {
                Some(value) => Row::Pair(if value == 1 { 11 } else { value }),
                None if hand.total.is_soft() => Row::Soft(hand.total.points()),
                None => Row::Hard(hand.total.points()),
            };
            let letter = LETTERS.iter().position(|&(action, _)| action == choice).expect("a choice of play");
            cells.entry(row).or_default()[column][letter] += chance;
        }
    }

    let mut rows: Vec<(Row, Row, [String; 10])> = Vec::new();
    for (row, chances) in cells {
        let cells = chances.map(cell);
        match (rows.last_mut(), row) {
            (Some((_, last @ Row::Hard(_), same)), Row::Hard(_))
            | (Some((_, last @ Row::Soft(_), same)), Row::Soft(_))
                if *same == cells =>
            {
                *last = row;
            }
            _ => rows.push((row, row, cells)),
        }
    }
    Chart {
        title: title.into(),
        note: format!(
            "{legend} A star marks a total for which the cards that make it up can change the choice."
        ),
        columns: ["Dealer shows".into()].into_iter().chain(UP_CARDS.map(face)).collect(),
        rows: rows
            .into_iter()
            .map(|(first, last, cells)| [label(first, last)].into_iter().chain(cells).collect())
            .collect(),
    }
}

/// The most frequent choice, starred if there is another; a dash if best play never holds this total.
fn cell(chances: [f64; LETTERS.len()]) -> String {
    let made = || chances.into_iter().zip(LETTERS).filter(|&(chance, _)| chance > 0.0);
    let usual = made().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("-", |(_, (_, letter))| letter);
    format!("{usual}{}", if made().count() > 1 { "*" } else { "" })
}

fn label(first: Row, last: Row) -> String {
    let span = |from: u8| match last {
        Row::Hard(to) | Row::Soft(to) if to > from => format!("{from}-{to}"),
        _ => from.to_string(),
    };
    match first {
        Row::Hard(from) => format!("hard {}", span(from)),
        Row::Soft(from) => format!("soft {}", span(from)),
        Row::Pair(value) => format!("{0},{0}", face(value)),
    }
}

fn face(value: u8) -> String {
    if value == 1 || value == 11 { "A".into() } else { value.to_string() }
}
