//! webpbn XML: a `puzzleset` of puzzles, each with colours, clues and perhaps a solution.

use super::draft::{Clue, Draft, DraftPicture, Paint};
use super::{clue_lines, progress};
use crate::base::limits::MAX_CELLS;
use crate::base::{Color, Diagnostic, Result};
use crate::format::syntax::markup::{self, Element};
use crate::format::{Document, Entry, Source, keys};
use crate::puzzle::{Body, Metadata};

/// The most colours that a [`Draft`] can hold.
const MAX_COLORS: usize = 256;

/// A game's own XML may have the root `puzzle` too, but not these elements.
pub fn claims(source: &Source) -> bool {
    let signs = ["<clues type", "<image>", "<color name", "<puzzleset", "triddler"];
    markup::root_name(source).is_some_and(|root| keys::is_one_of(root, &["puzzleset", "puzzle"]))
        && signs.iter().any(|sign| source.text.contains(sign) || source.text.contains(&sign.to_uppercase()))
}

pub fn read(source: &Source) -> Result<Document> {
    Element::with_root(source, read_root)
}

fn read_root(root: Element) -> Result<Document> {
    let is_set = root.is(&["puzzleset"]);
    let puzzles: Vec<_> = root.descendants(&["puzzle"]).collect();
    if puzzles.is_empty() {
        return Err(root.error("the `puzzleset` has no `puzzle`"));
    }
    let collection = describe(root);
    let shared_colors = if is_set { root.children(&["color"]).take(MAX_COLORS).collect() } else { Vec::new() };
    let mut document = Document::default();
    for &puzzle in &puzzles {
        let position = root.source.position(puzzle.place());
        let mut metadata = keys::inherit(describe(puzzle), &collection);
        if puzzles.len() == 1 {
            metadata.title = metadata.title.or_else(|| collection.title.clone());
        }
        let id = puzzle.field(&["id"]).or_else(|| metadata.title.clone());
        document.push(Entry::new(id, position, metadata, read_body(puzzle, &shared_colors)))?;
        document.explain_unread(puzzle.names_besides(is_read));
    }
    Ok(document)
}

fn is_read(name: &str) -> bool {
    const KNOWN: &[&str] = &["type", "defaultcolor", "backgroundcolor", "color", "clues", "solution", "note"];
    keys::is_named(name, KNOWN) || keys::is_label_key(name)
}

fn describe(element: Element) -> Metadata {
    keys::metadata(|role| keys::find_label(role, |key| element.field(&[key]).or_else(|| noted(element, key))))
}

/// The format has no element for a licence, a difficulty or a start, so a note such as `license: CC0-1.0` may give one.
fn noted(element: Element, wanted: &str) -> Option<String> {
    element.children(&["note"]).find_map(|note| {
        let text = note.text();
        let (key, value) = text.split_once(':')?;
        if keys::is_named(key, &[wanted]) { keys::label(value) } else { None }
    })
}

fn read_body<'doc, 'a>(puzzle: Element<'doc, 'a>, shared_colors: &[Element<'doc, 'a>]) -> Result<Body> {
    match puzzle.attribute("type").map(keyword).as_deref() {
        None | Some("grid" | "") => {}
        Some("triddler") => return Err(puzzle.error("this is a triddler, and puzzles of triangles are not supported")),
        Some(other) => return Err(puzzle.error(format!("the puzzle type `{other}` is not supported, only `grid`"))),
    }
    let mut draft = Draft::default();
    let colors = XmlColors::declare(puzzle, shared_colors, &mut draft)?;
    let of_type = |name: &str, kind: &str, default: &str| {
        let is_wanted = |element: &Element| keyword(element.attribute("type").unwrap_or(default)) == kind;
        let mut found = puzzle.children(std::slice::from_ref(&name)).filter(is_wanted);
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(second.error(format!("the puzzle has a second `{name}` of the type `{kind}`"))),
            (first, None) => Ok(first),
        }
    };
    draft.clues = match (of_type("clues", "rows", "")?, of_type("clues", "columns", "")?) {
        (Some(rows), Some(columns)) => Some((read_clues(rows, &colors)?, read_clues(columns, &colors)?)),
        (Some(only), None) | (None, Some(only)) => {
            return Err(only.error("the puzzle needs clues of both types, `rows` and `columns`"));
        }
        (None, None) => None,
    };
    let solution = of_type("solution", "goal", "goal")?;
    // Without a goal, one of several solutions is no better than another, and the clues stand alone.
    let solution = solution.or_else(|| of_type("solution", "solution", "").ok()?);
    if let Some(image) = solution.and_then(|solution| solution.children(&["image"]).next()) {
        draft.picture = Some(read_image(image, &colors)?);
    }
    progress::with_start(draft.finish(puzzle.source)?, noted(puzzle, "start").as_deref())
}

fn keyword(value: &str) -> String {
    value.trim().to_lowercase()
}

