//! Generated play through the monitor. Pays are written out here, so that they do not come from the rules.

use cutcard::{
    api::{
        Acted, BetResult, BetSettled, Call, RoundAbandoned, RoundEnded, SlipPlaced, StoreRestored,
        slip_placed,
    },
    fair::{Digest, Key, Stream},
    games::Ruleset,
    money::{Amount, Currency},
};
use jiff::tz::TimeZone;

use super::{USUAL, files, scope};
use crate::monitor::{
    results::Source,
    returns::{By, Row},
    *,
};
use crate::{band::Z_95, status::Judgement};
use cutcard::api::{Event, event::Kind};
use jiff::Timestamp;

/// A journal that is made up as it goes.
struct Journal {
    monitor: Monitor,
    hash: Digest,
    at: Timestamp,
    operator: &'static str,
}

impl Journal {
    fn of(ruleset: &str) -> Self {
        Self::over(ruleset, Calendar::new(TimeZone::UTC, None, None).unwrap())
    }

    fn over(ruleset: &str, calendar: Calendar) -> Self {
        let (ruleset, mut monitor) =
            (Ruleset::named(ruleset).unwrap(), Monitor::new(Scope { calendar, ..scope() }));
        monitor.ruleset(ruleset.text().into());
        Self { monitor, hash: ruleset.hash(), at: "2026-11-01T12:00Z".parse().unwrap(), operator: "north" }
    }

    fn event(&self, kind: Kind) -> Event {
        Event {
            at_millis: self.at.as_millisecond(),
            table: "one".into(),
            call: Some(Call { operator: self.operator.into(), ..Call::default() }),
            kind: Some(kind),
            ..Event::default()
        }
    }

    fn record(&mut self, kind: Kind) {
        self.monitor.event(&self.event(kind)).unwrap();
    }

    fn call_off(&mut self) {
        self.record(Kind::RoundEnded(RoundEnded { void_reason: "a fault".into(), ..RoundEnded::default() }));
    }

    /// Settles a bet. The amounts, in tetri, are its opening stake, its total stake and its return.
    fn settle(&mut self, spot: &str, amounts: [u32; 3], result: BetResult) {
        let [stake, staked, returned] = amounts.map(|tetri| Currency::gel().format(Amount(tetri.into())));
        self.record(Kind::BetSettled(BetSettled {
            operator: self.operator.into(),
            spot: spot.into(),
            currency: "GEL".into(),
            stake,
            staked,
            returned,
            result: result.into(),
            ruleset_hash: self.hash.0.to_vec(),
            ..BetSettled::default()
        }));
    }

    /// A round of bets, each a spot, a stake and a return.
    fn round(&mut self, bets: &[(&str, u32, u32)]) {
        for &(spot, stake, returned) in bets {
            self.settle(
                spot,
                [stake, stake, returned],
                if returned > stake { BetResult::Won } else { BetResult::Lost },
            );
        }
        self.record(Kind::RoundEnded(RoundEnded::default()));
    }

    fn results(self) -> Results {
        self.monitor.finish(Source::default()).unwrap()
    }
}

fn slip(currency: &str, stakes: &[&str]) -> Kind {
    let bet = |&stake: &&str| slip_placed::Bet { stake: stake.into(), ..Default::default() };
    let bets = stakes.iter().map(bet).collect();
    Kind::SlipPlaced(SlipPlaced { currency: currency.into(), bets, ..SlipPlaced::default() })
}

fn wheel(seed: u8) -> Stream {
    Key::from([seed; 32]).stream()
}

fn row<'a>(period: &'a Period, by: By, name: &str) -> &'a Row {
    period.rows.iter().find(|row| row.by == by && row.name == name).unwrap()
}

fn assert_near(figure: Option<f64>, expected: f64) {
    assert!((figure.unwrap() - expected).abs() < 1e-9, "{figure:?} is not {expected}");
}

