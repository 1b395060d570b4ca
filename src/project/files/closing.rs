//! What is said of a run's files once, when all have been read.

use super::reading::FileOutcome;
use super::source::InputFile;
use crate::base::{Diagnostic, PassReason, Position};
use crate::format::Guess;

/// Files go by their index among the sources.
#[derive(Default)]
pub struct Closing {
    /// Those that held no level.
    pub barren: Vec<(usize, PassReason)>,
    pub guesses: Vec<(Guess, usize, Position)>,
}

impl Closing {
    pub fn note(&mut self, source: usize, outcome: &FileOutcome) {
        match outcome {
            FileOutcome::Read(document) => {
                self.guesses.extend(document.guesses.iter().map(|&(guess, position)| (guess, source, position)));
            }
            FileOutcome::PassedOver(reason, _) => self.barren.push((source, *reason)),
            FileOutcome::Failed(_) => {}
        }
    }

    /// One for each kind of guess, where it was first made.
    pub fn guess_warnings(&mut self, sources: &[InputFile]) -> Vec<Diagnostic> {
        self.guesses.sort();
        let mut warnings = Vec::new();
        for alike in self.guesses.chunk_by(|a, b| a.0 == b.0) {
            let (guess, source, position) = alike[0];
            warnings.push(guess.warning(alike.len() - 1).at(position).in_file(&sources[source].path));
        }
        warnings
    }
}
