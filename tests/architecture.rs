//! The modules depend on each other as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the crate's root.
type Module = Vec<String>;

/// The folders in the order of the page's table.
fn layers() -> Vec<&'static str> {
    let (_, table) = include_str!("../docs/architecture.md").split_once("| Folder |").unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap()).collect()
}

/// The code of each module, without comments and tests.
fn sources() -> BTreeMap<Module, String> {
    let root = std::path::absolute(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let mut sources = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let module: Module = relative.iter().map(|name| name.display().to_string()).filter(|it| it != "mod").collect();
        let is_special = |name: &String| ["lib", "main", "testing", "tests"].contains(&name.as_str());
        if path.extension().is_some_and(|extension| extension == "rs") && !module.iter().any(is_special) {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.insert(module, code.join(" "));
        }
    }
    sources
}

/// The rest of each path in `code` that follows `start`. A list in braces gives a path for each name.
fn paths_after(code: &str, start: &str) -> Vec<Module> {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut paths = Vec::new();
    for rest in code.split(start).skip(1) {
        let (head, tail) = rest.split_at(rest.find(|c| !is_in_path(c)).unwrap());
        let list = tail.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        for name in list.split(',').map(|name| name.split_whitespace().next().unwrap_or_default()) {
            paths.push(format!("{head}{name}").split("::").map(String::from).collect());
        }
    }
    paths
}

/// Each module with every path that it names. A name that a `mod.rs` passes on counts as that of its child.
fn uses() -> Vec<(Module, Module)> {
    let sources = sources();
    let mut homes = BTreeMap::new();
    for (module, code) in &sources {
        for path in paths_after(code, "use ").iter().filter(|path| path.len() > 1) {
            let child = [module, &path[..1]].concat();
            if sources.contains_key(&child) {
                homes.insert([module, &path[path.len() - 1..]].concat(), child);
            }
        }
    }
    let mut uses = Vec::new();
    for (module, code) in &sources {
        let parent = &module[..module.len() - 1];
        let beside = paths_after(code, "super::").into_iter().map(|path| [parent, &path].concat());
        for path in paths_after(code, "crate::").into_iter().chain(beside) {
            uses.push((module.clone(), homes.get(&path).unwrap_or(&path).clone()));
        }
    }
    uses
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let layers = layers();
    let folders: BTreeSet<_> = sources().into_keys().map(|module| module[0].clone()).collect();
    assert_eq!(folders, layers.iter().map(ToString::to_string).collect());
    let rank = |module: &Module| layers.iter().position(|&layer| layer == module[0]);
    for (user, used) in uses() {
        assert!(rank(&used) <= rank(&user), "{user:?} uses {used:?}");
    }
}

#[test]
fn the_command_line_is_a_client_of_the_library() {
    // Beyond the public items it needs only to word messages, and to write its own man page.
    let layers = layers();
    for (_, used) in uses().iter().filter(|(user, _)| user[0] == "cli") {
        let is_allowed = ["base", "command", "cli"].contains(&&*used[0]) || used.contains(&"guard".to_owned());
        assert!(is_allowed || !layers.contains(&&*used[0]), "`cli` uses {used:?}");
    }
}

/// Two modules in one folder count with all that is below them. A module and its own children are one job.
#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut edges = BTreeSet::new();
    for (user, used) in uses() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        if shared < user.len().min(used.len()) {
            edges.insert((user[..=shared].join("::"), used[..=shared].join("::")));
        }
    }
    // A module that uses none of the rest, or that none of them uses, is in no circle.
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        if edges.extract_if(.., |(from, to)| !used.contains(from) || !users.contains(to)).count() == 0 {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new());
}
