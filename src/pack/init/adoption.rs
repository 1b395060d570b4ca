//! The `inputs`, `exclude` and `[[read]]` tables that give exactly the levels of a scan, under the game's own ids.

use std::collections::{BTreeMap, HashSet};

use super::evidence;
use super::names::{self, Ids};
use super::scan::Scan;
use super::weigh::{self, LeftOut, LevelFile, folder_of};
use crate::base::id;
use crate::format::{Table, TableKey, quoted};
use crate::project::files::paths::extension;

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
    for (ids, group) in names::ids(&Vec::from_iter(groups)).into_iter().zip(&mut adoption.groups) {
        let label = names::label_template(&group.files);
        adoption.labels.extend(group.files.iter().flat_map(|file| names::labels(file, label)));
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
