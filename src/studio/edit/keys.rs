//! Sets and removes the keys of a TOML text, touching no more of it than that takes.

use std::ops::Range;

use serde_json::Value as Json;
use toml_edit::{Document, InlineTable, Item, Table, TomlError, Value};

use crate::error::Error;
use crate::text::quoted;

/// `None` for `null`.
pub(super) fn from_json(json: &Json) -> Result<Option<Value>, Error> {
    let integer = |text: &str| {
        let invalid = |_| Error::input(format!("{} is not an integer of 64 bits", quoted(text)));
        text.parse::<i64>().map(Value::from).map_err(invalid)
    };
    Ok(Some(match json {
        Json::Null => return Ok(None),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => integer(&number.to_string())?,
        Json::String(text) => text.into(),
        Json::Array(items) => {
            items.iter().filter_map(|item| from_json(item).transpose()).collect::<Result<_, _>>()?
        }
        Json::Object(entries) => match entries.get("integer") {
            Some(Json::String(digits)) => integer(digits)?,
            _ => {
                let entry = |(key, json)| Some(from_json(json).transpose()?.map(|value| (key, value)));
                entries.iter().filter_map(entry).collect::<Result<InlineTable, _>>()?.into()
            }
        },
    }))
}

fn parse(text: &str) -> Result<Document<&str>, Error> {
    Document::parse(text).map_err(|_: TomlError| Error::input("the text is not valid TOML; mend it first"))
}

fn find<'a>(document: &'a Document<&str>, path: &[&str]) -> Option<&'a Item> {
    path.iter().try_fold(document.as_item(), |item, key| item.get(key))
}

fn spliced(text: &str, span: Range<usize>, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

/// Writes the board between its old quotes, if they can hold it.
pub(super) fn set_board(text: &str, board: &str) -> Result<String, Error> {
    let document = parse(text)?;
    let old = document.get("board").filter(|old| old.as_str() != Some(board));
    let Some(span) = old.and_then(Item::span) else { return Ok(text.to_owned()) };
    let openings = ["'''\n", "\"\"\"\n", "'''", "\"\"\"", "'", "\""];
    let opening = openings.into_iter().find(|opening| text[span.clone()].starts_with(opening)).unwrap_or("");
    let holds = |written: &String| {
        written.parse::<Value>().is_ok_and(|value| value.as_str().map(str::trim) == Some(board.trim()))
    };
    let choices =
        [format!("{opening}{board}{}", opening.trim_end()), format!("'''\n{}\n'''", board.trim_end())];
    let written = choices.into_iter().find(holds).unwrap_or_else(|| Value::from(board).to_string());
    Ok(spliced(text, span, &written))
}

/// `None` removes the key.
pub(super) fn set(text: &str, path: &[&str], value: Option<Value>) -> Result<String, Error> {
    const DEEPEST: usize = 3;
    let document = parse(text)?;
    let split = path.split_last().filter(|_| path.len() <= DEEPEST);
    let (key, parents) = split.ok_or_else(|| Error::input("a puzzle file has no such key"))?;
    let found = find(&document, path);
    let on_own_line = find(&document, parents).is_some_and(Item::is_table);
    match (found.and_then(Item::as_value).and_then(Value::span), value) {
        (Some(span), Some(value)) => Ok(spliced(text, span, &value.to_string())),
        (Some(span), None) if on_own_line => Ok(without_line(text, span)),
        (None, None) if found.is_none() => Ok(text.to_owned()),
        (_, value) => {
            let mut document = document.into_mut();
            change(parent(document.as_item_mut(), parents)?, key, value);
            Ok(document.to_string())
        }
    }
}

/// Removes the line of the value at `span`, but not a comment on it.
fn without_line(text: &str, span: Range<usize>) -> String {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let rest = text[span.end..].trim_start_matches([' ', '\t']);
    [&text[..start], rest.strip_prefix('\n').unwrap_or(rest)].concat()
}

/// The table at `path`, made if need be: a `[table]` at the top, and `{ }` within one.
fn parent<'a>(mut item: &'a mut Item, path: &[&str]) -> Result<&'a mut Item, Error> {
    for (depth, key) in path.iter().enumerate() {
        let fresh = if depth == 0 { Item::Table(Table::new()) } else { InlineTable::new().into() };
        let not_a_table = || Error::input(format!("{} is not a table", quoted(key)));
        item = item.as_table_like_mut().ok_or_else(not_a_table)?.entry(key).or_insert(fresh);
        item.as_table_like().ok_or_else(not_a_table)?;
    }
    Ok(item)
}

fn change(parent: &mut Item, key: &str, value: Option<Value>) {
    match (parent.as_table_like_mut(), value) {
        (Some(table), Some(value)) => drop(table.insert(key, value.into())),
        (Some(table), None) => drop(table.remove(key)),
        (None, _) => {}
    }
    // The space before `}` belongs to what was the last value. A table of several lines may hold comments.
    if let Some(table) = parent.as_inline_table_mut()
        && !Value::from(table.clone()).decorated("", "").to_string().contains('\n')
    {
        table.fmt();
    }
}
