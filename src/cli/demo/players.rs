//! The demo's players. They choose at random among what the service offers, and know no game's rules.

use anyhow::Context;
use cutcard::{
    api,
    client::{Client, reason},
    fair::{Key, Stream},
    games::{Bet, Game, Ruleset, Seat, Seating, Visitor},
    money::{Amount, Currency},
};

const NAMES: [&str; 3] = ["ann", "bob", "cat"];
const STAKE: Amount = Amount(200);
const BETS_EACH: usize = 3;

/// A round that was played to its end.
pub(super) struct Played {
    /// The round before any cut or bet.
    pub(super) promised: api::Round,
    /// Who played. A plain draw has only a spectator, whose name is empty.
    pub(super) players: Vec<&'static str>,
    pub(super) decisions: u64,
}

/// Plays one ruleset's rounds.
pub(super) struct Players {
    client: Client,
    ruleset: Ruleset,
    /// Whether its table is a studio's. Its dealer then throws the same dice as its players.
    is_studio: bool,
    whim: Stream,
    calls: u64,
}

impl Players {
    pub(super) fn new(client: Client, ruleset: Ruleset, is_studio: bool) -> anyhow::Result<Self> {
        let mut key = [0; 32];
        getrandom::fill(&mut key).map_err(|why| anyhow::anyhow!("no randomness: {why}"))?;
        Ok(Self { client, ruleset, is_studio, whim: Key::from(key).stream(), calls: 0 })
    }

    pub(super) async fn play(mut self, rounds: u32) -> anyhow::Result<Vec<Played>> {
        let (mut played, mut table) = (Vec::new(), self.name());
        for number in 1..=rounds {
            if self.ruleset.seating() == Seating::Match {
                table = format!("{}-match{number}", self.ruleset.id());
            }
            if number == 1 || self.ruleset.seating() == Seating::Match {
                self.create(&table).await?;
            }
            let promised = self.view(&table, 0, "").await?;
            let players = self.bet_and_draw(&promised).await?;
            let mut decisions = 0;
            while self.deal(&promised).await? {
                decisions += self.decide(&promised, &players).await?;
            }
            played.push(Played { promised, players, decisions });
        }
        Ok(played)
    }

    async fn create(&mut self, table: &str) -> anyhow::Result<()> {
        let limits = api::Limits {
            currency: "GEL".into(),
            min: "0.20".into(),
            max: "50".into(),
            ..Default::default()
        };
        let source = if self.is_studio { api::Source::Studio } else { api::Source::Seeded };
        // A slow machine must not cost a player a turn.
        let settings = Some(api::TableSettings {
            limits: vec![limits],
            decision_millis: 600_000,
            opening_millis: 600_000,
            source: source.into(),
            ..Default::default()
        });
        let (id, table, ruleset) = (self.id(), table.into(), self.ruleset.id().into());
        self.client
            .tables()
            .create_table(api::CreateTableRequest { id, table, ruleset, settings, ..Default::default() })
            .await?;
        Ok(())
    }

