//! The folder that takes a report. Each file is replaced whole, so that a full disk cannot leave half of one.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use cutcard::fair::Digest;
use serde::Serialize;

/// A folder that can be written to.
pub(crate) struct Folder(PathBuf);

/// A file and its checksum.
#[derive(Debug, Serialize)]
pub(super) struct Listed {
    file: String,
    sha256: String,
}

impl Folder {
    /// Makes the folder and tries it, so that a bad path is known before the slow work.
    pub(crate) fn prepare(path: &Path) -> anyhow::Result<Self> {
        (fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path))).with_context(|| {
            format!("cannot write to {}: give --out a folder that you may write to", path.display())
        })?;
        Ok(Self(path.into()))
    }

    /// A file with no name, on the same disk, that is gone once it is closed.
    pub(crate) fn scratch(&self) -> std::io::Result<File> {
        tempfile::tempfile_in(&self.0)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Writes a list in the form that `sha256sum --check` reads.
    pub(super) fn put_checksums<'a>(
        &self,
        name: &str,
        files: impl IntoIterator<Item = &'a Listed>,
    ) -> anyhow::Result<()> {
        let line = |Listed { file, sha256 }: &Listed| format!("{sha256}  {file}\n");
        self.put(name, files.into_iter().map(line).collect::<String>().as_bytes())
    }

    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        self.put_with(name, |file| Ok(file.write_all(bytes)?))
    }

    pub(super) fn put_with(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (path, draft) = (self.path(name), self.path(&format!(".{}.draft", name.replace('/', "-"))));
        let write = || {
            let mut file = BufWriter::new(File::create(&draft)?);
            fill(&mut file)?;
            file.flush()?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            anyhow::Ok(fs::rename(&draft, &path)?)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| {
            format!("cannot write {}: close it if it is open, and check the disk's space", path.display())
        })
    }
}

impl Listed {
    pub(super) fn new(file: &str, sha256: Digest) -> Self {
        Self { file: file.into(), sha256: sha256.to_string() }
    }
}
