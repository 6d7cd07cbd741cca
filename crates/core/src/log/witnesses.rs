//! Which witnesses a checker trusts, and how many must have cosigned: a C2SP policy (c2sp.org/tlog-policy).

use std::{collections::HashSet, fmt, str::FromStr};

use serde::Serialize;

use super::{
    checkpoint::Checkpoint,
    cosignature::WitnessKey,
    note::{BadNote, VerifierKey},
};

/// A checkpoint has room for about as many signatures.
const MOST_NAMES: usize = 96;

/// A policy: witnesses, groups of them, and the one whose word is enough.
///
/// ```text
/// witness regulator regulator.example+1f2e3d4c+BK... https://witness.regulator.example
/// witness lab lab.example+5b6a7988+BC...
/// group both all regulator lab
/// quorum both
/// ```
#[derive(Clone, Debug)]
pub struct Witnesses {
    logs: Vec<VerifierKey>,
    /// A group comes after its members.
    members: Vec<(String, Member)>,
    quorum: usize,
}

#[derive(Clone, Debug)]
enum Member {
    Witness(Box<WitnessKey>, Option<String>),
    Group { needs: usize, of: Vec<usize> },
}

/// Why a text is not a policy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a policy of witnesses: {0}")]
pub struct BadWitnesses(String);

/// One witness's word on a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cosigned {
    /// Its name in the policy.
    pub witness: String,
    /// How many events the log then had.
    pub events: u64,
    /// When, in seconds since 1970.
    pub at: u64,
}

/// A quorum's word that a log's first events are the only ones that they were shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Vouched {
    /// How many events.
    pub events: u64,
    /// The time by which enough of them had seen those events, in UTC.
    pub by: String,
    /// All who have.
    pub witnesses: Vec<Cosigned>,
}

impl Witnesses {
    /// Each witness's name and key, with its address if the policy gives one.
    #[doc(hidden)]
    pub fn each(&self) -> impl Iterator<Item = (&str, &WitnessKey, Option<&str>)> {
        self.members.iter().filter_map(|(name, member)| match member {
            Member::Witness(key, url) => Some((name.as_str(), &**key, url.as_deref())),
            Member::Group { .. } => None,
        })
    }

    /// The cosignatures of these witnesses on `checkpoint`. It fails if one is forged.
    pub fn cosigned(&self, checkpoint: &Checkpoint) -> Result<Vec<Cosigned>, BadNote> {
        let mut found = Vec::new();
        for (name, key, _) in self.each() {
            let cosigned = |at| Cosigned { witness: name.into(), events: checkpoint.size(), at };
            found.extend(key.cosigned(checkpoint)?.map(cosigned));
        }
        Ok(found)
    }

    /// Whether `cosigned`, which must all be of one history, make a quorum for its first `events`.
    pub fn vouched(&self, cosigned: &[Cosigned], events: u64) -> Option<Vouched> {
        let mut witnesses: Vec<_> = cosigned.iter().filter(|word| word.events >= events).cloned().collect();
        witnesses.sort_by_key(|word| word.at);
        let mut named = HashSet::new();
        witnesses.retain(|word| named.insert(word.witness.clone()));
        let enough = (1..=witnesses.len()).find(|&count| self.is_quorum(&witnesses[..count]))?;
        let by = jiff::Timestamp::from_second(witnesses[enough - 1].at.try_into().ok()?).ok()?;
        Some(Vouched { events, by: by.to_string(), witnesses })
    }

    /// The keys of the logs that the policy is for. Without any it is for all.
    pub(crate) fn logs(&self) -> &[VerifierKey] {
        &self.logs
    }

    fn is_quorum(&self, cosigned: &[Cosigned]) -> bool {
        let mut has_spoken: Vec<bool> = Vec::new();
        for (name, member) in &self.members {
            has_spoken.push(match member {
                Member::Witness(..) => cosigned.iter().any(|word| word.witness == *name),
                Member::Group { needs, of } => {
                    of.iter().filter(|&&member| has_spoken[member]).count() >= *needs
                }
            });
        }
        has_spoken[self.quorum]
    }

