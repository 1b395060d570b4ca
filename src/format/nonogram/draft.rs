//! A nonogram as a reader finds it, and the checks of its sizes, inks and clues that make it a puzzle.

use crate::base::limits::MAX_CELLS;
use crate::base::{Color, Diagnostic, Grid, Result, plural};
use crate::format::Source;
use crate::puzzle::{Block, Board, Body, Cell, ClueFault, Clues, Ink, Line, Nonogram, OwnColors};

/// Inks for a puzzle that tells its colours apart but does not say what they are.
pub const SPARE_COLORS: [Color; Ink::COUNT] = [
    Color::BLACK,
    Color::hex(0xe53935),
    Color::hex(0x1e88e5),
    Color::hex(0x43a047),
    Color::hex(0xfdd835),
    Color::hex(0xfb8c00),
    Color::hex(0x8e24aa),
    Color::hex(0x795548),
];

/// An index into a draft's colours, which may be more than a puzzle has inks.
pub type Pen = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Empty,
    Crossed,
    Filled(Pen),
}

#[derive(Clone, Default)]
pub struct Draft<'a> {
    /// By pen. Black and white needs none.
    pub colors: Vec<Color>,
    pub background: Option<Color>,
    /// Whether the file numbers its colours, so that saves count on an unused one keeping its number.
    pub is_numbered: bool,
    pub picture: Option<DraftPicture>,
    /// Rows and columns.
    pub clues: Option<(Vec<Clue<'a>>, Vec<Clue<'a>>)>,
}

#[derive(Clone)]
pub struct Clue<'a> {
    /// A slice of the source, for messages to point at.
    pub place: &'a str,
    pub blocks: Vec<(usize, Pen)>,
}

/// One row of a picture, as a file spells it.
#[derive(Clone)]
pub struct Row<'a, T> {
    /// A slice of the source, for messages to point at.
    pub place: &'a str,
    pub tokens: Vec<T>,
}

#[derive(Clone, Default)]
pub struct DraftPicture {
    height: usize,
    cells: Vec<Paint>,
}

impl Draft<'_> {
    /// A pen for a colour that the file declares.
    pub fn add_color(&mut self, color: Color) -> Result<Pen> {
        let pen = Pen::try_from(self.colors.len())
            .map_err(|_| Diagnostic::error(format!("the puzzle has more than {} colours", self.colors.len())))?;
        self.colors.push(color);
        Ok(pen)
    }

    /// The pen for a colour that is spelled out wherever it is used.
    pub fn pen_for(&mut self, color: Color) -> Result<Pen> {
        match self.colors.iter().position(|&known| known == color) {
            Some(pen) => Ok(pen as Pen),
            None => self.add_color(color),
        }
    }

    /// Makes these colours the first inks of its picture, whether or not they are used.
    pub fn number_inks(&mut self, inks: &[Color]) -> Result<()> {
        let Some(mut picture) = self.picture.take_if(|_| !inks.is_empty()) else { return Ok(()) };
        let drawn = Self { colors: std::mem::replace(&mut self.colors, inks.to_vec()), ..Self::default() };
        for paint in &mut picture.cells {
            if let Paint::Filled(pen) = paint {
                *pen = self.pen_for(drawn.color(*pen))?;
            }
        }
        (self.picture, self.is_numbered) = (Some(picture), true);
        Ok(())
    }

    /// Swaps rows and columns if the user has declared that columns come where rows were expected.
    pub fn in_declared_order(mut self, source: &Source) -> Self {
        if source.file.declared.has_columns_first() {
            self.picture = self.picture.map(|picture| picture.transposed());
            self.clues = self.clues.map(|(first, second)| (second, first));
        }
        self
    }

    /// Errors that concern the whole puzzle have no place.
    pub fn finish(&self, source: &Source) -> Result<Body> {
        let pens = self.pens();
        if pens.len() > Ink::COUNT {
            return self.art(pens.len());
        }
        let ink = |pen| pens.iter().position(|&known| known == pen).and_then(Ink::new).unwrap_or(Ink::FIRST);
        let colors = OwnColors::new(pens.iter().map(|&pen| self.color(pen)).collect(), self.background);
        let cell = |paint| match paint {
            Paint::Empty => Cell::Empty,
            Paint::Crossed => Cell::Crossed,
            Paint::Filled(pen) => Cell::Filled(ink(pen)),
        };
        let board = self.picture.as_ref().map(|picture| picture.to_grid(cell)).transpose()?.map(Board::from_grid);
        let blocks = |clues: &[Clue]| {
            let block = |&(length, pen): &(usize, Pen)| Block::new(length, ink(pen));
            clues.iter().map(|clue| clue.blocks.iter().map(block).collect()).collect()
        };
        let locate = |fault| self.locate(source, fault);
        let clues = self.clues.as_ref().map(|(rows, columns)| Clues::new(blocks(rows), blocks(columns)));
        let clues = clues.transpose().map_err(locate)?;
        if let (Some(board), Some(clues)) = (&board, &clues) {
            clues.check_picture(board).map_err(locate)?;
        }
        match (board, clues) {
            (Some(board), _) => Ok(Body::Nonogram(Nonogram::from_picture(board, colors))),
            (None, Some(clues)) => Ok(Body::Nonogram(Nonogram::from_clues(clues, colors))),
            (None, None) => Err(Diagnostic::error("the puzzle has neither clues nor a picture")),
        }
    }

    /// The pens that become inks, in order.
    fn pens(&self) -> Vec<Pen> {
        let mut is_used = [false; Pen::MAX as usize + 1];
        for paint in self.picture.iter().flat_map(|picture| &picture.cells) {
            if let Paint::Filled(pen) = *paint {
                is_used[usize::from(pen)] = true;
            }
        }
        let clues = self.clues.iter().flat_map(|(rows, columns)| rows.iter().chain(columns));
        for &(length, pen) in clues.flat_map(|clue| &clue.blocks) {
            is_used[usize::from(pen)] |= length > 0;
        }
        let used: Vec<_> = (0..=Pen::MAX).filter(|&pen| is_used[usize::from(pen)]).collect();
        match used.last() {
            None => vec![0],
            Some(&last) if self.is_numbered && usize::from(last) < Ink::COUNT => (0..=last).collect(),
            Some(_) => used,
        }
    }

    fn color(&self, pen: Pen) -> Color {
        self.colors.get(usize::from(pen)).copied().unwrap_or(Color::BLACK)
    }

    fn art(&self, inks: usize) -> Result<Body> {
        let picture = self.picture.as_ref().ok_or_else(|| {
            Diagnostic::error(format!("the clues use {inks} colours, past the limit of {} inks", Ink::COUNT))
        })?;
        let pixels = picture.to_grid(|paint| match paint {
            Paint::Filled(pen) => self.color(pen),
            Paint::Empty | Paint::Crossed => self.background.unwrap_or(Color::WHITE),
        });
        pixels.map(Body::Art)
    }

    fn locate(&self, source: &Source, ClueFault { error, line }: ClueFault) -> Diagnostic {
        match (line, &self.clues) {
            (Some(Line::Row(y)), Some((rows, _))) => source.blame(rows[y].place, error),
            (Some(Line::Column(x)), Some((_, columns))) => source.blame(columns[x].place, error),
            _ => error,
        }
    }
}

