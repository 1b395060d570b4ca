//! Holds the ready boards of Godot and the web to the pictures of `thumbgen board`.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use super::pack::Pack;
use super::{Workshop, copy_dir, passed, picture, play};
use crate::shell;

/// Each theme, with the pixels of a cell and the screen's pixel ratio.
const LOOKS: [(&str, u32, u32); 9] = [
    ("soft", 32, 1),
    ("soft", 96, 3),
    ("soft-dark", 45, 2),
    ("pixel", 48, 3),
    ("classic", 24, 1),
    ("paper", 57, 3),
    ("dark", 16, 1),
    ("studio.toml", 48, 1),
    ("symbols.toml", 40, 1),
];
const LEVELS: &[&str] = &["cat", "fox", "sailboat"];
/// What the runners draw on.
const GROUND: Rgba<u8> = Rgba([0x80, 0x90, 0xa0, 0xff]);
/// Each renderer smooths edges in its own way. So the pictures are compared in squares of this many pixels a side,
/// whose means may differ by so much in any channel.
const SQUARE: u32 = 4;
const TOLERANCE: u32 = 24;
/// The same for the whole picture, pixel by pixel, which catches a faint tint that is missing.
const MEAN_TOLERANCE: f64 = 1.0;

/// The cases, each with the picture that it must give.
pub struct Boards(Vec<(Value, RgbaImage)>);

impl Boards {
    /// Packs into `folder`, and writes the runner's orders to `boards.json` there.
    pub fn new(workshop: &Workshop, engine: &str, folder: &str) -> Result<Self> {
        let (fixtures, levels) = (shell::project_root().join("fixtures"), workshop.dir.join("boards"));
        copy_dir(&fixtures.join("demo/puzzles"), &levels)?;
        copy_dir(&fixtures.join("large"), &levels)?;
        write_studio_theme(&workshop.dir)?;
        std::fs::write(workshop.dir.join("symbols.toml"), "base = 'soft-dark'\nsymbols = true")?;
        std::fs::create_dir(workshop.dir.join("drawn"))?;
        std::fs::copy(fixtures.join("sudoku/shapes.json"), levels.join("shapes.json"))?;
        let mut themes = LOOKS.map(|look| look.0).to_vec();
        themes.dedup();
        let settings = format!("themes = {themes:?}\npictures = ['kit']\npieces = false\nkit.single-digits = false");
        std::fs::write(workshop.dir.join("boards.toml"), settings)?;
        let mut pack = Pack::of(workshop, &levels, engine, folder, &["--config", "boards.toml"])?;
        let mut shapes = std::collections::HashSet::new();
        pack.puzzles.retain(|it| LEVELS.contains(&&*it.id) || !it.givens.is_empty() && shapes.insert(it.shape.clone()));

        let (mut cases, mut rng) = (Vec::new(), Rng::with_seed(1));
        for (turn, (theme, cell, ratio)) in LOOKS.into_iter().enumerate() {
            for (level, state) in pack.puzzles.iter().zip((turn..).map(|it| ["hint", "selected", "mistake"][it % 3])) {
                let mut save = play::random_save(level, &mut rng)?;
                let blank = save.find('0').filter(|_| !level.givens.is_empty()).unwrap_or(1);
                let (x, y) = (blank % level.width, blank / level.width);
                let pointer = match state {
                    "selected" if level.givens.is_empty() => format!("--highlight {x},{y}"),
                    "selected" => format!("--highlight {x},{y} --select {x},{y},{x},{y}"),
                    _ => "--hint".to_owned(),
                };
                let flags = format!("--id {} --theme {theme} --cell {cell} --conflicts {pointer}", level.id);
                if state == "mistake" {
                    save = with_mistake(level, &save);
                }
                let mut board = workshop.thumbgen();
                board.args(["board", "boards", "--no-config", "--force", "-o", "board.png", "--progress", &save]);
                shell::output(board.args(flags.split(' ')))?;
                let picture = picture::open(&workshop.dir.join("board.png"))?;
                let [width, height] = [picture.width(), picture.height()].map(|side| side.next_multiple_of(ratio));
                let mut expected = RgbaImage::from_pixel(width, height, GROUND);
                let (left, top) = ((width - picture.width()) / 2, (height - picture.height()) / 2);
                imageops::overlay(&mut expected, &picture, left.into(), top.into());
                let theme = Path::new(theme).file_stem().and_then(|stem| stem.to_str());
                let selected = (state == "selected").then_some([x, y]);
                let case = json!({
                    "id": level.id, "save": save, "theme": theme, "selected": selected,
                    "width": width / ratio, "height": height / ratio, "ratio": ratio,
                });
                expected.save(workshop.dir.join(format!("drawn/{}-expected.png", cases.len())))?;
                cases.push((case, expected));
            }
        }
        std::fs::write(
            pack.dir.join("boards.json"),
            Value::from_iter(cases.iter().map(|it| it.0.clone())).to_string(),
        )?;
        Ok(Self(cases))
    }

