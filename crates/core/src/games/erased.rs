//! Any game behind one interface, with spots and actions as text: what a table and a verifier need.

use std::{any::Any, sync::Arc};

use super::{
    Bet, BetNo, Chance, Dealer, Felt, Game, Illegal, Limited, Payout, Play, Price, Seat, Seating, Turn,
    ceiling::{Maxima, ceiling},
};
use crate::{
    api,
    cards::{Shoe, ShoeRule},
    fair::Purpose,
    money::{Amount, Currency},
};

/// A spot or an action in its canonical spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) text: String,
    /// How others see it until the round ends, if it holds a secret choice.
    pub(crate) disguise: Option<String>,
}

impl Spelling {
    /// How others see it until the round ends.
    pub(crate) fn public(&self) -> &str {
        self.disguise.as_ref().unwrap_or(&self.text)
    }
}

/// A [`Game`] whose type is known only at run time. The methods are those of that trait.
pub(crate) trait AnyGame: Send + Sync {
    fn seating(&self) -> Seating;
    fn shoe(&self) -> Option<ShoeRule>;
    fn takes(&self, currency: Currency) -> bool;
    fn sells(&self) -> bool;
    fn spots(&self) -> Vec<String>;
    fn spot(&self, text: &str) -> Result<Spelling, Illegal>;
    fn action(&self, text: &str) -> Result<Spelling, Illegal>;
    /// How the limits apply to `bet`, and the most that the house can lose on it.
    fn exposure(&self, bet: &Bet<String>) -> Result<(Limited, Amount), Illegal>;
    fn results(&self) -> usize;
    /// What `bet` returns on each of the results.
    fn returns(&self, bet: &Bet<String>) -> Vec<Amount>;
    /// The most that one player can win in a round.
    fn ceiling(&self, maxima: &Maxima<'_>) -> Amount;
    /// With the stake of one chip. Nothing for a plain bet.
    fn chips(&self, bet: &Bet<String>) -> Vec<(String, u32, Amount)>;
    fn backs(&self, spot: &str) -> bool;
    fn admit(&self, bets: &[&Bet<String>]) -> Result<(), Illegal>;
    /// What `bet`, which `dealer` knows as `number`, is shown as it is bought.
    fn sale(
        &self,
        bet: &Bet<String>,
        number: BetNo,
        dealer: &mut Dealer,
    ) -> Result<Option<api::Outcome>, Illegal>;
    /// A felt with no bets on it.
    fn felt(self: Arc<Self>) -> Box<dyn AnyFelt>;
}

/// The [`Felt`] of any game, before its draw.
pub(crate) trait AnyFelt: Send + Sync {
    /// Makes room for so many `bets` in all.
    fn reserve(&mut self, bets: usize);
    /// Puts down an admitted bet.
    fn place(&mut self, bet: &Bet<String>) -> Result<(), Illegal>;
    /// Moves each bet to the seat that `seat_of` gives it, and takes off those that get none.
    fn seat(&mut self, seat_of: &dyn Fn(BetNo) -> Option<Seat>);
    /// Draws the round. `shoe` is the running shoe, if the game has one.
    fn start(self: Box<Self>, shoe: Option<Shoe>, dealer: Dealer) -> Box<dyn AnyPlay>;
    fn fork(&self) -> Box<dyn AnyFelt>;
}

impl dyn AnyGame {
    /// A felt with these admitted `bets` on it.
    pub(crate) fn lay(self: Arc<Self>, bets: &[&Bet<String>]) -> Result<Box<dyn AnyFelt>, Illegal> {
        let mut felt = self.felt();
        bets.iter().try_for_each(|bet| felt.place(bet))?;
        Ok(felt)
    }

