//! Reads a nonogram from its fields: a picture, clues or both, in black and white or with a palette.

use std::collections::HashMap;

use super::cell_records::{self, CellRecord};
use super::clues::{self, ClueReader};
use super::field::Field;
use super::masks;
use super::matrix::{self, Matrix};
use super::palette::{self, Numbering};
use super::record::Record;
use super::size::StatedSize;
use crate::base::{Color, Diagnostic, Grid, Result, limits};
use crate::format::nonogram::cells::{self, CellToken, Row};
use crate::format::nonogram::draft::{Draft, DraftPicture, Paint, Pen};
use crate::format::nonogram::{progress, symbols};
use crate::format::{Node, Order, Role, Source, ask_order};
use crate::puzzle::{Board, Body, Nonogram, OwnColors, progress_string};

#[derive(Clone, Default)]
pub struct NonogramFields<'t> {
    pub picture: Option<Field<'t>>,
    /// Rows and columns.
    pub clues: Option<[Field<'t>; 2]>,
    /// Whether the keys of the clues leave open which are the rows.
    pub is_order_open: bool,
    pub palette: Option<Field<'t>>,
    pub background: Option<Field<'t>>,
    pub size: StatedSize<'t>,
}

/// The palette of a record. The `colors` of a program are as often those of its buttons.
pub fn own_palette<'t>(record: &Record<'t>) -> Option<Field<'t>> {
    let keys = if record.is_scope() { &["palette"] } else { Role::Palette.keys() };
    record.declared(Role::Palette).or_else(|| record.get(keys).cloned()).filter(|field| palette::is_palette(field.node))
}

impl<'t> NonogramFields<'t> {
    /// The size and the colours of a record. `outer_palette` is that of a map around it.
    pub fn of(record: &Record<'t>, outer_palette: Option<&Field<'t>>) -> Self {
        let mut backgrounds =
            record.declared(Role::Background).into_iter().chain(record.all(Role::Background.keys()).cloned());
        let background = backgrounds.find(|field| color_of(field).is_some());
        let palette = own_palette(record).or_else(|| outer_palette.cloned());
        Self { size: StatedSize::of(record), palette, background, ..Self::default() }
    }

    /// Clues that do not say which are the rows are tried both ways, and a picture or a size must settle it.
    pub fn read(&self, source: &Source) -> Result<Body> {
        let Some([first, second]) = self.clues.clone().filter(|_| self.is_order_open) else {
            return self.read_in_order(source);
        };
        let swapped = Self { clues: Some([second, first]), ..self.clone() };
        let (one, other) = (self.read_in_order(source), swapped.read_in_order(source));
        let has_size = |body: &Body| self.size.allows(body.size());
        match (source.file.declared.order, &one, &other) {
            (Some(Order::ColumnsFirst), ..) | (None, Err(_), Ok(_)) => other,
            (None, Ok(a), Ok(b)) if a != b && has_size(a) == has_size(b) => {
                Err(ask_order("the keys do not say which clues are those of the rows"))
            }
            (None, Ok(_), Ok(body)) if has_size(body) => other,
            _ => one,
        }
    }

    fn read_in_order(&self, source: &Source) -> Result<Body> {
        let body = self.read_in_any_numbering(source)?;
        let (width, height) = body.size();
        if !self.size.is_binding || self.size.allows((width, height)) {
            return Ok(body);
        }
        let stated = format!("{}x{}", self.size.width.unwrap_or(width), self.size.height.unwrap_or(height));
        let error = Diagnostic::error(format!("the puzzle is {width}x{height}, but its width and height say {stated}"));
        let hint = "if its lines are columns, declare order = \"columns-first\" in [[read]]";
        Err(if self.size.allows((height, width)) { error.with_hint(hint) } else { error })
    }

    /// With a palette, 0 is its first colour. Games in which 0 is empty are believed only if their clues prove it.
    fn read_in_any_numbering(&self, source: &Source) -> Result<Body> {
        if let Some(numbering) = Numbering::declared(source) {
            return self.read_as(source, numbering);
        }
        let usual = self.read_as(source, Numbering::FromZero);
        if usual.is_ok() || self.palette.is_none() || self.picture.is_none() || self.clues.is_none() {
            return usual;
        }
        self.read_as(source, Numbering::ZeroIsEmpty).or_else(|_| self.read_as(source, Numbering::FromOne)).or(usual)
    }

