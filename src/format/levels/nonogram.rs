//! Reads a nonogram from its fields: a picture, clues or both, in black and white or with a palette.

use super::cell_records::{self, CellRecord};
use super::clues::{self, ClueReader};
use super::field::Field;
use super::matrix::{self, Form};
use super::named_cells::ColorIds;
use super::palette::{self, Numbering};
use super::size::StatedSize;
use crate::base::{Color, Diagnostic, Result, limits};
use crate::format::cells::{self, CellPalette, CellToken, Row};
use crate::format::declaration::Stroke;
use crate::format::draft::{Draft, DraftPicture, Pen};
use crate::format::tree::Node;
use crate::format::{Guess, Source, progress};
use crate::puzzle::{Board, Body, Nonogram, OwnColors, progress_string};

#[derive(Clone, Default)]
pub struct NonogramFields<'t> {
    pub picture: Option<Field<'t>>,
    /// Rows and columns.
    pub clues: Option<[Field<'t>; 2]>,
    pub palette: Option<Field<'t>>,
    pub size: StatedSize,
    pub background: Option<Color>,
}

impl NonogramFields<'_> {
    pub fn read(&self, source: &Source) -> Result<Body> {
        let body = self.read_in_any_numbering(source)?;
        let (width, height) = body.size();
        if self.size.is_binding && !self.size.allows((width, height)) {
            let stated = format!("{}x{}", self.size.width.unwrap_or(width), self.size.height.unwrap_or(height));
            let error =
                Diagnostic::error(format!("the puzzle is {width}x{height}, but its width and height say {stated}"));
            if self.size.allows((height, width)) {
                return Err(error.with_hint("if its lines are columns, declare order = \"columns-first\" in [[read]]"));
            }
            return Err(error);
        }
        Ok(body)
    }

    /// What reading it would have to guess.
    pub fn guess(&self) -> Option<Guess> {
        let picture = self.picture.as_ref().filter(|_| self.clues.is_none())?;
        cell_records::pairs(picture.source, picture.node, &self.size)?
            .is_order_guessed
            .then_some(Guess::RowFirstInPairs)
    }

    /// With a palette, 0 is its first colour. Games in which 0 is empty are believed only if their clues prove it.
    fn read_in_any_numbering(&self, source: &Source) -> Result<Body> {
        let declared = source.file.declared;
        if declared.palette_start == Some(1) {
            return self.read_as(source, Numbering::FromOne);
        } else if declared.symbols.get("0") == Some(&Stroke::Empty) {
            return self.read_as(source, Numbering::ZeroIsEmpty);
        }
        let usual = self.read_as(source, Numbering::FromZero);
        if usual.is_err() && self.palette.is_some() && self.picture.is_some() && self.clues.is_some() {
            for numbering in [Numbering::ZeroIsEmpty, Numbering::FromOne] {
                if let Ok(body) = self.read_as(source, numbering) {
                    return Ok(body);
                }
            }
        }
        usual
    }

    fn read_as(&self, source: &Source, numbering: Numbering) -> Result<Body> {
        let mut draft = Draft::default();
        let palette = match &self.palette {
            Some(field) => Some(palette::read(source, field.node, numbering, &mut draft)?),
            None => None,
        };
        match &self.picture {
            Some(picture) if picture.is_progress() && !picture.is_drawing(1) => {
                let board = decode(source, picture.node)?;
                if palette.is_none() && self.clues.is_none() {
                    let colors = OwnColors::new(Vec::new(), self.background);
                    return Ok(Body::Nonogram(Nonogram::from_picture(board, colors)));
                } else if board.ink_count() > draft.colors.len().max(1) {
                    return Err(
                        source.error(picture.node.place, "the picture has more inks than a palette gives colours")
                    );
                }
                draft.picture = Some(DraftPicture::of(&board));
            }
            Some(picture) => {
                let ids = self.palette.as_ref().and_then(|field| ColorIds::find(field.node, picture.node, numbering));
                let rows = match ids {
                    Some(ids) => ids.rows(source, picture.node)?,
                    None => self.picture_rows(source, picture.node)?,
                };
                cells::paint(source, &rows, palette.as_ref(), &mut draft)?;
                draft = draft.in_declared_order(source);
            }
            None => {}
        }
        self.read_clues(source, palette.as_ref(), draft)
    }

    fn read_clues<'a>(&'a self, source: &Source, palette: Option<&CellPalette>, mut draft: Draft<'a>) -> Result<Body> {
        if let Some([rows, columns]) = &self.clues {
            let plain = self.plain_pen(&mut draft)?;
            let mut reader = ClueReader { source, palette, plain, draft: &mut draft };
            let (rows, columns) = (reader.read(rows.node)?, reader.read(columns.node)?);
            // The paper is then no ink, and the puzzle has only one.
            draft.is_numbered &= plain == 0 || rows.iter().flat_map(|clue| &clue.blocks).any(|&(_, pen)| pen != plain);
            draft.clues = Some((rows, columns));
        }
        draft.background = self.background.or(draft.background);
        draft.finish(source)
    }

    /// The pen of a block that names no colour: the first that shows on the paper, unless a picture says otherwise.
    fn plain_pen(&self, draft: &mut Draft) -> Result<Pen> {
        let paper = self.background.unwrap_or(Color::WHITE);
        if self.picture.is_some() || draft.colors.first() != Some(&paper) {
            return Ok(0);
        }
        draft.pen_for(draft.colors.iter().copied().find(|&color| color != paper).unwrap_or(Color::BLACK))
    }

    /// The size of the picture as it is written, so with its columns for rows if those come first.
    fn written_size(&self, source: &Source) -> StatedSize {
        let mut size = self.size.clone();
        if let Some([rows, columns]) = &self.clues {
            size.width = size.width.or(Some(clues::count(columns.node)));
            size.height = size.height.or(Some(clues::count(rows.node)));
        }
        if source.file.declared.has_columns_first() { size.transposed() } else { size }
    }

    fn picture_rows<'t>(&self, source: &Source, node: Node<'t>) -> Result<Vec<Row<'t>>> {
        let size = self.written_size(source);
        if let Some(pairs) = cell_records::pairs(source, node, &size) {
            return rows_of_records(source, node, pairs.cells, &size);
        }
        let Some(form) = matrix::form(source, node) else {
            let expected = "expected a picture: rows of cells, or cells with their positions";
            let records =
                cell_records::read(source, node, size.width).ok_or_else(|| source.error(node.place, expected));
            return rows_of_records(source, node, records?, &size);
        };
        let mut rows = matrix::rows(source, node, form)?;
        if rows.len() != 1 || form == Form::Nested {
            return Ok(rows);
        }
        match size.width {
            Some(width) => {
                limits::check_cells(width, size.height.unwrap_or(1))?;
                let packed = size.height.and_then(|height| matrix::unpack(node, width * height));
                let flat = packed.map_or_else(|| rows.remove(0), |tokens| Row { place: node.place, tokens });
                cells::fold(source, flat, width, size.height)
            }
            None if form == Form::Flat => {
                Err(source.error(node.place, "the picture is one flat list, and has no `width`"))
            }
            None => Ok(rows),
        }
    }
}

