//! Checks every field of a proof against the protocol and the rules, one step at a time.

use super::{
    BadProof, Failure, Kept, Proof, Step, Verification,
    proof::{OwnBet, Refund},
    rerun::{Rerun, RerunBet, spell},
};
use crate::{
    fair::{self, Assurance, Cut, Digest, MAX_CUTS, Purpose, Terms},
    games::{Bet, Ruleset},
};

impl Proof {
    /// Replays the round, and compares everything that the proof says with what follows from its seed.
    /// If anything was `kept`, the proof must be signed and agree with it.
    ///
    /// # Errors
    /// If the committed ruleset is one that this build cannot run, or what was kept is not the house's.
    pub fn verify(&self, kept: &Kept) -> Result<Verification, BadProof> {
        self.admit(kept)?;
        let mut report = Verification::default();
        // A changed ruleset is a broken promise, even if it no longer parses.
        let checked = match self.check_commitment(&mut report) {
            Ok(()) => self.check_round(&self.ruleset.parse()?, kept, &mut report),
            Err(failure) => Err(failure),
        };
        match checked {
            Ok(()) => report.assurance = Some(self.assurance()),
            Err(failure) => report.failure = Some(failure),
        }
        Ok(report)
    }

    fn check_commitment(&self, report: &mut Verification) -> Result<(), Failure> {
        let terms = Terms {
            origin: &self.origin.0,
            table: &self.table.0,
            round: self.round,
            ruleset: Digest::of(&self.ruleset),
            shoe: &self.shoe,
        };
        let found = terms.commit(&self.server_seed.0.0);
        let source = "its origin, table, round, ruleset, shoe and server seed";
        Step::Commitment.compares("the commitment", self.commitment.0, source, found)?;
        Step::Commitment.demands(self.round > 0, "rounds count from 1")?;
        report.held(Step::Commitment, format!("the seed, ruleset and shoe hash to {found}"));
        Ok(())
    }

    fn check_round(&self, ruleset: &Ruleset, kept: &Kept, report: &mut Verification) -> Result<(), Failure> {
        self.check_cuts(ruleset, report)?;
        self.check_key(report)?;
        let rerun = Rerun::of(self, ruleset, self.key.is_some())?;
        if !self.bets.is_empty() {
            report.held(Step::Bets, format!("{} allows {}", ruleset.name(), count(self.bets.len(), "bet")));
        }
        if !self.actions.is_empty() {
            let taken = self.actions.iter().map(|decision| decision.action.as_str());
            report.held(Step::Actions, format!("each is legal in its turn: {}", excerpt(taken)));
        }
        self.check_draws(&rerun, report)?;
        self.check_outcome(&rerun, report)?;
        for (number, (claim, bet)) in (1..).zip(self.bets.iter().zip(&rerun.bets)) {
            let name = format!("bet {number} ({})", claim.spot);
            report.held(Step::Payouts, self.check_payout(&name, claim, bet, &rerun)?);
        }
        self.check_evidence(ruleset, &rerun, kept, report)
    }

    fn check_cuts(&self, ruleset: &Ruleset, report: &mut Verification) -> Result<(), Failure> {
        let keys = self.keys();
        Step::Cuts
            .demands(keys.cuts.len() <= MAX_CUTS, format_args!("a round takes at most {MAX_CUTS} cuts"))?;
        if self.key.is_some() || !keys.openings.is_empty() {
            fair::check_openings(&keys.cuts, &keys.openings).map_err(|why| Step::Cuts.fails(why))?;
        }
        let is_hashed = keys.cuts.iter().any(|cut| matches!(cut, Cut::Sha256(_)));
        Step::Cuts
            .demands(!(is_hashed && ruleset.game().sells()), "a game with sale draws takes no sha256 cut")?;

        for (cut, public_at) in keys.cuts.iter().filter_map(|cut| Some((cut, cut.public_at()?))) {
            let opening_bets = || self.bets.iter().filter(|bet| !bet.from_action);
            for at in opening_bets().flat_map(|bet| [&bet.accepted_at, &bet.cancelled_at]).flatten() {
                Step::Cuts.demands(
                    at.0.as_millisecond() < public_at,
                    format_args!("a bet was taken or cancelled at {}, when {cut} was already public", at.0),
                )?;
            }
            if opening_bets().any(|bet| bet.accepted_at.is_none()) {
                report.warnings.push(format!("the proof does not say that its bets came before {cut}"));
            }
        }
        let detail = match (keys.cuts.len(), keys.openings.len()) {
            (0, _) => "nobody cut this round".into(),
            (cuts, 0) => count(cuts, "cut"),
            (cuts, opened) => format!("{}, with {} that fit", count(cuts, "cut"), count(opened, "opening")),
        };
        report.held(Step::Cuts, detail);
        Ok(())
    }

    fn check_key(&self, report: &mut Verification) -> Result<(), Failure> {
        match (&self.key, &self.void) {
            (Some(claimed), _) => {
                let found = Digest(*self.keys().key(Purpose::Draw).expose());
                Step::Key.compares("the key", claimed.0, "the seed, cuts and openings", found)?;
                report.held(Step::Key, format!("the seed and the cuts give {found}"));
            }
            (None, Some(why)) => report.held(Step::Key, format!("none: void before the draw ({why})")),
            (None, None) => return Err(Step::Key.fails("the proof has no key, but the round was not void")),
        }
        Ok(())
    }

