//! The settings of a node.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use crate::{
    approved::Approved, engine::Policy, fair::Origin, games::Ruleset, store::DatabaseUrl, transport::Tls,
};

/// How to run the service.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder of the SQLite store. It is made if need be.
    pub data: PathBuf,
    /// The PostgreSQL database to use in place of the SQLite store. Its nodes must all have the same keys.
    pub database: Option<DatabaseUrl>,
    /// The folder of the keys, which the first start makes.
    pub keys: PathBuf,
    /// Where to listen. Port 0 takes a free one.
    pub listen: SocketAddr,
    /// The deployment's name, which every commitment includes. It is fixed when the store is created; without
    /// one, a new store gets a random name.
    pub origin: Option<Origin>,
    /// Rulesets to offer beside the built-in ones.
    pub rulesets: Vec<Ruleset>,
    /// What a lab approved. With it no other ruleset is offered, and another program takes no bets.
    pub approved: Option<Approved>,
    /// How many calls may wait for the engine before more are refused.
    pub queue: usize,
    /// How long a stream may be silent before it sends a heartbeat.
    pub heartbeat: Duration,
    /// How many calls a second each operator may make, once there are API keys. 0 is no limit.
    pub rate_limit: u32,
    /// The shortest time that a match with guests may give a player to move or to come back.
    pub guest_clock_floor: Duration,
    /// How many timed tables that play on without bets an operator may have, if there is a cap.
    pub most_timed_tables: Option<u64>,
    /// The files for TLS, if it is used.
    pub tls: Option<Tls>,
    /// Where to serve Prometheus metrics, if anywhere.
    pub metrics: Option<SocketAddr>,
    /// To serve the back office at `/console`: how long a sign-in lasts.
    pub console: Option<Duration>,
}

impl Config {
    /// The defaults, with the store and the keys in `data` and a free port on loopback.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        let data = data.into();
        Self {
            keys: data.join("keys"),
            data,
            database: None,
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            origin: None,
            rulesets: Vec::new(),
            approved: None,
            queue: 4096,
            heartbeat: Duration::from_secs(10),
            rate_limit: 20_000,
            guest_clock_floor: Duration::from_millis(Policy::DEFAULT.guest_clock_floor_millis.into()),
            most_timed_tables: None,
            tls: None,
            metrics: None,
            console: None,
        }
    }
}
