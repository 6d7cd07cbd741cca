use clap::Parser;
use cutcard_statistical_tests::{Confidence, Report, Verdict};

use super::*;
use crate::randomness::record_faults::notes;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    hints: Hints,
}

fn read(bytes: &[u8], draw: &str, flags: &str) -> anyhow::Result<Records> {
    let hints = Flags::parse_from(std::iter::once("test").chain(flags.split_whitespace())).hints;
    super::read(Box::new(bytes), &draw.parse()?, &hints).map_err(|error| anyhow::anyhow!("{error:#}"))
}

const SPINS: [u8; 24] =
    [17, 0, 36, 4, 4, 23, 9, 31, 12, 5, 28, 1, 19, 33, 7, 14, 0, 26, 8, 21, 35, 2, 11, 30];

/// A file with a row for each spin, where `{n}` is its number, `{v}` its value and `{p}` that padded.
fn spins(top: &str, row: &str) -> String {
    let fill = |(index, spin): (usize, &u8)| {
        row.replace("{n}", &(index + 1).to_string())
            .replace("{v}", &spin.to_string())
            .replace("{p}", &format!("{spin:02}"))
    };
    top.to_owned() + &SPINS.iter().enumerate().map(fill).collect::<String>()
}

#[test]
fn the_same_spins_give_the_same_results_however_they_are_written() {
    let expected = read(spins("", "{v}\n").as_bytes(), "roulette-european", "").unwrap().results;
    assert_eq!((expected.rounds, expected.counts[0], expected.counts[4], expected.counts[36]), (24, 2, 2, 1));
    let forms = [
        ("", "{v},"),
        ("", "{p} "),
        ("", "{v}\r\n\r\n"),
        ("", "{v}\r"),
        ("", "{v}.0\n"),
        ("", "{v}.000e+00\n"),
        ("", "{v};;\n"),
        ("[", "\"{v}\", "),
        ("\u{feff}number\n", "{v}\n"),
        ("Table 1, Wiesbaden\n\n", "{v}, "),
        ("Spins of 12 March\n", "{v} "),
        ("# exported\n", "{v}\n# checked\n"),
        ("", "{n},{v}\n"),
        ("", "17000{n}0,{v}\n"),
        ("", "2024-03-{n}T10:00:00Z\t{v}\n"),
        ("", "{v},0\n"),
        (",0\n", "{n},{v}\n"),
        ("#,Zahl\n", "{n},{v}\n"),
        ("n,result\n", "{n},{v}\n"),
        ("table,spin,x\n", "1,{n},{v}\n"),
        ("Spin,Number,Players\n", "{n},{v},1{n}\n"),
        ("sep=;\nWheel 3;;\n;;\nDatum;Zahl;Einsatz\n", "{n}.03.2024;{p};120,50\n;;\n"),
        ("date,dealer,pocket,remark\n", "3/{n}/24,\"Doe,\nJ.\",=\"{p}\",\n"),
        ("spin   result\n----   ------\n", "{n}      {v}\n"),
        ("| spin | result |\n|---|---|\n", "| {n} | {v} |\n"),
        ("", "spin,result\n{n},{v}\n"),
        ("Year,2024\ndealer,number\n", "Ann,{v}\n"),
        ("date,number\n", "{n} March 2024,{v}\n"),
        ("number,stake\n", "{v},5\n"),
        ("time,spin,value\n", "10:{n},{v},250\n"),
        ("day,spins\n", "Mon,{v}\n"),
        ("", "{\"id\": 10{n}, \"number\": {v}, \"colour\": \"red\"}\n"),
        ("", "{\"round\":{\"n\":{n},\"pocket\":\"{p}\"}}\r\n{\"shoe\":true}\r\n\r\n"),
        ("", "{\n  \"number\": {v}\n}\n"),
        ("", "[{v}]\n"),
    ];
    for (top, row) in forms {
        let text = spins(top, row);
        let utf_16: Vec<u8> =
            "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &utf_16] {
            let found =
                read(bytes, "roulette-european", "").unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(found.results == expected, "read as {}\n{text}", found.read_as);
        }
    }
}

#[test]
fn a_nul_in_a_column_that_is_not_read_does_not_make_a_file_binary() {
    let text = spins("dealer,number\n", "Ann,{v}\n").replacen("Ann", "Ann\0", 1);
    assert_eq!(read(text.as_bytes(), "roulette-european", "").unwrap().results.rounds, 24);
}

