//! Installing the programs that thumbgen is measured against, in `target/bench-peers`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::Bench;
use crate::shell;

const OXIPNG_VERSION: &str = "10.2.1";

/// One of the scripts in `peers/`. Each says what its arguments are.
pub fn script(bench: &Bench, name: &str, arguments: &[&str]) -> Result<Command> {
    let scripts = shell::project_root().join("xtask/src/bench/peers");
    let environment = home().join("python");
    let python = environment.join("bin/python");
    if !python.exists() {
        eprintln!("installing Pillow and OpenCV");
        shell::output(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    let install = ["-m", "pip", "install", "--disable-pip-version-check", "-r"];
    shell::output(Command::new(&python).args(install).arg(scripts.join("requirements.txt")))?;
    let mut command = bench.command(python, &[]);
    command.arg(scripts.join(name)).args(arguments);
    Ok(command)
}

pub fn oxipng(bench: &Bench, arguments: &[&str]) -> Result<Command> {
    let root = home().join(format!("oxipng-{OXIPNG_VERSION}"));
    if !root.join("bin/oxipng").exists() {
        eprintln!("building oxipng");
        let install = ["install", "oxipng", "--locked", "--version", OXIPNG_VERSION, "--root"];
        shell::output(Command::new(env!("CARGO")).args(install).arg(&root))?;
    }
    Ok(bench.command(root.join("bin/oxipng"), arguments))
}

fn home() -> PathBuf {
    shell::target_dir().join("bench-peers")
}
