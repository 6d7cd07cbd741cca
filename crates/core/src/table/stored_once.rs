//! Settings that are too long to repeat in every round.
//!
//! The first round that has them stores them whole. Later ones name that round and their hash, and keep only an outline:
//! what a reader needs to tell who may see the round, and to make its proofs.

use std::collections::HashMap;

use prost::Message;

use crate::{
    api::{Event, Limits, RoundOpened, TableSettings, event::Kind},
    fair::Digest,
};

/// Settings are repeated unless they are this many bytes longer than their outline. Naming them takes 40, and a look-up.
const MOST_REPEATED: usize = 128;

pub(super) fn outline(settings: &TableSettings) -> TableSettings {
    let places = |limits: &Limits| Limits {
        currency: limits.currency.clone(),
        places: limits.places,
        ..Limits::default()
    };
    TableSettings {
        limits: settings.limits.iter().map(places).collect(),
        guests: settings.guests.clone(),
        source: settings.source,
        ..TableSettings::default()
    }
}

/// The hash by which a round names `settings`.
pub(super) fn settings_hash(settings: &TableSettings) -> Digest {
    Digest::of(settings.encode_to_vec())
}

/// Whether they are to be stored once.
pub(super) fn is_long(settings: &TableSettings) -> bool {
    let length = settings.encoded_len();
    length > MOST_REPEATED && length > outline(settings).encoded_len() + MOST_REPEATED
}

/// Puts the `whole` settings in place of their outline in `opened`, which is then ready to be replayed. It does nothing
/// unless they are the ones that it names.
pub fn fill_in_settings(opened: &mut RoundOpened, whole: &TableSettings) {
    if opened.settings_hash == settings_hash(whole).0 && opened.settings == Some(outline(whole)) {
        opened.settings = Some(whole.clone());
    }
}

/// For a reader of an export: the settings that its rounds may name.
#[derive(Default)]
pub struct NamedSettings {
    /// Those that it gives apart from its events, by their hash.
    given: HashMap<Vec<u8>, TableSettings>,
    /// Those that an open table last stored whole, if they are long.
    of_table: HashMap<String, TableSettings>,
}

impl NamedSettings {
    /// Takes in some that are given apart.
    pub fn learn(&mut self, settings: TableSettings) {
        self.given.insert(settings_hash(&settings).0.to_vec(), settings);
    }

    /// [Fills in](fill_in_settings) an `event` that opens a round.
    pub fn fill_in(&self, event: &mut Event) {
        if let Some(Kind::RoundOpened(opened)) = &mut event.kind
            && !opened.settings_hash.is_empty()
            && let Some(whole) =
                self.given.get(&opened.settings_hash).or_else(|| self.of_table.get(&event.table))
        {
            fill_in_settings(opened, whole);
        }
    }

    /// The same for a table's next event, from which it also learns.
    pub fn follow(&mut self, event: &mut Event) {
        match &event.kind {
            Some(Kind::RoundOpened(RoundOpened { settings: Some(settings), settings_round: 0, .. }))
                if is_long(settings) =>
            {
                self.of_table.insert(event.table.clone(), settings.clone());
            }
            Some(Kind::RoundEnded(ended)) if ended.next_commitment.is_empty() => {
                drop(self.of_table.remove(&event.table))
            }
            _ => self.fill_in(event),
        }
    }
}
