//! One self-contained HTML page on which to review every level of a pack.

#[cfg(feature = "import")]
pub mod imported;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;

use crate::puzzle::Difficulty;
use crate::render::bitmap::Bitmap;
use crate::render::encode::{self, PngMode};

/// Each module after those that it uses.
const SCRIPTS: [&str; 8] = [
    include_str!("script/dom.js"),
    include_str!("script/levels.js"),
    include_str!("script/view.js"),
    include_str!("script/pictures.js"),
    include_str!("script/cards.js"),
    include_str!("script/curve.js"),
    include_str!("script/details.js"),
    include_str!("script/page.js"),
];

/// What the cards refer to.
#[derive(Default, Serialize)]
pub struct Shared {
    /// The id and the title of each.
    pub chapters: Vec<(String, String)>,
    /// For each layout of a sudoku, the box of each cell.
    pub boxes: Vec<Vec<usize>>,
}

pub fn page(cards: &[Card], shared: &Shared) -> String {
    // The modules become one, since a page that is opened as a file can import none.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = lines.flat_map(|line| [line, "\n"]).collect::<String>(),
        levels = json_in_a_page(&cards),
        shared = json_in_a_page(shared),
    )
}

fn json_in_a_page(value: &impl Serialize) -> String {
    // Only a `<` can end a script element early, and JSON has it only in strings.
    serde_json::to_string(value).expect("texts and numbers are JSON").replace('<', "\\u003c")
}

/// Whether a file is a page that [`page`] made.
pub fn is_page(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains(r#"<script id="levels" type="application/json">"#)
}

/// What the page's script knows of a level: `Level` in `script/levels.js`.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let title = "</script><!-- {script} \"토끼\" & <img src=x onerror=alert(1)>";
        let shared = Shared { chapters: vec![("a".into(), title.into())], boxes: Vec::new() };
        let page = page(&[Card { title: title.into(), ..Card::default() }], &shared);

        let data = |id: &str| -> serde_json::Value {
            let (_, rest) = page.split_once(&format!(r#"<script id="{id}" type="application/json">"#)).unwrap();
            serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
        };
        assert_eq!([&data("levels")[0]["title"], &data("shared")["chapters"][0][1]], [title; 2]);
    }
}
