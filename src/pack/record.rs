//! A puzzle as the manifest spells it.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::base::{Color, Grid, Size};
use crate::engine::manifest::PuzzleRecord;
use crate::project::levels::Level;
use crate::puzzle::check::Finding;
use crate::puzzle::{Block, Body, Cell, Fingerprint, MuralPlace};
use crate::render::draw::{Style, reduce};
use crate::render::picture::View;

/// The record of a level that has its solution. Its palette and its reveal are left to fill in.
pub fn of(level: &Level, fingerprint: Fingerprint, finding: Option<&Finding>) -> PuzzleRecord {
    let (metadata, body) = (level.puzzle.metadata.clone(), &level.puzzle.body);
    let grade = finding.and_then(|finding| finding.difficulty).map(|grade| grade.name().to_owned());
    let mut record = PuzzleRecord {
        id: level.id.clone(),
        title: metadata.title.unwrap_or_else(|| level.bare_name().to_owned()),
        author: metadata.author.unwrap_or_default(),
        copyright: metadata.copyright.unwrap_or_default(),
        license: metadata.license.unwrap_or_default(),
        difficulty: metadata.difficulty.or(grade).unwrap_or_default(),
        rating: finding.map_or(0.0, |finding| finding.rating),
        effort: finding.map_or(0, |finding| finding.effort),
        fingerprint: fingerprint.to_string(),
        source: level.trace.source_name.to_string(),
        name: level.trace.name.clone().unwrap_or_default(),
        ..PuzzleRecord::of(body)
    };
    if let Some(MuralPlace { name, x, y, width, height }) = &level.mural {
        // The folder tells two murals of one name apart, as it does two levels.
        record.mural = level.id.rsplit_once('/').map_or_else(|| name.clone(), |(folder, _)| format!("{folder}/{name}"));
        (record.mural_x, record.mural_y) = (Some(*x), Some(*y));
        (record.mural_width, record.mural_height) = (Some(*width), Some(*height));
    }
    if let Body::Nonogram(nonogram) = body {
        let clues = nonogram.clues();
        let with_inks = clues.ink_count() > 1;
        record.row_clues = spell(clues.rows(), with_inks);
        record.column_clues = spell(clues.columns(), with_inks);
    }
    record
}

/// A reveal that is larger than both the `preview` and the board is reduced, since the manifest has it unpacked.
pub fn set_reveal(record: &mut PuzzleRecord, mut reveal: Grid<Color>, preview: Size) {
    let room = Size { width: preview.width.max(record.width), height: preview.height.max(record.height) };
    if reveal.width() > room.width as usize || reveal.height() > room.height as usize {
        reveal = reduce(&reveal, room);
    }
    let bytes: Vec<u8> = reveal.values().iter().flat_map(|color| color.to_rgba()).collect();
    record.reveal_pixels = BASE64_STANDARD.encode(bytes);
    (record.reveal_width, record.reveal_height) = (reveal.width() as u32, reveal.height() as u32);
}

pub fn palette(view: &View, style: &Style) -> String {
    view.state_colors(style).iter().map(Color::to_string).collect::<Vec<_>>().join(",")
}

fn spell(clues: &[Vec<Block>], with_inks: bool) -> String {
    let mut text = String::new();
    for clue in clues {
        for block in clue {
            match block.length {
                // Nearly all are one digit, and formatting is most of the cost of a run that changes nothing.
                length @ 0..10 => text.push(char::from(b'0' + length as u8)),
                length => write!(text, "{length}").expect("a string grows"),
            }
            if with_inks {
                text.extend([':', char::from(b'0' + Cell::Filled(block.ink).state())]);
            }
            text.push(' ');
        }
        if clue.is_empty() {
            text.push('0');
        } else {
            text.pop();
        }
        text.push('|');
    }
    text.pop();
    text
}
