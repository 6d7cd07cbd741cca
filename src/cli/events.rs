//! `cutcard events`

use std::{collections::HashSet, path::PathBuf};

use cutcard::{
    api::{Event, event::Kind},
    audit::Entry,
};
use cutcard_core::table::{Time, player_named, round_named};
use serde_json::json;

use super::{Verdict, kept, output::say};

/// Print an export's events as readable JSON, one to a line. It checks no hash or signature.
///
/// Beside each field of bytes stands its hex, as `NAME_hex`, and beside each time its date in UTC.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cutcard events journal.jsonl --table roulette-1 --round 7\n  cutcard events journal.jsonl --player ann"
)]
pub(super) struct Args {
    /// A file from `cutcard export`, or `-` for standard input.
    export: PathBuf,
    /// Only this table's, with the calls that it refused and its corrections.
    #[arg(long)]
    table: Option<String>,
    /// Only this round's.
    #[arg(long, requires = "table")]
    round: Option<u64>,
    /// Only this player's: slips, cancellations, decisions, seats, refusals, settlements and adjustments.
    #[arg(long)]
    player: Option<String>,
    /// Only if the player is this operator's.
    #[arg(long, requires = "player")]
    operator: Option<String>,
}

/// The slips of the player so far, by operator and id, and whether the latest slip was one.
#[derive(Default)]
struct Slips {
    own: HashSet<(String, String)>,
    is_latest_own: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let mut slips = Slips::default();
        for entry in kept::export(&self.export)? {
            let (index, event) = match entry? {
                Entry::Event(index, event) => (Some(index), event),
                Entry::Earlier(event) => (None, event),
                _ => continue,
            };
            let (table, round) = round_named(&event);
            if self.is_players(&event, &mut slips)
                && self.table.as_ref().is_none_or(|wanted| wanted == table)
                && self.round.is_none_or(|wanted| wanted == round)
            {
                let readable =
                    cutcard_api::to_readable_json("Event", &event, &|millis| Time(millis).to_string());
                say!("{}", json!({ "index": index, "event": readable }));
            }
        }
        Ok(Verdict::Holds)
    }

    fn is_players(&self, event: &Event, slips: &mut Slips) -> bool {
        let Some(player) = &self.player else { return true };
        let is_named = player_named(event).is_some_and(|named| {
            named.player == player && self.operator.as_ref().is_none_or(|operator| operator == named.operator)
        });
        match (&event.kind, &event.call) {
            (Some(Kind::SlipPlaced(_)), Some(call)) => {
                slips.own.extend(is_named.then(|| (call.operator.clone(), call.id.clone())));
                slips.is_latest_own = is_named;
                is_named
            }
            (Some(Kind::BetSold(_)), _) => slips.is_latest_own,
            (Some(Kind::SlipCancelled(cancelled)), Some(call)) => {
                slips.own.contains(&(call.operator.clone(), cancelled.slip.clone()))
            }
            _ => is_named,
        }
    }
}