#[test]
fn a_list_longer_than_the_part_that_is_looked_at_is_read_to_its_end() {
    for row in ["{v},", "{v}\n"] {
        let results = read(spins("", row).repeat(2000).as_bytes(), "roulette-european", "").unwrap().results;
        assert_eq!((results.rounds, results.counts[4]), (48_000, 4000));
    }
}

#[test]
fn balls_are_found_in_one_field_or_in_several() {
    let forms = [
        ("3 9 1\n2 9 4\n", ""),
        ("3,9,1\n2,9,4", ""),
        ("Date,Winning Numbers,Bonus\n1/2/24,03 09 01,2\n1/3/24,02 09 04,1\n", ""),
        ("date,balls\n2024-01-02,\"3,9,1\"\n2024-01-03,\"2,9,4\"\n", ""),
        ("date,balls\n2024-01-02,3;9;1\n2024-01-03,2;9;4\n", ""),
        ("date;balls\n2024-01-02;3,9,1\n2024-01-03;2,9,4\n", ""),
        ("date,balls\n2024-01-02,3-9-1\n2024-01-03,2-9-4\n", ""),
        ("date,Ball 1,Ball 2,Ball 3,Bonus\n1/2/24,3,9,1,2\n1/3/24,2,9,4,1\n", ""),
        ("date,1,2,3\n1/2/24,3,9,1\n1/3/24,2,9,4\n", ""),
        ("a,b,c,d\n3,9,1,5\n2,9,4,5\n", "--column a,b --column 3"),
        ("3 9 1 + 77\n2 9 4 + 9\n", "--ignore-extra"),
    ];
    for (text, flags) in forms {
        let found = read(text.as_bytes(), "3-of-9", flags).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(found.results.counts, [1, 1, 1, 1, 0, 0, 0, 0, 2], "{text}");
    }
}

#[test]
fn sorted_balls_skip_the_tests_of_position() {
    for (text, sorted) in [("1 3 9\n2 4 9\n", true), ("9 3 1\n9 4 2\n", true), ("1 3 9\n4 2 9\n", false)] {
        let found = read(text.as_bytes(), "3-of-9", "").unwrap();
        let tests = Report::judge(found.results.findings, Confidence::default()).tests;
        let positions = tests.into_iter().find(|test| test.name == "positions").unwrap();
        assert_eq!(positions.note.unwrap().contains("sorted"), sorted, "{text}");
    }
}

#[test]
fn a_table_of_counts_is_known_by_its_headings_or_its_shape() {
    let forms = [
        ("face,count\n1,1200\n2,30\n3,0\n", ""),
        ("Frequency;Value\n30;2\n1.200;1\n", ""),
        ("1 1200\n2 30\n3 0\n", ""),
        ("Augen\tAnzahl\n1\t1 200\n2\t30\n3\t0\n", ""),
        ("face,observed,expected\n1,\"1,200\",410\n2,30,410\n3,0,410\nTotal,1230,1230\n", ""),
        ("x,y,z\n1,1200,7\n2,30,8\n", "--column x --count-column y"),
    ];
    for (text, flags) in forms {
        let found = read(text.as_bytes(), "d3", flags).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(found.results.counts, [1200, 30, 0], "{text}");
    }
}

#[test]
fn double_zero_is_a_pocket_of_its_own_on_an_american_wheel() {
    let counts = read(b"0\n00\n00\n07\n", "roulette-american", "").unwrap().results.counts;
    assert_eq!((counts[0], counts[7], counts[37]), (1, 1, 2));
}

#[test]
fn a_file_with_no_outcomes_has_no_rounds() {
    for text in ["", "\n\n", "date,number\n"] {
        assert_eq!(read(text.as_bytes(), "d6", "").unwrap().results.rounds, 0, "{text:?}");
    }
}

