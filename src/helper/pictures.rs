//! A pack's thumbnails and previews.

use super::entry::PackedLevel;
use super::pack::Pack;
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::command::api::Image;
use crate::engine::manifest::Filter;
use crate::project::config::PreviewStyle;
use crate::puzzle::Board;
use crate::render::bitmap::Bitmap;
use crate::render::draw::{Style, rasterize};
use crate::render::picture::cover::{self, Cover};
use crate::render::picture::{self, View, preview};
use crate::render::resolve::State;

/// A level's picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The pixels.
    pub image: Image,
    /// Whether it has curves, and so wants a linear filter.
    pub is_smooth: bool,
    /// Why it is not the picture that was asked for: the save was refused, or a thumbnail stands in for a preview.
    pub error: Option<Diagnostic>,
}

/// What a picture of a level is to show.
struct Moment {
    view: View,
    is_untouched: bool,
    refusal: Option<Diagnostic>,
}

impl Pack {
    /// One pixel a cell: the reveal or solution of a completed level, the player's state in a started one, and otherwise
    /// its start.
    ///
    /// # Errors
    /// If there is no such level, or its record is damaged.
    pub fn thumbnail(&self, id: &str, progress: &str, completed: bool) -> Result<Drawn> {
        let level = self.level(id)?;
        let Moment { view, is_untouched, refusal } = Moment::of(level, progress, completed)?;
        let pixels = if is_untouched && level.start.is_empty() {
            Grid::filled(view.size().0, view.size().1, self.look.blank_color.parse()?)
        } else {
            let Some(&[blank, given, entered, ..]) = level.colors().as_deref() else { return Err(level.damaged()) };
            let mut style = Style::default();
            (style.theme.empty, style.theme.given, style.theme.entered) = (blank, given, entered);
            picture::thumbnail(&view, &style)
        };
        Ok(Drawn { image: Image(Bitmap::from_pixels(pixels)), is_smooth: false, error: refusal })
    }

    /// A progress string at one pixel a cell, in the theme's colours. It needs no level.
    ///
    /// # Errors
    /// If the string is malformed, or has a state for which the theme has no colour.
    pub fn thumbnail_of(&self, progress: &str) -> Result<Image> {
        let colors: Vec<Color> = self.look.nonogram_palette.split(',').flat_map(str::parse).collect();
        let states = progress.parse::<Board>()?.grid().map(|cell| usize::from(cell.state()));
        if let Some(state) = states.values().iter().find(|&&state| state >= colors.len()) {
            return Err(Diagnostic::error(format!("the theme has no colour for state {state}")));
        }
        Ok(Image(Bitmap::from_pixels(states.map(|&state| colors[state]))))
    }

    /// A level list's picture in the chosen look: the reveal or solution of a completed level, the player's state in a
    /// started one, and otherwise a nonogram's card or a sudoku's givens.
    ///
    /// # Errors
    /// If there is no such level, its record is damaged, or the picture would be too large.
    pub fn preview(&self, id: &str, progress: &str, completed: bool) -> Result<Drawn> {
        let PreviewStyle { style, options } = match &self.style {
            Ok(style) => style,
            Err(error) => return Ok(Drawn { error: Some(error.clone()), ..self.thumbnail(id, progress, completed)? }),
        };
        let Moment { view, is_untouched, refusal } = Moment::of(self.level(id)?, progress, completed)?;
        let scene = match view {
            View::Nonogram { .. } if is_untouched => cover::scene(&view, Cover::Unsolved, style, options)?,
            _ => preview::scene_with_digits(&view, style, options)?,
        };
        let is_smooth = Filter::of_preview(style, options) == Filter::Linear;
        Ok(Drawn { image: Image(rasterize(scene)), is_smooth, error: refusal })
    }
}

impl Moment {
    fn of(level: &PackedLevel, progress: &str, completed: bool) -> Result<Self> {
        let body = level.puzzle()?;
        let shown = if completed {
            Some(level.reveal().map_or_else(|| level.view(&body, State::Solved), |reveal| Ok(View::Art(reveal))))
        } else {
            (!progress.is_empty()).then(|| level.view_of_save(&body, progress))
        };
        match shown.transpose() {
            Ok(Some(view)) => Ok(Self { view, is_untouched: false, refusal: None }),
            other => Ok(Self { view: level.view(&body, State::Start)?, is_untouched: true, refusal: other.err() }),
        }
    }
}
