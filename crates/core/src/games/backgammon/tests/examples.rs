//! Which plays are legal, in positions that each turn on one rule.

use super::{
    super::{
        Move, Submission,
        board::Variant::{self, Georgian, International, Long},
        plays::Roll,
    },
    board,
};

const START: [&str; 2] = ["24x2 13x5 8x3 6x5", "1x2 12x5 17x3 19x5"];
const LONG_START: [&str; 2] = ["24x15", "12x15"];

struct Case(Variant, Roll, super::Board);

fn rolled(variant: Variant, [mover, opponent]: [&str; 2], dice: [u8; 2]) -> Case {
    let board = board(variant, mover, opponent);
    Case(variant, Roll::new(variant, board, dice), board)
}

impl Case {
    fn check(&self, play: &str) -> Result<(), String> {
        play.parse().and_then(|Submission(steps)| self.1.check(&steps)).map_err(|why| why.0)
    }

    #[track_caller]
    fn allows(&self, play: &str) -> &Self {
        assert_eq!(self.check(play), Ok(()), "{play}");
        self
    }

    #[track_caller]
    fn bans(&self, play: &str, why: &str) -> &Self {
        let refusal = self.check(play).expect_err(play);
        assert!(refusal.contains(why), "{play}: {refusal}");
        self
    }

    /// Asserts that `plays` are accepted, end in different positions, and are all that there are.
    #[track_caller]
    fn has_only(&self, plays: &[&str]) -> &Self {
        let end = |play: &&str| {
            let (mut board, Submission(steps)) = (self.allows(play).2, play.parse().unwrap());
            steps.into_iter().for_each(|step| _ = board.make(self.0, step));
            board
        };
        let ends: std::collections::BTreeSet<_> = plays.iter().map(end).collect();
        assert_eq!([ends.len(), self.1.plays.len()], [plays.len(); 2]);
        self
    }
}

#[test]
fn the_opening_six_five_has_seven_plays() {
    let plays = ["24/18/13", "24/18 13/8", "24/18 8/3", "13/7 13/8", "13/7 8/3", "13/8 8/2", "8/2 8/3"];
    rolled(International, START, [6, 5])
        .has_only(&plays)
        .bans("24/19/13", "holds that point")
        .bans("24/13", "one unused die")
        .bans("13/7 13/7", "one unused die")
        .bans("13/7 13/8 8/3", "one unused die")
        .bans("12/6 13/8", "no checker")
        .bans("6/off 13/8", "every checker at home");
}

#[test]
fn where_either_die_can_be_played_but_not_both_it_is_the_higher() {
    rolled(International, ["24 1x14", "13x2"], [5, 6]).has_only(&["24/18"]).bans("24/19", "the higher");
    rolled(Long, ["24x15", "12x14 13"], [6, 5]).has_only(&["24/18"]).bans("24/19", "the higher");
}

#[test]
fn both_dice_are_played_if_any_order_allows_it() {
    let case = rolled(International, ["24 9 1x13", "18x2 14x2"], [6, 4]);
    case.has_only(&["24/20 9/3"]).allows("9/3 24/20").bans("9/5", "more of the dice");
}

#[test]
fn checkers_on_the_bar_enter_first() {
    let case = rolled(International, ["barx2 13x13", "19x2"], [6, 3]);
    case.has_only(&["bar/22"]).bans("bar/22 13/7", "enter first").bans("bar/19", "holds that point");
}

#[test]
fn bearing_off_is_judged_step_by_step() {
    let case = rolled(International, ["6 2", "24x15"], [6, 1]);
    case.has_only(&["6/off 2/1", "6/5/off"]).bans("2/off 6/5", "highest point");
    rolled(International, ["7 2", "24x15"], [6, 2]).allows("7/1 2/off").bans("2/off 7/1", "at home");
    // One step that ends where a play of both dice does is the same play.
    rolled(International, ["5", "24x15"], [6, 1]).has_only(&["5/off"]).allows("5/4/off");
}

