//! Keeps a process from writing a store that is no longer its own.
//!
//! The lock file only turns a second process away early, and anyone can remove it. So a process takes the next writer's
//! number with its first write, and every later transaction checks that no higher one has been taken. It also checks that
//! the files still have their names: SQLite would go on syncing a deleted file, which nobody can ever open again.

use std::{
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

use rusqlite::Connection;

use super::reader::log_size;
use crate::store::Error;

pub(super) struct Fence {
    /// This process's number, once it has written.
    writer: Option<i64>,
    /// The size of the log when it last looked.
    log_size: u64,
    files: Vec<(PathBuf, FileId)>,
}

/// What a check has read.
pub(super) struct Checked {
    pub(super) log_size: u64,
    pub(super) requires_api_keys: bool,
    /// The number that a write must store, unless this process has one.
    pub(super) new_writer: Option<i64>,
}

/// The store's file, its write-ahead log and the index of that.
pub(super) fn files(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|suffix| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

impl Fence {
    /// The fence of the store at `path`, which `connection` has open.
    pub(super) fn new(path: &Path, connection: &Connection) -> Result<Self, Error> {
        let log_size = log_size(connection)?;
        // SQLite keeps the other two beside the file that a link leads to.
        let path = fs::canonicalize(path).map_err(|why| Error::Unavailable(why.to_string()))?;
        let identified = files(&path).into_iter().map(|path| Ok((path.clone(), file_id(&path)?)));
        let files =
            identified.collect::<io::Result<_>>().map_err(|why| Error::Unavailable(why.to_string()))?;
        Ok(Self { writer: None, log_size, files })
    }

    /// Checks, in a transaction, that nobody else has written.
    pub(super) fn check(&mut self, transaction: &Connection) -> Result<Checked, Error> {
        self.check_files()?;
        let (latest, requires_api_keys): (i64, bool) = transaction
            .prepare_cached("SELECT writer, requires_api_keys FROM guards")?
            .query_row([], |row| row.try_into())?;
        let size = log_size(transaction)?;
        if self.writer.map_or(size > self.log_size, |own| own != latest) {
            return Err(Error::Lost(
                "another cutcard process has written to this store, so this one stops".into(),
            ));
        }
        if size < self.log_size {
            return Err(Error::Lost(format!("the store has lost event {size}, which it had committed")));
        }
        self.log_size = size;
        Ok(Checked {
            log_size: size,
            requires_api_keys,
            new_writer: self.writer.is_none().then_some(latest + 1),
        })
    }

    /// Notes that a write which was `checked` is durable, and has added so many `events`. Only then may it be acknowledged.
    /// Returns their indices.
    pub(super) fn passed(&mut self, checked: &Checked, events: u64) -> Result<Range<u64>, Error> {
        let added = checked.log_size..checked.log_size + events;
        (self.writer, self.log_size) = (self.writer.or(checked.new_writer), added.end);
        self.check_files().map(|()| added)
    }

    fn check_files(&self) -> Result<(), Error> {
        for (path, id) in &self.files {
            match file_id(path) {
                Ok(found) if found == *id => {}
                Err(why) if why.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::Unavailable(format!("{}: {why}", path.display())));
                }
                _ => {
                    return Err(Error::Lost(format!(
                        "{} was deleted or replaced while the service ran",
                        path.display()
                    )));
                }
            }
        }
        Ok(())
    }
}

type FileId = (u64, u64);

/// It asks for no time of the file. Linux would then keep that time finely, and so write it out with every sync.
#[cfg(target_os = "linux")]
fn file_id(path: &Path) -> io::Result<FileId> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
    let found = statx(CWD, path, AtFlags::empty(), StatxFlags::INO)?;
    Ok((makedev(found.stx_dev_major, found.stx_dev_minor), found.stx_ino))
}

#[cfg(all(unix, not(target_os = "linux")))]
fn file_id(path: &Path) -> io::Result<FileId> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|found| (found.dev(), found.ino()))
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn file_id(path: &Path) -> io::Result<FileId> {
    fs::metadata(path).map(|_| (0, 0))
}
