//! The one place where a round's facts become the log's events, and where events become inputs again.
//!
//! A replay writes every event anew and compares it, so the stores of each release pin what is written here.

use std::{cmp::Ordering, fmt::Display, str::FromStr};

use super::{
    book::{Fate, Wager},
    fact::{Decision, Fact},
    hold::Hold,
    input::{Act, Caller, Command, Deal, Due, Lapse, NextTerms, Report, Slip},
    refusal::Refusal,
    secret::Secret,
    shared::Shared,
    stored_once::outline,
    time::Time,
    version::Version,
};
use crate::{
    api::{self, BetResult, Event, Method, event::Kind},
    fair::{self, Cut, Digest, Opening, Seed},
    games::Seat,
    text::spelled,
};

/// What stands for a card that lies face down.
pub(super) const FACE_DOWN: &str = "??";

/// What a stored event asked of its round.
pub(super) enum Input<'a> {
    Called(&'a api::Call, Command),
    Due(Due),
    Kept(Hold),
}

pub(super) fn texts(values: &[impl Display]) -> Vec<String> {
    values.iter().map(spelled).collect()
}

pub(super) fn caller(call: &api::Call) -> Caller<'_> {
    Caller { operator: &call.operator, id: &call.id, role: call.role() }
}

/// A new round's first event.
pub(super) fn opening(round: &Shared, seal: impl FnOnce(&Seed, Digest) -> Vec<u8>) -> Event {
    let (plan, keys) = (&round.plan, &round.keys);
    let (settings, is_released) = (plan.settings.stored(), plan.version == Version::One);
    let named = plan.settings.hash.filter(|_| plan.settings_round > 0 && !is_released);
    let opened = api::RoundOpened {
        commitment: keys.commitment.0.to_vec(),
        ruleset_hash: plan.ruleset.hash().0.to_vec(),
        shoe: plan.shoe_text(),
        studio_shoe: plan.studio_shoe_text(),
        shoes_before: plan.shoes_before,
        owner: plan.owner.to_string(),
        settings: Some(if named.is_some() { outline(settings) } else { settings.clone() }),
        settings_hash: named.map(|hash| hash.0.to_vec()).unwrap_or_default(),
        settings_round: named.map_or(0, |_| plan.settings_round),
        updates_before: plan.updates_before,
        sealed_seed: seal(&keys.seed, keys.commitment),
        rules_version: if is_released { 0 } else { plan.version.number() },
    };
    event(round, round.sequence, None, Kind::RoundOpened(opened))
}

/// The events of the latest input, which brought `facts` and came from `call` if from any.
pub(super) fn events(round: &Shared, call: Option<&api::Call>, facts: Vec<Fact>) -> Vec<Event> {
    let (first, mut unused) = (round.sequence + 1 - facts.len() as u64, call);
    let write = |(sequence, fact)| {
        let call = unused.take();
        event(round, sequence, call.cloned(), kind(round, call, fact))
    };
    (first..).zip(facts).map(write).collect()
}

fn event(round: &Shared, sequence: u64, call: Option<api::Call>, kind: Kind) -> Event {
    let (at_millis, table) = (round.now.0, round.table.as_str().into());
    Event { salt: Vec::new(), at_millis, table, round: round.number, sequence, call, kind: Some(kind) }
}

