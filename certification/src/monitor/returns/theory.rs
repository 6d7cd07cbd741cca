//! What theory expects of a settled bet, at its own stake and under its own ruleset.

use std::{cell::OnceCell, collections::BTreeSet, rc::Rc};

use anyhow::{Context, ensure};
use cutcard::{
    api::BetSettled,
    fair::Digest,
    games::{Ruleset, Seating, blackjack::EMPTY_SEAT},
    ledger::Sum,
};
use foldhash::HashMap;
use serde::Serialize;

use crate::{
    band::Law,
    console,
    exact::{Return, Stake},
    players::currency_of,
    simulation::law_of,
    subject::Subject,
};

/// How many different stakes of one spot are remembered.
const MOST_STAKES: usize = 32;

/// A ruleset that a bet named.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Played {
    pub(crate) ruleset: String,
    pub(crate) ruleset_hash: String,
}

/// Theory beside one bet. Amounts are in the units of a `Sum`.
pub(crate) struct Priced {
    pub(crate) spot: Rc<Spot>,
    pub(super) terms: Rc<Terms>,
    pub(super) opening: f64,
    pub(crate) expected: f64,
}

/// A spot of one ruleset.
pub(crate) struct Spot {
    pub(crate) ruleset: Rc<str>,
    /// The spot that it is reported under.
    pub(crate) name: Rc<str>,
    /// Its kind, such as `straight:*`, if there are others like it.
    pub(crate) kind: Option<Rc<str>>,
    pub(crate) exact: Return,
    pub(crate) is_match: bool,
    /// Whether its game's shoe runs, while the exact figures are for a full one.
    pub(crate) has_running_shoe: bool,
    /// In opening stakes.
    pub(super) law: Law,
    pub(super) sd: f64,
}

/// What one stake on a spot comes to, in stakes.
#[derive(Default)]
pub(super) struct Terms {
    /// How far rounding takes the return from the exact figure.
    shift: f64,
    /// The chance of each scene of a game without decisions, and what comes back in it.
    pub(super) scenes: Vec<(f64, f64)>,
    law: OnceCell<Law>,
}

/// The rulesets of a log, each analysed when a round first names it.
#[derive(Default)]
pub(crate) struct Theories {
    texts: HashMap<Digest, String>,
    analysed: HashMap<Digest, Theory>,
}

struct Theory {
    subject: Rc<Subject>,
    spots: HashMap<String, (Rc<Spot>, Stakes)>,
}

type Stakes = HashMap<Stake, Rc<Terms>>;

impl Theories {
    pub(crate) fn learn(&mut self, text: String) {
        self.texts.insert(Digest::of(&text), text);
    }

    pub(crate) fn used(&self) -> BTreeSet<Played> {
        let played = |(hash, theory): (&Digest, &Theory)| Played {
            ruleset: theory.subject.ruleset.id().into(),
            ruleset_hash: hash.to_string(),
        };
        self.analysed.iter().filter(|(_, theory)| !theory.spots.is_empty()).map(played).collect()
    }

    pub(crate) fn subject(&mut self, ruleset: Digest) -> anyhow::Result<Rc<Subject>> {
        Ok(self.theory(ruleset)?.subject.clone())
    }

    pub(crate) fn spot(&mut self, ruleset: Digest, text: &str) -> anyhow::Result<Rc<Spot>> {
        let Theory { subject, spots } = self.theory(ruleset)?;
        if !spots.contains_key(text) {
            // Spots that are paid through one other return alike, so the first serves for all.
            let through = |text: &str| subject.analyser.paid_through(text).ok().flatten();
            let alike = through(text)
                .and_then(|own| spots.iter().find(|(text, _)| through(text).as_ref() == Some(&own)));
            let spot = match alike {
                Some((_, (spot, _))) => spot.clone(),
                None => Rc::new(Spot::of(subject, text)?),
            };
            spots.insert(text.into(), (spot, Stakes::default()));
        }
        Ok(spots[text].0.clone())
    }

