//! Judges a helper by tests/engines/vectors.json. A runner in the helper's language only reports what it got.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::RgbaImage;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{passed, read_json, test_file};

/// What a runner writes as JSON: one answer for each case, in the order of the cases.
#[derive(Deserialize)]
pub struct Answers {
    pub codec: Vec<Decoded>,
    pub sudoku: Vec<DecodedSudoku>,
    pub thumbnails: Vec<Thumbnail>,
}

/// [`Answers`], with what a runner found out about its helper's cache and speed.
#[derive(Deserialize)]
pub struct Report {
    #[serde(flatten)]
    answers: Answers,
    claims: BTreeMap<String, bool>,
    milliseconds: f64,
}

/// A refusal has no cells and an empty `encoded`.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Decoded {
    pub refused: bool,
    pub cells: Vec<String>,
    pub encoded: String,
}

/// A refusal has no cells, no marks and an empty `encoded`.
#[derive(Debug, PartialEq, Deserialize)]
pub struct DecodedSudoku {
    pub refused: bool,
    pub cells: Vec<u8>,
    pub marks: Vec<u16>,
    pub encoded: String,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Thumbnail {
    pub refused: bool,
    /// Whether it has a linear filter, as only a preview may.
    #[serde(default)]
    pub smooth: bool,
    /// 0 if there is no picture.
    pub width: usize,
    /// Top-down RGBA8 in lower-case hex.
    pub rgba: String,
    /// What a call that draws nothing gives.
    #[serde(default)]
    pub text: String,
}

/// What a game says after its moves, by the names in the vectors.
pub type GameState = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Vectors {
    legend: HashMap<char, String>,
    manifest: Value,
    codec: Vec<Case<Decoded>>,
    sudoku: Vec<Case<DecodedSudoku>>,
    thumbnails: Vec<Case<Sketch>>,
    previews: Vec<Case<Sketch>>,
    games: Vec<Case<Game>>,
    calls: Vec<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: String,
    save: String,
    fingerprint: String,
    auto_cross: bool,
    #[serde(default)]
    auto_unmark: bool,
    moves: String,
    state: GameState,
}

#[derive(Deserialize)]
struct Case<T> {
    name: String,
    #[serde(flatten)]
    expected: T,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sketch {
    id: String,
    progress: String,
    completed: bool,
    refused: bool,
    smooth: bool,
    pixels: Vec<String>,
    text: String,
}

pub fn path() -> PathBuf {
    test_file("vectors.json")
}

/// Writes the manifest that the thumbnail cases refer to into a folder.
pub fn write_manifest(dir: &Path) -> Result<()> {
    write_into(dir, "manifest.json", &read_json::<Vectors>(&path())?.manifest)
}

pub fn judge(helper: &str, answers: &Answers) -> Result<()> {
    let Vectors { legend, codec, sudoku, thumbnails, .. } = read_json(&path())?;
    compare(helper, &codec, &answers.codec)?;
    compare(helper, &sudoku, &answers.sudoku)?;
    compare(helper, &painted(thumbnails, &legend), &answers.thumbnails)?;
    let count = answers.codec.len() + answers.sudoku.len() + answers.thumbnails.len();
    passed(format!("{helper} agrees with {count} test vectors"));
    Ok(())
}

/// Every value in a question is a string, which keeps the runners' JSON readers small.
pub fn question(id: &str, progress: &str, completed: bool) -> Value {
    json!({ "id": id, "progress": progress, "completed": completed.to_string() })
}

pub fn thumbnail_questions() -> Result<Vec<Value>> {
    Ok(questions(&read_json::<Vectors>(&path())?.thumbnails))
}

/// The games, the previews and the other calls, without their results.
pub fn play_questions() -> Result<Value> {
    let Vectors { games, previews, mut calls, .. } = read_json(&path())?;
    let games = games.into_iter().map(|Case { expected: game, .. }| {
        let Game { id, save, fingerprint, moves, .. } = &game;
        let [cross, unmark] = [game.auto_cross, game.auto_unmark].map(|is_on| is_on.to_string());
        json!({ "id": id, "save": save, "fingerprint": fingerprint, "autoCross": cross, "autoUnmark": unmark, "moves": moves })
    });
    calls.iter_mut().for_each(|call| call.retain(|key, value| value.is_string() && key != "text"));
    let calls = questions(&previews).into_iter().chain(calls.into_iter().map(Value::from));
    Ok(json!({ "games": games.collect::<Vec<_>>(), "previews": calls.collect::<Vec<_>>() }))
}

pub fn judge_play(helper: &str, played: &[GameState], drawn: &[Thumbnail]) -> Result<()> {
    let Vectors { legend, games, mut previews, calls, .. } = read_json(&path())?;
    for mut call in calls {
        call.remove("completed");
        previews.push(serde_json::from_value(call.into())?);
    }
    let states: Vec<_> =
        games.into_iter().map(|case| Case { name: case.name, expected: case.expected.state }).collect();
    compare(helper, &states, played)?;
    compare(helper, &painted(previews, &legend), drawn)?;
    passed(format!("{helper} agrees with the vectors of {} games and {} other calls", played.len(), drawn.len()));
    Ok(())
}

fn questions(cases: &[Case<Sketch>]) -> Vec<Value> {
    cases.iter().map(|Case { expected: it, .. }| question(&it.id, &it.progress, it.completed)).collect()
}

fn painted(cases: Vec<Case<Sketch>>, legend: &HashMap<char, String>) -> Vec<Case<Thumbnail>> {
    let paint = |Case { name, expected: Sketch { refused, smooth, pixels, text, .. } }| {
        let rgba = pixels.concat().chars().map(|symbol| &legend[&symbol][1..]).collect();
        Case { name, expected: Thumbnail { refused, smooth, width: pixels.first().map_or(0, String::len), rgba, text } }
    };
    cases.into_iter().map(paint).collect()
}

pub fn judge_report(helper: &str, Report { answers, claims, milliseconds }: &Report) -> Result<()> {
    judge(helper, answers)?;
    for (claim, holds) in claims {
        ensure!(holds, "{helper}: it is not so that {claim}");
    }
    report_time(helper, *milliseconds);
    Ok(())
}

/// The call and the arguments of each thumbnail and preview that has a picture, with that picture.
pub fn pictures() -> Result<Vec<(Value, RgbaImage)>> {
    let Vectors { legend, thumbnails, previews, .. } = read_json(&path())?;
    let lists = [("thumbnail", thumbnails), ("preview", previews)];
    let sketches = lists.into_iter().flat_map(|(call, cases)| cases.into_iter().map(move |case| (call, case.expected)));
    let sketches = sketches.filter(|(_, sketch)| !sketch.pixels.is_empty());
    let pictures = sketches.map(|(call, Sketch { id, progress, completed, smooth, pixels, .. })| {
        let picture = RgbaImage::from_fn(pixels[0].len() as u32, pixels.len() as u32, |x, y| {
            let color = &legend[&char::from(pixels[y as usize].as_bytes()[x as usize])];
            u32::from_str_radix(&color[1..], 16).expect("the legend holds colours").to_be_bytes().into()
        });
        (json!({ "from": call, "id": id, "progress": progress, "completed": completed, "smooth": smooth }), picture)
    });
    Ok(pictures.collect())
}

fn compare<T: PartialEq + std::fmt::Debug>(helper: &str, cases: &[Case<T>], answers: &[T]) -> Result<()> {
    ensure!(cases.len() == answers.len(), "{helper} answered {} cases of {}", answers.len(), cases.len());
    for (Case { name, expected }, answer) in cases.iter().zip(answers) {
        ensure!(answer == expected, "{helper}, case \"{name}\": got {answer:?}, not {expected:?}");
    }
    Ok(())
}

/// Writes the work that every helper is timed on into a folder: `manifest.json`, with the one 30x30 level `timed`,
/// and `saves.json`, an array of 1,000 different saves for it. Runs average three cells, as in a busy picture.
pub fn write_timing_input(dir: &Path) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || {
        let (mut text, mut left, mut state) = (String::new(), 30, random.u8(0..3));
        while left > 0 {
            let length = random.u8(1..=5).min(left);
            text.extend([char::from(b'0' + state), char::from(b'A' + length)]);
            (left, state) = (left - length, (state + random.u8(1..3)) % 3);
        }
        text
    };
    let saves: Vec<_> = (0..1000).map(|_| (0..30).map(|_| row()).collect::<Vec<_>>().join("|")).collect();
    let mut manifest = read_json::<Vectors>(&path())?.manifest;
    let mut level = manifest["puzzles"][0].take();
    for (field, value) in [("id", json!("timed")), ("width", json!(30)), ("height", json!(30))] {
        level[field] = value;
    }
    level["solution"] = json!(["1e"; 30].join("|"));
    manifest["puzzles"] = json!([level]);
    write_into(dir, "manifest.json", &manifest)?;
    write_into(dir, "saves.json", &json!(saves))
}

/// Prints how long the saves of [`write_timing_input`] took. It is no check, since machines differ.
pub fn report_time(helper: &str, milliseconds: f64) {
    let screenful = milliseconds / 20.0;
    println!("  time: {helper} draws 1,000 uncached 30x30 thumbnails in {milliseconds:.1} ms, 50 in {screenful:.2} ms");
}

fn write_into(dir: &Path, name: &str, value: &Value) -> Result<()> {
    std::fs::create_dir_all(dir)?;
    Ok(std::fs::write(dir.join(name), value.to_string())?)
}