impl<'a> Clue<'a> {
    /// Collects blocks, but no more than any line can hold.
    pub fn new(source: &Source, place: &'a str, blocks: impl Iterator<Item = Result<(usize, Pen)>>) -> Result<Self> {
        let blocks = blocks.take(MAX_CELLS + 1).collect::<Result<Vec<_>>>()?;
        if blocks.len() > MAX_CELLS {
            return Err(source.error(place, format!("the clue is longer than the limit of {MAX_CELLS} cells a side")));
        }
        Ok(Self { place, blocks })
    }
}

impl DraftPicture {
    /// A board whose inks are the pens.
    pub fn of(board: &Board) -> Self {
        let paint = |cell: &Cell| match *cell {
            Cell::Empty => Paint::Empty,
            Cell::Crossed => Paint::Crossed,
            Cell::Filled(ink) => Paint::Filled(ink.index() as Pen),
        };
        Self { height: board.height(), cells: board.cells().iter().map(paint).collect() }
    }

    /// Adds a row, which must be as long as the first and within the limits.
    pub fn push_row(&mut self, source: &Source, place: &str, cells: impl Iterator<Item = Result<Paint>>) -> Result<()> {
        let (start, (width, height)) = (self.cells.len(), self.size());
        for cell in cells.take(MAX_CELLS + 1) {
            self.cells.push(cell.map_err(|error| source.blame(place, error))?);
        }
        let length = self.cells.len() - start;
        if length > MAX_CELLS || height == MAX_CELLS {
            return Err(source.error(place, format!("the picture is past the limit of {MAX_CELLS} cells a side")));
        } else if height > 0 && length != width {
            let message = format!("row {} has {}, but the first row has {width}", height + 1, plural(length, "cell"));
            return Err(source.error(place, message));
        }
        self.height += 1;
        Ok(())
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len().checked_div(self.height).unwrap_or(0), self.height)
    }

    fn transposed(&self) -> Self {
        let width = self.size().0;
        let column = |x| self.cells.iter().copied().skip(x).step_by(width);
        Self { height: width, cells: (0..width).flat_map(column).collect() }
    }

    pub fn cells_mut(&mut self) -> &mut [Paint] {
        &mut self.cells
    }

    fn to_grid<T>(&self, convert: impl Fn(Paint) -> T) -> Result<Grid<T>> {
        if self.cells.is_empty() {
            return Err(Diagnostic::error("the picture has no cells"));
        }
        Ok(Grid::new(self.size().0, self.cells.iter().copied().map(convert).collect()))
    }
}
