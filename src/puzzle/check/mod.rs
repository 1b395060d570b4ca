//! Verdicts on puzzles: how many solutions each has, and how hard it is.

mod doubts;
mod effort;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use doubts::{color_blind_doubts, doubts};

use crate::base::{Diagnostic, Result, plural};
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::puzzle::solve::{self, Grade, Solutions};
use crate::puzzle::{Body, Fingerprint, Progress, PuzzleKind};

/// Solves and grades a puzzle. `budget` limits the steps spent on its verdict.
pub fn check(body: &Body, budget: u64) -> Result<Finding> {
    let solutions = solve::solve(body, budget)?;
    let mut finding = Finding {
        verdict: Verdict::Unknown,
        difficulty: None,
        rating: 0.0,
        effort: 0,
        techniques: Vec::new(),
        cells: Vec::new(),
        kind: body.kind(),
        solution: solutions.first().cloned(),
    };
    match &solutions {
        Solutions::Unknown(_) => {}
        Solutions::None => {
            finding.verdict = Verdict::None;
            if let Body::Sudoku(sudoku) = body {
                let clashing_givens = sudoku.houses().conflicts(sudoku.givens());
                finding.cells = clashing_givens.into_iter().map(|cell| sudoku.givens().coordinates(cell)).collect();
            }
        }
        Solutions::Multiple(first, second) => {
            finding.verdict = Verdict::Multiple;
            finding.cells = first.differences(second);
        }
        Solutions::Unique(solution) => {
            let grade = grade(body, solution);
            finding.verdict = Verdict::Unique;
            finding.difficulty = Some(grade.difficulty);
            finding.rating = f64::from(grade.tenths) / 10.0;
            finding.effort = effort::seconds(body, grade.tenths);
            finding.techniques = grade.techniques.into_iter().map(str::to_owned).collect();
        }
    }
    Ok(finding)
}

fn grade(body: &Body, solution: &Progress) -> Grade {
    match (body, solution) {
        (Body::Nonogram(puzzle), Progress::Nonogram(picture)) => {
            solve::nonogram::grade(&puzzle.clues(), puzzle.start(), picture)
        }
        (Body::Sudoku(puzzle), Progress::Sudoku(save)) => solve::sudoku::grade(puzzle, save.digits()),
        (Body::Nonogram(_) | Body::Sudoku(_) | Body::Art(_), _) => unreachable!("a solution is of its puzzle's kind"),
    }
}

/// What checking found out about one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// How many solutions it has.
    pub verdict: Verdict,
    /// Its grade. Only a puzzle with one solution has one.
    pub difficulty: Option<Difficulty>,
    /// Its difficulty on a scale of 1 to 10, or 0 where there is no grade.
    pub rating: f64,
    /// About how many seconds it takes a practised player, or 0 where there is no grade.
    #[serde(default)]
    pub effort: u32,
    /// The techniques that solving it takes, easiest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub techniques: Vec<String>,
    /// The cells at fault, as `(x, y)` from 0: where a second solution differs, or the givens that clash.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<(usize, usize)>,
    pub(crate) kind: PuzzleKind,
    /// The file's own solution if it has one, and otherwise the first that was found.
    pub(crate) solution: Option<Progress>,
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    None,
    /// The solver ran out of steps before it could tell.
    Unknown,
}

impl Finding {
    /// An error for a puzzle without a solution, and a warning for any other that is not known to have just one.
    pub(crate) fn problem(&self) -> Option<Diagnostic> {
        Some(match self.verdict {
            Verdict::Unique => return None,
            Verdict::Multiple => Diagnostic::warning(format!(
                "the puzzle has more than one solution: two differ in {}",
                cell_list(&self.cells)
            ))
            .with_hint("`thumbgen fix` repairs it"),
            Verdict::None if self.cells.is_empty() => Diagnostic::error("the puzzle has no solution"),
            Verdict::None => {
                Diagnostic::error(format!("the puzzle has no solution: its givens clash in {}", cell_list(&self.cells)))
            }
            Verdict::Unknown => {
                let open = if self.solution.is_some() { "a second solution" } else { "a solution" };
                Diagnostic::warning(format!("the step budget ran out, so it is unknown whether the puzzle has {open}"))
                    .with_hint("raise --budget")
            }
        })
    }

