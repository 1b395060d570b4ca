//! `thumbgen render`

use super::inputs::Inputs;
use super::output::{Output, PictureFormat, Written};
use super::viewer::{Moment, Viewer};
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::manifest::Filter;
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::picture::View;
use crate::render::picture::cover::{self, Cover};
use crate::render::picture::preview::{self, PreviewOptions};
use crate::render::resolve::{self, State};

/// The options of [`render`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Render {
    /// The puzzles.
    pub inputs: Inputs,
    /// Which moment of the game to draw.
    pub moment: Moment,
    /// How the pictures look.
    pub theme: Theme,
    /// Whether crossed cells show.
    pub crosses: Crosses,
    /// How thumbnails are enlarged.
    pub preview: PreviewOptions,
    /// Draw a card that gives nothing away, in place of each picture.
    pub cover: Option<Cover>,
    /// Where the pictures go.
    pub output: Output,
}

/// Writes a thumbnail or a preview of each level.
///
/// # Errors
/// If the options contradict each other, or the save file or the output cannot be used.
pub fn render(options: &Render, observer: &dyn Observer) -> Result<Vec<Written>> {
    let Render { inputs, moment, theme, crosses, preview, cover, output } = options;
    preview.check()?;
    if cover.is_some() && !preview.is_enlarged() {
        return Err(Diagnostic::usage("a card needs a scale or a size").with_hint("give --size 128x128"));
    }
    let style = Style::new(theme.clone(), *crosses);
    let (viewer, mut batch) = Viewer::open(inputs, moment, style, output.path.as_deref(), observer)?;
    let form = (PictureFormat::Png, Filter::of_preview(&viewer.style, preview));
    let written = output.write_all(form, &mut batch, viewer.files(), observer, |level| {
        let (body, style) = (&level.puzzle.body, &viewer.style);
        if let Some(cover) = *cover {
            return cover::scene(&resolve::view(body, State::Start, style, 0)?, cover, style, preview);
        }
        let view = viewer.view(level, State::of_thumbnail(body))?;
        if let Some(reveal) = level.reveal.as_ref().filter(|_| preview.reveal && view.shows_picture_of(body)) {
            return preview::scene(&View::Art(reveal.pixels()), style, preview);
        } else if preview.is_enlarged() {
            view.check_inks(style)?;
        }
        preview::scene(&view, style, preview)
    })?;
    viewer.report_leftovers(observer);
    Ok(Vec::from_iter(written))
}
