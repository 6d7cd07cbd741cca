//! Finds which columns hold the outcomes, or the values and their counts.
//!
//! A column is taken only if nothing else could be meant. Otherwise the error lists the choices.

use std::collections::HashSet;

use anyhow::{Context, bail, ensure};

use super::Hints;
use super::cells::{names_counts, names_outcomes, plain, quoted, words};
use super::layout::{Shape, Table, commonest, mostly};
use super::read::{is_total, parse_count};
use super::rows::Row;
use crate::randomness::draw::{Draw, whole_number};

/// The columns of the first rows of a file.
pub(super) struct Columns<'a> {
    table: &'a Table,
    draw: &'a Draw,
    rows: &'a [Row],
    profiles: Vec<Profile>,
}

/// What a column is like, where it is not empty.
struct Profile {
    /// How many words a cell usually has.
    words: usize,
    /// Whether nearly every cell starts with a round's worth of values of the draw, and whether few do.
    in_range: bool,
    out_of_range: bool,
    /// Whether it is whole numbers, and whether they go up or down by one.
    whole: bool,
    counter: bool,
    constant: bool,
    /// Whether every row has a single value of the draw here, and no two the same.
    distinct: bool,
}

impl Profile {
    fn new(rows: &[Row], column: usize, draw: &Draw) -> Self {
        let cells: Vec<&str> =
            rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        let filled = !cells.is_empty();
        let fits = |cell: &&str| {
            words(cell, draw).take(draw.model.per_round()).all(|word| draw.value(word).is_some())
        };
        let numbers: Vec<Option<u64>> = cells.iter().map(|cell| whole_number(cell)).collect();
        let steps: Vec<Option<i128>> =
            numbers.windows(2).map(|pair| Some(i128::from(pair[1]?) - i128::from(pair[0]?))).collect();
        let values: HashSet<u16> = cells.iter().filter_map(|cell| draw.value(cell)).collect();
        Self {
            words: commonest(cells.iter().map(|cell| words(cell, draw).count()))
                .map_or(0, |(words, _)| words),
            in_range: filled && mostly(&cells, fits),
            out_of_range: filled && mostly(&cells, |cell| !fits(cell)),
            whole: filled && mostly(&cells, |cell| parse_count(cell).is_some()),
            counter: steps.len() >= 3 && [1, -1].iter().any(|&by| mostly(&steps, |&step| step == Some(by))),
            constant: cells.len() >= 20 && cells.iter().all(|cell| *cell == cells[0]),
            distinct: values.len() == rows.len(),
        }
    }
}

impl<'a> Columns<'a> {
    /// More columns than this are a list of outcomes, not a table.
    const MOST: usize = 1100;

