//! `import` and `fix` on public icon sets, beside taking the best single change again and again.

mod greedy;
mod sets;

use std::path::Path;

use anyhow::{Result, ensure};
use greedy::Picture;
use rayon::prelude::*;

use super::Bench;
use super::measure::{Entrant, race};
use super::table::{Table, count};
use crate::shell;

const SIDES: [usize; 3] = [10, 15, 20];

/// `most` is how many icons of each set are taken.
pub fn fix(bench: &Bench, most: usize) -> Result<Table> {
    let header =
        ["Icons", "Cells", "Need a guess", "`fix` fails", "Peer fails", "`fix` changes", "Peer changes", "Fewer"];
    let mut table = Table::new("`fix --max-changes 60` beside the best single change, again and again", &header);
    let mut all = Vec::new();
    let mut add_row = |name: &str, cells: String, outcomes: &[Option<Outcome>]| {
        let bad: Vec<_> = outcomes.iter().flatten().collect();
        let both: Vec<_> = bad.iter().filter_map(|outcome| outcome.own.zip(outcome.peer)).collect();
        let own = both.iter().map(|&(own, _)| own).sum::<usize>() as f64 / both.len() as f64;
        let peer = both.iter().map(|&(_, peer)| peer).sum::<usize>() as f64 / both.len() as f64;
        table.row([
            name.into(),
            cells,
            format!("{} of {}", count(bad.len() as u64), count(outcomes.len() as u64)),
            bad.iter().filter(|outcome| outcome.own.is_none()).count().to_string(),
            bad.iter().filter(|outcome| outcome.peer.is_none()).count().to_string(),
            format!("{own:.2}"),
            format!("{peer:.2}"),
            format!("{:.1}%", 100.0 * (1.0 - own / peer)),
        ]);
    };
    for (name, icons) in sets::load(most)? {
        for side in SIDES {
            let pictures: Vec<_> = icons.par_iter().map(|svg| sets::threshold(svg, side)).collect::<Result<_>>()?;
            let outcomes = repair(bench, &pictures)?;
            add_row(name, format!("{side}x{side}"), &outcomes);
            all.extend(outcomes);
        }
    }
    add_row("All", String::new(), &all);
    Ok(table)
}

/// The cells that each changed in a picture that needs a guess, unless it failed.
struct Outcome {
    own: Option<usize>,
    peer: Option<usize>,
}

fn repair(bench: &Bench, pictures: &[Picture]) -> Result<Vec<Option<Outcome>>> {
    let path = |index: usize| bench.path(&format!("icons/{index}.png"));
    std::fs::create_dir_all(bench.path("icons"))?;
    for (index, picture) in pictures.iter().enumerate() {
        picture.save(&path(index))?;
    }
    shell::output(&mut bench.thumbgen(&["fix", "icons", "--in-place", "--max-changes", "60", "--art-scale", "1"]))?;
    let judge = |(index, picture): (usize, &Picture)| {
        let fixed = Picture::open(&path(index))?;
        if picture.open_cells() == 0 {
            ensure!(fixed == *picture, "a good icon was changed");
            return Ok(None);
        }
        let own = (fixed.open_cells() == 0).then(|| fixed.distance(picture));
        Ok(Some(Outcome { own, peer: picture.greedy_repair() }))
    };
    let outcomes = pictures.par_iter().enumerate().map(judge).collect();
    std::fs::remove_dir_all(bench.path("icons"))?;
    outcomes
}

pub fn import(bench: &Bench, most: usize) -> Result<Table> {
    let header = ["Icons", "Cells", "Levels", "Solvable with no start", "Stay symmetric", "A second of processor time"];
    let mut table = Table::new("`import` of SVG icons, in black and white", &header);
    for (name, icons) in sets::load(most)? {
        std::fs::create_dir_all(bench.path(name))?;
        for (index, svg) in icons.iter().enumerate() {
            std::fs::write(bench.path(&format!("{name}/{index}.svg")), svg)?;
        }
        let is_symmetric: Vec<_> = icons.par_iter().map(|svg| sets::is_symmetric(svg)).collect::<Result<_>>()?;
        for side in [5].into_iter().chain(SIDES) {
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
