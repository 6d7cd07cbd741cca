//! Plays a recorded round again: as it went, or as it would have gone with best play.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use cutcard::{
    api::Outcome,
    cards::Shoe,
    fair::Key,
    games::{Bet, BetNo, Felt, Game, Play, Seat, Seating, blackjack::EMPTY_SEAT},
};

use super::{
    dealer::{Dealer, Drawn},
    recorded::{Decision, Placed, Recorded},
    tally::Ending,
};
use crate::exact::{Analyser, Reading, Stake};

/// What a round's seed, reports and decisions give.
pub(crate) struct Dealt {
    pub(crate) draws: Vec<Drawn>,
    /// What a spectator sees.
    pub(crate) outcome: Outcome,
}

/// Plays `round` with the decisions that were made in it.
pub(crate) fn as_recorded<G: Game>(game: &G, round: &Recorded) -> anyhow::Result<Dealt> {
    let bets = round.standing().map(|placed| typed(game, placed)).collect::<anyhow::Result<_>>()?;
    let mut dealer = Dealer::new(round, round.standing().map(|placed| placed.tag).collect());
    let mut play = Play::start(game, lay(game, round, bets)?, &mut dealer);
    for Decision { seat, action } in &round.decisions {
        match action {
            Some(action) => drop(play.act(game, *seat, game.action(action)?, &mut dealer)?),
            None => drop(play.time_out(game, *seat, &mut dealer)?),
        }
    }
    ensure!(dealer.fits_reports(), "its game asks for other draws than were reported");
    Ok(Dealt { outcome: play.view(game, None), draws: dealer.drawn })
}

/// How `placed` would have ended on the draws of `round`, had it stood and had every seat played best. That is
/// the player whom the exact figures assume, so a fair round gives each ending at its exact chance.
pub(crate) fn with_best_play<A: Analyser>(
    analyser: &A,
    round: &Recorded,
    placed: &Placed,
    stake: Stake,
) -> anyhow::Result<Ending> {
    let game = analyser.game();
    let own = typed(game, placed)?;
    let (bets, number) = match game.seating() {
        Seating::Match => anyhow::bail!("skill decides a match"),
        // Nobody else affects the bet, so it plays alone, beside any main bet that it needs.
        Seating::Open => (analyser.slips(&[own.spot], stake).into_iter())
            .find_map(|slip| match slip.readings[..] {
                [(_, Reading::Placed(number))] => Some((slip.bets, number)),
                _ => None,
            })
            .context("it has no result of its own")?,
        // Every seat takes cards. At the bet's own seat stand the bets that it came with.
        Seating::Seats(_) => {
            let is_beside = |other: &&Placed| match other.bet.seat == own.seat {
                true => other.slip == placed.slip || !(other.is_cancelled || placed.is_cancelled),
                false => !other.is_cancelled,
            };
            let felt = Vec::from_iter(round.bets.iter().filter(is_beside));
            let number =
                felt.iter().position(|other| other.tag == placed.tag).context("it is not of the round")?;
            (felt.into_iter().map(|other| typed(game, other)).collect::<anyhow::Result<_>>()?, BetNo(number))
        }
    };
    let mut dealer = Dealer::new(round, vec![placed.tag; bets.len()]);
    let mut play = Play::start(game, lay(game, round, bets)?, &mut dealer);
    let mut coin = Key::from(placed.tag.0.0).stream();
    while let Some(seat) = { play.turn().waiting().next() } {
        let action = analyser.decide(&play, seat, &mut coin);
        play.act(game, seat, action, &mut dealer)?;
    }
    let felt = play.felt();
    let payout = felt.payout(number).context("it was not settled")?;
    ensure!(payout.line != EMPTY_SEAT, "it backed no hand");
    Ok(Ending { opening: felt.bet(number).stake, staked: felt.staked(number), payout })
}

fn typed<G: Game>(game: &G, placed: &Placed) -> anyhow::Result<Bet<G::Spot>> {
    Ok(placed.bet.on(game.spot(&placed.bet.spot)?))
}

/// A game assumes that its bets and its shoe were admitted, and these come from a file.
fn lay<G: Game>(game: &G, round: &Recorded, bets: Vec<Bet<G::Spot>>) -> anyhow::Result<Felt<G::Spot>> {
    let shoe = match (game.shoe(), round.shoe) {
        (None, None) => Shoe::full(1),
        // A studio may deal on from a shoe that has run low.
        (Some(rule), shoe) if round.reported.is_some() => shoe.unwrap_or(rule.full()),
        (Some(rule), Some(shoe)) if !rule.refills(&shoe) => shoe,
        _ => anyhow::bail!("its shoe is not one of its ruleset's"),
    };
    let mut by_seat: BTreeMap<Seat, Vec<Bet<G::Spot>>> = BTreeMap::new();
    bets.iter().for_each(|bet| by_seat.entry(bet.seat).or_default().push(*bet));
    let is_seated = match game.seating() {
        Seating::Open => true,
        Seating::Seats(seats) => by_seat.keys().all(|seat| seat.0 < seats),
        Seating::Match => bets.len() == 2 && by_seat.keys().eq(&[Seat(0), Seat(1)]),
    };
    ensure!(
        is_seated && bets.iter().all(|bet| game.takes(bet.currency)),
        "its table could not take its bets"
    );
    by_seat.values().try_for_each(|bets| game.admit(bets))?;
    let mut felt = Felt::new(shoe);
    bets.into_iter().for_each(|bet| felt.place(bet));
    Ok(felt)
}
