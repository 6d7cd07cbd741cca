//! Provably fair draws and bet settlement for live-casino games.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | [`fair`], [`money`], [`ledger`], [`cards`], [`games`], [`log`], [`audit`], [`sources`], [`text`] and the messages of [`api`]. No I/O |
//! | `client` | [`client`], a connection to a running service, and [`files`], which reads what people hand to a command |
//! | `service`, the default | all that, the [`service`] itself and the `cutcard` command |
//!
//! Whatever has a path here is promised to later releases. The crates behind it promise nothing, so their items are
//! listed one by one.

#[cfg(feature = "client")]
pub mod client;
#[cfg(feature = "client")]
pub mod files;
pub mod sources;
#[doc(hidden)]
pub mod terminal;

pub use cutcard_core::table::lowest_preset_stake;

/// The messages of the gRPC API and of the journal, generated from `proto/cutcard/v1`.
///
/// A later release may add a field to any message. So end a message's literal with `..Default::default()`, and a
/// pattern with `..`.
pub mod api {
    pub use cutcard_api::{DESCRIPTORS, v1::*};
}

/// Bytes to text, in the same way for every file that either program reads.
pub mod text {
    pub use cutcard_core::text::{Decoded, NotText, check, decode, read, read_pem, read_verbatim, signature};
}

/// The fairness protocol, version 1: commit, cut, draw, reveal. `docs/fairness.md` gives its bytes.
pub mod fair {
    pub use cutcard_core::fair::{
        Assurance, BetTag, Cut, Digest, Error, Key, Keys, Opening, Origin, Purpose, Seed, Stream, TableId,
        Terms,
    };
}

/// Amounts, currencies and odds, in whole numbers.
pub mod money {
    pub use cutcard_core::money::{Amount, ByCurrency, Currency, Error, MAX_PLACES, Odds};
}

/// The money in a log: each movement as a typed, signed posting, and their exact sums.
pub mod ledger {
    pub use cutcard_core::ledger::{BadSum, Ledger, Movement, Posting, Sum, Totals};
}

/// Playing cards, the shoes that they are dealt from, and the ranks of hands.
pub mod cards {
    pub use cutcard_core::cards::{
        BadCards, BadShoe, BragClass, BragRank, Card, CardSet, HandClass, HandRank, PokerClass, PokerRank,
        Rank, Shoe, ShoeRule, Suit, UnknownCard,
    };
}

/// The rules of every game, written once for the service, the verifier and the simulator.
pub mod games {
    pub use cutcard_core::games::{
        BadRuleset, Bet, BetNo, Chance, Faces, Felt, Game, Illegal, Limited, Line, NoAction, Offer, Payout,
        Physical, Play, Price, Rules, Ruleset, Seat, Seating, Turn, Visitor, Weighted, baccarat, backgammon,
        big_draw, blackjack, bura, dominoes, dragon_tiger, draw, matches, poker, roulette, sic_bo,
        wonderland,
    };
}

/// What a test lab passed: the hashes of a program and of its rulesets.
pub mod approved {
    pub use cutcard_core::approved::{Approved, BadApproved};
}

/// What makes the journal tamper-evident: a Merkle tree over its events, and the house's signatures.
pub mod log {
    pub use cutcard_core::log::{
        BadNote, BadWitnesses, Checkpoint, Cosigned, VerifierKey, Vouched, Witnesses, is_consistent,
        is_included,
    };
}

/// Checks the house from outside, with nothing but what it has published.
///
/// - [`Scenario`](audit::Scenario) plays one round from given draws or from a seed.
/// - [`Proof`](audit::Proof) is one player's account of a finished round, which `verify` replays.
/// - [`Export`](audit::Export) is a run of the signed log, in which `audit` replays every round.
pub mod audit {
    pub use cutcard_core::audit::{
        AbandonedBet, AskedBy, BadExport, BadProof, BadScenario, CannotAudit, Check, CheckedExport,
        Corrected, Draws, Entry, Export, Failure, Finding, Kept, KeyChange, Moved, NotTheHouses, Offence,
        OpenRound, Proof, Receipt, Report, Restore, Retracted, RulesetUse, Scenario, Settled, SettledBet,
        Step, Studios, Totals, Verification, Void, VoidMoney,
    };
    #[doc(hidden)]
    pub use cutcard_core::table::NamedSettings;
}

/// The service: starting it, its keys, and the upkeep of its store; and a witness of its log.
#[cfg(feature = "service")]
pub mod service {
    pub use cutcard_node::{
        ApiKey, ApiKeys, Archiving, Asked, Config, DatabaseUrl, KeyError, Offline, Order, Orders, Restored,
        Role, Rotated, Server, StartError, StoreError, Submitted, SwitchedOff, Tls, Withheld, Witness,
        WitnessError, WitnessServer, WitnessedLog, archive, backup, backup_since, guard_keys, migrate,
        restore, restore_from, rotate_keys, submit_checkpoint,
    };
}
