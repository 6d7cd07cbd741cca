//! A round from its draw on: decisions, timeouts and presence, and booking what the game settles.

use std::cmp::Ordering;

use super::{
    Refusal, Round,
    book::Wager,
    round::{Drawn, Phase},
    secret::{Secret, check_public},
};
use crate::{
    api::{self, BetResult, event::Kind},
    fair::{BetTag, Cut, Opening, check_openings},
    games::{Bet, Dealer, Price, Seat},
    money::{Amount, Currency},
};

impl Round {
    pub(super) fn draw(&mut self, openings: &[String]) -> Result<(), Refusal> {
        if self.drawn.is_some() {
            return Err(Refusal::AlreadyDrawn);
        }
        let openings = read_openings(&self.keys.cuts, openings)?;
        self.start(openings);
        Ok(())
    }

    /// Checks that the draw that comes with a `Play` call's slip cannot be refused.
    pub(super) fn check_play(
        &self,
        call: &api::Call,
        cuts: &[Cut],
        openings: &[String],
    ) -> Result<Vec<Opening>, Refusal> {
        if self.is_match() {
            return Err(Refusal::WrongKindOfTable { why: "a match is joined with PlaceBets" });
        }
        if call.operator != *self.plan.owner {
            return Err(Refusal::NotOwner);
        }
        if let Some(cut) = cuts.iter().find(|cut| cut.public_at().is_some()) {
            return Err(Refusal::CutRefused {
                cut: cut.to_string(),
                why: "a bet must come before its beacon, so Play cannot open one",
            });
        }
        read_openings(cuts, openings)
    }

    /// Closes betting and draws, with checked `openings`.
    pub(super) fn start(&mut self, openings: Vec<Opening>) {
        if self.phase == Phase::Betting {
            self.phase = Phase::Closed(self.now);
        }
        if !self.has_seats() {
            self.book.seat_everyone();
        }
        self.keys.openings = openings;
        let places = self.book.unsettled();
        let wagers = || places.iter().map(|&place| &self.book.wagers[place]);
        let tags =
            wagers().map(|wager| BetTag::new(&self.book.player(wager.player).operator, &wager.id)).collect();
        let bets: Vec<&Bet<String>> = wagers().map(|wager| &wager.bet).collect();
        let play = self.plan.ruleset.game().clone().start(
            &bets,
            self.plan.shoe,
            Dealer::fair(self.keys.clone(), tags),
        );
        self.drawn =
            Some(Drawn { play: play.expect("every spot has been read"), places, booked: 0, clocked_turn: 0 });
        self.follow_game();
    }

    pub(super) fn act(&mut self, call: &api::Call, acted: &api::Acted) -> Result<(), Refusal> {
        let play = &self.drawn.as_ref().ok_or(Refusal::NotDrawn)?.play;
        let (player, seat) = self.seat_of(&call.operator, &acted.player, acted.seat)?;
        if acted.turn != play.turn().number() {
            return Err(Refusal::StaleTurn { turn: acted.turn, current: play.turn().number() });
        }
        let illegal = |why| Refusal::IllegalAction { action: acted.action.clone(), why };
        let action = Secret { seed: &self.keys.seed, call, place: 1 }.reveal(&acted.action, &acted.secret)?;
        check_public(&self.plan.ruleset.game().action(&action).map_err(illegal)?, &acted.action)?;
        let (price, currency) = (play.check(seat, &action).map_err(illegal)?, self.currency_of(player));
        let offered = if acted.price.is_empty() { Amount::ZERO } else { currency.parse(&acted.price)? };
        if offered != price.amount() {
            return Err(Refusal::WrongPrice {
                offered: currency.format(offered),
                price: currency.format(price.amount()),
            });
        }
        if acted.timed_out
            || acted.operator != call.operator
            || (offered > Amount::ZERO && acted.currency != currency.code())
        {
            return Err(Refusal::malformed(
                "action",
                "it does not agree with its call or its player's currency",
            ));
        }

        let drawn = self.drawn.as_mut().ok_or(Refusal::NotDrawn)?;
        match drawn.play.act(seat, &action).map_err(illegal)? {
            Price::Free => {}
            Price::Raise(bet, amount) => {
                let wager = &mut self.book.wagers[drawn.places[bet.0]];
                wager.staked += amount;
                wager.raised_by.extend((amount > Amount::ZERO).then(|| call.id.clone()));
            }
            Price::NewBet(spot, stake) => {
                let wager =
                    Wager::new(format!("{}/1", call.id), Bet { seat, spot, stake, currency }, acted.seat);
                drawn.places.push(self.book.add(player, wager));
            }
        }
        self.follow_game();
        Ok(())
    }

