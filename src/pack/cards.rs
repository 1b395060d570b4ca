//! What the gallery shows of each level, and of each that errors have kept out of the pack.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::gallery::{self, Card, CardPicture, CardSudoku, Flag, Shared};
use super::gather::Gathered;
use super::level::PackLevel;
use super::state::cache::Cache;
use super::target::Target;
use super::{kinds, record};
use crate::base::Diagnostic;
use crate::engine::manifest::PuzzleRecord;
use crate::project::levels::{Level, Place, source_name};
use crate::puzzle::check::{Duplicates, Finding, Verdict};
use crate::puzzle::{Body, Fingerprint, Houses};
use crate::render::bitmap::Bitmap;
use crate::render::resolve::{self, State};

/// The cards of what is broken come first.
pub fn page(gathered: &Gathered, target: &Target, cache: &Cache) -> String {
    let contents = &gathered.contents;
    let chapters = contents.outline.chapters.iter().map(|chapter| (chapter.id.clone(), chapter.title.clone()));
    let mut shared = Shared { chapters: chapters.collect(), boxes: Vec::new() };
    let mut layouts = HashMap::new();
    let rejected = contents.rejected.iter().map(|(level, _)| &level.puzzle.body);
    for houses in contents.levels.iter().map(|level| &level.body).chain(rejected).filter_map(Body::houses) {
        layouts.entry(houses.clone()).or_insert_with(|| {
            shared.boxes.push(houses.region_of_each_cell());
            shared.boxes.len() - 1
        });
    }

    let mut cards = unread_files(gathered);
    cards.par_extend(
        contents.rejected.par_iter().map(|(level, error)| of_rejected(level.clone(), error, &layouts, target, cache)),
    );
    // With `--keep-going` a broken level is in the pack too, as it last was.
    let broken: HashSet<_> = cards.iter().map(|card| card.id.clone()).collect();
    let levels: Vec<_> = contents.levels.iter().filter(|level| !broken.contains(&level.record.id)).collect();
    let first_good = cards.len();
    cards.par_extend(levels.par_iter().map(|level| of_level(level, &layouts, target)));

    let mut duplicates = Duplicates::default();
    for (level, card) in levels.iter().zip(&mut cards[first_good..]) {
        if let Some(&first) = duplicates.add(level.fingerprint, || &level.record.id) {
            card.flag(Flag::Duplicate, format!("this is the same puzzle as `{first}`"));
            card.duplicate_of = Some(first.clone());
        }
    }
    gallery::page(&cards, &shared)
}

/// The index in the shared boxes of each shape of sudoku.
type Layouts = HashMap<Houses, usize>;

