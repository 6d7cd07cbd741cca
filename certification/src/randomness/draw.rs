//! The kinds of draw, as `--draw` names them: how each is made, and how its values are written.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use cutcard::cards::Card;
use cutcard_statistical_tests::draws::Model;

/// The spellings of `--draw`, for `--help`.
pub(crate) const KINDS: &str = "\
Kinds of draw:
  roulette-european    0 to 36
  roulette-american    0 to 36, and 00
  d6, 3d6              dice: one with faces 1 to 6, three a round
  0-9                  one number from a range
  5-of-60              five different balls from 1 to 60, sorted or as drawn
  weights:3,2,1        values 1, 2, 3 with these weights; or name them: weights:red=18,black=18,zero=1
  deck, 5-of-deck      a shuffle of 52 cards written as Ks Th 2c or K♠ 10♥ 2♣, or its first five
  shoe-8, shoe-4-160   the first half of a running shoe of eight decks; the first 160 cards of four
  dominoes             a shuffle of the 28 tiles, 0-0 to 6-6
  shuffle-36           a shuffle of the numbers 1 to 36";

/// The index of an American wheel's 00.
pub(crate) const DOUBLE_ZERO: u16 = 37;
const DECK: usize = 52;

/// A kind of draw. Its values are numbered from zero, in the order that the protocol numbers them.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    name: String,
    pub(crate) operation: Operation,
    pub(crate) model: Model,
    labels: Vec<String>,
    /// The number that the first value is written as, if the rest count on from it.
    first_number: Option<u64>,
    /// The values by their labels in lower case, where those are not such numbers.
    by_label: HashMap<String, u16>,
    /// How many characters every label has, if all have as many.
    label_width: Option<usize>,
}

/// Which of the protocol's operations makes each value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Below,
    Pick(Vec<u32>),
    /// From an urn with one of each value.
    Take,
    /// From a shoe that lasts over many rounds, each with a seed of its own.
    TakeFromShoe {
        decks: u8,
    },
}

impl Draw {
    /// How a value is written.
    pub(crate) fn label(&self, value: u16) -> &str {
        &self.labels[usize::from(value)]
    }

    /// The value that a word of a record stands for. Case, leading zeros and a spreadsheet's `.0` do not
    /// matter, except that 00 is a pocket of its own on a wheel that has one.
    pub(crate) fn value(&self, word: &str) -> Option<u16> {
        if word == "00" && self.has_double_zero() {
            return Some(DOUBLE_ZERO);
        }
        match (self.first_number, whole_number(word)) {
            (Some(first), number) => {
                let numbered = self.labels.len() - usize::from(self.has_double_zero());
                u16::try_from(number?.checked_sub(first)?).ok().filter(|&value| usize::from(value) < numbered)
            }
            (None, number) => {
                let as_number = || self.by_label.get(&number?.to_string());
                self.by_label.get(&word.to_lowercase()).or_else(as_number).copied()
            }
        }
    }

