//! A game whose physical draws come from a dealer, and so can be late.
//!
//! The rules are not written to wait. So each step is tried on a copy. If it asks for a draw that has not been given,
//! the copy is set aside, and the step is tried again when more have come. Only a whole step counts.

use std::{any::Any, sync::Arc};

use super::{
    dealer::Dealer,
    erased::{AnyFelt, AnyPlay},
    felt::{BetNo, Payout, Seat},
    game::{Illegal, Price},
    play::Turn,
    reports::{Dealt, Stop},
};
use crate::{api, cards::Shoe, money::Amount};

/// A studio round from the close of betting on.
pub(crate) struct Studio {
    opening: Arc<Opening>,
    /// The decisions so far, each with its price.
    decisions: Vec<(Step, Price<String>)>,
    /// The game after the last step that counts. None until the first does.
    counted: Option<Box<dyn AnyPlay>>,
    /// The step that waits, and its latest try.
    waiting: Option<(Step, Box<dyn AnyPlay>)>,
    draws: Vec<String>,
    /// Whether a step with physical draws also waits to be confirmed.
    confirms: bool,
}

struct Opening {
    felt: Box<dyn AnyFelt>,
    shoe: Option<Shoe>,
    dealer: Dealer,
}

#[derive(Clone)]
enum Step {
    Start,
    Act(Seat, String),
    TimeOut(Seat),
}

/// What a studio round waits for.
pub(crate) enum Wait<'a> {
    /// This draw, which has one of these faces.
    Draw(&'a Dealt, &'a [String]),
    Confirmation,
}

impl Studio {
    /// Starts the round whose bets are on `felt`, with the `draws` that are known already.
    pub(crate) fn start(
        (felt, shoe, dealer): (Box<dyn AnyFelt>, Option<Shoe>, Dealer),
        draws: Vec<String>,
        confirms: bool,
    ) -> Result<Self, Illegal> {
        Self::open(Arc::new(Opening { felt, shoe, dealer }), draws, confirms)
    }

    /// `play`, if it is a studio's.
    pub(crate) fn of(play: &dyn AnyPlay) -> Option<&Self> {
        (play as &dyn Any).downcast_ref()
    }

    pub(crate) fn of_mut(play: &mut dyn AnyPlay) -> Option<&mut Self> {
        (play as &mut dyn Any).downcast_mut()
    }

    fn open(opening: Arc<Opening>, draws: Vec<String>, confirms: bool) -> Result<Self, Illegal> {
        let mut studio =
            Self { opening, decisions: Vec::new(), counted: None, waiting: None, draws, confirms };
        let (tried, _) = studio.try_step(&Step::Start, &studio.draws)?;
        studio.keep(Step::Start, tried);
        Ok(studio)
    }

    /// Runs `step` on a copy. Returns that copy, and the action if the step is a timeout.
    fn try_step(&self, step: &Step, draws: &[String]) -> Result<(Box<dyn AnyPlay>, String), Illegal> {
        let Some(mut play) = self.counted.as_ref().map(|play| play.fork()) else {
            let Opening { felt, shoe, dealer } = &*self.opening;
            let mut dealer = dealer.fork();
            dealer.give(draws);
            return Ok((felt.fork().start(*shoe, dealer), String::new()));
        };
        play.give(draws);
        let default = step.run(&mut *play)?;
        Ok((play, default))
    }

    fn keep(&mut self, step: Step, tried: Box<dyn AnyPlay>) {
        let reports = tried.dealer().reports();
        if reports.stop.is_some() || (self.confirms && reports.dealt.len() > self.counted_draws()) {
            self.waiting = Some((step, tried));
        } else {
            (self.counted, self.waiting) = (Some(tried), None);
        }
    }

    fn decide(&mut self, step: Step, price: Price<String>) -> Result<String, Illegal> {
        Illegal::unless(self.waiting.is_none(), "the round waits for the dealer")?;
        // Nothing is dealt while others have yet to decide, so a crowd's decisions need no copy.
        let default = match self.counted.as_mut().filter(|play| play.turn().undecided() > 1) {
            Some(play) => {
                let dealt = play.dealer().reports().dealt.len();
                let default = step.run(&mut **play)?;
                let reports = play.dealer().reports();
                assert!(
                    reports.stop.is_none() && reports.dealt.len() == dealt,
                    "only a turn's last decision deals"
                );
                default
            }
            None => {
                let (tried, default) = self.try_step(&step, &self.draws)?;
                self.keep(step.clone(), tried);
                default
            }
        };
        self.decisions.push((step, price));
        Ok(default)
    }