fn of_level(level: &PackLevel, layouts: &Layouts, target: &Target) -> Card {
    let mut card = of_record(&level.record, &level.place, &level.body, Some(&level.finding), layouts);
    if card.sudoku.is_none() {
        card.grid = Some(CardPicture::of(&kinds::cells(&level.thumbnails[0], target.style())));
    }
    card.reveal = level.record.reveal().map(|pixels| CardPicture::of(&Bitmap::from_pixels(pixels)));
    if let Some(message) = level.excess() {
        card.flag(Flag::TooHard, message);
    }
    if let Some(label) = &level.metadata.difficulty {
        if let Some(grade) = level.finding.difficulty.filter(|_| level.is_mislabelled()) {
            card.flag(Flag::Mislabelled, format!("the label is `{label}`, but the puzzle grades as {}", grade.name()));
        }
        card.facts.insert(0, ("Label".into(), label.clone()));
    }
    let titles = level.metadata.titles.iter().map(|(language, title)| (format!("Title ({language})"), title.clone()));
    card.facts.extend(titles);
    for (key, value) in &level.metadata.fields {
        card.facts.push((key.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
    }
    card
}

fn of_rejected(mut level: Level, error: &Diagnostic, layouts: &Layouts, target: &Target, cache: &Cache) -> Card {
    let fingerprint = Fingerprint::of(&level.puzzle.body);
    let finding = cache.check(&level.puzzle.body, fingerprint, target.budget).ok();
    let solution = finding.as_ref().and_then(|finding| finding.solution.clone());
    if let Some(Ok(solved)) = solution.map(|solution| level.puzzle.body.with_solution(solution)) {
        level.puzzle.body = solved;
    }
    let (record, body) = (record::of(&level, fingerprint, finding.as_ref()), &level.puzzle.body);
    let mut card = of_record(&record, &level.place, body, finding.as_ref(), layouts);
    if card.sudoku.is_none() && (body.has_solution() || matches!(body, Body::Art(_))) {
        let view = resolve::view(body, State::Solved, target.style(), target.budget).ok();
        card.grid = view.map(|view| CardPicture::of(&kinds::cells(&view, target.style())));
    }
    if !card.problems.iter().any(|problem| problem == error.message()) {
        card.flag(Flag::Broken, error.message());
    }
    card
}

fn of_record(record: &PuzzleRecord, place: &Place, body: &Body, finding: Option<&Finding>, layouts: &Layouts) -> Card {
    let line = place.entry.as_ref().and(place.position).map(|position| format!(":{}", position.line));
    let mut card = Card {
        id: record.id.clone(),
        file: record.source.clone() + &line.unwrap_or_default(),
        title: record.title.clone(),
        kind: record.kind.clone(),
        chapter: record.chapter.clone(),
        size: Some((record.width, record.height)),
        ..Card::default()
    };
    if let Body::Sudoku(sudoku) = body {
        let has_diagonals = matches!(sudoku.houses(), Houses::Diagonal(_));
        let (givens, solution) = (record.givens.clone(), record.solution.clone());
        card.sudoku = Some(CardSudoku { givens, solution, boxes: layouts[sudoku.houses()], has_diagonals });
    }
    let techniques = finding.map(|finding| finding.techniques.join(", ")).unwrap_or_default();
    let verdict = finding.map(|finding| finding.verdict.name().to_owned()).unwrap_or_default();
    for (name, value) in [
        ("Variant", &record.variant),
        ("Verdict", &verdict),
        ("Techniques", &techniques),
        ("Author", &record.author),
        ("Copyright", &record.copyright),
        ("Licence", &record.license),
    ] {
        if !value.is_empty() {
            card.facts.push((name.into(), value.clone()));
        }
    }

    let Some(finding) = finding else { return card };
    if finding.difficulty.is_some() {
        (card.grade, card.rating, card.effort) = (finding.difficulty, Some(finding.rating), Some(finding.effort));
    }
    card.marks = finding.cells.iter().map(|&(x, y)| y * record.width as usize + x).collect();
    if let Some(problem) = finding.problem() {
        let flag = match finding.verdict {
            Verdict::Multiple => Flag::Ambiguous,
            Verdict::Unknown => Flag::Undecided,
            Verdict::None | Verdict::Unique => Flag::Broken,
        };
        card.flag(flag, problem.message());
    }
    card
}

/// A card for each error in an input that is about no level that could be read.
fn unread_files(Gathered { contents, messages, found, .. }: &Gathered) -> Vec<Card> {
    let too_hard = contents.levels.iter().filter(|level| level.excess().is_some()).map(|level| &level.place);
    let places = too_hard.chain(contents.rejected.iter().map(|(level, _)| &level.place));
    let shown: HashSet<_> = places.map(|place| (&*place.file, place.position.map(|position| position.line))).collect();
    let sources: HashMap<_, _> = found.sources.iter().flat_map(|it| it.files().map(move |path| (path, it))).collect();

    let (mut cards, mut ids) = (Vec::new(), HashSet::new());
    for error in messages.iter().filter(|message| message.is_error()) {
        let Some((&path, source)) = error.file().and_then(|file| sources.get_key_value(file)) else { continue };
        if shown.contains(&(path, error.line())) {
            continue;
        }
        let file = source_name(&source.id, path) + &error.line().map(|line| format!(":{line}")).unwrap_or_default();
        // A list may have several faults, and each card needs an id of its own for the address.
        let id = if ids.insert(&source.id) { source.id.clone() } else { format!("{} ({})", source.id, cards.len()) };
        let mut card = Card { id, file, ..Card::default() };
        card.flag(Flag::Broken, error.message());
        cards.push(card);
    }
    cards
}
