//! Signs that a record is at fault, and not the draw. They explain a verdict and do not change it.

use cutcard_statistical_tests::draws::Results;

use super::draw::{DOUBLE_ZERO, Draw};
use super::records::Records;

/// A sentence for each sign.
pub(crate) fn notes(draw: &Draw, records: &Records) -> Vec<String> {
    Vec::from_iter(lost_double_zero(draw, &records.results).into_iter().chain(sorted(records)))
}

/// A fair wheel gives ten zeros, none of them double, once in a thousand records.
fn lost_double_zero(draw: &Draw, Results { counts, rounds, .. }: &Results) -> Option<String> {
    let (zeros, expected) = (counts[0], *rounds as f64 / 38.0);
    let is_lost = draw.has_double_zero() && counts[usize::from(DOUBLE_ZERO)] == 0;
    (is_lost && zeros >= 10 && zeros as f64 > 1.4 * expected).then(|| {
        format!(
            "00 never comes and 0 comes about twice as often as it should ({zeros} times, for {expected:.0}), \
             as after a spreadsheet has made 0 of every 00; export the record again with that column as text"
        )
    })
}

fn sorted(Records { sorted, .. }: &Records) -> Option<String> {
    let spans =
        Vec::from_iter(sorted.iter().take(10).map(|span| format!("{} to {}", span.start(), span.end())));
    let more = if sorted.len() > spans.len() { " and more" } else { "" };
    (!sorted.is_empty()).then(|| {
        format!(
            "rounds {}{more} are sorted, as a record may be and a draw is not; their values were tested, but not their order",
            spans.join(", ")
        )
    })
}
