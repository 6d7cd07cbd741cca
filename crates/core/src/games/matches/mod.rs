//! Two seats, two equal stakes and one winner: what Bura, backgammon and dominoes share.
//!
//! A game of this kind supplies its moves and keeps score. Resigning, forfeits and all the money are
//! here, so the pot is paid in one place, once, and nothing that a game does can change its size.

mod contest;
mod doubling;
mod rake;
mod score;
mod spot;
#[cfg(test)]
pub(super) mod testing;
#[cfg(test)]
mod tests;

use std::fmt;

pub(super) use contest::{Contest, Terms};
pub(super) use doubling::{Bid, Doubling, Ladder};
pub use rake::{Rake, Tier};
pub(super) use score::{Score, Side};
use serde::Deserialize;
pub(super) use spot::{Colour, Naming, Spot};

use super::{Bet, Chance, Felt, Game, Illegal, Line, Offer, Payout, Price, Rules, Seat, Seating};
use crate::{
    api,
    money::{Amount, Currency},
};

const LARGEST_TARGET: u32 = 1000;

/// The ruleset of a match of the game `C`.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Match<C>(pub(super) C);

/// A match from its first draw to its end.
#[derive(Clone)]
pub struct Round<S, M> {
    pub(super) state: S,
    pub(super) score: Score,
    last_action: Option<(Side, Action<M>)>,
    ending: Option<Ending>,
}

/// A decision in a match whose game has moves `M`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action<M> {
    /// A move of the game.
    Move(M),
    /// Gives up the whole match.
    Resign,
    /// Loses the whole match on time. Only a timeout takes it.
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Won { winner: Side, by: Victory },
    Unmatched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Victory {
    Play,
    Resignation,
    Forfeit,
}

impl Rules {
    /// What the house keeps of the pot, if these are the rules of a match.
    pub fn rake(&self) -> Option<&Rake> {
        match self {
            Self::Bura(game) => Some(game.0.terms().rake),
            Self::Backgammon(game) => Some(game.0.terms().rake),
            Self::Dominoes(game) => Some(game.0.terms().rake),
            _ => None,
        }
    }
}

/// The stake of either seat, if the felt holds just what a match needs: the same stake at seats 0 and 1.
fn matched_stake(felt: &Felt<Spot>) -> Option<(Amount, Currency)> {
    let [one, other] = felt.bets() else { return None };
    let opposed = Side::of(one.seat)?.other() == Side::of(other.seat)?;
    (opposed && (one.stake, one.currency) == (other.stake, other.currency))
        .then_some((one.stake, one.currency))
}

impl<C: Contest> Match<C> {
    fn pay(&self, felt: &mut Felt<Spot>, winner: Side, by: Victory) {
        felt.settle_rest(|bet| match by {
            _ if bet.seat == winner.seat() => {
                Line::WIN.returning(bet.stake * 2 - self.0.terms().rake.on(bet.stake, bet.currency))
            }
            Victory::Play => Payout::LOST,
            Victory::Resignation | Victory::Forfeit => Line::named(by.name()).returning(Amount::ZERO),
        });
    }

    fn standing(&self, round: &Round<C::State, C::Move>, felt: &Felt<Spot>) -> api::MatchStanding {
        let (winner, ending) = match round.ending {
            None => (None, ""),
            Some(Ending::Won { winner, by }) => (Some(winner.number()), by.name()),
            Some(Ending::Unmatched) => (None, "unmatched"),
        };
        let [pot, rake, currency] = matched_stake(felt).map_or_else(Default::default, |(stake, currency)| {
            let rake = self.0.terms().rake.on(stake, currency);
            [currency.format(stake * 2), currency.format(rake), currency.to_string()]
        });
        api::MatchStanding {
            target: round.score.target(),
            scores: Side::BOTH.map(|side| round.score.of(side)).into(),
            hand: round.score.hand(),
            to_act: round.ending.is_none().then(|| self.0.to_act(&round.state).number()),
            last_action: round.last_action.as_ref().map(|(side, action)| api::MatchAction {
                seat: side.number(),
                action: self.disguise_action(action).unwrap_or_else(|| action.to_string()),
            }),
            pot,
            rake,
            currency,
            winner,
            ending: ending.into(),
        }
    }
}