#[test]
fn a_pocket_that_is_a_tenth_too_likely_is_caught_in_200_000_straight_ups() {
    let (mut journal, mut wheel) = (Journal::of("roulette-european"), wheel(1));
    for _ in 0..200_000 {
        journal.round(&[("straight:17", 100, if wheel.below(370) < 11 { 3600 } else { 0 })]);
    }
    let results = journal.results();
    assert_eq!(results.verdict, Judgement::Fail);
    assert_eq!(row(&results.period, By::Spot, "straight:17").alarm, Some("high"));
}

#[test]
#[ignore = "nine million rounds take minutes unless optimised"]
fn straight_ups_that_are_paid_one_unit_off_are_caught_in_three_million() {
    let spots: Vec<String> = (0..37).map(|pocket| format!("straight:{pocket}")).collect();
    for (returned, alarm) in [(3500, Some("low")), (3600, None), (3700, Some("high"))] {
        let (mut journal, mut wheel) = (Journal::of("roulette-european"), wheel(2));
        for _ in 0..3_000_000 {
            let (chosen, pocket) = (wheel.below(37), wheel.below(37));
            journal.round(&[(&spots[chosen as usize], 100, if chosen == pocket { returned } else { 0 })]);
        }
        assert_eq!(row(&journal.results().period, By::Spot, "straight:*").alarm, alarm);
    }
}

/// The bets are those that would break a bell curve: a crowd on one number, and now and then a huge stake.
#[test]
fn honest_play_raises_an_alarm_no_more_often_than_stated() {
    let mut wheel = wheel(3);
    let alarm = |_: &u32| {
        let mut journal = Journal::of("roulette-european");
        for _ in 0..60 {
            let (pocket, stake) = (wheel.below(37), if wheel.below(20) == 0 { 50_000 } else { 100 });
            let straight = ("straight:17", stake, if pocket == 17 { 36 * stake } else { 0 });
            journal.round(&[
                straight,
                straight,
                ("low", 500, if (1..=18).contains(&pocket) { 1000 } else { 0 }),
            ]);
        }
        journal.monitor.scope.thresholds = Thresholds { false_alarms: 0.05, ..USUAL };
        journal.results().verdict == Judgement::Fail
    };
    let alarms = (0..300).filter(alarm).count();
    assert!(alarms <= 15, "{alarms} false alarms in 300 runs");
}

#[test]
fn the_band_follows_the_stakes_and_what_shares_a_spin() {
    let margin = |rounds: &[&[(&str, u32, u32)]]| {
        let mut journal = Journal::of("roulette-european");
        rounds.iter().for_each(|bets| journal.round(bets));
        row(&journal.results().period, By::Currency, "GEL").margin_95
    };
    let (one, straight) = (("straight:17", 100, 0), Z_95 * 216.0 / 37.0);
    assert_near(margin(&[&[one], &[one]]), straight / 2_f64.sqrt());
    assert_near(margin(&[&[one, one]]), straight);
    assert_near(margin(&[&[("straight:17", 300, 0)], &[("straight:17", 400, 0)]]), straight * 5.0 / 7.0);
    // Red with black gets all back, except on the one pocket in 37 that takes both.
    assert_near(margin(&[&[("red", 100, 200), ("black", 100, 0)]]), Z_95 * 6.0 / 37.0);
}

#[test]
fn theory_allows_for_rounding_at_the_stake_that_was_placed() {
    let mut journal = Journal::of("dragon-tiger");
    journal.round(&[("dragon", 25, 12)]);
    let results = journal.results();
    assert_near(
        row(&results.period, By::Spot, "dragon").theoretical_rtp,
        (192.0 * 50.0 + 31.0 * 12.0) / 415.0 / 25.0,
    );
    assert_eq!(results.verdict, Judgement::Insufficient);
}

