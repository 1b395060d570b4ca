//! The npm package. It carries every program, so it has no install script and no dependency.

use anyhow::Result;
use serde_json::json;

use super::Program;
use super::archive::{self, Entry};

pub fn package(version: &str, programs: &[Program], licences: &[Entry]) -> Result<Vec<u8>> {
    let manifest = json!({
        "name": "thumbgen",
        "version": version,
        "description": "The thumbgen command, which makes game assets of nonogram and sudoku puzzles",
        "license": env!("CARGO_PKG_LICENSE"),
        // It is installed from its file. This keeps it from being published by accident.
        "private": true,
        "type": "module",
        "bin": { "thumbgen": "launcher.js" },
        "engines": { "node": ">=18" },
    });
    let mut entries = vec![
        Entry::document("package.json", format!("{manifest:#}\n")),
        Entry::program("launcher.js", include_bytes!("launcher.js")),
    ];
    entries.extend(programs.iter().map(|program| Entry::program(program.path(), &program.bytes)));
    entries.extend_from_slice(licences);
    archive::tar_gz("package", &entries)
}
