//! What a game must say about itself, and the steps that it is written in.

use std::fmt;

use serde::de::DeserializeOwned;

use super::{Bet, BetNo, Chance, Felt, Seat};
use crate::{
    api,
    cards::ShoeRule,
    money::{Amount, Currency},
};

/// The rules of one game. `self` is its parsed ruleset, and holds every number that the rules use.
///
/// The service, the verifier and the simulator all run these same steps, through [`Play`](super::Play).
/// Only this crate's games can deal and settle, so the trait is not for implementing elsewhere, and may gain
/// methods. A game keeps four promises:
///
/// - It draws only from the [`Chance`] that it is handed, and names the draws that are physical in a studio. Where seats
///   decide side by side, only the last decision leads to any.
/// - When nobody is left to decide, it has settled every bet, and each only once.
/// - What a seat is shown, offered or refused never depends on what that seat may not see.
/// - With [`Seating::Open`], the shared draws and each player's result do not depend on who else plays,
///   and nothing that hangs on a shared hidden draw is shown or settled until every seat has decided.
pub trait Game: DeserializeOwned + Send + Sync + 'static {
    /// The `game` that a ruleset names.
    const NAME: &'static str;
    /// The version of this code. Behaviour never changes under a number, so that old rounds replay.
    const ENGINE: u32 = 1;
    /// The built-in rulesets, as TOML.
    const RULESETS: &'static [&'static str];

    /// What a stake is put on. It displays in its one canonical spelling.
    type Spot: Copy + PartialEq + fmt::Display + Send + Sync;
    /// A player's decision, which displays in its one canonical spelling; [`NoAction`] if there are none.
    type Action: Clone + PartialEq + fmt::Display + Send;
    /// A round from its draw to its end, hidden parts included.
    type Round: Clone + Send + Sync;

    /// Checks the ruleset's numbers, so that no round can overflow, run out of cards or go on for ever.
    fn validate(&self) -> Result<(), Illegal>;

    /// Who plays in a round.
    fn seating(&self) -> Seating {
        Seating::Open
    }

    /// The shoe that lasts between rounds, if there is one. Otherwise each round has one fresh deck.
    fn shoe(&self) -> Option<ShoeRule> {
        None
    }

    /// Whether the ruleset gives its amounts, such as a win cap, in `currency`.
    fn takes(&self, _currency: Currency) -> bool {
        true
    }

    /// Every spot that can be bet on.
    fn spots(&self) -> Vec<Self::Spot>;

    /// Reads a spot that can be bet on.
    fn spot(&self, text: &str) -> Result<Self::Spot, Illegal>;

    /// How the table's limits apply to `spot`.
    fn limited(&self, _spot: Self::Spot) -> Limited {
        Limited::InTotal
    }

    /// The spots over which a stake on `spot` is spread evenly, each with its number of chips. None for a plain bet.
    fn chips(&self, _spot: Self::Spot) -> Vec<(Self::Spot, u32)> {
        Vec::new()
    }

    /// Whether `spot` backs a seat without taking it. Such a bet moves no card, makes no decision, and needs no other.
    fn backs(&self, _spot: Self::Spot) -> bool {
        false
    }

    /// A bound on what the house can lose on `stake` at `spot`, however the round is played.
    fn most_won(&self, spot: Self::Spot, stake: Amount, currency: Currency) -> Amount;

    /// A bound on what one player wins with all bets together, if the ruleset sets one.
    fn most_won_in_round(&self, _currency: Currency) -> Option<Amount> {
        None
    }

    /// How many results stand for all that a round can bring, if they can be listed. Whatever the bets, no round returns
    /// more than the best of them, and each can come about.
    fn results(&self) -> usize {
        0
    }

    /// What `stake` on `spot` returns on the result of that number.
    fn returned_on(&self, _result: usize, _spot: Self::Spot, _stake: Amount) -> Amount {
        unreachable!("a game that lists its results says what they return")
    }

    /// Checks that one seat may hold all of `bets` together. They come in the order placed.
    fn admit(&self, _bets: &[Bet<Self::Spot>]) -> Result<(), Illegal> {
        Ok(())
    }

    /// Whether any bet is shown draws as it is bought.
    fn sells(&self) -> bool {
        false
    }

    /// What `bet` is shown as it is bought; `chance` is its `sale` stream. `start` draws the same again.
    fn sale(&self, _bet: &Bet<Self::Spot>, _chance: &mut impl Chance) -> Option<api::outcome::Game> {
        None
    }

    /// Draws, and plays on to the first decision or the end. The felt may hold no bets at all.
    fn start(&self, felt: &mut Felt<Self::Spot>, chance: &mut impl Chance) -> Self::Round;

    /// The same as [`start`](Self::start), in the memory of an earlier round. Only a game whose round is
    /// slow to move has anything to gain here.
    #[inline]
    fn restart(&self, round: &mut Self::Round, felt: &mut Felt<Self::Spot>, chance: &mut impl Chance) {
        *round = self.start(felt, chance);
    }

    /// Adds the seats that decide next, in rising order; none when the round is over. They decide side by
    /// side, once each, and this is asked again when all have.
    fn waiting(&self, _round: &Self::Round, _seats: &mut Vec<Seat>) {}

    /// Reads an action, without regard to the state of any round.
    fn action(&self, text: &str) -> Result<Self::Action, Illegal> {
        Err(Illegal(format!("{text:?} is not an action: {} has no decisions", Self::NAME)))
    }

    /// What a waiting seat may do, apart from [`at_any_time`](Self::at_any_time).
    fn legal(&self, _round: &Self::Round, _felt: &Felt<Self::Spot>, _seat: Seat) -> Vec<Offer<Self>> {
        Vec::new()
    }

    /// What any seat may do for free, on turn or not, such as resigning.
    fn at_any_time(&self) -> Option<Self::Action> {
        None
    }

    /// The price of a waiting seat's `action`, or why it is illegal. It never draws.
    fn check(
        &self,
        round: &Self::Round,
        felt: &Felt<Self::Spot>,
        seat: Seat,
        action: &Self::Action,
    ) -> Result<Price<Self::Spot>, Illegal> {
        let legal = self.legal(round, felt, seat);
        let offer = legal.iter().find(|(legal, _)| legal == action);
        offer.map(|&(_, price)| price).ok_or_else(|| Illegal::not_among(&legal))
    }

    /// The free action that is taken for a seat whose time is up. In a match that seat may be off turn.
    fn on_timeout(
        &self,
        _round: &Self::Round,
        _felt: &Felt<Self::Spot>,
        _seat: Seat,
        _chance: &mut impl Chance,
    ) -> Self::Action {
        unreachable!("a game that waits for a seat names its default")
    }

    /// Takes a checked action, whose price is already on the felt, and plays on to the next decision.
    fn act(
        &self,
        _round: &mut Self::Round,
        _felt: &mut Felt<Self::Spot>,
        _seat: Seat,
        _action: Self::Action,
        _chance: &mut impl Chance,
    ) {
    }

    /// How others see `spot` until the round ends, if it holds a secret choice.
    fn disguise_spot(&self, _spot: Self::Spot) -> Option<String> {
        None
    }

    /// How others see `action` until the round ends, if it holds a secret choice.
    fn disguise_action(&self, _action: &Self::Action) -> Option<String> {
        None
    }

    /// What `viewer` sees; `None` is a spectator. A view names seats and never players, shows no other
    /// seat's money, and does not grow with the number of players at an open table.
    fn view(&self, round: &Self::Round, felt: &Felt<Self::Spot>, viewer: Option<Seat>) -> api::outcome::Game;

    /// What `viewer` sees in a studio while a step waits for the dealer, if that is more than the last step showed. Only
    /// the first so many physical draws of `round` are `reported`: the rest, and all that hangs on them, are stand-ins.
    fn view_so_far(
        &self,
        _round: &Self::Round,
        _felt: &Felt<Self::Spot>,
        _viewer: Option<Seat>,
        _reported: usize,
    ) -> Option<api::outcome::Game> {
        None
    }
}