#[test]
fn what_is_ambiguous_or_out_of_range_is_refused_with_its_line() {
    let cases = [
        ("5\n\n37\n", "roulette-european", "line 3: `37` is not an outcome"),
        ("5\r\nabc\r\n6\r\n", "d6", "line 2: `abc`"),
        ("5\n-1\n6\n", "d6", "line 2: `-1`"),
        ("5\n2.5\n6\n", "d6", "line 2: `2.5`"),
        ("1O\n5\n6\n", "roulette-european", "line 1: `1O`"),
        ("result\nabc\n5\n6\n", "d6", "line 2: `abc`"),
        ("when,x\n\n1/2/24,abc\n1/3/24,5\n1/4/24,5\n", "d6", "line 3: `abc`"),
        ("day,result\r\n\r\nMon,5\r\n\r\nTue,\r\nWed,1\r\n", "d6", "line 5: column `result` is empty"),
        ("name,result\nA,5\nDoe, J,1\nB,2\n", "d6", "line 3: 3 cells under 2 headings"),
        ("result,note\n1,a\n2,\"b\n3,c\n4,d\n", "d6", "a quote is not closed"),
        ("red,blue\n1,2\n1,4\n", "d6", "line 2: columns `red`, `blue` could each hold"),
        ("1,2\n2,3\n3,3\n", "d3", "line 1: each value stands once"),
        ("face,count\n1,5\n1,6\n", "d6", "line 3: `1` was already counted on line 2"),
        ("face,count\n1,5\n7,6\n", "d6", "line 3: `7` is not an outcome"),
        ("face,count\n1,5\n2,-6\n3,4\n", "d6", "line 3: `-6` is not a count"),
        ("face;count\n1;5\n2;3.000\n3;4\n", "d6", "line 3: `3.000` is not a count"),
        ("face,count\n1,5\n2,6\ntotal,12\n", "d6", "line 4: the total is 12"),
        ("0\n5\n00\n", "roulette-european", "line 3 has 00 and line 1 has 0"),
        ("00\n05\n17\n", "roulette-american", "line 2: numbers are padded"),
        ("1 2 3\n4 5\n", "3-of-9", "line 2: a round of 3-of-9 has 3 values, but this has 2"),
        ("1 2 3\n4 5 6 7\n", "3-of-9", "--ignore-extra"),
        ("1\n3\n2\n2\n", "shuffle-3", "has 3 values, but the last has 1"),
        ("```json\n{\n\"n\":1}\n{\n", "d6", "if the file is JSON"),
        ("1 2 3\n4 5 4\n", "3-of-9", "line 2: 4 comes more often"),
        ("red\nblack\nred\n", "d6", "line 2: `black` is not an outcome"),
        ("1\0\n\x002\0\n\0", "d6", "UTF-16 without a byte-order mark"),
        ("\u{1f}\u{8b}\u{8}\0\0\0", "d6", "not text"),
        ("a,result\nx,1\ny,\"2\nz,3\n", "d6", "line 3: a quote is not closed"),
        ("1\n12\n3\n", "d6", "line 2: `12` is not an outcome"),
        ("123\n127\n456\n", "3d6", "line 2: `127` is not an outcome"),
        ("{\"n\": 1}\n{\"n\": 2\n", "d6", "not valid JSON: EOF while parsing an object at line 3"),
        ("[{\"n\": 1}, {\"n\": 2}", "d6", "not valid JSON"),
        ("[{\"n\": 1}, {\"n\": null}]", "d6", "entry 2: the outcome is empty"),
        ("[{\"a\": 1, \"b\": 2}]", "d6", "columns `a`, `b` could each hold"),
        ("{\"a\": [1, 2], \"b\": [3]}", "d6", "the lists `a`, `b`; choose with --column"),
        ("{\"1\": 3, \"2\": 1, \"3\": 2}", "d3", "could be counts or outcomes"),
        ("PK\u{3}\u{4}\0\0abcdefgh", "d6", "not text"),
    ];
    for (text, draw, expected) in cases {
        match read(text.as_bytes(), draw, "") {
            Ok(found) => panic!("{text:?} was read as {}", found.read_as),
            Err(error) => assert!(error.to_string().contains(expected), "{text:?}: {error}"),
        }
    }
}

#[test]
fn a_named_column_is_taken_and_an_unknown_one_lists_the_others() {
    let text = b"red,Blue Die\n1,2\n1,\n1,4\n";
    let found = read(text, "d6", "--column blue_die --skip-empty").unwrap();
    assert_eq!(found.results.counts, [0, 1, 0, 1, 0, 0]);
    assert_eq!(
        found.read_as,
        "column `Blue Die` from line 2; passed over 1 empty row (line 3), 1 header (line 1)"
    );
    let error = read(text, "d6", "--column green").err().unwrap();
    assert!(
        error.to_string().starts_with("there is no column `green`; the file has columns `red`, `Blue Die`")
    );
}

