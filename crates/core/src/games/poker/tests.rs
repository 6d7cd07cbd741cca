use serde_json::{Value, json};

use crate::{
    cards::Card,
    fair::Key,
    games::{
        AnyPlay, BetNo, Dealer, Ruleset, Seat,
        testing::{bets, deal, deal_fairly, refusal_of_edit, returns, ruleset},
    },
    money::{Amount, Currency},
};

const STUD: &str = "casino-stud";
const HOLDEM: &str = "casino-holdem";
const BRAG: &str = "three-card-brag";

/// Cards are written with a bar between the player's, the dealer's and the board.
fn start(rules: &Ruleset, wagers: &str, cards: &str) -> Box<dyn AnyPlay> {
    deal(rules, wagers, &cards.replace('|', " "))
}

/// Checks the line and the return of the last of `wagers`, for each deal.
fn assert_pays(id: &str, wagers: &str, action: &str, cases: &[(&str, &str, u32)]) {
    for &(cards, line, returned) in cases {
        let mut play = start(&ruleset(id), wagers, cards);
        play.act(Seat(0), action).unwrap();
        let paid = play.payout(BetNo(play.settled().len() - 1)).unwrap();
        assert_eq!((&*paid.line.to_string(), paid.returned), (line, Amount(100) * returned), "{cards}");
    }
}

fn seen(play: &dyn AnyPlay, viewer: Option<Seat>) -> Value {
    play.view(viewer).to_json().as_object().unwrap().values().next().unwrap().clone()
}

#[test]
fn a_stud_call_pays_by_the_table_only_against_a_qualified_dealer() {
    // An ante of 1 and a call of 2: a win returns 3, 1 for the ante, and twice the odds.
    assert_pays(
        STUD,
        "ante=1",
        "call",
        &[
            ("Ts Js Qs Ks As | Ac Kd 4h 3d 2c", "royal-flush", 204),
            ("As 2s 3s 4s 5s | Ac Kd 4h 3d 2c", "straight-flush", 104),
            ("9c 9d 9h 9s 5s | Ac Kd 4h 3d 2c", "four-of-a-kind", 54),
            ("9c 9d 9h 5c 5s | Ac Kd 4h 3d 2c", "full-house", 24),
            ("9s 7s 3s 4s 5s | Ac Kd 4h 3d 2c", "flush", 18),
            ("Ah 2s 3s 4s 5s | Ac Kd 4h 3d 2c", "straight", 14),
            ("9c 9d 9h 6s 5s | Ac Kd 4h 3d 2c", "three-of-a-kind", 10),
            ("9c 9d 6h 6s 5s | Ac Kd 4h 3d 2c", "two-pair", 8),
            ("9c 9d 7h 6s 5s | Ac Kd 4h 3d 2c", "pair", 6),
            ("As Ks 5h 3s 2s | Ac Kd 4h 3d 2c", "high-card", 6),
            ("As Ks 4d 3s 2s | Ac Kd 4h 3d 2c", "push", 3),
            ("As Qs Jh Ts 9s | Ac Kd 4h 3d 2c", "lose", 0),
            // The best hand that does not qualify, against the best and the worst of all.
            ("Ts Js Qs Ks As | Ac Qd Jh Td 9c", "unqualified", 4),
            ("7s 5s 4s 3s 2h | Ac Qd Jh Td 9c", "unqualified", 4),
            ("7s 5s 4s 3s 2h | Kc Qd Jh Td 8c", "unqualified", 4),
            ("7s 5s 4s 3s 2h | 2c 2d 3h 4d 5c", "lose", 0),
            // The last kicker decides, and the wheel is the lowest straight.
            ("8s 8h As Ks 3s | 8c 8d Ac Kc 2c", "pair", 6),
            ("8s 8h As Ks 2s | 8c 8d Ac Kc 3c", "lose", 0),
            ("Ah 2s 3s 4s 5s | 2c 3c 4c 5c 6d", "lose", 0),
        ],
    );
    assert_pays(STUD, "ante=1", "fold", &[("Ts Js Qs Ks As | Ac Qd Jh Td 9c", "fold", 0)]);
}

