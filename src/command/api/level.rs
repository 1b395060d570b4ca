//! Puzzle files in memory.

use std::path::Path;

use super::{Image, RenderOptions};
use crate::base::{Collector, Diagnostic, Size, id};
use crate::project::catalog::{Catalog, Language};
use crate::project::files::source::{Found, InputFile, Origin};
use crate::project::levels::{Batch, Clashes, Level, naming};
use crate::puzzle::check::{self, Finding};
use crate::puzzle::solve::DEFAULT_BUDGET;
use crate::puzzle::{Board, Body, Clues, Houses, Progress, Variant};
use crate::render::draw::{Crosses, Style, Theme, rasterize};
use crate::render::picture::View;
use crate::render::picture::board::{self, BoardOptions};
use crate::render::resolve::{self, State};

/// Reads a puzzle file of any format from its bytes. `name` gives the ids, and its extension is a hint.
///
/// ```
/// let file = b"title \"Corner\"\nwidth 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n";
/// let read = thumbgen::read_levels("corner.non", file);
/// assert!(read.diagnostics.is_empty());
///
/// let level = &read.levels[0];
/// assert_eq!((level.id(), level.title()), ("corner", Some("Corner")));
/// assert_eq!(level.solution()?, "1C|1B0B");
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
pub fn read_levels(name: impl AsRef<Path>, bytes: &[u8]) -> Levels {
    let path = name.as_ref().to_owned();
    let id = id::of_path(Path::new(path.file_name().unwrap_or_default()));
    let sources = vec![InputFile::new(path, id, Origin::Bytes(bytes.to_vec()))];
    let (mut levels, collector) = (Vec::new(), Collector::default());
    let mut batch = Batch::read(Found { sources, ..Found::default() }, &collector);
    naming::give_titles(&mut batch.levels, &Catalog::default());
    let keep = |level| {
        levels.push(level);
        Ok(())
    };
    batch.run(Clashes::Refuse, &collector, |level, _| Ok(level), keep).expect("keeping a level cannot fail");
    Levels { levels, diagnostics: collector.take_diagnostics() }
}

/// What a file holds. One bad entry of a list does not hide the others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Levels {
    /// The puzzles that could be read, in order.
    pub levels: Vec<Level>,
    /// The errors and warnings, in order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Level {
    /// The file's stem, followed in a list by `_` and the entry's own id or number.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// `nonogram`, `sudoku` or `art`.
    pub fn kind(&self) -> &str {
        self.puzzle.body.kind().name()
    }

    /// The title that the file gives.
    pub fn title(&self) -> Option<&str> {
        self.puzzle.metadata.title.as_deref()
    }

    /// The author that the file names.
    pub fn author(&self) -> Option<&str> {
        self.puzzle.metadata.author.as_deref()
    }

    /// The difficulty, in the file's own word.
    pub fn difficulty(&self) -> Option<&str> {
        self.puzzle.metadata.difficulty.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.puzzle.body.size().0
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.puzzle.body.size().1
    }

    /// A nonogram's clues.
    pub fn clues(&self) -> Option<Clues> {
        match &self.puzzle.body {
            Body::Nonogram(nonogram) => Some(nonogram.clues().into_owned()),
            Body::Sudoku(_) | Body::Art(_) => None,
        }
    }

    /// The cells that a nonogram gives the player before the first move, if any.
    pub fn start(&self) -> Option<&Board> {
        self.puzzle.body.start()
    }

    /// A sudoku's givens row by row, with 0 for a blank.
    pub fn givens(&self) -> Option<&[u8]> {
        match &self.puzzle.body {
            Body::Sudoku(sudoku) => Some(sudoku.givens().digits()),
            Body::Nonogram(_) | Body::Art(_) => None,
        }
    }

    /// The columns and rows of one box of a sudoku. A jigsaw has none.
    pub fn box_size(&self) -> Option<Size> {
        let size = self.houses()?.box_size()?;
        Some(Size { width: size.width() as u32, height: size.height() as u32 })
    }

    /// How a sudoku's rules differ from the usual ones.
    pub fn variant(&self) -> Option<Variant> {
        self.houses()?.variant()
    }

    /// The box or region of each cell of a sudoku, row by row. They count from 0, in the order of their first cells.
    pub fn regions(&self) -> Option<Vec<usize>> {
        Some(self.houses()?.region_of_each_cell())
    }

    /// Finds out whether it has exactly one solution, and how hard it is.
    ///
    /// # Errors
    /// If it is art, and so no puzzle.
    pub fn check(&self) -> Result<Finding, Diagnostic> {
        check::check(&self.puzzle.body, DEFAULT_BUDGET)
    }

    /// A progress string or a sudoku's digits: the file's own solution, or else the only one that the puzzle allows.
    ///
    /// # Errors
    /// If the file has none, and the solver cannot prove that there is exactly one.
    pub fn solution(&self) -> Result<String, Diagnostic> {
        Ok(resolve::solution(&self.puzzle.body, DEFAULT_BUDGET)?.to_string())
    }

    /// Draws a nonogram's solution in its own colours, or a sudoku's givens.
    ///
    /// # Errors
    /// As for [`solution`](Self::solution) and [`render`](crate::render()).
    pub fn render(&self, options: &RenderOptions) -> Result<Image, Diagnostic> {
        options.draw(&self.view(State::of_thumbnail(&self.puzzle.body), &options.style())?)
    }

    /// Draws a player's state, given as a progress string or as a sudoku's save string.
    ///
    /// # Errors
    /// If the progress is damaged or does not fit the puzzle, and as for [`render`](crate::render()).
    pub fn render_progress(&self, progress: &str, options: &RenderOptions) -> Result<Image, Diagnostic> {
        options.draw(&self.view(State::Progress(&self.parse_progress(progress)?), &options.style())?)
    }

    /// Draws the whole board with its clues or digits: ready to play, or with this `progress` on it.
    ///
    /// # Errors
    /// If it is art, the progress is damaged or does not fit, or the options leave no room or ask for too much.
    pub fn board(&self, progress: Option<&str>, theme: &Theme, options: &BoardOptions) -> Result<Image, Diagnostic> {
        let style = Style::new(theme.clone(), Crosses::Show);
        let view = match progress {
            Some(text) => self.view(State::Progress(&self.parse_progress(text)?), &style)?,
            None => self.view(State::Start, &style)?,
        };
        Ok(Image(rasterize(board::scene(&self.subject(options, &Language::new(None, ""))?, &view, &style, options)?)))
    }

    fn houses(&self) -> Option<&Houses> {
        self.puzzle.body.houses()
    }

    fn parse_progress(&self, text: &str) -> Result<Progress, Diagnostic> {
        match &self.puzzle.body {
            Body::Sudoku(_) => text.trim().parse().map(Progress::Sudoku),
            Body::Nonogram(_) | Body::Art(_) => text.parse(),
        }
    }

    fn view(&self, state: State, style: &Style) -> Result<View, Diagnostic> {
        resolve::view(&self.puzzle.body, state, style, DEFAULT_BUDGET)
    }
}
