//! A level that has been checked and solved, and so is ready to be drawn.

use super::picture::Picture;
use super::record;
use super::state::cache::Cache;
use super::target::{DEFAULT_PREVIEW, Target};
use crate::base::{Density, Diagnostic, Result};
use crate::engine::manifest::PuzzleRecord;
use crate::project::levels::saves::Saves;
use crate::project::levels::{Level, Place, Reveal};
use crate::puzzle::check::{self, Finding, Verdict};
use crate::puzzle::{Body, Difficulty, Fingerprint, Metadata, Puzzle};
use crate::render::picture::View;
use crate::render::resolve::{self, State};

pub struct PackLevel {
    pub record: PuzzleRecord,
    pub place: Place,
    pub fingerprint: Fingerprint,
    pub metadata: Metadata,
    /// Without the solution, which the body has.
    pub finding: Finding,
    /// The hardest grade that it may have.
    pub limit: Option<Difficulty>,
    /// With its solution.
    pub body: Body,
    /// In each theme.
    pub thumbnails: Vec<View>,
    /// In each theme, if it has a save.
    pub progress: Vec<View>,
    pub reveal: Option<Reveal>,
    /// Until the pack lists them.
    pub pictures: Vec<Picture>,
}

impl PackLevel {
    pub fn new(
        mut level: Level,
        target: &Target,
        saves: Option<&Saves>,
        cache: &Cache,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        warnings.extend(check::doubts(&level.puzzle.body));
        let fingerprint = Fingerprint::of(&level.puzzle.body);
        let finding = cache.check(&level.puzzle.body, fingerprint, target.budget)?;
        // Any solution of a sudoku wins, but of a nonogram's only one is the author's picture.
        let is_playable = level.puzzle.body.has_solution() || matches!(level.puzzle.body, Body::Sudoku(_));
        match level.problem(&finding) {
            _ if target.strict == Some(false) && finding.verdict == Verdict::Multiple && is_playable => {}
            Some(problem) if problem.is_error() || target.strict == Some(true) => return Err(problem.into_error()),
            problem => warnings.extend(problem),
        }
        if let Some(solution) = finding.solution.clone().filter(|_| !level.puzzle.body.has_solution()) {
            level.puzzle.body = level.puzzle.body.with_solution(solution)?;
        }
        let record = record::of(&level, fingerprint, Some(&finding));
        let mut level = Self::with_record(level, record, fingerprint, finding, target, saves)?;
        if let Some(reveal) = &level.reveal {
            let densest = target.preview.density.iter().copied().max().unwrap_or(Density::ONE);
            let room = target.preview.at(densest).size.unwrap_or(DEFAULT_PREVIEW);
            record::set_reveal(&mut level.record, reveal.pixels(), room);
        }
        Ok(level)
    }

    /// A level that has its solution, and needs no check.
    pub fn with_record(
        level: Level,
        mut record: PuzzleRecord,
        fingerprint: Fingerprint,
        finding: Finding,
        target: &Target,
        saves: Option<&Saves>,
    ) -> Result<Self> {
        let body = &level.puzzle.body;
        // A level that is restored from an earlier pack has the first theme's colours as its own.
        let palettes = record.palettes.split_terminator(';');
        let earlier: Vec<_> =
            palettes.flat_map(|it| PuzzleRecord { palette: it.into(), ..record.clone() }.body()).collect();
        let views = |state: State| -> Result<Vec<_>> {
            let view = |(theme, style)| resolve::view(earlier.get(theme).unwrap_or(body), state, style, target.budget);
            target.styles().enumerate().map(view).collect()
        };
        let thumbnails = views(State::of_thumbnail(body))?;
        let progress = match saves {
            Some(saves) => saves.with_state(&level, |state| match state {
                State::Progress(_) => views(state),
                State::Start | State::Solved => Ok(Vec::new()),
            })?,
            None => Vec::new(),
        };
        let palettes: Vec<_> =
            thumbnails.iter().zip(target.styles()).map(|(view, style)| record::palette(view, style)).collect();
        record.palettes = if palettes.len() > 1 { palettes.join(";") } else { String::new() };
        record.palette.clone_from(&palettes[0]);
        let finding = Finding { solution: None, ..finding };
        let Level { place, puzzle: Puzzle { metadata, body }, reveal, .. } = level;
        let (limit, pictures) = Default::default();
        Ok(Self { record, place, fingerprint, metadata, finding, limit, body, thumbnails, progress, reveal, pictures })
    }

    /// Whether its label disagrees with its grade.
    pub fn is_mislabelled(&self) -> bool {
        self.metadata.difficulty.as_deref().is_some_and(|label| self.finding.disagrees_with(label))
    }

    /// What to say if it is harder than its limit.
    pub fn excess(&self) -> Option<String> {
        let (grade, limit, id) = (self.finding.difficulty?, self.limit?, &self.record.id);
        (grade > limit)
            .then(|| format!("the level `{id}` grades as {}, and max-difficulty is {}", grade.name(), limit.name()))
    }
}
