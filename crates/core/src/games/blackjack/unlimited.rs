//! Blackjack for a crowd: all get the same two cards, and take as many as they ask for from one common run.
//!
//! The run is turned one card at a time, and only when everyone who is still playing has asked for that card. So all of
//! them are at the same place in it, and no account can look ahead for another.

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::{
    Action, Blackjack, Choice, Hand, Spot, Standing, admit_beside_main,
    player::{Player, collect_insurance, dealers, shown},
    round::deal_to,
    value,
};
use crate::{
    api::{self, blackjack_outcome},
    cards::{Card, ShoeRule},
    games::{Bet, Chance, Felt, Game, Illegal, Limited, Offer, Physical, Seat, chance::Nth},
    money::{Amount, Currency},
};

/// Two split hands, each of which takes at most 20 cards.
const LONGEST_RUN: usize = 40;

/// A ruleset of blackjack without seats.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Unlimited(Blackjack);

/// A round of unlimited blackjack.
#[derive(Clone, Debug)]
pub struct Crowd {
    first: Hand,
    dealer: Hand,
    /// The run as far as it has been drawn, and how many of its cards have been turned.
    run: ArrayVec<Card, LONGEST_RUN>,
    turned: usize,
    is_live: bool,
    /// In the order of their seats, each with the place of its hand in play. That is past its last once it has finished.
    players: Vec<(Player, u8)>,
    /// How many of them have yet to decide in this turn.
    undecided: usize,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Insurance,
    Play,
    Over,
}

impl Unlimited {
    /// Its pays and its rules of play.
    pub fn rules(&self) -> &Blackjack {
        &self.0
    }
}

impl Crowd {
    /// The dealer's up card.
    pub fn up_card(&self) -> Card {
        self.dealer.cards()[0]
    }

    /// The hand that `seat` is to act on. There is none while insurance is offered, or once it has finished.
    pub fn hand_in_play(&self, seat: Seat) -> Option<&Hand> {
        let (player, at) = &self.players[self.place_of(seat)?];
        player.hands.get(usize::from(*at)).filter(|_| self.phase == Phase::Play)
    }

    fn choice(&self, seat: Seat) -> Choice<'_> {
        (
            self.players[self.place_of(seat).expect("a seat in play has a main bet")].0.main,
            self.hand_in_play(seat),
        )
    }

    fn place_of(&self, seat: Seat) -> Option<usize> {
        self.players.binary_search_by_key(&seat, |(player, _)| player.seat).ok()
    }

    fn peek(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        self.phase = Phase::Play;
        if game.peeks_under(value(self.up_card())) {
            if self.dealer.standing() == Standing::Blackjack {
                return self.finish(game, felt, chance);
            }
            collect_insurance(game, felt);
        }
        self.go_on(game, felt, chance);
    }

    /// Goes on to the next decisions. A split hand's second card is asked for by itself, and may be all that anyone waits for.
    fn go_on(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        loop {
            for (player, at) in &mut self.players {
                let is_done = |hand: &&Hand| hand.cards().len() > 1 && !hand.is_open();
                *at += player.hands.iter().skip(usize::from(*at)).take_while(is_done).count() as u8;
            }
            self.undecided = self.deciding().count();
            if self.undecided > 0 {
                return;
            } else if !self.turn_a_card(felt, chance) {
                return self.finish(game, felt, chance);
            }
        }
    }

    fn deciding(&self) -> impl Iterator<Item = Seat> {
        let decides = |(player, at): &&(Player, u8)| match self.phase {
            Phase::Insurance => true,
            Phase::Play => player.hands.get(usize::from(*at)).is_some_and(|hand| hand.cards().len() > 1),
            Phase::Over => false,
        };
        self.players.iter().filter(decides).map(|(player, _)| player.seat)
    }

    /// Gives the run's next card to everyone who is still playing, all of whom want it. Returns whether anyone is.
    fn turn_a_card(&mut self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> bool {
        if self.players.iter().all(|(player, at)| usize::from(*at) == player.hands.len()) {
            return false;
        }
        self.turned += 1;
        self.draw_run(self.turned, felt, chance);
        let hands = self.players.iter_mut().filter_map(|(player, at)| player.hands.get_mut(usize::from(*at)));
        hands.for_each(|hand| hand.push(self.run[self.turned - 1]));
        true
    }

    fn draw_run(&mut self, length: usize, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        while self.run.len() < length.min(LONGEST_RUN) {
            let nth = Nth(self.run.len());
            self.run
                .push(felt.deal(chance, Physical::shown(format_args!("the players' {nth} further card"))));
        }
    }

    fn play_dealer(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        while game.dealer_draws(self.dealer.total()) {
            deal_to(&mut self.dealer, None, felt, chance);
        }
    }

    fn finish(&mut self, game: &Blackjack, felt: &mut Felt<Spot>, chance: &mut impl Chance) {
        self.draw_run(chance.longest_run(), felt, chance);
        self.play_dealer(game, felt, chance);
        let player = |seat| &self.players[self.place_of(seat).expect("a seat in play has a main bet")].0;
        felt.settle_rest(|bet| player(bet.seat).pay(game, bet, &self.dealer));
        self.phase = Phase::Over;
    }
}

