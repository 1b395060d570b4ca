//! How time and memory hold up on large jobs.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};

use super::Bench;
use super::boards::{self, Stage};
use super::measure::{Entrant, race};
use super::table::{Table, count, mebibytes, seconds};
use crate::shell;

/// Makes the inputs of a job of some size, and returns the job.
type Job = fn(&Bench, u32) -> Result<Entrant>;

pub fn growth(bench: &Bench) -> Result<Table> {
    let jobs: [(&str, u32, Job); 6] = [
        ("Thumbnails", bench.boards, thumbnails),
        ("Levels on atlas pages of 256 pixels", bench.boards.div_ceil(5), small_pages),
        ("`pack`, with a chapter for every 20 levels", bench.boards.div_ceil(5), pack_chapters),
        ("`lock` of the same", bench.boards.div_ceil(5), lock_chapters),
        ("`fix` of levels in one file", 3 * bench.boards.div_ceil(100), fix_list),
        ("Moves, then as many undos and redos of them all", bench.boards, undone_moves),
    ];
    let columns = ["Job", "How many", "Time", "Time for ten times as many", "Ratio", "Its peak memory"];
    let mut table = Table::new("Ten times the size", &columns);
    for (name, size, job) in jobs {
        let [small, large] = race(bench.rounds.min(3), [job(bench, size)?, job(bench, 10 * size)?])?;
        let (ratio, peak) = (format!("{:.2}", large.ratio_to(&small)), mebibytes(large.peak_mib()));
        table.row([name.into(), count(size), seconds(small.seconds()), seconds(large.seconds()), ratio, peak]);
    }
    Ok(table)
}

fn thumbnails(bench: &Bench, size: u32) -> Result<Entrant> {
    let (input, output) = (format!("boards-{size}"), format!("thumbs-{size}"));
    boards::write(&bench.path(&input), size, Stage::Playing)?;
    Ok(Entrant::new(bench.thumbgen(&["render", &input, "-o", &output])).filling(bench.path(&output)))
}

fn small_pages(bench: &Bench, size: u32) -> Result<Entrant> {
    let (input, output) = (format!("levels-{size}"), format!("assets-{size}"));
    boards::write(&bench.path(&input), size, Stage::Solved)?;
    let command = bench.thumbgen(&["pack", &input, "--atlas", "--page-size", "256", "-o", &output]);
    Ok(Entrant::new(command).filling(bench.path(&output)))
}

fn pack_chapters(bench: &Bench, size: u32) -> Result<Entrant> {
    let (game, mut catalog) = (bench.path(&format!("game-{size}")), String::new());
    for number in 0..size {
        let folder = format!("c{}", number / 20);
        if number % 20 == 0 {
            std::fs::create_dir_all(game.join("levels").join(&folder))?;
            writeln!(catalog, "[[chapter]]\nid = '{folder}'\nlevels = ['{folder}/*']")?;
        }
        let bits: String = (0..20).map(|bit| format!("{}B", number >> bit & 1)).collect();
        std::fs::write(game.join(format!("levels/{folder}/{number}.rle")), format!("1U|{bits}"))?;
    }
    std::fs::write(game.join("levels.toml"), catalog)?;
    let config = "inputs = ['levels']\ncatalog = 'levels.toml'\noutput = 'out'\nsplit = true\npictures = ['cells']";
    std::fs::write(game.join("thumbgen.toml"), config)?;
    Ok(Entrant::new(bench.thumbgen(&["pack", "-c", &format!("game-{size}/thumbgen.toml")])).filling(game.join("out")))
}

/// Of the game that [`pack_chapters`] has made.
fn lock_chapters(bench: &Bench, size: u32) -> Result<Entrant> {
    Ok(Entrant::new(bench.thumbgen(&["lock", "-c", &format!("game-{size}/thumbgen.toml")])))
}

