//! One seat's hands, and what they come to against the dealer's.

use arrayvec::ArrayVec;

use super::{
    Blackjack, Hand, Spot, Standing,
    pays::{SURRENDER, result_name},
};
use crate::{
    api::blackjack_outcome,
    cards::Card,
    games::{Bet, BetNo, Felt, Payout, Seat},
};

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) seat: Seat,
    pub(super) main: BetNo,
    pub(super) hands: ArrayVec<Hand, 2>,
    pub(super) insured: bool,
}

impl Player {
    /// The main bets, each of which seats a player.
    #[inline(always)]
    pub(super) fn mains(felt: &Felt<Spot>) -> impl Iterator<Item = BetNo> {
        felt.numbers().filter(|&bet| felt.bet(bet).spot == Spot::Main)
    }

    /// The player of a `main` bet, who has no hand yet.
    #[inline(always)]
    pub(super) fn of(felt: &Felt<Spot>, main: BetNo) -> Self {
        Self { seat: felt.bet(main).seat, main, hands: ArrayVec::new(), insured: false }
    }

    /// A player with an empty hand for each main bet.
    pub(super) fn all(felt: &Felt<Spot>) -> impl Iterator<Item = Self> {
        Self::mains(felt)
            .map(|main| Self { hands: [Hand::default()].into_iter().collect(), ..Self::of(felt, main) })
    }

    #[inline]
    pub(super) fn split(&mut self) {
        self.hands = self.hands[0].cards().iter().copied().map(Hand::split_from).collect();
    }

    #[inline]
    pub(super) fn results(&self) -> impl Iterator<Item = (Standing, bool)> {
        self.hands.iter().map(|hand| (hand.standing(), hand.doubled))
    }

    /// What one of its bets comes to that was open until the `dealer` had played.
    #[inline]
    pub(super) fn pay(
        &self,
        game: &Blackjack,
        &Bet { spot, stake, .. }: &Bet<Spot>,
        dealer: &Hand,
    ) -> Payout {
        let (first, against) = (&self.hands[0], dealer.standing());
        match spot {
            Spot::Main | Spot::Behind if first.surrendered => game.pay_surrender(stake, against),
            Spot::Main => game.pay_main(stake, self.results(), against),
            Spot::Behind => game.pay_main(stake, [(first.standing(), false)], against),
            Spot::Insurance => game.pay_insurance(stake, against == Standing::Blackjack),
            Spot::Buster => {
                let bust_with = (against == Standing::Bust).then_some(dealer.cards().len());
                game.pay_buster(stake, bust_with, first.standing() == Standing::Blackjack)
            }
            _ => unreachable!("the deal settled the other side bets"),
        }
    }

    /// Its hands, with their results against a `dealer` who has played.
    pub(super) fn view(&self, hand_in_play: Option<u8>, dealer: Option<&Hand>) -> blackjack_outcome::Seat {
        let result = |hand: &Hand| match (hand.standing(), dealer) {
            _ if hand.surrendered => SURRENDER.name,
            (Standing::Bust, _) => Payout::LOST.line.name,
            (standing, Some(dealer)) => result_name(standing.against(dealer.standing())),
            _ => "",
        };
        blackjack_outcome::Seat {
            seat: self.seat.0,
            hands: self.hands.iter().map(|hand| shown(hand, result(hand))).collect(),
            insured: self.insured,
            hand_in_play: hand_in_play.map(u32::from),
        }
    }
}

/// The dealer's hand: only its up card until the round `is_over`.
pub(super) fn dealers(hand: &Hand, is_over: bool) -> blackjack_outcome::Hand {
    let mut face_up = Hand::default();
    face_up.push(hand.cards()[0]);
    shown(if is_over { hand } else { &face_up }, "")
}

pub(super) fn shown(hand: &Hand, result: &str) -> blackjack_outcome::Hand {
    blackjack_outcome::Hand {
        cards: hand.cards().iter().map(Card::to_string).collect(),
        points: hand.total().points().into(),
        soft: hand.total().is_soft(),
        blackjack: hand.standing() == Standing::Blackjack,
        doubled: hand.doubled,
        result: result.into(),
    }
}

/// Settles all insurance, once the peek has found no blackjack.
#[inline]
pub(super) fn collect_insurance(game: &Blackjack, felt: &mut Felt<Spot>) {
    for number in felt.numbers() {
        let bet = felt.bet(number);
        if bet.spot == Spot::Insurance {
            felt.settle(number, game.pay_insurance(bet.stake, false));
        }
    }
}
