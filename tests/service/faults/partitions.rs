//! Two nodes, a primary and a synchronous standby, with the five links between them failing in turn.

use std::time::Duration;

use tokio::time::sleep;

use super::load::{Load, must_find_a_fault};
use crate::{
    cluster::*,
    harness::*,
    wire::{State, Wire},
};

struct Site {
    load: Load,
    nodes: [Service; 2],
    /// From each node.
    to_primary: [Wire; 2],
    to_standby: [Wire; 2],
    replication: Wire,
    primary: Cluster,
    standby: Cluster,
    url: String,
}

impl Site {
    async fn start(primary: Cluster) -> Self {
        let (url, replication) = (primary.database(), Wire::to(&primary));
        let standby =
            primary.synchronous_standby_through(&format!("postgres://cutcard@{}", replication.host));
        let [to_primary, to_standby] = [&primary, &standby].map(|server| [(); 2].map(|()| Wire::to(server)));
        let url_of = |node: usize| {
            Some(
                url.replace(&primary.host(), &format!("{},{}", to_primary[node].host, to_standby[node].host)),
            )
        };
        let first = Service::on(url_of(0), &[]).await;
        let second = Service::on(url_of(1), &["--keys", first.data().join("keys").to_str().unwrap()]).await;
        let nodes = [first, second];
        Self {
            load: Load::start(&nodes).await,
            nodes,
            to_primary,
            to_standby,
            replication,
            primary,
            standby,
            url,
        }
    }

    async fn fail_each_link(&self, lasting: Duration) {
        for wire in self.to_primary.iter().chain(&self.to_standby).chain([&self.replication]) {
            for state in [State::Cut, State::OnlyToServer, State::OnlyFromServer, State::Slow] {
                if self.load.has_found_a_fault() {
                    return;
                }
                wire.set(state);
                sleep(lasting).await;
                wire.set(State::Sound);
                self.load.accepts(5).await;
            }
        }
    }

    /// The network splits, with a node and a server on each side, and the standby is promoted. Neither node can see both
    /// servers, so only the old primary's wait for its standby keeps it from going on.
    async fn split_and_promote(self) {
        self.load.accepts(10).await;
        let across = [&self.to_primary[1], &self.to_standby[0], &self.replication];
        across[..2].iter().for_each(|wire| wire.set(State::Cut));
        // The standby gets all that the second node has seen, which would otherwise refuse it and hide a fault.
        self.load.fails(2).await;
        self.replication.set(State::Cut);
        self.standby.control(&["promote"]);
        eventually(async || (self.nodes[1].is_serving() || self.load.has_found_a_fault()).then_some(()))
            .await;
        self.load.accepts(30).await;
        self.primary.control(&["stop", "-m", "immediate"]);
        across.iter().for_each(|wire| wire.set(State::Sound));
        self.load.accepts(20).await;
        self.load.check(&self.nodes[1]).await;
    }
}

async fn partitions(lasting: Duration) {
    let Some(primary) = Cluster::new() else { return };
    let site = Site::start(primary).await;
    site.fail_each_link(lasting).await;
    site.split_and_promote().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn each_link_fails_and_then_the_network_splits() {
    partitions(Duration::from_millis(250)).await;
}

/// Each fault outlasts the five seconds that a node waits, so commits land after their nodes have given them up.
#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long_each_link_fails_and_then_the_network_splits() {
    partitions(Duration::from_secs(6)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn without_the_wait_for_the_standby_a_split_loses_bets() {
    let Some(primary) = Cluster::new() else { return };
    let site = Site::start(primary).await;
    site.primary.configure("synchronous_standby_names = ''");
    site.primary.control(&["reload"]);
    must_find_a_fault(site.split_and_promote()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn without_the_fence_a_failing_link_doubles_events() {
    let Some(primary) = Cluster::new() else { return };
    let site = Site::start(primary).await;
    sql(&site.url, "DROP INDEX cutcard.fence");
    must_find_a_fault(async move {
        site.fail_each_link(Duration::from_millis(250)).await;
        site.load.check(&site.nodes[0]).await;
    })
    .await;
}