/// Each level has two solutions, and needs one cell changed.
fn fix_list(bench: &Bench, size: u32) -> Result<Entrant> {
    let cell =
        |id: u32, x: u32, y: u32| u32::from(y == 9 || x == y && x < 2 || y == 8 && x >= 2 && id >> (x - 2) & 1 == 1);
    let level = |id| json!({ "id": id, "solution": Vec::from_iter((0..10).map(|y| Vec::from_iter((0..16).map(|x| cell(id, x, y))))) });
    let (input, output) = (format!("list-{size}.json"), format!("fixed-{size}"));
    std::fs::write(bench.path(&input), Value::from_iter((0..size).map(level)).to_string())?;
    Ok(Entrant::new(bench.thumbgen(&["fix", &input, "-o", &output])).filling(bench.path(&output)))
}

fn undone_moves(bench: &Bench, size: u32) -> Result<Entrant> {
    let mut log: Vec<_> = (0..size).map(toggle).collect();
    log.extend((0..size).flat_map(|_| [json!({ "undo": size }), json!({ "redo": size })]));
    let name = format!("moves-{size}.json");
    std::fs::write(bench.path(&name), json!(log).to_string())?;
    std::fs::write(bench.path("puzzle.rle"), "1C|1B0B")?;
    Ok(Entrant::new(bench.thumbgen(&["replay", "puzzle.rle", &name, "--step", &log.len().to_string()])))
}

/// The move of this number in a game that fills and clears the first cell in turn.
fn toggle(number: u32) -> Value {
    json!({ "from": number % 2, "to": 1 - number % 2, "cells": [{ "x": 0, "y": 0 }] })
}

pub fn pack(bench: &Bench) -> Result<Table> {
    boards::write(&bench.path("levels"), bench.boards, Stage::Solved)?;
    let pack = || Entrant::new(bench.thumbgen(&["pack", "levels", "--engine", "godot", "-o", "assets"]));
    // Godot's import takes many minutes for so many files, so this adds to each sidecar much what it would.
    let expand = r"find assets -name '*.import' -exec sed -i 's/^\[params\]/[deps]\n\nsource_file=x\n\n&\n\nprocess\/size_limit=0/' {} +";
    let expand = Entrant::new(bench.command("sh", &["-c", expand]));
    let [first, again, _, expanded, later] =
        race(bench.rounds.min(3), [pack().filling(bench.path("assets")), pack(), expand, pack(), pack()])?;
    let timings = [first, again, expanded, later];
    let names =
        ["Into an empty folder", "Again, with no change", "After every sidecar is expanded", "Again after that"];
    let title = format!("Packing {} puzzles for Godot", count(bench.boards));
    let mut table = Table::new(&title, &["Run", "Time", "Over the first", "Peak memory"]);
    for (name, timing) in names.into_iter().zip(&timings) {
        let ratio = format!("{:.2}", timing.ratio_to(&timings[0]));
        table.row([name.into(), seconds(timing.seconds()), ratio, mebibytes(timing.peak_mib())]);
    }
    Ok(table)
}

/// With the default pictures, in the `soft` theme.
pub fn first_packs(bench: &Bench) -> Result<Table> {
    let mut table =
        Table::new("A first pack of sudoku in `soft`", &["Levels", "Time", "Processor time", "Peak memory"]);
    for (noun, size, variant) in
        [("sudoku", bench.boards, ""), ("jigsaws", bench.boards.div_ceil(10), "--variant jigsaw")]
    {
        let generate =
            format!("generate sudoku --seed 1 --difficulty easy --per-difficulty {size} {variant} -o {noun}.json");
        shell::output(&mut bench.thumbgen(&Vec::from_iter(generate.split_whitespace())))?;
        let pack = bench.thumbgen(&["pack", &format!("{noun}.json"), "--theme", "soft", "-o", noun]);
        let [timing] = race(bench.rounds.min(3), [Entrant::new(pack).filling(bench.path(noun))])?;
        let times = [timing.seconds(), timing.processor_seconds()].map(seconds);
        table.row([
            format!("{} {noun}", count(size)),
            times[0].clone(),
            times[1].clone(),
            mebibytes(timing.peak_mib()),
        ]);
    }
    Ok(table)
}

