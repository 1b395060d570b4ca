//! `init` in a large Unity project, beside a search that reads every file.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use image::{Rgba, RgbaImage};

use super::Bench;
use super::measure::{Entrant, race};
use super::table::{Table, count, seconds};
use crate::shell;

const LEVELS: &str = "Assets/Resources/SudokuData.json";

/// The project has twice as many assets as there are boards in the other parts.
pub fn run(bench: &Bench) -> Result<Table> {
    let assets = 2 * bench.boards;
    write_assets(&bench.path("Assets"), assets)?;
    std::fs::create_dir(bench.path("ProjectSettings"))?;
    shell::output(&mut bench.thumbgen(&["generate", "sudoku", "--per-difficulty=33", "--seed=1", "-o", LEVELS]))?;

    let script = |text: &str| Entrant::new(bench.command("sh", &["-c", text, &bench.program.to_string_lossy()]));
    // The search finds many pictures that are no levels, and so fails.
    let search = script(r#""$0" inspect . --no-config >/dev/null 2>&1; test $? -le 1"#);
    let timings = race(bench.rounds.min(3), [script(r#"rm -f thumbgen.toml; "$0" init"#), search])?;
    let config = std::fs::read_to_string(bench.path("thumbgen.toml"))?;
    ensure!(config.contains(&format!("inputs = [\"{LEVELS}\"]")), "init has found other levels:\n{config}");

    let header = ["Command", "Time", "Processor time", "Over that of the search"];
    let mut table = Table::new(format!("Finding the levels among {} assets", count(assets)), &header);
    for (name, timing) in ["`init`", "A search, by `inspect .`"].into_iter().zip(&timings) {
        let ratio = timing.processor_seconds() / timings[1].processor_seconds();
        table.row([name.into(), seconds(timing.seconds()), seconds(timing.processor_seconds()), format!("{ratio:.3}")]);
    }
    Ok(table)
}

/// Half are pictures, and the others scripts, prefabs, materials and JSON. Each has its `.meta`.
fn write_assets(folder: &Path, count: u32) -> Result<()> {
    let mut random = Rng::with_seed(1);
    for number in 0..count {
        let (kind, extension) = match number % 10 {
            0..5 => ("Art", "png"),
            5 | 6 => ("Scripts", "cs"),
            7 => ("Prefabs", "prefab"),
            8 => ("Materials", "mat"),
            _ => ("Data", "json"),
        };
        let path = folder.join(format!("{kind}/Set{}/Item{number}.{extension}", number / 500));
        std::fs::create_dir_all(path.with_file_name(""))?;
        match extension {
            "png" => picture(&mut random).save(&path)?,
            _ => std::fs::write(&path, text(extension, &mut random)?)?,
        }
        std::fs::write(
            path.with_added_extension("meta"),
            format!("fileFormatVersion: 2\nguid: {:032x}\n", random.u128(..)),
        )?;
    }
    Ok(())
}

/// A shaded disc, from an icon's size to a background's.
fn picture(random: &mut Rng) -> RgbaImage {
    let (side, tint) = ([16u32, 32, 64, 128, 256, 512][random.usize(..6)], random.u8(..));
    RgbaImage::from_fn(side, side, |x, y| {
        let is_inside = x.abs_diff(side / 2).pow(2) + y.abs_diff(side / 2).pow(2) < (side / 2).pow(2);
        Rgba([(255 * x / side) as u8, (255 * y / side) as u8, tint, if is_inside { 255 } else { 0 }])
    })
}

fn text(extension: &str, random: &mut Rng) -> Result<String> {
    let mut text = String::new();
    for part in 0..random.u32(5..80) {
        let (id, x, y) = (random.u64(1 << 60..), random.f32(), random.f32());
        match extension {
            "cs" => writeln!(
                text,
                "    void Step{part}(int[] sizes) {{\n        Move(new Vector2({x}f, {y}f), sizes[{part}]);\n    }}"
            )?,
            "json" => writeln!(text, r#"  {{"key": "line{part}", "text": "Line {id}", "at": [{x}, {y}]}},"#)?,
            _ => writeln!(
                text,
                "--- !u!114 &{id}\nMonoBehaviour:\n  m_GameObject: {{fileID: {id}}}\n  m_Enabled: 1\n  \
                 m_Script: {{fileID: 11500000, guid: {:032x}, type: 3}}\n  m_Offset: {{x: {x}, y: {y}}}",
                random.u128(..)
            )?,
        }
    }
    Ok(match extension {
        "cs" => format!("using UnityEngine;\n\npublic class Mover : MonoBehaviour {{\n{text}}}\n"),
        "json" => format!("[\n{text}  {{}}\n]\n"),
        _ => format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{text}"),
    })
}
