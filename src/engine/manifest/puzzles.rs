//! A level as a manifest has it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use crate::base::{Color, Diagnostic, Grid};
use crate::puzzle::{Body, HouseFields, Houses, Nonogram, OwnColors, PuzzleKind, Shape, Sudoku, SudokuGrid};

/// A level's fields in a pack's manifest. A text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct PuzzleRecord {
    /// Its id in the game.
    pub id: String,
    /// `nonogram` or `sudoku`.
    pub kind: String,
    /// In the pack's main language.
    pub title: String,
    /// As in its file.
    pub author: String,
    /// As in its file.
    pub copyright: String,
    /// As in its file.
    pub license: String,
    /// The author's word, or else thumbgen's grade.
    pub difficulty: String,
    /// thumbgen's rating, or 0 if it has no grade.
    pub rating: f64,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// A progress string, or a sudoku's digits.
    pub solution: String,
    /// A sudoku's digits, 0 for a blank and `A` to `G` past 9.
    pub givens: String,
    /// A sudoku's boxes, as in `3x2`. Like the next two it is left out where it does not apply, and for a classic 9x9.
    #[serde(rename = "box", skip_serializing_if = "String::is_empty")]
    pub box_size: String,
    /// `diagonal` or `jigsaw`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub variant: String,
    /// A jigsaw's regions, as one symbol a cell.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub regions: String,
    /// Lines split by `|` and numbers by a space; `0` is an empty clue. In a puzzle of several inks a number is
    /// followed by `:` and the state digit of its ink, as in `2:1 1:3|0`.
    pub row_clues: String,
    /// The same for the columns.
    pub column_clues: String,
    /// Colours split by `,`. A nonogram's are indexed by state digit; a sudoku's are blank, given and entered.
    pub palette: String,
    /// In a pack with several themes, its `palette` in each, split by `;`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub palettes: String,
    /// The picture shown on completion, as base64 of top-down RGBA8, so that a game needs no PNG decoder for it.
    pub reveal_pixels: String,
    /// 0 if it has no reveal.
    pub reveal_width: u32,
    /// 0 if it has no reveal.
    pub reveal_height: u32,
    /// The `id` of this puzzle's `overlay` and `unsolved` images, such as `nonogram_10x15`.
    pub shape: String,
    /// The name of the file that it was read from, after the folders of its id.
    pub source: String,
    /// The id that would follow from its file, if it has kept another.
    #[serde(rename = "fileId", skip_serializing_if = "String::is_empty")]
    pub(crate) name: String,
    /// The id of its chapter, or empty.
    pub chapter: String,
    /// The seconds that it takes a person, or 0 if it has no grade.
    pub effort: u32,
    /// It changes with what the player is asked to solve, and with nothing else.
    pub fingerprint: String,
    /// The cells that a nonogram gives the player, as a progress string.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub start: String,
    /// The id of the mural that it is a tile of.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mural: String,
    /// Its left edge in the mural, in cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural_x: Option<u32>,
    /// Its top edge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural_y: Option<u32>,
    /// The mural's width, in cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural_width: Option<u32>,
    /// The mural's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mural_height: Option<u32>,
}

impl PuzzleRecord {
    /// The fields that follow from the puzzle alone, apart from its clues and its colours.
    pub(crate) fn of(body: &Body) -> Self {
        let (width, height) = body.size();
        let HouseFields { box_size, variant, regions } = body.houses().map(Houses::fields).unwrap_or_default();
        Self {
            kind: body.kind().name().to_owned(),
            width: width as u32,
            height: height as u32,
            solution: body.solution().map(|solution| solution.to_string()).unwrap_or_default(),
            givens: if let Body::Sudoku(sudoku) = body { sudoku.givens().to_string() } else { String::new() },
            box_size,
            variant,
            regions,
            shape: Shape::of(body).to_string(),
            start: body.start().map(ToString::to_string).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The id that follows from its file.
    pub(crate) fn name(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// A sudoku's houses. An error means that the record has been damaged.
    pub(crate) fn houses(&self) -> Result<Houses, Diagnostic> {
        let (box_size, variant, regions) = (self.box_size.clone(), self.variant.clone(), self.regions.clone());
        Houses::from_fields(&HouseFields { box_size, variant, regions })
    }

    /// `None`, here and below, if the record has been damaged.
    pub(crate) fn colors(&self) -> Option<Vec<Color>> {
        self.palette.split(',').map(|color| color.parse().ok()).collect()
    }

    /// The puzzle, in the colours of the record.
    pub(crate) fn body(&self) -> Option<Body> {
        if self.kind == PuzzleKind::Sudoku.name() {
            let (houses, solution) = (self.houses().ok()?, SudokuGrid::parse(&self.solution)?);
            let givens = SudokuGrid::parse(&self.givens).filter(|givens| givens.side() == houses.side())?;
            return Sudoku::new(houses, givens).with_solution(solution).ok().map(Body::Sudoku);
        }
        let [empty, first, _crossed, further @ ..] = &self.colors()?[..] else { return None };
        let colors = OwnColors { inks: [&[*first], further].concat(), background: Some(*empty) };
        let puzzle = Nonogram::from_picture(self.solution.parse().ok()?, colors);
        let puzzle = if self.start.is_empty() { puzzle } else { puzzle.with_start(self.start.parse().ok()?).ok()? };
        Some(Body::Nonogram(puzzle))
    }

    pub(crate) fn reveal(&self) -> Option<Grid<Color>> {
        let bytes = BASE64_STANDARD.decode(&self.reveal_pixels).ok()?;
        let colors: Vec<_> = bytes.as_chunks().0.iter().map(|&rgba| Color::from_rgba(rgba)).collect();
        let (width, height) = (self.reveal_width as usize, self.reveal_height as usize);
        (!colors.is_empty() && width.checked_mul(height) == Some(colors.len())).then(|| Grid::new(width, colors))
    }
}