#[test]
fn a_georgian_hitter_may_not_join_its_own_checkers_at_home() {
    let position = ["8 6x2 4x2", "5"];
    let case = rolled(Georgian, position, [3, 1]);
    case.bans("8/5*/4", "hit-and-run").allows("8/5* 6/5").allows("8/7/4");
    assert_eq!([&case, &rolled(International, position, [3, 1])].map(|case| case.1.plays.len()), [11, 12]);
    rolled(Georgian, position, [3, 2]).allows("8/5*/3");
}

#[test]
fn the_georgian_ban_follows_a_hit_anywhere_and_covers_only_home_points() {
    let position = ["13 8x2 6x2", "9"];
    rolled(Georgian, position, [4, 3]).bans("13/9*/6", "hit-and-run");
    rolled(Georgian, position, [4, 1]).allows("13/9*/8");
}

#[test]
fn the_checker_that_covers_a_georgian_hitter_may_move_on() {
    let case = rolled(Georgian, ["13 8x2 2x2", "5"], [3, 3]);
    case.allows("8/5*(2) 5/2 13/10").bans("8/5*(2) 5/2(2)", "hit-and-run");
}

#[test]
fn the_georgian_ban_can_cost_a_die() {
    let position = ["7 1x14", "5 3x2"];
    rolled(Georgian, position, [4, 2]).has_only(&["7/5*"]);
    rolled(International, position, [4, 2]).has_only(&["7/5*/1"]);
}

#[test]
fn a_georgian_hitter_may_not_bear_off() {
    rolled(Georgian, ["5 2x2", "3"], [6, 2]).has_only(&["5/off 2/off"]).bans("5/3*/off", "hit-and-run");
}

#[test]
fn one_checker_leaves_the_head_in_a_turn() {
    rolled(Long, LONG_START, [6, 5]).has_only(&["24/18/13"]).bans("24/18 24/19", "leave the head");
    rolled(Long, LONG_START, [5, 5]).has_only(&["24/19/14/9/4"]);
    rolled(Long, ["24x14 18", "12x15"], [6, 6]).has_only(&["24/18"]).bans("24/18(2)", "leave the head");
}

#[test]
fn two_leave_the_head_on_a_first_roll_that_one_could_not_play() {
    rolled(Long, LONG_START, [6, 6]).has_only(&["24/18(2)"]).bans("24/18(3)", "leave the head");
    rolled(Long, LONG_START, [4, 4]).has_only(&["24/20/16(2)"]);
    rolled(Long, LONG_START, [3, 3]).has_only(&["24/21/18(2)", "24/21/18/15 24/21"]);
}

#[test]
fn a_row_of_six_needs_an_opposing_checker_past_it() {
    let mover = "11 10 9 8x2 7 24x9";
    rolled(Long, [mover, "12x15"], [2, 1]).bans("8/6 24/23", "six points in a row").allows("8/6/5");
    rolled(Long, [mover, "12x14 3"], [2, 1]).allows("8/6 24/23");
}

#[test]
fn a_row_is_consecutive_in_the_opponents_numbering() {
    rolled(Long, ["4 2 1 24x9 23 22 20", "12x15"], [2, 1]).bans("4/3 20/18", "six points in a row");
    rolled(Long, ["16 14 13 12 11 10 20 24x8", "9x15"], [2, 1]).allows("16/15 20/18");
}

#[test]
fn a_play_has_one_spelling_and_is_read_in_the_usual_shorthands() {
    for (text, canonical) in [
        ("move:24/18+13/8", "move:24/18+13/8"),
        ("move:bar/22*,6/off", "move:bar/22+6/off"),
        ("move:25/22 6/0", "move:bar/22+6/off"),
        ("move:24/20*/16(2)", "move:24/20+20/16+24/20+20/16"),
    ] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), canonical);
    }
    for text in
        ["move:", "move:13", "move:8/13", "move:26/20", "move:6/5(5)", "move:6/5(0)", "move:6/5+", "raise"]
    {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}
