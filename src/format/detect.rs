//! Which reader a text goes to.
//!
//! The established formats are asked first, and what one of them reads stands. Only a text that none of them can read
//! goes on to the readers that infer a layout, and what those find is tentative.

use super::readers::{ESTABLISHED, INFERRING, Reader, claims_json, infer_from_tree};
use super::tree::{self, SYNTAXES, Syntax};
use super::{Document, InputFormat, Reading, Source, program_text, progress, xml};
use crate::base::{Diagnostic, Position, Result};
use crate::puzzle::Fingerprint;

/// What each reader that was tried has made of a text, in order.
type Attempts = Vec<Result<Document>>;

/// `must_parse` says that the extension promises a puzzle, so that its reader explains what is wrong.
pub fn read(source: &Source, must_parse: bool) -> Result<Reading> {
    choose(match (source.file.declared.from, syntax_by_extension(source)) {
        (Some(format), _) => as_declared(source, format),
        (None, Some(syntax)) => as_syntax(source, syntax),
        (None, None) => by_content(source, must_parse),
    })
}

/// Reads a text in one of the established formats that are no tree.
pub fn read_lines(source: &Source) -> Result<Reading> {
    let reader = established_reader(source, true).filter(|reader| reader.format != InputFormat::Json);
    choose(reader.into_iter().map(|reader| reader.read(source)).collect())
}

fn by_content(source: &Source, must_parse: bool) -> Attempts {
    let mut attempts = Attempts::new();
    if let Some(reader) = established_reader(source, must_parse) {
        attempts.push(reader.read(source));
        if has_puzzles(&attempts[0]) || (reader.is_certain)(source) {
            return attempts;
        }
    }
    infer(source, &mut attempts);
    attempts
}

fn as_syntax(source: &Source, syntax: &Syntax) -> Attempts {
    let mut attempts = vec![infer_from_tree(source, syntax)];
    // The lines of a script must not be taken for a grid, unless the user has pointed at them.
    if source.file.is_walked {
        return attempts;
    }
    // An established format that finds the same puzzles in its lines decides their ids.
    if let Some(Ok(lines)) = established_reader(source, false).map(|reader| reader.read(source))
        && lines.is_sound()
        && attempts.iter().flatten().all(|tree| tree.entries.is_empty() || fingerprints(tree) == fingerprints(&lines))
    {
        return vec![Ok(lines)];
    }
    if attempts.iter().flatten().all(|tree| tree.entries.is_empty()) {
        infer(source, &mut attempts);
    }
    attempts
}

fn as_declared(source: &Source, format: InputFormat) -> Attempts {
    let is_wanted = |reader: &&Reader| reader.format == format && reader.suits(source);
    let mut attempts = Attempts::new();
    let is_own_xml = format == InputFormat::Xml && !xml::claims(source);
    if let Some(reader) = ESTABLISHED.iter().find(is_wanted).filter(|_| !is_own_xml) {
        attempts.push(reader.read(source));
        if has_puzzles(&attempts[0]) || (reader.is_certain)(source) {
            return attempts;
        }
    }
    attempts.extend(INFERRING.iter().filter(is_wanted).map(|reader| Ok(reader.infer(source))));
    attempts.extend(SYNTAXES.iter().filter(|it| it.format == format).map(|syntax| infer_from_tree(source, syntax)));
    attempts
}

/// Tries each reader that infers a layout, until one reads the whole text.
fn infer(source: &Source, attempts: &mut Attempts) {
    let is_done = |attempts: &Attempts| attempts.iter().flatten().any(Document::is_sound);
    for reader in INFERRING {
        if !is_done(attempts) && reader.suits(source) && (reader.claims)(source) {
            attempts.push(Ok(reader.infer(source)));
        }
    }
    let is_json = claims_json(source);
    for syntax in SYNTAXES.iter().filter(|syntax| syntax.may_be_that_of(source)) {
        if matches!(syntax.format, InputFormat::Keys | InputFormat::Table) && is_bystanding_program(source) {
            continue;
        }
        // Broken JSON may be a script's literal, but is no YAML and no table.
        if !is_done(attempts) && (!is_json || std::ptr::eq(*syntax, &tree::LITERAL)) {
            // A text that merely starts like a syntax has no fault if it is not in it.
            attempts.extend(infer_from_tree(source, syntax).ok().map(Ok));
        }
    }
}

