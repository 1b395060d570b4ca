//! A Godot project, and the real engine run on it: `$GODOT`, or else `godot` on the PATH.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::engines::{Workshop, test_file};

/// A script that fails half way leaves Godot running, so every run ends after this many frames.
const MAX_FRAMES: &str = "3000";

pub struct Project<'a> {
    workshop: &'a Workshop,
    pub dir: PathBuf,
}

impl<'a> Project<'a> {
    /// An empty project with default settings, in the workshop's folder `project`.
    pub fn create(workshop: &'a Workshop) -> Result<Self> {
        let dir = workshop.dir.join("project");
        std::fs::create_dir_all(&dir)?;
        std::fs::write(dir.join("project.godot"), "config_version=5\n")?;
        Ok(Self { workshop, dir })
    }

    /// Copies a file of tests/engines/godot into the project.
    pub fn add(&self, name: &str) -> Result<()> {
        std::fs::copy(test_file("godot").join(name), self.dir.join(name))?;
        Ok(())
    }

    pub fn import(&self) -> Result<()> {
        without_complaint(self.headless().arg("--import"))
    }

    /// Fails unless every variable, parameter and call in the scripts has a type that Godot can check.
    pub fn check_types(&self, scripts: &[impl AsRef<str>]) -> Result<()> {
        let settings = self.dir.join("override.cfg");
        std::fs::copy(test_file("godot/strict.cfg"), &settings)?;
        let check = |script| without_complaint(self.headless().args(["--check-only", "--script", script]));
        let outcome = scripts.iter().map(AsRef::as_ref).try_for_each(check);
        std::fs::remove_file(settings)?;
        outcome
    }

    /// The command that exports the game's data, which needs no export template, to [`Self::exported`].
    pub fn export(&self) -> Result<Command> {
        self.add("export_presets.cfg")?;
        let mut command = self.headless();
        command.args(["--export-pack", "game"]).arg(self.exported());
        Ok(command)
    }

    fn exported(&self) -> PathBuf {
        self.workshop.dir.join("game.pck")
    }

    /// Runs a script in a window, from the project's folder.
    pub fn play(&self, script: &str, arguments: &[&Path]) -> Result<()> {
        without_complaint(self.windowed().arg("--path").arg(&self.dir).args(["--script", script, "--"]).args(arguments))
    }

    /// Runs a script in a window, from the exported game alone.
    pub fn play_exported(&self, script: &str, arguments: &[&Path]) -> Result<()> {
        let mut command = self.windowed();
        without_complaint(
            command.arg("--main-pack").arg(self.exported()).args(["--script", script, "--"]).args(arguments),
        )
    }

    pub fn headless(&self) -> Command {
        let mut command = self.command(program());
        command.args(["--headless", "--quit-after", MAX_FRAMES, "--path"]).arg(&self.dir);
        command
    }

    fn windowed(&self) -> Command {
        let has_xvfb = cfg!(target_os = "linux");
        let mut command = self.command(if has_xvfb { "xvfb-run".into() } else { program() });
        if has_xvfb {
            command.args(["--auto-servernum", "--server-args=-screen 0 1280x2048x24"]).arg(program());
        }
        command.args(["--quit-after", MAX_FRAMES, "--rendering-driver", "opengl3", "--audio-driver", "Dummy"]);
        command
    }

    /// It keeps away from the settings of the user's own editor.
    fn command(&self, program: OsString) -> Command {
        let mut command = self.workshop.command(program);
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA"] {
            command.env(variable, self.workshop.dir.join("home"));
        }
        command
    }
}

fn program() -> OsString {
    std::env::var_os("GODOT").unwrap_or("godot".into())
}

/// Everything that a run printed, and whether it exited with 0.
pub fn log(command: &mut Command) -> Result<(String, bool)> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}; GODOT names Godot 4"))?;
    Ok((String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(), output.status.success()))
}

/// Godot exits with 0 after most errors, so its log counts too.
pub fn without_complaint(command: &mut Command) -> Result<()> {
    helpers_log(command).map(drop)
}

/// What the helper logs of an error that it also returns, and that a check then judges.
pub const HELPERS_ERROR: &str = "ERROR: thumbgen: ";

/// As [`without_complaint`], with the log.
pub fn helpers_log(command: &mut Command) -> Result<String> {
    let (log, succeeded) = log(command)?;
    let mut lines = log.lines().filter(|line| !line.starts_with(HELPERS_ERROR));
    let complains = lines.any(|line| line.contains("ERROR:") || line.contains("WARNING:") && line.contains("res://"));
    ensure!(succeeded && !complains, "{command:?}\n{log}");
    Ok(log)
}