    /// The game with the step that waits, if one does.
    fn latest(&self) -> &dyn AnyPlay {
        &**self
            .waiting
            .as_ref()
            .map(|(_, tried)| tried)
            .or(self.counted.as_ref())
            .expect("the first step has been tried")
    }

    pub(crate) fn wait(&self) -> Option<Wait<'_>> {
        Some(match &self.waiting.as_ref()?.1.dealer().reports().stop {
            Some(Stop::Awaits(draw, faces)) => Wait::Draw(draw, faces),
            _ => Wait::Confirmation,
        })
    }

    /// The physical draws so far, whether or not they count yet.
    pub(crate) fn dealt(&self) -> &[Dealt] {
        &self.latest().dealer().reports().dealt
    }

    /// How many of them count.
    pub(crate) fn counted_draws(&self) -> usize {
        self.counted.as_ref().map_or(0, |play| play.dealer().reports().dealt.len())
    }

    /// Whether its first step counts.
    pub(crate) fn has_begun(&self) -> bool {
        self.counted.is_some()
    }

    /// Takes the next draws of the step that waits, all or none.
    pub(crate) fn report(&mut self, more: &[String]) -> Result<(), Illegal> {
        let (step, _) = self.waiting.as_ref().ok_or_else(|| Illegal("the round waits for no draw".into()))?;
        let (step, draws) = (step.clone(), [&self.draws, more].concat());
        let (tried, _) = self.try_step(&step, &draws)?;
        check_taken(&*tried, draws.len())?;
        self.draws = draws;
        self.keep(step, tried);
        Ok(())
    }

    /// Takes back the draws from place `first` on, none of which counts yet. If they had made a whole step, returns
    /// what it would have settled.
    pub(crate) fn retract(&mut self, first: usize) -> Vec<(BetNo, Amount)> {
        let (step, before) =
            self.waiting.take().expect("draws that do not count belong to a step that waits");
        let newly_settled = &before.settled()[self.settled().len()..];
        let paid = |&bet: &BetNo| Some((bet, before.payout(bet)?.returned));
        let foregone = newly_settled
            .iter()
            .filter(|_| before.dealer().reports().stop.is_none())
            .filter_map(paid)
            .collect();
        self.draws.truncate(first);
        let (tried, _) = self.try_step(&step, &self.draws).expect("the step has been tried before");
        self.keep(step, tried);
        foregone
    }

    /// Lets the step that waits for confirmation count.
    pub(crate) fn confirm(&mut self) {
        self.counted = Some(self.waiting.take().expect("a step waits for confirmation").1);
    }

    /// Checks that the rules have taken every draw that was given, and wait for no more.
    pub(crate) fn check_whole(&self) -> Result<(), Illegal> {
        self.check_possible()?;
        match self.wait() {
            Some(Wait::Draw(draw, _)) => {
                Err(Illegal(format!("draw {}, {}, is missing", self.draws.len(), draw.what)))
            }
            _ => check_taken(self.latest(), self.draws.len()),
        }
    }

    /// Checks that the rules have met no draw that cannot be.
    pub(crate) fn check_possible(&self) -> Result<(), Illegal> {
        check_taken(self.latest(), 0)
    }

    /// The same bets, seeded draws and decisions, played to the end on other physical `draws`.
    pub(crate) fn redeal(&self, draws: &[String]) -> Result<Self, Illegal> {
        let only_off = |why: &str| Illegal(format!("{why}, so the round can only be called off"));
        let mut again = Self::open(self.opening.clone(), draws.into(), false)?;
        for (step, price) in &self.decisions {
            if again.waiting.is_some() {
                break;
            }
            let fits = match step {
                Step::Act(seat, action) => again.check(*seat, action).is_ok_and(|now| now == *price),
                _ => true,
            };
            if !fits || again.decide(step.clone(), price.clone()).is_err() {
                return Err(only_off(
                    "with those draws a decision that was taken is impossible, or has another price",
                ));
            }
        }
        if again.waiting.is_none() && !again.is_over() {
            return Err(only_off("those draws call for a decision that nobody took"));
        }
        again.check_whole().map(|()| again)
    }
}

