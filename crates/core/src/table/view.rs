//! What callers are shown of a round. Nothing here reads the seed of a round that is not over.

use std::collections::BTreeSet;

use super::{
    book::{Wager, bet_id},
    fact::Decision,
    phase::Phase,
    round::Round,
    shared::Shared,
    time::Time,
    viewer::Viewer,
    wire,
};
use crate::{
    api::{self, Event, Method, event::Kind},
    fair::to_hex,
    games::{Seat, Studio, Wait},
    money::Amount,
    text::spelled,
};

/// How many of one player's decisions a view has. A match can have thousands.
const MOST_DECISIONS: usize = 50;

/// A round, to be shown.
#[derive(Clone, Copy)]
pub struct View<'a>(pub &'a Round);

impl<'a> View<'a> {
    /// The answer to the call that made `events` and left this round as it is. `next` is the round that it
    /// opened, if any. It depends on nothing else, so a retry gets the same again from a replay.
    pub fn answer(self, events: &[Event], next: Option<&Round>) -> api::Answer {
        let Some(first @ Event { call: Some(call), .. }) = events.first() else {
            return api::Answer::default();
        };
        let player = player_named(first).map_or("", |named| named.player);
        match call.method() {
            Method::CreateTable | Method::UpdateTable | Method::CloseTable => api::Answer {
                table: Some(View(next.unwrap_or(self.0)).table(&call.operator)),
                ..Default::default()
            },
            _ => answer_from_events(events).unwrap_or_else(|| api::Answer {
                slip: slip_of(events),
                round: Some(self.round(Viewer { operator: &call.operator, player })),
                ..Default::default()
            }),
        }
    }

    /// The table whose current or last round this is, as `operator` sees it. A guest learns nothing of the others.
    pub fn table(self, operator: &str) -> api::Table {
        let (round, plan) = (self.0, self.0.plan());
        let shown = |settings: &api::TableSettings| {
            let mut settings = settings.clone();
            if operator != &*plan.owner {
                settings.guests.clear();
                for limits in &mut settings.limits {
                    limits.guest_loss_caps.retain(|guest, _| guest == operator);
                }
            }
            settings
        };
        api::Table {
            id: round.table().as_str().into(),
            owner: plan.owner.to_string(),
            settings: Some(shown(plan.settings.stored())),
            round: Some(self.round(Viewer { operator, player: "" })),
            updating: round.update.is_some(),
            closing: round.closing,
            closed: round.is_over(),
            next_settings: round.update.as_ref().map(|next| shown(&next.settings)),
            next_ruleset_hash: round.update.as_ref().map(|next| next.ruleset.to_string()).unwrap_or_default(),
            version: round.table_version(),
            players: round.shared.book.playing,
            most_won: plan.most_won(),
        }
    }

    /// The table whose current or last round this is, as a list shows it.
    pub fn summary(self) -> api::TableSummary {
        let (round, plan) = (self.0, self.0.plan());
        let offer = if let Phase::Lobby(lobby) = &round.phase { lobby.offer(&round.shared) } else { None };
        let offer = offer.map(|bet| (bet.currency.to_string(), bet.currency.format(bet.stake)));
        let (currency, stake) = offer.unwrap_or_default();
        api::TableSummary {
            id: round.table().as_str().into(),
            owner: plan.owner.to_string(),
            ruleset: plan.ruleset.id().into(),
            options: plan.ruleset.options().clone(),
            closed: round.is_over(),
            currency,
            stake,
            decision_millis: plan.settings.decision_millis(),
            absence_millis: plan.settings.stored().absence_millis,
            betting_millis: plan.settings.betting_millis().unwrap_or(0),
            source: self.source().into(),
            name: plan.settings.stored().name.clone(),
            labels: plan.settings.stored().labels.clone(),
            is_match: round.shared.is_match(),
        }
    }

