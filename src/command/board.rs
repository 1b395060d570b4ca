//! `thumbgen board`

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::inputs::Inputs;
use super::output::{Output, PictureFormat, Written};
use super::viewer::{Moment, Viewer};
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::manifest::Filter;
use crate::project::catalog::Language;
use crate::project::files::output::{Destination, check_file_name};
use crate::project::files::paths::{is_stream, real_path};
use crate::project::levels::Batch;
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::picture::board::{BoardOptions, BoardPicture, Subject};
use crate::render::resolve::State;

/// The options of [`board`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Boards {
    /// The puzzles.
    pub inputs: Inputs,
    /// Which moment of the game to draw.
    pub moment: Moment,
    /// How the boards look.
    pub theme: Theme,
    /// Whether crossed cells show.
    pub crosses: Crosses,
    /// How a board is sized, and what it points out.
    pub board: BoardOptions,
    /// The language of the levels' own titles, if not the main one.
    pub language: Option<String>,
    /// Whether to show the hint that a game would give on that board.
    pub hint: bool,
    /// Where the pictures go.
    pub output: Output,
    /// What to write. By default the output's extension says, and otherwise it is PNG.
    pub to: Option<PictureFormat>,
    /// A file for one board's geometry and satisfied clues, as JSON.
    pub layout: Option<PathBuf>,
}

/// Writes each level's whole board, with its clues or digits.
///
/// # Errors
/// If the options suit no puzzle, or the save file or an output cannot be used.
pub fn board(options: &Boards, observer: &dyn Observer) -> Result<Vec<Written>> {
    let Boards { inputs, moment, theme, crosses, board, language, hint, output, to, layout } = options;
    board.check()?;
    let format = PictureFormat::of(*to, output.path.as_deref());
    let outputs = output.path.as_deref().into_iter().chain(layout.as_deref());
    let (viewer, mut batch) = Viewer::open(inputs, moment, Style::new(theme.clone(), *crosses), outputs, observer)?;
    let guard = batch.guard(viewer.files(), observer).forced(output.force);
    if let Some(path) = layout {
        check_layout_usage(path, output, format, &batch)?;
        check_file_name(path, &["json"])?;
        guard.check(path)?;
    }

    board.check_title(&viewer.style)?;
    let (json, language) = (OnceLock::new(), Language::new(language.as_deref(), &batch.language));
    let pictures = output.write_all((format, Filter::Linear), &mut batch, viewer.files(), observer, |level| {
        let view =
            viewer.view(level, if board.reveal { State::of_thumbnail(&level.puzzle.body) } else { State::Start })?;
        view.check_inks(&viewer.style)?;
        let answer = if *hint { viewer.view_in(level, State::Solved)?.answer() } else { None };
        let subject = Subject { answer, ..level.subject(board, &language)? };
        let picture = BoardPicture::new(&subject, &view, &viewer.style, board)?;
        if layout.is_some() {
            json.get_or_init(|| picture.layout.to_json());
        }
        Ok(picture.into_scene(&[]))
    })?;
    let is_drawn = pictures.is_some() || batch.error_count() == 0;
    let mut written = Vec::from_iter(pictures);
    if let (Some(path), Some(json), true) = (layout, json.get(), is_drawn) {
        if is_stream(path) {
            observer.output(json.as_bytes())?;
        } else {
            written.push(Written::file(path, guard.write(path, json.as_bytes())?));
        }
    }
    viewer.report_leftovers(observer);
    Ok(written)
}

fn check_layout_usage(layout: &Path, output: &Output, format: PictureFormat, batch: &Batch) -> Result<()> {
    if batch.shape.may_have_several_levels() {
        return Err(Diagnostic::usage("--layout describes one board, but there are several"));
    }
    let collides = match batch.destination(output.path.as_deref(), format.extension())? {
        Destination::Stdout => is_stream(layout),
        Destination::File(path) | Destination::Folder(path) => real_path(&path) == real_path(layout),
    };
    if collides {
        return Err(Diagnostic::usage("the picture and the layout would go to the same place"));
    }
    Ok(())
}
