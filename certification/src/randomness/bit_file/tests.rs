use cutcard::fair::Digest;

use super::*;

fn streams(bytes: &[u8], format: Option<Format>, length: usize) -> anyhow::Result<Vec<Bits>> {
    let mut file = BitFile::new(Box::new(bytes), format)?;
    (0..4).map(|_| file.next(length)).collect()
}

fn fair(bytes: usize) -> Vec<u8> {
    let block = |index: u32| hex::decode(Digest::of(index.to_be_bytes()).to_string()).unwrap();
    (0..).flat_map(block).take(bytes).collect()
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn verdict(bytes: &[u8], stream_bits: usize) -> Verdict {
    let file = BitFile::new(Box::new(bytes), None).unwrap();
    file.examine(stream_bits, u64::MAX, Confidence::default()).unwrap().report.verdict
}

#[test]
fn every_form_gives_the_same_streams_and_they_end_where_the_file_does() {
    let packed = [0xc9, 0x0f, 0xda, 0xa2];
    let expected =
        [(0, 13), (13, 13), (26, 6), (32, 0)].map(|(start, len)| Bits::from_bytes(&packed).slice(start, len));
    let written = "\u{feff}11001001 00001111\r\n1,1,0,1,1,0,1,0\r\n\r\n   10100010";
    for bytes in [&packed, written.as_bytes(), &utf_16(written)] {
        assert_eq!(streams(bytes, None, 13).unwrap(), expected);
    }
    let spread: Vec<u8> = written.chars().filter_map(|c| c.to_digit(2)).map(|bit| bit as u8).collect();
    assert_eq!(streams(&spread, Some(Format::BitPerByte), 13).unwrap(), expected);
    assert!(streams(&[0, 1, 2], Some(Format::BitPerByte), 13).is_err());
}

#[test]
fn a_file_whose_form_is_not_sure_is_refused_by_name() {
    let after = |start: &[u8]| [start, &fair(5000)].concat();
    let hex = hex::encode(fair(500));
    let cases = [
        (after(b"\xfd7zXZ\0"), "(xz)"),
        (after(b"\x1f\x8b\x08\0"), "(gz)"),
        (after(b"BZh91AY&SY"), "(bz2)"),
        (after(b"\x28\xb5\x2f\xfd"), "(zst)"),
        (after(b"PK\x03\x04"), "(zip)"),
        (after(b"\x78\x9c"), "(zlib)"),
        (after(b"\x5d\0\0\x80\0"), "(lzma)"),
        (after(b"\x93NUMPY\x01\0"), "NumPy"),
        (after(b"\x89HDF\r\n\x1a\n"), "HDF5"),
        (after(b"Generator 7, captured on 1 May\n"), "text"),
        (hex.clone().into(), "text"),
        (format!("Zufall für Gerät 1\n{hex}").into(), "text"),
        ([b"f\xfcr\n", hex.as_bytes()].concat(), "text"),
        ("случайные числа ".repeat(50).into(), "text"),
        (utf_16(&format!("\u{feff}{hex}")), "text"),
        (utf_16(&"0110".repeat(50)), "UTF-16 without a byte-order mark"),
        (fair(500).iter().map(|byte| byte & 1).collect(), "--format bit-per-byte"),
        ("0101010101\n0101210101\n".into(), "line 2: `2` is not a bit"),
    ];
    for (bytes, expected) in cases {
        let error = streams(&bytes, None, 100).unwrap_err().to_string();
        assert!(error.contains(expected), "{expected}: {error}");
        assert!(streams(&bytes, Some(Format::Packed), 100).is_ok());
    }
}

#[test]
fn a_broken_generator_fails_and_is_not_taken_for_text() {
    let mixed = |mix: fn(&[u8]) -> u8| fair(9000).chunks(3).map(mix).collect::<Vec<u8>>();
    for bytes in
        [vec![0; 3000], vec![b'U'; 3000], mixed(|b| b[0] | b[1] | b[2]), mixed(|b| b[0] & b[1] & b[2])]
    {
        assert_eq!(verdict(&bytes, STREAM_BITS), Verdict::Fail);
    }
}

#[test]
fn a_pass_needs_20_000_bits_in_streams_of_1_000() {
    for (bytes, stream_bits) in [(15, STREAM_BITS), (2499, STREAM_BITS), (2500, 500)] {
        assert_eq!(verdict(&fair(bytes), stream_bits), Verdict::Insufficient, "{bytes}");
    }
    for stream_bits in [1000, STREAM_BITS] {
        assert_eq!(verdict(&fair(2500), stream_bits), Verdict::Pass);
    }
}
