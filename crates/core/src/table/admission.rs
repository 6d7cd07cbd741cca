//! Which bets a game may be handed, whatever a table's limits are. A game assumes that its bets have passed these
//! checks, so a table and the replay of a stranger's proof both come through here.

use std::collections::BTreeSet;

use super::refusal::Refusal;
use crate::games::{Bet, Illegal, Ruleset, Seat, Seating};

pub(super) fn not_allowed(why: impl ToString) -> Refusal {
    Refusal::BetsNotAllowed { why: Illegal(why.to_string()) }
}

pub(super) fn check_seat(ruleset: &Ruleset, seat: Seat) -> Result<(), Refusal> {
    let last = match ruleset.seating() {
        Seating::Open => 0,
        Seating::Seats(seats) => seats - 1,
        Seating::Match => 1,
    };
    if seat.0 > last { Err(Refusal::NoSuchSeat { seat: seat.0, last }) } else { Ok(()) }
}

/// Checks that each seat may hold its part of `bets`, which come in the order placed.
pub(crate) fn admit(ruleset: &Ruleset, bets: &[&Bet<String>]) -> Result<(), Refusal> {
    for seat in bets.iter().map(|bet| bet.seat).collect::<BTreeSet<_>>() {
        check_seat(ruleset, seat)?;
        // Those who back a seat are other players, each in a currency of their own.
        let (backers, held): (Vec<_>, Vec<_>) =
            bets.iter().copied().filter(|bet| bet.seat == seat).partition(|bet| ruleset.backs(&bet.spot));
        backers.chunks(1).chain([&held[..]]).try_for_each(|held| admit_one_player(ruleset, held))?;
    }
    Ok(())
}

fn admit_one_player(ruleset: &Ruleset, held: &[&Bet<String>]) -> Result<(), Refusal> {
    let Some(currency) = held.first().map(|bet| bet.currency) else { return Ok(()) };
    if let Some(other) = held.iter().find(|bet| bet.currency != currency) {
        return Err(Refusal::CurrencyDiffers { currency: other.currency, held: currency });
    }
    if !ruleset.game().takes(currency) {
        return Err(not_allowed(format_args!("the ruleset does not take {currency}")));
    }
    ruleset.game().admit(held).map_err(not_allowed)
}

/// Checks that `bets` are all of a match's.
pub(crate) fn check_match(bets: &[&Bet<String>]) -> Result<(), Refusal> {
    match bets {
        [first, second] if first.seat != second.seat => {
            let (stake, currency) = (first.stake, first.currency);
            if (second.stake, second.currency) == (stake, currency) {
                return Ok(());
            }
            Err(not_allowed(format_args!(
                "this match is for a stake of {} {currency}",
                currency.format(stake)
            )))
        }
        _ => Err(not_allowed("each seat of a match has exactly one bet")),
    }
}
