//! What the driver's errors mean for a store.

use tokio_postgres::error::SqlState;

use crate::store::Error;

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else { return Self::Unavailable(causes(&error)) };
        match (refusal.code(), refusal.constraint()) {
            (&SqlState::UNIQUE_VIOLATION, Some("fence" | "calls_pkey")) => Self::Conflict,
            (&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED, _) => {
                Self::Corrupt(refusal.message().into())
            }
            _ => Self::Unavailable(refusal.message().into()),
        }
    }
}

/// An error with all its causes, without which the driver's say little.
pub(super) fn causes(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {}", causes(cause)))
}

/// What to do about a failure to connect, if its `cause` does not say.
pub(super) fn advice(cause: &str) -> &'static str {
    let says = |words: &[&str]| words.iter().any(|word| cause.contains(word));
    if says(&["CaUsedAsEndEntity", "UnsupportedCertVersion", "not valid for name"]) {
        ". The server's certificate must name the URL's host as a subjectAltName, and must not be an authority's. One \
         from the recipe in PostgreSQL's manual is not enough: make it again with `openssl req -x509 -addext \
         subjectAltName=DNS:HOST -addext basicConstraints=CA:FALSE ...`"
    } else if says(&["UnknownIssuer", "BadSignature"]) {
        ". Name the server's certificate authority with sslrootcert=FILE"
    } else if says(&["does not support TLS"]) {
        ". Turn on `ssl` at the server, or on a network that you trust add sslmode=disable"
    } else {
        ""
    }
}
