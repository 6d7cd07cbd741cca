//! Writes a proof from a round's events.
//!
//! Bets, decisions and money are copied from the log and never worked out, so a proof shows what the house
//! did, wrong or right. The verifier reads the events inside a proof with this same code.

use jiff::Timestamp;

use crate::{
    api::{self, BetResult, Event, event::Kind},
    audit::{
        format::{
            proof::{Corrected, Decision, OtherBet, OwnBet, ProofFile, Refund, Revealed, Stake, VERSION},
            text::Text,
        },
        rerun::proof::Rerun,
    },
    fair::{Digest, Origin, Purpose, Seed},
    games::{Ruleset, Seating, blackjack::run_of},
    table::{Secret, reported_draws},
};

/// Whose proof it is: an operator and one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder<'a> {
    /// The operator that the player bet through.
    pub operator: &'a str,
    /// That operator's name for the player.
    pub player: &'a str,
}

/// Why events do not add up to a proof.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Incoherent(String);

pub(crate) fn incoherent(why: impl ToString) -> Incoherent {
    Incoherent(why.to_string())
}

fn parsed<T: std::str::FromStr<Err: ToString>>(texts: &[String]) -> Result<Vec<Text<T>>, Incoherent> {
    texts.iter().map(|text| text.parse().map(Text).map_err(incoherent)).collect()
}

/// Reads one round's events for one holder, or for a spectator.
struct Reader<'a> {
    holder: Option<Holder<'a>>,
    ruleset: &'a Ruleset,
    has_seats: bool,
    limits: &'a [api::Limits],
    seed: &'a Seed,
    proof: ProofFile,
    /// Other seats' bets, each with the operator and id of its slip, which may yet be cancelled.
    others: Vec<((&'a str, &'a str), OtherBet)>,
    is_drawn: bool,
}

/// The unsigned proof of the ended round whose events are `events`, with those of its `corrections`.
pub(crate) fn proof_of_round(
    origin: &Origin,
    ruleset: &Ruleset,
    (events, corrections): (&[Event], &[Event]),
    holder: Option<Holder<'_>>,
) -> Result<ProofFile, Incoherent> {
    let mut proof = as_logged(origin, ruleset, (events, corrections), holder)?;
    // If the round does not replay, the proof goes out without its draws, and fails where the replay did.
    if let Ok(rerun) = Rerun::of(&proof, ruleset, proof.key.is_some()) {
        proof.draws = rerun.drawn(Purpose::Draw).to_vec();
        proof.outcome = rerun.outcome();
        for (own, bet) in proof.bets.iter_mut().zip(&rerun.bets) {
            (own.sale_draws, own.draws) = (bet.sale_draws.clone(), rerun.drawn_for(bet).to_vec());
        }
    }
    Ok(proof)
}

/// What `events` say, which is all but the draws and the outcome.
pub(crate) fn as_logged(
    origin: &Origin,
    ruleset: &Ruleset,
    (events, corrections): (&[Event], &[Event]),
    holder: Option<Holder<'_>>,
) -> Result<ProofFile, Incoherent> {
    let [first, between @ .., last] = events else { return Err(incoherent("the round has no events")) };
    let (Some(Kind::RoundOpened(opened)), Some(Kind::RoundEnded(ended))) = (&first.kind, &last.kind) else {
        return Err(incoherent("the events do not run from the round's commitment to its end"));
    };
    let seed = Seed::try_from(ended.server_seed.as_slice()).map_err(incoherent)?;
    let proof = ProofFile {
        version: VERSION,
        rules_version: Some(opened.rules_version.max(1)),
        origin: Text(origin.clone()),
        table: Text(first.table.parse().map_err(incoherent)?),
        round: first.round,
        ruleset: ruleset.text().into(),
        shoe: opened.shoe.clone(),
        commitment: Text(Digest::try_from(opened.commitment.as_slice()).map_err(incoherent)?),
        server_seed: Text(Revealed(seed.clone())),
        cuts: Vec::new(),
        openings: Vec::new(),
        opened_with_bet: false,
        key: None,
        draws: Vec::new(),
        reported: (opened.settings.as_ref())
            .filter(|settings| settings.source() == api::Source::Studio)
            .map(|_| Vec::new()),
        run: ended.outcome.as_deref().and_then(run_of),
        outcome: None,
        void: Some(ended.void_reason.clone()).filter(|reason| !reason.is_empty()),
        operator: holder.map(|holder| holder.operator.into()),
        player: holder.map(|holder| holder.player.into()),
        other_bets: Vec::new(),
        match_stake: None,
        actions: Vec::new(),
        bets: Vec::new(),
        corrections: corrected(corrections, holder),
        log: None,
    };
    let mut reader = Reader {
        holder,
        ruleset,
        has_seats: ruleset.seating() != Seating::Open,
        limits: opened.settings.as_ref().map_or(&[], |settings| &settings.limits),
        seed: &seed,
        proof,
        others: Vec::new(),
        is_drawn: false,
    };
    between.iter().try_for_each(|event| reader.read(event))?;

    let Reader { mut proof, others, is_drawn, .. } = reader;
    proof.other_bets = others.into_iter().map(|(_, bet)| bet).collect();
    proof.match_stake.take_if(|_| ruleset.seating() != Seating::Match || !proof.bets.is_empty());
    proof.key = is_drawn.then(|| Text(Digest(*proof.keys().key(Purpose::Draw).expose())));
    Ok(proof)
}

