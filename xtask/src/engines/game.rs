//! A Unity or Unreal project that `thumbgen init` has set up, with the demo puzzles and some awkward ones.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::pack::Pack;
use super::{Workshop, copy_dir, init_with_pictures};
use crate::shell;

pub struct Game<'a> {
    workshop: &'a Workshop,
    pub dir: PathBuf,
}

const AWKWARD: [(&str, &str); 4] = [
    ("토끼.rle", "1C0B|0B1C|1D"),
    ("007.rle", "1D|1B0C|1D"),
    ("it's #1, [a].rle", "1D|1D|0C1B"),
    ("None.non", "title \"''' \\ {a: b} 🐇\"\nwidth 3\nheight 1\nrows\n3\ncolumns\n1\n1\n1\n"),
];

impl<'a> Game<'a> {
    pub fn unity(workshop: &'a Workshop, folder: &str) -> Result<Self> {
        Self::create(workshop, folder, &[("Assets/.keep", ""), ("ProjectSettings/ProjectVersion.txt", "")])
    }

    pub fn unreal(workshop: &'a Workshop, folder: &str) -> Result<Self> {
        Self::create(workshop, folder, &[("Game.uproject", "{\r\n\t\"FileVersion\": 3\r\n}")])
    }

    fn create(workshop: &'a Workshop, folder: &str, files: &[(&str, &str)]) -> Result<Self> {
        let game = Self { workshop, dir: workshop.dir.join(folder) };
        copy_dir(&shell::project_root().join("fixtures/demo/puzzles"), &game.puzzles())?;
        for (path, text) in files {
            game.write(path, text)?;
        }
        for (name, text) in AWKWARD {
            game.write(&format!("Puzzles/{name}"), text)?;
        }
        init_with_pictures(workshop, &game.dir)?;
        Ok(game)
    }

    pub fn puzzles(&self) -> PathBuf {
        self.dir.join("Puzzles")
    }

    pub fn write(&self, path: &str, text: &str) -> Result<()> {
        let path = self.dir.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        Ok(std::fs::write(path, text)?)
    }

    /// Adds lines to the end of thumbgen.toml, where its one target is.
    pub fn configure(&self, lines: &str) -> Result<()> {
        self.write("thumbgen.toml", &(std::fs::read_to_string(self.dir.join("thumbgen.toml"))? + lines))
    }

    /// Packs every target, and opens the one in `folder`.
    pub fn pack(&self, folder: &str) -> Result<Pack> {
        shell::output(self.thumbgen().arg("pack"))?;
        Pack::open(&self.dir.join(folder))
    }

    fn thumbgen(&self) -> Command {
        let mut command = self.workshop.thumbgen();
        command.current_dir(&self.dir);
        command
    }
}