/// A list that leaves out its empty cells needs a stated size, or the empty lines at its end would be lost.
fn rows_of_records<'t>(
    source: &Source,
    node: Node<'t>,
    records: Vec<CellRecord>,
    size: &StatedSize,
) -> Result<Vec<Row<'t>>> {
    let extent = records.iter().fold((0, 0), |(width, height), cell| (width.max(cell.x + 1), height.max(cell.y + 1)));
    let (width, height) = match (size.width, size.height) {
        _ if records.len() == extent.0 * extent.1 && size.allows(extent) => extent,
        (Some(width), Some(height)) if extent.0 <= width && extent.1 <= height => (width, height),
        (Some(_), Some(_)) => return Err(source.error(node.place, "a cell lies outside the width and the height")),
        _ => return Err(source.error(node.place, "the picture lists only some cells, and has no `width` and `height`")),
    };
    limits::check_cells(width, height)?;
    let mut rows: Vec<_> =
        (0..height).map(|_| Row { place: node.place, tokens: vec![CellToken::Nothing; width] }).collect();
    for cell in records {
        rows[cell.y].tokens[cell.x] = cell.solution.or(cell.value).unwrap_or(CellToken::True);
    }
    Ok(rows)
}

/// A text as a progress string.
pub fn decode(source: &Source, node: Node) -> Result<Board> {
    let text = node.string().unwrap_or_default();
    match node.place.find(&*text) {
        Some(start) => progress::decode(source, &node.place[start..start + text.len()]),
        None => {
            let board = progress_string::decode(&text.trim().replace('\n', "|"));
            board.map_err(|fault| source.blame(node.place, fault.error))
        }
    }
}