/// The corrections among `events` that took effect, with the adjustments of `holder`.
fn corrected(events: &[Event], holder: Option<Holder<'_>>) -> Vec<Corrected> {
    let (mut all, mut request) = (Vec::new(), None);
    for event in events.iter().filter(|event| concerns(holder, event)) {
        match &event.kind {
            Some(Kind::CorrectionAsked(asked)) => request = Some(asked),
            Some(Kind::CorrectionNoted(noted)) => {
                all.extend(request.take().filter(|_| noted.in_force).map(|asked| Corrected {
                    draws: asked.draws.clone(),
                    reason: asked.reason.clone(),
                    adjustments: Default::default(),
                }))
            }
            Some(Kind::BetAdjusted(adjusted)) => {
                all.last_mut()
                    .map(|last| last.adjustments.insert(adjusted.bet.clone(), adjusted.amount.clone()));
            }
            _ => {}
        }
    }
    all
}

/// Whether `event` belongs in the proof of `holder`: it is the holder's own, or about no player.
pub(crate) fn concerns(holder: Option<Holder<'_>>, event: &Event) -> bool {
    let is_holder = |operator: &str, player: &str| holder == Some(Holder { operator, player });
    match &event.kind {
        Some(Kind::RoundOpened(_) | Kind::CutsAdded(_) | Kind::Drawn(_) | Kind::RoundEnded(_)) => true,
        Some(Kind::SlipPlaced(slip)) => {
            event.call.as_ref().is_some_and(|call| is_holder(&call.operator, &slip.player))
        }
        Some(
            Kind::DrawsReported(_)
            | Kind::DrawsRetracted(_)
            | Kind::CorrectionAsked(_)
            | Kind::CorrectionNoted(_),
        ) => true,
        Some(Kind::BetAdjusted(adjusted)) => is_holder(&adjusted.operator, &adjusted.player),
        Some(Kind::Acted(acted)) => is_holder(&acted.operator, &acted.player),
        Some(Kind::BetSettled(settled)) => is_holder(&settled.operator, &settled.player),
        _ => false,
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, event: &'a Event) -> Result<(), Incoherent> {
        let is_own = concerns(self.holder, event);
        let at = || Timestamp::from_millisecond(event.at_millis).map(Text).map_err(incoherent);
        match (&event.kind, &event.call) {
            (Some(Kind::CutsAdded(added)), _) => self.proof.cuts.extend(parsed(&added.cuts)?),
            (Some(Kind::SlipPlaced(slip)), Some(call)) => {
                self.proof.cuts = parsed(&slip.cuts)?;
                for replaced in &slip.replaces {
                    self.others.retain(|(slip, _)| *slip != (&call.operator, replaced));
                }
                if is_own || self.has_seats {
                    self.place(call, slip, is_own.then(at).transpose()?)?;
                }
            }
            (Some(Kind::SlipCancelled(cancelled)), Some(call)) => {
                self.others.retain(|(slip, _)| *slip != (&call.operator, &cancelled.slip));
            }
            (Some(Kind::Drawn(drawn)), _) => {
                self.is_drawn = true;
                self.proof.openings = parsed(&drawn.openings)?;
                self.proof.opened_with_bet = drawn.with_slip && !drawn.openings.is_empty();
            }
            (Some(Kind::DrawsReported(report)), Some(call)) => {
                let next = self
                    .proof
                    .reported
                    .as_mut()
                    .filter(|draws| self.is_drawn && draws.len() == report.first as usize);
                let draws = next.ok_or_else(|| incoherent("a report is out of its place"))?;
                draws.extend(reported_draws(self.seed, call, report).map_err(incoherent)?);
            }
            (Some(Kind::DrawsRetracted(retracted)), _) => {
                self.proof.reported.iter_mut().for_each(|draws| draws.truncate(retracted.first as usize));
            }
            (Some(Kind::Acted(acted)), call) if is_own || self.has_seats => {
                let action = match call {
                    Some(call) => self.reveal(call, 1, &acted.action, &acted.secret)?,
                    None => acted.action.clone(),
                };
                self.proof.actions.push(Decision {
                    seat: self.seat(acted.seat),
                    action,
                    timed_out: acted.timed_out,
                });
            }
            (Some(Kind::BetSettled(settled)), _) if is_own => self.settle(settled, at()?),
            _ => {}
        }
        Ok(())
    }

    /// Enters a slip: the holder's own if it comes with its time, and otherwise another seat's.
    fn place(
        &mut self,
        call: &'a api::Call,
        slip: &api::SlipPlaced,
        accepted_at: Option<Text<Timestamp>>,
    ) -> Result<(), Incoherent> {
        for (place, bet) in (1..).zip(&slip.bets) {
            let spot = self.reveal(call, place, &bet.spot, &bet.secret)?;
            if accepted_at.is_some() {
                let own =
                    self.own_bet(format!("{}/{place}", call.id), bet.seat, spot, &slip.currency, &bet.stake);
                self.proof.bets.push(OwnBet { accepted_at: accepted_at.clone(), ..own });
            } else if !self.ruleset.backs(&spot) {
                let (amount, currency) = (bet.stake.clone(), slip.currency.clone());
                self.proof.match_stake = Some(Stake { amount, places: self.places(&currency), currency });
                self.others.push(((&call.operator, &call.id), OtherBet { seat: bet.seat, spot }));
            }
        }
        Ok(())
    }

    fn settle(&mut self, settled: &api::BetSettled, at: Text<Timestamp>) {
        let placed = self.proof.bets.iter().position(|bet| bet.id.as_ref() == Some(&settled.bet));
        let place = placed.unwrap_or_else(|| {
            let (id, spot) = (settled.bet.clone(), settled.spot.clone());
            let made = self.own_bet(id, settled.seat, spot, &settled.currency, &settled.stake);
            self.proof.bets.push(OwnBet { from_action: true, ..made });
            self.proof.bets.len() - 1
        });
        let bet = &mut self.proof.bets[place];
        let opening = std::mem::replace(&mut bet.staked, settled.staked.clone());
        bet.opening_stake = Some(opening).filter(|opening| *opening != settled.staked);
        bet.returned = settled.returned.clone();
        bet.line = Some(settled.line.clone()).filter(|line| !line.is_empty());
        (bet.refund, bet.cancelled_at) = match settled.result() {
            BetResult::Cancelled => (Some(Refund::Cancelled), Some(at)),
            BetResult::Void => (Some(Refund::Void), None),
            _ => (None, None),
        };
    }

    fn own_bet(&self, id: String, seat: u32, spot: String, currency: &str, stake: &str) -> OwnBet {
        OwnBet {
            id: Some(id),
            seat: self.seat(seat),
            spot,
            currency: Some(currency.into()),
            places: self.places(currency),
            staked: stake.into(),
            ..OwnBet::default()
        }
    }

    /// The table's decimal places for `currency`.
    fn places(&self, currency: &str) -> Option<u32> {
        self.limits.iter().find(|limits| limits.currency == currency)?.places
    }

    fn seat(&self, seat: u32) -> Option<u32> {
        self.has_seats.then_some(seat)
    }

    fn reveal(
        &self,
        call: &api::Call,
        place: usize,
        public: &str,
        secret: &[u8],
    ) -> Result<String, Incoherent> {
        Secret { seed: self.seed, call, place }.reveal(public, secret).map_err(incoherent)
    }
}
