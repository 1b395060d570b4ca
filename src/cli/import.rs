//! `thumbgen import`

use std::path::PathBuf;

use clap::ValueHint;

use super::report::Reporter;
use crate::base::{Result, plural};
use crate::command::{self, Import, ImportReport, RepairKind};

/// Turn art into nonograms that need no guess, each with its colour reveal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen import art -o puzzles --gallery review.html
  thumbgen import icons --size 15x15 --inks 4 -o puzzles
  thumbgen import items.png --sheet 16x16 --spacing 1 -o puzzles
  thumbgen import castle.png --size 60x45 --tiles 15x15 -o puzzles

It writes <id>_PZL.png and <id>_SLV.png, which `thumbgen pack` takes as one level.")]
pub struct ImportArgs {
    #[command(flatten)]
    options: Import,
    /// Show art, puzzle and changed cells side by side, in an .html or .png file [default: gallery.html in DIR]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    gallery: Option<Option<PathBuf>>,
}

pub fn run(args: ImportArgs, reporter: &Reporter) -> Result<()> {
    let gallery = args.gallery.map(|path| path.unwrap_or_else(|| args.options.output.join("gallery.html")));
    let options = Import { gallery, ..args.options };
    let ImportReport { levels, gallery } = command::import(&options, reporter)?;
    reporter.finish()?;
    let written = || levels.iter().filter(|level| level.is_changed);
    let repairs: Vec<_> = written().filter_map(|level| level.repair.as_ref()).collect();
    for repair in &repairs {
        reporter.note(format!("{}: {repair}", repair.id));
    }
    if !levels.is_empty() {
        let mut summary = format!("imported {} into {}", plural(written().count(), "level"), options.output.display());
        if written().count() > 0 {
            let changes = repairs.iter().filter(|repair| repair.kind == RepairKind::Changes);
            summary += &format!(", changing {}", plural(changes.map(|repair| repair.cells.len()).sum(), "cell"));
        }
        if written().count() < levels.len() {
            summary += &format!("; {} up to date", levels.len() - written().count());
        }
        reporter.note(summary);
    }
    reporter.note_pictures(gallery.as_slice())
}
