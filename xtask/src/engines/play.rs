//! Judges a helper's games and previews: by the test vectors, and by what `thumbgen render` draws for the same saves.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use image::RgbaImage;
use serde::Deserialize;
use serde_json::{Value, json};
use thumbgen::{Board, Cell};

use super::pack::{Pack, Puzzle};
use super::vectors::{self, GameState, Thumbnail};
use super::{Workshop, copy_dir, passed, picture};
use crate::shell;

/// Each way to pack, and whether its theme is plain. There `render` draws a sudoku's digits only with `--grid`.
const LOOKS: [(&str, bool); 4] = [
    ("--theme soft --size 128x128", false),
    ("--theme classic --size 128x128", true),
    ("--theme pixel --size 90x70 --padding 3 --background #20406080 --grid", false),
    // Some boards have more cells than this has pixels.
    ("--theme soft --size 13x13", false),
];
const SCREENFUL: usize = 20;
/// The first look is timed on so many screenfuls of saves.
const TIMED_ROUNDS: usize = 4;

/// What a runner reports: one answer for each question, and the time that each preview took.
#[derive(Deserialize)]
pub struct Reply {
    games: Vec<GameState>,
    previews: Vec<Thumbnail>,
    milliseconds: Vec<f64>,
}

/// Has a runner open the pack in a folder, and answer the questions in a file.
pub trait Ask: Fn(&Path, &Path) -> Result<Reply> {}
impl<F: Fn(&Path, &Path) -> Result<Reply>> Ask for F {}

/// `vectors_dir` has the manifest of the test vectors.
pub fn judge_vectors(workshop: &Workshop, helper: &str, vectors_dir: &Path, ask: impl Ask) -> Result<()> {
    let reply = ask(vectors_dir, &write_questions(workshop, &vectors::play_questions()?)?)?;
    vectors::judge_play(helper, &reply.games, &reply.previews)
}

/// The demo puzzles and sudoku of other shapes, packed in each look.
pub struct Packs<'a> {
    workshop: &'a Workshop,
    packs: Vec<Pack>,
}

impl<'a> Packs<'a> {
    pub fn new(workshop: &'a Workshop, folder: &str) -> Result<Self> {
        let (fixtures, levels) = (shell::project_root().join("fixtures"), workshop.dir.join("play"));
        copy_dir(&fixtures.join("demo/puzzles"), &levels)?;
        std::fs::copy(fixtures.join("sudoku/shapes.json"), levels.join("shapes.json"))?;
        std::fs::write(workshop.dir.join("play.toml"), "pieces = true\npictures = ['unsolved']")?;
        let mut packs = Vec::new();
        for (index, (look, _)) in LOOKS.into_iter().enumerate() {
            let flags: Vec<_> = look.split(' ').chain(["--config", "play.toml"]).collect();
            packs.push(Pack::of(workshop, &levels, "generic", &format!("{folder}/look{index}"), &flags)?);
        }
        Ok(Self { workshop, packs })
    }

    pub fn judge(&self, helper: &str, ask: impl Ask) -> Result<()> {
        let mut count = 0;
        for (pack, (look, is_plain)) in self.packs.iter().zip(LOOKS) {
            let (questions, expected) = self.cases(pack, look, is_plain)?;
            let reply =
                ask(&pack.dir, &write_questions(self.workshop, &json!({ "games": [], "previews": questions }))?)?;
            ensure!(reply.previews.len() == questions.len(), "{helper} drew {} previews", reply.previews.len());
            for ((question, expected), drawn) in questions.iter().zip(&expected).zip(&reply.previews) {
                ensure!(is_alike(expected, drawn)?, "with {look}, {helper}'s preview is not render's: {question}");
            }
            count += questions.len();
        }
        passed(format!("{helper} draws {count} previews in {} looks within 1 of `thumbgen render`", LOOKS.len()));
        Ok(())
    }

    /// Prints how long screenfuls of half-solved levels take. It is no check, since machines differ.
    pub fn report_time(&self, helper: &str, ask: impl Ask) -> Result<()> {
        let (pack, mut rng) = (&self.packs[0], Rng::with_seed(2));
        let mut questions = Vec::new();
        for level in (0..TIMED_ROUNDS).flat_map(|_| &pack.puzzles[..SCREENFUL]) {
            questions.push(vectors::question(&level.id, &random_save(level, &mut rng)?, false));
        }
        let reply = ask(&pack.dir, &write_questions(self.workshop, &json!({ "games": [], "previews": questions }))?)?;
        let rounds: Vec<f64> = reply.milliseconds.chunks(SCREENFUL).map(|times| times.iter().sum()).collect();
        let (first, later) = (rounds[0], rounds[1..].iter().sum::<f64>() / (TIMED_ROUNDS - 1) as f64);
        println!(
            "  time: {helper} draws its first {SCREENFUL} previews in {first:.1} ms, and later ones in {later:.1} ms"
        );
        Ok(())
    }

