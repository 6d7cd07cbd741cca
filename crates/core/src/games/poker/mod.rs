//! Poker against the dealer: Casino Stud, Casino Hold'em and 3 Card Brag.
//!
//! All three deal one hand from a fresh deck to any number of players, each of whom raises or folds
//! alone. That round is written here once; a [`Variant`] says how many cards it has and what they pay.
//! Every card is drawn at the start, so no decision moves a card, and nothing is turned over or settled
//! until the last seat has decided.

mod brag;
mod holdem;
mod pays;
mod stud;
#[cfg(test)]
mod tests;
mod variant;
mod view;

use std::fmt;

pub use brag::{Brag, BragSide};
pub use holdem::{Bonus, Holdem};
use serde::Deserialize;
pub use stud::{FivePlusOne, Stud};
pub use variant::{Class, Deal, Layout, Showdown, Variant};

use super::{
    Bet, BetNo, Chance, Felt, Game, Illegal, Limited, Line, Offer, Payout, Physical, Price, Seat, chance::Nth,
};
use crate::{
    api,
    cards::{Card, HandClass, HandRank},
    money::{Amount, Currency},
};

/// What a folded ante comes to.
pub const FOLDED: Payout = Line::named("fold").returning(Amount::ZERO);

/// A ruleset of the poker game `V`.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Poker<V>(V);

/// A poker bet. The raise is part of the ante.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot<S> {
    /// The bet against the dealer.
    Ante,
    /// A side bet of the game.
    Side(S),
}

/// A seat's one decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Raise, in Stud or Hold'em.
    Call,
    /// Raise, in Brag.
    Play,
    /// Give up the ante.
    Fold,
}

/// A round: its cards, and what each seat has made of them.
#[derive(Clone, Debug)]
pub struct Round {
    deal: Deal,
    /// In rising order of seat.
    players: Vec<Player>,
    undecided: usize,
}

#[derive(Clone, Copy, Debug)]
struct Player {
    seat: Seat,
    ante: BetNo,
    decision: Option<Action>,
}

impl Round {
    /// Every card, those face down too.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    fn place_of(&self, seat: Seat) -> Option<usize> {
        self.players.binary_search_by_key(&seat, |player| player.seat).ok()
    }

    fn decision(&self, seat: Seat) -> Option<Action> {
        self.players[self.place_of(seat)?].decision
    }
}

impl<V: Variant> Poker<V> {
    /// The numbers and the pay functions of this ruleset.
    pub fn variant(&self) -> &V {
        &self.0
    }

    /// Deals the card at `place` in the order of a [`Deal`].
    #[inline]
    fn deal(place: usize, felt: &mut Felt<Spot<V::Side>>, chance: &mut impl Chance) -> Card {
        let Layout { hand, dealer_up, .. } = V::LAYOUT;
        let (whose, nth, face_down) = match place / hand {
            0 => ("player", place, false),
            1 => ("dealer", place - hand, place - hand >= dealer_up),
            _ => ("board", place - 2 * hand, false),
        };
        felt.deal(chance, Physical::card(format_args!("the {whose}'s {} card", Nth(nth)), face_down))
    }

    /// Deals whatever the board lacks, and shows down.
    fn settle(&self, round: &mut Round, felt: &mut Felt<Spot<V::Side>>, chance: &mut impl Chance) {
        for place in round.deal.board.len()..V::LAYOUT.board {
            round.deal.board.push(Self::deal(2 * V::LAYOUT.hand + place, felt, chance));
        }
        let (player, dealer) = round.deal.ranks::<V>();
        let showdown = Showdown::of(player, dealer, self.0.qualifying());
        felt.settle_rest(|bet| {
            let raised = round.decision(bet.seat) == Some(V::RAISE);
            match bet.spot {
                Spot::Ante if raised => self.0.pay_ante(bet.stake, player.class(), showdown),
                Spot::Ante => FOLDED,
                Spot::Side(side) => self.0.pay_side(side, bet.stake, &round.deal, raised),
            }
        });
    }
}

