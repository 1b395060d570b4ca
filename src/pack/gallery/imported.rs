//! One self-contained HTML page on which to judge imported levels beside their art.

use std::cmp::Reverse;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use html_escape::encode_text;

use crate::base::{Diagnostic, plural};
use crate::puzzle::import::Doubts;

/// One level.
pub struct Comparison {
    pub id: String,
    /// Its size, and how it was made solvable.
    pub summary: String,
    pub doubts: Doubts,
    /// PNG files, in the order of [`CAPTIONS`].
    pub pictures: [Vec<u8>; 4],
    pub choices: Vec<Choice>,
}

/// The puzzle in one style.
pub struct Choice {
    pub style: &'static str,
    /// What chooses it in an `[[import]]` table.
    pub line: String,
    pub is_current: bool,
    /// `None` if the style gives no level.
    pub png: Option<Vec<u8>>,
}

const CAPTIONS: [&str; 4] = ["Art", "Puzzle", "Changed cells", "Reveal"];

/// `table` is the recipe, if the user has none yet. `state` stands for all that the page was made from.
pub fn page(levels: &[Comparison], errors: &[Diagnostic], table: &str, state: &str) -> String {
    let mut sorted: Vec<_> = levels.iter().collect();
    sorted.sort_by_key(|level| Reverse(level.doubts.score));
    let advice = "<p>This table in thumbgen.toml repeats the import:</p>";
    format!(
        include_str!("imported.html"),
        style = include_str!("imported.css"),
        state = state_tag(state),
        count = plural(levels.len(), "imported level"),
        failures = failures(errors),
        table = if table.is_empty() { String::new() } else { format!("{advice}\n<pre>{}</pre>\n", encode_text(table)) },
        cards = String::from_iter(sorted.into_iter().map(card)),
    )
}

/// Whether a file is a page that was made from this state.
pub fn shows(page: &[u8], state: &str) -> bool {
    str::from_utf8(page).is_ok_and(|page| page.contains(&state_tag(state)))
}

fn state_tag(state: &str) -> String {
    format!(r#"<meta name="thumbgen-state" content="{state}">"#)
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

fn card(Comparison { id, summary, doubts, pictures, choices }: &Comparison) -> String {
    let image = |png: &[u8]| format!(r#"<img alt="" src="data:image/png;base64,{}">"#, BASE64_STANDARD.encode(png));
    let reasons: String = doubts.reasons.iter().map(|reason| format!(" <mark>{reason}</mark>")).collect();
    let mut card = format!("<article>\n<h2>{}</h2>\n<p>{}{reasons}</p>\n", encode_text(id), encode_text(summary));
    for (caption, png) in CAPTIONS.iter().zip(pictures) {
        card += &format!("<figure>{}<figcaption>{caption}</figcaption></figure>\n", image(png));
    }
    for Choice { style, line, is_current, png } in choices {
        let (class, remark) = if *is_current { (" current", ", as now") } else { ("", "") };
        let content = match png {
            Some(png) => {
                format!("{}<figcaption>{style}{remark} <code>{}</code></figcaption>", image(png), encode_text(line))
            }
            None => format!("<figcaption>{style} gives no level</figcaption>"),
        };
        card += &format!("<figure class=\"choice{class}\">{content}</figure>\n");
    }
    card + "</article>\n"
}
