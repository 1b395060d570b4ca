//! The text formats, each with the test by which it is told.

use super::tree::{JSON, Syntax};
use super::{
    DeclaredKind, Document, InputFormat, Source, clue_text, framed_grid, levels, mk, nin, non, olsak, pattern,
    progress, sudoku_grid, sudoku_lines, text_grid, xml,
};
use crate::base::Result;

pub struct Reader {
    pub format: InputFormat,
    /// For people.
    name: &'static str,
    /// The extensions that promise it.
    pub extensions: &'static [&'static str],
    /// The one kind of puzzle that it holds.
    kind: Option<DeclaredKind>,
    /// Whether it has its own idea of symbols and sizes, and so cannot follow a declaration of them.
    has_fixed_cells: bool,
    /// Whether the text is meant to be in this format, even if it is damaged.
    pub claims: fn(&Source) -> bool,
    /// Whether that is beyond doubt, so that a damaged text must not be half read as something vaguer.
    pub is_certain: fn(&Source) -> bool,
    read: fn(&Source) -> Result<Document>,
}

/// In the order of detection: formats with a signature come before those that are told by their shape.
pub static ESTABLISHED: &[Reader] = &[
    Reader {
        extensions: JSON.extensions,
        is_certain: |source| JSON.fault(source).is_none(),
        ..any(InputFormat::Json, JSON.name, claims_json, read_json)
    },
    Reader {
        extensions: &["xml", "pbn", "opensudoku"],
        is_certain: xml::is_specified,
        ..any(InputFormat::Xml, "webpbn or OpenSudoku XML", xml::claims, xml::read)
    },
    Reader {
        extensions: &["non", "nonpack"],
        is_certain: non::claims,
        ..nonograms(InputFormat::Non, ".non", non::claims, non::read)
    },
    Reader {
        extensions: &["rle"],
        is_certain: progress::claims,
        ..nonograms(InputFormat::Rle, "progress strings", progress::claims, progress::read)
    },
    Reader {
        extensions: &["sdm"],
        is_certain: sudoku_lines::claims,
        ..sudoku(InputFormat::Sdm, "a sudoku a line", sudoku_lines::claims, sudoku_lines::read)
    },
    Reader {
        extensions: &["mk"],
        is_certain: |source| source.has_extension(&["mk"]),
        ..nonograms(InputFormat::Mk, ".mk", mk::claims, mk::read)
    },
    Reader {
        extensions: &["nin"],
        is_certain: |source| source.has_extension(&["nin"]),
        ..nonograms(InputFormat::Nin, ".nin", nin::claims, nin::read)
    },
    Reader {
        extensions: &["sdk", "ss"],
        ..sudoku(InputFormat::Sdk, "sudoku as rows", sudoku_grid::claims, sudoku_grid::read)
    },
    Reader { has_fixed_cells: true, ..nonograms(InputFormat::Txt, "a text grid", text_grid::claims, text_grid::read) },
];

/// For a text that no established format can read.
pub const INFERRING: &[Reader] = &[
    nonograms(InputFormat::Pattern, "ids of Simon Tatham's Pattern", pattern::claims, pattern::read),
    nonograms(InputFormat::Olsak, "Olšák's .g", olsak::claims, olsak::read),
    sudoku(InputFormat::Sdk, "sudoku as rows", sudoku_grid::claims_barred, sudoku_grid::read_barred),
    nonograms(InputFormat::Clues, "clues as text", clue_text::claims, clue_text::read),
    nonograms(InputFormat::Txt, "a picture in characters", framed_grid::claims, framed_grid::read),
];

type Claims = fn(&Source) -> bool;
type Read = fn(&Source) -> Result<Document>;

const fn any(format: InputFormat, name: &'static str, claims: Claims, read: Read) -> Reader {
    Reader { format, name, extensions: &[], kind: None, has_fixed_cells: false, claims, is_certain: |_| false, read }
}

const fn nonograms(format: InputFormat, name: &'static str, claims: Claims, read: Read) -> Reader {
    Reader { kind: Some(DeclaredKind::Nonogram), ..any(format, name, claims, read) }
}

const fn sudoku(format: InputFormat, name: &'static str, claims: Claims, read: Read) -> Reader {
    Reader { kind: Some(DeclaredKind::Sudoku), has_fixed_cells: true, ..any(format, name, claims, read) }
}

impl Reader {
    /// Whether it can do what the user has declared.
    pub fn suits(&self, source: &Source) -> bool {
        let declared = source.file.declared;
        // The blanks of a sudoku are put right before any reader sees them.
        let has_symbols = !declared.symbols.is_empty() && declared.kind != Some(DeclaredKind::Sudoku);
        let has_size = declared.width.is_some() || declared.height.is_some() && self.format == InputFormat::Txt;
        let is_overruled = self.has_fixed_cells && (has_symbols || has_size);
        let has_no_records = declared.has_structure() && self.format != InputFormat::Json;
        self.kind.is_none_or(|kind| declared.allows(kind)) && !is_overruled && !has_no_records
    }

    pub fn read(&self, source: &Source) -> Result<Document> {
        Ok((self.read)(source)?.called(self.name))
    }

    /// As [`read`](Self::read), for one of [`INFERRING`].
    pub fn infer(&self, source: &Source) -> Document {
        tentative((self.read)(source), self.name)
    }
}

/// The levels in a text of this syntax. The error is one of syntax.
pub fn infer_from_tree(source: &Source, syntax: &Syntax) -> Result<Document> {
    syntax.with_root(source, |source, root| Ok(tentative(levels::read(source, root, false), syntax.name)))
}

/// A fault of the whole file becomes that of its one entry, which can be tentative.
fn tentative(outcome: Result<Document>, format: &'static str) -> Document {
    let mut document = outcome.unwrap_or_else(Document::of_fault).called(format);
    document.set_tentative(true);
    document
}

pub fn claims_json(source: &Source) -> bool {
    let start: Vec<_> = source.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    match start[..] {
        [b'{', b'"' | b'}' | b'/', ..] | [b'[', b'[' | b'{' | b'"' | b']' | b'/', ..] => true,
        // A sudoku as 81 numbers, unless each row is a list of its own.
        [b'[', b'0'..=b'9', b','] => source
            .text
            .split_once(']')
            .is_none_or(|(first, rest)| !rest.contains(']') || first.matches('[').count() > 1),
        _ => source.has_extension(JSON.extensions) && matches!(start[..], [b'{' | b'[' | b'/', ..]),
    }
}

fn read_json(source: &Source) -> Result<Document> {
    match JSON.with_root(source, |source, root| Ok(levels::read(source, root, true))) {
        Ok(outcome) => outcome,
        Err(error) if levels::mentions_puzzles(source.text) => Err(error),
        // Broken JSON about something else is no broken puzzle.
        Err(_) => Ok(Document::default()),
    }
}