/// Seeded numbers under `bound`.
fn numbers(bound: u64) -> impl FnMut() -> u64 {
    let mut index = 0_u32;
    move || {
        index += 1;
        let digest = cutcard::fair::Digest::of(index.to_be_bytes()).to_string();
        u64::from_str_radix(&digest[..15], 16).unwrap() % bound
    }
}

fn failures(records: &Records) -> Vec<String> {
    let report = Report::judge(records.results.findings.clone(), Confidence::default());
    report.with_verdict(Verdict::Fail).map(|test| test.name.clone()).collect()
}

#[test]
fn a_row_with_an_outcome_is_never_a_title_whatever_stands_beside_it() {
    for top in ["", "number,winners\n", "Zahl,Gewinner\n", "Wheel report\n\nZahl,Gewinner\n"] {
        for beside in ["N/A", "-", "", "none yet", "#N/A", "10:15"] {
            for stuck in [1, 60, 1500] {
                let text =
                    top.to_owned() + &format!("17,{beside}\n").repeat(stuck) + &spins("", "{v},1{n}0\n");
                match read(text.as_bytes(), "roulette-european", "") {
                    Ok(found) => assert_eq!(found.results.rounds, stuck as u64 + 24, "{top}{beside}"),
                    Err(error) => assert!(
                        top.is_empty() && error.to_string().contains("--column"),
                        "{top}{beside}: {error}"
                    ),
                }
                let found = read(text.as_bytes(), "roulette-european", "--column 1").unwrap();
                assert_eq!(found.results.counts[17], stuck as u64 + 1, "{top}{beside}");
            }
        }
    }
}

#[test]
fn where_two_readings_are_possible_it_asks_and_the_flag_settles_it() {
    let stakes = |top: &str| spins(top, "10:{n},{v},5\n").replacen(",5\n", ",25\n", 3);
    let days = |top: &str| {
        format!("{top}1,17,0,36,4,4\n2,23,9,31\n3,12,5,28,1,19,33,7\n4,14,0,26,8\n5,21,35,2,11,30\n")
    };
    let cases = [
        (stakes("time,spin,value\n"), "--column", "--column spin"),
        (stakes("time,Zahl,result\n"), "--column", "--column zahl"),
        (stakes(""), "--column", "--column 2"),
        (spins("", "{v},5\n").replacen(",5\n", ",25\n", 3), "--column", "--column 1"),
        (spins("number,players\n", "17,{v}\n"), "--column", "--column players"),
        (days("day,spins\n"), "--layout list", "--layout list --column spins"),
        (days(""), "--layout list", "--layout list --column 2"),
        (spins("Table,7\ndate,number,dealer\n", "3/{n}/24,{v},Ann\n"), "--header-line", "--header-line 2"),
        (spins("Table 7\n", "{n} {v}\n"), "--header-line", "--header-line 1 --column 2"),
        (spins("", "a{n}~{v}\n"), "--delimiter", "--delimiter ~"),
    ];
    let expected = read(spins("", "{v}\n").as_bytes(), "roulette-european", "").unwrap().results;
    for (text, flag, flags) in cases {
        let error = read(text.as_bytes(), "roulette-european", "").err().expect(&text).to_string();
        assert!(error.contains(flag) && !error.contains("--draw"), "{error}\n{text}");
        let found = read(text.as_bytes(), "roulette-european", flags)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(found.results == expected, "{text}");
    }
}

#[test]
fn every_row_that_is_passed_over_is_named() {
    let text = b"Dice\nof May\n\nday,result\nMon,1\n# lunch\nday,result\nTue,\nWed,2\n";
    let found = read(text, "d6", "--skip-empty").unwrap();
    assert_eq!(found.results.rounds, 2);
    for part in ["2 titles (line 1-2)", "2 headers (line 4, 7)", "1 comment (line 6)", "1 empty row (line 8)"]
    {
        assert!(found.read_as.contains(part), "{}", found.read_as);
    }
    for shoes in [r#"[{"shoe":2},{"won":1},{"shoe":3},{"won":5}]"#, r#"[{"shoe":2},1,{"shoe":3},5]"#] {
        let found = read(shoes.as_bytes(), "d6", "--column 2").unwrap();
        assert_eq!(found.results.counts, [1, 0, 0, 0, 1, 0]);
        assert!(found.read_as.contains("2 missing fields (entry 1, 3)"), "{}", found.read_as);
    }
}

