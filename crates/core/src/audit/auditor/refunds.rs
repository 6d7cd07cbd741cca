//! What refunded bets would have paid. Whoever knows a result can bias play by voiding rounds or cancelling slips,
//! and this is how that shows.

use std::collections::{BTreeMap, HashMap};

use crate::{
    api::{self, Event, event::Kind},
    audit::{
        format::report::{Report, VoidMoney},
        rerun::{game::Replay, hindsight::Refunded},
    },
    fair::{BetTag, Cut, Keys},
    games::{AnyPlay, Bet, BetNo, Dealer, Seat, Seating, Studio, blackjack::run_of},
    ledger::{BadSum, Sum},
    money::{Amount, Currency},
    table::{Fate, Round, Secret, Wager},
};

/// Sums of refunds, by currency.
#[derive(Default)]
pub(super) struct Refunds {
    /// Where the result can be known: the stakes, what they would have returned, and what they could have.
    known: BTreeMap<String, [Sum; 3]>,
    unknown: BTreeMap<String, Sum>,
    /// In how many rounds the best decisions were found for each seat by itself.
    estimates: u64,
}

/// A bet with its operator.
type Held<'a> = (&'a str, &'a Wager);

/// A round that has ended and holds.
struct Past<'a> {
    round: &'a Round,
    /// None if it lacks an opening, so that nobody knows its draws.
    keys: Option<&'a Keys>,
    /// A studio's physical draws.
    reported: Option<Vec<String>>,
}

/// Enters the sums of all a log's `voids` and `cancellations`.
pub(super) fn report(mut voids: Refunds, cancellations: &Refunds, report: &mut Report) {
    (report.void_totals, report.cancellation_totals) =
        (voids.known().collect(), cancellations.known().collect());
    if let Err(why) = voids.absorb(cancellations) {
        report.unchecked.push(format!("the sum of the refunds: {why}"));
    }
    report.refunds_without_result = voids.unknown().collect();
    if voids.estimates > 0 {
        report.warnings.push(format!(
            "in {} of the rounds there were too many ways to play on to try them all, so `could_have_returned` \
             adds up each seat's own best there",
            voids.estimates
        ));
    }
}

impl Refunds {
    /// The bets that a void of `round`, whose events these are, gave back.
    pub(super) fn voided(round: &Round, events: &[Event]) -> Result<Self, BadSum> {
        let (past, mut refunds) = (Past::new(round), Self::default());
        let mut decisions = HashMap::<_, Vec<_>>::new();
        for event in events {
            if let Some(Kind::Acted(acted)) = &event.kind {
                let whose = past.is_open_table().then_some((&*acted.operator, &*acted.player));
                decisions.entry(whose).or_default().push((acted, event.call.as_ref()));
            }
        }
        // At an open table no player affects another, so each is played on alone.
        let mut parties = BTreeMap::<_, Vec<Held>>::new();
        for (operator, player, wagers) in round.players() {
            let party = parties.entry(past.is_open_table().then_some((operator, player))).or_default();
            party.extend(
                wagers.into_iter().filter(|wager| !wager.is_cancelled()).map(|wager| (operator, wager)),
            );
        }
        for (whose, mut bets) in parties {
            let is_void = |wager: &Wager| wager.end.is_some_and(|end| matches!(end.fate, Fate::Void));
            if bets.iter().any(|(_, wager)| is_void(wager)) {
                bets.sort_by_key(|(_, wager)| wager.slip.unwrap_or(u64::MAX));
                let replay = past.replay(&bets, decisions.get(&whose).map_or(&[], Vec::as_slice));
                refunds.add(&past, replay, &bets, is_void, true)?;
            }
        }
        Ok(refunds)
    }