    /// The round as `viewer` sees it.
    pub fn round(self, viewer: Viewer<'_>) -> api::Round {
        let (round, shared @ Shared { book, keys, plan, .. }) = (self.0, &self.0.shared);
        let player = book.find_player(viewer.operator, viewer.player);
        let (wagers, seats): (&[usize], &[Seat]) =
            player.map_or((&[], &[]), |player| (&book.player(player).wagers, &book.player(player).seats));
        let ended = if let Phase::Ended(ended) = &round.phase { Some(ended) } else { None };
        api::Round {
            origin: shared.origin.as_str().into(),
            table: shared.table.as_str().into(),
            number: shared.number,
            phase: self.phase().into(),
            ruleset: plan.ruleset.id().into(),
            ruleset_hash: spelled(plan.ruleset.hash()),
            shoe: plan.shoe_text(),
            commitment: spelled(keys.commitment),
            cuts: wire::texts(&keys.cuts),
            openings: wire::texts(&keys.openings),
            opened_at: Some(shared.opened_at.into()),
            deadline: round.phase.deadline(shared).map(|(at, _)| at.into()),
            outcome: round.phase.play().and_then(|play| play.outcome(seats.first().copied())).map(Into::into),
            turn: self.turn(player, seats),
            seats: if shared.has_seats() { self.seats(viewer, seats) } else { Vec::new() },
            bets: wagers.iter().map(|&place| self.wager(&book.wagers[place])).collect(),
            server_seed: round.revealed().map(|keys| to_hex(keys.seed.expose())).unwrap_or_default(),
            void_reason: ended.and_then(|ended| ended.void_reason.clone()).unwrap_or_default(),
            next_commitment: (ended.and_then(|ended| ended.next_commitment)).map(spelled).unwrap_or_default(),
            sequence: shared.sequence,
            source: self.source().into(),
            awaited: self.awaited(),
            dealt: self.dealt(),
            studio_shoe: plan.studio_shoe_text(),
            shoe_is_low: plan
                .shoe
                .zip(plan.ruleset.game().shoe())
                .is_some_and(|(shoe, rule)| rule.refills(&shoe)),
            correction: None,
            shoe_number: plan.shoe_number(),
            closed_at: round.phase.closed_at().map(Into::into),
            ended_at: ended.map(|_| shared.now.into()),
            decisions: self.decisions(player),
            table_version: round.table_version(),
        }
    }

    /// Every seat that is kept or has a bet. `viewer` has bets on those that it `bets_on`.
    fn seats(self, viewer: Viewer<'_>, bets_on: &[Seat]) -> Vec<api::Seat> {
        let (shared, is_open) = (&self.0.shared, !self.0.is_over());
        let shown = |seat: &Seat| {
            let hold = shared.holds.get(seat);
            api::Seat {
                number: seat.0,
                yours: bets_on.contains(seat) || hold.is_some_and(|hold| hold.is_of(viewer)),
                away_until: shared.clocks.away_until(*seat).filter(|_| is_open).map(Into::into),
                kept: hold.is_some(),
                free_at: hold.and_then(|hold| shared.free_at(hold)).filter(|_| is_open).map(Into::into),
            }
        };
        BTreeSet::from_iter(shared.book.seats().keys().chain(shared.holds.keys()))
            .into_iter()
            .map(shown)
            .collect()
    }

    fn decisions(self, viewer: Option<usize>) -> Vec<api::Decision> {
        let (shared, book) = (&self.0.shared, &self.0.shared.book);
        let in_plain_sight = book.seats().values().take_while(|_| shared.has_seats() && !shared.is_match());
        let mut made = Vec::new();
        for player in BTreeSet::from_iter(in_plain_sight.copied().chain(viewer)) {
            made.extend(book.player(player).decisions.iter().rev().take(MOST_DECISIONS));
        }
        made.sort_unstable_by_key(|(sequence, ..)| *sequence);
        let shown = |(_, at, decision): &(u64, Time, Decision)| {
            let yours = Some(decision.player) == viewer;
            api::Decision {
                turn: decision.turn,
                seat: decision.seat,
                action: decision.action.public().into(),
                price: decision
                    .price
                    .filter(|_| yours)
                    .map(|(price, currency)| currency.format(price))
                    .unwrap_or_default(),
                timed_out: decision.timed_out,
                yours,
                decided_at: Some((*at).into()),
            }
        };
        made.into_iter().map(shown).collect()
    }

