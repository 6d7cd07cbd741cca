//! Moves the log's past into the archive: first a copy that has been read back, and only then the stubs.
//!
//! Each step is whole or absent, and leaves every event in the store, the archive or both. So a run that is cut short
//! loses nothing, and the next takes up its work.

use std::{
    collections::BTreeSet,
    ops::Range,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{
    config::Config, error::StoreError, last_checkpoint::LastCheckpoint, offline::Offline,
    opening::open_shedder,
};
use crate::{
    log::{Checkpoint, Frontier, Subtree, Subtrees, is_consistent, leaf_hash},
    read::{History, TILE_LEVEL},
    store::{self, Archived, Entry, Packer, Part, Segment, Shedder, Shelf},
};

/// A segment is made in memory, and this many events come to about 70 MB.
const EVENTS_IN_SEGMENT: u64 = 1 << 20;
/// On SQLite the node's commits wait for each of these.
const EVENTS_IN_STEP: u64 = 4096;
const PATIENCE: Duration = Duration::from_secs(600);
/// While play goes on, the work rests for this many times as long as it has run.
const REST: u32 = 4;

/// What a run of [`archive`] did.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Archiving {
    /// How many events the archive now holds.
    pub events: u64,
    /// The segments that this run added.
    pub segments: Vec<String>,
    /// Their size.
    pub bytes: u64,
}

struct Archiver<'a> {
    history: &'a History,
    shedder: Box<dyn Shedder>,
    pace: Pace<'a>,
}

/// Leaves the machine to the nodes while they are busy.
struct Pace<'a> {
    history: &'a History,
    /// When the last rest ended, and the log's size when it began.
    since: Instant,
    size: u64,
}

/// Moves the events from before a time, in milliseconds since 1970, to the folder or bucket at `url`. Those of rounds
/// that are open stay in the store too. `progress` is told how many events are done, and their number.
pub fn archive(
    config: &Config,
    url: &str,
    before_millis: i64,
    mut progress: impl FnMut(u64, u64),
) -> Result<Archiving, StoreError> {
    let url = url.trim();
    let shelf = Shelf::at(url, PATIENCE)
        .map_err(|why| StoreError::new(format_args!("that is no place for an archive: {why}")))?;
    let history = &Offline::open_in_service(config)?.history;
    // Every start hashes the log up to the kept checkpoint, so that must not be left behind in the archive.
    let signed = LastCheckpoint::in_folder(&config.keys).raise_surely(history)?;
    let mut archiver = Archiver {
        history,
        shedder: open_shedder(config)?,
        pace: Pace { history, since: Instant::now(), size: signed.size() },
    };

    let mut archived = history.journal.archived()?.unwrap_or(Archived {
        url: url.into(),
        edge: Frontier::default(),
        shed: 0,
    });
    if archived.url != url {
        archiver.check_moved(&archived, &shelf)?;
        archived.url = url.into();
        archiver.shedder.extend(archived.edge.size(), &archived, &[], &[]).map_err(overtaken)?;
    }
    let (start, mut done) = (archived.edge.size(), Archiving::default());
    let end = history.publisher().index_at(before_millis, start..signed.size())?;
    while archived.edge.size() < end {
        let events = archived.edge.size()..end.min(archived.edge.size() + EVENTS_IN_SEGMENT);
        let segment = archiver.pack(&events)?;
        done.bytes += segment.bytes.len() as u64;
        done.segments.push(segment.name.clone());
        archived.edge = archiver.shelve(segment, &shelf, &archived, &signed)?;
        progress(events.end - start, end - start);
    }
    done.events = archived.edge.size();
    archiver.shed(&archived, &mut progress)?;
    Ok(done)
}

