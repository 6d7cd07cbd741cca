//! Puts right a studio round that has ended.
//!
//! No settlement changes. The rules work out what each bet should have returned, and the difference from what stands
//! is a signed adjustment.

use super::{
    book::{Fate, Wager},
    phase::Phase,
    refusal::Refusal,
    round::Round,
    time::Time,
    view::{round_named, shown_funding},
    viewer::Viewer,
};
use crate::{
    api::{self, Event, KeyRole, Method, event::Kind},
    games::{AnyPlay, BetNo, Studio},
    ledger::Sum,
    money::Amount,
};

/// Each request has the round played again, and so does each replay of it.
const MOST_REQUESTS: u32 = 20;

/// An admin's request.
#[derive(Clone, Debug)]
pub struct Correction {
    /// All the round's true physical draws. None calls it off.
    pub draws: Vec<String>,
    pub reason: String,
}

/// The requests to correct one round so far.
pub struct Corrections<'a> {
    round: &'a Round,
    studio: &'a Studio,
    /// For each bet on the felt, its place in the book.
    places: &'a [usize],
    requests: u32,
    /// The requests since the last that took effect: the key of each, and its draws.
    unseconded: Vec<(String, Vec<String>)>,
    /// What each bet on the felt has returned, adjustments included.
    standing: Vec<Amount>,
    in_force: Option<(api::Correction, Option<Studio>)>,
}

fn cannot(why: impl ToString) -> Refusal {
    Refusal::CannotCorrect { why: why.to_string() }
}

/// The id of the call under which the log notes request `number` for a round. No caller's id has a `/`.
pub fn correction_id(table: &str, round: u64, number: u32) -> String {
    format!("{table}/{round}/{number}")
}

impl<'a> Corrections<'a> {
    /// Those of a `round` that has had none.
    pub fn new(round: &'a Round) -> Result<Self, Refusal> {
        if !round.plan().settings.is_studio() {
            return Err(cannot("a seeded round is never corrected: its seed proves its draws"));
        }
        let Phase::Ended(ended) = &round.phase else {
            return Err(cannot(
                "the round has not ended: a dealer can retract draws that do not count yet, and an admin can void it",
            ));
        };
        let studio = round
            .studio()
            .ok_or_else(|| cannot("the round was void before betting closed, and has no result"))?;
        let paid = |&place: &usize| {
            let wager = &round.shared.book.wagers[place];
            wager
                .end
                .map(|end| if let Fate::Decided(payout) = end.fate { payout.returned } else { wager.staked })
        };
        let standing = ended.places.iter().map(paid).collect::<Option<_>>();
        let standing = standing.ok_or_else(|| cannot("a restore left the round's bets unsettled"))?;
        Ok(Self {
            round,
            studio,
            places: &ended.places,
            requests: 0,
            unseconded: Vec::new(),
            standing,
            in_force: None,
        })
    }

    /// Those that the stored `events` of earlier requests add up to.
    pub fn after(round: &'a Round, events: &[Event]) -> Result<Self, Refusal> {
        let mut corrections = Self::new(round)?;
        for event in events.iter().filter(|event| matches!(event.kind, Some(Kind::CorrectionAsked(_)))) {
            corrections.take(event)?;
        }
        Ok(corrections)
    }

    /// Takes the request that `event` records, and returns the events that the rules make of it.
    pub(crate) fn take(&mut self, event: &Event) -> Result<Vec<Event>, Refusal> {
        let (Some(Kind::CorrectionAsked(asked)), Some(call)) = (&event.kind, &event.call) else {
            return Err(cannot("it follows no request"));
        };
        self.ask(
            call,
            &Correction { draws: asked.draws.clone(), reason: asked.reason.clone() },
            Time(event.at_millis),
        )
    }

    /// Takes a request, and returns its events: the request, its note, and any adjustments.
    pub fn ask(
        &mut self,
        call: &api::Call,
        correction: &Correction,
        now: Time,
    ) -> Result<Vec<Event>, Refusal> {
        self.round.shared.check_owner(&call.operator)?;
        if call.role() != KeyRole::Admin {
            return Err(Refusal::AdminOnly);
        }
        if correction.reason.is_empty() {
            return Err(Refusal::malformed("reason", "a correction needs one"));
        }
        if self.requests == MOST_REQUESTS {
            return Err(cannot(format_args!("a round takes at most {MOST_REQUESTS} requests")));
        }
        let redealt = (!correction.draws.is_empty())
            .then(|| self.studio.redeal(&correction.draws))
            .transpose()
            .map_err(cannot)?;
        let draws: Vec<String> =
            redealt.iter().flat_map(Studio::dealt).map(|draw| draw.value.clone()).collect();
        // Without keys there is only one caller. A round that was played with keys never falls back on that.
        let is_seconded =
            |(key, asked): &(String, Vec<String>)| !key.is_empty() && *key != call.key && *asked == draws;
        let in_force = if call.key.is_empty() {
            !self.round.has_had_keys
        } else {
            self.unseconded.iter().any(is_seconded)
        };

        self.requests += 1;
        let (table, round, number, reason) =
            (self.round.table().to_string(), self.round.number(), self.requests, &correction.reason);
        let asked = api::CorrectionAsked {
            table: table.clone(),
            round,
            draws: draws.clone(),
            reason: reason.clone(),
        };
        let noted = api::CorrectionNoted { table: table.clone(), round, number, in_force };
        let adjustments = if in_force { self.adjust(redealt.as_ref(), reason)? } else { Vec::new() };
        let note = api::Call {
            id: correction_id(&table, round, number),
            method: Method::CorrectRound.into(),
            events: 1 + adjustments.len() as u32,
            ..Default::default()
        };
        if in_force {
            let shown = api::Correction {
                draws,
                reason: reason.clone(),
                in_force,
                adjustments: note.events - 1,
                outcome: None,
            };
            (self.unseconded, self.in_force) = (Vec::new(), Some((shown, redealt)));
        } else {
            self.unseconded.push((call.key.clone(), draws));
        }
        let event = |(call, kind)| Event { at_millis: now.0, call, kind: Some(kind), ..Event::default() };
        let first =
            [(Some(call.clone()), Kind::CorrectionAsked(asked)), (Some(note), Kind::CorrectionNoted(noted))];
        Ok(first
            .into_iter()
            .chain(adjustments.into_iter().map(|adjusted| (None, Kind::BetAdjusted(adjusted))))
            .map(event)
            .collect())
    }

