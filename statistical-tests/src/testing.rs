//! What the tests of this crate share.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::finding::{Finding, Measure};

/// A seeded source that the tests trust to be fair.
pub(crate) struct Fair(ChaCha8Rng);

impl Fair {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Its bias, under 2^-40, is far beyond what these tests could see.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

/// A file of other people's data, which is kept beside the project and not in it.
pub(crate) fn reference(name: &str) -> Option<Vec<u8>> {
    let path = format!("{}/../../shared/reference/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(path).inspect_err(|_| println!("skipped: ../shared/reference/{name} is absent")).ok()
}

/// The fields of a plain CSV file, without its header.
pub(crate) fn reference_rows(name: &str) -> Option<Vec<Vec<String>>> {
    let text = String::from_utf8(reference(name)?).unwrap();
    Some(text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect())
}

pub(crate) fn named<'a>(findings: &'a [Finding], name: &str) -> &'a Finding {
    findings.iter().find(|finding| finding.name == name).unwrap_or_else(|| panic!("no test is named {name}"))
}

pub(crate) fn measured(findings: &[Finding], name: &str) -> Measure {
    let finding = named(findings, name);
    finding.evidence().unwrap_or_else(|| panic!("{finding:?}"))
}
