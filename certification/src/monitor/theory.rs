//! What theory expects of a settled bet, at its own stake and under its own ruleset, and how a round's bets
//! spread when taken together.

use std::{collections::BTreeSet, rc::Rc};

use anyhow::{Context, ensure};
use cutcard::{
    api::{BetResult, BetSettled},
    fair::Digest,
    games::{Ruleset, Seating},
    money::Currency,
};
use foldhash::HashMap;
use jiff::Timestamp;

use super::{
    money::{currency_of, units},
    results::Played,
};
use crate::{
    band::{Law, Spread},
    console,
    exact::{Return, Stake},
    simulation::law_of,
    subject::Subject,
};

/// How many different stakes of one spot are remembered.
const MOST_STAKES: usize = 256;

/// A bet that has ended. Amounts are in [units](super::money).
pub(super) struct Settled {
    pub(super) at: Timestamp,
    pub(super) operator: Rc<str>,
    pub(super) currency: Currency,
    pub(super) staked: u128,
    pub(super) returned: u128,
    pub(super) fate: Fate,
    pub(super) spot: Rc<Spot>,
    /// What theory expects back.
    pub(super) expected: f64,
    opening: f64,
    terms: Rc<Terms>,
}

/// Whether a bet was played at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Played,
    Void,
    Cancelled,
}

/// A spot of one ruleset.
pub(super) struct Spot {
    pub(super) ruleset: Rc<str>,
    /// The spot that it is reported under.
    pub(super) name: Rc<str>,
    /// Its kind, such as `straight:*`, if there are others like it.
    pub(super) kind: Option<Rc<str>>,
    pub(super) exact: Return,
    is_match: bool,
    /// In opening stakes.
    law: Law,
    sd: f64,
}

/// What one stake on a spot comes to, in stakes.
struct Terms {
    /// How far rounding takes the return from the exact figure.
    shift: f64,
    /// The chance of each scene of a game without decisions, and what comes back in it.
    scenes: Option<(Vec<(f64, f64)>, Law)>,
}

/// The rulesets of a journal, each analysed when a bet first names it.
#[derive(Default)]
pub(super) struct Theories {
    texts: HashMap<Digest, String>,
    analysed: HashMap<Digest, Theory>,
}

struct Theory {
    subject: Subject,
    spots: HashMap<String, (Rc<Spot>, Stakes)>,
}

type Stakes = HashMap<Stake, Rc<Terms>>;

impl Theories {
    pub(super) fn learn(&mut self, text: String) {
        self.texts.insert(Digest::of(&text), text);
    }

    pub(super) fn used(&self) -> BTreeSet<Played> {
        let played = |(hash, theory): (&Digest, &Theory)| Played {
            ruleset: theory.subject.ruleset.id().into(),
            ruleset_hash: hash.to_string(),
        };
        self.analysed.iter().map(played).collect()
    }

