//! A round of blackjack from the deal to the dealer's last card.
//!
//! The hole card is read only by a peek, after every seat has answered on insurance, and at the end. A
//! round lives in fixed arrays and allocates nothing, since it is simulated by the million.

use arrayvec::ArrayVec;

use super::{
    Action, Blackjack, EMPTY_SEAT, Hand, MOST_SEATS, Spot, Standing,
    player::{Player, collect_insurance, dealers},
    value,
};
use crate::{
    api,
    cards::Card,
    games::{BetNo, Chance, Felt, Physical, Seat, chance::Nth},
};

/// A round of blackjack.
#[derive(Clone, Debug)]
pub struct Round {
    /// In the order of their seats.
    players: ArrayVec<Player, MOST_SEATS>,
    dealer: Hand,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Every seat answers, side by side.
    Insurance {
        undecided: u8,
    },
    /// Indices into the players, and into that player's hands.
    Play {
        player: u8,
        hand: u8,
    },
    Over,
}

impl Round {
    /// The dealer's up card.
    #[inline]
    pub fn up_card(&self) -> Card {
        self.dealer.cards()[0]
    }

    /// The hand that is to act. There is none while insurance is offered, or once the round is over.
    #[inline]
    pub fn hand_in_play(&self) -> Option<&Hand> {
        match self.phase {
            Phase::Play { player, hand } => Some(&self.players[usize::from(player)].hands[usize::from(hand)]),
            Phase::Insurance { .. } | Phase::Over => None,
        }
    }

    /// A table with no cards on it.
    pub(super) fn empty() -> Self {
        Self { players: ArrayVec::new(), dealer: Hand::default(), phase: Phase::Over }
    }

    /// Clears the table, deals, pays the side bets that the deal decides, and goes on to the first decision.
    #[inline]
    pub(super) fn deal(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        self.players.clear();
        self.dealer = Hand::default();
        for main in Player::mains(felt) {
            self.players.push(Player::of(felt, main));
        }
        self.players.sort_unstable_by_key(|player| player.seat);
        // Each hand is made where it lies. Copying one that has only just been written would stall the processor.
        self.players.iter_mut().for_each(|player| player.hands.push(Hand::default()));
        for _ in 0..2 {
            for player in &mut self.players {
                deal_to(&mut player.hands[0], Some(player.seat), felt, chance);
            }
            deal_to(&mut self.dealer, None, felt, chance);
        }
        for number in felt.numbers() {
            let bet = felt.bet(number);
            if bet.spot == Spot::Behind {
                if self.players.iter().all(|player| player.seat != bet.seat) {
                    felt.settle(number, EMPTY_SEAT.returning(bet.stake));
                }
            } else if bet.spot != Spot::Main {
                let held = self.player(bet.seat).hands[0].cards();
                if let Some(payout) =
                    game.pay_on_deal(bet.spot, bet.stake, [held[0], held[1], self.up_card()])
                {
                    felt.settle(number, payout);
                }
            }
        }
        if value(self.up_card()) == 1 && !self.players.is_empty() {
            self.phase = Phase::Insurance { undecided: self.players.len() as u8 };
        } else {
            self.peek(game, felt, chance);
        }
    }

    #[inline]
    pub(super) fn waiting(&self, seats: &mut Vec<Seat>) {
        match self.phase {
            Phase::Insurance { .. } => seats.extend(self.players.iter().map(|player| player.seat)),
            Phase::Play { player, .. } => seats.push(self.players[usize::from(player)].seat),
            Phase::Over => {}
        }
    }

    /// The main bet of `seat`.
    #[inline]
    pub(super) fn main_bet(&self, seat: Seat) -> BetNo {
        self.player(seat).main
    }

    /// Takes a checked action.
    #[inline]
    pub(super) fn act(
        &mut self,
        game: &Blackjack,
        felt: &mut Felt<Spot>,
        seat: Seat,
        action: Action,
        chance: &mut impl Chance,
    ) {
        match self.phase {
            Phase::Insurance { undecided } => {
                let at = self.place_of(seat);
                self.players[at].insured = action == Action::Insure;
                self.phase = Phase::Insurance { undecided: undecided - 1 };
                if undecided == 1 {
                    self.peek(game, felt, chance);
                }
            }
            Phase::Play { player, mut hand } => {
                let seated = &mut self.players[usize::from(player)];
                match action {
                    Action::Hit | Action::Double => {
                        let hand = &mut seated.hands[usize::from(hand)];
                        hand.doubled = action == Action::Double;
                        deal_to(hand, Some(seat), felt, chance);
                    }
                    Action::Split => seated.split(),
                    Action::Surrender => seated.hands[0].surrendered = true,
                    Action::Stand => hand += 1,
                    Action::Insure | Action::Decline => unreachable!("insurance is over"),
                }
                self.play_from(player, hand, game, felt, chance);
            }
            Phase::Over => unreachable!("nobody acts in a round that is over"),
        }
    }

