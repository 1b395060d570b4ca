//! Where a file could be read in several ways, the `[[read]]` table for each way and the picture that it gives.

use crate::base::Diagnostic;
use crate::format::{self, Declaration, FileFacts};
use crate::project::files::paths::{extension, with_slashes};
use crate::project::files::source::InputFile;
use crate::render::draw::Style;
use crate::render::picture::text;
use crate::render::resolve::{self, State};

/// Each message comes with the index of its source. Only the first few get pictures, since those take solving.
pub fn illustrate(messages: &mut [(usize, Diagnostic)], sources: &[InputFile]) {
    const MOST_ILLUSTRATED: usize = 3;
    for (index, doubt) in messages.iter_mut().filter(|(_, it)| !it.choices().is_empty()).take(MOST_ILLUSTRATED) {
        let source = &sources[*index];
        let files = format::quoted(&with_slashes(&source.path));
        let table = |choice: &String| {
            format!("\n[[read]]\nfiles = {files}\n{choice}\n{}", picture(source, doubt, choice).unwrap_or_default())
        };
        *doubt = doubt.clone().with_illustration(doubt.choices().iter().map(table).collect());
    }
}

/// The level at the place of the doubt, as a comment that can be pasted with the table.
fn picture(source: &InputFile, doubt: &Diagnostic, choice: &str) -> Option<String> {
    const BUDGET: u64 = 1_000_000;
    const MOST_CELLS: usize = 64;
    let declared = &toml::from_str::<Declaration>(choice).ok()?.or(&source.declared);
    let file = FileFacts { extension: &extension(&source.path), declared, note: source.note() };
    let entries = format::read(&source.bytes().ok()?, file).ok()?.levels().ok()?.entries;
    let entry = entries.iter().find(|entry| Some(entry.position.line) >= doubt.line()).or(entries.last())?;
    let (body, style) = (&entry.puzzle.as_ref().ok()?.body, Style::default());
    let (width, height) = body.size();
    if width.max(height) > MOST_CELLS {
        return Some(format!("# gives {width}x{height} cells\n"));
    }
    let view = resolve::view(body, State::of_thumbnail(body), &style, BUDGET).ok()?;
    Some(text::plain(&view, &style).lines().map(|row| format!("#   {row}\n")).collect())
}