/// A legal action and its price.
pub type Offer<G> = (<G as Game>::Action, Price<<G as Game>::Spot>);

/// Who plays in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// Any number of players, none of whom affects another. They are given seats in the order of their bets.
    Open,
    /// Numbered seats from 0, which players choose.
    Seats(u32),
    /// Seats 0 and 1, each with one bet of the same stake, for one round.
    Match,
}

/// How a table's limits apply to a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limited {
    /// Each bet meets the minimum, and counts toward the maximum of the player's opening total.
    InTotal,
    /// The same, with the table's lower minimum for side bets.
    AsSideBet,
    /// Each bet meets the minimum, and the maximum applies to the player's total on that spot.
    PerSpot,
    /// Each bet alone lies between the minimum and the maximum.
    PerBet,
}

/// What an action costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Price<S> {
    /// Nothing.
    Free,
    /// More stake on a standing bet, as for a double or a call.
    Raise(BetNo, Amount),
    /// A bet of its own, as for insurance. It becomes the last on the felt.
    NewBet(S, Amount),
}

impl<S> Price<S> {
    /// What the player pays.
    #[inline]
    pub(crate) fn amount(&self) -> Amount {
        match *self {
            Self::Free => Amount::ZERO,
            Self::Raise(_, amount) | Self::NewBet(_, amount) => amount,
        }
    }
}

