//! One puzzle of a book: checked, measured, and drawn when its page is.

use crate::base::{Color, Diagnostic, Result};
use crate::project::catalog::Language;
use crate::project::levels::Level;
use crate::puzzle::Body;
use crate::puzzle::check::{self, Finding};
use crate::render::draw::{Crosses, Look, Scene, Style, Theme};
use crate::render::picture::board::{BoardOptions, BoardPicture, Subject};
use crate::render::picture::preview::{self, PreviewOptions};
use crate::render::picture::sheet::{Footprint, MILLIMETRE, PageGrid};
use crate::render::resolve::{self, State};

/// The least cells that a pencil can fill, and that it can write a digit in.
const LEAST_NONOGRAM_CELL: f32 = 3.5 * MILLIMETRE;
const LEAST_SUDOKU_CELL: f32 = 5.0 * MILLIMETRE;
const LARGEST_CELL: f32 = 18.0 * MILLIMETRE;
/// In an answer, the least cell that shows a digit or a symbol, and the least that shows a fill.
const LEAST_WRITTEN_CELL: f32 = 2.6 * MILLIMETRE;
const LEAST_FILLED_CELL: f32 = 0.7 * MILLIMETRE;

pub struct Entry {
    pub level: Level,
    pub finding: Finding,
    pub title: Option<String>,
    pub footprint: Footprint,
}

impl Entry {
    pub fn new(
        level: Level,
        has_answer: bool,
        language: &Language,
        style: &Style,
        budget: u64,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        // Nobody can mend a printed puzzle, so each is checked.
        let finding = check::check(&level.puzzle.body, budget)?;
        match level.problem(&finding) {
            Some(problem) if problem.is_error() => return Err(problem),
            problem => warnings.extend(problem),
        }
        let is_printed = has_answer || level.puzzle.body.houses().is_some();
        let title = if is_printed { printed_title(&level, language, style)? } else { None };
        let (board, cell) = blank_board(&level.puzzle.body, style)?;
        let [width, height] = [board.bounds.width(), board.bounds.height()].map(|length| length as f32 / cell as f32);
        let least_cell = if level.puzzle.body.houses().is_some() { LEAST_SUDOKU_CELL } else { LEAST_NONOGRAM_CELL };
        Ok(Self { level, finding, title, footprint: Footprint { width, height, least_cell, most_cell: LARGEST_CELL } })
    }

    /// A nonogram's title gives its picture away.
    pub fn title_with_puzzle(&self) -> Option<&str> {
        self.title.as_deref().filter(|_| matches!(self.level.puzzle.body, Body::Sudoku(_)))
    }

    pub fn board(&self, style: &Style) -> Result<Scene> {
        Ok(blank_board(&self.level.puzzle.body, style)?.0)
    }

    /// An answer that is too dense for the `usual` grid grows no more than it must.
    pub fn answer_footprint(&self, usual: PageGrid, style: &Style) -> Footprint {
        let (width, height) = self.level.puzzle.body.size();
        let is_written = match &self.level.puzzle.body {
            Body::Nonogram(nonogram) => style.for_board(None).look().symbols && nonogram.ink_count() > 1,
            Body::Sudoku(_) | Body::Art(_) => true,
        };
        let least_cell = if is_written { LEAST_WRITTEN_CELL } else { LEAST_FILLED_CELL };
        let footprint = Footprint { width: width as f32, height: height as f32, least_cell, most_cell: LARGEST_CELL };
        Footprint { most_cell: usual.cell_size(footprint).max(1.2 * least_cell), ..footprint }
    }

    /// Without clues, and in black on white whatever the theme. A colour puzzle keeps its inks.
    pub fn answer(&self, style: &Style) -> Result<Scene> {
        let (Theme { inks, puzzle_inks, look, .. }, body) = (style.theme.clone(), &self.level.puzzle.body);
        let thin_color = Some(Color::hex(0x999999));
        let look = Look { font: look.font, symbols: look.symbols || !puzzle_inks, thin_color, ..Look::default() };
        let style =
            Style::new(Theme { inks, puzzle_inks, look, entered: Color::BLACK, ..Theme::default() }, Crosses::Hide);
        let found = self.finding.solution.as_ref().filter(|_| !body.has_solution());
        let view = resolve::view(body, found.map_or(State::Solved, State::Progress), &style, 0)?;
        let scale = (4096 / body.size().0.max(body.size().1)).clamp(4, 24) as u32;
        preview::scene(&view, &style, &PreviewOptions { scale: Some(scale), grid: true, ..PreviewOptions::default() })
    }
}

fn printed_title(level: &Level, language: &Language, style: &Style) -> Result<Option<String>> {
    let Some(title) = level.title_in(language)? else { return Ok(None) };
    // A list may give its levels names such as `easy_001`, which serve as both id and title.
    let is_like_an_id = title.contains(|it: char| it == '_' || it.is_ascii_digit()) && !title.contains(' ');
    if is_like_an_id && level.place.entry.as_deref() == Some(title) {
        return Ok(None);
    }
    style.font().check_title(title).map_err(|error| error.about("title"))?;
    Ok(Some(title.to_owned()))
}

/// A title that all the puzzles of a file share is that of the collection.
pub fn drop_shared_titles(entries: &mut [Entry]) {
    for file in entries.chunk_by_mut(|a, b| a.level.place.file == b.level.place.file) {
        if file.len() > 1 && file.iter().all(|entry| entry.title == file[0].title) {
            file.iter_mut().for_each(|entry| entry.title = None);
        }
    }
}

/// With its pixels from one cell to the next.
fn blank_board(body: &Body, style: &Style) -> Result<(Scene, i32)> {
    // A board whose ground is the paper's lines up with its caption.
    let margin = (style.look().card.is_none() && style.theme.empty == Color::WHITE).then_some(0);
    let options = BoardOptions { no_feedback: true, margin, ..BoardOptions::default() };
    let view = resolve::view(body, State::Start, style, 0)?;
    view.check_inks(style)?;
    let picture = BoardPicture::new(&Subject::of(body), &view, style, &options)?;
    let cell = picture.cell();
    Ok((picture.into_scene(&[]), cell))
}
