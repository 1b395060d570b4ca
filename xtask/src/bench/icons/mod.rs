//! `import` of public icon sets.

mod judge;
mod sets;

use std::path::Path;

use anyhow::Result;
use judge::Picture;
use rayon::prelude::*;

use super::Bench;
use super::measure::{Entrant, race};
use super::table::{Table, count};

/// `most` is how many icons of each set are taken.
pub fn import(bench: &Bench, most: usize) -> Result<Table> {
    let header = ["Icons", "Cells", "Levels", "Solvable with no start", "Stay symmetric", "A second of processor time"];
    let mut table = Table::new("`import` of SVG icons, in black and white", &header);
    for (name, icons) in sets::load(most)? {
        std::fs::create_dir_all(bench.path(name))?;
        for (index, svg) in icons.iter().enumerate() {
            std::fs::write(bench.path(&format!("{name}/{index}.svg")), svg)?;
        }
        let is_symmetric: Vec<_> = icons.par_iter().map(|svg| sets::is_symmetric(svg)).collect::<Result<_>>()?;
        for side in [10, 15, 20] {
            // An icon that makes no level is counted, and must not end the benchmark.
            let script = format!(r#""$0" import {name} --size {side} -o levels -j1 || test $? = 1"#);
            let mut command = bench.command("sh", &["-c", &script]);
            command.arg(bench.program);
            let [timing] = race(bench.rounds.min(3), [Entrant::new(command).filling(bench.path("levels"))])?;
            let levels = masks(&bench.path("levels"), icons.len())?;
            let share = |part: usize| format!("{:.1}%", 100.0 * part as f64 / icons.len() as f64);
            let of_symmetric = || levels.iter().zip(&is_symmetric).filter(|(_, is_symmetric)| **is_symmetric);
            let kept = of_symmetric().filter(|(level, _)| level.as_ref().is_some_and(Picture::is_symmetric));
            table.row([
                format!("{name}, {}", count(icons.len() as u64)),
                format!("{side}x{side}"),
                share(levels.iter().flatten().count()),
                share(levels.iter().flatten().filter(|level| level.open_cells() == 0).count()),
                format!("{} of {}", kept.count(), of_symmetric().count()),
                format!("{:.0}", icons.len() as f64 / timing.processor_seconds()),
            ]);
        }
    }
    Ok(table)
}

fn masks(folder: &Path, icons: usize) -> Result<Vec<Option<Picture>>> {
    let paths = (0..icons).map(|index| folder.join(format!("{index}_PZL.png")));
    paths.map(|path| path.exists().then(|| Picture::open(&path)).transpose()).collect()
}
