//! One player's ticket in The Big Draw. A box's prize is read only as that box is opened.

use super::{Action, BOXES, BigDraw, PRIZES};
use crate::{
    api::big_draw_outcome,
    games::{BetNo, Line, Payout, Seat},
    money::{Amount, Currency},
};

/// The player's own box comes after the numbered ones.
const OWN_BOX: usize = BOXES;

/// A ticket, with what was bought along with it.
#[derive(Clone, Debug)]
pub struct Ticket {
    pub(super) seat: Seat,
    pub(super) bet: BetNo,
    pub(super) boosts: Vec<BetNo>,
    pub(super) cards: Vec<(BetNo, [u8; 9])>,
    pub(super) state: State,
    numbers: [u8; BOXES],
    /// In the ruleset's order, with their boosts.
    prizes: [Amount; PRIZES],
    /// Which prize each box holds.
    contents: [u8; PRIZES],
    /// Which boxes a ball has opened.
    open: [bool; PRIZES],
    balls_played: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Deciding,
    /// Ended by the player's choice, or with [`Action::Buy`] waiting for its balls.
    Chose(Action),
    Lost,
    AllOpened,
}

impl Ticket {
    /// How many boxes the balls have opened.
    pub fn opened(&self) -> usize {
        self.open.iter().filter(|&&open| open).count()
    }

    /// What the closed boxes hold in all, the player's own among them.
    pub(crate) fn closed(&self) -> Amount {
        (0..PRIZES).filter(|&place| !self.open[place]).map(|place| self.prize_in(place)).sum()
    }

    /// A ticket as it is sold, before its prizes are hidden.
    pub(super) fn new(seat: Seat, bet: BetNo, numbers: [u8; BOXES], prizes: [Amount; PRIZES]) -> Self {
        Self {
            seat,
            bet,
            boosts: Vec::new(),
            cards: Vec::new(),
            state: State::Chose(Action::Buy),
            numbers,
            prizes,
            contents: [0; PRIZES],
            open: [false; PRIZES],
            balls_played: 0,
        }
    }

    pub(super) fn boost(&mut self, bet: BetNo, prize: usize, amount: Amount) {
        self.boosts.push(bet);
        self.prizes[prize] += amount;
    }

    pub(super) fn hide(&mut self, contents: [u8; PRIZES]) {
        self.contents = contents;
    }

    /// Whether `number`, from 1, is a numbered box that no ball has opened.
    pub(super) fn has_closed(&self, number: u8) -> bool {
        (1..=BOXES).contains(&number.into()) && !self.open[usize::from(number) - 1]
    }

    /// Plays the balls that are `out` after `batches`. Ends the ticket if that leaves it no choice.
    pub(super) fn play(&mut self, game: &BigDraw, batches: usize, out: &[u8]) -> Option<Payout> {
        for (open, number) in self.open.iter_mut().zip(&self.numbers) {
            *open |= out[self.balls_played..].contains(number);
        }
        self.balls_played = out.len();
        let (opened, closed) = (self.opened(), self.closed());
        if opened == BOXES {
            self.state = State::AllOpened;
            Some(self.pay_box(game, "all-opened", OWN_BOX))
        } else if game.offer(opened, closed).or(game.price(batches, opened, closed)).is_none() {
            self.state = State::Lost;
            Some(Payout::LOST)
        } else {
            self.state = State::Deciding;
            None
        }
    }

    /// Takes a checked action. All but buying end the ticket.
    pub(super) fn choose(&mut self, game: &BigDraw, action: Action) -> Option<Payout> {
        self.state = State::Chose(action);
        match action {
            Action::Buy => None,
            Action::Stop => Some(Payout::LOST),
            Action::Deal => {
                let offer = game.offer(self.opened(), self.closed()).expect("a deal follows an offer");
                Some(Line::numbered("deal", game.multiplier(self.opened())).returning(offer))
            }
            Action::NoDeal => Some(self.pay_box(game, "no-deal", OWN_BOX)),
            Action::Swap(number) => Some(self.pay_box(game, "swap", usize::from(number) - 1)),
        }
    }

    pub(super) fn view(&self, game: &BigDraw, currency: Currency) -> big_draw_outcome::Ticket {
        let paid_box = match self.state {
            State::AllOpened | State::Chose(Action::NoDeal) => Some(OWN_BOX),
            State::Chose(Action::Swap(number)) => Some(usize::from(number) - 1),
            _ => None,
        };
        let inside = |place: usize| {
            let shown = self.open[place] || paid_box == Some(place);
            if shown { currency.format(self.prize_in(place)) } else { String::new() }
        };
        let numbered = |place: usize| big_draw_outcome::NumberedBox {
            number: self.numbers[place].into(),
            prize: inside(place),
        };
        let prize = |prize: usize| big_draw_outcome::Prize {
            amount: currency.format(self.prizes[prize]),
            out: (0..BOXES).any(|place| self.open[place] && usize::from(self.contents[place]) == prize),
        };
        let offer = game.offer(self.opened(), self.closed()).filter(|_| self.state == State::Deciding);
        big_draw_outcome::Ticket {
            boxes: (0..BOXES).map(numbered).collect(),
            own_box: inside(OWN_BOX),
            prizes: (0..PRIZES).map(prize).collect(),
            balls_played: self.balls_played as u32,
            opened: self.opened() as u32,
            multiplier: game.multiplier(self.opened()),
            offer: offer.map(|offer| currency.format(offer)).unwrap_or_default(),
            state: match self.state {
                State::Deciding => "deciding".into(),
                State::Chose(Action::Buy) => "bought".into(),
                State::Chose(action) => action.to_string(),
                State::Lost => "lost".into(),
                State::AllOpened => "all-opened".into(),
            },
        }
    }

    fn prize_in(&self, place: usize) -> Amount {
        self.prizes[usize::from(self.contents[place])]
    }

    fn pay_box(&self, game: &BigDraw, line: &'static str, place: usize) -> Payout {
        let multiplier = game.multiplier(self.opened());
        Line::numbered(line, multiplier).returning(self.prize_in(place) * multiplier)
    }
}
