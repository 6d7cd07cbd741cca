//! Who made a call, as a report names them.

use std::fmt;

use serde::Serialize;

use crate::api::{Call, KeyRole};

/// The caller behind a void, a retraction or a correction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AskedBy {
    /// Its operator.
    pub operator: String,
    /// The id of its API key. None where no keys are in use, and in the logs of release 0.1.0.
    pub key: Option<String>,
    /// `backend`, `admin` or `dealer`. None in the logs of release 0.1.0.
    pub role: Option<String>,
}

impl AskedBy {
    pub(crate) fn of(call: &Call) -> Self {
        let role = match call.role() {
            KeyRole::Backend => Some("backend".into()),
            KeyRole::Admin => Some("admin".into()),
            KeyRole::Dealer => Some("dealer".into()),
            _ => None,
        };
        Self {
            operator: call.operator.clone(),
            key: Some(call.key.clone()).filter(|key| !key.is_empty()),
            role,
        }
    }
}

/// The operator, the role and the key.
impl fmt::Display for AskedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.operator)?;
        self.role.iter().chain(&self.key).try_for_each(|word| write!(f, " {word}"))
    }
}
