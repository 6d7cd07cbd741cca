//! A round of the log, read as the bets and decisions that its game was given.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use cutcard::{
    api::{Event, Source, event::Kind},
    cards::Shoe,
    fair::{BetTag, Digest, Keys, Seed},
    games::{Bet, Seat},
    money::Currency,
};
use cutcard_core::{
    fair::check_openings,
    table::{Secret, reported_draws},
};

/// A round whose seed is public.
pub(crate) struct Recorded {
    pub(super) keys: Keys,
    /// The running shoe that it started with, if its game has one. None too for a studio's that was just changed.
    pub(crate) shoe: Option<Shoe>,
    /// Every bet of its slips, in the order placed.
    pub(crate) bets: Vec<Placed>,
    pub(super) decisions: Vec<Decision>,
    /// In a studio, the physical draws that were not taken back.
    pub(crate) reported: Option<Vec<Reported>>,
}

/// A physical draw.
pub(crate) struct Reported {
    pub(crate) value: String,
    /// Its dealer and its device, as far as they are named: `dealer:OWNER/NAME`, `device:OWNER/NAME`.
    pub(crate) sources: Vec<String>,
}

/// A bet of a slip.
pub(crate) struct Placed {
    pub(crate) operator: String,
    pub(crate) player: String,
    pub(crate) bet: Bet<String>,
    pub(crate) is_cancelled: bool,
    pub(super) tag: BetTag,
    /// The place of its slip's first bet.
    pub(super) slip: usize,
}

pub(super) struct Decision {
    pub(super) seat: Seat,
    /// None if the time ran out.
    pub(super) action: Option<String>,
}

/// The currency `code` as a table keeps it. The log writes each `amount` with all of that table's places.
pub(crate) fn currency_of(code: &str, amount: &str) -> anyhow::Result<Currency> {
    let places = amount.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    Ok(Currency::new(code, Some(places))?)
}

impl Recorded {
    /// Reads a round's `events`, from its commitment on. Without `has_seats`, each player is given a seat. It fails
    /// where the draws cannot be known, as when a void left a cut unopened or a wheel unspun.
    pub(crate) fn read(events: &[Event], seed: &[u8], has_seats: bool) -> anyhow::Result<Self> {
        let Some(Kind::RoundOpened(opened)) = events.first().and_then(|event| event.kind.as_ref()) else {
            anyhow::bail!("its commitment is missing")
        };
        let (seed, commitment) = (Seed::try_from(seed)?, Digest::try_from(opened.commitment.as_slice())?);
        let (mut cuts, mut openings) = (Vec::new(), &Vec::new());
        let (mut bets, mut decisions, mut slips) = (Vec::new(), Vec::new(), HashMap::new());
        let mut seats: HashMap<(&str, &str), u32> = HashMap::new();
        let is_studio = opened.settings.as_ref().is_some_and(|settings| settings.source() == Source::Studio);
        let (mut shoe, mut reported) =
            (if is_studio { &*opened.studio_shoe } else { &opened.shoe }, Vec::new());
        for event in events {
            let reveal = |place: usize, public: &str, secret: &[u8]| match &event.call {
                Some(call) => Secret { seed: &seed, call, place }.reveal(public, secret),
                None => Ok(public.into()),
            };
            match (&event.kind, &event.call) {
                (Some(Kind::CutsAdded(added)), _) => cuts.extend(&added.cuts),
                (Some(Kind::Drawn(drawn)), _) => openings = &drawn.openings,
                (Some(Kind::ShoeChanged(_)), _) => shoe = "",
                (Some(Kind::DrawsRetracted(taken)), _) => reported.truncate(taken.first as usize),
                (Some(Kind::DrawsReported(report)), Some(call)) => {
                    let named = [("dealer", &report.dealer), ("device", &report.device)].into_iter();
                    let named = named.filter(|(_, name)| !name.is_empty());
                    let sources =
                        Vec::from_iter(named.map(|(kind, name)| format!("{kind}:{}/{name}", opened.owner)));
                    let values = reported_draws(&seed, call, report)?.into_iter();
                    reported.extend(values.map(|value| Reported { value, sources: sources.clone() }));
                }
                (Some(Kind::SlipPlaced(slip)), Some(call)) => {
                    cuts = slip.cuts.iter().collect();
                    let (next, first) = (seats.len() as u32, bets.len());
                    let own_seat = *seats.entry((&call.operator, &slip.player)).or_insert(next);
                    for (place, bet) in (1..).zip(&slip.bets) {
                        let currency = currency_of(&slip.currency, &bet.stake)?;
                        bets.push(Placed {
                            operator: call.operator.clone(),
                            player: slip.player.clone(),
                            bet: Bet {
                                seat: Seat(if has_seats { bet.seat } else { own_seat }),
                                spot: reveal(place, &bet.spot, &bet.secret)?,
                                stake: currency.parse_stake(&bet.stake)?,
                                currency,
                            },
                            is_cancelled: false,
                            slip: first,
                            tag: BetTag::new(&call.operator, &format!("{}/{place}", call.id)),
                        });
                    }
                    slips.insert((&call.operator, &call.id), first..bets.len());
                    for replaced in slip.replaces.iter().filter_map(|id| slips.remove(&(&call.operator, id)))
                    {
                        bets[replaced].iter_mut().for_each(|bet| bet.is_cancelled = true);
                    }
                }
                (Some(Kind::SlipCancelled(cancelled)), Some(call)) => {
                    let slip = slips.remove(&(&call.operator, &cancelled.slip)).unwrap_or_default();
                    bets[slip].iter_mut().for_each(|bet| bet.is_cancelled = true);
                }
                (Some(Kind::Acted(acted)), _) => {
                    let own_seat =
                        seats.get(&(&*acted.operator, &*acted.player)).context("a stranger acts")?;
                    let action = (!acted.timed_out).then(|| reveal(1, &acted.action, &acted.secret));
                    let seat = Seat(if has_seats { acted.seat } else { *own_seat });
                    decisions.push(Decision { seat, action: action.transpose()? });
                }
                _ => {}
            }
        }
        let cuts = cuts.into_iter().map(|cut| cut.parse()).collect::<Result<Vec<_>, _>>()?;
        let openings = openings.iter().map(|opening| opening.parse()).collect::<Result<Vec<_>, _>>()?;
        // A beacon takes a millisecond to check, which is the audit's work.
        ensure!(!openings.is_empty() || check_openings(&cuts, &[]).is_ok(), "a cut was never opened");
        ensure!(!is_studio || !reported.is_empty(), "no draw was reported");
        let shoe = Some(shoe).filter(|shoe| !matches!(*shoe, "-" | "")).map(str::parse).transpose()?;
        let reported = is_studio.then_some(reported);
        Ok(Self { keys: Keys { seed, commitment, cuts, openings }, shoe, bets, decisions, reported })
    }

    /// The bets that were not cancelled.
    pub(crate) fn standing(&self) -> impl Iterator<Item = &Placed> {
        self.bets.iter().filter(|bet| !bet.is_cancelled)
    }
}