/// Whether a walk has met source code of which nothing says that it has levels. Any lines parse as a table or as keys
/// and values, and searching each of them for a level would be most of the time that a walk takes.
fn is_bystanding_program(source: &Source) -> bool {
    let file = source.file;
    let is_vouched = file.is_named_for_levels || file.is_in_level_folder || file.declared.has_structure();
    file.is_walked && !is_vouched && program_text::resembles(source)
}

/// The first attempt that is sound, or else the first that has anything to say.
fn choose(mut attempts: Attempts) -> Result<Reading> {
    let is_sound = |attempt: &Result<Document>| attempt.as_ref().is_ok_and(Document::is_sound);
    let is_empty = |attempt: &Result<Document>| attempt.as_ref().is_ok_and(|document| document.entries.is_empty());
    if let Some(index) = attempts.iter().position(is_sound).or_else(|| attempts.iter().position(|it| !is_empty(it))) {
        return attempts.swap_remove(index).map(Reading::Levels);
    }
    let look_alike = attempts.iter().flatten().find_map(|document| document.look_alike);
    Ok(look_alike.map_or(Reading::Nothing, Reading::LookAlike))
}

fn has_puzzles(attempt: &Result<Document>) -> bool {
    attempt.as_ref().is_ok_and(|document| document.puzzle_count() > 0)
}

fn fingerprints(document: &Document) -> Vec<Fingerprint> {
    document.entries.iter().flat_map(|entry| &entry.puzzle).map(|puzzle| Fingerprint::of(&puzzle.body)).collect()
}

/// The extension's own reader is asked first, so that the usual file pays for one test only.
fn established_reader(source: &Source, must_parse: bool) -> Option<&'static Reader> {
    let readers = ESTABLISHED.iter().filter(|reader| reader.suits(source));
    let hinted = readers.clone().find(|reader| source.has_extension(reader.extensions));
    let claimant = hinted.into_iter().chain(readers).find(|reader| (reader.claims)(source));
    claimant.or(hinted.filter(|_| must_parse))
}

/// JSON is left out, since it is an established format.
pub fn syntax_by_extension(source: &Source) -> Option<&'static Syntax> {
    SYNTAXES
        .iter()
        .copied()
        .find(|syntax| syntax.format != InputFormat::Json && source.has_extension(syntax.extensions))
}

/// The syntaxes that a text may be in, the likeliest first.
pub fn likely_syntaxes(source: &Source) -> Vec<&'static Syntax> {
    let declared = SYNTAXES.iter().copied().find(|syntax| Some(syntax.format) == source.file.declared.from);
    match declared.or_else(|| syntax_by_extension(source)) {
        Some(syntax) => vec![syntax],
        None => SYNTAXES.iter().copied().filter(|syntax| syntax.may_be_that_of(source)).collect(),
    }
}

/// What is wrong with the syntax of a text that is meant as JSON or XML, whatever it is about.
pub fn syntax_fault(source: &Source) -> Option<Diagnostic> {
    let text = source.text.trim_start();
    if claims_json(source) || text.starts_with('{') {
        tree::JSON.fault(source)
    } else if text.starts_with('<') && (text.contains("</") || text.contains("<?") || source.has_extension(&["xml"])) {
        tree::XML.fault(source)
    } else {
        None
    }
}

/// Why nothing was read from a text.
pub fn why_unclaimed(source: &Source) -> Diagnostic {
    syntax_fault(source).or_else(|| progress::word_fault(source)).unwrap_or_else(|| {
        Diagnostic::error("found no puzzle in a known format; `thumbgen inspect` shows what the file holds")
            .at(Position::START)
            .with_hint("a [[read]] table in thumbgen.toml can say how to read it")
    })
}
