//! Lists the rulesets that passed, with each choice of their options.

use std::collections::{BTreeMap, BTreeSet};

use cutcard::{approved::Approved, fair::Digest, games::Ruleset};

use super::{figures::Sheet, options::Options};
use crate::{status::Judgement, subject::Subject};

/// The list for the program `service`. A variant is held to the same `options` as its ruleset, by its exact figures.
pub(crate) fn approve(
    sheets: &[(Ruleset, Sheet)],
    service: Option<Digest>,
    options: &Options,
) -> anyhow::Result<Approved> {
    let mut approved = Approved::new(service);
    for (ruleset, sheet) in sheets.iter().filter(|(_, sheet)| sheet.verdict == Judgement::Pass) {
        // A plain draw pays nothing, and has millions of variants.
        if sheet.bets.is_empty() {
            approved.add_with_any_options(ruleset);
            continue;
        }
        approved.add(ruleset);
        for variant in variants(ruleset).iter().filter(|variant| variant.hash() != ruleset.hash()) {
            let subject = Subject::of(variant)?;
            if Sheet::new(&subject, &subject.spots(&[])?, options)?.verdict == Judgement::Pass {
                approved.add(variant);
            }
        }
    }
    Ok(approved)
}

/// Every choice of options that `ruleset` takes. The numbers that an option may have stand in the ruleset's text.
fn variants(ruleset: &Ruleset) -> Vec<Ruleset> {
    let numbers = BTreeSet::from_iter(
        ruleset.text().split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()),
    );
    let mut choices = vec![BTreeMap::new()];
    for (name, value) in ruleset.options() {
        let values = if value.parse::<bool>().is_ok() { ["false", "true"].into() } else { numbers.clone() };
        let with = |choice: &BTreeMap<String, String>, value: &str| {
            choice.clone().into_iter().chain([(name.clone(), value.into())]).collect()
        };
        choices =
            choices.iter().flat_map(|choice| values.iter().map(move |value| with(choice, value))).collect();
    }
    choices.iter().filter_map(|choice| ruleset.with_options(choice).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_of_options_is_a_variant() {
        for ruleset in Ruleset::built_in().iter().filter(|ruleset| !ruleset.spots().is_empty()) {
            let found = BTreeSet::from_iter(variants(ruleset).iter().map(Ruleset::hash));
            assert!(found.contains(&ruleset.hash()));
            for name in ruleset.options().keys() {
                for value in (0..=400).map(|number| number.to_string()).chain(["true".into(), "false".into()])
                {
                    let variant = ruleset.with_options(&[(name.clone(), value)].into());
                    assert!(
                        variant.ok().is_none_or(|variant| found.contains(&variant.hash())),
                        "{ruleset:?} {name}"
                    );
                }
            }
        }
    }
}
