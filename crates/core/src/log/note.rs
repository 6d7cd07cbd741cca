//! C2SP signed notes (c2sp.org/signed-note) with Ed25519: lines of text, an empty line, and signatures.
//!
//! A note may carry signatures of other keys, such as a witness's. They are kept, and checked only for whoever asks.

use std::{fmt, str::FromStr};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};

use crate::fair::{Digest, Origin};

/// The byte that names Ed25519 in a key's encoding.
const ED25519: u8 = 1;
const SIGNATURE_MARK: &str = "\u{2014} ";
/// What a remark has in place of a key's id.
const REMARK_ID: &[u8] = &[0; 4];
const MAX_SIGNATURES: usize = 100;

/// A text with signatures, none of which has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    signatures: Vec<SignatureLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SignatureLine {
    name: String,
    /// The key's id, then the signature.
    bytes: Vec<u8>,
}

/// The public half of a signing key, written as `name+id+key`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifierKey(PublicKey);

/// An Ed25519 key, with a name and the byte that says what it signs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PublicKey {
    name: String,
    kind: u8,
    pub(super) key: VerifyingKey,
}

/// The house's signing key. It is wiped when dropped, and `Debug` shows only its public half.
pub struct Signer {
    key: SigningKey,
    public: VerifierKey,
    /// What it adds to every note.
    remark: Option<(&'static str, Vec<u8>)>,
}

/// Why a note, a checkpoint or a key cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadNote {
    #[error("not a signed note: {0}")]
    Malformed(&'static str),
    #[error("not a checkpoint, whose lines are an origin, a size and a base64 hash")]
    NotCheckpoint,
    #[error("not a receipt or a signed commitment")]
    NotReceipt,
    #[error("not a public key, which is written as name+8 hex digits+base64")]
    NotKey,
    #[error("it has no signature of the key {0}")]
    Unsigned(String),
    #[error("its signature does not verify under the key {0}")]
    Forged(String),
    #[error("the key {0} has been handed over twice, in different words")]
    TwoSuccessors(String),
    #[error("it is signed with a key that the house has since replaced")]
    Replaced,
}

impl Note {
    /// The signed lines, each with its line feed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What its keeper wrote under `name`. Nobody has signed that.
    pub(super) fn remark(&self, name: &str) -> Option<&[u8]> {
        self.signatures.iter().find(|line| line.name == name)?.bytes.strip_prefix(REMARK_ID)
    }

    /// This note with `remark` as the only one under `name`. It stands where a signature would, so that every
    /// reader of notes passes over it.
    pub(super) fn with_remark(mut self, name: &str, remark: &[u8]) -> Self {
        self.signatures.retain(|line| line.name != name);
        self.signatures.push(SignatureLine { name: name.into(), bytes: [REMARK_ID, remark].concat() });
        self
    }

    /// This note with only the lines whose names are `wanted`.
    pub(super) fn keeping(mut self, wanted: impl Fn(&str) -> bool) -> Self {
        self.signatures.retain(|line| wanted(&line.name));
        self
    }

    /// This note with the `wanted` lines of `other` too.
    pub(super) fn joined(mut self, other: &Self, wanted: impl Fn(&str) -> bool) -> Self {
        self.signatures.extend(other.signatures.iter().filter(|line| wanted(&line.name)).cloned());
        self
    }

    /// What stands in each line that claims to be `key`'s.
    pub(super) fn signatures_of<'a>(&'a self, key: &'a PublicKey) -> impl Iterator<Item = &'a [u8]> {
        let (id, named) = (key.id(), self.signatures.iter().filter(|line| line.name == key.name));
        named.filter_map(move |line| line.bytes.strip_prefix(&id))
    }

    /// Checks that `key` itself signed this note.
    pub fn check(&self, key: &VerifierKey) -> Result<(), BadNote> {
        let mut signatures = self.signatures_of(&key.0).peekable();
        signatures.peek().ok_or_else(|| BadNote::Unsigned(key.to_string()))?;
        match signatures.all(|signature| key.0.verifies(&self.text, signature)) {
            true => Ok(()),
            false => Err(BadNote::Forged(key.to_string())),
        }
    }
}

impl FromStr for Note {
    type Err = BadNote;

