//! What a user says about files, where their content cannot: a `[[read]]` table.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{InputFormat, Role, Template};
use crate::base::value::spelled_as_text;
use crate::base::{Color, Diagnostic, Size};

/// How some files are read. Every key but `files` may be left to detection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Declaration {
    /// The files, folders and wildcards that the table is about
    #[serde(default)]
    pub files: Patterns,
    /// Their format
    pub from: Option<InputFormat>,
    /// The kind of puzzle that they hold
    pub kind: Option<DeclaredKind>,
    /// The id of each level, made of {own}, {list}, {file}, {folder}, {number} (from 1) and {index} (from 0)
    pub id: Option<Template>,
    /// The difficulty of a level that states none, made of the same parts
    pub difficulty: Option<Template>,
    /// The path to each level, such as "packs.*.levels.*"
    pub records: Option<KeyPath>,
    /// Which field of a level is what: a key, a path such as "clues.left" or "tiles.*.*.color", or a position from 1
    #[serde(default)]
    pub fields: BTreeMap<Role, KeyPath>,
    /// What each symbol of a picture stands for: "empty", "filled", "crossed" or a colour
    #[serde(default)]
    pub symbols: BTreeMap<String, Stroke>,
    /// Whether the first clues, and the lines of a picture, are rows or columns
    pub order: Option<Order>,
    /// That each row of a picture is one number, and which of its bits is the first cell
    pub bits: Option<BitOrder>,
    /// The number that stands for the first colour of a palette: 0, or 1 where 0 is an empty cell
    pub palette_start: Option<u8>,
    /// The width of a puzzle that does not state one
    pub width: Option<usize>,
    /// The height of a puzzle that does not state one
    pub height: Option<usize>,
    /// Whether a picture that is one flat list, and states no size, is a square
    pub square: Option<bool>,
    /// The folder that the paths in `fields.reveal` start from [default: the level's, or else the project's]
    pub reveal_folder: Option<PathBuf>,
    /// The columns and rows of a box, in a sudoku that does not state them
    #[serde(rename = "box")]
    pub box_size: Option<Size>,
    /// The rules of every sudoku, whatever its file says
    pub variant: Option<DeclaredVariant>,
    /// Whether a sudoku with no blank is meant as a level
    pub solved: Option<bool>,
    /// How many lines at the top are no part of the level
    pub skip_lines: Option<usize>,
    /// How many lines at the end are no part of the level
    pub skip_last_lines: Option<usize>,
    /// The colour that means an empty cell in pixel art
    pub empty_color: Option<Color>,
    /// Pixels a cell in pixel art that was exported enlarged
    pub art_scale: Option<u32>,
}

/// One path or several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a wildcard such as \"levels/*.txt\", or a list of them")]
pub enum Patterns {
    #[default]
    #[serde(skip)]
    None,
    One(PathBuf),
    Several(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeclaredKind {
    Nonogram,
    Sudoku,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeclaredVariant {
    Classic,
    Diagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    RowsFirst,
    ColumnsFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BitOrder {
    HighFirst,
    LowFirst,
}

/// Keys with dots between them. `*` stands for every item or member, a number for a position from 1, and `3-` for
/// the items from the third on.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "serde_json::Value", extend("type" = ["string", "integer"]))]
pub struct KeyPath(pub String);

/// What a symbol stands for: "empty", "filled", "crossed" or a CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String")]
pub enum Stroke {
    Empty,
    Filled,
    Crossed,
    Colored(Color),
}

impl Declaration {
    /// An empty declaration, which leaves everything to detection.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Declaration> = LazyLock::new(Declaration::default);
        &NONE
    }

    /// A copy in which the keys that are not set come from `other`. The copy has no `files`.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            files: Patterns::default(),
            from: self.from.or(other.from),
            kind: self.kind.or(other.kind),
            id: self.id.clone().or_else(|| other.id.clone()),
            difficulty: self.difficulty.clone().or_else(|| other.difficulty.clone()),
            records: self.records.clone().or_else(|| other.records.clone()),
            fields: other.fields.clone().into_iter().chain(self.fields.clone()).collect(),
            symbols: other.symbols.clone().into_iter().chain(self.symbols.clone()).collect(),
            order: self.order.or(other.order),
            bits: self.bits.or(other.bits),
            palette_start: self.palette_start.or(other.palette_start),
            width: self.width.or(other.width),
            height: self.height.or(other.height),
            square: self.square.or(other.square),
            reveal_folder: self.reveal_folder.clone().or_else(|| other.reveal_folder.clone()),
            box_size: self.box_size.or(other.box_size),
            variant: self.variant.or(other.variant),
            solved: self.solved.or(other.solved),
            skip_lines: self.skip_lines.or(other.skip_lines),
            skip_last_lines: self.skip_last_lines.or(other.skip_last_lines),
            empty_color: self.empty_color.or(other.empty_color),
            art_scale: self.art_scale.or(other.art_scale),
        }
    }

    /// Refuses numbers that are out of range, and keys that contradict each other.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let has = |role| self.fields.contains_key(&role);
        let is_nonogram = [Role::Picture, Role::Rows, Role::Start].into_iter().any(has)
            || self.bits.is_some()
            || self.kind == Some(DeclaredKind::Nonogram);
        let has_selection = has(Role::Givens) || has(Role::Blanks);
        let problem = if self.art_scale == Some(0) {
            "the art scale must be at least 1"
        } else if self.width == Some(0) || self.height == Some(0) {
            "`width` and `height` must be at least 1"
        } else if self.palette_start > Some(1) {
            "`palette-start` is 0 or 1"
        } else if has(Role::Rows) != has(Role::Columns) {
            "the fields `rows` and `columns` go together"
        } else if is_nonogram && (has(Role::Problem) || has_selection) {
            "`problem`, `givens` and `blanks` are fields of a sudoku, but the rest is about nonograms"
        } else if self.kind == Some(DeclaredKind::Sudoku) && is_nonogram {
            "`picture`, `rows`, `columns`, `start` and `bits` are about nonograms, but the `kind` is sudoku"
        } else if has_selection && !has(Role::Solution) {
            "the fields `givens` and `blanks` pick cells of the field `solution`, which is not declared"
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(problem))
    }

