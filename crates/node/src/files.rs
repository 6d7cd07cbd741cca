//! The node's own files: read however an editor saved them, and written whole or not at all.

#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// Reads a text file of at most `most` bytes. An error names the file.
pub(crate) fn read_text(path: &Path, most: u64) -> Result<String, String> {
    let text = File::open(path).and_then(|file| crate::text::read(file, most));
    text.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// Gives `path` these bytes, durably and in one step, and makes its folder if need be. Only its owner can read it.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    publish(draft_of(path, bytes.as_ref())?, path)
}

/// The same, unless there is such a file. Returns whether there was none.
pub(crate) fn write_new(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<bool> {
    let file = draft_of(path, bytes.as_ref())?;
    file.as_file().sync_all()?;
    let is_new = match file.persist_noclobber(path) {
        Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => return Err(lost.error),
        kept => kept.is_ok(),
    };
    // Whoever wrote it, the caller is about to rely on it.
    sync_folder_of(path).map(|()| is_new)
}

fn draft_of(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = make_folder(folder_of(path)).and_then(|()| draft(path))?;
    file.write_all(bytes).map(|()| file)
}

/// An empty file beside `path`, which only its owner can read. It is removed unless it is [published](publish).
pub(crate) fn draft(path: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder_of(path))
}

/// Gives a draft the name `path`, durably and in one step.
pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder_of(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a folder that only its owner can enter, with any that lead to it, durably. One that exists is left as it is.
pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    if path.is_dir() || path.as_os_str().is_empty() {
        return Ok(());
    }
    make_folder(folder_of(path))?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)?;
    sync_folder_of(path)
}

/// Makes an empty file that only its owner can read, unless there is one.
pub(crate) fn make_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    match options.write(true).create_new(true).open(path) {
        Err(why) if why.kind() != io::ErrorKind::AlreadyExists => Err(why),
        _ => Ok(()),
    }
}

/// Takes all rights to a file from those who are neither its owner nor in its group.
pub(crate) fn hide_from_others(path: &Path) {
    #[cfg(unix)]
    if let Ok(mode) = fs::metadata(path).map(|found| found.permissions().mode())
        && mode & 0o007 != 0
        && let Err(why) = fs::set_permissions(path, fs::Permissions::from_mode(mode & !0o007))
    {
        tracing::warn!(%why, "{} stays open to every user of this machine", path.display());
    }
}

/// Makes the name `path` durable.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}
