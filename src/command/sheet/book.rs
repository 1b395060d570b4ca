//! Puts puzzles into chapters and onto pages, and writes those.

use std::ops::Range;

use super::entry::Entry;
use super::words::Words;
use crate::base::{Diagnostic, Result, some_of};
use crate::project::catalog::{Catalog, Graded, Language, LevelName, Lookup};
use crate::render::draw::Font;
use crate::render::picture::sheet::{Captioned, Footprint, Heading, PageGrid, PageLayout, Part};
use crate::render::vector::PdfDocument;

/// The puzzles in the catalogue's order.
pub struct Book<'a> {
    /// Each with its difficulty.
    entries: Vec<(&'a Entry, String)>,
    /// Each one's heading and entries. The levels that are in no chapter have an empty heading.
    chapters: Vec<(String, Range<usize>)>,
    pub words: Words<'a>,
}

/// The pages of puzzles, or those of answers.
#[derive(Clone, Copy)]
pub struct Section {
    pub part: Part,
    pub per_page: usize,
}

struct Page {
    number: usize,
    heading: String,
    opens_chapter: bool,
    grid: PageGrid,
    entries: Range<usize>,
}

impl<'a> Book<'a> {
    /// Unless it `is_whole`, the catalogue may list levels that it lacks.
    pub fn new(
        entries: &'a [Entry],
        is_whole: bool,
        catalog: &'a Catalog,
        language: &'a Language,
        font: &Font,
    ) -> Result<Self> {
        let names = entries.iter().map(|entry| LevelName { id: &entry.level.id, name: entry.level.name() });
        let grades = Vec::from_iter(entries.iter().map(|Entry { level, finding, .. }| Graded {
            label: level.puzzle.metadata.difficulty.as_deref(),
            grade: finding.difficulty,
            effort: finding.effort,
        }));
        let (elsewhere, mut problems) = (Vec::from_iter((!is_whole).then(String::new)), Vec::new());
        let lookup = Lookup::new(names.collect(), &elsewhere);
        let (placements, tables) =
            (catalog.arrange(&lookup, &grades, &mut problems), catalog.tables_for(&lookup, &mut Vec::new()));
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem);
        }

        let mut book = Self { entries: Vec::new(), chapters: Vec::new(), words: Words::new(catalog, language) };
        for placements in placements.chunk_by(|a, b| a.chapter == b.chapter) {
            let (chapter, first) = (placements[0].chapter.map(|index| &catalog.chapters()[index]), book.entries.len());
            for level in placements.iter().map(|placement| placement.level) {
                let Graded { label, grade, .. } = grades[level];
                let label = chapter.and_then(|chapter| chapter.label_for(tables[level])).or(label);
                let label = label.or(grade.map(|grade| grade.name())).unwrap_or_default();
                book.entries.push((&entries[level], book.words.label(label)));
            }
            let title = chapter.map(|chapter| catalog.chapter_title(chapter, language, |it| font.check_title(it)));
            let heading = match title.transpose()? {
                Some(Some(title)) => title.to_owned(),
                Some(None) => book.words.numbered("Chapter {}", placements[0].chapter.unwrap_or_default() + 1),
                None => String::new(),
            };
            book.chapters.push((heading, first..book.entries.len()));
        }
        Ok(book)
    }

    /// A warning, if the catalogue has chapters and leaves some levels out of them.
    pub fn unplaced(&self) -> Option<Diagnostic> {
        let (_, last) = self.chapters.last().filter(|(heading, _)| heading.is_empty() && self.chapters.len() > 1)?;
        let levels = some_of("level", self.entries[last.clone()].iter().map(|(entry, _)| &*entry.level.id));
        Some(Diagnostic::warning(format!("the chapters leave out {levels}")).with_hint("such levels are printed last"))
    }

    pub fn write(
        &mut self,
        title: Option<&str>,
        layout: PageLayout,
        puzzles: Section,
        answers: Option<Section>,
    ) -> Result<PdfDocument> {
        let (mut document, style, is_bound) = (PdfDocument::new(), layout.style, layout.gutter > 0.0);
        if let Some(title) = title {
            document.add_page(layout.size, &layout.title_page(title).map_err(|error| error.about("--title"))?);
        }
        // A bound book has whole leaves, and its first puzzle is on the right.
        let fill_leaf = |document: &mut PdfDocument| {
            if is_bound && document.page_count() % 2 == 1 {
                document.add_page(layout.size, &[]);
            }
        };
        fill_leaf(&mut document);

        let footprints = Vec::from_iter(self.entries.iter().map(|(entry, _)| entry.footprint));
        let puzzle_pages = paginate(&self.chapters, &footprints, layout, puzzles, document.page_count() + 1);
        let (mut small, mut answer_pages) = (Vec::new(), Vec::new());
        if let Some(answers) = answers {
            let usual = layout.room(answers.part).grid(answers.per_page);
            small.extend(self.entries.iter().map(|(entry, _)| entry.answer_footprint(usual, style)));
            let (chapter, before) = ((self.words.own("Answers"), 0..small.len()), document.page_count());
            answer_pages = paginate(&[chapter], &small, layout, answers, before + puzzle_pages.len() + 1);
        }

        let numbered = |index: usize, title: Option<&str>| match title {
            Some(title) => format!("{}. {title}", index + 1),
            None => (index + 1).to_string(),
        };
        add_pages(&mut document, &puzzle_pages, layout, puzzles.part, |index| {
            let (entry, difficulty) = &self.entries[index];
            let answer = answer_pages.get(answer_pages.partition_point(|page| page.entries.end <= index));
            let note = answer.map(|page| self.words.numbered("Answer on page {}", page.number)).unwrap_or_default();
            let (title, difficulty) = (numbered(index, entry.title_with_puzzle()), difficulty.clone());
            Ok(Captioned { board: entry.board(style)?, footprint: entry.footprint, title, difficulty, note })
        })?;
        if let Some(answers) = answers {
            add_pages(&mut document, &answer_pages, layout, answers.part, |index| {
                let (entry, [difficulty, note]) = (self.entries[index].0, Default::default());
                let title = numbered(index, entry.title.as_deref());
                Ok(Captioned { board: entry.answer(style)?, footprint: small[index], title, difficulty, note })
            })?;
        }
        fill_leaf(&mut document);
        Ok(document)
    }
}

/// Each chapter starts a page.
fn paginate(
    chapters: &[(String, Range<usize>)],
    boards: &[Footprint],
    layout: PageLayout,
    section: Section,
    first_number: usize,
) -> Vec<Page> {
    let mut pages = Vec::new();
    for (heading, chapter) in chapters {
        let mut start = chapter.start;
        while start < chapter.end {
            let (grid, count) = layout.room(section.part).next_page(&boards[start..chapter.end], section.per_page);
            let (number, opens_chapter) = (first_number + pages.len(), start == chapter.start);
            pages.push(Page { number, heading: heading.clone(), opens_chapter, grid, entries: start..start + count });
            start += count;
        }
    }
    pages
}

fn add_pages(
    document: &mut PdfDocument,
    pages: &[Page],
    layout: PageLayout,
    part: Part,
    mut draw: impl FnMut(usize) -> Result<Captioned>,
) -> Result<()> {
    for page in pages {
        let boards = page.entries.clone().map(&mut draw).collect::<Result<_>>()?;
        let heading = Heading { words: &page.heading, opens: page.opens_chapter };
        document.add_page(layout.size, &layout.page(page.number, heading, (part, page.grid), boards)?);
        if page.opens_chapter && !page.heading.is_empty() {
            document.bookmark(&page.heading);
        }
    }
    Ok(())
}
