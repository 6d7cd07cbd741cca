//! A table's settings, checked against its ruleset.

use std::{cell::LazyCell, collections::BTreeMap, ops::RangeInclusive, sync::OnceLock};

use super::{
    MAX_BETS_OF_PLAYER,
    refusal::Refusal,
    stored_once::{is_long, settings_hash},
};
use crate::{
    api::{self, CutKind, Source},
    fair::{Digest, TableId},
    games::{Maxima, Ruleset, Seating},
    money::{Amount, Currency},
};

const MAX_CURRENCIES: usize = 16;
const MAX_GUESTS: usize = 64;
const MAX_SPOT_LIMITS: usize = 256;
const MAX_LABELS: usize = 16;
const LONGEST_LABEL: usize = 64;
const LONGEST_NAME: usize = 128;
/// The defaults of a table with seats. Rounds are stored without them, so they are part of the rules.
const SEAT_ABSENCE_MILLIS: u32 = 2_000;
const SIT_OUT_MILLIS: u32 = 300_000;
pub(super) const LONGEST_WAIT_MILLIS: u32 = 24 * 3_600_000;
const WAITS: RangeInclusive<u32> = 100..=LONGEST_WAIT_MILLIS;

/// Settings that a round can run under.
#[derive(Debug)]
pub struct Settings {
    /// As the journal stores them: with defaults filled in, so that a replay never depends on a build's defaults.
    stored: api::TableSettings,
    limits: Vec<Limits>,
    /// Their hash, if they are stored once and not in every round.
    pub(super) hash: Option<Digest>,
    has_seats: bool,
}

/// Which cap on the house's loss a bet counts toward: the guest's cap at this place among the table's, or else
/// the table's own.
pub(super) type Pool = Option<u8>;

/// A table's limits in one currency.
#[derive(Debug)]
pub(super) struct Limits {
    pub(super) currency: Currency,
    pub(super) min: Amount,
    pub(super) side_min: Amount,
    pub(super) max: Amount,
    /// By canonical spelling, or for a kind by what its spots start with and a star.
    spot_max: BTreeMap<String, Amount>,
    loss_cap: Option<Amount>,
    /// The guests that have a cap of their own.
    guest_loss_caps: Vec<(String, Amount)>,
    /// The caps hold the loss on the worst result, in a game that lists its results.
    pub(super) is_exact: bool,
    most_won: OnceLock<Amount>,
}

/// Whether a table with these `settings` that is no match plays round after round, with or without bets.
pub fn runs_by_itself(settings: &api::TableSettings) -> bool {
    settings.betting_millis > 0 && !settings.wait_for_bet() && !settings.paused
}

/// Checks that `table` was open to `operator` in the round that is `opened`.
pub fn check_opened_admits(opened: &api::RoundOpened, table: &str, operator: &str) -> Result<(), Refusal> {
    check_admits(
        table,
        &opened.owner,
        opened.settings.as_ref().map_or(&[], |settings| &settings.guests),
        operator,
    )
}

/// To anyone but its `owner` and its `guests`, a table does not exist.
pub(super) fn check_admits(
    table: &str,
    owner: &str,
    guests: &[String],
    operator: &str,
) -> Result<(), Refusal> {
    if owner == operator || guests.iter().any(|guest| guest == operator) {
        return Ok(());
    }
    Err(Refusal::UnknownTable { table: table.into() })
}

fn check_words(settings: &api::TableSettings) -> Result<(), String> {
    let fits = |text: &str, longest| text.len() <= longest && !text.chars().any(char::is_control);
    if !fits(&settings.name, LONGEST_NAME) {
        return Err(format!("name must be at most {LONGEST_NAME} bytes, without control characters"));
    }
    let is_label = |(key, value): (&String, &String)| {
        !key.is_empty() && fits(key, LONGEST_LABEL) && fits(value, LONGEST_LABEL)
    };
    if settings.labels.len() > MAX_LABELS || !settings.labels.iter().all(is_label) {
        return Err(format!(
            "a table takes at most {MAX_LABELS} labels, each with a key, and with at most {LONGEST_LABEL} bytes and no \
             control characters in that or its value"
        ));
    }
    Ok(())
}

impl Settings {
    /// Checks `settings` for a table of `ruleset`, and fills in their defaults.
    pub fn new(mut settings: api::TableSettings, ruleset: &Ruleset) -> Result<Self, Refusal> {
        let limits = Self::complete(&mut settings, ruleset).map_err(|why| Refusal::BadSettings { why })?;
        let has_seats = matches!(ruleset.seating(), Seating::Seats(_));
        Ok(Self {
            hash: is_long(&settings).then(|| settings_hash(&settings)),
            stored: settings,
            limits,
            has_seats,
        })
    }