#[test]
fn poor_play_is_no_fault_and_no_pass_but_a_side_bet_that_never_pays_is() {
    let mut journal = Journal::of("blackjack");
    (0..3000).for_each(|_| journal.round(&[("main", 100, 0), ("perfect-pairs", 100, 0)]));
    let period = journal.results().period;
    let main = row(&period, By::Spot, "main");
    assert_eq!((main.verdict, main.far_below_theory), (Judgement::Insufficient, true));
    assert_eq!(row(&period, By::Spot, "perfect-pairs").alarm, Some("low"));
    assert_eq!(row(&period, By::Table, "one").alarm, Some("low"));

    let mut journal = Journal::of("blackjack");
    (0..100).for_each(|_| journal.round(&[("main", 100, 200)]));
    assert_eq!(row(&journal.results().period, By::Spot, "main").alarm, Some("high"));
}

#[test]
fn a_boost_counts_with_its_ticket() {
    let mut journal = Journal::of("big-draw");
    journal.settle("ticket", [100, 900, 1200], BetResult::Won);
    journal.round(&[("boost:16:2", 100, 0)]);
    let period = journal.results().period;
    assert_eq!(period.rows.iter().filter(|row| row.by == By::Spot).count(), 1);
    let ticket = row(&period, By::Spot, "ticket");
    assert_eq!((ticket.turnover.as_str(), ticket.wins.as_str()), ("10.00", "12.00"));
    assert_near(ticket.theoretical_rtp, 0.9 * 0.952_784_141_4 + 0.1 * 0.951_092_496_9);
}

#[test]
fn a_match_is_held_to_its_rake_exactly_whoever_wins() {
    for (won, verdict) in [(5762, Judgement::Pass), (5761, Judgement::Fail), (5763, Judgement::Fail)] {
        let mut journal = Journal::of("backgammon-long");
        journal.settle("match", [3001, 3001, 0], BetResult::Lost);
        journal.operator = "south";
        journal.round(&[("match", 3001, won)]);
        let results = journal.results();
        assert_eq!(results.verdict, verdict);
        assert_eq!(row(&results.period, By::Operator, "north").verdict, Judgement::Pass);
    }
}

#[test]
fn voids_are_counted_and_are_no_turnover() {
    let mut journal = Journal::of("roulette-european");
    journal.settle("red", [700, 700, 700], BetResult::Cancelled);
    journal.settle("red", [500, 500, 500], BetResult::Void);
    journal.call_off();
    journal.call_off();
    journal.round(&[("red", 100, 200)]);
    let period = journal.results().period;
    let red = row(&period, By::Spot, "red");
    assert_eq!((period.interruptions.void_rounds, period.interruptions.void_rounds_with_bets), (2, 1));
    assert_eq!((red.rounds, red.bets, red.voids, red.cancelled), (1, 1, 1, 1));
    assert_eq!([&red.turnover, &red.wins, &red.refunded], ["1.00", "2.00", "5.00"]);
}

#[test]
fn stakes_that_a_restore_left_open_are_reported_and_are_neither_voids_nor_turnover() {
    let mut journal = Journal::of("blackjack");
    // Staked before the export's range: a hand, and a side bet that has lost. Then the hand is doubled.
    journal.monitor.earlier_event(&journal.event(slip("GEL", &["1000.00", "2.00"]))).unwrap();
    journal.settle("perfect-pairs", [200, 200, 0], BetResult::Lost);
    let [operator, currency, price] = ["north", "GEL", "1000.00"].map(String::from);
    journal.record(Kind::Acted(Acted { operator, currency, price, ..Acted::default() }));
    journal.operator = "south";
    journal.record(slip("GEL", &["0.50"]));
    journal.record(slip("JPY", &["300"]));
    journal.operator = "west";
    journal.record(slip("GEL", &["7.00"]));
    journal.settle("perfect-pairs", [700, 700, 700], BetResult::Cancelled);
    journal.record(Kind::StoreRestored(StoreRestored::default()));
    journal.record(Kind::RoundAbandoned(RoundAbandoned {}));
    journal.call_off();

    let results = journal.results();
    let Period { interruptions, .. } = &results.period;
    assert_eq!((interruptions.abandoned_rounds, interruptions.void_rounds), (1, 0));
    assert_eq!(row(&results.period, By::Currency, "GEL").turnover, "2.00");
    let read = files(&results, None);
    for page in [text::for_terminal(&results), read("monitor.html")] {
        assert!(
            page.contains("abandoned 1 round. Stakes of 2,000.50 GEL and 300 JPY were neither"),
            "{page}"
        );
        assert!(page.contains("The store was restored at 2026-11-01T12:00:00+00:00"));
    }
    let expected = "at,table,round,operator,currency,staked\n\
        2026-11-01T12:00:00+00:00,one,0,north,GEL,2000.00\n\
        2026-11-01T12:00:00+00:00,one,0,south,GEL,0.50\n\
        2026-11-01T12:00:00+00:00,one,0,south,JPY,300\n";
    assert_eq!(read("monitor-abandoned.csv"), expected);
}