    /// Draws a round of them.
    #[cfg(test)]
    pub(crate) fn start(
        self: Arc<Self>,
        bets: &[&Bet<String>],
        shoe: Option<Shoe>,
        dealer: Dealer,
    ) -> Result<Box<dyn AnyPlay>, Illegal> {
        Ok(self.lay(bets)?.start(shoe, dealer))
    }
}

/// A [`Play`] of any game, with its dealer. The methods are those of that type and of its [`Felt`].
pub(crate) trait AnyPlay: Any + Send + Sync {
    fn turn(&self) -> &Turn;
    fn is_over(&self) -> bool;
    fn legal(&self, seat: Seat) -> Vec<(String, Amount)>;
    fn check(&self, seat: Seat, action: &str) -> Result<Price<String>, Illegal>;
    fn act(&mut self, seat: Seat, action: &str) -> Result<Price<String>, Illegal>;
    fn time_out(&mut self, seat: Seat) -> Result<String, Illegal>;
    fn view(&self, viewer: Option<Seat>) -> api::Outcome;
    /// The view, unless a studio has shown nothing yet.
    fn outcome(&self, viewer: Option<Seat>) -> Option<api::Outcome> {
        Some(self.view(viewer)).filter(|outcome| outcome.game.is_some())
    }
    fn view_so_far(&self, viewer: Option<Seat>, reported: usize) -> Option<api::Outcome>;
    fn staked(&self, bet: BetNo) -> Amount;
    fn payout(&self, bet: BetNo) -> Option<Payout>;
    fn settled(&self) -> &[BetNo];
    fn shoe(&self) -> Shoe;
    fn dealer(&self) -> &Dealer;
    /// Hands it all of a studio round's physical draws so far, for its next steps.
    fn give(&mut self, reported: &[String]);
    /// A copy that goes on with the same draws.
    fn fork(&self) -> Box<dyn AnyPlay>;
}

fn typed<G: Game>(game: &G, bet: &Bet<String>) -> Result<Bet<G::Spot>, Illegal> {
    Ok(bet.on(game.spot(&bet.spot)?))
}

impl<G: Game> AnyGame for G {
    fn seating(&self) -> Seating {
        Game::seating(self)
    }

    fn shoe(&self) -> Option<ShoeRule> {
        Game::shoe(self)
    }

    fn takes(&self, currency: Currency) -> bool {
        Game::takes(self, currency)
    }

    fn sells(&self) -> bool {
        Game::sells(self)
    }

    fn spots(&self) -> Vec<String> {
        Game::spots(self).iter().map(ToString::to_string).collect()
    }

    fn spot(&self, text: &str) -> Result<Spelling, Illegal> {
        Game::spot(self, text)
            .map(|spot| Spelling { text: spot.to_string(), disguise: self.disguise_spot(spot) })
    }

    fn action(&self, text: &str) -> Result<Spelling, Illegal> {
        let action = Game::action(self, text)?;
        Ok(Spelling { text: action.to_string(), disguise: self.disguise_action(&action) })
    }

    fn exposure(&self, bet: &Bet<String>) -> Result<(Limited, Amount), Illegal> {
        let spot = Game::spot(self, &bet.spot)?;
        Ok((self.limited(spot), self.most_won(spot, bet.stake, bet.currency)))
    }

    fn results(&self) -> usize {
        Game::results(self)
    }

    fn returns(&self, bet: &Bet<String>) -> Vec<Amount> {
        let on_each =
            |spot| (0..Game::results(self)).map(|result| self.returned_on(result, spot, bet.stake)).collect();
        Game::spot(self, &bet.spot).map(on_each).unwrap_or_default()
    }

    fn ceiling(&self, maxima: &Maxima<'_>) -> Amount {
        ceiling(self, maxima)
    }

    fn chips(&self, bet: &Bet<String>) -> Vec<(String, u32, Amount)> {
        let chips = Game::spot(self, &bet.spot).map(|spot| Game::chips(self, spot)).unwrap_or_default();
        let all = chips.iter().map(|&(_, count)| u128::from(count)).sum::<u128>();
        chips.into_iter().map(|(spot, count)| (spot.to_string(), count, Amount(bet.stake.0 / all))).collect()
    }

    fn backs(&self, spot: &str) -> bool {
        Game::seating(self) != Seating::Open
            && Game::spot(self, spot).is_ok_and(|spot| Game::backs(self, spot))
    }

    fn admit(&self, bets: &[&Bet<String>]) -> Result<(), Illegal> {
        Game::admit(self, &bets.iter().map(|bet| typed(self, bet)).collect::<Result<Vec<_>, _>>()?)
    }