    fn complete(settings: &mut api::TableSettings, ruleset: &Ruleset) -> Result<Vec<Limits>, String> {
        let is_match = ruleset.seating() == Seating::Match;
        for (name, millis, default) in [
            ("betting_millis", &mut settings.betting_millis, if is_match { 600_000 } else { 0 }),
            ("decision_millis", &mut settings.decision_millis, 30_000),
            ("opening_millis", &mut settings.opening_millis, 60_000),
            ("absence_millis", &mut settings.absence_millis, if is_match { 120_000 } else { 0 }),
            ("closed_millis", &mut settings.closed_millis, 0),
            ("result_millis", &mut settings.result_millis, 0),
            ("sit_out_millis", &mut settings.sit_out_millis, 0),
        ] {
            match *millis {
                0 => *millis = default,
                set if WAITS.contains(&set) => {}
                set => {
                    return Err(format!("{name} is {set}, but must be {} to {}", WAITS.start(), WAITS.end()));
                }
            }
        }
        let is_studio = Source::try_from(settings.source)
            .map_err(|_| "source is not one that this build knows")?
            == Source::Studio;
        if is_studio && (is_match || ruleset.spots().is_empty()) {
            return Err(format!("a studio deals games against the house, and {} is none", ruleset.id()));
        }
        if !is_studio && settings.confirm_results() {
            return Err("only a studio table confirms its results".into());
        }
        match CutKind::try_from(settings.required_cut).map_err(|_| "required_cut is not a kind of cut")? {
            CutKind::Sha256 | CutKind::Drand if is_match => return Err("a match takes only seed cuts".into()),
            CutKind::Sha256 if ruleset.game().sells() => {
                return Err("a game that sells tickets takes no sha256 cut".into());
            }
            CutKind::Sha256 if is_studio => return Err("a studio table takes no sha256 cut".into()),
            _ => {}
        }
        if settings.wait_for_bet() && (is_match || settings.betting_millis == 0) {
            return Err("wait_for_bet needs betting_millis, and a table that is no match".into());
        }
        if is_match && settings.closed_millis.max(settings.result_millis) > 0 {
            return Err("a match has no closed_millis or result_millis".into());
        }
        if is_studio && settings.closed_millis > 0 {
            return Err(
                "a studio table has no closed_millis: it stays closed until its dealer reports".into()
            );
        }
        check_words(settings)?;
        if is_match && settings.paused {
            return Err("a match cannot be paused".into());
        }
        if settings.guests.len() > MAX_GUESTS
            || settings.guests.iter().any(|guest| guest.parse::<TableId>().is_err())
        {
            return Err(format!("guests must be at most {MAX_GUESTS} operators' names"));
        }
        if settings.limits.len() > MAX_CURRENCIES {
            return Err(format!("a table takes at most {MAX_CURRENCIES} currencies"));
        }
        if settings.limits.is_empty() && !ruleset.spots().is_empty() {
            return Err(
                "the table needs limits in at least one currency: give `limits`, or a `preset`".into()
            );
        }
        // A table keeps these for as long as it is in memory.
        settings.limits.shrink_to_fit();
        let mut all: Vec<Limits> = Vec::with_capacity(settings.limits.len());
        for stored in &mut settings.limits {
            let limits = Limits::complete(stored, ruleset, &settings.guests)
                .map_err(|why| format!("limits in {:?}: {why}", stored.currency))?;
            if all.iter().any(|other| other.currency.code() == stored.currency) {
                return Err(format!("limits in {} are given twice", stored.currency));
            }
            all.push(limits);
        }
        Ok(all)
    }

    /// The settings as the journal stores them.
    pub fn stored(&self) -> &api::TableSettings {
        &self.stored
    }

    /// How long betting stays open, or a match waits for its players. None if the owner closes betting.
    pub(super) fn betting_millis(&self) -> Option<u32> {
        Some(self.stored.betting_millis).filter(|&millis| millis > 0)
    }

    pub(super) fn decision_millis(&self) -> u32 {
        self.stored.decision_millis
    }

    pub(super) fn opening_millis(&self) -> u32 {
        self.stored.opening_millis
    }

    pub(super) fn absence_millis(&self) -> u32 {
        match self.stored.absence_millis {
            0 if self.has_seats => SEAT_ABSENCE_MILLIS,
            millis => millis,
        }
    }

    pub(super) fn sit_out_millis(&self) -> u32 {
        Some(self.stored.sit_out_millis).filter(|&millis| millis > 0).unwrap_or(SIT_OUT_MILLIS)
    }

    /// By currency, a ceiling on what one player can win in a round of `ruleset`, which these were checked for.
    pub(super) fn most_won(&self, ruleset: &Ruleset) -> BTreeMap<String, String> {
        let shown = |limits: &Limits| {
            let most = *limits.most_won.get_or_init(|| limits.ceiling(ruleset));
            (limits.currency.to_string(), limits.currency.format(most))
        };
        self.limits.iter().map(shown).collect()
    }

    pub(super) fn required_cut(&self) -> CutKind {
        self.stored.required_cut()
    }

    /// The other operators whose players may play here.
    pub fn guests(&self) -> &[String] {
        &self.stored.guests
    }

