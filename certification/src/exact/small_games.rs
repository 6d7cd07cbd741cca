//! The games without decisions: roulette, Sic Bo, baccarat, Dragon Tiger and the plain draws.

use std::sync::Arc;

use cutcard::{
    cards::Card,
    games::{
        Bet, Game, Weighted,
        baccarat::{self, Baccarat},
        dragon_tiger::{self, DragonTiger},
        draw::Draw,
        roulette::Roulette,
        sic_bo::SicBo,
    },
};
use num_traits::One;

use super::{
    Appraiser, Ratio, Stake,
    appraiser::{BY_CARD, BY_RANK, BY_VALUE, Class, counter},
    ratio,
    tabulated::{Scene, Tabulated, played_out},
};

const EVERY_DRAW: &str = "The served game is played once for every draw that it can make, and each result is \
    weighed by its exact chance.";

/// One spot for each pay of the roulette layout, and one for each pair of even chances.
const LAYOUT: [&str; 10] = [
    "straight:17",
    "split:17-20",
    "street:16-17-18",
    "corner:16-17-19-20",
    "line:16-17-18-19-20-21",
    "dozen:1",
    "column:1",
    "red",
    "odd",
    "low",
];

/// The sections of the racetrack, and one bet of each other kind there.
const TRACK: [&str; 6] = ["voisins", "tiers", "orphelins", "jeu-zero", "neighbours:17:2", "finale:7"];

pub(super) fn roulette(game: Arc<Roulette>) -> Tabulated<Roulette> {
    let analyser = if game.lucky().is_some() {
        let method = "Only the winning pocket's multiplier matters. Each pocket is taken with each multiplier and \
            with none, at the exact chance that the ruleset's weights give, and paid by the served pay function.";
        Tabulated::new(game, method, lucky_spins)
    } else {
        Tabulated::new(game, EVERY_DRAW, every_draw)
    };
    analyser.showing(|spot| LAYOUT.contains(&spot) || TRACK.contains(&spot) || spot.starts_with("spread:"))
}

fn lucky_spins(game: &Roulette) -> Vec<Scene<Roulette>> {
    let lucky = game.lucky().expect("the ruleset has lucky numbers");
    let one_pocket = ratio(1, game.pockets().count());
    let is_lucky =
        chances(&lucky.count).map(|(count, chance)| chance * ratio(count, 1)).sum::<Ratio>() * &one_pocket;
    let mut multipliers = vec![(None, Ratio::one() - &is_lucky)];
    multipliers.extend(chances(&lucky.multiplier).map(|(value, chance)| (Some(value), chance * &is_lucky)));

    let mut scenes = Vec::new();
    for pocket in game.pockets() {
        for &(multiplier, ref chance) in &multipliers {
            scenes.push(Scene::new(chance * &one_pocket, move |game: &Roulette, bet: Bet<_>| {
                game.pay(bet.spot, bet.stake, pocket, None, multiplier)
            }));
        }
    }
    scenes
}

pub(super) fn sic_bo(game: Arc<SicBo>) -> Tabulated<SicBo> {
    let analyser = if multiplier(&game).is_some() {
        let method = "Each of the 216 rolls is taken with each multiplier of the spot, at the exact chance that the \
            ruleset's weights give, and paid by the served pay function.";
        Tabulated::new(game, method, lit_rolls)
    } else {
        Tabulated::new(game, EVERY_DRAW, every_draw)
    };
    analyser.showing(|spot| match spot.split_once(':') {
        Some(("total", _)) | None => true,
        Some((_, faces)) => faces == "1" || faces == "1-2",
    })
}

fn multiplier(game: &SicBo) -> Option<&Weighted> {
    game.spots().into_iter().find_map(|spot| game.multiplier(spot))
}

