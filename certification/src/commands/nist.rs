//! `nist`: SP 800-22 on a file of bits.

use std::path::PathBuf;

use anyhow::Context;
use cutcard_statistical_tests::{Confidence, Verdict};

use crate::console::{self, Output};
use crate::count::parse_count;
use crate::randomness::bit_file::{BitFile, Examined, Format, STREAM_BITS};
use crate::randomness::text;
use crate::status::Status;
use crate::words::{counted, thousands};

const EXAMPLES: &str = "\
Examples:
  cutcard-cert nist bits.bin
  cutcard-cert stream | cutcard-cert nist - --streams 100";

/// Run the 15 tests of NIST SP 800-22 on a file of bits.
///
/// For one stream it lists every p-value. For several it checks how many pass each test, and whether
/// their p-values are uniform.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The bits, or - for standard input
    file: PathBuf,
    /// How the bits are written [default: found from the first bytes]
    #[arg(long)]
    format: Option<Format>,
    /// The length of each stream; a shorter file is tested as one stream
    #[arg(long, value_name = "N", value_parser = parse_stream_bits, default_value_t = STREAM_BITS)]
    stream_bits: usize,
    /// Stop after this many streams [default: all that the file holds]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    streams: Option<u64>,
    /// How many runs in a hundred a fair generator must pass
    #[arg(long, value_name = "PERCENT", default_value_t)]
    confidence: Confidence,
    #[command(flatten)]
    output: Output,
}

/// The Fourier transform of the longest stream takes about 3 GB.
fn parse_stream_bits(text: &str) -> Result<usize, String> {
    match parse_count(text)? {
        bits @ 100..=100_000_000 => Ok(bits as usize),
        _ => Err("a stream has from 100 to 100M bits".to_owned()),
    }
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let mut examined = self.examine().with_context(|| self.file.display().to_string())?;
        let missing =
            self.streams.filter(|&asked| examined.streams < asked || examined.stream_bits < self.stream_bits);
        // A pass would be taken for a pass on all that was asked for.
        if let Some(asked) = missing {
            let needed = thousands(asked.saturating_mul(self.stream_bits as u64));
            console::note(&format!(
                "warning: --streams {asked} needs {needed} bits; the file has fewer, and is not read twice"
            ));
            if examined.report.verdict == Verdict::Pass {
                examined.report.verdict = Verdict::Insufficient;
            }
        }
        self.output.print(&examined, || describe(&examined))?;
        Ok(examined.report.verdict.into())
    }

    fn examine(&self) -> anyhow::Result<Examined> {
        let file = BitFile::open(&self.file, self.format)?;
        file.examine(self.stream_bits, self.streams.unwrap_or(u64::MAX), self.confidence)
    }
}

fn describe(examined: &Examined) -> String {
    let Examined { report, format, streams, stream_bits, unused_bits, second_level, note } = examined;
    let mut out = format!(
        "{} of {} bits, read as {}",
        counted(*streams, "stream"),
        thousands(*stream_bits as u64),
        match format {
            Format::Packed => "packed bytes",
            Format::Ascii => "ASCII",
            Format::BitPerByte => "one bit to a byte",
        },
    );
    if *unused_bits > 0 {
        out += &format!(
            "; the last {} bits, too few for a stream, were not tested",
            thousands(*unused_bits as u64)
        );
    }
    out += "\n\n";
    if second_level.is_empty() {
        out += &text::tests(&report.tests);
    } else {
        // The rows hold every proportion and uniformity, so those are listed again only if they fail.
        let in_a_row = |name: &str| name.ends_with(" proportion") || name.ends_with(" uniformity");
        out += &text::second_level(second_level);
        out += "\n";
        out += &text::tests(
            report.tests.iter().filter(|test| test.verdict == Verdict::Fail || !in_a_row(&test.name)),
        );
        let unjudged = report.with_verdict(Verdict::Insufficient).find(|test| in_a_row(&test.name));
        if let Some((name, note)) = unjudged.and_then(|test| Some((&test.name, test.note.as_ref()?))) {
            out += &format!("\nSome uniformities are shown but not judged ({name}: {note}).\n");
        }
    }
    out + "\n" + &text::verdict(report) + &note.map_or(String::new(), |note| format!("{note}\n"))
}
