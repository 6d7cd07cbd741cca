//! Bounds the memory that a stranger's file takes once it is parsed. Two bytes of it can become hundreds.

use prost::encoding::{WireType, decode_key, decode_varint};

/// In units of about 40 bytes of memory.
const HEAVIEST_JSON: usize = 2_000_000;
/// How many strings and inner messages the events of one proof may have.
pub(super) const MOST_FIELDS: usize = 400_000;
/// prost decodes no deeper.
const DEEPEST: usize = 100;

/// Whether `json` has too many values to be parsed.
pub(super) fn is_too_heavy(json: &[u8]) -> bool {
    let (mut weight, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'{', false) => weight += 16,
            (b'[', false) => weight += 4,
            (b':', false) => weight += 2,
            (b',', false) => weight += 1,
            _ => {}
        }
    }
    weight > HEAVIEST_JSON
}

/// At least as many as the strings and inner messages that decoding `message` would make.
pub(super) fn fields(message: &[u8]) -> usize {
    fields_below(message, DEEPEST)
}

fn fields_below(mut message: &[u8], depth: usize) -> usize {
    let mut count = 0;
    while let Ok((_, wire_type)) = decode_key(&mut message) {
        let length = match wire_type {
            WireType::LengthDelimited => decode_varint(&mut message).ok(),
            WireType::Varint => decode_varint(&mut message).ok().map(|_| 0),
            WireType::ThirtyTwoBit => Some(4),
            WireType::SixtyFourBit => Some(8),
            WireType::StartGroup | WireType::EndGroup => Some(0),
        };
        let Some(value) = length.and_then(|length| message.split_off(..usize::try_from(length).ok()?)) else {
            break;
        };
        if wire_type == WireType::LengthDelimited {
            count += 1 + depth.checked_sub(1).map_or(0, |depth| fields_below(value, depth));
        }
    }
    count
}