    /// The values of a word in which they run together, as in `246`, `BPPBT` or `KsTh`, or else the word itself.
    /// Digits are parted only into a whole round, since `12` may be a number out of range.
    pub(crate) fn unjoin<'a>(&self, word: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let pieces = |width: usize| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let piece;
                (piece, rest) =
                    rest.split_at(rest.char_indices().nth(width).map_or(rest.len(), |(at, _)| at));
                Some(piece).filter(|piece| !piece.is_empty())
            })
        };
        let parts = |&width: &usize| {
            (word.len() == width * self.model.per_round() || !word.bytes().all(|byte| byte.is_ascii_digit()))
                && self.value(word).is_none()
                && pieces(width).all(|piece| self.value(piece).is_some())
        };
        pieces(self.label_width.filter(parts).unwrap_or(usize::MAX))
    }

    pub(crate) fn has_spaced_names(&self) -> bool {
        self.labels.iter().any(|label| label.contains(' '))
    }

    pub(crate) fn has_double_zero(&self) -> bool {
        self.name == "roulette-american"
    }

    pub(crate) fn is_roulette(&self) -> bool {
        self.name.starts_with("roulette-")
    }

    /// Whether its values are written as a run of whole numbers.
    pub(crate) fn is_numbered(&self) -> bool {
        self.first_number.is_some()
    }

    /// Its values, in a few words.
    pub(crate) fn range(&self) -> String {
        match self.labels.as_slice() {
            _ if self.has_double_zero() => "0 to 36, and 00".to_owned(),
            [first, .., last] if self.is_numbered() || self.labels.len() > 12 => format!("{first} to {last}"),
            labels => labels.join(", "),
        }
    }

    fn numbered(name: &str, operation: Operation, model: Model, first: u32) -> Self {
        let labels = (u64::from(first)..).take(model.values()).map(|number| number.to_string()).collect();
        Self {
            first_number: Some(first.into()),
            by_label: HashMap::new(),
            ..Self::labelled(name, operation, model, labels)
        }
    }

    fn labelled(name: &str, operation: Operation, model: Model, labels: Vec<String>) -> Self {
        let by_label = labels.iter().map(|label| label.to_lowercase()).zip(0..=u16::MAX).collect();
        let mut widths = labels.iter().map(|label| label.chars().count());
        let label_width = widths.next().filter(|&first| widths.all(|width| width == first));
        Self { name: name.to_owned(), operation, model, labels, first_number: None, by_label, label_width }
    }

    fn cards(name: &str, operation: Operation, model: Model) -> Self {
        let mut draw =
            Self::labelled(name, operation, model, Card::all().map(|card| card.to_string()).collect());
        for (value, label) in (0..).zip(&draw.labels) {
            let (rank, suit) = (label[..1].to_lowercase(), &label[1..]);
            let symbols =
                ["c♣♧", "d♦♢", "h♥♡", "s♠♤"].into_iter().filter(|symbols| symbols.starts_with(suit));
            for suit in symbols.flat_map(str::chars) {
                for rank in [rank.clone(), rank.replace('t', "10")] {
                    draw.by_label
                        .extend([(format!("{rank}{suit}"), value), (format!("{suit}{rank}"), value)]);
                }
            }
        }
        draw
    }

    fn weighted(name: &str, list: &str) -> anyhow::Result<Self> {
        let (labels, weights): (Vec<&str>, Vec<&str>) = list
            .split(',')
            .map(|entry| entry.split_once('=').unwrap_or(("", entry)))
            .map(|(label, weight)| (label.trim(), weight.trim()))
            .unzip();
        let weights = weights.into_iter().map(number).collect::<anyhow::Result<Vec<u32>>>()?;
        anyhow::ensure!(
            weights.iter().map(|&weight| u64::from(weight)).sum::<u64>() <= u32::MAX.into(),
            "the weights must add up to less than 2^32"
        );
        let (model, operation) = (Model::weighted(&weights)?, Operation::Pick(weights));
        if labels.iter().all(|label| label.is_empty()) {
            return Ok(Self::numbered(name, operation, model, 1));
        }
        let plain = |label: &&str| {
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c))
        };
        anyhow::ensure!(
            labels.iter().all(plain),
            "name every value or none, with letters, digits, spaces, - _ and ."
        );
        let draw =
            Self::labelled(name, operation, model, labels.iter().map(|&label| label.to_owned()).collect());
        anyhow::ensure!(draw.by_label.len() == labels.len(), "two values have the same name");
        Ok(draw)
    }

    fn parse(name: &str) -> anyhow::Result<Self> {
        use Operation::{Below, Take, TakeFromShoe};
        let size = |text: &str| number(text).map(|number| number as usize);
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        Ok(if name == "roulette-european" {
            Self::numbered(name, Below, Model::uniform(37)?, 0)
        } else if name == "roulette-american" {
            let mut wheel = Self::numbered(name, Below, Model::uniform(38)?, 0);
            "00".clone_into(&mut wheel.labels[usize::from(DOUBLE_ZERO)]);
            wheel
        } else if name == "deck" {
            Self::cards(name, Take, Model::urn(DECK, 1, DECK)?)
        } else if name == "dominoes" {
            let tiles = (0..=6).flat_map(|low| (low..=6).map(move |high| format!("{low}-{high}")));
            let mut draw = Self::labelled(name, Take, Model::urn(28, 1, 28)?, tiles.collect());
            let turned = draw.by_label.iter().map(|(label, &value)| (label.chars().rev().collect(), value));
            draw.by_label.extend(turned.collect::<Vec<_>>());
            draw
        } else if let Some(list) = name.strip_prefix("weights:") {
            Self::weighted(name, list)?
        } else if let Some(decks) = name.strip_prefix("shoe-") {
            let (decks, depth) =
                decks.split_once('-').map_or((decks, None), |(decks, depth)| (decks, Some(depth)));
            let decks @ 1..=8 = size(decks)? else { anyhow::bail!("a shoe holds 1 to 8 decks") };
            Self::cards(
                name,
                TakeFromShoe { decks: decks as u8 },
                Model::urn(DECK, decks as u8, depth.map_or(Ok(decks * DECK / 2), size)?)?,
            )
        } else if let Some(items) = name.strip_prefix("shuffle-") {
            Self::numbered(name, Take, Model::urn(size(items)?, 1, size(items)?)?, 1)
        } else if let Some(taken) = name.strip_suffix("-of-deck") {
            Self::cards(name, Take, Model::urn(DECK, 1, size(taken)?)?)
        } else if let Some((taken, balls)) = name.split_once("-of-") {
            Self::numbered(name, Take, Model::urn(size(balls)?, 1, size(taken)?)?, 1)
        } else if let Some((count, sides)) =
            name.split_once('d').filter(|&(count, sides)| digits(count) && digits(sides))
        {
            Self::numbered(
                name,
                Below,
                Model::dice(size(sides)?, if count.is_empty() { 1 } else { size(count)? })?,
                1,
            )
        } else if let Some((first, last)) =
            name.split_once('-').filter(|&(first, last)| digits(first) && digits(last))
        {
            let values = size(last)?.saturating_add(1).saturating_sub(size(first)?);
            Self::numbered(name, Below, Model::uniform(values)?, number(first)?)
        } else {
            anyhow::bail!("no such kind of draw\n\n{KINDS}")
        })
    }
}

