//! Players, backends and guests who seek profit on the real engine. They read all that the API shows them, and
//! cancel, void, close, pause, stall, disconnect and keep openings back.
//!
//! A run follows from its seed alone, and nothing fails in it: the fault simulation beside this one covers that.

mod casino;
mod gains;
mod house_games;
mod matches;
mod studios;

use std::collections::BTreeSet;

use self::{
    casino::{Casino, Fixes},
    gains::Gain::{self, *},
};
use crate::{api::KeyRole, engine::Policy, table::Version};

fn old_rules() -> Fixes {
    Fixes { policy: Policy { rules: Version::One, ..Policy::DEFAULT }, ..Fixes::ALL }
}

fn in_matches(fixes: Fixes) -> BTreeSet<Gain> {
    (0..6).flat_map(|seed| matches::run(Casino::new(seed, fixes), seed)).collect()
}

#[test]
fn nobody_gains_by_how_a_house_game_ends() {
    for game in &house_games::GAMES {
        assert_eq!(house_games::run(game, Fixes::ALL, 8), [].into(), "{}", game.ruleset);
    }
}

#[test]
fn nobody_wins_a_match_by_its_clocks_against_a_player_who_plays() {
    assert_eq!(in_matches(Fixes::ALL), [].into());
}

#[test]
fn nobody_who_watches_a_studio_gains_by_it() {
    for ruleset in ["roulette-european", "sic-bo", "dragon-tiger"] {
        assert_eq!(studios::run(ruleset, Fixes::ALL), [].into(), "{ruleset}");
    }
}

#[test]
fn a_backend_that_has_an_admins_key_in_a_studio_is_found() {
    assert!(
        studios::run("roulette-european", Fixes { backend: KeyRole::Admin, ..Fixes::ALL })
            .contains(&BeatsTheReturn)
    );
}

#[test]
fn a_backend_that_may_void_what_it_has_seen_is_found() {
    let [big_draw, brag, ..] = &house_games::GAMES;
    let fixes = Fixes { backend: KeyRole::Unspecified, ..old_rules() };
    assert!(house_games::run(big_draw, fixes, 2).is_superset(&[RefundByBackend, PicksItsBoosts].into()));
    assert!(house_games::run(brag, fixes, 8).contains(&BeatsTheReturn));
}

#[test]
fn a_deadline_that_refunds_a_sale_and_a_stake_without_a_deadline_are_found() {
    assert_eq!(
        house_games::run(&house_games::GAMES[0], old_rules(), 2),
        [RefundByDeadline, GuestStakeHeld].into()
    );
}

#[test]
fn joining_an_absent_player_and_spending_the_others_presence_are_found() {
    assert_eq!(in_matches(old_rules()), [ForfeitWhileAbsent, ForfeitWhileMoving].into());
}

#[test]
fn clocks_that_no_guest_can_keep_are_found() {
    let fixes = Fixes { policy: Policy { guest_clock_floor_millis: 0, ..Policy::DEFAULT }, ..Fixes::ALL };
    assert_eq!(in_matches(fixes), [ForfeitToShortClock].into());
}
