//! A slip at any kind of table: reading it, holding it to the limits, entering it and taking it back.

use std::{ops::Range, sync::Arc};

use super::{
    MAX_BETS_IN_ROUND, MAX_BETS_IN_SLIP, MAX_BETS_OF_PLAYER,
    admission::{admit, check_seat},
    book::{Fate, Wager},
    exposure::Exposure,
    fact::Fact,
    input::{Caller, Slip},
    refunds::{Asker, Shown, may_refund},
    refusal::Refusal,
    seats,
    settings::Limits,
    shared::Shared,
    time::Time,
    viewer::Viewer,
};
use crate::{
    fair::{Cut, MAX_CUTS},
    games::{Bet, BetNo, Dealer, Limited, Seat},
    money::Amount,
};

/// How far ahead a beacon round may lie.
const BEACON_HORIZON_MILLIS: u32 = 600_000;

/// A slip whose spots and stakes have been read, and which is not yet in the book.
pub(super) struct ReadSlip<'a> {
    pub(super) caller: Caller<'a>,
    pub(super) slip: &'a Slip,
    /// Its player, if that one is in the book.
    pub(super) player: Option<usize>,
    pub(super) wagers: Vec<Wager>,
    /// The places of the bets that it takes the place of.
    replaced: Vec<usize>,
}

/// A slip in the book that has not been cancelled.
pub(super) struct StandingSlip<'a> {
    operator: &'a str,
    id: &'a str,
    places: Range<usize>,
}

/// The round's cuts with `added` at the end.
pub(super) fn cuts_with(round: &Shared, added: &[Cut]) -> Result<Vec<Cut>, Refusal> {
    let mut cuts = round.keys.cuts.clone();
    for cut in added {
        let why = match (cut, cut.public_at().map(Time)) {
            _ if cuts.len() == MAX_CUTS => "a round takes at most 8 cuts",
            (Cut::Sha256(_), _) if round.plan.ruleset.game().sells() => {
                "a game that sells tickets takes no sha256 cut"
            }
            (Cut::Sha256(_), _) if round.settings().is_studio() => "a studio table takes no sha256 cut",
            (_, Some(public_at)) if public_at <= round.now => "that beacon round is already public",
            (_, Some(public_at)) if public_at > round.now + BEACON_HORIZON_MILLIS => {
                "that beacon round is more than ten minutes away"
            }
            _ => {
                cuts.push(cut.clone());
                continue;
            }
        };
        return Err(Refusal::CutRefused { cut: cut.to_string(), why });
    }
    Ok(cuts)
}

fn listed<'a>(cuts: impl Iterator<Item = &'a Cut>) -> String {
    cuts.map(Cut::to_string).collect::<Vec<_>>().join(", ")
}

impl<'a> ReadSlip<'a> {
    pub(super) fn new(round: &Shared, caller: Caller<'a>, slip: &'a Slip) -> Result<Self, Refusal> {
        let owner = &*round.plan.owner;
        let names_owner = |owners: &[String]| owners.iter().any(|accepted| accepted == owner);
        if caller.operator != owner && !slip.accepted_owners.as_deref().is_none_or(names_owner) {
            return Err(Refusal::OwnerNotAccepted { owner: owner.into() });
        }
        if caller.operator != owner && round.settings().is_studio() && !slip.reads_adjustments {
            return Err(Refusal::AdjustmentsUnread);
        }
        let cuts = || round.keys.cuts.iter().chain(&slip.cuts);
        if let Some((_, expected)) = slip.expected.as_ref().filter(|(_, expected)| !cuts().eq(expected)) {
            return Err(Refusal::CutsDiffer { expected: listed(expected.iter()), actual: listed(cuts()) });
        }
        let (game, mut wagers) = (round.plan.ruleset.game(), Vec::with_capacity(slip.bets.len()));
        let note: Option<Arc<str>> = (!slip.note.is_empty()).then(|| slip.note.as_str().into());
        for (place, bet) in (1..).zip(&slip.bets) {
            let unknown = |why| Refusal::UnknownSpot { spot: bet.spot.clone(), why };
            let spot = game.spot(&bet.spot).map_err(unknown)?;
            let limits = round.settings().limits(&slip.currency)?;
            let (stake, currency) = (limits.currency.parse_stake(&bet.stake)?, limits.currency);
            let placed = Bet { seat: Seat(bet.seat), spot: spot.text, stake, currency };
            let (limited, most_won) = game.exposure(&placed).map_err(unknown)?;
            wagers.push(Wager {
                slip: Some(round.sequence + 1),
                disguise: spot.disguise,
                backs: game.backs(&placed.spot),
                chips: game.chips(&placed),
                limited,
                most_won,
                funding: slip.funding,
                note: note.clone(),
                replaces: slip.replaces,
                ..Wager::new(caller, place, placed, bet.seat)
            });
        }
        let player = round.book.find_player(caller.operator, &slip.player);
        let replaced = round.book.held(player.filter(|_| slip.replaces)).map(|(place, _)| place).collect();
        Ok(Self { caller, slip, player, wagers, replaced })
    }

