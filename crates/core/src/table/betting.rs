//! A round before its draw: cuts, slips and cancellations.
//!
//! Each handler checks everything first and changes the round last, so that a refusal leaves no trace.

use std::collections::BTreeSet;

use super::{
    MAX_BETS_IN_ROUND, MAX_BETS_IN_SLIP, MAX_BETS_OF_PLAYER, Refusal, Round, Time,
    book::Wager,
    round::Phase,
    secret::{Secret, check_public},
    settings::Limits,
};
use crate::{
    api::{self, BetResult, CutKind, Method, event::Kind},
    fair::{BetTag, Cut, MAX_CUTS},
    games::{Bet, BetNo, Dealer, Illegal, Limited, Seat, Seating},
    money::{Amount, Currency},
};

/// How far ahead a beacon round may lie.
const BEACON_HORIZON_MILLIS: u32 = 600_000;

impl Round {
    pub(super) fn cut(&mut self, cuts: &[String]) -> Result<(), Refusal> {
        self.check_open()?;
        if self.is_match() {
            return Err(Refusal::WrongKindOfTable {
                why: "each seat of a match brings its cut with its bet",
            });
        }
        self.keys.cuts = self.cuts_with(cuts)?;
        Ok(())
    }

    pub(super) fn place(&mut self, call: &api::Call, slip: &api::SlipPlaced) -> Result<(), Refusal> {
        self.check_open()?;
        let cuts = self.check_cuts(call, slip)?;
        let plays = call.method() == Method::Play;
        let openings = plays.then(|| self.check_play(call, &cuts, &slip.openings)).transpose()?;
        let wagers = match slip.bets.as_slice() {
            [] if plays && self.plan.ruleset.spots().is_empty() => Vec::new(),
            _ => self.check_bets(call, slip)?,
        };

        self.keys.cuts = cuts;
        let first = self.book.wagers.len();
        let player = self.book.add_slip(call, &slip.player, wagers);
        if self.has_seats() {
            self.book.reseat(player);
        }
        if self.plan.ruleset.game().sells() {
            self.sell(call, first);
        }
        if let Some(openings) = openings {
            self.emit(Kind::Drawn(api::Drawn { openings: slip.openings.clone(), with_slip: true }));
            self.start(openings);
        } else if self.is_match() && self.book.seats().len() == 2 {
            self.phase = Phase::Closed(self.now);
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, call: &api::Call, slip: &str) -> Result<(), Refusal> {
        let places = self.book.slip(&call.operator, slip).filter(|places| !places.is_empty());
        let places = places.ok_or_else(|| Refusal::UnknownSlip { slip: slip.into() })?;
        let wagers = &self.book.wagers[places.clone()];
        if wagers[0].end.is_some_and(|end| end.result == BetResult::Cancelled) {
            return Err(Refusal::AlreadyCancelled { slip: slip.into() });
        }
        self.check_open()?;
        if let Some(sold) = wagers.iter().find(|wager| wager.sale.is_some()) {
            return Err(Refusal::AlreadySold { bet: sold.id.clone() });
        }
        let player = wagers[0].player;
        let kept = self.book.held(Some(player)).filter(|(place, _)| !places.contains(place));
        self.check_admitted(&kept.map(|(_, wager)| wager).collect::<Vec<_>>())?;

        for place in places {
            self.settle(place, BetResult::Cancelled, self.book.wagers[place].staked, None);
        }
        if self.has_seats() {
            self.book.reseat(player);
        }
        if self.is_match() {
            self.void("its first player left");
        }
        Ok(())
    }

    pub(super) fn close_betting(&mut self) -> Result<(), Refusal> {
        if let Phase::Closed(closed_at) = self.phase {
            return Err(Refusal::BettingClosed { closed_at });
        }
        (self.phase, self.waiting_since) = (Phase::Closed(self.now), self.now);
        Ok(())
    }

    fn check_open(&self) -> Result<(), Refusal> {
        match self.phase {
            _ if self.settings().paused => Err(Refusal::TablePaused),
            Phase::Closed(closed_at) => Err(Refusal::BettingClosed { closed_at }),
            _ => Ok(()),
        }
    }

    /// The round's cuts with `added` at the end.
    fn cuts_with(&self, added: &[String]) -> Result<Vec<Cut>, Refusal> {
        if !added.is_empty() && !self.book.wagers.is_empty() && !self.is_match() {
            return Err(Refusal::CutTooLate);
        }
        let mut cuts = self.keys.cuts.clone();
        for text in added {
            let cut: Cut = text.parse().map_err(|why| Refusal::malformed("cuts", why))?;
            let why = match (&cut, cut.public_at().map(Time)) {
                _ if cuts.len() == MAX_CUTS => "a round takes at most 8 cuts",
                (Cut::Sha256(_), _) if self.plan.ruleset.game().sells() => {
                    "a game that sells tickets takes no sha256 cut"
                }
                (_, Some(public_at)) if public_at <= self.now => "that beacon round is already public",
                (_, Some(public_at)) if public_at > self.now + BEACON_HORIZON_MILLIS => {
                    "that beacon round is more than ten minutes away"
                }
                _ => {
                    cuts.push(cut);
                    continue;
                }
            };
            return Err(Refusal::CutRefused { cut: text.clone(), why });
        }
        Ok(cuts)
    }

    /// The round's cuts once `slip` is accepted.
    fn check_cuts(&self, call: &api::Call, slip: &api::SlipPlaced) -> Result<Vec<Cut>, Refusal> {
        if slip.commitment != self.keys.commitment.0 {
            return Err(Refusal::CommitmentDiffers {
                expected: hex::encode(&slip.commitment),
                actual: self.keys.commitment,
            });
        }
        let held = self.cut_texts();
        let differ = || Refusal::CutsDiffer { expected: slip.cuts.join(", "), actual: held.join(", ") };
        let added = slip.cuts.strip_prefix(held.as_slice()).ok_or_else(differ)?;
        let cuts = self.cuts_with(added)?;
        if self.is_match() {
            return match cuts[held.len()..] {
                [Cut::Seed(_)] => Ok(cuts),
                _ => Err(Refusal::WrongKindOfTable {
                    why: "each seat of a match brings exactly one `seed` cut",
                }),
            };
        }
        if !added.is_empty() && call.operator != *self.plan.owner {
            return Err(Refusal::NotOwner);
        }
        let (kind, fits): (_, fn(&Cut) -> bool) = match self.settings().required_cut() {
            CutKind::Unspecified => return Ok(cuts),
            CutKind::Seed => ("seed", |cut| matches!(cut, Cut::Seed(_))),
            CutKind::Sha256 => ("sha256", |cut| matches!(cut, Cut::Sha256(_))),
            CutKind::Drand => ("drand", |cut| matches!(cut, Cut::Drand(_))),
            _ => ("unknown", |_| false),
        };
        if cuts.iter().any(fits) { Ok(cuts) } else { Err(Refusal::CutRequired { kind }) }
    }

    pub(super) fn cut_texts(&self) -> Vec<String> {
        self.keys.cuts.iter().map(Cut::to_string).collect()
    }

    fn check_bets(&self, call: &api::Call, slip: &api::SlipPlaced) -> Result<Vec<Wager>, Refusal> {
        let player = self.book.find_player(&call.operator, &slip.player);
        let placed = player.map_or(0, |player| self.book.player(player).wagers.len());
        for (of, before, most) in [
            ("a slip", 0, MAX_BETS_IN_SLIP),
            ("one player's round", placed, MAX_BETS_OF_PLAYER),
            ("a round", self.book.wagers.len(), MAX_BETS_IN_ROUND),
        ] {
            if before + slip.bets.len() > most {
                return Err(Refusal::TooManyBets { of, most });
            }
        }
        if slip.bets.is_empty() {
            return Err(Refusal::malformed("bets", "a slip needs at least one bet"));
        }
        if self.book.slip(&call.operator, &call.id).is_some() {
            return Err(Refusal::IdConflict { id: call.id.clone() });
        }

        let limits = self.plan.settings.limits(&slip.currency)?;
        let read = |(at, bet)| self.read_bet(call, at + 1, bet, limits.currency);
        let wagers = slip.bets.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        self.check_seats(call, player, &wagers)?;
        let all: Vec<&Wager> = self.book.held(player).map(|(_, wager)| wager).chain(&wagers).collect();
        if all[0].bet.currency != limits.currency {
            return Err(Refusal::CurrencyDiffers { currency: limits.currency, held: all[0].bet.currency });
        }
        self.check_limits(limits, &wagers, &all)?;
        self.check_admitted(&all)?;
        Ok(wagers)
    }

    fn read_bet(
        &self,
        call: &api::Call,
        place: usize,
        bet: &api::slip_placed::Bet,
        currency: Currency,
    ) -> Result<Wager, Refusal> {
        let game = self.plan.ruleset.game();
        let unknown = |why| Refusal::UnknownSpot { spot: bet.spot.clone(), why };
        let spot = game
            .spot(&Secret { seed: &self.keys.seed, call, place }.reveal(&bet.spot, &bet.secret)?)
            .map_err(unknown)?;
        check_public(&spot, &bet.spot)?;
        let placed =
            Bet { seat: Seat(bet.seat), spot: spot.text, stake: currency.parse_stake(&bet.stake)?, currency };
        let (limited, most_won) = game.exposure(&placed).map_err(unknown)?;
        let wager = Wager::new(format!("{}/{place}", call.id), placed, bet.seat);
        Ok(Wager { disguise: spot.disguise, limited, most_won, ..wager })
    }

    fn check_seats(&self, call: &api::Call, player: Option<usize>, wagers: &[Wager]) -> Result<(), Refusal> {
        let last = match self.plan.ruleset.seating() {
            Seating::Open => 0,
            Seating::Seats(seats) => seats - 1,
            Seating::Match => 1,
        };
        for seat in wagers.iter().map(|wager| wager.bet.seat) {
            if seat.0 > last {
                return Err(Refusal::NoSuchSeat { seat: seat.0, last });
            }
            if self.book.seats().get(&seat).is_some_and(|&sitter| Some(sitter) != player) {
                return Err(Refusal::SeatTaken { seat: seat.0 });
            }
        }
        if !self.is_match() {
            return Ok(());
        }
        let why = match (self.book.wagers.first(), wagers) {
            (None, [_]) if call.operator != *self.plan.owner => return Err(Refusal::NotOwner),
            (None, [first]) if first.bet.seat == Seat(0) => return Ok(()),
            (None, [_]) => "a match's first player sits at seat 0".into(),
            (Some(_), [_]) if player.is_some() => "a match needs two different players".into(),
            (Some(Wager { bet: first, .. }), [Wager { bet: second, .. }]) => {
                if (first.stake, first.currency) == (second.stake, second.currency) {
                    return Ok(());
                }
                format!(
                    "this match is for a stake of {} {}",
                    first.currency.format(first.stake),
                    first.currency
                )
            }
            _ => "each seat of a match has exactly one bet".into(),
        };
        Err(Refusal::BetsNotAllowed { why: Illegal(why) })
    }

    /// `all` is the player's standing bets, and then the `new` ones.
    fn check_limits(&self, limits: &Limits, new: &[Wager], all: &[&Wager]) -> Result<(), Refusal> {
        let text = |amount| limits.currency.format(amount);
        let at_most = |max: Amount, total: Amount, on: &str| match total > max {
            true => Err(Refusal::AboveMaximum { on: on.into(), total: text(total), max: text(max) }),
            false => Ok(()),
        };
        let total = |counts: &dyn Fn(&Wager) -> bool| {
            all.iter().filter(|wager| counts(wager)).map(|wager| wager.bet.stake).sum()
        };
        for wager in new {
            let (stake, spot) = (wager.bet.stake, wager.public_spot());
            let on_spot = || total(&|other| other.bet.spot == wager.bet.spot);
            let min = if wager.limited == Limited::AsSideBet { limits.side_min } else { limits.min };
            if stake < min {
                return Err(Refusal::BelowMinimum { spot: spot.into(), stake: text(stake), min: text(min) });
            }
            match wager.limited {
                Limited::PerBet => at_most(limits.max, stake, spot)?,
                Limited::PerSpot => at_most(limits.max, on_spot(), spot)?,
                Limited::InTotal | Limited::AsSideBet => {}
            }
            if let Some(&max) = limits.spot_max.get(&wager.bet.spot) {
                at_most(max, on_spot(), spot)?;
            }
        }
        at_most(
            limits.max,
            total(&|wager| matches!(wager.limited, Limited::InTotal | Limited::AsSideBet)),
            "this round",
        )?;
        let exposure = self.book.exposure(limits.currency) + new.iter().map(|wager| wager.most_won).sum();
        limits
            .loss_cap
            .filter(|&cap| exposure > cap)
            .map_or(Ok(()), |cap| Err(Refusal::LossCap { cap: text(cap) }))
    }

    /// Checks that the game lets one player hold `wagers`, seat by seat.
    fn check_admitted(&self, wagers: &[&Wager]) -> Result<(), Refusal> {
        for seat in wagers.iter().map(|wager| wager.bet.seat).collect::<BTreeSet<_>>() {
            let bets: Vec<_> = wagers.iter().map(|wager| &wager.bet).filter(|bet| bet.seat == seat).collect();
            self.plan.ruleset.game().admit(&bets).map_err(|why| Refusal::BetsNotAllowed { why })?;
        }
        Ok(())
    }

    /// Shows the bets from place `first` on their `sale` draws.
    fn sell(&mut self, call: &api::Call, first: usize) {
        for place in first..self.book.wagers.len() {
            let wager = &mut self.book.wagers[place];
            let mut dealer = Dealer::fair(self.keys.clone(), vec![BetTag::new(&call.operator, &wager.id)]);
            let shown = self
                .plan
                .ruleset
                .game()
                .sale(&wager.bet, BetNo(0), &mut dealer)
                .expect("the spot has been read");
            if let Some(shown) = shown {
                let shown = Box::new(shown);
                wager.sale = Some(shown.clone());
                let bet = wager.id.clone();
                self.emit(Kind::BetSold(api::BetSold { bet, shown: Some(shown) }));
            }
        }
    }
}
