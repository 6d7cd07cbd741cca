//! Who did what: the events of the log that a regulator calls significant, in words.

use cutcard::api::{Call, Event, TableSettings, event::Kind, noted::What};

/// One row of the list. What the log does not say is empty.
#[derive(Debug, Default)]
pub(crate) struct Significant {
    pub(crate) what: String,
    pub(crate) subject: String,
    pub(crate) who: String,
    pub(crate) why: String,
    pub(crate) before: String,
    pub(crate) after: String,
}

/// `event` as a row, if it is significant. `earlier` are the inputs of its round before it.
pub(crate) fn significant(event: &Event, earlier: &[Event]) -> Option<Significant> {
    let row = |what: &str, why: &str, [before, after]: [String; 2]| Significant {
        what: what.into(),
        subject: if event.table.is_empty() {
            String::new()
        } else {
            format!("{}, round {}", event.table, event.round)
        },
        who: who(event.call.as_ref()),
        why: why.into(),
        before,
        after,
    };
    let became = |after: String| [String::new(), after];
    Some(match event.kind.as_ref()? {
        Kind::ServiceStarted(started) => {
            let program = format!("version {}, SHA-256 {}", started.version, hex::encode(&started.build));
            row("service started", "", became(program))
        }
        Kind::StoreRestored(restored) => {
            row("store restored", "", became(format!("epoch {}", restored.epoch)))
        }
        Kind::RulesetInstalled(installed) => {
            row("ruleset first used", "", became(cutcard::fair::Digest::of(&installed.text).to_string()))
        }
        Kind::Noted(noted) => {
            let what = match noted.what() {
                What::Unspecified => "something that this build does not know".into(),
                what => what.as_str_name().trim_start_matches("WHAT_").replace('_', " ").to_lowercase(),
            };
            let done = row(&what, &noted.reason, [noted.before.clone(), noted.after.clone()]);
            Significant { subject: noted.subject.clone(), who: noted.by.clone(), ..done }
        }
        Kind::RoundVoided(voided) => row("round voided", &voided.reason, Default::default()),
        Kind::ResultOverdue(_) => row("result overdue", "", Default::default()),
        Kind::DrawsRetracted(taken) => {
            let mut draws = Vec::new();
            for event in earlier {
                match &event.kind {
                    Some(Kind::DrawsReported(report)) => draws.extend(report.draws.iter().cloned()),
                    Some(Kind::DrawsRetracted(taken)) => draws.truncate(taken.first as usize),
                    _ => {}
                }
            }
            let kept = Vec::from_iter(draws.iter().take(taken.first as usize).cloned());
            row("draws taken back", &taken.reason, [draws.join(" "), kept.join(" ")])
        }
        Kind::RoundAbandoned(_) => row("round abandoned", "a restore", Default::default()),
        Kind::TableUpdated(_) => {
            let (before, after) = (earlier.iter().rev().find_map(plan).unwrap_or_default(), plan(event)?);
            let changed = |these: &[String], those: &[String]| {
                Vec::from_iter(these.iter().filter(|part| !those.contains(part)).cloned()).join("; ")
            };
            row("table settings changed", "", [changed(&before, &after), changed(&after, &before)])
        }
        _ => return None,
    })
}

/// Who made the input `cause` that refunded a bet, and why.
pub(super) fn cause_of_refund(cause: Option<&Event>) -> [String; 2] {
    let why = match cause.and_then(|cause| cause.kind.as_ref()) {
        Some(Kind::RoundVoided(voided)) => &voided.reason,
        Some(Kind::SlipCancelled(_)) => "the slip was taken back",
        Some(Kind::SlipPlaced(_)) => "the slip was replaced",
        Some(Kind::TableClosing(_)) => "the table was closed",
        Some(Kind::TableUpdated(_)) => "the table was changed",
        _ => "time ran out",
    };
    [who(cause.and_then(|cause| cause.call.as_ref())), why.into()]
}

pub(super) fn who(call: Option<&Call>) -> String {
    match call {
        None => "the service".into(),
        Some(call) if call.key.is_empty() => call.operator.clone(),
        Some(call) => {
            let role = call.role().as_str_name().trim_start_matches("KEY_ROLE_").to_lowercase();
            format!("{}, {role} key {}", call.operator, call.key)
        }
    }
}

/// The ruleset and each setting that `event` gives its table.
fn plan(event: &Event) -> Option<Vec<String>> {
    let (ruleset, settings) = match event.kind.as_ref()? {
        Kind::RoundOpened(opened) => (&opened.ruleset_hash, opened.settings.as_ref()?),
        Kind::TableUpdated(updated) => (&updated.ruleset_hash, updated.settings.as_ref()?),
        _ => return None,
    };
    let TableSettings {
        betting_millis, decision_millis, opening_millis, absence_millis, guests, paused, ..
    } = settings;
    let mut parts = vec![
        format!("ruleset {}", hex::encode(ruleset)),
        format!("betting_millis {betting_millis}"),
        format!("decision_millis {decision_millis}"),
        format!("opening_millis {opening_millis}"),
        format!("absence_millis {absence_millis}"),
        format!("required_cut {}", settings.required_cut().as_str_name()),
        format!("guests {guests:?}"),
        format!("paused {paused}"),
        format!("wait_for_bet {}", settings.wait_for_bet()),
        format!("confirm_results {}", settings.confirm_results()),
        format!("closed_millis {}", settings.closed_millis),
        format!("result_millis {}", settings.result_millis),
        format!("seats_per_player {}", settings.seats_per_player),
        format!("sit_out_millis {}", settings.sit_out_millis),
        format!("name {:?}", settings.name),
        format!("labels {:?}", settings.labels),
    ];
    for limits in &settings.limits {
        let amounts = [
            ("min", &limits.min),
            ("max", &limits.max),
            ("side_min", &limits.side_min),
            ("loss_cap", &limits.loss_cap),
        ];
        parts.extend(amounts.map(|(name, amount)| format!("{} {name} {amount}", limits.currency)));
        parts.push(format!("{} exact_loss_cap {}", limits.currency, limits.exact_loss_cap()));
        let caps = limits.guest_loss_caps.iter();
        parts.extend(caps.map(|(guest, cap)| format!("{} guest_loss_caps {guest} {cap}", limits.currency)));
        parts.extend(
            limits.spot_max.iter().map(|(spot, most)| format!("{} spot_max {spot} {most}", limits.currency)),
        );
    }
    Some(parts)
}
