//! The templates that give a game's levels its own ids and labels.

use std::collections::HashMap;

use super::weigh::LevelFile;
use crate::base::id;
use crate::format::{self, Entry, Naming, Template, keys};
use crate::project::files::paths::{extension, real_path};

/// The ids of one group of files.
#[derive(Default)]
pub struct Ids {
    /// `None` if the files keep thumbgen's ids.
    pub template: Option<&'static str>,
    /// Empty if some level has none, or one that another has too.
    pub all: Vec<String>,
}

/// For each group, the likeliest template that gives each level an id of its own. A group comes with whether it is where
/// a new project has its levels. There, they keep thumbgen's ids unless they have their own.
pub fn ids(groups: &[(&[LevelFile], bool)]) -> Vec<Ids> {
    let mut untried: Vec<_> =
        groups.iter().map(|&(files, is_own)| templates(files, is_own, groups.len() == 1)).collect();
    loop {
        let try_first = |(&(files, _), templates): (&(&[LevelFile], bool), &&[&'static str])| {
            let template = templates.first().copied();
            Ids { template, all: template.and_then(|it| fill_all(files, it)).unwrap_or_default() }
        };
        let mut all: Vec<_> = groups.iter().zip(&untried).map(try_first).collect();
        let mut counts = HashMap::<_, usize>::new();
        all.iter().flat_map(|ids| &ids.all).for_each(|id| *counts.entry(id::asset_key(id)).or_default() += 1);
        // Groups that clash all move on, and so their ids stay alike.
        let mut has_moved_on = false;
        for (ids, templates) in all.iter_mut().zip(&mut untried) {
            if ids.all.is_empty() || ids.all.iter().any(|id| counts[&id::asset_key(id)] > 1) {
                ids.all.clear();
                if let [_, rest @ ..] = templates
                    && !rest.is_empty()
                {
                    (*templates, has_moved_on) = (rest, true);
                }
            }
        }
        if !has_moved_on {
            return all;
        }
    }
}

/// The likeliest come first. If none suits, the last stays, and `pack` stops at the level that it fails on.
fn templates(files: &[LevelFile], is_own_folder: bool, is_alone: bool) -> &'static [&'static str] {
    let entries = || files.iter().flat_map(|file| &file.table.document.entries);
    let is_title = |entry: &Entry| entry.puzzle.as_ref().is_ok_and(|puzzle| puzzle.metadata.title == entry.id);
    let has_ids = 2 * entries().filter(|entry| entry.id.is_some() && !is_title(entry)).count() > entries().count();
    let is_one_each = entries().count() == files.len();
    let counts_from_one = files.iter().all(|file| extension(&file.source.path).starts_with("lua"));
    let positions: &[_] = match counts_from_one {
        true => &["{own}", "{number}", "{file}_{number}", "{folder}/{file}_{number}"],
        false => &["{own}", "{index}", "{file}_{index}", "{folder}/{file}_{index}"],
    };
    match (has_ids, is_one_each) {
        (false, _) if is_own_folder => &[],
        (true, true) => &["{own}", "{file}", "{folder}/{file}"],
        // A game loads a file of one level by its name, and not by its title.
        (false, true) => &["{file}", "{folder}/{file}"],
        (true, false) => &["{own}", "{list}/{own}", "{file}_{own}", "{folder}/{file}_{own}", "{own}"],
        // A bare number would say nothing beside the levels of other files.
        (false, false) if !is_alone && entries().any(|entry| entry.id.is_none()) => &positions[2..],
        (false, false) => positions,
    }
}

fn fill_all(files: &[LevelFile], template: &str) -> Option<Vec<String>> {
    let template: Template = template.parse().ok()?;
    files.iter().flat_map(|file| each_level(file, |_, naming| template.id(naming).ok())).collect()
}

/// Where levels have no label, files or folders such as `easy` and `hard` may stand for one.
pub fn label_template(files: &[LevelFile]) -> Option<&'static str> {
    let lacks_labels = files.iter().flat_map(LevelFile::puzzles).any(|puzzle| puzzle.metadata.difficulty.is_none());
    let gives_labels = |template: &&str| {
        files
            .iter()
            .flat_map(|file| labels(file, Some(template)))
            .all(|it| it.is_some_and(|it| keys::is_difficulty(&it)))
    };
    ["{file}", "{folder}"].into_iter().filter(|_| lacks_labels).find(gives_labels)
}

/// Each level's word for its difficulty.
pub fn labels(file: &LevelFile, template: Option<&str>) -> Vec<Option<String>> {
    let template = template.and_then(|text| text.parse::<Template>().ok());
    each_level(file, |entry, naming| {
        let own = entry.puzzle.as_ref().ok().and_then(|puzzle| puzzle.metadata.difficulty.clone());
        own.or_else(|| template.as_ref()?.fill(naming).ok())
    })
}

fn each_level<T>(file: &LevelFile, name: impl Fn(&Entry, Naming) -> T) -> Vec<T> {
    let (folder, entries) = (real_path(&file.source.path.with_file_name("")), &file.table.document.entries);
    let levels = entries.iter().zip(format::indexes(entries));
    levels.map(|(entry, index)| name(entry, entry.naming(file.source.name(), &folder, index))).collect()
}
