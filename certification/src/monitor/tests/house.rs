//! A house that deals real rounds from seeds, writes their events, and can look at a result before it acts.

use cutcard::{
    api::{self, BetResult, Event, event::Kind},
    cards::Shoe,
    fair::{Digest, Key, Keys, Purpose, Seed, Stream},
    games::{Bet, BetNo, Chance, Faces, Felt, Game, Physical, Play, Ruleset, Seat, Visitor},
    money::{Amount, Currency},
};
use jiff::Timestamp;

use crate::monitor::{Monitor, Results, Scope, results::Source};

pub(super) struct House {
    pub(super) monitor: Monitor,
    pub(super) at: Timestamp,
    pub(super) operator: &'static str,
    pub(super) player: &'static str,
    pub(super) shoe: Option<Shoe>,
    /// Who deals, if the table is a studio's.
    pub(super) dealer: Option<&'static str>,
    ruleset: Ruleset,
    round: u64,
    sequence: u64,
    seeds: u64,
    /// Those of the last round.
    events: Vec<Event>,
}

/// One bet's round, as its seed would have it.
pub(super) struct Deal {
    seed: [u8; 32],
    pub(super) spot: &'static str,
    pub(super) stake: u128,
    pub(super) staked: u128,
    pub(super) returned: u128,
    pub(super) line: String,
    pub(super) outcome: api::Outcome,
    pub(super) reported: Vec<String>,
    actions: Vec<(String, u128)>,
    shoe_after: Option<Shoe>,
}

fn gel(tetri: u128) -> String {
    Currency::gel().format(Amount(tetri))
}

fn commitment(seed: [u8; 32]) -> Digest {
    Digest::of(seed)
}

/// The seed's stream, and in a studio another that stands for the wheel or the cards.
struct Table {
    seeded: Stream,
    studio: Option<Stream>,
    is_physical: bool,
    reported: Vec<String>,
}

impl Table {
    fn draw(&mut self, faces: Faces<'_>, draw: impl FnOnce(&mut Stream) -> usize) -> usize {
        let Some(studio) = self.studio.as_mut().filter(|_| self.is_physical) else {
            return draw(&mut self.seeded);
        };
        let index = draw(studio);
        self.reported.push(faces.spell(index));
        index
    }
}

impl Chance for Table {
    fn below(&mut self, bound: u32, faces: Faces<'_>) -> u32 {
        self.draw(faces, |stream| stream.below(bound) as usize) as u32
    }

    fn pick(&mut self, weights: &[u32], faces: Faces<'_>) -> usize {
        self.draw(faces, |stream| stream.pick(weights))
    }

    fn take(&mut self, urn: &mut [u8], faces: Faces<'_>) -> usize {
        self.draw(faces, |stream| stream.take(urn))
    }

    fn physical<T>(&mut self, _: Physical<'_>, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.is_physical = true;
        let drawn = draw(self);
        self.is_physical = false;
        drawn
    }

    fn is_live(&self) -> bool {
        self.studio.is_some()
    }
}

struct Peek<'a>(&'a House, [u8; 32], &'static str, u128);

impl Visitor for Peek<'_> {
    type Output = Deal;

    /// The player stands, or else takes the first choice, which in poker is to raise.
    fn visit<G: Game>(self, game: &G) -> Deal {
        let Peek(house, seed, spot, stake) = self;
        let keys = Keys {
            seed: Seed::from(seed),
            commitment: commitment(seed),
            cuts: Vec::new(),
            openings: Vec::new(),
        };
        let (seeded, studio) =
            (keys.key(Purpose::Draw).stream(), house.dealer.map(|_| Key::from(seed).stream()));
        let mut stream = Table { seeded, studio, is_physical: false, reported: Vec::new() };
        let mut felt = Felt::new(house.shoe.unwrap_or(Shoe::full(1)));
        felt.place(Bet {
            seat: Seat(0),
            spot: game.spot(spot).unwrap(),
            stake: Amount(stake),
            currency: Currency::gel(),
        });
        let (mut play, mut actions) = (Play::start(game, felt, &mut stream), Vec::new());
        while !play.turn().is_over() {
            let offers = play.legal(game, Seat(0));
            let is_passive = |action: &G::Action| {
                action.to_string() == "stand" || action.to_string().starts_with("decline")
            };
            let (action, _) =
                offers.iter().find(|(action, _)| is_passive(action)).unwrap_or(&offers[0]).clone();
            let (name, before) = (action.to_string(), play.felt().staked(BetNo(0)));
            play.act(game, Seat(0), action, &mut stream).unwrap();
            actions.push((name, play.felt().staked(BetNo(0)).0 - before.0));
        }
        let (felt, outcome) = (play.felt(), play.view(game, None));
        let (staked, payout) = (felt.staked(BetNo(0)).0, felt.payout(BetNo(0)).unwrap());
        let shoe_after =
            game.shoe().map(|rule| if rule.refills(felt.shoe()) { rule.full() } else { *felt.shoe() });
        Deal {
            seed,
            spot,
            stake,
            staked,
            returned: payout.returned.0,
            line: payout.line.to_string(),
            outcome,
            reported: stream.reported,
            actions,
            shoe_after,
        }
    }
}

