//! `cutcard compare`

use std::{io::Write, path::PathBuf, sync::OnceLock};

use anyhow::Context;
use cutcard::{
    api::GetConsistencyProofRequest,
    fair::Digest,
    log::{Checkpoint, is_consistent},
};

use super::{
    Verdict,
    fetch::{Place, refused},
    kept,
};

/// Say whether two checkpoints are of one history.
///
/// Two of one size are compared as they are. Otherwise the house is asked to prove that the later goes on from the
/// earlier. The exit status is 0 if they agree, 1 if the house has signed two histories, and 3 if they are of two logs.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cutcard compare mine.checkpoint theirs.checkpoint --key public.key --server casino.example:50051"
)]
pub(super) struct Args {
    /// Two checkpoints, or proofs or exports that hold them.
    #[arg(required = true, num_args = 2, value_name = "FILE")]
    checkpoints: Vec<PathBuf>,
    /// The house's public key, or a file that holds it.
    #[arg(long)]
    key: String,
    #[command(flatten)]
    place: Place,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let key = kept::key(&self.key)?;
        let read = |path: &PathBuf| -> anyhow::Result<Checkpoint> {
            let checkpoint = kept::checkpoint(path)?;
            checkpoint.check(&key).with_context(|| format!("{} is not this house's", path.display()))?;
            Ok(checkpoint)
        };
        let mut pair = [read(&self.checkpoints[0])?, read(&self.checkpoints[1])?];
        pair.sort_by_key(Checkpoint::size);
        let ([old, new], verdict) = (pair, OnceLock::new());
        let judge = |path: &[Digest], out: &mut dyn Write| {
            let (found, words) = judged(&old, &new, path);
            verdict.get_or_init(|| found);
            Ok(writeln!(out, "{}", super::output::printable(&words))?)
        };
        let (old_size, new_size) = (old.size(), new.size());
        if old_size == new_size {
            self.place.write(|out| judge(&[], out))?;
        } else {
            self.place.fetch(
                |store, out| judge(&store.consistency(old_size, new_size)?, out),
                async |client, out| {
                    let answer = client
                        .audit()
                        .get_consistency_proof(GetConsistencyProofRequest { old_size, new_size })
                        .await;
                    let path = answer.map_err(refused)?.into_inner().path;
                    judge(
                        &path.iter().map(|hash| hash.as_slice().try_into()).collect::<Result<Vec<_>, _>>()?,
                        out,
                    )
                },
            )?;
        }
        Ok(verdict.into_inner().unwrap_or(Verdict::Unknown))
    }
}

fn judged(old: &Checkpoint, new: &Checkpoint, path: &[Digest]) -> (Verdict, String) {
    let (log, [from, to]) = (old.log(), [old.size(), new.size()]);
    if is_consistent((from, old.root()), (to, new.root()), path) {
        (Verdict::Holds, format!("One history: the log of {to} events begins with the log of {from}."))
    } else if log != new.log() {
        (
            Verdict::Unknown,
            format!(
                "They are of two logs, {log} and {}, and a restore may have lost events between them.",
                new.log()
            ),
        )
    } else if from == to {
        (
            Verdict::Fails,
            format!(
                "TWO HISTORIES: the house signed {} and {} for the first {to} events of {log}.",
                old.root(),
                new.root()
            ),
        )
    } else {
        (
            Verdict::Fails,
            format!(
                "TWO HISTORIES: the house's proof does not lead from its log of {from} events to its log of {to}."
            ),
        )
    }
}