    fn from_str(note: &str) -> Result<Self, BadNote> {
        if note.chars().any(|c| c < ' ' && c != '\n') {
            return Err(BadNote::Malformed("it holds a control character"));
        }
        let (text, lines) = note.rsplit_once("\n\n").ok_or(BadNote::Malformed("it has no empty line"))?;
        let lines =
            lines.strip_suffix('\n').ok_or(BadNote::Malformed("it ends before its signature does"))?;
        let read = |line: &str| {
            let (name, encoded) = line.strip_prefix(SIGNATURE_MARK)?.split_once(' ')?;
            let bytes = BASE64.decode(encoded).ok().filter(|bytes| bytes.len() > 4 && is_name(name))?;
            Some(SignatureLine { name: name.into(), bytes })
        };
        let signatures = lines.split('\n').map(read).collect::<Option<Vec<_>>>();
        let signatures = signatures
            .filter(|signatures| signatures.len() <= MAX_SIGNATURES)
            .ok_or(BadNote::Malformed("what follows its empty line is not a list of signatures"))?;
        Ok(Self { text: format!("{text}\n"), signatures })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.text)?;
        self.signatures.iter().try_for_each(|line| write!(f, "{line}"))
    }
}

impl fmt::Display for SignatureLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{SIGNATURE_MARK}{} {}", self.name, BASE64.encode(&self.bytes))
    }
}

impl PublicKey {
    pub(super) fn new(name: &str, kind: u8, key: VerifyingKey) -> Option<Self> {
        is_name(name).then(|| Self { name: name.into(), kind, key })
    }

    pub(super) fn read(text: &str, kind: u8) -> Option<Self> {
        let (name, rest) = text.split_once('+')?;
        let (id, encoded) = rest.split_once('+')?;
        let key = VerifyingKey::try_from(BASE64.decode(encoded).ok()?.strip_prefix(&[kind])?).ok()?;
        Self::new(name, kind, key).filter(|key| hex::decode(id).is_ok_and(|id| id == key.id()))
    }

    pub(super) fn verifies(&self, message: &str, signature: &[u8]) -> bool {
        Signature::from_slice(signature)
            .is_ok_and(|signature| self.key.verify_strict(message.as_bytes(), &signature).is_ok())
    }

    /// The line in which this key gives `signature`.
    pub(super) fn line(&self, signature: &[u8]) -> SignatureLine {
        SignatureLine { name: self.name.clone(), bytes: [self.id().as_slice(), signature].concat() }
    }

    fn encoded(&self) -> Vec<u8> {
        [&[self.kind], self.key.as_bytes().as_slice()].concat()
    }

    fn id(&self) -> [u8; 4] {
        let [a, b, c, d, ..] = Digest::of([self.name.as_bytes(), b"\n", &self.encoded()].concat()).0;
        [a, b, c, d]
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}+{}", self.name, hex::encode(self.id()), BASE64.encode(self.encoded()))
    }
}

impl VerifierKey {
    /// The name that it signs under: for the house, its origin.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}

impl FromStr for VerifierKey {
    type Err = BadNote;

    fn from_str(text: &str) -> Result<Self, BadNote> {
        PublicKey::read(text, ED25519).map(Self).ok_or(BadNote::NotKey)
    }
}

impl fmt::Display for VerifierKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Signer {
    /// The key of the deployment `origin`, from its 32 secret bytes.
    pub fn new(origin: &Origin, secret: &[u8; 32]) -> Self {
        let key = SigningKey::from_bytes(secret);
        let public = PublicKey { name: origin.to_string(), kind: ED25519, key: key.verifying_key() };
        Self { public: VerifierKey(public), key, remark: None }
    }

    /// This key, which adds `remark` under `name` to every note.
    pub(super) fn remarking(self, name: &'static str, remark: Vec<u8>) -> Self {
        Self { remark: Some((name, remark)), ..self }
    }

    /// What checks this key's signatures.
    pub fn public(&self) -> &VerifierKey {
        &self.public
    }

    /// Signs `text`, which ends with a line feed.
    pub fn sign(&self, text: String) -> Note {
        let signatures = vec![self.public.0.line(&self.key.sign(text.as_bytes()).to_bytes())];
        self.remark
            .iter()
            .fold(Note { text, signatures }, |note, (name, remark)| note.with_remark(name, remark))
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signer({})", self.public)
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(|c: char| c == '+' || c.is_whitespace() || c < ' ')
}