    /// Each level untouched, started and completed, with the pictures that `render` gives.
    fn cases(&self, pack: &Pack, look: &str, is_plain: bool) -> Result<(Vec<Value>, Vec<RgbaImage>)> {
        let (mut questions, mut expected, mut rng) = (Vec::new(), Vec::new(), Rng::with_seed(1));
        let (nonograms, sudoku): (Vec<_>, Vec<_>) = pack.puzzles.iter().partition(|level| level.givens.is_empty());
        let sudoku_look = format!("{look}{}", if is_plain { " --grid" } else { "" });
        for (levels, look, untouched) in [(nonograms, look, "--unsolved"), (sudoku, &sudoku_look, "")] {
            let saves = levels.iter().map(|level| random_save(level, &mut rng)).collect::<Result<Vec<_>>>()?;
            let lines: Vec<_> =
                levels.iter().zip(&saves).map(|(level, save)| format!("{} {save}\n", level.id)).collect();
            std::fs::write(self.workshop.dir.join("saves.rle"), lines.concat())?;
            for (state, is_started, completed) in
                [(untouched, false, false), ("--progress saves.rle", true, false), ("--solution --reveal", false, true)]
            {
                let mut render = self.workshop.thumbgen();
                render.args(["render", "play", "--no-config", "--force", "-o", "rendered"]);
                render.args(levels.iter().flat_map(|level| ["--id", &level.id]));
                shell::output(render.args(look.split(' ').chain(state.split_whitespace())))?;
                for (level, save) in levels.iter().zip(&saves) {
                    questions.push(vectors::question(&level.id, if is_started { save } else { "" }, completed));
                    expected.push(picture::open(&self.workshop.dir.join(format!("rendered/{}.png", level.id)))?);
                }
            }
        }
        Ok((questions, expected))
    }
}

fn write_questions(workshop: &Workshop, questions: &Value) -> Result<PathBuf> {
    let path = workshop.dir.join("play.json");
    std::fs::write(&path, questions.to_string())?;
    Ok(path)
}

/// About half of the solution, with crosses or with pencil marks.
fn random_save(level: &Puzzle, rng: &mut Rng) -> Result<String> {
    if level.givens.is_empty() {
        let solution: Board = level.solution.parse()?;
        let cells = solution.cells().iter().map(|&cell| match cell {
            _ if rng.bool() => Cell::Empty,
            Cell::Empty => Cell::Crossed,
            filled => filled,
        });
        return Ok(Board::new(solution.width(), cells.collect())?.to_string());
    }
    let (side, mut digits, mut marks) = (level.givens.len().isqrt(), String::new(), String::new());
    for (given, digit) in level.givens.chars().zip(level.solution.chars()) {
        digits.push(if given == '0' && rng.bool() { '0' } else { digit });
        if digits.ends_with('0') {
            let bits = rng.u32(..1 << side) & rng.u32(..);
            for place in (0..side.div_ceil(5)).rev() {
                marks.extend(char::from_digit(bits >> (5 * place) & 31, 32));
            }
        }
    }
    Ok(format!("{digits}~{}", marks.to_uppercase()))
}

/// The colour of a pixel that is wholly clear does not count.
fn is_alike(expected: &RgbaImage, drawn: &Thumbnail) -> Result<bool> {
    let pairs = (0..drawn.rgba.len() / 2).map(|at| u8::from_str_radix(&drawn.rgba[2 * at..][..2], 16));
    let bytes = pairs.collect::<Result<Vec<_>, _>>()?;
    let is_near = |(a, b): (&[u8], &[u8])| (a[3], b[3]) == (0, 0) || (0..4).all(|at| a[at].abs_diff(b[at]) <= 1);
    let has_size = drawn.width == expected.width() as usize && bytes.len() == expected.len();
    Ok(!drawn.refused && has_size && expected.chunks(4).zip(bytes.chunks(4)).all(is_near))
}
