//! What the tests of the two-seat games share: a match to play by hand, and whole matches played at random.

use std::collections::{BTreeMap, BTreeSet};

use prost::Message;
use serde_json::{Value, json};

use super::{Action, Contest, Match, Round, Side, Spot};
use crate::{
    api,
    audit::Proof,
    cards::Shoe,
    fair::{Digest, Key, Keys, Purpose, Stream, Terms},
    games::{Bet, BetNo, Dealer, Felt, Game, Ruleset, testing::ruleset},
    money::{Amount, Currency},
};

/// A match whose state a test may arrange.
pub(crate) struct Sitting<C: Contest> {
    pub(crate) rules: Match<C>,
    pub(crate) round: Round<C::State, C::Move>,
    pub(crate) dealer: Dealer,
    felt: Felt<Spot>,
}

/// What a game adds to the checks of [`play_at_random`].
pub(crate) trait Inspect: Contest {
    /// Asserts that no card, tile or checker has appeared or vanished.
    fn assert_whole(&self, state: &Self::State);

    /// Changes at random all that `viewer` may not see.
    fn scramble(_state: &mut Self::State, _viewer: Option<Side>, _random: &mut Stream) {}

    /// Actions to try, most of which are refused.
    fn probes(_random: &mut Stream) -> Vec<String> {
        Vec::new()
    }
}

/// The built-in ruleset `id` with `options`, written as in `target=5 jacoby=true`.
pub(crate) fn ruleset_with(id: &str, options: &str) -> Ruleset {
    let choices = options.split_whitespace().map(|choice| choice.split_once('=').unwrap());
    ruleset(id).with_options(&choices.map(|(name, value)| (name.into(), value.into())).collect()).unwrap()
}

/// A test's own source of chance.
pub(crate) fn seeded(label: &str) -> Stream {
    Key::from(Digest::of(label).0).stream()
}

pub(crate) fn one_of<'a, T>(items: &'a [T], random: &mut Stream) -> &'a T {
    &items[random.below(items.len() as u32) as usize]
}

pub(crate) fn shuffle<T>(items: &mut [T], random: &mut Stream) {
    for at in 1..items.len() {
        items.swap(at, random.below(at as u32 + 1) as usize);
    }
}

impl<C: Contest> Sitting<C> {
    /// Starts a match for 1 GEL a seat from the given draws. Those beyond them are arbitrary.
    pub(crate) fn scripted(id: &str, options: &str, spots: [&str; 2], draws: &str) -> Self {
        Self::new(&ruleset_with(id, options), spots, Amount(100), Dealer::scripted(draws))
    }

    fn new(ruleset: &Ruleset, spots: [&str; 2], stake: Amount, dealer: Dealer) -> Self {
        let mut body: toml::Table = ruleset.text().parse().unwrap();
        body.retain(|key, _| !["id", "name", "game", "engine"].contains(&key));
        let rules: Match<C> = body.try_into().unwrap();
        let (mut felt, mut dealer) = (Felt::new(Shoe::full(1)), dealer.recording());
        for side in Side::BOTH {
            let spot = rules.spot(spots[side]).unwrap();
            let bet = Bet { seat: side.seat(), spot, stake, currency: Currency::gel() };
            rules.admit(&[bet]).unwrap();
            felt.place(bet);
        }
        Self { round: rules.start(&mut felt, &mut dealer), rules, dealer, felt }
    }

    /// Takes `actions`, each for whoever is to act.
    #[track_caller]
    pub(crate) fn act(&mut self, actions: &str) -> &mut Self {
        for text in actions.split_whitespace() {
            assert_eq!(self.why_not(text), None, "{text}");
            self.take(self.to_act(), self.rules.action(text).unwrap());
        }
        self
    }

    /// Asserts that `action` is not offered, and is refused in words that contain `why`.
    #[track_caller]
    pub(crate) fn refuses(&mut self, action: &str, why: &str) -> &mut Self {
        let refusal = self.why_not(action).unwrap_or_else(|| panic!("{action} is allowed"));
        assert!(refusal.contains(why), "{action}: {refusal}");
        assert!(!self.legal().iter().any(|legal| legal == action), "{action} is offered");
        self
    }