impl<C: Contest> Game for Match<C> {
    const NAME: &'static str = C::NAME;
    const ENGINE: u32 = C::ENGINE;
    const RULESETS: &'static [&'static str] = C::RULESETS;

    type Spot = Spot;
    type Action = Action<C::Move>;
    type Round = Round<C::State, C::Move>;

    fn validate(&self) -> Result<(), Illegal> {
        let Terms { targets, target, .. } = self.0.terms();
        Illegal::unless(
            targets.iter().all(|target| (1..=LARGEST_TARGET).contains(target)),
            format_args!("each of `targets` must be from 1 to {LARGEST_TARGET}"),
        )?;
        Illegal::unless(
            targets.contains(&target),
            format_args!("option target is {target}, but must be one of {targets:?}"),
        )?;
        self.0.validate()
    }

    fn seating(&self) -> Seating {
        Seating::Match
    }

    fn takes(&self, currency: Currency) -> bool {
        self.0.terms().rake.takes(currency)
    }

    fn spots(&self) -> Vec<Spot> {
        self.0.naming().spots()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        self.0.naming().read(text)
    }

    /// A bet can win the other stake, although that comes from the other seat and not from the house.
    fn most_won(&self, _: Spot, stake: Amount, _: Currency) -> Amount {
        stake
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        Illegal::unless(bets.len() <= 1, "a seat in a match has one bet")?;
        bets.iter().try_for_each(|bet| {
            let side = Side::of(bet.seat).ok_or_else(|| Illegal("a match has seats 0 and 1".into()))?;
            self.0.naming().admit(side, bet.spot)
        })
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Self::Round {
        let named = Side::BOTH.map(|side| felt.bets().iter().find(|bet| bet.seat == side.seat())?.spot.0);
        let ending = matched_stake(felt).is_none().then_some(Ending::Unmatched);
        if ending.is_some() {
            felt.settle_rest(|bet| Line::PUSH.returning(bet.stake));
        }
        let score = Score::new(self.0.terms().target);
        Round { state: self.0.begin(named, chance), score, last_action: None, ending }
    }

    fn waiting(&self, round: &Self::Round, seats: &mut Vec<Seat>) {
        seats.extend(round.ending.is_none().then(|| self.0.to_act(&round.state).seat()));
    }

    fn action(&self, text: &str) -> Result<Self::Action, Illegal> {
        match text {
            "resign" => Ok(Action::Resign),
            "forfeit" => Ok(Action::Forfeit),
            _ => self.0.read(text).map(Action::Move),
        }
    }

    fn legal(&self, round: &Self::Round, _: &Felt<Spot>, _: Seat) -> Vec<Offer<Self>> {
        self.0.moves(&round.state).into_iter().map(|legal| (Action::Move(legal), Price::Free)).collect()
    }

    fn at_any_time(&self) -> Option<Self::Action> {
        Some(Action::Resign)
    }

    fn check(
        &self,
        round: &Self::Round,
        _: &Felt<Spot>,
        _: Seat,
        action: &Self::Action,
    ) -> Result<Price<Spot>, Illegal> {
        match action {
            Action::Move(chosen) => self.0.check(&round.state, chosen).map(|()| Price::Free),
            Action::Resign => Ok(Price::Free),
            Action::Forfeit => Err(Illegal("only the clock forfeits: to give up the match, resign".into())),
        }
    }

    fn on_timeout(&self, _: &Self::Round, _: &Felt<Spot>, _: Seat, _: &mut impl Chance) -> Self::Action {
        Action::Forfeit
    }

    fn act(
        &self,
        round: &mut Self::Round,
        felt: &mut Felt<Spot>,
        seat: Seat,
        action: Self::Action,
        chance: &mut impl Chance,
    ) {
        let side = Side::of(seat).expect("only a seat with a bet acts");
        let won = match &action {
            Action::Move(chosen) => {
                let winner = self.0.play(&mut round.state, &mut round.score, chosen, chance);
                winner.map(|winner| (winner, Victory::Play))
            }
            Action::Resign => Some((side.other(), Victory::Resignation)),
            Action::Forfeit => Some((side.other(), Victory::Forfeit)),
        };
        round.last_action = Some((side, action));
        if let Some((winner, by)) = won {
            round.ending = Some(Ending::Won { winner, by });
            self.pay(felt, winner, by);
        }
    }

    fn disguise_spot(&self, _: Spot) -> Option<String> {
        (self.0.naming() == Naming::Both).then(|| "match:?".into())
    }

    fn disguise_action(&self, action: &Self::Action) -> Option<String> {
        match action {
            Action::Move(chosen) => self.0.disguise(chosen),
            Action::Resign | Action::Forfeit => None,
        }
    }

    fn view(&self, round: &Self::Round, felt: &Felt<Spot>, viewer: Option<Seat>) -> api::outcome::Game {
        self.0.view(&round.state, self.standing(round, felt), viewer.and_then(Side::of))
    }
}

impl Victory {
    fn name(self) -> &'static str {
        match self {
            Self::Play => "played",
            Self::Resignation => "resigned",
            Self::Forfeit => "forfeit",
        }
    }
}

impl<M: fmt::Display> fmt::Display for Action<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(chosen) => chosen.fmt(f),
            Self::Resign => f.write_str("resign"),
            Self::Forfeit => f.write_str("forfeit"),
        }
    }
}
