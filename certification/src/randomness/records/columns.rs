//! Finds which columns hold the outcomes, or the values and their counts.
//!
//! A column is taken only if nothing else could be meant. Otherwise the error lists the choices.

use std::collections::HashSet;

use anyhow::{Context, bail, ensure};

use super::cells::{
    commonest, is_outcome, is_total, listed, names_counts, names_outcomes, parse_count, plain, quoted, words,
};
use super::hints::{Hints, Shape};
use super::rows::{MOST_COLUMNS, Row};
use crate::randomness::draw::{Draw, whole_number};

/// Which cells of a row are read.
pub(super) enum Layout {
    List { from: usize },
    Table { columns: Vec<usize> },
    Counts { value: usize, count: usize },
}

impl Layout {
    /// The cells that hold values of the draw.
    pub(super) fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let (listed, rest) = match self {
            Self::List { from } => (&[][..], *from..row.cells.len()),
            Self::Table { columns } => (&columns[..], 0..0),
            Self::Counts { value, .. } => (std::slice::from_ref(value), 0..0),
        };
        listed.iter().copied().chain(rest).map(|column| row.cell(column))
    }
}

/// The columns of the first rows of a file.
pub(super) struct Columns<'a> {
    pub(super) header: Option<&'a Row>,
    pub(super) draw: &'a Draw,
    pub(super) all: Vec<Column<'a>>,
    rows: &'a [Row],
}

/// What a column is like, where it is not empty.
pub(super) struct Column<'a> {
    at: usize,
    heading: &'a str,
    cells: Vec<&'a str>,
    /// How many words a cell usually has.
    words: usize,
    /// The share of cells that are outcomes, and how many different values start them.
    fit: f64,
    variety: usize,
    /// Whether it goes up or down by one, as row numbers do.
    counter: bool,
    /// Whether a cell holds many rounds, as a shoe's does. Two numbers may be one with a decimal comma.
    pub(super) is_run: bool,
}

fn share<T>(items: &[T], passes: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| passes(item)).count() as f64 / items.len().max(1) as f64
}

impl<'a> Columns<'a> {
    pub(super) fn new(header: Option<&'a Row>, rows: &'a [Row], draw: &'a Draw) -> Self {
        let rows =
            rows.split_last().filter(|(last, _)| is_total(last.cell(0))).map_or(rows, |(_, rest)| rest);
        let column = |at: usize| {
            let heading = header.map_or("", |header| header.cell(at));
            let cells =
                rows.iter().map(|row| row.cell(at)).filter(|cell| !["", "null", heading].contains(cell));
            let cells: Vec<&str> = cells.collect();
            let steps_by = |by: i128| {
                let step = |pair: &&[&str]| {
                    Some(i128::from(whole_number(pair[1])?) - i128::from(whole_number(pair[0])?))
                };
                share(&Vec::from_iter(cells.windows(2)), |pair| step(pair) == Some(by)) >= 0.9
            };
            let firsts = cells.iter().filter_map(|cell| draw.value(words(cell, draw).next()?));
            let words = commonest(cells.iter().map(|cell| words(cell, draw).count())).unwrap_or(0);
            let (fit, variety) =
                (share(&cells, |cell| is_outcome(cell, draw)), firsts.collect::<HashSet<_>>().len());
            let counter = cells.len() >= 4 && (steps_by(1) || steps_by(-1));
            let is_run = draw.model.per_round() == 1 && words > 1 + usize::from(draw.is_numbered());
            Column { at, heading, cells, words, fit, variety, counter, is_run }
        };
        let width = rows.iter().chain(header).map(|row| row.cells.len()).max().unwrap_or(0);
        Self { header, draw, all: (0..width.min(MOST_COLUMNS)).map(column).collect(), rows }
    }

    pub(super) fn layout(&self, hints: &Hints, spaced: bool) -> anyhow::Result<Layout> {
        let Some(first) = self.rows.first() else { return Ok(Layout::List { from: 0 }) };
        let mut named = Vec::new();
        for list in &hints.columns {
            match self.named(list) {
                Err(_) if list.contains(',') => {
                    list.split(',').try_for_each(|name| self.named(name).map(|at| named.push(at)))?
                }
                column => named.push(column?),
            }
        }
        ensure!(named.iter().collect::<HashSet<_>>().len() == named.len(), "--column names a column twice");
        if let Some(counts) = self.counts(hints, &named).with_context(|| first.to_string())? {
            return Ok(counts);
        }
        Ok(match hints.layout {
            Some(Shape::List) => Layout::List { from: named.first().copied().unwrap_or(0) },
            _ if !named.is_empty() => Layout::Table { columns: named },
            None if self.is_list(spaced) => Layout::List { from: 0 },
            _ => Layout::Table { columns: self.outcomes().with_context(|| first.to_string())? },
        })
    }