    /// Whether a dealer reports its physical draws.
    pub fn is_studio(&self) -> bool {
        self.stored.source() == Source::Studio
    }

    pub(super) fn confirms_results(&self) -> bool {
        self.stored.confirm_results()
    }

    pub(super) fn is_paused(&self) -> bool {
        self.stored.paused
    }

    /// The limits in the currency `code`.
    pub(super) fn limits(&self, code: &str) -> Result<&Limits, Refusal> {
        self.limits.iter().find(|limits| limits.currency.code() == code).ok_or_else(|| {
            let taken: Vec<&str> = self.limits.iter().map(|limits| limits.currency.code()).collect();
            Refusal::UnknownCurrency { currency: code.into(), taken: taken.join(", ") }
        })
    }
}

impl Limits {
    /// The cap that the bets of `operator` count toward. A guest with a cap of its own shares nothing with the
    /// others, so what it is refused tells it nothing about them, and it cannot use up their room.
    pub(super) fn loss_cap(&self, operator: &str) -> (Pool, Option<Amount>) {
        let own = (0..).zip(&self.guest_loss_caps).find(|(_, (guest, _))| guest == operator);
        own.map_or((None, self.loss_cap), |(place, &(_, cap))| (Some(place), Some(cap)))
    }

    /// The most that one player may have on `spot`: its own maximum, or else that of its narrowest kind.
    pub(super) fn spot_max(&self, spot: &str) -> Option<Amount> {
        if self.spot_max.is_empty() {
            return None;
        }
        let of_kind = |(at, _)| self.spot_max.get(&format!("{}:*", &spot[..at]));
        self.spot_max.get(spot).or_else(|| spot.rmatch_indices(':').find_map(of_kind)).copied()
    }

    fn ceiling(&self, ruleset: &Ruleset) -> Amount {
        let on_spot = |spot: &str| self.spot_max(spot);
        let most = ruleset.game().ceiling(&Maxima {
            currency: self.currency,
            max: self.max,
            on_spot: (!self.spot_max.is_empty()).then_some(&on_spot),
            most_bets: MAX_BETS_OF_PLAYER as u32,
        });
        // Under an exact cap, one player can win what the others lose as well.
        let holds_everyone = !self.is_exact && self.guest_loss_caps.is_empty();
        self.loss_cap.filter(|_| holds_everyone).map_or(most, |cap| cap.min(most))
    }

    fn complete(stored: &mut api::Limits, ruleset: &Ruleset, guests: &[String]) -> Result<Self, String> {
        let currency = Currency::new(&stored.currency, stored.places).map_err(|why| why.to_string())?;
        stored.places = Some(currency.places());
        if !ruleset.game().takes(currency) {
            return Err(format!("the ruleset {} does not give its amounts in this currency", ruleset.id()));
        }
        let amount =
            |name: &str, text: &str| currency.parse_stake(text).map_err(|why| format!("{name}: {why}"));
        let optional = |name: &str, text: &str| (!text.is_empty()).then(|| amount(name, text)).transpose();
        let (min, max) = (amount("min", &stored.min)?, amount("max", &stored.max)?);
        let side_min = optional("side_min", &stored.side_min)?.unwrap_or(min);
        if min.max(side_min) > max {
            return Err(format!("a minimum is above the maximum of {}", stored.max));
        }
        if stored.spot_max.len() > MAX_SPOT_LIMITS {
            return Err(format!("spot_max takes at most {MAX_SPOT_LIMITS} spots"));
        }
        let (mut spot_max, spots) = (BTreeMap::new(), LazyCell::new(|| ruleset.spots()));
        for (spot, max) in &stored.spot_max {
            let canonical = match spot.strip_suffix('*').filter(|start| start.ends_with(':')) {
                Some(start) if spots.iter().any(|spot| spot.starts_with(start)) => spot.clone(),
                Some(start) => return Err(format!("spot_max of {spot:?}: no spot starts with {start:?}")),
                None => ruleset.game().spot(spot).map_err(|why| format!("spot_max of {spot:?}: {why}"))?.text,
            };
            if spot_max.insert(canonical, amount("spot_max", max)?).is_some() {
                return Err(format!("spot_max names {spot} twice"));
            }
        }
        let guest_cap = |(guest, cap): (&String, &String)| match guests.contains(guest) {
            true => Ok((guest.clone(), amount("guest_loss_caps", cap)?)),
            false => Err(format!("guest_loss_caps names {guest:?}, which is not among the guests")),
        };
        let guest_loss_caps = stored.guest_loss_caps.iter().map(guest_cap).collect::<Result<_, _>>()?;
        let loss_cap = optional("loss_cap", &stored.loss_cap)?;
        let (is_exact, most_won) = (stored.exact_loss_cap() && ruleset.game().results() > 0, OnceLock::new());
        Ok(Self { currency, min, side_min, max, spot_max, loss_cap, guest_loss_caps, is_exact, most_won })
    }
}