impl<V: Variant> Game for Poker<V> {
    const NAME: &'static str = V::NAME;
    const RULESETS: &'static [&'static str] = &[V::RULESET];

    type Spot = Spot<V::Side>;
    type Action = Action;
    type Round = Round;

    fn validate(&self) -> Result<(), Illegal> {
        Illegal::unless((1..=10).contains(&self.0.raise()), "`raise` must be 1 to 10 antes")?;
        self.0.validate()
    }

    fn spots(&self) -> Vec<Self::Spot> {
        [Spot::Ante].into_iter().chain(V::SIDES.iter().copied().map(Spot::Side)).collect()
    }

    fn spot(&self, text: &str) -> Result<Self::Spot, Illegal> {
        self.spots().into_iter().find(|spot| spot.to_string() == text).ok_or_else(|| {
            let known: Vec<String> = self.spots().iter().map(ToString::to_string).collect();
            Illegal(format!("the spots of {} are {}", V::NAME, known.join(", ")))
        })
    }

    fn limited(&self, spot: Self::Spot) -> Limited {
        if spot == Spot::Ante { Limited::InTotal } else { Limited::AsSideBet }
    }

    fn most_won(&self, spot: Self::Spot, stake: Amount, _: Currency) -> Amount {
        let Spot::Side(side) = spot else {
            let hands = Class::<V>::ALL.iter().flat_map(|&class| Showdown::ALL.map(|end| (class, end)));
            let returns = hands.map(|(class, showdown)| self.0.pay_ante(stake, class, showdown).returned);
            let staked = stake * (1 + self.0.raise());
            return returns.fold(staked, Amount::max) - staked;
        };
        self.0.most_won_on(side, stake)
    }

    fn admit(&self, bets: &[Bet<Self::Spot>]) -> Result<(), Illegal> {
        let on = |spot| bets.iter().filter(move |bet| bet.spot == spot).map(|bet| bet.stake);
        Illegal::unless(
            on(Spot::Ante).count() <= 1,
            "a player has one ante in a round: cancel it to place another",
        )?;
        let ante: Amount = on(Spot::Ante).sum();
        for &side in V::SIDES {
            let staked: Amount = on(Spot::Side(side)).sum();
            Illegal::unless(
                staked == Amount::ZERO || ante > Amount::ZERO,
                format_args!("{side} is a side bet, and needs an ante"),
            )?;
            Illegal::unless(staked <= ante, format_args!("the stake on {side} must be at most the ante"))?;
        }
        Ok(())
    }

    fn start(&self, felt: &mut Felt<Self::Spot>, chance: &mut impl Chance) -> Round {
        let board = if chance.is_live() { V::LAYOUT.board_up } else { V::LAYOUT.board };
        let mut places = 0..;
        let deal = Deal::new(Layout { board, ..V::LAYOUT }, || {
            Self::deal(places.next().unwrap_or_default(), felt, chance)
        });
        let antes = felt.numbers().filter(|&bet| felt.bet(bet).spot == Spot::Ante);
        let mut players: Vec<Player> =
            antes.map(|ante| Player { seat: felt.bet(ante).seat, ante, decision: None }).collect();
        players.sort_by_key(|player| player.seat);
        let mut round = Round { deal, undecided: players.len(), players };
        if round.undecided == 0 {
            self.settle(&mut round, felt, chance);
        }
        round
    }

    fn waiting(&self, round: &Round, seats: &mut Vec<Seat>) {
        seats.extend(
            round.players.iter().filter(|player| player.decision.is_none()).map(|player| player.seat),
        );
    }

    fn action(&self, text: &str) -> Result<Action, Illegal> {
        [V::RAISE, Action::Fold]
            .into_iter()
            .find(|action| action.name() == text)
            .ok_or_else(|| Illegal(format!("the actions of {} are {} and fold", V::NAME, V::RAISE)))
    }

    fn legal(&self, round: &Round, felt: &Felt<Self::Spot>, seat: Seat) -> Vec<Offer<Self>> {
        let Some(place) = round.place_of(seat) else { return Vec::new() };
        let ante = round.players[place].ante;
        vec![
            (V::RAISE, Price::Raise(ante, felt.bet(ante).stake * self.0.raise())),
            (Action::Fold, Price::Free),
        ]
    }

    fn on_timeout(&self, _: &Round, _: &Felt<Self::Spot>, _: Seat, _: &mut impl Chance) -> Action {
        Action::Fold
    }

    fn act(
        &self,
        round: &mut Round,
        felt: &mut Felt<Self::Spot>,
        seat: Seat,
        action: Action,
        chance: &mut impl Chance,
    ) {
        let place = round.place_of(seat).expect("a seat that is waited for has an ante");
        round.players[place].decision = Some(action);
        round.undecided -= 1;
        if round.undecided == 0 {
            self.settle(round, felt, chance);
        }
    }

    fn view(&self, round: &Round, _: &Felt<Self::Spot>, viewer: Option<Seat>) -> api::outcome::Game {
        let mut seen = match round.undecided {
            0 => view::after_showdown(&self.0, &round.deal),
            _ => view::while_deciding::<V>(&round.deal.face_up(V::LAYOUT)),
        };
        seen.decision = viewer.and_then(|seat| round.decision(seat)).map_or("", Action::name).into();
        V::outcome(seen)
    }
}

impl Action {
    fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Play => "play",
            Self::Fold => "fold",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<S: fmt::Display> fmt::Display for Spot<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ante => f.write_str("ante"),
            Self::Side(side) => side.fmt(f),
        }
    }
}