#[test]
fn a_round_is_read_from_json_or_a_cell_in_any_form() {
    let forms = [
        ("[[5, 2, 6], [3, 1, 5]]", ""),
        ("[5,2,6]\n[3,1,5]\n", ""),
        ("[526, \"315\"]", ""),
        ("[[\"day\", \"dice\"], [\"Mon\", [5, 2, 6]], [\"Tue\", [3, 1, 5]]]", ""),
        (r#"{"table": 1, "errors": [], "data": {"rolls": [{"dice": [5, 2, 6]}, {"dice": [3, 1, 5]}]}}"#, ""),
        (r#"[{"d1": 5, "d2": 2, "d3": 6, "seat": 1}, {"seat": 2, "d3": 5, "d2": 1, "d1": 3}]"#, ""),
        (
            r#"[{"dice": [{"face": 5}, {"face": 2}, {"face": 6}]}, {"dice": [{"face": 3}, {"face": 1}, {"face": 5}]}]"#,
            "",
        ),
        (r#"{"9": ["5", "2", "6"], "10": ["3", "1", "5"]}"#, ""),
        (r#"{"a": [[1, 1, 1]], "b": [[5, 2, 6], [3, 1, 5]]}"#, "--column b"),
        (r#"{"a": [{"x": 111}], "b": [{"x": 526, "y": 111}, {"x": 315}]}"#, "--column b.x"),
        ("round,dice\n1,526\n2,315\n", ""),
        ("1. 01.01.2026 5,2,6\n2.  02.01.2026 3,1,5\n", "--delimiter space --column 3"),
        ("Dice,4,1,5,2,6\nDice,4,2,3,1,5\n", "--column 4,5,6"),
        ("x\t5 2 6\ny\t3 1 5\n", "--delimiter tab --header-line 0"),
    ];
    let expected = read(b"5 2 6\n3 1 5", "3d6", "").unwrap().results;
    assert_eq!(expected.counts, [1, 1, 1, 0, 2, 1]);
    for (text, flags) in forms {
        let found = read(text.as_bytes(), "3d6", flags).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(found.results == expected, "{text}");
    }
}

#[test]
fn names_may_run_together_or_hold_a_space_and_cards_may_have_suit_symbols() {
    let cases: [(&str, &str, &[&str]); 3] = [
        (
            "weights:B=4,P=4,T=1",
            "B P P B T P",
            &["BPPB\nTP\n", "shoe,hands\n1,bppb\n2,TP\n", r#"{"hands": ["BPPB", "TP"]}"#],
        ),
        (
            "weights:1=1,Coin Flip=1",
            "Coin Flip,1,1",
            &["Coin Flip\n1\n1\n", "time;result\n9:00;coin flip\n9:01;1\n9:02;1\n"],
        ),
        (
            "2-of-deck",
            "Kh Ts\n2c Ad",
            &["K♥ 10♠\n2♣ A♦\n", "♥K,♠T\n♣2,♦A", "K♥\u{fe0f} T♠\u{fe0f}\n2♧ A♢", "KhTs\n2cAd"],
        ),
    ];
    for (draw, plain, forms) in cases {
        let expected = read(plain.as_bytes(), draw, "").unwrap().results;
        assert!(expected.rounds > 1);
        for text in forms {
            assert!(read(text.as_bytes(), draw, "").unwrap().results == expected, "{text}");
        }
    }
}

#[test]
fn a_workbook_is_read_from_its_only_sheet_of_outcomes_or_the_one_that_is_named() {
    use rust_xlsxwriter::{Format, Workbook};
    let book = |names: &[&str]| {
        let mut book = Workbook::new();
        book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Kept by the pit").unwrap();
        for name in names {
            let sheet = book.add_worksheet().set_name(*name).unwrap();
            sheet.write(1, 1, "Wheel report").unwrap().write_row(3, 1, ["day", "Zahl"]).unwrap();
            for (row, spin) in (4..).zip(SPINS) {
                // As a number, this date would be a pocket.
                sheet
                    .write_with_format(row, 1, spin / 2 + 1, &Format::new().set_num_format("yyyy-mm-dd"))
                    .unwrap();
                sheet.write(row, 2, spin).unwrap();
            }
        }
        book.save_to_buffer().unwrap()
    };
    let expected = read(spins("", "{v}\n").as_bytes(), "roulette-european", "").unwrap().results;
    let (one, two) = (book(&["May"]), book(&["April", "May"]));
    for (bytes, flags) in
        [(&one, ""), (&one, "--column 3 --header-line 4"), (&two, "--sheet may"), (&two, "--sheet 3")]
    {
        let found = read(bytes, "roulette-european", flags).unwrap();
        assert!(found.results == expected);
        assert!(found.read_as.starts_with("column `Zahl` of sheet `May` from row 5"), "{}", found.read_as);
    }
    for (bytes, flags, why) in
        [(&two[..], "", "--sheet"), (&two, "--sheet June", "`April`"), (&one[..900], "", "damaged")]
    {
        assert!(read(bytes, "roulette-european", flags).err().unwrap().to_string().contains(why), "{why}");
    }
}

#[test]
fn a_sheet_whose_few_cells_span_too_many_is_refused() {
    // The corners of 17 billion cells, and two cells that have as many to their left.
    for (first_column, why) in [(0, "17179869184 cells"), (16_383, "spans 1048576 rows of 16384 columns")] {
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet().write(0, first_column, 17).unwrap().write(1_048_575, 16_383, 32).unwrap();
        let refusal = read(&book.save_to_buffer().unwrap(), "roulette-european", "").err().unwrap();
        assert!(format!("{refusal:#}").contains(why), "{refusal:#}");
    }
}

#[test]
fn a_stretch_that_was_written_down_sorted_is_named_and_only_its_order_is_excused() {
    let record = |is_sorted: &dyn Fn(u64) -> bool, rig: fn(&mut Vec<u64>)| {
        let mut next = numbers(49);
        let line = |round: u64| {
            let mut balls = Vec::new();
            while balls.len() < 6 {
                balls.extend(Some(next() + 1).filter(|ball| !balls.contains(ball)));
            }
            rig(&mut balls);
            if is_sorted(round) {
                balls.sort_unstable();
            }
            format!("{balls:?}\n")
        };
        read((1..=600).map(line).collect::<String>().as_bytes(), "6-of-49", "").unwrap()
    };
    for span in [1..=100, 1..=500, 201..=230, 401..=600] {
        let found = record(&|round| span.contains(&round), |_| {});
        assert!(
            notes(&"6-of-49".parse().unwrap(), &found)[0].starts_with(&format!(
                "rounds {} to {} are sorted",
                span.start(),
                span.end()
            )),
            "{:?}",
            found.sorted
        );
        assert_eq!(failures(&found), [""; 0]);
    }
    assert_eq!(record(&|_| false, |_| {}).sorted, []);
    assert!(record(&|round| round % 50 != 0, |_| {}).read_as.contains("each round sorted"));
    assert!(!failures(&record(&|round| round <= 100, |balls| balls[..3].sort_unstable())).is_empty());
    let unshuffled = read("1 2 3 4 5 6\n".repeat(100).as_bytes(), "shuffle-6", "").unwrap();
    assert!(unshuffled.sorted.is_empty() && !failures(&unshuffled).is_empty());
}

#[test]
fn a_double_zero_that_a_spreadsheet_made_zero_is_named() {
    for (written, is_named) in [("0", true), ("00", false), ("17", false)] {
        let mut next = numbers(38);
        let spin = |_| {
            Some(next()).filter(|&spin| spin < 37).map_or(written.to_owned(), |spin| spin.to_string()) + "\n"
        };
        let found =
            read((0..2000).map(spin).collect::<String>().as_bytes(), "roulette-american", "").unwrap();
        assert_eq!(
            notes(&"roulette-american".parse().unwrap(), &found)
                .iter()
                .any(|note| note.contains("spreadsheet")),
            is_named,
            "{written}"
        );
        assert_eq!(failures(&found).is_empty(), written == "00");
    }
}

#[test]
fn a_shuffle_may_run_down_a_column() {
    let expected = read(b"3 1 4 2 5", "shuffle-5", "").unwrap().results;
    for text in ["3\n1\n4\n2\n5\n", "day,rank,month\n1,3,Jan\n2,1,Jan\n3,4,Jan\n4,2,Jan\n5,5,Jan\n"] {
        assert!(read(text.as_bytes(), "shuffle-5", "").unwrap().results == expected, "{text}");
    }
}
