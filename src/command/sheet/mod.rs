//! `thumbgen sheet`

mod book;
mod entry;
mod words;

use std::path::PathBuf;

use book::{Book, Section};
use entry::Entry;

use super::inputs::Inputs;
use super::output::Written;
use crate::base::{Color, Diagnostic, Observer, Result};
use crate::project::catalog::Language;
use crate::project::files::output::Destination;
use crate::project::levels::{Clashes, Level};
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::picture::sheet::{Length, MILLIMETRE, PageLayout, Paper, Part};

const MOST_PER_PAGE: usize = 24;
const MOST_ANSWERS_PER_PAGE: usize = 100;
/// Clear of what office printers cannot reach.
const USUAL_MARGIN: f32 = 15.0 * MILLIMETRE;
const USUAL_ANSWER_SIDE: f32 = 32.0 * MILLIMETRE;
/// Below this, clues cannot be read at all.
const LEAST_LEGIBLE_CELL: f32 = 2.0 * MILLIMETRE;

/// The options of [`sheet`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Sheet {
    /// A .pdf file, or - for standard output
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Output"))]
    pub output: PathBuf,
    /// Replace a file that thumbgen did not write, and keep no copy
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Output"))]
    pub force: bool,
    /// A name such as a5 or letter, or a size such as 6x9in or 148x210mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", default_value = "a4", help_heading = "Pages"))]
    pub paper: Paper,
    /// The blank edge of each page, such as 0.5in [default: 15mm]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH", help_heading = "Pages"))]
    pub margin: Option<Length>,
    /// More margin at the binding, on pages that mirror each other
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH", help_heading = "Pages"))]
    pub gutter: Option<Length>,
    /// How many puzzles share a page, or fewer where their cells would be too small
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Sheet::default().per_page))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Pages"))]
    pub per_page: usize,
    /// Add the solutions, on later pages
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Pages"))]
    pub answers: bool,
    /// Add the solutions, N to a page [default: as many as fit at 32 mm]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Pages"))]
    pub answers_per_page: Option<usize>,
    /// Start with a title page
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Pages"))]
    pub title: Option<String>,
    /// The language of titles, labels and the book's own words [default: the main one]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TAG", help_heading = "Pages"))]
    pub language: Option<String>,
    /// The puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
    /// How the boards look.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub theme: Theme,
}

impl Default for Sheet {
    fn default() -> Self {
        let (inputs, paper, theme, output, force, answers) = Default::default();
        let (margin, gutter, answers_per_page, title, language) = Default::default();
        Self {
            inputs,
            paper,
            margin,
            gutter,
            per_page: 4,
            answers,
            answers_per_page,
            title,
            language,
            theme,
            output,
            force,
        }
    }
}

/// Lays out puzzles for print, in the catalogue's order and chapters.
///
/// # Errors
/// If the options make no sense, a word has no translation into the `language`, or the file cannot be written.
pub fn sheet(options: &Sheet, observer: &dyn Observer) -> Result<Vec<Written>> {
    let file = match Destination::named(&options.output, &["pdf"])? {
        Destination::File(path) => Some(path),
        Destination::Stdout => None,
        Destination::Folder(path) => {
            let error = Diagnostic::usage(format!("cannot write a sheet to {}", path.display()));
            return Err(error.with_hint("name a .pdf file with -o"));
        }
    };
    let theme_files = || options.theme.files.iter().map(PathBuf::as_path);
    let (project, mut batch) = options.inputs.read(theme_files().chain(file.as_deref()), observer)?;
    let style = &Style::new(options.theme.clone(), Crosses::default());
    let (margin, gutter) = (options.margin.map_or(USUAL_MARGIN, Length::points), options.gutter.unwrap_or_default());
    let layout = PageLayout { size: options.paper.size(), margin, gutter: gutter.points(), style };
    let (puzzles, answers) = options.sections(layout, !project.catalog.chapters().is_empty())?;

    let (language, mut entries) = (Language::new(options.language.as_deref(), &batch.language), Vec::new());
    let accept = |level: Level, warnings: &mut Vec<Diagnostic>| {
        let entry = Entry::new(level, answers.is_some(), &language, style, options.inputs.budget(), warnings)?;
        let cell = layout.room(puzzles.part).grid(1).cell_size(entry.footprint);
        if cell < LEAST_LEGIBLE_CELL {
            let message = format!("on a page of its own, its cells are only {:.1} mm wide", cell / MILLIMETRE);
            warnings.push(Diagnostic::warning(message).with_hint("choose a larger --paper"));
        }
        Ok(entry)
    };
    batch.run(Clashes::Ignore, observer, accept, |entry| {
        entries.push(entry);
        Ok(())
    })?;
    if entries.is_empty() {
        return Ok(Vec::new());
    }

    entry::drop_shared_titles(&mut entries);
    let title = options.title.as_deref().filter(|title| !title.trim().is_empty());
    let mut book =
        Book::new(&entries, batch.is_whole && batch.error_count() == 0, &project.catalog, &language, style.font())?;
    book.unplaced().into_iter().for_each(|warning| observer.report(warning));
    let document = book.write(title, layout, puzzles, answers)?;
    match book.words.problem() {
        Some(problem) if options.language.is_some() => return Err(problem.into_error()),
        problem => problem.into_iter().for_each(|warning| observer.report(warning)),
    }
    let bytes = document.finish(title, &language.tag);
    let Some(path) = file.as_deref() else { return observer.output(&bytes).map(|()| Vec::new()) };
    let guard = batch.guard(theme_files(), observer).forced(options.force);
    Ok(vec![Written::file(path, guard.write_all_levels(path, &bytes, batch.error_count() > 0)?)])
}

impl Sheet {
    /// That of the puzzles, and that of the answers if they are wanted.
    fn sections(&self, layout: PageLayout, has_chapters: bool) -> Result<(Section, Option<Section>)> {
        const LEAST_SIDE: f32 = 20.0 * MILLIMETRE;
        if !(1..=MOST_PER_PAGE).contains(&self.per_page) {
            return Err(Diagnostic::usage(format!("a page holds from 1 to {MOST_PER_PAGE} puzzles")));
        } else if self.answers_per_page.is_some_and(|count| !(1..=MOST_ANSWERS_PER_PAGE).contains(&count)) {
            return Err(Diagnostic::usage(format!("a page holds from 1 to {MOST_ANSWERS_PER_PAGE} answers")));
        }
        let theme = &self.theme;
        if theme.empty.alpha() == 0 && theme.look.card.is_none() && !theme.line.is_legible_on(Color::WHITE) {
            return Err(Diagnostic::usage(
                "the theme's lines do not show on white paper; for black and white, use --symbols",
            ));
        }
        let has_answers = self.answers || self.answers_per_page.is_some();
        let puzzles = Part { has_headings: has_chapters, has_notes: has_answers, letter_height: 7.5 };
        let answers = Part { has_headings: true, has_notes: false, letter_height: 5.0 };
        let largest = layout.room(puzzles).grid(1);
        if largest.width.min(largest.height) < LEAST_SIDE {
            return Err(Diagnostic::usage("the margins leave no room for a puzzle on this paper"));
        }
        let usual = layout.room(answers).count_of(USUAL_ANSWER_SIDE).min(MOST_ANSWERS_PER_PAGE);
        let answers = Section { part: answers, per_page: self.answers_per_page.unwrap_or(usual) };
        Ok((Section { part: puzzles, per_page: self.per_page }, has_answers.then_some(answers)))
    }
}
