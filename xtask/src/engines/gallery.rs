//! The gallery in Chromium and Firefox: a game with every kind of fault, and one with 13,000 levels.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Result, ensure};

use super::pack::Pack;
use super::{Workshop, copy_dir, expect_caught, test_file, web};
use crate::shell;

const CATALOG: &str = r#"
[[chapter]]
id = "pictures"
title = "<i>Pictures</i>"
levels = ["[!s]*", "sailboat"]
order = "effort"

[[chapter]]
id = "numbers"
title = "Numbers"
levels = ["sudoku_*"]

[level.with_markup]
title = { en = "</script><img src=x onerror=alert(1)> &lt; Éclair 토끼", de = "Windbeutel" }
difficulty = "Expert"
"#;

pub fn check(workshop: &Workshop) -> Result<()> {
    web::install_packages()?;
    pack_few(workshop)?;
    pack_many(workshop)?;
    let browse = |browser: &str| {
        shell::output(Command::new("node").arg(test_file("web/gallery.js")).arg(&workshop.dir).arg(browser))
    };
    let filter = ["of(level).includes(view[id])", "true"];
    expect_caught(&workshop.dir.join("few.html"), filter, "the size filter", || browse("chromium"))?;
    for browser in ["chromium", "firefox"] {
        print!("{}", browse(browser)?);
    }
    Ok(())
}

fn pack_few(workshop: &Workshop) -> Result<()> {
    let puzzles = workshop.dir.join("puzzles");
    copy_dir(&shell::project_root().join("fixtures/demo/puzzles"), &puzzles)?;
    for copy in ["twin.non", "twin2.non"] {
        std::fs::copy(puzzles.join("heart.non"), puzzles.join(copy))?;
    }
    let clash = format!("11{}", "0".repeat(79));
    let levels =
        [("with_markup.rle", "1C|1B0B"), ("either.rle", "1B0B|0B1B"), ("torn.rle", "1C|1"), ("clash.sdk", &clash)];
    for (name, text) in levels {
        std::fs::write(puzzles.join(name), text)?;
    }
    // The names do not give the variant or the size away, which a search must find by itself.
    for (name, flags) in [("x", "expert"), ("y", "easy --variant jigsaw"), ("z", "easy --box 4x4")] {
        let arguments =
            format!("generate sudoku --seed 1 --per-difficulty 1 --difficulty {flags} -o puzzles/sudoku_{name}.json");
        shell::output(workshop.thumbgen().args(arguments.split(' ')))?;
    }
    std::fs::write(workshop.dir.join("levels.toml"), CATALOG)?;
    std::fs::write(workshop.dir.join("few.toml"), "inputs = ['puzzles']\ncatalog = 'levels.toml'\n")?;
    let arguments = ["pack", "--config", "few.toml", "-o", "few", "--gallery", "few.html", "--keep-going"];
    let run = workshop.thumbgen().args(arguments).output()?;
    let said = String::from_utf8_lossy(&run.stderr);
    ensure!(said.matches(": error: ").count() == 2, "expected an error for each of two broken levels:\n{said}");
    Ok(())
}

fn pack_many(workshop: &Workshop) -> Result<()> {
    let mut list = String::new();
    for level in 0..13_000 {
        // Whole rows, filled by the bits of the number, make levels that differ and are quick to solve.
        let length = char::from(b'C' + (level % 4) as u8);
        let rows: Vec<_> = (0..14).map(|row| format!("{}{length}", (level + 1) >> row & 1)).collect();
        writeln!(list, "{}", rows.join("|"))?;
    }
    std::fs::write(workshop.dir.join("level.rle"), list)?;
    let flags = ["--pictures", "unsolved", "--gallery", "many.html"];
    Pack::of(workshop, "level.rle".as_ref(), "generic", "many", &flags).map(drop)
}
