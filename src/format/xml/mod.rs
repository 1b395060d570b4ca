//! The XML formats that have a specification, each told by its root element.

mod element;
mod markup;
mod opensudoku;
mod webpbn;

pub use element::Element;
pub use markup::{parse, prepare, root_name};

use super::{Document, Source, is_one_of};
use crate::base::Result;

pub fn claims(source: &Source) -> bool {
    root_name(source).is_some_and(|root| is_one_of(root, &["puzzleset", "puzzle", "opensudoku"]))
}

/// Whether a text has the elements of one of these formats, and not only a root of the same name.
pub fn is_specified(source: &Source) -> bool {
    let is_sudoku = root_name(source).is_some_and(|root| is_one_of(root, &["opensudoku"]));
    let signs = ["<clues type", "<image>", "<color name", "<puzzleset", "triddler"];
    is_sudoku || claims(source) && signs.iter().any(|sign| source.text.contains(sign))
}

pub fn read(source: &Source) -> Result<Document> {
    let text = prepare(source)?;
    let source = source.with_text(&text);
    let document = parse(&source)?;
    let root = Element::root(&source, &document);
    if root.is(&["opensudoku"]) {
        opensudoku::read(root)
    } else if root.is(&["puzzleset", "puzzle"]) {
        webpbn::read(root)
    } else {
        Err(root.error("expected the element `puzzleset` or `opensudoku` at the root"))
    }
}
