//! What callers are shown of a round. Nothing here reads the seed of a round that is not over.

use super::{Round, Time, book::Wager, round::Phase};
use crate::{
    api::{self, Event, Method, event::Kind},
    fair::to_hex,
    games::Seat,
    money::Amount,
};

/// Who looks at a round.
#[derive(Clone, Copy, Debug)]
pub struct Viewer<'a> {
    pub operator: &'a str,
    /// Empty for a spectator.
    pub player: &'a str,
}

impl Round {
    /// The answer to the call that made `events` and left this round as it is. `next` is the round that it
    /// opened, if any. It depends on nothing else, so a retry gets the same again from a replay.
    pub fn answer(&self, events: &[Event], next: Option<&Self>) -> api::Answer {
        let Some(Event { call: Some(call), kind: Some(kind), .. }) = events.first() else {
            return api::Answer::default();
        };
        let player = match kind {
            Kind::SlipPlaced(slip) => &slip.player,
            Kind::Acted(acted) => &acted.player,
            Kind::PresenceSet(presence) => &presence.player,
            _ => "",
        };
        match call.method() {
            Method::CreateTable | Method::UpdateTable | Method::CloseTable => api::Answer {
                table: Some(next.unwrap_or(self).table_view(&call.operator)),
                ..Default::default()
            },
            _ => answer_from_events(events).unwrap_or_else(|| api::Answer {
                slip: slip(events),
                round: Some(self.view(Viewer { operator: &call.operator, player })),
                ..Default::default()
            }),
        }
    }

    /// The table whose current or last round this is, as `operator` sees it.
    pub fn table_view(&self, operator: &str) -> api::Table {
        let mut settings = self.settings().clone();
        settings.guests.retain(|_| operator == &*self.plan.owner);
        api::Table {
            id: self.table.as_str().into(),
            owner: self.plan.owner.to_string(),
            settings: Some(settings),
            round: Some(self.view(Viewer { operator, player: "" })),
            updating: self.update.is_some(),
            closing: self.closing,
            closed: self.is_over(),
        }
    }

    /// The table whose current or last round this is, as a list shows it.
    pub fn summary(&self) -> api::TableSummary {
        let waiting = self.book.wagers.first().filter(|_| self.is_match() && self.phase == Phase::Betting);
        let offer =
            waiting.map(|Wager { bet, .. }| (bet.currency.to_string(), bet.currency.format(bet.stake)));
        let (currency, stake) = offer.unwrap_or_default();
        api::TableSummary {
            id: self.table.as_str().into(),
            owner: self.plan.owner.to_string(),
            ruleset: self.plan.ruleset.id().into(),
            options: self.plan.ruleset.options().clone(),
            closed: self.is_over(),
            currency,
            stake,
        }
    }

    /// The round as `viewer` sees it.
    pub fn view(&self, viewer: Viewer<'_>) -> api::Round {
        let player = self.book.find_player(viewer.operator, viewer.player);
        let (wagers, seats): (&[usize], &[Seat]) = player
            .map_or((&[], &[]), |player| (&self.book.player(player).wagers, &self.book.player(player).seats));
        let (phase, void_reason) = match &self.phase {
            Phase::Betting if self.settings().paused => (api::Phase::Paused, ""),
            Phase::Betting => (api::Phase::Betting, ""),
            Phase::Closed(_) if self.is_drawn() => (api::Phase::Playing, ""),
            Phase::Closed(_) => (api::Phase::Closed, ""),
            Phase::Ended { void_reason: None } => (api::Phase::Ended, ""),
            Phase::Ended { void_reason: Some(reason) } if self.open_bets().next().is_some() => {
                (api::Phase::Abandoned, reason.as_str())
            }
            Phase::Ended { void_reason: Some(reason) } => (api::Phase::Void, reason.as_str()),
        };
        let seat_view = |seat: &Seat| api::Seat {
            number: seat.0,
            yours: seats.contains(seat),
            away_until: self.clocks.away_until(*seat).filter(|_| !self.is_over()).map(Into::into),
        };
        api::Round {
            origin: self.origin.as_str().into(),
            table: self.table.as_str().into(),
            number: self.number,
            phase: phase.into(),
            ruleset: self.plan.ruleset.id().into(),
            ruleset_hash: self.plan.ruleset.hash().to_string(),
            shoe: self.plan.shoe_text(),
            commitment: self.keys.commitment.to_string(),
            cuts: self.cut_texts(),
            openings: self.keys.openings.iter().map(ToString::to_string).collect(),
            opened_at: Some(self.opened_at.into()),
            deadline: self.deadline().map(|(at, _)| at.into()),
            outcome: self.drawn.as_ref().map(|drawn| drawn.play.view(seats.first().copied()).into()),
            turn: self.turn_view(player, seats),
            seats: self.book.seats().keys().take_while(|_| self.has_seats()).map(seat_view).collect(),
            bets: wagers.iter().map(|&place| self.bet_view(&self.book.wagers[place])).collect(),
            server_seed: if self.is_over() { to_hex(self.keys.seed.expose()) } else { String::new() },
            void_reason: void_reason.into(),
            next_commitment: self
                .next_commitment
                .map(|commitment| commitment.to_string())
                .unwrap_or_default(),
            sequence: self.sequence,
        }
    }

