//! What a running node does beside its calls.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

use super::last_checkpoint::LastCheckpoint;
use crate::{
    app::{App, Share},
    metrics::METRICS,
    read::{History, index},
};

/// Hashing a whole second's events at once would take a core from the calls for long enough to be felt.
const FEWEST_TO_HASH: u64 = 2048;
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(1);
const CROWD_PAUSE: Duration = Duration::from_millis(50);
const GAUGE_PAUSE: Duration = Duration::from_millis(500);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(10);

/// Keeps the stored tree close behind the log, so that a proof never has much to hash, and the last checkpoint with it.
pub(super) async fn keep_hashing(app: Arc<App>, last_checkpoint: Arc<LastCheckpoint>) {
    let mut status = app.queue.status();
    // A failure has been logged, and the next turn takes up the work again.
    while status.changed().await.is_ok() {
        let (last_checkpoint, next) = (last_checkpoint.clone(), Instant::now() + CHECKPOINT_PAUSE);
        let follow = move |history: &_| {
            last_checkpoint.follow(history);
            Ok(())
        };
        app.read(Share::default(), follow).await.ok();

        let (mut growing, mut hashed) = (status.clone(), status.borrow().log_size);
        let hashing = async {
            while let Ok(size) = growing
                .wait_for(|status| status.log_size >= hashed + FEWEST_TO_HASH)
                .await
                .map(|now| now.log_size)
            {
                app.read(Share::default(), |history| history.checkpoint()).await.ok();
                hashed = size;
            }
        };
        tokio::time::timeout_at(next, hashing).await.ok();
    }
}

/// Keeps the index of players and periods close behind the log. However far behind it is, it takes half a core at most.
pub(super) async fn keep_indexing(app: Arc<App>) {
    let (mut status, mut needed) = (app.queue.status(), index::CHAPTER);
    while status.wait_for(|status| status.log_size >= needed).await.is_ok() {
        let began = Instant::now();
        match app.replay(Share::default(), |history| Ok(index::extend(history)?)).await {
            Ok(next) => needed = next,
            Err(_) => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
        }
        tokio::time::sleep(began.elapsed().min(CHECKPOINT_PAUSE)).await;
    }
}

/// Keeps up with the open rounds, for the gauges or once a search has asked for them. While the store cannot be read, the gauges
/// keep what they last knew.
pub(super) async fn follow_open_rounds(app: Arc<App>, has_gauges: bool) {
    let status = app.queue.status();
    loop {
        let size = status.borrow().log_size;
        if has_gauges || app.history.has_open_rounds() {
            let follow = move |history: &History| {
                Ok(history.with_open_rounds(size, |open| {
                    METRICS.found_open(open.rounds(), open.oldest_stake());
                    METRICS.overdue_rounds.set(open.overdue() as i64);
                })?)
            };
            app.replay(Share::default(), follow).await.ok();
        }
        tokio::time::sleep(GAUGE_PAUSE).await;
    }
}

/// Keeps the crowded rounds in memory close behind the log, so that no player's question waits for a long replay.
pub(super) async fn follow_crowds(app: Arc<App>) {
    let mut status = app.queue.status();
    // A failure has been logged, and the next to ask takes up the work again.
    while status.changed().await.is_ok() {
        if app.history.crowds.has_grown() {
            app.replay(Share::default(), |history| Ok(history.follow_crowds()?)).await.ok();
        }
        tokio::time::sleep(CROWD_PAUSE).await;
    }
}
