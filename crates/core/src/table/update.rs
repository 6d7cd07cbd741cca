//! What an owner would change at a table, and the settings that come of it.

use super::refusal::Refusal;
use crate::{api::TableSettings, games::Ruleset};

/// What an owner would change from a table's next round. What is left out stays as it is.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Update {
    pub ruleset: Option<Ruleset>,
    pub settings: Option<TableSettings>,
    /// The paths of the settings that change. Without any, `settings` has the meaning that it had in release 0.1.0.
    pub mask: Vec<String>,
    pub paused: Option<bool>,
    pub expected_version: Option<u64>,
    /// Betting closes now.
    pub immediately: bool,
}

/// Every setting is in one of the two lists, or this does not compile.
macro_rules! settings {
    (released: $($released:ident),*; later: $($later:ident),*) => {
        const NAMES: &[&str] = &[$(stringify!($released),)* $(stringify!($later),)*];

        fn copy(name: &str, from: &TableSettings, to: &mut TableSettings) -> bool {
            let TableSettings { $($released,)* $($later,)* } = from;
            match name {
                $(stringify!($released) => to.$released.clone_from($released),)*
                $(stringify!($later) => to.$later.clone_from($later),)*
                _ => return false,
            }
            true
        }

        /// The names of the settings that release 0.1.0 did not have, and that `settings` leaves out.
        fn left_out(settings: &TableSettings) -> impl Iterator<Item = &'static str> + use<> {
            let none = TableSettings::default();
            [$((settings.$later == none.$later).then_some(stringify!($later))),*].into_iter().flatten()
        }
    };
}

settings! {
    released: limits, betting_millis, decision_millis, opening_millis, absence_millis, required_cut, guests, paused;
    later: source, confirm_results, wait_for_bet, closed_millis, result_millis, seats_per_player, sit_out_millis, name,
        labels
}

impl Update {
    /// The settings that it makes of `old`.
    pub(super) fn applied_to(&self, old: &TableSettings) -> Result<TableSettings, Refusal> {
        let mut new = match (&self.settings, self.mask.is_empty()) {
            (None, true) => old.clone(),
            (Some(given), true) => keeping_later_settings(given.clone(), old),
            (_, false) => self.masked(old)?,
        };
        new.paused = self.paused.unwrap_or(new.paused);
        Ok(new)
    }

    fn masked(&self, old: &TableSettings) -> Result<TableSettings, Refusal> {
        let (given, mut new) = (self.settings.clone().unwrap_or_default(), old.clone());
        let wrong = |why: String| Err(Refusal::malformed("update_mask", why));
        for path in &self.mask {
            match (path.as_str(), path.strip_prefix("settings.")) {
                (_, Some(name)) if copy(name, &given, &mut new) => {}
                ("settings", _) => new = given.clone(),
                ("ruleset" | "options", _) if self.ruleset.is_some() => {}
                ("paused", _) if self.paused.is_some() => {}
                ("ruleset" | "options" | "paused", _) => {
                    return wrong(format!("it names {path}, which the request does not give"));
                }
                _ => {
                    return wrong(format!(
                        "{path:?} is no path: write `settings.` and one of {}",
                        NAMES.join(", ")
                    ));
                }
            }
        }
        if new.source == 0 {
            new.source = old.source;
        }
        // A guest's cap goes with the guest.
        let is_gone = |guest: &String| old.guests.contains(guest) && !new.guests.contains(guest);
        new.limits.iter_mut().for_each(|limits| limits.guest_loss_caps.retain(|guest, _| !is_gone(guest)));
        Ok(new)
    }
}

/// `new` with whatever it leaves out of the settings that release 0.1.0 did not have, so that a caller who does not know
/// of one cannot drop it.
fn keeping_later_settings(mut new: TableSettings, old: &TableSettings) -> TableSettings {
    let has_timer = new.betting_millis > 0;
    for name in left_out(&new).filter(|&name| name != "wait_for_bet" || has_timer) {
        copy(name, old, &mut new);
    }
    for limits in &mut new.limits {
        let Some(before) = old.limits.iter().find(|old| old.currency == limits.currency) else { continue };
        limits.exact_loss_cap = limits.exact_loss_cap.or(before.exact_loss_cap);
        if limits.guest_loss_caps.is_empty() {
            limits.guest_loss_caps.clone_from(&before.guest_loss_caps);
            limits.guest_loss_caps.retain(|guest, _| new.guests.contains(guest));
        }
    }
    new
}
