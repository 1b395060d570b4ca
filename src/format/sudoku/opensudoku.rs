//! OpenSudoku XML: `<game data="81 digits"/>` entries, at the root or in folders.

use super::numerals::{CELLS, SIDE};
use super::rules::SudokuRules;
use super::{candidates, digits};
use crate::base::Result;
use crate::format::syntax::markup::{self, Element};
use crate::format::{Document, Entry, Source, keys};
use crate::puzzle::{Marks, Metadata, SudokuGrid, SudokuSave};

pub fn claims(source: &Source) -> bool {
    markup::root_name(source).is_some_and(|root| root.eq_ignore_ascii_case("opensudoku"))
}

pub fn read(source: &Source) -> Result<Document> {
    let mut document = Document::new(true);
    Element::with_root(source, |root| read_folder(root, &Metadata::default(), &mut document))?;
    Ok(document)
}

fn read_folder(folder: Element, outer: &Metadata, document: &mut Document) -> Result<()> {
    let collection = describe(folder, outer);
    for child in folder.elements() {
        if child.is(&["game"]) {
            read_game(child, &collection, document)?;
        } else if child.elements().next().is_some() {
            read_folder(child, &collection, document)?;
        }
    }
    Ok(())
}

fn read_game(game: Element, collection: &Metadata, document: &mut Document) -> Result<()> {
    let position = game.source.position(game.place());
    let (mut rules, mut unread) = (SudokuRules::default(), game.names_besides(is_read));
    unread.retain(|name| !game.field(&[name]).is_some_and(|text| rules.take(name, &text, game.place())));
    let mut data = read_data(game);
    let state = data.as_mut().ok().and_then(|(_, state)| state.take()).map(|state| Box::new(Ok(state)));
    let body = data.and_then(|(givens, _)| {
        let solution = game.field(&["solution"]).map(|text| digits::parse(&text)).transpose();
        rules.body(game.source, givens, solution.map_err(|error| error.about("the solution"))?)
    });
    let id = game.attribute("id").and_then(keys::label);
    let entry = Entry::new(id, position, describe(game, collection), body.map_err(|error| game.blame(error)));
    document.push(Entry { state, ..entry })?;
    document.explain_unread(unread);
    Ok(())
}

fn is_read(name: &str) -> bool {
    matches!(name, "data" | "solution") || keys::is_label_key(name)
}

/// Games have no names of their own, so they go by their collection's.
fn describe(element: Element, outer: &Metadata) -> Metadata {
    let mut own = keys::metadata(|role| element.field(role.keys()));
    own.title = own.title.or_else(|| keys::shared(&outer.title));
    keys::inherit(own, outer)
}

/// The givens of a game, and the player's state if it is the app's export of one in play.
fn read_data(game: Element) -> Result<(SudokuGrid, Option<SudokuSave>)> {
    let data = game.field(&["data"]).ok_or_else(|| game.error("the game has no `data`"))?;
    let Some((version, cells)) = data.strip_prefix("version: ").and_then(|rest| rest.split_once(' ')) else {
        return Ok((digits::parse(&data)?, None));
    };
    // A cell is its digit, its pencil marks, and last whether the player may edit it. Version 4 adds a second set of
    // marks, and version 5 a colour.
    let (field_count, mark_fields) = match version {
        "1" | "2" | "3" => (3, 1..2),
        "4" => (4, 1..3),
        "5" => (5, 1..3),
        _ => return Err(game.error(format!("the export has version {version}, and thumbgen knows only 1 to 5"))),
    };
    // Version 2 has two bars after some pencil marks.
    let fields: Vec<_> = cells.split('|').filter(|field| !field.is_empty()).collect();
    if fields.len() != CELLS * field_count {
        let message = format!("the export has {} fields, not {field_count} for each of 81 cells", fields.len());
        return Err(game.error(message));
    }
    let (mut givens, mut state, mut marks) = (String::new(), String::new(), vec![0; CELLS]);
    for (cell, fields) in fields.chunks(field_count).enumerate() {
        state += fields[0];
        givens += if fields[field_count - 1] == "1" { "0" } else { fields[0] };
        for text in &fields[mark_fields.clone()] {
            let error = || game.error(format!("the pencil marks `{text}` of cell {} are not understood", cell + 1));
            marks[cell] |= read_marks(text, version).ok_or_else(error)?;
        }
    }
    Ok((digits::parse_classic(&givens)?, Some(SudokuSave::new(digits::parse_classic(&state)?, marks))))
}

/// Version 1 lists the digits, as in `1,3,`. Later ones have a number with bit 0 for the digit 1.
fn read_marks(text: &str, version: &str) -> Option<Marks> {
    let marks = match version {
        _ if text == "-" => 0,
        "1" => candidates::union(text.split(',').filter(|digit| !digit.is_empty()).map(|digit| digit.parse().ok()))?,
        _ => text.parse().ok()?,
    };
    (marks >> SIDE == 0).then_some(marks)
}
