//! The pictures in the docs, each drawn by the `thumbgen` command from the demo puzzles.

use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage};

use super::cards::{self, Panel, WHITE, on_own_ground};
use crate::shell;

/// Each file's name in the project, with its bytes.
pub fn all(thumbgen: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let studio = Studio { thumbgen, scratch: tempfile::tempdir()? };
    let files = [
        ("strip", encode(&strip(&studio)?)?),
        ("boards", encode(&boards(&studio)?)?),
        ("themes", encode(&themes(&studio)?)?),
        ("styles", encode(&styles(&studio)?)?),
        (
            "symbols",
            studio.png("board puzzles/cherries.non --solution --no-feedback --symbols --theme soft-dark --cell 28")?,
        ),
        (
            "store",
            studio.png(
                "board puzzles/whale_PZL.png --theme soft --size 760x400 --background peachpuff --title Whale --reveal",
            )?,
        ),
        ("level-lists", encode(&level_lists(&studio)?)?),
        ("kit", encode(&kits(&studio)?)?),
        ("overlays", encode(&overlays(&studio)?)?),
        ("sudoku", encode(&sudoku_shapes(&studio)?)?),
        ("import", import(&studio)?),
        ("replay", studio.png("replay puzzles/coffee.json moves.json --cell 24 --delay 300")?),
    ];
    Ok(files.map(|(name, bytes)| (format!("docs/images/{name}.png"), bytes)).into())
}

/// The screens of a game in each new theme.
const SCREENS: [(&str, Rgba<u8>); 3] = [
    ("soft", Rgba([0xe4, 0xe7, 0xf7, 255])),
    ("soft-dark", Rgba([0x12, 0x14, 0x24, 255])),
    ("pixel", Rgba([0x7f, 0xb7, 0xa8, 255])),
];

fn strip(studio: &Studio) -> Result<Vec<Panel>> {
    let sudoku = half_solved_sudoku(None)?;
    let levels = [
        "puzzles/mushroom.json",
        "puzzles/fox.xml",
        "puzzles/duck.json",
        "puzzles/cherries.non",
        "puzzles/coffee.json --progress saves.rle",
        &sudoku,
        "puzzles/note.json --unsolved",
        "puzzles/anchor.non --unsolved",
        "puzzles/castle.non --locked",
    ];
    let preview = |level| studio.draw(&format!("render {level} --size 164 --theme soft"));
    let previews = levels.into_iter().map(preview).collect::<Result<Vec<_>>>()?;
    let [(_, light), (_, dark), _] = SCREENS;
    let nonogram = "puzzles/cat.non --progress saves.rle --highlight 6,9 --cell 27 --theme soft";
    let sudoku = format!("{sudoku} --highlight 4,3 --select 4,3,4,3 --cell 47 --theme soft-dark");
    Ok(vec![
        (cards::sheet(&previews, 3, 2), light),
        (studio.board(nonogram)?.0, light),
        (studio.board(&sudoku)?.0, dark),
    ])
}

fn level_lists(studio: &Studio) -> Result<Vec<Panel>> {
    let sudoku = half_solved_sudoku(None)?;
    let levels = [
        "puzzles/mushroom.json",
        "puzzles/whale_PZL.png --reveal",
        "puzzles/coffee.json --progress saves.rle",
        &sudoku,
        "puzzles/note.json --unsolved",
        "puzzles/anchor.non --locked",
    ];
    let mut panels = Vec::new();
    for (theme, ground) in SCREENS {
        let preview = |level| studio.draw(&format!("render {level} --size 128 --theme {theme}"));
        panels.push((cards::sheet(&levels.into_iter().map(preview).collect::<Result<Vec<_>>>()?, 3, 4), ground));
    }
    Ok(panels)
}

fn styles(studio: &Studio) -> Result<Vec<Panel>> {
    let board = "puzzles/coffee.json --progress saves.rle --auto-cross --highlight 6,5 --own-title --size 392x470";
    SCREENS
        .into_iter()
        .map(|(theme, ground)| Ok((studio.board(&format!("{board} --theme {theme}"))?.0, ground)))
        .collect()
}

fn kits(studio: &Studio) -> Result<Vec<Panel>> {
    let pieces = "empty shaded filled crossed cross_wrong conflict highlight selection given_5 entered_7 note_3 clue_8";
    let mut panels = Vec::new();
    for (theme, ground) in SCREENS {
        let folder = studio.scratch.path().join(theme);
        let pack = ["pack", "puzzles", "--no-config", "--pictures", "kit", "--theme", theme, "-o"];
        shell::output(Command::new(studio.thumbgen).args(pack).arg(&folder).current_dir(demo()))?;
        let open = |piece| Ok(image::open(folder.join(format!("kit/{piece}_kit.png")))?.into_rgba8());
        let pictures: Vec<_> = pieces.split(' ').map(open).collect::<Result<_>>()?;
        panels.push((cards::on_nine_slice(&cards::sheet(&pictures, 4, 12), &open("card")?), ground));
    }
    Ok(panels)
}

