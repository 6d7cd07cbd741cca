//! Seeds from the operating system, watched by the two continuous health tests of NIST SP 800-90B.
//!
//! A sample is a byte, and the cutoffs are for 4 bits of entropy in it at a false-alarm rate of 2^-40. A sound
//! source has 8, which puts a false alarm below 2^-80 a sample. The standard's example rate of 2^-20 would
//! stop a busy service every few minutes.

use crate::fair::{Keys, Purpose, Seed, Terms};

/// This many equal bytes in a row fail the repetition count test.
const REPETITION_CUTOFF: u32 = 11;
/// This many bytes of a window that equal its first fail the adaptive proportion test.
const PROPORTION_CUTOFF: u32 = 78;
const WINDOW: u32 = 512;
/// The standard asks for 1024 samples to be tested before the first is used.
const START_UP_SEEDS: usize = 32;

/// Where seeds come from.
pub(crate) trait Entropy: Send {
    fn seed(&mut self) -> Result<Seed, Unhealthy>;
}

/// Why no round may be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unhealthy {
    #[error("the operating system gave no random bytes: {0}")]
    NoBytes(String),
    #[error("the random source failed the {0} test; no round opens until the service is restarted")]
    Failed(&'static str),
    #[error("this build does not reproduce the protocol's known answer")]
    KnownAnswer,
}

/// The operating system's randomness.
pub(crate) struct System;

impl Entropy for System {
    fn seed(&mut self) -> Result<Seed, Unhealthy> {
        Seed::filled(|bytes| getrandom::fill(bytes)).map_err(|why| Unhealthy::NoBytes(why.to_string()))
    }
}

/// A source that gives nothing more once it has failed a test.
pub(crate) struct Tested<E> {
    source: E,
    failure: Option<Unhealthy>,
    last: u8,
    run: u32,
    first_in_window: u8,
    seen_in_window: u32,
    equal_in_window: u32,
}

impl<E: Entropy> Tested<E> {
    /// Runs the known-answer test and the start-up tests.
    pub(crate) fn start(source: E) -> Result<Self, Unhealthy> {
        known_answer().ok_or(Unhealthy::KnownAnswer)?;
        let mut tested = Self {
            source,
            failure: None,
            last: 0,
            run: 0,
            first_in_window: 0,
            seen_in_window: 0,
            equal_in_window: 0,
        };
        (0..START_UP_SEEDS).try_for_each(|_| tested.seed().map(drop))?;
        Ok(tested)
    }

    fn test(&mut self, byte: u8) -> Result<(), Unhealthy> {
        self.run = if byte == self.last { self.run + 1 } else { 1 };
        self.last = byte;
        if self.seen_in_window == 0 {
            (self.first_in_window, self.equal_in_window) = (byte, 0);
        }
        self.equal_in_window += u32::from(byte == self.first_in_window);
        self.seen_in_window = (self.seen_in_window + 1) % WINDOW;
        match (self.run, self.equal_in_window) {
            (REPETITION_CUTOFF.., _) => Err(Unhealthy::Failed("repetition count")),
            (_, PROPORTION_CUTOFF..) => Err(Unhealthy::Failed("adaptive proportion")),
            _ => Ok(()),
        }
    }
}

impl<E: Entropy> Entropy for Tested<E> {
    fn seed(&mut self) -> Result<Seed, Unhealthy> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let seed = self.source.seed()?;
        self.failure = seed.expose().iter().try_for_each(|&byte| self.test(byte)).err();
        self.failure.clone().map_or(Ok(seed), Err)
    }
}

/// Takes one published round through SHA-256, HMAC, ChaCha20 and the mapping, on this very processor.
fn known_answer() -> Option<()> {
    let seed: Seed = "a25ca73c7189e2a2ca5acf2088b57e283d4cd45aef7549185c2c3b28a4bef1de".parse().ok()?;
    let terms = Terms {
        origin: &"casino.example".parse().ok()?,
        table: &"table-1".parse().ok()?,
        round: 112,
        ruleset: "885a7c217f3cbc2c478e9ddfc7c99eff502cfa3726d17e16e7ff7dabbc13201f".parse().ok()?,
        shoe: "-",
    };
    let keys = Keys {
        commitment: terms.commit(&seed),
        seed,
        cuts: vec!["seed:6c75636b79".parse().ok()?],
        openings: Vec::new(),
    };
    let key = keys.key(Purpose::Draw);
    let key_holds =
        hex::encode(key.expose()) == "8de314dbb1e508d5ba701354c069871ea9cf481813c88c9ab9d7ff7ee59f3dbe";

    let mut other = [0; 32];
    hex::decode_to_slice("dca83e717b1f64eb141057a7415a330ad1361f51703efa2e4776f40047898a04", &mut other)
        .ok()?;
    let mut stream = crate::fair::Key::from(other).stream();
    let words_hold = [stream.word(), stream.word()] == [1_223_306_318, 1_783_675_888];
    (key_holds && words_hold && key.stream().below(37) == 2).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fair::Key;

    struct Bytes<F>(F);

    impl<F: FnMut() -> u8 + Send> Entropy for Bytes<F> {
        fn seed(&mut self) -> Result<Seed, Unhealthy> {
            Ok(Seed::from([(); 32].map(|()| self.0())))
        }
    }

    /// The standard's two formulas, for `bits` of entropy a sample and a false-alarm rate of 2^-`rate`.
    fn cutoffs(bits: f64, rate: f64) -> (u32, u32) {
        let p = (-bits).exp2();
        let chance = |k: u32| {
            let ways: f64 = (0..k).map(|i| f64::from(WINDOW - i).ln() - f64::from(i + 1).ln()).sum();
            (ways + f64::from(k) * p.ln() + f64::from(WINDOW - k) * (1.0 - p).ln()).exp()
        };
        let mut tail = 0.0;
        let critical = (0..=WINDOW).rev().find(|&k| {
            tail += chance(k);
            tail > (-rate).exp2()
        });
        (1 + (rate / bits).ceil() as u32, 1 + critical.unwrap())
    }

    #[test]
    fn the_cutoffs_follow_the_formulas_that_give_the_published_ones() {
        assert_eq!(cutoffs(0.5, 20.0), (41, 410));
        assert_eq!(cutoffs(8.0, 20.0).1, 13);
        assert_eq!(cutoffs(4.0, 40.0), (REPETITION_CUTOFF, PROPORTION_CUTOFF));
    }

    #[test]
    fn a_sound_source_passes_and_a_stuck_or_lopsided_one_fails_for_good() {
        let source = |fault: fn(u32, u8) -> u8| {
            let (mut stream, mut count) = (Key::from([1; 32]).stream(), 0);
            Tested::start(Bytes(move || {
                count += 1;
                fault(count, stream.word() as u8)
            }))
        };
        let mut sound = source(|_, byte| byte).unwrap();
        assert!((0..20_000).all(|_| sound.seed().is_ok()));

        let lopsided = source(|count, byte| if count % 4 == 1 { 7 } else { byte });
        assert_eq!(lopsided.err(), Some(Unhealthy::Failed("adaptive proportion")));

        let mut stuck_once =
            source(|count, byte| if (1030..1041).contains(&count) { 0 } else { byte }).unwrap();
        for _ in 0..3 {
            assert_eq!(stuck_once.seed().err(), Some(Unhealthy::Failed("repetition count")));
        }
    }
}
