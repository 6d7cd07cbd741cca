//! Hands libFuzzer the target that `CUTCARD_TARGET` names. `fuzz/run` builds and starts this.

#![no_main]

use std::{env, fs, sync::LazyLock};

use cutcard_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("CUTCARD_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("CUTCARD_TARGET names a target")
});

libfuzzer_sys::fuzz_target!(
    init: for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed).expect("the folder `corpus` is here");
    },
    |input: &[u8]| {
        (TARGET.read)(input);
    }
);
