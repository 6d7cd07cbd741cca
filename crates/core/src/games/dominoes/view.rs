//! What a viewer sees of dominoes: never the stock, nor the other seat's tiles until their hand has ended.

use super::{
    State, Tile,
    hand::{Finish, Hand, Turn, pips},
    layout::{End, Laid, Layout},
};
use crate::{
    api::{self, dominoes_outcome},
    games::matches::Side,
};

pub(super) fn of(state: &State, standing: api::MatchStanding, viewer: Option<Side>) -> api::DominoesOutcome {
    let hand = &state.hand;
    api::DominoesOutcome {
        standing: Some(standing),
        overtime: state.overtime,
        tiles: viewer.map(|side| spelled(&hand.held[side])).unwrap_or_default(),
        hand_sizes: hand.held.iter().map(|tiles| tiles.len() as u32).collect(),
        stock_size: hand.stock.len() as u32,
        layout: Some(layout(&hand.layout)),
        last_turn: hand.last_turn.as_ref().map(|last| turn(last, viewer)),
        last_hand: state.last_hand.as_ref().map(|(hand, finish)| ended(hand, *finish, viewer)),
    }
}

fn spelled(tiles: &[Tile]) -> Vec<String> {
    tiles.iter().map(Tile::to_string).collect()
}

fn layout(layout: &Layout) -> dominoes_outcome::Layout {
    let as_laid = |tiles: &[Laid]| tiles.iter().map(|[first, second]| format!("{first}-{second}")).collect();
    let open = |end: End| Some((end.name().into(), layout.takes(end)?.into()));
    dominoes_outcome::Layout {
        line: as_laid(&layout.line),
        spinner: layout.spinner.map(|at| at as u32),
        up: as_laid(&layout.up),
        down: as_laid(&layout.down),
        ends: End::ALL.into_iter().filter_map(open).collect(),
        count: layout.count(),
    }
}

fn turn(turn: &Turn, viewer: Option<Side>) -> dominoes_outcome::Turn {
    dominoes_outcome::Turn {
        seat: turn.side.number(),
        tile: turn.lay.tile.to_string(),
        end: turn.lay.end.map_or("", End::name).into(),
        scored: turn.scored,
        draws: turn.drawn.len() as u32,
        drawn: if viewer == Some(turn.side.other()) { spelled(&turn.drawn) } else { Vec::new() },
        passed: turn.passed,
    }
}

fn ended(hand: &Hand, finish: Finish, viewer: Option<Side>) -> dominoes_outcome::Ended {
    let award = hand.award(finish);
    let left = |tiles: &Vec<Tile>| dominoes_outcome::Left { tiles: spelled(tiles), pips: pips(tiles) };
    dominoes_outcome::Ended {
        winner: award.map(|(winner, _)| winner.number()),
        points: award.map_or(0, |(_, points)| points),
        how: if finish == Finish::Riba { "riba" } else { "out" }.into(),
        left: hand.held.iter().map(left).collect(),
        last_turn: hand.last_turn.as_ref().map(|last| turn(last, viewer)),
        layout: Some(layout(&hand.layout)),
    }
}
