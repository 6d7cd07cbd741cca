//! Gathers the words of a file into rounds, and tests them in the way that their order allows.
//!
//! Lotteries publish their balls sorted, which would fail every test of position. Whether they did is
//! known only at the end, so rounds go to two batteries, one of which ignores their order.

use anyhow::{bail, ensure};
use cutcard_statistical_tests::binomial_at_least;
use cutcard_statistical_tests::draws::{Battery, DataError, Results};

use super::cells::quoted;
use crate::randomness::draw::Draw;

pub(super) struct Rounds<'a> {
    pub(super) draw: &'a Draw,
    pub(super) ignore_extra: bool,
    /// The round so far, and how many words its line has had.
    round: Vec<u16>,
    words: usize,
    as_written: Battery,
    unordered: Option<Battery>,
    /// How many rounds were in ascending order, and how many in descending.
    sorted: [u64; 2],
    zeros: Zeros,
}

/// The first line of each way in which a roulette record uses zeros.
#[derive(Default)]
struct Zeros {
    single: Option<u64>,
    double: Option<u64>,
    padding: Option<u64>,
}

/// The value that a word stands for.
pub(super) fn value_of(word: &str, draw: &Draw, line: u64) -> anyhow::Result<u16> {
    draw.value(word).ok_or_else(|| {
        let hint = if word == "37" && draw.has_double_zero() {
            "; if 37 stands for 00, use --draw 0-37"
        } else {
            "; correct or remove the line, or check --draw"
        };
        anyhow::anyhow!(
            "line {line}: {} is not an outcome of {draw}, whose values are {}{hint}",
            quoted(word),
            draw.range()
        )
    })
}

impl<'a> Rounds<'a> {
    pub(super) fn new(draw: &'a Draw, ignore_extra: bool) -> Self {
        Self {
            draw,
            ignore_extra,
            round: Vec::new(),
            words: 0,
            as_written: Battery::new(&draw.model),
            unordered: draw.model.unordered().as_ref().map(Battery::new),
            sorted: [0; 2],
            zeros: Zeros::default(),
        }
    }

    /// Takes the next word. A draw of one value has as many rounds on a line as there are words.
    pub(super) fn add(&mut self, word: &str, line: u64) -> anyhow::Result<()> {
        let per_round = self.draw.model.per_round();
        if per_round == 1 {
            self.zeros.note(word, line);
            return Ok(self.as_written.push(&[value_of(word, self.draw, line)?])?);
        }
        self.words += 1;
        if self.words <= per_round {
            self.round.push(value_of(word, self.draw, line)?);
        }
        Ok(())
    }

    /// Ends a line, which for a draw of several values is one round.
    pub(super) fn end_line(&mut self, line: u64) -> anyhow::Result<()> {
        let (draw, per_round) = (self.draw, self.draw.model.per_round());
        match std::mem::take(&mut self.words) {
            0 => return Ok(()),
            found if found < per_round => {
                bail!(
                    "line {line}: a round of {draw} has {per_round} values, but this has {found}; correct the line, or check --draw"
                )
            }
            found if found > per_round && !self.ignore_extra => bail!(
                "line {line}: a round of {draw} has {per_round} values, but this has {found}; \
                 if the rest come from another drum, add --ignore-extra"
            ),
            _ => {}
        }
        for battery in std::iter::once(&mut self.as_written).chain(&mut self.unordered) {
            match battery.push(&self.round) {
                Err(DataError::Exhausted(value)) => {
                    bail!(
                        "line {line}: {} comes more often than a round of {draw} allows; correct the line, or check --draw",
                        draw.label(value)
                    )
                }
                pushed => pushed?,
            }
        }
        self.sorted[0] += u64::from(self.round.is_sorted());
        self.sorted[1] += u64::from(self.round.iter().rev().is_sorted());
        self.round.clear();
        Ok(())
    }

    /// The results, and whether the rounds had been sorted.
    pub(super) fn finish(self) -> anyhow::Result<(Results, bool)> {
        self.zeros.check(self.draw)?;
        let results = self.as_written.finish();
        let sorted = self.sorted[0].max(self.sorted[1]);
        Ok(match self.unordered {
            Some(unordered) if were_sorted(self.draw, sorted, results.rounds) => (unordered.finish(), true),
            _ => (results, false),
        })
    }
}

/// Whether all rounds are in order, or so many that a clerk is a likelier cause than any defect of the draw.
fn were_sorted(draw: &Draw, sorted: u64, rounds: u64) -> bool {
    // The chance for dice, which is more than that for balls.
    let values = draw.model.values() as f64;
    let chance: f64 = (0..draw.model.per_round())
        .map(|drawn| (values + drawn as f64) / (drawn + 1) as f64 / values)
        .product();
    let most = sorted as f64 >= rounds as f64 * (1.0 + chance) / 2.0;
    rounds > 0 && (sorted == rounds || (most && binomial_at_least(sorted, rounds, chance.max(1e-300)) < 1e-9))
}

impl Zeros {
    fn note(&mut self, word: &str, line: u64) {
        let first = match word.as_bytes() {
            b"0" => &mut self.single,
            b"00" => &mut self.double,
            [b'0', b'0'..=b'9', ..] => &mut self.padding,
            _ => return,
        };
        first.get_or_insert(line);
    }

    /// `00` is a pocket on one wheel and a padded zero on the other, and the rest of the file must agree.
    fn check(&self, draw: &Draw) -> anyhow::Result<()> {
        match (self.single, self.double, self.padding) {
            (None, _, Some(line)) => ensure!(
                !draw.has_double_zero(),
                "line {line}: numbers are padded with zeros and a plain 0 never comes, so 0 cannot be told from 00; \
                 write the single zero as 0"
            ),
            (Some(single), Some(line), None) => ensure!(
                !draw.is_roulette() || draw.has_double_zero(),
                "line {line} has 00 and line {single} has 0, as on an American wheel; use --draw roulette-american"
            ),
            _ => {}
        }
        Ok(())
    }
}