/// With the settings of `init --kind sudoku`.
pub fn sudoku_pack(bench: &Bench) -> Result<Table> {
    let per_grade = bench.boards.div_ceil(4).to_string();
    let generate = ["generate", "sudoku", "--seed", "1", "--per-difficulty", &per_grade, "-o", "puzzles/sudoku.json"];
    shell::output(&mut bench.thumbgen(&generate))?;
    shell::output(&mut bench.thumbgen(&["init", "--engine", "generic", "--kind", "sudoku"]))?;
    let title = format!("A pack of {} sudoku", count(bench.boards));
    let mut table = Table::new(&title, &["Engine", "Files", "Bytes", "Of those, hidden state"]);
    for engine in ["generic", "godot", "unity", "unreal", "web"] {
        shell::output(&mut bench.thumbgen(&["pack", "--engine", engine, "-o", engine]))?;
        let (mut files, mut bytes, mut hidden) = (0u32, 0, 0);
        for entry in walkdir::WalkDir::new(bench.path(engine)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let length = u32::try_from(entry.metadata()?.len())?;
                (files, bytes) = (files + 1, bytes + length);
                hidden += if entry.path().starts_with(bench.path(engine).join(".thumbgen")) { length } else { 0 };
            }
        }
        table.row([engine.into(), count(files), count(bytes), count(hidden)]);
    }
    Ok(table)
}

pub fn memory(bench: &Bench) -> Result<Table> {
    let lines = 10 * bench.boards;
    std::fs::write(bench.path("sudoku.txt"), sudoku_lines(lines)?)?;
    std::fs::write(bench.path("board.rle"), ["0E1E0E1E", "1C0K1E", "0F1J0C", "0B1O0B"].repeat(4).join("|"))?;
    std::fs::write(bench.path("moves.json"), json!([toggle(0), toggle(1), toggle(2)]).to_string())?;
    let jobs = [
        (format!("{} sudoku lines to JSON", count(lines)), "convert sudoku.txt --to json -o sudoku.json"),
        ("A 4096x4096 overlay".into(), "overlay --cols 30 --rows 30 --size 4096x4096 -o overlay.png"),
        ("The same in RGBA".into(), "overlay --cols 30 --rows 30 --size 4096x4096 --png rgba -o rgba.png"),
        ("A 16384x16384 preview in RGBA".into(), "render board.rle --scale 1024 --png rgba -o huge.png"),
        ("The same read as 1024x1024 cells".into(), "convert huge.png --art-scale 16 --to rle -o huge.rle"),
        ("A replay of those cells".into(), "replay huge.rle moves.json -o replay.png"),
        ("The same as a GIF".into(), "replay huge.rle moves.json -o replay.gif"),
    ];
    let mut table = Table::new("Large single jobs", &["Job", "Time", "Peak memory"]);
    for (name, arguments) in jobs {
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let [timing] = race(1, [Entrant::new(bench.thumbgen(&arguments))])?;
        ensure!(bench.path(arguments[arguments.len() - 1]).is_file(), "{name}: nothing was written");
        table.row([name, seconds(timing.seconds()), mebibytes(timing.peak_mib())]);
    }
    Ok(table)
}

/// Valid grids with a third of their digits given. Converting does not ask that they have one solution.
fn sudoku_lines(count: u32) -> Result<String> {
    let mut rng = Rng::with_seed(0);
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let mut text = String::new();
    for _ in 0..count {
        rng.shuffle(&mut digits);
        for (row, column) in (0..81).map(|cell| (cell / 9, cell % 9)) {
            write!(text, "{}", if rng.u8(..3) == 0 { digits[(3 * row + row / 3 + column) % 9] } else { 0 })?;
        }
        text.push('\n');
    }
    Ok(text)
}
