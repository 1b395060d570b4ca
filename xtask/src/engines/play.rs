//! Judges a helper's games and previews: by the test vectors, and by what `thumbgen render` draws for the same saves.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use image::RgbaImage;
use serde::Deserialize;
use serde_json::{Value, json};
use thumbgen::{Board, Cell};

use super::hints::Hints;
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
/// The densities of the pack with several looks, each with the size of its previews.
const DENSITIES: [(&str, &str); 3] = [("1", "64x64"), ("2", "128x128"), ("3", "192x192")];
/// Levels that no pack has: their ids, solutions and givens.
const ADDED: [[&str; 3]; 2] = [["daily", "1H|1B0F1B|1H", ""], ["tiny", "1234341221434321", "1004041221434300"]];
/// Previews are timed on so many screenfuls of saves.
const TIMED_ROUNDS: usize = 4;

/// What a runner reports: one answer for each question, and the time that each preview took.
#[derive(Deserialize)]
pub struct Reply {
    games: Vec<GameState>,
    pub previews: Vec<Thumbnail>,
    pub milliseconds: Vec<f64>,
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
    /// With several themes and densities.
    looks: Pack,
    timed: Pack,
    hints: Hints,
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
        let pack = |name: &str, settings: &str| {
            std::fs::write(
                workshop.dir.join("play.toml"),
                format!("pieces = true\npictures = ['unsolved']\n{settings}"),
            )?;
            Pack::of(workshop, &levels, "generic", &format!("{folder}/{name}"), &["--config", "play.toml"])
        };
        let settings = "themes = ['soft', 'soft-dark', 'paper']\nshapes = ['nonogram_7x3', 'sudoku_4x4']";
        let mut looks = pack("looks", &format!("{settings}\npreview = {{ size = 64, density = [1, 2, 3] }}"))?;
        let timed = pack("timed", "theme = 'soft'\npreview = { size = 128, density = [1, 3] }")?;
        for (density, _) in DENSITIES {
            std::fs::write(looks.dir.join(format!("looks/paper_{density}x_look.json")), "{")?;
        }
        // A few of each kind are enough, since there are six looks.
        looks.puzzles = looks.puzzles.into_iter().step_by(6).collect();
        for [id, solution, givens] in ADDED {
            let key = if givens.is_empty() { "nonogram" } else { "sudoku" };
            let mut record = json!({ "kind": key, "solution": solution });
            if !givens.is_empty() {
                record["givens"] = json!(givens);
            }
            std::fs::write(levels.join(format!("{id}.json")), record.to_string())?;
            let [id, solution, givens] = [id, solution, givens].map(str::to_owned);
            looks.puzzles.push(Puzzle { id, solution, givens, ..Puzzle::default() });
        }
        Ok(Self { workshop, packs, looks, timed, hints: Hints::new(workshop, folder)? })
    }

    /// For a helper that draws from pieces.
    pub fn judge(&self, helper: &str, ask: impl Ask) -> Result<()> {
        self.judge_pictures(helper, &ask)?;
        self.hints.judge(self.workshop, helper, &ask)?;
        let look = |theme: &str| json!({ "call": "look", "theme": theme, "density": "2" });
        let preview = vectors::question(&self.looks.puzzles[0].id, "", true);
        let reply = self.ask(&self.looks, vec![look("soft-dark"), preview.clone(), look("paper"), preview], &ask)?;
        ensure!(reply.previews[2].refused && reply.previews[1] == reply.previews[3], "{helper} took a damaged look");
        passed(format!("{helper} reads only the looks that it uses, and keeps its look if another is damaged"));
        Ok(())
    }

    pub fn judge_pictures(&self, helper: &str, ask: impl Ask) -> Result<()> {
        let mut count = 0;
        for (pack, (look, is_plain)) in self.packs.iter().zip(LOOKS) {
            let (questions, expected) = self.cases(pack, look, is_plain)?;
            let reply = self.ask(pack, questions.clone(), &ask)?;
            for ((question, expected), drawn) in questions.iter().zip(&expected).zip(&reply.previews) {
                ensure!(is_alike(expected, drawn)?, "with {look}, {helper}'s preview is not render's: {question}");
            }
            count += questions.len();
        }
        passed(format!("{helper} draws {count} previews in {} looks within 1 of `thumbgen render`", LOOKS.len()));
        self.judge_looks(helper, ask)
    }

    /// The first questions choose no look, and so get the first.
    fn judge_looks(&self, helper: &str, ask: impl Ask) -> Result<()> {
        let add = |[id, solution, givens]: [&str; 3]| json!({ "call": "add", "id": id, "solution": solution, "givens": givens });
        let mut cases: Vec<_> = ADDED.into_iter().map(|level| (add(level), None)).collect();
        for theme in ["soft", "soft-dark"] {
            for (density, size) in DENSITIES {
                if cases.len() > ADDED.len() {
                    cases.push((json!({ "call": "look", "theme": theme, "density": density }), None));
                }
                let (questions, expected) =
                    self.cases(&self.looks, &format!("--theme {theme} --size {size}"), false)?;
                cases.extend(questions.into_iter().zip(expected.into_iter().map(Some)));
            }
        }
        let reply = self.ask(&self.looks, cases.iter().map(|(question, _)| question.clone()).collect(), &ask)?;
        for ((question, expected), drawn) in cases.iter().zip(&reply.previews) {
            let is_right = expected.as_ref().map_or(Ok(!drawn.refused), |expected| is_alike(expected, drawn))?;
            ensure!(is_right, "among several looks, {helper}'s preview is not render's: {question}");
        }
        let count = cases.iter().filter(|(_, expected)| expected.is_some()).count();
        passed(format!(
            "{helper} draws {count} previews of packed and added levels in two themes at three densities alike"
        ));
        Ok(())
    }

    fn ask(&self, pack: &Pack, questions: Vec<Value>, ask: &impl Ask) -> Result<Reply> {
        call(self.workshop, &pack.dir, questions, ask)
    }

    /// Prints how long screenfuls of half-solved levels take. It is no check, since machines differ.
    pub fn report_time(&self, helper: &str, ask: impl Ask) -> Result<()> {
        let mut times = Vec::new();
        for density in ["1", "3"] {
            let (mut questions, mut rng) =
                (vec![json!({ "call": "look", "theme": "", "density": density })], Rng::with_seed(2));
            for level in (0..TIMED_ROUNDS).flat_map(|_| &self.timed.puzzles[..SCREENFUL]) {
                questions.push(json!({ "call": "time", "id": level.id, "progress": random_save(level, &mut rng)? }));
            }
            let reply = self.ask(&self.timed, questions, &ask)?;
            ensure!(reply.previews.iter().all(|preview| !preview.refused), "{helper} refused a timed preview");
            let rounds: Vec<f64> = reply.milliseconds[1..].chunks(SCREENFUL).map(|times| times.iter().sum()).collect();
            times.push([rounds[0], rounds[1..].iter().sum::<f64>() / (TIMED_ROUNDS - 1) as f64]);
        }
        let ([first, later], [large_first, large_later]) = (times[0], times[1]);
        println!(
            "  time: {helper} draws its first {SCREENFUL} previews in {first:.1} ms, and later ones in {later:.1} ms"
        );
        let (first, later) = (large_first / first, large_later / later);
        println!("  time: at 384 pixels they take {first:.1} and {later:.1} times as long as at 128");
        self.hints.report_time(self.workshop, helper, &ask)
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

/// Has a runner make some calls on the pack in a folder.
pub fn call(workshop: &Workshop, dir: &Path, calls: Vec<Value>, ask: &impl Ask) -> Result<Reply> {
    let reply = ask(dir, &write_questions(workshop, &json!({ "games": [], "previews": calls }))?)?;
    ensure!(reply.previews.len() == calls.len(), "{} calls were answered", reply.previews.len());
    Ok(reply)
}

fn write_questions(workshop: &Workshop, questions: &Value) -> Result<PathBuf> {
    let path = workshop.dir.join("play.json");
    std::fs::write(&path, questions.to_string())?;
    Ok(path)
}

/// About half of the solution, with crosses or with pencil marks.
pub fn random_save(level: &Puzzle, rng: &mut Rng) -> Result<String> {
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
