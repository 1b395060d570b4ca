//! Gives each picture level its line of the notes, even if it has since been renamed, moved or edited.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::notes::{self, Line, Notes, pixel_hash_of, size_in};
use super::paths::{real_path, tidy_path};
use super::source::{Found, InputFile, Noted, Origin};
use crate::base::{Diagnostic, id};

pub fn attach(found: &mut Found) {
    let is_picture = |source: &InputFile| source.is_on_disk() && source.is_picture();
    let pictures: Vec<_> = (0..found.sources.len()).filter(|&index| is_picture(&found.sources[index])).collect();
    let mut lines = read_lines(found, &pictures);
    if lines.is_empty() {
        return;
    }
    // Where two lines fit a file alike, the one that says more gets it.
    lines.sort_by_key(|(_, line)| (line.deleted, line.origin.is_none(), line.note.start.is_none()));

    let mut places = Places::default();
    let mut noted = Vec::new();
    let mut files: Vec<_> =
        pictures.iter().map(|&index| &found.sources[index]).map(|it| places.of_source(it)).collect();
    // A level that is not among the inputs keeps its line, which a copy of it might otherwise take.
    let mut listed: HashSet<_> = files.iter().map(|file| file.place.clone()).collect();
    for (path, line) in &lines {
        let unseen = places.of(notes::resolve(path, &line.file));
        if !line.deleted && listed.insert(unseen.place.clone()) && unseen.path.is_file() {
            files.push(unseen.clone());
        }
        noted.push(Marks { mask: line.mask.clone(), reveal: line.reveal.clone(), is_deleted: line.deleted, ..unseen });
    }
    files.par_iter_mut().for_each(|file| file.mask = pixel_hash_of(&file.path));
    let owners = pair(&noted, &mut files);

    for ((&index, owner), file) in pictures.iter().zip(&owners).zip(&files) {
        let Some((path, line)) = owner.map(|owner| lines[owner].clone()) else { continue };
        let (source, mut note) = (&mut found.sources[index], line.note.clone());
        // A picture of another size is no longer import's, and is read like the user's other art.
        note.seal = note.seal.filter(|seal| size_in(seal) == file.mask.as_deref().and_then(size_in));
        if let Some(reveal) = source.reveal.as_mut().filter(|_| note.seal.is_some()) {
            reveal.declared = Default::default();
        }
        source.noted = Some(Box::new(Noted { path, line, note }));
    }
    if owners[..pictures.len()].contains(&None) {
        let taken: HashSet<_> = owners.into_iter().flatten().collect();
        let lost = (0..lines.len()).filter(|index| !taken.contains(index) && !noted[*index].path.is_file());
        found.problems.extend(lost.filter_map(|index| lost_tile(&lines[index].0, &lines[index].1)));
    }
}

/// A lost start shows as a puzzle that needs a guess, but nothing else would tell of a lost place in a mural.
fn lost_tile(path: &Path, line: &Line) -> Option<Diagnostic> {
    let mural = line.note.mural.as_ref().filter(|_| !line.deleted)?;
    let message = format!("found no level for {}, which is a tile of the mural `{}`", line.file, mural.name);
    let hint = "if it was renamed and redrawn, write its new name here; if it was deleted, run `thumbgen import`";
    Some(Diagnostic::warning(message).with_hint(hint).in_file(path))
}

/// The lines of all notes beside the pictures, above them, and in the folders that were searched, each with its file.
fn read_lines(found: &mut Found, pictures: &[usize]) -> Vec<(PathBuf, Line)> {
    let paths = pictures.iter().map(|&index| &found.sources[index]);
    let beside = |source: &InputFile| source.path.with_file_name(notes::FILE_NAME);
    found.sought.extend(paths.clone().filter(|source| source.origin == Origin::Named).map(beside));

    let mut own: Vec<_> = paths.filter_map(|source| source.path.parent()).collect();
    own.dedup();
    let whole: Vec<_> = own.iter().map(|folder| tidy_path(folder)).collect();
    let searched = found.folders.iter().map(PathBuf::as_path).filter(|_| !pictures.is_empty());
    let above = own.iter().copied().chain(whole.iter().map(PathBuf::as_path)).flat_map(Path::ancestors);
    let (mut tried, mut real) = (HashSet::new(), HashSet::new());
    let candidates = searched.chain(above).filter(|folder| tried.insert(*folder)).map(|it| it.join(notes::FILE_NAME));
    found.notes = candidates.filter(|path| path.is_file() && real.insert(real_path(path))).collect();

    let mut lines = Vec::new();
    for path in &found.notes {
        match Notes::read(path) {
            Ok(notes) => lines.extend(notes.lines.into_iter().map(|line| (path.clone(), line))),
            Err(error) => found.problems.push(error),
        }
    }
    lines
}

/// What a level is known by, as a line has it or as its files have it.
#[derive(Clone, Default)]
struct Marks {
    path: PathBuf,
    reveal_path: Option<PathBuf>,
    /// One spelling for all the ways to reach the mask.
    place: String,
    name: String,
    mask: Option<String>,
    reveal: Option<String>,
    is_deleted: bool,
}

/// The real path of each folder so far, since most levels share theirs.
#[derive(Default)]
struct Places(HashMap<PathBuf, String>);

impl Places {
    fn of(&mut self, path: PathBuf) -> Marks {
        let real = |folder: &PathBuf| id::folded(&real_path(folder).to_string_lossy());
        let folder = self.0.entry(path.with_file_name("")).or_insert_with_key(real);
        let name = id::folded(&path.file_name().unwrap_or_default().to_string_lossy());
        Marks { place: format!("{folder}/{name}"), name, path, ..Marks::default() }
    }

