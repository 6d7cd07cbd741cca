//! What to do next, after an error that comes from a library and so can name only its cause.

use std::{error::Error, io};

use cutcard::{audit::BadExport, client::ConnectError, files};

/// The next step after `error`, unless its own words give one.
pub(crate) fn after(error: &anyhow::Error) -> Option<&'static str> {
    error.chain().find_map(of)
}

fn of(cause: &(dyn Error + 'static)) -> Option<&'static str> {
    if let Some(error) = cause.downcast_ref::<BadExport>() {
        return match error {
            BadExport::Io(error) => of(error),
            BadExport::Version(_) => None,
            BadExport::NotExport(_) => {
                Some("give the file that `cutcard export --out FILE` writes, unchanged")
            }
            _ => Some(
                "the export is damaged or incomplete: copy it again, or make another with `cutcard export`",
            ),
        };
    }
    if let Some(error) = cause.downcast_ref::<files::Error>() {
        return match error {
            files::Error::Unreadable { cause, .. } => of(cause),
            files::Error::TooLarge { .. } => Some("check that it is the file that you meant"),
            files::Error::Ruleset { .. } => {
                Some("correct the file; `cutcard rulesets ID` prints a valid one to compare")
            }
            _ => None,
        };
    }
    if cause.is::<ConnectError>() {
        return Some("check the address, and that `cutcard serve` is running; for TLS, give --server-ca");
    }
    // A shard is the only JSON that this program parses itself.
    if cause.is::<serde_json::Error>() {
        return Some("run that shard again, and save its standard output unchanged");
    }
    match cause.downcast_ref::<io::Error>()?.kind() {
        io::ErrorKind::NotFound => Some("check the path, which starts from the current folder"),
        io::ErrorKind::IsADirectory => Some("name a file, not a folder"),
        io::ErrorKind::PermissionDenied => Some("check its permissions"),
        _ => None,
    }
}