    /// Sets theory beside `bet`.
    pub(crate) fn price(&mut self, bet: &BetSettled) -> anyhow::Result<Priced> {
        let ruleset = Digest::try_from(bet.ruleset_hash.as_slice())?;
        let spot = self.spot(ruleset, &bet.spot)?;
        let Theory { subject, spots } = self.theory(ruleset)?;
        let (_, stakes) = spots.get_mut(&bet.spot).expect("it was just read");

        let currency = currency_of(&bet.currency, &bet.stake)?;
        let stake = Stake { amount: currency.parse_stake(&bet.stake)?, currency };
        if !stakes.contains_key(&stake) {
            if stakes.len() == MOST_STAKES {
                stakes.clear();
            }
            stakes.insert(stake, Rc::new(Terms::of(subject, &bet.spot, &spot.exact, stake)?));
        }
        let terms = stakes[&stake].clone();
        let (opening, staked) = (Sum::of(stake.amount, currency)?.units() as f64, bet.staked.parse::<Sum>()?);
        let expected = match bet.line == EMPTY_SEAT.name {
            true => opening,
            false => spot.exact.expected(opening, staked.units() as f64) + terms.shift * opening,
        };
        Ok(Priced { spot, terms, opening, expected })
    }

    fn theory(&mut self, hash: Digest) -> anyhow::Result<&mut Theory> {
        if !self.analysed.contains_key(&hash) {
            let text =
                self.texts.get(&hash).with_context(|| format!("the export lacks its ruleset, {hash}"))?;
            let ruleset: Ruleset =
                text.parse().with_context(|| format!("this build cannot read its ruleset, {hash}"))?;
            self.analysed
                .insert(hash, Theory { subject: Subject::of(&ruleset)?.into(), spots: HashMap::default() });
        }
        Ok(self.analysed.get_mut(&hash).expect("it was just analysed"))
    }
}

impl Spot {
    fn of(subject: &Subject, text: &str) -> anyhow::Result<Self> {
        let (spot, is_match) = (subject.analyser.spot(text)?, subject.ruleset.seating() == Seating::Match);
        let _working = console::working(format!("working out {} {spot}", subject.ruleset.id()));
        let exact = subject.exact(&spot)?;
        let law = law_of(subject, &spot, &exact)?.coarse();
        let name =
            if is_match { "match".into() } else { subject.analyser.paid_through(&spot)?.unwrap_or(spot) };
        Ok(Self {
            ruleset: subject.ruleset.id().into(),
            kind: name.split_once(':').map(|(kind, _)| format!("{kind}:*").into()),
            name: name.into(),
            sd: law.variance().sqrt(),
            exact,
            is_match,
            has_running_shoe: subject.analyser.has_running_shoe(),
            law,
        })
    }
}

impl Terms {
    fn of(subject: &Subject, spot: &str, exact: &Return, stake: Stake) -> anyhow::Result<Self> {
        let currency = stake.currency;
        ensure!(subject.analyser.takes(currency), "its ruleset gives no amounts in {currency}");
        let rtp = exact.rtp().value;
        if let Some(scenes) = subject.analyser.scenes(spot, stake)? {
            let scenes: Vec<(f64, f64)> = scenes
                .into_iter()
                .map(|(chance, back)| (chance, back.0 as f64 / stake.amount.0 as f64))
                .collect();
            let mean: f64 = scenes.iter().map(|(chance, back)| chance * back).sum();
            return Ok(Self { shift: mean - rtp, scenes, ..Self::default() });
        }
        // With choices the figure is only a ceiling, which rounding cannot raise. Whole pays are never rounded.
        let pays_whole =
            !exact.lines.is_empty() && exact.lines.iter().all(|line| line.returns.fract() == 0.0);
        let rounded =
            if exact.choices_matter || pays_whole { None } else { subject.analyser.rounded(spot, stake)? };
        Ok(Self { shift: rounded.map_or(0.0, |rounded| rounded - rtp), ..Self::default() })
    }

    /// What comes back in each scene, for bets on these terms whose stakes add up to `opening`.
    pub(super) fn backs(&self, opening: f64) -> impl Iterator<Item = f64> {
        self.scenes.iter().map(move |(_, back)| (back * opening).round())
    }

    pub(super) fn law(&self) -> &Law {
        self.law.get_or_init(|| Law::about_its_mean(self.scenes.iter().copied()))
    }
}