    fn source(self) -> api::Source {
        if self.0.plan().settings.is_studio() { api::Source::Studio } else { api::Source::Seeded }
    }

    fn dealt(self) -> Vec<api::Dealt> {
        let shown = self.0.studio().into_iter().flat_map(Studio::dealt).map(|draw| {
            let value = if draw.face_down && !self.0.is_over() { wire::FACE_DOWN } else { &draw.value };
            api::Dealt { what: draw.what.clone(), value: value.into() }
        });
        shown.collect()
    }

    fn awaited(self) -> Option<api::Awaited> {
        let (Phase::Playing(playing), Some(studio)) = (&self.0.phase, self.0.studio()) else { return None };
        let waits = api::Awaited {
            index: studio.dealt().len() as u32,
            overdue: playing.dealing?.is_overdue,
            ..Default::default()
        };
        Some(match studio.wait()? {
            Wait::Draw(draw, faces) => api::Awaited {
                what: draw.what.clone(),
                face_down: draw.face_down,
                faces: faces.into(),
                ..waits
            },
            Wait::Confirmation => api::Awaited { what: "confirmation".into(), confirmation: true, ..waits },
        })
    }

    fn phase(self) -> api::Phase {
        match &self.0.phase {
            Phase::Paused => api::Phase::Paused,
            Phase::Waiting(_) => api::Phase::Waiting,
            Phase::Betting(_) | Phase::Lobby(_) => api::Phase::Betting,
            Phase::Closed(_) => api::Phase::Closed,
            Phase::Playing(_) if self.0.studio().is_some_and(|studio| !studio.has_begun()) => {
                api::Phase::Closed
            }
            Phase::Playing(_) => api::Phase::Playing,
            Phase::Ended(ended) if ended.void_reason.is_none() => api::Phase::Ended,
            Phase::Ended(_) if self.open_bets().next().is_some() => api::Phase::Abandoned,
            Phase::Ended(_) => api::Phase::Void,
        }
    }

    fn turn(self, player: Option<usize>, seats: &[Seat]) -> Option<api::Turn> {
        let Phase::Playing(playing) = &self.0.phase else { return None };
        if playing.awaits_dealer() || playing.is_settling() {
            return None;
        }
        let (shared, play, turn) = (&self.0.shared, &playing.play, playing.play.turn());
        let choice = |seat: Seat, (action, price): (String, Amount)| api::turn::Choice {
            seat: shared.named_seat(seat),
            action,
            price: player
                .filter(|_| price > Amount::ZERO)
                .map(|player| shared.book.currency_of(player).format(price))
                .unwrap_or_default(),
        };
        Some(api::Turn {
            number: turn.number(),
            deadline: playing.turn_ends(shared).map(Into::into),
            seats: if shared.has_seats() { turn.waiting().map(|seat| seat.0).collect() } else { Vec::new() },
            undecided: turn.undecided() as u32,
            yours: seats.iter().any(|&seat| turn.waits_for(seat)),
            choices: seats
                .iter()
                .flat_map(|&seat| play.legal(seat).into_iter().map(move |offer| choice(seat, offer)))
                .collect(),
        })
    }

