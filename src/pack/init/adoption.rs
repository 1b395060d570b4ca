//! The `inputs`, `exclude` and `[[read]]` tables that give exactly the levels of a scan, under the game's own ids.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::evidence;
use super::scan::Scan;
use super::weigh::{self, LeftOut, LevelFile, folder_of};
use crate::base::id;
use crate::format::{self, Entry, Naming, Table, TableKey, Template, keys, quoted};
use crate::project::files::paths::{extension, real_path};

#[derive(Default)]
pub struct Adoption {
    pub groups: Vec<Group>,
    pub exclude: Vec<String>,
    /// Each level's word for its difficulty.
    pub labels: Vec<Option<String>>,
}

/// The level files of one kind below one folder.
pub struct Group {
    /// Its entries in `inputs`.
    pub inputs: Vec<String>,
    /// The `files` and the keys of each table.
    pub tables: Vec<(Vec<String>, Vec<TableKey>)>,
    pub ids: Ids,
    pub files: Vec<LevelFile>,
}

/// `own_folder` is where a new project has its levels.
pub fn of(scan: &mut Scan, own_folder: &str) -> Adoption {
    let noticed = scan.others.iter().filter(|(path, reason)| would_be_noticed(path, *reason));
    let mixed: HashSet<_> = noticed.flat_map(|(path, _)| id::folders_above(path)).collect();
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for file in scan.files.drain(..) {
        // Levels of any format belong together in a folder that is named for them and has nothing else.
        let (root, extension) = file.home();
        let is_pure = evidence::is_level_name(root.rsplit('/').next().unwrap_or(&root)) && !mixed.contains(&*root);
        homes.entry((root, (!is_pure).then_some(extension))).or_default().push(file);
    }
    let roots: Vec<_> = homes.keys().map(|(root, _)| root.clone()).collect();
    let mut adoption = Adoption::default();
    for ((root, extension), mut files) in homes {
        let inputs = match extension {
            _ if roots.iter().any(|other| is_in(other, &root)) => None,
            _ if root != own_folder && matches!(&files[..], [only] if only.table.levels() > 1) => None,
            None => Some(root.clone()),
            Some(extension) => wildcard(&root, &extension, &files, scan, &mut adoption.exclude),
        };
        let inputs = inputs.map_or_else(|| files.iter().map(|file| file.path.clone()).collect(), |it| vec![it]);
        adoption.groups.push(Group { tables: tables(&inputs, &mut files), inputs, ids: Ids::default(), files });
    }
    let groups = adoption.groups.iter().zip(&roots).map(|(group, root)| (&group.files[..], root == own_folder));
    for (ids, group) in choose_ids(&Vec::from_iter(groups)).into_iter().zip(&mut adoption.groups) {
        let label = label_template(&group.files);
        adoption.labels.extend(group.files.iter().flat_map(|file| labels(file, label)));
        let templates = [("id", ids.template), ("difficulty", label)].into_iter();
        let keys = templates.filter_map(|(key, text)| Some(TableKey::sure(format!("{key} = {}", quoted(text?)))));
        group.tables[0].1.splice(..0, keys);
        group.tables.retain(|(_, keys)| !keys.is_empty());
        group.ids = ids;
    }
    adoption
}

fn is_in(path: &str, folder: &str) -> bool {
    path != folder && (folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
}

/// Whether a search of its folder must leave a file out. A damaged level stays in, so that `pack` stops at it.
fn would_be_noticed(path: &str, reason: LeftOut) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    reason != LeftOut::Damaged && !["readme", "license", "licence", "credits"].iter().any(|it| name.starts_with(it))
}

/// A wildcard takes in the levels that are added later. It suits a folder in which most such files are levels.
fn wildcard(root: &str, kind: &str, files: &[LevelFile], scan: &mut Scan, exclude: &mut Vec<String>) -> Option<String> {
    let is_deep = files.iter().any(|file| folder_of(&file.path) != root);
    let is_matched =
        |path: &str| (folder_of(path) == root || is_deep && is_in(path, root)) && extension(path.as_ref()) == kind;
    let others = scan.others.iter_mut().filter(|(path, reason)| is_matched(path) && *reason != LeftOut::Damaged);
    let others: Vec<_> = others.collect();
    let can_be_spelled = !kind.is_empty() && !root.is_empty() && !root.contains(['*', '?', '[', '{']);
    if files.len() < 2 || others.len() > files.len() || !can_be_spelled {
        return None;
    }
    for (path, reason) in others {
        exclude.push(path.clone());
        // The user hears of every file that is excluded.
        if *reason == LeftOut::Unrelated {
            *reason = LeftOut::Unread;
        }
    }
    Some(format!("{root}/{}*.{kind}", if is_deep { "**/" } else { "" }))
}

/// One table for all the files, if one reads each as well as its own does. The first is always for all the files.
fn tables(inputs: &[String], files: &mut [LevelFile]) -> Vec<(Vec<String>, Vec<TableKey>)> {
    let union = Table::union(files.iter().map(|file| &file.table));
    let rerun = |file: &LevelFile| {
        let (bytes, extension) = (file.source.bytes().ok()?, extension(&file.source.path));
        let table = Table::run(union.clone(), &bytes, weigh::facts(&extension))?;
        (table.levels() == file.table.levels() && !table.changes(&file.table)).then_some(table)
    };
    if union.is_empty() {
        return vec![(inputs.to_vec(), union)];
    } else if let Some(tables) = files.iter().map(rerun).collect::<Option<Vec<_>>>() {
        files.iter_mut().zip(tables).for_each(|(file, table)| file.table = table);
        return vec![(inputs.to_vec(), union)];
    }
    let mut by_keys = BTreeMap::<_, Vec<_>>::new();
    for file in files.iter() {
        by_keys.entry(file.table.keys.clone()).or_default().push(file.path.clone());
    }
    [(inputs.to_vec(), Vec::new())].into_iter().chain(by_keys.into_iter().map(|(keys, paths)| (paths, keys))).collect()
}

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
fn choose_ids(groups: &[(&[LevelFile], bool)]) -> Vec<Ids> {
    let mut untried: Vec<_> =
        groups.iter().map(|&(files, is_own)| id_templates(files, is_own, groups.len() == 1)).collect();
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
fn id_templates(files: &[LevelFile], is_own_folder: bool, is_alone: bool) -> &'static [&'static str] {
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
fn label_template(files: &[LevelFile]) -> Option<&'static str> {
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
fn labels(file: &LevelFile, template: Option<&str>) -> Vec<Option<String>> {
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