fn boards(studio: &Studio) -> Result<Vec<Panel>> {
    Ok(vec![
        studio.board("puzzles/coffee.json --progress saves.rle --auto-cross --highlight 6,5 --cell 28")?,
        studio.board("puzzles/mushroom.json --progress saves.rle --select 3,6,6,8 --cell 26")?,
        studio.board(&format!("{} --conflicts --cell 40", half_solved_sudoku(Some('5'))?))?,
    ])
}

fn themes(studio: &Studio) -> Result<Vec<Panel>> {
    let board = |theme| studio.board(&format!("puzzles/cat.non --progress saves.rle --cell 16 --theme {theme}"));
    let tinted_ground = (board("mask")?.0, Rgba([0x2a, 0x7f, 0x86, 255]));
    Ok(vec![board("classic")?, board("dark")?, board("paper")?, tinted_ground])
}

fn overlays(studio: &Studio) -> Result<Vec<Panel>> {
    let flags = [
        "--cols 9 --rows 9 --size 270",
        "--cols 12 --rows 10 --size 324x270 --thin-color #3366cc60 --thick-color #3366cc --thick 4",
        "--cols 6 --rows 6 --size 270 --every 3x2 --omit top,right,bottom,left",
    ];
    flags.into_iter().map(|flags| Ok((studio.draw(&format!("overlay {flags}"))?, WHITE))).collect()
}

fn sudoku_shapes(studio: &Studio) -> Result<Vec<Panel>> {
    let marked = "200106460053000365003420300510014000~0K0G080302010A031G0G0102120A1G120402";
    let boards = ["kids --cell 64".into(), format!("jigsaw --cell 48 --progress {marked}"), "cross --cell 32".into()];
    let board = |options: String| studio.board(&format!("../sudoku/shapes.json --theme soft --id {options}"));
    boards.into_iter().map(|options| Ok((board(options)?.0, SCREENS[0].1))).collect()
}

fn import(studio: &Studio) -> Result<Vec<u8>> {
    let mut panels = Vec::new();
    for flags in ["", "--inks 4"] {
        let sheet = studio.scratch.path().join("sheet.png");
        let mut command = Command::new(studio.thumbgen);
        command.args("import ../art/icons --size 15x15".split(' ').chain(flags.split_whitespace())).current_dir(demo());
        let levels = studio.scratch.path().join(format!("levels{}", panels.len()));
        shell::output(command.arg("-o").arg(levels).arg("--gallery").arg(&sheet))?;
        panels.push(on_own_ground(image::open(&sheet)?.into_rgba8()));
    }
    encode(&panels)
}

/// The arguments for the demo's first sudoku with its upper rows played, and perhaps a slip in the last blank.
fn half_solved_sudoku(slip: Option<char>) -> Result<String> {
    let database = std::fs::read(demo().join("puzzles/sudoku.json"))?;
    let first = &serde_json::from_slice::<serde_json::Value>(&database)?["puzzles"][0];
    let (problem, solution) = first["problem"].as_str().zip(first["solution"].as_str()).context("no demo sudoku")?;
    let mut progress = format!("{}{}", &solution[..31], &problem[31..]);
    if let Some((digit, blank)) = slip.zip(progress.rfind('0')) {
        progress.replace_range(blank..=blank, &digit.to_string());
    }
    Ok(format!("--rle {problem} --progress {progress}"))
}

fn demo() -> std::path::PathBuf {
    shell::project_root().join("fixtures/demo")
}

/// Runs commands in the demo's folder.
struct Studio<'a> {
    thumbgen: &'a Path,
    scratch: tempfile::TempDir,
}

impl Studio<'_> {
    fn png(&self, arguments: &str) -> Result<Vec<u8>> {
        let file = self.scratch.path().join("picture.png");
        shell::output(Command::new(self.thumbgen).args(arguments.split(' ')).arg("-o").arg(&file).current_dir(demo()))?;
        Ok(std::fs::read(file)?)
    }

    fn draw(&self, arguments: &str) -> Result<RgbaImage> {
        Ok(image::load_from_memory(&self.png(arguments)?)?.into_rgba8())
    }

    fn board(&self, arguments: &str) -> Result<Panel> {
        self.draw(&format!("board {arguments}")).map(on_own_ground)
    }
}

fn encode(panels: &[Panel]) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
    cards::row(panels).write_with_encoder(encoder)?;
    Ok(bytes.into_inner())
}
