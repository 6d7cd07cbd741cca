//! Gross gaming revenue by day and by stake level, and the stakes that were open at each day's end.

use std::{collections::BTreeMap, rc::Rc};

use cutcard::{
    api::BetSettled,
    ledger::{BadSum, Ledger, Movement, Posting, Sum, Totals},
};
use jiff::civil::Date;
use serde::Serialize;

use super::{funding::Funding, lists::Adjustment};
use crate::monitor::returns::Priced;

/// A longer period lists only the days on which something happened.
const MOST_IDLE_DAYS: usize = 3660;

/// The sums of some bets that were played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Figures {
    pub(crate) totals: Totals,
    /// What matches kept of their pots. It counts with the winner's bet.
    pub(crate) rake: Sum,
    /// What theory expects back, in the units of a `Sum`.
    expected: f64,
}

/// An operator or a game, a currency, and whose money it is.
type Account = (Rc<str>, Rc<str>, Funding);

#[derive(Default)]
pub(crate) struct Accounts {
    daily: BTreeMap<Date, BTreeMap<(Rc<str>, Account), Figures>>,
    levels: BTreeMap<(Account, Option<u32>), Figures>,
    /// What was open at the end of a day, and stayed so until the next that is listed.
    open: BTreeMap<Date, BTreeMap<Account, Sum>>,
}

/// The period's accounts.
#[derive(Debug, Default)]
pub(crate) struct Revenue {
    pub(crate) days: Vec<Day>,
    /// By game, and by the power of ten that the opening stake reaches, if it is at least 1.
    pub(crate) levels: BTreeMap<(Account, Option<u32>), Figures>,
    /// By whose money it is, and by currency.
    pub(crate) totals: BTreeMap<(Funding, Rc<str>), Figures>,
}

#[derive(Debug)]
pub(crate) struct Day {
    pub(crate) date: Date,
    /// By operator and game.
    pub(crate) played: BTreeMap<(Rc<str>, Account), Figures>,
    /// By operator.
    pub(crate) open: BTreeMap<Account, Sum>,
}

impl Accounts {
    pub(crate) fn settle(
        &mut self,
        date: Date,
        bet: &BetSettled,
        priced: &Priced,
        funding: Funding,
    ) -> Result<(), BadSum> {
        let posting @ Posting { amount: returned, settles: staked, .. } = Posting::settling(bet)?;
        let is_match = priced.spot.is_match;
        // A match's stake that nobody met comes back, and was never played.
        if posting.movement != Movement::Return || (is_match && returned == staked) {
            return Ok(());
        }
        // Both seats stake alike, and the winner gets the pot less the rake.
        let pot = if is_match && !returned.is_zero() { staked.plus(staked)? } else { returned };
        let expected = if is_match { returned.units() as f64 } else { priced.expected };
        let figures = Figures { totals: posting.into(), rake: pot.plus(-returned)?, expected };
        let game: Account = (priced.spot.ruleset.clone(), bet.currency.as_str().into(), funding);
        let level = (bet.stake.parse::<Sum>()?.units() / "1".parse::<Sum>()?.units()).checked_ilog10();
        let day = self.daily.entry(date).or_default();
        day.entry((bet.operator.as_str().into(), game.clone())).or_default().add(&figures)?;
        self.levels.entry((game, level)).or_default().add(&figures)
    }

    /// A correction counts on its own day, so that no day that was reported changes.
    pub(crate) fn adjust(
        &mut self,
        Adjustment { adjusted, local_time, game, funding, .. }: &Adjustment,
    ) -> Result<(), BadSum> {
        let figures = Figures { totals: Posting::adjusting(adjusted)?.into(), ..Figures::default() };
        let game: Account = (game.clone(), adjusted.currency.as_str().into(), *funding);
        let day = self.daily.entry(local_time.date()).or_default();
        day.entry((adjusted.operator.as_str().into(), game)).or_default().add(&figures)
    }

    /// Notes the `money` of the rounds that are open as `date` ends.
    pub(crate) fn close_day<'a>(
        &mut self,
        date: Date,
        money: impl Iterator<Item = (Funding, &'a Ledger)>,
    ) -> Result<(), BadSum> {
        let mut open = BTreeMap::<Account, Sum>::new();
        for (funding, ledger) in money {
            for (operator, currency, totals) in ledger.rows().filter(|(.., totals)| totals.open.units() > 0) {
                let sum = open.entry((operator.into(), currency.into(), funding)).or_default();
                *sum = sum.plus(totals.open)?;
            }
        }
        self.open.insert(date, open);
        Ok(())
    }

    /// The accounts of the days from `first` to `last`.
    pub(crate) fn finish(mut self, first: Date, last: Date) -> Result<Revenue, BadSum> {
        let all =
            std::iter::successors(Some(first), |day| day.tomorrow().ok()).take_while(|day| *day <= last);
        let mut dates = Vec::from_iter(all.take(MOST_IDLE_DAYS + 1));
        if dates.len() > MOST_IDLE_DAYS {
            dates.clear();
        }
        dates.extend(self.daily.keys());
        dates.sort_unstable();
        dates.dedup();
        let mut totals = BTreeMap::<_, Figures>::new();
        for ((_, (_, currency, funding)), figures) in self.daily.values().flatten() {
            totals.entry((*funding, currency.clone())).or_default().add(figures)?;
        }
        let day = |date| Day {
            date,
            played: self.daily.remove(&date).unwrap_or_default(),
            open: self.open.range(..=date).next_back().map(|(_, open)| open.clone()).unwrap_or_default(),
        };
        Ok(Revenue { days: dates.into_iter().map(day).collect(), levels: self.levels, totals })
    }
}

impl Figures {
    /// Stakes less wins, and less what corrections gave the players.
    pub(crate) fn ggr(&self) -> Sum {
        self.checked_ggr().expect("it was checked when the figures were added")
    }

    fn checked_ggr(&self) -> Result<Sum, BadSum> {
        self.totals.staked.plus(-self.totals.returned)?.plus(-self.totals.adjusted)
    }

    /// The share of the stakes that the house kept.
    pub(crate) fn hold(&self) -> f64 {
        self.ggr().units() as f64 / self.totals.staked.units() as f64
    }

    pub(crate) fn theoretical_rtp(&self) -> f64 {
        self.expected / self.totals.staked.units() as f64
    }

    fn add(&mut self, other: &Self) -> Result<(), BadSum> {
        (self.totals, self.rake) = (self.totals.plus(&other.totals)?, self.rake.plus(other.rake)?);
        self.expected += other.expected;
        self.checked_ggr().map(drop)
    }
}

/// The totals alone. The workbook has the rest.
impl Serialize for Revenue {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.totals.iter().map(|((funding, currency), figures)| {
            let Totals { settlements, staked, returned, adjusted, .. } = figures.totals;
            let [turnover, wins, adjusted, ggr, rake] =
                [staked, returned, adjusted, figures.ggr(), figures.rake].map(|sum| sum.to_string());
            serde_json::json!({
                "funding": funding, "currency": **currency, "bets": settlements,
                "turnover": turnover, "wins": wins, "adjusted": adjusted, "ggr": ggr, "rake": rake,
            })
        }))
    }
}