    /// A runner has left a picture of each case in `folder`, named by its index.
    pub fn judge(&self, engine: &str, folder: &Path) -> Result<()> {
        let (mut worst_square, mut worst_mean) = (0, 0.0f64);
        for (index, (case, expected)) in self.0.iter().enumerate() {
            let drawn = picture::open(&folder.join(format!("{index}.png")))?;
            ensure!(drawn.dimensions() == expected.dimensions(), "board {index} has another size: {case}");
            let (square, mean) = differences(expected, &drawn);
            ensure!(
                square <= TOLERANCE && mean <= MEAN_TOLERANCE,
                "board {index} in {} differs from thumbgen's by {square} in a square, and {mean:.2} on average: {case}",
                folder.display()
            );
            (worst_square, worst_mean) = (worst_square.max(square), worst_mean.max(mean));
        }
        let count = self.0.len();
        passed(format!(
            "{engine} draws {count} boards as `thumbgen board` does: within {worst_square} in every square, and \
             {worst_mean:.2} on average"
        ));
        Ok(())
    }
}

/// A theme with images of its own for cells.
fn write_studio_theme(dir: &Path) -> Result<()> {
    let mut theme = "base = 'soft'\n[tiles]\ntint = true\n".to_owned();
    for (name, blue) in [("empty", 200), ("filled", 255), ("crossed", 60), ("given", 120)] {
        let shade = |at: u32| 255 - 3 * at as u8;
        RgbaImage::from_fn(16, 16, |x, y| Rgba([shade(x), shade(y), blue, 255]))
            .save(dir.join(format!("{name}.png")))?;
        theme += &format!("{name} = '{name}.png'\n");
    }
    Ok(std::fs::write(dir.join("studio.toml"), theme)?)
}

/// A nonogram has every cell filled that was crossed. A sudoku has its first digit from the player changed.
fn with_mistake(level: &super::pack::Puzzle, save: &str) -> String {
    let is_entered = |&(at, digit): &(usize, char)| digit != '0' && level.givens.as_bytes().get(at) == Some(&b'0');
    match save.char_indices().find(is_entered) {
        Some((at, digit)) => [&save[..at], if digit == '1' { "2" } else { "1" }, &save[at + 1..]].concat(),
        None => save.replace('2', "1"),
    }
}

/// The largest difference of any square's mean, and the mean difference of all pixels.
fn differences(expected: &RgbaImage, drawn: &RgbaImage) -> (u32, f64) {
    let across = expected.width().div_ceil(SQUARE);
    let mut sums = vec![[0i32; 3]; (across * expected.height().div_ceil(SQUARE)) as usize];
    let (right, found, mut total) = (expected.as_raw(), drawn.as_raw(), 0u64);
    for y in 0..expected.height() {
        for x in 0..expected.width() {
            let (at, square) = (4 * (y * expected.width() + x) as usize, (y / SQUARE * across + x / SQUARE) as usize);
            for channel in 0..3 {
                let difference = i32::from(right[at + channel]) - i32::from(found[at + channel]);
                sums[square][channel] += difference;
                total += u64::from(difference.unsigned_abs());
            }
        }
    }
    let largest = sums.as_flattened().iter().map(|sum| sum.unsigned_abs()).max().unwrap_or(0);
    (largest / (SQUARE * SQUARE), total as f64 / (right.len() / 4 * 3) as f64)
}
