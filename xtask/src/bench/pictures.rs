//! Thumbnails and previews: their time beside Pillow and OpenCV, and their bytes beside oxipng.

use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::boards::{self, Stage};
use super::measure::{Entrant, Timing, race};
use super::table::{Table, count, mebibytes, seconds};
use super::{Bench, peers};
use crate::shell;

pub fn thumbnails(bench: &Bench) -> Result<Table> {
    beside_scripts(bench, "thumbnails", "1")
}

pub fn previews(bench: &Bench) -> Result<Table> {
    beside_scripts(bench, "previews at 16x", "16")
}

fn beside_scripts(bench: &Bench, title: &str, scale: &str) -> Result<Table> {
    boards::write(&bench.path("boards"), bench.boards, Stage::Playing)?;
    let entrants = [
        ("thumbgen", bench.thumbgen(&["render", "boards", "--scale", scale, "-o", "thumbgen"])),
        ("copy", bench.command("cp", &["-r", "thumbgen", "copy"])),
        ("opencv", peers::script(bench, "with_opencv.py", &["boards", "opencv", scale])?),
        ("pillow", peers::script(bench, "with_pillow.py", &["boards", "pillow", scale])?),
    ];
    let folders = entrants.each_ref().map(|(folder, _)| bench.path(folder));
    let timings = race(bench.rounds, entrants.map(|(out, command)| Entrant::new(command).filling(bench.path(out))))?;
    verify_pixels(bench, &["thumbgen", "opencv", "pillow"])?;

    let header = ["Program", "Time", "thumbgen's time over it", "Bytes", "Peak memory"];
    let mut table = Table::new(format!("{} {title}", count(bench.boards)), &header);
    let names = ["thumbgen", "`cp -r` of thumbgen's output", "OpenCV", "Pillow"];
    for ((name, timing), folder) in names.into_iter().zip(&timings).zip(&folders) {
        table.row([
            name.into(),
            seconds(timing.seconds()),
            format!("{:.3}", timings[0].ratio_to(timing)),
            count(total_bytes(folder)?),
            mebibytes(timing.peak_mib()),
        ]);
    }
    Ok(table)
}

/// A way to run thumbgen, and the oxipng options that ask for the same thing.
struct Contest {
    /// What is drawn, and the flags for it.
    pictures: (&'static str, &'static str),
    mode: &'static str,
    oxipng: &'static str,
    /// oxipng would take many minutes over all the boards, so it gets one in this many.
    one_board_in: u32,
}

const THUMBNAILS: Contest =
    Contest { pictures: ("at 1x", "--scale 1"), mode: "color", oxipng: "-o max --ng", one_board_in: 4 };

const CONTESTS: [Contest; 3] = [
    THUMBNAILS,
    Contest { mode: "smallest", oxipng: "-o max -z", one_board_in: 25, ..THUMBNAILS },
    Contest { pictures: ("at 16x", "--scale 16"), oxipng: "-o 2", ..THUMBNAILS },
];

pub fn bytes(bench: &Bench, real_puzzles: Option<&Path>) -> Result<Table> {
    let header =
        ["Pictures", "`--png`", "oxipng", "Bytes", "oxipng's bytes", "Ratio", "Time", "oxipng's time", "Times as fast"];
    let mut table = Table::new("Bytes beside oxipng", &header);
    let on_boards = CONTESTS.iter().map(|contest| (contest, Stage::Playing, "boards"));
    for (contest, stage, noun) in on_boards.chain([(&THUMBNAILS, Stage::Discs, "boards of discs")]) {
        let folder = tempfile::tempdir_in(bench.folder)?;
        let bench = Bench { folder: folder.path(), ..*bench };
        boards::write(&bench.path("boards"), bench.boards.div_ceil(contest.one_board_in), stage)?;
        table.row(contest.run(&bench, "boards", noun)?);
    }
    if let Some(puzzles) = real_puzzles.map(std::path::absolute).transpose()? {
        let puzzles = puzzles.to_str().context("the folder's name is not UTF-8")?;
        for contest in &CONTESTS {
            let folder = tempfile::tempdir_in(bench.folder)?;
            let bench = Bench { folder: folder.path(), ..*bench };
            table.row(contest.run(&bench, puzzles, "real pictures")?);
        }
    }
    Ok(table)
}

impl Contest {
    /// thumbgen draws `input` while oxipng shrinks the same pictures from RGBA files.
    fn run(&self, bench: &Bench, input: &str, noun: &str) -> Result<[String; 9]> {
        let (name, flags) = (self.pictures.0, self.pictures.1.split(' '));
        shell::output(bench.thumbgen(&["render", input, "--png=rgba", "-o", "plain"]).args(flags.clone()))?;
        let (own, theirs) = (bench.path("thumbgen"), bench.path("plain"));
        let mut thumbgen = bench.thumbgen(&["render", input, "--png", self.mode, "-o", "thumbgen"]);
        thumbgen.args(flags);
        let mut oxipng = peers::oxipng(bench, &["--quiet", "--recursive", "plain"])?;
        oxipng.args(self.oxipng.split(' '));
        let timings = race(1, [Entrant::new(thumbgen), Entrant::new(oxipng)])?;
        verify_pixels(bench, &["thumbgen", "plain"])?;
        let (own_bytes, their_bytes) = (total_bytes(&own)?, total_bytes(&theirs)?);
        let [own_time, their_time] = timings.each_ref().map(Timing::seconds);
        Ok([
            format!("{} {noun} {name}", count(sizes(&own)?.len() as u64)),
            format!("`{}`", self.mode),
            format!("`{}`", self.oxipng),
            count(own_bytes),
            count(their_bytes),
            format!("{:.3}", own_bytes as f64 / their_bytes as f64),
            seconds(own_time),
            seconds(their_time),
            format!("{:.0}", their_time / own_time),
        ])
    }
}

fn verify_pixels(bench: &Bench, folders: &[&str]) -> Result<()> {
    shell::output(&mut peers::script(bench, "same_pixels.py", folders)?).map(drop)
}

/// The size of each file below a folder.
fn sizes(folder: &Path) -> Result<Vec<u64>> {
    let mut sizes = Vec::new();
    for entry in WalkDir::new(folder) {
        let metadata = entry?.metadata()?;
        sizes.extend(metadata.is_file().then_some(metadata.len()));
    }
    Ok(sizes)
}

pub fn total_bytes(folder: &Path) -> Result<u64> {
    Ok(sizes(folder)?.iter().sum())
}