    fn named(&self, name: &str) -> Result<usize, String> {
        let found = self.members.iter().position(|(known, _)| known == name);
        found.ok_or_else(|| format!("no earlier line names a witness or a group {name:?}"))
    }

    fn add(&mut self, name: &str, member: Member) -> Result<(), String> {
        if name == "none" || self.named(name).is_ok() {
            return Err(format!("the name {name:?} is taken"));
        }
        if self.members.len() == MOST_NAMES {
            return Err(format!("a policy has at most {MOST_NAMES} witnesses and groups"));
        }
        self.members.push((name.into(), member));
        Ok(())
    }

    fn add_witness(&mut self, name: &str, key: &str, url: Option<&str>) -> Result<(), String> {
        let key = WitnessKey::read(key)
            .ok_or("that is not a witness's Ed25519 key, which is written as name+8 hex digits+base64")?;
        if let Some((other, ..)) = self.each().find(|(_, known, _)| known.is_same_key(&key)) {
            return Err(format!("that is the key of {other:?} again"));
        }
        self.add(name, Member::Witness(key.into(), url.map(String::from)))
    }

    fn add_group(&mut self, name: &str, needs: &str, names: &[&str]) -> Result<(), String> {
        let mut of = Vec::new();
        for name in names {
            let member = self.named(name)?;
            let has_it =
                |(_, group): &(_, Member)| matches!(group, Member::Group { of, .. } if of.contains(&member));
            if of.contains(&member) || self.members.iter().any(has_it) {
                return Err(format!("{name:?} is in a group already, and would count twice"));
            }
            of.push(member);
        }
        let needs = match needs.to_ascii_lowercase().as_str() {
            "all" => Some(of.len()),
            "any" => Some(1),
            number => number.parse().ok(),
        };
        let needs = needs.filter(|needs| (1..=of.len()).contains(needs));
        let needs = needs.ok_or("a group needs `all`, `any`, or from 1 to as many as it has members")?;
        self.add(name, Member::Group { needs, of })
    }
}

impl FromStr for Witnesses {
    type Err = BadWitnesses;

    fn from_str(text: &str) -> Result<Self, BadWitnesses> {
        let (mut policy, mut quorum) = (Self { logs: Vec::new(), members: Vec::new(), quorum: 0 }, None);
        for (number, line) in (1..).zip(text.lines()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let Some((first, rest)) = words.split_first().filter(|(first, _)| !first.starts_with('#')) else {
                continue;
            };
            let read = match (first.to_ascii_lowercase().as_str(), rest) {
                ("log", [key] | [key, _]) => key.parse().map(|key| policy.logs.push(key)).map_err(|why: BadNote| why.to_string()),
                ("witness", [name, key, url @ ..]) if url.len() < 2 => policy.add_witness(name, key, url.first().copied()),
                ("group", [name, needs, names @ ..]) => policy.add_group(name, needs, names),
                ("quorum", ["none"]) => Err("`quorum none` asks nothing of any witness".into()),
                ("quorum", [_]) if quorum.is_some() => Err("there is a quorum already".into()),
                ("quorum", [name]) => policy.named(name).map(|member| quorum = Some(member)),
                _ => Err("write `witness NAME KEY [URL]`, `group NAME all|any|NUMBER NAMES`, `quorum NAME` or `log KEY`".into()),
            };
            read.map_err(|why| BadWitnesses(format!("line {number}: {why}")))?;
        }
        policy.quorum = quorum.ok_or_else(|| BadWitnesses("it has no line `quorum NAME`".into()))?;
        Ok(policy)
    }
}

impl fmt::Display for Vouched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.witnesses.iter().map(|word| word.witness.as_str()).collect();
        write!(
            f,
            "the log's first {} events are vouched for by {}, as of {}",
            self.events,
            names.join(", "),
            self.by
        )
    }
}
