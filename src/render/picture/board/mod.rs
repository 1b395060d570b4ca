//! A whole board, with its clues or digits.

mod frame;
mod layout;
mod nonogram;
mod options;
mod poster;

use self::frame::{BoardPlan, Brief, Frame};
pub use self::layout::BoardLayout;
pub use self::options::{BoardOptions, Selection, Spot};

use super::View;
use super::cells::CellPainter;
use super::field::Field;
use super::tile::{SUDOKU_DIGIT_PERCENT, TilePainter};
use crate::base::{Color, Diagnostic, Grid, Result};
use crate::puzzle::feedback::auto_cross;
use crate::puzzle::solve::hint::{Answer, Hint, MISTAKE};
use crate::puzzle::{Body, Ink};
use crate::render::draw::{Scene, Style};

const DEFAULT_SUDOKU_CELL: u32 = 48;

/// A finished board, on which cells can still be marked.
pub struct BoardPicture {
    scene: Scene,
    field: Field,
    style: Style,
    pub layout: BoardLayout,
}

/// A level, as far as a board shows it.
pub struct Subject<'a> {
    pub body: &'a Body,
    /// It is written if the options ask for it.
    pub title: &'a str,
    /// It is shown once the puzzle is solved.
    pub reveal: Option<Grid<Color>>,
    /// The board must not move from frame to frame, so there a reveal never stands beside it.
    pub is_in_replay: bool,
    /// With this, the board shows the hint that a game would give.
    pub answer: Option<Answer>,
}

impl<'a> Subject<'a> {
    pub fn of(body: &'a Body) -> Self {
        Self { body, title: "", reveal: None, is_in_replay: false, answer: None }
    }
}

impl BoardPicture {
    /// The puzzle in the state that `view` shows. A nonogram's palette has a colour for every ink of its clues.
    pub fn new(subject: &Subject, view: &View, style: &Style, options: &BoardOptions) -> Result<Self> {
        let puzzle = subject.body;
        options.check()?;
        options.check_spots(puzzle.size())?;
        let mut view = view.clone();
        if let (Body::Nonogram(nonogram), View::Nonogram { cells, .. }, true) = (puzzle, &mut view, options.auto_cross)
        {
            let clues = nonogram.clues();
            *cells = auto_cross(cells, clues.rows(), clues.columns())?;
        }
        let hint = subject.answer.as_ref().and_then(|answer| answer.hint(&view.progress()?.states()));
        let style = style.for_board(options.background);
        let reveal = subject.reveal.as_ref().filter(|_| view.shows_picture_of(puzzle));
        let (title, is_in_replay) = (options.title_for(subject.title), subject.is_in_replay);
        let brief = Brief { view: &view, title, reveal, is_in_replay, style: &style, options, hint: hint.as_ref() };
        let (Frame { mut scene, field, .. }, mut layout) = match (puzzle, &view) {
            (Body::Nonogram(nonogram), View::Nonogram { cells, palette }) => {
                nonogram::compose(&nonogram.clues(), cells, palette, brief)?
            }
            (Body::Sudoku(_), _) => compose_sudoku(brief)?,
            (Body::Nonogram(_) | Body::Art(_), _) => {
                let message = format!("the picture has more than {} colours, so it has no clues", Ink::COUNT);
                return Err(
                    Diagnostic::error(message).with_hint("`thumbgen render --scale 16 --grid` draws it with lines")
                );
            }
        };
        let tiles = TilePainter { field, style: &style };
        if let Some(selection) = options.select {
            tiles.frame(&mut scene, field.area(selection.columns(), selection.rows()), style.theme.highlight);
        }
        if let Some(Hint { x, y, reason, .. }) = hint {
            let color = if reason == MISTAKE { style.theme.conflict } else { style.theme.highlight };
            tiles.frame(&mut scene, field.cell_area(x, y), color);
        }
        layout.hint = hint;
        Ok(Self { scene, field, style, layout })
    }

    /// The pixels from one cell to the next.
    pub fn cell(&self) -> i32 {
        self.field.measures.cell
    }

    /// The picture, with the cells at these `(x, y)` marked in the theme's `conflict` colour.
    pub fn into_scene(mut self, marked: &[(usize, usize)]) -> Scene {
        let tiles = TilePainter { field: self.field, style: &self.style };
        for &(x, y) in marked {
            tiles.tint(&mut self.scene, x, y, self.style.mark_tint());
            tiles.frame(&mut self.scene, self.field.cell_area(x, y), self.style.theme.conflict);
        }
        self.scene
    }
}

pub fn scene(subject: &Subject, view: &View, style: &Style, options: &BoardOptions) -> Result<Scene> {
    Ok(BoardPicture::new(subject, view, style, options)?.into_scene(&[]))
}

/// A sudoku's givens and the player's digits.
fn compose_sudoku(brief: Brief) -> Result<(Frame, BoardLayout)> {
    let plan = BoardPlan::new(brief, DEFAULT_SUDOKU_CELL, SUDOKU_DIGIT_PERCENT, |_| [0, 0])?;
    let face = plan.metrics.face;
    let mut frame = Frame::new(plan, brief)?;
    let painter = CellPainter::new(brief.view, frame.field, brief.style);
    painter.blanks(&mut frame.scene);
    frame.tint();
    let advice = brief.advice().map(|hint| (hint.x, hint.y, hint.value));
    painter.digits(&mut frame.scene, face, brief.options.conflicts, advice);
    frame.rule();
    let layout = BoardLayout::new(&frame.field, Vec::new(), Vec::new());
    Ok((frame, layout))
}
