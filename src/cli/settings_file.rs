//! A command's settings from a TOML file. They become its flags' defaults, so that flags and the environment
//! win over them, and every value goes through the same checks wherever it comes from.

use std::{error::Error, path::Path};

use anyhow::{Context, anyhow, bail};
use clap::{Arg, Command};
use cutcard::files::read_lines;

const LARGEST: u64 = 1 << 16;

/// `command` with the settings in the file at `path` as its defaults.
pub(super) fn with_defaults(mut command: Command, path: &Path) -> anyhow::Result<Command> {
    let text = read_lines(path, LARGEST)?;
    // The line itself is not quoted, since it could hold a password.
    let settings: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        anyhow!("{} is not TOML at line {line}: {}", path.display(), error.message())
    })?;
    for (key, value) in settings {
        let id = key.replace('-', "_");
        let is_named = |argument: &&Arg| id != "config" && argument.get_id() == id.as_str();
        let Some(argument) = command.get_arguments().find(is_named) else {
            bail!(
                "{}: `{}` has no setting `{key}`; its --help lists them",
                path.display(),
                command.get_name()
            );
        };
        let text = match value {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Boolean(flag) if !argument.get_action().takes_values() => flag.to_string(),
            _ => bail!("{}: `{key}` must be a text in quotes or a whole number", path.display()),
        };
        check(argument, &text).with_context(|| format!("{}: `{key}`", path.display()))?;
        // The command line lives as long as the process.
        command = command.mut_arg(id, |argument| argument.default_value(&*text.leak()));
    }
    Ok(command)
}

/// Reads `text` as `argument` would, whose own refusal would blame a flag that nobody gave.
fn check(argument: &Arg, text: &str) -> anyhow::Result<()> {
    let alone = Command::new("").arg(Arg::new("value").value_parser(argument.get_value_parser().clone()));
    let Err(error) = alone.try_get_matches_from(["", "--", text]) else { return Ok(()) };
    let cause = error.source().map_or_else(|| "it cannot have that value".into(), ToString::to_string);
    bail!("{cause}; `cutcard serve --help` says what it takes")
}
