//! A round as the steps that a studio animates. The list only grows, and stops short of anything that
//! would spoil a choice.

use super::{
    Bonus, Ending, Round, Sector, Spot, Wonderland,
    dice::{Grid, Rolls},
    spins::{Played, WonderSpins},
};
use crate::{
    api::{
        WonderlandOutcome,
        wonderland_outcome::{self as shown, step::Step},
    },
    games::Seat,
};

pub(super) fn outcome(game: &Wonderland, round: &Round, viewer: Option<Seat>) -> WonderlandOutcome {
    let wheel = |sector: Sector| Step::Wheel(sector.to_string());
    let mystery = |bonus: Bonus| [wheel(Sector::Mystery), Step::Mystery(bonus.name().into())];

    let (mut steps, mut multiplier) = (Vec::new(), 1);
    for &by in &round.respins {
        multiplier = game.mystery.raised(multiplier, by);
        steps.extend(mystery(Bonus::Respin));
        steps.push(Step::Respin(shown::Respin { by, multiplier }));
    }
    match &round.ending {
        &Ending::Number(number) => steps.push(wheel(Sector::Bet(Spot::Number(number)))),
        &Ending::Caterpillar(times) => {
            steps.extend(mystery(Bonus::Caterpillar));
            steps.push(Step::Caterpillar(times));
        }
        &Ending::CardSoldiers([clubs, diamonds, hearts, spades]) => {
            steps.extend(mystery(Bonus::CardSoldiers));
            if round.is_over() {
                steps.push(Step::Soldiers(shown::Soldiers { clubs, diamonds, hearts, spades }));
            }
        }
        Ending::WonderSpins(played) => {
            steps.push(wheel(Sector::Bet(Spot::WonderSpins(played.given))));
            steps.extend(wonder_spins(&game.wonder_spins, played, multiplier));
        }
        Ending::MagicDice(rolls) => {
            steps.extend([wheel(Sector::Bet(Spot::MagicDice)), grid(&game.magic_dice)]);
            if let Some(rolls) = rolls.as_ref().filter(|_| round.is_over()) {
                steps.extend(dice(&game.magic_dice, rolls));
            }
        }
    }
    let player = viewer.and_then(|seat| round.player(seat));
    WonderlandOutcome {
        steps: steps.into_iter().map(|step| shown::Step { step: Some(step) }).collect(),
        multiplier,
        choice: player.and_then(|player| player.choice).map(|choice| choice.to_string()).unwrap_or_default(),
        capped: player.is_some_and(|player| player.capped),
    }
}

/// `outcome` up to the first step that needs more physical draws than have been `reported`.
pub(super) fn so_far(mut outcome: WonderlandOutcome, mut reported: usize) -> WonderlandOutcome {
    (outcome.multiplier, outcome.capped) = (1, false);
    let is_known = |shown: &shown::Step| {
        let needed = match &shown.step {
            Some(Step::Wheel(_) | Step::Outer(_)) => 1,
            Some(Step::Roll(_)) => 2,
            Some(Step::Respin(respin)) => {
                outcome.multiplier = respin.multiplier;
                0
            }
            _ => 0,
        };
        reported.checked_sub(needed).inspect(|&left| reported = left).is_some()
    };
    outcome.steps = outcome.steps.into_iter().take_while(is_known).collect();
    outcome
}

fn wonder_spins(wheels: &WonderSpins, played: &Played, multiplier: u32) -> impl Iterator<Item = Step> {
    let characters = wheels.characters.iter().map(|one| shown::Character {
        name: one.name.clone(),
        value: u64::from(one.value) * u64::from(multiplier),
    });
    let start = shown::BonusWheel { spins: played.given, characters: characters.collect() };
    let spins = played.spins.iter().flat_map(|spin| {
        let inner = match spin.boost {
            None => Step::ExtraSpin(spin.left + 1),
            Some(boost) => Step::Boost(shown::Boost {
                by: boost.by,
                character: wheels.sector_name(boost.character).into(),
                value: boost.to,
            }),
        };
        let sector = wheels.sector_name(spin.sector).into();
        [inner, Step::Outer(shown::Outer { sector, total: spin.total.to_string(), spins_left: spin.left })]
    });
    [Step::BonusWheel(start)].into_iter().chain(spins)
}

fn grid(grid: &Grid) -> Step {
    let rows =
        grid.rows.iter().map(|row| shown::Row { cells: row.iter().map(ToString::to_string).collect() });
    Step::Grid(shown::Grid { rows: rows.collect(), top: grid.top })
}

fn dice(grid: &Grid, rolls: &Rolls) -> impl Iterator<Item = Step> {
    (0..rolls.faces[0].len()).map(|row| {
        let [red, white] = rolls.faces.each_ref().map(|faces| {
            let climbing = grid.award(&faces[..row]).is_none();
            let cell = grid.rows[row][usize::from(faces[row]) - 1];
            Some(shown::Die {
                face: faces[row].into(),
                cell: if climbing { cell.to_string() } else { String::new() },
                award: grid.award(&faces[..=row]).unwrap_or(0),
            })
        });
        Step::Roll(shown::Roll { red, white })
    })
}