impl Archiver<'_> {
    /// Checks that `shelf` has every block of the archive.
    fn check_moved(&mut self, archived: &Archived, shelf: &Shelf) -> Result<(), StoreError> {
        let mut next = 0;
        while let Some(block) = self.history.journal.block(next)? {
            shelf.events_of(&block).map_err(|why| {
                StoreError::new(format_args!(
                    "this store's archive is at {}. To move it, first copy all of it: in the new place, {}: {why}",
                    archived.url, block.segment
                ))
            })?;
            next = block.events.end;
        }
        Ok(())
    }

    fn pack(&mut self, events: &Range<u64>) -> Result<Segment, StoreError> {
        let (mut publisher, mut packer) = (self.history.publisher(), Packer::new(events.start));
        let checkpoint = publisher.checkpoint_within(events.end, self.history.journal.size()?)?;
        publisher.export(events.start, checkpoint, |lines| {
            packer.add(&lines);
            Ok(self.pace.rest()?)
        })?;
        Ok(packer.finish())
    }

    /// Stores `segment`, reads it back, holds it to the `signed` log, and then lists it. Returns the archive's new edge.
    fn shelve(
        &mut self,
        segment: Segment,
        shelf: &Shelf,
        before: &Archived,
        signed: &Checkpoint,
    ) -> Result<Frontier, StoreError> {
        let Segment { name, bytes, blocks } = segment;
        let failed = |why: String| {
            StoreError::new(format_args!("{name} is not archived, and its events stay in the store: {why}"))
        };
        shelf.put(&name, bytes.clone()).map_err(failed)?;
        let copy = shelf.get(&name, 0..bytes.len() as u64).map_err(failed)?;
        if copy != bytes {
            return Err(failed("what was read back is not what was written".into()));
        }
        let (mut edge, mut publisher) = (before.edge.clone(), self.history.publisher());
        for block in &blocks {
            let leaves = block.open(&copy[block.bytes.start as usize..block.bytes.end as usize]);
            leaves.map_err(|why| failed(why.to_string()))?.iter().for_each(|leaf| edge.push(leaf_hash(leaf)));
            self.pace.rest()?;
        }
        let (from, until) = (before.edge.size(), edge.size());
        if !is_consistent(
            (until, edge.root()),
            (signed.size(), signed.root()),
            &publisher.consistency(until, signed.size())?,
        ) {
            return Err(failed("they do not hash to the log's checkpoint, so the store is damaged".into()));
        }
        let of_level = |level| (from >> level..until >> level).map(move |index| Subtree { level, index });
        let hashed =
            (TILE_LEVEL..u64::BITS).flat_map(of_level).map(|subtree| Ok((subtree, publisher.hash(subtree)?)));
        let subtrees = hashed.collect::<Result<Vec<_>, StoreError>>()?;
        let now = Archived { edge, ..before.clone() };
        self.shedder.extend(from, &now, &blocks, &subtrees).map_err(overtaken)?;
        Ok(now.edge)
    }

    /// Leaves a stub for each archived entry that the engine cannot need.
    fn shed(&mut self, archived: &Archived, progress: &mut dyn FnMut(u64, u64)) -> Result<(), StoreError> {
        let (size, needed) = (archived.edge.size(), self.needed(archived.edge.size())?);
        let is_needed = |entry: &Range<u64>| needed.range(entry.clone()).next().is_some();
        let stubs = |entries: &[Range<u64>]| {
            let stub = |entry: &Range<u64>| (entry.start, Entry::stub(entry.end - entry.start));
            Vec::from_iter(entries.iter().filter(|entry| !is_needed(entry)).map(stub))
        };
        let spared = self.shedder.spared()?;
        let mut has_freed = spared.iter().any(|entry| !is_needed(entry));
        for entries in spared.chunks(EVENTS_IN_STEP as usize / 4) {
            self.shedder.rewrite(&stubs(entries), &[], 0)?;
            self.pace.rest()?;
        }
        let mut next = archived.shed;
        while next < size {
            let mut entries = self.shedder.entries(next..size.min(next + EVENTS_IN_STEP))?;
            entries.retain(|entry| entry.end <= size);
            let Some(last) = entries.last() else { break };
            let spared =
                Vec::from_iter(entries.iter().filter(|entry| is_needed(entry)).map(|entry| entry.start));
            self.shedder.rewrite(&stubs(&entries), &spared, last.end)?;
            (next, has_freed) = (last.end, true);
            progress(next - archived.shed, size - archived.shed);
            self.pace.rest()?;
        }
        if has_freed && let Err(why) = self.shedder.reclaim() {
            tracing::warn!(%why, "the events are archived, but the database has yet to take back their space");
        }
        Ok(())
    }

    /// The events before `size` that loading the open tables reads.
    ///
    /// An entry without a checksum is checked by hashing its neighbours. So any that stays among stubs gets one now.
    fn needed(&mut self, size: u64) -> Result<BTreeSet<u64>, StoreError> {
        let (journal, mut needed) = (&self.history.journal, BTreeSet::new());
        let mut unchecked = Vec::from_iter(
            journal
                .read(size..size.next_multiple_of(1 << TILE_LEVEL))?
                .into_iter()
                .filter(|leaf| !leaf.is_checked)
                .map(|leaf| leaf.index),
        );
        for page in self.history.log.open_tables(journal.size()?) {
            for (table, round) in page? {
                let mut leaves = journal.entries_around(&table, round, Part::Whole)?;
                let opening = self.history.first_event(&table, round)?;
                if let Some(opened) = opening.opened().filter(|opened| opened.settings_round > 0) {
                    leaves.extend(journal.entries_around(&table, opened.settings_round, Part::Opening)?);
                }
                leaves.retain(|leaf| leaf.index < size);
                needed.extend(leaves.iter().map(|leaf| leaf.index));
                unchecked.extend(leaves.iter().filter(|leaf| !leaf.is_checked).map(|leaf| leaf.index));
            }
            self.pace.rest()?;
        }
        unchecked.sort_unstable();
        unchecked.dedup();
        for run in unchecked.chunk_by(|before, after| before + 1 == *after) {
            for entry in self.shedder.entries(run[0]..run[0] + run.len() as u64)? {
                let leaves =
                    Vec::from_iter(self.history.log.read(entry.clone())?.into_iter().map(|leaf| leaf.bytes));
                self.shedder.rewrite(&[(entry.start, Entry::pack(&leaves))], &[], 0)?;
            }
        }
        Ok(needed)
    }
}

impl Pace<'_> {
    fn rest(&mut self) -> Result<(), store::Error> {
        let (worked, size) = (self.since.elapsed(), self.history.journal.size()?);
        if std::mem::replace(&mut self.size, size) < size {
            std::thread::sleep((worked * REST).min(Duration::from_secs(1)));
        }
        self.since = Instant::now();
        Ok(())
    }
}

fn overtaken(why: store::Error) -> StoreError {
    match why {
        store::Error::Conflict => {
            StoreError::new("another `cutcard archive` is at work on this store: let it finish")
        }
        why => why.into(),
    }
}
