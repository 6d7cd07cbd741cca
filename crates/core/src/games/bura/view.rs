//! What a viewer sees of Bura: never the other hand, the stock, a pile in play, or cards that another passed.

use super::{Bura, Cards, Ended, State, Trick};
use crate::{
    api::{self, bura_outcome},
    games::matches::{Colour, Side},
};

pub(super) fn of(
    rules: &Bura,
    state: &State,
    standing: api::MatchStanding,
    viewer: Option<Side>,
) -> api::BuraOutcome {
    let hand = &state.hand;
    let spelled = |colour: Option<Colour>| colour.map(|colour| colour.to_string()).unwrap_or_default();
    let sizes = |cards: [Cards; 2]| cards.map(|cards| cards.len() as u32).into();
    api::BuraOutcome {
        standing: Some(standing),
        doubling: Some(hand.doubling.view(&rules.ladder)),
        colour: spelled(state.colour),
        guess: spelled(state.guess),
        trump: hand.trump.to_string(),
        cards: own(hand.held, viewer),
        hand_sizes: sizes(hand.held),
        pile_sizes: sizes(hand.piles),
        stock_size: hand.stock.len() as u32,
        turn: hand.turn.number(),
        lead: hand.lead.spelled(),
        returned: hand.returned.spelled(),
        last_trick: hand.last_trick.map(|last| trick(last, viewer)),
        last_hand: state.last_hand.map(|last| ended(last, viewer)),
    }
}

fn own(cards: [Cards; 2], viewer: Option<Side>) -> Vec<String> {
    viewer.map_or(Cards::NONE, |side| cards[side]).spelled()
}

fn trick(trick: Trick, viewer: Option<Side>) -> bura_outcome::Trick {
    let sees_answer = !trick.passed || viewer == Some(trick.leader.other());
    bura_outcome::Trick {
        leader: trick.leader.number(),
        lead: trick.lead.spelled(),
        answer: if sees_answer { trick.answer.spelled() } else { Vec::new() },
        passed: trick.passed,
        taker: trick.taker.number(),
        refill: trick.drawn[trick.taker].len() as u32,
        drawn: own(trick.drawn, viewer),
    }
}

fn ended(Ended { end, points, last_trick }: Ended, viewer: Option<Side>) -> bura_outcome::Ended {
    let shown = |side: Side| {
        let cards = end.shown[side]?;
        Some(bura_outcome::Shown { seat: side.number(), cards: cards.spelled(), card_points: cards.points() })
    };
    bura_outcome::Ended {
        winner: end.winner.map(Side::number),
        points,
        how: end.how.into(),
        shown: Side::BOTH.into_iter().filter_map(shown).collect(),
        last_trick: last_trick.map(|last| trick(last, viewer)),
    }
}
