//! The Rust helper: natively, as WebAssembly, and in the example game.

#[path = "../../../tests/engines/rust/runner.rs"]
pub mod runner;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Workshop, catalog, passed, play, read_json, vectors};
use crate::shell;

/// `cargo test` runs the test vectors, and `.ci/wasm` runs them as WebAssembly.
pub fn check(workshop: &Workshop) -> Result<()> {
    play::Packs::new(workshop, "previews")?.judge_pictures("Rust", ask)?;
    catalog::Packs::new(workshop, "generic", "catalog")?.judge("Rust", report_catalog)?;
    let example = super::copy_rust_example(workshop, "macroquad")?;
    let mut lint = cargo(workshop, &["clippy", "--target-dir"]);
    shell::output(lint.arg(shell::target_dir()).args(["--", "-D", "warnings"]).current_dir(example))?;
    passed("the macroquad example compiles");
    Ok(())
}

/// It stands apart from the check, since it takes an optimised build of its own.
pub fn time(workshop: &Workshop) -> Result<()> {
    vectors::write_timing_input(&workshop.dir)?;
    let mut timer = cargo(workshop, &["run", "--locked", "--release", "--example", "time_saves"]);
    vectors::report_time("Rust", shell::output(timer.arg(workshop.dir.join("saves.json")))?.parse()?);
    play::Packs::new(workshop, "previews")?
        .report_time(if cfg!(debug_assertions) { "Rust, unoptimised," } else { "Rust" }, ask)
}

fn open(dir: &Path) -> Result<thumbgen::Pack> {
    Ok(thumbgen::Pack::from_bytes(&std::fs::read(dir.join("manifest.json"))?)?)
}

fn ask(dir: &Path, questions: &Path) -> Result<play::Reply> {
    let (mut pack, questions) = (open(dir)?, read_json::<Value>(questions)?);
    let list = |name: &str| questions[name].as_array().into_iter().flatten();
    let games: Vec<_> = list("games").map(|question| runner::play(&pack, question)).collect();
    let (mut previews, mut milliseconds) = (Vec::new(), Vec::new());
    for question in list("previews") {
        let start = Instant::now();
        previews.push(runner::call(&mut pack, question));
        milliseconds.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(serde_json::from_value(json!({ "games": games, "previews": previews, "milliseconds": milliseconds }))?)
}

fn report_catalog(dir: &Path) -> Result<Value> {
    let mut pack = open(dir)?;
    let read = |file: &str| std::fs::read(dir.join(file));
    let number = |field: Option<&str>| field.and_then(|text| text.parse().ok()).unwrap_or(0.0);
    let first: Vec<_> = pack.levels().iter().map(|level| level.id.clone()).collect();
    let mut chapters = Vec::new();
    for chapter in pack.chapters().to_vec().into_iter().rev() {
        let (mut report, own) = (json!(*chapter), pack.load_chapter(&chapter.id, read));
        report["refused"] = json!(own.is_err());
        report["levels"] = own.iter().flatten().map(|level| &*level.id).collect();
        (report["austrian"], report["cost"]) = (json!(chapter.title_in("de_at")), json!(number(chapter.field("cost"))));
        chapters.insert(0, report);
    }
    let refuses = pack.load_chapter("Animals", read).is_err();
    let describe = |level: &thumbgen::PackedLevel| {
        let extras = ["hint", "premium", "tags"].map(|key| level.field(key).unwrap_or_default());
        json!({
            "record": **level,
            "austrian": level.title_in("de_at"),
            "par": number(level.field("par")),
            "extras": extras,
            "baked": pack.baked(&level.id, "cells").map(|image| &image.name),
            "isDrawn": pack.thumbnail(&level.id, "", true).is_ok(),
        })
    };
    let levels: Vec<_> = pack.levels().iter().map(describe).collect();
    Ok(
        json!({ "language": pack.language(), "first": first, "refusesUnknown": refuses, "chapters": chapters, "levels": levels }),
    )
}

fn cargo(workshop: &Workshop, args: &[&str]) -> Command {
    let mut cargo = workshop.command(env!("CARGO"));
    cargo.current_dir(shell::project_root()).args(args);
    cargo
}
