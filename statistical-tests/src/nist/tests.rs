use super::*;
use crate::finding::{Finding, Measure, Shortfall};
use crate::testing::{Fair, measured, named, reference, reference_rows};
use crate::{Confidence, Report, Verdict};

fn verdict(findings: Vec<Finding>) -> Verdict {
    Report::judge(findings, Confidence::default()).verdict
}

fn tally(bits: &Bits, stream_bits: usize) -> Tally {
    let (suite, mut tally) = (Suite::default(), Tally::new(stream_bits));
    bits.blocks(stream_bits).for_each(|start| tally.add(&suite.run(&bits.slice(start, stream_bits))));
    tally
}

#[test]
fn the_digits_of_pi_e_and_root_two_give_the_published_p_values() {
    let Some(rows) = reference_rows("nist/sp800-22-expected.csv") else { return };
    assert_eq!(rows.len(), 48);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let Some(bytes) = reference(&format!("nist/{}-1000000-bits.bin", rows[0][0])) else { return };
        let findings = Suite::default().run(&Bits::from_bytes(&bytes));
        assert_eq!(findings.len(), 188);
        for row in rows {
            let name = match row[1].as_str() {
                "cumulative_sums" | "random_excursions" | "random_excursions_variant" => row[1..3].join(" "),
                "non_overlapping_template" => "non_overlapping_template 000000001".to_owned(),
                "serial" => "serial 1".to_owned(),
                name => name.to_owned(),
            };
            let p = measured(&findings, &name).p;
            assert!((p - row[3].parse::<f64>().unwrap()).abs() <= 2e-6, "{row:?}: {p}");
        }
        assert_eq!(verdict(findings), Verdict::Pass);
    }
}

#[test]
fn pi_in_ten_streams_gives_the_published_second_level_report() {
    let Some(expected) = reference_rows("nist/sp800-22-pi-10-streams.csv") else { return };
    let Some(bytes) = reference("nist/pi-1000000-bits.bin") else { return };
    let tally = tally(&Bits::from_bytes(&bytes), 100_000);
    let names = ["frequency", "block_frequency", "cumulative_sums forward", "cumulative_sums reverse"];
    let names = names.into_iter().chain(["runs", "longest_run_of_ones", "rank", "dft"]);
    for (name, expected) in names.zip(expected) {
        let row = tally.rows().into_iter().find(|row| row.name == name).unwrap();
        let mut found: Vec<String> = row.histogram.iter().map(u64::to_string).collect();
        found.extend([format!("{:.6}", row.uniformity_p), format!("{}/{}", row.passed, row.streams)]);
        assert_eq!(found, expected[1..], "{name}");
    }
    assert_eq!(verdict(tally.findings()), Verdict::Pass);
}

/// The worked examples of the standard, on the first hundred bits of pi.
#[test]
fn a_hundred_bits_of_pi_give_the_p_values_of_the_worked_examples() {
    let pi = 0xc90f_daa2_2168_c234_c4c6_628b_80dc_1cd1_u128.to_be_bytes();
    let findings = Suite::default().run(&Bits::from_bytes(&pi).slice(0, 100));
    let expected = [
        ("frequency", 0.109599),
        ("runs", 0.500798),
        ("cumulative_sums forward", 0.219194),
        ("cumulative_sums reverse", 0.114866),
    ];
    for (name, p) in expected {
        assert!((measured(&findings, name).p - p).abs() < 1e-6, "{name}");
    }
}

#[test]
fn a_short_stream_is_insufficient_for_some_tests_and_the_others_still_run() {
    let bits = Bits::from_bytes(&Fair::new(1).bytes(16));
    let findings = Suite::default().run(&bits.slice(0, 120));
    let needs = |needed| Some(Shortfall::TooLittle { needed, unit: "bits" });
    assert_eq!(named(&findings, "longest_run_of_ones").shortfall, needs(128));
    assert_eq!(named(&findings, "universal").shortfall, needs(387_840));
    assert_eq!(verdict(findings), Verdict::Pass);
    assert!(named(&Suite::default().run(&bits), "longest_run_of_ones").evidence().is_some());
    for len in 0..100 {
        assert_eq!(verdict(Suite::default().run(&bits.slice(0, len))), Verdict::Insufficient, "{len}");
    }
}

#[test]
fn each_test_fails_on_some_broken_stream_and_no_p_value_leaves_its_range() {
    let suite = Suite::default();
    let mut failed = std::collections::BTreeSet::new();
    for pattern in [0x00, 0xff, 0x55, 0xf0] {
        for finding in suite.run(&Bits::from_bytes(&[pattern; 125_000])) {
            let Some(Measure { p, .. }) = finding.evidence() else { continue };
            assert!((0.0..=1.0).contains(&p) && p.is_sign_positive(), "{finding:?}");
            if p < 1e-9 {
                failed.insert(finding.name.split(' ').next().unwrap().to_owned());
            }
        }
    }
    assert_eq!(failed.len(), 15, "{failed:?}");
}

#[test]
fn one_dead_stream_among_good_ones_fails() {
    let mut bytes = Fair::new(2).bytes(20 * 2500);
    assert_eq!(verdict(tally(&Bits::from_bytes(&bytes), 20_000).findings()), Verdict::Pass);
    bytes[2500..5000].fill(0);
    let findings = tally(&Bits::from_bytes(&bytes), 20_000).findings();
    assert_eq!(named(&findings, "worst_stream").note.as_deref(), Some("frequency in stream 2"));
    assert_eq!(verdict(findings), Verdict::Fail);
}

#[test]
fn one_good_stream_repeated_fails_on_uniformity() {
    let findings = tally(&Bits::from_bytes(&Fair::new(3).bytes(4000).repeat(55)), 32_000).findings();
    assert!(measured(&findings, "frequency uniformity").p < 1e-50);
}

#[test]
fn very_many_short_fair_streams_do_not_fail_on_the_coarseness_of_their_p_values() {
    let findings = tally(&Bits::from_bytes(&Fair::new(4).bytes(16 * 1500)), 128).findings();
    assert!(named(&findings, "frequency uniformity").measure.unwrap().p < 1e-9);
    assert_eq!(verdict(findings), Verdict::Pass);
}

/// Berlekamp-Massey as it is taught, a bit at a time.
fn textbook_complexity(bits: &[bool]) -> usize {
    let mut current = vec![false; 2 * bits.len() + 2];
    current[0] = true;
    let (mut previous, mut length, mut shift) = (current.clone(), 0, 1);
    for at in 0..bits.len() {
        if (0..=length).filter(|&tap| current[tap] && bits[at - tap]).count() % 2 == 1 {
            let before = current.clone();
            (0..bits.len()).for_each(|tap| current[tap + shift] ^= previous[tap]);
            if 2 * length <= at {
                (length, previous, shift) = (at + 1 - length, before, 0);
            }
        }
        shift += 1;
    }
    length
}

#[test]
fn linear_complexity_on_words_agrees_with_the_textbook_on_dense_and_sparse_blocks() {
    let mut fair = Fair::new(5);
    for one_in in [1, 2, 2, 3, 10, 100, 500, 2000].repeat(20) {
        let bits: Vec<bool> = (0..500).map(|_| fair.below(one_in) == 0).collect();
        let mut words = [0; 8];
        bits.iter().enumerate().for_each(|(at, &bit)| words[at / 64] |= u64::from(bit) << (63 - at % 64));
        assert_eq!(complexity::shortest_register(words), textbook_complexity(&bits));
    }
}
