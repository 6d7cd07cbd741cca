//! What the demo tells its reader.

use std::path::Path;

use cutcard::{
    api::{self, outcome::Game},
    money::{Amount, Currency},
};
use serde::{Serialize, Serializer};

use crate::cli::output::{self, say};

/// All that was played and checked.
#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(skip)]
    address: String,
    /// One player's view of one round, and the name of its proof.
    #[serde(skip)]
    pub(super) example: Option<(api::Round, String)>,
    pub(super) rulesets: Vec<Row>,
    /// The rounds that a dealer reported.
    pub(super) studio: Row,
    /// What the correction of one of them did to each bet.
    pub(super) adjustments: Vec<String>,
    pub(super) events: u64,
    pub(super) faults: Vec<String>,
}

/// The play of one ruleset.
#[derive(Default, Serialize)]
pub(super) struct Row {
    ruleset: String,
    pub(super) rounds: u64,
    pub(super) bets: u64,
    pub(super) decisions: u64,
    #[serde(serialize_with = "in_gel")]
    pub(super) staked: Amount,
    #[serde(serialize_with = "in_gel")]
    pub(super) returned: Amount,
    /// How many proofs verified.
    pub(super) proofs: u64,
}

fn in_gel<S: Serializer>(amount: &Amount, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&Currency::gel().format(*amount))
}

impl Row {
    pub(super) fn named(name: &str) -> Self {
        Self { ruleset: name.into(), ..Self::default() }
    }

    fn cells(&self) -> [String; 7] {
        let [rounds, bets, decisions, proofs] =
            [self.rounds, self.bets, self.decisions, self.proofs].map(|count| count.to_string());
        let [staked, returned] = [self.staked, self.returned].map(|amount| Currency::gel().format(amount));
        [self.ruleset.clone(), rounds, bets, decisions, staked, returned, proofs]
    }
}

impl Summary {
    pub(super) fn new(address: &str) -> Self {
        Self {
            address: address.into(),
            example: None,
            rulesets: Vec::new(),
            studio: Row::default(),
            adjustments: Vec::new(),
            events: 0,
            faults: Vec::new(),
        }
    }

    pub(super) fn total(&self) -> Row {
        self.rulesets.iter().chain([&self.studio]).fold(Row::named("all"), |all, row| Row {
            rounds: all.rounds + row.rounds,
            bets: all.bets + row.bets,
            decisions: all.decisions + row.decisions,
            staked: all.staked + row.staked,
            returned: all.returned + row.returned,
            proofs: all.proofs + row.proofs,
            ..all
        })
    }

    pub(super) fn print(&self, out: &Path) -> anyhow::Result<()> {
        say!("The cutcard service ran on {}, and players bet at it over gRPC.", self.address);
        if let Some((round, _)) = &self.example {
            explain(round)?;
        }

        say!("\nEvery game went the same way. The players chose at random, and the amounts are in GEL:\n");
        let heading = ["ruleset", "rounds", "bets", "decisions", "staked", "returned", "proofs verified"]
            .map(String::from);
        let total = self.total();
        output::columns(
            &[heading]
                .into_iter()
                .chain(self.rulesets.iter().chain([&self.studio, &total]).map(Row::cells))
                .collect::<Vec<_>>(),
            1,
        )?;
        say!(
            "\nIn the studio a dealer reported each game's cards, dice, balls and wheels. One spin was misread as 17, and"
        );
        say!(
            "an admin corrected it to 20: the bets on those two numbers were adjusted by {}.",
            self.adjustments.join(" and ")
        );
        say!(
            "\nSo few rounds say nothing about a game's return. `cutcard-cert rtp RULESET` works it out exactly.\n"
        );

        for fault in &self.faults {
            say!("FAILED: {fault}");
        }
        if self.faults.is_empty() {
            say!(
                "All {} proofs verify. An audit of the signed log's {} events finds every bet paid",
                total.proofs,
                self.events
            );
            say!("once and by the rules, and the same totals that the players saw.");
        }
        let (cutcard, out) = (std::env::args().next().unwrap_or("cutcard".into()), out.display());
        let proof = self.example.as_ref().map_or("*.json", |(_, name)| name);
        say!("\nCheck for yourself, without the service:");
        say!("  {cutcard} verify {out}/proofs/{proof} --key {out}/public.key");
        say!("  {cutcard} audit {out}/journal.jsonl --key {out}/public.key");
        Ok(())
    }
}

fn explain(round: &api::Round) -> anyhow::Result<()> {
    let short = |text: &str| format!("{text:.16}...");
    say!("\nOne round of {}, as its first player saw it:\n", round.ruleset);
    say!(
        "  1. Commit  The house locks in a secret seed by publishing its hash, {}",
        short(&round.commitment)
    );
    say!("  2. Cut     The players add randomness of their own, {}", short(&round.cuts.concat()));
    let bets: Vec<String> = round.bets.iter().map(|bet| format!("{} on {}", bet.stake, bet.spot)).collect();
    say!("  3. Bet     {}.", bets.join(", "));
    if let Some(Game::Roulette(spin)) = round.outcome.as_ref().and_then(|outcome| outcome.game.as_ref()) {
        say!("  4. Draw    Seed and cut together decide the spin: {}, {}.", spin.pocket, spin.colour);
    }
    let returns: Vec<&str> =
        round.bets.iter().flat_map(|bet| &bet.settlement).map(|settled| settled.returned.as_str()).collect();
    say!("  5. Settle  The bets return {}.", returns.join(", "));
    say!(
        "  6. Reveal  The house shows the seed, {} Now anyone can replay the round.",
        short(&round.server_seed)
    );
    Ok(())
}