    pub(super) fn new(table: &'a Table, rows: &'a [Row], draw: &'a Draw) -> Self {
        let rows = rows.split_last().filter(|(last, _)| is_total(last)).map_or(rows, |(_, rest)| rest);
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).max(table.headings.len());
        let profiles = (0..width.min(Self::MOST)).map(|column| Profile::new(rows, column, draw)).collect();
        Self { table, draw, rows, profiles }
    }

    /// Whether, among columns of numbers with no header, some is plainly not outcomes.
    pub(super) fn has_bookkeeping(&self) -> bool {
        let odd = self.all(|profile| profile.counter || profile.constant || profile.out_of_range);
        let others = self.all(|profile| profile.in_range && !profile.counter && !profile.constant);
        let words: usize = self.profiles.iter().map(|profile| profile.words).sum();
        self.rows.len() >= 4 && words != self.draw.model.per_round() && !odd.is_empty() && !others.is_empty()
    }

    /// The columns of values and of counts, if that is what the file is.
    pub(super) fn counts(&self, hints: &Hints) -> anyhow::Result<Option<(usize, usize)>> {
        let certain = hints.layout == Some(Shape::Counts) || hints.count_column.is_some();
        if !certain && hints.layout.is_some() {
            return Ok(None);
        }
        let numeric = self.all(|profile| profile.whole);
        let named_count = match &hints.count_column {
            Some(name) => Some(self.named(name)?),
            None => {
                let named = self.headed(&numeric, names_counts);
                // `n` also heads a column of row numbers.
                named
                    .into_iter()
                    .find(|&column| !self.profiles[column].counter || plain(self.heading(column)) != "n")
            }
        };
        let mut values = match hints.columns.as_slice() {
            [] => self.all(|profile| profile.distinct),
            [name] => vec![self.named(name)?],
            _ => Vec::new(),
        };
        values.retain(|&column| Some(column) != named_count);
        if values.is_empty() && self.profiles.len() == 2 && (certain || named_count.is_some()) {
            values.push(usize::from(named_count == Some(0)));
        }
        let value = self.headed(&values, names_outcomes).first().or(values.first()).copied();
        let others: Vec<usize> = numeric.into_iter().filter(|&column| Some(column) != value).collect();
        let count = named_count.or(others.first().copied().filter(|_| others.len() == 1));
        let (Some(value), Some(count)) = (value, count) else {
            ensure!(
                !certain,
                "cannot tell the values from the counts; name them with --column and --count-column"
            );
            return Ok(None);
        };
        let (values, counts) = (&self.profiles[value], &self.profiles[count]);
        let one_row_a_value = self.rows.len() <= self.draw.model.values();
        if certain
            || (named_count.is_some()
                && values.words == 1
                && (values.distinct || self.profiles.len() == 2 || one_row_a_value))
        {
            return Ok(Some((value, count)));
        }
        let complete = self.rows.len() == self.draw.model.values();
        let nearly_complete =
            self.table.headings.is_empty() && 2 * self.rows.len() > self.draw.model.values();
        if !values.distinct || names_outcomes(self.heading(count)) || !(complete || nearly_complete) {
            return Ok(None);
        }
        ensure!(
            !(complete && counts.in_range),
            "line {}: each value stands once in {}, so {} could be counts or outcomes; \
             say which with --layout counts, table or list",
            self.table.first_line,
            self.table.describe(&[value]),
            self.table.describe(&[count])
        );
        Ok((!counts.in_range).then_some((value, count)))
    }

    /// The columns that make up a round, in order.
    pub(super) fn outcomes(&self, hints: &Hints) -> anyhow::Result<Vec<usize>> {
        if !hints.columns.is_empty() {
            let lists = hints.columns.iter().map(|list| match self.named(list) {
                Err(_) if list.contains(',') => list.split(',').map(|name| self.named(name)).collect(),
                column => Ok(vec![column?]),
            });
            let columns = lists.collect::<anyhow::Result<Vec<Vec<usize>>>>()?.concat();
            ensure!(
                columns.iter().collect::<HashSet<_>>().len() == columns.len(),
                "--column names a column twice; name each once"
            );
            return Ok(columns);
        }
        let per_round = self.draw.model.per_round();
        let whole_round =
            |profile: &Profile| profile.words == per_round || (per_round > 1 && profile.words > per_round);
        // A heading that says so outweighs the values, which may be out of range by mistake.
        let telling =
            self.headed(&self.all(|profile| whole_round(profile) && !profile.counter), names_outcomes);
        let mut choices = self.likeliest(self.all(|profile| whole_round(profile) && profile.in_range));
        if let [column] = *telling.as_slice() {
            return Ok(vec![column]);
        }
        if choices.len() == 1 {
            return Ok(choices);
        }
        if choices.is_empty() && per_round > 1 {
            choices = self.likeliest(self.all(|profile| profile.words == 1 && profile.in_range));
            if let Some(columns) =
                self.series(per_round).or(Some(choices.clone()).filter(|all| all.len() == per_round))
            {
                return Ok(columns);
            }
        }
        let line = self.table.first_line;
        if choices.len() > 1 {
            bail!(
                "line {line}: {} could each hold outcomes of {}; choose with --column",
                self.table.describe(&choices),
                self.draw
            );
        }
        match *self.all(|profile| profile.whole && !profile.counter).as_slice() {
            // Reading it will say which value is out of range.
            [column] if per_round == 1 => Ok(vec![column]),
            _ => bail!(
                "line {line}: no column holds outcomes of {} ({per_round} of {}); check --draw, or choose among {} with --column",
                self.draw,
                self.draw.range(),
                self.table.describe(&self.all(|_| true))
            ),
        }
    }

    /// Drops row numbers and then constants, as long as something is left.
    fn likeliest(&self, mut columns: Vec<usize>) -> Vec<usize> {
        columns.retain(|&column| !self.profiles[column].counter);
        if columns.iter().any(|&column| !self.profiles[column].constant) {
            columns.retain(|&column| !self.profiles[column].constant);
        }
        columns
    }

    /// The only `length` columns whose headings differ just in a number, as `Ball 1` to `Ball 5` do.
    fn series(&self, length: usize) -> Option<Vec<usize>> {
        let stem = |column: usize| plain(self.heading(column)).replace(|c: char| c.is_ascii_digit(), "");
        let numbered =
            self.headed(&self.all(|_| true), |heading| heading.contains(|c: char| c.is_ascii_digit()));
        let like =
            |&first: &usize| numbered.iter().copied().filter(|&column| stem(column) == stem(first)).collect();
        let series: HashSet<Vec<usize>> =
            numbered.iter().map(like).filter(|series: &Vec<usize>| series.len() == length).collect();
        series.iter().next().filter(|_| series.len() == 1).cloned()
    }

    fn named(&self, name: &str) -> anyhow::Result<usize> {
        let all = self.all(|_| true);
        let exact = self.headed(&all, |heading| heading == name.trim());
        let alike = self.headed(&all, |heading| plain(heading) == plain(name) && !plain(name).is_empty());
        match *(if exact.is_empty() { alike } else { exact }).as_slice() {
            [column] => Ok(column),
            [] => name
                .trim()
                .parse::<usize>()
                .ok()
                .and_then(|number| all.get(number.checked_sub(1)?).copied())
                .with_context(|| {
                    format!("there is no column {}; the file has {}", quoted(name), self.table.describe(&all))
                }),
            _ => {
                bail!("several columns are headed {}; give the number of one, counting from 1", quoted(name))
            }
        }
    }

    fn heading(&self, column: usize) -> &str {
        self.table.headings.get(column).map_or("", String::as_str)
    }

    fn all(&self, wanted: impl Fn(&Profile) -> bool) -> Vec<usize> {
        (0..self.profiles.len()).filter(|&column| wanted(&self.profiles[column])).collect()
    }

    fn headed(&self, columns: &[usize], wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        columns.iter().copied().filter(|&column| wanted(self.heading(column))).collect()
    }
}