    fn check_draws(&self, rerun: &Rerun, report: &mut Verification) -> Result<(), Failure> {
        same_draws("", &self.draws, rerun.drawn(Purpose::Draw))?;
        if !self.draws.is_empty() {
            report.held(
                Step::Draws,
                format!("the key gives {}", excerpt(self.draws.iter().map(String::as_str))),
            );
        }
        let mut own = 0;
        for (number, (claim, bet)) in (1..).zip(self.bets.iter().zip(&rerun.bets)) {
            same_draws(&format!("bet {number}'s sale "), &claim.sale_draws, &bet.sale_draws)?;
            same_draws(&format!("bet {number}'s own "), &claim.draws, rerun.drawn_for(bet))?;
            own += claim.sale_draws.len() + claim.draws.len();
        }
        if own > 0 {
            report.held(Step::Draws, format!("the bets' own keys give their {}", count(own, "draw")));
        }
        Ok(())
    }

    fn check_outcome(&self, rerun: &Rerun, report: &mut Verification) -> Result<(), Failure> {
        if let Some(claimed) = &self.outcome {
            Step::Outcome.compares(
                "the outcome",
                claimed,
                "the rules",
                &rerun.outcome().unwrap_or_default(),
            )?;
            report.held(Step::Outcome, "it is what the rules make of those draws");
        }
        if let (Some(_), Some(why)) = (&self.key, &self.void) {
            report.warnings.push(format!("the round was made void after its draw ({why})"));
        }
        Ok(())
    }

    /// Checks what one bet staked and returned, and says it in words.
    fn check_payout(
        &self,
        name: &str,
        claim: &OwnBet,
        bet: &RerunBet,
        rerun: &Rerun,
    ) -> Result<String, Failure> {
        let currency = bet.placed.currency;
        let same = |what: &str, claimed: &str, found| {
            let found = currency.format(found);
            let claimed = if plain(claimed) == plain(&found) { &found } else { claimed };
            Step::Payouts.compares(format_args!("the {what} of {name}"), claimed, "the rules", &found)
        };
        let played = bet.number.zip(rerun.replay.as_ref()).map(|(number, replay)| (number, replay.play()));
        let staked = played.map_or(bet.placed.stake, |(number, play)| play.staked(number));
        let payout = played.and_then(|(number, play)| play.payout(number));
        same("stake", &claim.staked, staked)?;

        let (returned, line, remark) = match (claim.refund, payout) {
            (None, Some(payout)) => (payout.returned, Some(payout.line.to_string()), payout.line.to_string()),
            (None, None) => {
                return Err(Step::Payouts.fails(format_args!("{name} was neither decided nor refunded")));
            }
            (Some(Refund::Cancelled), _) => {
                let stands = claim.from_action || !bet.sale_draws.is_empty();
                Step::Payouts
                    .demands(!stands, format_args!("{name} is of a kind that cannot be cancelled"))?;
                (staked, None, "cancelled".into())
            }
            (Some(Refund::Void), payout) => {
                Step::Payouts
                    .demands(self.void.is_some(), format_args!("{name} is void, but its round is not"))?;
                let otherwise =
                    payout.map(|payout| format!("; played out, {}", currency.format(payout.returned)));
                (staked, None, format!("void{}", otherwise.unwrap_or_default()))
            }
        };
        same("return", &claim.returned, returned)?;
        if let Some(claimed) = &claim.line {
            let line = line.as_deref().unwrap_or("none");
            Step::Payouts.compares(
                format_args!("the line of {name}"),
                claimed.as_str(),
                "the rules",
                line,
            )?;
        }
        let whole = spell(&Bet { stake: staked, ..bet.placed.clone() });
        Ok(format!("{whole} returns {} ({remark})", currency.format(returned)))
    }

    fn assurance(&self) -> Assurance {
        let of_cut = |cut: &Cut| match cut {
            Cut::Sha256(_) if self.opened_with_bet => Assurance::Seed,
            cut => cut.assurance(),
        };
        self.cuts.iter().map(|cut| of_cut(&cut.0)).max().unwrap_or(Assurance::NoCut)
    }
}

/// An amount without the zeros that end its fraction. A return may be too large to be read as a stake is, so
/// amounts are compared as text.
pub(super) fn plain(amount: &str) -> &str {
    match amount.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        Some(_) => amount.trim_end_matches('0'),
        None => amount,
    }
}

fn same_draws(whose: &str, claimed: &[String], found: &[String]) -> Result<(), Failure> {
    for (number, (claimed, found)) in (1..).zip(claimed.iter().zip(found)) {
        Step::Draws.compares(format_args!("{whose}draw {number}"), claimed, "the key", found)?;
    }
    Step::Draws.compares(format_args!("the number of {whose}draws"), claimed.len(), "the rules", found.len())
}

pub(super) fn count(how_many: usize, noun: &str) -> String {
    format!("{how_many} {noun}{}", if how_many == 1 { "" } else { "s" })
}

/// The start of a list that may be as long as a match.
fn excerpt<'a>(mut items: impl ExactSizeIterator<Item = &'a str>) -> String {
    let shown = items.by_ref().take(40).collect::<Vec<_>>().join(" ");
    match items.len() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
