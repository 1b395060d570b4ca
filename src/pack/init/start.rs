//! What a project that has no `thumbgen.toml` starts with: its own levels if it has any, and otherwise a sample.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::adoption::{self, Adoption, Group};
use super::scan;
use super::template::{self, GameKind, Settings, Target};
use super::weigh::{LeftOut, LevelFile};
use crate::base::{Diagnostic, Observer, plural, some_of};
use crate::engine::hook::Step;
use crate::project::catalog::Catalog;
use crate::project::config::FILE_NAME as CONFIG;
use crate::project::files::disk;
use crate::puzzle::check::{self, Verdict};
use crate::puzzle::{Difficulty, PuzzleKind};

pub struct Start {
    pub steps: Vec<Step>,
    pub findings: Vec<String>,
    /// Whether levels are in the folder that a new project has for them.
    pub uses_puzzle_folder: bool,
}

/// How many of the levels have each fault.
#[derive(Default)]
struct Verdicts {
    /// Those that may have several solutions, and can be packed all the same.
    ambiguous: usize,
    /// Those that have none, and the nonograms whose clues leave the picture open.
    unsolved: usize,
    past_line_logic: usize,
}

impl Start {
    /// `puzzles` is the folder that a new project has for its levels.
    pub fn new(dir: &Path, kind: Option<GameKind>, puzzles: &str, target: &Target, observer: &dyn Observer) -> Self {
        let wanted = kind.map(|kind| if kind == GameKind::Sudoku { PuzzleKind::Sudoku } else { PuzzleKind::Nonogram });
        let (mut scan, (sample_name, sample)) = (scan::run(dir, wanted, puzzles), template::sample(kind));
        let sample_path = format!("{puzzles}/{sample_name}");
        // A run that was stopped may have left the sample.
        let is_sample = |file: &LevelFile| {
            file.path == sample_path && file.source.bytes().is_ok_and(|it| *it == *sample.as_bytes())
        };
        if scan.files.iter().all(is_sample) {
            scan.files.clear();
        }
        let adoption = adoption::of(&mut scan, puzzles);
        let (mut findings, mut steps) = (findings(&adoption, &scan.others), Vec::new());
        if adoption.groups.is_empty() {
            findings.push("found no levels; if you have some, `thumbgen inspect FILE` shows how to read them".into());
            steps.push(Step::create(&sample_path, sample));
            steps.push(Step::tell(format!("put your puzzles in {puzzles}/, in place of the sample")));
        } else {
            let mut keys = adoption.groups.iter().flat_map(|group| &group.tables).flat_map(|(_, keys)| keys);
            steps.push(Step::tell(if keys.any(|key| key.doubt.is_some()) {
                format!(
                    "in {CONFIG}, settle each line under \"Check this\" and remove its `#`; `pack` stops until then"
                )
            } else {
                format!("look over {CONFIG}: its `inputs` should be all your levels, under your game's ids")
            }));
        }

        let verdicts = Verdicts::of(&adoption);
        if verdicts.ambiguous > 0 {
            let levels = plural(verdicts.ambiguous, "level");
            let message = format!("there may be more than one solution to {levels}; {CONFIG} accepts that");
            let hint = "`thumbgen check` lists them, and `thumbgen fix` repairs them";
            observer.report(Diagnostic::warning(message).with_hint(hint));
        }
        if verdicts.unsolved > 0 {
            let levels = plural(verdicts.unsolved, "level");
            steps.push(Step::tell(format!(
                "mend {levels} for which no one solution is stored or follows from the puzzle; `thumbgen pack` names them"
            )));
        }

        let chapters = template::catalog(kind, &adoption.labels);
        let catalog = chapters.as_ref().map(|_| catalog_name(dir));
        steps.extend(catalog.zip(chapters).map(|(name, text)| Step::create(name, text)));
        let (is_strict, needs_no_guess) = (verdicts.ambiguous == 0, verdicts.past_line_logic == 0);
        let settings = Settings { kind, target, puzzles, adoption: &adoption, catalog, is_strict, needs_no_guess };
        steps.push(Step::create(CONFIG, settings.to_toml()));
        Self { steps, findings, uses_puzzle_folder: adoption.groups.iter().all(|group| group.inputs == [puzzles]) }
    }
}

