//! What the log must agree with at the end of a run: all that was shown, the wallet, and the audit.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
};

use super::{
    tally::{Tally, Verdict, demand},
    wallet::tetri,
};
use crate::{
    api::{self, event::Kind},
    audit::{Export, Kept, RulesetUse},
    fair::Digest,
    log::Checkpoint,
    read::{History, proofs},
    store::Leaf,
};

/// What the nodes have shown to anyone.
#[derive(Default)]
pub(super) struct Witness {
    /// By table, round and field, the values that may never change once shown.
    facts: BTreeMap<(String, u64, &'static str), String>,
    pub(super) checkpoints: Vec<Checkpoint>,
}

impl Witness {
    pub(super) fn see(&mut self, answer: &api::Answer) -> Verdict {
        if let Some(slip) = &answer.slip {
            self.note(&slip.table, slip.round, "commitment", &slip.commitment)?;
        }
        for round in answer.round.iter().chain(answer.table.iter().flat_map(|table| &table.round)) {
            self.note(&round.table, round.number, "commitment", &round.commitment)?;
            self.note(&round.table, round.number, "seed", &round.server_seed)?;
            self.note(&round.table, round.number + 1, "commitment", &round.next_commitment)?;
            if round.outcome.is_some() {
                self.note(&round.table, round.number, "draw", &drawn_with(&round.cuts))?;
            }
        }
        Ok(())
    }

    fn note(&mut self, table: &str, round: u64, field: &'static str, value: &str) -> Verdict {
        if value.is_empty() {
            return Ok(());
        }
        let first = self.facts.entry((table.into(), round, field)).or_insert_with(|| value.into());
        demand(
            first == value,
            format_args!("round {round} of {table} has a second {field}: {first}, then {value}"),
        )
    }
}

/// With its commitment, a round's cuts fix all its draws.
fn drawn_with(cuts: &[String]) -> String {
    format!("under the cuts {cuts:?}")
}

/// `sums` are what the wallet says that each operator's players staked and got back, and `adjusted` what corrections
/// added to that. Returns the log's root.
pub(super) fn check_log(
    history: &History,
    log: &[Leaf],
    mut witness: Witness,
    sums: &BTreeMap<&str, (i64, i64)>,
    adjusted: &BTreeMap<&str, i64>,
    tally: &mut Tally,
) -> Result<Digest, String> {
    let shown: BTreeSet<_> = witness.facts.keys().cloned().collect();
    let (mut logged, mut cuts) = (BTreeSet::new(), BTreeMap::<(String, u64), Vec<String>>::new());
    let (mut rulesets, mut played_out) = (BTreeMap::new(), Vec::new());
    for api::Event { table, round, kind, .. } in log.iter().map(|leaf| leaf.event().unwrap()) {
        let cuts = cuts.entry((table.clone(), round)).or_default();
        let kind = kind.unwrap();
        tally.note(&kind);
        let (field, value) = match kind {
            Kind::CutsAdded(added) => {
                cuts.extend(added.cuts);
                continue;
            }
            Kind::SlipPlaced(slip) => {
                *cuts = slip.cuts;
                continue;
            }
            Kind::RoundOpened(opened) => {
                rulesets.insert(table.clone(), hex::encode(opened.ruleset_hash));
                ("commitment", hex::encode(opened.commitment))
            }
            Kind::Drawn(_) => ("draw", drawn_with(cuts)),
            Kind::RoundEnded(ended) => {
                played_out.extend(ended.void_reason.is_empty().then(|| rulesets[&table].clone()));
                ("seed", hex::encode(ended.server_seed))
            }
            _ => continue,
        };
        witness.note(&table, round, field, &value)?;
        demand(
            logged.insert((table.clone(), round, field)),
            format_args!("round {round} of {table} has its {field} logged twice"),
        )?;
    }
    if let Some((table, round, field)) = shown.difference(&logged).next() {
        return Err(format!("the {field} of round {round} of {table} was shown, and is not in the log"));
    }

    let mut export = String::new();
    let send = |lines: String| {
        export.push_str(&lines);
        Ok(())
    };
    proofs::export(history, 0..log.len() as u64, "", send).map_err(|why| format!("no export: {why:?}"))?;
    let key = Some(history.notary().signer.public().clone());
    let mut kept = Kept::default();
    (kept.key, kept.checkpoints) = (key, witness.checkpoints);
    let report = Export::open(export.as_bytes())
        .unwrap()
        .audit(&kept, Cursor::new(Vec::new()), |_| {})
        .map_err(|why| format!("no audit: {why}"))?;
    if let Some(finding) = report.findings.first() {
        return Err(format!("the audit found {finding}"));
    }
    demand(report.open_rounds.is_empty() && report.unchecked.is_empty(), "the audit left something open")?;
    let audited =
        report.totals.iter().map(|sum| (sum.operator.as_str(), (tetri(&sum.staked), tetri(&sum.returned))));
    demand(
        audited.eq(sums.clone()),
        format_args!("the audit's totals are {:?}, and the wallet's {sums:?}", report.totals),
    )?;
    let audited =
        report.studios.adjusted.iter().map(|(operator, sums)| (operator.as_str(), tetri(&sums["GEL"])));
    demand(
        audited.eq(adjusted.clone()),
        format_args!("the audit's adjustments are not the wallet's {adjusted:?}"),
    )?;
    tally.add("events", log.len() as u64);
    let played = |used: &RulesetUse| played_out.iter().filter(|hash| **hash == used.hash).count() as u64;
    report
        .rulesets
        .iter()
        .for_each(|used| tally.add(&format!("rounds played out, {}", used.id), played(used)));
    Ok(report.checkpoint.parse::<Checkpoint>().unwrap().root())
}