    /// The bets of `viewer`'s operator from place `from` on, each with its place: one player's, or all.
    pub fn bets(self, viewer: Viewer<'a>, from: usize) -> impl Iterator<Item = (usize, api::Bet)> + 'a {
        let book = &self.0.shared.book;
        let own = book.find_player(viewer.operator, viewer.player).map(|player| &book.player(player).wagers);
        let own = own.into_iter().flatten().copied().filter(move |&place| place >= from);
        let all = (from..if viewer.player.is_empty() { book.wagers.len() } else { 0 })
            .filter(move |&place| book.player(book.wagers[place].player).operator == viewer.operator);
        own.filter(move |_| !viewer.player.is_empty())
            .chain(all)
            .map(move |place| (place, self.wager(&book.wagers[place])))
    }

    /// Every bet that is not settled, with its operator.
    pub fn open_bets(self) -> impl Iterator<Item = (&'a str, api::Bet)> {
        let book = &self.0.shared.book;
        let open = book.wagers.iter().filter(|wager| wager.end.is_none());
        open.map(move |wager| (book.player(wager.player).operator.as_str(), self.wager(wager)))
    }

    /// The bet of `viewer` that is called `id`.
    pub fn bet(self, viewer: Viewer<'_>, id: &str) -> Option<api::Bet> {
        let book = &self.0.shared.book;
        let places = &book.player(book.find_player(viewer.operator, viewer.player)?).wagers;
        places
            .iter()
            .map(|&place| &book.wagers[place])
            .find(|wager| wager.id == id)
            .map(|wager| self.wager(wager))
    }

    fn wager(self, wager: &Wager) -> api::Bet {
        let (shared, currency) = (&self.0.shared, wager.bet.currency);
        let (table, round) = (shared.table.as_str(), shared.number);
        api::Bet {
            id: wager.id.clone(),
            table: table.into(),
            round,
            player: shared.book.player(wager.player).id.clone(),
            seat: wager.named_seat,
            spot: wager.public_spot().into(),
            currency: currency.code().into(),
            stake: currency.format(wager.bet.stake),
            staked: currency.format(wager.staked),
            sale: wager.sale.clone(),
            settlement: (wager.end.zip(wire::settled(shared, wager)))
                .map(|(end, settled)| settlement_at(table, round, end.sequence, end.at, settled)),
            accepted_at: Some(wager.accepted_at.into()),
            funding: shown_funding(wager.funding),
            note: wire::note(wager),
        }
    }
}

/// The answer to the call that made `events`, if they alone give it. So a retried slip costs the same in a
/// round of any size.
pub fn answer_from_events(events: &[Event]) -> Option<api::Answer> {
    let call = events.first()?.call.as_ref()?;
    matches!(call.method(), Method::PlaceBets | Method::CancelBets).then(|| api::Answer {
        slip: slip_of(events),
        cancelled: events.iter().filter_map(|event| settlement(event, &call.operator)).collect(),
        ..Default::default()
    })
}

/// Callers are never left to know that no funding means cash.
pub(super) fn shown_funding(funding: api::Funding) -> i32 {
    funding.max(api::Funding::Cash).into()
}

/// The slip that the first of `events` places, if it does. They go on to any sales of its bets.
pub fn slip_of(events: &[Event]) -> Option<api::Slip> {
    let first = events.first()?;
    let (Some(Kind::SlipPlaced(slip)), Some(call)) = (&first.kind, &first.call) else { return None };
    let bet = |(at, bet): (usize, &api::slip_placed::Bet)| {
        let id = bet_id(&call.id, at + 1);
        let sale = events.iter().take(slip.bets.len() + 1).find_map(|event| match &event.kind {
            Some(Kind::BetSold(sold)) if sold.bet == id => sold.shown.clone(),
            _ => None,
        });
        api::Bet {
            id,
            table: first.table.clone(),
            round: first.round,
            player: slip.player.clone(),
            seat: bet.seat,
            spot: bet.spot.clone(),
            currency: slip.currency.clone(),
            stake: bet.stake.clone(),
            staked: bet.stake.clone(),
            sale,
            settlement: None,
            accepted_at: Some(Time(first.at_millis).into()),
            funding: shown_funding(slip.funding()),
            note: slip.note.clone(),
        }
    };
    Some(api::Slip {
        id: call.id.clone(),
        table: first.table.clone(),
        round: first.round,
        commitment: to_hex(&slip.commitment),
        cuts: slip.cuts.clone(),
        bets: slip.bets.iter().enumerate().map(bet).collect(),
        accepted_at: Some(Time(first.at_millis).into()),
    })
}

/// The operator and the player whose slip, decision or settlement `event` is.
pub fn player_of(event: &Event) -> Option<Viewer<'_>> {
    match event.kind.as_ref()? {
        Kind::SlipPlaced(slip) => {
            Some(Viewer { operator: &event.call.as_ref()?.operator, player: &slip.player })
        }
        Kind::Acted(api::Acted { operator, player, .. })
        | Kind::BetSettled(api::BetSettled { operator, player, .. }) => Some(Viewer { operator, player }),
        _ => None,
    }
}