#[test]
fn five_plus_one_uses_only_the_dealers_first_card_and_survives_a_fold() {
    for action in ["call", "fold"] {
        assert_pays(
            STUD,
            "ante=1 5+1=1",
            action,
            &[
                ("Ts Js Qs Ks 2d | As 3c 4c 5c 7d", "royal-flush", 1001),
                ("Ts Js Qs Ks 2d | 9s 3c 4c 5c 7d", "straight-flush", 201),
                ("9c 9d 9h Ks 2d | 9s 3c 4c 5c 7d", "four-of-a-kind", 101),
                ("9c 9d Kh Ks 2d | 9s 3c 4c 5c 7d", "full-house", 21),
                ("Ts Js Qs Ks 2d | 2s 3c 4c 5c 7d", "flush", 16),
                ("Ts Js Qs Ks 2d | Ad 3c 4c 5c 7d", "straight", 11),
                ("9c 9d Qh Ks 2d | 9s 3c 4c 5c 7d", "three-of-a-kind", 8),
                ("9c 9d Kh Ks 2d | 2s 3c 4c 5c 7d", "lose", 0),
                ("Ts Js Qs Ks 2d | 3c As 4c 5c 7d", "lose", 0),
            ],
        );
    }
}

#[test]
fn a_holdem_ante_pays_by_the_table_unless_a_qualified_dealer_ties_or_wins() {
    // An ante of 1 and a call of 2: a win returns 3, 2 for the call, and the odds.
    assert_pays(
        HOLDEM,
        "ante=1",
        "call",
        &[
            ("As Ks | 4c 4d | Qs Js Ts 2d 7h", "royal-flush", 105),
            ("9s Ks | 4c 4d | Qs Js Ts 2d 7h", "straight-flush", 25),
            ("Qc Qd | 4c 4d | Qs Qh Ts 2d 7h", "four-of-a-kind", 15),
            ("Qc Td | 4c 4d | Qs Qh Ts 2d 7h", "full-house", 8),
            ("3s 5s | 4c 4d | Qs Js Ts 2d 7h", "flush", 7),
            ("Ac Kd | 4c 4d | Qs Js Ts 2d 7h", "straight", 6),
            ("Qc Qd | 4c 4d | Qs Js Ts 2d 7h", "three-of-a-kind", 6),
            ("Qc Jd | 4c 4d | Qs Js Ts 2d 7h", "two-pair", 6),
            ("5c 5d | 4c 4d | Qs Js Ts 2d 7h", "pair", 6),
            ("3c 3d | 4c 4d | Qs Js Ts 2d 7h", "lose", 0),
            // Threes do not qualify, even when they are the better hand. Fours on the board do.
            ("As Ks | 3c 3d | Qs Js Ts 2d 7h", "unqualified+royal-flush", 103),
            ("5c 6d | 3c 3d | As Ks Qh 2d 7h", "unqualified+high-card", 4),
            ("5c 6d | Ac Kd | 3s 3h Qh 9d 8h", "unqualified+pair", 4),
            ("5c 6d | Ac Kd | 4s 4h Qh 9d Th", "lose", 0),
            ("Ac 6d | 2c 2d | 3s 3h Qh 9d Th", "lose", 0),
            // A kicker decides only while it is among the best five.
            ("Ac 9d | Ad 8c | As Kh Qh 3d 2s", "pair", 6),
            ("Ac 9d | Ad 8c | As Kh Qh Jd 2s", "push", 3),
            ("3c 3d | Ad 2c | Ks Kh Qh Qd 7s", "lose", 0),
            // The board plays for both, even a royal flush, unless one card betters it.
            ("2c 2d | Ac Ad | Ts Js Qs Ks As", "push", 3),
            ("2s 3d | Ac Ad | 5s 7s 9s Js Ks", "push", 3),
            ("6s 3d | Ac Ad | 5s 7s 9s Js Ks", "flush", 7),
            ("Ac Ad | Tc 2d | 5s 6h 7s 8d 9s", "lose", 0),
        ],
    );
}