/// Why the rules do not allow a ruleset, a spot, a bet or an action, in words for whoever sent it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

impl Illegal {
    /// Passes if `holds`, and otherwise gives `why`.
    pub(crate) fn unless(holds: bool, why: impl fmt::Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(why.to_string())) }
    }

    /// The refusal of an action that is not one of `offers`.
    pub(super) fn not_among<S>(offers: &[(impl fmt::Display, Price<S>)]) -> Self {
        let names: Vec<String> = offers.iter().map(|(action, _)| action.to_string()).collect();
        Self(format!("the choices are {}", names.join(", ")))
    }
}

/// Checks that each side bet among one player's `bets` is no larger than the others together, which `mains` names.
pub(super) fn admit_side_bets<G: Game>(game: &G, bets: &[Bet<G::Spot>], mains: &str) -> Result<(), Illegal> {
    let is_side = |bet: &&Bet<G::Spot>| game.limited(bet.spot) == Limited::AsSideBet;
    let main: Amount = bets.iter().filter(|bet| !is_side(bet)).map(|bet| bet.stake).sum();
    for &Bet { spot, currency, .. } in bets.iter().filter(is_side) {
        Illegal::unless(main > Amount::ZERO, format_args!("{spot} needs a bet on {mains}"))?;
        let stake: Amount = bets.iter().filter(|bet| bet.spot == spot).map(|bet| bet.stake).sum();
        if stake > main {
            let (stake, main) = (currency.format(stake), currency.format(main));
            return Err(Illegal(format!("{stake} on {spot} is more than the {main} on {mains}")));
        }
    }
    Ok(())
}

/// Finds `text` among the spots of `game`, which are few.
pub(super) fn spot_among<S: fmt::Display + Copy>(
    spots: impl Iterator<Item = S> + Clone,
    game: &str,
    text: &str,
) -> Result<S, Illegal> {
    spots.clone().find(|spot| spot.to_string() == text).ok_or_else(|| {
        Illegal(format!(
            "{game}'s spots are {}",
            Vec::from_iter(spots.map(|spot| spot.to_string())).join(", ")
        ))
    })
}

/// Reads a number from 1 in a spot or an action. It has one spelling, without a sign or a leading zero.
pub(super) fn plain_number(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

/// The action of a game without decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoAction {}

impl fmt::Display for NoAction {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