    fn of_source(&mut self, source: &InputFile) -> Marks {
        Marks { reveal_path: source.reveal.as_ref().map(|reveal| reveal.path.clone()), ..self.of(source.path.clone()) }
    }
}

/// For each file, the index of its line. The strongest evidence is used first.
fn pair(lines: &[Marks], files: &mut [Marks]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { owners: vec![None; files.len()], is_taken: vec![false; lines.len()] };
    let mut masks = HashMap::<_, usize>::new();
    lines.iter().for_each(|line| *masks.entry(&line.mask).or_default() += 1);
    // This settles nearly all, so that few reveals are decoded.
    let is_only_mask = |it: &Marks| masks.get(&it.mask) == Some(&1);
    pairs.by(lines, files, |it| is_only_mask(it).then(|| (it.place.clone(), it.mask.clone())));
    if !pairs.is_taken.contains(&false) {
        return pairs.owners;
    }
    let open =
        files.par_iter_mut().zip(&pairs.owners).filter(|(file, owner)| owner.is_none() && file.reveal_path.is_some());
    open.for_each(|(file, _)| file.reveal = file.reveal_path.as_deref().and_then(pixel_hash_of));

    let pixels = |it: &Marks| Some((it.mask.clone()?, it.reveal.clone()));
    pairs.by(lines, files, |it| Some((it.place.clone(), pixels(it)?)));
    // One of the two files was edited, unless both are those of another line: then levels have swapped names.
    let open = lines.iter().zip(&pairs.is_taken).filter(|(_, is_taken)| !**is_taken);
    let open: HashSet<_> = open.map(|(line, _)| pixels(line)).collect();
    let swapped: HashSet<_> = files.iter().filter(|file| open.contains(&pixels(file))).map(|it| &it.place).collect();
    let edited_place = |it: &Marks| (!swapped.contains(&it.place)).then(|| it.place.clone());
    pairs.by(lines, files, |it| Some((edited_place(it)?, it.mask.clone()?)));
    pairs.by(lines, files, |it| Some((edited_place(it)?, it.reveal.clone()?)));
    // It was moved, or else renamed.
    pairs.by(lines, files, |it| Some((it.name.clone(), pixels(it)?)));
    pairs.by(lines, files, pixels);
    // It was renamed, and one file was edited. Small masks are often alike by chance.
    pairs.by(lines, files, |it| it.reveal.clone());
    pairs.by(lines, files, |it| it.mask.clone().filter(|_| !it.is_deleted));
    // Both files were edited. The name of a deleted level is free for another.
    pairs.by(lines, files, |it| (!it.is_deleted).then(|| it.place.clone()));
    pairs.owners
}

struct Pairs {
    owners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs {
    /// Pairs the open lines and files that have the same key. Several with one key, such as the plain tiles of a mural
    /// that was renamed, pair up in the order of their names.
    fn by<K: Eq + std::hash::Hash>(&mut self, lines: &[Marks], files: &[Marks], key: impl Fn(&Marks) -> Option<K>) {
        let in_order = |all: &[Marks], mut open: Vec<usize>| {
            open.sort_by(|&a, &b| {
                all[a].is_deleted.cmp(&all[b].is_deleted).then_with(|| id::natural_order(&all[a].name, &all[b].name))
            });
            open.into_iter().filter_map(|index| Some((key(&all[index])?, index))).collect::<Vec<_>>()
        };
        let mut waiting = HashMap::<K, VecDeque<usize>>::new();
        for (key, line) in in_order(lines, (0..lines.len()).filter(|&line| !self.is_taken[line]).collect()) {
            waiting.entry(key).or_default().push_back(line);
        }
        for (key, file) in in_order(files, (0..files.len()).filter(|&file| self.owners[file].is_none()).collect()) {
            if let Some(line) = waiting.get_mut(&key).and_then(VecDeque::pop_front) {
                (self.owners[file], self.is_taken[line]) = (Some(line), true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each level is its name, its mask and its reveal, as one letter each. Returns the name of each file's line.
    fn paired(lines: &str, files: &str) -> String {
        let marks = |level: &str| {
            let [name, mask, reveal] = [0, 1, 2].map(|index| level[index..=index].to_owned());
            Marks { place: name.clone(), name, mask: Some(mask), reveal: Some(reveal), ..Marks::default() }
        };
        let [lines, mut files]: [Vec<_>; 2] = [lines, files].map(|levels| levels.split(' ').map(marks).collect());
        pair(&lines, &mut files).into_iter().map(|owner| owner.map_or("-", |line| &lines[line].name)).collect()
    }

    #[test]
    fn a_level_is_known_by_its_name_or_by_either_file() {
        for (case, lines, files, expected) in [
            ("both files edited", "a1x", "a2y", "a"),
            ("renamed", "a1x b2y", "b2y c1x", "ba"),
            ("renamed, with one file edited", "a1x b2y", "c3x d2z", "ab"),
            ("renamed, with both edited", "a1x", "c3z", "-"),
            ("renumbered", "a1x b2y", "a3z b1x c2y", "-ab"),
            ("tiles with one mask swap names", "a1x b1y", "a1y b1x", "ba"),
            ("names are swapped, and one file edited", "a1x b2y", "a2z b1x", "ba"),
            ("both take the other's name, and are edited", "a1x b2y", "a2z b3x", "ba"),
            ("equal tiles are renamed", "a1x b1x", "d1x c1x", "ba"),
            ("edited beside a copy", "a1x", "a2x b1x", "a-"),
        ] {
            assert_eq!(paired(lines, files), expected, "{case}");
        }
    }
}
