//! The edits that might turn one entry of a text into its revision, the likeliest first.

use super::cells::{self, Site};
use super::tokens::Region;
use super::{Splice, clues};
use crate::format::text;
use crate::puzzle::{Board, Body, Nonogram, Progress};

const MOST_ATTEMPTS: usize = 200;
/// No text spells a picture of so many cells, or its clues, by chance.
const CELLS_BEYOND_CHANCE: usize = 25;

pub fn all(region: &Region, old: &Body, new: &Body) -> Vec<Site> {
    match (old, new) {
        (Body::Nonogram(old), Body::Nonogram(new)) => match (old.start(), new.start()) {
            (None, Some(start)) => {
                let splices = in_blank_starts(region, start).take(MOST_ATTEMPTS).chain(new_start(region, start));
                splices.map(|splice| Site { splices: vec![splice], ..Site::default() }).collect()
            }
            (Some(old), Some(new)) if old != new => cells::in_runs(region, old, new),
            _ => for_a_picture(region, old, new),
        },
        (Body::Sudoku(old), Body::Sudoku(new)) => {
            let [old, new] = [old, new].map(|sudoku| Progress::from(sudoku.givens().clone()).states());
            with_all_copies(cells::spelled_out(region, &old, &new), old.values().len())
        }
        (Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_), _) => Vec::new(),
    }
}

/// A file may have the picture, the clues or both, and a game may use a copy that no reader here does.
fn for_a_picture(region: &Region, old: &Nonogram, new: &Nonogram) -> Vec<Site> {
    let (old_clues, new_clues) = (old.clues(), new.clues());
    let rows = clues::find(region, old_clues.rows(), new_clues.rows());
    let columns = clues::find(region, old_clues.columns(), new_clues.columns());
    let places = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
    let clues: Vec<_> = pairs(places).collect();
    let (Some(old), Some(new)) = (old.picture(), new.picture()) else {
        return clues.into_iter().take(MOST_ATTEMPTS).collect();
    };
    let [old_states, new_states] = [old, new].map(|board| board.grid().map(|cell| cell.state()));
    let sites = [cells::in_runs(region, old, new), cells::spelled_out(region, &old_states, &new_states)].concat();
    let alone = with_all_copies(sites, old.cells().len());
    let with_clues = pairs([(&alone, &clues)]).take(MOST_ATTEMPTS).collect();
    if old.cells().len() >= CELLS_BEYOND_CHANCE { [with_clues, alone] } else { [alone, with_clues] }.concat()
}

/// Joins each site of a list with each of its partner that lies elsewhere. Sites that are early in both come first.
fn pairs<'a>(lists: impl IntoIterator<Item = (&'a Vec<Site>, &'a Vec<Site>)>) -> impl Iterator<Item = Site> {
    let mut pairs = Vec::new();
    for (firsts, seconds) in lists {
        for (first_rank, first) in firsts.iter().enumerate() {
            let apart = seconds.iter().filter(|second| !second.overlaps(first));
            pairs.extend(apart.enumerate().map(|(rank, second)| (first_rank + rank, first, second)));
        }
    }
    pairs.sort_by_key(|&(rank, ..)| rank);
    pairs.into_iter().map(|(_, first, second)| first.and(second))
}

/// If a grid that is too large to be there by chance has several copies, the first attempt is to revise them all.
fn with_all_copies(mut sites: Vec<Site>, cells: usize) -> Vec<Site> {
    let copies = sites.iter().filter(|site| site.is_solid && cells >= CELLS_BEYOND_CHANCE);
    let all = copies.fold(Site::default(), |all, copy| if all.overlaps(copy) { all } else { all.and(copy) });
    if all.extents.len() > 1 {
        sites.insert(0, all);
    }
    sites
}

/// Fills in a `"start": null` or a `"start": ""` of JSON.
fn in_blank_starts(region: &Region, new: &Board) -> impl Iterator<Item = Splice> {
    region.text().match_indices("\"start\"").filter_map(move |(at, key)| {
        let value = region.text()[at + key.len()..].trim_start().strip_prefix(':')?.trim_start();
        let blank = ["null", "\"\""].into_iter().find(|blank| value.starts_with(blank))?;
        let at = region.range.end - value.len();
        Some(Splice { range: at..at + blank.len(), text: format!("\"{new}\"") })
    })
}

/// Adds a start to a nonogram that has none, in the formats that have a place for it.
fn new_start(region: &Region, new: &Board) -> Option<Splice> {
    let text = region.text();
    // The start becomes the first field of its record, with the same indentation as the old first field.
    let after = |opening: char, field: &str| {
        let at = text.find(opening)? + 1;
        let space = &text[at..text.len() - text[at..].trim_start().len()];
        let at = region.range.start + at;
        Some(Splice { range: at..at, text: format!("{space}{field}") })
    };
    match text::without_mark(region.file).trim_start().chars().next() {
        Some('{' | '[' | '/') => after('{', &format!("\"start\": \"{new}\",")),
        Some('<') => after('>', &format!("<note>start: {new}</note>")),
        _ => above_the_size(region, &format!("start \"{new}\"")),
    }
}

/// A line of a `.non` file.
fn above_the_size(region: &Region, line: &str) -> Option<Splice> {
    let is_size = |text: &str| ["width", "height"].iter().any(|key| text.trim_start().to_lowercase().starts_with(key));
    let size =
        region.runs(|character| !matches!(character, '\r' | '\n')).into_iter().find(|line| is_size(line.text))?;
    let rest = &region.file[size.range.end..];
    let line_end = ["\r\n", "\r"].into_iter().find(|&end| rest.starts_with(end)).unwrap_or("\n");
    Some(Splice { range: size.range.start..size.range.start, text: format!("{line}{line_end}") })
}
