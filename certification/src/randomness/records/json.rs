//! JSON and JSON Lines. Each entry is a row, and each field a column named by its path: `result.number`.
//! Values stay as text, since a tree of ten million entries would take gigabytes.

use std::io::{self, BufReader, Read};
use std::{cell::Cell, iter::from_fn, rc::Rc};

use anyhow::{anyhow, ensure};
use serde_json::{Deserializer, value::RawValue};

use super::cells::{is_outcome, listed, quoted};
use super::rows::{HEAD_ROWS, MOST_COLUMNS, Row, Rows, Sheet};
use crate::randomness::draw::Draw;

/// Text that fails once a single value has taken over 1 GiB of it.
struct Bounded<R> {
    text: R,
    in_value: Rc<Cell<usize>>,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.in_value.get() > 1 << 30 {
            return Err(io::Error::other("a JSON document may have 1 GiB; write its entries as JSON Lines"));
        }
        self.text.read(buffer).inspect(|count| self.in_value.update(|bytes| bytes + count))
    }
}

/// Lists in brackets that are not JSON, as Python prints them, are read as text.
pub(super) fn is_json(head: &[u8], is_cut: bool) -> bool {
    let error = || Deserializer::from_slice(head).into_iter::<&RawValue>().find_map(Result::err);
    matches!(head.trim_ascii_start(), [b'[' | b'{', ..])
        && (head.contains(&b'{') || error().is_none_or(|error| is_cut && error.is_eof()))
}

pub(super) fn open<'a>(text: impl Read + 'a, draw: &Draw, named: &[String]) -> anyhow::Result<Sheet<'a>> {
    let in_value = Rc::new(Cell::new(0));
    let text = BufReader::new(Bounded { text, in_value: in_value.clone() });
    let values =
        Deserializer::from_reader(text).into_iter::<Box<RawValue>>().inspect(move |_| in_value.set(0));
    let values = values.map(|value| {
        value.map_err(|why| {
            if why.is_io() { io::Error::from(why).into() } else { anyhow!("it is not valid JSON: {why}") }
        })
    });
    let mut entries: Rows<String> = Box::new(values.map(|value| Ok(Box::<str>::from(value?).into())));
    let mut head: Vec<String> = entries.by_ref().take(HEAD_ROWS).collect::<Result<_, _>>()?;
    let mut root = String::new();
    if head.len() == 1 {
        (root, entries) = list_in(head.remove(0), draw, named)?;
        head = entries.by_ref().take(HEAD_ROWS).collect::<Result<_, _>>()?;
    }
    let mut fields: Vec<String> = Vec::new();
    if named.contains(&root) || head.iter().any(|entry| entry.starts_with('{')) {
        for (path, _) in head.iter().flat_map(|entry| leaves(entry, &root, |_| false)) {
            fields.extend(Some(path).filter(|path| fields.len() < MOST_COLUMNS && !fields.contains(path)));
        }
    }
    let header = (!fields.is_empty()).then(|| Row::new("entry", 0, &fields));
    let name =
        if root.is_empty() || header.is_some() { String::new() } else { format!(" in {}", quoted(&root)) };
    let cells = move |entry: &str| match entry.as_bytes()[0] {
        _ if !fields.is_empty() => {
            let leaves = leaves(entry, &root, |_| false);
            let at = |field| leaves.iter().filter(move |(path, _)| path == field).map(|leaf| plain(leaf.1));
            fields.iter().map(|field| Vec::from_iter(at(field)).join(",")).collect()
        }
        b'[' => members(entry).map(plain).collect(),
        b'{' => Vec::new(),
        _ => vec![plain(entry)],
    };
    let entries = (1..).zip(head.into_iter().map(Ok).chain(entries));
    let rows = entries.map(move |(at, entry)| Ok(Row::new("entry", at, cells(&entry?))));
    Ok(Sheet { rows: Box::new(rows), name, fields: header, spaced: false })
}

