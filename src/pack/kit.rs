//! The kit's pieces as pictures of a pack.

use rayon::prelude::*;

use super::picture::{KitPicture, Picture};
use super::target::Target;
use crate::base::Result;
use crate::engine::Helper;
use crate::engine::manifest::{KitRecord, PictureKind};
use crate::puzzle::{Houses, Shape};
use crate::render::draw::rasterize;
use crate::render::picture::board_kit;
use crate::render::picture::kit::{self, KitGame, KitPiece, Usage};

/// The kit for the kinds of puzzle among the shapes, with digits for the largest sudoku.
pub fn pictures(shapes: &[Shape], target: &Target) -> Result<Vec<Picture>> {
    let mut game =
        KitGame { blends_linearly: target.engine.spec().blends_linearly, has_nonograms: false, sudoku_side: None };
    for shape in shapes {
        match shape {
            Shape::Nonogram(..) => game.has_nonograms = true,
            Shape::Sudoku(houses) => {
                game.sudoku_side = game.sudoku_side.max(Some(houses.side().max(Houses::CLASSIC.side())));
            }
        }
    }
    let mut pictures = Vec::new();
    for look in target.looks(&target.kit.density) {
        let pieces = kit::pieces(look.style(), &target.kit, look.density, game)?;
        pictures.par_extend(pieces.into_par_iter().map(|KitPiece { name, scene, usage }| {
            let bitmap = rasterize(scene);
            let picture = Picture::of(&bitmap, PictureKind::Kit, look);
            Picture { piece: Some(Box::new(KitPicture { name, bitmap, record: record(&usage) })), ..picture }
        }));
    }
    Ok(pictures)
}

/// What the helper's board draws from, in each theme. It is part of the kit.
pub fn boards(target: &Target) -> Vec<serde_json::Value> {
    let is_wanted =
        target.engine.spec().has_board && target.helper != Helper::None && target.kinds.contains(&PictureKind::Kit);
    target.themes.iter().filter(|_| is_wanted).map(|(name, style)| board_kit::describe(name, style)).collect()
}

fn record(usage: &Usage) -> KitRecord {
    let mut record = KitRecord::default();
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
