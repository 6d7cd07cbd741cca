//! What one operator is shown of a round for all of its players at once: the shared view, and each player's changes.

use std::{collections::HashSet, ops::Range};

use super::{round::Round, view::View, viewer::Viewer};
use crate::api;

/// How much of one round has been shown.
#[derive(Default)]
pub struct CrowdView {
    shared: api::Round,
    /// The players who are to be shown whether or not they have done anything, and how many of the book's changes have been read.
    sweep: Range<usize>,
    read: usize,
}

impl CrowdView {
    /// What `operator` has yet to be shown of `round`, with about `most` bets at most. None if that is nothing.
    pub fn next(&mut self, round: &Round, operator: &str, most: usize) -> Option<api::WatchCrowdResponse> {
        let (book, now) = (&round.shared.book, View(round).round(Viewer { operator, player: "" }));
        // What players hold and may do moves with the game, and not only with their own events.
        let turn = |view: &api::Round| view.turn.as_ref().map(|turn| turn.number);
        let has_moved = turn(&now) != turn(&self.shared)
            || (now.outcome != self.shared.outcome && (round.shared.has_seats() || now.turn.is_some()));
        if self.shared.number == 0 || has_moved {
            (self.sweep, self.read) = (0..book.players().len(), book.changed.len());
        }
        self.shared.sequence = now.sequence;
        let changed = (now != self.shared).then(|| now.clone());
        self.shared = now;

        let (mut players, mut shown, mut bets) = (Vec::new(), HashSet::new(), 0);
        while bets < most {
            let next_changed =
                || book.changed.get(self.read).inspect(|_| self.read += 1).map(|&at| at as usize);
            let Some(at) = self.sweep.next().or_else(next_changed) else { break };
            let player = book.player(at);
            if player.operator == operator && shown.insert(at) {
                let own = View(round).round(Viewer { operator, player: &player.id });
                bets += own.bets.len().max(1);
                players.push(api::PlayerView {
                    player: player.id.clone(),
                    bets: own.bets,
                    seats: own.seats.iter().filter(|seat| seat.yours).map(|seat| seat.number).collect(),
                    choices: own.turn.map(|turn| turn.choices).unwrap_or_default(),
                    outcome: own
                        .outcome
                        .filter(|own| Some(own) != self.shared.outcome.as_ref())
                        .map(|own| *own),
                    decisions: own.decisions.into_iter().filter(|decision| decision.yours).collect(),
                });
            }
        }
        (changed.is_some() || !players.is_empty()).then(|| api::WatchCrowdResponse {
            number: round.number(),
            round: changed,
            players,
            ..Default::default()
        })
    }

    /// The shared view, as it was last shown.
    pub fn shared(&self) -> &api::Round {
        &self.shared
    }
}