#[test]
fn the_holdem_bonus_needs_aces_by_the_flop_and_a_call() {
    assert_pays(
        HOLDEM,
        "ante=1 bonus=1",
        "call",
        &[
            ("As Ks | 4c 4d | Qs Js Ts 2d 7h", "royal-flush", 101),
            ("9s Ks | 4c 4d | Qs Js Ts 2d 7h", "straight-flush", 51),
            ("Qc Qd | 4c 4d | Qs Qh Ts 2d 7h", "four-of-a-kind", 41),
            ("Qc Td | 4c 4d | Qs Qh Ts 2d 7h", "full-house", 31),
            ("3s 5s | 4c 4d | Qs Js Ts 2d 7h", "flush", 21),
            ("Ac Kd | 4c 4d | Qs Js Ts 2d 7h", "straight", 8),
            ("Qc Qd | 4c 4d | Qs Js Ts 2d 7h", "three-of-a-kind", 8),
            ("2c 3d | 4c 4d | 2s 3s 4s 9d 7h", "two-pair", 8),
            ("2c 3d | 4c 4d | As Ah 4s 9d 7h", "pair", 8),
            ("Kc Kd | 4c 4d | As Qh Js Kh Ks", "lose", 0),
        ],
    );
    assert_pays(HOLDEM, "ante=1 bonus=1", "fold", &[("As Ks | 4c 4d | Qs Js Ts 2d 7h", "fold", 0)]);
}

#[test]
fn the_brag_ante_bonus_is_paid_on_every_played_hand() {
    assert_pays(
        BRAG,
        "ante=1",
        "play",
        &[
            ("Qs 4s 2d | Qc 3d 2h", "win", 4),
            ("Qs 3s 2d | Qc 3d 2h", "push", 2),
            ("Js Ts 8d | Qc 3d 2h", "lose", 0),
            ("5s 3s 2d | Jc Td 8h", "unqualified", 3),
            ("Ks Ad 2d | 4c 4d 2h", "lose", 0),
            ("As 2d 3d | Ac Kc Jc", "win+run", 5),
            ("As 2d 3d | 2c 3c 4h", "lose+run", 1),
            ("As 2d 3d | Ac 2c 3h", "push+run", 3),
            ("5s 6s 7s | Jc Td 8h", "unqualified+running-flush", 7),
            ("3s 3d 3h | Ac Ad Ah", "win+prial", 9),
            ("Ac Ad Ah | 3s 3d 3h", "lose+prial", 5),
        ],
    );
    assert_pays(BRAG, "ante=1", "fold", &[("3s 3d 3h | Ac Ad Ah", "fold", 0)]);
}

#[test]
fn both_brag_side_bets_survive_a_fold() {
    for action in ["play", "fold"] {
        assert_pays(
            BRAG,
            "ante=1 pair-plus=1",
            action,
            &[
                ("2s 2d 2h | Ac Ad Ah", "prial", 41),
                ("As 2s 3s | Ac Ad Ah", "running-flush", 31),
                ("Qs Kd As | Ac Ad Ah", "run", 7),
                ("Ks As 2s | Ac Ad Ah", "flush", 5),
                ("2s 2d 3h | Ac Ad Ah", "pair", 2),
                ("Kd As 2s | Ac Ad Ah", "lose", 0),
            ],
        );
        assert_pays(
            BRAG,
            "ante=1 poker-plus=1",
            action,
            &[
                ("Ts Js 2d | Qs Ks As", "royal-flush", 1001),
                ("Ts Js 2d | Qs Ks 9s", "straight-flush", 201),
                ("As Js 2d | Ac Ad Ah", "four-of-a-kind", 101),
                ("2s 2d 2h | Ac Ad Ah", "full-house", 21),
                ("Ts Js 2s | Qs Ks Ad", "flush", 16),
                ("As 2d 3d | 4c 5c 9h", "straight", 11),
                ("Ts Js 2d | Ac Ad Ah", "three-of-a-kind", 8),
                ("Ts Js 2d | Tc Jd 2h", "lose", 0),
            ],
        );
    }
}

#[test]
fn a_fractional_pay_is_rounded_down_once() {
    let rules: Ruleset = ruleset(STUD).text().replace("\npair = 1", "\npair = \"4:3\"").parse().unwrap();
    let mut play = start(&rules, "ante=0.25", "9c 9d 7h 6s 5s | Ac Kd 4h 3d 2c");
    play.act(Seat(0), "call").unwrap();
    assert_eq!(returns(&*play), ["1.66"]); // 0.75 + 0.25 + 0.50 x 4/3
}

