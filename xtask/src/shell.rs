//! Finding the project's folders and running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the xtask lives in the project")
}

pub fn target_dir() -> PathBuf {
    project_root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// An empty folder `target/<name>`, which stays afterwards to be looked at.
pub fn fresh_dir(name: &str) -> Result<PathBuf> {
    let folder = target_dir().join(name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    /// As in the archives.
    Shipped,
}

/// The Cargo that started this chore, to be run in the project.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or(env!("CARGO").into()));
    cargo.current_dir(project_root());
    cargo
}

/// Builds the `thumbgen` command and returns its path.
pub fn build_thumbgen(profile: Profile) -> Result<PathBuf> {
    let (name, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Shipped => ("shipped", "shipped"),
    };
    let mut cargo = cargo();
    cargo.args(["build", "--locked", "--bin", "thumbgen", "--profile", name]);
    if let Profile::Debug = profile {
        // This gives every dependency the features that it has in the xtask, so that none is compiled again.
        cargo.arg("--workspace");
    }
    output(&mut cargo)?;
    Ok(target_dir().join(folder).join(format!("thumbgen{}", std::env::consts::EXE_SUFFIX)))
}

/// Runs a command that must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(
        output.status.success(),
        "{command:?}: {}\n{stdout}{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(stdout)
}
