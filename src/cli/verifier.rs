//! `cutcard verifier`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;

use super::{Verdict, kept};

const PAGE: &str = include_str!("../../web/verifier.html");
/// The page's places for the house's key and the policy, as far as the quotation mark that each follows.
const KEY_PLACE: &str = r#"<meta id="house-key" name="house-key" content=""#;
const WITNESSES_PLACE: &str = r#"<meta id="house-witnesses" name="house-witnesses" content=""#;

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
    /// A policy of witnesses to build in. Without it, the player may paste one.
    #[arg(long, value_name = "FILE")]
    witnesses: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let key = self.key.as_deref().map(kept::key).transpose()?.map(|key| key.to_string());
        let policy = self.witnesses.as_deref().map(kept::policy).transpose()?.map(|(text, _)| text);
        let page = [(WITNESSES_PLACE, policy), (KEY_PLACE, key)].into_iter().fold(
            PAGE.to_owned(),
            |page, (place, text)| {
                let escaped = text.unwrap_or_default().replace('&', "&amp;").replace('"', "&quot;");
                page.replacen(place, &format!("{place}{escaped}"), 1)
            },
        );
        match self.out {
            Some(path) => {
                fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => io::stdout().write_all(page.as_bytes())?,
        }
        Ok(Verdict::Holds)
    }
}
