//! One self-contained HTML page on which to review every level of a pack.

mod card;
#[cfg(feature = "import")]
pub mod imported;

use serde::Serialize;

pub use card::{Card, CardPicture, CardSudoku, Flag};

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
