//! `cutcard settle`

use anyhow::Context;
use cutcard::{
    audit::{Draws, Scenario, Settled},
    fair::{Cut, Digest, Keys, Opening},
    files::find_ruleset,
    money::Currency,
};

use super::{
    Verdict,
    output::{self, say},
};

/// Play one player's round from given draws or from a seed, and show what each bet returns.
///
/// No table is involved, so limits are ignored. From a seed, the bets are those of operator `local` with
/// ids 1, 2 and so on.
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("source").required(true).args(["draws", "server_seed"])),
    after_help = "Examples:\n  \
        cutcard settle roulette-european --draws 26 --bet straight:26=1 --bet red=5\n  \
        cutcard settle blackjack --draws \"9h Ks 2d 7c Th\" --bet main=10 --act double\n  \
        cutcard settle baccarat --server-seed HEX --commitment HEX --cut seed:6c75636b79 --bet banker=2"
)]
pub(super) struct Args {
    /// A built-in id, or a TOML file.
    ruleset: String,
    /// The draws in order, each as the value that it yields. Any left over are ignored.
    #[arg(long, conflicts_with_all = ["commitment", "cuts", "openings"])]
    draws: Option<String>,
    /// The round's revealed seed.
    #[arg(long, value_name = "HEX", requires = "commitment")]
    server_seed: Option<String>,
    /// The round's commitment.
    #[arg(long, value_name = "HEX")]
    commitment: Option<Digest>,
    /// A cut. Give them in the order accepted.
    #[arg(long = "cut", value_name = "CUT")]
    cuts: Vec<Cut>,
    /// The opening of a `sha256` or `drand` cut, in the order of the cuts.
    #[arg(long = "opening", value_name = "HEX")]
    openings: Vec<Opening>,
    /// How many of each card the running shoe holds [default: a full shoe]
    #[arg(long, value_name = "DIGITS")]
    shoe: Option<String>,
    /// A bet. In a match they fill seats 0 and 1, and one stands for both.
    #[arg(long = "bet", value_name = "SPOT=STAKE", num_args = 1.., value_parser = pair)]
    bets: Vec<(String, String)>,
    /// The decisions in order, each for whoever is on turn. A missing one takes the timeout's default.
    #[arg(long = "act", value_name = "ACTIONS")]
    actions: Vec<String>,
    /// A choice under the ruleset's `[options]`.
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = pair)]
    options: Vec<(String, String)>,
    /// The currency of the stakes.
    #[arg(long, default_value = "GEL")]
    currency: String,
    /// The currency's decimal places [default: those of ISO 4217]
    #[arg(long)]
    places: Option<u32>,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let currency = Currency::new(&self.currency, self.places)?;
        let draws = match (self.server_seed, self.commitment) {
            (Some(seed), Some(commitment)) => Draws::Fair(Keys {
                seed: seed.parse()?,
                commitment,
                cuts: self.cuts,
                openings: self.openings,
            }),
            _ => Draws::Given(self.draws.unwrap_or_default()),
        };
        let bets = self.bets.into_iter().map(|(spot, stake)| {
            let stake = currency.parse_stake(&stake).with_context(|| format!("the bet on {spot}"))?;
            Ok((spot, stake))
        });
        let ruleset = find_ruleset(&self.ruleset)?.with_options(&self.options.into_iter().collect())?;
        let mut scenario = Scenario::new(ruleset, draws, currency);
        scenario.shoe = self.shoe;
        scenario.bets = bets.collect::<anyhow::Result<_>>()?;
        scenario.actions =
            self.actions.iter().flat_map(|list| list.split_whitespace()).map(String::from).collect();
        let settled = scenario.settle()?;
        if self.json {
            output::json(&settled)?;
        } else {
            show(&settled)?;
        }
        Ok(Verdict::Holds)
    }
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.rsplit_once('=').ok_or("write it with an equals sign, as in red=5")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn show(settled: &Settled) -> anyhow::Result<()> {
    if let Some(key) = &settled.key {
        say!("key      {key}");
    }
    say!("draws    {}", settled.draws.join(" "));
    if !settled.actions.is_empty() {
        say!("actions  {}", settled.actions.join(" "));
    }
    say!("outcome  {}", settled.outcome);
    if !settled.bets.is_empty() {
        let mut rows = vec![["seat", "spot", "line", "staked", "returned"].map(String::from)];
        rows.extend(settled.bets.iter().map(|bet| {
            [&bet.seat.to_string(), &bet.spot, &bet.line, &bet.staked, &bet.returned].map(String::clone)
        }));
        say!();
        output::columns(&rows, 3)?;
    }
    Ok(())
}
