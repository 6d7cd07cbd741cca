//! `cutcard proof`

use std::{io::Write, path::PathBuf};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use cutcard::{api::GetProofRequest, terminal::inert};
use flate2::{Compression, write::GzEncoder};

use super::{
    Verdict,
    fetch::{Place, refused},
    kept,
};

/// Fetch the signed proof of a round that has ended.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard proof roulette-1 7 --player p-1042 --out proof.json\n  \
    cutcard proof roulette-1 7 --player p-1042 --link=https://casino.example/verifier.html\n  \
    cutcard proof roulette-1 7 --data cutcard-data")]
pub(super) struct Args {
    /// The table's id.
    table: String,
    /// The round's number.
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    round: u64,
    /// The player whose bets it shows [default: a spectator, with none]
    #[arg(long)]
    player: Option<String>,
    /// The player's operator [default: the caller; with --data, `local`]
    #[arg(long, requires = "player")]
    operator: Option<String>,
    /// A checkpoint that was kept earlier. The proof will show that the log goes on from it.
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print a link that opens the proof in the page of `cutcard verifier`, which is at this address.
    #[arg(long, value_name = "URL", num_args = 0..=1, require_equals = true, default_missing_value = "verifier.html")]
    link: Option<String>,
    #[command(flatten)]
    place: Place,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let (player, operator) = (self.player.unwrap_or_default(), self.operator.unwrap_or_default());
        let since_size =
            self.checkpoint.as_deref().map(kept::checkpoint).transpose()?.map_or(0, |kept| kept.size());
        let request = GetProofRequest { table: self.table, round: self.round, player, operator, since_size };
        let print = |proof: String, out: &mut dyn Write| match &self.link {
            Some(page) => Ok(writeln!(out, "{page}#proof={}", packed(&proof)?)?),
            None => Ok(writeln!(out, "{}", inert(&proof))?),
        };
        self.place.fetch(
            |store, out| print(store.proof(&request)?.to_json(), out),
            async |client, out| {
                let answer = client.audit().get_proof(request.clone()).await.map_err(refused)?;
                print(answer.into_inner().proof, out)
            },
        )?;
        Ok(Verdict::Holds)
    }
}

/// A proof as a link carries it: gzipped, in unpadded base64url.
fn packed(proof: &str) -> std::io::Result<String> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(proof.as_bytes())?;
    Ok(URL_SAFE_NO_PAD.encode(zipped.finish()?))
}
