//! A fuzzer's targets: one for each kind of input that cutcard reads with code of its own.
//!
//! No input may cause a panic, and whatever can be written again must then read as the same. An input that a run finds
//! becomes a test beside the reader that it broke.

mod readers;
mod seeds;

/// One kind of input.
pub struct Target {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Reads an input, and says whether it could.
    pub read: fn(&[u8]) -> bool,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All of them.
pub const TARGETS: [Target; 9] = [
    Target { name: "proof", read: readers::proof, seeds: seeds::proofs },
    Target { name: "export", read: readers::export, seeds: seeds::exports },
    Target { name: "ruleset", read: readers::ruleset, seeds: seeds::rulesets },
    Target { name: "play", read: readers::play, seeds: seeds::plays },
    Target { name: "note", read: readers::note, seeds: seeds::notes },
    Target { name: "word", read: readers::word, seeds: seeds::words },
    Target { name: "node", read: readers::node, seeds: seeds::node },
    Target { name: "records", read: readers::records, seeds: seeds::records },
    Target { name: "option", read: readers::option, seeds: seeds::options },
];

#[test]
fn every_target_reads_its_seeds_and_refuses_nonsense() {
    for Target { name, read, seeds } in TARGETS {
        assert!(!seeds().is_empty(), "{name}");
        for seed in seeds() {
            assert!(read(&seed), "{name}: {:.300}", String::from_utf8_lossy(&seed));
        }
        assert!(!read(b"\0\xff\n\xff"), "{name}");
    }
}
