//! Questions the C# and C++ helpers, whose runners both take the arguments `MODE MANIFEST INPUT`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::pack::Pack;
use super::vectors::{self, Answers};
use super::{Workshop, catalog, passed, play, read_json};
use crate::shell;

pub struct Runner<'a> {
    pub language: &'static str,
    pub workshop: &'a Workshop,
    /// The program and its first arguments.
    pub command: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Reply {
    #[serde(flatten)]
    answers: Answers,
    levels: Vec<Map<String, Value>>,
}

impl Runner<'_> {
    pub fn check_vectors(&self) -> Result<()> {
        let cases: Value = read_json(&vectors::path())?;
        let list = |name: &str| cases[name].as_array().into_iter().flatten();
        let [codec, sudoku] =
            ["codec", "sudoku"].map(|name| list(name).map(|case| json!({ "text": case["text"] })).collect::<Vec<_>>());
        let answers = self.ask(&self.vectors_dir()?, &codec, &sudoku, &vectors::thumbnail_questions()?)?;
        vectors::judge(self.language, &answers)?;
        play::judge_vectors(self.workshop, self.language, &self.vectors_dir()?, |dir, input| self.play(dir, input))
    }

    pub fn check_previews(&self, packs: &play::Packs) -> Result<()> {
        packs.judge(self.language, |dir, input| self.play(dir, input))
    }

    /// What the helper draws for untouched and completed levels is what `pack` baked for them.
    pub fn check_pack(&self, pack: &Pack) -> Result<()> {
        let find = |kind: &str, id: &str| pack.images.iter().find(|image| image.kind == kind && image.id == id);
        let (mut questions, mut baked) = (Vec::new(), Vec::new());
        for puzzle in &pack.puzzles {
            // A sudoku's baked picture is of its givens.
            let cells = find("cells", &puzzle.id).filter(|_| !puzzle.shape.starts_with("sudoku"));
            for (completed, image) in
                [(false, find("unsolved", &puzzle.shape)), (true, find("reveal", &puzzle.id).or(cells))]
            {
                if let Some(image) = image {
                    questions.push(vectors::question(&puzzle.id, "", completed));
                    baked.push(&image.name);
                }
            }
        }
        let drawn = self.ask(&pack.dir, &[], &[], &questions)?.thumbnails;
        ensure!(drawn.len() == baked.len() && baked.len() > pack.puzzles.len(), "{} pictures were drawn", drawn.len());
        for (name, drawn) in baked.iter().zip(&drawn) {
            let rgba: String = pack.picture(name)?.iter().map(|byte| format!("{byte:02x}")).collect();
            ensure!(!drawn.refused && drawn.rgba == rgba, "{} does not draw {name} as it was baked", self.language);
        }
        passed(format!(
            "{} lists a real pack's levels, and draws {} of its pictures alike",
            self.language,
            baked.len()
        ));
        Ok(())
    }

    pub fn check_catalog(&self, packs: &catalog::Packs) -> Result<()> {
        packs.judge(self.language, |dir| Ok(serde_json::from_str(&self.run("catalog", dir, &vectors::path())?)?))
    }

    /// The runner's own checks: of the cache, of texture lifetimes and of odd arguments.
    pub fn check_behaviour(&self) -> Result<()> {
        self.run("behaviour", &self.vectors_dir()?, &vectors::path()).map(drop)
    }

    pub fn report_time(&self, packs: &play::Packs) -> Result<()> {
        let dir = self.workshop.dir.join("timing");
        vectors::write_timing_input(&dir)?;
        vectors::report_time(self.language, self.run("time", &dir, &dir.join("saves.json"))?.parse()?);
        packs.report_time(self.language, |dir, input| self.play(dir, input))
    }

    fn play(&self, dir: &Path, input: &Path) -> Result<play::Reply> {
        Ok(serde_json::from_str(&self.run("play", dir, input)?)?)
    }

    pub fn start(&self) -> Command {
        let mut command = self.workshop.command(&self.command[0]);
        command.args(&self.command[1..]);
        command
    }

    /// Also holds the helper's level list to the manifest.
    fn ask(&self, dir: &Path, codec: &[Value], sudoku: &[Value], thumbnails: &[Value]) -> Result<Answers> {
        let input = self.workshop.dir.join("questions.json");
        std::fs::write(&input, json!({ "codec": codec, "sudoku": sudoku, "thumbnails": thumbnails }).to_string())?;
        let Reply { answers, levels } = serde_json::from_str(&self.run("answer", dir, &input)?)?;

        let puzzles = read_json::<Value>(&dir.join("manifest.json"))?["puzzles"].take();
        ensure!(puzzles.as_array().map(Vec::len) == Some(levels.len()), "{} levels are listed", levels.len());
        for (index, level) in levels.iter().enumerate() {
            for (field, found) in level {
                let expected = &puzzles[index][field];
                let same_number = found.as_f64().zip(expected.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-6);
                let is_left_out = expected.is_null() && (found == "" || found == 0);
                ensure!(
                    found == expected || same_number || is_left_out,
                    "level {index} has the {field} {found}, not {expected}"
                );
            }
        }
        Ok(answers)
    }

    fn run(&self, mode: &str, dir: &Path, input: &Path) -> Result<String> {
        shell::output(self.start().arg(mode).arg(dir.join("manifest.json")).arg(input))
    }

    fn vectors_dir(&self) -> Result<PathBuf> {
        let dir = self.workshop.dir.join("vectors");
        vectors::write_manifest(&dir)?;
        Ok(dir)
    }
}