#[test]
fn seats_decide_alone_in_any_order_and_a_timeout_folds() {
    let mut play =
        start(&ruleset(STUD), "2@ante=1.50 0@ante=5 2@5+1=1 1@ante=2", "9c 9d 9h 6s 5s | Ac Kd 4h 3d 2c");
    assert_eq!(play.legal(Seat(2)), [("call".into(), Amount(300)), ("fold".into(), Amount::ZERO)]);
    assert_eq!(play.act(Seat(2), "call").unwrap().amount(), Amount(300));
    assert_eq!(play.act(Seat(2), "fold").unwrap_err().0, "it is not this seat's turn");
    assert_eq!(play.act(Seat(3), "fold").unwrap_err().0, "it is not this seat's turn");
    assert_eq!(play.act(Seat(0), "play").unwrap_err().0, "the actions of casino-stud are call and fold");
    assert_eq!(play.time_out(Seat(0)).unwrap(), "fold");
    assert_eq!(play.settled(), []);
    play.act(Seat(1), "call").unwrap();
    assert_eq!(returns(&*play), ["15.00", "0.00", "8.00", "20.00"]);
    assert_eq!([0, 1, 2, 3].map(|bet| play.staked(BetNo(bet)).0), [450, 500, 100, 600]);
}

#[test]
fn ten_thousand_players_share_one_hand() {
    let wagers: String = (0..10_000).map(|seat| format!("{seat}@ante=1 {seat}@pair-plus=1 ")).collect();
    let mut play = start(&ruleset(BRAG), &wagers, "9c 9d 2h | Qc 3d 2s");
    for seat in (0..10_000).rev() {
        play.act(Seat(seat), ["play", "fold"][seat as usize % 2]).unwrap();
    }
    assert_eq!(returns(&*play), ["4.00", "2.00", "0.00", "2.00"].repeat(5_000));
}

#[test]
fn two_rounds_that_differ_only_in_face_down_cards_look_the_same_until_all_have_decided() {
    let cases = [
        (STUD, "5+1", "call", "9c 9d 7h 6s 5s | 9h ? ? ? ?"),
        (HOLDEM, "bonus", "call", "As Ad | ? ? | Qs Js Ts ? ?"),
        (BRAG, "poker-plus", "play", "As Ks Qs | ? ? ?"),
    ];
    let mut stream = Key::from([3; 32]).stream();
    for (id, side, raise, pattern) in cases {
        let mut observe = || {
            let mut deck: Vec<u8> =
                Card::all().map(|card| (!pattern.contains(&card.to_string())).into()).collect();
            let mut cards = pattern.to_owned();
            while cards.contains('?') {
                cards = cards.replacen('?', &Card::at(stream.take(&mut deck)).to_string(), 1);
            }
            let wagers = format!("ante=2 {side}=1 1@ante=2 1@{side}=1 2@ante=2");
            let mut play = start(&ruleset(id), &wagers, &cards);
            let mut shown = Vec::new();
            for (seat, action) in [(0, raise), (1, "fold"), (2, raise)] {
                for viewer in [Seat(0), Seat(1), Seat(2)] {
                    let offered = (play.legal(viewer), play.check(viewer, raise), play.check(viewer, "hit"));
                    shown.push(format!("{:?} {offered:?}", play.view(Some(viewer))));
                }
                shown.push(format!("{:?} {:?} {:?}", play.view(None), play.settled(), play.turn()));
                play.act(Seat(seat), action).unwrap();
            }
            (shown, play.view(None))
        };
        let (first, first_end) = observe();
        for _ in 0..50 {
            let (other, other_end) = observe();
            assert_eq!(other, first, "{id}");
            assert_ne!(other_end, first_end, "{id}");
        }
    }
}

#[test]
fn the_view_names_each_hand_and_the_cards_that_make_it() {
    let mut play = start(&ruleset(HOLDEM), "ante=1", "Ac 9d | 2d 3c | As Kh Qh Jd Ts");
    assert_eq!(
        seen(&*play, Some(Seat(0))),
        json!({
            "player": {"cards": ["Ac", "9d"], "face_down": 0, "name": "pair", "best": ["Ac", "9d", "As", "Kh", "Qh"]},
            "dealer": {"cards": [], "face_down": 2, "name": "", "best": []},
            "board": ["As", "Kh", "Qh"], "showdown": "", "decision": "",
        })
    );
    play.act(Seat(0), "call").unwrap();
    let board = ["As", "Kh", "Qh", "Jd", "Ts"];
    assert_eq!(
        seen(&*play, Some(Seat(0))),
        json!({
            "player": {"cards": ["Ac", "9d"], "face_down": 0, "name": "straight", "best": board},
            "dealer": {"cards": ["2d", "3c"], "face_down": 0, "name": "straight", "best": board},
            "board": board, "showdown": "tie", "decision": "call",
        })
    );
    assert_eq!(seen(&*play, None)["decision"], "");
    let empty = start(&ruleset(BRAG), "", "9c 9d 2h | Jc 3d 2s");
    assert_eq!(seen(&*empty, None)["showdown"], "unqualified");
}

