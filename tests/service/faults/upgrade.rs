//! Two nodes of the last release become two of this build, under load and by the steps in `CHANGELOG.md`.

use std::{path::PathBuf, process::Command};

use cutcard::api::Funding;
use tempfile::TempDir;

use super::load::Load;
use crate::{
    audit::{audited, says},
    cluster::{Cluster, run, sql},
    harness::*,
};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs the last release's program, which .ci/upgrade builds"]
async fn two_nodes_are_replaced_one_at_a_time() {
    let Some(old) = std::env::var_os("CUTCARD_LAST_RELEASE").map(PathBuf::from) else {
        return crate::cluster::skip("CUTCARD_LAST_RELEASE names no program");
    };
    let cluster = Cluster::new().expect("two nodes need PostgreSQL");
    let (url, folder) = (cluster.database(), TempDir::new().unwrap());
    let keys = folder.path().join("data/keys");
    let start = |folder| {
        let (old, url, flags) = (old.clone(), url.clone(), ["--keys", keys.to_str().unwrap()]);
        async move { Service::of_program(old, folder, Some(url), &flags, Vec::new()).await }
    };
    let mut nodes = [start(folder).await, start(TempDir::new().unwrap()).await];
    let load = Load::start(&nodes).await;
    load.accepts(100).await;

    let on_the_store = |words: &str| {
        let mut command = Command::new(&old);
        command.current_dir(&nodes[0].folder).args(words.split(' ')).args([
            "--data",
            "data",
            "--database",
            &url,
        ]);
        command
    };
    run(&mut on_the_store("backup --out before.jsonl"));
    run(&mut on_the_store("proof baccarat 1 --out before.json"));

    let schema = || sql(&url, "SELECT version FROM cutcard.version");
    let old_schema = schema();
    nodes[0].upgrade().await;
    load.aim_at(&nodes);
    // The old node plays on beside the new one, unless the schema has changed.
    let plays_on = schema() == old_schema;
    eventually(async || (nodes[1].is_serving() == plays_on).then_some(())).await;
    load.accepts(100).await;
    assert_eq!(nodes[1].is_serving(), plays_on);

    nodes[1].upgrade().await;
    load.aim_at(&nodes[1..]);
    load.accepts(100).await;
    assert!(nodes.iter().all(Service::is_serving));
    // Release 0.1.0 did not have these two fields. Nobody here cancels a bet.
    load.amend_feed(|read| {
        if read.funding() == Funding::Unspecified {
            (read.funding, read.completes_round) = (Funding::Cash.into(), read.last);
        }
    });
    load.check(&nodes[0]).await;

    says(&nodes[0], "verify before.json --key data/keys/public.key", 0, "The proof holds");
    says(&nodes[0], "compare before.jsonl export.jsonl --key data/keys/public.key SERVER", 0, "");
    audited(&nodes[0], "export.jsonl --checkpoint before.json");
    if run(Command::new(&old).arg("--version")).trim() == "cutcard 0.1.0" {
        says(&nodes[0], "audit export.jsonl", 0, "under version 1");
        says(&nodes[0], "audit export.jsonl", 0, "under version 2");
    }
}
