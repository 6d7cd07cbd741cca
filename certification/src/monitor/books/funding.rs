//! Sets test and bonus money apart from cash. The log does not say which is which, so the user does.

use std::str::FromStr;

use cutcard::{api, ledger::Posting};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Funding {
    Cash,
    Bonus,
    Test,
}

/// Which bets are not cash.
#[derive(Clone, Debug, Default, Serialize, clap::Args)]
pub(crate) struct Marked {
    /// Bets to report apart as test money: `player:qa-*`, `operator:NAME` or `currency:CODE`; may be repeated.
    #[arg(long, value_name = "WHICH")]
    pub(crate) test_money: Vec<Selector>,
    /// Bets to report apart as bonus money, named in the same way.
    #[arg(long, value_name = "WHICH")]
    pub(crate) bonus_money: Vec<Selector>,
}

/// `field:value`, where a value that ends in `*` stands for all that start like it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Selector(pub(crate) String);

impl Funding {
    pub(crate) const ALL: [Self; 3] = [Self::Cash, Self::Bonus, Self::Test];

    pub(crate) fn name(self) -> &'static str {
        ["cash", "bonus", "test"][self as usize]
    }
}

impl Marked {
    /// The kind of money of a `posting` of `player`: as it is marked here, or else as its slip said.
    pub(crate) fn funding(&self, posting: Posting<'_>, player: &str) -> Funding {
        let Posting { operator, currency, .. } = posting;
        let declared = match posting.funding {
            api::Funding::Bonus => Funding::Bonus,
            api::Funding::Test => Funding::Test,
            _ => Funding::Cash,
        };
        let selects = |Selector(text): &Selector| {
            let fields = [("operator:", operator), ("player:", player), ("currency:", currency)];
            let wanted =
                fields.into_iter().find_map(|(field, value)| Some((text.strip_prefix(field)?, value)));
            wanted.is_some_and(|(wanted, value)| {
                wanted.strip_suffix('*').map_or(value == wanted, |start| value.starts_with(start))
            })
        };
        let marked = [(Funding::Test, &self.test_money), (Funding::Bonus, &self.bonus_money)];
        marked.into_iter().find(|(_, all)| all.iter().any(selects)).map_or(declared, |(funding, _)| funding)
    }
}

impl FromStr for Selector {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            Some(("operator" | "player" | "currency", value)) if !value.is_empty() => Ok(Self(text.into())),
            _ => {
                Err("expected player:ID, operator:NAME or currency:CODE, where a final * stands for anything")
            }
        }
    }
}
