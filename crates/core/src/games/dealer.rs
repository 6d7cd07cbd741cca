//! The source of chance for a real round: the protocol's streams, or a script of given draws. At a studio
//! table the physical draws come from reports instead.

use std::collections::{BTreeMap, VecDeque};

use super::{BetNo, Chance, Faces, chance::Physical, reports::Reports};
use crate::{
    cards::{Card, Shoe},
    fair::{BetTag, Key, Keys, Purpose, Stream},
};

/// Deals one round, and can write down what it dealt.
pub(crate) struct Dealer {
    source: Source,
    purpose: Purpose<BetNo>,
    record: Option<BTreeMap<Purpose<BetNo>, Vec<String>>>,
    reports: Option<Box<Reports>>,
    longest_run: usize,
}

enum Source {
    Fair(Streams),
    Script(Script),
}

/// A round's streams. Between steps only their positions are kept, and no key or word to come.
struct Streams {
    keys: Keys,
    bets: Vec<BetTag>,
    positions: BTreeMap<Purpose<BetNo>, u128>,
    open: Option<(Purpose<BetNo>, Box<Stream>)>,
}

struct Script {
    draws: VecDeque<String>,
    used: usize,
    fault: Option<BadDraw>,
    /// Lets a step run to its end after a fault. What it then draws is thrown away.
    filler: Box<Stream>,
}

/// Why a script does not fit the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("draw {number} {problem}")]
pub(crate) struct BadDraw {
    number: usize,
    problem: String,
}

impl Dealer {
    /// Deals from `keys`. `bets` names each [`BetNo`] that may have draws of its own.
    pub(crate) fn fair(keys: Keys, bets: Vec<BetTag>) -> Self {
        Self::new(Source::Fair(Streams { keys, bets, positions: BTreeMap::new(), open: None }))
    }

    /// Deals the given values, for all purposes in the order that the game asks.
    pub(crate) fn scripted(draws: &str) -> Self {
        let draws = draws.split(|c: char| c.is_whitespace() || c == ',').filter(|draw| !draw.is_empty());
        Self::new(Source::Script(Script::new(draws.map(String::from).collect(), 0, None)))
    }

    /// A dealer that will deal what this one will.
    pub(crate) fn fork(&self) -> Self {
        let source = match &self.source {
            Source::Fair(Streams { keys, bets, positions, open }) => {
                let mut positions = positions.clone();
                positions.extend(open.iter().map(|(purpose, stream)| (*purpose, stream.position())));
                Source::Fair(Streams { keys: keys.clone(), bets: bets.clone(), positions, open: None })
            }
            Source::Script(Script { draws, used, fault, .. }) => {
                Source::Script(Script::new(draws.clone(), *used, fault.clone()))
            }
        };
        Self {
            source,
            purpose: self.purpose,
            record: self.record.clone(),
            reports: self.reports.clone(),
            longest_run: self.longest_run,
        }
    }

    fn new(source: Source) -> Self {
        Self { source, purpose: Purpose::Draw, record: None, reports: None, longest_run: 0 }
    }

    /// Takes the physical draws from `reported`, which has all of the round's so far.
    pub(super) fn give(&mut self, reported: &[String]) {
        self.reports.get_or_insert_default().given = reported.into();
    }

    /// How far it has read the reports. It must have been [given](Self::give) some list.
    pub(super) fn reports(&self) -> &Reports {
        self.reports.as_ref().expect("a studio's dealer has reports")
    }

    /// Deals a round again whose crowd took a run of so many cards.
    pub(crate) fn after_a_run_of(self, cards: Option<u32>) -> Self {
        Self { longest_run: cards.unwrap_or(0) as usize, ..self }
    }

    /// Writes down every draw from now on.
    pub(crate) fn recording(self) -> Self {
        Self { record: Some(BTreeMap::new()), ..self }
    }

    /// What was written down for `purpose`.
    pub(crate) fn drawn(&self, purpose: Purpose<BetNo>) -> &[String] {
        self.record.as_ref().and_then(|record| record.get(&purpose)).map_or(&[], Vec::as_slice)
    }

