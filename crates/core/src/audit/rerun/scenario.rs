//! What would this round pay? One player's bets and decisions, played on given draws or on a seed.

use serde::Serialize;

use super::game::Replay;
use crate::{
    cards::BadShoe,
    fair::{self, BetTag, Keys, MAX_CUTS, Purpose},
    games::{Bet, Dealer, Illegal, Ruleset, Seat, Seating},
    money::{Amount, Currency},
};

/// The operator in whose name a scenario's bets are placed. Their ids count from 1.
pub(crate) const LOCAL_OPERATOR: &str = "local";

/// A round to play outside any table, and so without limits.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// The rules.
    pub ruleset: Ruleset,
    /// Where the draws come from.
    pub draws: Draws,
    /// The 52 digits of the running shoe, if it is not full.
    pub shoe: Option<String>,
    /// The currency of every bet.
    pub currency: Currency,
    /// Spots and stakes. In a match they fill seats 0 and 1, and a single bet stands for both.
    pub bets: Vec<(String, Amount)>,
    /// Decisions, each for whoever is on turn. When they run out, the timeout's default is taken.
    pub actions: Vec<String>,
}

/// Where a scenario's draws come from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Draws {
    /// The values that they yield, with spaces between, in the order that the game asks.
    Given(String),
    /// The protocol's streams.
    Fair(Keys),
}

/// How a scenario ended.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Settled {
    /// The key of the shared stream, unless the draws were given.
    pub key: Option<String>,
    /// The shared draws that were used.
    pub draws: Vec<String>,
    /// The result as seat 0 sees it.
    pub outcome: serde_json::Value,
    /// Every decision that was taken, defaults included.
    pub actions: Vec<String>,
    /// The bets as placed, and then those that actions added.
    pub bets: Vec<SettledBet>,
}

/// How one bet of a scenario ended.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SettledBet {
    /// Whose it is.
    pub seat: u32,
    /// What it is on, in the canonical spelling.
    pub spot: String,
    /// All that was staked, raises included.
    pub staked: String,
    /// All that comes back, the stake included.
    pub returned: String,
    /// The line of the paytable that decided it.
    pub line: String,
    /// What it was shown as it was bought.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sale_draws: Vec<String>,
    /// What was drawn for it alone after betting closed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<String>,
}

/// Why a scenario cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadScenario {
    #[error(transparent)]
    Bets(#[from] Illegal),
    #[error(transparent)]
    Shoe(#[from] BadShoe),
    #[error(transparent)]
    Openings(#[from] fair::Error),
    #[error("a round takes at most {MAX_CUTS} cuts")]
    TooManyCuts,
    #[error("{0}")]
    Draw(String),
    #[error("action {number} ({action}) is not allowed: {why}")]
    Action { number: usize, action: String, why: Illegal },
}

impl Scenario {
    /// A round from a full shoe, without bets or decisions so far.
    pub fn new(ruleset: Ruleset, draws: Draws, currency: Currency) -> Self {
        Self { ruleset, draws, shoe: None, currency, bets: Vec::new(), actions: Vec::new() }
    }

    /// Plays the round to its end.
    pub fn settle(&self) -> Result<Settled, BadScenario> {
        let shoe = match &self.shoe {
            Some(digits) => self.ruleset.read_shoe(digits)?,
            None => self.ruleset.game().shoe().map(|rule| rule.full()),
        };
        let bets = self.seated_bets();
        let dealer = self.dealer(bets.len())?;
        let mut replay = Replay::start(&self.ruleset, shoe, bets, dealer.recording(), None)?;
        let actions = self.decide(&mut replay)?;

        let play = replay.play();
        let bets = replay.bets().map(|(number, bet)| {
            let payout = play.payout(number).expect("a round ends with every bet settled");
            SettledBet {
                seat: bet.seat.0,
                spot: bet.spot.clone(),
                staked: bet.currency.format(play.staked(number)),
                returned: bet.currency.format(payout.returned),
                line: payout.line.to_string(),
                sale_draws: play.dealer().drawn(Purpose::Sale(number)).to_vec(),
                draws: play.dealer().drawn(Purpose::DrawFor(number)).to_vec(),
            }
        });
        Ok(Settled {
            key: match &self.draws {
                Draws::Given(_) => None,
                Draws::Fair(keys) => Some(hex::encode(keys.key(Purpose::Draw).expose())),
            },
            draws: play.dealer().drawn(Purpose::Draw).to_vec(),
            outcome: play.view((!self.bets.is_empty()).then_some(Seat(0))).to_json(),
            actions,
            bets: bets.collect(),
        })
    }

    fn seated_bets(&self) -> Vec<Bet<String>> {
        let bet = |seat, (spot, stake): &(String, Amount)| Bet {
            seat: Seat(seat),
            spot: spot.clone(),
            stake: *stake,
            currency: self.currency,
        };
        match (self.ruleset.seating(), &self.bets[..]) {
            (Seating::Match, [both]) => vec![bet(0, both), bet(1, both)],
            (Seating::Match, [first, second]) => vec![bet(0, first), bet(1, second)],
            (_, bets) => bets.iter().map(|wager| bet(0, wager)).collect(),
        }
    }

    fn dealer(&self, bets: usize) -> Result<Dealer, BadScenario> {
        match &self.draws {
            Draws::Given(draws) => Ok(Dealer::scripted(draws)),
            Draws::Fair(keys) if keys.cuts.len() > MAX_CUTS => Err(BadScenario::TooManyCuts),
            Draws::Fair(keys) => {
                fair::check_openings(&keys.cuts, &keys.openings)?;
                let tags = (1..=bets).map(|id| BetTag::new(LOCAL_OPERATOR, &id.to_string()));
                Ok(Dealer::fair(keys.clone(), tags.collect()))
            }
        }
    }

    /// Takes every decision of the round, and returns them.
    fn decide(&self, replay: &mut Replay) -> Result<Vec<String>, BadScenario> {
        let mut taken = Vec::new();
        loop {
            // After a bad draw the round means nothing, and neither would a complaint about an action.
            replay.play().dealer().check().map_err(|fault| BadScenario::Draw(fault.to_string()))?;
            let number = taken.len() + 1;
            taken.push(match (self.actions.get(number - 1), replay.on_turn()) {
                (None, None) => return Ok(taken),
                (None, Some(seat)) => replay.time_out(seat)?,
                (Some(action), seat) => {
                    let acted = match seat {
                        Some(seat) => replay.act(seat, action),
                        None => Err(Illegal("the round is over by then".into())),
                    };
                    acted.map_err(|why| BadScenario::Action { number, action: action.clone(), why })?;
                    self.ruleset.game().action(action)?.text
                }
            });
        }
    }
}
