//! Checks every field of a proof against the protocol and the rules, one step at a time.

mod evidence;
mod studio;
mod words;

use self::{
    evidence::check_evidence,
    words::{count, excerpt, plain},
};
use super::{
    format::{
        kept::Kept,
        proof::{BadProof, OwnBet, ProofFile, Refund},
        trust::Trust,
        verification::{Failure, Step, Verification},
    },
    rerun::proof::{Rerun, RerunBet, spell},
};
use crate::{
    fair::{self, Assurance, Cut, Digest, MAX_CUTS, Purpose, Terms},
    games::{Bet, Ruleset, Seating},
    table::Version,
};

pub(super) fn verify(proof: &ProofFile, kept: &Kept) -> Result<Verification, BadProof> {
    // What was kept counts against the proof only if it is the house's.
    let key = kept.key.as_ref().or(proof.log.as_ref().map(|log| &log.signer.0));
    let signed = proof.log.as_ref().map(|log| &log.checkpoint.0);
    let trust = key.map(|key| Trust::new(kept, key, signed)).transpose()?;
    let mut report = Verification::default();
    // A changed ruleset is a broken promise, even if it no longer parses.
    let checked = match check_commitment(proof, &mut report) {
        Ok(()) => {
            Version::numbered(proof.rules_version.unwrap_or(1))
                .map_err(|unknown| BadProof::RulesVersion(unknown.0))?;
            check_round(proof, &proof.ruleset.parse()?, (kept, trust), &mut report)
        }
        Err(failure) => Err(failure),
    };
    match checked {
        Ok(()) => report.assurance = assurance(proof),
        Err(failure) => report.failure = Some(failure),
    }
    Ok(report)
}

fn check_commitment(proof: &ProofFile, report: &mut Verification) -> Result<(), Failure> {
    let terms = Terms {
        origin: &proof.origin.0,
        table: &proof.table.0,
        round: proof.round,
        ruleset: Digest::of(&proof.ruleset),
        shoe: &proof.shoe,
    };
    let found = terms.commit(&proof.server_seed.0.0);
    let source = "its origin, table, round, ruleset, shoe and server seed";
    Step::Commitment.compares("the commitment", proof.commitment.0, source, found)?;
    Step::Commitment.demands(proof.round > 0, "rounds count from 1")?;
    report.held(Step::Commitment, format!("the seed, ruleset and shoe hash to {found}"));
    Ok(())
}