/// The operator and the player that `event` names, whatever it is.
pub fn player_named(event: &Event) -> Option<Viewer<'_>> {
    match event.kind.as_ref()? {
        Kind::PresenceSet(api::PresenceSet { player, .. })
        | Kind::CallRefused(api::CallRefused { player, .. }) => {
            Some(Viewer { operator: &event.call.as_ref()?.operator, player }).filter(|_| !player.is_empty())
        }
        Kind::SeatTaken(api::SeatTaken { operator, player, .. })
        | Kind::SeatLeft(api::SeatLeft { operator, player, .. })
        | Kind::BetAdjusted(api::BetAdjusted { operator, player, .. }) => Some(Viewer { operator, player }),
        _ => player_of(event),
    }
}

/// The table and the round that `event` is of, or that it names as a refusal or a part of a correction.
pub fn round_named(event: &Event) -> (&str, u64) {
    match event.kind.as_ref() {
        Some(
            Kind::CallRefused(api::CallRefused { table, round, .. })
            | Kind::CorrectionAsked(api::CorrectionAsked { table, round, .. })
            | Kind::CorrectionNoted(api::CorrectionNoted { table, round, .. })
            | Kind::BetAdjusted(api::BetAdjusted { table, round, .. }),
        ) => (table, *round),
        _ => (&event.table, event.round),
    }
}

/// The entry of `operator`'s feed that `event` is, if it is one.
pub fn settlement(event: &Event, operator: &str) -> Option<api::Settlement> {
    match &event.kind {
        Some(Kind::BetSettled(settled)) if settled.operator == operator => Some(settlement_at(
            &event.table,
            event.round,
            event.sequence,
            Time(event.at_millis),
            settled.clone(),
        )),
        _ => None,
    }
}

fn settlement_at(
    table: &str,
    round: u64,
    sequence: u64,
    at: Time,
    settled: api::BetSettled,
) -> api::Settlement {
    let placed_by = settled.bet.split('/').next().unwrap_or_default().to_owned();
    api::Settlement {
        funding: shown_funding(settled.funding()),
        completes_round: settled.last && settled.result() != api::BetResult::Cancelled,
        // A table that a restore lost can be created again, and would repeat its sequence. The time tells them apart.
        id: [table, itoa::Buffer::new().format(sequence), itoa::Buffer::new().format(at.0)].join(":"),
        calls: std::iter::once(placed_by).chain(settled.raised_by).collect(),
        bet: settled.bet,
        table: table.into(),
        round,
        player: settled.player,
        seat: settled.seat,
        spot: settled.spot,
        currency: settled.currency,
        stake: settled.stake,
        staked: settled.staked,
        returned: settled.returned,
        result: settled.result,
        line: settled.line,
        ruleset_hash: to_hex(&settled.ruleset_hash),
        last: settled.last,
        note: settled.note,
        settled_at: Some(at.into()),
    }
}
