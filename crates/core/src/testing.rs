//! The protocol's known answers, for the tests of every layer.

use serde_json::Value;

use crate::fair::Keys;

pub(crate) fn vectors() -> Value {
    serde_json::from_str(include_str!("../../../tests/data/fairness-vectors.json")).unwrap()
}

pub(crate) fn strings(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The keys of one of the vectors' `rounds`.
pub(crate) fn vector_keys(round: &Value) -> Keys {
    Keys {
        seed: round["server_seed"].as_str().unwrap().parse().unwrap(),
        commitment: round["commitment"].as_str().unwrap().parse().unwrap(),
        cuts: strings(&round["cuts"]).iter().map(|cut| cut.parse().unwrap()).collect(),
        openings: strings(&round["openings"]).iter().map(|opening| opening.parse().unwrap()).collect(),
    }
}
