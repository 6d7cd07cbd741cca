//! A round's phases. Each is a type that holds what only it needs, takes the inputs that it allows, and names its
//! own deadline. A handler checks everything first and changes the round last, so that a refusal leaves no trace.

mod betting;
mod closed;
mod dealing;
mod ended;
mod lobby;
mod playing;

pub(super) use self::{betting::Betting, closed::Closed, ended::Ended, lobby::Lobby, playing::Playing};
use super::{input::Due, refunds::Shown, refusal::Refusal, shared::Shared, time::Time};
use crate::games::AnyPlay;

pub(super) enum Phase {
    /// It takes nothing, and ends when its table is updated or closed.
    Paused,
    /// It takes only cuts until this time, while the last result is on show.
    Waiting(Time),
    Betting(Betting),
    Lobby(Lobby),
    Closed(Closed),
    Playing(Playing),
    Ended(Ended),
}

impl Phase {
    pub(super) fn first(round: &Shared) -> Self {
        match round.settings().is_paused() {
            true => Self::Paused,
            false if round.is_match() => Self::Lobby(Lobby { waiting_since: round.now }),
            false => match round.settings().stored().result_millis {
                millis @ 1.. if round.number > 1 => Self::Waiting(round.now + millis),
                _ => Self::Betting(Betting { since: round.now }),
            },
        }
    }

    /// The next deadline, and what it brings.
    pub(super) fn deadline(&self, round: &Shared) -> Option<(Time, Due)> {
        match self {
            Self::Paused | Self::Ended(_) => None,
            Self::Waiting(until) => Some((*until, Due::OpenBetting)),
            Self::Betting(betting) => betting.deadline(round),
            Self::Lobby(lobby) => Some(lobby.deadline(round)),
            Self::Closed(closed) => closed.deadline(round),
            Self::Playing(playing) => playing.deadline(round),
        }
    }

    /// The game, once the round is drawn.
    pub(super) fn play(&self) -> Option<&dyn AnyPlay> {
        match self {
            Self::Playing(playing) => Some(&*playing.play),
            Self::Ended(ended) => ended.play.as_deref(),
            _ => None,
        }
    }

    pub(super) fn shown(&self, round: &Shared) -> Shown {
        match self {
            Self::Playing(playing) => playing.dealing.map_or(Shown::Draw, |dealing| dealing.shown(round)),
            Self::Ended(_) => Shown::Draw,
            Self::Closed(_) => Closed::shown(round),
            Self::Paused | Self::Waiting(_) | Self::Betting(_) | Self::Lobby(_) => {
                closed::shown_while_betting(round)
            }
        }
    }

    /// When betting closed, if it has.
    pub(super) fn closed_at(&self) -> Option<Time> {
        match self {
            Self::Closed(Closed { at, .. }) | Self::Playing(Playing { closed_at: at, .. }) => Some(*at),
            Self::Ended(ended) => ended.closed_at,
            _ => None,
        }
    }

    /// Why it takes no cut or slip, if it is neither betting nor a lobby.
    pub(super) fn shut(&self) -> Refusal {
        match self {
            Self::Closed(Closed { at, .. }) | Self::Playing(Playing { closed_at: at, .. }) => {
                Refusal::BettingClosed { closed_at: *at }
            }
            Self::Waiting(until) => Refusal::BettingNotOpen { opens_at: *until },
            Self::Ended(_) => Refusal::TableClosed,
            _ => Refusal::TablePaused,
        }
    }
}
