//! The Big Draw: a dynamic programme over batches bought and boxes open.
//!
//! Every win and every price is a multiple of the mean closed box, whose expectation no opened box moves.
//! So the choices need only those two numbers (`policy`), and the prizes enter afterwards, through their
//! mean and variance.

mod gains;
mod policy;
mod rounding;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use cutcard::{
    fair::Stream,
    games::{
        Bet, Game, Line, Play, Seat,
        big_draw::{Action, BOXES, BigDraw, PRIZES, Spot},
    },
    money::Amount,
};
use num_traits::One;

use self::policy::{Policy, arrangements};
use super::{
    Analyser, Basis, Chart, Figure, Outcomes, PayLine, Ratio, Reading, Return, Slip, Stake, TopPrize,
    figures::float, ratio,
};

/// The analyser of a Big Draw ruleset.
pub(super) struct Analysis {
    game: Arc<BigDraw>,
    ticket: OnceLock<Prizes>,
    boost: OnceLock<Prizes>,
}

/// What one stake puts into the boxes, and the best way to play for it.
struct Prizes {
    /// The equally likely contents of a box, in stakes.
    contents: Vec<Ratio>,
    /// The mean square of the mean box. A boost's varies with the boost box that is picked.
    mean_squared: f64,
    policy: Policy,
}

impl Analysis {
    pub(super) fn new(game: Arc<BigDraw>) -> Self {
        Self { game, ticket: OnceLock::new(), boost: OnceLock::new() }
    }

    fn prizes(&self, spot: Spot) -> &Prizes {
        if spot == Spot::Ticket {
            let fraction = |prize: cutcard::money::Odds| ratio(prize.fraction().0, prize.fraction().1);
            return self
                .ticket
                .get_or_init(|| Prizes::new(&self.game, &[self.game.prize_multiples().map(fraction)]));
        }
        let alone = |&boost: &u32| std::array::from_fn(|place| ratio(if place == 0 { boost } else { 0 }, 1));
        self.boost.get_or_init(|| {
            Prizes::new(&self.game, &self.game.boost_boxes().iter().map(alone).collect::<Vec<_>>())
        })
    }

    /// A ticket's figures, or what a boost adds to them.
    fn through_the_boxes(&self, spot: Spot) -> Return {
        let Prizes { contents, mean_squared, policy } = self.prizes(spot);
        let mean = mean(contents.iter().cloned());
        let (staked, returned) = (Ratio::one() + policy.prices() * &mean, policy.wins() * &mean);

        let box_squared = float(&self::mean(contents.iter().map(|content| content * content)));
        // The closed boxes are a sample of all sixteen, drawn without replacement.
        let closed_squared = |open: usize| {
            mean_squared + (box_squared - mean_squared) * open as f64 / ((PRIZES - open) * BOXES) as f64
        };
        let rtp = float(&(&returned / &staked));
        let variance = policy.mean_square(rtp, closed_squared) - rtp * rtp;

        let endings = policy.endings();
        let line = |(line, chance): (&Line, &Ratio)| PayLine {
            line: *line,
            chance: chance.clone().into(),
            returns: f64::from(line.number.unwrap_or(0)) * float(&mean),
        };
        let mut lines: Vec<PayLine> = endings.iter().map(line).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.line.number));
        let top_prize = contents.iter().max().zip(lines[0].line.number).map(|(best, times)| {
            let in_own_box =
                contents.iter().filter(|&content| content == best).count() as f64 / contents.len() as f64;
            let reached: f64 =
                lines.iter().filter(|it| it.line.number == Some(times)).map(|it| it.chance.value).sum();
            TopPrize { returns: float(best) * f64::from(times), chance: Some(reached * in_own_box) }
        });

        let note = match spot {
            Spot::Ticket => "best play, with the price of the balls counted as stake",
            _ => "what a boost adds to the win, over its stake and what it adds to the price of the balls",
        };
        Return {
            basis: Basis::TotalStaked,
            sd: Some(variance.max(0.0).sqrt()),
            top_prize,
            lines,
            asides: vec![("for a player who never buys balls".into(), self.never_buying(spot))],
            ..Return::of_means(staked.into(), returned.into()).by_strategy(note)
        }
    }

    fn never_buying(&self, spot: Spot) -> Figure {
        (Policy::never_buying(&self.game).wins() * mean(self.prizes(spot).contents.iter().cloned())).into()
    }

    fn mini_draw(&self, stake: Stake) -> Return {
        let (drawn, missed) = (self.game.balls_after(0), self.game.balls() - self.game.balls_after(0));
        let mut outcomes = Outcomes::new(stake);
        for marked in 0..1_u16 << 9 {
            let hits = marked.count_ones() as usize;
            let ways = arrangements(drawn, hits) * arrangements(missed, 9 - hits);
            outcomes.add(ways.into(), stake.amount, self.game.pay_card(stake.amount, marked));
        }
        outcomes.summed_up()
    }
}

