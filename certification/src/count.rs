//! Large numbers on the command line.

/// Reads a positive whole number as people type it: `2500000`, `2,500,000`, `2_500_000`, `2.5M` or `25e5`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    count(text.trim()).filter(|&count| count > 0).ok_or_else(|| {
        "expected a positive whole number under 2^64, such as 250000, 250k, 10M, 1B or 1e9".to_owned()
    })
}

fn count(text: &str) -> Option<u64> {
    let (number, exponent) = match text.split_once(['e', 'E']) {
        Some((number, exponent)) => (number, exponent.parse::<u32>().ok()?),
        None => [(['k', 'K'], 3), (['m', 'M'], 6), (['b', 'B'], 9), (['g', 'G'], 9)]
            .into_iter()
            .find_map(|(suffix, exponent)| Some((text.strip_suffix(suffix)?, exponent)))
            .unwrap_or((text, 0)),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // `2,5M` is two and a half million in much of the world, so a comma must mark thousands.
    if whole.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let digits = whole.replace([',', '_'], "") + fraction;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = exponent.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

#[cfg(test)]
mod tests {
    use super::parse_count;

    #[test]
    fn a_count_is_read_as_people_type_it() {
        for text in ["2500000", "2,500,000", "2_500_000", "2.5M", "2500k", "25e5", "2.5e6", "0.0025B"] {
            assert_eq!(parse_count(text), Ok(2_500_000), "{text}");
        }
    }

    #[test]
    fn a_count_that_is_not_whole_positive_and_plain_is_refused() {
        for text in ["", "0", "-5", "+5", "1.5", "1.000", "2,5M", "1e-3", "1e20", "M", "ten", "1.2345k"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