    fn who(&self) -> Viewer<'a> {
        Viewer { operator: self.caller.operator, player: &self.slip.player }
    }

    /// Its player's bets that would stand with it, and then its own.
    fn with_standing<'b>(&'b self, round: &'b Shared) -> impl Iterator<Item = &'b Wager> {
        round
            .book
            .held(self.player.filter(|_| !self.slip.replaces))
            .map(|(_, wager)| wager)
            .chain(&self.wagers)
    }

    pub(super) fn check_commitment(&self, round: &Shared) -> Result<(), Refusal> {
        let actual = round.keys.commitment;
        match self.slip.expected {
            Some((expected, _)) if expected != actual => Err(Refusal::CommitmentDiffers { expected, actual }),
            _ => Ok(()),
        }
    }

    /// Checks the number of its bets, and their seats.
    pub(super) fn check_room(&self, round: &Shared) -> Result<(), Refusal> {
        let placed = self.player.map_or(0, |player| round.book.player(player).wagers.len());
        for (of, before, most) in [
            ("a slip", 0, MAX_BETS_IN_SLIP),
            ("one player's round", placed, MAX_BETS_OF_PLAYER),
            ("a round", round.book.wagers.len(), MAX_BETS_IN_ROUND),
        ] {
            if before + self.wagers.len() > most {
                return Err(Refusal::TooManyBets { of, most });
            }
        }
        if self.wagers.is_empty() {
            return Err(Refusal::malformed("bets", "a slip needs at least one bet"));
        }
        if round.book.slip(self.caller.operator, self.caller.id).is_some() {
            return Err(Refusal::IdConflict { id: self.caller.id.into() });
        }
        for &Wager { bet: Bet { seat, .. }, backs, .. } in &self.wagers {
            check_seat(&round.plan.ruleset, seat)?;
            if !backs {
                seats::check_free(round, self.who(), seat)?;
            }
        }
        let taken = self.with_standing(round).filter(|wager| !wager.backs).map(|wager| wager.bet.seat);
        seats::check_count(round, self.who(), taken)
    }

    /// Checks that its player may hold its bets beside those that stand, and returns what they change in the round's exposure.
    pub(super) fn check_stakes(&self, round: &Shared) -> Result<Exposure, Refusal> {
        check_refundable(round, self.replaced.iter().copied())?;
        let limits = round.settings().limits(&self.slip.currency)?;
        let all: Vec<&Wager> = self.with_standing(round).collect();
        if all[0].bet.currency != limits.currency {
            return Err(Refusal::CurrencyDiffers { currency: limits.currency, held: all[0].bet.currency });
        }
        check_limits(limits, &self.wagers, &all)?;
        let exposure = round.exposure_with(self.caller.operator, &self.wagers, &self.replaced)?;
        admit(&round.plan.ruleset, &all.iter().map(|wager| &wager.bet).collect::<Vec<_>>())?;
        Ok(exposure)
    }

    /// Accepts it under the round's new `cuts` and `exposure`, shows its bets their `sale` draws, and refunds any that they replace.
    pub(super) fn enter(self, round: &mut Shared, cuts: Vec<Cut>, exposure: Exposure) {
        let Caller { operator, id, .. } = self.caller;
        round.keys.cuts = cuts;
        round.exposure.extend(exposure);
        let player = round.book.enrol(operator, &self.slip.player, operator != &*round.plan.owner);
        let bets = round.add_slip(player, id, self.wagers);
        // The latest goes first, so that no side bet is ever left without its main bet.
        let wagers = &round.book.wagers;
        let replaced =
            Vec::from_iter(self.replaced.chunk_by(|&a, &b| wagers[a].slip == wagers[b].slip).rev());
        round.emit(Fact::SlipPlaced {
            player,
            bets: bets.clone(),
            openings: self.slip.draw.clone().unwrap_or_default(),
            reads_adjustments: self.slip.reads_adjustments,
            replaces: replaced.iter().map(|slip| wagers[slip[0]].call().into()).collect(),
        });
        sell(round, bets);
        replaced.into_iter().flatten().for_each(|&place| round.settle(place, Fate::Cancelled));
        if round.has_seats() {
            round.book.reseat(player);
            round.note_present(player);
        }
    }
}