impl Prizes {
    /// The prizes are one of `tickets`, each as likely as the others.
    fn new(game: &BigDraw, tickets: &[[Ratio; PRIZES]]) -> Self {
        let contents = tickets.concat();
        let mean_squared = float(&mean(tickets.iter().map(|prizes| mean(prizes.iter().cloned()).pow(2))));
        Self { policy: Policy::best(game, &mean(contents.iter().cloned())), contents, mean_squared }
    }
}

impl Analyser for Analysis {
    type Game = BigDraw;

    fn game(&self) -> &BigDraw {
        &self.game
    }

    fn method(&self) -> &'static str {
        "A dynamic programme over the batches bought and the boxes open finds, in exact fractions, the choices with the \
         highest return per total staked, at the served offers and prices. Deal, No Deal and a swap have the same \
         mean, and the figures take No Deal. Each of a Mini Draw card's 512 patterns is paid by the served function."
    }

    /// A boost returns the same on any prize and from any box.
    fn spots(&self) -> Vec<Spot> {
        let boost = self.game.spots().into_iter().find(|spot| matches!(spot, Spot::Boost(_)));
        [Spot::Ticket].into_iter().chain(boost).chain([Spot::MiniDraw]).collect()
    }

    fn exact(&self, spot: Spot, stake: Stake) -> anyhow::Result<Return> {
        Ok(if spot == Spot::MiniDraw { self.mini_draw(stake) } else { self.through_the_boxes(spot) })
    }

    /// A decision that times out buys no balls.
    fn complete(&self, spot: Spot, _: Stake, exact: &mut Return) -> anyhow::Result<()> {
        if spot == Spot::MiniDraw {
            exact.on_timeouts = Some(exact.rtp());
            return Ok(());
        }
        let Prizes { contents, policy, .. } = self.prizes(spot);
        exact.on_timeouts = Some(self.never_buying(spot));
        let contents = Vec::from_iter(contents.iter().map(float));
        let tickets = contents.chunks(PRIZES);
        let count = tickets.len() as f64;
        exact.hit_rate =
            policy.ways().map(|ways| tickets.map(|prizes| gains::chance(&ways, prizes)).sum::<f64>() / count);
        Ok(())
    }

    /// A boost is never rounded itself. It only moves what is rounded on its ticket.
    fn rounded(&self, spot: Spot, stake: Stake) -> anyhow::Result<Option<f64>> {
        let rtp = self.exact(spot, stake)?.rtp().value;
        Ok(match spot {
            Spot::Ticket => Some(rounding::best_return(&self.game, stake.amount, rtp)),
            Spot::MiniDraw => Some(rtp),
            Spot::Boost(_) => None,
        })
    }

    fn charts(&self) -> Vec<Chart> {
        vec![self.prizes(Spot::Ticket).policy.chart(&self.game)]
    }

    /// A boost rides on a ticket of the smallest unit, so that the whole slip's result is the boost's.
    fn slips(&self, spots: &[Spot], stake: Stake) -> Vec<Slip<Spot>> {
        let (boosts, others): (Vec<Spot>, Vec<Spot>) =
            spots.iter().partition(|spot| matches!(spot, Spot::Boost(_)));
        let boosted = |boost: Spot| Slip {
            bets: vec![Bet { stake: Amount(1), ..stake.on(Spot::Ticket) }, stake.on(boost)],
            readings: vec![(boost, Reading::Whole)],
        };
        [Slip::beside(Some(Spot::Ticket), &others, stake)]
            .into_iter()
            .chain(boosts.into_iter().map(boosted))
            .collect()
    }

    fn decide(&self, play: &Play<BigDraw>, seat: Seat, _: &mut Stream) -> Action {
        let boost = play.felt().bets().iter().map(|bet| bet.spot).find(|spot| matches!(spot, Spot::Boost(_)));
        let open = play.round().ticket(seat).expect("a seat in play has a ticket").opened();
        if self.prizes(boost.unwrap_or(Spot::Ticket)).policy.buys(play.round().batches(), open) {
            Action::Buy
        } else if self.game.multiplier(open) > 0 {
            Action::NoDeal
        } else {
            Action::Stop
        }
    }

    fn paid_through(&self, spot: Spot) -> Option<Spot> {
        matches!(spot, Spot::Boost(_)).then_some(Spot::Ticket)
    }
}

fn mean(values: impl ExactSizeIterator<Item = Ratio>) -> Ratio {
    let count = values.len();
    values.sum::<Ratio>() / ratio(count, 1)
}
