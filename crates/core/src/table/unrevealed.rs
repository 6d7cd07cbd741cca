//! Holds a round whose seed is still secret to every rule that needs no seed.
//!
//! Up to the draw those are all of the table's rules, so the round is replayed. After it the cards are unknown, but
//! a settlement must still be for an accepted bet, come once, and agree with what was staked.

use std::collections::{HashMap, HashSet};

use super::{
    book::{Fate, Wager},
    input::{Command, Deal},
    refusal::Refusal,
    replay::{Fault, check_follows, check_not_before, reopen, take},
    round::{Round, untimely},
    time::Time,
    wire::{self, Input},
};
use crate::{
    api::{self, BetResult, Event, event::Kind},
    fair::Origin,
    games::Ruleset,
    ledger::{Posting, Sum},
    money::Amount,
};

/// Checks the `events` of a round that has not ended. If `is_cut_short`, they may stop amid those of one input.
pub(crate) fn check_unrevealed(
    origin: &Origin,
    ruleset: Ruleset,
    events: &[Event],
    is_cut_short: bool,
) -> Result<(), Fault> {
    let (opened, mut events) = events.split_first().ok_or(Fault::NotOpened)?;
    let mut round = reopen(origin, opened, ruleset, None)?;
    while let Some(input) = events.first() {
        check_follows(&round, round.sequence(), input)?;
        for expected in take(&mut round, input, false).map_err(|refusal| Fault::illegal(input, refusal))? {
            let found = match events.split_off_first() {
                Some(found) if without_secrets(found) == without_secrets(&expected) => found,
                None if is_cut_short => return Ok(()),
                None if expected.ended().is_some() => return Err(Fault::SeedKeptBack),
                found => return Err(Fault::differs(expected, found)),
            };
            if matches!(found.kind, Some(Kind::Drawn(_))) {
                return AfterDraw::new(&round).check(found, events, is_cut_short);
            }
        }
    }
    Ok(())
}

/// `event` without what only its seed gives.
fn without_secrets(event: &Event) -> Event {
    let mut event = Event { salt: Vec::new(), ..event.clone() };
    match &mut event.kind {
        Some(Kind::SlipPlaced(slip)) => slip.bets.iter_mut().for_each(|bet| bet.secret.clear()),
        Some(Kind::BetSold(sold)) => sold.shown = None,
        _ => {}
    }
    event
}

/// The money of a drawn round whose game cannot be followed.
struct AfterDraw<'a> {
    round: &'a Round,
    /// The bets that were drawn and have not been settled, by operator and id.
    open: HashMap<(&'a str, &'a str), &'a Wager>,
    /// The calls whose stakes no settlement has taken yet, by operator and id: whose they are, and what they paid.
    paid: HashMap<(&'a str, &'a str), (usize, Amount)>,
    /// The players that have a bet in the draw.
    players: HashSet<usize>,
    /// The round has been called off, so that only its refunds and its end may follow.
    is_ending: bool,
    /// It is a studio's, and nothing has been reported.
    lacks_report: bool,
}

impl<'a> AfterDraw<'a> {
    fn new(round: &'a Round) -> Self {
        let book = &round.shared.book;
        let drawn = || {
            book.wagers
                .iter()
                .filter(|wager| !matches!(wager.end, Some(end) if matches!(end.fate, Fate::Cancelled)))
        };
        let open = drawn().map(|wager| ((&*book.player(wager.player).operator, &*wager.id), wager)).collect();
        let players = drawn().map(|wager| wager.player).collect();
        Self {
            round,
            open,
            paid: HashMap::new(),
            players,
            is_ending: false,
            lacks_report: round.plan().settings.is_studio(),
        }
    }

    fn check(mut self, mut last: &'a Event, events: &'a [Event], is_cut_short: bool) -> Result<(), Fault> {
        for event in events {
            check_follows(self.round, last.sequence, event)?;
            let checked = check_not_before(Time(last.at_millis), event).and_then(|()| self.add(event));
            checked.map_err(|refusal| Fault::illegal(event, refusal))?;
            last = event;
        }
        // A studio deals on whether or not anyone has a stake.
        let is_settled =
            self.open.is_empty() && self.paid.is_empty() && !self.round.plan().settings.is_studio();
        match (self.is_ending || is_settled) && !is_cut_short {
            true => Err(Fault::SeedKeptBack),
            false => Ok(()),
        }
    }