    /// Whether an author's label is at odds with the grade. A label that names no known grade is not.
    pub(crate) fn disagrees_with(&self, label: &str) -> bool {
        let (Some(labelled), Some(found)) = (grades_of_label(label), self.difficulty) else { return false };
        let is_near_enough = self.kind == PuzzleKind::Nonogram && is_label_near(&labelled, found);
        !labelled.contains(&found) && !is_near_enough
    }
}

/// As in `4 cells (r1c1, r1c2, r2c1, r2c2)`.
pub fn cell_list(cells: &[(usize, usize)]) -> String {
    const NAMED: usize = 12;
    let names: Vec<_> = cells.iter().take(NAMED).map(|(x, y)| format!("r{}c{}", y + 1, x + 1)).collect();
    let more = if cells.len() > NAMED { ", ..." } else { "" };
    format!("{} ({}{more})", plural(cells.len(), "cell"), names.join(", "))
}

impl Verdict {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// The grades that an author's label may fairly stand for. `None` for a number or an unknown word, whose scale is unknown.
fn grades_of_label(label: &str) -> Option<RangeInclusive<Difficulty>> {
    let word: String = label.chars().filter(char::is_ascii_alphanumeric).collect();
    Some(match word.to_ascii_lowercase().as_str() {
        "easy" | "veryeasy" | "simple" | "beginner" | "trivial" | "novice" => Easy..=Easy,
        "medium" | "normal" | "moderate" | "intermediate" => Medium..=Medium,
        "hard" | "difficult" => Hard..=Hard,
        "veryhard" | "advanced" | "challenging" | "tough" => Hard..=Expert,
        "expert" | "extreme" | "evil" | "diabolical" | "fiendish" | "master" | "insane" => Expert..=Expert,
        _ => return None,
    })
}

/// Whether a nonogram's label is close enough to its grade. Authors label one by its size as much as by its logic, so
/// the next grade up or down will do, unless the label promises that line logic is enough.
fn is_label_near(labelled: &RangeInclusive<Difficulty>, found: Difficulty) -> bool {
    match found {
        Easy => labelled.contains(&Medium),
        Medium => *labelled.start() <= Hard,
        Hard | Expert => *labelled.end() >= Hard,
    }
}

/// Finds the levels that are the same puzzle as an earlier one.
///
/// For each puzzle so far, it holds what the caller keeps of the first level that had it.
pub struct Duplicates<T>(HashMap<Fingerprint, T>);

impl<T> Duplicates<T> {
    /// Adds a level, and returns the earlier one with the same puzzle if there is one.
    pub fn add(&mut self, fingerprint: Fingerprint, level: impl FnOnce() -> T) -> Option<&T> {
        match self.0.entry(fingerprint) {
            Entry::Occupied(first) => Some(first.into_mut()),
            Entry::Vacant(slot) => {
                slot.insert(level());
                None
            }
        }
    }
}

impl<T> Default for Duplicates<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::solve::DEFAULT_BUDGET;
    use crate::puzzle::{Board, Houses, Nonogram, OwnColors, Sudoku, SudokuGrid};

    #[test]
    fn a_nonograms_label_may_be_one_grade_off_unless_it_hides_probing() {
        let disputed = |rows: &[&str]| {
            let nonogram = Nonogram::from_picture(Board::sketch(rows), OwnColors::default());
            let finding = check(&Body::Nonogram(nonogram), DEFAULT_BUDGET).unwrap();
            ["Easy", "Medium", "Hard", "Expert"].map(|label| finding.disagrees_with(label))
        };
        assert_eq!(disputed(&[".#.", "###", ".#."]), [false, false, true, true]);
        assert_eq!(disputed(&["##..", "..##", "#..#", ".##."]), [true, true, false, false]);
    }

    #[test]
    fn a_stored_solution_is_the_one_kept_of_several() {
        let digits: [u8; 81] = std::array::from_fn(|cell| (9 - (cell / 9 * 3 + cell / 27 + cell % 9) % 9) as u8);
        let (blank, stored) = (Sudoku::new(Houses::CLASSIC, SudokuGrid::new([0; 81])), SudokuGrid::new(digits));
        let finding = check(&Body::Sudoku(blank.with_solution(stored.clone()).unwrap()), 0).unwrap();
        assert_eq!((finding.verdict, finding.solution), (Verdict::Multiple, Some(stored.into())));
    }
}
