//! Reads and checks a target's puzzles, and draws each picture once to learn that it can be drawn.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use super::chapters::Outline;
use super::kinds::{self, Draw, KindSpec, Scope};
use super::kit::{self, KitPicture};
use super::level::{PackLevel, Rejected};
use super::state::cache::Cache;
use super::target::Target;
use crate::base::{Density, Diagnostic, Observer, Result, id, lock, plural};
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
    pub outline: Outline,
    /// For a gallery, the levels that were read but have an error.
    pub rejected: Vec<Rejected>,
    /// The sources that held no level, by index.
    pub barren: Vec<usize>,
    pub has_errors: bool,
}

/// A picture as a recipe, since ten thousand boards would not fit in memory.
pub struct Picture {
    /// The index of its level, or of any level of its shape.
    pub level: usize,
    pub kind: &'static KindSpec,
    pub density: Density,
    pub width: u32,
    pub height: u32,
    pub digest: u128,
    /// A piece of the kit has no level, and needs no recipe.
    pub piece: Option<Box<KitPicture>>,
}

impl Picture {
    /// Its `level` is left to fill in.
    pub fn of(bitmap: &Bitmap, kind: &'static KindSpec, density: Density) -> Self {
        let (width, height, digest) = (bitmap.width(), bitmap.height(), bitmap.digest());
        Self { level: 0, kind, density, width, height, digest, piece: None }
    }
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
        warnings.extend(kinds::warnings(&level, target));
        let pictures = own_pictures(&level, target)?;
        Ok((level, pictures))
    };
    let rejected = Mutex::new(Vec::new());
    let work = |level: Level, warnings: &mut Vec<Diagnostic>| {
        let spare = target.gallery.as_ref().map(|_| level.clone());
        let outcome = accept(level, warnings);
        if let (Err(error), Some(level)) = (&outcome, spare) {
            let level = Rejected::new(level, error, target, cache);
            lock(&rejected).push(level);
        }
        outcome
    };
    let mut contents = Contents::default();
    batch.run(Clashes::RefuseAssetNames, observer, work, |(level, pictures)| {
        contents.push(level, pictures);
        Ok(())
    })?;
    contents.barren = batch.barren.clone();
    contents.rejected = std::mem::take(&mut lock(&rejected));
    contents.rejected.sort_by(|a, b| id::natural_order(&a.record.id, &b.record.id));
    let title = target.board.check_title(&target.style);
    batch.add_problems(duplicates(&contents.levels).into_iter().chain(title));
    Ok(contents)
}

impl Contents {
    fn push(&mut self, level: PackLevel, pictures: impl IntoIterator<Item = Picture>) {
        let index = self.levels.len();
        self.pictures.extend(pictures.into_iter().map(|picture| Picture { level: index, ..picture }));
        self.levels.push(level);
    }

    /// Puts each of `others` after so many of the levels. They come in that order.
    pub fn insert(&mut self, others: Vec<(usize, PackLevel)>, target: &Target) {
        let mut pictures = std::mem::take(&mut self.pictures).into_iter().peekable();
        let (mut levels, mut others) = (std::mem::take(&mut self.levels).into_iter(), others.into_iter().peekable());
        for index in 0.. {
            while let Some((_, level)) = others.next_if(|&(position, _)| position == index) {
                // If settings are at fault that no level suits, the level's file has had that error.
                if let Ok(pictures) = own_pictures(&level, target) {
                    self.push(level, pictures);
                }
            }
            let Some(level) = levels.next() else { break };
            self.push(level, std::iter::from_fn(|| pictures.next_if(|picture| picture.level == index)));
        }
    }

    /// `order` has the present index of each level, in their new order.
    pub fn reorder(&mut self, order: &[usize]) {
        if order.is_sorted() {
            return;
        }
        let mut new_indexes = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            new_indexes[old] = new;
        }
        let mut levels: Vec<_> = new_indexes.iter().zip(std::mem::take(&mut self.levels)).collect();
        levels.sort_by_key(|&(new, _)| new);
        self.levels = levels.into_iter().map(|(_, level)| level).collect();
        for picture in &mut self.pictures {
            picture.level = new_indexes[picture.level];
        }
        self.pictures.sort_by_key(|picture| picture.level);
    }

    /// Once all levels are there: adds the pictures that they share, and returns why any cannot be drawn.
    pub fn add_shared_pictures(&mut self, target: &Target) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for picture in shape_pictures(&self.levels, target) {
            match picture {
                Ok(picture) => self.pictures.push(picture),
                Err(error) => errors.push(error),
            }
        }
        for kind in kinds::of_target(target).filter(|kind| matches!(kind.scope, Scope::Kit)) {
            match kit::pictures(kind, &self.levels, target) {
                Ok(pictures) => self.pictures.extend(pictures),
                Err(error) => errors.push(error.about(kind.name)),
            }
        }
        errors
    }

    pub fn draw(&self, picture: &Picture, target: &Target) -> Result<Bitmap> {
        match picture.kind.scope {
            Scope::Level(_, draw) | Scope::Shape(draw) => draw(&self.levels[picture.level], target, picture.density),
            Scope::Kit => Ok(picture.piece.as_ref().expect("the kit's pictures are pieces").bitmap.clone()),
        }
    }
}

fn measure(
    level: &PackLevel,
    kind: &'static KindSpec,
    draw: Draw,
    density: Density,
    target: &Target,
) -> Result<Picture> {
    let bitmap = draw(level, target, density).map_err(|error| error.about(kind.name))?;
    Ok(Picture::of(&bitmap, kind, density))
}

fn own_pictures(level: &PackLevel, target: &Target) -> Result<Vec<Picture>> {
    let mut pictures = Vec::new();
    for kind in kinds::of_target(target) {
        if let Scope::Level(has, draw) = kind.scope
            && has(level)
        {
            for density in (kind.densities)(target) {
                pictures.push(measure(level, kind, draw, density, target)?);
            }
        }
    }
    Ok(pictures)
}

/// The pictures that all levels of one kind and size share.
fn shape_pictures(levels: &[PackLevel], target: &Target) -> Vec<Result<Picture>> {
    let mut level_by_shape = BTreeMap::new();
    for (index, level) in levels.iter().enumerate() {
        level_by_shape.insert((level.body.kind(), level.body.size(), &level.record.shape), index);
    }
    let mut wanted = Vec::new();
    for index in level_by_shape.into_values() {
        for kind in kinds::of_target(target) {
            let Scope::Shape(draw) = kind.scope else { continue };
            wanted.extend((kind.densities)(target).into_iter().map(|density| (index, kind, draw, density)));
        }
    }
    let measure_one = |(index, kind, draw, density)| {
        let level: &PackLevel = &levels[index];
        let picture = measure(level, kind, draw, density, target).map_err(|error| error.about(&level.record.shape))?;
        Ok(Picture { level: index, ..picture })
    };
    wanted.into_par_iter().map(measure_one).collect()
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
