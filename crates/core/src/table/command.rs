//! What a caller asks of a table, and its drafting into the input event that would record it.

use super::{Plan, Refusal, Round, Time, secret::Secret};
use crate::{
    api::{self, Event, event::Kind},
    fair::{Cut, Digest, Opening},
    games::{Ruleset, Seating},
    money::Amount,
};

/// A well-formed request to change a table. Whether the rules allow it is still open.
#[derive(Clone, Debug)]
pub enum Command {
    Cut(Vec<Cut>),
    /// `PlaceBets` or `Play`, as its call's method says.
    Slip(Slip),
    Cancel {
        slip: String,
    },
    CloseBetting,
    Draw(Vec<Opening>),
    Act(Act),
    Presence(api::PresenceSet),
    Void {
        reason: String,
        by_admin: bool,
    },
    Update(Update),
    Close,
}

#[derive(Clone, Debug, Default)]
pub struct Slip {
    pub player: String,
    pub currency: String,
    pub bets: Vec<api::NewBet>,
    pub cuts: Vec<Cut>,
    /// The commitment and the whole list of cuts that the player expects.
    pub expected: Option<(Digest, Vec<Cut>)>,
    pub openings: Vec<Opening>,
}

#[derive(Clone, Debug)]
pub struct Act {
    pub player: String,
    pub seat: u32,
    pub turn: u32,
    pub action: String,
    pub price: String,
}

/// Changes to a table's next round.
#[derive(Clone, Debug)]
pub struct Update {
    pub ruleset: Option<Ruleset>,
    pub settings: Option<api::TableSettings>,
    pub paused: Option<bool>,
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

impl Round {
    /// Checks that this is the round that a call of `operator` names, so that a late call never lands on
    /// the next one. `None` names whichever round is current.
    pub fn check_named(&self, operator: &str, round: Option<u64>) -> Result<(), Refusal> {
        self.check_admits(operator)?;
        let current = self.number;
        match round {
            Some(round) if round > current => Err(Refusal::UnknownRound { round, current }),
            Some(round) if round < current => Err(Refusal::RoundOver { round, current }),
            _ if self.is_over() => Err(Refusal::TableClosed),
            _ => Ok(()),
        }
    }

    /// The input that `command` would be, for [`apply`](Self::apply) to judge. `next_ruleset` is the
    /// [ruleset that the next round would have](Self::next_ruleset).
    pub fn draft(
        &self,
        call: api::Call,
        command: &Command,
        next_ruleset: &Ruleset,
        now: Time,
    ) -> Result<Event, Refusal> {
        let kind = match command {
            Command::Cut(cuts) => Kind::CutsAdded(api::CutsAdded { cuts: texts(cuts) }),
            Command::Slip(slip) => Kind::SlipPlaced(self.draft_slip(&call, slip)?),
            Command::Cancel { slip } => Kind::SlipCancelled(api::SlipCancelled { slip: slip.clone() }),
            Command::CloseBetting => Kind::BettingClosed(api::BettingClosed {}),
            Command::Draw(openings) => {
                Kind::Drawn(api::Drawn { openings: texts(openings), with_slip: false })
            }
            Command::Act(act) => Kind::Acted(self.draft_act(&call, act)?),
            Command::Presence(presence) => Kind::PresenceSet(presence.clone()),
            Command::Void { by_admin: false, .. } if self.is_drawn() || self.book.has_sold() => {
                return Err(Refusal::AdminOnly);
            }
            Command::Void { reason, .. } => Kind::RoundVoided(api::RoundVoided { reason: reason.clone() }),
            Command::Update(update) => Kind::TableUpdated(self.draft_update(update, next_ruleset)?),
            Command::Close => Kind::TableClosing(api::TableClosing {}),
        };
        Ok(self.input(Some(call), kind, now))
    }

    fn draft_slip(&self, call: &api::Call, slip: &Slip) -> Result<api::SlipPlaced, Refusal> {
        let cuts = [self.cut_texts(), texts(&slip.cuts)].concat();
        let (commitment, expected_cuts) = match &slip.expected {
            Some((commitment, cuts)) => (*commitment, Some(texts(cuts))),
            None => (self.keys.commitment, None),
        };
        if let Some(expected) = expected_cuts.filter(|expected| *expected != cuts) {
            return Err(Refusal::CutsDiffer { expected: expected.join(", "), actual: cuts.join(", ") });
        }
        let mut bets = Vec::with_capacity(slip.bets.len());
        for (at, bet) in slip.bets.iter().enumerate() {
            let spot = self
                .plan
                .ruleset
                .game()
                .spot(&bet.spot)
                .map_err(|why| Refusal::UnknownSpot { spot: bet.spot.clone(), why })?;
            let (spot, secret) = Secret { seed: &self.keys.seed, call, place: at + 1 }.hide(spot);
            let currency = self.plan.settings.limits(&slip.currency)?.currency;
            let stake = currency.format(currency.parse_stake(&bet.stake)?);
            bets.push(api::slip_placed::Bet { spot, stake, seat: bet.seat, secret });
        }
        let (player, currency) = (slip.player.clone(), slip.currency.clone());
        Ok(api::SlipPlaced {
            player,
            currency,
            bets,
            commitment: commitment.0.to_vec(),
            cuts,
            openings: texts(&slip.openings),
        })
    }

    fn draft_act(&self, call: &api::Call, act: &Act) -> Result<api::Acted, Refusal> {
        if !self.is_drawn() {
            return Err(Refusal::NotDrawn);
        }
        let currency = self.currency_of(self.seat_of(&call.operator, &act.player, act.seat)?.0);
        let illegal = |why| Refusal::IllegalAction { action: act.action.clone(), why };
        let action = self.plan.ruleset.game().action(&act.action).map_err(illegal)?;
        let (action, secret) = Secret { seed: &self.keys.seed, call, place: 1 }.hide(action);
        let price = (!act.price.is_empty()).then(|| currency.parse(&act.price)).transpose()?;
        let paid = price
            .filter(|&price| price > Amount::ZERO)
            .map(|price| (currency.format(price), currency.to_string()));
        let (price, currency) = paid.unwrap_or_default();
        let (operator, player) = (call.operator.clone(), act.player.clone());
        Ok(api::Acted {
            operator,
            player,
            seat: act.seat,
            turn: act.turn,
            action,
            price,
            currency,
            secret,
            timed_out: false,
        })
    }

    fn draft_update(&self, update: &Update, next_ruleset: &Ruleset) -> Result<api::TableUpdated, Refusal> {
        let ruleset = update.ruleset.as_ref().unwrap_or(next_ruleset);
        if ruleset.seating() == Seating::Match {
            return Err(Refusal::WrongKindOfTable { why: "a match is fixed when its table is created" });
        }
        let waiting = self.update.as_ref().and_then(|update| update.settings.as_ref());
        let mut settings = update.settings.as_ref().or(waiting).unwrap_or(self.settings()).clone();
        settings.paused = update.paused.unwrap_or(settings.paused);
        let plan = Plan::new(&self.plan.owner, ruleset.clone(), settings)?;
        Ok(api::TableUpdated {
            ruleset_hash: ruleset.hash().0.to_vec(),
            settings: Some(plan.settings.stored().clone()),
        })
    }
}
