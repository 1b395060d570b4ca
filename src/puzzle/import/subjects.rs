//! From a file's pictures to its subjects: cut apart, without their background, and at their true size.

use super::background::{self, Backdrop};
use super::pixels::{self, Area};
use super::{Artwork, LARGEST_UNREDUCED_SIDE, Medium, Recipe, enlargement};
use crate::base::{Color, Diagnostic, Grid, Result};

/// One picture to make a level of, or a mural.
pub struct Subject {
    /// What is added to the file's id to make the level's, such as `_r1c2`.
    pub suffix: String,
    pub pixels: Grid<Color>,
    /// Whether it was drawn from shapes, so that its size in pixels means nothing.
    pub is_vector: bool,
}

/// The subjects of a file. Blank ones, such as the unused cells of a sheet, are left out.
pub fn find(artwork: Artwork, recipe: &Recipe) -> Result<Vec<Subject>> {
    let Artwork { pictures, medium } = artwork;
    let is_vector = matches!(medium, Medium::Vector { .. });
    let mut subjects = Vec::new();
    for (suffix, pixels) in pictures {
        let Some(sheet) = recipe.sheet else {
            subjects.push(Subject { suffix, pixels, is_vector });
            continue;
        };
        let zoom = if let Medium::Vector { zoom } = medium { zoom } else { 1 };
        for (place, Area { columns, rows }) in sheet.cut_sheet(pixels.width() / zoom, pixels.height() / zoom)? {
            let area =
                Area { columns: columns.start * zoom..columns.end * zoom, rows: rows.start * zoom..rows.end * zoom };
            subjects.push(Subject {
                suffix: format!("{suffix}{place}"),
                pixels: pixels::crop(&pixels, &area),
                is_vector,
            });
        }
    }
    remove_background(&mut subjects, medium, recipe);
    subjects.retain(|subject| pixels::subject_area(&subject.pixels).is_some());
    if subjects.is_empty() {
        let hint = "if its one colour is the subject, pass --empty-color transparent";
        return Err(Diagnostic::error("the picture is blank: it has nothing but background").with_hint(hint));
    }
    undo_enlargement(&mut subjects, medium, recipe)?;
    Ok(subjects)
}

fn pictures_of(subjects: &[Subject]) -> Vec<&Grid<Color>> {
    subjects.iter().map(|subject| &subject.pixels).collect()
}

fn remove_background(subjects: &mut [Subject], medium: Medium, recipe: &Recipe) {
    let tolerance = if medium == Medium::Lossy { 32 } else { 10 };
    let backdrop = match recipe.empty_color {
        Some(color) => Some(Backdrop::Colors([color; 2])),
        None => background::detect(&pictures_of(subjects), tolerance),
    };
    let Some(backdrop) = backdrop else { return };
    for subject in subjects {
        background::remove(&mut subject.pixels, backdrop, tolerance, recipe.empty_color.is_some());
    }
}

/// All subjects of a file were enlarged alike, so one of a few large blocks is not shrunk further than the others.
fn undo_enlargement(subjects: &mut [Subject], medium: Medium, recipe: &Recipe) -> Result<()> {
    let factor = match (recipe.art_scale, medium) {
        (_, Medium::Vector { .. }) | (None, Medium::Lossy) => 1,
        (Some(factor), _) => factor as usize,
        (None, Medium::Exact) => enlargement::exact_factor(&pictures_of(subjects)),
    };
    for Subject { pixels, .. } in subjects.iter_mut().filter(|_| factor > 1) {
        let (width, height) = (pixels.width(), pixels.height());
        if !width.is_multiple_of(factor) || !height.is_multiple_of(factor) {
            return Err(Diagnostic::error(format!(
                "the art is {width}x{height}, so it is not enlarged {factor} times"
            )));
        }
        *pixels = enlargement::undo(pixels, factor);
    }

    // A guess is made only where the pixels could not be cells anyway.
    let is_small = |subject: &Subject| subject.pixels.width().max(subject.pixels.height()) <= LARGEST_UNREDUCED_SIDE;
    if recipe.art_scale.is_some() || medium == Medium::Exact && subjects.iter().all(is_small) {
        return Ok(());
    }
    let is_lossy = medium == Medium::Lossy;
    let factors: Option<Vec<f32>> =
        subjects.iter().map(|subject| enlargement::rough_factor(&subject.pixels, is_lossy)).collect();
    let Some(factor) = factors.into_iter().flatten().min_by(f32::total_cmp) else { return Ok(()) };
    for subject in subjects {
        if let Some(blocks) = enlargement::undo_rough(&subject.pixels, factor, is_lossy) {
            (subject.pixels, subject.is_vector) = (blocks, false);
        }
    }
    Ok(())
}
