//! One hand of dominoes, from the shuffle until a seat goes out or play locks.

use super::{Lay, Layout, Tile};
use crate::games::{Chance, Faces, Illegal, matches::Side};

const DEALT: usize = 7;
/// This many tiles of the stock are never drawn.
const RESERVE: usize = 2;
/// Only multiples of this are scored.
const UNIT: u32 = 5;

/// A hand in play.
#[derive(Clone, Debug)]
pub(super) struct Hand {
    /// Each in the set's order, so that nothing shows the order of the deal.
    pub(super) held: [Vec<Tile>; 2],
    /// From the bottom up.
    pub(super) stock: Vec<Tile>,
    pub(super) layout: Layout,
    pub(super) turn: Side,
    /// Whether the opener is free to lay any tile, as it is in every hand but the first.
    opens_freely: bool,
    /// The side that laid the last tile other than a double.
    pub(super) locker: Side,
    pub(super) last_turn: Option<Turn>,
}

/// A tile laid, and what it forced on the other side.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub(super) side: Side,
    pub(super) lay: Lay,
    pub(super) scored: u32,
    pub(super) drawn: Vec<Tile>,
    pub(super) passed: bool,
}

/// Why a hand is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    /// This side has laid its last tile.
    Out(Side),
    /// Neither side can lay or draw.
    Riba,
}

pub(super) fn pips(tiles: &[Tile]) -> u32 {
    tiles.iter().copied().map(Tile::pips).sum()
}

fn strongest(tiles: &[Tile]) -> Option<Tile> {
    tiles.iter().copied().max_by_key(|tile| tile.precedence())
}

impl Hand {
    /// Shuffles the whole set, and deals. Without an `opener`, the holder of the strongest tile opens with it.
    pub(super) fn deal(opener: Option<Side>, chance: &mut impl Chance) -> Self {
        let set = Tile::set();
        let (mut left, spell) = (vec![1; set.len()], |index: usize| set[index].to_string());
        let mut stock: Vec<Tile> =
            set.iter().map(|_| set[chance.take(&mut left, Faces::Spelled(&spell))]).collect();
        stock.reverse();
        let held = Side::BOTH.map(|_| {
            let mut tiles = stock.split_off(stock.len() - DEALT);
            tiles.sort();
            tiles
        });
        let stronger = Side::with_more(held.each_ref().map(|tiles| strongest(tiles).map(Tile::precedence)));
        let turn = opener.or(stronger).expect("no two tiles have the same precedence");
        let layout = Layout::default();
        Self { held, stock, layout, turn, opens_freely: opener.is_some(), locker: turn, last_turn: None }
    }

    /// Why the side on turn may not make `lay`, if it may not. No refusal names a tile that it holds.
    pub(super) fn check(&self, Lay { tile, end }: Lay) -> Result<(), Illegal> {
        let held = &self.held[self.turn];
        Illegal::unless(held.contains(&tile), "the seat does not hold that tile")?;
        match (self.layout.is_empty(), end) {
            (true, None) => Illegal::unless(
                self.opens_freely || strongest(held) == Some(tile),
                "a match opens with the highest double or, if there is none, the heaviest tile",
            ),
            (true, Some(_)) => {
                Err(Illegal("a hand's first tile has no end to name: write it as in lay:4-6".into()))
            }
            (false, None) => Err(Illegal("name the end to lay on, as in lay:4-6:left".into())),
            (false, Some(end)) => {
                let name = end.name();
                let number = self.layout.takes(end).ok_or_else(|| {
                    Illegal(format!("the {name} arm opens once the spinner has a tile on both sides"))
                })?;
                Illegal::unless(
                    tile.beyond(number).is_some(),
                    format_args!("the {name} end takes a {number}"),
                )
            }
        }
    }

    /// Makes a checked `lay` and the draws and passes that it forces. Returns what its count scores.
    pub(super) fn play(&mut self, lay: Lay) -> (u32, Option<Finish>) {
        let (side, other) = (self.turn, self.turn.other());
        self.held[side].retain(|&tile| tile != lay.tile);
        self.layout.lay(lay.tile, lay.end);
        if !lay.tile.is_double() {
            self.locker = side;
        }
        let scored = Some(self.layout.count()).filter(|count| count.is_multiple_of(UNIT)).unwrap_or(0);

        let is_out = self.held[side].is_empty();
        let drawn = if is_out { Vec::new() } else { self.draw(other) };
        let passed = !is_out && !self.can_lay(other);
        self.turn = if passed { side } else { other };
        self.last_turn = Some(Turn { side, lay, scored, drawn, passed });
        let is_riba = passed && !self.can_lay(side);
        (scored, is_out.then_some(Finish::Out(side)).or(is_riba.then_some(Finish::Riba)))
    }

    /// The side that wins the finished hand, if one does, and what it scores for the other's pips.
    pub(super) fn award(&self, finish: Finish) -> Option<(Side, u32)> {
        let pips = self.held.each_ref().map(|tiles| pips(tiles));
        let winner = match finish {
            Finish::Out(side) => side,
            Finish::Riba => Side::with_more(pips)?.other(),
        };
        Some((winner, pips[winner.other()].next_multiple_of(UNIT)))
    }

    fn can_lay(&self, side: Side) -> bool {
        self.held[side].iter().any(|&tile| self.layout.ends_for(tile).next().is_some())
    }

    /// Draws for `side` until it can lay, or only the reserve is left.
    fn draw(&mut self, side: Side) -> Vec<Tile> {
        let mut drawn = Vec::new();
        while !self.can_lay(side)
            && self.stock.len() > RESERVE
            && let Some(tile) = self.stock.pop()
        {
            self.held[side].push(tile);
            drawn.push(tile);
        }
        self.held[side].sort();
        drawn
    }
}
