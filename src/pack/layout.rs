//! Gives each picture its name, its file and its place in that file.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::Xxh3;

use super::earlier::EarlierPack;
use super::kinds::{self, Scope};
use super::own_files::{page_file, page_number};
use super::picture::Picture;
use super::read::Contents;
use super::target::{PackLook, Target};
use crate::base::{Color, Density, Diagnostic, Grid, Result, id, some_of};
use crate::engine::atlas::{self, PagePosition, Sprite};
use crate::engine::manifest::{Filter, ImageRecord, PictureKind, PuzzleRecord, TextureRecord};
use crate::render::bitmap::Bitmap;

/// One PNG file. Its record has no hash yet.
pub struct Texture<'a> {
    pub record: TextureRecord,
    /// The same for the same pixels.
    pub digest: u128,
    source: TextureSource<'a>,
}

enum TextureSource<'a> {
    Loose(&'a Picture),
    Page(BTreeMap<PagePosition, &'a Picture>),
}

/// With `repack`, the earlier atlas has no say in the new one.
pub fn of<'a>(
    contents: &'a Contents,
    target: &Target,
    earlier: &EarlierPack,
    repack: bool,
) -> Result<(Vec<ImageRecord>, Vec<Texture<'a>>)> {
    let prefix = target.engine.spec().texture_prefix;
    let mut images: Vec<_> = contents.pictures.iter().map(|picture| loose_image(picture, contents, target)).collect();
    let history = if repack { AtlasHistory::default() } else { AtlasHistory::of(earlier) };
    let spots = spots(contents, &images, &history, target)?;

    let (mut pages, mut loose) = (BTreeMap::<u32, BTreeMap<_, _>>::new(), Vec::new());
    for (index, (picture, image)) in contents.pictures.iter().zip(&mut images).enumerate() {
        if let Some(&spot) = spots.get(&index) {
            (image.file, image.x, image.y) = (page_file(prefix, spot.page), spot.x, spot.y);
            pages.entry(spot.page).or_default().insert(spot, picture);
        } else {
            let (file, filter) = (image.file.clone(), filter(picture, target));
            let record = TextureRecord { file, width: image.width, height: image.height, filter, ..Default::default() };
            loose.push(Texture { record, digest: picture.digest, source: TextureSource::Loose(picture) });
        }
    }
    let pages = pages.into_iter().map(|(page, pictures)| Texture::page(page_file(prefix, page), pictures));
    Ok((images, pages.chain(loose).collect()))
}

fn filter(&Picture { kind, theme, density, .. }: &Picture, target: &Target) -> Filter {
    (kinds::spec(kind).filter)(PackLook { target, theme, density })
}

fn level_of<'a>(picture: &Picture, contents: &'a Contents) -> Option<&'a PuzzleRecord> {
    matches!(kinds::spec(picture.kind).scope, Scope::Level(..)).then(|| &contents.levels[picture.subject].record)
}

fn loose_image(picture: &Picture, contents: &Contents, target: &Target) -> ImageRecord {
    let (kind, level) = (kinds::spec(picture.kind).name, level_of(picture, contents));
    let subject = match (&picture.piece, level) {
        (Some(piece), _) => piece.name.clone(),
        (None, Some(level)) => level.id.clone(),
        (None, None) => contents.shapes[picture.subject].to_string(),
    };
    let (mut id, mut name) = (subject.clone(), [&id::asset_name(&subject), "_", kind].concat());
    let (theme, is_dense) = (&target.themes[picture.theme].0, picture.density != Density::ONE);
    let suffixes = [is_dense.then(|| format!("{}x", picture.density)), (picture.theme > 0).then(|| theme.clone())];
    for suffix in suffixes.into_iter().flatten() {
        id += &format!("@{suffix}");
        name += &format!("_{}", id::asset_name(&id::segment(&suffix)));
    }
    ImageRecord {
        of: if subject == id { String::new() } else { subject },
        id,
        kind: kind.to_owned(),
        file: [kind, "/", target.engine.spec().texture_prefix, &name, ".png"].concat(),
        name,
        x: 0,
        y: 0,
        width: picture.width,
        height: picture.height,
        theme: if target.themes.len() > 1 { theme.clone() } else { String::new() },
        density: (is_dense || picture.piece.is_some()).then(|| picture.density.factor()),
        kit: picture.piece.as_ref().map(|piece| Box::new(piece.record.clone())),
        chapter: level.filter(|_| target.is_split).map(|level| level.chapter.clone()).unwrap_or_default(),
    }
}

