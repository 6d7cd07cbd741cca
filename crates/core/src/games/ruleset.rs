//! A game with all its numbers, as TOML text that is named by its hash.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc, sync::LazyLock};

use serde::{Deserialize, Deserializer, de};

use super::{AnyGame, BUILT_IN, Game, Rules, Seating};
use crate::{
    cards::{BadShoe, Shoe},
    fair::{Digest, TableId},
};

const MAX_BYTES: usize = 64 * 1024;

/// A parsed and checked ruleset.
#[derive(Clone)]
pub struct Ruleset(Arc<Parsed>);

struct Parsed {
    header: Header,
    text: String,
    hash: Digest,
    options: BTreeMap<String, String>,
    rules: Rules,
    game: Arc<dyn AnyGame>,
}

/// The keys that every ruleset has. The rest belong to its game.
#[derive(Deserialize)]
pub(super) struct Header {
    id: String,
    name: String,
    game: String,
    engine: u32,
}

/// Why a text is no ruleset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRuleset(pub(super) String);

impl From<toml::de::Error> for BadRuleset {
    fn from(error: toml::de::Error) -> Self {
        Self(error.to_string().trim_end().into())
    }
}

impl Ruleset {
    /// The rulesets that come with the program.
    pub fn built_in() -> &'static [Self] {
        static ALL: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
            let parse =
                |text: &&str| text.parse().unwrap_or_else(|error| panic!("built-in ruleset: {error}"));
            BUILT_IN.iter().copied().flatten().map(parse).collect()
        });
        &ALL
    }

    /// The built-in ruleset called `id`.
    pub fn named(id: &str) -> Option<Self> {
        Self::built_in().iter().find(|ruleset| ruleset.id() == id).cloned()
    }

    /// This ruleset with other values under its `[options]`. The choices are written into the text, so
    /// that the hash promises them too.
    pub fn with_options(&self, choices: &BTreeMap<String, String>) -> Result<Self, BadRuleset> {
        if choices.is_empty() {
            return Ok(self.clone());
        }
        let mut document: toml_edit::DocumentMut =
            self.text().parse().map_err(|error| BadRuleset(format!("{error}")))?;
        for (name, choice) in choices {
            let option =
                document.get_mut("options").and_then(|options| options.as_table_like_mut()?.get_mut(name));
            let Some(value) = option.and_then(toml_edit::Item::as_value_mut) else {
                let known: Vec<&str> = self.options().keys().map(String::as_str).collect();
                return Err(BadRuleset(format!(
                    "{} has no option {name:?}; it has [{}]",
                    self.id(),
                    known.join(", ")
                )));
            };
            let chosen = match value {
                toml_edit::Value::Boolean(_) => choice.parse::<bool>().ok().map(toml_edit::Value::from),
                toml_edit::Value::Integer(_) => choice.parse::<i64>().ok().map(toml_edit::Value::from),
                _ => None,
            };
            let kind = value.type_name();
            let mut chosen = chosen.ok_or_else(|| {
                BadRuleset(format!("option {name} takes a value of type {kind}, not {choice:?}"))
            })?;
            *chosen.decor_mut() = value.decor().clone();
            *value = chosen;
        }
        document.to_string().parse()
    }

    /// Whether it is this build's ruleset of that id, apart from its options.
    pub fn is_built_in(&self) -> bool {
        let ours = Self::named(self.id()).and_then(|ours| ours.with_options(self.options()).ok());
        ours.is_some_and(|ours| ours.hash() == self.hash())
    }

    /// The short name that callers choose it by.
    pub fn id(&self) -> &str {
        &self.0.header.id
    }

    /// Its name for people.
    pub fn name(&self) -> &str {
        &self.0.header.name
    }

    /// The game whose code runs it.
    pub fn game_name(&self) -> &str {
        &self.0.header.game
    }

    /// The exact text, which is what is hashed.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The SHA-256 of the text.
    pub fn hash(&self) -> Digest {
        self.0.hash
    }

    /// What a caller may choose, with the present values.
    pub fn options(&self) -> &BTreeMap<String, String> {
        &self.0.options
    }

    /// The rules, under their own type.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// What `cutcard-cert` certifies for each of its bets, in percent, if it is built in and no option was changed.
    pub fn certified_returns(&self) -> BTreeMap<String, String> {
        static ALL: LazyLock<BTreeMap<String, BTreeMap<String, String>>> =
            LazyLock::new(|| toml::from_str(include_str!("returns.toml")).expect("the returns parse"));
        let is_unchanged = Self::named(self.id()).is_some_and(|built_in| built_in.hash() == self.hash());
        let mut named = ALL.get(self.id()).filter(|_| is_unchanged).cloned().unwrap_or_default();
        let others = named
            .remove("*")
            .into_iter()
            .flat_map(|usual| self.spots().into_iter().map(move |spot| (spot, usual.clone())));
        others.chain(named).collect()
    }

    /// Every spot that can be bet on.
    pub fn spots(&self) -> Vec<String> {
        self.game().spots()
    }

    /// Who plays in a round.
    pub fn seating(&self) -> Seating {
        self.game().seating()
    }

    /// Whether the game takes `bets` together.
    #[doc(hidden)]
    pub fn admits(&self, bets: &[&super::Bet<String>]) -> bool {
        self.game().admit(bets).is_ok()
    }

    /// Reads the `shoe` of a commitment: 52 digits that a round of this ruleset could start with, or `-`.
    pub(crate) fn read_shoe(&self, text: &str) -> Result<Option<Shoe>, BadShoe> {
        let Some(rule) = self.game().shoe() else {
            return if text == "-" { Ok(None) } else { Err(BadShoe::Unwanted) };
        };
        let shoe = text.parse()?;
        rule.check(&shoe)?;
        Ok(Some(shoe))
    }

    /// Reads a studio's real shoe, which may have run low: 52 digits, or nothing.
    pub(crate) fn read_studio_shoe(&self, text: &str) -> Result<Option<Shoe>, BadShoe> {
        match self.read_shoe(if text.is_empty() { "-" } else { text }) {
            Err(BadShoe::TooFew { .. }) => text.parse().map(Some),
            read => read,
        }
    }

    /// Whether a bet on `spot` backs a seat without taking it.
    pub fn backs(&self, spot: &str) -> bool {
        self.game().backs(spot)
    }

    pub(crate) fn game(&self) -> &Arc<dyn AnyGame> {
        &self.0.game
    }
}

