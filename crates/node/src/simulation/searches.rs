//! Searches and totals over the logs that runs leave, against a plain reading of those logs. The index is whole, lags, has holes,
//! or is not there.

use std::{collections::BTreeMap, ops::Range};

use super::{
    backend::{OPERATORS, OWNER},
    dice::Dice,
    world::World,
};
use crate::{
    api::{self, Event, Grouping, event::Kind},
    read::{
        History, index, period,
        search::{self, Place, Query},
    },
};

/// Every bet of `operator` with its time, newest first, each from a replay of its round.
fn bets(history: &History, events: &[Event], operator: &str) -> Vec<(i64, api::Bet)> {
    let mut all = Vec::new();
    for (event, call) in events.iter().filter_map(|event| Some((event, event.call.as_ref()?))) {
        let made = (1..).map_while(|place| history.bet(operator, &format!("{}/{place}", call.id)).unwrap());
        all.extend(made.take_while(|_| call.operator == operator).map(|bet| (event.at_millis, bet)));
    }
    all.reverse();
    all
}

fn searched(history: &History, query: &Query, size: usize) -> Vec<api::Bet> {
    let (mut all, mut next) = (Vec::new(), Some(Place { before: history.journal.size().unwrap(), given: 0 }));
    while let Some(start) = next {
        let page;
        (page, next) = search::page(history, query, start, size).unwrap();
        assert!(page.len() <= size);
        all.extend(page);
    }
    all
}

/// By operator and table: how many bets were settled in `period`, what they staked and returned, and the adjustments.
fn settled(events: &[Event], period: &Range<i64>) -> BTreeMap<(String, String), [i64; 4]> {
    let mut sums = BTreeMap::<_, [i64; 4]>::new();
    for event in events.iter().filter(|event| period.contains(&event.at_millis)) {
        let (key, more) = match &event.kind {
            Some(Kind::BetSettled(bet)) => {
                ((&bet.operator, &event.table), [1, signed(&bet.staked), signed(&bet.returned), 0])
            }
            Some(Kind::BetAdjusted(bet)) => ((&bet.operator, &bet.table), [0, 0, 0, signed(&bet.amount)]),
            _ => continue,
        };
        let sum = sums.entry((key.0.clone(), key.1.clone())).or_default();
        sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }
    sums
}

fn signed(amount: &str) -> i64 {
    amount.replace('.', "").parse().unwrap()
}

fn compare(history: &History, events: &[Event], dice: &mut Dice) -> usize {
    let mut ends = [(); 2].map(|()| dice.among(events).at_millis);
    ends.sort_unstable();
    let (period, operator) =
        (if dice.one_in(3) { i64::MIN..i64::MAX } else { ends[0]..ends[1] }, *dice.among(&OPERATORS));

    let (_, groups) = period::totals(
        history,
        OWNER,
        (period.clone(), events.len() as u64),
        &[Grouping::Guest, Grouping::Table],
    )
    .unwrap();
    let found = groups.into_iter().map(|group| {
        let totals = group.totals.unwrap();
        (
            (group.guest, group.table),
            [
                totals.settlements as i64,
                signed(&totals.staked),
                signed(&totals.returned),
                signed(&totals.adjusted),
            ],
        )
    });
    assert_eq!(BTreeMap::from_iter(found), settled(events, &period));

    let mut expected = bets(history, events, operator);
    let like = if expected.is_empty() { api::Bet::default() } else { dice.among(&expected).1.clone() };
    let [player, table] =
        [like.player, like.table].map(|name| if dice.one_in(2) { name } else { String::new() });
    let fits = |wanted: &str, found: &str| wanted.is_empty() || wanted == found;
    expected
        .retain(|(at, bet)| period.contains(at) && fits(&player, &bet.player) && fits(&table, &bet.table));
    let query = Query { operator: operator.into(), player, table, period, open: false };
    let found = searched(history, &query, *dice.among(&[1, 3, 1000]));
    assert_eq!(found, Vec::from_iter(expected.into_iter().map(|(_, bet)| bet)));
    found.len()
}

#[test]
fn a_search_and_a_periods_totals_are_whole_whatever_the_index_has() {
    let (mut found, mut levels) = (0, 0);
    for seed in 0..29 {
        let (world, mut dice) = (World::new(seed, None), Dice::new(seed, "searches"));
        let (link, history) = world.reader();
        world.run().unwrap();
        let events = Vec::from_iter(link.database().log.iter().map(|leaf| leaf.event().unwrap()));
        let size = events.len() as u64;
        found += compare(&history, &events, &mut dice);
        for lagging in [size / 2, size] {
            while index::extend(&history).unwrap() <= lagging {}
            found += (0..3).map(|_| compare(&history, &events, &mut dice)).sum::<usize>();
        }
        levels = levels.max(link.database().index.keys().max().unwrap() >> 56);
        link.database().index.retain(|_, bytes| {
            bytes[0] ^= u8::from(dice.one_in(4));
            !dice.one_in(4)
        });
        found += (0..3).map(|_| compare(&history, &events, &mut dice)).sum::<usize>();
    }
    assert!(found > 500 && levels >= 3, "{found} bets were found, in an index of {levels} levels");
}
