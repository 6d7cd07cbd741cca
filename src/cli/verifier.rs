//! `cutcard verifier`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;

use super::{Verdict, kept};

const PAGE: &str = include_str!("../../web/verifier.html");
/// The page's place for the house's key, as far as the quotation mark that the key follows.
const KEY_PLACE: &str = r#"<meta id="house-key" name="house-key" content=""#;

/// Write out the page with which a player checks a proof in a browser. It is one file, and uses no network.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard verifier --key cutcard-data/keys/public.key --out verifier.html")]
pub(super) struct Args {
    /// Where to write it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The house's public key to build in, or a file that holds it. Without it, the page asks the player.
    #[arg(long)]
    key: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let key = self.key.as_deref().map(kept::key).transpose()?.map(|key| key.to_string());
        let escaped = key.unwrap_or_default().replace('&', "&amp;").replace('"', "&quot;");
        let page = PAGE.replacen(KEY_PLACE, &format!("{KEY_PLACE}{escaped}"), 1);
        match self.out {
            Some(path) => {
                fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => io::stdout().write_all(page.as_bytes())?,
        }
        Ok(Verdict::Holds)
    }
}
