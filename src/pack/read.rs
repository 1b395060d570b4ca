//! Reads and checks a target's puzzles, and draws each picture once to learn that it can be drawn.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::kinds::{self, Draw, KindSpec, Scope};
use super::kit;
use super::level::PackLevel;
use super::picture::Picture;
use super::state::cache::Cache;
use super::target::Target;
use crate::base::{Diagnostic, Observer, Result, id, lock, plural};
use crate::engine::manifest::{Manifest, PictureKind};
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, Clashes, Level};
use crate::puzzle::check::Duplicates;
use crate::render::bitmap::Bitmap;

/// What a pack is to hold.
#[derive(Default)]
pub struct Contents {
    pub levels: Vec<PackLevel>,
    /// Those of each level in turn, then those of each shape, then the kit.
    pub pictures: Vec<Picture>,
    /// The members of the manifest that come from the catalogue, and from levels' own fields.
    pub outline: Manifest,
    /// For a gallery, the levels that were read but have an error, each with that.
    pub rejected: Vec<(Level, Diagnostic)>,
    /// The sources that held no level, by index.
    pub barren: Vec<usize>,
    pub has_errors: bool,
}

/// The levels that have no error, and their own pictures. The observer hears of the others.
pub fn read(
    batch: &mut Batch,
    target: &Target,
    saves: Option<&Saves>,
    cache: &Cache,
    observer: &dyn Observer,
) -> Result<Contents> {
    let accept = |level, warnings: &mut Vec<Diagnostic>| {
        let level = PackLevel::new(level, target, saves, cache, warnings)?;
        warnings.extend(kinds::check(&level, target)?);
        with_pictures(level, target)
    };
    let rejected = Mutex::new(Vec::new());
    let work = |level: Level, warnings: &mut Vec<Diagnostic>| {
        let spare = target.gallery.as_ref().map(|_| level.clone());
        accept(level, warnings).inspect_err(|error| lock(&rejected).extend(spare.map(|it| (it, error.clone()))))
    };
    let mut contents = Contents::default();
    batch.run(Clashes::RefuseAssetNames, observer, work, |level| {
        contents.levels.push(level);
        Ok(())
    })?;
    contents.barren = batch.barren.clone();
    contents.rejected = std::mem::take(&mut *lock(&rejected));
    contents.rejected.sort_by(|(a, _), (b, _)| id::natural_order(&a.id, &b.id));
    let title = target.board.check_title(&target.style);
    batch.add_problems(duplicates(&contents.levels).into_iter().chain(title));
    Ok(contents)
}

impl Contents {
    /// Once all levels are in their order: lists their pictures, adds those that they share, and returns why any of
    /// these cannot be drawn.
    pub fn list_pictures(&mut self, target: &Target) -> Vec<Diagnostic> {
        for (index, level) in self.levels.iter_mut().enumerate() {
            self.pictures.extend(level.pictures.drain(..).map(|picture| Picture { level: index, ..picture }));
        }
        let mut errors = Vec::new();
        let kit = target.kinds.contains(&PictureKind::Kit).then(|| kit::pictures(&self.levels, target));
        let kit = kit.map(|pictures| pictures.map_err(|error| error.about("kit")));
        for pictures in shape_pictures(&self.levels, target).into_iter().chain(kit) {
            match pictures {
                Ok(pictures) => self.pictures.extend(pictures),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    pub fn draw(&self, picture: &Picture, target: &Target) -> Result<Bitmap> {
        match kinds::spec(picture.kind).scope {
            Scope::Level(_, draw) | Scope::Shape(draw) => draw(&self.levels[picture.level], target, picture.density),
            Scope::Kit => Ok(picture.piece.as_ref().expect("the kit's pictures are pieces").bitmap.clone()),
        }
    }
}

/// The pictures of a level or of its shape, one for each density.
fn measure(level: &PackLevel, spec: &KindSpec, draw: Draw, target: &Target) -> Result<Vec<Picture>> {
    let picture = |density| Ok(Picture::of(&draw(level, target, density)?, spec.kind, density));
    (spec.densities)(target).into_iter().map(picture).collect::<Result<_>>().map_err(|error| error.about(spec.name))
}

pub fn with_pictures(mut level: PackLevel, target: &Target) -> Result<PackLevel> {
    for spec in kinds::of_target(target) {
        if let Scope::Level(has, draw) = spec.scope
            && has(&level)
        {
            level.pictures.extend(measure(&level, spec, draw, target)?);
        }
    }
    Ok(level)
}

/// The pictures that all levels of one kind and size share.
fn shape_pictures(levels: &[PackLevel], target: &Target) -> Vec<Result<Vec<Picture>>> {
    let mut level_by_shape = BTreeMap::new();
    for (index, level) in levels.iter().enumerate() {
        level_by_shape.insert((level.body.kind(), level.body.size(), &level.record.shape), index);
    }
    let of_shape = |index: usize| {
        let (level, mut pictures) = (&levels[index], Vec::new());
        for spec in kinds::of_target(target) {
            let Scope::Shape(draw) = spec.scope else { continue };
            let own = measure(level, spec, draw, target).map_err(|error| error.about(&level.record.shape))?;
            pictures.extend(own.into_iter().map(|picture| Picture { level: index, ..picture }));
        }
        Ok(pictures)
    };
    level_by_shape.into_par_iter().map(|(_, index)| of_shape(index)).collect()
}

fn duplicates(levels: &[PackLevel]) -> Vec<Diagnostic> {
    let (mut duplicates, mut warnings) = (Duplicates::default(), Vec::new());
    for level in levels {
        if let Some(first) = duplicates.add(level.fingerprint, || &level.record.id) {
            warnings.push(level.place.locate(Diagnostic::warning(format!("this is the same puzzle as `{first}`"))));
        }
    }
    warnings
}

pub fn label_warning(levels: &[PackLevel]) -> Option<Diagnostic> {
    let mut mislabelled = levels.iter().filter(|level| level.is_mislabelled());
    let first = &mislabelled.next()?.record.id;
    let puzzles = plural(1 + mislabelled.count(), "puzzle");
    let warning = Diagnostic::warning(format!("the label disagrees with the grade in {puzzles}, first in `{first}`"));
    Some(warning.with_hint("`thumbgen check` lists them"))
}