    fn add(&mut self, event: &'a Event) -> Result<(), Refusal> {
        let shared = &self.round.shared;
        match (&event.kind, &event.call) {
            (Some(Kind::BetSettled(settled)), None) => return self.settle(settled),
            _ if self.is_ending => return Err(Refusal::TableClosed),
            (Some(Kind::Acted(acted)), None) if acted.timed_out && acted.price.is_empty() => {
                return self.player(&acted.operator, &acted.player).map(drop);
            }
            (Some(Kind::Drawn(_)), _) => return Err(Refusal::AlreadyDrawn),
            (Some(Kind::RoundVoided(_) | Kind::RoundAbandoned(_)), _) => self.is_ending = true,
            _ => {}
        }
        let Input::Called(call, command) = wire::input(shared, None, event)? else { return Ok(()) };
        self.round.check_role(wire::caller(call), &command)?;
        match (command, &event.kind) {
            (Command::Act(act), Some(Kind::Acted(acted))) => {
                let player = self.player(&call.operator, &act.player)?;
                let currency = shared.book.currency_of(player);
                let price =
                    if act.price.is_empty() { Amount::ZERO } else { currency.parse_price(&act.price)? };
                if acted.operator != call.operator
                    || (price > Amount::ZERO && acted.currency != currency.code())
                {
                    return Err(untimely("it does not agree with its call or its player's currency"));
                }
                self.paid.extend(
                    (price > Amount::ZERO).then_some(((&*call.operator, &*call.id), (player, price))),
                );
                Ok(())
            }
            (Command::Deal(Deal::Report(_) | Deal::Retract { .. } | Deal::Confirm { .. }), _) => {
                self.lacks_report = false;
                Ok(())
            }
            (Command::Presence { player, .. }, _) if shared.is_match() => {
                self.player(&call.operator, &player).map(drop)
            }
            // They move no money, and the replay of the ended round holds them to the rest.
            (Command::Presence { .. } | Command::TakeSeat { .. } | Command::LeaveSeat { .. }, _)
                if shared.has_seats() =>
            {
                Ok(())
            }
            (Command::Void { .. } | Command::Update(_) | Command::Close, _) => {
                shared.check_owner(&call.operator)
            }
            _ => Err(Refusal::BettingClosed { closed_at: self.round.now() }),
        }
    }

    fn player(&self, operator: &str, id: &str) -> Result<usize, Refusal> {
        let found =
            self.round.shared.book.find_player(operator, id).filter(|player| self.players.contains(player));
        found.ok_or_else(|| Refusal::NotYourSeat { player: id.into(), seat: 0 })
    }

    fn settle(&mut self, settled: &'a api::BetSettled) -> Result<(), Refusal> {
        let operator = &*settled.operator;
        let unknown = || untimely("no such bet is open, with that spot and those raises");
        let player = self.player(operator, &settled.player)?;
        let currency = self.round.shared.book.currency_of(player);
        let mut take_paid = |call| self.paid.remove(&(operator, call)).filter(|paid| paid.0 == player);
        let stake = match self.open.remove(&(operator, &*settled.bet)) {
            Some(wager) if (wager.player, wager.public_spot()) == (player, &settled.spot) => wager.bet.stake,
            Some(_) => return Err(unknown()),
            // An action made it. The rules may round its price down to nothing, and then it returns nothing.
            None => {
                settled.bet.strip_suffix("/1").and_then(&mut take_paid).map_or(Amount::ZERO, |paid| paid.1)
            }
        };
        let raises = settled.raised_by.iter().map(|call| take_paid(call).map(|paid| paid.1));
        let staked = stake + raises.sum::<Option<Amount>>().ok_or_else(unknown)?;

        let owed = Sum::of(staked, currency).map_err(untimely)?;
        let returned = Posting::settling(settled).map_err(untimely)?.amount;
        let is_fitting = match settled.result() {
            BetResult::Void => self.is_ending && returned == owed,
            result => {
                !self.is_ending
                    && !self.lacks_report
                    && result == wire::result_of(owed.units(), returned.units())
            }
        };
        let is_possible = returned.units() >= 0 && (staked > Amount::ZERO || returned.is_zero());
        let recorded = [&settled.currency, &settled.stake, &settled.staked];
        let agrees = recorded == [&currency.to_string(), &currency.format(stake), &currency.format(staked)];
        match is_fitting && is_possible && agrees {
            true => Ok(()),
            false => Err(untimely("its amounts and its result do not fit what was staked")),
        }
    }
}
