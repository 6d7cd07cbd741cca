//! Every reason for which a call is refused, with the values that clashed and its gRPC status.

use super::Time;
use crate::{api, fair, games::Illegal, money};

/// Keeps a refusal inside the header size that every gRPC client accepts.
const LONGEST_TEXT: usize = 600;

/// The gRPC status codes that refusals use.
enum Code {
    InvalidArgument = 3,
    NotFound = 5,
    AlreadyExists = 6,
    PermissionDenied = 7,
    FailedPrecondition = 9,
    OutOfRange = 11,
    Unauthenticated = 16,
}

macro_rules! refusals {
    ($($reason:literal, $code:ident, $variant:ident $({ $($field:ident: $type:ty),* })?, $message:literal;)*) => {
        /// Why a call changed nothing.
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        pub enum Refusal {
            $(#[error($message)] $variant $({ $($field: $type),* })?,)*
        }

        #[cfg(test)]
        pub(super) const REASONS: &[&str] = &[$($reason),*];

        impl From<Refusal> for api::Refusal {
            fn from(refusal: Refusal) -> Self {
                let message = shortened(&refusal);
                match refusal {
                    $(Refusal::$variant $({ $($field),* })? => Self {
                        reason: $reason.into(),
                        message,
                        details: [$($((stringify!($field).into(), shortened(&$field))),*)?].into(),
                        code: Code::$code as i32,
                    },)*
                }
            }
        }
    };
}

refusals! {
    "MALFORMED", InvalidArgument, Malformed { field: &'static str, why: String }, "{field}: {why}";
    "UNAUTHENTICATED", Unauthenticated, Unauthenticated,
        "the API key is missing, unknown or revoked: send one as `authorization: Bearer <key>`";
    "READ_ONLY_KEY", PermissionDenied, ReadOnlyKey, "an auditor's key changes nothing: use a backend's";
    "WHOLE_LOG_ONLY", PermissionDenied, WholeLogOnly,
        "reading other operators' play needs a key made with `cutcard keys create --whole-log`";
    "ID_CONFLICT", AlreadyExists, IdConflict { id: String },
        "the id {id:?} was used for another request: give each call an id of its own";
    "ID_BARRED", FailedPrecondition, IdBarred { id: String },
        "the id {id:?} was cancelled or resolved before its call arrived";
    "FOREIGN_CURSOR", FailedPrecondition, ForeignCursor { cursor: String },
        "the cursor {cursor:?} is from another log, or from before a restore: reconcile, then read from the beginning";

    "UNKNOWN_RULESET", NotFound, UnknownRuleset { ruleset: String },
        "there is no ruleset {ruleset:?}: ListRulesets names them";
    "UNKNOWN_PRESET", NotFound, UnknownPreset { preset: String },
        "there is no preset {preset:?}: ListRulesets names them";
    "UNKNOWN_TABLE", NotFound, UnknownTable { table: String },
        "there is no table {table:?} that is open to you: ListTables names those that are";
    "UNKNOWN_ROUND", NotFound, UnknownRound { round: u64, current: u64 },
        "there is no round {round}: the table is at round {current}";
    "UNKNOWN_SLIP", NotFound, UnknownSlip { slip: String }, "the call {slip:?} placed no slip in this round";
    "UNKNOWN_BET", NotFound, UnknownBet { bet: String }, "there is no bet {bet:?}: a bet's id is like <slip id>/1";
    "UNKNOWN_PLAYER", NotFound, UnknownPlayer { player: String, round: u64 },
        "the player {player:?} placed no slip in round {round}";
    "BEYOND_LOG", OutOfRange, BeyondLog { asked: u64, events: u64 },
        "{asked} events were asked for, but the log has only {events}";
    "ROUND_NOT_OVER", FailedPrecondition, RoundNotOver { round: u64 },
        "round {round} has not ended, so its seed is still secret: ask again when it has";
    "ROUND_ABANDONED", FailedPrecondition, RoundAbandoned { round: u64 },
        "a restore of the store ended round {round} without settling it, so no player has a proof of it";
    "TABLE_EXISTS", AlreadyExists, TableExists { table: String },
        "the table id {table:?} is taken, and ids are never reused";
    "BAD_SETTINGS", InvalidArgument, BadSettings { why: String }, "{why}";
    "NOT_OWNER", PermissionDenied, NotOwner, "only the table's owner may do this";
    "ADMIN_ONLY", PermissionDenied, AdminOnly, "only an admin may void a round that is drawn, or has sold a bet";
    "WRONG_KIND_OF_TABLE", FailedPrecondition, WrongKindOfTable { why: &'static str }, "{why}";
    "TOO_MANY_CHANGES", OutOfRange, TooManyChanges,
        "a round takes at most 100 updates of its table, or 10000 reports of presence";
    "TABLE_PAUSED", FailedPrecondition, TablePaused, "the table is paused";
    "ROUND_OVER", FailedPrecondition, RoundOver { round: u64, current: u64 },
        "round {round} is over: the table is at round {current}";
    "TABLE_CLOSED", FailedPrecondition, TableClosed, "the table has closed";
    "BETTING_CLOSED", FailedPrecondition, BettingClosed { closed_at: Time }, "betting closed at {closed_at}";

    "CUT_TOO_LATE", FailedPrecondition, CutTooLate, "a round takes no cut after its first bet";
    "CUT_REFUSED", InvalidArgument, CutRefused { cut: String, why: &'static str }, "the cut {cut} is refused: {why}";
    "CUT_REQUIRED", FailedPrecondition, CutRequired { kind: &'static str }, "this bet needs a `{kind}` cut";
    "COMMITMENT_DIFFERS", FailedPrecondition, CommitmentDiffers { expected: String, actual: fair::Digest },
        "the bet expects the commitment {expected}, but the round's is {actual}";
    "CUTS_DIFFER", FailedPrecondition, CutsDiffer { expected: String, actual: String },
        "the bet expects the cuts [{expected}], but they would be [{actual}]";
    "BAD_OPENINGS", InvalidArgument, BadOpenings { why: fair::Error }, "{why}";

    "UNKNOWN_SPOT", InvalidArgument, UnknownSpot { spot: String, why: Illegal }, "{spot:?} is not a spot: {why}";
    "UNKNOWN_CURRENCY", InvalidArgument, UnknownCurrency { currency: String, taken: String },
        "the table does not take the currency {currency:?}; it takes [{taken}]";
    "CURRENCY_DIFFERS", FailedPrecondition, CurrencyDiffers { currency: money::Currency, held: money::Currency },
        "the player already plays this round in {held}, and cannot add {currency}";
    "BAD_AMOUNT", InvalidArgument, BadAmount { why: money::Error }, "{why}";
    "BELOW_MINIMUM", OutOfRange, BelowMinimum { spot: String, stake: String, min: String },
        "the stake of {stake} on {spot} is below the minimum of {min}";
    "ABOVE_MAXIMUM", OutOfRange, AboveMaximum { on: String, total: String, max: String },
        "the player would have {total} on {on}, which is above the maximum of {max}";
    "LOSS_CAP", OutOfRange, LossCap { cap: String },
        "the table could lose more than its cap of {cap} in this round";
    "TOO_MANY_BETS", OutOfRange, TooManyBets { of: &'static str, most: usize }, "{of} takes at most {most} bets";
    "BETS_NOT_ALLOWED", FailedPrecondition, BetsNotAllowed { why: Illegal }, "{why}";
    "NO_SUCH_SEAT", InvalidArgument, NoSuchSeat { seat: u32, last: u32 },
        "there is no seat {seat}: the last seat here is {last}";
    "SEAT_TAKEN", FailedPrecondition, SeatTaken { seat: u32 }, "seat {seat} is taken";
    "ALREADY_CANCELLED", FailedPrecondition, AlreadyCancelled { slip: String },
        "the slip {slip:?} was cancelled by an earlier call";
    "ALREADY_SOLD", FailedPrecondition, AlreadySold { bet: String },
        "the bet {bet:?} has been shown its draws, so it stands";

    "ALREADY_DRAWN", FailedPrecondition, AlreadyDrawn, "the round is already drawn";
    "NOT_DRAWN", FailedPrecondition, NotDrawn, "the round is not drawn yet";
    "NOT_YOUR_SEAT", PermissionDenied, NotYourSeat { player: String, seat: u32 },
        "the player {player:?} has no bet at seat {seat} in this round";
    "STALE_TURN", FailedPrecondition, StaleTurn { turn: u32, current: u32 },
        "the action is for turn {turn}, but the round is at turn {current}";
    "ILLEGAL_ACTION", FailedPrecondition, IllegalAction { action: String, why: Illegal },
        "{action:?} is not allowed: {why}";
    "WRONG_PRICE", FailedPrecondition, WrongPrice { offered: String, price: String },
        "the action costs {price}, not {offered}";
}

impl Refusal {
    /// A request's `field` is not spelled or sized as it must be.
    pub fn malformed(field: &'static str, why: impl ToString) -> Self {
        Self::Malformed { field, why: why.to_string() }
    }
}

impl From<money::Error> for Refusal {
    fn from(why: money::Error) -> Self {
        Self::BadAmount { why }
    }
}

fn shortened(value: &impl ToString) -> String {
    let mut text = value.to_string();
    if text.len() > LONGEST_TEXT {
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        text.push_str("...");
    }
    text
}
