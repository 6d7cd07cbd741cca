//! Any ruleset's analysis behind one interface, with spots as text.

use anyhow::anyhow;
use cutcard::{
    cards::ShoeRule,
    games::{Game, Limited, Ruleset},
    money::{Amount, Currency},
};

use crate::{
    exact::{self, Analyser, AnalyserUser, Appraiser, Chart, Return, SpotOf, Stake},
    players::{Dealt, Ending, Placed, Player, Recorded, Seated, replay},
};

/// A ruleset under analysis.
pub(crate) struct Subject {
    pub(crate) ruleset: Ruleset,
    /// The stake of the headline figures and of simulations, at which nothing is rounded.
    pub(crate) stake: Stake,
    pub(crate) analyser: Box<dyn AnyAnalyser>,
}

impl AnalyserUser for &Ruleset {
    type Output = Subject;

    fn take(self, analyser: impl Analyser) -> anyhow::Result<Subject> {
        let stake = Stake::unrounded(self, analyser.game())?;
        Ok(Subject { ruleset: self.clone(), stake, analyser: Box::new(analyser) })
    }
}

impl Subject {
    /// Prepares the analysis of `ruleset`. The slow work waits until a figure is asked for.
    pub(crate) fn of(ruleset: &Ruleset) -> anyhow::Result<Self> {
        exact::analyse(ruleset, ruleset)
    }

    /// The canonical spellings of `asked`, each once; or the default spots, if none is asked for.
    pub(crate) fn spots(&self, asked: &[String]) -> anyhow::Result<Vec<String>> {
        let mut spots = if asked.is_empty() { self.analyser.spots() } else { Vec::new() };
        for text in asked {
            let spot = self.analyser.spot(text)?;
            if !spots.contains(&spot) {
                spots.push(spot);
            }
        }
        Ok(spots)
    }

    /// What `spot` returns before rounding.
    pub(crate) fn exact(&self, spot: &str) -> anyhow::Result<Return> {
        self.analyser.exact(spot, self.stake)
    }

    /// The same, with no figure but the means.
    pub(crate) fn means(&self, spot: &str) -> anyhow::Result<Return> {
        let Return { staked, returned, basis, note, .. } = self.analyser.means(spot, self.stake)?;
        Ok(Return { basis, note, ..Return::of_means(staked, returned) })
    }

    /// The same, with the slow figures that only a PAR sheet needs.
    pub(crate) fn in_full(&self, spot: &str) -> anyhow::Result<Return> {
        let mut exact = self.exact(spot)?;
        self.analyser.complete(spot, self.stake, &mut exact)?;
        Ok(exact)
    }
}