impl Verdicts {
    fn of(adoption: &Adoption) -> Self {
        let puzzles: Vec<_> =
            adoption.groups.iter().flat_map(|group| &group.files).flat_map(LevelFile::puzzles).collect();
        let findings: Vec<_> = puzzles.par_iter().map(|puzzle| check::check(&puzzle.body, scan::BUDGET).ok()).collect();
        let mut verdicts = Self::default();
        for (puzzle, finding) in puzzles.iter().zip(findings) {
            match finding.as_ref().map(|finding| finding.verdict) {
                Some(Verdict::Unique) => {}
                Some(Verdict::Multiple | Verdict::Unknown) if puzzle.body.has_solution() => verdicts.ambiguous += 1,
                Some(Verdict::Multiple) if puzzle.body.kind() == PuzzleKind::Sudoku => verdicts.ambiguous += 1,
                // `pack` has more steps to spend on it.
                Some(Verdict::Unknown) => {}
                _ => verdicts.unsolved += 1,
            }
            let is_easy = finding.and_then(|it| it.difficulty).is_some_and(|grade| grade <= Difficulty::Medium);
            verdicts.past_line_logic += usize::from(!is_easy);
        }
        verdicts
    }
}

/// A game may have a `levels.toml` of its own, which is no catalogue.
fn catalog_name(dir: &Path) -> &'static str {
    const USUAL: &str = "levels.toml";
    let path = dir.join(USUAL);
    let is_other = path.exists() && disk::read_text(&path).and_then(|text| Catalog::parse(&path, text)).is_err();
    if is_other { "thumbgen-levels.toml" } else { USUAL }
}

/// For the user: a line for each group of levels, and for each reason to leave files out.
fn findings(adoption: &Adoption, others: &[(String, LeftOut)]) -> Vec<String> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for (path, reason) in others {
        by_reason.entry(*reason).or_default().push(&**path);
    }
    let left_out = by_reason.into_iter().filter_map(|(reason, paths)| {
        let what = match reason {
            LeftOut::Damaged => "could not read what seems meant as levels (`thumbgen inspect` shows why)",
            LeftOut::Unread => "left out what lies among levels but has none that thumbgen can read",
            LeftOut::Test => "left out the grids of tests",
            LeftOut::Copy => "left out copies of those levels",
            LeftOut::Solutions => "left out sudoku that are only solutions",
            LeftOut::OtherKind => "left out the other kind of puzzle",
            LeftOut::OtherGrid => "left out grids that seem to be no levels, such as tile maps and examples",
            LeftOut::Picture => "left out pictures that seem to be no levels",
            LeftOut::Unrelated => return None,
        };
        Some(format!("{what}, in {}", some_of("file", paths.into_iter())))
    });
    adoption.groups.iter().map(found).chain(left_out).collect()
}

fn found(group: &Group) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for puzzle in group.files.iter().flat_map(|file| file.puzzles()) {
        *counts.entry(puzzle.body.kind().name()).or_default() += 1;
    }
    let counts: Vec<_> = counts.into_iter().map(|(kind, count)| plural(count, &format!("{kind} level"))).collect();
    let place = match &group.inputs[..] {
        [only] => only.clone(),
        inputs => some_of("file", inputs.iter().map(String::as_str)),
    };
    let ids = match &group.ids.all[..] {
        [] if group.ids.template.is_some() => {
            ", but some ids are missing or repeat; `thumbgen pack` names them".to_owned()
        }
        [] => String::new(),
        [only] => format!(", with the id `{only}`"),
        [first, .., last] => format!(", with the ids `{first}` to `{last}`"),
    };
    format!("found {} in {place}{ids}", counts.join(" and "))
}
