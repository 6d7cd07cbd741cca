//! The bets and events that a report lists one by one.

use std::{fs::File, rc::Rc, str::FromStr};

use cutcard::{
    api::{self, BetResult, Event},
    ledger::Sum,
};
use jiff::{Timestamp, civil::DateTime};

use super::{
    events::{Significant, cause_of_refund},
    funding::Funding,
};
use crate::words::inert;

/// A sheet holds a million rows, and nobody reads so many.
const MOST_LISTED: usize = 100_000;

const BETS_COLUMNS: [&str; 20] = [
    "id",
    "bet",
    "calls",
    "table",
    "round",
    "player",
    "seat",
    "spot",
    "currency",
    "stake",
    "staked",
    "returned",
    "result",
    "line",
    "ruleset_hash",
    "last",
    "settled_at",
    "operator",
    "ruleset",
    "funding",
];

/// The first of some items, and how many came after them.
#[derive(Debug)]
pub(crate) struct Listed<T> {
    pub(crate) items: Vec<T>,
    pub(crate) left_out: u64,
}

/// A bet as the API's feed has it, with what a report adds.
#[derive(Clone, Debug)]
pub(crate) struct Settlement {
    pub(crate) feed: api::Settlement,
    pub(crate) at: Timestamp,
    pub(crate) local_time: DateTime,
    pub(crate) operator: String,
    pub(crate) ruleset: Rc<str>,
    pub(crate) funding: Funding,
}

/// What a correction did to a bet.
#[derive(Debug)]
pub(crate) struct Adjustment {
    pub(crate) adjusted: api::BetAdjusted,
    pub(crate) local_time: DateTime,
    pub(crate) game: Rc<str>,
    pub(crate) funding: Funding,
    pub(crate) who: String,
}

/// The least that is a large win, in one currency or in any.
#[derive(Clone, Debug)]
pub(crate) struct LargeWin(Option<String>, Sum);

#[derive(Debug, Default)]
pub(crate) struct Lists {
    /// Each void or cancelled bet, with who asked and why.
    pub(crate) refunds: Listed<(Settlement, [String; 2])>,
    pub(crate) adjustments: Listed<Adjustment>,
    pub(crate) large_wins: Listed<Settlement>,
    pub(crate) events: Listed<(DateTime, Significant)>,
    /// Where every settlement is written as it comes, if anywhere.
    bets: Option<csv::Writer<File>>,
}

impl Lists {
    /// Writes every settlement from now on to `file`, as CSV.
    pub(crate) fn write_bets_to(&mut self, file: File) -> csv::Result<()> {
        self.bets.insert(csv::Writer::from_writer(file)).write_record(BETS_COLUMNS)
    }

    /// Lists `bet`. If it is a refund, `cause` is the input that made it.
    pub(crate) fn settle(
        &mut self,
        bet: Settlement,
        cause: Option<&Event>,
        large_wins: &[LargeWin],
    ) -> anyhow::Result<()> {
        let Settlement { feed, at, operator, ruleset, funding, .. } = &bet;
        if let Some(csv) = &mut self.bets {
            let api::Settlement { id, table, player, spot, currency, stake, staked, returned, line, .. } =
                feed;
            let cells: [&str; 20] = [
                id,
                &feed.bet,
                &feed.calls.join(" "),
                table,
                &feed.round.to_string(),
                player,
                &feed.seat.to_string(),
                spot,
                currency,
                stake,
                staked,
                returned,
                feed.result().as_str_name(),
                line,
                &feed.ruleset_hash,
                &feed.last.to_string(),
                &format!("{at:.3}"),
                operator,
                ruleset,
                funding.name(),
            ];
            csv.write_record(cells.map(inert))?;
        }
        let is_for =
            |currency: Option<&String>| large_wins.iter().rfind(|large| large.0.as_ref() == currency);
        let least = is_for(Some(&feed.currency)).or(is_for(None)).map_or(i128::MAX, |large| large.1.units());
        match feed.result() {
            BetResult::Void | BetResult::Cancelled => self.refunds.push((bet, cause_of_refund(cause))),
            BetResult::Won if feed.returned.parse::<Sum>()?.units() >= least => self.large_wins.push(bet),
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> std::io::Result<Self> {
        self.bets.take().map_or(Ok(()), |mut csv| csv.flush()).map(|()| self)
    }
}

impl<T> Listed<T> {
    pub(crate) fn push(&mut self, item: T) {
        if self.items.len() < MOST_LISTED { self.items.push(item) } else { self.left_out += 1 }
    }
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), left_out: 0 }
    }
}

impl FromStr for LargeWin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (currency, amount) =
            text.split_once('=').map_or((None, text), |(code, amount)| (Some(code), amount));
        let amount = amount.parse().ok().filter(|amount: &Sum| amount.units() >= 0);
        let amount =
            amount.ok_or("expected an amount such as 10000, or one for a currency such as JPY=1500000")?;
        Ok(Self(currency.map(str::to_uppercase), amount))
    }
}