    /// Brings each bet to what it returns in the `redealt` game, or without one, to its stake.
    fn adjust(&mut self, redealt: Option<&Studio>, reason: &str) -> Result<Vec<api::BetAdjusted>, Refusal> {
        let (book, mut adjustments) = (&self.round.shared.book, Vec::new());
        for (bet, (&place, standing)) in (0..).map(BetNo).zip(self.places.iter().zip(&mut self.standing)) {
            let Wager { id, player, staked, bet: placed, funding, .. } = &book.wagers[place];
            let due = redealt.and_then(|game| game.payout(bet)).map_or(*staked, |payout| payout.returned);
            let amount =
                Sum::change(std::mem::replace(standing, due), due, placed.currency).map_err(cannot)?;
            adjustments.extend((!amount.is_zero()).then(|| api::BetAdjusted {
                table: self.round.table().to_string(),
                round: self.round.number(),
                number: self.requests,
                operator: book.player(*player).operator.clone(),
                player: book.player(*player).id.clone(),
                bet: id.clone(),
                currency: placed.currency.to_string(),
                amount: amount.to_string(),
                reason: reason.into(),
                funding: (*funding).into(),
            }));
        }
        Ok(adjustments)
    }

    /// The physical draws that stand: those of the latest correction that took effect, or else those reported.
    pub(crate) fn standing_draws(&self) -> Vec<String> {
        let reported = || self.studio.dealt().iter().map(|draw| draw.value.clone()).collect();
        self.in_force.as_ref().map_or_else(reported, |(correction, _)| correction.draws.clone())
    }

    /// The latest correction that took effect, as `viewer` sees it.
    pub fn in_force(&self, viewer: Viewer<'_>) -> Option<api::Correction> {
        let ((correction, redealt), book) = (self.in_force.as_ref()?, &self.round.shared.book);
        let seat = book
            .find_player(viewer.operator, viewer.player)
            .and_then(|player| book.player(player).seats.first());
        Some(api::Correction {
            outcome: redealt.as_ref().map(|game| game.view(seat.copied())),
            ..correction.clone()
        })
    }
}

/// The table and round of a correction's event.
pub fn corrected_round(event: &Event) -> Option<(&str, u64)> {
    let is_of_correction = matches!(
        event.kind,
        Some(Kind::CorrectionAsked(_) | Kind::CorrectionNoted(_) | Kind::BetAdjusted(_))
    );
    is_of_correction.then(|| round_named(event))
}

/// The answer to the request that is `asked`, which is followed by the event `noted`.
pub fn correction_answer(asked: &Event, noted: &Event) -> Option<api::Answer> {
    let (Some(Kind::CorrectionAsked(asked)), Some(Kind::CorrectionNoted(note))) = (&asked.kind, &noted.kind)
    else {
        return None;
    };
    let (draws, reason, adjustments) =
        (asked.draws.clone(), asked.reason.clone(), noted.call.as_ref()?.events.saturating_sub(1));
    let correction = api::Correction { draws, reason, in_force: note.in_force, adjustments, outcome: None };
    Some(api::Answer { correction: Some(correction), ..Default::default() })
}

/// The entry of `operator`'s feed of adjustments that `event` is, if it is one.
pub fn adjustment(event: &Event, operator: &str) -> Option<api::Adjustment> {
    let Some(Kind::BetAdjusted(adjusted)) = &event.kind else { return None };
    (adjusted.operator == operator).then(|| {
        let api::BetAdjusted { table, round, number, player, bet, currency, amount, reason, .. } =
            adjusted.clone();
        // A restore can lose a correction, whose number then comes again. The time tells them apart.
        let id = format!("{bet}:{number}:{}:{operator}", event.at_millis);
        api::Adjustment {
            id,
            bet,
            player,
            currency,
            amount,
            reason,
            table,
            round,
            funding: shown_funding(adjusted.funding()),
            adjusted_at: Some(Time(event.at_millis).into()),
        }
    })
}