/// Checks that `play` has met no impossible draw, and has taken at least `given`.
fn check_taken(play: &dyn AnyPlay, given: usize) -> Result<(), Illegal> {
    let reports = play.dealer().reports();
    match (&reports.stop, reports.dealt.len()) {
        (Some(Stop::Impossible(why)), _) => Err(Illegal(why.clone())),
        (_, taken) => Illegal::unless(
            taken >= given,
            format_args!("draw {taken} is one too many: the round does not wait for it"),
        ),
    }
}

impl Step {
    fn run(&self, play: &mut dyn AnyPlay) -> Result<String, Illegal> {
        match self {
            Self::Start => unreachable!("a game starts only once"),
            Self::Act(seat, action) => play.act(*seat, action).map(|_| String::new()),
            Self::TimeOut(seat) => play.time_out(*seat),
        }
    }
}

/// While a step waits, it is nobody's turn, and only the steps before it have paid.
impl AnyPlay for Studio {
    fn turn(&self) -> &Turn {
        static NOBODYS: Turn = Turn::NOBODYS;
        if self.waiting.is_some() { &NOBODYS } else { self.latest().turn() }
    }

    fn is_over(&self) -> bool {
        self.waiting.is_none() && self.latest().is_over()
    }

    fn legal(&self, seat: Seat) -> Vec<(String, Amount)> {
        if self.waiting.is_some() { Vec::new() } else { self.latest().legal(seat) }
    }

    fn check(&self, seat: Seat, action: &str) -> Result<Price<String>, Illegal> {
        Illegal::unless(self.waiting.is_none(), "the round waits for the dealer")?;
        self.latest().check(seat, action)
    }

    fn act(&mut self, seat: Seat, action: &str) -> Result<Price<String>, Illegal> {
        let price = self.check(seat, action)?;
        self.decide(Step::Act(seat, action.into()), price.clone()).map(|_| price)
    }

    fn time_out(&mut self, seat: Seat) -> Result<String, Illegal> {
        self.decide(Step::TimeOut(seat), Price::Free)
    }

    fn view(&self, viewer: Option<Seat>) -> api::Outcome {
        let early =
            self.waiting.as_ref().and_then(|(_, tried)| tried.view_so_far(viewer, self.dealt().len()));
        early.or_else(|| self.counted.as_ref().map(|play| play.view(viewer))).unwrap_or_default()
    }

    fn view_so_far(&self, _: Option<Seat>, _: usize) -> Option<api::Outcome> {
        None
    }

    fn staked(&self, bet: BetNo) -> Amount {
        self.latest().staked(bet)
    }

    fn payout(&self, bet: BetNo) -> Option<Payout> {
        self.counted.as_ref()?.payout(bet)
    }

    fn settled(&self) -> &[BetNo] {
        self.counted.as_ref().map_or(&[], |play| play.settled())
    }

    /// Without every card that has been dealt, whether or not it counts.
    fn shoe(&self) -> Shoe {
        let mut shoe = self.opening.shoe.unwrap_or(Shoe::full(1));
        self.dealt().iter().filter_map(|draw| draw.value.parse().ok()).for_each(|card| shoe.remove(card));
        shoe
    }

    fn dealer(&self) -> &Dealer {
        self.counted.as_ref().map_or(&self.opening.dealer, |play| play.dealer())
    }

    fn give(&mut self, reported: &[String]) {
        self.draws = reported.into();
    }

    fn fork(&self) -> Box<dyn AnyPlay> {
        Box::new(Self {
            opening: self.opening.clone(),
            decisions: self.decisions.clone(),
            counted: self.counted.as_ref().map(|play| play.fork()),
            waiting: self.waiting.as_ref().map(|(step, tried)| (step.clone(), tried.fork())),
            draws: self.draws.clone(),
            confirms: self.confirms,
        })
    }
}