fn read_clues<'a>(clues: Element<'_, 'a>, colors: &XmlColors) -> Result<Vec<Clue<'a>>> {
    let count = clues.children(&["line"]).count();
    if count > MAX_CELLS {
        return Err(clues.error(format!("{count} lines are past the limit of {MAX_CELLS} cells a side")));
    }
    let block = |count: Element| {
        let length = clue_lines::length(count.text().trim())?;
        let name = count.attribute("color").unwrap_or(colors.default).trim();
        match colors.named(name) {
            _ if length == 0 => Ok((0, 0)),
            Some(Paint::Filled(pen)) => Ok((length, pen)),
            Some(_) => Err(Diagnostic::error(format!("the count has the background's colour, `{name}`"))),
            None => Err(Diagnostic::error(format!("no `color` element declares the colour `{name}`"))),
        }
    };
    let clue = |line: Element<'_, 'a>| {
        let blocks = line.children(&["count"]).map(|count| block(count).map_err(|error| count.blame(error)));
        Clue::new(line.source, line.place(), blocks)
    };
    clues.children(&["line"]).map(clue).collect()
}

fn read_image(image: Element, colors: &XmlColors) -> Result<DraftPicture> {
    let text = image.text();
    let mut picture = DraftPicture::default();
    for (index, part) in text.split('|').enumerate() {
        let (is_row, row) = (index % 2 == 1, index / 2 + 1);
        let unknown = |symbol| Diagnostic::error(format!("row {row} has `{symbol}`, which is no colour's `char`"));
        if is_row {
            let cells = part.chars().map(|symbol| colors.with_symbol(symbol).ok_or_else(|| unknown(symbol)));
            picture.push_row(image.source, image.place(), cells)?;
        } else if !part.trim().is_empty() {
            return Err(image.error("each row of the image must stand between two `|`"));
        }
    }
    Ok(picture)
}

struct XmlColors<'a> {
    /// The name of the colour of a count that has none.
    default: &'a str,
    /// Each colour's name and `char`.
    known: Vec<(&'a str, Option<char>, Paint)>,
}

impl<'a> XmlColors<'a> {
    fn declare(puzzle: Element<'a, 'a>, shared: &[Element<'a, 'a>], draft: &mut Draft) -> Result<Self> {
        let background = puzzle.attribute("backgroundcolor").unwrap_or("white").trim();
        let mut colors = Self { default: puzzle.attribute("defaultcolor").unwrap_or("black"), known: Vec::new() };
        let mut declared = Vec::new();
        for element in puzzle.children(&["color"]).chain(shared.iter().copied()) {
            let name = element.attribute("name").ok_or_else(|| element.error("the colour has no `name`"))?.trim();
            let symbol =
                element.attribute("char").and_then(|symbol| symbol.trim().chars().next().or(symbol.chars().next()));
            let color = parse_color(name, element.text().trim()).map_err(|error| element.blame(error))?;
            declared.push((name, symbol, color));
        }
        // These two need no declaration. Black comes first, so that it is the first ink.
        let is_declared = |wanted: &str| declared.iter().any(|(name, ..)| name.eq_ignore_ascii_case(wanted));
        let implied = [("black", None, Color::BLACK), ("white", None, Color::WHITE)];
        draft.is_numbered = noted(puzzle, "inks").is_some_and(|note| note == "numbered");
        let has_implied = !draft.is_numbered;
        let implied = implied.into_iter().filter(|(name, ..)| has_implied && !is_declared(name));
        for (name, symbol, color) in implied.chain(declared.iter().copied()) {
            let paint = if name.eq_ignore_ascii_case(background) {
                draft.background.get_or_insert(color);
                Paint::Empty
            } else {
                Paint::Filled(draft.add_color(color)?)
            };
            colors.known.push((name, symbol, paint));
        }
        if draft.background.is_none() {
            return Err(puzzle.error(format!("no `color` element declares the background colour `{background}`")));
        }
        Ok(colors)
    }

    fn named(&self, name: &str) -> Option<Paint> {
        let exact = self.known.iter().find(|known| known.0 == name);
        exact.or_else(|| self.known.iter().find(|known| known.0.eq_ignore_ascii_case(name))).map(|known| known.2)
    }

    /// Black and white have their usual symbols, unless another colour has taken them.
    fn with_symbol(&self, symbol: char) -> Option<Paint> {
        match self.known.iter().find(|&&(_, known, _)| known == Some(symbol)) {
            Some(&(.., paint)) => Some(paint),
            None if symbol == 'X' => self.named("black"),
            None if symbol == '.' => self.named("white"),
            None => None,
        }
    }
}

fn parse_color(name: &str, value: &str) -> Result<Color> {
    if value.contains(['/', '\\']) {
        return Err(Diagnostic::error("this colour is two triangles, and puzzles of triangles are not supported"));
    }
    format!("#{value}").parse().or_else(|_| if value.is_empty() { name } else { value }.parse())
}
