//! What each target does with its input.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, Cursor},
    str::FromStr,
    sync::LazyLock,
};

use cutcard_core::{
    approved::Approved,
    audit::{CheckedExport, Draws, Export, Kept, Receipt, Scenario, Settled, Unpacked},
    cards::{Card, CardSet, Shoe},
    fair::{Cut, Digest, Keys, Opening, Origin, Seed, TableId},
    games::Ruleset,
    ledger::Sum,
    log::{Checkpoint, Handover, Submission, VerifierKey, Witnesses},
    money::{Amount, Currency, Odds},
    text,
};

use crate::seeds;

/// The players' page finds a proof in a text, and then does all that `verify` does.
pub(crate) fn proof(input: &[u8]) -> bool {
    cutcard_wasm::check(&String::from_utf8_lossy(input), "", "").starts_with(r#"{"kind":"checked""#)
}

/// An export, or the same as the archive packs it. There the events are bare bytes, which a fuzzer can get into.
pub(crate) fn export(input: &[u8]) -> bool {
    let lines = || -> Box<dyn BufRead> {
        if input.starts_with(b"{") { Box::new(input) } else { Box::new(BufReader::new(Unpacked::new(input))) }
    };
    if let Ok(mut export) = CheckedExport::open(lines(), None) {
        while let Ok(Some(_)) = export.entry() {}
    }
    Export::open(lines())
        .is_ok_and(|export| export.audit(&Kept::default(), Cursor::new(Vec::new()), |_| {}).is_ok())
}

/// A ruleset, and then a round of it with the bets that the built-in one of its id was given.
pub(crate) fn ruleset(input: &[u8]) -> bool {
    static PLAYED: LazyLock<Vec<seeds::Played>> = LazyLock::new(seeds::played);
    let Ok(ruleset) = String::from_utf8_lossy(input).parse::<Ruleset>() else { return false };
    if let Some(played) = PLAYED.iter().find(|played| played.ruleset == ruleset.id()) {
        settle(&ruleset, &played.spots.join(" "), "", "");
    }
    true
}

/// Four lines: a built-in ruleset, spots, actions with `;` between, and draws. Without draws, a seed gives them.
pub(crate) fn play(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let [id, spots, actions, draws] = Vec::from_iter(text.splitn(4, '\n'))[..] else { return false };
    let Some(ruleset) = Ruleset::built_in().iter().find(|ruleset| ruleset.id() == id) else { return false };
    let settled = settle(ruleset, spots, actions, draws);
    // The actions come back in their canonical spelling, and with the defaults that were taken.
    if let Some(settled) = &settled
        && let Some(again) = settle(ruleset, spots, &settled.actions.join(";"), draws)
    {
        assert_eq!((&again.outcome, &again.actions), (&settled.outcome, &settled.actions));
    }
    settled.is_some()
}

fn settle(ruleset: &Ruleset, spots: &str, actions: &str, draws: &str) -> Option<Settled> {
    let seed = Digest::of(spots).to_string().parse().expect("a digest is as long as a seed");
    let draws = match draws {
        "" => Draws::Fair(Keys { seed, commitment: Digest::of(""), cuts: Vec::new(), openings: Vec::new() }),
        given => Draws::Given(given.into()),
    };
    let mut scenario = Scenario::new(ruleset.clone(), draws, Currency::gel());
    scenario.bets = spots.split_terminator(' ').take(20).map(|spot| (spot.into(), Amount(900))).collect();
    scenario.actions = actions.split_terminator(';').map(String::from).collect();
    scenario.settle().ok()
}

/// Whatever is signed, and the lists of whom and what to trust.
pub(crate) fn note(input: &[u8]) -> bool {
    let text = &*String::from_utf8_lossy(input);
    reads_back::<Checkpoint>(text)
        | reads_back::<Receipt>(text)
        | reads_back::<VerifierKey>(text)
        | reads_back::<Handover>(text)
        | reads_back::<Submission>(text)
        | text.parse::<Witnesses>().is_ok()
        | text.parse::<Approved>().is_ok()
}

/// The small values in requests and files, in any encoding.
pub(crate) fn word(input: &[u8]) -> bool {
    let Ok(text) = &text::read(input, 1 << 20) else { return false };
    let lari = Currency::gel();
    lari.parse(text)
        .inspect(|&amount| assert_eq!(lari.parse(&lari.format(amount)).ok(), Some(amount)))
        .is_ok()
        | lari.parse_stake(text).is_ok()
        | Currency::new(text, Some(8)).is_ok()
        | reads_back::<Odds>(text)
        | reads_back::<Sum>(text)
        | reads_back::<Card>(text)
        | reads_back::<Shoe>(text)
        | text.parse::<CardSet>().is_ok()
        | reads_back::<Cut>(text)
        | reads_back::<Opening>(text)
        | reads_back::<Digest>(text)
        | text.parse::<Seed>().is_ok()
        | reads_back::<Origin>(text)
        | reads_back::<TableId>(text)
}

/// Whether `text` is a `T`. If so, what that is written as must be read and written as the same.
fn reads_back<T: FromStr + Display>(text: &str) -> bool {
    let again = |text: &str| text.parse::<T>().ok().map(|read| read.to_string());
    again(text).inspect(|written| assert_eq!(again(written).as_ref(), Some(written))).is_some()
}

/// What the node alone reads: a database's URL, cursors and tokens, and its own rows.
pub(crate) fn node(input: &[u8]) -> bool {
    use cutcard_node::fuzzing::{database_url, place, row};
    let text = &*String::from_utf8_lossy(input);
    // These name files, which would be read.
    let names_file = ["sslrootcert", "sslcert", "sslkey"].iter().any(|name| text.contains(name));
    (!names_file && database_url(text)) | place(text) | row(input)
}

/// A line with a kind of draw, or with `bits`, and then somebody's file of them.
pub(crate) fn records(input: &[u8]) -> bool {
    let [kind, file] = Vec::from_iter(input.splitn(2, |&byte| byte == b'\n'))[..] else { return false };
    match str::from_utf8(kind) {
        Ok("bits") => cutcard_cert::fuzzing::bits(file),
        Ok(draw) => seeds::DRAWS.contains(&draw) && cutcard_cert::fuzzing::records(draw, file),
        Err(_) => false,
    }
}

/// The value of one of `cutcard-cert`'s options, after a byte that says which.
pub(crate) fn option(input: &[u8]) -> bool {
    let Some((&which, value)) = input.split_first() else { return false };
    let (words, _) = seeds::OPTIONS[usize::from(which) % seeds::OPTIONS.len()];
    let (before, flag) = words.rsplit_once(' ').expect("a command comes before its option");
    let option = format!("{flag}={}", String::from_utf8_lossy(value));
    cutcard_cert::fuzzing::arguments(before.split(' ').chain([option.as_str()]))
}