    /// Whether `records`, `fields` or `bits` is set, which only the readers of trees can follow.
    pub fn has_structure(&self) -> bool {
        self.records.is_some() || !self.fields.is_empty() || self.bits.is_some()
    }

    /// Whether the fields that hold the puzzle itself are declared, so that no others are looked at.
    pub fn has_parts(&self) -> bool {
        let parts = [Role::Picture, Role::Rows, Role::Problem, Role::Solution];
        parts.iter().any(|role| self.fields.contains_key(role))
    }

    /// The side of a flat picture of `count` cells, if it is declared to be a square and can be one.
    pub fn side_of(&self, count: usize) -> Option<usize> {
        Some(count.isqrt()).filter(|side| self.square == Some(true) && side * side == count)
    }

    pub fn has_columns_first(&self) -> bool {
        self.order == Some(Order::ColumnsFirst)
    }

    pub fn allows(&self, kind: DeclaredKind) -> bool {
        self.kind.or(self.bits.map(|_| DeclaredKind::Nonogram)).is_none_or(|declared| declared == kind)
    }
}

/// The error where the content cannot confirm a reading. Each choice is what a `[[read]]` table would say to settle it.
pub fn ask(doubt: impl Display, choices: impl IntoIterator<Item = impl Into<String>>) -> Diagnostic {
    let choices: Vec<_> = choices.into_iter().map(Into::into).collect();
    let listed = choices.join(" or ").replace('\n', " and ");
    Diagnostic::error(format!("{doubt}; add {listed} to a [[read]] table in thumbgen.toml")).with_choices(choices)
}

/// [`ask`]s which comes first, the rows or the columns.
pub fn ask_order(doubt: impl Display) -> Diagnostic {
    ask(doubt, ["order = \"rows-first\"", "order = \"columns-first\""])
}

/// A text as a TOML string.
pub fn quoted(text: &str) -> String {
    // JSON's escapes are TOML's too, and keep it on one line.
    serde_json::Value::from(text).to_string()
}

impl Patterns {
    pub fn paths(&self) -> &[PathBuf] {
        match self {
            Self::None => &[],
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

impl KeyPath {
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.0.split('.').filter(|step| !step.is_empty())
    }
}

impl FromStr for KeyPath {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let path = Self(text.replace("[]", ".*").replace("[*]", ".*"));
        Ok(Self(path.steps().collect::<Vec<_>>().join(".")))
    }
}

spelled_as_text!(KeyPath, numbers: true);

impl FromStr for Stroke {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        match (text, text.parse::<Color>()) {
            ("empty" | "blank", _) => Ok(Self::Empty),
            ("filled", _) => Ok(Self::Filled),
            ("crossed", _) => Ok(Self::Crossed),
            (_, Ok(color)) if color.alpha() == 0 => Ok(Self::Empty),
            (_, Ok(color)) => Ok(Self::Colored(color)),
            (_, Err(_)) => {
                Err(Diagnostic::error(format!("`{text}` is neither `empty`, `filled`, `crossed` nor a colour")))
            }
        }
    }
}

spelled_as_text!(Stroke, numbers: false);