    /// Asserts that a spectator's view has these values at these JSON pointers.
    #[track_caller]
    pub(crate) fn shows(&mut self, expected: Value) -> &mut Self {
        self.shows_to(None, expected)
    }

    #[track_caller]
    pub(crate) fn shows_to(&mut self, viewer: Option<Side>, expected: Value) -> &mut Self {
        let view = &self.view(viewer).to_json()[C::NAME];
        for (pointer, value) in expected.as_object().unwrap() {
            assert_eq!(
                view.pointer(&format!("/{pointer}")).unwrap_or(&Value::Null),
                value,
                "{pointer} in {view}"
            );
        }
        self
    }

    pub(crate) fn legal(&self) -> Vec<String> {
        self.rules.0.moves(&self.round.state).iter().map(ToString::to_string).collect()
    }

    pub(crate) fn why_not(&self, action: &str) -> Option<String> {
        assert!(self.round.ending.is_none(), "the match is over before {action}");
        let checked = self
            .rules
            .action(action)
            .and_then(|action| self.rules.check(&self.round, &self.felt, self.to_act().seat(), &action));
        checked.err().map(|why| why.0)
    }

    fn to_act(&self) -> Side {
        self.rules.0.to_act(&self.round.state)
    }

    fn take(&mut self, side: Side, action: Action<C::Move>) {
        self.rules.act(&mut self.round, &mut self.felt, side.seat(), action, &mut self.dealer);
    }

    fn view(&self, viewer: Option<Side>) -> api::Outcome {
        api::Outcome { game: Some(self.rules.view(&self.round, &self.felt, viewer.map(Side::seat))) }
    }
}

impl<C: Inspect> Sitting<C> {
    /// Mostly a move that plays on, so that hands reach their later stages; now and then any other action.
    fn choose(&self, random: &mut Stream) -> (Side, Action<C::Move>) {
        if random.below(5000) == 0 {
            return (
                *one_of(&Side::BOTH, random),
                one_of(&[Action::Resign, Action::Forfeit], random).clone(),
            );
        }
        let moves = self.rules.0.moves(&self.round.state);
        loop {
            let chosen = one_of(&moves, random);
            let odds = match chosen.to_string().as_str() {
                "offer" => 40,
                "claim" => 8,
                "refuse" => 3,
                _ => 1,
            };
            if random.below(odds) == 0 {
                return (self.to_act(), Action::Move(chosen.clone()));
            }
        }
    }

    /// Asserts that nothing that a viewer is told changes when all that is hidden from it does.
    fn assert_discreet(&mut self, random: &mut Stream) {
        let (real, probes, legal) = (self.round.state.clone(), C::probes(random), self.legal());
        for probe in &probes {
            let canonical = self.rules.action(probe).map(|action| action.to_string());
            let is_offered = canonical.is_ok_and(|text| legal.contains(&text));
            assert_eq!(self.why_not(probe).is_none(), is_offered, "{probe} among {legal:?}");
        }
        for viewer in [None, Some(Side::Creator), Some(Side::Joiner)] {
            let told = |sitting: &Self| {
                let refusals = || probes.iter().map(|probe| sitting.why_not(probe)).collect::<Vec<_>>();
                (
                    sitting.view(viewer),
                    (viewer == Some(sitting.to_act())).then(|| (sitting.legal(), refusals())),
                )
            };
            let before = told(self);
            assert!(before.0.encoded_len() < 1000, "a view has grown to {:?}", before.0);
            C::scramble(&mut self.round.state, viewer, random);
            self.rules.0.assert_whole(&self.round.state);
            assert_eq!(told(self), before);
            self.round.state = real.clone();
        }
    }
}

