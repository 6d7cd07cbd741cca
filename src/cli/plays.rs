//! `cutcard plays`

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use cutcard::{
    files::{find_ruleset, read_lines},
    games::{
        Rules,
        backgammon::{Backgammon, Position},
        matches::Match,
    },
};
use serde::{Deserialize, Serialize};

use super::{Verdict, output::say};

const LARGEST_INPUT: u64 = 1 << 28;
/// Unless all are asked for, the resulting positions are listed where there are no more than this.
const FEW: usize = 6;

/// List the legal backgammon plays in given positions.
///
/// Reads JSON Lines, or one JSON list, of objects with `mover`, `opponent` and two `dice`. Each side is 25
/// counts: its checkers on its own points 1 to 24, then on its bar. The rest of its 15 are off.
///
/// Writes each line back with `plays`, the number of positions that the turn can end in, and `results`,
/// those positions, where there are at most six. If a line comes with `plays` or `results` of its own that
/// differ, it is reported and the exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard plays backgammon-international < positions.jsonl\n  \
    cutcard plays backgammon-long positions.jsonl --all")]
pub(super) struct Args {
    /// A built-in backgammon id, or a TOML file.
    ruleset: String,
    /// The positions [default: standard input]
    file: Option<PathBuf>,
    /// List the results however many there are, each with the action that makes it.
    #[arg(long)]
    all: bool,
    /// Print one JSON value: a list of what would be the lines.
    #[arg(long)]
    json: bool,
}

/// A line of the input or of the output.
#[derive(Deserialize, Serialize)]
#[serde(expecting = "an object with `mover`, `opponent` and `dice`")]
struct Case {
    mover: Vec<u8>,
    opponent: Vec<u8>,
    dice: Vec<u8>,
    plays: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<After>>,
}

/// Where a play ends.
#[derive(Deserialize, Serialize)]
struct After {
    mover: Vec<u8>,
    opponent: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let ruleset = find_ruleset(&self.ruleset)?;
        let Rules::Backgammon(rules) = ruleset.rules() else {
            bail!("{} is not backgammon: name a ruleset such as backgammon-international", ruleset.id());
        };
        let text = match self.file.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => read_lines(path, LARGEST_INPUT)?,
            None => {
                cutcard::text::read(std::io::stdin(), LARGEST_INPUT).context("cannot read standard input")?
            }
        };

        let (mut answers, mut verdict) = (Vec::new(), Verdict::Holds);
        for (place, case) in read_cases(&text)? {
            let (answer, difference) = self.answer(rules, case).with_context(|| place.clone())?;
            if let Some(difference) = difference {
                eprintln!("{}", super::output::printable(&format!("{place}: {difference}")));
                verdict = Verdict::Fails;
            }
            answers.push(answer);
        }
        if self.json {
            say!("{}", serde_json::to_string(&answers)?);
        } else {
            for answer in &answers {
                say!("{}", serde_json::to_string(answer)?);
            }
        }
        Ok(verdict)
    }

    /// The answer to `case`, and how it differs from the one that the case came with, if it does.
    fn answer(&self, rules: &Match<Backgammon>, case: Case) -> anyhow::Result<(Case, Option<String>)> {
        let dice = case.dice[..].try_into().ok().context("`dice` must be two numbers, for a double too")?;
        let mut plays = rules.plays(&position(&case.mover, &case.opponent)?, dice)?;
        plays.sort_by_key(|&(_, after)| after);

        let mut difference = None;
        if let Some(results) = &case.results {
            let given = results.iter().map(|after| position(&after.mover, &after.opponent));
            let mut given = given.collect::<Result<Vec<_>, _>>().context("in `results`")?;
            given.sort();
            if !given.iter().eq(plays.iter().map(|(_, after)| after)) {
                difference = Some("its `results` are not those of the legal plays".into());
            }
        }
        if let Some(given) = case.plays.filter(|&given| given != plays.len()) {
            difference = Some(format!("its `plays` is {given}, but there are {}", plays.len()));
        }

        let count = plays.len();
        let after = |(action, Position { mover, opponent })| After {
            mover: mover.into(),
            opponent: opponent.into(),
            action: self.all.then_some(action),
        };
        let results = (self.all || count <= FEW).then(|| plays.into_iter().map(after).collect());
        Ok((Case { plays: Some(count), results, ..case }, difference))
    }
}

/// The cases in JSON Lines or in one JSON list, each with the words that point to it.
fn read_cases(text: &str) -> anyhow::Result<Vec<(String, Case)>> {
    const FORM: &str = "a position is one JSON object whose counts and dice are whole numbers";
    let cases: Vec<_> = if text.trim_start().starts_with('[') {
        let list: Vec<Case> = serde_json::from_str(text).map_err(|error| anyhow!("{error}; {FORM}"))?;
        (1..).map(|number| format!("position {number}")).zip(list).collect()
    } else {
        let read = |(number, line): (usize, &str)| match serde_json::from_str(line) {
            Ok(case) => Ok((format!("line {number}"), case)),
            // The parser sees this line alone, and so calls it line 1.
            Err(error) => bail!("line {number}: {}; {FORM}", error.to_string().replace("line 1 ", "")),
        };
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        lines.map(read).collect::<anyhow::Result<_>>()?
    };
    ensure!(!cases.is_empty(), "the input holds no position");
    Ok(cases)
}

fn position(mover: &[u8], opponent: &[u8]) -> anyhow::Result<Position> {
    let side = |name: &str, counts: &[u8]| {
        counts.try_into().ok().with_context(|| {
            format!("`{name}` has {} counts, but needs 25: points 1 to 24, then the bar", counts.len())
        })
    };
    Ok(Position { mover: side("mover", mover)?, opponent: side("opponent", opponent)? })
}