struct FullShoe;

impl Visitor for FullShoe {
    type Output = Option<Shoe>;

    fn visit<G: Game>(self, game: &G) -> Option<Shoe> {
        game.shoe().map(|rule| rule.full())
    }
}

impl House {
    /// Each `run` has seeds of its own.
    pub(super) fn new(ruleset: &str, run: u32, scope: Scope) -> Self {
        let (ruleset, mut monitor) = (Ruleset::named(ruleset).unwrap(), Monitor::new(scope));
        monitor.ruleset(ruleset.text().into());
        let (at, shoe) = ("2026-11-01T12:00Z".parse().unwrap(), ruleset.rules().visit(FullShoe));
        let seeds = u64::from(run) << 32;
        Self {
            monitor,
            at,
            operator: "north",
            player: "ann",
            shoe,
            dealer: None,
            ruleset,
            round: 0,
            sequence: 0,
            seeds,
            events: Vec::new(),
        }
    }

    /// Looks at what a new seed would give.
    pub(super) fn peek(&mut self, spot: &'static str, stake: u128) -> Deal {
        self.seeds += 1;
        self.ruleset.rules().visit(Peek(self, Digest::of(self.seeds.to_be_bytes()).0, spot, stake))
    }

    pub(super) fn play(&mut self, deal: &Deal) {
        self.place(deal);
        self.finish(deal);
    }

    pub(super) fn place(&mut self, deal: &Deal) {
        self.round += 1;
        self.events.clear();
        let (shoe, source) = (self.shoe.map(|shoe| shoe.to_string()), api::Source::Studio.into());
        self.record(Kind::RoundOpened(api::RoundOpened {
            commitment: commitment(deal.seed).0.into(),
            ruleset_hash: self.ruleset.hash().0.into(),
            shoe: shoe.clone().filter(|_| self.dealer.is_none()).unwrap_or("-".into()),
            studio_shoe: self.dealer.and(shoe).unwrap_or_default(),
            settings: self.dealer.map(|_| api::TableSettings { source, ..Default::default() }),
            owner: "house".into(),
            ..Default::default()
        }));
        let bets = vec![api::slip_placed::Bet {
            spot: deal.spot.into(),
            stake: gel(deal.stake),
            ..Default::default()
        }];
        let (player, currency) = (self.player.into(), "GEL".into());
        self.record(Kind::SlipPlaced(api::SlipPlaced { player, currency, bets, ..Default::default() }));
    }

    pub(super) fn finish(&mut self, deal: &Deal) {
        self.record(Kind::Drawn(api::Drawn::default()));
        self.report(&deal.reported);
        for (action, price) in deal.actions.iter().cloned() {
            let [operator, player, currency] = [self.operator, self.player, "GEL"].map(String::from);
            let price = if price > 0 { gel(price) } else { String::new() };
            self.record(Kind::Acted(api::Acted {
                operator,
                player,
                action,
                price,
                currency,
                ..Default::default()
            }));
        }
        let result = if deal.returned > deal.staked { BetResult::Won } else { BetResult::Lost };
        self.settle(deal, [deal.staked, deal.returned], result, &deal.line);
        self.end(deal, "");
        self.shoe = deal.shoe_after;
    }

