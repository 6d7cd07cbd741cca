//! What is particular to a studio's proof: draws that are only attested, and corrections.

use super::words::{count, excerpt, plain};
use crate::{
    audit::{
        format::{
            proof::{ProofFile, Refund},
            verification::{Failure, Step, Verification},
        },
        rerun::proof::Rerun,
    },
    games::{AnyPlay, Studio},
    ledger::Sum,
};

/// Says which draws are a dealer's word.
pub(super) fn note_reported(proof: &ProofFile, report: &mut Verification) -> Result<(), Failure> {
    let reported = proof.reported.as_deref().unwrap_or_default();
    Step::Draws.demands(
        proof.key.is_some() || reported.is_empty(),
        "draws are reported for a round that never closed",
    )?;
    if !reported.is_empty() {
        let listed = excerpt(reported.iter().map(String::as_str));
        report.held(
            Step::Draws,
            format!("the rules take the {} that the dealer reported", count(reported.len(), "draw")),
        );
        report.warnings.push(format!("these draws are attested by a dealer, and not proved: {listed}"));
        report.attested = reported.into();
    }
    Ok(())
}

/// Checks that each correction takes every bet from what stood to what its draws give.
pub(super) fn check_corrections(
    proof: &ProofFile,
    rerun: &Rerun,
    report: &mut Verification,
) -> Result<(), Failure> {
    if proof.corrections.is_empty() {
        return Ok(());
    }
    let fails = |why: &dyn std::fmt::Display| Step::Corrections.fails(why);
    let studio = rerun.replay.as_ref().and_then(|replay| replay.studio());
    let studio = studio.ok_or_else(|| fails(&"only a studio round that has closed can be corrected"))?;
    let on_felt = proof
        .bets
        .iter()
        .zip(&rerun.bets)
        .enumerate()
        .filter(|(_, (own, _))| own.refund != Some(Refund::Cancelled));
    let mut standing = Vec::new();
    for (at, (own, bet)) in on_felt {
        standing.push((own.id(at), bet, own.returned.parse::<Sum>().map_err(|why| fails(&why))?));
    }
    for (number, correction) in (1..).zip(&proof.corrections) {
        let redealt = (!correction.draws.is_empty()).then(|| studio.redeal(&correction.draws)).transpose();
        let redealt = redealt.map_err(|why| fails(&format_args!("correction {number}: {why}")))?;
        let (game, mut changes): (&Studio, _) = (redealt.as_ref().unwrap_or(studio), Vec::new());
        for (id, bet, stood) in &mut standing {
            let Some(place) = bet.number else { continue };
            let due = game
                .payout(place)
                .filter(|_| redealt.is_some())
                .map_or(game.staked(place), |payout| payout.returned);
            let due = Sum::of(due, bet.placed.currency).map_err(|why| fails(&why))?;
            let change = due.plus(-std::mem::replace(stood, due)).map_err(|why| fails(&why))?.to_string();
            let claimed = correction.adjustments.get(id).map_or("0", |amount| plain(amount));
            Step::Corrections.compares(
                format_args!("adjustment {number} of bet {id}"),
                claimed,
                "the rules",
                plain(&change),
            )?;
            changes.extend(
                (claimed != "0").then(|| format!("{change} {} on {}", bet.placed.currency, bet.placed.spot)),
            );
        }
        Step::Corrections.compares(
            "the number of adjustments",
            correction.adjustments.len(),
            "the rules",
            changes.len(),
        )?;
        let what = match correction.draws.is_empty() {
            true => "called off".into(),
            false => format!("corrected to {}", excerpt(correction.draws.iter().map(String::as_str))),
        };
        let changes = if changes.is_empty() { "no bet here changes".into() } else { changes.join(", ") };
        report.held(Step::Corrections, format!("{what}: {changes}"));
        report
            .warnings
            .push(format!("the round was later {what}, on its admins' word ({})", correction.reason));
    }
    Ok(())
}
