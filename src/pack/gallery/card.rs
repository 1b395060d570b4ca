//! What the page's script knows of a level: `Level` in `script/levels.js`.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;

use crate::puzzle::Difficulty;
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub id: String,
    pub file: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub chapter: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<CardPicture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal: Option<CardPicture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sudoku: Option<CardSudoku>,
}

/// A badge, and a choice in the menu of problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    Broken,
    Ambiguous,
    Undecided,
    #[serde(rename = "too hard")]
    TooHard,
    Duplicate,
    Mislabelled,
}

#[derive(Serialize)]
pub struct CardPicture {
    png: String,
    size: (u32, u32),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardSudoku {
    pub givens: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub solution: String,
    /// An index into the shared `boxes`.
    pub boxes: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_diagonals: bool,
}

impl Card {
    pub fn flag(&mut self, flag: Flag, problem: impl Into<String>) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
        self.problems.push(problem.into());
    }
}

impl CardPicture {
    pub fn of(bitmap: &Bitmap) -> Self {
        let png = BASE64_STANDARD.encode(encode::png(bitmap, PngMode::Color));
        Self { png, size: (bitmap.width(), bitmap.height()) }
    }
}
