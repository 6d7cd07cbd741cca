//! Exact returns, derived from a ruleset through its game's own rules.
//!
//! Nothing here is looked up. A small game is played out for every draw that it can make; a larger one
//! has an [`Analyser`] that counts its deals and asks the game what each pays. To add a game, implement
//! that trait and give it an arm in [`analyse`]: simulation, monitoring and reports then follow.

mod analyser;
mod appraiser;
mod big_draw;
mod blackjack;
mod cache;
mod enumerate;
mod figures;
mod matches;
mod poker;
mod small_games;
mod stake;
mod tabulated;
#[cfg(test)]
pub(crate) mod tests;
mod wonderland;

use anyhow::bail;
use cutcard::games::{Rules, Ruleset};

pub(crate) use self::{
    analyser::{Analyser, Chart, Reading, Slip, SpotOf},
    appraiser::{Appraiser, Prospect},
    figures::{Basis, Figure, Outcomes, PayLine, Ratio, Return, TopPrize, ratio},
    stake::{Stake, chips},
};

/// Code that is written once for every analyser, and compiled for each.
pub(crate) trait AnalyserUser {
    type Output;

    fn take(self, analyser: impl Analyser) -> anyhow::Result<Self::Output>;
}

/// Hands the analyser of `ruleset` to `user`. The slow work waits until a figure is asked for.
pub(crate) fn analyse<U: AnalyserUser>(ruleset: &Ruleset, user: U) -> anyhow::Result<U::Output> {
    match ruleset.rules().clone() {
        Rules::Roulette(game) => user.take(small_games::roulette(game)),
        Rules::SicBo(game) => user.take(small_games::sic_bo(game)),
        Rules::Baccarat(game) => user.take(small_games::baccarat(game)),
        Rules::DragonTiger(game) => user.take(small_games::dragon_tiger(game)),
        Rules::CasinoStud(game) => user.take(poker::BestPlay::new(ruleset, game)?),
        Rules::CasinoHoldem(game) => user.take(poker::BestPlay::new(ruleset, game)?),
        Rules::ThreeCardBrag(game) => user.take(poker::BestPlay::new(ruleset, game)?),
        Rules::Wonderland(game) => user.take(wonderland::MoneyWheel::new(game)?),
        Rules::Blackjack(game) => user.take(blackjack::Analysis::new(game)),
        Rules::BlackjackUnlimited(game) => user.take(blackjack::Analysis::new(game)),
        Rules::BigDraw(game) => user.take(big_draw::Analysis::new(game)),
        Rules::Bura(game) => user.take(matches::Raked::new(ruleset, game)),
        Rules::Backgammon(game) => user.take(matches::Raked::new(ruleset, game)),
        Rules::Dominoes(game) => user.take(matches::Raked::new(ruleset, game)),
        Rules::Draw(game) => user.take(small_games::plain_draw(game)),
        _ => {
            bail!("this build has no analyser for {}, the game of {}", ruleset.game_name(), ruleset.id())
        }
    }
}
