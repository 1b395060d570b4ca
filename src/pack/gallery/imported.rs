//! One self-contained HTML page on which to judge imported levels beside their art.

use std::cmp::Reverse;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use html_escape::encode_text;

use crate::base::{Diagnostic, plural};

/// One level.
pub struct Comparison {
    pub id: String,
    pub size: (usize, usize),
    /// How many cells were changed or given, and that in words.
    pub repair: Option<(usize, String)>,
    /// PNG files, in the order of [`CAPTIONS`].
    pub pictures: [Vec<u8>; 4],
}

const CAPTIONS: [&str; 4] = ["Art", "Puzzle", "Changed cells", "Reveal"];

/// The levels that were changed most come first, since they are the ones to look at.
pub fn page(levels: &[Comparison], errors: &[Diagnostic]) -> String {
    let mut sorted: Vec<_> = levels.iter().collect();
    sorted.sort_by_key(|level| Reverse(level.repair.as_ref().map(|&(cells, _)| cells)));
    let cards: String = sorted.into_iter().map(card).collect();
    format!(
        include_str!("imported.html"),
        style = include_str!("imported.css"),
        count = plural(levels.len(), "imported level"),
        failures = failures(errors),
        cards = cards
    )
}

fn failures(errors: &[Diagnostic]) -> String {
    if errors.is_empty() {
        return String::new();
    }
    let item = |error: &Diagnostic| {
        let place = error.place().unwrap_or_default();
        format!("<li><b>{}</b> {}</li>\n", encode_text(&place), encode_text(&error.message_and_hint()))
    };
    format!("<section>\n<h2>Not imported</h2>\n<ul>\n{}</ul>\n</section>\n", String::from_iter(errors.iter().map(item)))
}

fn card(Comparison { id, size: (width, height), repair, pictures }: &Comparison) -> String {
    let repair = repair.as_ref().map_or("solvable as it was", |(_, words)| words);
    let mut card =
        format!("<article>\n<h2>{}</h2>\n<p>{width}x{height}, {}</p>\n", encode_text(id), encode_text(repair));
    for (caption, png) in CAPTIONS.iter().zip(pictures) {
        let image = format!(r#"<img alt="" src="data:image/png;base64,{}">"#, BASE64_STANDARD.encode(png));
        card += &format!("<figure>{image}<figcaption>{caption}</figcaption></figure>\n");
    }
    card + "</article>\n"
}