fn number(text: &str) -> anyhow::Result<u32> {
    text.parse().map_err(|_| anyhow::anyhow!("`{text}` is not a whole number under 2^32"))
}

/// Reads digits, with or without a fraction of zeros, or a whole number as numerical programs save it: `1.7e+01`.
pub(crate) fn whole_number(word: &str) -> Option<u64> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    if whole.bytes().all(|byte| byte.is_ascii_digit()) && fraction.bytes().all(|byte| byte == b'0') {
        return whole.parse().ok();
    }
    // A spreadsheet that writes a large number with an exponent has dropped its last digits.
    let number: f64 = word.parse().ok().filter(|_| word.contains(['e', 'E']))?;
    (number.fract() == 0.0 && (0.0..1e6).contains(&number)).then_some(number as u64)
}

impl FromStr for Draw {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Self> {
        Self::parse(name)
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_values_and_reads_what_it_writes() {
        let cases = [
            ("roulette-european", 37, 1, "0 to 36"),
            ("roulette-american", 38, 1, "0 to 36, and 00"),
            ("d6", 6, 1, "1 to 6"),
            ("3d6", 6, 3, "1 to 6"),
            ("0-9", 10, 1, "0 to 9"),
            ("5-of-60", 60, 5, "1 to 60"),
            ("weights:3,2,1", 3, 1, "1 to 3"),
            ("weights:Red=18,50=18,zero=1", 3, 1, "Red, 50, zero"),
            ("deck", 52, 52, "2c to As"),
            ("5-of-deck", 52, 5, "2c to As"),
            ("shoe-8", 52, 208, "2c to As"),
            ("dominoes", 28, 28, "0-0 to 6-6"),
            ("shuffle-36", 36, 36, "1 to 36"),
        ];
        for (name, values, per_round, range) in cases {
            let draw: Draw = name.parse().unwrap();
            assert_eq!(
                (draw.model.values(), draw.model.per_round(), &*draw.range()),
                (values, per_round, range)
            );
            assert!((0..values as u16).all(|value| draw.value(draw.label(value)) == Some(value)), "{name}");
        }
    }

    #[test]
    fn other_spellings_of_a_value_are_read_and_strangers_are_not() {
        let cases = [
            ("roulette-european", "00", Some(0)),
            ("roulette-european", "07.0", Some(7)),
            ("roulette-european", "7.5", None),
            ("roulette-european", "-1", None),
            ("roulette-european", "65537", None),
            ("roulette-american", "00", Some(37)),
            ("roulette-american", "37", None),
            ("d6", "0", None),
            ("deck", "10H", Some(34)),
            ("deck", "10♥", Some(34)),
            ("deck", "♡T", Some(34)),
            ("deck", "1♥", None),
            ("weights:1=1, Coin Flip=1", "coin flip", Some(1)),
            ("dominoes", "1-0", Some(1)),
        ];
        for (name, word, value) in cases {
            assert_eq!(name.parse::<Draw>().unwrap().value(word), value, "{word} in {name}");
        }
    }

    #[test]
    fn a_draw_that_cannot_be_made_is_refused() {
        let sizes =
            ["d", "d0", "d1", "0d6", "d99999999999", "9-3", "61-of-60", "0-of-60", "shoe-9", "shuffle-1"];
        let weights = ["weights:", "weights:1,0", "weights:a=1,2", "weights:a=1,A=2", "weights:4294967295,1"];
        for name in sizes.into_iter().chain(weights).chain(["", "roulette", "0-4294967295"]) {
            assert!(name.parse::<Draw>().is_err(), "{name}");
        }
    }
}