    /// Sets theory beside `bet`.
    pub(super) fn price(&mut self, bet: &BetSettled, at: Timestamp) -> anyhow::Result<Settled> {
        let hash = Digest::try_from(bet.ruleset_hash.as_slice())?;
        if !self.analysed.contains_key(&hash) {
            let text =
                self.texts.get(&hash).with_context(|| format!("the export lacks its ruleset, {hash}"))?;
            let ruleset: Ruleset =
                text.parse().with_context(|| format!("this build cannot read its ruleset, {hash}"))?;
            self.analysed.insert(hash, Theory { subject: Subject::of(&ruleset)?, spots: HashMap::default() });
        }
        let Theory { subject, spots } = self.analysed.get_mut(&hash).expect("it was just analysed");
        if !spots.contains_key(&bet.spot) {
            // Spots that are paid through one other return alike, so the first serves for all.
            let through = |text: &str| subject.analyser.paid_through(text).ok().flatten();
            let alike = through(&bet.spot)
                .and_then(|own| spots.iter().find(|(text, _)| through(text).as_ref() == Some(&own)));
            let spot = match alike {
                Some((_, (spot, _))) => spot.clone(),
                None => Rc::new(Spot::of(subject, &bet.spot)?),
            };
            spots.insert(bet.spot.clone(), (spot, Stakes::default()));
        }
        let (spot, stakes) = spots.get_mut(&bet.spot).expect("it was just read");

        let currency = currency_of(&bet.currency, &bet.stake)?;
        let stake = Stake { amount: currency.parse_stake(&bet.stake)?, currency };
        if !stakes.contains_key(&stake) {
            if stakes.len() == MOST_STAKES {
                stakes.clear();
            }
            stakes.insert(stake, Rc::new(Terms::of(subject, &bet.spot, &spot.exact, stake)?));
        }
        let terms = stakes[&stake].clone();

        let (opening, staked) = (units(&bet.stake)? as f64, units(&bet.staked)?);
        Ok(Settled {
            at,
            operator: bet.operator.as_str().into(),
            currency,
            staked,
            returned: units(&bet.returned)?,
            fate: match bet.result() {
                BetResult::Void => Fate::Void,
                BetResult::Cancelled => Fate::Cancelled,
                _ => Fate::Played,
            },
            expected: spot.exact.expected(opening, staked as f64) + terms.shift * opening,
            opening,
            spot: spot.clone(),
            terms,
        })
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
            let law = Law::about_its_mean(scenes.iter().copied());
            return Ok(Self { shift: mean - rtp, scenes: Some((scenes, law)) });
        }
        // With choices the figure is only a ceiling, which rounding cannot raise. Whole pays are never rounded.
        let pays_whole =
            !exact.lines.is_empty() && exact.lines.iter().all(|line| line.returns.fract() == 0.0);
        let rounded =
            if exact.choices_matter || pays_whole { None } else { subject.analyser.rounded(spot, stake)? };
        Ok(Self { shift: rounded.map_or(0.0, |rounded| rounded - rtp), scenes: None })
    }
}

/// Who wins a match is skill, so theory says only what the winner gets: all that both stakes return. That lets
/// a row hold one seat alone. A stake that nobody matched was never played.
pub(super) fn share_the_pot(round: &mut [Settled]) {
    match round {
        [one, other] if [&*one, &*other].iter().all(|bet| bet.spot.is_match && bet.fate == Fate::Played) => {
            let pot = one.expected + other.expected;
            (one.expected, other.expected) =
                if one.returned > other.returned { (pot, 0.0) } else { (0.0, pot) };
        }
        [alone] if alone.spot.is_match && alone.fate == Fate::Played && alone.returned == alone.staked => {
            alone.fate = Fate::Cancelled;
        }
        _ => {}
    }
}

/// Adds one round of `bets` to `spread`, and returns its variance.
///
/// Where the game lists its scenes the round's distribution is exact, so red with black hardly varies and two
/// players on 17 vary as one. Elsewhere the bets are taken to move fully together, which by Hölder's
/// inequality is the widest that they can be.
pub(super) fn spread_over(bets: &[&Settled], spread: &mut Spread) -> f64 {
    let Some(first) = bets.first() else { return 0.0 };
    if let Some((scenes, law)) = &first.terms.scenes {
        if bets.iter().all(|bet| Rc::ptr_eq(&bet.terms, &first.terms)) {
            let stakes = first.opening * bets.len() as f64;
            spread.add(law, stakes, 1.0);
            return law.variance() * stakes * stakes;
        }
        let mut totals: Vec<(f64, f64)> = scenes.iter().map(|&(chance, _)| (chance, 0.0)).collect();
        for bet in bets {
            let backs = bet.terms.scenes.iter().flat_map(|(scenes, _)| scenes);
            totals
                .iter_mut()
                .zip(backs)
                .for_each(|((_, total), (_, back))| *total += (back * bet.opening).round());
        }
        let law = Law::about_its_mean(totals);
        spread.add(&law, 1.0, 1.0);
        return law.variance();
    }

    let mut by_spot: Vec<(&Rc<Spot>, f64)> = Vec::new();
    for bet in bets.iter().filter(|bet| bet.spot.sd > 0.0) {
        match by_spot.iter_mut().find(|(spot, _)| Rc::ptr_eq(spot, &bet.spot)) {
            Some((_, sd)) => *sd += bet.spot.sd * bet.opening,
            None => by_spot.push((&bet.spot, bet.spot.sd * bet.opening)),
        }
    }
    let all: f64 = by_spot.iter().map(|(_, sd)| sd).sum();
    for (spot, sd) in by_spot {
        spread.add(&spot.law, all / spot.sd, sd / all);
    }
    all * all
}