/// An [`Analyser`] whose type is known only at run time. The methods are those of that trait and of its game.
pub(crate) trait AnyAnalyser: Send + Sync {
    fn method(&self) -> &'static str;
    fn spots(&self) -> Vec<String>;
    fn spot(&self, text: &str) -> anyhow::Result<String>;
    fn exact(&self, spot: &str, stake: Stake) -> anyhow::Result<Return>;
    fn means(&self, spot: &str, stake: Stake) -> anyhow::Result<Return>;
    fn rounded(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<f64>>;
    fn complete(&self, spot: &str, stake: Stake, exact: &mut Return) -> anyhow::Result<()>;
    fn appraiser(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<Appraiser<'_>>>;
    fn chips(&self, spot: &str) -> u32;
    fn charts(&self) -> Vec<Chart>;
    fn running_shoe_differs(&self) -> bool;
    fn scenes(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<Vec<(f64, Amount)>>>;
    fn paid_through(&self, spot: &str) -> anyhow::Result<Option<String>>;
    fn takes(&self, currency: Currency) -> bool;
    fn is_side_bet(&self, spot: &str) -> bool;
    /// The rule of the shoe, if it lasts from one round to the next.
    fn running_shoe(&self) -> Option<ShoeRule>;
    fn has_running_shoe(&self) -> bool {
        self.running_shoe().is_some()
    }
    /// The simulated players who between them measure `spots`.
    fn players(&self, spots: &[String], stake: Stake) -> anyhow::Result<Vec<Box<dyn Player + '_>>>;
    /// Plays a recorded round again, as it went.
    fn replay(&self, round: &Recorded) -> anyhow::Result<Dealt>;
    /// How one of its bets would have ended with best play.
    fn best_play(&self, round: &Recorded, bet: &Placed, stake: Stake) -> anyhow::Result<Ending>;
}

fn read<A: Analyser>(analyser: &A, text: &str) -> anyhow::Result<SpotOf<A>> {
    Analyser::spot(analyser, text).map_err(|why| anyhow!("{text:?} is not a spot: {why}"))
}

impl<A: Analyser> AnyAnalyser for A {
    fn method(&self) -> &'static str {
        Analyser::method(self)
    }

    fn spots(&self) -> Vec<String> {
        Analyser::spots(self).iter().map(ToString::to_string).collect()
    }

    fn spot(&self, text: &str) -> anyhow::Result<String> {
        Ok(read(self, text)?.to_string())
    }

    fn exact(&self, spot: &str, stake: Stake) -> anyhow::Result<Return> {
        Analyser::exact(self, read(self, spot)?, stake)
    }

    fn means(&self, spot: &str, stake: Stake) -> anyhow::Result<Return> {
        Analyser::means(self, read(self, spot)?, stake)
    }

    fn rounded(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<f64>> {
        Analyser::rounded(self, read(self, spot)?, stake)
    }

    fn complete(&self, spot: &str, stake: Stake, exact: &mut Return) -> anyhow::Result<()> {
        Analyser::complete(self, read(self, spot)?, stake, exact)
    }

    fn appraiser(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<Appraiser<'_>>> {
        Ok(Analyser::appraiser(self, read(self, spot)?, stake))
    }

    fn chips(&self, spot: &str) -> u32 {
        read(self, spot).map_or(1, |spot| exact::chips(self.game(), spot))
    }

    fn charts(&self) -> Vec<Chart> {
        Analyser::charts(self)
    }

    fn running_shoe_differs(&self) -> bool {
        Analyser::running_shoe_differs(self)
    }

    fn scenes(&self, spot: &str, stake: Stake) -> anyhow::Result<Option<Vec<(f64, Amount)>>> {
        Ok(Analyser::scenes(self, read(self, spot)?, stake))
    }

    fn paid_through(&self, spot: &str) -> anyhow::Result<Option<String>> {
        Ok(Analyser::paid_through(self, read(self, spot)?).map(|spot| spot.to_string()))
    }

    fn takes(&self, currency: Currency) -> bool {
        self.game().takes(currency)
    }

    fn is_side_bet(&self, spot: &str) -> bool {
        read(self, spot).is_ok_and(|spot| self.game().limited(spot) == Limited::AsSideBet)
    }

    fn running_shoe(&self) -> Option<ShoeRule> {
        self.game().shoe().filter(|rule| !rule.is_always_fresh())
    }

    fn players(&self, spots: &[String], stake: Stake) -> anyhow::Result<Vec<Box<dyn Player + '_>>> {
        let spots = spots.iter().map(|spot| read(self, spot)).collect::<anyhow::Result<Vec<_>>>()?;
        let slips = self.slips(&spots, stake).into_iter().filter(|slip| !slip.readings.is_empty());
        slips.map(|slip| Ok(Box::new(Seated::new(self, slip)?) as Box<dyn Player>)).collect()
    }

    fn replay(&self, round: &Recorded) -> anyhow::Result<Dealt> {
        replay::as_recorded(self.game(), round)
    }

    fn best_play(&self, round: &Recorded, bet: &Placed, stake: Stake) -> anyhow::Result<Ending> {
        replay::with_best_play(self, round, bet, stake)
    }
}
