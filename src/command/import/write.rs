//! Puts new levels into their folder, without undoing what the user has done there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::art::Art;
use super::folder::{Folder, Level};
use super::job::Job;
use super::make::NewLevel;
use crate::base::{Diagnostic, Result, id};
use crate::format::Note;
use crate::project::files::disk::{self, Flush};
use crate::project::files::guard::{Guard, keep_beside};
use crate::project::files::notes::{Line, pixel_hash_of, size_in};
use crate::project::files::output::Destination;
use crate::project::files::paths::extension;
use crate::project::files::source::Suffixes;

pub struct Writer<'a> {
    pub folder: Folder,
    guard: &'a Guard<'a>,
    /// The path of all art of this run, by its key.
    art_paths: HashMap<&'a Path, &'a Path>,
    /// The levels whose art is not known, by their pixels.
    unknown: HashMap<[Option<String>; 2], Vec<usize>>,
}

/// A level on its way into the folder.
pub struct Delivery<'a> {
    pub job: &'a Job,
    pub art: &'a Art,
    pub new: &'a NewLevel,
    pub warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Writer<'a> {
    pub fn new(folder: Folder, guard: &'a Guard<'a>, all: &[&'a Art]) -> Self {
        let mut unknown = HashMap::<_, Vec<_>>::new();
        for (index, level) in folder.levels.iter().enumerate().filter(|(_, it)| !it.is_listed_elsewhere) {
            if level.art.is_none() {
                unknown.entry(level.line.pixels()).or_default().push(index);
            }
        }
        Self { folder, guard, art_paths: all.iter().map(|art| (&*art.key, &*art.source.path)).collect(), unknown }
    }

    /// `own` is the level that this part of the art gave before. Returns the index of the level, and whether it was
    /// written.
    ///
    /// # Errors
    /// Also with a warning, if a level was kept although the art now gives another.
    pub fn put(&mut self, own: Option<usize>, mut it: Delivery) -> Result<(usize, bool)> {
        let Some(index) = own.or_else(|| self.adopt(&mut it)) else { return self.create(None, it) };
        let (level, new) = (&self.folder.levels[index], &it.new.line);
        let ids = level.ids(it.art);
        let (force, restore) = (it.job.forces(&ids), it.job.restores(&ids));
        // An import that was stopped may have written the files, and not yet the notes.
        let is_written = level.line.note.seal != new.note.seal && level.line.pixels() == new.pixels();
        if level.line.deleted && restore {
            self.create(Some(index), it)
        } else if level.line.deleted || own.is_none() && !force {
            self.folder.levels[index].line.origin.clone_from(&new.origin);
            Ok((index, false))
        } else if level.is_edited() && !is_written && !force {
            Ok((index, self.keep(index, it, restore)?))
        } else {
            Ok((index, self.replace(index, it, restore || force)?))
        }
    }

    /// Leaves an edited level as it is, but for a lost reveal that is to be restored. Returns whether it wrote that.
    fn keep(&mut self, index: usize, it: Delivery, restores_reveal: bool) -> Result<bool> {
        let (level, new) = (&self.folder.levels[index], &it.new.line);
        let (mask, reveal) = (self.folder.mask_of(level), self.folder.reveal_of(level));
        let is_restored = restores_reveal && level.has_lost_reveal();
        if is_restored {
            self.write(&[(&reveal, &it.new.reveal)], true, it.warnings)?;
            let level = &mut self.folder.levels[index];
            (level.reveal, level.line.reveal) = (Some(reveal), new.reveal.clone());
        }
        let line = &mut self.folder.levels[index].line;
        if line.note.seal != new.note.seal {
            let warning = Diagnostic::warning("kept this level, since it was edited, though its art now gives another");
            return Err(warning.in_file(&mask).with_hint("--force replaces it, and `skip` in its recipe settles it"));
        }
        line.origin.clone_from(&new.origin);
        Ok(is_restored)
    }

    /// Writes the files whose content differs, wherever the level now is. Returns whether the level has changed.
    fn replace(&mut self, index: usize, it: Delivery, restores_reveal: bool) -> Result<bool> {
        let (level, new) = (&self.folder.levels[index], &it.new.line);
        let (mask, reveal) = (self.folder.mask_of(level), self.folder.reveal_of(level));
        let has_reveal = level.reveal.is_some();
        let is_reveal_due = if has_reveal { level.line.reveal != new.reveal } else { restores_reveal };
        let mut files = Vec::from_iter(is_reveal_due.then_some((&reveal, &it.new.reveal)));
        let in_mask = |line: &Line| (line.mask.clone(), Note { seal: None, ..line.note.clone() });
        files.extend((in_mask(&level.line) != in_mask(new)).then_some((&mask, &it.new.mask)));
        let is_changed = self.write(&files, level.is_edited(), it.warnings)? || level.line.note != new.note;
        let line = Line { file: level.line.file.clone(), ..new.clone() };
        self.folder.set(Some(index), it.art, line, (has_reveal || restores_reveal).then_some(reveal));
        Ok(is_changed)
    }

    /// Finds the level among those whose art is not known: from version 0.1.0, or from before the notes were lost.
    fn adopt(&mut self, it: &mut Delivery) -> Option<usize> {
        let (new, levels) = (&it.new.line, &self.folder.levels);
        let is_like = |&index: &usize| {
            let Level { line, art, is_listed_elsewhere, .. } = &levels[index];
            // Another version may have traced the same art to other pixels.
            let [size, new_size] = [line, new].map(|line| line.note.seal.as_deref().and_then(size_in));
            let was_imported = size == new_size && !is_listed_elsewhere;
            art.is_none() && (line.deleted || was_imported || line.mask == new.mask || line.reveal == new.reveal)
        };
        let renamed = self.unknown.get(&new.pixels()).into_iter().flatten().copied();
        let is_same = |&index: &usize| levels[index].art.is_none() && levels[index].line.note.mural == new.note.mural;
        let index = self.folder.at(&new.file).filter(is_like).or_else(|| renamed.into_iter().find(is_same))?;

        let level = &levels[index];
        let mut line = Line { origin: new.origin.clone(), ..level.line.clone() };
        line.note.mural = line.note.mural.or(new.note.mural.clone());
        line.reveal = line.reveal.or(new.reveal.clone());
        line.note.start = line.note.start.or(new.note.start.clone().filter(|_| line.mask == new.mask));
        let is_unedited = line.pixels() == new.pixels();
        line.note.seal = if is_unedited { Some(line.seal()) } else { new.note.seal.clone() };
        if !is_unedited && !line.deleted && !it.job.forces(&[level.id(), it.new.id.clone()]) {
            let warning = Diagnostic::warning("kept this level, though its art now gives another; it counts as edited");
            it.warnings.push(warning.in_file(&self.folder.mask_of(level)).with_hint("--force replaces it"));
        }
        Some(self.folder.set(Some(index), it.art, line, level.reveal.clone()))
    }

    /// Writes a level that is not in the folder. `deleted` is the line that it has, if it is being restored.
    fn create(&mut self, deleted: Option<usize>, it: Delivery) -> Result<(usize, bool)> {
        let levels = &self.folder.levels;
        let holder = |file: &str| self.folder.at(file).filter(|&index| !levels[index].line.deleted);
        // A level comes back under the name that it last had in this folder, if that is free.
        let is_free = |level: &&Level| id::is_id(&level.id()) && holder(&level.line.file).is_none();
        let id = deleted.map(|index| &levels[index]).filter(is_free).map_or(it.new.id.clone(), Level::id);
        let Suffixes { mask, reveal } = Suffixes::default();
        let line = Line { file: format!("{id}{mask}.png"), ..it.new.line.clone() };
        let destination = Destination::Folder(self.folder.path.clone());
        let mut path =
            |suffix| destination.path(&format!("{id}{suffix}"), "png", it.warnings).map(Option::unwrap_or_default);
        let (mask, reveal) = (path(mask)?, path(reveal)?);

        let (other, force) = (holder(&line.file), it.job.forces(std::slice::from_ref(&id)));
        let other_level = other.map(|index| &levels[index]);
        if let Some(path) = other_level.and_then(|level| self.art_paths.get(level.art.as_deref()?)) {
            let message = format!("the id `{id}` is also that of a level of {}, ignoring case", path.display());
            return Err(Diagnostic::error(message).with_hint("rename one of them"));
        } else if let Some(origin) = other_level.and_then(|level| level.line.origin.as_ref()).filter(|_| !force) {
            let message = format!("not imported, since {} is from other art, {}", mask.display(), origin.art);
            return Err(Diagnostic::error(message).with_hint("rename the art or the level; --force replaces the level"));
        }
        let is_in_the_way = |path: &Path, hash| path.exists() && &pixel_hash_of(path) != hash;
        let is_taken = other.is_some() || mask.exists() || deleted.is_none() && is_in_the_way(&reveal, &line.reveal);
        if is_taken && !force {
            let warning = Diagnostic::warning("kept this level, since it is not known to be from the art of that name");
            return Err(warning.in_file(if mask.exists() { &mask } else { &reveal }).with_hint("--force replaces it"));
        }
        // The other level's name may be in another case, which some systems would keep beside the new one.
        let (mask, reveal) = match other_level {
            Some(level) => (self.folder.mask_of(level), level.reveal.clone().unwrap_or(reveal)),
            None => (mask, reveal),
        };
        let line = Line { file: other_level.map_or(line.file, |level| level.line.file.clone()), ..line };
        let keeps_copies = other_level.is_none_or(|level| level.art.is_none() || level.is_edited());
        self.write(&[(&reveal, &it.new.reveal), (&mask, &it.new.mask)], keeps_copies, it.warnings)?;
        if let Some(level) = other.map(|index| &mut self.folder.levels[index]) {
            (level.line.deleted, level.reveal, level.is_unlisted) = (true, None, level.art.is_none());
        }
        Ok((self.folder.set(deleted, it.art, line, Some(reveal)), true))
    }

    /// The reveal must come first: a mask without one would be a level. Returns whether any file was written.
    fn write(
        &self,
        files: &[(&PathBuf, &Vec<u8>)],
        keeps_copies: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<bool> {
        for (path, _) in files {
            self.folder.check_writable()?;
            self.guard.check(path)?;
            if extension(path) != "png" {
                return Err(Diagnostic::error("not replaced, since it is no longer a PNG").in_file(path));
            }
        }
        let mut is_changed = false;
        for (path, new) in files {
            is_changed |= disk::write_unless(path, new, Flush::No, || {
                if keeps_copies {
                    let copy = keep_beside(path, &disk::read(path)?)?;
                    let message =
                        format!("replaced a file that may have been edited, and kept it as {}", copy.display());
                    warnings.push(Diagnostic::warning(message).in_file(path));
                }
                Ok(())
            })?;
        }
        Ok(is_changed)
    }
}
