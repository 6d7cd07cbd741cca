//! `cutcard rulesets`

use std::io::{self, IsTerminal, Write};

use cutcard::{files::find_ruleset, games::Ruleset};
use serde_json::{Value, json};

use super::{
    Verdict,
    output::{self, say},
};

/// List the built-in rulesets, or print the text of one.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cutcard rulesets\n  cutcard rulesets baccarat > my-baccarat.toml")]
pub(super) struct Args {
    /// A built-in id, or a TOML file to check.
    ruleset: Option<String>,
    /// Print one JSON value, with each ruleset's hash, options and spots.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        match (self.ruleset.as_deref().map(find_ruleset).transpose()?, self.json) {
            (Some(ruleset), true) => output::json(&describe(&ruleset))?,
            (Some(ruleset), false) if io::stdout().is_terminal() => say!("{}", ruleset.text().trim_end()),
            // A file gets the very bytes that the hash is of.
            (Some(ruleset), false) => io::stdout().write_all(ruleset.text().as_bytes())?,
            (None, true) => output::json(&Ruleset::built_in().iter().map(describe).collect::<Vec<_>>())?,
            (None, false) => {
                for ruleset in Ruleset::built_in() {
                    say!("{}", ruleset.id());
                }
            }
        }
        Ok(Verdict::Holds)
    }
}

fn describe(ruleset: &Ruleset) -> Value {
    json!({
        "id": ruleset.id(),
        "name": ruleset.name(),
        "game": ruleset.game_name(),
        "hash": ruleset.hash().to_string(),
        "options": ruleset.options(),
        "spots": ruleset.spots(),
        "text": ruleset.text(),
    })
}