/// The path and the entries of the one list in a document that is named, or that holds outcomes.
fn list_in<'a>(text: String, draw: &Draw, named: &[String]) -> anyhow::Result<(String, Rows<'a, String>)> {
    let is_keyed = |object| members(object).step_by(2).all(|key| key[1..].starts_with(char::is_numeric));
    let is_list = |value| str::starts_with(value, '[') || (value.starts_with('{') && is_keyed(value));
    let mut lists = leaves(&text, "", is_list);
    lists.retain(|&(_, value)| is_list(value));
    let paths = listed(lists.iter().map(|(path, _)| quoted(path)));
    let is_named = |path: &str| named.iter().any(|name| format!("{name}.").starts_with(&format!("{path}.")));
    let fits = |entry| leaves(entry, "", |_| false).iter().any(|leaf| is_outcome(&plain(leaf.1), draw));
    if lists.len() > 1 {
        let any_named = lists.iter().any(|(path, _)| is_named(path));
        lists
            .retain(|(path, list)| if any_named { is_named(path) } else { members(list).take(99).any(fits) });
        ensure!(lists.len() == 1, "it holds the lists {paths}; choose with --column LIST or LIST.FIELD");
    }
    let Some((path, list)) = lists.pop() else {
        return Ok((String::new(), Box::new([Ok(text)].into_iter())));
    };
    // Bare values that make one round between them are one entry.
    let (keyed, first) = (list.starts_with('{'), members(list).next().map(plain).unwrap_or_default());
    let is_round = !keyed && draw.model.per_round() > 1 && draw.value(&first).is_some();
    let mut at = list.as_ptr().addr() - text.as_ptr().addr() + usize::from(!is_round);
    let mut next = move || next_value(&text, &mut at).map(String::from);
    let entry =
        move || if keyed { Some(format!(r#"{{"key":{},"entry":{}}}"#, next()?, next()?)) } else { next() };
    Ok((path, Box::new(from_fn(entry).take(if is_round { 1 } else { usize::MAX }).map(Ok))))
}

/// The values within `value` that are plain, kept `whole` or eight levels down, each with its path.
fn leaves<'a>(value: &'a str, root: &str, whole: impl Fn(&'a str) -> bool) -> Vec<(String, &'a str)> {
    let (mut found, mut left) = (Vec::new(), std::collections::VecDeque::from([(root.to_owned(), value, 0)]));
    while let Some((path, value, depth)) = left.pop_front() {
        let mut within = members(value);
        if !value.starts_with(['[', '{']) || depth == 8 || whole(value) {
            found.push((path, value));
        } else if value.starts_with('[') {
            left.extend(within.map(|value| (path.clone(), value, depth + 1)));
        } else {
            let under = |key| if path.is_empty() { plain(key) } else { format!("{path}.{}", plain(key)) };
            left.extend(from_fn(|| Some((under(within.next()?), within.next()?, depth + 1))));
        }
    }
    found
}

/// A string without its quotes, or else the value as it is written. An empty string is as null.
fn plain(value: &str) -> String {
    let text: Option<String> = value.starts_with('"').then(|| serde_json::from_str(value).ok()).flatten();
    text.map_or_else(|| value.into(), |text| if text.trim().is_empty() { "null".into() } else { text })
}

/// The values of an array, or the keys and values of an object.
fn members(value: &str) -> impl Iterator<Item = &str> {
    let mut at = 1;
    from_fn(move || next_value(value, &mut at))
}

/// The value at or after `at` in valid JSON, unless what holds it ends there.
fn next_value<'a>(text: &'a str, at: &mut usize) -> Option<&'a str> {
    let rest = text[*at..].trim_start_matches([',', ':', ' ', '\t', '\n']);
    let value = Deserializer::from_str(rest).into_iter::<&RawValue>().next()?.ok()?.get();
    *at = text.len() - rest.len() + value.len();
    Some(value)
}
