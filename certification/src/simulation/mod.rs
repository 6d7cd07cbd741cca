//! Plays the served rules on the production stream, and compares what happens with the exact figures.
//!
//! A run is cut into blocks, each with its own key and a full shoe to start from. Blocks are tallied in
//! whole numbers, so their order cannot matter: one seed gives one result on any number of threads or machines.

mod counting;
mod judge;
mod plan;
mod shard;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    counting::{Counting, SAFE, count},
    judge::{Simulated, hit_rate_of, judge, law_of},
    plan::{Part, Plan, Tallies, fresh_seed},
    shard::Shard,
};