    /// Takes the default for `seat`, or for every seat that has not decided.
    pub(super) fn time_out(&mut self, seat: Option<u32>) {
        let Some(drawn) = &self.drawn else { return };
        let turn = drawn.play.turn().number();
        let seats: Vec<Seat> =
            seat.map_or_else(|| drawn.play.turn().waiting().collect(), |seat| vec![Seat(seat)]);
        for seat in seats {
            let Some(drawn) = &mut self.drawn else { return };
            let action = drawn.play.time_out(seat).expect("the seat's clock was running");
            let player = self.book.player(self.book.seats()[&seat]);
            let (operator, player) = (player.operator.clone(), player.id.clone());
            let seat = self.named_seat(seat);
            self.emit(Kind::Acted(api::Acted {
                operator,
                player,
                seat,
                turn,
                action,
                timed_out: true,
                ..Default::default()
            }));
            self.follow_game();
        }
    }

    pub(super) fn set_presence(
        &mut self,
        call: &api::Call,
        presence: &api::PresenceSet,
    ) -> Result<(), Refusal> {
        if !self.is_match() {
            return Err(Refusal::WrongKindOfTable { why: "only a match keeps its players' presence" });
        }
        let seat = self
            .book
            .find_player(&call.operator, &presence.player)
            .and_then(|player| self.book.player(player).seats.first());
        let seat = seat.ok_or_else(|| Refusal::NotYourSeat { player: presence.player.clone(), seat: 0 })?;
        self.clocks.set_presence(*seat, presence.connected, self.now);
        Ok(())
    }

    /// The book's player and the game's seat, if that player sits at the seat `named`.
    pub(super) fn seat_of(&self, operator: &str, player: &str, named: u32) -> Result<(usize, Seat), Refusal> {
        let found = self.book.find_player(operator, player).and_then(|player| {
            let seats = &self.book.player(player).seats;
            seats.iter().find(|&&seat| self.named_seat(seat) == named).map(|&seat| (player, seat))
        });
        found.ok_or_else(|| Refusal::NotYourSeat { player: player.into(), seat: named })
    }

    /// How callers name `seat`: in a game without seats, everyone is at seat 0.
    pub(super) fn named_seat(&self, seat: Seat) -> u32 {
        if self.has_seats() { seat.0 } else { 0 }
    }

    /// The currency of a seated player's bets. Only cancelled ones can be in another.
    pub(super) fn currency_of(&self, player: usize) -> Currency {
        let wagers = self.book.player(player).wagers.iter().map(|&place| &self.book.wagers[place]);
        let mut played =
            wagers.filter(|wager| wager.end.is_none_or(|end| end.result != BetResult::Cancelled));
        played.next().expect("a seated player has a bet").bet.currency
    }

    /// Books what the game has settled since its last step, and then starts the next clock or ends the round.
    fn follow_game(&mut self) {
        let Some(mut drawn) = self.drawn.take() else { return };
        for &bet in &drawn.play.settled()[drawn.booked..] {
            let (place, payout) =
                (drawn.places[bet.0], drawn.play.payout(bet).expect("a settled bet has a payout"));
            let staked = self.book.wagers[place].staked;
            assert_eq!(staked, drawn.play.staked(bet), "the book and the game agree on what is staked");
            let result = match payout.returned.cmp(&staked) {
                Ordering::Greater => BetResult::Won,
                Ordering::Equal => BetResult::Pushed,
                Ordering::Less => BetResult::Lost,
            };
            self.settle(place, result, payout.returned, Some(payout.line));
        }
        drawn.booked = drawn.play.settled().len();

        let turn = drawn.play.turn();
        let over = turn.is_over();
        if !over && turn.number() != drawn.clocked_turn {
            self.clocks.start_turn(turn.waiting().next().filter(|_| self.is_match()), self.now);
            drawn.clocked_turn = turn.number();
        }
        self.drawn = Some(drawn);
        if over {
            self.end(None);
        }
    }
}

fn read_openings(cuts: &[Cut], openings: &[String]) -> Result<Vec<Opening>, Refusal> {
    let openings: Result<Vec<Opening>, _> = openings.iter().map(|opening| opening.parse()).collect();
    openings
        .and_then(|openings| check_openings(cuts, &openings).map(|()| openings))
        .map_err(|why| Refusal::BadOpenings { why })
}
