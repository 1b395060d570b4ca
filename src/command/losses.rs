//! What a conversion drops, said once and not for each of 100,000 puzzles.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::base::{Diagnostic, Observer, plural};
use crate::format::OutputFormat;
use crate::project::levels::Level;

/// The most keys that a warning lists. A file with more uses keys as data, such as the names of its levels.
const MOST_KEYS: usize = 32;
const REVEAL: &str = "the reveal";

#[derive(Default)]
pub struct Losses {
    pub converted: usize,
    /// What the format cannot hold, each with its place in the warning.
    kinds: Extent<(usize, &'static str)>,
    /// What was not read in the first place.
    keys: Extent<String>,
    refusals: HashSet<(Arc<Path>, String)>,
}

/// Some things that were dropped, with the number of puzzles that had any and the file of the first.
#[derive(Default)]
struct Extent<T> {
    things: BTreeSet<T>,
    puzzles: usize,
    first_file: Option<Arc<Path>>,
}

impl Losses {
    /// Counts a puzzle that was written, with its [losses](crate::format::Writer::losses).
    pub fn add(&mut self, level: &Level, format: OutputFormat, mut losses: Vec<(&'static str, bool)>) {
        self.converted += 1;
        losses.push((REVEAL, level.reveal.is_some()));
        losses
            .push(("a player's digits and pencil marks", level.trace.state.is_some() && format != OutputFormat::Json));
        let lost = losses.into_iter().enumerate().filter_map(|(rank, (name, is_lost))| is_lost.then_some((rank, name)));
        self.kinds.add(level, lost);
        let own = level.trace.account.iter().flat_map(|account| &account.unread);
        let own = own.chain(level.puzzle.metadata.fields.keys()).filter(|key| !format.holds_field(&level.puzzle, key));
        self.keys.add(level, own.chain(&level.trace.unread_in_file).cloned());
    }

    pub fn refuse(&mut self, level: &Level, refusal: Diagnostic, observer: &dyn Observer) {
        if self.refusals.insert((level.place.file.clone(), refusal.message().to_owned())) {
            observer.report(level.place.locate(refusal));
        }
    }

    pub fn report(&self, format: OutputFormat, observer: &dyn Observer) {
        if let Some(file) = &self.kinds.first_file {
            let list = self.kinds.list(|&(_, name)| name.to_owned(), "or");
            let warning = Diagnostic::warning(format!("{} cannot hold {list}", format.name()));
            let hint = match self.kinds.things.iter().any(|&(_, name)| name == REVEAL) {
                true => "a reveal still pairs with a converted puzzle that it lies beside",
                false => "json holds all of a puzzle",
            };
            observer.report(warning.with_hint(hint).in_file(file));
        }
        if let Some(file) = &self.keys.first_file {
            let list = self.keys.list(|key| format!("`{key}`"), "and");
            let warning = Diagnostic::warning(format!("left out what thumbgen does not read: {list}"));
            observer.report(warning.with_hint("a [[read]] table can give a field its part in a puzzle").in_file(file));
        }
    }
}

impl<T: Ord> Extent<T> {
    fn add(&mut self, level: &Level, things: impl IntoIterator<Item = T>) {
        let mut things = things.into_iter().peekable();
        if things.peek().is_some() {
            self.puzzles += 1;
            self.first_file.get_or_insert_with(|| level.place.file.clone());
        }
        for thing in things {
            if self.things.len() <= MOST_KEYS {
                self.things.insert(thing);
            }
        }
    }

    fn list(&self, name: impl Fn(&T) -> String, conjunction: &str) -> String {
        let mut names: Vec<_> = self.things.iter().take(MOST_KEYS).map(name).collect();
        let last = if self.things.len() > MOST_KEYS { "more".to_owned() } else { names.pop().unwrap_or_default() };
        let list = if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) };
        if self.puzzles > 1 { format!("{list}, which affects {}", plural(self.puzzles, "puzzle")) } else { list }
    }
}
