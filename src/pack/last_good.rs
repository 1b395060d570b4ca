//! Keeps a broken puzzle in the pack as it last was, so that `--keep-going` costs it neither its ids nor its edits.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::folder::Folder;
use super::level::PackLevel;
use super::read;
use super::state::cache::Cache;
use super::target::Target;
use crate::base::{Grid, id};
use crate::engine::manifest::{self, Manifest, Owner, PuzzleRecord};
use crate::format::art;
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, Level, Place, Reveal, Trace, source_name};
use crate::puzzle::{Fingerprint, Metadata, Puzzle};

/// Puts back the earlier levels that are missing because of an error, each after the level that it followed.
pub fn restore(
    levels: &mut Vec<PackLevel>,
    earlier: &Manifest,
    folder: &Folder,
    batch: &Batch,
    target: &Target,
    saves: Option<&Saves>,
    cache: &Cache,
) {
    let files = batch.faults.sources.iter().map(|&index| &batch.found.sources[index]);
    let broken: HashSet<_> = files.map(|file| id::folded(&source_name(&file.id, &file.path))).collect();
    // A stored pack may have no `source` for its levels.
    let may_be_broken = |it: &PuzzleRecord| {
        batch.faults.is_elsewhere || it.source.is_empty() || broken.contains(&id::folded(&it.source))
    };
    let mut extras = titles_and_fields(earlier);
    let mut from_record = |record: &PuzzleRecord| {
        let puzzle = Puzzle { body: record.body()?, metadata: extras.remove(&*record.id).unwrap_or_default() };
        let fingerprint = Fingerprint::of(&puzzle.body);
        let finding = cache.check(&puzzle.body, fingerprint, target.budget).ok()?;
        let (reveal, place) = (reveal(record, earlier, folder), place(record, target));
        let trace = Trace { name: Some(record.name().to_owned()), ..Trace::default() };
        let level = Level { id: record.id.clone(), puzzle, reveal, mural: None, place, trace };
        // The error may be in its save, which then goes undrawn.
        let with =
            |saves| PackLevel::with_record(level.clone(), record.clone(), fingerprint, finding.clone(), target, saves);
        // If settings are at fault that no level suits, the level's file has had that error.
        read::with_pictures(with(saves).or_else(|_| with(None)).ok()?, target).ok()
    };

    let key = |record: &PuzzleRecord| id::asset_key(&record.id);
    let mut ends: HashMap<_, _> = levels.iter().map(|level| key(&level.record)).zip(1..).collect();
    let (mut restored, mut position) = (Vec::new(), 0);
    for record in &earlier.puzzles {
        if let Some(&end) = ends.get(&key(record)) {
            position = end;
        } else if may_be_broken(record)
            && let Some(level) = from_record(record)
        {
            ends.insert(key(record), position);
            restored.push((position, level));
        }
    }
    let mut all: Vec<_> = (1..).zip(levels.drain(..)).chain(restored).collect();
    all.sort_by_key(|&(position, _)| position);
    levels.extend(all.into_iter().map(|(_, level)| level));
}

/// What a manifest has of each level beside its record, by the level's id.
fn titles_and_fields(manifest: &Manifest) -> HashMap<&str, Metadata> {
    let mut all = HashMap::<&str, Metadata>::new();
    for translation in manifest.translations.iter().filter(|translation| translation.kind == Owner::Level) {
        all.entry(&translation.id).or_default().titles.insert(translation.language.clone(), translation.title.clone());
    }
    for field in manifest.fields.iter().filter(|field| field.kind == Owner::Level) {
        all.entry(&field.id).or_default().fields.insert(field.key.clone(), field.to_value());
    }
    all
}

/// The pack's own picture of a reveal, since the record may have a reduced one.
fn reveal(record: &PuzzleRecord, earlier: &Manifest, folder: &Folder) -> Option<Reveal> {
    let reduced = record.reveal()?;
    let whole = || {
        let image = earlier.images.iter().find(|image| image.kind == "reveal" && image.id == record.id)?;
        let texture = art::read_pixels(&folder.read(&image.file).ok()??, None).ok()?;
        let [x, y, width, height] = [image.x, image.y, image.width, image.height].map(|length| length as usize);
        let fits = width * height > 0 && x + width <= texture.width() && y + height <= texture.height();
        fits.then(|| Grid::from_fn(width, height, |across, down| texture[(x + across, y + down)]))
    };
    Some(Reveal::of_pixels(whole().unwrap_or(reduced)))
}

fn place(record: &PuzzleRecord, target: &Target) -> Place {
    let file_id = Path::new(&record.source).with_extension("");
    let entry = record.name().strip_prefix(&*file_id.to_string_lossy()).and_then(|rest| rest.strip_prefix('_'));
    Place { file: target.output.join(manifest::FILE_NAME).into(), position: None, entry: entry.map(str::to_owned) }
}