fn kind(round: &Shared, call: Option<&api::Call>, fact: Fact) -> Kind {
    let (book, keys) = (&round.book, &round.keys);
    let hide = |place, choice: &str, disguise: &Option<String>| match call.zip(disguise.as_ref()) {
        Some((call, disguise)) => (disguise.clone(), Secret { seed: &keys.seed, call, place }.hide(choice)),
        None => (choice.into(), Vec::new()),
    };
    match fact {
        Fact::CutsAdded(cuts) => Kind::CutsAdded(api::CutsAdded { cuts: texts(&cuts) }),
        Fact::SlipPlaced { player, bets, openings, reads_adjustments, replaces } => {
            let bet = |(place, Wager { bet, disguise, named_seat, .. }): (usize, &Wager)| {
                let (spot, secret) = hide(place, &bet.spot, disguise);
                api::slip_placed::Bet {
                    spot,
                    stake: bet.currency.format(bet.stake),
                    seat: *named_seat,
                    secret,
                }
            };
            let wagers = &book.wagers[bets];
            Kind::SlipPlaced(api::SlipPlaced {
                player: book.player(player).id.clone(),
                currency: wagers.first().map(|wager| wager.bet.currency.code().into()).unwrap_or_default(),
                bets: (1..).zip(wagers).map(bet).collect(),
                commitment: keys.commitment.0.to_vec(),
                cuts: texts(&keys.cuts),
                openings: texts(&openings),
                reads_adjustments,
                funding: wagers.first().map_or(0, |wager| wager.funding.into()),
                note: wagers.first().map(note).unwrap_or_default(),
                replaces,
            })
        }
        Fact::BetSold(place) => {
            let wager = &book.wagers[place];
            Kind::BetSold(api::BetSold { bet: wager.id.clone(), shown: wager.sale.clone() })
        }
        Fact::SlipCancelled(slip) => Kind::SlipCancelled(api::SlipCancelled { slip }),
        Fact::SeatTaken(Hold { seat, operator, player, idle_since }) => Kind::SeatTaken(api::SeatTaken {
            operator,
            player,
            seat: seat.0,
            idle_since_millis: idle_since.0,
        }),
        Fact::SeatLeft(Hold { seat, operator, player, .. }) => {
            Kind::SeatLeft(api::SeatLeft { operator, player, seat: seat.0 })
        }
        Fact::BettingOpened => Kind::BettingOpened(api::BettingOpened {}),
        Fact::BettingClosed => Kind::BettingClosed(api::BettingClosed {}),
        Fact::Drawn { with_slip } => Kind::Drawn(api::Drawn { openings: texts(&keys.openings), with_slip }),
        Fact::Acted(Decision { player, seat, turn, action, price, funding, timed_out }) => {
            let (action, secret) = hide(1, &action.text, &action.disguise);
            let paid = price.map(|(price, currency)| (currency.format(price), currency.code().into()));
            let ((price, currency), player) = (paid.unwrap_or_default(), book.player(player));
            let (operator, player) = (player.operator.clone(), player.id.clone());
            Kind::Acted(api::Acted {
                operator,
                player,
                seat,
                turn,
                action,
                price,
                currency,
                secret,
                timed_out,
                funding: funding.into(),
            })
        }
        Fact::TimedOut { turn, seat } => {
            Kind::TimedOut(api::TimedOut { turn, seat: seat.map(|seat| seat.0) })
        }
        Fact::PresenceSet { player, connected } => Kind::PresenceSet(api::PresenceSet { player, connected }),
        Fact::ClocksRestarted(from) => Kind::ClocksRestarted(api::ClocksRestarted { from_millis: from.0 }),
        Fact::Reported { report: Report { first, draws, dealer, device }, face_down } => {
            let seal = |(place, (draw, is_down)): (usize, (String, bool))| {
                hide(place, &draw, &is_down.then(|| FACE_DOWN.into()))
            };
            let (draws, secrets) = (1..).zip(draws.into_iter().zip(face_down)).map(seal).unzip();
            Kind::DrawsReported(api::DrawsReported { first, draws, secrets, dealer, device })
        }
        Fact::Retracted { first, reason } => Kind::DrawsRetracted(api::DrawsRetracted { first, reason }),
        Fact::Confirmed(count) => Kind::DrawsConfirmed(api::DrawsConfirmed { count }),
        Fact::ShoeChanged => Kind::ShoeChanged(api::ShoeChanged {}),
        Fact::SettlingResumed => Kind::SettlingResumed(api::SettlingResumed {}),
        Fact::Overdue => Kind::ResultOverdue(api::ResultOverdue {}),
        Fact::BetSettled(place) => {
            Kind::BetSettled(settled(round, &book.wagers[place]).expect("the bet has just been settled"))
        }
        Fact::Voided(reason) => Kind::RoundVoided(api::RoundVoided { reason }),
        Fact::Abandoned => Kind::RoundAbandoned(api::RoundAbandoned {}),
        Fact::Updated(NextTerms { ruleset, settings, immediately }) => {
            Kind::TableUpdated(api::TableUpdated {
                ruleset_hash: ruleset.0.to_vec(),
                settings: Some(settings),
                immediately,
            })
        }
        Fact::Closing => Kind::TableClosing(api::TableClosing {}),
        Fact::Ended { outcome, void_reason } => Kind::RoundEnded(api::RoundEnded {
            server_seed: keys.seed.expose().to_vec(),
            outcome,
            void_reason: void_reason.unwrap_or_default(),
            next_commitment: Vec::new(),
        }),
    }
}

