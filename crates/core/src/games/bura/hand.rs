//! One hand of Bura, from the shuffle to its winner.
//!
//! A refusal is decided by the seat's own cards and the table, and never names a card.

use super::{Bura, Cards, Move, Variant};
use crate::{
    cards::{Card, Rank},
    games::{
        Chance, Faces, Illegal,
        matches::{Doubling, Side},
    },
};

/// The card points that make good a three-card claim.
const CLAIM: u32 = 31;

/// A hand in play.
#[derive(Clone, Debug)]
pub(super) struct Hand {
    pub(super) held: [Cards; 2],
    pub(super) piles: [Cards; 2],
    /// From the bottom up, so it starts with the trump card.
    pub(super) stock: Vec<Card>,
    pub(super) trump: Card,
    pub(super) first_leader: Side,
    /// The side that is about to lead or answer.
    pub(super) turn: Side,
    /// The cards that await an answer; none when a lead is due.
    pub(super) lead: Cards,
    /// The lead that a counter-lead sent back.
    pub(super) returned: Cards,
    pub(super) doubling: Doubling,
    pub(super) last_trick: Option<Trick>,
}

/// A finished trick, and the refill after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trick {
    pub(super) leader: Side,
    pub(super) lead: Cards,
    pub(super) answer: Cards,
    pub(super) passed: bool,
    pub(super) taker: Side,
    pub(super) drawn: [Cards; 2],
}

/// How a hand ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    /// Nobody, after a tie.
    pub(super) winner: Option<Side>,
    pub(super) how: &'static str,
    /// What each side turned up.
    pub(super) shown: [Option<Cards>; 2],
}

impl Hand {
    /// Shuffles the whole pack, and deals.
    pub(super) fn deal(variant: Variant, leader: Side, chance: &mut impl Chance) -> Self {
        let mut pack: Vec<u8> = Card::all().map(|card| (card.rank() >= variant.lowest()).into()).collect();
        let size = pack.iter().sum();
        let mut stock: Vec<Card> =
            (0..size).map(|_| Card::at(chance.take(&mut pack, Faces::Cards))).collect();
        let trump = stock.remove(2 * variant.hand_size());
        stock.push(trump);
        stock.reverse();
        let mut hand = Self {
            held: [Cards::NONE; 2],
            piles: [Cards::NONE; 2],
            stock,
            trump,
            first_leader: leader,
            turn: leader,
            lead: Cards::NONE,
            returned: Cards::NONE,
            doubling: Doubling::default(),
            last_trick: None,
        };
        hand.refill(variant);
        hand
    }

    /// Why the side to act may not make the move `chosen`, if it may not.
    pub(super) fn check(&self, rules: &Bura, chosen: Move) -> Result<(), Illegal> {
        if !matches!(chosen, Move::Bid(_)) {
            self.doubling.check_settled()?;
        }
        let due = self.lead.len();
        let leading = || Illegal::unless(due == 0, "the lead must be answered first");
        let answering = || Illegal::unless(due > 0, "nothing has been led: it is this seat's lead");
        let three_card = |what: &str| {
            Illegal::unless(rules.variant == Variant::ThreeCard, format_args!("five-card Bura has no {what}"))
        };
        let holds = |cards: Cards| {
            Illegal::unless(self.held[self.turn].includes(cards), "the seat does not hold every card named")
        };
        let answers = |cards: Cards| {
            answering()?;
            Illegal::unless(
                cards.len() == due,
                format_args!("give as many cards as were led, which is {due}"),
            )?;
            holds(cards)
        };
        match chosen {
            Move::Bid(bid) => self.doubling.check(&rules.ladder, self.turn, bid),
            Move::Lead(cards) => {
                leading()?;
                holds(cards)?;
                Illegal::unless(cards.suit().is_some(), "the cards of a lead are all of one suit")
            }
            Move::Answer(cards) => answers(cards),
            Move::Pass(cards) => three_card("passes").and_then(|()| answers(cards)),
            Move::Counter => answering().and_then(|()| self.check_counter(rules)),
            Move::Claim => three_card("claims").and_then(|()| leading()),
            Move::Declare => {
                three_card("declarations")?;
                Illegal::unless(self.declarable(rules).is_some(), "the seat's cards are no Bura")
            }
        }
    }