    fn read_as(&self, source: &Source, numbering: Numbering) -> Result<Body> {
        let (mut draft, background) = (Draft::default(), self.background.as_ref().and_then(color_of));
        let palette =
            self.palette.as_ref().map(|it| palette::read(source, it.node, numbering, &mut draft)).transpose()?;
        match &self.picture {
            Some(picture) if picture.is_progress() => {
                let board = decode(source, picture.node)?;
                if palette.is_none() && self.clues.is_none() {
                    return Ok(Body::Nonogram(Nonogram::from_picture(board, OwnColors::new(Vec::new(), background))));
                } else if board.ink_count() > draft.colors.len().max(1) {
                    let message = "the picture has more inks than a palette gives colours";
                    return Err(source.error(picture.node.place, message));
                }
                draft.picture = Some(DraftPicture::of(&board));
            }
            Some(picture) => {
                let rows =
                    self.picture_rows(source, picture).map_err(|error| source.blame(picture.node.place, error))?;
                cells::paint(source, &rows, palette.as_ref(), &mut draft)?;
                draft = draft.in_declared_order(source);
            }
            None => {}
        }
        if let Some([rows, columns]) = &self.clues {
            let plain = self.plain_pen(background.unwrap_or(Color::WHITE), &mut draft)?;
            let mut reader = ClueReader { source, palette: palette.as_ref(), plain, draft: &mut draft };
            let (rows, columns) = (reader.read(rows.node)?, reader.read(columns.node)?);
            // The paper is then no ink, and the puzzle has only one.
            draft.is_numbered &= plain == 0 || rows.iter().flat_map(|clue| &clue.blocks).any(|&(_, pen)| pen != plain);
            draft.clues = Some((rows, columns));
        }
        draft.background = background.or(draft.background);
        draft.finish(source)
    }

    /// A second picture of the record, in any number of colours. Its empty cells are transparent.
    pub fn pixels(&self, field: &Field<'t>) -> Result<Grid<Color>> {
        let (source, mut draft) = (field.source, Draft::default());
        let numbering = Numbering::declared(source).unwrap_or(Numbering::FromZero);
        let palette =
            self.palette.as_ref().map(|it| palette::read(source, it.node, numbering, &mut draft)).transpose()?;
        let color = |&token: &CellToken| match (palette.as_ref().and_then(|palette| palette.paint(token)), token) {
            (Some(Paint::Filled(pen)), _) => Ok(draft.colors[usize::from(pen)]),
            (Some(_), _) => Ok(draft.background.unwrap_or(Color::TRANSPARENT)),
            (_, CellToken::Color(color)) => Ok(color),
            _ if token.is_empty() => Ok(Color::TRANSPARENT),
            _ if let Some(palette) = &palette => Err(palette.lacks(token)),
            _ if token.is_drawn() => Ok(Color::BLACK),
            _ => Err(symbols::colorless(token.spelling())),
        };
        let rows = self.picture_rows(source, field)?;
        let width = rows.first().map_or(0, |row| row.tokens.len());
        limits::check_cells(width, rows.len())?;
        if let Some(row) = rows.iter().find(|row| row.tokens.len() != width) {
            return Err(source.error(row.place, format!("the row has not the {width} cells of the first row")));
        }
        let pixels = Grid::new(width, rows.iter().flat_map(|row| &row.tokens).map(color).collect::<Result<_>>()?);
        let turned = || Grid::from_fn(rows.len(), width, |x, y| pixels[(y, x)]);
        Ok(if source.file.declared.has_columns_first() { turned() } else { pixels })
    }

    /// The pen of a block that names no colour: the first that shows on the paper, unless a picture says otherwise.
    fn plain_pen(&self, paper: Color, draft: &mut Draft) -> Result<Pen> {
        if self.picture.is_some() || draft.colors.first() != Some(&paper) {
            return Ok(0);
        }
        draft.pen_for(draft.colors.iter().copied().find(|&color| color != paper).unwrap_or(Color::BLACK))
    }

