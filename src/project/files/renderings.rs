//! Tells the `x.png` that `render` put beside a puzzle `x.*` from pixel art that only shares its name.

use std::path::PathBuf;

use super::disk;
use super::paths::extension;
use super::source::InputFile;
use crate::base::Diagnostic;
use crate::format::{Reading, art};
use crate::puzzle::Body;
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::render::draw::Style;
use crate::render::encode::{self, Provenance};
use crate::render::picture;
use crate::render::resolve::{self, State};

/// Of files with one id, the PNG that is only a picture of another. If that is in doubt, a warning says so.
pub fn find_own_rendering(namesakes: &[InputFile], warnings: &mut Vec<Diagnostic>) -> Option<PathBuf> {
    if namesakes.len() < 2 {
        return None;
    }
    let png = namesakes.iter().find(|source| extension(&source.path) == "png")?;
    let bytes = disk::read(&png.path).ok()?;
    let provenance = encode::provenance(&bytes);
    for source in namesakes.iter().filter(|source| source.path != png.path) {
        let puzzle = match source.read() {
            Ok(Reading::Levels(it)) if !it.is_image => it.entries.into_iter().find_map(|entry| entry.puzzle.ok()),
            Ok(_) => continue,
            // A broken puzzle is still a puzzle, and gets its error later.
            Err(_) => None,
        };
        // One of thumbgen's may be in any theme and size, and older than the puzzle.
        if provenance == Provenance::Own || puzzle.is_some_and(|puzzle| shows(&bytes, &puzzle.body)) {
            return Some(png.path.clone());
        }
        if provenance == Provenance::Marked {
            let name = source.path.file_name().unwrap_or_default().display();
            let warning = Diagnostic::warning(format!("skipped, since it may be an earlier picture of {name}"));
            warnings.push(warning.in_file(&png.path).with_hint("if it is a level, rename it; if not, render it anew"));
            return Some(png.path.clone());
        }
    }
    None
}

/// Whether a PNG that another program has saved, such as an optimiser, is the puzzle's thumbnail at some scale.
fn shows(png: &[u8], body: &Body) -> bool {
    let style = Style::default();
    let Ok(pixels) = art::read_pixels(png, None) else { return false };
    let (width, height) = body.size();
    let scale = pixels.width() / width;
    // The size comes first, since the picture may take long to solve for.
    if (pixels.width(), pixels.height()) != (scale * width, scale * height) {
        return false;
    }
    let Ok(view) = resolve::view(body, State::of_thumbnail(body), &style, DEFAULT_BUDGET) else {
        return false;
    };
    let thumbnail = picture::thumbnail(&view, &style);
    pixels.places().all(|(x, y)| pixels[(x, y)] == thumbnail[(x / scale, y / scale)])
}
