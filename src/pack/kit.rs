//! The kit's pieces as pictures of a pack.

use rayon::prelude::*;

use super::level::PackLevel;
use super::picture::{KitPicture, Picture};
use super::target::Target;
use crate::base::{Density, Result};
use crate::engine::manifest::{KitRecord, PictureKind};
use crate::puzzle::{Body, Houses};
use crate::render::draw::rasterize;
use crate::render::picture::kit::{self, KitPiece, KitPuzzles, Usage};

/// The kit for the kinds of puzzle among the levels, with digits for the largest sudoku.
pub fn pictures(levels: &[PackLevel], target: &Target) -> Result<Vec<Picture>> {
    let sudoku = levels.iter().filter(|level| matches!(level.body, Body::Sudoku(_)));
    let sudoku_side = sudoku.map(|level| level.body.size().0.max(Houses::CLASSIC.side())).max();
    let has_nonograms = levels.iter().any(|level| matches!(level.body, Body::Nonogram(_)));
    let mut pictures = Vec::new();
    for density in Density::each_once(&target.kit.density) {
        let pieces = kit::pieces(&target.style, &target.kit, density, KitPuzzles { has_nonograms, sudoku_side })?;
        pictures.par_extend(pieces.into_par_iter().map(|KitPiece { name, scene, usage }| {
            let bitmap = rasterize(scene);
            let picture = Picture::of(&bitmap, PictureKind::Kit, density);
            Picture { piece: Some(Box::new(KitPicture { name, bitmap, record: record(&usage, density) })), ..picture }
        }));
    }
    Ok(pictures)
}

fn record(usage: &Usage, density: Density) -> KitRecord {
    let mut record = KitRecord { density: density.factor(), ..KitRecord::default() };
    match usage {
        Usage::Whole => {}
        Usage::NineSlice { border, outset } => (record.border, record.outset) = (*border as u32, *outset as u32),
        Usage::Font { glyphs, baseline } => {
            record.glyphs = glyphs.iter().map(|(symbol, _)| symbol).collect();
            record.glyph_widths = glyphs.iter().map(|(_, width)| width.to_string()).collect::<Vec<_>>().join(",");
            record.baseline = *baseline as u32;
        }
    }
    record
}
