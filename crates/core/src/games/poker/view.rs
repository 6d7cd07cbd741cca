//! What the table shows. The view before the showdown is made from the face-up cards alone, so it
//! cannot give away the others.

use super::{Deal, Showdown, Variant, variant::rank_of};
use crate::{
    api::{PokerOutcome, poker_outcome::Hand},
    cards::{Card, HandClass, HandRank},
};

pub(super) fn while_deciding<V: Variant>(face_up: &Deal) -> PokerOutcome {
    let face_down = (V::LAYOUT.hand - face_up.dealer.len()) as u32;
    PokerOutcome {
        player: Some(hand::<V::Rank>(&face_up.player, &face_up.board)),
        dealer: Some(Hand { cards: spell(&face_up.dealer), face_down, ..Hand::default() }),
        board: spell(&face_up.board),
        ..PokerOutcome::default()
    }
}

pub(super) fn after_showdown<V: Variant>(variant: &V, deal: &Deal) -> PokerOutcome {
    let (player, dealer) = deal.ranks::<V>();
    let showdown = match Showdown::of(player, dealer, variant.qualifying()) {
        Showdown::Unqualified => "unqualified",
        Showdown::Won => "player",
        Showdown::Tied => "tie",
        Showdown::Lost => "dealer",
    };
    PokerOutcome {
        player: Some(hand::<V::Rank>(&deal.player, &deal.board)),
        dealer: Some(hand::<V::Rank>(&deal.dealer, &deal.board)),
        board: spell(&deal.board),
        showdown: showdown.into(),
        ..PokerOutcome::default()
    }
}

fn hand<R: HandRank>(own: &[Card], board: &[Card]) -> Hand {
    let rank: R = rank_of(own, board);
    // Drops each card that the hand is as good without. Its own go first, so a board that plays is shown.
    let mut best = [own, board].concat();
    let mut at = 0;
    while best.len() > R::CARDS {
        if rank_of::<R>(&best[..at], &best[at + 1..]) == rank {
            best.remove(at);
        } else {
            at += 1;
        }
    }
    Hand { cards: spell(own), face_down: 0, name: rank.class().name().into(), best: spell(&best) }
}

fn spell(cards: &[Card]) -> Vec<String> {
    cards.iter().map(ToString::to_string).collect()
}
