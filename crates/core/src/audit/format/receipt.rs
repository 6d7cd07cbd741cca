//! The house's signed word on a commitment or on a slip, which a player can hold before the draw.
//!
//! A receipt is a signed note that says in plain lines what one event says. It is a function of that event,
//! so the house stores nothing for it, and an audit checks it by writing it again from the log.

use std::{borrow::Cow, fmt, fmt::Write, str::FromStr};

use crate::{
    api::{Event, event::Kind},
    fair::Origin,
    log::{BadNote, Lineage, Note, Signer, VerifierKey},
    table::Time,
};

/// The first lines have spaces, which no log's name has, so that a receipt can never pass as a checkpoint.
const COMMITMENT: &str = "cutcard commitment v1";
const SLIP: &str = "cutcard receipt v1";

/// A signed commitment, or a signed receipt for a slip. The signature is not checked until it is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    note: Note,
    pub(crate) table: String,
    pub(crate) round: u64,
    /// The event's place among its table's.
    pub(crate) sequence: u64,
    pub(crate) at: Time,
}

impl Receipt {
    /// Signs for `event`, if it opens a round or accepts a slip.
    #[doc(hidden)]
    pub fn sign(signer: &Signer, origin: &Origin, event: &Event) -> Option<Self> {
        let note = signer.sign(wording(origin, event)?);
        let (table, at) = (event.table.clone(), Time(event.at_millis));
        Some(Self { note, table, round: event.round, sequence: event.sequence, at })
    }

    /// Checks that `key` signed it, or a key of the same house that the changes in it lead to.
    pub fn check(&self, key: &VerifierKey) -> Result<(), BadNote> {
        Lineage::of(key).check(&self.note).map(drop)
    }

    pub(super) fn note(&self) -> &Note {
        &self.note
    }

    /// Whether it says just what `event` does.
    pub(crate) fn is_of(&self, origin: &Origin, event: &Event) -> bool {
        event.sequence == self.sequence && wording(origin, event).is_some_and(|text| text == self.note.text())
    }

    /// Names it in a report.
    pub(crate) fn title(&self) -> String {
        match field(self.note.text(), "slip") {
            Some(slip) => format!("the receipt for slip {slip}"),
            None => format!("the signed commitment of round {}", self.round),
        }
    }
}

fn wording(origin: &Origin, event: &Event) -> Option<String> {
    let mut fields: Vec<(&str, String)> = vec![
        ("origin", origin.to_string()),
        ("table", word(&event.table).into()),
        ("round", event.round.to_string()),
        ("event", event.sequence.to_string()),
        ("time", Time(event.at_millis).to_string()),
    ];
    let title = match (event.kind.as_ref()?, &event.call) {
        (Kind::RoundOpened(opened), _) => {
            fields.push(("commitment", hex::encode(&opened.commitment)));
            fields.push(("ruleset", hex::encode(&opened.ruleset_hash)));
            fields.push(("shoe", word(&opened.shoe).into()));
            COMMITMENT
        }
        (Kind::SlipPlaced(slip), Some(call)) => {
            fields.push(("commitment", hex::encode(&slip.commitment)));
            fields.extend(slip.cuts.iter().map(|cut| ("cut", word(cut).into())));
            let names = [("operator", &call.operator), ("player", &slip.player), ("slip", &call.id)];
            fields.extend(names.map(|(name, value)| (name, word(value).into())));
            fields.extend(slip.bets.iter().map(|bet| {
                let (stake, currency, spot) = (word(&bet.stake), word(&slip.currency), word(&bet.spot));
                let sealed = if bet.secret.is_empty() { "" } else { " sealed " };
                (
                    "bet",
                    format!(
                        "{stake} {currency} on {spot} seat {}{sealed}{}",
                        bet.seat,
                        hex::encode(&bet.secret)
                    ),
                )
            }));
            SLIP
        }
        _ => return None,
    };
    let mut text = format!("{title}\n");
    fields.iter().try_for_each(|(name, value)| writeln!(text, "{name} {value}")).ok()?;
    Some(text)
}

/// `text` itself, or quoted as in JSON if it could be taken for more than one word.
fn word(text: &str) -> Cow<'_, str> {
    match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"') {
        true => text.into(),
        false => serde_json::Value::from(text).to_string().into(),
    }
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))
}

impl FromStr for Receipt {
    type Err = BadNote;

    fn from_str(text: &str) -> Result<Self, BadNote> {
        let note: Note = text.parse()?;
        let read = || {
            let text = note.text();
            text.lines().next().filter(|title| [COMMITMENT, SLIP].contains(title))?;
            Some(Self {
                table: field(text, "table")?.into(),
                round: field(text, "round")?.parse().ok()?,
                sequence: field(text, "event")?.parse().ok()?,
                at: Time(field(text, "time")?.parse::<jiff::Timestamp>().ok()?.as_millisecond()),
                note: note.clone(),
            })
        };
        read().ok_or(BadNote::NotReceipt)
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.note.fmt(f)
    }
}
