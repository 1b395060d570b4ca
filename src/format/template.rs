//! A text such as `{folder}/{own}`, from which each level of a file gets an id or a label.

use std::path::Path;
use std::str::FromStr;

use schemars::JsonSchema;

use crate::base::value::spelled_as_text;
use crate::base::{Diagnostic, Result, id};

const PARTS: [&str; 6] = ["own", "list", "file", "folder", "number", "index"];

/// A text in which {own}, {list}, {file}, {folder}, {number} and {index} are filled in for each level.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String")]
pub struct Template(String);

/// What is known of one level or save, to make a name of.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    /// The id or the name that its file gives it.
    pub own: Option<&'a str>,
    /// The key of the list that it is in.
    pub list: Option<&'a str>,
    /// The file's name, without its extension.
    pub file: &'a str,
    pub folder: &'a Path,
    /// Its position in the file, from 0.
    pub index: usize,
}

impl Template {
    pub fn fill(&self, naming: Naming) -> Result<String> {
        let mut pieces = self.0.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (part, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            text += &match part {
                "own" => naming.own.ok_or_else(no_own_id)?.to_owned(),
                "list" => {
                    naming.list.ok_or_else(|| Diagnostic::error("there is no named list here for `{list}`"))?.into()
                }
                "file" => naming.file.to_owned(),
                "folder" => naming.folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                "number" => (naming.index + 1).to_string(),
                _ => naming.index.to_string(),
            };
            text += after;
        }
        Ok(text)
    }

    /// As [`fill`](Self::fill), with `_` for each character that no file's name may have.
    pub fn id(&self, naming: Naming) -> Result<String> {
        let id = self.fill(naming)?.split('/').map(id::segment).collect::<Vec<_>>().join("/");
        if id::is_id(&id) { Ok(id) } else { Err(Diagnostic::error(format!("`{id}` cannot be the id of a level"))) }
    }
}

fn no_own_id() -> Diagnostic {
    Diagnostic::error("there is no id here for the `{own}` of its [[read]] table")
        .with_hint("declare the field that has it as `fields.id`, or use {file}, {number} or {index}")
}

impl FromStr for Template {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let rest = PARTS.iter().fold(text.to_owned(), |rest, part| rest.replace(&format!("{{{part}}}"), "_"));
        if rest.contains(['{', '}']) || rest.is_empty() {
            return Err(Diagnostic::error(format!("`{text}` is no template"))
                .with_hint("its parts are {own}, {list}, {file}, {folder}, {number} and {index}"));
        }
        Ok(Self(text.to_owned()))
    }
}

spelled_as_text!(Template, numbers: false);