    fn turn_view(&self, player: Option<usize>, seats: &[Seat]) -> Option<api::Turn> {
        let play = &self.drawn.as_ref().filter(|_| !self.is_over())?.play;
        let choice = |seat: Seat, (action, price): (String, Amount)| api::turn::Choice {
            seat: self.named_seat(seat),
            action,
            price: player
                .filter(|_| price > Amount::ZERO)
                .map(|player| self.currency_of(player).format(price))
                .unwrap_or_default(),
        };
        let turn = play.turn();
        Some(api::Turn {
            number: turn.number(),
            deadline: self.clocks.turn_ends().map(Into::into),
            seats: if self.has_seats() { turn.waiting().map(|seat| seat.0).collect() } else { Vec::new() },
            undecided: turn.undecided() as u32,
            yours: seats.iter().any(|&seat| turn.waits_for(seat)),
            choices: seats
                .iter()
                .flat_map(|&seat| play.legal(seat).into_iter().map(move |offer| choice(seat, offer)))
                .collect(),
        })
    }

    /// The bets of `viewer`'s operator from place `from` on, each with its place: one player's, or all.
    pub fn bets<'a>(
        &'a self,
        viewer: Viewer<'a>,
        from: usize,
    ) -> impl Iterator<Item = (usize, api::Bet)> + 'a {
        let seen = move |(_, wager): &(usize, &Wager)| {
            let player = self.book.player(wager.player);
            player.operator == viewer.operator && (viewer.player.is_empty() || player.id == viewer.player)
        };
        self.book
            .wagers
            .iter()
            .enumerate()
            .skip(from)
            .filter(seen)
            .map(|(place, wager)| (place, self.bet_view(wager)))
    }

    /// Every bet that is not settled, with its operator.
    pub fn open_bets(&self) -> impl Iterator<Item = (&str, api::Bet)> {
        let open = self.book.wagers.iter().filter(|wager| wager.end.is_none());
        open.map(|wager| (self.book.player(wager.player).operator.as_str(), self.bet_view(wager)))
    }

    /// The bet of `operator` that is called `id`.
    pub fn bet(&self, operator: &str, id: &str) -> Option<api::Bet> {
        let named = |wager: &&Wager| wager.id == id && self.book.player(wager.player).operator == operator;
        self.book.wagers.iter().find(named).map(|wager| self.bet_view(wager))
    }

    fn bet_view(&self, wager: &Wager) -> api::Bet {
        let currency = wager.bet.currency;
        let settled = wager.end.zip(self.settled(wager));
        api::Bet {
            id: wager.id.clone(),
            table: self.table.as_str().into(),
            round: self.number,
            player: self.book.player(wager.player).id.clone(),
            seat: wager.named_seat,
            spot: wager.public_spot().into(),
            currency: currency.code().into(),
            stake: currency.format(wager.bet.stake),
            staked: currency.format(wager.staked),
            sale: wager.sale.clone(),
            settlement: settled.map(|(end, settled)| {
                settlement_at(self.table.as_str(), self.number, end.sequence, end.at, settled)
            }),
        }
    }

    /// The record of how `wager` ended, if it has.
    pub(super) fn settled(&self, wager: &Wager) -> Option<api::BetSettled> {
        let (end, player, currency) = (wager.end?, self.book.player(wager.player), wager.bet.currency);
        Some(api::BetSettled {
            operator: player.operator.clone(),
            player: player.id.clone(),
            bet: wager.id.clone(),
            raised_by: wager.raised_by.clone(),
            spot: wager.public_spot().into(),
            seat: wager.named_seat,
            currency: currency.code().into(),
            stake: currency.format(wager.bet.stake),
            staked: currency.format(wager.staked),
            returned: currency.format(end.returned),
            result: end.result.into(),
            line: end.line.map(|line| line.to_string()).unwrap_or_default(),
            ruleset_hash: self.plan.ruleset.hash().0.to_vec(),
            last: end.last,
        })
    }
}

/// The answer to the call that made `events`, if they alone give it. So a retried slip costs the same in a
/// round of any size.
pub fn answer_from_events(events: &[Event]) -> Option<api::Answer> {
    let call = events.first()?.call.as_ref()?;
    match call.method() {
        Method::PlaceBets => Some(api::Answer { slip: slip(events), ..Default::default() }),
        Method::CancelBets => {
            let cancelled = events.iter().filter_map(|event| settlement(event, &call.operator)).collect();
            Some(api::Answer { cancelled, ..Default::default() })
        }
        _ => None,
    }
}

fn slip(events: &[Event]) -> Option<api::Slip> {
    let first = events.first()?;
    let (Some(Kind::SlipPlaced(slip)), Some(call)) = (&first.kind, &first.call) else { return None };
    let bet = |(at, bet): (usize, &api::slip_placed::Bet)| {
        let id = format!("{}/{}", call.id, at + 1);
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
        // A table that a restore lost can be created again, and would repeat its sequence. The time tells them apart.
        id: format!("{table}:{sequence}:{}", at.0),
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
        settled_at: Some(at.into()),
    }
}
