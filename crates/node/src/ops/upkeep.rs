//! What a running node does beside its calls.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use tokio::time::Instant;

use super::last_checkpoint::LastCheckpoint;
use crate::{
    app::{App, Share},
    failure::Failure,
    metrics::METRICS,
    read::OpenRounds,
};

/// Hashing a whole second's events at once would take a core from the calls for long enough to be felt.
const FEWEST_TO_HASH: u64 = 2048;
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(1);
const CROWD_PAUSE: Duration = Duration::from_millis(50);
const GAUGE_PAUSE: Duration = Duration::from_millis(500);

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

/// Keeps the gauges of open rounds and stakes up to date. While the store cannot be read, they keep what they last knew.
pub(super) async fn follow_open_rounds(app: Arc<App>) {
    let (status, open) = (app.queue.status(), Arc::new(Mutex::new(None)));
    loop {
        let (size, open) = (status.borrow().log_size, open.clone());
        let step = app.replay(Share::default(), move |history| -> Result<bool, Failure> {
            let mut open = open.lock().unwrap_or_else(PoisonError::into_inner);
            let open = match &mut *open {
                Some(open) => &mut *open,
                none => none.insert(OpenRounds::load(history)?),
            };
            let is_done = open.step(history, size)?;
            if is_done {
                METRICS.found_open(open.rounds(), open.oldest_stake());
                METRICS.overdue_rounds.set(open.overdue() as i64);
            }
            Ok(is_done)
        });
        if step.await != Ok(false) {
            tokio::time::sleep(GAUGE_PAUSE).await;
        }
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
