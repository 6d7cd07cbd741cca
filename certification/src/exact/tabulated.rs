//! The analyser of a game without decisions: a table of the ways that a round can fall.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use cutcard::{
    cards::{Card, Shoe},
    games::{Bet, BetNo, Felt, Game, Limited, Payout, Play},
    money::Amount,
};
use foldhash::HashMap;

use super::{
    Analyser, Appraiser, Figure, Outcomes, Ratio, Return, Slip, Stake,
    appraiser::{Class, Polynomial},
    chips,
    enumerate::{Classes, Path},
    ratio,
};

type Pay<G> = dyn Fn(&G, Bet<<G as Game>::Spot>) -> Payout + Send + Sync;

type Appraise<G> = fn(&Tabulated<G>, <G as Game>::Spot, Stake) -> Appraiser<'static>;

/// One way that a round can fall.
pub(super) struct Scene<G: Game> {
    chance: Figure,
    pay: Box<Pay<G>>,
}

impl<G: Game> Scene<G> {
    /// The scene in which the game pays a bet as `pay` says.
    pub(super) fn new(
        chance: Ratio,
        pay: impl Fn(&G, Bet<G::Spot>) -> Payout + Send + Sync + 'static,
    ) -> Self {
        Self { chance: chance.into(), pay: Box::new(pay) }
    }
}

/// A game whose scenes can all be listed.
pub(super) struct Tabulated<G: Game> {
    game: Arc<G>,
    method: &'static str,
    shown: Vec<G::Spot>,
    list: fn(&G) -> Vec<Scene<G>>,
    scenes: OnceLock<Vec<Scene<G>>>,
    appraise: Option<Appraise<G>>,
}

impl<G: Game> Tabulated<G> {
    /// Analyses `game` by the scenes that `list` gives, as `method` describes.
    pub(super) fn new(game: Arc<G>, method: &'static str, list: fn(&G) -> Vec<Scene<G>>) -> Self {
        Self { shown: game.spots(), game, method, list, scenes: OnceLock::new(), appraise: None }
    }

    /// Shows only the spots whose spelling passes `stands_for_others`.
    pub(super) fn showing(mut self, stands_for_others: impl Fn(&str) -> bool) -> Self {
        self.shown.retain(|spot| stands_for_others(&spot.to_string()));
        self
    }

    /// Values its spots from a running shoe by `appraise`.
    pub(super) fn counted_by(self, appraise: Appraise<G>) -> Self {
        Self { appraise: Some(appraise), ..self }
    }

    /// The return of `spot` from any shoe, found by playing the served game for every sequence of classes of card.
    /// `classes` must sort them as `class` does.
    pub(super) fn polynomial(
        &self,
        spot: G::Spot,
        stake: Stake,
        class: Class,
        classes: Classes,
    ) -> Appraiser<'static> {
        let (mut polynomial, mut path, shoe) = (Polynomial::new(class), Path::first(classes), Shoe::full(8));
        let lay = |felt: &mut Felt<G::Spot>| {
            felt.clear(shoe);
            felt.place(stake.on(spot));
        };
        let mut play = Play::start(&*self.game, Felt::new(shoe), &mut path.again());
        loop {
            play.restart(&self.game, lay, &mut path);
            let payout = play.felt().payout(BetNo(0)).expect("a game without decisions settles as it draws");
            polynomial.add(path.results().iter().map(|&card| class(Card::at(card))), stake.share(payout));
            if !path.advance() {
                return polynomial.appraiser();
            }
        }
    }

    /// The most that `spot` returns, in stakes.
    pub(super) fn top_prize(&self, spot: G::Spot, stake: Stake) -> f64 {
        1.0 + self.game.most_won(spot, stake.amount, stake.currency).0 as f64 / stake.amount.0 as f64
    }

    fn payouts(&self, spot: G::Spot, stake: Stake) -> impl Iterator<Item = (&Figure, Payout)> {
        let scenes = self.scenes.get_or_init(|| (self.list)(&self.game));
        scenes.iter().map(move |scene| (&scene.chance, (scene.pay)(&self.game, stake.on(spot))))
    }
}

