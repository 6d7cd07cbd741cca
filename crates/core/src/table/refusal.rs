//! Every reason for which a call is refused, with the values that clashed.

use super::time::Time;
use crate::{fair, games::Illegal, money};

/// What sort of mistake a refusal is, which tells a caller what to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The request could never be taken.
    Invalid,
    /// It names something that is not there.
    Unknown,
    /// It takes a name that is in use.
    Taken,
    /// This caller may not do that.
    Forbidden,
    /// It does not fit the state that things are in.
    Conflict,
    /// It lies beyond a limit.
    OverLimit,
    /// Nobody knows who is calling.
    Unidentified,
}

macro_rules! refusals {
    ($($reason:literal, $kind:ident, $variant:ident $({ $($field:ident: $type:ty),* })?, $message:literal;)*) => {
        /// Why a call changed nothing.
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        pub enum Refusal {
            $(#[error($message)] $variant $({ $($field: $type),* })?,)*
        }

        #[cfg(test)]
        pub(super) const REASONS: &[&str] = &[$($reason),*];

        impl Refusal {
            /// A request's `field` is not spelled or sized as it must be.
            pub fn malformed(field: &'static str, why: impl ToString) -> Self {
                Self::Malformed { field, why: why.to_string() }
            }

            /// Its stable name, its kind, and the values in its message by their names.
            pub fn parts(&self) -> (&'static str, RefusalKind, Vec<(&'static str, String)>) {
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        ($reason, RefusalKind::$kind, vec![$($((stringify!($field), $field.to_string())),*)?])
                    })*
                }
            }
        }
    };
}