    /// Whether nothing, in a header or in the cells, sets one column apart from the others.
    fn is_list(&self, spaced: bool) -> bool {
        let (rows, per_round) = (self.rows.len(), self.draw.model.per_round());
        let is_title = spaced && self.all.len() > 2 && !self.all.iter().any(|c| names_outcomes(c.heading));
        let full = self.find(|c| rows > 1 && 10 * c.cells.len() >= 9 * rows);
        let widest = full.iter().map(|c| c.variety).max().unwrap_or(0);
        let is_narrow =
            |c: &Column| rows >= 20 && (c.variety == 1 || (per_round == 1 && 3 * c.variety < widest));
        let has_odd = full.iter().any(|c| c.fit < 0.5 || c.counter || is_narrow(c));
        let is_one_round = self.all.iter().map(|c| c.words).sum::<usize>() == per_round;
        (is_title || self.header.is_none_or(|header| header.cells.len() < 2))
            && (self.all.len() < 2 || is_one_round || !has_odd)
    }

    /// The columns of values and of counts, if that is what the file is.
    fn counts(&self, hints: &Hints, named: &[usize]) -> anyhow::Result<Option<Layout>> {
        let (rows, values) = (self.rows.len(), self.draw.model.values());
        let told = hints.layout == Some(Shape::Counts) || hints.count_column.is_some();
        let numeric = self.find(|c| share(&c.cells, |cell| parse_count(cell).is_some()) > 0.5);
        // `n` also heads a column of row numbers.
        let headed = numeric.iter().find(|c| names_counts(c.heading) && !(c.counter && c.heading.len() == 1));
        let headed =
            hints.count_column.as_ref().map(|name| self.named(name)).transpose()?.or(headed.map(|c| c.at));
        let is_distinct = |c: &Column| c.variety == rows && c.words == 1;
        let of_two = self.all.len() == 2 && (told || headed.is_some());
        let choices = self.find(|c| {
            Some(c.at) != headed && if named.is_empty() { of_two || is_distinct(c) } else { named == [c.at] }
        });
        let value = choices.into_iter().min_by_key(|c| (!is_distinct(c), !names_outcomes(c.heading)));
        let others: Vec<_> = numeric.iter().filter(|c| value.is_some_and(|value| value.at != c.at)).collect();
        let count = headed.or(others.first().filter(|_| others.len() == 1).map(|c| c.at));
        let (Some(value), Some(count), true) =
            (value, count.map(|at| &self.all[at]), told || hints.layout.is_none())
        else {
            ensure!(
                !told,
                "cannot tell the values from the counts; name them with --column and --count-column"
            );
            return Ok(None);
        };
        let is_said = told || (headed.is_some() && value.words == 1 && (of_two || rows <= values));
        let covers = rows == values || (self.header.is_none() && 2 * rows > values);
        let could_be =
            is_distinct(value) && covers && !self.draw.model.is_shuffle() && !names_outcomes(count.heading);
        ensure!(
            is_said || !(could_be && rows == values && count.fit >= 0.9),
            "each value stands once in {}, so {} could be counts or outcomes; say which with --layout counts, table or list",
            self.name([value.at]),
            self.name([count.at])
        );
        Ok((is_said || (could_be && count.fit < 0.9))
            .then_some(Layout::Counts { value: value.at, count: count.at }))
    }

