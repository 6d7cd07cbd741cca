//! The time that a table is handed.

use std::{fmt, ops::Add};

/// Milliseconds since 1970, UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    /// The milliseconds from `earlier` to this time, held to what a `u32` can say.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0).clamp(0, u32::MAX.into()) as u32
    }
}

impl Add<u32> for Time {
    type Output = Self;

    fn add(self, millis: u32) -> Self {
        Self(self.0.saturating_add(millis.into()))
    }
}

impl From<Time> for prost_types::Timestamp {
    fn from(time: Time) -> Self {
        Self { seconds: time.0.div_euclid(1000), nanos: time.0.rem_euclid(1000) as i32 * 1_000_000 }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match jiff::Timestamp::from_millisecond(self.0) {
            Ok(time) => write!(f, "{time:.3}"),
            Err(_) => write!(f, "{} ms after 1970", self.0),
        }
    }
}
