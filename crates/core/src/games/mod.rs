//! The rules of every game, and nothing else: no clock, no storage, no players' names.
//!
//! A game is a module that implements [`Game`], with its rulesets as TOML beside it, and one line in
//! the list at the end of this file. A new engine of a game is another line, and the old one stays.

mod ceiling;
mod chance;
mod dealer;
mod erased;
mod felt;
mod game;
mod play;
mod reports;
mod ruleset;
mod shoe_settings;
mod studio;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod weighted;

pub mod baccarat;
pub mod backgammon;
pub mod big_draw;
pub mod blackjack;
pub mod bura;
pub mod dominoes;
pub mod dragon_tiger;
pub mod draw;
pub mod matches;
pub mod poker;
pub mod roulette;
pub mod sic_bo;
pub mod wonderland;

use std::sync::Arc;

pub(crate) use ceiling::Maxima;
pub use chance::{Chance, Faces, Physical};
pub(crate) use dealer::Dealer;
pub(crate) use erased::{AnyFelt, AnyGame, AnyPlay, Spelling};
pub(crate) use felt::make_room;
pub use felt::{Bet, BetNo, Felt, Line, Payout, Seat};
pub use game::{Game, Illegal, Limited, NoAction, Offer, Price, Seating};
pub use play::{Play, Turn};
pub use ruleset::{BadRuleset, Ruleset};
pub(crate) use studio::{Studio, Wait};
pub use weighted::Weighted;

/// Code that is written once for every game, and compiled for each.
pub trait Visitor {
    /// What the visit yields.
    type Output;

    /// Runs on the game that a [`Rules`] holds.
    fn visit<G: Game>(self, game: &G) -> Self::Output;
}

macro_rules! games {
    ($($variant:ident($game:ty),)*) => {
        /// A ruleset's rules, under the type of their game.
        #[derive(Clone)]
        #[non_exhaustive]
        pub enum Rules {
            $(
                #[doc = concat!("A ruleset of `", stringify!($game), "`.")]
                $variant(Arc<$game>),
            )*
        }

        const BUILT_IN: &[&[&str]] = &[$(<$game>::RULESETS),*];

        impl Rules {
            /// Runs `visitor` on the game.
            pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match self {
                    $(Self::$variant(game) => visitor.visit(&**game),)*
                }
            }

            fn parse(header: &ruleset::Header, body: toml::Table) -> Result<(Self, Arc<dyn AnyGame>), BadRuleset> {
                type Parse = fn(toml::Table) -> Result<(Rules, Arc<dyn AnyGame>), BadRuleset>;
                const ENGINES: &[(&str, u32, Parse)] = &[$((<$game>::NAME, <$game>::ENGINE, |body| {
                    let game = ruleset::parse_game::<$game>(body)?;
                    Ok((Rules::$variant(game.clone()), game))
                })),*];
                ruleset::find_engine(header, ENGINES)?(body)
            }
        }
    };
}

games! {
    Roulette(roulette::Roulette),
    SicBo(sic_bo::SicBo),
    Baccarat(baccarat::Baccarat),
    DragonTiger(dragon_tiger::DragonTiger),
    CasinoStud(poker::Poker<poker::Stud>),
    CasinoHoldem(poker::Poker<poker::Holdem>),
    ThreeCardBrag(poker::Poker<poker::Brag>),
    Wonderland(wonderland::Wonderland),
    Draw(draw::Draw),
    Blackjack(blackjack::Blackjack),
    BlackjackUnlimited(blackjack::Unlimited),
    BigDraw(big_draw::BigDraw),
    Bura(matches::Match<bura::Bura>),
    Backgammon(matches::Match<backgammon::Backgammon>),
    Dominoes(matches::Match<dominoes::Dominoes>),
}
