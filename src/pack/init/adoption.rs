//! The `inputs`, `exclude` and `[[read]]` tables that give exactly the levels of a scan, under the game's own ids.

use std::collections::{BTreeMap, HashSet};

use super::evidence;
use super::scan::{LeftOut, LevelFile, Scan, folder_of};
use crate::base::id;
use crate::format::{FileFacts, Naming, Table, TableKey, Template, keys, quoted};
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
    /// The id of each of its levels, if a table declares them.
    pub ids: Vec<String>,
    pub files: Vec<LevelFile>,
}

/// The levels in `own_folder`, where a new project has them, keep thumbgen's ids unless they have ids of their own.
pub fn of(scan: &mut Scan, own_folder: &str) -> Adoption {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for file in scan.files.drain(..) {
        // Levels of any format belong together in a folder that is named for them and has nothing else.
        let (root, extension) = file.home();
        let is_pure = evidence::is_level_name(root.rsplit('/').next().unwrap_or(&root))
            && !scan.others.iter().any(|(path, reason)| is_in(path, &root) && would_be_noticed(path, *reason));
        homes.entry((root, (!is_pure).then_some(extension))).or_default().push(file);
    }
    let roots: Vec<_> = homes.keys().map(|(root, _)| root.clone()).collect();
    let (mut adoption, mut taken, is_alone) = (Adoption::default(), HashSet::new(), homes.len() == 1);
    for ((root, extension), mut files) in homes {
        let has_others_within = roots.iter().any(|other| is_in(other, &root));
        let inputs = match extension {
            _ if has_others_within || root.contains(WILDCARDS) => None,
            _ if root != own_folder && matches!(&files[..], [only] if only.table.levels() > 1) => None,
            None => Some(root.clone()),
            Some(extension) => wildcard(&root, &extension, &files, scan, &mut adoption.exclude),
        };
        let inputs = inputs.map_or_else(|| files.iter().map(|file| file.path.clone()).collect(), |it| vec![it]);
        let mut tables = tables(&inputs, &mut files);
        let templates = match files.iter().all(has_own_ids) {
            false if root == own_folder => &[][..],
            has_own_ids => id_templates(&files, has_own_ids, is_alone),
        };
        let named = templates.iter().find_map(|template| Some((template, unique_ids(&files, template, &mut taken)?)));
        let label = label_template(&files);
        adoption.labels.extend(files.iter().flat_map(|file| labels(file, label)));
        let own = [("id", named.as_ref().map(|(template, _)| **template)), ("difficulty", label)];
        let own = own.into_iter().filter_map(|(key, text)| Some(TableKey::sure(format!("{key} = {}", quoted(text?)))));
        tables[0].1.splice(..0, own);
        tables.retain(|(_, keys)| !keys.is_empty());
        adoption.groups.push(Group { inputs, tables, ids: named.map(|(_, ids)| ids).unwrap_or_default(), files });
    }
    adoption
}

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

fn is_in(path: &str, folder: &str) -> bool {
    path != folder && (folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
}

/// Whether a search of its folder must leave a file out. A damaged level stays in, so that `pack` stops at it.
fn would_be_noticed(path: &str, reason: LeftOut) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    reason != LeftOut::Damaged && !["readme", "license", "licence", "credits"].iter().any(|it| name.starts_with(it))
}

/// A wildcard takes in the levels that are added later. It suits a folder in which most such files are levels.
fn wildcard(root: &str, kind: &str, files: &[LevelFile], scan: &Scan, exclude: &mut Vec<String>) -> Option<String> {
    let is_deep = files.iter().any(|file| folder_of(&file.path) != root);
    let is_matched =
        |path: &str| (folder_of(path) == root || is_deep && is_in(path, root)) && extension(path.as_ref()) == kind;
    let others = scan.others.iter().filter(|(path, reason)| is_matched(path) && *reason != LeftOut::Damaged);
    let others: Vec<_> = others.map(|(path, _)| path.clone()).collect();
    if files.len() < 2 || others.len() > files.len() || kind.is_empty() || root.is_empty() {
        return None;
    }
    exclude.extend(others);
    Some(format!("{root}/{}*.{kind}", if is_deep { "**/" } else { "" }))
}

/// One table for all the files, if one reads each as well as its own does. The first is always for all the files.
fn tables(inputs: &[String], files: &mut [LevelFile]) -> Vec<(Vec<String>, Vec<TableKey>)> {
    let union = Table::union(files.iter().map(|file| &file.table));
    let rerun = |file: &LevelFile| {
        let (bytes, extension) = (file.source.bytes().ok()?, extension(&file.source.path));
        let table = Table::run(union.clone(), &bytes, FileFacts::with_extension(&extension))?;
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

/// A game loads a file of one level by its name, and not by its title.
fn has_own_ids(file: &LevelFile) -> bool {
    let document = &file.table.document;
    let is_title = |id: &String| file.puzzles().any(|puzzle| puzzle.metadata.title.as_ref() == Some(id));
    document.entries.iter().all(|entry| entry.id.as_ref().is_some_and(|id| document.entries.len() > 1 || !is_title(id)))
}

/// How the game is likely to know its levels, and then longer ids for the case that those clash.
fn id_templates(files: &[LevelFile], has_own_ids: bool, is_alone: bool) -> &'static [&'static str] {
    let is_one_each = files.iter().all(|file| file.table.document.entries.len() == 1);
    let counts_from_one = files.iter().all(|file| extension(&file.source.path).starts_with("lua"));
    let templates: &[_] = match (has_own_ids, counts_from_one) {
        (true, _) if is_one_each => &["{own}", "{file}", "{folder}/{file}"],
        (false, _) if is_one_each => &["{file}", "{folder}/{file}"],
        (true, _) => &["{own}", "{file}_{own}", "{folder}/{file}_{own}", "{file}_{index}"],
        (false, true) => &["{number}", "{file}_{number}", "{folder}/{file}_{number}"],
        (false, false) => &["{index}", "{file}_{index}", "{folder}/{file}_{index}"],
    };
    // A bare number would say nothing beside the levels of other files.
    &templates[usize::from(!is_alone && !has_own_ids && !is_one_each)..]
}

/// The ids that a template gives, unless any is `taken` or comes twice. They are then taken.
fn unique_ids(files: &[LevelFile], template: &str, taken: &mut HashSet<String>) -> Option<Vec<String>> {
    let template: Template = template.parse().ok()?;
    let ids = files.iter().flat_map(|file| each_level(file, |naming| template.id(naming).ok()));
    let ids: Vec<_> = ids.collect::<Option<_>>()?;
    let keys: HashSet<_> = ids.iter().map(|id| id::asset_key(id)).collect();
    (keys.len() == ids.len() && keys.is_disjoint(taken)).then(|| taken.extend(keys))?;
    Some(ids)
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

fn labels(file: &LevelFile, template: Option<&str>) -> Vec<Option<String>> {
    let template = template.and_then(|text| text.parse::<Template>().ok());
    each_level(file, |naming| {
        let own = file.table.document.entries[naming.index].puzzle.as_ref().ok().map(|it| &it.metadata.difficulty);
        own.cloned().flatten().or_else(|| template.as_ref()?.fill(naming).ok())
    })
}

fn each_level<T>(file: &LevelFile, name: impl Fn(Naming) -> T) -> Vec<T> {
    let (folder, stem) = (real_path(&file.source.path.with_file_name("")), file.source.name());
    let entries = file.table.document.entries.iter().enumerate();
    entries
        .map(|(index, entry)| name(Naming { own: entry.id.as_deref(), file: stem, folder: &folder, index }))
        .collect()
}
