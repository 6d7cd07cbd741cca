//! The workbook and `bets.csv`, read back as a spreadsheet reads them.

use calamine::{Data, Reader};

use super::{
    folder,
    house::{Deal, House},
    scope,
};
use crate::monitor::{Calendar, Scope, parse_zone};

fn spin(house: &mut House, stake: u128, wins: bool) -> Deal {
    std::iter::repeat_with(|| house.peek("red", stake)).find(|deal| (deal.returned > 0) == wins).unwrap()
}

/// Four days in Tbilisi, of which the third has no play. Returns a reader of sheets, and `bets.csv`.
fn days(operator: Option<&str>) -> (impl FnMut(&str) -> Vec<String> + use<>, String) {
    let calendar =
        Calendar::new(parse_zone("Asia/Tbilisi").unwrap(), Some("2026-11-01"), Some("2026-11-05")).unwrap();
    let mut scope = Scope { calendar, operator: operator.map(String::from), ..scope() };
    scope.marked.test_money.push("player:qa-*".parse().unwrap());
    scope.large_wins.push("GEL=50".parse().unwrap());
    let (mut house, bets) = (House::new("roulette-european", 0, scope), tempfile::tempfile().unwrap());
    house.monitor.write_bets_to(bets.try_clone().unwrap()).unwrap();
    for (operator, player, stake, wins) in [
        ("north", "ann", 1000, false),
        ("north", "ann", 250, true),
        ("north", "qa-1", 99, false),
        ("south", "=1+1", 2500, true),
    ] {
        (house.operator, house.player) = (operator, player);
        let deal = spin(&mut house, stake, wins);
        house.play(&deal);
    }
    (house.operator, house.player) = ("north", "ann");
    let deal = spin(&mut house, 700, false);
    house.place(&deal);
    house.at = "2026-11-01T20:00:01Z".parse().unwrap();
    house.finish(&deal);
    house.at = "2026-11-04T10:00Z".parse().unwrap();
    let deal = spin(&mut house, 300, true);
    house.void(&deal);

    let folder = folder(&house.results(), Some(bets));
    (sheets(folder.path()), std::fs::read_to_string(folder.path().join("bets.csv")).unwrap())
}

/// A reader of the sheets in a report's `folder`.
pub(super) fn sheets(folder: &std::path::Path) -> impl FnMut(&str) -> Vec<String> + use<> {
    let bytes = std::fs::read(folder.join("monitor.xlsx")).unwrap();
    let mut book = calamine::Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
    move |sheet: &str| {
        assert!(book.worksheet_formula(sheet).unwrap().is_empty());
        let cell = |cell: &Data| match cell {
            Data::Float(number) => Some(format!("#{}", (number * 1e4).round() / 1e4)),
            Data::DateTime(at) => Some(format!("{:?}", at.to_ymd_hms_milli()).replace(", 0, 0, 0, 0", "")),
            Data::Empty => None,
            other => Some(other.to_string()),
        };
        let cells = book.worksheet_range(sheet).unwrap();
        cells.rows().skip(1).map(|row| Vec::from_iter(row.iter().filter_map(cell)).join(" ")).collect()
    }
}

#[test]
fn the_workbook_has_each_day_in_real_numbers_and_dates() {
    let (mut sheet, bets) = days(None);
    assert_eq!(
        sheet("GGR by day"),
        [
            "(2026, 11, 1) north roulette-european GEL cash #2 #12.5 #5 #0 #7.5 #0.6 #0",
            "(2026, 11, 1) north roulette-european GEL test #1 #0.99 #0 #0 #0.99 #1 #0",
            "(2026, 11, 1) south roulette-european GEL cash #1 #25 #50 #0 #-25 #-1 #0",
            "(2026, 11, 2) north roulette-european GEL cash #1 #7 #0 #0 #7 #1 #0",
            "(2026, 11, 3) No Activity",
            "(2026, 11, 4) No Activity",
        ]
    );
    assert_eq!(sheet("Open stakes")[..2], ["(2026, 11, 1) north GEL cash #7", "(2026, 11, 2) No Activity"]);
    assert_eq!(
        sheet("Return by stake")[0],
        "roulette-european GEL cash 1 to under 10 #2 #9.5 #5 #0.5263 #0.973"
    );
    assert_eq!(
        sheet("Large wins"),
        ["(2026, 11, 1, 16, 0, 0, 0) south =1+1 one #4 roulette-european slip4/1 red GEL cash #25 #50"]
    );
    assert!(sheet("Voids and corrections")[0].ends_with("slip6/1 red GEL cash #3 #3 void north a fault"));
    assert!(sheet("Significant events")[0].ends_with("round voided one, round 6 north a fault"));
    assert!(sheet("Summary").contains(&"cash GEL #4 #44.5 #55 #0 #-10.5 #-0.236 #0".into()));

    assert!(bets.starts_with(
        "id,bet,calls,table,round,player,seat,spot,currency,stake,staked,returned,result,line,"
    ));
    assert_eq!(bets.lines().count(), 7);
    assert!(
        bets.contains(",slip4/1,slip4,one,4,'=1+1,0,red,GEL,25.00,25.00,50.00,BET_RESULT_WON,win,"),
        "{bets}"
    );
}

#[test]
fn one_operators_report_holds_nothing_of_anothers() {
    let (mut sheet, bets) = days(Some("south"));
    assert!(sheet("Summary").contains(&"cash GEL #1 #25 #50 #0 #-25 #-1 #0".into()));
    for name in ["GGR by day", "Open stakes", "Large wins", "Voids and corrections", "Significant events"] {
        assert!(!sheet(name).concat().contains("north"), "{name}");
    }
    assert_eq!(bets.lines().count(), 2);
}
