//! A picture whose cells are the ids of its palette's colours, as `"sky"` is for `{"id": "sky", "color": "#8cf"}`.

use std::borrow::Cow;
use std::collections::HashMap;

use super::matrix;
use super::palette::{MOST_COLORS, Numbering};
use crate::base::Result;
use crate::base::limits::MAX_CELLS;
use crate::format::cells::{CellToken, Row};
use crate::format::tree::Node;
use crate::format::{Source, table};

/// The number of each colour by its id.
pub struct ColorIds<'t>(HashMap<Cow<'t, str>, i32>);

impl<'t> ColorIds<'t> {
    /// `None` unless the cells of the picture use ids of the palette.
    pub fn find(palette: Node<'t>, picture: Node<'t>, numbering: Numbering) -> Option<Self> {
        let first = i32::from(numbering == Numbering::FromOne);
        let mut ids = HashMap::new();
        for (color, number) in palette.items().take(MOST_COLORS).zip(first..) {
            let (_, id) = color.members().find(|(key, _)| table::is_named(key, &["id", "key", "symbol", "code"]))?;
            // A number in a cell is a position in the palette.
            let id = id.string().filter(|id| id.parse::<i64>().is_err())?;
            ids.insert(id, number);
        }
        let mut texts = picture.items().flat_map(Node::items).filter_map(Node::string);
        texts.any(|text| ids.contains_key(&text)).then_some(Self(ids))
    }

    /// The rows of the picture, with the number of its colour for each id.
    pub fn rows(&self, source: &Source, picture: Node<'t>) -> Result<Vec<Row<'t>>> {
        let mut rows = Vec::new();
        for row in picture.items() {
            if rows.len() == MAX_CELLS || row.items().nth(MAX_CELLS).is_some() {
                let message = format!("the picture is past the limit of {MAX_CELLS} cells a side");
                return Err(source.error(picture.place, message));
            } else if !row.is_list() {
                return Err(source.error(row.place, "expected a row of cells"));
            }
            let tokens = row.items().map(|cell| self.token(source, cell)).collect::<Result<_>>()?;
            rows.push(Row { place: row.place, tokens });
        }
        Ok(rows)
    }

    fn token(&self, source: &Source, cell: Node) -> Result<CellToken> {
        let token = matrix::token(source, cell);
        let text = cell.string().unwrap_or_default();
        if let Some(declared) = token.filter(|_| source.file.declared.symbols.contains_key(&*text)) {
            Ok(declared)
        } else if let Some(&number) = self.0.get(&*text) {
            Ok(CellToken::Number(number))
        } else if token.is_some_and(CellToken::is_empty) {
            Ok(CellToken::Nothing)
        } else {
            Err(source.error(cell.place, "this cell is not the id of a colour in the palette"))
        }
    }
}
