//! Plays a proof's round again from its seed, bets and decisions, reading none of its results.

use super::{
    game::{Replay, admit},
    scenario::LOCAL_OPERATOR,
};
use crate::{
    audit::format::{
        proof::{OtherBet, ProofFile, Refund, Stake},
        verification::{Failure, Step},
    },
    fair::{BetTag, Digest, Keys, Purpose},
    games::{Bet, BetNo, Dealer, Illegal, Ruleset, Seat, Seating},
    money::Currency,
    table::{MAX_BETS_IN_ROUND, MAX_BETS_OF_PLAYER},
};

/// What stands in for another seat's stake, in whole units. A stake moves no card.
const NOMINAL_STAKE: &str = "10";

/// A proof's round as the rules play it.
pub(crate) struct Rerun {
    /// None if the round was void before its draw.
    pub(crate) replay: Option<Replay>,
    /// One for each of the proof's `bets`.
    pub(crate) bets: Vec<RerunBet>,
}

/// One of the player's bets.
pub(crate) struct RerunBet {
    pub(crate) placed: Bet<String>,
    /// Its place on the felt, unless it was cancelled or the round was never drawn.
    pub(crate) number: Option<BetNo>,
    pub(crate) sale_draws: Vec<String>,
}

impl Rerun {
    /// Replays `proof` under its parsed `ruleset`, and draws the round if `drawn`.
    pub(crate) fn of(proof: &ProofFile, ruleset: &Ruleset, drawn: bool) -> Result<Self, Failure> {
        let shoe = match &proof.reported {
            // Which cards were left in a real shoe changes no result, and is for the audit to check.
            Some(_) => {
                let can_be_dealt = proof.shoe == "-" && ruleset.seating() != Seating::Match;
                Step::Commitment
                    .demands(can_be_dealt, "a studio round is no match, and commits to the shoe `-`")?;
                ruleset.game().shoe().map(|rule| rule.full())
            }
            None => ruleset.read_shoe(&proof.shoe).map_err(|why| Step::Commitment.fails(why))?,
        };
        Step::Draws
            .demands(proof.run.is_none() || proof.reported.is_some(), "only a studio's round has a `run`")?;
        let illegal = |why: Illegal| Step::Bets.fails(why);
        let in_slips = proof.bets.iter().filter(|bet| !bet.from_action).count();
        let are_few = in_slips <= MAX_BETS_OF_PLAYER && proof.other_bets.len() <= MAX_BETS_IN_ROUND;
        Step::Bets.demands(are_few, "no table takes so many bets")?;
        let (keys, mut bets, mut felt, mut tags) = (proof.keys(), Vec::new(), Vec::new(), Vec::new());
        for (at, own) in proof.bets.iter().enumerate() {
            let placed =
                own.placed().map_err(|why| Step::Bets.fails(format_args!("bet {}: {why}", at + 1)))?;
            let mut bet = RerunBet { placed, number: None, sale_draws: Vec::new() };
            if !own.from_action {
                let tag = tag(proof, at);
                bet.sale_draws = sale_draws(ruleset, &keys, &bet.placed, tag).map_err(illegal)?;
                if own.refund != Some(Refund::Cancelled) {
                    bet.number = drawn.then_some(BetNo(felt.len()));
                    felt.push(bet.placed.clone());
                    tags.push(tag);
                }
            }
            bets.push(bet);
        }
        let own_seats: Vec<Seat> =
            felt.iter().filter(|bet| !ruleset.backs(&bet.spot)).map(|bet| bet.seat).collect();
        felt.extend(stand_ins(proof, ruleset, &felt)?);
        tags.resize(felt.len(), BetTag(Digest([0; 32])));

        let placed = felt.len();
        let mut replay = if drawn {
            Some(
                Replay::start(
                    ruleset,
                    shoe,
                    felt,
                    Dealer::fair(keys, tags).recording().after_a_run_of(proof.run),
                    proof.reported.as_deref(),
                )
                .map_err(illegal)?,
            )
        } else {
            admit(ruleset, &mut felt).map_err(illegal)?;
            Step::Actions
                .demands(proof.actions.is_empty(), "a round that was never drawn has no decisions")?;
            None
        };
        if let Some(replay) = &mut replay {
            let decided = decide(proof, ruleset, replay);
            // After a draw that is missing or cannot be, a complaint about an action would mean nothing.
            match replay.studio() {
                Some(studio) if proof.void.is_none() && (decided.is_ok() || studio.wait().is_some()) => {
                    studio.check_whole()
                }
                studio => studio.map_or(Ok(()), |studio| studio.check_possible()),
            }
            .map_err(|why| Step::Draws.fails(format_args!("of those reported, {why}")))?;
            decided?;
        }

        let added = replay.iter().flat_map(Replay::bets).skip(placed);
        let added: Vec<_> = added.filter(|(_, bet)| own_seats.contains(&bet.seat)).collect();
        let claimed = || proof.bets.iter().map(|bet| bet.from_action);
        let count = claimed().filter(|&from_action| from_action).count();
        Step::Actions.compares("the number of bets that actions made", count, "the rules", added.len())?;
        for ((_, bet), (number, made)) in claimed().zip(&mut bets).filter(|(is, _)| *is).zip(added) {
            Step::Actions.demands(
                bet.placed == *made,
                format_args!("the actions made a bet of {}, and not of {}", spell(made), spell(&bet.placed)),
            )?;
            bet.number = Some(number);
        }
        Ok(Self { replay, bets })
    }

