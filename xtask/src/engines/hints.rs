//! Judges a helper's hints by the library's, on the way through real levels.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::pack::Pack;
use super::play::{self, Ask, Reply};
use super::rust::runner;
use super::{Workshop, copy_dir, passed};
use crate::shell;

const SUDOKU: [&str; 5] = [
    "--difficulty medium,hard --per-difficulty 4",
    "--difficulty medium --per-difficulty 4 --variant diagonal",
    "--difficulty medium --per-difficulty 4 --variant jigsaw",
    "--difficulty medium --per-difficulty 2 --box 2x3",
    "--difficulty medium --per-difficulty 1 --box 4x4",
];
/// Most hints have these reasons, so only some of those are asked for.
const COMMON: [&str; 4] = ["row", "column", "full house", "hidden single"];
const ALL_REASONS: usize = 11;

pub struct Hints {
    dir: PathBuf,
    /// Each question, with the shape of its level and the right answer.
    cases: Vec<(Value, String, String)>,
}

impl Hints {
    pub fn new(workshop: &Workshop, folder: &str) -> Result<Self> {
        let (fixtures, levels) = (shell::project_root().join("fixtures"), workshop.dir.join("hints"));
        copy_dir(&fixtures.join("demo/puzzles"), &levels)?;
        copy_dir(&fixtures.join("large"), &levels)?;
        for (index, flags) in SUDOKU.into_iter().enumerate() {
            let command = format!("generate sudoku --seed 1 {flags} -o hints/made{index}/all.json");
            shell::output(workshop.thumbgen().args(command.split(' ')))?;
        }
        let Pack { dir, puzzles, .. } =
            Pack::of(workshop, &levels, "generic", &format!("{folder}/hints"), &["--no-config"])?;
        let pack = thumbgen::Pack::from_bytes(&std::fs::read(dir.join("manifest.json"))?)?;
        let (mut cases, mut reasons) = (Vec::new(), BTreeSet::new());
        for level in puzzles {
            let mut game = pack.game(&level.id, "", "")?;
            for step in 0.. {
                let Some(hint) = game.hint() else { break };
                if step % 23 == 0 || !COMMON.contains(&hint.reason) {
                    let question = json!({ "call": "hint", "id": level.id, "progress": game.save() });
                    cases.push((question, level.shape.clone(), runner::hint(&game)));
                    reasons.insert(hint.reason);
                }
                game.set(hint.x, hint.y, hint.value);
            }
        }
        ensure!(reasons.len() == ALL_REASONS, "the levels give only the reasons {reasons:?}");
        Ok(Self { dir, cases })
    }

    pub fn judge(&self, workshop: &Workshop, helper: &str, ask: &impl Ask) -> Result<()> {
        for ((question, _, right), said) in self.cases.iter().zip(self.ask(workshop, ask)?.previews) {
            ensure!(said.text == *right, "{helper} gives the hint `{}`, not `{right}`: {question}", said.text);
        }
        passed(format!("{helper} gives the same {} hints as the library", self.cases.len()));
        Ok(())
    }

    pub fn report_time(&self, workshop: &Workshop, helper: &str, ask: &impl Ask) -> Result<()> {
        let all = self.ask(workshop, ask)?.milliseconds;
        for shape in ["nonogram_30x30", "sudoku_16x16_box4x4"] {
            let mut times = Vec::from_iter(self.cases.iter().zip(&all).filter(|it| it.0.1 == shape).map(|it| *it.1));
            times.sort_by(f64::total_cmp);
            let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
            println!("  time: {helper} opens a {shape} and finds a hint in {median:.2} ms, and at most {most:.2} ms");
        }
        Ok(())
    }

    fn ask(&self, workshop: &Workshop, ask: &impl Ask) -> Result<Reply> {
        play::call(workshop, &self.dir, self.cases.iter().map(|case| case.0.clone()).collect(), ask)
    }
}
