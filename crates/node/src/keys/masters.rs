//! The files of the master keys: `master.key`, and `master-2.toml` and so on for each that has replaced it.
//!
//! None is ever removed, since a retry of any age is compared and answered under the key of its time.

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::{
    api_keys::Asked,
    hsm::Hsm,
    vault::{Rotation, Vault},
};
use crate::{fair::Seed, files};

/// What a key's hex follows if the HSM guards it.
const WRAPPED: &str = "pkcs11:";
const LARGEST_FILE: u64 = 1 << 16;

/// The master keys in a folder of keys. They count from 1.
pub(crate) struct Masters(PathBuf);

/// The file of a later key.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Later<T> {
    key: T,
    handover: String,
    asked: Asked,
}

impl Masters {
    pub(crate) fn in_folder(keys: &Path) -> Self {
        Self(keys.into())
    }

    pub(crate) fn path(&self, number: usize) -> PathBuf {
        self.0.join(if number == 1 { "master.key".into() } else { format!("master-{number}.toml") })
    }

    /// Reads them all.
    pub(crate) fn open(&self) -> Result<Vault, String> {
        let vault = Vault::new(&self.read(1)?.0);
        self.follow(&vault)?;
        vault.seal_with(vault.keys());
        Ok(vault)
    }

    /// Gives `vault` those that it lacks.
    pub(crate) fn follow(&self, vault: &Vault) -> Result<(), String> {
        for number in (vault.keys() + 1..).take_while(|&number| self.path(number).exists()) {
            let (master, rotation) = self.read(number)?;
            if !rotation.is_some_and(|rotation| vault.add(&master, rotation)) {
                return Err(format!("{} does not follow the key before it", self.path(number).display()));
            }
        }
        Ok(())
    }

    /// Keeps `master` as that `number`, durably, unless there is such a key. Returns whether it did.
    pub(crate) fn add(
        &self,
        number: usize,
        master: &Seed,
        rotation: Option<&Rotation>,
    ) -> Result<bool, String> {
        let (path, text) = (self.path(number), self.text(master, rotation)?);
        files::write_new(&path, &*text).map_err(|why| cannot_write(&path, &why))
    }

    /// Puts every key under `hsm`'s, and returns how many there are. If it is cut short, it can be run again.
    pub(crate) fn guard(&self, hsm: &Hsm) -> Result<usize, String> {
        let (keys, settings) = (self.open()?.keys(), self.0.join("hsm.toml"));
        if self.hsm()?.is_some_and(|known| (&known.token, &known.label) != (&hsm.token, &hsm.label)) {
            return Err(format!("another key guards these already, which {} names", settings.display()));
        }
        // Nothing changes until the module has been seen to work.
        hsm.make_key().and_then(|()| hsm.wrap(&self.read(1)?.0))?;
        let replace =
            |path: &Path, text: &str| files::write(path, text).map_err(|why| cannot_write(path, &why));
        replace(&settings, &toml::to_string(hsm).map_err(|why| why.to_string())?)?;
        for number in 1..=keys {
            let (master, rotation) = self.read(number)?;
            replace(&self.path(number), &self.text(&master, rotation.as_ref())?)?;
        }
        Ok(keys)
    }

    fn hsm(&self) -> Result<Option<Hsm>, String> {
        let path = self.0.join("hsm.toml");
        let parse = |text: String| {
            toml::from_str(&text).map_err(|why| format!("{}: {}", path.display(), why.message()))
        };
        path.exists().then(|| files::read_text(&path, LARGEST_FILE).and_then(parse)).transpose()
    }

    fn text(&self, master: &Seed, rotation: Option<&Rotation>) -> Result<Zeroizing<String>, String> {
        let key = Zeroizing::new(match self.hsm()? {
            Some(hsm) => format!("{WRAPPED}{}", hex::encode(hsm.wrap(master)?)),
            None => hex::encode(master.expose()),
        });
        let Some(Rotation { handover, asked }) = rotation else { return Ok(key) };
        let later = Later { key: key.as_str(), handover: handover.to_string(), asked: asked.clone() };
        toml::to_string(&later).map(Zeroizing::new).map_err(|why| why.to_string())
    }

    fn read(&self, number: usize) -> Result<(Seed, Option<Rotation>), String> {
        let path = self.path(number);
        let read = || {
            let text = std::fs::File::open(&path).and_then(|file| crate::text::read(file, LARGEST_FILE));
            let text = Zeroizing::new(text.map_err(|why| why.to_string())?);
            if number == 1 {
                return Ok((self.key(text.trim())?, None));
            }
            let Later::<String> { key, handover, asked } =
                toml::from_str(&text).map_err(|why| why.message().to_owned())?;
            let rotation = Rotation { handover: handover.parse().map_err(|why| format!("{why}"))?, asked };
            Ok((self.key(&Zeroizing::new(key))?, Some(rotation)))
        };
        read().map_err(|why: String| {
            format!(
                "cannot read the master key {}: {why}. The store's seeds are encrypted under it",
                path.display()
            )
        })
    }

    fn key(&self, text: &str) -> Result<Seed, String> {
        let Some(wrapped) = text.strip_prefix(WRAPPED) else {
            return text.parse().map_err(|_| "it must hold 64 hex digits".into());
        };
        let hsm = self.hsm()?.ok_or("an HSM guards it, and hsm.toml is not beside it")?;
        hsm.open(&hex::decode(wrapped).map_err(|why| why.to_string())?)
    }
}

fn cannot_write(path: &Path, why: &io::Error) -> String {
    format!("cannot write {}: {why}", path.display())
}
