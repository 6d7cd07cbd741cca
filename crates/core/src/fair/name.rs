//! The two names in a commitment. Neither can hold a line feed, so no field can pose as another.

use std::{fmt, str::FromStr, sync::Arc};

use super::Error;

macro_rules! name {
    ($(#[$doc:meta])* $name:ident, $longest:literal, $marks:literal, $what:literal, $form:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            /// The name as it is hashed.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let allowed = |byte: u8| byte.is_ascii_alphanumeric() || $marks.contains(&byte);
                if (1..=$longest).contains(&text.len()) && text.bytes().all(allowed) {
                    Ok(Self(text.into()))
                } else {
                    Err(Error::Malformed { what: $what, form: $form })
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

name! {
    /// A deployment's name, fixed when its store is created.
    Origin, 128, b"._/:-", "an origin", "1 to 128 of the characters A-Z a-z 0-9 . _ / : -"
}

name! {
    /// A table's name, which is never used again.
    TableId, 64, b"._-", "a table id", "1 to 64 of the characters A-Z a-z 0-9 . _ -"
}
