//! `thumbgen show`

use super::inputs::Inputs;
use super::viewer::{Moment, Viewer};
use crate::base::{Observer, Result, one_line};
use crate::project::files::output::InputShape;
use crate::project::levels::{Clashes, Level};
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::picture::text;
use crate::render::resolve::State;

/// The options of [`show`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Show {
    /// The puzzles.
    pub inputs: Inputs,
    /// Which moment of the game to draw.
    pub moment: Moment,
    /// The colours.
    pub theme: Theme,
    /// Whether crossed cells show.
    pub crosses: Crosses,
    /// Whether the text may have a terminal's escape codes for colours.
    pub in_color: bool,
    /// Whether a person reads it, so that a sudoku has its boxes. With colours that goes without saying.
    pub is_terminal: bool,
}

/// Gives the observer each level as text.
///
/// # Errors
/// If the save file cannot be used, or the observer refuses the text.
pub fn show(options: &Show, observer: &dyn Observer) -> Result<()> {
    let Show { inputs, moment, theme, crosses, in_color, is_terminal } = options;
    let (viewer, mut batch) = Viewer::open(inputs, moment, Style::new(theme.clone(), *crosses), [], observer)?;
    let is_alone = matches!(batch.shape, InputShape::OneFile { entries: 1, .. });
    let draw = |level: Level, _: &mut _| {
        let view = viewer.view(&level, State::of_thumbnail(&level.puzzle.body))?;
        let picture = if *in_color || *is_terminal {
            text::for_terminal(&view, &viewer.style, *in_color)
        } else {
            text::plain(&view, &viewer.style)
        };
        Ok(if is_alone { picture } else { format!("{}\n{picture}\n", heading(&level)) })
    };
    batch.run(Clashes::Ignore, observer, draw, |text| observer.output(text.as_bytes()))?;
    viewer.report_leftovers(observer);
    Ok(())
}

fn heading(level: &Level) -> String {
    let (width, height) = level.puzzle.body.size();
    let title = level.puzzle.metadata.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    one_line(&format!("{} ({width}x{height}){title}", level.id))
}
