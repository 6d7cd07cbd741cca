//! A round of The Big Draw: one set of balls, and any number of tickets that each decide alone.
//!
//! Every ball is drawn at the start, so that the draw does not depend on who plays or buys. A batch is
//! shown, or in a studio drawn, only when every ticket has decided. A decision touches one ticket, and a batch each ticket once.

use arrayvec::ArrayVec;

use super::{
    Action, BigDraw, Spot, Ticket,
    terms::{self, MOST_BALLS},
    ticket::State,
};
use crate::{
    api::{self, big_draw_outcome},
    fair::Purpose,
    games::{Chance, Faces, Felt, Line, Payout, Physical, Seat},
    money::Amount,
};

/// A boost's win is part of its ticket's.
const PAID_THROUGH_THE_TICKET: Payout = Line::named("through-ticket").returning(Amount::ZERO);

/// A round of The Big Draw.
#[derive(Clone, Debug)]
pub struct Round {
    balls: ArrayVec<u8, MOST_BALLS>,
    batches: usize,
    /// In the order of their seats.
    tickets: Vec<Ticket>,
    undecided: usize,
}

impl Round {
    /// How many batches have followed the first draw.
    pub fn batches(&self) -> usize {
        self.batches
    }

    /// The ticket of `seat`.
    pub fn ticket(&self, seat: Seat) -> Option<&Ticket> {
        self.place_of(seat).map(|at| &self.tickets[at])
    }

    /// Draws the balls, then what each bet was sold, then each ticket's hidden prizes; and plays the first draw.
    pub(super) fn draw(game: &BigDraw, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Self {
        let mut round = Self { balls: ArrayVec::new(), batches: 0, tickets: Vec::new(), undecided: 0 };
        round.draw_balls(game, if chance.is_live() { 0 } else { game.batches() }, chance);

        // A slip may list its boosts and cards before their ticket.
        let (mut boosts, mut cards) = (Vec::new(), Vec::new());
        for (number, bet) in felt.numbers().zip(felt.bets()) {
            chance.on(Purpose::Sale(number), |chance| match bet.spot {
                Spot::Ticket => {
                    round.tickets.push(Ticket::new(
                        bet.seat,
                        number,
                        game.sell_numbers(chance),
                        game.prizes(bet.stake),
                    ));
                }
                Spot::MiniDraw => cards.push((bet.seat, number, game.sell_numbers(chance))),
                Spot::Boost(boost) => {
                    boosts.push((
                        bet.seat,
                        number,
                        boost.prize(),
                        bet.stake * game.sell_boost(boost, chance),
                    ));
                }
            });
        }
        for ticket in &mut round.tickets {
            ticket.hide(chance.on(Purpose::DrawFor(ticket.bet), |chance| game.shuffle_prizes(chance)));
        }
        round.tickets.sort_by_key(|ticket| ticket.seat);
        for (seat, number, prize, amount) in boosts {
            round.ticket_mut(seat).boost(number, prize, amount);
        }
        for (seat, number, numbers) in cards {
            round.ticket_mut(seat).cards.push((number, numbers));
        }
        round.play_balls(game, felt, chance);
        round
    }

    pub(super) fn waiting(&self, seats: &mut Vec<Seat>) {
        seats.extend(
            self.tickets.iter().filter(|ticket| ticket.state == State::Deciding).map(|ticket| ticket.seat),
        );
    }

    /// Takes a checked action. After the last of a turn, the next batch falls.
    pub(super) fn act(
        &mut self,
        game: &BigDraw,
        felt: &mut Felt<Spot>,
        seat: Seat,
        action: Action,
        chance: &mut impl Chance,
    ) {
        let ticket = self.ticket_mut(seat);
        if let Some(payout) = ticket.choose(game, action) {
            settle(felt, ticket, payout);
        }
        self.undecided -= 1;
        if self.undecided == 0 {
            self.batches = game.batches().min(self.batches + 1);
            self.play_balls(game, felt, chance);
        }
    }

    pub(super) fn view(
        &self,
        game: &BigDraw,
        felt: &Felt<Spot>,
        viewer: Option<Seat>,
    ) -> api::BigDrawOutcome {
        let shown = if self.undecided == 0 { self.balls.len() } else { game.balls_after(self.batches) };
        let ticket = viewer.and_then(|seat| self.ticket(seat));
        let card = |(_, numbers): &(_, [u8; 9])| big_draw_outcome::Card {
            numbers: numbers.map(u32::from).to_vec(),
            lines: terms::lines(self.marked(game, numbers)),
        };
        api::BigDrawOutcome {
            balls: self.balls[..shown].iter().map(|&ball| ball.into()).collect(),
            ticket: ticket.map(|ticket| ticket.view(game, felt.bet(ticket.bet).currency)),
            cards: ticket.iter().flat_map(|ticket| &ticket.cards).map(card).collect(),
        }
    }

    /// Draws whichever balls are lacking up to the end of so many `batches`.
    fn draw_balls(&mut self, game: &BigDraw, batches: usize, chance: &mut impl Chance) {
        let lacking = self.balls.len()..game.balls_after(batches);
        if lacking.is_empty() {
            return;
        }
        let mut machine = [1; MOST_BALLS];
        self.balls.iter().for_each(|&ball| machine[usize::from(ball) - 1] = 0);
        for number in lacking.map(|place| place + 1) {
            let take = |chance: &mut _| Chance::take(chance, &mut machine[..game.balls()], Faces::From(1));
            self.balls.push(chance.physical(Physical::shown(format_args!("ball {number}")), take) as u8 + 1);
        }
    }

    /// Plays the newest balls on the tickets that paid for them. If none is left to decide, pays the cards.
    fn play_balls(&mut self, game: &BigDraw, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        self.draw_balls(game, self.batches, chance);
        let out = &self.balls[..game.balls_after(self.batches)];
        for ticket in self.tickets.iter_mut().filter(|ticket| ticket.state == State::Chose(Action::Buy)) {
            match ticket.play(game, self.batches, out) {
                Some(payout) => settle(felt, ticket, payout),
                None => self.undecided += 1,
            }
        }
        if self.undecided == 0 {
            self.draw_balls(game, game.batches(), chance);
            for (card, numbers) in self.tickets.iter().flat_map(|ticket| &ticket.cards) {
                felt.settle(*card, game.pay_card(felt.bet(*card).stake, self.marked(game, numbers)));
            }
        }
    }

    /// The cells of a card that the first draw hit.
    fn marked(&self, game: &BigDraw, card: &[u8; 9]) -> u16 {
        let first_draw = &self.balls[..game.balls_after(0)];
        card.iter().enumerate().map(|(cell, number)| u16::from(first_draw.contains(number)) << cell).sum()
    }

    fn place_of(&self, seat: Seat) -> Option<usize> {
        self.tickets.binary_search_by_key(&seat, |ticket| ticket.seat).ok()
    }

    fn ticket_mut(&mut self, seat: Seat) -> &mut Ticket {
        let at = self.place_of(seat).expect("a seat in play has a ticket");
        &mut self.tickets[at]
    }
}

fn settle(felt: &mut Felt<Spot>, ticket: &Ticket, payout: Payout) {
    felt.settle(ticket.bet, payout);
    for &boost in &ticket.boosts {
        felt.settle(boost, PAID_THROUGH_THE_TICKET);
    }
}