    pub(super) fn view(&self) -> api::BlackjackOutcome {
        let is_over = self.phase == Phase::Over;
        let seat = |(at, player): (usize, &Player)| {
            let hand_in_play = match self.phase {
                Phase::Play { player, hand } if usize::from(player) == at => Some(hand),
                _ => None,
            };
            player.view(hand_in_play, is_over.then_some(&self.dealer))
        };
        let phase = match self.phase {
            Phase::Insurance { .. } => "insurance",
            Phase::Play { .. } => "play",
            Phase::Over => "over",
        };
        api::BlackjackOutcome {
            seats: self.players.iter().enumerate().map(seat).collect(),
            dealer: Some(dealers(&self.dealer, is_over)),
            run: None,
            phase: phase.into(),
        }
    }

    /// Looks for a blackjack if the rules say so, and then starts the play.
    #[inline(always)]
    fn peek(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        if game.peeks_under(value(self.up_card())) {
            if self.dealer.standing() == Standing::Blackjack {
                return self.finish(game, felt, chance);
            }
            collect_insurance(game, felt);
        }
        self.play_from(0, 0, game, felt, chance);
    }

    /// Goes on to the next hand that has a choice, from this one. A split hand gets its second card when
    /// it is reached, and a seat whose hands are all bust loses as it is left.
    #[inline(always)]
    fn play_from(
        &mut self,
        mut at: u8,
        mut index: u8,
        game: &Blackjack,
        felt: &mut Felt<Spot>,
        chance: &mut impl Chance,
    ) {
        while let Some(player) = self.players.get_mut(usize::from(at)) {
            while let Some(hand) = player.hands.get_mut(usize::from(index)) {
                if hand.cards().len() == 1 {
                    deal_to(hand, Some(player.seat), felt, chance);
                }
                if hand.is_open() {
                    self.phase = Phase::Play { player: at, hand: index };
                    return;
                }
                index += 1;
            }
            if player.hands.iter().all(|hand| hand.standing() == Standing::Bust) {
                // A bust loses to whatever the dealer has, so the hole card is not looked at.
                felt.settle(
                    player.main,
                    game.pay_main(felt.bet(player.main).stake, player.results(), Standing::Bust),
                );
            }
            (at, index) = (at + 1, 0);
        }
        self.finish(game, felt, chance);
    }

    /// Plays the dealer's hand, if any bet depends on its total, and settles the rest.
    #[inline]
    fn finish(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        let mut hands = self.players.iter().flat_map(|player| &player.hands);
        if hands.any(|hand| !hand.surrendered && matches!(hand.standing(), Standing::Points(_)))
            || felt.bets().iter().any(|bet| bet.spot == Spot::Buster)
        {
            while game.dealer_draws(self.dealer.total()) {
                deal_to(&mut self.dealer, None, felt, chance);
            }
        }
        felt.settle_rest(|bet| self.player(bet.seat).pay(game, bet, &self.dealer));
        self.phase = Phase::Over;
    }

    #[inline]
    fn player(&self, seat: Seat) -> &Player {
        &self.players[self.place_of(seat)]
    }

    #[inline]
    fn place_of(&self, seat: Seat) -> usize {
        self.players.iter().position(|player| player.seat == seat).expect("a seat in play has a main bet")
    }
}

/// Deals a card to a hand of `seat`, or to the dealer's, whose second lies face down.
#[inline(always)]
pub(super) fn deal_to(hand: &mut Hand, seat: Option<Seat>, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
    let nth = Nth(hand.cards().len());
    hand.push(match seat {
        Some(Seat(seat)) => felt.deal(chance, Physical::shown(format_args!("seat {seat}'s {nth} card"))),
        None => felt.deal(chance, Physical::card(format_args!("the dealer's {nth} card"), nth.0 == 1)),
    });
}