impl<G: Game> Analyser for Tabulated<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn method(&self) -> &'static str {
        self.method
    }

    fn spots(&self) -> Vec<G::Spot> {
        self.shown.clone()
    }

    fn exact(&self, spot: G::Spot, stake: Stake) -> anyhow::Result<Return> {
        let mut outcomes = Outcomes::new(stake);
        for (chance, payout) in self.payouts(spot, stake) {
            outcomes.add(chance.exact.clone().expect("a scene's chance is exact"), stake.amount, payout);
        }
        Ok(outcomes.summed_up())
    }

    fn rounded(&self, spot: G::Spot, stake: Stake) -> anyhow::Result<Option<f64>> {
        let divides = stake.amount.0.is_multiple_of(chips(&*self.game, spot).into());
        divides.then(|| Ok(self.exact(spot, stake)?.rtp().value)).transpose()
    }

    fn appraiser(&self, spot: G::Spot, stake: Stake) -> Option<Appraiser<'_>> {
        self.appraise.map(|appraise| appraise(self, spot, stake))
    }

    fn slips(&self, spots: &[G::Spot], stake: Stake) -> Vec<Slip<G::Spot>> {
        let needs_main = spots.iter().any(|&spot| self.game.limited(spot) == Limited::AsSideBet);
        vec![Slip::beside(needs_main.then(|| self.shown[0]), spots, stake)]
    }

    fn scenes(&self, spot: G::Spot, stake: Stake) -> Option<Vec<(f64, Amount)>> {
        Some(self.payouts(spot, stake).map(|(chance, payout)| (chance.value, payout.returned)).collect())
    }
}

/// Plays `game` through its served steps for every draw that it can make, with a bet on every spot.
/// Rounds that pay every spot alike become one scene.
pub(super) fn played_out<G: Game>(game: &G, classes: Classes) -> Vec<Scene<G>> {
    struct Alike {
        payouts: Vec<Option<Payout>>,
        example: Path,
        /// The paths' numerators, summed by denominator.
        chances: BTreeMap<u128, u128>,
    }

    let shoe = game.shoe().map_or(Shoe::full(1), |rule| rule.full());
    // Two different pays never come to the same amount at a stake this large.
    let stake = Stake { amount: Amount(10_u128.pow(12)), currency: cutcard::money::Currency::gel() };
    let bets: Vec<_> = game.spots().into_iter().map(|spot| stake.on(spot)).collect();
    let lay = |felt: &mut Felt<G::Spot>| {
        felt.clear(shoe);
        bets.iter().for_each(|&bet| felt.place(bet));
    };

    let mut path = Path::first(classes);
    let mut play = Play::start(game, Felt::new(shoe), &mut path.again());
    let mut groups: Vec<Alike> = Vec::new();
    let (mut by_amounts, mut amounts) = (HashMap::<Vec<Amount>, Vec<usize>>::default(), Vec::new());
    loop {
        play.restart(game, lay, &mut path);
        let payouts = || play.felt().numbers().map(|bet| play.felt().payout(bet));
        amounts.clear();
        amounts.extend(payouts().flatten().map(|payout| payout.returned));
        let mut alike = by_amounts.get(&amounts).into_iter().flatten().copied();
        let known = alike.find(|&at| payouts().eq(groups[at].payouts.iter().copied()));
        let at = known.unwrap_or_else(|| {
            by_amounts.entry(amounts.clone()).or_default().push(groups.len());
            groups.push(Alike {
                payouts: payouts().collect(),
                example: path.clone(),
                chances: BTreeMap::new(),
            });
            groups.len() - 1
        });
        let (numerator, denominator) = path.chance();
        *groups[at].chances.entry(denominator).or_default() += numerator;
        if !path.advance() {
            break;
        }
    }

    let scene = |Alike { example, chances, .. }| {
        let chance = chances.into_iter().map(|(denominator, numerator)| ratio(numerator, denominator)).sum();
        Scene::new(chance, move |game: &G, bet| {
            let mut felt = Felt::new(shoe);
            felt.place(bet);
            let play = Play::start(game, felt, &mut example.again());
            play.felt().payout(BetNo(0)).expect("a game without decisions settles as it draws")
        })
    };
    groups.into_iter().map(scene).collect()
}
