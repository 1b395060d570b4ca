//! What a file that was not understood looks like, and the `[[read]]` table that reads it.

mod key;
mod lines;
mod proposals;
mod trial;

pub use key::TableKey;
pub use trial::Table;

use super::levels::outline::outline;
use super::readers::{self, Method, Reader};
use super::syntax::{KEYED, TABLE};
use super::{FileFacts, Source, art};

#[derive(Default)]
pub struct Survey {
    /// The syntax that it is in, for people. Empty if the file is no text.
    pub syntax: &'static str,
    /// Each of its parts with what that is.
    pub outline: Vec<(String, String)>,
    /// The table that gave the most levels, if any gave one.
    pub table: Option<Table>,
}

pub fn survey(bytes: &[u8], file: FileFacts) -> Survey {
    let of_text = Source::with_bytes(bytes, file, |source| {
        if let Some(Reader { name, method: Method::Tree(syntax), .. }) = readers::choose(source) {
            let outline = syntax.with_root(source, |source, root| Ok(outline(source, root)))?;
            let proposals = proposals::of_parts(&outline.parts);
            // Nearly any text passes for a table, or for keys and values.
            let is_loose = [&TABLE, &KEYED].into_iter().any(|loose| std::ptr::eq(*syntax, loose));
            if !is_loose || !proposals.is_empty() {
                return Ok((*name, outline.lines, proposals));
            }
        }
        Ok(("text", lines::outline(source), lines::proposals(source)))
    });
    let (syntax, outline, mut proposals) = of_text.ok().filter(|_| !art::claims(bytes)).unwrap_or_default();
    proposals.extend(lines::sizes_first().into_iter().filter(|_| !syntax.is_empty()));
    Survey { syntax, outline, table: trial::best(bytes, file, proposals) }
}