    /// Fails if a script ran out or named an impossible value, in which case the round means nothing.
    pub(crate) fn check(&self) -> Result<(), BadDraw> {
        match &self.source {
            Source::Script(Script { fault: Some(fault), .. }) => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    /// Wipes the open stream, until the next step needs it.
    pub(crate) fn rest(&mut self) {
        if let Source::Fair(streams) = &mut self.source {
            streams.close();
        }
    }

    /// One draw among `kinds` results, of which a script may name those that are `possible`.
    fn draw(
        &mut self,
        kinds: usize,
        faces: Faces<'_>,
        possible: impl Fn(usize) -> bool,
        fair: impl FnOnce(&mut Stream) -> usize,
    ) -> usize {
        if let Some(index) = self.reports.as_mut().and_then(|reports| reports.next(kinds, faces, &possible)) {
            return index;
        }
        let index = match &mut self.source {
            Source::Fair(streams) => fair(streams.open(self.purpose)),
            Source::Script(script) => {
                script.next(kinds, faces, possible).unwrap_or_else(|| fair(&mut script.filler))
            }
        };
        if let Some(record) = &mut self.record {
            record.entry(self.purpose).or_default().push(faces.spell(index));
        }
        index
    }
}

impl Chance for Dealer {
    fn below(&mut self, bound: u32, faces: Faces<'_>) -> u32 {
        self.draw(bound as usize, faces, |_| true, |stream| stream.below(bound) as usize) as u32
    }

    fn pick(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        self.draw(weights.len(), faces, |index| weights[index] > 0, |stream| stream.pick(weights))
    }

    fn take(&mut self, urn: &mut [u8], faces: Faces<'_>) -> usize {
        let kind = self.draw(urn.len(), faces, |index| urn[index] > 0, |stream| stream.pick(urn));
        urn[kind] -= 1;
        kind
    }

    /// A real shoe can run out. The round then waits for a card that cannot come.
    fn card(&mut self, shoe: &mut Shoe) -> Card {
        let counts = shoe.counts();
        let card = Card::at(self.draw(
            counts.len(),
            Faces::Cards,
            |at| counts[at] > 0,
            |stream| stream.pick(&counts),
        ));
        if shoe.left() > 0 {
            shoe.remove(card);
        }
        card
    }

    fn physical<T>(&mut self, what: Physical<'_>, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.reports.iter_mut().for_each(|reports| reports.ask(Some(what)));
        let drawn = draw(self);
        self.reports.iter_mut().for_each(|reports| reports.ask(None));
        drawn
    }

    fn longest_run(&self) -> usize {
        self.longest_run
    }

    fn is_live(&self) -> bool {
        self.reports.is_some()
    }

    fn on<T>(&mut self, purpose: Purpose<BetNo>, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.purpose, purpose);
        let drawn = draw(self);
        self.purpose = outer;
        drawn
    }
}

impl Streams {
    fn open(&mut self, purpose: Purpose<BetNo>) -> &mut Stream {
        if self.open.as_ref().is_some_and(|(open, _)| *open != purpose) {
            self.close();
        }
        let (_, stream) = self.open.get_or_insert_with(|| {
            let key = self.keys.key(match purpose {
                Purpose::Draw => Purpose::Draw,
                Purpose::DrawFor(bet) => Purpose::DrawFor(self.bets[bet.0]),
                Purpose::Sale(bet) => Purpose::Sale(self.bets[bet.0]),
            });
            let mut stream = Box::new(key.stream());
            if let Some(&position) = self.positions.get(&purpose) {
                stream.seek(position);
            }
            (purpose, stream)
        });
        stream
    }

    fn close(&mut self) {
        if let Some((purpose, stream)) = self.open.take() {
            self.positions.insert(purpose, stream.position());
        }
    }
}

impl Script {
    fn new(draws: VecDeque<String>, used: usize, fault: Option<BadDraw>) -> Self {
        Self { draws, used, fault, filler: Box::new(Key::from([0; 32]).stream()) }
    }

    fn next(&mut self, kinds: usize, faces: Faces<'_>, possible: impl Fn(usize) -> bool) -> Option<usize> {
        if self.fault.is_some() {
            return None;
        }
        self.used += 1;
        let found = match self.draws.pop_front() {
            Some(text) => faces.find(&text, kinds, possible),
            None => Err(format!("is missing: the game needs {}", faces.in_words(kinds))),
        };
        found.map_err(|problem| self.fault = Some(BadDraw { number: self.used, problem })).ok()
    }
}