/// Spots draw their multipliers apart, but here they share one. That leaves each spot's figures exact, and
/// can only widen the band of several spots together.
fn lit_rolls(game: &SicBo) -> Vec<Scene<SicBo>> {
    let mut scenes = Vec::new();
    for roll in 0..216 {
        let dice = [roll / 36 + 1, roll / 6 % 6 + 1, roll % 6 + 1];
        for (value, chance) in multiplier(game).into_iter().flat_map(chances) {
            scenes.push(Scene::new(chance * ratio(1, 216), move |game: &SicBo, bet: Bet<_>| {
                game.pay(bet.spot, bet.stake, dice, game.multiplier(bet.spot).map_or(1, |_| value))
            }));
        }
    }
    scenes
}

pub(super) fn baccarat(game: Arc<Baccarat>) -> Tabulated<Baccarat> {
    let method = "The served game is played once for every sequence of ranks that a full shoe can deal, and each \
        result is weighed by its exact chance. Of suits, it matters only whether one of the first four cards repeats \
        another. A third card that is a face counts as a ten.";
    let coups = |game: &Baccarat| match game.spots().contains(&baccarat::Spot::PerfectPair) {
        true => played_out(game, |before, card| match before.len() {
            0..4 if before.contains(&card) => 100 + card,
            _ => by_rank_or_value(before, card),
        }),
        false => played_out(game, by_rank_or_value),
    };
    Tabulated::new(game, method, coups).counted_by(|analyser, spot, stake| {
        use baccarat::Spot::{BankerPair, EitherPair, PerfectPair, PlayerPair};
        match spot {
            PlayerPair | BankerPair => pairs(analyser.top_prize(spot, stake), BY_RANK, false),
            EitherPair => pairs(analyser.top_prize(spot, stake), BY_RANK, true),
            PerfectPair => pairs(analyser.top_prize(spot, stake), BY_CARD, true),
            _ => analyser.polynomial(spot, stake, BY_VALUE, |_, card| BY_VALUE(Card::at(card))),
        }
    })
}

fn by_rank_or_value(before: &[usize], card: usize) -> usize {
    let rank = Card::at(card).rank().ace_low();
    usize::from(if before.len() < 4 { rank } else { rank.min(10) })
}

/// A bet that `returns` so many stakes when a hand's first two cards are of one class, or if `either` hand's are.
fn pairs(returns: f64, class: Class, either: bool) -> Appraiser<'static> {
    let (count, two) = (counter(class), |cards: f64| cards * (cards - 1.0));
    Appraiser::new(200, move |left| {
        let ((counts, all), mut pairs, mut overlap) = (count(left), 0.0, 0.0);
        for &cards in &counts {
            pairs += two(cards);
            overlap += two(cards) * (two(cards) - two(cards - 2.0));
        }
        // Both hands can pair in `pairs` squared ways, less those that would take one card twice.
        returns * if either { 2.0 * pairs - (pairs * pairs - overlap) / two(all - 2.0) } else { pairs }
            / two(all)
    })
}

pub(super) fn dragon_tiger(game: Arc<DragonTiger>) -> Tabulated<DragonTiger> {
    Tabulated::new(game, EVERY_DRAW, every_draw).counted_by(|analyser, spot, stake: Stake| match spot {
        dragon_tiger::Spot::SuitedTie => analyser.polynomial(spot, stake, BY_CARD, |_, card| card),
        _ => analyser.polynomial(spot, stake, BY_RANK, |_, card| BY_RANK(Card::at(card))),
    })
}

pub(super) fn plain_draw(game: Arc<Draw>) -> Tabulated<Draw> {
    Tabulated::new(game, "A plain draw takes no bets, so it has no return.", |_| Vec::new())
}

fn every_draw<G: Game>(game: &G) -> Vec<Scene<G>> {
    played_out(game, |_, kind| kind)
}

/// Each value with its chance.
fn chances(table: &Weighted) -> impl Iterator<Item = (u32, Ratio)> {
    let total: u32 = table.weights().iter().sum();
    table.values().iter().zip(table.weights()).map(move |(&value, &weight)| (value, ratio(weight, total)))
}
