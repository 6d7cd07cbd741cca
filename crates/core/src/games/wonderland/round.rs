//! A drawn round: who has yet to choose, and what each bet is paid under the win cap.

use super::{Bonus, Choice, Spot, Total, Wonderland, dice::Rolls, spins::Played};
use crate::{
    games::{BetNo, Chance, Felt, Line, Payout, Seat},
    money::Amount,
};

/// All that a round has drawn, and what each seat has chosen.
#[derive(Clone, Debug)]
pub struct Round {
    /// What each respin multiplied by.
    pub(super) respins: Vec<u32>,
    /// Their product, up to its ceiling.
    pub(super) multiplier: u32,
    pub(super) ending: Ending,
    /// Every seat with a bet, in rising order.
    players: Vec<Player>,
    undecided: usize,
}

/// What the last spin of the main wheel led to.
#[derive(Clone, Debug)]
pub(super) enum Ending {
    Number(u32),
    /// A studio rolls only when every player has a die.
    MagicDice(Option<Rolls>),
    WonderSpins(Played),
    /// The multiplier behind each suit.
    CardSoldiers([u32; 4]),
    Caterpillar(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Player {
    seat: Seat,
    pub(super) first_bet: BetNo,
    to_choose: bool,
    pub(super) choice: Option<Choice>,
    /// What the seat's bets would have won at the highest total of a Wonder Spins bonus.
    at_peak: Amount,
    paid: Amount,
    pub(super) capped: bool,
}

/// What the round comes to for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    /// The wheel stopped on this number.
    Number(u32),
    /// The award of the player's die.
    MagicDice(u32),
    /// The bonus with so many spins came to this total, in which the respins are already counted.
    WonderSpins(u32, Total),
    /// This bonus multiplies every stake by so much.
    Mystery(Bonus, u32),
}

impl Prize {
    /// What `stake` on `spot` comes to before the win cap, after respins that multiply by `multiplier`.
    #[inline]
    pub fn pay(self, spot: Spot, stake: Amount, multiplier: u32) -> Payout {
        match self {
            Self::Number(number) if spot == Spot::Number(number) => {
                Line::WIN.returning(stake + stake * number * multiplier)
            }
            Self::MagicDice(award) if spot == Spot::MagicDice => {
                Line::numbered("magic-dice", award).returning(stake + stake * award * multiplier)
            }
            Self::WonderSpins(given, total) if spot == Spot::WonderSpins(given) => {
                Line::named("wonder-spins").returning(total.of(stake))
            }
            Self::Mystery(bonus, times) => {
                Line::numbered(bonus.name(), times).returning(stake * times * multiplier)
            }
            _ => Payout::LOST,
        }
    }
}

impl Ending {
    /// What there is to choose from.
    pub(super) fn choices(&self) -> &'static [Choice] {
        match self {
            Self::CardSoldiers(_) => &Choice::SUITS,
            Self::MagicDice(_) => &Choice::DICE,
            _ => &[],
        }
    }

    /// Whether a bet on `spot` gives its player a choice.
    fn asks(&self, spot: Spot) -> bool {
        matches!((self, spot), (Self::CardSoldiers(_), _) | (Self::MagicDice(_), Spot::MagicDice))
    }

    /// The prize of a player who chose `choice`. A player who had no die has none from Magic Dice.
    fn prize(&self, choice: Option<Choice>) -> Option<Prize> {
        match (self, choice) {
            (&Self::Number(number), _) => Some(Prize::Number(number)),
            (Self::WonderSpins(played), _) => Some(Prize::WonderSpins(played.given, played.total())),
            (&Self::Caterpillar(times), _) => Some(Prize::Mystery(Bonus::Caterpillar, times)),
            (Self::CardSoldiers(behind), Some(Choice::Suit(suit))) => {
                Some(Prize::Mystery(Bonus::CardSoldiers, behind[suit as usize]))
            }
            (Self::MagicDice(Some(rolls)), Some(Choice::Die(die))) => {
                Some(Prize::MagicDice(rolls.awards[die as usize]))
            }
            (Self::CardSoldiers(_) | Self::MagicDice(_), _) => None,
        }
    }
}

impl Round {
    pub(super) fn new(respins: Vec<u32>, multiplier: u32, ending: Ending, felt: &Felt<Spot>) -> Self {
        let peak = match &ending {
            Ending::WonderSpins(played) => Some(Prize::WonderSpins(played.given, played.peak())),
            _ => None,
        };
        let player = |first_bet| {
            let bet = felt.bet(first_bet);
            Player {
                seat: bet.seat,
                first_bet,
                to_choose: ending.asks(bet.spot),
                choice: None,
                at_peak: peak.map_or(Amount::ZERO, |peak| peak.pay(bet.spot, bet.stake, multiplier).returned),
                paid: Amount::ZERO,
                capped: false,
            }
        };
        // One entry for each bet, and then each seat's are merged into its first.
        let mut players: Vec<Player> = felt.numbers().map(player).collect();
        players.sort_by_key(|player| player.seat);
        players.dedup_by(|later, first| {
            if later.seat == first.seat {
                first.to_choose |= later.to_choose;
                first.at_peak = Amount(first.at_peak.0.saturating_add(later.at_peak.0));
            }
            later.seat == first.seat
        });
        let undecided = players.iter().filter(|player| player.to_choose).count();
        Self { respins, multiplier, ending, players, undecided }
    }

    pub(super) fn is_over(&self) -> bool {
        self.undecided == 0
    }

    pub(super) fn choosing(&self) -> impl Iterator<Item = Seat> + '_ {
        self.players.iter().filter(|player| player.to_choose).map(|player| player.seat)
    }

    pub(super) fn player(&self, seat: Seat) -> Option<&Player> {
        Some(&self.players[place_of(&self.players, seat)?])
    }

    pub(super) fn choose(&mut self, seat: Seat, choice: Choice) {
        let place = place_of(&self.players, seat).expect("a seat that is waited for has a bet");
        (self.players[place].choice, self.players[place].to_choose) = (Some(choice), false);
        self.undecided -= 1;
    }

    /// Once nobody is left to choose, pays every bet. A player's bets use up the cap in the order placed.
    pub(super) fn settle_if_chosen(
        &mut self,
        game: &Wonderland,
        felt: &mut Felt<Spot>,
        chance: &mut impl Chance,
    ) {
        if !self.is_over() {
            return;
        }
        if let Ending::MagicDice(rolls) = &mut self.ending {
            rolls.get_or_insert_with(|| game.magic_dice.roll(chance));
        }
        felt.settle_rest(|bet| {
            let place = place_of(&self.players, bet.seat).expect("every bet has its player");
            let player = &mut self.players[place];
            let pay = |prize: Prize| prize.pay(bet.spot, bet.stake, self.multiplier);
            let mut payout = self.ending.prize(player.choice).map_or(Payout::LOST, pay);
            if payout == Payout::LOST {
                return payout;
            }
            let cap = game.win_cap(bet.currency);
            // A win that has reached the cap stays there, whatever Drink Me takes afterwards.
            if let Ending::WonderSpins(played) = &self.ending
                && player.at_peak >= cap
            {
                payout = pay(Prize::WonderSpins(played.given, played.peak()));
            }
            payout.returned = payout.returned.min(cap - player.paid);
            player.paid += payout.returned;
            player.capped = player.paid == cap;
            payout
        });
    }
}

fn place_of(players: &[Player], seat: Seat) -> Option<usize> {
    players.binary_search_by_key(&seat, |player| player.seat).ok()
}