/// A separate program drew 8c Js Jh 2d 3s 2h 2s 3h 4s Kc from this seed, by the protocol.
#[test]
fn a_seed_deals_its_known_cards_to_the_player_the_dealer_and_the_board() {
    for (id, player, dealer, board) in [
        (STUD, "8c Js Jh 2d 3s", "2h 2s 3h 4s Kc", ""),
        (HOLDEM, "8c Js", "Jh 2d", "3s 2h 2s 3h 4s"),
        (BRAG, "8c Js Jh", "2d 3s 2h", ""),
    ] {
        let view = seen(&*deal_fairly(&ruleset(id), "", &[], 1), None);
        let expected = [player, dealer, board].map(|cards| json!(Vec::from_iter(cards.split_whitespace())));
        assert_eq!([&view["player"]["cards"], &view["dealer"]["cards"], &view["board"]], expected.each_ref());
    }
}

#[test]
fn a_side_bet_needs_an_ante_at_least_as_large() {
    let admit =
        |wagers| ruleset(BRAG).game().admit(&bets(wagers).iter().collect::<Vec<_>>()).map_err(|why| why.0);
    assert_eq!(admit("pair-plus=2 ante=2 poker-plus=1 poker-plus=1"), Ok(()));
    for (wagers, why) in [
        ("pair-plus=1", "pair-plus is a side bet, and needs an ante"),
        ("ante=2 poker-plus=1 poker-plus=1.01", "the stake on poker-plus must be at most the ante"),
        ("ante=2 ante=2", "a player has one ante in a round: cancel it to place another"),
        ("bonus=2", "the spots of three-card-brag are ante, pair-plus, poker-plus"),
    ] {
        assert_eq!(admit(wagers), Err(why.into()));
    }
}

#[test]
fn the_house_can_lose_at_most_the_top_line() {
    for (id, bet, most) in [
        (STUD, "ante=1", "201.00"),
        (STUD, "5+1=1", "1000.00"),
        (HOLDEM, "ante=1", "102.00"),
        (HOLDEM, "bonus=1", "100.00"),
        (BRAG, "ante=1", "7.00"),
        (BRAG, "pair-plus=1", "40.00"),
    ] {
        let (_, amount) = ruleset(id).game().exposure(&bets(bet)[0]).unwrap();
        assert_eq!(Currency::gel().format(amount), most, "{id} {bet}");
    }
}

#[test]
fn a_card_that_is_unknown_or_dealt_twice_is_refused_by_name() {
    for (cards, why) in [
        ("10s 2c 3c TS 4c 5c", "draw 4 is Ts, but none is left to draw"),
        ("10s 2c 1s Ts 4c 5c", "draw 3 is \"1s\", but the game needs a card, such as Ts"),
    ] {
        let play = ruleset(BRAG).game().clone().start(&[], None, Dealer::scripted(cards)).unwrap();
        assert_eq!(play.dealer().check().unwrap_err().to_string(), why);
    }
}

#[test]
fn a_ruleset_that_makes_no_sense_is_refused() {
    for (id, from, to, why) in [
        (STUD, "raise = 2", "raise = 0", "`raise` must be 1 to 10"),
        (STUD, "high-card = 1", "", "`call` must list every hand down to high-card"),
        (STUD, "flush = 15", "", "flush has no pay"),
        (STUD, "Ac Kd 4h 3s 2c", "Ac Kd", "\"Ac Kd\" must be 5 cards"),
        (STUD, "Ac Kd 4h 3s 2c", "Ac Kd 4h 3s AC", "Ac is there twice"),
        (HOLDEM, "\npair = 7", "", "`bonus` must list the hands down to pair"),
        (HOLDEM, "Ac Ad 4h 3s 2c", "Ac Ad 4h 4s 2c", "`bonus` must list the hands down to two-pair"),
        (BRAG, "run = 1", "straight = 1", "\"straight\" is not a hand: the hands are prial, running-flush"),
    ] {
        let refusal = refusal_of_edit(id, from, to);
        assert!(refusal.contains(why), "{refusal}");
    }
}