    /// What was drawn for `purpose`.
    pub(crate) fn drawn(&self, purpose: Purpose<BetNo>) -> &[String] {
        self.replay.as_ref().map_or(&[], |replay| replay.play().dealer().drawn(purpose))
    }

    /// What was drawn for `bet` alone after betting closed.
    pub(crate) fn drawn_for(&self, bet: &RerunBet) -> &[String] {
        bet.number.map_or(&[], |number| self.drawn(Purpose::DrawFor(number)))
    }

    /// The result as the player's first seat sees it, or a spectator if the player has no standing bet.
    pub(crate) fn outcome(&self) -> Option<serde_json::Value> {
        let viewer = self.bets.iter().find(|bet| bet.number.is_some()).map(|bet| bet.placed.seat);
        Some(self.replay.as_ref()?.play().outcome(viewer)?.to_json())
    }
}

fn tag(proof: &ProofFile, at: usize) -> BetTag {
    BetTag::new(proof.operator.as_deref().unwrap_or(LOCAL_OPERATOR), &proof.bets[at].id(at))
}

/// A bet in a few words.
pub(crate) fn spell(bet: &Bet<String>) -> String {
    format!("{} {} on {}", bet.currency.format(bet.stake), bet.currency, bet.spot)
}

fn sale_draws(
    ruleset: &Ruleset,
    keys: &Keys,
    bet: &Bet<String>,
    tag: BetTag,
) -> Result<Vec<String>, Illegal> {
    let game = ruleset.game();
    game.spot(&bet.spot)?;
    Illegal::unless(game.takes(bet.currency), format_args!("the ruleset does not take {}", bet.currency))?;
    if !game.sells() {
        return Ok(Vec::new());
    }
    let mut dealer = Dealer::fair(keys.clone(), vec![tag]).recording();
    game.sale(bet, BetNo(0), &mut dealer)?;
    Ok(dealer.drawn(Purpose::Sale(BetNo(0))).to_vec())
}

/// The other seats' bets, at the match's stake or else at a nominal one.
fn stand_ins(proof: &ProofFile, ruleset: &Ruleset, own: &[Bet<String>]) -> Result<Vec<Bet<String>>, Failure> {
    let watches_match = ruleset.seating() == Seating::Match && proof.bets.is_empty();
    Step::Bets.demands(
        watches_match || proof.match_stake.is_none(),
        "only a match's spectator has a `match_stake`",
    )?;
    if proof.other_bets.is_empty() {
        return Ok(Vec::new());
    }
    Step::Bets
        .demands(ruleset.seating() != Seating::Open, "at an open table, a proof has no `other_bets`")?;
    let (currency, stake) = match (own.first(), &proof.match_stake) {
        (Some(bet), _) if ruleset.seating() == Seating::Match => (bet.currency, bet.stake),
        (None, Some(Stake { amount, currency, places })) => Currency::new(currency, *places)
            .and_then(|currency| Ok((currency, currency.parse_stake(amount)?)))
            .map_err(|why| Step::Bets.fails(why))?,
        (own, _) => {
            let currency = own.map_or_else(Currency::gel, |bet| bet.currency);
            (currency, currency.parse(NOMINAL_STAKE).expect("every currency holds a whole number"))
        }
    };
    let stand_in = |other: &OtherBet| {
        let seat = Seat(other.seat);
        let is_free = own.iter().all(|bet| bet.seat != seat || ruleset.backs(&bet.spot));
        Step::Bets.demands(is_free, format_args!("seat {} is both the player's and another's", seat.0))?;
        Ok(Bet { seat, spot: other.spot.clone(), stake, currency })
    };
    proof.other_bets.iter().map(stand_in).collect()
}

fn decide(proof: &ProofFile, ruleset: &Ruleset, replay: &mut Replay) -> Result<(), Failure> {
    for (number, decision) in (1..).zip(&proof.actions) {
        let (seat, action) = (Seat(decision.seat.unwrap_or(0)), &decision.action);
        let illegal = |why| Step::Actions.fails(format_args!("action {number} ({action}) is illegal: {why}"));
        if decision.timed_out {
            let claimed = ruleset.game().action(action).map_err(illegal)?.text;
            let default = replay.time_out(seat).map_err(illegal)?;
            Step::Actions.compares(format_args!("timeout {number}"), claimed, "the rules", default)?;
        } else {
            replay.act(seat, action).map_err(illegal)?;
        }
    }
    match replay.on_turn() {
        Some(seat) if proof.void.is_none() => {
            Err(Step::Actions.fails(format_args!("the actions end while seat {} has yet to decide", seat.0)))
        }
        _ => Ok(()),
    }
}