    /// The columns that make up a round, in order.
    fn outcomes(&self) -> anyhow::Result<Vec<usize>> {
        let per_round = self.draw.model.per_round();
        let holds_rounds =
            |c: &Column| c.words == per_round || c.is_run || (per_round > 1 && c.words > per_round);
        // Any other column that never changes may be a wheel that is stuck.
        let is_label = |c: &Column| {
            let is_flag = c.cells.iter().all(|cell| *cell == c.cells[0] && ["0", "1"].contains(cell));
            let is_table = plain(c.heading).starts_with("table");
            c.counter || is_table || (is_flag && c.cells.len() >= 20 && !names_outcomes(c.heading))
        };
        let mut choices = self.find(|c| holds_rounds(c) && c.fit >= 0.5 && !is_label(c));
        let only = |wanted: fn(&Column) -> bool| match choices
            .iter()
            .filter(|c| wanted(c))
            .collect::<Vec<_>>()[..]
        {
            [one] => Some(*one),
            _ => None,
        };
        // Neither a heading nor a better fit outweighs a column that looks more like the draw.
        let best = only(|c| names_outcomes(c.heading)).or(only(|c| c.fit >= 0.9)).or(only(|_| true));
        if let Some(best) = best.filter(|best| choices.iter().all(|c| c.variety <= best.variety)) {
            return Ok(vec![best.at]);
        }
        if choices.is_empty() && per_round > 1 {
            choices = self.find(|c| c.words == 1 && c.fit > 0.5 && !is_label(c));
            // Headings that differ just in a number, as `Ball 1` to `Ball 5` do.
            let stem = |c: &Column| {
                c.heading.contains(char::is_numeric).then(|| plain(c.heading).replace(char::is_numeric, ""))
            };
            let series = |like: &&Column| self.find(|c| stem(c).is_some() && stem(c) == stem(like));
            let numbers = |columns: Vec<&Column>| Vec::from_iter(columns.iter().map(|c| c.at));
            let found: HashSet<_> =
                choices.iter().map(series).map(numbers).filter(|all| all.len() == per_round).collect();
            match found.iter().next() {
                Some(series) if found.len() == 1 => return Ok(series.clone()),
                None if choices.len() == per_round
                    || (choices.len() == 1 && self.draw.model.is_shuffle()) =>
                {
                    return Ok(numbers(choices));
                }
                _ => {}
            }
        }
        if choices.len() > per_round || choices.iter().any(|c| holds_rounds(c)) {
            let names = self.name(choices.iter().map(|c| c.at));
            bail!(
                "{names} could each hold outcomes of {}; choose with --column, or add --layout list to read on from that column",
                self.draw
            );
        }
        // Reading it will name the first value that does not fit.
        let nearest = self.find(|c| {
            holds_rounds(c) && !c.counter && c.fit < 1.0 && (c.fit > 0.0 || names_outcomes(c.heading))
        });
        nearest.into_iter().max_by(|a, b| a.fit.total_cmp(&b.fit)).map(|c| vec![c.at]).with_context(|| {
            let cells = listed(self.rows[0].cells.iter().map(quoted));
            let (draw, range) = (self.draw, self.draw.range());
            format!("found {cells}, and no column with rounds of {draw} ({per_round} of {range}); say where they are with --column, and with --delimiter if the cells are parted wrongly")
        })
    }

    /// By its heading as it is written, or nearly, or by the last key of its path, or by its number.
    fn named(&self, name: &str) -> anyhow::Result<usize> {
        let (name, bare) = (name.trim(), plain(name));
        let ways: [&dyn Fn(&Column) -> bool; 4] = [
            &|c| c.heading == name,
            &|c| !bare.is_empty() && plain(c.heading) == bare,
            &|c| c.heading.rsplit_once('.').is_some_and(|(_, key)| key == name),
            &|c| name.parse() == Ok(c.at + 1),
        ];
        match ways.iter().map(|way| self.find(way)).find(|found| !found.is_empty()).as_deref() {
            Some([column]) => Ok(column.at),
            Some(_) => {
                bail!("several columns are headed {}; give the number of one, counting from 1", quoted(name))
            }
            None => {
                let advice = "if that is wrong, give --delimiter or --header-line";
                bail!(
                    "there is no column {}; the file has {}; {advice}",
                    quoted(name),
                    self.name(0..self.all.len())
                )
            }
        }
    }

    pub(super) fn describe(&self, layout: &Layout) -> String {
        match layout {
            Layout::List { from: 0 } => "a list".to_owned(),
            Layout::List { from } => format!("a list that starts in {}", self.name([*from])),
            Layout::Table { columns } => self.name(columns.iter().copied()),
            Layout::Counts { value, count } => {
                format!("values in {} with counts in {}", self.name([*value]), self.name([*count]))
            }
        }
    }

    /// Some columns, as a message names them.
    fn name(&self, columns: impl IntoIterator<Item = usize, IntoIter: ExactSizeIterator>) -> String {
        let name = |at: usize| {
            if self.all[at].heading.is_empty() { (at + 1).to_string() } else { quoted(self.all[at].heading) }
        };
        let columns = columns.into_iter();
        format!("column{} {}", if columns.len() == 1 { "" } else { "s" }, listed(columns.map(name)))
    }

    fn find(&self, wanted: impl Fn(&Column) -> bool) -> Vec<&Column<'a>> {
        self.all.iter().filter(|column| wanted(column)).collect()
    }
}
