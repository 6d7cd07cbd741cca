//! A round's settled bets, gathered into lots that every row treats alike, and how they spread when taken together.
//! So memory follows the spots, and not the bets or their stakes.

use std::rc::Rc;

use cutcard::{
    api::{BetResult, BetSettled},
    ledger::{Posting, Totals},
    money::{Currency, MAX_PLACES},
};
use foldhash::HashMap;
use jiff::civil::Date;

use super::theory::{Priced, Spot, Terms};
use crate::band::{Law, Spread};

/// Whether a bet was played at all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    Played,
    Void,
    Cancelled,
}

/// One operator's bets on one spot in one currency, that ended alike on one day.
pub(crate) struct Lot {
    /// The date, and whether it is late enough for the period.
    pub(super) day: (Date, bool),
    pub(super) operator: Rc<str>,
    /// Kept to eight places, whatever the table's own.
    pub(super) currency: Currency,
    pub(crate) spot: Rc<Spot>,
    pub(crate) fate: Fate,
    /// The line of the paytable that decided its first bet.
    pub(crate) line: String,
    pub(super) totals: Totals,
    /// What theory expects back, and the opening stakes, in the units of a `Sum`.
    pub(super) expected: f64,
    opening: f64,
    /// The terms of its first bet, and once another differs, what all return in each scene.
    terms: Rc<Terms>,
    backs: Option<Vec<f64>>,
}

/// The lots of a round that is still open.
#[derive(Default)]
pub(crate) struct RoundLots {
    lots: Vec<Lot>,
    places: HashMap<LotKey, usize>,
}

type LotKey = ((Date, bool), Rc<str>, Currency, *const Spot, Fate);

impl RoundLots {
    pub(crate) fn add(&mut self, bet: &BetSettled, priced: &Priced, day: (Date, bool)) -> anyhow::Result<()> {
        let Priced { spot, terms, opening, expected } = priced;
        let fate = match bet.result() {
            BetResult::Void => Fate::Void,
            BetResult::Cancelled => Fate::Cancelled,
            _ => Fate::Played,
        };
        let (operator, currency) =
            (Rc::<str>::from(&*bet.operator), Currency::new(&bet.currency, Some(MAX_PLACES))?);
        let place = self.places.entry((day, operator.clone(), currency, Rc::as_ptr(spot), fate));
        let place = *place.or_insert_with(|| {
            let (spot, terms, line, totals) =
                (spot.clone(), terms.clone(), bet.line.clone(), Totals::default());
            let (expected, opening, backs) = (0.0, 0.0, None);
            self.lots.push(Lot {
                day,
                operator,
                currency,
                spot,
                fate,
                line,
                totals,
                expected,
                opening,
                terms,
                backs,
            });
            self.lots.len() - 1
        });
        let lot = &mut self.lots[place];
        if lot.backs.is_some() || !Rc::ptr_eq(&lot.terms, terms) {
            let mut backs = lot.backs.take().unwrap_or_else(|| Vec::from_iter(lot.terms.backs(lot.opening)));
            backs.iter_mut().zip(terms.backs(*opening)).for_each(|(sum, back)| *sum += back);
            lot.backs = Some(backs);
        }
        lot.totals = lot.totals.plus(&Posting::settling(bet)?.into())?;
        lot.expected += expected;
        lot.opening += opening;
        Ok(())
    }

    /// The lots, by day. Who wins a match is skill, so theory says only what the winner gets: all that both stakes
    /// return. That lets a row hold one seat alone. A stake that nobody matched was never played.
    pub(crate) fn finish(mut self, is_one_operator: bool) -> Vec<Lot> {
        let is_played_match = |lot: &Lot| lot.spot.is_match && lot.fate == Fate::Played;
        match &mut self.lots[..] {
            [one, other] if is_played_match(one) && is_played_match(other) => {
                let (pot, has_won) = (one.expected + other.expected, one.returned() > other.returned());
                (one.expected, other.expected) = if has_won { (pot, 0.0) } else { (0.0, pot) };
            }
            [alone] if is_played_match(alone) && alone.totals.settlements == 1 => {
                if alone.totals.returned == alone.totals.staked {
                    alone.fate = Fate::Cancelled;
                } else if is_one_operator {
                    // The other seat is another operator's, and staked as much.
                    alone.expected *= if alone.totals.returned.is_zero() { 0.0 } else { 2.0 };
                }
            }
            _ => {}
        }
        self.lots.sort_by_key(|lot| lot.day);
        self.lots
    }
}

impl Lot {
    pub(super) fn returned(&self) -> f64 {
        self.totals.returned.units() as f64
    }
}

/// Adds one round of `lots` to `spread`, and returns its variance.
///
/// Where the game lists its scenes the round's distribution is exact, so red with black hardly varies and two
/// players on 17 vary as one. Elsewhere the bets are taken to move fully together, which by Hölder's
/// inequality is the widest that they can be.
pub(super) fn spread_over(lots: &[&Lot], spread: &mut Spread) -> f64 {
    let Some(first) = lots.first() else { return 0.0 };
    if !first.terms.scenes.is_empty() {
        if lots.iter().all(|lot| lot.backs.is_none() && Rc::ptr_eq(&lot.terms, &first.terms)) {
            let (law, stakes) = (first.terms.law(), lots.iter().map(|lot| lot.opening).sum::<f64>());
            spread.add(law, stakes, 1.0);
            return law.variance() * stakes * stakes;
        }
        let mut totals: Vec<(f64, f64)> =
            first.terms.scenes.iter().map(|&(chance, _)| (chance, 0.0)).collect();
        for lot in lots {
            let add = |((_, total), back): (&mut (f64, f64), f64)| *total += back;
            match &lot.backs {
                Some(backs) => totals.iter_mut().zip(backs.iter().copied()).for_each(add),
                None => totals.iter_mut().zip(lot.terms.backs(lot.opening)).for_each(add),
            }
        }
        let law = Law::about_its_mean(totals);
        spread.add(&law, 1.0, 1.0);
        return law.variance();
    }

    let mut by_spot: Vec<(&Rc<Spot>, f64)> = Vec::new();
    for lot in lots.iter().filter(|lot| lot.spot.sd > 0.0) {
        match by_spot.iter_mut().find(|(spot, _)| Rc::ptr_eq(spot, &lot.spot)) {
            Some((_, sd)) => *sd += lot.spot.sd * lot.opening,
            None => by_spot.push((&lot.spot, lot.spot.sd * lot.opening)),
        }
    }
    let all: f64 = by_spot.iter().map(|(_, sd)| sd).sum();
    for (spot, sd) in by_spot {
        spread.add(&spot.law, all / spot.sd, sd / all);
    }
    all * all
}