refusals! {
    "MALFORMED", Invalid, Malformed { field: &'static str, why: String }, "{field}: {why}";
    "UNAUTHENTICATED", Unidentified, Unauthenticated,
        "the API key is missing, unknown or revoked: send one as `authorization: Bearer <key>`";
    "READ_ONLY_KEY", Forbidden, ReadOnlyKey, "an auditor's key changes nothing: use a backend's";
    "NOT_FOR_DEALERS", Forbidden, NotForDealers,
        "a dealer's key only closes betting and reports at a studio table, and sees it as a spectator does";
    "WHOLE_LOG_ONLY", Forbidden, WholeLogOnly,
        "reading other operators' play needs a key made with `cutcard keys create --whole-log`";
    "ID_CONFLICT", Taken, IdConflict { id: String },
        "the id {id:?} was used for another request: give each call an id of its own";
    "ID_BARRED", Conflict, IdBarred { id: String },
        "the id {id:?} was cancelled or resolved before its call arrived";
    "FOREIGN_CURSOR", Conflict, ForeignCursor { cursor: String },
        "the cursor {cursor:?} is from another log, or from before a restore: reconcile, then read from the beginning";

    "UNKNOWN_RULESET", Unknown, UnknownRuleset { ruleset: String },
        "there is no ruleset {ruleset:?}: ListRulesets names them";
    "UNKNOWN_PRESET", Unknown, UnknownPreset { preset: String },
        "there is no preset {preset:?}: ListRulesets names them";
    "UNKNOWN_TABLE", Unknown, UnknownTable { table: String },
        "there is no table {table:?} that is open to you: ListTables names those that are";
    "UNKNOWN_ROUND", Unknown, UnknownRound { round: u64, current: u64 },
        "there is no round {round}: the table is at round {current}";
    "UNKNOWN_SLIP", Unknown, UnknownSlip { slip: String }, "the call {slip:?} placed no slip in this round";
    "UNKNOWN_BET", Unknown, UnknownBet { bet: String }, "there is no bet {bet:?}: a bet's id is like <slip id>/1";
    "UNKNOWN_PLAYER", Unknown, UnknownPlayer { operator: String, player: String, round: u64 },
        "the player {player:?} of the operator {operator:?} placed no slip in round {round}";
    "BEYOND_LOG", OverLimit, BeyondLog { asked: u64, events: u64 },
        "{asked} events were asked for, but the log has only {events}";
    "LOBBY_TOO_LARGE", OverLimit, LobbyTooLarge { most: usize },
        "one stream follows at most {most} tables: choose among them by their labels";
    "ROUND_NOT_OVER", Conflict, RoundNotOver { round: u64 },
        "round {round} has not ended, so its seed is still secret: ask again when it has";
    "ROUND_ABANDONED", Conflict, RoundAbandoned { round: u64 },
        "a restore of the store ended round {round} without settling it, so no player has a proof of it";
    "TABLE_EXISTS", Taken, TableExists { table: String },
        "the table id {table:?} is taken, and ids are never reused";
    "BAD_SETTINGS", Invalid, BadSettings { why: String }, "{why}";
    "NOT_OWNER", Forbidden, NotOwner, "only the table's owner may do this";
    "ADMIN_ONLY", Forbidden, AdminOnly,
        "only an admin may correct a round, or void one that is drawn, has sold a bet or has closed in a studio";
    "WRONG_KIND_OF_TABLE", Conflict, WrongKindOfTable { why: &'static str }, "{why}";
    "TOO_MANY_CHANGES", OverLimit, TooManyChanges,
        "a round takes at most 100 updates and retractions, and at each seat 10000 takings, departures and repeats";
    "VERSION_DIFFERS", Conflict, VersionDiffers { expected: u64, current: u64 },
        "the update expects version {expected} of the table, but it is at version {current}: read it again";
    "PLAY_DISABLED", Conflict, PlayDisabled { why: &'static str }, "this game takes no bets now: {why}";
    "TOO_MANY_TIMED_TABLES", OverLimit, TooManyTimedTables { most: u64 },
        "an operator may have {most} timed tables that play on without bets: set wait_for_bet, or close one";
    "TABLE_PAUSED", Conflict, TablePaused, "the table is paused";
    "ROUND_OVER", Conflict, RoundOver { round: u64, current: u64 },
        "round {round} is over: the table is at round {current}";
    "TABLE_CLOSED", Conflict, TableClosed, "the table has closed";
    "BETTING_NOT_OPEN", Conflict, BettingNotOpen { opens_at: Time }, "the last result is on show until {opens_at}";
    "BETTING_CLOSED", Conflict, BettingClosed { closed_at: Time }, "betting closed at {closed_at}";

    "CUT_TOO_LATE", Conflict, CutTooLate, "a round takes no cut after its first bet";
    "CUT_REFUSED", Invalid, CutRefused { cut: String, why: &'static str }, "the cut {cut} is refused: {why}";
    "CUT_REQUIRED", Conflict, CutRequired { kind: &'static str }, "this bet needs a `{kind}` cut";
    "COMMITMENT_DIFFERS", Conflict, CommitmentDiffers { expected: fair::Digest, actual: fair::Digest },
        "the bet expects the commitment {expected}, but the round's is {actual}";
    "CUTS_DIFFER", Conflict, CutsDiffer { expected: String, actual: String },
        "the bet expects the cuts [{expected}], but they would be [{actual}]";
    "BAD_OPENINGS", Invalid, BadOpenings { why: fair::Error }, "{why}";

    "UNKNOWN_SPOT", Invalid, UnknownSpot { spot: String, why: Illegal }, "{spot:?} is not a spot: {why}";
    "UNKNOWN_CURRENCY", Invalid, UnknownCurrency { currency: String, taken: String },
        "the table does not take the currency {currency:?}; it takes [{taken}]";
    "CURRENCY_DIFFERS", Conflict, CurrencyDiffers { currency: money::Currency, held: money::Currency },
        "the player already plays this round in {held}, and cannot add {currency}";
    "BAD_AMOUNT", Invalid, BadAmount { why: money::Error }, "{why}";
    "BELOW_MINIMUM", OverLimit, BelowMinimum { spot: String, stake: String, min: String },
        "the stake of {stake} on {spot} is below the minimum of {min}";
    "ABOVE_MAXIMUM", OverLimit, AboveMaximum { on: String, total: String, max: String },
        "the player would have {total} on {on}, which is above the maximum of {max}";
    "LOSS_CAP", OverLimit, LossCap { cap: String },
        "the table could lose more than its cap of {cap} in this round";
    "TOO_MANY_BETS", OverLimit, TooManyBets { of: &'static str, most: usize }, "{of} takes at most {most} bets";
    "BETS_NOT_ALLOWED", Conflict, BetsNotAllowed { why: Illegal }, "{why}";
    "NO_SUCH_SEAT", Invalid, NoSuchSeat { seat: u32, last: u32 },
        "there is no seat {seat}: the last seat here is {last}";
    "SEAT_TAKEN", Conflict, SeatTaken { seat: u32 }, "seat {seat} is taken";
    "SEAT_NOT_KEPT", Conflict, SeatNotKept { player: String, seat: u32 },
        "the player {player:?} does not keep seat {seat}";
    "TOO_MANY_SEATS", OverLimit, TooManySeats { most: u32 }, "one player may have at most {most} of this table's seats";
    "PLAYER_AWAY", Conflict, PlayerAway, "the match's first player is away, so nobody can join it now";
    "OWNER_NOT_ACCEPTED", Forbidden, OwnerNotAccepted { owner: String },
        "the table is run by {owner}, which is not among the owners that you accept: see `cutcard keys accept`";
    "ALREADY_CANCELLED", Conflict, AlreadyCancelled { slip: String },
        "the slip {slip:?} was cancelled by an earlier call";
    "ALREADY_SOLD", Conflict, AlreadySold { bet: String },
        "the bet {bet:?} has been shown its draws, so it stands";

    "ALREADY_DRAWN", Conflict, AlreadyDrawn, "the round is already drawn";
    "NOT_DRAWN", Conflict, NotDrawn, "the round is not drawn yet";
    "NOT_YOUR_SEAT", Forbidden, NotYourSeat { player: String, seat: u32 },
        "the player {player:?} has no bet at seat {seat} in this round";
    "STALE_TURN", Conflict, StaleTurn { turn: u32, current: u32 },
        "the action is for turn {turn}, but the round is at turn {current}";
    "ILLEGAL_ACTION", Conflict, IllegalAction { action: String, why: Illegal },
        "{action:?} is not allowed: {why}";
    "WRONG_PRICE", Conflict, WrongPrice { offered: String, price: String },
        "the action costs {price}, not {offered}";

    "DEALER_ONLY", Forbidden, DealerOnly, "a backend's key cannot speak for a studio: make one with `--role dealer`";
    "ADJUSTMENTS_UNREAD", Conflict, AdjustmentsUnread,
        "a studio round can be corrected, so a guest's slip must say `reads_adjustments`: see ListAdjustments";
    "BETTING_OPEN", Conflict, BettingOpen, "betting is still open, so the round takes no result: close it first";
    "NOT_AWAITED", Conflict, NotAwaited { why: String }, "{why}";
    "IMPOSSIBLE_DRAW", Invalid, ImpossibleDraw { why: Illegal }, "{why}";
    "AWAITS_DEALER", Conflict, AwaitsDealer, "the round waits for its dealer, and takes no decision until then";
    "CANNOT_CORRECT", Conflict, CannotCorrect { why: String }, "{why}";
}

impl From<money::Error> for Refusal {
    fn from(why: money::Error) -> Self {
        Self::BadAmount { why }
    }
}
