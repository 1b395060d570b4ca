//! The looks among which a game chooses, as the manifest lists them.

use super::read::Contents;
use super::target::{PackLook, Target};
use super::{recipes, record};
use crate::base::{Diagnostic, Result, id};
use crate::engine::manifest::{LOOKS, LookRecord, Recipes};
use crate::project::config::PreviewStyle;
use crate::puzzle::{Houses, Ink, Shape};
use crate::render::picture::View;

/// The records, and the recipes that go with the levels. If there are several looks, each has a file for its own.
pub fn all(contents: &Contents, target: &Target) -> Result<(Vec<LookRecord>, Recipes)> {
    let mut records = Vec::new();
    for look in target.looks(&target.preview.density) {
        let mut record = record_of(look)?;
        if target.has_pieces {
            record.file = LOOKS.file(&id::segment(&format!("{}_{}x", record.theme, look.density)));
            record.recipes = recipes::bake_all(contents, look)?;
        }
        records.push(record);
    }
    let [only] = &mut records[..] else { return Ok((records, Recipes::default())) };
    only.file.clear();
    let recipes = std::mem::take(&mut only.recipes);
    Ok((records, recipes))
}

fn record_of(look: PackLook) -> Result<LookRecord> {
    let style = look.style();
    let inks = Ink::COUNT.min(1 + style.theme.inks.len());
    let palette = |shape| View::blank(&shape, inks, style).map(|view| record::palette(&view, style));
    Ok(LookRecord {
        theme: look.theme_name().to_owned(),
        density: look.density.factor(),
        blank_color: style.theme.empty.to_string(),
        nonogram_palette: palette(Shape::Nonogram(1, 1))?,
        sudoku_palette: palette(Shape::Sudoku(Houses::CLASSIC))?,
        style: PreviewStyle { style: style.clone(), options: look.preview() }.to_json(),
        ..LookRecord::default()
    })
}

/// Refuses looks that cannot be told apart, or cannot be drawn.
pub fn check(target: &Target) -> Result<()> {
    let key = |index: usize| id::asset_key(&id::segment(&target.themes[index].0));
    if let Some(twin) = (0..target.themes.len()).find(|&index| (0..index).any(|earlier| key(earlier) == key(index))) {
        let error = Diagnostic::error(format!("two themes have the name `{}`", target.themes[twin].0));
        return Err(error.with_hint("a theme goes by the name of its file"));
    }
    for look in target.looks(&target.progress.density) {
        target.progress.at(look.density).check().map_err(|error| error.about("progress"))?;
    }
    for look in target.looks(&target.preview.density) {
        look.preview().check().map_err(|error| error.about("preview"))?;
    }
    Ok(())
}
