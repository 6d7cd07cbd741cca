//! Runs a game's steps for one round: keeps the turns, stakes the prices, and checks the books.

use super::{Chance, Felt, Game, Illegal, Offer, Price, Seat};
use crate::api;

/// A round of `G` from its draw to its end.
pub struct Play<G: Game> {
    round: G::Round,
    felt: Felt<G::Spot>,
    turn: Turn,
}

/// One decision, made side by side by one or more seats.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    number: u32,
    seats: Vec<Seat>,
    /// Whether each of the seats has decided. It is empty until one has.
    decided: Vec<bool>,
    undecided: usize,
}

impl Turn {
    /// The turn of a round that waits for no seat.
    pub(super) const NOBODYS: Self = Self { number: 0, seats: Vec::new(), decided: Vec::new(), undecided: 0 };

    /// The turn's number in its round, from 1.
    pub(crate) fn number(&self) -> u32 {
        self.number
    }

    /// Whether the round is over, so that nobody is left to decide.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.undecided == 0
    }

    /// How many seats have yet to decide.
    pub(crate) fn undecided(&self) -> usize {
        self.undecided
    }

    /// The seats that have yet to decide, in rising order.
    #[inline]
    pub fn waiting(&self) -> impl Iterator<Item = Seat> + '_ {
        self.seats.iter().enumerate().filter(|&(at, _)| !self.has_decided(at)).map(|(_, &seat)| seat)
    }

    /// Whether `seat` has yet to decide.
    #[inline]
    pub(crate) fn waits_for(&self, seat: Seat) -> bool {
        self.seats.binary_search(&seat).is_ok_and(|at| !self.has_decided(at))
    }

    #[inline]
    fn has_decided(&self, at: usize) -> bool {
        self.decided.get(at) == Some(&true)
    }
}

impl<G: Game> Play<G> {
    /// Draws the round whose bets and shoe are on `felt`.
    pub fn start(game: &G, mut felt: Felt<G::Spot>, chance: &mut impl Chance) -> Self {
        let round = game.start(&mut felt, chance);
        let mut play = Self { round, felt, turn: Turn::default() };
        play.next_turn(game);
        play
    }

    /// Draws another round in this one's memory, after `lay` has cleared the felt and put down its bets.
    #[inline]
    pub fn restart(&mut self, game: &G, lay: impl FnOnce(&mut Felt<G::Spot>), chance: &mut impl Chance) {
        lay(&mut self.felt);
        game.restart(&mut self.round, &mut self.felt, chance);
        self.turn.number = 0;
        self.next_turn(game);
    }

    /// The game's own state, hidden parts included.
    pub fn round(&self) -> &G::Round {
        &self.round
    }

    /// The bets and the shoe.
    pub fn felt(&self) -> &Felt<G::Spot> {
        &self.felt
    }

    /// The decision that the round waits for.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// All that `seat` may do now.
    pub fn legal(&self, game: &G, seat: Seat) -> Vec<Offer<G>> {
        let mut offers =
            if self.turn.waits_for(seat) { game.legal(&self.round, &self.felt, seat) } else { Vec::new() };
        offers.extend(self.at_any_time(game, seat).map(|action| (action, Price::Free)));
        offers
    }

    /// The price of `action`, or why `seat` may not take it.
    #[inline(always)]
    pub fn check(&self, game: &G, seat: Seat, action: &G::Action) -> Result<Price<G::Spot>, Illegal> {
        Illegal::unless(!self.turn.is_over(), "the round is over")?;
        if self.at_any_time(game, seat).as_ref() == Some(action) {
            return Ok(Price::Free);
        }
        Illegal::unless(self.turn.waits_for(seat), "it is not this seat's turn")?;
        game.check(&self.round, &self.felt, seat, action)
    }

    /// Takes `action` for `seat` and returns what it cost. An illegal action changes nothing.
    #[inline(always)]
    pub fn act(
        &mut self,
        game: &G,
        seat: Seat,
        action: G::Action,
        chance: &mut impl Chance,
    ) -> Result<Price<G::Spot>, Illegal> {
        let price = self.check(game, seat, &action)?;
        self.felt.charge(seat, price);
        self.step(game, seat, action, chance);
        Ok(price)
    }

    /// Takes the rules' default for `seat`, whose time is up, and returns it.
    pub fn time_out(&mut self, game: &G, seat: Seat, chance: &mut impl Chance) -> Result<G::Action, Illegal> {
        let may_act = self.turn.waits_for(seat) || self.at_any_time(game, seat).is_some();
        Illegal::unless(may_act, "this seat has nothing to decide")?;
        let action = game.on_timeout(&self.round, &self.felt, seat, chance);
        self.step(game, seat, action.clone(), chance);
        Ok(action)
    }

    /// What `viewer` sees; `None` is a spectator.
    pub fn view(&self, game: &G, viewer: Option<Seat>) -> api::Outcome {
        api::Outcome { game: Some(game.view(&self.round, &self.felt, viewer)) }
    }

    /// What `seat` may do off turn: nothing, unless it has a bet in a round that goes on.
    #[inline]
    fn at_any_time(&self, game: &G, seat: Seat) -> Option<G::Action> {
        game.at_any_time()
            .filter(|_| !self.turn.is_over() && self.felt.bets().iter().any(|bet| bet.seat == seat))
    }

    #[inline(always)]
    fn step(&mut self, game: &G, seat: Seat, action: G::Action, chance: &mut impl Chance) {
        game.act(&mut self.round, &mut self.felt, seat, action, chance);
        let turn = &mut self.turn;
        if turn.undecided > 1
            && let Ok(at) = turn.seats.binary_search(&seat)
        {
            turn.decided.resize(turn.seats.len(), false);
            turn.decided[at] = true;
            turn.undecided -= 1;
        } else {
            self.next_turn(game);
        }
    }

    #[inline(always)]
    fn next_turn(&mut self, game: &G) {
        let turn = &mut self.turn;
        turn.number += 1;
        turn.seats.clear();
        game.waiting(&self.round, &mut turn.seats);
        turn.undecided = turn.seats.len();
        turn.decided.clear();
        assert!(
            !turn.is_over() || self.felt.settled().len() == self.felt.bets().len(),
            "a round ends with every bet settled"
        );
    }
}

impl<G: Game> Clone for Play<G> {
    fn clone(&self) -> Self {
        Self { round: self.round.clone(), felt: self.felt.clone(), turn: self.turn.clone() }
    }
}
