//! What each blackjack bet returns, as functions of the cards alone, so that an analyser can call what
//! the table does. Where cards make several lines of a side bet, the one that is listed first pays.

use std::cmp::Ordering;

use serde::Deserialize;

use super::{Blackjack, Spot, Standing, Total, value};
use crate::{
    cards::Card,
    games::{Line, Payout, ruleset::exactly},
    money::{Amount, Odds},
};

/// The line of a bet behind a seat that nobody took. Its stake comes back.
pub const EMPTY_SEAT: Line = Line::named("empty-seat");
pub(super) const SURRENDER: Line = Line::named("surrender");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pays {
    blackjack: Odds,
    insurance: Odds,
    perfect_pairs: Option<PerfectPairs>,
    twenty_one_plus_three: Option<TwentyOnePlusThree>,
    top_three: Option<TopThree>,
    lucky_lucky: Option<LuckyLucky>,
    buster: Option<Buster>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PerfectPairs {
    perfect: Odds,
    coloured: Odds,
    mixed: Odds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct TwentyOnePlusThree {
    suited_trips: Odds,
    straight_flush: Odds,
    trips: Odds,
    straight: Odds,
    flush: Odds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct TopThree {
    suited_trips: Odds,
    straight_flush: Odds,
    trips: Odds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LuckyLucky {
    suited_777: Odds,
    suited_678: Odds,
    any_777: Odds,
    any_678: Odds,
    suited_21: Odds,
    any_21: Odds,
    any_20: Odds,
    any_19: Odds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Buster {
    #[serde(deserialize_with = "exactly")]
    cards: [Odds; 6],
    #[serde(deserialize_with = "exactly")]
    with_blackjack: [Odds; 2],
}

/// A side bet's winning line and its pay.
type Win = Option<(Line, Odds)>;

impl Blackjack {
    /// What a main bet that opened with `stake` comes to. Each of its one or two `hands` comes with
    /// whether it was doubled. The line counts the opening stakes won or lost, as in `win:2`.
    #[inline(always)]
    pub fn pay_main(
        &self,
        stake: Amount,
        hands: impl IntoIterator<Item = (Standing, bool)>,
        dealer: Standing,
    ) -> Payout {
        let (mut staked, mut returned) = (0_u32, 0_u32);
        for (hand, doubled) in hands {
            let stakes = if doubled { 2 } else { 1 };
            staked += stakes;
            if hand == Standing::Blackjack && dealer != Standing::Blackjack {
                return Line::named("blackjack").returning(self.pays.blackjack.with_stake(stake));
            }
            // A push returns the stakes, and a win as much again.
            let result = hand.against(dealer);
            returned += stakes * (u32::from(result.is_ge()) + u32::from(result.is_gt()));
        }
        let name = result_name(returned.cmp(&staked));
        let number = Some(returned.abs_diff(staked)).filter(|&stakes| stakes > 1);
        Line { name, number }.returning(stake * returned)
    }

    /// What a main bet of `stake` comes to once its hand has been given up.
    #[inline]
    pub fn pay_surrender(&self, stake: Amount, dealer: Standing) -> Payout {
        if dealer == Standing::Blackjack { Payout::LOST } else { SURRENDER.returning(stake.scaled(1, 2)) }
    }

    /// What `stake` on insurance comes to.
    #[inline]
    pub fn pay_insurance(&self, stake: Amount, dealer_has_blackjack: bool) -> Payout {
        paid(stake, dealer_has_blackjack.then_some((Line::WIN, self.pays.insurance)))
    }

    /// What `stake` on `spot` comes to on the player's first two cards and the dealer's up card, in that
    /// order. `None` unless `spot` is a side bet of this ruleset that those cards decide.
    pub fn pay_on_deal(&self, spot: Spot, stake: Amount, cards: [Card; 3]) -> Option<Payout> {
        let pays = &self.pays;
        let win = match spot {
            Spot::PerfectPairs => pays.perfect_pairs.as_ref()?.win(cards[0], cards[1]),
            Spot::TwentyOnePlusThree => pays.twenty_one_plus_three.as_ref()?.win(Three::of(cards)),
            Spot::TopThree => pays.top_three.as_ref()?.win(Three::of(cards)),
            Spot::LuckyLucky => pays.lucky_lucky.as_ref()?.win(Three::of(cards)),
            Spot::Main | Spot::Behind | Spot::Buster | Spot::Insurance => return None,
        };
        Some(paid(stake, win))
    }

    /// What `stake` on Buster comes to. `bust_with` is how many cards the dealer bust with, if at all.
    #[inline]
    pub fn pay_buster(&self, stake: Amount, bust_with: Option<usize>, player_has_blackjack: bool) -> Payout {
        paid(stake, self.pays.buster.as_ref().and_then(|pays| pays.win(bust_with?, player_has_blackjack)))
    }
}

#[inline]
pub(super) fn result_name(result: Ordering) -> &'static str {
    match result {
        Ordering::Greater => Line::WIN.name,
        Ordering::Equal => Line::PUSH.name,
        Ordering::Less => Line::LOSE.name,
    }
}

#[inline]
fn paid(stake: Amount, win: Win) -> Payout {
    win.map_or(Payout::LOST, |(line, odds)| line.returning(odds.with_stake(stake)))
}

/// The first line that is made.
fn first<const N: usize>(lines: [(bool, &'static str, Odds); N]) -> Win {
    lines.into_iter().find(|&(made, ..)| made).map(|(_, name, odds)| (Line::named(name), odds))
}

impl Pays {
    /// The most that one line of `spot` wins on `stake`; `None` if the ruleset does not offer it.
    pub(super) fn top_win(&self, spot: Spot, stake: Amount) -> Option<Amount> {
        let top = |pays: &[Odds]| pays.iter().map(|odds| odds.of(stake)).max();
        match spot {
            Spot::Main | Spot::Behind => top(&[self.blackjack]),
            Spot::Insurance => top(&[self.insurance]),
            Spot::PerfectPairs => {
                self.perfect_pairs.as_ref().and_then(|p| top(&[p.perfect, p.coloured, p.mixed]))
            }
            Spot::TwentyOnePlusThree => {
                let p = self.twenty_one_plus_three.as_ref()?;
                top(&[p.suited_trips, p.straight_flush, p.trips, p.straight, p.flush])
            }
            Spot::TopThree => {
                self.top_three.as_ref().and_then(|p| top(&[p.suited_trips, p.straight_flush, p.trips]))
            }
            Spot::LuckyLucky => {
                let p = self.lucky_lucky.as_ref()?;
                top(&[
                    p.suited_777,
                    p.suited_678,
                    p.any_777,
                    p.any_678,
                    p.suited_21,
                    p.any_21,
                    p.any_20,
                    p.any_19,
                ])
            }
            Spot::Buster => self.buster.as_ref().and_then(|p| top(&p.cards).max(top(&p.with_blackjack))),
        }
    }
}

/// What the side bets ask about three cards.
struct Three {
    /// In rising order, with the ace as 1.
    ranks: [u8; 3],
    suited: bool,
    points: u8,
}

impl Three {
    fn of(cards: [Card; 3]) -> Self {
        let mut ranks = cards.map(|card| card.rank().ace_low());
        ranks.sort_unstable();
        Self {
            ranks,
            suited: cards.iter().all(|card| card.suit() == cards[0].suit()),
            points: cards.map(value).into_iter().fold(Total::default(), Total::plus).points(),
        }
    }

    fn is_trips(&self) -> bool {
        self.ranks[0] == self.ranks[2]
    }

    /// A-2-3 and Q-K-A are straights, and K-A-2 is not.
    fn is_straight(&self) -> bool {
        let low = self.ranks[0];
        self.ranks == [low, low + 1, low + 2] || self.ranks == [1, 12, 13]
    }
}

impl PerfectPairs {
    fn win(&self, a: Card, b: Card) -> Win {
        let pair = a.rank() == b.rank();
        first([
            (a == b, "perfect", self.perfect),
            (pair && a.suit().is_red() == b.suit().is_red(), "coloured", self.coloured),
            (pair, "mixed", self.mixed),
        ])
    }
}

impl TwentyOnePlusThree {
    fn win(&self, three: Three) -> Win {
        first([
            (three.suited && three.is_trips(), "suited-trips", self.suited_trips),
            (three.suited && three.is_straight(), "straight-flush", self.straight_flush),
            (three.is_trips(), "trips", self.trips),
            (three.is_straight(), "straight", self.straight),
            (three.suited, "flush", self.flush),
        ])
    }
}

impl TopThree {
    fn win(&self, three: Three) -> Win {
        first([
            (three.suited && three.is_trips(), "suited-trips", self.suited_trips),
            (three.suited && three.is_straight(), "straight-flush", self.straight_flush),
            (three.is_trips(), "trips", self.trips),
        ])
    }
}

impl LuckyLucky {
    fn win(&self, Three { ranks, suited, points }: Three) -> Win {
        first([
            (suited && ranks == [7, 7, 7], "suited-777", self.suited_777),
            (suited && ranks == [6, 7, 8], "suited-678", self.suited_678),
            (ranks == [7, 7, 7], "any-777", self.any_777),
            (ranks == [6, 7, 8], "any-678", self.any_678),
            (suited && points == 21, "suited-21", self.suited_21),
            (points == 21, "any-21", self.any_21),
            (points == 20, "any-20", self.any_20),
            (points == 19, "any-19", self.any_19),
        ])
    }
}

impl Buster {
    fn win(&self, cards: usize, player_has_blackjack: bool) -> Win {
        let cards = cards.min(8);
        Some(if player_has_blackjack && cards >= 7 {
            (Line::numbered("blackjack-and-cards", cards as u32), self.with_blackjack[cards - 7])
        } else {
            (Line::numbered("cards", cards as u32), self.cards[cards.checked_sub(3)?])
        })
    }
}
