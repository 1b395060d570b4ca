//! `cargo xtask engines`: packs and helpers in real engines and compilers. An engine is one module and one row.

mod boards;
mod build_systems;
mod catalog;
mod cpp;
mod csharp;
mod gallery;
mod game;
mod godot;
mod hints;
mod kit;
mod pack;
mod picture;
mod play;
mod runner;
mod rust;
mod stage;
mod unity;
mod unreal;
mod vectors;
mod web;
mod web_example;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use walkdir::WalkDir;

use crate::shell::{self, Profile};

type Check = fn(&Workshop) -> Result<()>;

const CHECKS: &[(&str, Check)] = &[
    ("godot", godot::check),
    ("godot-board", godot::check_board),
    ("godot-example", godot::example::check),
    ("web", web::check),
    ("web-board", web::check_board),
    ("web-example", web_example::check),
    ("gallery", gallery::check),
    ("unity", unity::check),
    ("csharp", csharp::check),
    ("unreal", unreal::check),
    ("cpp", cpp::check),
    ("rust", rust::check),
    ("rust-time", rust::time),
    ("build-systems", build_systems::check),
];

#[derive(clap::Args)]
pub struct Args {
    /// The checks to run; all by default. Each leaves its files in target/engines/NAME
    #[arg(value_name = "NAME", value_parser = PossibleValuesParser::new(CHECKS.iter().map(|(name, _)| name)))]
    names: Vec<String>,
}

pub fn run(Args { names }: &Args) -> Result<()> {
    let thumbgen = shell::build_thumbgen(Profile::Debug)?;
    let mut failed = Vec::new();
    for &(name, check) in CHECKS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|it| it == name)) {
        println!("{name}");
        let workshop = Workshop { dir: shell::fresh_dir(&format!("engines/{name}"))?, thumbgen: thumbgen.clone() };
        if let Err(error) = check(&workshop) {
            eprintln!("  FAILED: {error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Where one check works.
struct Workshop {
    /// Empty at the start.
    dir: PathBuf,
    thumbgen: PathBuf,
}

impl Workshop {
    /// The `thumbgen` command, to be run in [`Self::dir`].
    fn thumbgen(&self) -> Command {
        self.command(&self.thumbgen)
    }

    /// A program to be run in [`Self::dir`], with the `thumbgen` under test first on its PATH.
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = self.thumbgen.parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&path));
        let mut command = Command::new(program);
        command
            .current_dir(&self.dir)
            .env("PATH", std::env::join_paths(folders).expect("the folders came from a PATH"));
        command
    }
}

/// Prints one thing that a check has shown.
fn passed(finding: impl std::fmt::Display) {
    println!("  ok: {finding}");
}

/// Shows that a check can fail: with `right` in a file changed to `wrong`, it must, and must say `complaint`.
fn expect_caught<T>(
    file: &Path,
    [right, wrong]: [&str; 2],
    complaint: &str,
    check: impl Fn() -> Result<T>,
) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    ensure!(text.contains(right), "{} has no `{right}` to change", file.display());
    std::fs::write(file, text.replace(right, wrong))?;
    let outcome = check();
    std::fs::write(file, text)?;
    let error = outcome.err().with_context(|| format!("`{wrong}` in {} went unnoticed", file.display()))?;
    ensure!(format!("{error:#}").contains(complaint), "`{wrong}` was caught for another reason: {error:#}");
    Ok(())
}

/// Copies an example game into `project`, and runs there the commands under a heading of the manual's first page.
fn follow_walk_through(workshop: &Workshop, example: &str, heading: &str, project: &Path) -> Result<()> {
    let root = shell::project_root();
    copy_dir(&root.join("docs/examples").join(example), project)?;
    let page = std::fs::read_to_string(root.join("docs/start.md"))?;
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).context("no such walk-through")?;
    for command in section.lines().filter_map(|line| line.strip_prefix("$ thumbgen ")) {
        shell::output(workshop.thumbgen().args(command.split(' ')).current_dir(project))?;
    }
    Ok(())
}

/// Copies a crate of docs/examples into the workshop, with one puzzle, and with the project's own versions of crates.
fn copy_rust_example(workshop: &Workshop, example: &str) -> Result<PathBuf> {
    let (root, dir) = (shell::project_root(), copy_example(workshop, example, example)?);
    let manifest = std::fs::read_to_string(dir.join("Cargo.toml"))?;
    std::fs::write(dir.join("Cargo.toml"), manifest.replace("\"../../..\"", &serde_json::json!(root).to_string()))?;
    std::fs::copy(root.join("Cargo.lock"), dir.join("Cargo.lock"))?;
    Ok(dir)
}

/// Copies a folder of docs/examples into the workshop as `name`, with one puzzle.
fn copy_example(workshop: &Workshop, example: &str, name: &str) -> Result<PathBuf> {
    let dir = workshop.dir.join(name);
    copy_dir(&shell::project_root().join("docs/examples").join(example), &dir)?;
    std::fs::create_dir_all(dir.join("puzzles"))?;
    std::fs::write(dir.join("puzzles/first.rle"), "1C|1B0B")?;
    Ok(dir)
}

/// Runs `init` in a project that has levels, and asks for the default pictures, of which such a project gets none.
fn init_with_pictures(workshop: &Workshop, project: &Path) -> Result<()> {
    shell::output(workshop.thumbgen().arg("init").current_dir(project))?;
    let config = project.join("thumbgen.toml");
    Ok(std::fs::write(&config, std::fs::read_to_string(&config)?.replace("pictures = []\n", ""))?)
}

/// What the program of [`plant_own_thumbgen`] says.
const OWN_THUMBGEN: &str = "error: this is the project's own thumbgen";

/// Puts a script that fails where a team would commit its copy of thumbgen, and returns its folder.
fn plant_own_thumbgen(project: &Path) -> Result<PathBuf> {
    let folder = project.join("tools");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("thumbgen"), format!("#!/bin/sh\necho \"{OWN_THUMBGEN}\" >&2\nexit 1\n"))?;
    shell::output(Command::new("chmod").arg("+x").arg(folder.join("thumbgen")))?;
    Ok(folder)
}

/// A file or folder below tests/engines.
fn test_file(path: &str) -> PathBuf {
    shell::project_root().join("tests/engines").join(path)
}

/// Copies everything below `from` into `to`, which may exist.
fn copy_dir(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(copy)?;
        } else {
            std::fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot parse {}", path.display()))
}