    /// The rows as they are written, and so the columns if the user has declared that those come first.
    pub fn picture_rows(&self, source: &Source, picture: &Field<'t>) -> Result<Vec<Row<'t>>> {
        let (node, declared) = (picture.node, source.file.declared);
        let counts = self.clues.as_ref().map(|[rows, columns]| [columns, rows].map(|clues| clues::count(clues.node)));
        let mut size = [self.size.width.or(counts.map(|it| it[0])), self.size.height.or(counts.map(|it| it[1]))];
        if declared.has_columns_first() {
            size.reverse();
        }
        if masks::are_masks(source, node) && self.picture.is_some() {
            return masks::rows(source, node, size[0]);
        } else if let Some(cells) = node.is_picked().then(|| cell_records::placed(source, node, size)).flatten() {
            return rows_of_records(node, cells, size);
        } else if let [Some(width @ 3..), Some(height)] = size
            && let Some(mut cells) = cell_records::pairs(node)
        {
            let fits = |(width, height)| cells.iter().all(|cell| cell.x < width && cell.y < height);
            let may_be_swapped = declared.order.is_none() && fits((height, width));
            if may_be_swapped && !fits((width, height)) {
                cells.iter_mut().for_each(|cell| (cell.x, cell.y) = (cell.y, cell.x));
            } else if may_be_swapped && self.clues.is_none() {
                return Err(ask_order("nothing says whether the row or the column comes first in each pair"));
            }
            return rows_of_records(node, cells, size);
        } else if let [Some(width), Some(height)] = size
            && let Some(tokens) = matrix::unpack(source, node, width.saturating_mul(height))
        {
            return cells::fold(source, Row { place: node.place, tokens }, width, Some(height));
        }
        let ids = self.palette.as_ref().and_then(|palette| palette::ids(source, palette.node, node));
        let with_ids = ids.and_then(|legend| Matrix::of(node, &legend));
        let Some(matrix) = with_ids.as_ref().or(picture.matrix()) else {
            let expected = || Diagnostic::error("expected a picture: rows of cells, or cells with their positions");
            return rows_of_records(node, cell_records::read(source, node, size[0]).ok_or_else(expected)?, size);
        };
        matrix.check(source)?;
        let count = || matrix.flat_count().unwrap_or(matrix.count);
        let width = match size {
            _ if !matrix.is_flat => return Ok(matrix.rows.clone()),
            [Some(width), _] => width,
            [None, Some(height @ 1..)] => count().div_ceil(height),
            [None, _] => declared.side_of(count()).ok_or_else(|| cells::ask_width(count()))?,
        };
        cells::fold(source, matrix.rows[0].clone(), width, size[1])
    }
}

fn color_of(field: &Field) -> Option<Color> {
    field.label()?.parse().ok()
}

/// A list that leaves out its empty cells needs a stated size, or the empty lines at its end would be lost.
fn rows_of_records(node: Node, records: Vec<CellRecord>, size: [Option<usize>; 2]) -> Result<Vec<Row>> {
    let extent = records.iter().fold((0, 0), |(width, height), cell| (width.max(cell.x + 1), height.max(cell.y + 1)));
    let (width, height) = match size {
        [Some(width), Some(height)] if extent.0 <= width && extent.1 <= height => (width, height),
        [Some(_), Some(_)] => return Err(Diagnostic::error("a cell lies outside the width and the height")),
        _ if records.len() == extent.0 * extent.1 => extent,
        _ => return Err(Diagnostic::error("the picture lists only some cells, and has no `width` and `height`")),
    };
    limits::check_cells(width, height)?;
    let mut rows = vec![Row { place: node.place, tokens: vec![CellToken::Nothing; width] }; height];
    let mut listed = HashMap::new();
    for CellRecord { x, y, solution, value, .. } in records {
        let token = solution.or(value).unwrap_or(CellToken::True);
        if *listed.entry((x, y)).or_insert(token) != token {
            return Err(Diagnostic::error(format!("the cell at x={x}, y={y} is listed twice, with different values")));
        }
        rows[y].tokens[x] = token;
    }
    Ok(rows)
}

/// A text as a progress string.
pub fn decode(source: &Source, node: Node) -> Result<Board> {
    let text = node.string().unwrap_or_default();
    if let Some(spelled) = node.place.matches(&*text).next() {
        return progress::decode(source, spelled);
    }
    progress_string::decode(&text.trim().replace('\n', "|")).map_err(|fault| source.blame(node.place, fault.error))
}
