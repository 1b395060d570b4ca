//! The examples in docs/examples, run by the build systems themselves.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::pack::Pack;
use super::{Workshop, copy_example, copy_rust_example, expect_caught, passed};
use crate::shell;

struct Example {
    /// Below docs/examples.
    folder: &'static str,
    commands: &'static [&'static [&'static str]],
    abilities: Abilities,
}

/// Where a build system lacks one of these, it packs more often than it need.
#[derive(Clone, Copy)]
struct Abilities {
    reads_escapes: bool,
    forgets_removed_files: bool,
    reads_brackets: bool,
}

const ALL: Abilities = Abilities { reads_escapes: true, forgets_removed_files: true, reads_brackets: true };

const EXAMPLES: [Example; 4] = [
    Example { folder: "make", commands: &[&["make"]], abilities: ALL },
    Example { folder: "ninja", commands: &[&["ninja"]], abilities: ALL },
    // CMake rewrites the depfile for Ninja, without the escapes of `#` and `$`.
    Example {
        folder: "cmake",
        commands: &[&["cmake", "-G", "Ninja", "-B", "build"], &["ninja", "-C", "build"]],
        abilities: Abilities { reads_escapes: false, ..ALL },
    },
    // For Make, it adds each depfile to the earlier ones, and drops the `/.` that keeps `a (1)` from being an archive.
    Example {
        folder: "cmake",
        commands: &[&["cmake", "-G", "Unix Makefiles", "-B", "build"], &["make", "-C", "build"]],
        abilities: Abilities { forgets_removed_files: false, reads_brackets: false, ..ALL },
    },
];

pub fn check(workshop: &Workshop) -> Result<()> {
    for (index, Example { folder, commands, abilities }) in EXAMPLES.into_iter().enumerate() {
        let dir = copy_example(workshop, folder, &format!("{folder} {index}"))?;
        let build = || commands.iter().try_for_each(|words| run(workshop.command(words[0]).args(&words[1..]), &dir));
        let (pack, stamp) = (dir.join("build/puzzles"), dir.join("build/puzzles.stamp"));
        let follow = || follow_changes(&dir, abilities, &pack, &stamp, build);
        follow()?;
        passed(format!("`{}` packs when a puzzle comes, changes or goes, and skips it between", commands[0].join(" ")));
        if folder == "make" {
            expect_caught(&dir.join("Makefile"), ["-include", "#"], "missed a", follow)?;
            passed("without its depfile, make is caught missing a change");
        }
    }
    check_cargo(workshop)
}

fn check_cargo(workshop: &Workshop) -> Result<()> {
    let dir = copy_rust_example(workshop, "cargo")?;
    // In the project's own folder, most dependencies are compiled already.
    let target = shell::target_dir();
    let cargo = || {
        let mut cargo = workshop.command(env!("CARGO"));
        cargo.current_dir(&dir).args(["build", "--offline", "--target-dir"]).arg(&target);
        cargo
    };
    let messages = shell::output(cargo().arg("--message-format=json"))?;
    let mut messages = messages.lines().rev().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut latest = |key: &str| messages.find_map(|message| message[key].as_str().map(PathBuf::from));
    let (game, out_dir) = latest("executable").zip(latest("out_dir")).context("Cargo built no game")?;
    follow_changes(&dir, ALL, &out_dir.join("puzzles"), &game, || run(&mut cargo(), &dir))?;
    passed("`cargo build` packs when a puzzle comes, changes or goes, and skips it between");
    Ok(())
}

fn run(command: &mut Command, dir: &Path) -> Result<()> {
    shell::output(command.current_dir(dir)).map(drop)
}

/// `stamp` is a file that is written whenever the build system runs the pack.
fn follow_changes(dir: &Path, can: Abilities, pack: &Path, stamp: &Path, build: impl Fn() -> Result<()>) -> Result<()> {
    let stamped = || -> Result<SystemTime> { Ok(stamp.metadata()?.modified()?) };
    let expect = |change: &str, shapes: &[&str], then_rests: bool| {
        build()?;
        let mut found: Vec<_> = Pack::open(pack)?.puzzles.into_iter().map(|puzzle| puzzle.shape).collect();
        found.sort();
        ensure!(found == shapes, "the build missed {change}: it has {found:?}");
        let before = stamped()?;
        // File times are coarse, and a change within one tick of the stamp would be missed.
        std::thread::sleep(Duration::from_millis(50));
        build()?;
        ensure!(!then_rests || stamped()? == before, "after {change}, a build with nothing to do packed again");
        Ok(())
    };
    let folder = dir.join(if can.reads_brackets { "puzzles/new folder (1)" } else { "puzzles/new folder" });
    let level = folder.join(if can.reads_escapes { "토끼 #1 for $5.rle" } else { "토끼 1.rle" });
    expect("its first run", &["nonogram_2x2"], true)?;
    std::fs::create_dir_all(&folder)?;
    std::fs::write(&level, "1D")?;
    expect("a new puzzle", &["nonogram_2x2", "nonogram_3x1"], true)?;
    std::fs::write(&level, "1E")?;
    expect("a changed puzzle", &["nonogram_2x2", "nonogram_4x1"], true)?;
    // As a wildcard, the second name matches the first file and not itself.
    std::fs::write(folder.join("a1^b.rle"), "1F")?;
    for (solution, shape) in [("1G", "nonogram_6x1"), ("1H", "nonogram_7x1")] {
        std::fs::write(folder.join("a[1]^b.rle"), solution)?;
        expect("an odd name", &["nonogram_2x2", "nonogram_4x1", "nonogram_5x1", shape], true)?;
    }
    std::fs::write(&level, "1E|1B")?;
    for _ in 0..2 {
        ensure!(build().is_err_and(|error| error.to_string().contains(".rle:1:4: error")), "a bad puzzle passed");
    }
    std::fs::remove_dir_all(&folder)?;
    expect("a removed folder", &["nonogram_2x2"], can.forgets_removed_files)
}
