//! Seats that players keep between rounds.
//!
//! A round's first event goes into every player's proof, so it names nobody. The seats that are kept from the round before
//! follow it, each as an input of its own.

use std::collections::BTreeSet;

use super::{
    admission::check_seat,
    allowance::{Allowance, Charge},
    fact::Fact,
    hold::Hold,
    plan::Plan,
    refusal::Refusal,
    settings::check_admits,
    shared::Shared,
    time::Time,
    viewer::Viewer,
};
use crate::games::{Seat, Seating};

/// The seats that `who` keeps.
pub(super) fn kept_by<'a>(round: &'a Shared, who: Viewer<'a>) -> impl Iterator<Item = Seat> + 'a {
    round.holds.values().filter(move |hold| hold.is_of(who)).map(|hold| hold.seat)
}

/// Checks that nobody but `who` keeps `seat` or has a bet on it.
pub(super) fn check_free(round: &Shared, who: Viewer<'_>, seat: Seat) -> Result<(), Refusal> {
    let is_other = |&sitter: &usize| Some(sitter) != round.book.find_player(who.operator, who.player);
    match round.book.seats().get(&seat).is_some_and(is_other)
        || round.holds.get(&seat).is_some_and(|hold| !hold.is_of(who))
    {
        true => Err(Refusal::SeatTaken { seat: seat.0 }),
        false => Ok(()),
    }
}

/// Checks that `who` may have `seats` beside those that it keeps. A player who keeps more than a newer limit allows may go on
/// betting on them.
pub(super) fn check_count(
    round: &Shared,
    who: Viewer<'_>,
    seats: impl Iterator<Item = Seat>,
) -> Result<(), Refusal> {
    let most = round.settings().stored().seats_per_player;
    if most == 0 {
        return Ok(());
    }
    let mut all = BTreeSet::from_iter(kept_by(round, who));
    let kept = all.len();
    all.extend(seats);
    if all.len() > kept.max(most as usize) { Err(Refusal::TooManySeats { most }) } else { Ok(()) }
}

fn check_keeps_seats(plan: &Plan, seat: Seat) -> Result<(), Refusal> {
    match plan.ruleset.seating() {
        Seating::Seats(_) => check_seat(&plan.ruleset, seat),
        _ => Err(Refusal::WrongKindOfTable { why: "this game has no seats to keep" }),
    }
}

pub(super) fn take(
    round: &mut Shared,
    who: Viewer<'_>,
    seat: Seat,
    allowance: &mut Allowance,
) -> Result<(), Refusal> {
    check_keeps_seats(&round.plan, seat)?;
    check_free(round, who, seat)?;
    let player = round.book.find_player(who.operator, who.player);
    let bet_on = player.into_iter().flat_map(|player| &round.book.player(player).seats);
    check_count(round, who, bet_on.copied().chain([seat]))?;
    allowance.spend(round.plan.version, Charge::Seating(seat))?;
    // Asking again wins no time.
    let idle_since = round.holds.get(&seat).map_or(round.now, |hold| hold.idle_since);
    enter(round, Hold { seat, operator: who.operator.into(), player: who.player.into(), idle_since });
    Ok(())
}

pub(super) fn leave(round: &mut Shared, who: Viewer<'_>, seat: Seat) -> Result<(), Refusal> {
    check_keeps_seats(&round.plan, seat)?;
    if !round.holds.get(&seat).is_some_and(|hold| hold.is_of(who)) {
        return Err(Refusal::SeatNotKept { player: who.player.into(), seat: seat.0 });
    }
    free(round, seat);
    Ok(())
}

pub(super) fn free(round: &mut Shared, seat: Seat) {
    if let Some(hold) = round.holds.remove(&seat) {
        if !round.book.seats().contains_key(&seat) {
            round.clocks.set_presence(seat, true, round.now);
        }
        round.emit(Fact::SeatLeft(hold));
    }
}

/// The seat that is lost first, and when.
pub(super) fn next_free(round: &Shared) -> Option<(Time, Seat)> {
    round.holds.values().filter_map(|hold| Some((round.free_at(hold)?, hold.seat))).min()
}

/// The seats that are kept as a round ends.
pub(super) fn left_by(round: &Shared) -> impl Iterator<Item = Hold> {
    round.holds.values().map(|hold| Hold {
        idle_since: if round.free_at(hold).is_some() { hold.idle_since } else { round.now },
        ..hold.clone()
    })
}

/// Gives a new round a seat that was kept in the one before, if its game still has that seat and it still admits that operator.
pub(super) fn keep(round: &mut Shared, hold: Hold) -> Result<(), Refusal> {
    check_keeps_seats(&round.plan, hold.seat)?;
    check_admits(round.table.as_str(), &round.plan.owner, round.settings().guests(), &hold.operator)?;
    check_free(round, hold.holder(), hold.seat)?;
    enter(round, hold);
    Ok(())
}

fn enter(round: &mut Shared, hold: Hold) {
    round.holds.insert(hold.seat, hold.clone());
    round.emit(Fact::SeatTaken(hold));
}