impl Game for Unlimited {
    const NAME: &'static str = "blackjack-unlimited";
    const RULESETS: &'static [&'static str] = &[include_str!("unlimited.toml")];

    type Spot = Spot;
    type Action = Action;
    type Round = Crowd;

    fn validate(&self) -> Result<(), Illegal> {
        let Blackjack { seats, behind, shoe, options, .. } = self.0;
        Illegal::unless(
            seats == 0 && !behind,
            "unlimited blackjack has no `seats`, and so none to bet `behind`",
        )?;
        shoe.validate(options, 52)?;
        Illegal::unless(
            shoe.rule(options).is_always_fresh(),
            "`shoe.refill_below` must be the size of a full shoe",
        )
    }

    fn shoe(&self) -> Option<ShoeRule> {
        self.0.shoe()
    }

    fn spots(&self) -> Vec<Spot> {
        self.0.spots()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        self.0.spot(text)
    }

    fn limited(&self, spot: Spot) -> Limited {
        self.0.limited(spot)
    }

    fn most_won(&self, spot: Spot, stake: Amount, currency: Currency) -> Amount {
        self.0.most_won(spot, stake, currency)
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        admit_beside_main(bets)
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Crowd {
        let (game, [mut first, mut dealer]) = (&self.0, [Hand::default(), Hand::default()]);
        for nth in [Nth(0), Nth(1)] {
            first.push(felt.deal(chance, Physical::shown(format_args!("the players' {nth} card"))));
            deal_to(&mut dealer, None, felt, chance);
        }
        let mut players = Vec::from_iter(Player::all(felt).map(|player| (player, 0)));
        players.sort_unstable_by_key(|(player, _)| player.seat);
        players.iter_mut().for_each(|(player, _)| player.hands[0].clone_from(&first));
        let dealt = [first.cards()[0], first.cards()[1], dealer.cards()[0]];
        for number in felt.numbers() {
            if let Some(payout) = game.pay_on_deal(felt.bet(number).spot, felt.bet(number).stake, dealt) {
                felt.settle(number, payout);
            }
        }
        let (run, is_live, undecided) = (ArrayVec::new(), chance.is_live(), players.len());
        let mut round =
            Crowd { first, dealer, run, turned: 0, is_live, players, undecided, phase: Phase::Insurance };
        if !is_live {
            // The dealer's cards come first, so that no decision moves them. One deck has fewer left, and needs fewer.
            round.play_dealer(game, felt, chance);
            round.draw_run(felt.shoe().left() as usize, felt, chance);
        }
        if value(round.up_card()) != 1 || undecided == 0 {
            round.peek(game, felt, chance);
        }
        round
    }

    fn waiting(&self, round: &Crowd, seats: &mut Vec<Seat>) {
        seats.extend(round.deciding());
    }

    fn action(&self, text: &str) -> Result<Action, Illegal> {
        self.0.action(text)
    }

    fn legal(&self, round: &Crowd, felt: &Felt<Spot>, seat: Seat) -> Vec<Offer<Self>> {
        self.0.offers(round.choice(seat), felt)
    }

    fn on_timeout(&self, round: &Crowd, _: &Felt<Spot>, seat: Seat, _: &mut impl Chance) -> Action {
        round.hand_in_play(seat).map_or(Action::Decline, |hand| self.0.default_on(hand.total()))
    }

    fn act(
        &self,
        round: &mut Crowd,
        felt: &mut Felt<Spot>,
        seat: Seat,
        action: Action,
        chance: &mut impl Chance,
    ) {
        let place = round.place_of(seat).expect("a seat in play has a main bet");
        let (player, at) = &mut round.players[place];
        match action {
            Action::Insure | Action::Decline => player.insured = action == Action::Insure,
            Action::Hit => {}
            Action::Double => player.hands[usize::from(*at)].doubled = true,
            Action::Split => player.split(),
            Action::Surrender => (player.hands[0].surrendered, *at) = (true, 1),
            Action::Stand => *at += 1,
        }
        round.undecided -= 1;
        match (round.undecided, round.phase) {
            (0, Phase::Insurance) => round.peek(&self.0, felt, chance),
            (0, _) => {
                round.turn_a_card(felt, chance);
                round.go_on(&self.0, felt, chance);
            }
            _ => {}
        }
    }

    fn view(&self, round: &Crowd, _: &Felt<Spot>, viewer: Option<Seat>) -> api::outcome::Game {
        let is_over = round.phase == Phase::Over;
        let seat = match viewer.and_then(|seat| round.place_of(seat)).map(|place| &round.players[place]) {
            Some((player, at)) => {
                let hand_in_play = round.hand_in_play(player.seat).map(|_| *at);
                blackjack_outcome::Seat {
                    seat: 0,
                    ..player.view(hand_in_play, is_over.then_some(&round.dealer))
                }
            }
            None => blackjack_outcome::Seat { hands: vec![shown(&round.first, "")], ..Default::default() },
        };
        api::outcome::Game::Blackjack(api::BlackjackOutcome {
            seats: vec![seat],
            dealer: Some(dealers(&round.dealer, is_over)),
            phase: ["insurance", "play", "over"][round.phase as usize].into(),
            run: round.is_live.then_some(round.run.len() as u32),
        })
    }
}
