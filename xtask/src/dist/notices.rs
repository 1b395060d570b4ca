//! The licences that must go with a built program: thumbgen's own, and those of all that is linked into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;
use walkdir::WalkDir;

use super::archive::Entry;
use super::platform::Platform;
use crate::shell;

const PREFACE: &str = "\
thumbgen includes the Rust standard library (MIT OR Apache-2.0), the fonts Inter, Nunito and Tiny5 (OFL-1.1), and
the crates below. The Windows program also includes the MinGW-w64 runtime. The licence texts follow the list.
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

pub fn licences() -> Result<Vec<Entry>> {
    let own = |name: &str| fs::read(shell::project_root().join(name)).map(|text| Entry::document(name, text));
    Ok(vec![own("LICENSE-MIT")?, own("LICENSE-APACHE")?, Entry::document("THIRD-PARTY-NOTICES.txt", third_party()?)])
}

/// A list of the crates, and then each different text once, below the names of those that have it.
fn third_party() -> Result<String> {
    let font_licence = fs::read_to_string(shell::project_root().join("src/render/draw/font/OFL.txt"))?;
    let mut owners_of = BTreeMap::from([(font_licence, BTreeSet::from(["The fonts".to_owned()]))]);
    let mut notices = format!("{PREFACE}\n");
    for Package { name, version, license, repository, manifest_path } in linked_packages()? {
        let license = license.with_context(|| format!("{name} names no licence"))?;
        writeln!(notices, "{name} {version} ({license}) {}", repository.unwrap_or_default())?;
        for text in licence_texts(manifest_path.parent().expect("a manifest is in a folder"))? {
            owners_of.entry(text).or_default().insert(name.clone());
        }
    }
    for (text, owners) in owners_of {
        write!(notices, "\n{:=<80}\n{}\n\n{}\n", "", Vec::from_iter(owners).join(", "), text.trim_end())?;
    }
    Ok(notices)
}

/// The dependencies that end up in the program on any platform.
fn linked_packages() -> Result<Vec<Package>> {
    let (mut tree, mut metadata) = (shell::cargo(), shell::cargo());
    tree.args(["tree", "--locked", "--package=thumbgen", "--edges=normal,no-proc-macro", "--prefix=none"]);
    metadata.args(["metadata", "--locked", "--format-version=1"]);
    for platform in Platform::value_variants() {
        tree.args(["--target", platform.triple()]);
        metadata.args(["--filter-platform", platform.triple()]);
    }
    let tree = shell::output(&mut tree)?;
    let is_linked = |package: &Package| {
        tree.lines().any(|line| line.trim_end_matches(" (*)") == format!("{} v{}", package.name, package.version))
    };
    let Metadata { packages } = serde_json::from_str(&shell::output(&mut metadata)?)?;
    Ok(packages.into_iter().filter(is_linked).collect())
}

/// It looks one folder down too, where a crate may keep a C library with a licence of its own.
fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder).max_depth(2) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = ["LICEN", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.starts_with(it));
        if is_licence && entry.file_type().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).replace("\r\n", "\n"));
        }
    }
    Ok(texts)
}
