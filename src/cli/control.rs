//! `cutcard control`

use cutcard::{
    files::find_ruleset,
    games::Ruleset,
    service::{ApiKeys, Order, Orders},
};
use serde_json::json;

use super::{
    Verdict,
    keys::{Folders, Who},
    output::{self, say},
};

/// Switch a game or all play off and on, or have the service check itself. A running service follows within a second.
///
/// Every order goes into the signed log, with who gave it and why.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cutcard control off --game roulette-european --reason \"wrong pay on splits\""
)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    folders: Folders,
    #[command(flatten)]
    who: Who,
    /// Print one JSON value.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Take no new bets. Open rounds finish.
    #[command(after_help = "Example:\n  cutcard control off --reason \"the regulator's order\"")]
    Off(Which),
    /// Take back the `off` that named the same.
    #[command(after_help = "Example:\n  cutcard control on --game blackjack --reason \"checked\"")]
    On(Which),
    /// Have each node that runs with --approved check its program now, and log the result.
    #[command(after_help = "Example:\n  cutcard control check")]
    Check,
    /// Show what is switched off.
    #[command(after_help = "Example:\n  cutcard control list")]
    List,
}

#[derive(clap::Args)]
struct Which {
    /// A ruleset's id or file, or a game such as `roulette` for all of its rulesets [default: all play]
    #[arg(long)]
    game: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let folder = self.folders.config().keys;
        // An order in the wrong folder would seem to be given, and play would go on.
        anyhow::ensure!(
            folder.join("master.key").exists(),
            "{} holds no master.key: name the --data or --keys of `cutcard serve`",
            folder.display()
        );
        let orders = Orders::beside(self.who.changing(ApiKeys::in_folder(&folder)));
        let off = orders.switched_off()?;
        let game = |Which { game }| -> anyhow::Result<_> {
            anyhow::ensure!(self.who.has_reason(), "give --reason, which goes into the log");
            let is_known = |name: &String| {
                off.contains_key(&Some(name.clone()))
                    || Ruleset::built_in().iter().any(|ruleset| ruleset.game_name() == name)
            };
            game.map(|name| Ok(if is_known(&name) { name } else { find_ruleset(&name)?.id().into() }))
                .transpose()
        };
        match self.action {
            Action::Off(which) => orders.give(Order::Off { game: game(which)? })?,
            Action::On(which) => orders.give(Order::On { game: game(which)? })?,
            Action::Check => {
                orders.give(Order::Check)?;
                eprintln!("Each running node writes its result to its own log, and to the signed log.");
            }
            Action::List => {}
        }
        let off = orders.switched_off()?;
        if self.json {
            let rows = off
                .iter()
                .map(|(game, asked)| json!({ "game": game, "by": asked.by, "reason": asked.reason }));
            output::json(&json!({ "off": Vec::from_iter(rows) }))?;
        } else if off.is_empty() {
            say!("Nothing is switched off.");
        } else {
            for (game, asked) in &off {
                say!("{} is off, by {}: {}", game.as_deref().unwrap_or("All play"), asked.by, asked.reason);
            }
        }
        Ok(Verdict::Holds)
    }
}