#[test]
fn a_log_that_covers_less_than_the_period_is_warned_of() {
    // November in Tbilisi runs from 20:00 UTC on 31 October to 20:00 UTC on 30 November.
    for (first, last, starts_late, expected) in [
        ("2026-10-31T20:00:05Z", "2026-11-30T19:59:55Z", true, None),
        ("2026-11-01T00:00:05Z", "2026-11-30T23:59:55Z", true, Some("Export from 2026-11-01T00:00:00+04:00")),
        ("2026-11-15T00:00:00Z", "2026-11-30T23:59:55Z", false, None),
        ("2026-10-01T00:00:00Z", "2026-11-29T00:00:00Z", true, Some("reaches 2026-12-01T00:00:00+04:00")),
    ] {
        let zone = parse_zone("Asia/Tbilisi").unwrap();
        let calendar = Calendar::new(zone, Some("2026-11-01"), Some("2026-12-01")).unwrap();
        let mut journal = Journal::over("roulette-european", calendar);
        for at in [first, last] {
            journal.at = at.parse().unwrap();
            journal.round(&[("red", 100, 0)]);
        }
        let warnings = journal.monitor.finish(Source { starts_late, ..Source::default() }).unwrap().warnings;
        assert_eq!(warnings.len(), usize::from(expected.is_some()), "{warnings:?}");
        assert!(expected.is_none_or(|advice| warnings[0].contains(advice)), "{warnings:?}");
    }
}

#[test]
fn a_month_runs_up_to_the_first_day_of_the_next() {
    for (month, days) in
        [("2026-12", ["2026-12-01", "2027-01-01"]), ("2028-02", ["2028-02-01", "2028-03-01"])]
    {
        assert_eq!(parse_month(month).unwrap().map(|day| day.to_string()), days);
    }
    for text in ["", "2026", "2026-13", "11/2026", "2026-11-05", "2026-11-05T06:00", "9999-12"] {
        assert!(parse_month(text).is_err(), "{text}");
    }
}

#[test]
fn the_period_and_the_rolling_days_follow_the_time_zone() {
    // Berlin leaves summer time on 25 October 2026.
    let zone = parse_zone("Europe/Berlin").unwrap();
    for (from, in_period) in [("2026-09-01", "0.14"), ("2026-10-31T23:00", "0.08")] {
        let calendar = Calendar::new(zone.clone(), Some(from), Some("2026-11-01")).unwrap();
        let mut journal = Journal::over("roulette-european", calendar);
        for (at, stake) in [
            ("2026-08-31T21:59:59Z", 1),
            ("2026-10-01T21:59:59Z", 2),
            ("2026-10-01T22:00:00Z", 4),
            ("2026-10-31T22:59:59Z", 8),
            ("2026-10-31T23:00:00Z", 16),
        ] {
            journal.at = at.parse().unwrap();
            journal.round(&[("red", stake, 0)]);
        }
        let Results { period, rolling_30_days: rolling, .. } = journal.results();
        assert_eq!(row(&period, By::Currency, "GEL").turnover, in_period);
        assert_eq!(row(&rolling, By::Currency, "GEL").turnover, "0.12");
        assert_eq!([rolling.from, rolling.to], ["2026-10-02T00:00:00+02:00", "2026-11-01T00:00:00+01:00"]);
    }
    assert!(Calendar::new(zone.clone(), Some("01/02/2026"), None).is_err());
    assert!(Calendar::new(zone, Some("2026-11-01"), Some("2026-11-01")).is_err());
}

