//! The files that a project starts with: its settings, its catalogue, and a sample if it has no levels.

use std::collections::HashSet;

use super::adoption::Adoption;
use crate::base::{id, one_line};
use crate::engine::{Engine, Helper};
use crate::format::{TableKey, keys, quoted};

/// The kind of game that `init` sets a project up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum GameKind {
    /// Tens or hundreds of pictures, each with a preview
    Nonogram,
    /// Thousands of levels, with no file for any one of them
    Sudoku,
}

/// A `[[target]]` table, with paths as they are written there.
#[derive(Clone)]
pub struct Target {
    pub engine: Engine,
    pub output: String,
    pub namespace: Option<String>,
    pub helper: Helper,
    pub helper_folder: Option<String>,
}

/// All that `thumbgen.toml` is written from.
pub struct Settings<'a> {
    pub kind: Option<GameKind>,
    pub target: &'a Target,
    /// The folder for the sample.
    pub puzzles: &'a str,
    pub adoption: &'a Adoption,
    pub catalog: Option<&'a str>,
    pub is_strict: bool,
    /// Whether every level can be solved by line logic.
    pub needs_no_guess: bool,
}

/// The name and the text of the sample level.
pub fn sample(kind: Option<GameKind>) -> (&'static str, &'static str) {
    match kind {
        None | Some(GameKind::Nonogram) => ("heart.non", include_str!("nonogram/heart.non")),
        Some(GameKind::Sudoku) => ("sample.json", include_str!("sudoku/sample.json")),
    }
}

/// A chapter for each of the game's own labels, or else the chapters that suit its kind.
pub fn catalog(kind: Option<GameKind>, labels: &[Option<String>]) -> Option<String> {
    const CHAPTERS: std::ops::RangeInclusive<usize> = 2..=12;
    let mut seen = HashSet::new();
    let mut own: Vec<_> = labels.iter().flatten().filter(|label| seen.insert(id::asset_key(label))).collect();
    if !CHAPTERS.contains(&own.len()) || labels.contains(&None) {
        return kind.map(|kind| match kind {
            GameKind::Nonogram => include_str!("nonogram/levels.toml").to_owned(),
            GameKind::Sudoku => include_str!("sudoku/levels.toml").to_owned(),
        });
    }
    own.sort_by_key(|label| label.parse().ok().or(keys::difficulty_rank(word_of(label))).unwrap_or(usize::MAX));
    let mut text =
        "# The game's chapters, in order. Each takes the levels to which your files give its label.\n".to_owned();
    for label in own {
        let [id, title, label] = [&id::folded(word_of(label)), word_of(label), label].map(quoted);
        text += &format!("\n[[chapter]]\nid = {id}\ntitle = {title}\nlevels = [\"**\"]\nwith-difficulty = {label}\n");
    }
    Some(text)
}

/// `Hard` of an enum's `EDifficulty::Hard`.
fn word_of(label: &str) -> &str {
    label.rsplit("::").next().unwrap_or(label)
}

impl Settings<'_> {
    pub fn to_toml(&self) -> String {
        let parts = [
            "# What `thumbgen pack` does in this folder. Paths are relative to this file.\n".to_owned(),
            self.levels(),
            self.checks(),
            self.look().to_owned() + self.kit(),
        ];
        let tables =
            self.adoption.groups.iter().flat_map(|group| &group.tables).map(|(files, keys)| read_table(files, keys));
        parts.into_iter().chain(tables).chain([self.target()]).collect::<Vec<_>>().join("\n")
    }

    fn levels(&self) -> String {
        let mut inputs: Vec<_> = self.adoption.groups.iter().flat_map(|group| group.inputs.clone()).collect();
        if inputs.is_empty() {
            inputs.push(self.puzzles.to_owned());
        }
        let mut text = "# The files, folders and wildcards that hold your levels.\n".to_owned();
        text += "# `pack` keeps their ids in thumbgen.lock, since saves refer to them. Commit that file.\n";
        text += &format!("inputs = {}\n", list(&inputs));
        if !self.adoption.exclude.is_empty() {
            text += &format!("exclude = {}\n", list(&self.adoption.exclude));
        }
        if let Some(name) = self.catalog {
            text += &format!("\n# The chapters, and the order of the levels.\ncatalog = {}\n", quoted(name));
        }
        text
    }

    fn checks(&self) -> String {
        let mut text = match self.is_strict {
            true => "# Stop the build on a puzzle that has several solutions.\nstrict = true\n",
            false => "# Accept puzzles that have several solutions, as some of yours do.\nstrict = false\n",
        }
        .to_owned();
        if self.kind == Some(GameKind::Nonogram) && self.needs_no_guess {
            text += "# Stop it on a puzzle that line logic cannot finish.\nmax-difficulty = \"medium\"\n";
        }
        text
    }

    fn look(&self) -> &'static str {
        match self.kind {
            Some(GameKind::Nonogram) => include_str!("nonogram/look.toml"),
            Some(GameKind::Sudoku) => include_str!("sudoku/look.toml"),
            None if self.adoption.groups.is_empty() => include_str!("look.toml"),
            None if self.target.engine.spec().has_helper => include_str!("adopted/helper.toml"),
            None => include_str!("adopted/pictures.toml"),
        }
    }

    fn kit(&self) -> &'static str {
        const FONTS: &str =
            "\n# The kit's digits come as fonts, and not also as a file each.\nkit = { single-digits = false }\n";
        if self.kind == Some(GameKind::Sudoku) && self.target.engine.spec().reads_fonts { FONTS } else { "" }
    }

    fn target(&self) -> String {
        let Target { engine, output, helper, helper_folder, .. } = self.target;
        let mut text =
            "# One table for each folder to pack. Any key above can be set here too.\n[[target]]\n".to_owned();
        text += &format!("engine = {}\noutput = {}\n", quoted(engine.name()), quoted(output));
        if *helper != Helper::All {
            text += &format!("helper = {}\n", serde_json::json!(helper));
        }
        text.extend(helper_folder.iter().map(|folder| format!("helper-folder = {}\n", quoted(folder))));
        text
    }
}

/// A key that is in doubt is only a comment, so that `pack` stops until the user has settled it.
fn read_table(files: &[String], keys: &[TableKey]) -> String {
    let mut text = format!("[[read]]\nfiles = {}\n", list(files));
    let is_open = keys.iter().any(|key| key.doubt.is_some());
    for TableKey { line, doubt } in keys {
        text.extend(doubt.iter().map(|doubt| format!("# Check this: {}\n", one_line(doubt))));
        let is_held_back = doubt.is_some() || is_open && line.starts_with("fields");
        text.extend(line.lines().map(|line| format!("{}{line}\n", if is_held_back { "# " } else { "" })));
    }
    text
}

fn list(paths: &[String]) -> String {
    const LONGEST_LINE: usize = 100;
    let items: Vec<_> = paths.iter().map(|path| quoted(path)).collect();
    match items.join(", ") {
        line if line.len() <= LONGEST_LINE => format!("[{line}]"),
        _ => format!("[\n  {},\n]", items.join(",\n  ")),
    }
}