/// Plays `matches` seeded matches of the ruleset `id`, with every kind of option, and returns each way in
/// which a match's last hand ended. `percent` is the rake that the rules state for a stake in tetri.
///
/// Every match must end, keep its pieces, pay the pot less the rake, and replay from its proof. The first
/// few, where it takes longest, are also searched for leaks before every action.
pub(crate) fn play_at_random<C: Inspect>(
    id: &str,
    matches: u32,
    percent: fn(u128) -> u128,
) -> BTreeSet<String> {
    let (base, gel, mut endings) = (ruleset(id), Currency::gel(), BTreeSet::new());
    let targets = base.text().parse::<toml::Table>().unwrap()["targets"].as_array().unwrap().clone();
    for number in 0..matches {
        let (seed, mut random) =
            (Digest::of(format!("{id} {number}")), seeded(&format!("play {id} {number}")));
        let choose = |name: &String| match name.as_str() {
            "target" => (name.clone(), one_of(&targets, &mut random).to_string()),
            _ => (name.clone(), one_of(&[true, false], &mut random).to_string()),
        };
        let ruleset =
            base.with_options(&base.options().keys().map(choose).collect::<BTreeMap<_, _>>()).unwrap();
        let stake = Amount((20 + random.below(6000)).into());
        let spots = Side::BOTH.map(|side| {
            let mut spots = ruleset.spots();
            let bet = |spot: &String| Bet { seat: side.seat(), spot: spot.clone(), stake, currency: gel };
            spots.retain(|spot| ruleset.game().admit(&[&bet(spot)]).is_ok());
            one_of(&spots, &mut random).clone()
        });

        let (origin, table) = ("casino.example".parse().unwrap(), "match".parse().unwrap());
        let terms = Terms { origin: &origin, table: &table, round: 1, ruleset: ruleset.hash(), shoe: "-" };
        let (secret, cuts) = (seed.to_string().parse().unwrap(), ["seed:00", "seed:01"]);
        let commitment = terms.commit(&secret);
        let keys = Keys {
            seed: secret,
            commitment,
            cuts: cuts.map(|cut| cut.parse().unwrap()).into(),
            openings: vec![],
        };
        let key = hex::encode(keys.key(Purpose::Draw).expose());
        let mut sitting =
            Sitting::<C>::new(&ruleset, [&spots[0], &spots[1]], stake, Dealer::fair(keys, vec![]));

        let mut actions = Vec::new();
        while sitting.round.ending.is_none() {
            assert!(actions.len() < 100_000, "match {number} does not end");
            if number < matches / 100 + 2 {
                sitting.assert_discreet(&mut random);
            }
            let (side, action) = sitting.choose(&mut random);
            let timed_out = action == Action::Forfeit;
            actions
                .push(json!({ "seat": side.number(), "action": action.to_string(), "timed_out": timed_out }));
            sitting.take(side, action);
            sitting.rules.0.assert_whole(&sitting.round.state);
        }

        let outcome = sitting.view(Some(Side::Creator)).to_json();
        let standing = &outcome[C::NAME]["standing"];
        let winner = Side::BOTH[standing["winner"].as_u64().unwrap() as usize];
        let returned = [0, 1].map(|bet| sitting.felt.payout(BetNo(bet)).unwrap().returned);
        let rake = Amount(2 * stake.0 * percent(stake.0) / 100);
        assert_eq!(
            (returned[winner] + rake, returned[winner.other()]),
            (stake * 2, Amount::ZERO),
            "{number}"
        );
        assert_eq!(standing["rake"], gel.format(rake));
        assert!(standing["ending"] != "played" || sitting.round.score.reached(winner), "{standing}");
        endings.extend(outcome[C::NAME]["last_hand"]["how"].as_str().map(String::from));

        let proof = json!({
            "version": 1, "origin": origin.to_string(), "table": "match", "round": 1, "ruleset": ruleset.text(),
            "shoe": "-", "commitment": commitment.to_string(), "server_seed": seed.to_string(), "cuts": cuts,
            "openings": [], "key": key, "draws": sitting.dealer.drawn(Purpose::Draw), "outcome": outcome,
            "actions": actions, "other_bets": [{ "seat": 1, "spot": spots[1] }],
            "bets": [{ "spot": spots[0], "seat": 0, "staked": gel.format(stake), "returned": gel.format(returned[0]) }],
        });
        let verification =
            proof.to_string().parse::<Proof>().unwrap().verify(&crate::audit::Kept::default()).unwrap();
        assert!(verification.holds(), "match {number}: {verification:?}");
    }
    endings
}
