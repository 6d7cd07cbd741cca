use clap::Parser;
use cutcard_statistical_tests::{Confidence, Report};

use super::*;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    hints: Hints,
}

fn read(bytes: &[u8], draw: &str, flags: &str) -> anyhow::Result<Records> {
    let hints = Flags::parse_from(std::iter::once("test").chain(flags.split_whitespace())).hints;
    Records::read(Box::new(bytes), &draw.parse()?, &hints)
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
    ];
    for (top, row) in forms {
        let text = spins(top, row);
        let utf_16: Vec<u8> =
            "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &utf_16, &utf_16[2..]] {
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
        ("1 2 3\n4 5 4\n", "3-of-9", "line 2: 4 comes more often"),
        ("red\nblack\nred\n", "d6", "line 2: found `black` and no outcomes"),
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
    assert_eq!(found.read_as, "column `Blue Die` from line 2, less 1 empty rows");
    let error = read(text, "d6", "--column green").err().unwrap();
    assert_eq!(error.to_string(), "there is no column `green`; the file has columns `red`, `Blue Die`");
}
