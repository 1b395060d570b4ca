//! A value with its key, and what its shape allows it to be. Each shape is worked out once.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::matrix::Matrix;
use super::sudoku;
use crate::base::{Diagnostic, Result};
use crate::format::keys::{self, label};
use crate::format::nonogram::progress;
use crate::format::sudoku::digits;
use crate::format::{Node, NodeKind, Role, Source};
use crate::puzzle::{SudokuGrid, progress_string};

#[derive(Clone)]
pub struct Field<'t> {
    pub source: &'t Source<'t>,
    /// Empty if the value has no name.
    pub key: Cow<'t, str>,
    /// The key as it is compared: in lower case, without separators.
    pub word: Cow<'t, str>,
    pub node: Node<'t>,
    /// The position in the record of this field, or of the field that contains it.
    pub index: usize,
    pub is_read: Cell<bool>,
    role: OnceCell<Option<Role>>,
    sudoku: OnceCell<Option<Result<SudokuGrid>>>,
    matrix: OnceCell<Option<Rc<Matrix<'t>>>>,
}

impl<'t> Field<'t> {
    pub fn new(source: &'t Source<'t>, key: Cow<'t, str>, node: Node<'t>, index: usize) -> Self {
        let word = if key.bytes().all(|byte| byte.is_ascii_lowercase()) { key.clone() } else { keys::key(&key).into() };
        let (is_read, role, sudoku, matrix) = Default::default();
        Self { source, key, word, node, index, is_read, role, sudoku, matrix }
    }

    pub fn unnamed(source: &'t Source<'t>, node: Node<'t>) -> Self {
        Self::new(source, "".into(), node, 0)
    }

    /// A value inside this one. Its key is the path to it.
    pub fn inner(&self, key: &str, node: Node<'t>) -> Self {
        let inner = Self::new(self.source, key.to_owned().into(), node, self.index);
        Self { key: format!("{}.{key}", self.key).into(), ..inner }
    }

    pub fn is_named(&self, keys: &[&str]) -> bool {
        keys.contains(&&*self.word)
    }

    /// Which grid of a level its key names. `None` if the key is rather a level's own name.
    pub fn role(&self) -> Option<Role> {
        *self.role.get_or_init(|| Role::of_grid(&self.key).or(self.is_named(&["grid"]).then_some(Role::Grid)))
    }

    /// The field as text. For a map, such as a difficulty with its scores, the value of its `name` key or the like.
    pub fn label(&self) -> Option<String> {
        let named = ["tier", "name", "label", "level", "en"].into_iter().filter_map(|key| self.node.get(&[key]));
        named.chain([self.node]).find_map(|value| label(&value.text()?))
    }

    /// The digits or their fault, if the value is meant as a sudoku.
    pub fn sudoku(&self) -> Option<&Result<SudokuGrid>> {
        let is_other = || self.is_named(Role::Regions.keys()) || self.is_board();
        self.sudoku.get_or_init(|| if is_other() { None } else { sudoku::recognise(self.source, self.node) }).as_ref()
    }

    pub fn matrix(&self) -> Option<&Matrix<'t>> {
        self.matrix.get_or_init(|| Matrix::of(self.node, &self.source.file.declared.symbols).map(Rc::new)).as_deref()
    }

    /// See [`Matrix::is_drawing`].
    pub fn is_drawing(&self, side: usize) -> bool {
        self.matrix().is_some_and(|matrix| matrix.is_drawing(side)) && !self.is_board()
    }

    /// Whether the value is meant as a progress string.
    pub fn is_progress(&self) -> bool {
        let is_drawn = || self.matrix().is_some_and(|matrix| matrix.drawn == matrix.count);
        self.node.string().is_some_and(|text| progress::resembles(&text)) && !is_drawn()
    }

    /// Whether the value is a progress string beyond doubt.
    pub fn is_board(&self) -> bool {
        self.node.string().is_some_and(|text| text.contains('|')) && self.is_progress()
    }

    /// Whether the value could hold a level. A small number or a short word cannot.
    pub fn is_substantial(&self) -> bool {
        const LEAST_BYTES: usize = 5;
        match self.node.kind() {
            NodeKind::Null | NodeKind::Flag(_) | NodeKind::Code => false,
            _ => (self.node.is_container() || self.node.place.len() >= LEAST_BYTES) && !self.node.is_empty(),
        }
    }

    /// Whether the key names a setting of the whole file, such as its version, and so no level or save.
    pub fn is_setting(&self) -> bool {
        const KEYS: &[&str] = &["schema", "description", "comment", "meta", "metadata", "settings", "player", "date"];
        const ENDINGS: &[&str] = &["version", "name", "hash", "checksum", "token", "seed", "time", "timestamp", "edat"];
        self.is_named(KEYS)
            || keys::is_label_key(&self.key) && !self.is_named(&["level", "key"])
            || ["Id", "ID", "_id", "uuid", "guid"].iter().any(|ending| self.key.ends_with(ending))
            || ENDINGS.iter().any(|ending| self.word.ends_with(ending))
    }

    /// The fault of a text that is meant as a board or a grid. Boards have bars or mix letters with digits, and grids
    /// are long. Words, numbers, versions and dates are settings.
    pub fn text_fault(&self) -> Option<Diagnostic> {
        const SHORTEST_GRID: usize = 30;
        let text = self.node.string().filter(|_| !self.is_setting())?;
        let is_mixed = text.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && text.bytes().filter(u8::is_ascii_alphabetic).count() > 1
            && 3 * text.bytes().filter(u8::is_ascii_digit).count() >= text.len();
        let error = if digits::resembles_large(&text) || digits::resembles(&text, SHORTEST_GRID) {
            digits::parse(&text).err().unwrap_or_else(|| Diagnostic::error("the sudoku has too few digits"))
        } else if text.contains('|') || is_mixed {
            progress_string::decode(&text).err()?.error
        } else {
            return None;
        };
        Some(self.source.blame(self.node.place, error))
    }
}
