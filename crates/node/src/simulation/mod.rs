//! Runs the real engine through everything that goes wrong around it, and checks that no money is lost.
//!
//! A run follows from its seed alone. `CUTCARD_SEEDS=17..18` picks the seeds, which is how a failure is run again.

mod backend;
mod checks;
mod crowd;
mod dice;
mod node;
mod profit;
mod searches;
mod store;
mod tally;
mod wallet;
mod world;

use std::{env, ops::Range, panic::catch_unwind};

use self::{store::Bug, tally::Tally, world::World};
use crate::{fair::Digest, games::Ruleset};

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
        for what in faults
            .into_iter()
            .chain(play)
            .chain(["reports", "retractions", "confirmations", "adjustments"])
            .map(String::from)
            .chain(games)
        {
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
