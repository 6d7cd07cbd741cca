//! Blackjack's bets from a shoe that has been dealt from.

use cutcard::{
    cards::Card,
    games::blackjack::{Blackjack, Spot, Total},
};
use rayon::prelude::*;

use super::{
    cards::{Cards, VALUES},
    hands::Hands,
    means::Means,
    strategy::Strategy,
};
use crate::exact::{
    Appraiser, Prospect, Stake,
    appraiser::{BY_CARD, BY_VALUE, Left, Polynomial, counter},
};

pub(super) fn appraiser(game: &Blackjack, decks: u8, spot: Spot, stake: Stake) -> Appraiser<'_> {
    match spot {
        Spot::Main | Spot::Behind => played(game, decks, spot),
        Spot::Insurance => insurance(stake.share(game.pay_insurance(stake.amount, true))),
        Spot::Buster => buster(game, stake),
        _ => on_the_deal(game, spot, stake),
    }
}

/// Best play takes long to find, so the quick figure is linear in the share of each value, by the effect of removing
/// one such card from a full shoe. It rises as the shoe shrinks, as the return does with fewer decks.
fn played(game: &Blackjack, decks: u8, spot: Spot) -> Appraiser<'_> {
    let (hands, full) = (Hands::all(), Cards::shoe(decks));
    let best = move |shoe: Cards| Means::of(game, spot, &hands, shoe, Strategy::best).rtp();
    let shoes = [vec![full, Cards::shoe(1)], VALUES.map(|value| full - Cards::one(value)).into()].concat();
    let known: Vec<f64> = shoes.into_par_iter().map(&best).collect();
    let size = f64::from(full.len());
    let shrinking = if decks > 1 { (known[1] - known[0]) / (1.0 / 52.0 - 1.0 / size) } else { 0.0 };
    let (count, shares) = (counter(BY_VALUE), VALUES.map(|value| full.chance_of(value)));
    let estimate = move |left: &Left| {
        let (counts, all) = count(left);
        let effect =
            |at: usize| (known[0] - known[at + 2]) * (size - 1.0) * (counts[at + 1] / all - shares[at]);
        known[0] + (0..VALUES.len()).map(effect).sum::<f64>() + shrinking * (1.0 / all - 1.0 / size)
    };
    Appraiser { slow_rtp: Some(Box::new(move |left| best(Cards::of(left)))), ..Appraiser::new(500, estimate) }
}

/// It is offered only under an ace, and the player has seen two more cards by then.
fn insurance(returns: f64) -> Appraiser<'static> {
    let count = counter(BY_VALUE);
    let counted = move |left: &Left| {
        let (counts, all) = count(left);
        (counts[1], counts[10], all - 1.0)
    };
    let later = move |left: &Left| {
        let (aces, tens, unseen) = counted(left);
        let others = unseen - tens;
        let ways = [others * (others - 1.0), 2.0 * others * tens, tens * (tens - 1.0)];
        let mut sum = Prospect::default();
        for (held, ways) in ways.into_iter().enumerate() {
            let chance = aces / (unseen + 1.0) * ways / (unseen * (unseen - 1.0));
            let Prospect { bets, gain } = Prospect::at(returns * (tens - held as f64) / (unseen - 2.0));
            sum = Prospect { bets: sum.bets + chance * bets, gain: sum.gain + chance * gain };
        }
        sum
    };
    let rtp = move |left: &Left| {
        let (_, tens, unseen) = counted(left);
        returns * tens / unseen
    };
    Appraiser { later: Some(Box::new(later)), ..Appraiser::new(200, rtp) }
}

fn on_the_deal(game: &Blackjack, spot: Spot, stake: Stake) -> Appraiser<'static> {
    let mut polynomial = Polynomial::new(BY_CARD);
    for deal in 0..52 * 52 * 52 {
        let cards = [deal / (52 * 52), deal / 52 % 52, deal % 52];
        let payout = game.pay_on_deal(spot, stake.amount, cards.map(Card::at)).expect("the deal decides it");
        polynomial.add(cards, stake.share(payout));
    }
    polynomial.appraiser()
}

fn buster(game: &Blackjack, stake: Stake) -> Appraiser<'static> {
    let (mut polynomial, mut hands) = (Polynomial::new(BY_VALUE), vec![(Total::default(), Vec::new())]);
    while let Some((total, cards)) = hands.pop() {
        if game.dealer_draws(total) {
            hands.extend(
                VALUES.map(|value| (total.plus(value), [&cards[..], &[usize::from(value)]].concat())),
            );
        } else if total.points() > 21 {
            let [plain, beside_a_blackjack] =
                [false, true].map(|has| stake.share(game.pay_buster(stake.amount, Some(cards.len()), has)));
            polynomial.add(cards.iter().copied(), plain);
            // The player's ace and ten come in either order.
            polynomial.add(cards.into_iter().chain([1, 10]), 2.0 * (beside_a_blackjack - plain));
        }
    }
    polynomial.appraiser()
}
