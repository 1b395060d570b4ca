//! The readers of text, and which one a file gets.

use super::InputFormat::*;
use super::keys::is_one_of;
use super::nonogram::{clue_text, non, olsak, pattern, picture_text, progress, webpbn};
use super::sudoku::{digits, lines, opensudoku, rows};
use super::syntax::{self, Syntax};
use super::{DeclaredKind, Document, InputFormat, Source, levels};
use crate::base::{Diagnostic, Position, Result};

pub struct Reader {
    /// For people.
    pub name: &'static str,
    /// The values of `--from` that may choose it.
    formats: &'static [InputFormat],
    pub extensions: &'static [&'static str],
    /// Whether a text is meant to be in this format, even if it is damaged.
    claims: fn(&Source) -> bool,
    pub method: Method,
}

pub enum Method {
    /// Parse a tree, and search that.
    Tree(&'static Syntax),
    Nonograms(Read),
    Sudoku(Read),
}

type Read = fn(&Source) -> Result<Document>;

use Method::{Nonograms, Sudoku, Tree};

const fn reader(
    name: &'static str,
    formats: &'static [InputFormat],
    extensions: &'static [&'static str],
    claims: fn(&Source) -> bool,
    method: Method,
) -> Reader {
    Reader { name, formats, extensions, claims, method }
}

const JS_EXTENSIONS: &[&str] =
    &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "json5", "html", "htm", "vue", "svelte"];
const C_EXTENSIONS: &[&str] = &["c", "h", "cc", "cpp", "hpp", "cs", "java", "kt", "swift", "dart", "go"];
const YAML_EXTENSIONS: &[&str] = &["yaml", "yml", "asset", "prefab", "unity"];

/// Formats with a signature come first, and then those that are told by their shape, the strictest first.
pub static READERS: &[Reader] = &[
    reader("progress strings", &[Rle], &[], progress::is_bare, Nonograms(progress::read)),
    reader("webpbn XML", &[Xml], &["xml", "pbn"], webpbn::claims, Nonograms(webpbn::read)),
    reader("OpenSudoku XML", &[Xml], &["xml", "opensudoku"], opensudoku::claims, Sudoku(opensudoku::read)),
    reader("XML", &[Xml], &["xml", "plist"], syntax::xml::claims, Tree(&syntax::XML)),
    reader("a Godot resource", &[Godot], &["tres", "tscn"], syntax::godot::claims, Tree(&syntax::GODOT)),
    reader("a data literal", &[], &[], syntax::code::is_literal, Tree(&syntax::LITERAL)),
    reader("JSON", &[Json], &["json", "jsonl", "ndjson"], syntax::json::claims, Tree(&syntax::JSON)),
    reader("JavaScript", &[Js], JS_EXTENSIONS, syntax::code::is_javascript, Tree(&syntax::JAVASCRIPT)),
    reader("Lua", &[Lua], &["lua", "luau"], syntax::code::is_lua, Tree(&syntax::LUA)),
    reader("source code of the C family", &[C], C_EXTENSIONS, |_| false, Tree(&syntax::C_FAMILY)),
    reader(".non", &[Non], &["non", "nonpack"], non::claims, Nonograms(non::read)),
    reader("a table", &[Table, Sdm, Rle], &[], syntax::table::has_known_header, Tree(&syntax::TABLE)),
    reader("YAML", &[Yaml], YAML_EXTENSIONS, syntax::yaml::claims, Tree(&syntax::YAML)),
    reader("TOML", &[Toml], &["toml"], syntax::toml::claims, Tree(&syntax::TOML)),
    reader("Python or GDScript", &[Python], &["py", "pyw", "gd"], syntax::code::is_python, Tree(&syntax::PYTHON)),
    reader("ids of Simon Tatham's Pattern", &[Pattern], &[], pattern::claims, Nonograms(pattern::read)),
    reader("Olšák's .g", &[Olsak], &[], olsak::claims, Nonograms(olsak::read)),
    reader("a sudoku a line", &[Sdm], &["sdm"], lines::claims, Sudoku(lines::read)),
    reader("sudoku as rows", &[Sdk], &["sdk", "ss"], rows::claims, Sudoku(rows::read)),
    reader("progress strings", &[Rle], &["rle"], progress::claims, Nonograms(progress::read)),
    reader("clues as text", &[Clues, Nin, Mk], &["nin", "mk", "cwd"], clue_text::claims, Nonograms(clue_text::read)),
    reader("a text grid", &[Txt], &[], picture_text::claims, Nonograms(picture_text::read)),
    reader("lines of keys and values", &[Keys], &["ini"], syntax::keyed::claims, Tree(&syntax::KEYED)),
    reader("a table", &[Table], &[], syntax::table::claims, Tree(&syntax::TABLE)),
];

/// The one reader of a text: that of `--from`, else that of a syntax's extension, else the first to claim the text.
/// If none does, the extension's reader is left to say what is wrong.
pub fn choose(source: &Source) -> Option<&'static Reader> {
    let suited = READERS.iter().filter(|reader| reader.suits(source));
    let is_asked = |reader: &&Reader| match source.file.declared.from {
        Some(format) => reader.formats.contains(&format),
        None => is_one_of(source.file.extension, reader.extensions),
    };
    let asked = suited.clone().rfind(is_asked);
    let is_bound = source.file.declared.from.is_some() || asked.is_some_and(|it| matches!(it.method, Tree(_)));
    // Markdown beside levels is their documentation, whichever format the user has named for them.
    let fallback = asked.filter(|_| !source.has_extension(&["md"]));
    suited.filter(|reader| !is_bound || is_asked(reader)).find(|reader| reader.claims(source)).or(fallback)
}

/// The error for a text in which no level was found.
pub fn why_no_level(source: &Source) -> Diagnostic {
    if source.text.trim().is_empty() {
        return Diagnostic::error("the file is empty").at(Position::START);
    }
    progress::word_fault(source).unwrap_or_else(|| {
        Diagnostic::error("found no puzzle in a known format; `thumbgen inspect` shows what the file holds")
            .at(Position::START)
            .with_hint("a [[read]] table in thumbgen.toml can say how to read it")
    })
}

impl Reader {
    pub fn read(&self, source: &Source) -> Result<Document> {
        let mut document = match self.method {
            Tree(_) if source.text.trim().is_empty() => Document::default(),
            _ if source.text.trim().is_empty() => return Err(why_no_level(source)),
            Tree(syntax) => syntax.with_root(source, levels::read)?,
            Nonograms(read) => read(source)?,
            Sudoku(read) => read(&source.with_text(&digits::with_declared_blanks(source, source.text)))?,
        };
        document.format = self.name;
        Ok(document)
    }

    fn claims(&self, source: &Source) -> bool {
        match self.method {
            Sudoku(_) => (self.claims)(&source.with_text(&digits::with_declared_blanks(source, source.text))),
            _ => (self.claims)(source),
        }
    }

    /// Whether the reader can follow what the user has declared.
    fn suits(&self, source: &Source) -> bool {
        let declared = source.file.declared;
        let describes_pictures = !declared.symbols.is_empty() || declared.width.is_some();
        match self.method {
            Tree(_) => true,
            _ if declared.has_structure() => false,
            Nonograms(_) => declared.allows(DeclaredKind::Nonogram),
            Sudoku(_) => declared.kind.map_or(!describes_pictures, |kind| kind == DeclaredKind::Sudoku),
        }
    }
}