    pub(super) fn report(&mut self, draws: &[String]) {
        if let Some(dealer) = self.dealer {
            let (draws, dealer, device) = (draws.into(), dealer.into(), "w-1".into());
            self.record(Kind::DrawsReported(api::DrawsReported {
                draws,
                dealer,
                device,
                ..Default::default()
            }));
        }
    }

    /// Puts the last round right with one request, which changes its bet's return by `amount`.
    pub(super) fn correct(&mut self, draws: &[&str], amount: &str) {
        let earlier = std::mem::take(&mut self.events);
        earlier.into_iter().for_each(|event| self.monitor.recalled_event(event));
        let (table, round, reason) = (String::from("one"), self.round, String::from("a misread"));
        let draws = draws.iter().map(ToString::to_string).collect();
        self.record(Kind::CorrectionAsked(api::CorrectionAsked {
            table: table.clone(),
            round,
            draws,
            reason: reason.clone(),
        }));
        self.record(Kind::CorrectionNoted(api::CorrectionNoted {
            table: table.clone(),
            round,
            number: 1,
            in_force: true,
        }));
        let [operator, player, bet, currency, amount] =
            [self.operator, self.player, "slip/1", "GEL", amount].map(String::from);
        self.record(Kind::BetAdjusted(api::BetAdjusted {
            table,
            round,
            number: 1,
            operator,
            player,
            bet,
            currency,
            amount,
            reason,
            funding: 0,
        }));
    }

    pub(super) fn void(&mut self, deal: &Deal) {
        self.place(deal);
        self.record(Kind::RoundVoided(api::RoundVoided { reason: "a fault".into() }));
        self.settle(deal, [deal.stake; 2], BetResult::Void, "");
        self.end(deal, "a fault");
    }

    /// Only for a game whose draws do not hang on its bets.
    pub(super) fn cancel(&mut self, deal: &Deal) {
        self.place(deal);
        self.record(Kind::SlipCancelled(api::SlipCancelled { slip: format!("c{}", self.sequence) }));
        self.settle(deal, [deal.stake; 2], BetResult::Cancelled, "");
        self.record(Kind::Drawn(api::Drawn::default()));
        self.end(deal, "");
    }

    pub(super) fn results(self) -> Results {
        self.monitor.finish(Source::default()).unwrap()
    }

    fn settle(&mut self, deal: &Deal, [staked, returned]: [u128; 2], result: BetResult, line: &str) {
        self.record(Kind::BetSettled(api::BetSettled {
            operator: self.operator.into(),
            player: self.player.into(),
            bet: format!("slip{}/1", self.round),
            spot: deal.spot.into(),
            currency: "GEL".into(),
            stake: gel(deal.stake),
            staked: gel(staked),
            returned: gel(returned),
            result: result.into(),
            line: line.into(),
            ruleset_hash: self.ruleset.hash().0.into(),
            ..Default::default()
        }));
    }

    fn end(&mut self, deal: &Deal, void_reason: &str) {
        let outcome = void_reason.is_empty().then(|| deal.outcome.clone().into());
        let (server_seed, void_reason) = (deal.seed.into(), void_reason.into());
        self.record(Kind::RoundEnded(api::RoundEnded {
            server_seed,
            outcome,
            void_reason,
            ..Default::default()
        }));
    }

    pub(super) fn record(&mut self, kind: Kind) {
        self.sequence += 1;
        let call = api::Call {
            operator: self.operator.into(),
            id: format!("c{}", self.sequence),
            ..Default::default()
        };
        let is_of_table =
            !matches!(kind, Kind::CorrectionAsked(_) | Kind::CorrectionNoted(_) | Kind::BetAdjusted(_));
        let table = if is_of_table { "one".into() } else { String::new() };
        let (at_millis, round, sequence) = (self.at.as_millisecond(), self.round, self.sequence);
        let event = Event {
            at_millis,
            table,
            round,
            sequence,
            call: Some(call),
            kind: Some(kind),
            ..Default::default()
        };
        self.monitor.event(&event).unwrap();
        self.events.push(event);
    }
}
