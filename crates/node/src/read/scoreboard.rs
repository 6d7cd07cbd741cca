//! A table's latest results. Only each round's first and last events are read, so a crowd costs nothing.

use super::{corrections, history::History, roads::roads};
use crate::{
    api::{self, get_scoreboard_response, outcome::Game, wonderland_outcome::step::Step},
    failure::Failure,
    fair::{Digest, TableId},
    games::Rules,
    table::{Viewer, check_opened_admits},
};

const MOST_ROUNDS: u64 = 100;
const MOST_IN_LOBBY: u64 = 12;
/// No shoe lasts longer, unless its rounds are void.
const MOST_ROUNDS_OF_SHOE: u64 = 416;

/// The scoreboard of a table whose `current` round `operator` has been shown. A guest's ends where it was no guest.
pub(crate) fn scoreboard(
    history: &History,
    operator: &str,
    table: &TableId,
    current: api::Round,
) -> Result<api::GetScoreboardResponse, Failure> {
    of_last_rounds(history, operator, table, current, u64::MAX)
}

/// The few last results on it.
pub(crate) fn last_results(
    history: &History,
    operator: &str,
    table: &TableId,
    current: api::Round,
) -> Result<Vec<String>, Failure> {
    let results = of_last_rounds(history, operator, table, current, MOST_IN_LOBBY)?.results.into_iter();
    Ok(results.map(|shown| shown.result).filter(|result| !result.is_empty()).collect())
}

fn of_last_rounds(
    history: &History,
    operator: &str,
    table: &TableId,
    current: api::Round,
    most: u64,
) -> Result<api::GetScoreboardResponse, Failure> {
    let hash: Digest = current.ruleset_hash.parse().map_err(|_| Failure::Internal)?;
    let has_roads = matches!(
        history.ruleset(hash)?.ok_or(Failure::Internal)?.rules(),
        Rules::Baccarat(_) | Rules::DragonTiger(_)
    );
    let is_of_shoe = has_roads && current.shoe_number > 0;
    let is_over = current.phase() == api::Phase::Ended;
    let mut played =
        Vec::from_iter(current.outcome.clone().filter(|_| is_over).map(|outcome| (current.number, outcome)));

    let oldest = current
        .number
        .saturating_sub(most.min(if is_of_shoe { MOST_ROUNDS_OF_SHOE } else { MOST_ROUNDS }))
        .max(1);
    let (mut next_index, mut next) = history.opening(table, current.number)?;
    for number in (oldest..current.number).rev() {
        let (index, first) = history.opening(table, number)?;
        let Some((opened, following)) = first.opened().zip(next.opened()) else {
            return Err(Failure::Internal);
        };
        if opened.ruleset_hash != hash.0
            || check_opened_admits(opened, table.as_str(), operator).is_err()
            || is_of_shoe && (is_full(following) || following.shoes_before != current.shoe_number - 1)
        {
            break;
        }
        // A round's end and the next one's commitment are written together.
        let ended =
            history.event(next_index - 1)?.ended().filter(|ended| ended.void_reason.is_empty()).cloned();
        played.extend(ended.and_then(|ended| ended.outcome).map(|outcome| (number, outcome)));
        (next_index, next) = (index, first);
    }

    let mut board = api::GetScoreboardResponse { shoe: current.shoe_number, ..Default::default() };
    for (round, outcome) in played.into_iter().rev() {
        let correction = match current.source() {
            api::Source::Studio => {
                corrections::in_force(history, table, round, Viewer { operator, player: "" })?
            }
            _ => None,
        };
        let Some(outcome) = correction.map_or(Some(*outcome), |correction| correction.outcome) else {
            continue;
        };
        let result = result_of(&outcome);
        result.iter().for_each(|result| *board.counts.entry(result.clone()).or_default() += 1);
        board.results.push(get_scoreboard_response::Result {
            round,
            result: result.unwrap_or_default(),
            outcome: Some(outcome),
        });
    }
    board.roads =
        has_roads.then(|| roads(&Vec::from_iter(board.results.iter().map(|shown| shown.result.as_str()))));
    Ok(board)
}

/// Whether a round began with a full shoe, which holds as many of each card. Release 0.1.0 marked a new shoe in no other way.
fn is_full(opened: &api::RoundOpened) -> bool {
    let shoe = if opened.studio_shoe.is_empty() { &opened.shoe } else { &opened.studio_shoe };
    shoe.bytes().min() == shoe.bytes().max()
}

fn result_of(outcome: &api::Outcome) -> Option<String> {
    match outcome.game.as_ref()? {
        Game::Roulette(spin) => Some(spin.pocket.clone()),
        Game::SicBo(roll) => Some(roll.total.to_string()),
        Game::Baccarat(api::BaccaratOutcome { winner, .. })
        | Game::DragonTiger(api::DragonTigerOutcome { winner, .. }) => Some(winner.clone()),
        Game::Wonderland(shown) => shown.steps.iter().find_map(|step| match &step.step {
            Some(Step::Wheel(sector)) => Some(sector.clone()),
            _ => None,
        }),
        _ => None,
    }
}