fn sell(round: &mut Shared, bets: Range<usize>) {
    if !round.plan.ruleset.game().sells() {
        return;
    }
    for place in bets {
        let wager = &round.book.wagers[place];
        let mut dealer = Dealer::fair(round.keys.clone(), vec![round.book.tags[place]]);
        let shown = round.plan.ruleset.game().sale(&wager.bet, BetNo(0), &mut dealer);
        if let Some(shown) = shown.expect("the spot has been read") {
            round.book.sell(place, shown);
            round.emit(Fact::BetSold(place));
        }
    }
}

/// Checks that their player may take back the bets at `places`.
fn check_refundable(round: &Shared, places: impl Iterator<Item = usize>) -> Result<(), Refusal> {
    for wager in places.map(|place| &round.book.wagers[place]) {
        let shown = if wager.sale.is_some() { Shown::Sale } else { Shown::Nothing };
        if !may_refund(round.plan.version, shown, Asker::Player) {
            return Err(Refusal::AlreadySold { bet: wager.id.clone() });
        }
    }
    Ok(())
}

/// `all` is the player's standing bets, and then the `new` ones.
fn check_limits(limits: &Limits, new: &[Wager], all: &[&Wager]) -> Result<(), Refusal> {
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
        let on = |spot: &str| all.iter().map(|other| other.on(spot)).sum();
        let min = if wager.limited == Limited::AsSideBet { limits.side_min } else { limits.min };
        let least = wager.chips.first().map_or(stake, |&(.., chip)| chip);
        if least < min {
            let spot = if wager.chips.is_empty() { spot.into() } else { format!("each chip of {spot}") };
            return Err(Refusal::BelowMinimum { spot, stake: text(least), min: text(min) });
        }
        match wager.limited {
            Limited::PerBet => at_most(limits.max, stake, spot)?,
            Limited::PerSpot => at_most(limits.max, on(&wager.bet.spot), spot)?,
            Limited::InTotal | Limited::AsSideBet => {}
        }
        let under = wager.chips.iter().map(|(under, ..)| (under, under.as_str()));
        for (spot, shown) in under.chain([(&wager.bet.spot, spot)]) {
            limits.spot_max(spot).map_or(Ok(()), |max| at_most(max, on(spot), shown))?;
        }
    }
    at_most(
        limits.max,
        total(&|wager| matches!(wager.limited, Limited::InTotal | Limited::AsSideBet)),
        "this round",
    )
}

impl<'a> StandingSlip<'a> {
    pub(super) fn find(round: &Shared, operator: &'a str, id: &'a str) -> Result<Self, Refusal> {
        let places = round.book.slip(operator, id).filter(|places| !places.is_empty());
        let places = places.ok_or_else(|| Refusal::UnknownSlip { slip: id.into() })?;
        if round.book.wagers[places.start].is_cancelled() {
            return Err(Refusal::AlreadyCancelled { slip: id.into() });
        }
        Ok(Self { operator, id, places })
    }

    /// Refunds it, while betting is open.
    pub(super) fn cancel(self, round: &mut Shared) -> Result<(), Refusal> {
        check_refundable(round, self.places.clone())?;
        let player = round.book.wagers[self.places.start].player;
        let kept = round.book.held(Some(player)).filter(|(place, _)| !self.places.contains(place));
        admit(&round.plan.ruleset, &kept.map(|(_, wager)| &wager.bet).collect::<Vec<_>>())?;
        let exposure = round.exposure_with(self.operator, &[], &Vec::from_iter(self.places.clone()))?;

        round.exposure.extend(exposure);
        round.emit(Fact::SlipCancelled(self.id.into()));
        self.places.for_each(|place| round.settle(place, Fate::Cancelled));
        if round.has_seats() {
            round.book.reseat(player);
        }
        Ok(())
    }
}