#[test]
fn a_name_stays_text_in_the_report() {
    let mut journal = Journal::of("roulette-european");
    journal.operator = "=1+1<script>";
    (0..30).for_each(|_| journal.round(&[("red", 100, 200)]));
    let read = files(&journal.results(), None);
    assert!(read("monitor.html").contains("=1+1&lt;script&gt;") && !read("monitor.html").contains("<script"));
    assert!(read("monitor.csv").contains(",'=1+1<script>,"));
}

#[test]
fn the_spreadsheet_keeps_its_columns() {
    let columns = "span,from,to,by,ruleset,name,currency,rounds,bets,turnover,wins,actual_rtp,theoretical_rtp,\
        margin_95,lower_limit,upper_limit,choices_matter,verdict,alarm,voids,refunded,cancelled,subtotal";
    assert!(files(&Journal::of("sic-bo").results(), None)("monitor.csv").starts_with(columns));
}

#[test]
fn a_pass_needs_most_of_the_turnover_to_be_judged() {
    for (wild_stake, verdict) in [(100, Judgement::Pass), (1_000_000, Judgement::Insufficient)] {
        let mut journal = Journal::of("roulette-european");
        (0..3000).for_each(|round| journal.round(&[("red", 100, if round % 37 < 18 { 200 } else { 0 })]));
        let other = Ruleset::named("roulette-american").unwrap();
        journal.monitor.ruleset(other.text().into());
        journal.hash = other.hash();
        journal.round(&[("red", wild_stake, 0)]);
        let results = journal.results();
        assert_near(Some(results.judged_share), 300_000.0 / f64::from(300_000 + wild_stake));
        assert_eq!(results.verdict, verdict);
    }
}

#[test]
fn the_rows_that_are_not_subtotals_add_up_to_the_turnover() {
    let mut journal = Journal::of("roulette-european");
    journal.round(&[("straight:17", 100, 0), ("straight:3", 250, 0), ("straight:3", 30, 0), ("red", 7, 0)]);
    let rows = journal.results().period.rows;
    let spots = rows.iter().filter(|row| row.by == By::Spot).map(|row| (row.turnover.as_str(), row.subtotal));
    assert_eq!(Vec::from_iter(spots), [("0.07", false), ("3.80", true), ("1.00", false), ("2.80", false)]);
}

#[test]
fn uneven_stakes_on_one_spot_vary_as_their_sum() {
    let mut journal = Journal::of("roulette-european");
    journal.round(&Vec::from_iter((1..=100).map(|stake| ("straight:17", stake, 0))));
    assert_near(row(&journal.results().period, By::Currency, "GEL").margin_95, Z_95 * 216.0 / 37.0);
}

#[test]
fn play_outside_the_approved_list_fails() {
    for (ruleset, program, expected) in [
        ("sic-bo", 7, None),
        ("baccarat", 7, Some("the ruleset sic-bo (")),
        ("sic-bo", 8, Some("the program 0808")),
    ] {
        let (mut journal, mut approved) =
            (Journal::of("sic-bo"), cutcard::approved::Approved::new(Some(Digest([7; 32]))));
        approved.add(&Ruleset::named(ruleset).unwrap());
        journal.monitor.scope.approved = Some(approved);
        journal.record(Kind::ServiceStarted(cutcard::api::ServiceStarted {
            build: vec![program; 32],
            ..Default::default()
        }));
        journal.round(&[("big", 100, 0)]);
        let Results { verdict, alarms, .. } = journal.results();
        assert_eq!(verdict == Judgement::Fail, expected.is_some());
        assert!(expected.is_none_or(|start| alarms[0].starts_with(start)), "{alarms:?}");
    }
}
