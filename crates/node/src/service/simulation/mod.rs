//! Runs the real engine through everything that goes wrong around it, and checks that no money is lost.
//!
//! A run follows from its seed alone. `CUTCARD_SEEDS=17..18` picks the seeds, which is how a failure is run again.

mod backend;
mod checks;
mod node;
mod store;
mod wallet;
mod world;

use std::{collections::BTreeMap, env, fmt, ops::Range, panic::catch_unwind, sync::LazyLock};

use world::World;

use crate::{
    api::{BetResult, event::Kind},
    fair::{Digest, Key, Stream},
    games::Ruleset,
};

/// A fault that is planted in the simulated store, to show that the checks can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    /// A commit is acknowledged at once and written later.
    ReplyBeforeCommit,
    /// Used ids are neither looked up nor unique.
    NoDuplicateCheck,
    /// A node may write from a state of a table that another has moved on from.
    NoFence,
}

/// What went wrong, if anything.
type Verdict = Result<(), String>;

fn demand(holds: bool, otherwise: impl fmt::Display) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

/// The simulation's own chance.
struct Dice(Stream);

impl Dice {
    fn new(seed: u64, whose: &str) -> Self {
        Self(Key::from(Digest::of(format!("{whose} {seed}")).0).stream())
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.0.below(times) == 0
    }

    fn among<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn bytes(&mut self) -> [u8; 32] {
        [(); 32].map(|()| self.0.word() as u8)
    }
}

/// How often each thing happened, which shows that the runs reach what they are meant to.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn add(&mut self, what: &str, count: u64) {
        match self.0.get_mut(what) {
            Some(held) => *held += count,
            None => drop(self.0.insert(what.into(), count)),
        }
    }

    fn note(&mut self, kind: &Kind) {
        let what = match kind {
            Kind::BetSettled(settled) if settled.result() == BetResult::Cancelled => "bets cancelled",
            Kind::BetSettled(settled) if settled.result() == BetResult::Void => "bets void",
            Kind::BetSettled(_) => "bets played",
            Kind::Acted(acted) if acted.price.is_empty() => "free actions",
            Kind::Acted(_) => "paid actions",
            Kind::TimedOut(_) => "timeouts",
            Kind::ClocksRestarted(_) => "clocks restarted",
            Kind::CallBarred(_) => "ids barred",
            Kind::CallRefused(_) => "refusals",
            Kind::RoundEnded(_) => "rounds",
            _ => return,
        };
        self.add(what, 1);
    }
}

/// A built-in ruleset's spots by kind, so that the many of one kind do not crowd out the rest.
fn spots(ruleset: &Ruleset) -> &'static [Vec<String>] {
    static SPOTS: LazyLock<BTreeMap<&str, Vec<Vec<String>>>> = LazyLock::new(|| {
        let kinds = |spots: Vec<String>| {
            spots.chunk_by(|a, b| a.split(':').next() == b.split(':').next()).map(Vec::from).collect()
        };
        Ruleset::built_in().iter().map(|ruleset| (ruleset.id(), kinds(ruleset.spots()))).collect()
    });
    &SPOTS[ruleset.id()]
}

fn run(seed: u64, bug: Option<Bug>) -> Result<(Tally, Digest), String> {
    catch_unwind(|| World::new(seed, bug).run()).unwrap_or_else(|_| Err("it panicked".into()))
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = env::var("CUTCARD_SEEDS").ok()?;
    let (from, to) = text.split_once("..").expect("write CUTCARD_SEEDS as FROM..TO");
    Some(from.parse().unwrap()..to.parse().unwrap())
}

#[test]
fn no_money_is_lost_whatever_goes_wrong() {
    let (seeds, mut all) = (chosen_seeds().unwrap_or(0..184), Tally::default());
    for seed in seeds.clone() {
        let (tally, _) = run(seed, None).unwrap_or_else(|why| {
            panic!("seed {seed}: {why}\nrun it again with CUTCARD_SEEDS={seed}..{}", seed + 1)
        });
        tally.0.iter().for_each(|(what, count)| all.add(what, *count));
    }
    println!("seeds {seeds:?}: {:#?}", all.0);
    if chosen_seeds().is_none() {
        let faults = ["crashes", "races lost", "failed commits", "commits that landed late", "lost replies"];
        let play = ["bets played", "bets cancelled", "bets void", "paid actions", "timeouts", "ids barred"];
        let games = Ruleset::built_in().iter().map(|ruleset| format!("rounds played out, {}", ruleset.id()));
        for what in faults.into_iter().chain(play).map(String::from).chain(games) {
            assert!(all.0.get(&what) > Some(&0), "the runs had no {what}");
        }
    }
}

#[test]
fn each_planted_bug_is_found() {
    let seeds = chosen_seeds().unwrap_or(0..20);
    for bug in [Bug::ReplyBeforeCommit, Bug::NoDuplicateCheck, Bug::NoFence] {
        let found: Vec<String> = seeds.clone().filter_map(|seed| run(seed, Some(bug)).err()).collect();
        println!("{bug:?}: found by {} of the seeds {seeds:?}", found.len());
        found.iter().take(8).for_each(|why| println!("    {why:.120}"));
        assert!(found.iter().any(|why| why != "it panicked"), "{bug:?} was not found");
    }
}

#[test]
fn a_seed_gives_the_same_log_every_time() {
    let root = |seed| run(seed, None).unwrap().1;
    assert!((0..8).all(|seed| root(seed) == root(seed) && root(seed) != root(seed + 1)));
}
