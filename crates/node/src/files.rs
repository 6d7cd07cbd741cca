//! The node's own files: read however an editor saved them, and written whole or not at all.

use std::{fs::File, io, path::Path};

use tempfile::NamedTempFile;

/// Reads a text file of at most `most` bytes. An error names the file.
pub(crate) fn read_text(path: &Path, most: u64) -> Result<String, String> {
    let text = File::open(path).and_then(|file| crate::text::read(file, most));
    text.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// An empty file beside `path`, which only its owner can read. It is removed unless it is [published](publish).
pub(crate) fn draft(path: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder_of(path))
}

/// Gives a draft the name `path`, durably and in one step.
pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