/// How a bet that staked `staked` and was decided for `returned` ended.
pub(super) fn result_of<T: Ord>(staked: T, returned: T) -> BetResult {
    match returned.cmp(&staked) {
        Ordering::Greater => BetResult::Won,
        Ordering::Equal => BetResult::Pushed,
        Ordering::Less => BetResult::Lost,
    }
}

/// The record of how `wager` ended, if it has.
pub(super) fn settled(round: &Shared, wager: &Wager) -> Option<api::BetSettled> {
    let (end, player, currency) = (wager.end?, round.book.player(wager.player), wager.bet.currency);
    let (result, returned, line) = match end.fate {
        Fate::Decided(payout) => {
            (result_of(wager.staked, payout.returned), payout.returned, payout.line.to_string())
        }
        Fate::Cancelled => (BetResult::Cancelled, wager.staked, String::new()),
        Fate::Void => (BetResult::Void, wager.staked, String::new()),
    };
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
        returned: currency.format(returned),
        result: result.into(),
        line,
        ruleset_hash: round.plan.ruleset.hash().0.to_vec(),
        last: end.last,
        funding: wager.funding.into(),
        note: note(wager),
    })
}

pub(super) fn note(wager: &Wager) -> String {
    wager.note.as_deref().unwrap_or_default().into()
}

/// The input that `event` records. Without the round's `seed`, a secret spot is taken for one that looks the same.
pub(super) fn input<'a>(round: &Shared, seed: Option<&Seed>, event: &'a Event) -> Result<Input<'a>, Refusal> {
    let kind = event.kind.as_ref().ok_or_else(|| Refusal::malformed("event", "it has no kind"))?;
    match (&event.call, kind) {
        (Some(call), _) => command(round, seed, call, kind).map(|command| Input::Called(call, command)),
        (None, Kind::SeatTaken(kept)) => Ok(Input::Kept(Hold {
            seat: Seat(kept.seat),
            operator: kept.operator.clone(),
            player: kept.player.clone(),
            idle_since: Time(kept.idle_since_millis),
        })),
        (None, _) => due(kind)
            .map(Input::Due)
            .ok_or_else(|| Refusal::malformed("event", "no deadline makes such an event")),
    }
}

