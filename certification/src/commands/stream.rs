//! `stream`: production bytes or outcomes on standard output, for other people's test suites.

use std::io::{self, BufWriter, IsTerminal, Read, Write};

use crate::count::parse_count;
use crate::randomness::draw::{Draw, KINDS};
use crate::randomness::fault::Fault;
use crate::randomness::production::{Entropy, RawBytes};
use crate::randomness::sampler::Sampler;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  cutcard-cert stream | dieharder -g 200 -a
  cutcard-cert stream --bytes 125M > raw.bin
  cutcard-cert stream --draw deck --rounds 1M > shuffles.txt";

/// Write the production generator's raw bytes, or its outcomes, to standard output.
///
/// It goes on until the reader leaves, unless --bytes or --rounds ends it.
#[derive(Debug, clap::Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// Stop after this many bytes
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "draw")]
    bytes: Option<u64>,
    /// How many 32-bit words to take from each round's stream; 1 gives just those that decide a spin
    #[arg(long, value_name = "N", default_value_t = RawBytes::WORDS_PER_ROUND, conflicts_with = "draw")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    words_per_round: u16,
    /// Write outcomes of this kind as text, a round a line
    #[arg(long, value_name = "KIND")]
    draw: Option<Draw>,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "draw")]
    rounds: Option<u64>,
    /// Plant a known defect in the outcomes, to try another suite on
    #[arg(long, value_name = "NAME", requires = "draw")]
    fault: Option<Fault>,
    /// Derive the server seeds from this number, so that the output can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self.write() {
            Err(error) if error.downcast_ref::<io::Error>().is_some_and(reader_left) => Ok(Status::Pass),
            written => written.map(|()| Status::Pass),
        }
    }

    fn write(&self) -> anyhow::Result<()> {
        let entropy = Entropy::from(self.seed);
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
        if let Some(draw) = &self.draw {
            self.fault.map_or(Ok(()), |fault| fault.require_any(std::slice::from_ref(draw)))?;
            Sampler { draw, entropy, fault: self.fault }.write(self.rounds.unwrap_or(u64::MAX), &mut out)?;
        } else {
            anyhow::ensure!(
                !io::stdout().is_terminal(),
                "raw bytes would garble the terminal; redirect them, or add --draw"
            );
            io::copy(
                &mut RawBytes::new(self.words_per_round, entropy).take(self.bytes.unwrap_or(u64::MAX)),
                &mut out,
            )?;
        }
        Ok(out.flush()?)
    }
}

fn reader_left(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