    fn sale(
        &self,
        bet: &Bet<String>,
        number: BetNo,
        dealer: &mut Dealer,
    ) -> Result<Option<api::Outcome>, Illegal> {
        let bet = typed(self, bet)?;
        let shown = dealer.on(Purpose::Sale(number), |dealer| Game::sale(self, &bet, dealer));
        Ok(shown.map(|game| api::Outcome { game: Some(game) }))
    }

    fn felt(self: Arc<Self>) -> Box<dyn AnyFelt> {
        Box::new(Laid { game: self, felt: Felt::new(Shoe::full(1)) })
    }
}

struct Laid<G: Game> {
    game: Arc<G>,
    felt: Felt<G::Spot>,
}

impl<G: Game> AnyFelt for Laid<G> {
    fn reserve(&mut self, bets: usize) {
        self.felt.reserve(bets);
    }

    fn place(&mut self, bet: &Bet<String>) -> Result<(), Illegal> {
        typed(&*self.game, bet).map(|bet| self.felt.place(bet))
    }

    fn seat(&mut self, seat_of: &dyn Fn(BetNo) -> Option<Seat>) {
        self.felt.seat(seat_of);
    }

    fn start(self: Box<Self>, shoe: Option<Shoe>, mut dealer: Dealer) -> Box<dyn AnyPlay> {
        let Self { game, mut felt } = *self;
        shoe.into_iter().for_each(|shoe| felt.deal_from(shoe));
        let play = Play::start(&*game, felt, &mut dealer);
        dealer.rest();
        Box::new(Running { game, play, dealer })
    }

    fn fork(&self) -> Box<dyn AnyFelt> {
        Box::new(Self { game: self.game.clone(), felt: self.felt.clone() })
    }
}

struct Running<G: Game> {
    game: Arc<G>,
    play: Play<G>,
    dealer: Dealer,
}

fn spelled<S: ToString>(price: Price<S>) -> Price<String> {
    match price {
        Price::Free => Price::Free,
        Price::Raise(bet, amount) => Price::Raise(bet, amount),
        Price::NewBet(spot, amount) => Price::NewBet(spot.to_string(), amount),
    }
}

impl<G: Game> AnyPlay for Running<G> {
    fn turn(&self) -> &Turn {
        self.play.turn()
    }

    fn is_over(&self) -> bool {
        self.play.turn().is_over()
    }

    fn legal(&self, seat: Seat) -> Vec<(String, Amount)> {
        self.play
            .legal(&self.game, seat)
            .iter()
            .map(|(action, price)| (action.to_string(), price.amount()))
            .collect()
    }

    fn check(&self, seat: Seat, action: &str) -> Result<Price<String>, Illegal> {
        self.play.check(&self.game, seat, &Game::action(&*self.game, action)?).map(spelled)
    }

    fn act(&mut self, seat: Seat, action: &str) -> Result<Price<String>, Illegal> {
        let price = self.play.act(&self.game, seat, Game::action(&*self.game, action)?, &mut self.dealer);
        self.dealer.rest();
        price.map(spelled)
    }

    fn time_out(&mut self, seat: Seat) -> Result<String, Illegal> {
        let action = self.play.time_out(&self.game, seat, &mut self.dealer);
        self.dealer.rest();
        Ok(action?.to_string())
    }

    fn view(&self, viewer: Option<Seat>) -> api::Outcome {
        self.play.view(&self.game, viewer)
    }

    fn view_so_far(&self, viewer: Option<Seat>, reported: usize) -> Option<api::Outcome> {
        let game = self.game.view_so_far(self.play.round(), self.play.felt(), viewer, reported);
        game.map(|game| api::Outcome { game: Some(game) })
    }

    fn staked(&self, bet: BetNo) -> Amount {
        self.play.felt().staked(bet)
    }

    fn payout(&self, bet: BetNo) -> Option<Payout> {
        self.play.felt().payout(bet)
    }

    fn settled(&self) -> &[BetNo] {
        self.play.felt().settled()
    }

    fn shoe(&self) -> Shoe {
        *self.play.felt().shoe()
    }

    fn dealer(&self) -> &Dealer {
        &self.dealer
    }

    fn give(&mut self, reported: &[String]) {
        self.dealer.give(reported);
    }

    fn fork(&self) -> Box<dyn AnyPlay> {
        Box::new(Self { game: self.game.clone(), play: self.play.clone(), dealer: self.dealer.fork() })
    }
}