fn check_round(
    proof: &ProofFile,
    ruleset: &Ruleset,
    kept: (&Kept, Option<Trust<'_>>),
    report: &mut Verification,
) -> Result<(), Failure> {
    if !ruleset.is_built_in() {
        report.warnings.push(format!(
                "the ruleset {} is not a built-in text, so its pays may not be the published ones: its hash is {}",
                ruleset.id(),
                ruleset.hash()
            ));
    }
    check_cuts(proof, ruleset, report)?;
    check_key(proof, report)?;
    let rerun = Rerun::of(proof, ruleset, proof.key.is_some())?;
    if !proof.bets.is_empty() {
        report.held(Step::Bets, format!("{} allows {}", ruleset.name(), count(proof.bets.len(), "bet")));
    }
    if !proof.actions.is_empty() {
        let taken = proof.actions.iter().map(|decision| decision.action.as_str());
        report.held(Step::Actions, format!("each is legal in its turn: {}", excerpt(taken)));
    }
    check_draws(proof, &rerun, report)?;
    studio::note_reported(proof, report)?;
    check_outcome(proof, &rerun, report)?;
    for (number, (claim, bet)) in (1..).zip(proof.bets.iter().zip(&rerun.bets)) {
        let name = format!("bet {number} ({})", claim.spot);
        // In a crowd it was paid at once, but alone its decision is the turn's last, and waits for the next draws.
        let is_held_up = rerun.replay.as_ref().zip(bet.number).is_some_and(|(replay, number)| {
            replay.play().payout(number).is_none()
                && replay.studio().is_some_and(|studio| studio.has_begun() && studio.wait().is_some())
        });
        match is_held_up && claim.refund.is_none() && ruleset.seating() == Seating::Open {
            true => report.unchecked.push(format!("the return of {name}, since the round was void before the next draws: `cutcard audit` checks it")),
            false => report.held(Step::Payouts, check_payout(proof, &name, claim, bet, &rerun)?),
        }
    }
    studio::check_corrections(proof, &rerun, report)?;
    check_evidence(proof, ruleset, &rerun, kept, report)
}

fn check_cuts(proof: &ProofFile, ruleset: &Ruleset, report: &mut Verification) -> Result<(), Failure> {
    let keys = proof.keys();
    Step::Cuts.demands(keys.cuts.len() <= MAX_CUTS, format_args!("a round takes at most {MAX_CUTS} cuts"))?;
    if proof.key.is_some() || !keys.openings.is_empty() {
        fair::check_openings(&keys.cuts, &keys.openings).map_err(|why| Step::Cuts.fails(why))?;
    }
    let is_hashed = keys.cuts.iter().any(|cut| matches!(cut, Cut::Sha256(_)));
    Step::Cuts
        .demands(!(is_hashed && ruleset.game().sells()), "a game with sale draws takes no sha256 cut")?;

    for (cut, public_at) in keys.cuts.iter().filter_map(|cut| Some((cut, cut.public_at()?))) {
        let opening_bets = || proof.bets.iter().filter(|bet| !bet.from_action);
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

fn check_key(proof: &ProofFile, report: &mut Verification) -> Result<(), Failure> {
    match (&proof.key, &proof.void) {
        (Some(claimed), _) => {
            let found = Digest(*proof.keys().key(Purpose::Draw).expose());
            Step::Key.compares("the key", claimed.0, "the seed, cuts and openings", found)?;
            report.held(Step::Key, format!("the seed and the cuts give {found}"));
        }
        (None, Some(why)) => report.held(Step::Key, format!("none: void before the draw ({why})")),
        (None, None) => return Err(Step::Key.fails("the proof has no key, but the round was not void")),
    }
    Ok(())
}

fn check_draws(proof: &ProofFile, rerun: &Rerun, report: &mut Verification) -> Result<(), Failure> {
    same_draws("", &proof.draws, rerun.drawn(Purpose::Draw))?;
    if !proof.draws.is_empty() {
        report
            .held(Step::Draws, format!("the key gives {}", excerpt(proof.draws.iter().map(String::as_str))));
    }
    let mut own = 0;
    for (number, (claim, bet)) in (1..).zip(proof.bets.iter().zip(&rerun.bets)) {
        same_draws(&format!("bet {number}'s sale "), &claim.sale_draws, &bet.sale_draws)?;
        same_draws(&format!("bet {number}'s own "), &claim.draws, rerun.drawn_for(bet))?;
        own += claim.sale_draws.len() + claim.draws.len();
    }
    if own > 0 {
        report.held(Step::Draws, format!("the bets' own keys give their {}", count(own, "draw")));
    }
    Ok(())
}

fn check_outcome(proof: &ProofFile, rerun: &Rerun, report: &mut Verification) -> Result<(), Failure> {
    if let Some(claimed) = &proof.outcome {
        Step::Outcome.compares("the outcome", claimed, "the rules", &rerun.outcome().unwrap_or_default())?;
        report.held(Step::Outcome, "it is what the rules make of those draws");
    }
    if let (Some(_), Some(why)) = (&proof.key, &proof.void) {
        report.warnings.push(format!("the round was made void after its draw ({why})"));
    }
    Ok(())
}

/// Checks what one bet staked and returned, and says it in words.
fn check_payout(
    proof: &ProofFile,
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
            Step::Payouts.demands(!stands, format_args!("{name} is of a kind that cannot be cancelled"))?;
            (staked, None, "cancelled".into())
        }
        (Some(Refund::Void), payout) => {
            Step::Payouts
                .demands(proof.void.is_some(), format_args!("{name} is void, but its round is not"))?;
            let otherwise =
                payout.map(|payout| format!("; played out, {}", currency.format(payout.returned)));
            (staked, None, format!("void{}", otherwise.unwrap_or_default()))
        }
    };
    same("return", &claim.returned, returned)?;
    if let Some(claimed) = &claim.line {
        let line = line.as_deref().unwrap_or("none");
        Step::Payouts.compares(format_args!("the line of {name}"), claimed.as_str(), "the rules", line)?;
    }
    let whole = spell(&Bet { stake: staked, ..bet.placed.clone() });
    Ok(format!("{whole} returns {} ({remark})", currency.format(returned)))
}

fn assurance(proof: &ProofFile) -> Option<Assurance> {
    let has_own_draws = proof.bets.iter().any(|bet| !bet.sale_draws.is_empty() || !bet.draws.is_empty());
    if proof.reported.is_some() && proof.draws.is_empty() && !has_own_draws {
        return None;
    }
    let of_cut = |cut: &Cut| match cut {
        Cut::Sha256(_) if proof.opened_with_bet => Assurance::Seed,
        cut => cut.assurance(),
    };
    proof.cuts.iter().map(|cut| of_cut(&cut.0)).max().or(Some(Assurance::NoCut))
}

fn same_draws(whose: &str, claimed: &[String], found: &[String]) -> Result<(), Failure> {
    for (number, (claimed, found)) in (1..).zip(claimed.iter().zip(found)) {
        Step::Draws.compares(format_args!("{whose}draw {number}"), claimed, "the key", found)?;
    }
    Step::Draws.compares(format_args!("the number of {whose}draws"), claimed.len(), "the rules", found.len())
}