    /// The slips that were cancelled in `round`, each as if it had stood.
    pub(super) fn cancelled<'a>(round: &'a Round) -> Result<Self, BadSum> {
        let (past, mut refunds) = (Past::new(round), Self::default());
        if !round.has_cancellation() {
            return Ok(refunds);
        }
        let stands = |wager: &&Wager| wager.slip.is_some() && !wager.is_cancelled() && !wager.backs;
        let seated = round.players().take_while(|_| !past.is_open_table());
        let seated: Vec<Held> = seated
            .flat_map(|(operator, _, wagers)| {
                wagers.into_iter().filter(stands).map(move |wager| (operator, wager))
            })
            .collect();
        for (operator, _, wagers) in round.players() {
            for slip in wagers.chunk_by(|a, b| a.slip == b.slip).filter(|slip| slip[0].is_cancelled()) {
                let (number, gone_at) = (slip[0].slip, slip[0].end.map(|end| end.sequence));
                let stood_then = |wager: &&&Wager| {
                    wager.slip.is_some()
                        && wager.slip < gone_at
                        && !(wager.replaces && wager.slip > number)
                        && wager.end.is_none_or(|end| Some(end.sequence) >= gone_at)
                };
                let laid = |own: &mut dyn Iterator<Item = &&'a Wager>| {
                    let mut bets: Vec<Held<'a>> = own.map(|&wager| (operator, wager)).collect();
                    let seats: Vec<u32> = bets
                        .iter()
                        .filter(|(_, wager)| !wager.backs)
                        .map(|(_, wager)| wager.named_seat)
                        .collect();
                    bets.extend(seated.iter().filter(|(_, other)| !seats.contains(&other.named_seat)));
                    bets.sort_by_key(|(_, wager)| wager.slip);
                    (past.replay(&bets, &[]), bets)
                };
                // A side bet cannot stand alone, so it is tried beside what its player then held.
                let ((replay, bets), is_alone) = match laid(&mut slip.iter()) {
                    (None, _) => (laid(&mut wagers.iter().filter(stood_then)), false),
                    alone => (alone, true),
                };
                refunds.add(&past, replay, &bets, |wager| wager.slip == number, is_alone)?;
            }
        }
        Ok(refunds)
    }

    /// Adds those of the `bets` on the felt of `replay` that `were_refunded`.
    fn add(
        &mut self,
        past: &Past,
        replay: Option<Replay>,
        bets: &[Held],
        were_refunded: impl Fn(&Wager) -> bool,
        with_later_bets: bool,
    ) -> Result<(), BadSum> {
        let mut by_currency = BTreeMap::<Currency, Vec<(BetNo, Amount)>>::new();
        let mut places: Vec<_> =
            replay.iter().flat_map(Replay::bets).map(|(at, bet)| (at, bet.seat)).collect();
        for (_, wager) in bets {
            // Both lists have each seat's bets in the order that they were made.
            let place = places.iter().position(|(_, seat)| seat.0 == wager.named_seat);
            let place = place.map_or(BetNo(0), |place| places.remove(place).0);
            if were_refunded(wager) {
                by_currency.entry(wager.bet.currency).or_default().push((place, wager.staked));
            }
        }
        for (currency, refunded) in by_currency {
            let sum = |amount| Sum::of(amount, currency);
            let stakes = sum(refunded.iter().map(|&(_, stake)| stake).sum())?;
            // Whoever wins a match, it pays the pot less the rake.
            let is_match = past.round.plan().ruleset.seating() == Seating::Match;
            // A seat's insurance is not that of whoever backs it.
            let with_later_bets = with_later_bets
                && bets
                    .iter()
                    .any(|(_, wager)| were_refunded(wager) && !wager.backs && wager.bet.currency == currency);
            let refunded = Refunded { bets: refunded, with_later_bets };
            let Some(found) = replay.as_ref().and_then(|replay| refunded.in_hindsight(replay, !is_match))
            else {
                self.add_unknown(currency.code(), stakes)?;
                continue;
            };
            self.add_known(currency.code(), [stakes, sum(found.would)?, sum(found.could)?])?;
            self.estimates |= u64::from(!found.is_exact);
        }
        Ok(())
    }

    fn add_known(&mut self, currency: &str, more: [Sum; 3]) -> Result<(), BadSum> {
        let held = self.known.entry(currency.into()).or_default();
        held.iter_mut().zip(more).try_for_each(|(sum, more)| sum.plus(more).map(|both| *sum = both))
    }

    fn add_unknown(&mut self, currency: &str, more: Sum) -> Result<(), BadSum> {
        let sum = self.unknown.entry(currency.into()).or_default();
        sum.plus(more).map(|both| *sum = both)
    }

    pub(super) fn absorb(&mut self, other: &Self) -> Result<(), BadSum> {
        self.estimates += other.estimates;
        other.known.iter().try_for_each(|(currency, &more)| self.add_known(currency, more))?;
        other.unknown.iter().try_for_each(|(currency, &more)| self.add_unknown(currency, more))
    }

    /// The refunds whose result can be known.
    pub(super) fn known(&self) -> impl Iterator<Item = VoidMoney> {
        self.known.iter().map(|(currency, [refunded, would, could])| VoidMoney {
            currency: currency.clone(),
            refunded: refunded.to_string(),
            would_have_returned: Some(would.to_string()),
            could_have_returned: Some(could.to_string()),
        })
    }

    /// The others.
    pub(super) fn unknown(&self) -> impl Iterator<Item = VoidMoney> {
        self.unknown.iter().map(|(currency, refunded)| VoidMoney {
            currency: currency.clone(),
            refunded: refunded.to_string(),
            would_have_returned: None,
            could_have_returned: None,
        })
    }
}

impl<'a> Past<'a> {
    fn new(round: &'a Round) -> Self {
        let is_known = |keys: &&Keys| round.is_drawn() || !keys.cuts.iter().any(Cut::needs_opening);
        let dealt =
            || round.studio().into_iter().flat_map(Studio::dealt).map(|draw| draw.value.clone()).collect();
        Self {
            round,
            keys: round.revealed().filter(is_known),
            reported: round.plan().settings.is_studio().then(dealt),
        }
    }

    fn is_open_table(&self) -> bool {
        self.round.plan().ruleset.seating() == Seating::Open
    }

    /// Draws the round for those of `bets` that came in slips, and takes `decisions`. None if the draws are
    /// unknown, or the rules do not allow those bets by themselves.
    fn replay(&self, bets: &[Held], decisions: &[(&api::Acted, Option<&api::Call>)]) -> Option<Replay> {
        let (keys, plan) = (self.keys?, self.round.plan());
        let placed = || bets.iter().filter(|(_, wager)| wager.slip.is_some());
        let tags = placed().map(|(operator, wager)| BetTag::new(operator, &wager.id)).collect();
        let felt =
            placed().map(|(_, wager)| Bet { seat: Seat(wager.named_seat), ..wager.bet.clone() }).collect();
        let mut replay = Replay::start(
            &plan.ruleset,
            plan.shoe,
            felt,
            Dealer::fair(keys.clone(), tags)
                .after_a_run_of(self.round.studio().and_then(|studio| run_of(&studio.view(None)))),
            self.reported.as_deref(),
        )
        .ok()?;
        for &(acted, call) in decisions {
            let Some(call) = call else {
                replay.time_out(Seat(acted.seat)).ok()?;
                continue;
            };
            let action =
                Secret { seed: &keys.seed, call, place: 1 }.reveal(&acted.action, &acted.secret).ok()?;
            replay.act(Seat(acted.seat), &action).ok()?;
        }
        Some(replay)
    }
}