    /// Makes a checked move, and says if that ends the hand.
    pub(super) fn play(&mut self, rules: &Bura, chosen: Move) -> Option<End> {
        let side = self.turn;
        match chosen {
            Move::Bid(bid) => {
                let winner = self.doubling.bid(side, bid)?;
                Some(End { winner: Some(winner), how: "refused", shown: [None; 2] })
            }
            Move::Lead(cards) if rules.variant == Variant::ThreeCard && self.is_bura(rules, cards) => {
                self.declare(rules)
            }
            Move::Lead(cards) => self.lead(cards),
            Move::Counter => {
                self.returned = self.lead;
                self.held[side.other()].add(self.lead);
                self.lead(self.held[side])
            }
            Move::Answer(cards) => self.answer(rules.variant, cards, false),
            Move::Pass(cards) => self.answer(rules.variant, cards, true),
            Move::Claim => Some(self.claim("claim")),
            Move::Declare => self.declare(rules),
        }
    }

    fn check_counter(&self, rules: &Bura) -> Result<(), Illegal> {
        let (held, full) = (self.held[self.turn], rules.variant.hand_size());
        Illegal::unless(self.lead.len() < full, "a lead of a full hand cannot be counter-led")?;
        Illegal::unless(
            held.len() == full && held.suit().is_some(),
            format_args!("a counter-lead is {full} cards of one suit"),
        )?;
        if self.is_bura(rules, held) {
            Illegal::unless(rules.variant == Variant::FiveCard, "three trumps are declared, not counter-led")
        } else {
            Illegal::unless(rules.options.molodka, "this table does not allow a Molodka out of turn")
        }
    }

    fn is_bura(&self, rules: &Bura, cards: Cards) -> bool {
        cards.len() == rules.variant.hand_size() && cards.suit() == Some(self.trump.suit())
    }

    /// The name of the winning combination that the side on turn holds, if it holds one.
    fn declarable(&self, rules: &Bura) -> Option<&'static str> {
        let held = self.held[self.turn];
        let is_royal = held.iter().filter(|card| card.rank() == Rank::Ace).count() == 3
            && held.includes(Card::new(Rank::Ace, self.trump.suit()).into());
        if self.is_bura(rules, held) {
            Some("bura")
        } else {
            (is_royal && rules.options.royal_bura).then_some("royal-bura")
        }
    }

    fn declare(&self, rules: &Bura) -> Option<End> {
        let how = self.declarable(rules)?;
        Some(End { winner: Some(self.turn), how, shown: self.showing(self.held[self.turn]) })
    }

    fn claim(&self, how: &'static str) -> End {
        let pile = self.piles[self.turn];
        let winner = if pile.points() >= CLAIM { self.turn } else { self.turn.other() };
        End { winner: Some(winner), how, shown: self.showing(pile) }
    }

    fn showing(&self, cards: Cards) -> [Option<Cards>; 2] {
        Side::BOTH.map(|side| (side == self.turn).then_some(cards))
    }

    fn lead(&mut self, cards: Cards) -> Option<End> {
        self.held[self.turn] = self.held[self.turn].without(cards);
        self.lead = cards;
        self.turn = self.turn.other();
        None
    }

    fn answer(&mut self, variant: Variant, answer: Cards, passed: bool) -> Option<End> {
        let (answerer, leader, lead) = (self.turn, self.turn.other(), self.lead);
        let taker = if !passed && answer.beat(lead, self.trump.suit()) { answerer } else { leader };
        self.held[answerer] = self.held[answerer].without(answer);
        self.piles[taker].add(lead);
        self.piles[taker].add(answer);
        (self.turn, self.lead, self.returned) = (taker, Cards::NONE, Cards::NONE);
        let drawn = self.refill(variant);
        self.last_trick = Some(Trick { leader, lead, answer, passed, taker, drawn });

        self.held[taker].is_empty().then(|| match variant {
            Variant::ThreeCard => self.claim("last-trick"),
            // A pack holds 120, so the larger pile is the one with 61 or more.
            Variant::FiveCard => End {
                winner: Side::with_more(self.piles.map(Cards::points)),
                how: "counted",
                shown: self.piles.map(Some),
            },
        })
    }

    /// Deals one card at a time, first to the side on turn, until both hands are full or the stock is empty.
    fn refill(&mut self, variant: Variant) -> [Cards; 2] {
        let (mut side, mut drawn) = (self.turn, [Cards::NONE; 2]);
        while self.held[side].len() < variant.hand_size()
            && let Some(card) = self.stock.pop()
        {
            self.held[side].add(card.into());
            drawn[side].add(card.into());
            side = side.other();
        }
        drawn
    }
}