impl FromStr for Ruleset {
    type Err = BadRuleset;

    fn from_str(text: &str) -> Result<Self, BadRuleset> {
        if text.len() > MAX_BYTES {
            return Err(BadRuleset(format!(
                "a ruleset is at most {MAX_BYTES} bytes, and this has {}",
                text.len()
            )));
        }
        let header: Header = toml::from_str(text)?;
        if header.id.parse::<TableId>().is_err() {
            return Err(BadRuleset("`id` must be 1 to 64 of the characters A-Z a-z 0-9 . _ -".into()));
        }
        let mut body: toml::Table = toml::from_str(text)?;
        body.retain(|key, _| !["id", "name", "game", "engine"].contains(&key));
        let options = body.get("options").and_then(toml::Value::as_table).into_iter().flatten();
        let options = options.map(|(name, value)| (name.clone(), value.to_string())).collect();
        let (rules, game) = Rules::parse(&header, body)?;
        Ok(Self(Arc::new(Parsed { header, text: text.into(), hash: Digest::of(text), options, rules, game })))
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ruleset({}, {})", self.id(), self.hash())
    }
}

/// Of `engines`, each with its game's name and its number, the one that `header` names.
pub(super) fn find_engine<'a, T>(
    header: &Header,
    engines: &'a [(&str, u32, T)],
) -> Result<&'a T, BadRuleset> {
    let of_game = || engines.iter().filter(|(game, ..)| *game == header.game);
    if let Some((.., engine)) = of_game().find(|(_, number, _)| *number == header.engine) {
        return Ok(engine);
    }
    let numbers: Vec<String> = of_game().map(|(_, number, _)| number.to_string()).collect();
    let mut games: Vec<&str> = engines.iter().map(|(game, ..)| *game).collect();
    games.dedup();
    let Header { game, engine, .. } = header;
    Err(BadRuleset(match numbers.is_empty() {
        true => format!("`game` is {game:?}, but must be one of {}", games.join(", ")),
        false => format!("`engine` is {engine}, but this build runs {game} engine {}", numbers.join(" and ")),
    }))
}

/// Reads and checks the part of a ruleset that belongs to the game `G`.
pub(super) fn parse_game<G: Game>(body: toml::Table) -> Result<Arc<G>, BadRuleset> {
    let game: G =
        body.try_into().map_err(|error| BadRuleset(BadRuleset::from(error).0.replace('\n', " ")))?;
    game.validate().map_err(|why| BadRuleset(why.0))?;
    Ok(Arc::new(game))
}

/// Reads a list of exactly `N` values, and says how many it found otherwise.
pub(super) fn exactly<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    deserializer: D,
) -> Result<[T; N], D::Error> {
    Vec::deserialize(deserializer)?
        .try_into()
        .map_err(|list: Vec<T>| de::Error::custom(format!("expected {N} values, found {}", list.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_can_hold_several_engines_of_a_game() {
        let engines = [("wheel", 1, "old"), ("wheel", 2, "new"), ("dice", 1, "only")];
        let found = |game: &str, engine| {
            let header = Header { id: String::new(), name: String::new(), game: game.into(), engine };
            find_engine(&header, &engines).map_or_else(|why| why.0, |found| (*found).into())
        };
        assert_eq!([found("wheel", 1), found("wheel", 2), found("dice", 1)], ["old", "new", "only"]);
        assert_eq!(found("wheel", 3), "`engine` is 3, but this build runs wheel engine 1 and 2");
        assert_eq!(found("cards", 1), "`game` is \"cards\", but must be one of wheel, dice");
    }
}
