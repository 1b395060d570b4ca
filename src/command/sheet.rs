//! `thumbgen sheet`

use std::path::PathBuf;

use super::inputs::Inputs;
use super::output::Written;
use crate::base::{Color, Diagnostic, Observer, Result};
use crate::project::files::output::Destination;
use crate::project::levels::{Clashes, Level};
use crate::puzzle::check;
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::picture::board::{BoardOptions, BoardPicture};
use crate::render::picture::sheet::{PageGrid, Pager, Paper, SheetItem};
use crate::render::resolve::{self, State};
use crate::render::vector::{PageId, PdfDocument, Placed};

const MOST_PER_PAGE: usize = 24;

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
    /// The size of the pages
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_enum, default_value_t, ignore_case = true))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Pages"))]
    pub paper: Paper,
    /// How many puzzles share a page; one that is too dense for its place gets a page of its own
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Sheet::default().per_page))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Pages"))]
    pub per_page: usize,
    /// Add the solutions, on later pages
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Pages"))]
    pub answers: bool,
    /// The puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub inputs: Inputs,
    /// How the boards look.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub theme: Theme,
}

impl Default for Sheet {
    fn default() -> Self {
        let (inputs, paper, theme, output) = Default::default();
        Self { inputs, paper, per_page: 4, answers: false, theme, output, force: false }
    }
}

/// Lays out puzzles for print, each with its number, its title and its difficulty.
///
/// # Errors
/// If the options make no sense, or the file cannot be written.
pub fn sheet(options: &Sheet, observer: &dyn Observer) -> Result<Vec<Written>> {
    if !(1..=MOST_PER_PAGE).contains(&options.per_page) {
        return Err(Diagnostic::usage(format!("a page holds from 1 to {MOST_PER_PAGE} puzzles")));
    }
    let file = match Destination::named(&options.output, &["pdf"])? {
        Destination::File(path) => Some(path),
        Destination::Stdout => None,
        Destination::Folder(path) => {
            let error = Diagnostic::usage(format!("cannot write a sheet to {}", path.display()));
            return Err(error.with_hint("name a .pdf file with -o"));
        }
    };
    let theme_files = || options.theme.files.iter().map(PathBuf::as_path);
    let mut batch = options.inputs.batch(theme_files().chain(file.as_deref()), observer)?;
    let style = Style::new(options.theme.clone(), Crosses::default());
    let grid = PageGrid::new(options.paper, options.per_page);

    let mut book = Book { document: PdfDocument::new(), paper: options.paper, sections: Default::default() };
    let mut pagers = ["", "Answers"].map(|section| Pager::new(grid, section, &style));
    let mut number = 0;
    let draw = |level: Level, warnings: &mut Vec<Diagnostic>| options.items(&level, grid, &style, warnings);
    let done = batch.run(Clashes::Ignore, observer, draw, |items| {
        number += 1;
        for (section, mut item) in items.into_iter().enumerate() {
            item.title = format!("{number}. {}", item.title);
            book.add(section, pagers[section].add(item)?);
        }
        Ok(())
    })?;
    if done == 0 {
        return Ok(Vec::new());
    }
    for (section, pager) in pagers.iter_mut().enumerate() {
        book.add(section, pager.end_page()?);
    }
    let bytes = book.document.finish(&book.sections.concat());
    let Some(path) = file.as_deref() else { return observer.output(&bytes).map(|()| Vec::new()) };
    let guard = batch.guard(theme_files(), observer).forced(options.force);
    Ok(vec![Written::file(path, guard.write_all_levels(path, &bytes, batch.error_count() > 0)?)])
}

/// Pages are written as they fill up, and put in order at the end.
struct Book {
    document: PdfDocument,
    paper: Paper,
    /// The pages of puzzles, and those of answers.
    sections: [Vec<PageId>; 2],
}

impl Book {
    fn add(&mut self, section: usize, pages: impl IntoIterator<Item = Vec<Placed>>) {
        for page in pages {
            self.sections[section].push(self.document.add_page(self.paper.size(), &page));
        }
    }
}

impl Sheet {
    /// A level's blank board, and then its answer if that is wanted.
    fn items(
        &self,
        level: &Level,
        grid: PageGrid,
        style: &Style,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<SheetItem>> {
        let (body, budget) = (&level.puzzle.body, self.inputs.budget());
        // Nobody can mend a printed puzzle, so each is checked.
        let finding = check::check(body, budget)?;
        match level.problem(&finding) {
            Some(problem) if problem.is_error() => return Err(problem),
            problem => warnings.extend(problem),
        }
        let grade = finding.difficulty.map(|grade| grade.name());
        let difficulty = level.puzzle.metadata.difficulty.as_deref().or(grade).unwrap_or_default();
        warnings.extend(style.font().check_title(&format!("{} {difficulty}", level.shown_title())));

        let mut states = vec![State::Start];
        if self.answers {
            states.push(match &finding.solution {
                Some(solution) if !body.has_solution() => State::Progress(solution),
                _ => State::Solved,
            });
        }
        // A board whose ground is the paper's lines up with its caption.
        let margin = (style.look().card.is_none() && style.theme.empty == Color::WHITE).then_some(0);
        let options = BoardOptions { no_feedback: true, margin, ..BoardOptions::default() };
        let mut items = Vec::new();
        for state in states {
            let view = resolve::view(body, state, style, budget)?;
            let picture = BoardPicture::new(body, "", &view, style, &options)?;
            let (title, difficulty) = (level.shown_title().to_owned(), difficulty.to_owned());
            items.push(SheetItem { cell: picture.cell(), board: picture.into_scene(&[]), title, difficulty });
        }
        warnings.extend(grid.check(&items[0]));
        Ok(items)
    }
}
