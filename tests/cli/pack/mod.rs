//! `thumbgen pack`

mod atlas;
mod catalog;
mod config;
mod contents;
mod faults;
mod ids;
mod incremental;
mod kit;
mod large;
mod leaks;
mod looks;
mod projects;
mod team;
mod watch;

use serde_json::Value;

use crate::support::{Sandbox, sketch};

const GIVENS: &str = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";

/// A sandbox with three small nonograms in `in`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in/level10.rle", "1C|1B0B").write("in/level2.rle", "1C|0B1B").write("in/pets/cat.rle", "1D|0B1B0B");
    sandbox
}

/// A progress string of which each number gives another, with one solution.
fn staircase(number: usize) -> String {
    let letter = |length: usize| char::from(b'A' + length as u8);
    (0..4).map(|row| number >> (3 * row) & 7).map(|n| format!("1{}0{}|", letter(n + 1), letter(7 - n))).collect()
}

fn puzzle_ids(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let manifest = sandbox.json(&format!("{folder}/manifest.json"));
    manifest["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle["id"].as_str().unwrap().to_owned()).collect()
}

fn image_record(sandbox: &Sandbox, folder: &str, kind: &str, id: &str) -> Value {
    let manifest = sandbox.json(&format!("{folder}/manifest.json"));
    let mut images = manifest["images"].as_array().unwrap().iter();
    images.find(|image| image["kind"] == kind && image["id"] == id).unwrap_or_else(|| panic!("no {kind} {id}")).clone()
}

/// An image cut out by its record, with `rim` pixels around it.
fn cut(sandbox: &Sandbox, folder: &str, record: &Value, rim: u32) -> Vec<String> {
    let texture = sandbox.image(&format!("{folder}/{}", record["file"].as_str().unwrap()));
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| record[key].as_u64().unwrap() as u32);
    sketch(&image::imageops::crop_imm(&texture, x - rim, y - rim, width + 2 * rim, height + 2 * rim).to_image())
}

fn picture(sandbox: &Sandbox, folder: &str, kind: &str, id: &str) -> Vec<String> {
    cut(sandbox, folder, &image_record(sandbox, folder, kind, id), 0)
}

/// The names that an engine sees.
fn visible(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| !name.starts_with('.'));
    names
}
