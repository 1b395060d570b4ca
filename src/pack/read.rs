//! Reads and checks a target's puzzles, and draws each picture once to learn that it can be drawn.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rayon::prelude::*;

use super::kinds::{self, Draw, KindSpec, Scope};
use super::kit;
use super::level::PackLevel;
use super::picture::Picture;
use super::state::cache::Cache;
use super::target::{PackLook, Target};
use crate::base::{Diagnostic, Observer, Result, id, lock, plural};
use crate::engine::manifest::{Manifest, PictureKind};
use crate::project::levels::saves::Saves;
use crate::project::levels::{Batch, Clashes, Level};
use crate::puzzle::Shape;
use crate::puzzle::check::Duplicates;
use crate::render::bitmap::Bitmap;

/// What a pack is to hold.
#[derive(Default)]
pub struct Contents {
    pub levels: Vec<PackLevel>,
    /// Those of the levels, and those that the target names.
    pub shapes: Vec<Shape>,
    /// Those of each level in turn, then those of each shape, then the kit.
    pub pictures: Vec<Picture>,
    /// The head of the manifest, and its members that come from the catalogue and from levels' own fields.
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
    if target.project.inputs.is_empty() {
        return Ok(Contents::default());
    }
    target.styles().try_for_each(|style| target.board.check_title(style))?;
    let accept = |level, warnings: &mut Vec<Diagnostic>| {
        let level = PackLevel::new(level, target, saves, cache, warnings)?;
        kinds::check(&level, target)?;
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
    batch.add_problems(duplicates(&contents.levels));
    Ok(contents)
}

impl Contents {
    /// Once all levels are in their order: lists their pictures, adds those that they share, and returns why any of
    /// these cannot be drawn.
    pub fn list_pictures(&mut self, target: &Target) -> Vec<Diagnostic> {
        for (index, level) in self.levels.iter_mut().enumerate() {
            self.pictures.extend(level.pictures.drain(..).map(|picture| Picture { subject: index, ..picture }));
        }
        let shapes = self.levels.iter().map(|level| Shape::of(&level.body)).chain(target.shapes.clone());
        self.shapes = Vec::from_iter(shapes.collect::<BTreeSet<_>>());
        let mut errors = Vec::new();
        let kit = target.kinds.contains(&PictureKind::Kit).then(|| kit::pictures(&self.shapes, target));
        let kit = kit.map(|pictures| pictures.map_err(|error| error.about("kit")));
        for pictures in shape_pictures(&self.shapes, target).into_iter().chain(kit) {
            match pictures {
                Ok(pictures) => self.pictures.extend(pictures),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    pub fn draw(&self, picture: &Picture, target: &Target) -> Result<Bitmap> {
        let look = PackLook { target, theme: picture.theme, density: picture.density };
        match kinds::spec(picture.kind).scope {
            Scope::Level(_, draw) => draw(&self.levels[picture.subject], look),
            Scope::Shape(draw) => draw(&self.shapes[picture.subject], look),
            Scope::Kit => Ok(picture.piece.as_ref().expect("the kit's pictures are pieces").bitmap.clone()),
        }
    }
}

/// The pictures of a level or of a shape, one for each look.
fn measure<Subject>(subject: &Subject, spec: &KindSpec, draw: Draw<Subject>, target: &Target) -> Result<Vec<Picture>> {
    let picture = |look| Ok(Picture::of(&draw(subject, look)?, spec.kind, look));
    (spec.looks)(target).into_iter().map(picture).collect::<Result<_>>().map_err(|error| error.about(spec.name))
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
fn shape_pictures(shapes: &[Shape], target: &Target) -> Vec<Result<Vec<Picture>>> {
    let of_shape = |(index, shape): (usize, &Shape)| {
        let mut pictures = Vec::new();
        for spec in kinds::of_target(target) {
            let Scope::Shape(draw) = spec.scope else { continue };
            let own = measure(shape, spec, draw, target).map_err(|error| error.about(shape))?;
            pictures.extend(own.into_iter().map(|picture| Picture { subject: index, ..picture }));
        }
        Ok(pictures)
    };
    shapes.par_iter().enumerate().map(of_shape).collect()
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