    async fn bet_and_draw(&mut self, round: &api::Round) -> anyhow::Result<Vec<&'static str>> {
        let (table, seating) = (&round.table, self.ruleset.seating());
        let players = match seating {
            _ if self.ruleset.spots().is_empty() => &[][..],
            Seating::Open => &NAMES,
            Seating::Seats(seats) => &NAMES[..NAMES.len().min(seats as usize)],
            Seating::Match => &NAMES[..2],
        };
        if seating != Seating::Match {
            let cut = api::CutRequest {
                id: self.id(),
                table: table.clone(),
                round: round.number,
                cuts: vec![self.cut()],
            };
            self.client.rounds().cut(cut).await?;
        }
        for (place, &player) in (0..).zip(players) {
            let seat = Seat(if seating == Seating::Open { 0 } else { place });
            let slip = api::PlaceBetsRequest {
                id: self.id(),
                table: table.clone(),
                round: round.number,
                player: player.into(),
                currency: "GEL".into(),
                bets: self.ruleset.rules().visit(ChooseBets { seat, whim: &mut self.whim }),
                cuts: if seating == Seating::Match { vec![self.cut()] } else { Vec::new() },
                ..Default::default()
            };
            self.client.rounds().place_bets(slip).await?;
        }
        if seating != Seating::Match {
            let draw = api::DrawRequest {
                id: self.id(),
                table: table.clone(),
                round: round.number,
                openings: Vec::new(),
            };
            self.client.rounds().draw(draw).await?;
        }
        Ok(if players.is_empty() { vec![""] } else { players.to_vec() })
    }

    /// Reports every draw that a studio's round waits for. Returns whether the round goes on.
    async fn deal(&mut self, round: &api::Round) -> anyhow::Result<bool> {
        loop {
            let seen = self.view(&round.table, round.number, "").await?;
            let Some(api::Awaited { index: first, mut faces, .. }) = seen.awaited else {
                return Ok(seen.server_seed.is_empty());
            };
            let draws = vec![faces.swap_remove(self.whim.below(faces.len() as u32) as usize)];
            let (id, table, round) = (self.id(), seen.table, seen.number);
            let report = api::ReportDrawsRequest { id, table, round, first, draws, ..Default::default() };
            match self.client.rounds().report_draws(report).await {
                // That card or ball is out already, so another is tried.
                Err(refusal) if reason(&refusal).as_deref() == Some("IMPOSSIBLE_DRAW") => {}
                reported => drop(reported?),
            }
        }
    }

    /// Lets each player decide in turn until nobody is left to, and counts the decisions.
    async fn decide(&mut self, round: &api::Round, players: &[&str]) -> anyhow::Result<u64> {
        let mut decisions = 0;
        for &player in players.iter().cycle() {
            let mut turn = self.view(&round.table, round.number, player).await?.turn;
            while let Some(api::Turn { yours: true, number, mut choices, .. }) = turn {
                choices.retain(|choice| choice.action != "resign");
                let api::turn::Choice { seat, action, price } =
                    choices.swap_remove(self.whim.below(choices.len() as u32) as usize);
                let (id, table, player) = (self.id(), round.table.clone(), player.into());
                let act = api::ActRequest {
                    id,
                    table,
                    round: round.number,
                    player,
                    seat,
                    turn: number,
                    action,
                    price,
                };
                turn = self
                    .client
                    .rounds()
                    .act(act)
                    .await?
                    .into_inner()
                    .answer
                    .and_then(|answer| answer.round?.turn);
                decisions += 1;
            }
            if turn.is_none() {
                break;
            }
        }
        Ok(decisions)
    }

    async fn view(&self, table: &str, round: u64, player: &str) -> anyhow::Result<api::Round> {
        let request = api::GetRoundRequest { table: table.into(), round, player: player.into() };
        self.client.rounds().get_round(request).await?.into_inner().round.context("the service sent no round")
    }

    fn id(&mut self) -> String {
        self.calls += 1;
        format!("{}-{}", self.name(), self.calls)
    }

    fn name(&self) -> String {
        format!("{}{}", if self.is_studio { "studio-" } else { "" }, self.ruleset.id())
    }

    fn cut(&mut self) -> String {
        format!("seed:{}", hex::encode([(); 4].map(|()| self.whim.word().to_le_bytes()).as_flattened()))
    }
}

/// A few bets that one seat may hold together.
struct ChooseBets<'a> {
    seat: Seat,
    whim: &'a mut Stream,
}

impl Visitor for ChooseBets<'_> {
    type Output = Vec<api::NewBet>;

    fn visit<G: Game>(self, game: &G) -> Self::Output {
        let (mut spots, mut bets, currency) = (game.spots(), Vec::new(), Currency::gel());
        for _ in 0..if game.seating() == Seating::Match { 1 } else { BETS_EACH } {
            let bet = |spot| Bet { seat: self.seat, spot, stake: STAKE, currency };
            let fits = |at: &usize| game.admit(&[bets.as_slice(), &[bet(spots[*at])]].concat()).is_ok();
            let fitting: Vec<usize> = (0..spots.len()).filter(fits).collect();
            if !fitting.is_empty() {
                bets.push(bet(spots.swap_remove(fitting[self.whim.below(fitting.len() as u32) as usize])));
            }
        }
        bets.iter()
            .map(|bet| api::NewBet {
                spot: bet.spot.to_string(),
                stake: currency.format(STAKE),
                seat: self.seat.0,
            })
            .collect()
    }
}