/// The spot of each picture that goes in the atlas, by its index. One that is too large for a page stays loose.
fn spots(
    contents: &Contents,
    images: &[ImageRecord],
    history: &AtlasHistory,
    target: &Target,
) -> Result<HashMap<usize, PagePosition>> {
    let Some(page_side) = target.page_side else { return Ok(HashMap::new()) };
    let (mut indexes, mut sprites, mut groups) = (Vec::new(), Vec::new(), HashMap::new());
    for (index, picture @ &Picture { kind, width, height, digest, .. }) in contents.pictures.iter().enumerate() {
        let belongs = filter(picture, target) == Filter::Nearest && kind != PictureKind::Kit;
        if belongs && atlas::fits(width, height, page_side) {
            let name = &images[index].name;
            let is_edited = level_of(picture, contents).is_some_and(|level| history.is_edited(level));
            // A game loads only the pages of its chapter and its look.
            let next_group = groups.len();
            let group = *groups.entry((&images[index].chapter, picture.theme, picture.density)).or_insert(next_group);
            sprites.push(Sprite { name, width, height, digest, earlier: history.place_of(name), is_edited, group });
            indexes.push(index);
        }
    }
    let pages_are_ids = target.engine.spec().sprites_in_sidecar.is_some();
    let spots = atlas::arrange(&sprites, page_side, pages_are_ids);
    let mut moved = Vec::new();
    for (sprite, spot) in sprites.iter().zip(&spots) {
        if pages_are_ids && sprite.earlier.is_some_and(|(earlier, _)| earlier.page != spot.page) {
            moved.push(sprite.name);
        }
    }
    if !moved.is_empty() {
        let message = format!(
            "a page is too full to keep {}, and on another page scenes would lose their references; \
             raise --page-size, or accept the loss with --repack",
            some_of("sprite", moved.into_iter())
        );
        return Err(Diagnostic::error(message).in_file(&target.output));
    }
    Ok(indexes.into_iter().zip(spots).collect())
}

/// What a new atlas keeps of the earlier one, so that references to its sprites hold.
#[derive(Default)]
struct AtlasHistory<'a> {
    /// By a sprite's folded name, its position and its size.
    places: HashMap<String, (PagePosition, (u32, u32))>,
    puzzles: HashMap<&'a str, &'a PuzzleRecord>,
}

impl<'a> AtlasHistory<'a> {
    fn of(earlier: &'a EarlierPack) -> Self {
        let mut history = Self::default();
        if let Some(manifest) = &earlier.manifest {
            history.puzzles.extend(manifest.puzzles.iter().map(|puzzle| (&*puzzle.id, puzzle)));
            for image in &manifest.images {
                if let Some(page) = page_number(&image.file) {
                    let position = PagePosition { page, x: image.x, y: image.y };
                    history.places.insert(id::folded(&image.name), (position, (image.width, image.height)));
                }
            }
        }
        // Scenes go by the sidecars, which after a merge may not agree with the manifest.
        for (name, pages) in &earlier.sprite_pages {
            if history.place_of(name).is_none_or(|(position, _)| !pages.contains(&position.page)) {
                history.places.insert(name.clone(), (PagePosition { page: pages[0], x: 0, y: 0 }, (0, 0)));
            }
        }
        history
    }

    /// The size is 0x0 if only the page is known.
    fn place_of(&self, name: &str) -> Option<(PagePosition, (u32, u32))> {
        self.places.get(&id::folded(name)).copied()
    }

    fn is_edited(&self, puzzle: &PuzzleRecord) -> bool {
        self.puzzles.get(&*puzzle.id) != Some(&puzzle)
    }
}

impl<'a> Texture<'a> {
    fn page(file: String, pictures: BTreeMap<PagePosition, &'a Picture>) -> Self {
        let (mut record, mut digest) = (TextureRecord { file, atlas: true, ..Default::default() }, Xxh3::new());
        for (&spot, picture) in &pictures {
            let (right, bottom) = atlas::extent(spot, picture.width, picture.height);
            (record.width, record.height) = (record.width.max(right), record.height.max(bottom));
            digest.update(&[&spot.x.to_le_bytes()[..], &spot.y.to_le_bytes(), &picture.digest.to_le_bytes()].concat());
        }
        Self { record, digest: digest.digest128(), source: TextureSource::Page(pictures) }
    }

    pub fn draw(&self, contents: &Contents, target: &Target) -> Result<Bitmap> {
        match &self.source {
            TextureSource::Loose(picture) => contents.draw(picture, target),
            TextureSource::Page(pictures) => {
                let mut page =
                    Grid::filled(self.record.width as usize, self.record.height as usize, Color::TRANSPARENT);
                for (&spot, picture) in pictures {
                    atlas::paste(&mut page, spot, &contents.draw(picture, target)?.to_pixels());
                }
                Ok(Bitmap::from_pixels(page))
            }
        }
    }
}
