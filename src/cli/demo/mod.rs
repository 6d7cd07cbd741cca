//! `cutcard demo`

mod misread;
mod players;
mod summary;

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use cutcard::{
    api,
    audit::{Kept, Proof},
    client::Client,
    games::{Ruleset, Seating},
    log::VerifierKey,
    money::Currency,
    service::{Config, Server},
};
use indicatif::ProgressBar;
use players::{Played, Players};
use summary::{Row, Summary};

use super::{Verdict, kept, output};

/// Start the real service, play every game against it over gRPC, and verify every round.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard demo --rounds 10 --out demo")]
pub(super) struct Args {
    /// How many rounds, or matches, of each ruleset to play.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// The folder for proofs/*.json, journal.jsonl and public.key. An earlier demo's files in it are replaced.
    #[arg(long, value_name = "DIR", default_value = "cutcard-demo")]
    out: PathBuf,
    /// Keep the store and its keys in this new folder, for `cutcard serve --data` [default: a temporary one]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        if let Some(data) = self.data.as_ref().filter(|data| data.exists()) {
            bail!(
                "{} exists, and the demo plays only on a store of its own: name a new folder",
                data.display()
            );
        }
        clear_proofs(&self.out.join("proofs"))
            .with_context(|| format!("cannot write to {}", self.out.display()))?;
        let temporary = tempfile::tempdir().context("cannot make a folder for the demo's store")?;
        let summary = tokio::runtime::Runtime::new()?.block_on(async {
            let mut config = Config::new(self.data.as_deref().unwrap_or(temporary.path()));
            config.origin = Some("demo.example".parse()?);
            let server = Server::start(config).await?;
            let summary = self.play_and_check(&server.address().to_string()).await;
            server.stop().await;
            summary
        })?;
        if self.json {
            output::json(&summary)?;
        } else {
            summary.print(&self.out)?;
        }
        Ok(if summary.faults.is_empty() { Verdict::Holds } else { Verdict::Fails })
    }

    async fn play_and_check(&self, address: &str) -> anyhow::Result<Summary> {
        let client = Client::connect(address).await?;
        let signer = client.audit().get_checkpoint(api::GetCheckpointRequest {}).await?.into_inner().signer;
        fs::write(self.out.join("public.key"), format!("{signer}\n"))?;
        let key: VerifierKey = signer.parse()?;

        let mut tables = Vec::new();
        for ruleset in Ruleset::built_in() {
            tables.push((
                ruleset,
                tokio::spawn(Players::new(client.clone(), ruleset.clone(), false)?.play(self.rounds)),
            ));
        }
        let (mut summary, bar) = (Summary::new(address), ProgressBar::new(tables.len() as u64));
        for (ruleset, playing) in bar.wrap_iter(tables.into_iter()) {
            let mut row = Row::named(ruleset.id());
            for played in playing.await?.with_context(|| format!("playing {}", ruleset.id()))? {
                self.check_round(&client, &key, &played, &mut row, &mut summary).await?;
            }
            summary.rulesets.push(row);
        }
        bar.finish_and_clear();

        let is_dealt =
            |ruleset: &&Ruleset| ruleset.seating() != Seating::Match && !ruleset.spots().is_empty();
        let mut dealt = vec![misread::play(&client, &mut summary).await?];
        for ruleset in Ruleset::built_in().iter().filter(is_dealt) {
            let playing = Players::new(client.clone(), ruleset.clone(), true)?.play(1);
            dealt.extend(playing.await.with_context(|| format!("dealing {}", ruleset.id()))?);
        }
        let mut row = Row::named("in a studio");
        for played in &dealt {
            self.check_round(&client, &key, played, &mut row, &mut summary).await?;
        }
        summary.studio = row;
        self.check_log(&client, key, &mut summary).await?;
        Ok(summary)
    }

    /// Saves and verifies each player's proof, and counts the round into `row`.
    async fn check_round(
        &self,
        client: &Client,
        key: &VerifierKey,
        played: &Played,
        row: &mut Row,
        summary: &mut Summary,
    ) -> anyhow::Result<()> {
        let api::Round { table, number, commitment, .. } = &played.promised;
        row.rounds += 1;
        row.decisions += played.decisions;
        for &player in &played.players {
            let request = api::GetProofRequest {
                table: table.clone(),
                round: *number,
                player: player.into(),
                ..Default::default()
            };
            let text = client.audit().get_proof(request).await?.into_inner().proof;
            let name =
                format!("{table}-{number}-{}.json", if player.is_empty() { "spectator" } else { player });
            fs::write(self.out.join("proofs").join(&name), &text)?;
            match text.parse::<Proof>()?.verify(&Kept::key(key.clone()))?.failure {
                Some(failure) => summary.faults.push(format!("{name}: {}", failure.problem)),
                None if !text.contains(commitment) => {
                    summary.faults.push(format!("{name} is not of the promised round"))
                }
                None => row.proofs += 1,
            }

            let request =
                api::GetRoundRequest { table: table.clone(), round: *number, player: player.into() };
            let round = client
                .rounds()
                .get_round(request)
                .await?
                .into_inner()
                .round
                .context("the service sent no round")?;
            for bet in &round.bets {
                let settlement =
                    bet.settlement.as_ref().with_context(|| format!("bet {} is not settled", bet.id))?;
                row.bets += 1;
                row.staked += Currency::gel().parse(&settlement.staked)?;
                row.returned += Currency::gel().parse(&settlement.returned)?;
            }
            summary.example.get_or_insert((round, name));
        }
        Ok(())
    }

    /// Saves and audits the log, and compares its money with what the players were told.
    async fn check_log(
        &self,
        client: &Client,
        key: VerifierKey,
        summary: &mut Summary,
    ) -> anyhow::Result<()> {
        let path = self.out.join("journal.jsonl");
        let mut file = File::create(&path)?;
        let mut parts = client.audit().export_log(api::ExportLogRequest::default()).await?.into_inner();
        while let Some(part) = parts.message().await? {
            file.write_all(part.lines.as_bytes())?;
        }
        let report = kept::export(&path)?.audit(&Kept::key(key), tempfile::tempfile()?, |_| ())?;
        summary.events = report.to;
        summary.faults.extend(report.findings.iter().map(ToString::to_string));

        let (all, money) = (summary.total(), |amount| Currency::gel().format(amount));
        ensure!(report.totals.len() == 1, "the demo plays as one operator in one currency");
        let audited = &report.totals[0];
        if (audited.settlements, &audited.staked, &audited.returned)
            != (all.bets, &money(all.staked), &money(all.returned))
        {
            summary.faults.push("the log's totals are not what the players were told".into());
        }
        Ok(())
    }
}

/// Makes the folder, and removes an earlier demo's proofs, which the new key would not verify.
fn clear_proofs(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        let proof =
            is_json.then(|| cutcard::files::read_lines(&path, 1 << 24).ok()?.parse::<Proof>().ok()).flatten();
        if proof.is_some_and(|proof| proof.title().starts_with("demo.example,")) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
