//! Looks through a project for the files that hold its levels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::evidence::{Hint, Strength};
use super::weigh::{self, LeftOut, LevelFile, folder_of};
use crate::project::files::discover::{Input, discover};
use crate::project::files::output::DEFAULT_FOLDER;
use crate::project::files::paths::{extension, or_current};
use crate::project::files::source::{DiscoverOptions, InputFile, Suffixes};
use crate::puzzle::check::{self, Verdict};
use crate::puzzle::{Fingerprint, Puzzle, PuzzleKind};

/// Enough for any level that people play, and little enough for a wrong guess at one to cost no time.
pub const BUDGET: u64 = 1_000_000;

#[derive(Default)]
pub struct Scan {
    pub files: Vec<LevelFile>,
    /// Each other file that a search of its folder would read, by its path from the project.
    pub others: Vec<(String, LeftOut)>,
}

/// With a `kind`, files of the other kind are left out. `own_folder` is where a new project has its levels.
pub fn run(dir: &Path, kind: Option<PuzzleKind>, own_folder: &str) -> Scan {
    let options = DiscoverOptions {
        skip: vec![dir.join(DEFAULT_FOLDER)],
        pairs: Some(Suffixes::default()),
        ..DiscoverOptions::default()
    };
    let dir = or_current(dir);
    let sources = if dir.is_dir() { discover(vec![Input::Path(dir.into())], &options).sources } else { Vec::new() };
    let mut scan = Scan::of(sources, dir);
    scan.leave_out(LeftOut::Test, |file| file.hint == Hint::Test);
    scan.leave_out(LeftOut::OtherKind, |file| kind.is_some() && file.puzzles().all(|it| Some(it.body.kind()) != kind));
    let is_solved = |file: &LevelFile| file.table.keys.iter().any(|key| key.line.starts_with("solved"));
    let has_puzzles = !scan.files.iter().all(is_solved);
    scan.leave_out(LeftOut::Solutions, |file| has_puzzles && is_solved(file));
    scan.leave_out_stray_pictures(own_folder);
    scan.leave_out_stray_grids();
    scan.leave_out_copies();
    scan
}

impl Scan {
    fn of(sources: Vec<InputFile>, dir: &Path) -> Self {
        let weighed = sources.into_par_iter().map(|source| {
            let (path, hint) = weigh::locate(&source, dir);
            (weigh::weigh(&source, &path, hint), path, hint, source)
        });
        let mut weighed: Vec<_> = weighed.collect();
        // A data file beside others of its kind that hold levels is expected to hold some too, whatever its name.
        let kind = |path: &str| (folder_of(path).to_owned(), extension(path.as_ref()));
        let sure = weighed.iter().filter(|(outcome, path, hint, source)| {
            let is_data = !source.is_picture() && !weigh::is_script(source) && path.contains('/');
            is_data
                && matches!((outcome, hint), (Ok((_, Strength::Named | Strength::Proven)), Hint::Levels | Hint::None))
        });
        let kinds: HashSet<_> = sure.map(|(_, path, ..)| kind(path)).collect();
        weighed.par_iter_mut().for_each(|(outcome, path, hint, source)| {
            if matches!(hint, Hint::None | Hint::Other) && kinds.contains(&kind(path)) {
                (*outcome, *hint) = (weigh::weigh(source, path, Hint::Levels), Hint::Levels);
            }
        });
        let mut scan = Self::default();
        for (outcome, path, hint, source) in weighed {
            match outcome {
                Ok((table, strength)) => scan.files.push(LevelFile { path, source, table, hint, strength }),
                Err(reason) => scan.others.push((path, reason)),
            }
        }
        scan
    }

    /// A reveal goes with its level.
    fn leave_out(&mut self, reason: LeftOut, mut is_out: impl FnMut(&LevelFile) -> bool) {
        for file in self.files.extract_if(.., |file| is_out(file)) {
            let reveal = file.source.reveal.as_ref().and_then(|reveal| reveal.path.file_name());
            let reveal = reveal.map(|name| weigh::relative(&Path::new(&file.path).with_file_name(name), Path::new("")));
            self.others.extend([file.path].into_iter().chain(reveal).map(|path| (path, reason)));
        }
    }

    /// A few pictures in any game are small and plain enough to pass for levels. Pictures are taken only where most in
    /// their folder pass, and if they outnumber the levels in other formats.
    fn leave_out_stray_pictures(&mut self, own_folder: &str) {
        let (pictures, texts): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| file.table.document.is_image);
        let named = texts.iter().filter(|file| file.strength >= Strength::Named);
        let are_many = pictures.len() > named.map(|file| file.table.levels()).sum();
        let art = self.others.iter().filter(|(_, reason)| *reason == LeftOut::Picture).map(|(path, _)| (path, -1));
        let mut margins = HashMap::<String, i64>::new();
        for (path, vote) in pictures.iter().map(|file| (&file.path, 1)).chain(art) {
            *margins.entry(folder_of(path).to_owned()).or_default() += vote;
        }
        self.leave_out(LeftOut::Picture, |file| {
            let is_expected = are_many || file.path.split('/').next() == Some(own_folder);
            file.table.document.is_image
                && !weigh::is_mask(&file.source)
                && !(is_expected && margins[folder_of(&file.path)] >= 0)
        });
    }

    /// A solver's example and a bare picture are levels only in a game that has no others.
    fn leave_out_stray_grids(&mut self) {
        let mut counts = HashMap::<_, usize>::new();
        for file in &self.files {
            *counts.entry(file.home()).or_default() += file.table.levels();
        }
        let is_clear = |file: &LevelFile| {
            let is_lone = counts[&file.home()] == 1 && (weigh::is_script(&file.source) || file.hint != Hint::Levels);
            let is_set_apart = file.hint == Hint::Other && file.table.levels() < 3;
            file.strength >= Strength::Named && !is_lone && !is_set_apart
        };
        let is_likely =
            |file: &LevelFile| file.hint != Hint::Other && (file.strength >= Strength::Named || is_mostly_unique(file));
        let has_clear = self.files.iter().any(is_clear);
        self.leave_out(LeftOut::OtherGrid, |file| !if has_clear { is_clear(file) } else { is_likely(file) });
    }

    /// A build or a web site may have the levels a second time. The folder with more counts, and then the nearer one.
    fn leave_out_copies(&mut self) {
        let mut homes = BTreeMap::<_, HashSet<_>>::new();
        for file in &self.files {
            homes.entry(file.home()).or_default().extend(file.puzzles().map(|puzzle| Fingerprint::of(&puzzle.body)));
        }
        let mut homes = Vec::from_iter(homes);
        homes.sort_by_key(|((root, _), puzzles)| (root.starts_with("docs"), Reverse(puzzles.len()), root.len()));
        let (mut seen, mut copies) = (HashSet::new(), HashSet::new());
        for (home, puzzles) in homes {
            if puzzles.is_subset(&seen) {
                copies.insert(home);
            }
            seen.extend(puzzles);
        }
        self.leave_out(LeftOut::Copy, |file| copies.contains(&file.home()));
    }
}

fn is_mostly_unique(file: &LevelFile) -> bool {
    let is_unique = |puzzle: &&Puzzle| check::check(&puzzle.body, BUDGET).is_ok_and(|it| it.verdict == Verdict::Unique);
    2 * file.puzzles().filter(is_unique).count() > file.table.levels()
}
