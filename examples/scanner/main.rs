//! A studio's client. It passes on what a card scanner or a wheel's sensor prints, one line at a time, and tells the
//! dealer what the table waits for.
//!
//! ```sh
//! printf '%s\n' close 9h Ks Td 7c | cargo run --example scanner -- baccarat-1 --dealer d-17 --device shoe-3
//! ```
//!
//! | Line | Does |
//! |---|---|
//! | a draw, such as `Ts` or `17` | reports it |
//! | `close` | closes betting |
//! | `confirm` | confirms the result, at a table that asks for that |
//! | `undo REASON` | takes back the last draw |
//! | `shoe` | says that the shoe has been changed |

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use cutcard::{
    api,
    client::{Client, Target, is_final},
};
use tonic::{Code, Status};

#[derive(Parser)]
struct Args {
    /// The studio table.
    table: String,
    /// The service.
    #[arg(long, default_value = "127.0.0.1:50051")]
    server: String,
    #[command(flatten)]
    target: Target,
    /// Who deals. Players can see it, so use a staff number.
    #[arg(long, default_value = "")]
    dealer: String,
    /// The wheel, shoe or scanner.
    #[arg(long, default_value = "")]
    device: String,
}

#[tokio::main]
async fn main() -> Result<()> {
    let args = Args::parse();
    let client = args.target.connect(&args.server).await?;
    for line in std::io::stdin().lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let request = api::GetRoundRequest { table: args.table.clone(), ..Default::default() };
        let round = client.rounds().get_round(request).await?.into_inner().round.context("no round came")?;
        // Nobody must be able to guess an id, and bar it before it is used.
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|why| anyhow::anyhow!("no randomness: {why}"))?;
        loop {
            // The same id and request again cannot report a card twice.
            match send(&client, &args, hex::encode(random), &round, line.trim()).await {
                Ok(answer) => {
                    println!("{}", status(&answer.and_then(|answer| answer.round).context("no round came")?))
                }
                Err(refusal) if is_final(&refusal) => println!("Refused: {}", refusal.message()),
                Err(trouble)
                    if matches!(
                        trouble.code(),
                        Code::Unavailable | Code::ResourceExhausted | Code::Unknown
                    ) =>
                {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                    continue;
                }
                Err(trouble) => return Err(trouble.into()),
            }
            break;
        }
    }
    Ok(())
}

async fn send(
    client: &Client,
    args: &Args,
    id: String,
    seen: &api::Round,
    line: &str,
) -> Result<Option<Box<api::Answer>>, Status> {
    let (mut rounds, table, round, next) =
        (client.rounds(), args.table.clone(), seen.number, seen.dealt.len() as u32);
    Ok(match line.split_once(' ').unwrap_or((line, "")) {
        ("close", _) => {
            rounds.close_betting(api::CloseBettingRequest { id, table, round }).await?.into_inner().answer
        }
        ("shoe", _) => {
            rounds.change_shoe(api::ChangeShoeRequest { id, table, round }).await?.into_inner().answer
        }
        ("confirm", _) => {
            rounds
                .confirm_draws(api::ConfirmDrawsRequest { id, table, round, count: next })
                .await?
                .into_inner()
                .answer
        }
        ("undo", reason) => {
            let (first, reason) = (next.saturating_sub(1), reason.into());
            rounds
                .retract_draws(api::RetractDrawsRequest { id, table, round, first, reason })
                .await?
                .into_inner()
                .answer
        }
        _ => {
            let (draws, dealer, device) = (
                line.split_whitespace().map(String::from).collect(),
                args.dealer.clone(),
                args.device.clone(),
            );
            let report = api::ReportDrawsRequest { id, table, round, first: next, draws, dealer, device };
            rounds.report_draws(report).await?.into_inner().answer
        }
    })
}

fn status(round: &api::Round) -> String {
    let state = match (&round.awaited, round.phase()) {
        (Some(awaited), _) => {
            format!("waits for {}{}", awaited.what, if awaited.face_down { ", face down" } else { "" })
        }
        (None, api::Phase::Playing) => "waits for its players".into(),
        (None, api::Phase::Betting) => "takes bets".into(),
        (None, api::Phase::Ended) => "is paid".into(),
        (None, phase) => format!("is {phase:?}").to_lowercase(),
    };
    format!("Round {} {state}.", round.number)
}