fn command(round: &Shared, seed: Option<&Seed>, call: &api::Call, kind: &Kind) -> Result<Command, Refusal> {
    let reveal = |place, public: &str, secret: &[u8]| match seed {
        Some(seed) => Secret { seed, call, place }.reveal(public, secret),
        None => Ok(public.to_owned()),
    };
    let cuts = |texts| parsed::<Cut>(texts).map_err(|why| Refusal::malformed("cuts", why));
    let openings = |texts| parsed::<Opening>(texts).map_err(|why| Refusal::BadOpenings { why });
    let digest = |field, bytes: &[u8]| Digest::try_from(bytes).map_err(|why| Refusal::malformed(field, why));
    Ok(match kind {
        Kind::CutsAdded(added) => Command::Cut(cuts(&added.cuts)?),
        Kind::SlipPlaced(slip) => {
            let bet = |(place, bet): (usize, &api::slip_placed::Bet)| {
                let spot = match seed {
                    None if !bet.secret.is_empty() => lookalike(round, &slip.currency, &bet.spot),
                    _ => reveal(place, &bet.spot, &bet.secret)?,
                };
                Ok(api::NewBet { spot, stake: bet.stake.clone(), seat: bet.seat })
            };
            let all = cuts(&slip.cuts)?;
            Command::Slip(Slip {
                player: slip.player.clone(),
                currency: slip.currency.clone(),
                bets: (1..).zip(&slip.bets).map(bet).collect::<Result<_, Refusal>>()?,
                cuts: all.get(round.keys.cuts.len()..).unwrap_or_default().into(),
                expected: Some((digest("commitment", &slip.commitment)?, all)),
                draw: (call.method() == Method::Play).then(|| openings(&slip.openings)).transpose()?,
                reads_adjustments: slip.reads_adjustments,
                accepted_owners: None,
                funding: slip.funding(),
                note: slip.note.clone(),
                replaces: !slip.replaces.is_empty(),
            })
        }
        Kind::SlipCancelled(cancelled) => Command::Cancel { slip: cancelled.slip.clone() },
        Kind::BettingClosed(_) => Command::CloseBetting,
        Kind::Drawn(drawn) => Command::Draw(openings(&drawn.openings)?),
        Kind::Acted(acted) => Command::Act(Act {
            player: acted.player.clone(),
            seat: acted.seat,
            turn: acted.turn,
            action: reveal(1, &acted.action, &acted.secret)?,
            price: acted.price.clone(),
        }),
        Kind::PresenceSet(set) => Command::Presence { player: set.player.clone(), connected: set.connected },
        Kind::SeatTaken(taken) => Command::TakeSeat { player: taken.player.clone(), seat: taken.seat },
        Kind::SeatLeft(left) => Command::LeaveSeat { player: left.player.clone(), seat: left.seat },
        Kind::RoundVoided(voided) => Command::Void { reason: voided.reason.clone() },
        Kind::TableUpdated(update) => Command::Update(NextTerms {
            ruleset: digest("ruleset_hash", &update.ruleset_hash)?,
            settings: update.settings.clone().unwrap_or_default(),
            immediately: update.immediately,
        }),
        Kind::TableClosing(_) => Command::Close,
        Kind::DrawsReported(reported) => Command::Deal(Deal::Report(Report {
            first: reported.first,
            draws: seed
                .map_or_else(|| Ok(reported.draws.clone()), |seed| reported_draws(seed, call, reported))?,
            dealer: reported.dealer.clone(),
            device: reported.device.clone(),
        })),
        Kind::DrawsRetracted(taken) => {
            Command::Deal(Deal::Retract { first: taken.first, reason: taken.reason.clone() })
        }
        Kind::DrawsConfirmed(confirmed) => Command::Deal(Deal::Confirm { count: confirmed.count }),
        Kind::ShoeChanged(_) => Command::Deal(Deal::ChangeShoe),
        _ => return Err(Refusal::malformed("event", "no call makes such an event")),
    })
}

/// The draws of a report, face-down cards included.
pub fn reported_draws(
    seed: &Seed,
    call: &api::Call,
    reported: &api::DrawsReported,
) -> Result<Vec<String>, Refusal> {
    let secret = |at: usize| reported.secrets.get(at).map_or(&[][..], Vec::as_slice);
    reported
        .draws
        .iter()
        .enumerate()
        .map(|(at, draw)| Secret { seed, call, place: at + 1 }.reveal(draw, secret(at)))
        .collect()
}

/// Of the spots that are shown as `disguise`, the one that the limits in `currency` allow the most on.
fn lookalike(round: &Shared, currency: &str, disguise: &str) -> String {
    let (game, limits) = (round.plan.ruleset.game(), round.settings().limits(currency).ok());
    let fits = |spot: &String| game.spot(spot).is_ok_and(|spot| spot.public() == disguise);
    let most = |spot: &String| limits.and_then(|limits| limits.spot_max(spot)).map_or(u128::MAX, |max| max.0);
    game.spots().into_iter().filter(fits).max_by_key(most).unwrap_or_else(|| disguise.into())
}

fn due(kind: &Kind) -> Option<Due> {
    Some(match kind {
        Kind::BettingOpened(_) => Due::OpenBetting,
        Kind::SeatLeft(left) => Due::FreeSeat(Seat(left.seat)),
        Kind::BettingClosed(_) => Due::CloseBetting,
        Kind::Drawn(_) => Due::Draw,
        Kind::TimedOut(out) => Due::TimeOut { turn: out.turn, seat: out.seat.map(Seat) },
        Kind::RoundVoided(voided) => {
            Due::Void(Lapse::ALL.into_iter().find(|lapse| lapse.reason() == voided.reason)?)
        }
        Kind::ClocksRestarted(restart) => Due::RestartClocks(Time(restart.from_millis)),
        Kind::RoundAbandoned(_) => Due::Abandon,
        Kind::ResultOverdue(_) => Due::Overdue,
        Kind::SettlingResumed(_) => Due::Settle,
        _ => return None,
    })
}

fn parsed<T: FromStr<Err = fair::Error>>(texts: &[String]) -> Result<Vec<T>, fair::Error> {
    texts.iter().map(|text| text.parse()).collect()
}
